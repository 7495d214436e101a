"""Sums on vectors that the floors and the walkers share."""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import TINY


def length_of(dx: float, dy: float) -> float:
    return math.sqrt(dx * dx + dy * dy)


def nearest_share(x: float, y: float, dx: float, dy: float) -> float:
    """Return how far from (0, 0) to (dx, dy) the place nearest (x, y) is, from 0 to 1."""
    return min(max((x * dx + y * dy) / (dx * dx + dy * dy + TINY), 0.0), 1.0)
