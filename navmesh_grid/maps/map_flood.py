"""MapFlood: one search's flood of a map that has many exits, as along an open edge."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial

from navmesh_grid.geometry import Cell
from navmesh_grid.kernels.search.border import Border
from navmesh_grid.kernels.search.flood import Flood
from navmesh_grid.maps.crossing import Crossing, Exit, Exits, LinkEnd
from navmesh_grid.queries.searcher import Searcher
from navmesh_grid.search.engine import TO_THE_END

_Origin = tuple[Cell, LinkEnd | tuple[str, Exit]]
"""A flood's seed cell, with its landing, or else with the map and the exit that led to it."""

_Findings = tuple[list[tuple[float, "Front"]], tuple[float, Cell | None]]
_NO_GOAL = math.inf, None


class Front:
    """The ways from a flooded map to the map `name`, and how cheaply the flood has reached each."""

    __slots__ = ("border", "exits", "name")

    def __init__(self, exits: Exits) -> None:
        self.exits, self.name, self.border = exits, exits.name, Border(exits.ends)


class MapFlood:
    """Resumes from each cheaper landing that is found, and redoes only the cells that improve.

    The scores are in the navigator's own nodes. If another search has used those meanwhile, or
    the map has been edited, the flood begins again from all of its landings.
    """

    def __init__(self, crossing: Crossing, goals: Sequence[Cell]) -> None:
        self.crossing, self._goals = crossing, goals
        self._onward = list(map(Front, crossing.exits_by_map()))
        self._landings: dict[Cell, tuple[float, LinkEnd]] = {}  # Each with the cost to stand there.
        self._fronts: dict[Front, None] = {}  # The fronts that lead to this map.
        self._fresh: list[Front] = []  # The fronts that have improved since the last run.
        self._state: object = None  # The state of the nodes and the graph after the last run.

    def land(self, cell: Cell, cost: float, landing: LinkEnd) -> None:
        if cost < self._landings.get(cell, (math.inf,))[0]:
            self._landings[cell] = cost, landing

    def join(self, front: Front) -> None:
        self._fronts[front] = None
        self._fresh.append(front)

    def run(self, bound: float) -> _Findings:
        """Flood up to a bound.

        Return each front that leaves the map, paired with its least newly found cost. Also
        return the cost of the nearest goal, and that goal.
        """
        return self.crossing.ask(partial(self._spread, bound))

    def _spread(self, bound: float, finder: Searcher) -> _Findings:
        flood = self._flooded(finder, bound)
        if not flood.expanded:
            return [], _NO_GOAL
        nodes = flood.nodes
        fronts = [(each.border.read(nodes, bound), each) for each in self._onward]
        if not self._goals:
            return fronts, _NO_GOAL
        scale, find = self.crossing.scale, self.crossing.node_finder(finder)
        ends = zip(map(find, self._goals), self._goals, strict=True)
        reached = [(scale * nodes.score(node), goal) for node, goal in ends if nodes.has(node)]
        return fronts, min(reached, default=_NO_GOAL)

    def origin(self, end: Cell) -> _Origin | None:
        """Return the seed from which the flood reached a cell, or None if an edit cut that way."""

        def trace(finder: Searcher) -> _Origin | None:
            crossing, find = self.crossing, self.crossing.node_finder(finder)
            seed = self._flooded(finder, math.inf).seed_behind(find(end))
            least = math.inf
            found: _Origin | None = None
            for cell, (cost, landing) in self._landings.items():
                if cost < least and find(cell) == seed:
                    least, found = cost, (cell, landing)
            for front in self._fronts:
                cost, link = front.border.cheapest_onto(crossing.landings_of(front.exits), seed)
                if cost < least:
                    way = front.exits.ways[link]
                    least, found = (
                        cost,
                        (crossing.within(way.landing.cell), (front.exits.source, way)),
                    )
            return found

        return self.crossing.ask(trace)

    def _flooded(self, finder: Searcher, bound: float) -> Flood:
        crossing, flood = self.crossing, self.crossing.flood_on(finder)
        if is_new := self._state != (flood, flood.nodes.uses, finder.unit.revision):
            flood.begin(-1, False)
        self._state = None
        flood.resume(bound / crossing.scale)
        if self._landings:
            find = crossing.node_finder(finder)
            for cell, (cost, _) in self._landings.items():
                flood.seed(find(cell), cost / crossing.scale)
        for front in self._fronts if is_new else self._fresh:
            front.border.seed(flood, crossing.landings_of(front.exits), is_new)
        self._fresh.clear()
        flood.advance(TO_THE_END)
        self._state = flood, flood.nodes.uses, finder.unit.revision
        return flood
