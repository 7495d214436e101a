"""Jump Point Search (Harabor and Grastien, 2011) on a table of jump distances (JPS+, 2014).

On even ground a *straight* direction has one step worth trying, straight on, so the search leaps to
the next cell where there are more. The other directions (diagonals or, with four moves, left and
right) *sweep*: they advance a cell at a time and leap to the sides, queueing only where they must
turn. Both notions come from the tables in `moves`, so every corner rule works, and fences, links
and changes of cost are merely places to stop.
"""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels import hints
from navmesh_grid.kernels.buffers import zeros
from navmesh_grid.kernels.graph import Graph
from navmesh_grid.kernels.heuristic import Heuristic
from navmesh_grid.kernels.nodes import Nodes
from navmesh_grid.kernels.search import Search


class Jumps:
    """A byte per cell and straight direction: twice the steps ahead, plus 1 unless at a dead end.

    A leap is cut at 127 steps, which also limits how far an edit's repair can spread.
    """

    table: memoryview[int]

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.straights = 0b1111 if graph.rule.directions == 255 else 0b1010
        self.table = zeros(4 * graph.lattice.size, np.uint8)
        self.rebuild()

    def rebuild(self) -> None:
        # Directions 0 and 1 raise the index, so their entries are filled in from the end.
        last = self.graph.lattice.size - 1
        for cell in range(last + 1):
            for direction in range(2):
                self._measure(last - cell, direction)
                self._measure(cell, direction + 2)

    def repair(self, cell: int) -> None:
        """Catch up with an edit to a cell, which changed the patterns around it."""
        for around in range(9):
            center = cell + (self.graph.offsets[around] if around < 8 else 0)
            if not self.graph.is_real(center):
                continue
            for direction in range(4):
                self._measure(center, direction)
                behind = center - self.graph.offsets[direction]
                while self._measure(behind, direction):
                    behind -= self.graph.offsets[direction]

    def _measure(self, cell: int, direction: int) -> bool:
        """Work out one entry from the one ahead of it. Return whether it changed."""
        entry = 0
        if (self.graph.moves[cell] & self.straights) >> direction & 1:
            ahead = cell + self.graph.offsets[direction]
            pattern = self.graph.patterns[ahead]
            if pattern > 255 or self.graph.onward[32 * pattern + direction] & ~(1 << direction):
                entry = 3
            else:
                entry = min(self.table[4 * ahead + direction] + 2, 255)
        if entry == self.table[4 * cell + direction]:
            return False
        self.table[4 * cell + direction] = entry
        return True


class JumpSearch(Search):
    """A search that expands by leaps. ``du`` and ``dv`` lead from a cell to the target."""

    landings: memoryview[int]
    landing_scores: memoryview[float]

    def __init__(self, graph: Graph, nodes: Nodes, heuristic: Heuristic, jumps: Jumps) -> None:
        Search.__init__(self, graph, nodes, heuristic)
        self.table, self.straights = jumps.table, jumps.straights
        self.step_u, self.step_v = graph.lattice.step_u, graph.lattice.step_v
        self.mode = 32
        self.landings, self.landed = zeros(4 * self.headroom, np.int32), 0
        self.landing_scores = zeros(self.headroom, np.float64)

    def begin(self, target: int, backward: bool) -> None:
        Search.begin(self, target, backward)
        self.target_u, self.target_v = self.graph.lattice.u(target), self.graph.lattice.v(target)

    def _expand(self, cell: int) -> None:
        score = self.nodes.scores[2 * cell]
        if score >= self.prune_below:
            Search._expand(self, cell)
            return
        du = self.target_u - self.graph.lattice.u(cell)
        dv = self.target_v - self.graph.lattice.v(cell)
        onward = self._onward(cell)
        while onward:
            direction = self.lowest[onward]
            onward &= onward - 1
            if self.straights >> direction & 1:
                self._jump(cell, score, direction, du, dv, 0)
            else:
                self._sweep(cell, score, direction, du, dv)
        for landing in range(self.landed):
            cell, score = self.landings[4 * landing], self.landing_scores[landing]
            direction, steps = self.landings[4 * landing + 1], self.landings[4 * landing + 2]
            if self._improves(cell, score) and self._offer(cell, score, direction, steps):
                self.nodes.words[4 * cell + 3] = self.landings[4 * landing + 3]
                self._look_around(cell)
        self.landed = 0

    def _look_around(self, cell: int) -> None:
        """Fetch the rows on which sweeps from a cell would begin."""
        hints.prefetch(self.patterns[cell], self.offsets[1])
        hints.prefetch(self.patterns[cell], -self.offsets[1])
        hints.prefetch(self.table[4 * cell], 4 * self.offsets[1])
        hints.prefetch(self.table[4 * cell], -4 * self.offsets[1])

    def _jump(self, cell: int, score: float, direction: int, du: int, dv: int, swept: int) -> None:
        """Leap from a cell; `swept` is the origin word that leads back from it to its parent."""
        entry = self.table[4 * cell + direction]
        steps = entry >> 1
        along = du * self.step_u[direction] + dv * self.step_v[direction]
        if cell + along * self.offsets[direction] == self.target and 0 < along <= steps:
            steps = along
        elif not entry & 1:
            return
        end = cell + steps * self.offsets[direction]
        score += steps * self._cost(cell if self.backward else end)
        self._land(end, score, direction, steps, swept)

    def _land(self, cell: int, score: float, direction: int, steps: int, swept: int) -> None:
        """Note where a leap ends. The cells are far apart, so all are fetched before any is read."""
        hints.prefetch(self.nodes.scores[2 * cell], 0)
        hints.prefetch(self.patterns[cell], 0)
        hints.prefetch(self.table[4 * cell], 0)
        if self.heuristic.guided:
            hints.prefetch(self.heuristic.landmarks.table[16 * cell], 0)
        self.landing_scores[self.landed] = score
        self.landings[4 * self.landed] = cell
        self.landings[4 * self.landed + 1] = direction
        self.landings[4 * self.landed + 2] = steps
        self.landings[4 * self.landed + 3] = swept
        self.landed += 1

    def _cost(self, cell: int) -> float:
        even = self.graph.cheapest == self.graph.dearest
        return self.graph.cheapest if even else self.costs[cell]

    def _sweep(self, cell: int, score: float, direction: int, du: int, dv: int) -> None:
        natural = self.onward[32 * 255 + direction]
        # Going on regardless of the target would make a short query pay for the whole room.
        reach = min(max(du, -du, dv, -dv), self.mode)
        for steps in range(1, reach + 1):
            ahead = cell + self.offsets[direction]
            score += self.lengths[direction] * self._cost(cell if self.backward else ahead)
            cell = ahead
            hints.prefetch(self.patterns[cell], 2 * self.offsets[direction])
            hints.prefetch(self.table[4 * cell], 8 * self.offsets[direction])
            du -= self.step_u[direction]
            dv -= self.step_v[direction]
            if score >= self.bound:
                return
            onward = self.onward[32 * self.patterns[cell] + 16 * self.backward + direction]
            if onward & ~natural or steps == reach or cell == self.target:
                self._land(cell, score, direction, steps, 0)
                return
            sides = onward & ~(1 << direction)
            while sides:
                self._jump(cell, score, self.lowest[sides], du, dv, steps << 3 | direction)
                sides &= sides - 1
            if not onward >> direction & 1:
                return

