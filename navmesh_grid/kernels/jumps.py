"""Jump Point Search (Harabor and Grastien, 2011) on a table of jump distances (JPS+, 2014).

On even ground a *straight* direction has one step worth trying, straight on, so the search leaps to
the next cell where there are more. The other directions (diagonals or, with four moves, left and
right) *sweep*: they leap to each cell from which a leap to the side finds something, and are queued
only where they must turn. Both notions come from the tables in `moves`, so every corner rule works,
and fences, links and changes of cost are merely places to stop.
"""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels import hints
from navmesh_grid.kernels.buffers import zeros
from navmesh_grid.kernels.graph import Graph
from navmesh_grid.kernels.heuristic import Heuristic
from navmesh_grid.kernels.nodes import Nodes
from navmesh_grid.kernels.search import Search

SWEEP = 32  # The most steps in one sweep.


class Jumps:
    """A byte per cell and direction: twice the steps to leap, plus 1 unless that is a dead end.

    For a sweep, bit 7 marks a cell only to leap sideways from, rather than to queue. A leap is cut
    at 127 steps and a sweep at 31, which also limits how far an edit's repair can spread.

    Attributes:
        sides: By direction, the straight directions that branch off it; 0 if it is straight itself.
    """

    table: memoryview[int]
    sides: memoryview[int]

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.sides = zeros(8, np.uint8)
        for direction in range(8):
            if graph.rule.directions >> direction & 1:
                self.sides[direction] = graph.rule.onward[32 * 255 + direction] & ~(1 << direction)
        self.table = zeros(8 * graph.lattice.size, np.uint8)
        self.rebuild()

    def rebuild(self) -> None:
        """Fill in each entry after the one ahead of it, and straight ones before sweeps."""
        last = self.graph.lattice.size - 1
        for sweeping in range(2):
            for direction in range(8):
                if (self.sides[direction] != 0) == sweeping:
                    for cell in range(last + 1):
                        self._measure(
                            last - cell if self.graph.offsets[direction] > 0 else cell, direction
                        )

    def repair(self, edited: int) -> None:
        """Catch up with an edit to a cell, which changed the patterns around it."""
        for around in range(9):
            center = edited + (self.graph.offsets[around] if around < 8 else 0)
            if not self.graph.is_real(center):
                continue
            for direction in range(4):
                cell = center
                while not self.sides[direction]:
                    before = self.table[8 * cell + direction]
                    if not self._measure(cell, direction) and cell != center:
                        break
                    if (before ^ self.table[8 * cell + direction]) & 1:
                        self._repair_sweeps(cell)
                    cell -= self.graph.offsets[direction]
            self._repair_sweeps(center)

    def _repair_sweeps(self, cell: int) -> None:
        for direction in range(8):
            if self.sides[direction]:
                self._measure(cell, direction)
                behind = cell - self.graph.offsets[direction]
                while self._measure(behind, direction):
                    behind -= self.graph.offsets[direction]

    def pays_off(self) -> bool:
        """Guess whether leaping beats stepping: a landing takes about as long as six steps.

        Where costs vary it is twelve, since most leaps there end at a border already reached.
        """
        leapt = landings = 0
        for cell in range(self.graph.lattice.size):
            for direction in range(1, 4, 2):
                leapt += self.table[8 * cell + direction] >> 1
                landings += self.table[8 * cell + direction] & 1
        return leapt >= (6 if self.graph.cheapest == self.graph.dearest else 12) * landings

    def _measure(self, cell: int, direction: int) -> bool:
        """Work out one entry from those of the cell ahead. Return whether it changed."""
        entry = 0
        if self.graph.moves[cell] >> direction & 1:
            ahead = cell + self.graph.offsets[direction]
            pattern, sides = self.graph.patterns[ahead], self.sides[direction]
            natural = sides | 1 << direction
            entry = self.table[8 * ahead + direction] + 2
            if not sides:
                entry = min(entry, 255)
            elif entry & 64:
                entry = 63
            while sides:
                if self.table[8 * ahead + self.graph.rule.lowest[sides]] & 1:
                    entry = 128 + 3
                sides &= sides - 1
            if pattern > 255 or self.graph.onward[32 * pattern + direction] & ~natural:
                entry = 3
        if entry == self.table[8 * cell + direction]:
            return False
        self.table[8 * cell + direction] = entry
        return True


class JumpSearch(Search):
    """A search that expands by leaps. ``du`` and ``dv`` lead from a cell to the target."""

    landings: memoryview[int]
    landing_scores: memoryview[float]

    def __init__(self, graph: Graph, nodes: Nodes, heuristic: Heuristic, jumps: Jumps) -> None:
        Search.__init__(self, graph, nodes, heuristic)
        self.table, self.sides = jumps.table, jumps.sides
        self.step_u, self.step_v = graph.lattice.step_u, graph.lattice.step_v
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
            direction = self.ranked[onward]
            onward ^= 1 << direction
            if self.sides[direction]:
                self._sweep(cell, score, direction, du, dv)
            else:
                self._jump(cell, score, direction, du, dv, 0)
        for landing in range(self.landed):
            cell, score = self.landings[4 * landing], self.landing_scores[landing]
            direction, steps = self.landings[4 * landing + 1], self.landings[4 * landing + 2]
            if self._improves(cell, score) and self._offer(cell, score, direction, steps):
                self.nodes.words[4 * cell + 3] = self.landings[4 * landing + 3]
                hints.prefetch(self.table[8 * cell], 8 * self.offsets[1])
                hints.prefetch(self.table[8 * cell], -8 * self.offsets[1])
        self.landed = 0

    def _jump(self, cell: int, score: float, direction: int, du: int, dv: int, swept: int) -> None:
        """Leap straight; `swept` is the origin word that leads from `cell` back to its parent."""
        entry = self.table[8 * cell + direction]
        steps = entry >> 1
        along = du * self.step_u[direction] + dv * self.step_v[direction]
        if cell + along * self.offsets[direction] == self.target and 0 < along <= steps:
            steps = along
        elif not entry & 1:
            return
        end = cell + steps * self.offsets[direction]
        self._land(end, score + steps * self._cost(cell, end), direction, steps, swept)

    def _sweep(self, cell: int, score: float, direction: int, du: int, dv: int) -> None:
        # Going on regardless of the target would make a short query pay for the whole room.
        reach = min(max(du, -du, dv, -dv), SWEEP)
        # After this many steps the target is straight to one side.
        level = du * self.step_u[direction]
        if direction >= 4:
            level = min(level, dv * self.step_v[direction])
        swept = 0
        while True:
            entry = self.table[8 * cell + direction]
            steps = entry >> 1 & 63
            if swept < level <= swept + steps - (entry & 1):
                steps, entry = level - swept, 128
            elif not entry & 1:
                return
            steps = min(steps, reach - swept)
            end = cell + steps * self.offsets[direction]
            hints.prefetch(self.table[8 * end], 16 * self.offsets[direction])
            score += steps * self.lengths[direction] * self._cost(cell, end)
            cell, swept = end, swept + steps
            if entry < 128 or swept == reach or cell == self.target:
                self._land(cell, score, direction, swept, 0)
                return
            du -= steps * self.step_u[direction]
            dv -= steps * self.step_v[direction]
            sides = self.sides[direction]
            while sides:
                self._jump(cell, score, self.ranked[sides], du, dv, swept << 3 | direction)
                sides ^= 1 << self.ranked[sides]

    def _land(self, cell: int, score: float, direction: int, steps: int, swept: int) -> None:
        """Note where a leap ends. These lie far apart, so all are fetched before any is read."""
        hints.prefetch(self.nodes.scores[2 * cell], 0)
        hints.prefetch(self.patterns[cell], 0)
        hints.prefetch(self.table[8 * cell], 0)
        if self.heuristic.guided:
            hints.prefetch(self.heuristic.landmarks.table[16 * cell], 0)
        self.landing_scores[self.landed] = score
        self.landings[4 * self.landed] = cell
        self.landings[4 * self.landed + 1] = direction
        self.landings[4 * self.landed + 2] = steps
        self.landings[4 * self.landed + 3] = swept
        self.landed += 1

    def _cost(self, start: int, end: int) -> float:
        """Return the cost of each cell of a leap, which is the same all along it."""
        even = self.graph.cheapest == self.graph.dearest
        return self.graph.cheapest if even else self.costs[start if self.backward else end]
