"""Lap: the positions through which a lift or a saw went, the last time that it came round."""

from __future__ import annotations

import math

import numpy as np

from navmesh_grid.kernels.core.buffers import buffer_of


class Lap:
    """One recorded lap, which never changes.

    Args:
        points: One for each tick, and at least two. The last is the same as the first.
        ticks: How long it lasts, which need not be a whole number.
    """

    xs: memoryview[float]
    ys: memoryview[float]

    def __init__(self, points: np.ndarray, ticks: float) -> None:
        self.xs, self.ys = buffer_of(points[:, 0], float), buffer_of(points[:, 1], float)
        self.ticks, self.steps = ticks, len(points) - 1

    def distance_to(self, x: float, y: float, tick: float) -> float:
        """Return how far a point is from its position at some time."""
        at_x, at_y = self.at(tick)
        return math.sqrt((at_x - x) * (at_x - x) + (at_y - y) * (at_y - y))

    def at(self, tick: float) -> tuple[float, float]:
        """Return the position at some time after its start, which may be in any later lap."""
        step = (tick / self.ticks - math.floor(tick / self.ticks)) * self.steps
        index = int(min(step, self.steps - 1.0))
        share = step - index
        return (
            self.xs[index] + (self.xs[index + 1] - self.xs[index]) * share,
            self.ys[index] + (self.ys[index + 1] - self.ys[index]) * share,
        )
