"""A spatial hash, rebuilt at each step by a counting sort, that finds each walker's nearest few.

The bins form a square that wraps around the plane, so its size follows the crowd, not the map.
"""

from __future__ import annotations

import math

import numpy as np

from navmesh_grid.kernels.buffers import zeros
from navmesh_grid.kernels.codes import EMPTY
from navmesh_grid.kernels.walkers import Walkers

MOST = 10
RANGE = 4.0  # The widest gap at which a walker notices another, in its own radii.
CROWDED = 400  # In a heap of bodies, how many to look at before making do.


class Neighbours:
    """Members are known here by their *place*, which is their order by bin.

    Attributes:
        count: How many members there are.
        slots: The slot at each place.
        places: The place of each slot.
        near: From ``slot * most``, the places of its neighbours, nearest first.
        found: How many each slot has.
    """

    slots: memoryview[int]
    places: memoryview[int]
    near: memoryview[int]
    found: memoryview[int]
    starts: memoryview[int]
    x: memoryview[float]
    y: memoryview[float]
    radius: memoryview[float]
    nearness: memoryview[float]

    def __init__(self, walkers: Walkers) -> None:
        self.walkers = walkers
        self.nearness = zeros(MOST, np.float64)
        self.capacity = self.count = 0
        self.most = MOST

    def reserve(self) -> None:
        self.capacity = capacity = self.walkers.capacity
        self.shift = 2
        while 1 << 2 * self.shift < 2 * capacity:
            self.shift += 1
        self.starts = zeros((1 << 2 * self.shift) + 2, np.int32)
        self.slots, self.places, self.found = (zeros(capacity, np.int32) for _ in range(3))
        self.x, self.y, self.radius = (zeros(capacity, np.float64) for _ in range(3))
        self.near = zeros(capacity * MOST, np.int32)

    def update(self) -> None:
        self._sort()
        for place in range(self.count):
            self._search(place)

    def _sort(self) -> None:
        """Until a slot has its place, `places` holds its bin."""
        walkers = self.walkers
        total, self.largest, self.count = 0.0, 0.0, 0
        for slot in range(walkers.count):
            if walkers.mode[slot] != EMPTY:
                total += walkers.radius[slot]
                self.largest = max(self.largest, walkers.radius[slot])
                self.count += 1
        if not self.count:
            return
        self.scale = 1 / ((1 + RANGE) * total / self.count + self.largest)
        mask, bin_count = (1 << self.shift) - 1, 1 << 2 * self.shift
        for index in range(bin_count + 2):
            self.starts[index] = 0
        for slot in range(walkers.count):
            if walkers.mode[slot] != EMPTY:
                row, column = self._line(walkers.y[slot]), self._line(walkers.x[slot])
                self.places[slot] = (row & mask) << self.shift | column & mask
                self.starts[self.places[slot] + 2] += 1
        for index in range(bin_count):
            self.starts[index + 2] += self.starts[index + 1]
        for slot in range(walkers.count):
            if walkers.mode[slot] != EMPTY:
                place = self.starts[self.places[slot] + 1]
                self.starts[self.places[slot] + 1] += 1
                self.places[slot] = place
                self.slots[place], self.radius[place] = slot, walkers.radius[slot]
                self.x[place], self.y[place] = walkers.x[slot], walkers.y[slot]

    def _line(self, coordinate: float) -> int:
        return int(min(max(coordinate * self.scale, -1e9), 1e9) + 1e9)

    def _search(self, place: int) -> None:
        x, y = self.x[place], self.y[place]
        reach, mask = (1 + RANGE) * self.radius[place] + self.largest, (1 << self.shift) - 1
        left, bottom = self._line(x - reach), self._line(y - reach)
        columns = min(self._line(x + reach) - left, mask) + 1
        rows = min(self._line(y + reach) - bottom, mask) + 1
        left &= mask
        self.found[self.slots[place]] = 0
        for row in range(bottom, bottom + rows):
            first = (row & mask) << self.shift
            self._scan(place, first + left, first + min(left + columns, mask + 1))
            if left + columns > mask + 1:
                self._scan(place, first, first + left + columns - mask - 1)

    def _scan(self, place: int, first_bin: int, end_bin: int) -> None:
        x, y, radius = self.x[place], self.y[place], self.radius[place]
        base, found = self.slots[place] * MOST, self.found[self.slots[place]]
        first, end = self.starts[first_bin], self.starts[end_bin]
        if end - first > CROWDED and self.largest < 2 * radius:
            first = min(max(first, place - CROWDED // 2), end - CROWDED)
            end = first + CROWDED
        for other in range(first, end):
            dx, dy = self.x[other] - x, self.y[other] - y
            squared, reach = dx * dx + dy * dy, (1 + RANGE) * radius + self.radius[other]
            if squared >= reach * reach or other == place:
                continue
            gap = math.sqrt(squared) - self.radius[other]
            if found < MOST:
                found += 1
            elif gap >= self.nearness[MOST - 1]:
                continue
            index = found - 1
            while index and self.nearness[index - 1] > gap:
                self.nearness[index] = self.nearness[index - 1]
                self.near[base + index] = self.near[base + index - 1]
                index -= 1
            self.nearness[index], self.near[base + index] = gap, other
        self.found[self.slots[place]] = found
