"""Bidirectional A* with averaged potentials (Ikeda et al., 1994).

Each side's key uses half the difference of the two heuristics, so a cell's two keys add up to the
cost of the best path through it. The first meeting need not be the best; the search ends only when
the two queues' lower bounds add up to the best one seen.
"""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.kernels.search.heuristic import Heuristic
from navmesh_grid.kernels.search.nodes import Nodes
from navmesh_grid.kernels.search.path_builder import Packed
from navmesh_grid.kernels.search.search import Search

try:
    import cython
except ImportError:
    from navmesh_grid.kernels.core import uncompiled as cython

BEATS_MEETING = 1 - 1e-9  # A path must cost less than this times the best one to be worth finding.


class BidirectionalSearch:
    """Two searches that take turns.

    Attributes:
        active: The side that took the last cell off its queue, when advanced by one.
    """

    def __init__(self, graph: Graph, nodes: Nodes) -> None:
        self.forward = Search(graph, nodes, Heuristic(graph))
        self.backward = Search(graph, Nodes(graph.lattice.size), Heuristic(graph))
        self.forward.opposite = self.backward.heuristic
        self.backward.opposite = self.forward.heuristic
        # Each side's canonical path could pass the other's by without sharing a cell.
        self.forward.prunes = self.backward.prunes = False
        self.active = self.forward

    def start(self, source: int, target: int) -> None:
        self.forward.heuristic.aim(target, False)
        self.backward.heuristic.aim(source, True)
        self.forward.start(source, -1)
        self.backward.begin(-1, True)
        self.backward.seed(target, 0.0)
        self.best, self.middle, self.expanded = INF, -1, 0
        self.found = self.done = False

    def advance(self, limit: int) -> bool:
        stop = self.expanded + limit
        before = self.forward.expanded
        while not self.done and self.expanded < stop:
            self.forward.queue.reserve(self.forward.headroom)
            self.backward.queue.reserve(self.backward.headroom)
            with cython.nogil:
                self._run(stop)
        self.active = self.forward if self.forward.expanded > before else self.backward
        return self.done

    def route(self) -> Packed:
        builder = self.forward.builder
        builder.clear()
        builder.add_trail(self.forward.nodes, self.middle, False)
        builder.add_trail(self.backward.nodes, self.middle, True)
        return builder.pack(self.forward.source)

    def _run(self, stop: int) -> None:
        while self.expanded < stop:
            least = self.forward.queue.lower_bound() + self.backward.queue.lower_bound()
            if least >= self.best * BEATS_MEETING:
                self.done = True
                return
            # Forward goes first: the backward side cannot enter a start that is a wall.
            if self.forward.expanded <= self.backward.expanded:
                if not self._step(self.forward, self.backward):
                    return
            elif not self._step(self.backward, self.forward):
                return

    def _step(self, search: Search, other: Search) -> bool:
        """Expand one cell of one side. Return False if its queue must grow first."""
        if search.queue.room() < search.headroom:
            return False
        search.run(search.queue, search.expanded + 1)
        if not search.done:
            self.expanded += 1
            if other.nodes.has(search.current):
                cost = search.nodes.score(search.current) + other.nodes.score(search.current)
                if cost < self.best:
                    self.best, self.middle, self.found = cost, search.current, True
        return True
