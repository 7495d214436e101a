"""The map as one kind of unit meets it: a cost and a byte of legal moves per cell, and links.

Moves are symmetric between open cells. A wall has moves too, out to its open neighbours, for a
search that starts on it. Padding costs infinity and has no moves.
"""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.buffers import buffer_of, zeros
from navmesh_grid.kernels.extremes import Extremes
from navmesh_grid.kernels.lattice import Lattice
from navmesh_grid.kernels.links import Links
from navmesh_grid.kernels.moves import Moves

INF = float("inf")
UNEVEN = 256
IRREGULAR = 768
PADDING = 1024


class Graph:
    """Cells are lattice indexes.

    Attributes:
        lengths: Each direction's length.
        untied_lengths: The same, with a diagonal of 1 or 2 moved a hair inward. Searches use these,
            so that a zigzag never ties with a straight line.
        patterns: Each cell's row in ``rule.onward``.
        gains: The steps, as ``cell * 8 + direction``, that edits made legal or cheaper. The reader
            clears it.
    """

    moves: memoryview[int]
    patterns: memoryview[int]
    fences: memoryview[int]
    link_ends: memoryview[int]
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
        untied = min(max(diagonal, 1 + 2e-7), 2 - 4e-7)
        if rule.hexagonal or rule.flanks > 2:
            diagonal = untied = 1.0 if rule.hexagonal else 2.0
        self.lengths = buffer_of([1.0] * 4 + [diagonal] * 4, np.float64)
        self.untied_lengths = buffer_of([1.0] * 4 + [untied] * 4, np.float64)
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
        else:
            self.patterns[cell] = UNEVEN | moves if uneven else opened

    def _read_extremes(self) -> None:
        walled_in = self.extremes.lows[1] == INF
        self.cheapest = 1.0 if walled_in else self.extremes.lows[1]
        self.dearest = 1.0 if walled_in else self.extremes.highs[1]
