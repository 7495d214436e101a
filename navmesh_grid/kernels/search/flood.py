"""Dijkstra's search with no target, for distance fields, ranges and landmarks."""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.kernels.inlined import compass, node
from navmesh_grid.kernels.search.nodes import Nodes
from navmesh_grid.kernels.search.search import Search

STRIDE = 16
LISTED = -2  # In place of a node's origin: `collect` has come to it.
# The wavefront on a larger map outgrows the processor's caches. Wide buckets and short strides keep
# the search in one place for longer, which saves more than scoring some cells twice costs.
LARGE_MAP = 1 << 20
WIDE_BUCKETS = 0.125  # Per cheapest step.
SHORT_STRIDE = 8
HUGE_MAP = 1 << 22
WIDEST_BUCKETS = 0.0625  # Per cheapest step. They pay only in a search of all of such a map.


class Flood(Search):
    """Like any search, a flood uses `Graph.untied_lengths` unless told to `be_exact`."""

    def __init__(self, graph: Graph, nodes: Nodes) -> None:
        Search.__init__(self, graph, nodes, None)
        self.own_nodes, self.stride = nodes, STRIDE
        if graph.lattice.size > LARGE_MAP:
            self.fineness, self.stride = WIDE_BUCKETS, SHORT_STRIDE

    def write_to(self, nodes: Nodes | None) -> None:
        """Search in a field's nodes from now on or, with None, in its own again."""
        self.nodes = self.own_nodes if nodes is None else nodes

    def be_exact(self, exact: bool) -> None:
        """Use true lengths, which give exact scores, or untied lengths, which avoid zigzags."""
        for direction in range(compass.DIRECTIONS):
            self.lengths[direction] = (
                self.graph.lengths[direction] if exact else self.graph.untied_lengths[direction]
            )

    def begin_everywhere(self, backward: bool) -> None:
        """Begin a search that is to have no bound."""
        self.begin(-1, backward)
        if self.graph.lattice.size > HUGE_MAP:
            self.queue.reset(self.graph.cheapest / WIDEST_BUCKETS, self.graph.cheapest)

    def begin_field(self, bound: float, seeds: dict[int, float], below: float) -> None:
        """Begin backward, from each open cell of `seeds` whose score is `below` a limit."""
        self.be_exact(False)
        if bound < INF:
            self.begin(-1, True)
        else:
            self.begin_everywhere(True)
        self.bound = bound
        for cell, score in seeds.items():
            if self.graph.is_open(cell) and score < below:
                self.seed(cell, score)

    def seed_all(self, scores: memoryview[float], first: int) -> None:
        """Seed each open cell that has a finite score, in a stretch from `first`."""
        for cell in range(first, first + len(scores)):
            if scores[cell - first] < INF and self.costs[cell] < INF:
                self.queue.reserve(1)
                self.arrive(cell, scores[cell - first], node.SEED)

    def resume(self, bound: float) -> None:
        """Get ready for more seeds after the flood has ended. `expanded` counts from 0 again."""
        self.queue.reset(self.graph.cheapest / self.fineness, self.graph.cheapest)
        self.bound, self.expanded, self.done = bound, 0, False

    def seed_behind(self, cell: int) -> int:
        """Return the seed from which a forward flood came to a cell, or -1 if it has not."""
        while self.nodes.has(cell):
            if (arrival := self.nodes.arrival(cell)) != compass.HOP:
                cell -= self.offsets[arrival]
            elif self.nodes.origin(cell) == node.SEED:
                return cell
            else:
                cell = self.nodes.origin(cell)
        return -1

    def begin_retrace(self, bound: float) -> None:
        """After a backward search, begin to redo its scores with true lengths, out to `bound`."""
        self.queue.reset(1.0, 1.0)  # It serves as a stack.
        self.bound = bound

    def retrace_from(self, first: int, last: int) -> None:
        """Take in the seeds among some cells."""
        for cell in range(first, last):
            if self._came_by(cell, compass.HOP) and self.nodes.origin(cell) == node.SEED:
                self._rescore(cell, self.nodes.score(cell))

    def retrace(self, limit: int) -> bool:
        """Rescore up to `limit` cells, outward from the seeds. Return whether all are done."""
        while limit > 0:
            cell, limit = self.queue.pop(INF), limit - 1
            if cell < 0:
                return True
            score = self.nodes.score(cell)
            for direction in range(compass.DIRECTIONS):
                if self._came_by(cell + self.offsets[direction], direction):
                    step = self.graph.lengths[direction] * self.costs[cell]
                    self._rescore(cell + self.offsets[direction], score + step)
            hop = self.links.first(cell)
            while self.links.sources[hop] == cell:
                behind, hop = self.links.targets[hop], hop + 1
                if self._came_by(behind, compass.HOP) and self.nodes.origin(behind) == cell:
                    self._rescore(behind, score + self.graph.hop_cost(behind, cell))
        return False

    def _came_by(self, cell: int, arrival: int) -> bool:
        return (self.nodes.arrival(cell) == arrival) & self.nodes.has(cell)

    def _rescore(self, cell: int, score: float) -> None:
        self.nodes.scores[node.FLOATS * cell] = score if score < self.bound else INF
        if score >= self.bound:
            self.nodes.words[node.WORDS * cell + node.TRAIL] = 0
        if not self.queue.room():
            self.queue.reserve(1)
        self.queue.push(0.0, cell)

    def collect(self, source: int) -> dict[tuple[int, int], float]:
        """Return the score of each cell reached from `source`, without scanning the map.

        The ways to them cannot be read afterwards.
        """
        scores, found = {}, [source]
        self.nodes.words[node.WORDS * source + node.ORIGIN] = LISTED
        for cell in found:
            scores[self.graph.lattice.cell(cell)] = self.nodes.score(cell)
            for direction in range(compass.DIRECTIONS):
                self._list(cell + self.offsets[direction], found)
            hop = self.links.first(cell)
            while self.links.sources[hop] == cell:
                self._list(self.links.targets[hop], found)
                hop += 1
        return scores

    def _list(self, cell: int, found: list[int]) -> None:
        if self.nodes.has(cell) and self.nodes.origin(cell) != LISTED:
            self.nodes.words[node.WORDS * cell + node.ORIGIN] = LISTED
            found.append(cell)
