"""A search over hubs, refined within a corridor, then checked.

The check is what bounds the error on any map. A path within `TOLERANCE` of the landmarks' lower
bound needs none. Otherwise an exact search looks for a path that much cheaper, and either proves
that there is none or finds the cheapest.
"""

from __future__ import annotations

from collections.abc import Iterator

from navmesh_grid.kernels.hubs import CorridorSearch, Hubs, HubSearch
from navmesh_grid.kernels.nodes import Nodes
from navmesh_grid.kernels.route import Packed
from navmesh_grid.kernels.search import Search
from navmesh_grid.search.alt import Alt
from navmesh_grid.search.board import Board, Edit
from navmesh_grid.search.method import Engine

TOLERANCE = 1.099
_SHORT = 48  # In cheapest steps. Below this an exact search is as quick.


class Hierarchical(Alt):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.hubs = Hubs(self.graph)
        self._surveyor = CorridorSearch(self.graph, board.nodes, None, self.hubs)
        self.hubs.refresh(self._surveyor)

    def engine(self, nodes: Nodes) -> Engine:
        return _Stages(self, nodes)

    def searches(self, engine: Engine) -> tuple[Search, ...]:
        assert isinstance(engine, _Stages)
        return engine.active, *(search for search in engine.all if search is not engine.active)

    def follow(self, edit: Edit) -> None:
        super().follow(edit)
        for cell in edit.cells:
            self.hubs.touch(cell)
        self.hubs.refresh(self._surveyor)


class _Stages:
    """Runs the three searches in turn over one store of nodes."""

    def __init__(self, method: Hierarchical, nodes: Nodes) -> None:
        graph, self._hubs = method.graph, method.hubs
        self._graph, self._nodes, self._heuristic = graph, nodes, method.heuristic()
        self._coarse = HubSearch(graph, nodes, self._heuristic, self._hubs)
        self._fine = CorridorSearch(graph, nodes, self._heuristic, self._hubs)
        self.active = self._exact = Search(graph, nodes, self._heuristic)
        self.all = (self._coarse, self._fine, self._exact)
        self.found, self.expanded = False, 0

    def start(self, source: int, target: int) -> None:
        self.found, self.expanded = False, 0
        self._stages = self._plan(source, target)
        self.active = next(self._stages)

    def advance(self, limit: int) -> bool:
        while limit > 0:
            if self.active.done:
                stage = next(self._stages, None)
                if stage is None:
                    return True
                self.active = stage
            before = self.active.expanded
            self.active.advance(limit)
            self.expanded += self.active.expanded - before
            limit -= self.active.expanded - before
        return False

    def route(self) -> Packed:
        return self._best

    def _plan(self, source: int, target: int) -> Iterator[Search]:
        self._heuristic.aim(target, False)
        floor = self._exact.estimate(source)
        first, last = self._hubs.hub_of(source), self._hubs.hub_of(target)
        # Hubs know nothing of links.
        far = floor > _SHORT * self._graph.cheapest and not self._heuristic.hopping
        if far and first and last and first != last:
            self._coarse.start(first, last)
            yield self._coarse
            if self._coarse.found:
                self._fine.follow_hubs(last)
                self._fine.start(source, target)
                yield self._fine
                self._keep(self._fine)
        if not self.found or self._best[1] > floor * TOLERANCE:
            self._exact.start(source, target)
            if self.found:
                self._exact.bound = self._best[1] / TOLERANCE
            yield self._exact
            self._keep(self._exact)

    def _keep(self, search: Search) -> None:
        if search.found:
            self.found, self._best = True, search.route()
