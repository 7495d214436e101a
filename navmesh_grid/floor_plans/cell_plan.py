"""The plan for a body that fits in its navigator's cells, on a map whose walls are whole cells."""

from __future__ import annotations

import math
from collections.abc import Sequence

from navmesh_grid.floor_plans.closures import Closures
from navmesh_grid.floor_plans.plan import Disc, FloorPlan, PlanChange, change_of, is_in_any
from navmesh_grid.geometry import Point
from navmesh_grid.grid import GridLayers
from navmesh_grid.kernels.floors.cell_floor import CellFloor
from navmesh_grid.kernels.floors.puller import Puller
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.path import Path, with_points
from navmesh_grid.queries.fields.field import DistanceField
from navmesh_grid.queries.pathfinder import Pathfinder
from navmesh_grid.queries.sight.vision import Vision
from navmesh_grid.search.penalties import Penalties

_IN_LANE = 1e-3  # In cells.
_JUST_INSIDE = 1 - 1e-6  # Scales a way from a cell's centre so that it stops short of its side.


class CellPlan(FloorPlan):
    """Its nodes are the navigator's cells."""

    finder: Pathfinder

    def __init__(self, layers: GridLayers, finder: Pathfinder) -> None:
        self.finder, self.geometry, self._layers = finder, finder.unit.geometry, layers
        self.floor = self.cells = CellFloor(finder.unit.graph, self.geometry)
        self.floor.link_between = finder.unit.links.between
        self.closures, self.puller = Closures(layers, finder.unit), Puller(self.floor)
        self._size, room = finder.unit.rules.size, self.geometry.room
        self._vision = Vision(layers, finder.unit.rules)
        self.cell_geometry = self.geometry
        self.largest, self.is_cellular = Shape(room, room, room), True
        self.tile = self.geometry.stride * layers.subdivide

    def catch_up(self) -> PlanChange | None:
        edit = self.finder.take_edit()
        if edit is None:
            return None
        costs, befores = self.floor.graph.costs, zip(edit.cells, edit.before, strict=True)
        self.closures.follow((cell for cell, before in befores if costs[cell] != before), costs)
        return change_of(edit, self.finder.unit)

    def set_penalties(self, penalties: Penalties | None) -> None:
        self.finder.set_penalties(penalties)

    def sees(self, start: Point, end: Point) -> bool:
        if self._size == 1:
            (x, y), floor = start, self.cells
            return floor.trace(floor.locate(x, y), x, y, end[0] - x, end[1] - y, False)
        # A wide unit's own graph has walls wherever its square does not fit.
        return not self.is_walled(end) and self._vision.is_clear(start, end, ())

    def nearest_fit(self, point: Point, shape: Shape) -> Point | None:
        floor = self.floor
        if floor.fit(*point, shape):
            return floor.fit_x, floor.fit_y
        center = self.nearest_node_point(point) if self._size > 1 else None
        if center is None or not self.sees(center, point):
            return None
        if math.dist(center, point) > self._size * max(self.geometry.cell_size):
            return None
        (u, v), (to_u, to_v) = (self.geometry.to_lattice(*at) for at in (center, point))
        du, dv = (min(max(apart, -0.5), 0.5) * _JUST_INSIDE for apart in (to_u - u, to_v - v))
        floor.fit(*self.geometry.to_world(u + du, v + dv), shape)
        return floor.fit_x, floor.fit_y

    def way_out(self, point: Point, shape: Shape, taken: Sequence[Disc] = ()) -> list[Point] | None:
        cell = self.floor.locate(*point)

        def is_free(node: int) -> bool:
            return self.floor.is_open(node) and not is_in_any(self.node_point(node), taken)

        if self.closures.is_floor(cell):
            cells = self.closures.way_out(point, cell, is_free)
            if cells is None:
                return None
            if cells:
                points = [self.node_point(each) for each in cells]
                play = self.geometry.room - shape.clearance
                return _into_lane(point, self.node_point(cell), points[0], play) + points
        nearest = self.nearest_node_point(point)
        return None if nearest is None else [nearest]

    def lay_out(self, nodes: Path, start: Point, end: Point) -> Path:
        return self.finder.world.fit(nodes, start, end)

    def lay_taut(self, nodes: Path, start: Point, end: Point, shape: Shape) -> Path:
        """Even the first and last centres are dropped only if the shape then clears the walls."""
        if nodes.links:
            points = (start, *nodes.points, *[end] * nodes.reached)
            links = tuple(link + 1 for link in nodes.links)
            return self.pulled(with_points(nodes, points, links, nodes.cost), shape)
        # Making a point of every cell would take longer than the search did.
        cells, last = nodes.coordinates, end if nodes.reached else None
        taut = self.puller.pull_cells(start, cells, last, shape, self.largest)
        return with_points(nodes, tuple(taut), (), self.puller.cost, smoothed=True)

    def show(self, field: DistanceField) -> DistanceField:
        return field

    def is_walled(self, point: Point) -> bool:
        layers = self._layers
        cell = layers.geometry.cell_at(point)
        if not layers.geometry.contains(cell):
            return True
        (position,) = layers.positions([cell])
        rules, covering = self.finder.unit.rules, layers.obstacles.get(position, ())
        cost = layers.covered.get(position, layers.costs.item(position))
        prices = [rules.price_of_obstacle(each.terrain) for each in covering]
        return max([rules.price(layers.ground_name(position), cost), *prices]) == math.inf


def _into_lane(point: Point, center: Point, following: Point, play: float) -> list[Point]:
    """Return the nearest point within `play` of the line between two centres, if that is elsewhere.

    A disc that went straight from farther out to the next centre could clip the corner of a wall.
    """
    (x, y), (dx, dy) = center, (following[0] - center[0], following[1] - center[1])
    share = max(((point[0] - x) * dx + (point[1] - y) * dy) / (dx * dx + dy * dy), 0.0)
    x, y = x + dx * share, y + dy * share
    if (off := math.dist(point, (x, y))) <= play + _IN_LANE * math.hypot(dx, dy):
        return []
    return [(x + (point[0] - x) * play / off, y + (point[1] - y) * play / off)]


class TilePlan(CellPlan):
    """For a body that stands only on the centres of cells."""

    def nearest_fit(self, point: Point, shape: Shape) -> Point | None:
        # Fitting a disc at the very rim of an open cell could move it into the next cell.
        is_open = self.floor.is_open(self.floor.locate(*point))
        place = point if is_open else super().nearest_fit(point, shape)
        return place and self.node_point(self.floor.locate(*place))
