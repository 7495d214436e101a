"""Dijkstra's search with no target, for distance fields, ranges and landmarks."""

from __future__ import annotations

from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.kernels.inlined import compass, node, pointers, rows
from navmesh_grid.kernels.search.nodes import Nodes
from navmesh_grid.kernels.search.search import Search

INF = float("inf")
STRIDE = 7
LISTED = -2  # In place of a node's origin: `collect` has come to it.
# The wavefront on a larger map outgrows the processor's caches. Wide buckets keep the search in one
# place for longer, which saves more than scoring some cells twice costs.
LARGE_MAP = 1 << 20
WIDE_BUCKETS = 0.125  # Per cheapest step.


class Flood(Search):
    """Like any search, it goes by `Graph.untied_lengths` unless told to `be_exact`."""

    def __init__(self, graph: Graph, nodes: Nodes) -> None:
        Search.__init__(self, graph, nodes, None)
        self.stride = STRIDE
        if graph.lattice.size > LARGE_MAP:
            self.fineness = WIDE_BUCKETS

    def be_exact(self, exact: bool) -> None:
        """Choose between scores that can be shown as they are, and ways that never zigzag."""
        for direction in range(compass.DIRECTIONS):
            self.lengths[direction] = (
                self.graph.lengths[direction] if exact else self.graph.untied_lengths[direction]
            )

    def seed_all(self, scores: memoryview[float], first: int) -> None:
        """Seed each open cell that has a finite score, in a stretch from `first`."""
        for cell in range(first, first + len(scores)):
            if scores[cell - first] < INF and self.costs[cell] < INF:
                self.queue.reserve(1)
                self.arrive(cell, scores[cell - first], node.SEED)

    def export(
        self, costs: memoryview[float], following: memoryview[int], first: int, count: int
    ) -> None:
        """Copy out some cells' scores and parents, in the form that `Route.add_descent` reads."""
        scores, words = pointers.to_doubles(self.nodes.scores), pointers.to_ints(self.nodes.words)
        patterns, stamp = pointers.to_shorts(self.patterns), self.nodes.stamp
        # A wall with no open neighbour cannot have been reached, unless it was built during the
        # search (which then does not prune). Skipping its node saves a cache miss.
        rock = rows.UNEVEN if self.prunes else -1
        for cell in range(first, min(first + count, self.graph.lattice.size)):
            trail = 0 if patterns[cell] == rock else words[node.WORDS * cell + node.TRAIL]
            if trail < stamp:
                costs[cell], following[cell] = INF, 0
                continue
            costs[cell] = scores[node.FLOATS * cell]
            if trail & compass.HOP:
                following[cell] = ~self.nodes.origin(cell)
            else:
                following[cell] = cell - self.offsets[trail & compass.MASK]

    def retrace(
        self, costs: memoryview[float], following: memoryview[int], first: int, count: int
    ) -> None:
        """After all is exported, redo some cells' costs with true lengths. Call `begin` first.

        The way from a cell is followed to one that is done, each noting the cell before it, and
        then back.
        """
        for cell in range(first, min(first + count, self.graph.lattice.size)):
            here, behind = cell, node.SEED
            while following[here] and not self.nodes.has(here):
                self.nodes.words[node.WORDS * here + node.TRAIL] = self.nodes.stamp
                self.nodes.words[node.WORDS * here + node.ORIGIN] = behind
                behind, here = here, max(following[here], ~following[here])
            while behind != node.SEED:
                if following[behind] < 0:
                    step = self.graph.hop_cost(behind, here)
                else:
                    direction = self.graph.lattice.direction(behind, here)
                    step = self.graph.lengths[direction] * self.costs[here]
                costs[behind] = costs[here] + step
                if costs[behind] >= self.bound:
                    costs[behind], following[behind] = INF, 0
                here, behind = behind, self.nodes.origin(behind)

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
