"""Sums on vectors that the floors and the walkers share."""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import TINY


def length_of(dx: float, dy: float) -> float:
    return math.sqrt(dx * dx + dy * dy)


def nearest_share(x: float, y: float, dx: float, dy: float) -> float:
    """Return how far from (0, 0) to (dx, dy) the place nearest (x, y) is, from 0 to 1."""
    return min(max((x * dx + y * dy) / (dx * dx + dy * dy + TINY), 0.0), 1.0)


def distance_to_line(x: float, y: float, a_x: float, a_y: float, b_x: float, b_y: float) -> float:
    """Return how far (x, y) is from the segment between two points."""
    dx, dy, x, y = b_x - a_x, b_y - a_y, x - a_x, y - a_y
    share = nearest_share(x, y, dx, dy)
    return length_of(x - dx * share, y - dy * share)


def nearest_on_line(
    point: tuple[float, float], start: tuple[float, float], end: tuple[float, float]
) -> tuple[float, float]:
    """Return the place nearest a point on the segment between two others."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    share = nearest_share(point[0] - start[0], point[1] - start[1], dx, dy)
    return start[0] + share * dx, start[1] + share * dy


def crosses_ray(x: float, y: float, a_x: float, a_y: float, b_x: float, b_y: float) -> bool:
    """Tell whether the segment between two points crosses the ray from (x, y) to the right.

    A point is inside a polygon if an odd number of its sides do.
    """
    return (a_y > y) != (b_y > y) and x < a_x + (y - a_y) / (b_y - a_y) * (b_x - a_x)
