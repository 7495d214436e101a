"""The places round a body that its chasers hold."""

from __future__ import annotations

import math

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros

# How many claims it keeps, of those in range and of others. The rest count for nothing.
MOST_HOLDERS = 512
MOST_OUTSIDE = 128
FLOATS = 4  # A place's x, y and radius, and 1 if the one who is there is not in range.
NEARER = 0.25  # In radii: how much nearer a place one who wants it must be, to come first.
SHOVING = 4  # Evictions that show a ring to be as full as it can be.


class Ring:
    """Those who are near claim their places again in each step. All who chase a body share it.

    Attributes:
        holders: How many of the claims are of those in range, and `held_at` when one last was.
        extent: How far out from the body any of those has reached of late.
        covered_at: When one last stood on the very spot where the body is.
        departures: How many who had a place have gone about other business.
        evictions: How many its own chasers have pushed out of range, since anything else happened.
    """

    places: memoryview[float]

    def __init__(self) -> None:
        self.places = zeros(FLOATS * (MOST_HOLDERS + MOST_OUTSIDE), np.float64)
        self.count = self.holders = self.departures = self.evictions = 0
        self.claimed_at = self.held_at = self.covered_at = -1.0
        self.extent = 0.0

    def claim(self, x: float, y: float, radius: float, now: float, is_outside: bool) -> None:
        if now != self.claimed_at:
            self.count, self.holders, self.claimed_at = 0, 0, now
        if is_outside:
            has_room = self.count - min(self.holders, MOST_HOLDERS) < MOST_OUTSIDE
        else:
            has_room, self.holders, self.held_at = (
                self.holders < MOST_HOLDERS,
                self.holders + 1,
                now,
            )
        if has_room:
            at = FLOATS * self.count
            self.places[at], self.places[at + 1] = x, y
            self.places[at + 2], self.places[at + 3] = radius, is_outside
            self.count += 1

    def note_departure(self) -> None:
        self.departures += 1
        self.start_afresh()

    def start_afresh(self) -> None:
        """Forget how tight it is and how far it reaches."""
        self.evictions, self.extent = 0, 0.0

    def is_tight(self) -> bool:
        """Tell whether squeezing in would only push another out, who would do the same."""
        return self.evictions >= SHOVING

    def is_free(self, x: float, y: float, radius: float, squeeze: float, away: float) -> bool:
        """Tell whether a disc would be clear of those claims, were all shrunk by `squeeze`.

        The asker is `away` from the place. One that is not in range counts only if it is nearer.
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
