"""One-way hops, sorted by the cell that they leave."""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.core.buffers import buffer_of, grown
from navmesh_grid.kernels.core.numbers import INF


class Links:
    """A -1 follows the last of the `sources`, so a scan of one cell's hops needs no other test."""

    sources: memoryview[int]
    targets: memoryview[int]
    costs: memoryview[float]

    def __init__(self, hops: list[tuple[int, int, float]]) -> None:
        table, self.count = np.array([*hops, (-1, -1, 0.0)]), len(hops)
        table[: self.count] = table[np.lexsort(table[: self.count].T[::-1])]
        self.cheapest: float = table[: self.count, 2].min(initial=INF).item()
        self.sources = buffer_of(table[:, 0], np.int32)
        self.targets = buffer_of(table[:, 1], np.int32)
        self.costs = buffer_of(table[:, 2], np.float64)

    def first(self, source: int) -> int:
        """Return where a cell's hops start, if it has any."""
        low, high = 0, self.count
        while low < high:
            middle = (low + high) >> 1
            if self.sources[middle] < source:
                low = middle + 1
            else:
                high = middle
        return low

    def leaves(self, cell: int) -> bool:
        return self.sources[self.first(cell)] == cell

    def hops_from(self, source: int) -> list[tuple[int, int, float]]:
        """Return a cell's hops, by target and then by cost."""
        hops, at = [], self.first(source)
        while at < self.count and self.sources[at] == source:
            hops.append((source, self.targets[at], self.costs[at]))
            at += 1
        return hops

    def put(self, source: int, target: int, cost: float, is_present: bool) -> None:
        """Add a new hop if `is_present`, or else remove an existing hop."""
        at = self.first(source)
        while self.sources[at] == source and (
            self.targets[at] < target or (self.targets[at] == target and self.costs[at] < cost)
        ):
            at += 1
        if is_present:
            self._make_room(at)
            self.sources[at], self.targets[at], self.costs[at] = source, target, cost
            self.cheapest = min(self.cheapest, cost)
            return
        self.count, self.cheapest = self.count - 1, INF
        for hop in range(at, self.count + 1):
            self._copy(hop + 1, hop)
        for hop in range(self.count):
            self.cheapest = min(self.cheapest, self.costs[hop])

    def _make_room(self, at: int) -> None:
        self.count += 1
        if self.count == len(self.sources):
            self.sources = grown(self.sources, 2 * self.count)
            self.targets = grown(self.targets, 2 * self.count)
            self.costs = grown(self.costs, 2 * self.count)
        for hop in range(self.count, at, -1):
            self._copy(hop - 1, hop)

    def _copy(self, hop: int, to: int) -> None:
        self.sources[to], self.targets[to] = self.sources[hop], self.targets[hop]
        self.costs[to] = self.costs[hop]

    def ends(self) -> set[int]:
        """Return the cells that any hop leaves or lands on."""
        ends = set()
        for hop in range(self.count):
            ends.add(self.sources[hop])
            ends.add(self.targets[hop])
        return ends
