"""The map as one kind of unit meets it: a cost and a byte of legal moves per cell, and links.

Moves are symmetric between open cells. A wall has moves too, out to its open neighbours, for a
search that starts on it. Padding costs infinity and has no moves.
"""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.buffers import buffer_of, grown, zeros
from navmesh_grid.kernels.extremes import Extremes
from navmesh_grid.kernels.lattice import Lattice
from navmesh_grid.kernels.links import Links
from navmesh_grid.kernels.moves import Moves

INF = float("inf")
UNEVEN = 256
IRREGULAR = 512
LEARNED = 768
PADDING = 65535


class Graph:
    """Cells are lattice indexes.

    Attributes:
        lengths: Each direction's length.
        untied_lengths: The same, with a diagonal of 1 or 2 moved a hair inward. Searches use these,
            so that a zigzag never ties with a straight line.
        patterns: Each cell's row in `onward`.
        onward: ``rule.onward``, and the rows that `_learn` adds.
        gains: The steps, as ``cell * 8 + direction``, that edits made legal or cheaper. The reader
            clears it.
    """

    moves: memoryview[int]
    patterns: memoryview[int]
    fences: memoryview[int]
    link_ends: memoryview[int]
    onward: memoryview[int]
    learned: memoryview[int]
    known_costs: memoryview[float]
    around: memoryview[float]
    lengths: memoryview[float]
    untied_lengths: memoryview[float]

    def __init__(
        self,
        lattice: Lattice,
        rule: Moves,
        diagonal: float,
        costs: memoryview[float],
        fences: memoryview[int] | None,
    ) -> None:
        self.lattice, self.rule, self.costs = lattice, rule, costs
        self.offsets = lattice.offsets
        self.fenced = fences is not None
        self.fences = zeros(1, np.uint8) if fences is None else fences
        untied = self.rule.diagonal
        if rule.hexagonal or rule.flanks > 2:
            diagonal = untied = 1.0 if rule.hexagonal else 2.0
        self.lengths = buffer_of([1.0] * 4 + [diagonal] * 4, np.float64)
        self.untied_lengths = buffer_of([1.0] * 4 + [untied] * 4, np.float64)
        self.slots = min(max(lattice.size // 32, 61), 16381) | 1
        self.onward = grown(rule.onward, (LEARNED + self.slots) * 32)
        self.around = zeros(9, np.float64)
        self.known_costs = zeros(9 * self.slots, np.float64)
        self.learned = zeros(self.slots, np.uint8)
        self.moves = zeros(lattice.size, np.uint8)
        self.patterns = lattice.flatten(
            np.zeros((lattice.height, lattice.width), np.uint16), PADDING
        )
        self.link_ends = zeros(lattice.size, np.uint8)
        self.extremes = Extremes(costs)
        self.outgoing = self.incoming = Links([])
        self.gains: list[int] = []
        self.rebuild()

    def rebuild(self) -> None:
        """Derive everything from `costs` anew."""
        for cell in range(self.lattice.size):
            self._survey(cell)
        self.extremes.rebuild()
        self._read_extremes()

    def set_cost(self, cell: int, cost: float) -> None:
        """Change one cell and repair its neighbourhood."""
        fell = cost < self.costs[cell]
        self.costs[cell] = cost
        self._survey(cell)
        for direction in range(8):
            neighbour = cell + self.offsets[direction]
            before = self.moves[neighbour]
            self._survey(neighbour)
            gained = self.moves[neighbour] & (~before | 1 << (direction ^ 2)) if fell else 0
            while gained:
                self.gains.append(neighbour * 8 + self.rule.lowest[gained])
                gained &= gained - 1
        self.extremes.repair(cell)
        self._read_extremes()

    def set_links(self, hops: list[tuple[int, int, float]]) -> None:
        """Replace all links with these (source, target, cost) hops."""
        old_ends = self.outgoing.ends()
        self.outgoing = Links(hops)
        self.incoming = Links([(target, source, cost) for source, target, cost in hops])
        for cell in old_ends:
            self.link_ends[cell] = 0
        for cell in self.outgoing.ends():
            self.link_ends[cell] = 1
        for cell in old_ends | self.outgoing.ends():
            self._survey(cell)

    def is_open(self, cell: int) -> bool:
        return self.costs[cell] < INF

    def is_real(self, cell: int) -> bool:
        return self.patterns[cell] != PADDING

    def hop_cost(self, source: int, target: int) -> float:
        """Return the cost of the cheapest working link between two cells, or infinity."""
        if self.is_open(source) and self.is_open(target):
            hop = self.outgoing.first(source)
            while self.outgoing.sources[hop] == source:
                if self.outgoing.targets[hop] == target:
                    return self.outgoing.costs[hop]
                hop += 1
        return INF

    def exits(self, cell: int) -> list[tuple[int, float]]:
        """List the neighbours that a cell can step to, each with the step's cost."""
        exits = []
        for direction in range(8):
            if self.moves[cell] >> direction & 1:
                neighbour = cell + self.offsets[direction]
                exits.append((neighbour, self.lengths[direction] * self.costs[neighbour]))
        return exits

    def _survey(self, cell: int) -> None:
        if not self.is_real(cell):
            return
        cost = self.costs[cell]
        opened, uneven, fenced = 0, cost == INF, self.fenced and self.fences[cell] != 0
        for direction in range(8):
            neighbour = cell + self.offsets[direction]
            opened |= (self.costs[neighbour] < INF) << direction
            uneven |= (self.costs[neighbour] < INF) & (self.costs[neighbour] != cost)
            if self.fenced:
                fenced |= self.fences[neighbour] != 0
        moves = self.rule.legal[opened]
        if self.fenced:
            moves &= ~self.fences[cell]
        self.moves[cell] = moves
        if fenced or (self.outgoing.count and self.link_ends[cell]):
            self.patterns[cell] = IRREGULAR | moves
        elif not moves and cost < INF:
            self.patterns[cell] = 0
        elif not uneven:
            self.patterns[cell] = opened
        else:
            self.patterns[cell] = (self._learn(cell) if cost < INF else 0) or UNEVEN | moves

    def _learn(self, cell: int) -> int:
        """Return a row fitted to the costs around a cell, or 0.

        Terrain borders repeat a few arrangements over and over. A small hash table gives each a row
        when it is seen again, so that a map of all-different costs wastes no time on them.
        """
        mixed = 0.0
        for place in range(9):
            self.around[place] = self.costs[cell + self.offsets[place] if place < 8 else cell]
            mixed = mixed * 1.7320508 + min(self.around[place], 2345678.9)
        slot = int(mixed * 1000003.0)
        slot %= self.slots
        same = True
        for place in range(9):
            same &= self.known_costs[9 * slot + place] == self.around[place]
        if self.learned[slot]:
            return LEARNED + slot if same else 0
        if same:
            self.rule.fill_row(self.onward, LEARNED + slot, self.around)
            self.learned[slot] = 1
            return LEARNED + slot
        for place in range(9):
            self.known_costs[9 * slot + place] = self.around[place]
        return 0

    def _read_extremes(self) -> None:
        walled_in = self.extremes.lows[1] == INF
        self.cheapest = 1.0 if walled_in else self.extremes.lows[1]
        self.dearest = 1.0 if walled_in else self.extremes.highs[1]
