"""Finds the vector nearest a wish within some half-planes and a disc (after Seidel, 1991)."""

from __future__ import annotations

import math

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.floors.vectors import length_of

CAPACITY = 96  # More than all of a walker's neighbours, walls, hazards and barriers.
PARALLEL = 1e-11  # The slope within which two boundaries count as parallel.


class HalfPlanes:
    """Each half-plane says that a vector's part along a unit normal must be at least a bound.

    The caller resets `count`.
    """

    normal_x: memoryview[float]
    normal_y: memoryview[float]
    bounds: memoryview[float]

    def __init__(self) -> None:
        self.normal_x, self.normal_y, self.bounds = (zeros(CAPACITY, np.float64) for _ in range(3))
        self.count = 0

    def add(self, normal_x: float, normal_y: float, bound: float) -> None:
        self.normal_x[self.count], self.normal_y[self.count] = normal_x, normal_y
        self.bounds[self.count] = bound
        self.count += 1

    def allows(self, index: int, x: float, y: float) -> bool:
        return self.normal_x[index] * x + self.normal_y[index] * y >= self.bounds[index]

    def all_allow(self, x: float, y: float) -> bool:
        index = 0
        while index < self.count and self.allows(index, x, y):
            index += 1
        return index == self.count

    def share_allowed(self, x: float, y: float) -> float:
        """Return how much of a vector is allowed, if a zero vector is."""
        share = 1.0
        for index in range(self.count):
            along = self.normal_x[index] * x + self.normal_y[index] * y
            if along < min(self.bounds[index], 0.0):
                share = min(share, min(self.bounds[index], 0.0) / along)
        return share

    def solve(self, wish_x: float, wish_y: float, longest: float) -> bool:
        """Set `x` and `y`, and tell whether anything is allowed. If not, they are zero."""
        excess = max(length_of(wish_x, wish_y) / longest, 1.0)
        self.x, self.y = wish_x / excess, wish_y / excess
        for index in range(self.count):
            if not self.allows(index, self.x, self.y) and not self._slide(
                index, wish_x, wish_y, longest
            ):
                self.x = self.y = 0.0
                return False
        return True

    def _slide(self, index: int, wish_x: float, wish_y: float, longest: float) -> bool:
        """The answer lies on this boundary, within the stretch that earlier ones allow."""
        normal_x, normal_y, bound = self.normal_x[index], self.normal_y[index], self.bounds[index]
        if bound > longest:
            return False
        high = math.sqrt(max(longest * longest - bound * bound, 0.0))
        low = -high
        for earlier in range(index):
            slope = self.normal_y[earlier] * normal_x - self.normal_x[earlier] * normal_y
            facing = self.normal_x[earlier] * normal_x + self.normal_y[earlier] * normal_y
            lack = self.bounds[earlier] - bound * facing - PARALLEL * longest
            if slope > PARALLEL:
                low = max(low, lack / slope)
            elif slope < -PARALLEL:
                high = min(high, lack / slope)
            elif lack > 0:
                return False
        along = min(max(wish_y * normal_x - wish_x * normal_y, low), high)
        self.x, self.y = bound * normal_x - along * normal_y, bound * normal_y + along * normal_x
        return low <= high
