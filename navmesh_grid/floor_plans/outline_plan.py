"""The plan for a body among true outlines, or for one that is larger than its navigator's cells."""

from __future__ import annotations

import functools
import itertools
import math
from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from navmesh_grid.floor_plans.clearance_map import ClearanceMap, Measure
from navmesh_grid.floor_plans.escape import shortest_escape
from navmesh_grid.floor_plans.node_links import NodeLinks
from navmesh_grid.floor_plans.plan import Disc, FloorPlan, PlanChange, is_in_any
from navmesh_grid.geometry import Geometry, Point
from navmesh_grid.kernels.floors.outline_floor import OutlineFloor
from navmesh_grid.kernels.floors.puller import Puller
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.inlined import polygons
from navmesh_grid.path import Path, with_points
from navmesh_grid.queries.fields.field import DistanceField, FieldArrays
from navmesh_grid.queries.jobs import run
from navmesh_grid.queries.searcher import Searcher
from navmesh_grid.search.engine import TO_THE_END
from navmesh_grid.search.penalties import Penalties
from navmesh_grid.search.rules import Algorithm
from navmesh_grid.search.size_graph import SizeGraph, graph_for
from navmesh_grid.strict import internals

_SNUG = 0.999  # Scales a shape so that it clears a wall that it only touches.
_SHUT_IN_KEPT = 256  # How many places with no way out are remembered.
_MOUTHS_TRIED = 4
_BESIDE = 2.0  # In its clearance: a shape that cannot get this near a point does not reach it.
_LOOK_ROUND = 2.0  # In cells, beyond its clearance: how far a wedged body looks for a way out.


class PlanKey(NamedTuple):
    """Which bodies an outline plan is for. See `Threshold` for the two sizes."""

    measure: Measure
    size: int
    preferred: int

    def shape(self) -> Shape:
        """Return the largest shape that the plan serves."""
        reach, (across, up) = self.measure.room_of(self.size), self.measure.proportions
        return Shape(reach, across * reach, up * reach)


class OutlinePlan(FloorPlan):
    """Its nodes are those of a `ClearanceMap`, of which it is a `Reader`. It stores little else."""

    clearance_map: ClearanceMap

    def __init__(
        self, source: ClearanceMap, key: PlanKey, geometry: Geometry, cache_size: int
    ) -> None:
        self.clearance_map, self._ground, layers = source, source.ground, source.layers
        self.geometry, self.largest, self.is_cellular = geometry, key.shape(), False
        self.cell_geometry, self.tile = layers.geometry, source.tile
        self.cells, self.closures = source.cells, source.closures
        graph, grain = graph_for(source.clearances, key.size, key.preferred), key.measure.grain
        self._unit = SizeGraph(source.geometry, graph, source.basins)
        nodes = source.whole_nodes, source.sliced_nodes
        self.finder = Searcher(self._unit, Algorithm.ASTAR, cache_size, nodes)
        self.floor = self._floor = OutlineFloor(
            self._unit.regions, self.cells.graph, layers.geometry, self._ground.walls, key.measure
        )
        self.puller = Puller(self.floor)
        self._links = NodeLinks(layers, self._ground.unit.rules, geometry)
        self.floor.link_between = self._links.between
        self._links.catch_up(self._floor)
        self._scale, self._reach = self.floor.spacing / self.floor.stride, key.preferred * grain
        self._penalties: Penalties | None = None
        self._change: PlanChange | None = None  # What `catch_up` has yet to return.
        self._shut_in = deque[tuple[Point, float]](maxlen=_SHUT_IN_KEPT)  # Since the last edit.
        source.add_reader(self)

    def catch_up(self) -> PlanChange | None:
        self.clearance_map.take_edits()
        change, self._change = self._change, None
        return change

    def note_walls(self) -> None:
        self._shut_in.clear()
        self._change = self._change or PlanChange([], has_new_graph=False)

    def note_sampled(self) -> None:
        self._shut_in.clear()
        self._unit.follow()
        self.finder.forget_paths()

    def note_repaired(self, gains: list[Point]) -> None:
        change = PlanChange(None if self._links.catch_up(self._floor) else gains, reach=self._reach)
        self.note_sampled()
        self._change = (self._change or PlanChange([])).and_then(change)

    def set_penalties(self, penalties: Penalties | None) -> None:
        if penalties is not self._penalties:
            self._penalties, cells = penalties, self.cells.graph
            self.clearance_map.set_penalties(penalties)
            self._unit.graph.set_penalties(cells.penalties if cells.penalised else None)
            self.note_sampled()

    def sees(self, start: Point, end: Point) -> bool:
        return self._floor.sees(-1, *start, *end)

    def is_walled(self, point: Point) -> bool:
        cell = self._ground.walls.ray.cell_at(*point)
        return cell < 0 or self._ground.walls.ground[cell] == math.inf

    def is_in_wall(self, point: Point) -> bool:
        return self._ground.walls.is_inside(*point)

    def nearest_fit(self, point: Point, shape: Shape) -> Point | None:
        if self._ground.walls.is_inside(*point):
            return None
        fit = self._fit_from(point, point, shape)
        distance = math.inf if fit is None else math.dist(point, fit)
        if distance <= shape.clearance:
            return fit
        # The point is in a nook, and another of its mouths may let the shape come nearer.
        most = _BESIDE * shape.clearance + self.floor.spacing
        places = list(itertools.islice(self._in_view(point, min(distance, most)), _MOUTHS_TRIED))
        fits = [fit, *(self._fit_from(place, point, shape) or place for place in places)]
        near = [each for each in fits if each and math.dist(point, each) <= most]
        return min(near, key=lambda each: math.dist(point, each), default=None)

    def way_out(self, point: Point, shape: Shape, taken: Sequence[Disc] = ()) -> list[Point] | None:
        """A search that fails is slow, and a buried chaser asks each time that its target moves."""
        body = point, shape.clearance
        way = None if body in self._shut_in else self._find_way_out(point, shape, taken)
        if way is None and not taken and body not in self._shut_in:
            self._shut_in.append(body)
        return way

    def _find_way_out(
        self, point: Point, shape: Shape, taken: Sequence[Disc]
    ) -> list[Point] | None:
        walls = self._ground.walls
        cell = walls.ray.cell_at(*point)
        # A body that touches an outline is too near it for the largest shape to start.
        snug = Shape(shape.clearance * _SNUG, shape.half_x * _SNUG, shape.half_y * _SNUG)
        if self.is_walled(point):
            is_covered = self.closures.is_floor(cell)
        else:
            is_covered = bool(self._sprites_on(point, cell))
        if is_covered:
            way = self._escape(point, cell, self.largest, taken)
            way = way or self._escape(point, cell, snug, taken)
            way = way or self._escape(point, cell, Shape(0.0), taken)
            if way != []:
                return way
        if not walls.is_inside(*point):
            end, is_clear = next(self._in_view(point), None), self._is_clear(point, point, snug)
            if end is not None and (not is_clear or self._is_clear(point, end, snug)):
                return [end]
            return self._escape(point, cell, snug if is_clear else Shape(0.0), taken) or None
        end = self.nearest_node_point(point)  # Only a body that is in a wall goes through one.
        return None if end is None else [end]

    def node_by(self, center: Point) -> int:
        """The body may fit only beside the cell, or only away from its centre."""
        node = self._floor.node_on_cell(*center)
        return node if node >= 0 else super().node_by(center)

    def places_of(self, nodes: Path) -> list[Point]:
        return self._floor.places_of(nodes.coordinates)

    def lay_out(self, nodes: Path, start: Point, end: Point) -> Path:
        points = [start, *self.places_of(nodes), *[end] * nodes.reached]
        point_links, cost = tuple(link + 1 for link in nodes.links), nodes.cost * self._scale
        packed, links = self._floor.cells_along(points, point_links)
        path = Path(self.geometry, packed, cost, links, nodes.expanded, nodes.reached)
        return with_points(path, tuple(points), point_links, cost, smoothed=True)

    def show(self, field: DistanceField) -> DistanceField:
        """Give each cell the cost at its centre, and lead it to its cheapest neighbour."""
        unit, fine = self._ground.unit, self.finder.unit
        lattice, graph = unit.lattice, unit.graph
        cells = np.flatnonzero(np.asarray(graph.costs) < math.inf)
        nodes = np.array([self.floor.locate(*unit.center(cell)) for cell in cells.tolist()], int)
        shown = FieldArrays(unit, [], math.inf)
        run(shown.clear(TO_THE_END))
        shown.costs[cells] = np.where(nodes < 0, math.inf, internals(field).dense_costs()[nodes])
        shown.costs[cells] *= self._scale
        around = cells[:, None] + np.asarray(lattice.offsets)
        legal = np.unpackbits(np.asarray(graph.steps_out)[cells, None], axis=1, bitorder="little")
        costs = np.where(legal, shown.costs[around], math.inf)
        leads_on = costs.min(axis=1) < shown.costs[cells]
        shown.lead(cells[leads_on], costs.argmin(axis=1)[leads_on])
        if fine.changed_since(internals(field).revision):
            shown.revision = -1
        return DistanceField(shown)

    def _escape(
        self, point: Point, cell: int, shape: Shape, taken: Sequence[Disc]
    ) -> list[Point] | None:
        """Leave a closed cell, keeping a shape clear of the outlines that were there before."""
        floor, walls, may_walk = self._floor, self._ground.walls, self.closures.leavable_by(cell)
        closed = functools.cache(lambda there: there < 0 or not may_walk(there))
        passed = self._sprites_on(point, cell) if cell >= 0 else set()
        speck = Shape((1 - _SNUG) * self.largest.clearance)

        def is_clear(start: Point, end: Point) -> bool:
            # Two steps of a point could cross a wall's edge, if the first ended exactly on it.
            is_on_edge = not shape.clearance and walls.hinders(*end, *end, speck, closed, passed)
            return not (is_on_edge or walls.hinders(*start, *end, shape, closed, passed))

        def is_free(place: Point) -> bool:
            fits = floor.is_open(floor.locate(*place)) and floor.fit(*place, self.largest)
            fit = floor.fit_x, floor.fit_y
            return fits and math.dist(place, fit) < floor.spacing and not is_in_any(fit, taken)

        way = shortest_escape(point, floor.spacing / 2, is_clear, is_free)
        return way and [*way, (floor.fit_x, floor.fit_y)]

    def _sprites_on(self, point: Point, cell: int) -> set[int]:
        """Return the numbers of the hit boxes that have come over a point."""
        around = self._ground.walls.polygons_at(*point)
        return {each for each in around if each < polygons.FENCE} | self._ground.covering(cell)

    def _is_clear(self, start: Point, end: Point, shape: Shape) -> bool:
        return not self._ground.walls.hinders(*start, *end, shape, lambda cell: True, set())

    def _fit_from(self, start: Point, point: Point, shape: Shape) -> Point | None:
        """Return where a shape ends up if it is pressed from a place towards a point."""
        floor = self._floor
        if not floor.fit_from(*start, *point, shape):
            return None
        fit = floor.fit_x, floor.fit_y
        return fit if floor.is_open(floor.locate(*fit)) and self.sees(point, fit) else None

    def _in_view(self, point: Point, within: float = math.inf) -> Iterator[Point]:
        """Yield the places of the open nodes that no wall hides from a point, nearest first."""
        unit, (x, y) = self.finder.unit, point
        reach = min(self.largest.clearance + _LOOK_ROUND * self.floor.stride, within)
        cells = itertools.product(*unit.geometry.window(x - reach, y - reach, x + reach, y + reach))
        nodes = filter(self.floor.is_open, map(unit.lattice.find, cells))
        places = map(
            self.node_point, sorted(nodes, key=lambda node: self.floor.distance(node, x, y))
        )
        return (place for place in places if self.sees(point, place))
