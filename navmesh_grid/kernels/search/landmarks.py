"""Landmark distances for the ALT heuristic (Goldberg and Harrelson, 2005).

Each cell has 16 *lanes* in one cache line. An even lane is the distance from a landmark; an odd
lane is minus the distance to one. Every lane is then a potential ``p`` with ``p(b) - p(a)`` at
most the cost of a step from a to b, which alone makes ``p(goal) - p(cell)`` a lower bound. Costlier
cells cannot break that. Where a cheaper cell or a new link does, a Dijkstra from the edit restores
it, a slice at a time, and the lanes that it has not finished go unused.

Lanes are whole numbers of `unit`. While they are `pristine`, each is a true distance rounded down,
so a bound is at most one unit too high. Where a landmark is in line with a query the bound is then
exact, and the search runs straight to its goal. Repaired lanes may be a unit too high on every
step, and `safe_unit` discounts them by that much.
"""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.core.buffers import buffer_of, zeros
from navmesh_grid.kernels.core.heap import Heap
from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.kernels.graph.lattice import Lattice
from navmesh_grid.kernels.inlined import compass, lanes, node
from navmesh_grid.kernels.search.nodes import Nodes

try:
    import cython
except ImportError:
    from navmesh_grid.kernels.core import uncompiled as cython

CACHE_LINE = 64  # Bytes.
RIM_WEIGHT = 8  # How much more a step outward counts than half a step along an edge.
LANE_HEADROOM = 3  # How many times the longest distance seen should fit in a lane.
# The limits of a lane's unit, in cheapest steps.
FINEST_UNIT = 1e-8
COARSEST_UNIT = 1e-3


class Landmarks:
    """The lanes of every cell.

    Args:
        longest: About the longest distance to be stored.

    Attributes:
        pristine: Whether no step is cheaper than when the lanes were filled. The caller clears it.
    """

    table: memoryview[int]

    def __init__(self, graph: Graph, longest: float) -> None:
        self.graph = graph
        unit = max(LANE_HEADROOM * longest / lanes.FAR, graph.cheapest * FINEST_UNIT)
        self.unit = min(unit, graph.cheapest * COARSEST_UNIT)
        count = lanes.COUNT * graph.lattice.size
        spacious = np.asarray(zeros(count + lanes.COUNT, np.int32))
        first = -spacious.ctypes.data % CACHE_LINE // spacious.itemsize
        self.table = spacious[first : first + count].data
        self.repairs = Heap()
        self.pristine = True

    def copy_for(self, graph: Graph) -> Landmarks:
        """Return a copy of pristine lanes, for a graph with the same costs and no more steps."""
        twin = Landmarks(graph, 1.0)
        np.copyto(np.asarray(twin.table), np.asarray(self.table))
        twin.unit = self.unit
        return twin

    def fill(self, lane: int, nodes: Nodes, inward: bool, first: int, last: int) -> None:
        """Store a finished flood in one lane of some cells."""
        with cython.nogil:
            for cell in range(first, last):
                distance = self._distance(nodes, cell)
                self.table[lanes.COUNT * cell + lane] = -distance if inward else distance

    def _distance(self, nodes: Nodes, cell: int) -> int:
        if nodes.words[node.WORDS * cell + node.TRAIL] < nodes.stamp:
            return lanes.FAR
        return int(min(nodes.scores[node.FLOATS * cell] / self.unit, lanes.FAR))

    def find_farthest(
        self,
        nodes: Nodes,
        labels: memoryview[int],
        nearest: memoryview[int],
        is_first: bool,
        farthest: memoryview[int],
        first: int,
        last: int,
    ) -> None:
        """Update `nearest` from part of a flood. Note each island's remotest cell in `farthest`.

        With no `labels`, the one island is what the flood reached.
        """
        with cython.nogil:
            for cell in range(first, last):
                label = labels[cell] if len(labels) else nodes.has(cell)
                if label:
                    distance = self._distance(nodes, cell)
                    nearest[cell] = distance if is_first else min(nearest[cell], distance)
                    if not farthest[label] or nearest[cell] > nearest[farthest[label]]:
                        farthest[label] = cell

    def keep(self, chosen: list[int]) -> None:
        """Move the chosen lanes to the even lanes, and put each one's negative in the next lane."""
        sources, held = buffer_of(chosen, np.int32), zeros(lanes.COUNT, np.int32)
        with cython.nogil:
            for cell in range(self.graph.lattice.size):
                for lane in range(lanes.COUNT):
                    held[lane] = self.table[lanes.COUNT * cell + lane]
                for lane in range(0, lanes.COUNT, 2):
                    self.table[lanes.COUNT * cell + lane] = held[sources[lane >> 1]]
                    self.table[lanes.COUNT * cell + lane + 1] = -held[sources[lane >> 1]]

    def safe_unit(self) -> float:
        """Return what one unit of difference between two cells' lanes is certain to cost."""
        if self.pristine:
            return self.unit
        shortest = min(self.graph.cheapest, self.graph.outgoing.cheapest)
        return self.unit * shortest / (shortest + 2 * self.unit)

    def sound_lanes(self) -> int:
        """Return how many lanes, from the first, need no repair."""
        return self.repairs.items[0] & lanes.MASK if self.repairs.size else lanes.COUNT

    def recheck(self, cell: int) -> None:
        """Look for a step or hop, to or from a cell, that is now cheaper than the lanes allow."""
        if self.graph.is_open(cell):
            for lane in range(lanes.COUNT):
                self._spread(cell, lane)

    def repair(self, limit: int) -> None:
        """Carry on the repair for at most `limit` cells."""
        while self.repairs.size and limit > 0:
            limit -= 1
            item = self.repairs.pop()
            if self.graph.is_open(item >> lanes.BITS):
                self._spread(item >> lanes.BITS, item & lanes.MASK)

    def _spread(self, cell: int, lane: int) -> None:
        moves = self.graph.steps_in[cell] if lane & lanes.INWARD else self.graph.steps_out[cell]
        while moves:
            direction = self.graph.rule.lowest[moves]
            moves &= moves - 1
            neighbour = cell + self.graph.offsets[direction]
            entered = self.graph.costs[cell if lane & lanes.INWARD else neighbour]
            self._lower(cell, neighbour, lane, self.graph.untied_lengths[direction] * entered)
        links = self.graph.incoming if lane & lanes.INWARD else self.graph.outgoing
        hop = links.first(cell)
        while links.sources[hop] == cell:
            if self.graph.is_open(links.targets[hop]):
                self._lower(cell, links.targets[hop], lane, links.costs[hop])
            hop += 1

    def _lower(self, cell: int, neighbour: int, lane: int, cost: float) -> None:
        sign = -1 if lane & lanes.INWARD else 1
        distance = int(min(cost / self.unit, lanes.FAR))
        distance += 1 + sign * self.table[lanes.COUNT * cell + lane]
        if distance < sign * self.table[lanes.COUNT * neighbour + lane]:
            self.table[lanes.COUNT * neighbour + lane] = sign * distance
            self.repairs.reserve(self.repairs.size + 1)
            # Lanes are repaired in turn, so that the first are soon usable again.
            self.repairs.push(lane * 2.0 * lanes.FAR + distance, neighbour << lanes.BITS | lane)


def find_rims(lattice: Lattice, labels: memoryview[int], rims: memoryview[int]) -> None:
    """Note, for each island, the cell that lies farthest in each direction."""
    reaches = zeros(len(rims), np.int32)
    with cython.nogil:
        for cell in range(lattice.size):
            if labels[cell]:
                u, v = lattice.u(cell), lattice.v(cell)
                for direction in range(compass.DIRECTIONS):
                    slot = compass.DIRECTIONS * labels[cell] + direction
                    du, dv = lattice.step_u[direction], lattice.step_v[direction]
                    reach = RIM_WEIGHT * (u * du + v * dv)
                    if direction < compass.STRAIGHTS:  # Along a straight edge, take the middle.
                        off = 2 * v - lattice.height if du else 2 * u - lattice.width
                        reach -= max(off, -off)
                    if not rims[slot] or reach > reaches[slot]:
                        rims[slot], reaches[slot] = cell, reach
