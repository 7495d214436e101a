"""A* over costs with delays added, for a way round other bodies."""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.core.buffers import sparse_zeros
from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.kernels.inlined import compass, node
from navmesh_grid.kernels.search.heuristic import Heuristic
from navmesh_grid.kernels.search.nodes import Nodes
from navmesh_grid.kernels.search.search import Search


class DetourSearch(Search):
    """This search tries every step, since pruning knows nothing of the delays.

    Attributes:
        delays: By cell, what is added to the cost of entering it. The caller sets and clears them.
    """

    delays: memoryview[float]

    def __init__(self, graph: Graph, nodes: Nodes) -> None:
        Search.__init__(self, graph, nodes, Heuristic(graph))
        self.prunes, self.expands_itself = False, True
        self.delays = sparse_zeros(graph.lattice.size, np.float64).data

    def expand(self, cell: int) -> bool:
        score, onward = self.nodes.scores[node.FLOATS * cell], self.steps_onward(cell)
        while onward:
            direction = self.ranked[onward]
            onward ^= 1 << direction
            ahead = cell + self.offsets[direction]
            delay = self.delays[ahead]
            if direction >= compass.STRAIGHTS and not self.graph.rule.hexagonal:
                # A diagonal passes between its flanks, and so between two bodies that stand there.
                first = self.delays[cell + self.offsets[direction & compass.FLANK]]
                second = self.delays[cell + self.offsets[(direction + 1) & compass.FLANK]]
                delay = max(delay, min(first, second))
            total = score + self.lengths[direction] * self.price(ahead) + delay
            if self.improves(ahead, total):
                self.offer(ahead, total, direction, 1)
        return True
