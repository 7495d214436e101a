"""Connected regions of open cells, repaired after each edit.

Only steps that can be taken both ways join a region. Links and one-way steps lead between regions.

Opening a cell merges labels in a union-find. Closing one may split a region: floods race out from
its neighbours, and each that dies out before meeting the others takes a new label (Even and
Shiloach, 1981). A race that is not over within `NEARBY` cells is left as a *pending split*, so
shutting the only gate between two halves of a huge map costs nothing until a query needs to know.
Meanwhile different labels still prove two cells apart, and equal ones only suggest that they join.
"""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from navmesh_grid.kernels.core.buffers import grown, zeros
from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.kernels.inlined import compass

NEARBY = 1024
SPARE_LABELS = 256


class Regions:
    """Walls have label 0. After `rebuild` the labels are 1 to `count`, in reading order.

    Attributes:
        pending_splits: Cells of which every piece of a possibly split region holds at least one.
    """

    labels: memoryview[int]
    parents: memoryview[int]
    # A race's state: the cells reached, and per seed its team, queued cells and new label.
    reached: memoryview[int]
    teams: memoryview[int]
    waiting: memoryview[int]
    fresh: memoryview[int]

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.reached = zeros(2 * NEARBY, np.int32)
        self.teams = zeros(0, np.int32)
        self.rebuild()

    def rebuild(self) -> None:
        self.labels = zeros(self.graph.lattice.size, np.int32)
        self.parents = zeros(SPARE_LABELS, np.int32)
        self.count = 0
        self.pending_splits: set[int] = set()
        for cell in range(self.graph.lattice.size):
            if self.graph.is_open(cell):
                self._absorb(cell)
                if not self.labels[cell]:
                    self.labels[cell] = self._new_label()
        renamed = zeros(self.count + 1, np.int32)
        self.count = 0
        for cell in range(self.graph.lattice.size):
            label = self.of(cell)
            if label and not renamed[label]:
                self.count += 1
                renamed[label] = self.count
            self.labels[cell] = renamed[label]
        self.parents = np.arange(self.count + SPARE_LABELS, dtype=np.int32).data

    def of(self, cell: int) -> int:
        return _root(self.parents, self.labels[cell])

    def joined(self, source: int, target: int) -> bool:
        """Tell whether two cells are open and certain to be connected by steps."""
        label = self.of(source)
        return label != 0 and label == self.of(target) and not self.pending_splits

    def repair(self, cell: int) -> None:
        """Catch up with a cell that the graph has just opened or closed."""
        if self.graph.is_open(cell):
            # The cell may also be the flank that a diagonal between its neighbours needed.
            self._absorb(cell)
            if not self.labels[cell]:
                self.labels[cell] = self._new_label()
            for direction in range(compass.DIRECTIONS):
                neighbour = cell + self.graph.offsets[direction]
                if self.labels[neighbour]:
                    self._absorb(neighbour)
        else:
            self.labels[cell] = 0
            around = [
                cell + self.graph.offsets[direction] for direction in range(compass.DIRECTIONS)
            ]
            if not self._separate_all(around, NEARBY) or self.pending_splits:
                self.pending_splits.update(around)
        if self.count > 2 * self.graph.lattice.size:
            self.rebuild()

    def resolve(self) -> None:
        """Finish the races of all pending splits."""
        self._separate_all(sorted(self.pending_splits), self.graph.lattice.size)
        self.pending_splits.clear()
        self.reached = zeros(2 * NEARBY, np.int32)

    def _new_label(self) -> int:
        self.count += 1
        if self.count == len(self.parents):
            self.parents = grown(self.parents, 2 * self.count)
        self.parents[self.count] = self.count
        return self.count

    def _absorb(self, cell: int) -> None:
        """Merge the regions of a cell's labelled neighbours, and put the cell in the result."""
        label = self.of(cell)
        moves = self.graph.steps_out[cell] & self.graph.steps_in[cell]
        while moves:
            neighbour = cell + self.graph.offsets[self.graph.rule.lowest[moves]]
            moves &= moves - 1
            if self.labels[neighbour] and self.labels[neighbour] != label:
                other = self.of(neighbour)
                if label:
                    self.parents[max(label, other)] = min(label, other)
                label = min(label, other) if label else other
        self.labels[cell] = label

    def _separate_all(self, cells: Iterable[int], limit: int) -> bool:
        groups: dict[int, list[int]] = {}
        for cell in cells:
            if self.labels[cell]:
                groups.setdefault(self.of(cell), []).append(cell)
        decided = True
        for label, seeds in groups.items():
            decided &= self._separate(seeds, label, limit)
        return decided

    def _separate(self, seeds: list[int], label: int, limit: int) -> bool:
        """Race floods from seeds of one label. Return whether it ended within `limit` cells."""
        head, tail, racing = 0, len(seeds), len(seeds)
        if tail > len(self.teams):
            self.teams, self.waiting = zeros(tail, np.int32), zeros(tail, np.int32)
            self.fresh = zeros(tail, np.int32)
            self.reached = zeros(tail + 2 * NEARBY, np.int32)
        elif tail > len(self.reached):
            self.reached = zeros(tail, np.int32)
        # During the race a reached cell's label is ~team, which is negative.
        for team in range(tail):
            self.reached[team] = seeds[team]
            self.labels[self.reached[team]] = ~team
            self.teams[team], self.waiting[team], self.fresh[team] = team, 1, label
        while racing > 1 and head < limit:
            if tail + compass.DIRECTIONS > len(self.reached):
                self.reached = grown(self.reached, 2 * tail + compass.DIRECTIONS)
            cell = self.reached[head]
            head += 1
            team = _root(self.teams, ~self.labels[cell])
            moves = self.graph.steps_out[cell] & self.graph.steps_in[cell]
            while moves:
                neighbour = cell + self.graph.offsets[self.graph.rule.lowest[moves]]
                moves &= moves - 1
                if self.labels[neighbour] > 0:
                    self.labels[neighbour] = ~team
                    self.reached[tail] = neighbour
                    tail += 1
                    self.waiting[team] += 1
                elif self.labels[neighbour] != ~team:
                    other = _root(self.teams, ~self.labels[neighbour])
                    if other != team:
                        self.teams[other] = team
                        self.waiting[team] += self.waiting[other]
                        racing -= 1
            self.waiting[team] -= 1
            if not self.waiting[team]:
                self.fresh[team] = self._new_label()
                racing -= 1
        for head in range(tail):
            cell = self.reached[head]
            self.labels[cell] = self.fresh[_root(self.teams, ~self.labels[cell])]
        return racing <= 1


def _root(parents: memoryview[int], item: int) -> int:
    while parents[item] != item:
        parents[item] = parents[parents[item]]
        item = parents[item]
    return item
