"""The places round a body that its chasers hold."""

from __future__ import annotations

import math

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros

MOST = 512  # Places remembered. In a larger pack the rest count as free.
FLOATS = 4  # A place's x, y and radius, and 1 if the one who is there is not in range.
NEARER = 0.25  # In radii: how much nearer a place one who wants it must be, to come first.
SHOVING = 4  # Evictions that show a ring to be as full as it can be.


class Ring:
    """Those who are near claim their places again in each step. All who chase a body share it.

    Attributes:
        holders: How many of the claims are of those in range, and `held_at` when one last was.
        extent: How far out from the body any of those has reached since it stopped.
        covered_at: When one last stood on the very spot where the body is.
        departures: How many who had a place have gone about other business.
        evictions: How many have been pushed out of range since the last of those, and since the
            body stopped.
    """

    places: memoryview[float]

    def __init__(self) -> None:
        self.places = zeros(FLOATS * MOST, np.float64)
        self.count = self.holders = self.departures = self.evictions = 0
        self.claimed_at = self.held_at = self.covered_at = -1.0
        self.extent = 0.0

    def claim(self, x: float, y: float, radius: float, now: float, is_outside: bool) -> None:
        if now != self.claimed_at:
            self.count, self.holders, self.claimed_at = 0, 0, now
        if not is_outside:
            self.holders, self.held_at = self.holders + 1, now
        if self.count < MOST:
            at = FLOATS * self.count
            self.places[at], self.places[at + 1] = x, y
            self.places[at + 2], self.places[at + 3] = radius, is_outside
            self.count += 1

    def is_tight(self) -> bool:
        """Tell whether squeezing in would only push another out, who would do the same."""
        return self.evictions >= SHOVING

    def is_free(self, x: float, y: float, radius: float, squeeze: float, away: float) -> bool:
        """Tell whether a disc would be clear of those claims, were all shrunk by `squeeze`.

        One that is not in range counts if it is nearer the place than `away`, the asker's distance.
        """
        for index in range(self.count):
            at = FLOATS * index
            dx, dy = self.places[at] - x, self.places[at + 1] - y
            squared, apart = dx * dx + dy * dy, (self.places[at + 2] + radius) * squeeze
            if squared < apart * apart and (
                not self.places[at + 3] or math.sqrt(squared) < away - NEARER * radius
            ):
                return False
        return True
