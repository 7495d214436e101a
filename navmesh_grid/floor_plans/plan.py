"""FloorPlan: a floor for one size of body, and a pathfinder of its own on the floor's graph."""

from __future__ import annotations

import itertools
import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from navmesh_grid.floor_plans.clearance_map import ClearanceMap
from navmesh_grid.floor_plans.closures import Closures
from navmesh_grid.geometry import Geometry, Point
from navmesh_grid.kernels.floors.cell_floor import CellFloor
from navmesh_grid.kernels.floors.floor import Floor
from navmesh_grid.kernels.floors.puller import Puller
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.path import Path, with_points
from navmesh_grid.queries.fields.field import DistanceField
from navmesh_grid.queries.searcher import Searcher
from navmesh_grid.search.penalties import Penalties
from navmesh_grid.search.unit_graph import Edit, UnitGraph

_MOST_GAINS = 64  # Checking a route against more gains than this takes as long as a search.

Disc = tuple[float, float, float]
"""An x, a y and a radius."""


class PlanChange(NamedTuple):
    """What an edit did to a plan.

    Attributes:
        gains: Where ways may have become cheaper, or None if that could be anywhere.
        is_edit: False if only the penalties have changed.
        reach: How far from those points, beyond a step, the cheaper ways may pass.
        has_new_graph: False if only the walls have changed so far, and the graph is to follow.
    """

    gains: list[Point] | None
    is_edit: bool = True
    reach: float = 0.0
    has_new_graph: bool = True

    def and_then(self, later: PlanChange) -> PlanChange:
        """Return the change that this and a later one make together."""
        gains = None if self.gains is None or later.gains is None else self.gains + later.gains
        return PlanChange(
            None if gains is None or len(gains) > _MOST_GAINS else gains,
            self.is_edit or later.is_edit,
            max(self.reach, later.reach),
            self.has_new_graph or later.has_new_graph,
        )


def change_of(edit: Edit, unit: UnitGraph) -> PlanChange:
    if edit.hops or len(edit.cheaper) > _MOST_GAINS:
        return PlanChange(None)
    return PlanChange([unit.center(cell) for cell in edit.cheaper])


def is_in_any(point: Point, discs: Sequence[Disc]) -> bool:
    return any(math.dist(point, (x, y)) < radius for x, y, radius in discs)


class FloorPlan(ABC):
    """Nodes are indexes on the lattice of `finder`.

    Attributes:
        geometry: The navigator's geometry.
        clearance_map: Where its nodes are, unless they are the cells. Its owner repairs it.
        cells: A floor of the map's own cells, on which corridors and doors are found.
        cell_geometry: The geometry of those cells.
        is_cellular: Whether `cells` is the same floor as `floor`.
        tile: The distance across one of the map's tiles, which may be several cells.
        largest: The largest shape that it serves.
    """

    geometry: Geometry
    finder: Searcher
    clearance_map: ClearanceMap | None = None
    floor: Floor
    cells: CellFloor
    closures: Closures
    puller: Puller
    cell_geometry: Geometry
    is_cellular: bool
    tile: float
    largest: Shape

    @property
    def is_behind(self) -> bool:
        """Whether the grid has edits that its nodes do not yet show."""
        if self.clearance_map is None:
            return self.finder.unit.is_behind
        return self.clearance_map.ground.is_behind or self.clearance_map.needs_repair

    @abstractmethod
    def catch_up(self) -> PlanChange | None:
        """Take in the grid's new edits. Return what changed for this body, if anything."""

    def catch_up_now(self) -> None:
        """Catch up and finish any repair, for an owner that need not know what changed."""
        if self.clearance_map is not None:
            self.clearance_map.repair_now()
        self.catch_up()

    @abstractmethod
    def set_penalties(self, penalties: Penalties | None) -> None:
        """Use a navigator's penalties. Setting the same penalties again takes no time."""

    @abstractmethod
    def sees(self, start: Point, end: Point) -> bool:
        """Tell whether nothing solid lies between a point of open ground and another point."""

    @abstractmethod
    def is_walled(self, point: Point) -> bool:
        """Tell whether the whole of the map's cell at a point is closed, or it is off the map."""

    def is_in_wall(self, point: Point) -> bool:
        """Tell whether a point is in a wall as this plan has it, or is off the map."""
        return self.is_walled(point)

    def node_by(self, center: Point) -> int:
        """Return the node at which a body stands on one of the map's cells, or else -1."""
        place = self.nearest_fit(center, self.largest)
        return -1 if place is None else self.floor.locate(*place)

    @abstractmethod
    def nearest_fit(self, point: Point, shape: Shape) -> Point | None:
        """Return the nearest place where a shape fits, if a point is on open ground beside it."""

    @abstractmethod
    def way_out(self, point: Point, shape: Shape, taken: Sequence[Disc] = ()) -> list[Point] | None:
        """Return the points by which a body leaves the wall that it is in, if it can.

        From under a door or a crate, they end outside the `taken` discs.
        """

    @abstractmethod
    def lay_out(self, nodes: Path, start: Point, end: Point) -> Path:
        """Return a path on the navigator's cells that goes by some nodes between exact points."""

    @abstractmethod
    def show(self, field: DistanceField) -> DistanceField:
        """Turn a field over the plan's nodes into a field over the navigator's cells."""

    def lay_taut(self, nodes: Path, start: Point, end: Point, shape: Shape) -> Path:
        """Lay out a path, and straighten it."""
        return self.pulled(self.lay_out(nodes, start, end), shape)

    def pulled(self, path: Path, shape: Shape, avoided: Sequence[Disc] = ()) -> Path:
        """Straighten each stretch of a path between its hops, keeping out of some discs."""
        points, puller = path.points, self.puller
        kept: list[Point] = []
        links, cost = [], 0.0
        for first, last in itertools.pairwise([0, *(i + 1 for i in path.point_links), len(points)]):
            if first:
                links.append(len(kept) - 1)
                cost += self.hop_cost(points[first - 1], points[first])
            kept += puller.pull(points[first:last], shape, self.largest, avoided)
            cost += puller.cost
        cost = cost if cost < math.inf else path.cost  # A hop's link may have gone.
        return with_points(path, tuple(kept), tuple(links), cost, smoothed=True)

    def node_point(self, node: int) -> Point:
        return self.floor.node_x(node), self.floor.node_y(node)

    def hop_cost(self, start: Point, end: Point) -> float:
        """Return the cost of the link between two points, in the navigator's units."""
        floor = self.floor
        cost = floor.graph.hop_cost(floor.locate(*start), floor.locate(*end))
        return float(cost * floor.spacing / floor.stride)

    def nearest_node_point(self, point: Point) -> Point | None:
        """Return the place of the open node nearest a point, whatever lies between."""
        nodes = self.finder.unit.connectivity.nearest_open(point)
        return self.node_point(nodes[0]) if nodes else None
