"""Square blocks of cells, each in its connected pieces, and the seams at which pieces join.

With these, labelling a map's regions again reads only the blocks that have changed and the seams.
"""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.core.buffers import grown, zeros
from navmesh_grid.kernels.graph.graph import Graph

SIDE = 32  # Of a block, in cells.
LONGEST_STEP = 2  # In rows or columns, on any orientation.


class Blocks:
    """Piece number n of block b, counted from 1, has the label ``n * count + b``. Walls have 0.

    Attributes:
        across: How many blocks make a row; `count` is how many there are in all.
        pieces: By block, how many it has.
        seams: Pairs of labels. A block keeps those with the blocks before it, and its n-th is at
            ``2 * (n * count + b)``.
        seam_counts: By block.
    """

    labels: memoryview[int]
    pieces: memoryview[int]
    seams: memoryview[int]
    seam_counts: memoryview[int]
    # Scratch for one block: a union-find of provisional numbers, and what each comes to.
    merged: memoryview[int]
    final: memoryview[int]

    def __init__(self, graph: Graph) -> None:
        self.graph, self.lattice = graph, graph.lattice
        self.across = (self.lattice.width + SIDE - 1) // SIDE
        self.count = self.across * ((self.lattice.height + SIDE - 1) // SIDE)
        self.labels, self.most_pieces = zeros(self.lattice.size, np.int32), 0
        self.pieces, self.seam_counts = zeros(self.count, np.int32), zeros(self.count, np.int32)
        self.seams = zeros(2 * self.count, np.int32)
        self.merged, self.final = zeros(SIDE * SIDE + 1, np.int32), zeros(SIDE * SIDE + 1, np.int32)

    def block_of(self, cell: int) -> int:
        x, y = self.lattice.x(cell) - self.lattice.left, self.lattice.y(cell) - self.lattice.top
        return y // SIDE * self.across + x // SIDE

    def select(self, block: int) -> None:
        """Set `left`, `top`, `right` and `bottom` to a block's; the last two are exclusive."""
        lattice = self.lattice
        self.left = lattice.left + block % self.across * SIDE
        self.top = lattice.top + block // self.across * SIDE
        self.right = min(self.left + SIDE, lattice.left + lattice.width)
        self.bottom = min(self.top + SIDE, lattice.top + lattice.height)

    def refresh(self, changed: set[int]) -> None:
        """Read some blocks again."""
        touching: set[int] = set()
        for block in changed:
            self._find_pieces(block)
            below = block + self.across
            touching.update((block, block + 1, below - 1, below, below + 1))
        for block in touching:
            if block < self.count:
                self._find_seams(block)

    def _find_pieces(self, block: int) -> None:
        lattice, count = self.lattice, 0
        self.select(block)
        for y in range(self.top, self.bottom):
            for x in range(self.left, self.right):
                self.labels[lattice.index(x, y)] = 0
        # Until the block is done its cells have negative numbers, unlike those of any other.
        for y in range(self.top, self.bottom):
            for x in range(self.left, self.right):
                cell = lattice.index(x, y)
                if self.graph.is_open(cell):
                    number = self._merge_around(cell)
                    if not number:
                        count += 1
                        number = self.merged[count] = count
                    self.labels[cell] = -number
        self.pieces[block] = 0
        for number in range(1, count + 1):
            if self.merged[number] == number:
                self.pieces[block] += 1
                self.final[number] = self.pieces[block] * self.count + block
            else:
                self.final[number] = self.final[self.merged[number]]
        self.most_pieces = max(self.most_pieces, self.pieces[block])
        for y in range(self.top, self.bottom):
            for x in range(self.left, self.right):
                cell = lattice.index(x, y)
                self.labels[cell] = self.final[-self.labels[cell]]

    def _merge_around(self, cell: int) -> int:
        """Merge the numbers of a cell's neighbours in the block. Return the result, or 0."""
        graph, number = self.graph, 0
        moves = graph.steps_out[cell] & graph.steps_in[cell]
        while moves:
            other = -self.labels[cell + graph.offsets[graph.rule.lowest[moves]]]
            moves &= moves - 1
            if other > 0 and other != number:
                other = root(self.merged, other)
                if number:
                    self.merged[max(number, other)] = min(number, other)
                number = min(number, other) if number else other
        return number

    def _find_seams(self, block: int) -> None:
        self.select(block)
        self.seam_counts[block] = 0
        inner_left = min(self.left + LONGEST_STEP, self.right)
        inner_right = max(self.right - LONGEST_STEP, inner_left)
        for y in range(self.top, self.bottom):
            for x in range(self.left, inner_left):
                self._join_outward(block, self.lattice.index(x, y))
        for y in range(self.top, min(self.top + LONGEST_STEP, self.bottom)):
            for x in range(inner_left, inner_right):
                self._join_outward(block, self.lattice.index(x, y))
        for y in range(self.top, self.bottom):
            for x in range(inner_right, self.right):
                self._join_outward(block, self.lattice.index(x, y))

    def _join_outward(self, block: int, cell: int) -> None:
        graph, label = self.graph, self.labels[cell]
        moves = graph.steps_out[cell] & graph.steps_in[cell] if label else 0
        while moves:
            other = self.labels[cell + graph.offsets[graph.rule.lowest[moves]]]
            moves &= moves - 1
            if other != label and other % self.count < block:
                self._add_seam(block, label, other)

    def _add_seam(self, block: int, label: int, other: int) -> None:
        """Add a pair, unless it is the one just added."""
        at = 2 * (self.seam_counts[block] * self.count + block)
        last = at - 2 * self.count
        if last >= 0 and self.seams[last] == label and self.seams[last + 1] == other:
            return
        if at >= len(self.seams):
            self.seams = grown(self.seams, 2 * len(self.seams))
        self.seams[at], self.seams[at + 1] = label, other
        self.seam_counts[block] += 1


def root(parents: memoryview[int], item: int) -> int:
    """Find in a union-find, halving the way."""
    while parents[item] != item:
        parents[item] = parents[parents[item]]
        item = parents[item]
    return item
