"""The cheapest and costliest open cell, kept in a tournament tree so that an edit is local."""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.core.numbers import INF

BLOCK = 64
ROOT = 1


class CostRange:
    """Node `ROOT` covers the map, and each leaf `BLOCK` cells."""

    lows: memoryview[float]
    highs: memoryview[float]

    def __init__(self, costs: memoryview[float]) -> None:
        self.costs = costs
        self.blocks = len(costs) // BLOCK + 1
        self.lows = zeros(2 * self.blocks, np.float64)
        self.highs = zeros(2 * self.blocks, np.float64)

    def rebuild(self) -> None:
        for node in range(2 * self.blocks - 1, 0, -1):
            self._measure(node)

    def repair(self, cell: int) -> None:
        node = self.blocks + cell // BLOCK
        while node:
            self._measure(node)
            node >>= 1

    def repair_all(self, first: int, last: int) -> None:
        """Call `repair` for the cells from `first` up to `last`."""
        for block in range(first // BLOCK, (last - 1) // BLOCK + 1):
            self.repair(block * BLOCK)

    def lowest(self) -> float:
        """Return the cheapest cost, or 1 if all is wall."""
        return self.lows[ROOT] if self.lows[ROOT] < INF else 1.0

    def highest(self) -> float:
        """Return the costliest finite cost, or 1 if all is wall."""
        return self.highs[ROOT] if self.lows[ROOT] < INF else 1.0

    def _measure(self, node: int) -> None:
        if node < self.blocks:
            low = min(self.lows[2 * node], self.lows[2 * node + 1])
            high = max(self.highs[2 * node], self.highs[2 * node + 1])
        else:
            low, high = INF, 0.0
            first = (node - self.blocks) * BLOCK
            for cell in range(first, min(first + BLOCK, len(self.costs))):
                if self.costs[cell] < INF:
                    low, high = min(low, self.costs[cell]), max(high, self.costs[cell])
        self.lows[node], self.highs[node] = low, high
