"""One-way hops, sorted by the cell that they leave."""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.core.buffers import buffer_of


class Links:
    """`sources` ends with a -1, so a scan of one cell's hops needs no other test."""

    sources: memoryview[int]
    targets: memoryview[int]
    costs: memoryview[float]

    def __init__(self, hops: list[tuple[int, int, float]]) -> None:
        sources, targets, costs = zip(*sorted(hops), (-1, -1, 0.0), strict=True)
        self.count = len(hops)
        self.cheapest: float = min([hop[2] for hop in hops], default=float("inf"))
        self.sources = buffer_of(sources, np.int32)
        self.targets = buffer_of(targets, np.int32)
        self.costs = buffer_of(costs, np.float64)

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

    def ends(self) -> set[int]:
        return {*self.sources, *self.targets} - {-1}
