"""Square blocks of cells. A block has connected *pieces*, and a *seam* joins two blocks' pieces.

With these, labelling a map's regions again reads only the blocks that have changed and the seams.
"""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.core.buffers import grown, zeros
from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.kernels.inlined import compass, pointers

BLOCK_SIDE = 32  # Of a block, in cells.
RECENT_SEAMS = 4  # How far back to look for a seam before adding it. One added twice does no harm.


class Blocks:
    """Piece number n of block b, counted from 1, has the label ``n * count + b``. Walls have 0.

    Attributes:
        across: How many blocks make a row; `count` is how many there are in all.
        pieces: By block, how many pieces it has.
        seams: Pairs of labels. A block keeps those with the blocks before it, and its n-th is at
            ``2 * (n * count + b)``.
        seam_counts: By block, how many seams it keeps.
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
        self.longest_step = 1 + self.lattice.doubling  # In rows or columns.
        self.up_right = 1 - self.lattice.pitch  # The offset of that step, on square cells.
        # Masks of the directions that lead to a lower index, or may to an earlier row or column.
        self.earlier = self.upward = self.leftward = 0
        for direction in range(compass.DIRECTIONS):
            self.earlier |= (self.lattice.offsets[direction] < 0) << direction
            for shift in range(2):  # Where lines are staggered, every other one differs.
                x, y = self.lattice.left + shift, self.lattice.top + shift
                end = self.lattice.index(x, y) + self.lattice.offsets[direction]
                self.upward |= (self.lattice.y(end) < y) << direction
                self.leftward |= (self.lattice.x(end) < x) << direction
        self.across = (self.lattice.width + BLOCK_SIDE - 1) // BLOCK_SIDE
        self.count = self.across * ((self.lattice.height + BLOCK_SIDE - 1) // BLOCK_SIDE)
        self.labels, self.most_pieces = zeros(self.lattice.size, np.int32), 0
        self.pieces, self.seam_counts = zeros(self.count, np.int32), zeros(self.count, np.int32)
        self.seams = zeros(2 * self.count, np.int32)
        self.merged, self.final = (
            zeros(BLOCK_SIDE * BLOCK_SIDE + 1, np.int32),
            zeros(BLOCK_SIDE * BLOCK_SIDE + 1, np.int32),
        )

    def block_of(self, cell: int) -> int:
        x, y = self.lattice.x(cell) - self.lattice.left, self.lattice.y(cell) - self.lattice.top
        return y // BLOCK_SIDE * self.across + x // BLOCK_SIDE

    def select(self, block: int) -> None:
        """Set `left`, `top`, `right` and `bottom` to a block's; the last two are exclusive."""
        lattice = self.lattice
        self.left = lattice.left + block % self.across * BLOCK_SIDE
        self.top = lattice.top + block // self.across * BLOCK_SIDE
        self.right = min(self.left + BLOCK_SIDE, lattice.left + lattice.width)
        self.bottom = min(self.top + BLOCK_SIDE, lattice.top + lattice.height)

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
        """Until the block is done its cells have negative numbers, unlike those of any other."""
        self.select(block)
        labels, costs, count = (
            pointers.to_ints(self.labels),
            pointers.to_doubles(self.graph.costs),
            0,
        )
        steps_out, up_right = pointers.to_bytes(self.graph.steps_out), self.up_right
        steps_in, is_square = pointers.to_bytes(self.graph.steps_in), not self.lattice.doubling
        width, height = self.right - self.left, self.bottom - self.top
        lines, length = (width, height) if self.lattice.transposed else (height, width)
        for line in range(lines):
            first, number, was_clear = self._first_of(line), 0, False
            for cell in range(first, first + length):
                is_open = costs[cell] < INF
                moves = steps_out[cell] & steps_in[cell] if is_open else 0
                # In the open, the cell before has met all of its earlier neighbours but one.
                is_clear = moves == compass.EIGHT_WAY and is_square
                if not (was_clear and is_clear and labels[cell + up_right] == -number):
                    number = self._merge_around(cell, moves & self.earlier)
                if is_open and not number:
                    count += 1
                    number = self.merged[count] = count
                labels[cell], was_clear = -number, is_clear
        self.pieces[block] = 0
        for number in range(1, count + 1):
            if self.merged[number] == number:
                self.pieces[block] += 1
                self.final[number] = self.pieces[block] * self.count + block
            else:
                self.final[number] = self.final[self.merged[number]]
        self.most_pieces = max(self.most_pieces, self.pieces[block])
        final = pointers.to_ints(self.final)
        for line in range(lines):
            first = self._first_of(line)
            for cell in range(first, first + length):
                labels[cell] = final[-labels[cell]]

    def _first_of(self, line: int) -> int:
        """Return the first cell of one of the block's lines, along which indexes go up by one."""
        if self.lattice.transposed:
            return self.lattice.index(self.left + line, self.top)
        return self.lattice.index(self.left, self.top + line)

    def _merge_around(self, cell: int, moves: int) -> int:
        """Merge the numbers of some neighbours, if in the block. Return the result, or 0."""
        graph, number = self.graph, 0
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
        inner_left = min(self.left + self.longest_step, self.right)
        inner_top = min(self.top + self.longest_step, self.bottom)
        self._join_outward(block, self.right, inner_top, self.upward)
        self._join_outward(block, inner_left, self.bottom, self.leftward)

    def _join_outward(self, block: int, right: int, bottom: int, outward: int) -> None:
        """Add the seams that some directions cross, from the block's top left up to a corner."""
        graph, labels = self.graph, pointers.to_ints(self.labels)
        last_own = last_other = 0
        for y in range(self.top, bottom):
            for x in range(self.left, right):
                cell = self.lattice.index(x, y)
                own = labels[cell]
                moves = graph.steps_out[cell] & graph.steps_in[cell] & outward if own else 0
                while moves:
                    other = labels[cell + graph.offsets[graph.rule.lowest[moves]]]
                    moves &= moves - 1
                    if other != own and (other != last_other or own != last_own):
                        last_own, last_other = own, other
                        if other % self.count < block:
                            self._add_seam(block, own, other)

    def _add_seam(self, block: int, label: int, other: int) -> None:
        count = self.seam_counts[block]
        for number in range(count - 1, max(count - RECENT_SEAMS, 0) - 1, -1):
            at = 2 * (number * self.count + block)
            if self.seams[at] == label and self.seams[at + 1] == other:
                return
        at = 2 * (count * self.count + block)
        if at >= len(self.seams):
            self.seams = grown(self.seams, 2 * len(self.seams))
        self.seams[at], self.seams[at + 1] = label, other
        self.seam_counts[block] += 1


def root(parents: memoryview[int], item: int) -> int:
    """Return an item's root in a union-find, and halve the path to that root."""
    while parents[item] != item:
        parents[item] = parents[parents[item]]
        item = parents[item]
    return item
