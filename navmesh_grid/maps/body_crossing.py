"""BodyCrossing: the `Crossing` of a body that goes by the walls' true outlines."""

from __future__ import annotations

import itertools
import math
import struct
from collections.abc import Callable

from navmesh_grid.floor_plans.outline_plan import OutlinePlan
from navmesh_grid.geometry import Cell, Point
from navmesh_grid.maps.crossing import Crossing
from navmesh_grid.maps.doors import Doors
from navmesh_grid.navigator import Navigator
from navmesh_grid.path import Path, with_points
from navmesh_grid.queries.jobs import Answer
from navmesh_grid.queries.searcher import Searcher
from navmesh_grid.strict import internals

_NOWHERE = 0  # A node that is never open.


class BodyCrossing(Crossing):
    """Searches the nodes of a floor plan. One node stands for each cell.

    Its paths list only their two ends as cells, and all of their nodes as points.
    """

    def __init__(self, name: str, nav: Navigator, doors: Doors, plan: OutlinePlan) -> None:
        super().__init__(name, nav, doors)
        self._plan, self.scale = plan, plan.floor.spacing / plan.floor.stride

    def within(self, cell: Cell) -> Cell:
        return cell

    def find_path(self, start: Cell, end: Cell) -> Path | None:
        source, target = self._node_of(start), self._node_of(end)
        nodes = self._plan.finder.whole.paths.find(source, target) if source and target else None
        if nodes is None:
            return None
        cost, ends = nodes.cost * self.scale, struct.pack("4i", *start, *end)
        path = Path(self._layers.geometry, ends, cost, (), nodes.expanded)
        return with_points(path, tuple(self._plan.places_of(nodes)), nodes.links, cost)

    def cell_near(self, point: Point) -> Cell | None:
        """Return the cell for a point. A thin wall may lie between it and its own cell's node."""
        plan, geometry = self._plan, self._layers.geometry
        place = plan.nearest_fit(point, plan.largest) or plan.nearest_node_point(point)
        if place is None:
            return None
        (x, y), own = place, plan.floor.locate(*place)

        def demerit(cell: Cell) -> tuple[bool, bool, float]:
            node = self._node_of(cell)
            if not node or own < 0 or not plan.finder.unit.connectivity.connects(own, node):
                return True, True, math.dist(place, geometry.center_of(cell))
            there = plan.node_point(node)
            return False, not plan.sees(place, there), math.dist(place, there)

        if not any(demerit(cell := geometry.cell_at(place))[:2]):
            return cell
        return min(itertools.product(*geometry.window(x, y, x, y)), key=demerit)

    def _node_of(self, cell: Cell) -> int:
        node = self._plan.node_by(self._layers.geometry.center_of(cell))
        return node if self._plan.floor.is_open(node) else _NOWHERE

    def _grid_version(self) -> int:
        return super()._grid_version() + self._layers.outlines.log.version

    def _read_cost(self, cell: Cell) -> float:
        return self._plan.floor.graph.cost(self._node_of(cell))

    def ask(self, question: Callable[[Searcher], Answer]) -> Answer:
        self._plan.catch_up_now()
        self._plan.set_penalties(internals(self.nav).penalties)
        return question(self._plan.finder)

    def node_finder(self, finder: Searcher) -> Callable[[Cell], int]:
        return self._node_of
