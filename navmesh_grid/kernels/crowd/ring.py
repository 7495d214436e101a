"""The places round a body that its chasers hold."""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros

MOST = 512  # Places remembered. In a larger pack the rest count as free.


class Ring:
    """Those in range claim their places again in each step. All who chase one body share it.

    Attributes:
        covered_at: When one last stood on the very spot where the body is.
        departures: How many who had a place have gone about other business.
    """

    places: memoryview[float]  # The x, y and radius of each.

    def __init__(self) -> None:
        self.places = zeros(3 * MOST, np.float64)
        self.count, self.claimed_at = 0, -1.0
        self.covered_at, self.departures = -1.0, 0

    def claim(self, x: float, y: float, radius: float, now: float) -> None:
        if now != self.claimed_at:
            self.count, self.claimed_at = 0, now
        if self.count < MOST:
            at = 3 * self.count
            self.places[at], self.places[at + 1], self.places[at + 2] = x, y, radius
            self.count += 1

    def is_free(self, x: float, y: float, radius: float, squeeze: float) -> bool:
        """Tell whether a disc would be clear of those claims, were all shrunk by `squeeze`."""
        for index in range(self.count):
            dx, dy = self.places[3 * index] - x, self.places[3 * index + 1] - y
            apart = (self.places[3 * index + 2] + radius) * squeeze
            if dx * dx + dy * dy < apart * apart:
                return False
        return True
