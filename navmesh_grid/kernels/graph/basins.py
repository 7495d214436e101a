"""Which nodes are connected, for every size of body at once.

In each block, a *basin* is a node of locally highest clearance, with the nodes that it leads to as
clearance falls. For any size, the open nodes of a basin are connected. A *pass* is the widest step
between two basins. Joining basins by their passes, widest first (Kruskal, 1956), gives a tree in
which the narrowest pass between two basins is the narrowest gap on the best way between them.
"""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.core.buffers import buffer_of, grown, zeros
from navmesh_grid.kernels.graph.blocks import BLOCK_SIDE, Blocks
from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.kernels.inlined import compass, sizes

PASS_WORDS = 4  # Two basins, the step as a node packed with a direction, and the next pass in line.
LABEL_BITS = 32  # A pair of labels is the first, shifted by this, and the second.


class Basins:
    """Basins are labelled like the pieces of `Blocks`. After a change, call `settle`.

    Args:
        graph: The graph for the smallest size.

    Attributes:
        changed: The blocks whose nodes have been sampled since the last `settle`.
        peaks: By basin, its highest clearance.
        passes: A block keeps its own, and those with the blocks before it. Its n-th is number
            ``n * blocks.count + block``.
        parents: By basin, the basin that it was joined to, or itself.
        widths: By basin, the clearance of the pass to its parent. Widths fall towards the root.
    """

    peaks: memoryview[int]
    passes: memoryview[int]
    pass_counts: memoryview[int]
    parents: memoryview[int]
    widths: memoryview[int]
    heights: memoryview[int]
    # Scratch: lists of a block's nodes, or of all passes, by clearance, and a flood's stack.
    firsts: memoryview[int]
    nexts: memoryview[int]
    stack: memoryview[int]

    def __init__(self, graph: Graph) -> None:
        self.graph, self.blocks = graph, Blocks(graph)
        self.store, self.lattice = self.graph.threshold.clearances, self.graph.lattice
        count = self.blocks.count
        self.changed: set[int] = set()
        self.peaks, self.parents = zeros(2 * count, np.uint8), zeros(1, np.int32)
        self.passes, self.pass_counts = zeros(PASS_WORDS * count, np.int32), zeros(count, np.int32)
        self.firsts = zeros(sizes.LARGEST + 1, np.int32)
        self.nexts = zeros(BLOCK_SIDE * BLOCK_SIDE, np.int32)
        self.stack = zeros(BLOCK_SIDE * BLOCK_SIDE, np.int32)
        self._join_all()

    def copy_from(self, other: Basins) -> None:
        self.blocks.labels[:], self.blocks.pieces[:] = other.blocks.labels, other.blocks.pieces
        self.peaks, self.passes = (
            buffer_of(other.peaks, np.uint8),
            buffer_of(other.passes, np.int32),
        )
        self.pass_counts[:], self.changed = other.pass_counts, set(other.changed)
        self._join_all()

    def note(self, left: int, top: int, right: int, bottom: int) -> None:
        """Take note of a change to the nodes from (left, top) up to (right, bottom)."""
        right, bottom = min(right, self.lattice.width), min(bottom, self.lattice.height)
        for down in range(max(top, 0) // BLOCK_SIDE, (bottom - 1) // BLOCK_SIDE + 1):
            for across in range(max(left, 0) // BLOCK_SIDE, (right - 1) // BLOCK_SIDE + 1):
                self.changed.add(down * self.blocks.across + across)

    def settle(self) -> None:
        touching: set[int] = set()
        for block in self.changed:
            self._find_basins(block)
            below = block + self.blocks.across
            touching.update((block, block + 1, below - 1, below, below + 1))
        for block in touching:
            if block < self.blocks.count:
                self._find_passes(block)
        if touching:
            self._join_all()
        self.changed = set()

    def region(self, basin: int, size: int) -> int:
        """Return the basin that stands for a basin's region at a size, or 0 if no node is open."""
        if self.peaks[basin] < size:
            return 0
        while self.parents[basin] != basin and self.widths[basin] >= size:
            basin = self.parents[basin]
        return basin

    def _two_way(self, node: int) -> int:
        """Return the mask of the directions in which a node has no one-way step."""
        if self.store.tangled[node] == 0:
            return compass.EIGHT_WAY
        return compass.EIGHT_WAY & ~self.store.forbidden[node] & ~self.store.forbidden_into(node)

    def _find_basins(self, block: int) -> None:
        """Within the block, a node is known by its *place*: ``down * BLOCK_SIDE + across``."""
        blocks, labels = self.blocks, self.blocks.labels
        blocks.select(block)
        self.corner = self.lattice.index(blocks.left, blocks.top)
        for size in range(sizes.LARGEST + 1):
            self.firsts[size] = -1
        for down in range(blocks.bottom - blocks.top):
            for across in range(blocks.right - blocks.left):
                place = down * BLOCK_SIDE + across
                size, labels[self._node(place)] = self.store.of_nodes[self._node(place)], 0
                self.nexts[place], self.firsts[size] = self.firsts[size], place
        blocks.pieces[block] = 0
        for size in range(sizes.LARGEST, 0, -1):
            place = self.firsts[size]
            while place >= 0:
                if not labels[self._node(place)]:
                    label = (blocks.pieces[block] + 1) * blocks.count + block
                    if label >= len(self.peaks):
                        self.peaks = grown(self.peaks, 2 * len(self.peaks))
                    self.peaks[label] = size
                    blocks.pieces[block] += 1
                    self._flood(place, label)
                place = self.nexts[place]

    def _node(self, place: int) -> int:
        return self.corner + place // BLOCK_SIDE * self.lattice.pitch + place % BLOCK_SIDE

    def _flood(self, place: int, label: int) -> None:
        """Label the nodes that a node reaches by steps as wide as the nodes that they enter."""
        blocks, store, lattice = self.blocks, self.store, self.lattice
        width, height = blocks.right - blocks.left, blocks.bottom - blocks.top
        self.stack[0], blocks.labels[self._node(place)], count = place, label, 1
        while count:
            count -= 1
            place = self.stack[count]
            node = self._node(place)
            two_way = self._two_way(node)
            for direction in range(compass.DIRECTIONS):
                beyond = node + lattice.offsets[direction]
                if blocks.labels[beyond]:
                    continue
                across = place % BLOCK_SIDE + lattice.step_u[direction]
                down = place // BLOCK_SIDE + lattice.step_v[direction]
                size = store.of_steps[compass.DIRECTIONS * node + direction]
                is_wide = (
                    size > 0 and size == store.of_nodes[beyond] and two_way >> direction & 1 == 1
                )
                if is_wide and 0 <= across < width and 0 <= down < height:
                    self.stack[count], blocks.labels[beyond] = down * BLOCK_SIDE + across, label
                    count += 1

    def _find_passes(self, block: int) -> None:
        blocks, lattice = self.blocks, self.lattice
        blocks.select(block)
        self.pass_counts[block], known = 0, dict[int, int]()
        last_own = last_other = at = 0
        for y in range(blocks.top, blocks.bottom):
            for x in range(blocks.left, blocks.right):
                node = lattice.index(x, y)
                own = blocks.labels[node]
                for direction in range(compass.DIRECTIONS if own else 0):
                    other = blocks.labels[node + lattice.offsets[direction]]
                    if other == own or not other:
                        continue
                    size, its_block = (
                        self._width(node << compass.BITS | direction),
                        other % blocks.count,
                    )
                    is_ours = its_block < block or (its_block == block and other < own)
                    if not (is_ours and size and self._two_way(node) >> direction & 1):
                        continue
                    if own != last_own or other != last_other:
                        last_own, last_other = own, other
                        at = self._pass_between(block, own, other, known)
                    if size > self._width(self.passes[at + 2]):
                        self.passes[at + 2] = node << compass.BITS | direction

    def _width(self, step: int) -> int:
        return self.store.of_steps[step]

    def _pass_between(self, block: int, own: int, other: int, known: dict[int, int]) -> int:
        """Return where a block keeps the pass between two basins. A new one has no width."""
        pair = own << LABEL_BITS | other
        if pair not in known:
            at = PASS_WORDS * (self.pass_counts[block] * self.blocks.count + block)
            if at >= len(self.passes):
                self.passes = grown(self.passes, 2 * len(self.passes))
            self.passes[at], self.passes[at + 1], self.passes[at + 2] = own, other, 0
            self.pass_counts[block] += 1
            known[pair] = at
        return known[pair]

    def _join_all(self) -> None:
        count, labels = self.blocks.count, len(self.peaks)
        if len(self.parents) != labels:
            self.widths, self.heights = zeros(labels, np.uint8), zeros(labels, np.uint8)
            self.parents = zeros(labels, np.int32)
        for size in range(sizes.LARGEST + 1):
            self.firsts[size] = -1
        for block in range(count):
            for number in range(1, self.blocks.pieces[block] + 1):
                basin = number * count + block
                self.parents[basin], self.heights[basin] = basin, 0
            for number in range(self.pass_counts[block]):
                at = PASS_WORDS * (number * count + block)
                size = self._width(self.passes[at + 2])
                self.passes[at + 3], self.firsts[size] = self.firsts[size], at
        for size in range(sizes.LARGEST, 0, -1):
            at = self.firsts[size]
            while at >= 0:
                self._join(at, size)
                at = self.passes[at + 3]

    def _join(self, at: int, size: int) -> None:
        """Hang the lower tree on the higher. A parent never changes, so each width holds."""
        lower, higher = self.region(self.passes[at], size), self.region(self.passes[at + 1], size)
        if lower == higher:
            return
        if self.heights[lower] > self.heights[higher]:
            lower, higher = higher, lower
        self.heights[higher] = max(self.heights[higher], self.heights[lower] + 1)
        self.parents[lower], self.widths[lower] = higher, size


class SizeRegions:
    """The regions of one size, read from the basins. It answers as `Regions` does."""

    def __init__(self, basins: Basins, graph: Graph) -> None:
        self.basins, self.graph = basins, graph
        self.blocks, self.changed = self.basins.blocks, frozenset[int]()

    def of(self, node: int) -> int:
        return self.of_piece(self.blocks.labels[node]) if self.graph.is_open(node) else 0

    def of_piece(self, basin: int) -> int:
        return self.basins.region(basin, self.graph.threshold.size)

    def numbered(self) -> memoryview[int]:
        """Return each node's region, numbered from 1 in reading order."""
        numbers = zeros(self.graph.lattice.size, np.int32)
        renamed, count = zeros(len(self.basins.peaks), np.int32), 0
        for node in range(len(numbers)):
            if label := self.of(node):
                if not renamed[label]:
                    count += 1
                    renamed[label] = count
                numbers[node] = renamed[label]
        return numbers  # type: ignore[no-any-return]
