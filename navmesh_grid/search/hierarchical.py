"""A search over clusters, refined from stored steps, then checked.

The check is what bounds the error on any map. A path within `_TOLERANCE` of the landmarks' lower
bound needs none. Otherwise an exact search looks for a path that much cheaper, and either proves
that there is none or finds the cheapest.
"""

from __future__ import annotations

import itertools
from collections.abc import Generator, Iterator

from navmesh_grid.kernels.search.clusters import Clusters, GateSearch
from navmesh_grid.kernels.search.route import Packed, Route
from navmesh_grid.kernels.search.search import Search
from navmesh_grid.search.engine import TO_THE_END

_TOLERANCE = 1.099
_SHORT = 200  # In cheapest steps. Below this an exact search is as quick.
_FIRST_TRY = 64  # Cells. With a landmark in line, the exact search needs no more.
_FEWEST_WAYPOINTS = 6  # The two ends, the gate that each skips, and two more.


Stage = tuple[Search, int]
"""A search that has been started, and how many cells it may expand."""


class HierarchicalSearch:
    """Runs the stages of a plan in turn, over one store of nodes."""

    def __init__(self, clusters: Clusters, exact: Search) -> None:
        self._plan = _Plan(clusters, exact)
        self.active, self.expanded = exact, 0

    @property
    def found(self) -> bool:
        return self._plan.best is not None

    @property
    def searches(self) -> tuple[Search, Search]:
        """Its two searches, the one that moved last first."""
        exact, coarse = self._plan.exact, self._plan.coarse
        return (exact, coarse) if self.active is exact else (coarse, exact)

    def start(self, source: int, target: int) -> None:
        self.expanded, self._stages = 0, self._plan.stages(source, target)
        self.active, self._allowance = next(self._stages)

    def advance(self, limit: int) -> bool:
        while limit > 0:
            if self.active.done or self.active.expanded >= self._allowance:
                stage = next(self._stages, None)
                if stage is None:
                    return True
                self.active, self._allowance = stage
            before = self.active.expanded
            self.active.advance(min(limit, self._allowance - before))
            self.expanded += self.active.expanded - before
            limit -= self.active.expanded - before
        return False

    def route(self) -> Packed:
        assert self._plan.best is not None
        return self._plan.best


class _Plan:
    """Decides which search comes next, and keeps the best route so far."""

    def __init__(self, clusters: Clusters, exact: Search) -> None:
        self._clusters, self._builder, self.exact = clusters, Route(exact.graph), exact
        self.coarse = GateSearch(exact.graph, exact.nodes, exact.heuristic, clusters)
        self.best: Packed | None = None

    def stages(self, source: int, target: int) -> Iterator[Stage]:
        exact, self.best = self.exact, None
        exact.start(source, target)
        lower_bound = exact.estimate(target if exact.backward else source)
        graph = exact.graph
        # Clusters know nothing of links, penalties or blocked cells.
        is_plain = not (exact.heuristic.hopping or graph.penalised or graph.is_veiled)
        is_long = lower_bound > _SHORT * graph.cheapest
        yield exact, _FIRST_TRY if is_long and is_plain else TO_THE_END
        if not exact.done:
            exact.done = True
            self.coarse.start(source, target)
            yield self.coarse, TO_THE_END
            rough = (yield from self._refine()) if self.coarse.found else None
            self.best = rough
            if rough is not None and rough[1] <= lower_bound * _TOLERANCE:
                return
            exact.start(source, target)
            if rough is not None:
                exact.bound = rough[1] / _TOLERANCE
            yield exact, TO_THE_END
        if exact.found:
            self.best = exact.route()

    def _refine(self) -> Generator[Stage, None, Packed | None]:
        """Copy the steps between gates, and search for the first and last stretches.

        Those skip a gate, as one just beside the start or the goal is the likeliest detour.
        """
        waypoints = self.coarse.waypoints()
        if len(waypoints) < _FEWEST_WAYPOINTS:
            return None
        source, _, *gates, _, target = waypoints
        self._builder.clear()
        yield from self._add_search(source, gates[0])
        for first, last in itertools.pairwise(gates):
            self._clusters.add_crossing(self._builder, first, last)
        yield from self._add_search(gates[-1], target)
        return self._builder.pack(source)

    def _add_search(self, source: int, target: int) -> Iterator[Stage]:
        self.exact.start(source, target)
        yield self.exact, TO_THE_END
        self._builder.add_trail(self.exact.nodes, self.exact.target, self.exact.backward)
