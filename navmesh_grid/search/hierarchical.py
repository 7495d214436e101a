"""A search over clusters, refined from stored steps, then checked.

The check is what bounds the error on any map. A path within `_TOLERANCE` of the landmarks' lower
bound needs none. Otherwise an exact search looks for a path that much cheaper, and either proves
that there is none or finds the cheapest.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from navmesh_grid.kernels.clusters import Clusters, ClusterSearch, GateSearch
from navmesh_grid.kernels.nodes import Nodes
from navmesh_grid.kernels.route import Packed, Route
from navmesh_grid.kernels.search import Search
from navmesh_grid.search.alt import Alt, Guided
from navmesh_grid.search.board import Board, Edit
from navmesh_grid.search.method import TO_THE_END, Engine

_TOLERANCE = 1.099
_SHORT = 200  # In cheapest steps. Below this an exact search is as quick.
_FIRST_TRY = 64  # Cells. With a landmark in line, the exact search needs no more.


class Hierarchical(Alt):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.clusters = Clusters(self.graph)
        self._surveyor = ClusterSearch(self.graph, board.nodes)
        for cluster in range(len(self.clusters)):
            self.clusters.rebuild(cluster, self._surveyor)

    def engine(self, nodes: Nodes) -> Engine:
        exact = Guided.engine(self, nodes)
        assert isinstance(exact, Search)
        return _Stages(self.clusters, exact)

    def searches(self, engine: Engine) -> tuple[Search, ...]:
        assert isinstance(engine, _Stages)
        return engine.active, engine.exact if engine.active is engine.coarse else engine.coarse

    def follow(self, edit: Edit) -> None:
        super().follow(edit)
        for cluster in set().union(*map(self.clusters.around, edit.cells)):
            self.clusters.rebuild(cluster, self._surveyor)


class _Stages:
    """Runs searches in turn over one store of nodes."""

    def __init__(self, clusters: Clusters, exact: Search) -> None:
        self._clusters, self._builder = clusters, Route(exact.graph)
        self.coarse = GateSearch(exact.graph, exact.nodes, exact.heuristic, clusters)
        self.active = self.exact = exact
        self.found, self.expanded = False, 0
        self._best: Packed = (b"", 0.0, ())

    def start(self, source: int, target: int) -> None:
        self.found, self.expanded, self._allowance = False, 0, TO_THE_END
        self._stages = self._plan(source, target)
        self.active = next(self._stages)

    def advance(self, limit: int) -> bool:
        while limit > 0:
            if self.active.done or self.active.expanded >= self._allowance:
                stage = next(self._stages, None)
                if stage is None:
                    return True
                self.active = stage
            before = self.active.expanded
            self.active.advance(min(limit, self._allowance - before))
            self.expanded += self.active.expanded - before
            limit -= self.active.expanded - before
        return False

    def route(self) -> Packed:
        return self._best

    def _plan(self, source: int, target: int) -> Iterator[Search]:
        exact = self.exact
        exact.start(source, target)
        floor = exact.estimate(target if exact.backward else source)
        # Clusters know nothing of links.
        if floor > _SHORT * exact.graph.cheapest and not exact.heuristic.hopping:
            self._allowance = _FIRST_TRY
        yield exact
        self._allowance = TO_THE_END
        if not exact.done:
            exact.done = True
            self.coarse.start(source, target)
            yield self.coarse
            if self.coarse.found:
                yield from self._refine(self.coarse.waypoints())
            if self.found and self._best[1] <= floor * _TOLERANCE:
                return
            exact.start(source, target)
            if self.found:
                exact.bound = self._best[1] / _TOLERANCE
            yield exact
        if exact.found:
            self.found, self._best = True, exact.route()

    def _refine(self, waypoints: list[int]) -> Iterator[Search]:
        """Copy the steps between gates, and search for the first and last stretches.

        Those skip a gate, as one just beside the start or the goal is the likeliest detour.
        """
        if len(waypoints) < 6:
            return
        source, _, *gates, _, target = waypoints
        self._builder.clear()
        yield from self._add_search(source, gates[0])
        for first, last in itertools.pairwise(gates):
            self._clusters.add_crossing(self._builder, first, last)
        yield from self._add_search(gates[-1], target)
        self.found, self._best = True, self._builder.pack(source)

    def _add_search(self, source: int, target: int) -> Iterator[Search]:
        self.exact.start(source, target)
        yield self.exact
        self._builder.add_trail(self.exact.nodes, self.exact.target, self.exact.backward)
