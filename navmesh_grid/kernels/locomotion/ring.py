"""Ring: the places round a target that its chasers hold."""

from __future__ import annotations

import math

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros

# How many claims it keeps, of chasers in range and of other chasers. The rest count for nothing.
MOST_HOLDERS = 512
MOST_OUTSIDE = 128
FLOATS = 4  # A place's x, y and radius, and 1 if the chaser there is out of range.
NEARER = 0.25  # In radii: how much nearer a place a chaser must be, to have first claim.
SHOVING = 4  # Evictions that show a ring to be as full as it can be.


class Ring:
    """All the chasers of one body share a ring. Those that are near claim a place in each step.

    Attributes:
        holders: How many of the claims are by chasers in range. `held_at` is when the last was.
        extent: How far out from the target any of those chasers has lately reached.
        covered_at: When a chaser last stood on the very spot where the target is.
        departures: How many chasers that had a place have been given other orders.
        evictions: How many chasers have been pushed out of range since anything else happened.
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
        has_room = self.count - min(self.holders, MOST_HOLDERS) < MOST_OUTSIDE
        if not is_outside:
            has_room, self.held_at = self.holders < MOST_HOLDERS, now
            self.holders += 1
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
        """Tell whether squeezing in would only push out another chaser."""
        return self.evictions >= SHOVING

    def is_free(self, x: float, y: float, radius: float, squeeze: float, away: float) -> bool:
        """Tell whether a disc would be clear of the claims, if all were shrunk by `squeeze`.

        The asker is `away` from the place. A chaser out of range counts only if it is nearer.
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
