"""Hull: a convex outline, and the gap between two of them.

Two hulls overlap unless a side of one separates them. Arcade's `check_for_collision` makes the same
test, so it agrees whenever the gap is below zero.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from navmesh_grid.kernels.core.buffers import buffer_of
from navmesh_grid.kernels.core.numbers import INF, TINY
from navmesh_grid.kernels.floors.vectors import length_of, nearest_share

# Between hulls that are nearer than this, the line from point to point is an error of rounding.
# Arcade 4's engines do leave a body this near a wall.
TOUCHING_GAP = 1e-6


class Hull:
    """Some corners in anticlockwise order, widened by a radius. A disc has one corner.

    Attributes:
        extent: How far it reaches from its origin.
        inner: Half the shorter side of its box.
        left: With `right`, `bottom` and `top`, the box that holds it.
        near_x: With `near_y`, the point that `distance_to` last found.
        normal_x: With `normal_y`, the direction in which the last `gap_to` grows fastest.
    """

    xs: memoryview[float]
    ys: memoryview[float]

    def __init__(self, corners: Sequence[tuple[float, float]], radius: float) -> None:
        xs, ys = zip(*corners, strict=True)
        self.xs, self.ys = buffer_of(np.array(xs), np.float64), buffer_of(np.array(ys), np.float64)
        self.count, self.radius = len(xs), radius
        self.left, self.right = min(xs) - radius, max(xs) + radius
        self.bottom, self.top = min(ys) - radius, max(ys) + radius
        self.inner = min(self.right - self.left, self.top - self.bottom) / 2
        self.extent = self.near_x = self.near_y = self.normal_x = self.normal_y = 0.0
        for corner in range(self.count):
            x, y = self.xs[corner], self.ys[corner]
            self.extent = max(self.extent, length_of(x, y) + radius)

    def distance_to(self, x: float, y: float) -> float:
        """Return how far a point is from the polygon of the corners, or 0 if it is inside."""
        least, is_inside, last = INF, self.count > 2, self.count - 1
        self.near_x, self.near_y = self.xs[0], self.ys[0]
        for corner in range(self.count):
            from_x, from_y = self.xs[last], self.ys[last]
            dx, dy, last = self.xs[corner] - from_x, self.ys[corner] - from_y, corner
            is_inside = is_inside and dx * (y - from_y) >= dy * (x - from_x)
            share = nearest_share(x - from_x, y - from_y, dx, dy)
            near_x, near_y = from_x + dx * share, from_y + dy * share
            squared = (x - near_x) * (x - near_x) + (y - near_y) * (y - near_y)
            if squared < least:
                least, self.near_x, self.near_y = squared, near_x, near_y
        if is_inside:
            least, self.near_x, self.near_y = 0.0, x, y
        return math.sqrt(least)

    def gap_to(self, other: Hull, x: float, y: float) -> float:
        """Return the gap to another hull whose origin is at a point. An overlap is negative."""
        gap, theirs = self._separation(other, x, y), other._separation(self, -x, -y)
        if theirs > gap:
            gap, self.normal_x, self.normal_y = theirs, -other.normal_x, -other.normal_y
        if not -INF < gap < TOUCHING_GAP:
            gap, theirs = self._nearest(other, x, y), other._nearest(self, -x, -y)
            if theirs < gap:
                gap, self.normal_x, self.normal_y = theirs, -other.normal_x, -other.normal_y
        return gap - self.radius - other.radius

    def _separation(self, other: Hull, x: float, y: float) -> float:
        """Return how far another hull's corners all lie beyond the side that parts them best."""
        most, last = -INF, self.count - 1
        self.normal_x, self.normal_y = 1.0, 0.0
        for corner in range(self.count if self.count > 1 else 0):
            out_x, out_y = self.ys[corner] - self.ys[last], self.xs[last] - self.xs[corner]
            length, least, last = length_of(out_x, out_y) + TINY, INF, corner
            for index in range(other.count):
                dx, dy = other.xs[index] + x - self.xs[last], other.ys[index] + y - self.ys[last]
                least = min(least, (dx * out_x + dy * out_y) / length)
            if least > most:
                most, self.normal_x, self.normal_y = least, out_x / length, out_y / length
        return most

    def _nearest(self, other: Hull, x: float, y: float) -> float:
        """Return the distance to the nearest of another hull's corners."""
        least = INF
        for index in range(other.count):
            at_x, at_y = other.xs[index] + x, other.ys[index] + y
            distance = self.distance_to(at_x, at_y)
            if 0 < distance < least:
                self.normal_x = (at_x - self.near_x) / distance
                self.normal_y = (at_y - self.near_y) / distance
            least = min(least, distance)
        return least
