"""Neighbours: finds each walker's nearest few, with a spatial hash that is rebuilt in each step.

The bins form a square that wraps around the plane, so its size follows the crowd and not the map.
"""

from __future__ import annotations

import math

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.inlined import hints
from navmesh_grid.kernels.locomotion.free.walker import Walker

MOST_NEIGHBOURS = 10  # Neighbours of one walker.
LAST_LINE = 1e9  # How many bins each way from the origin. Bodies farther off share the last.
RANGE = 4.0  # The widest gap at which a walker notices another, in its own radii.
LONGEST_RANGE = 12.0  # The same for a walker that takes long to brake.
MAP_SHIFT = 7  # Rows of bins from one map to the next, so that their bodies seldom share any.
CACHED = 2000  # About how many walkers fit in a processor's cache.
PREFETCH_AHEAD = 3
PLACE_BYTES, WALKER_BYTES = 128, 512  # The bytes up to a walker's position and size; all its bytes.
CROWDED = 400  # In a heap of bodies, how many to look at before making do.


class Neighbours:
    """Walkers are known here by their *place*, which is their order by bin.

    Attributes:
        indexes: By place, the `Walker.index`.
        near: From ``walker.index * MOST_NEIGHBOURS``, the indexes of its neighbours, nearest first.
        sights: By place, how far from its middle a walker notices the rim of another.
        noticed: The places of the walkers in range of the one whose neighbours are being found.
        gaps: Scratch for their squared distances, and then for sorting them by the gap to the rim.
    """

    indexes: memoryview[int]
    bins: memoryview[int]
    counts: memoryview[int]
    near: memoryview[int]
    maps: memoryview[int]
    groups: memoryview[int]
    starts: memoryview[int]
    x: memoryview[float]
    y: memoryview[float]
    radius: memoryview[float]
    sights: memoryview[float]
    noticed: memoryview[int]
    gaps: memoryview[float]

    def __init__(self, walkers: list[Walker]) -> None:
        self.walkers, self.capacity, self.is_outdated = walkers, 0, False

    def find(self) -> None:
        """Find every walker's neighbours."""
        if len(self.walkers) > self.capacity:
            self._reserve(len(self.walkers))
        self.total, self.largest, self.is_outdated = 0.0, 0.0, False
        for walker in self.walkers:
            self.total += walker.bulk
            self.largest = max(self.largest, walker.bulk)
        if self.walkers:
            self._sort()
        for place in range(len(self.walkers)):
            self.counts[self.indexes[place]] = self._search(place)
        for walker in self.walkers:
            walker.neighbour_count = self.counts[walker.index]

    def refresh(self) -> None:
        """Find the neighbours again if a walker has left, since that changes the indexes."""
        if self.is_outdated:
            self.find()

    def prefetch(self, walker: Walker, size: int) -> None:
        """Start loading some bytes of a later walker's neighbours, if the crowd is huge."""
        index = walker.index + PREFETCH_AHEAD
        for number in range(self.counts[index] if len(self.walkers) > max(CACHED, index) else 0):
            hints.prefetch_object(self.walkers, self.near[index * MOST_NEIGHBOURS + number], size)

    def of(self, walker: Walker, number: int) -> Walker:
        """Return one of a walker's neighbours; number 0 is the nearest."""
        return self.walkers[self.near[walker.index * MOST_NEIGHBOURS + number]]

    def _reserve(self, count: int) -> None:
        capacity = 1 << count.bit_length()
        self.shift = 2
        while 1 << 2 * self.shift < 2 * capacity:
            self.shift += 1
        self.starts = zeros((1 << 2 * self.shift) + 2, np.int32)
        self.x, self.y, self.radius, self.gaps = (zeros(capacity, np.float64) for _ in range(4))
        self.indexes, self.bins = zeros(capacity, np.int32), zeros(capacity, np.int32)
        self.noticed, self.maps, self.counts = (zeros(capacity, np.int32) for _ in range(3))
        self.groups, self.sights = zeros(capacity, np.int64), zeros(capacity, np.float64)
        self.near, self.capacity = zeros(capacity * MOST_NEIGHBOURS, np.int32), capacity

    def _sort(self) -> None:
        count = len(self.walkers)
        self.scale = 1 / ((1 + RANGE) * self.total / count + self.largest)
        mask, bin_count = (1 << self.shift) - 1, 1 << 2 * self.shift
        for index in range(bin_count + 2):
            self.starts[index] = 0
        for walker in self.walkers:
            row, column = self._line(walker.y) + MAP_SHIFT * walker.map_id, self._line(walker.x)
            self.bins[walker.index] = (row & mask) << self.shift | column & mask
            self.starts[self.bins[walker.index] + 2] += 1
        for index in range(bin_count):
            self.starts[index + 2] += self.starts[index + 1]
        for walker in self.walkers:
            place = self.starts[self.bins[walker.index] + 1]
            self.starts[self.bins[walker.index] + 1] += 1
            self.x[place], self.y[place], self.radius[place] = walker.x, walker.y, walker.bulk
            self.indexes[place], self.maps[place] = walker.index, walker.map_id
            self.groups[place] = walker.groups
            self.sights[place] = (1 + RANGE) * walker.bulk
            if walker.handling is not None:  # Two that meet head on must both have room to brake.
                braking = min(2 * walker.stopping_distance(), LONGEST_RANGE * walker.bulk)
                self.sights[place] = max(self.sights[place], walker.bulk + braking)

    def _line(self, coordinate: float) -> int:
        return int(min(max(coordinate * self.scale, -LAST_LINE), LAST_LINE) + LAST_LINE)

    def _search(self, place: int) -> int:
        x, y = self.x[place], self.y[place]
        reach, mask = self.sights[place] + self.largest, (1 << self.shift) - 1
        left, bottom = self._line(x - reach), self._line(y - reach)
        columns = min(self._line(x + reach) - left, mask) + 1
        rows = min(self._line(y + reach) - bottom, mask) + 1
        left &= mask
        bottom += MAP_SHIFT * self.maps[place]
        count = 0
        for row in range(bottom, bottom + rows if self.groups[place] else bottom):
            first = (row & mask) << self.shift
            count = self._scan(place, first + left, first + min(left + columns, mask + 1), count)
            if left + columns > mask + 1:
                count = self._scan(place, first, first + left + columns - mask - 1, count)
        return self._keep_nearest(place, count)

    def _scan(self, place: int, first_bin: int, end_bin: int, count: int) -> int:
        """Add the walkers in range to `noticed`, which holds `count`. Return the new count."""
        x, y, within = self.x[place], self.y[place], self.sights[place]
        first, end, map_id = self.starts[first_bin], self.starts[end_bin], self.maps[place]
        groups = self.groups[place]
        if end - first > CROWDED and self.largest < 2 * self.radius[place]:
            first = min(max(first, place - CROWDED // 2), end - CROWDED)
            end = first + CROWDED
        for other in range(first, end):
            dx, dy = self.x[other] - x, self.y[other] - y
            squared, reach = dx * dx + dy * dy, within + self.radius[other]
            # Every body is written, but only some are counted. A branch would be much slower.
            self.noticed[count], self.gaps[count] = other, squared
            meets = (self.maps[other] == map_id) & (self.groups[other] & groups != 0)
            count += (squared < reach * reach) & (other != place) & meets
        return count

    def _keep_nearest(self, place: int, count: int) -> int:
        """Sort the nearest of the `noticed` into `near`, and return how many that is."""
        base = self.indexes[place] * MOST_NEIGHBOURS
        for number in range(count):
            self.gaps[number] = math.sqrt(self.gaps[number]) - self.radius[self.noticed[number]]
        for number in range(count):
            gap, rank = self.gaps[number], min(number, MOST_NEIGHBOURS - 1)
            if number >= MOST_NEIGHBOURS and gap >= self.gaps[rank]:
                continue
            while rank and self.gaps[rank - 1] > gap:
                self.gaps[rank] = self.gaps[rank - 1]
                self.near[base + rank] = self.near[base + rank - 1]
                rank -= 1
            self.gaps[rank], self.near[base + rank] = gap, self.indexes[self.noticed[number]]
        return min(count, MOST_NEIGHBOURS)
