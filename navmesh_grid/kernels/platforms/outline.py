"""A hit box, and whether the one body of a level overlaps it.

The answer is that of Arcade's separating-axis test, to the last bit, and touching is not
overlapping. Each slanted axis is worked out once, so the test itself is needed only at a graze.
"""

from __future__ import annotations

import math

import numpy as np

from navmesh_grid.kernels.core.buffers import buffer_of
from navmesh_grid.kernels.core.numbers import INF

GRAZE = 1e-6  # An overlap or a gap so small that rounding could decide it.
# The numbers of an axis: its unit vector, then the stretch of it in which the two overlap.
AXIS_WORDS = 4
LOW = 2
HIGH = 3

Point = tuple[float, float]


class Outline:
    """A polygon, whose points are measured from its sprite's position.

    Args:
        body: The body's outline, which this is tested against. None for the body's own outline.

    Attributes:
        is_void: It has no sides, or a side of no length. To Arcade, nothing overlaps it.
    """

    xs: memoryview[float]
    ys: memoryview[float]
    axes: memoryview[float]

    def __init__(self, points: list[Point], body: Outline | None) -> None:
        corners = np.array(points, float).reshape(-1, 2)
        sides = np.roll(corners, -1, axis=0) - corners
        self.count = len(corners)
        self.is_void = not (self.count and sides.any(axis=1).all())
        self.xs, self.ys = buffer_of(corners[:, 0], float), buffer_of(corners[:, 1], float)
        self.left, self.right = min(self.xs, default=0.0), max(self.xs, default=0.0)
        self.bottom, self.top = min(self.ys, default=0.0), max(self.ys, default=0.0)
        self.slants = [(dy, -dx) for dx, dy in sides.tolist() if dx and dy]
        self.body: Outline = body  # type: ignore[assignment]
        self.axes = buffer_of(() if body is None else self._list_axes(), float)

    def _list_axes(self) -> list[tuple[float, float, float, float]]:
        axes = {}
        for nx, ny in self.slants + self.body.slants:
            length = math.copysign(math.sqrt(nx * nx + ny * ny), ny)
            nx, ny = nx / length, ny / length
            low = self.least(nx, ny, 0, 0) + self.body.least(-nx, -ny, 0, 0)
            high = -self.least(-nx, -ny, 0, 0) - self.body.least(nx, ny, 0, 0)
            axes[nx, ny] = nx, ny, low, high
        return list(axes.values())

    def least(self, nx: float, ny: float, x: float, y: float) -> float:
        """Return its lowest projection on a vector, when it is at a position."""
        least = INF
        for index in range(self.count):
            least = min(least, nx * (self.xs[index] + x) + ny * (self.ys[index] + y))
        return least

    def overlaps(self, x: float, y: float, body_x: float, body_y: float, depth: float) -> bool:
        """Tell whether the body overlaps it, given that their boxes do by some depth."""
        for index in range(len(self.axes) // AXIS_WORDS):
            axis = AXIS_WORDS * index
            along = self.axes[axis] * (body_x - x) + self.axes[axis + 1] * (body_y - y)
            depth = min(depth, along - self.axes[axis + LOW], self.axes[axis + HIGH] - along)
            if depth < -GRAZE:
                return False
        return depth > GRAZE or not (
            self.body.has_side_between(body_x, body_y, self, x, y)
            or self.has_side_between(x, y, self.body, body_x, body_y)
        )

    def has_side_between(
        self, x: float, y: float, other: Outline, to_x: float, to_y: float
    ) -> bool:
        """Tell whether the normal of one of its sides parts it from another outline."""
        for first in range(self.count):
            second = first + 1 if first + 1 < self.count else 0
            nx = (self.ys[second] + y) - (self.ys[first] + y)
            ny = (self.xs[first] + x) - (self.xs[second] + x)
            if -self.least(-nx, -ny, x, y) <= other.least(nx, ny, to_x, to_y):
                return True
            if -other.least(-nx, -ny, to_x, to_y) <= self.least(nx, ny, x, y):
                return True
        return False

    def rest_height(self, dx: float) -> float:
        """Return the height at which the body rests on this outline, when `dx` to its right."""
        height = self.top - self.body.bottom
        for index in range(len(self.axes) // AXIS_WORDS):
            axis = AXIS_WORDS * index
            height = min(
                height, (self.axes[axis + HIGH] - self.axes[axis] * dx) / self.axes[axis + 1]
            )
        return height

    def cuts(self, x: float, y: float, dx: float, dy: float) -> bool:
        """Tell whether a line from a point, measured from its position, goes through it."""
        enters, leaves = 0.0, 1.0
        for first in range(self.count):
            second = first + 1 if first + 1 < self.count else 0
            nx, ny = self.ys[second] - self.ys[first], self.xs[first] - self.xs[second]
            low, high = self.least(nx, ny, -x, -y), -self.least(-nx, -ny, -x, -y)
            speed = nx * dx + ny * dy
            if speed != 0:
                enters = max(enters, min(low / speed, high / speed))
                leaves = min(leaves, max(low / speed, high / speed))
            elif low > 0 or high < 0:
                return False
        return enters < leaves
