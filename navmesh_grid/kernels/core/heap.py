"""A binary min-heap of ints, keyed by floats."""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.core.buffers import grown, zeros

FIRST_HEAP_CAPACITY = 1024


class Heap:
    """The caller reserves room before pushing. The least key is ``keys[0]``."""

    keys: memoryview[float]
    items: memoryview[int]

    def __init__(self) -> None:
        self.size, self.capacity = 0, FIRST_HEAP_CAPACITY
        self.keys = zeros(self.capacity, np.float64)
        self.items = zeros(self.capacity, np.int32)

    def reserve(self, capacity: int) -> None:
        if capacity > self.capacity:
            capacity = max(capacity, 2 * self.capacity)
            self.keys, self.items = grown(self.keys, capacity), grown(self.items, capacity)
            self.capacity = capacity

    def push(self, key: float, item: int) -> None:
        """Among equal keys the newest rises highest, which keeps a search on one track."""
        hole = self.size
        self.size += 1
        while hole > 0:
            parent = (hole - 1) >> 1
            if self.keys[parent] < key:
                break
            self.keys[hole], self.items[hole] = self.keys[parent], self.items[parent]
            hole = parent
        self.keys[hole], self.items[hole] = key, item

    def pop(self) -> int:
        least = self.items[0]
        self.size -= 1
        key = self.keys[self.size]
        hole, child = 0, 1
        while child < self.size:
            child += self.keys[child + 1] < self.keys[child]
            if key <= self.keys[child]:
                break
            self.keys[hole], self.items[hole] = self.keys[child], self.items[child]
            hole, child = child, 2 * child + 1
        self.keys[hole], self.items[hole] = key, self.items[self.size]
        return least
