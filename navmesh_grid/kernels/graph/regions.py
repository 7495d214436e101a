"""Connected regions of open cells, repaired after each edit.

Only steps that can be taken both ways join a region. Links and one-way steps lead between regions.

A region is a set of the leaders of `Bands`, in a union-find. Opening a cell merges sets. Closing
one may split a region, so floods race out from its neighbours (Even and Shiloach, 1981). Unless
they all soon meet, the blocks and bands that have changed are read again, and all are tied afresh.
"""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.core.buffers import buffer_of, zeros
from navmesh_grid.kernels.graph.bands import Bands
from navmesh_grid.kernels.graph.blocks import Blocks, root
from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.kernels.inlined import compass

try:
    import cython
except ImportError:
    from navmesh_grid.kernels.core import uncompiled as cython

NEARBY = 512  # How many cells a race may reach.
MOST_CHANGED = 32  # Blocks that may wait to be read again, so that no one split has much to read.


class Regions:
    """After the graph has opened or closed cells, call `repair` for each in turn, then `settle`.

    Attributes:
        labels: By cell, some piece of its region, or 0 for a wall.
        changed: The blocks whose own pieces and seams are out of date.
        merged: The leaders whose parent is another leader.
        is_in_doubt: The labels may be wrong until `settle`.
    """

    labels: memoryview[int]
    parents: memoryview[int]
    # A race's state: the cells reached, the labels that they had, and a union-find of teams.
    reached: memoryview[int]
    saved: memoryview[int]
    teams: memoryview[int]

    def __init__(self, graph: Graph) -> None:
        self.graph, self.blocks = graph, Blocks(graph)
        self.labels, self.parents = self.blocks.labels, zeros(1, np.int32)
        self.bands = Bands(self.blocks)
        self.merged: list[int] = []
        self.reached = zeros(NEARBY + compass.DIRECTIONS, np.int32)
        self.saved = zeros(NEARBY + compass.DIRECTIONS, np.int32)
        self.teams = zeros(compass.DIRECTIONS, np.int32)
        self.rebuild()

    def rebuild(self) -> None:
        self.changed, self.is_in_doubt = set(range(self.blocks.count)), True
        self.settle()

    def of(self, cell: int) -> int:
        """Return the number of a cell's region, or 0 for a wall. An edit may change the numbers."""
        return self.of_piece(self.labels[cell])

    def of_piece(self, piece: int) -> int:
        return root(self.parents, self.bands.leaders[piece])

    def joined(self, source: int, target: int) -> bool:
        """Tell whether two cells are open and connected by steps."""
        label = self.of(source)
        return label != 0 and label == self.of(target)

    def repair(self, cell: int) -> None:
        """Catch up with a cell that the graph has just opened or closed."""
        graph, is_open = self.graph, self.graph.is_open(cell)
        self.changed.add(self.blocks.block_of(cell))
        self.labels[cell] = 0
        if is_open:
            self._absorb(cell)
            self.is_in_doubt |= self.labels[cell] == 0
        # The cell may also be the flank that a diagonal between its neighbours needs.
        for direction in range(compass.DIRECTIONS):
            neighbour = cell + graph.offsets[direction]
            if graph.is_open(neighbour):
                self.changed.add(self.blocks.block_of(neighbour))
                if is_open:
                    self._absorb(neighbour)
        if not (is_open or self.is_in_doubt):
            self.is_in_doubt = not self._still_meet(cell)

    def settle(self) -> None:
        if not self.is_in_doubt and len(self.changed) <= MOST_CHANGED:
            return
        self.blocks.refresh(self.changed)
        self.bands.refresh(self.changed)
        if len(self.parents) < len(self.bands.leaders):
            self.parents = buffer_of(np.arange(len(self.bands.leaders)), np.int32)
        for own in self.merged:
            self.parents[own] = own
        self.changed, self.merged, self.is_in_doubt = set(), [], False
        for ties in self.bands.ties:
            for own, other in ties:
                self._merge(root(self.parents, own), root(self.parents, other))

    def _merge(self, region: int, into: int) -> None:
        if region != into:
            self.parents[region] = into
            self.merged.append(region)

    def numbered(self) -> memoryview[int]:
        """Return, by cell, the regions' numbers from 1 in the order of their first cells."""
        numbers, count = zeros(len(self.labels), np.int32), 0
        renamed = zeros(len(self.parents), np.int32)
        with cython.nogil:
            for cell in range(len(self.labels)):
                label = self.of(cell)
                if label and not renamed[label]:
                    count += 1
                    renamed[label] = count
                numbers[cell] = renamed[label]
        return numbers  # type: ignore[no-any-return]

    def _absorb(self, cell: int) -> None:
        """Merge the regions of a cell's labelled neighbours, and put the cell in the result."""
        label = self.of(cell)
        moves = self.graph.steps_out[cell] & self.graph.steps_in[cell]
        while moves:
            other = self.of(cell + self.graph.offsets[self.graph.rule.lowest[moves]])
            moves &= moves - 1
            if label and other:
                self._merge(other, label)
            label = label or other
        if not self.labels[cell]:
            self.labels[cell] = label

    def _still_meet(self, closed: int) -> bool:
        """Tell whether those neighbours of a cell that were in one region are joined nearby."""
        graph, tail, apart = self.graph, 0, 0
        for direction in range(compass.DIRECTIONS):
            cell = closed + graph.offsets[direction]
            if self.labels[cell] > 0:
                apart += self._is_entered(self.of(cell), tail)
                self.teams[tail] = tail
                self._enter(cell, tail, tail)
                tail += 1
        head = 0
        while apart and head < tail <= NEARBY:
            cell = self.reached[head]
            head += 1
            team = root(self.teams, ~self.labels[cell])
            moves = graph.steps_out[cell] & graph.steps_in[cell]
            while moves:
                neighbour = cell + graph.offsets[graph.rule.lowest[moves]]
                moves &= moves - 1
                if self.labels[neighbour] > 0:
                    self._enter(neighbour, team, tail)
                    tail += 1
                else:
                    other = root(self.teams, ~self.labels[neighbour])
                    self.teams[other] = team
                    apart -= other != team
        for head in range(tail):
            self.labels[self.reached[head]] = self.saved[head]
        return not apart

    def _is_entered(self, region: int, count: int) -> bool:
        for index in range(count):  # noqa: SIM110 (a generator would not compile to C)
            if self.of_piece(self.saved[index]) == region:
                return True
        return False

    def _enter(self, cell: int, team: int, index: int) -> None:
        """During a race, a reached cell's label is ``~team``, which is negative."""
        self.reached[index], self.saved[index] = cell, self.labels[cell]
        self.labels[cell] = ~team
