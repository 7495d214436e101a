"""Dodge: the least change of velocity by which one disc misses another."""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import TINY

DEAD_AHEAD = 0.02  # The slope within which a neighbour counts as straight ahead.


class Dodge:
    """(`x`, `y`) is the direction of the dodge that was last found, as a unit vector."""

    def find(
        self,
        dx: float,
        dy: float,
        apart: float,
        vx: float,
        vy: float,
        horizon: float,
        swerves: bool,
    ) -> float:
        """Return the least change to a relative velocity that misses a disc until `horizon`.

        The disc is at (`dx`, `dy`), and its radius is `apart`.

        The change is along (`x`, `y`), and is negative if there is room to spare. This is ORCA's
        construction, but a body that `swerves` goes round the disc rather than slowing down.
        """
        squared = dx * dx + dy * dy
        if squared <= apart * apart:
            distance = math.sqrt(squared) + TINY
            self.x, self.y = -dx / distance, -dy / distance
            return (apart - distance) / horizon - self.x * vx - self.y * vy
        rim_x, rim_y = vx - dx / horizon, vy - dy / horizon
        toward, rim = rim_x * dx + rim_y * dy, rim_x * rim_x + rim_y * rim_y
        hits = rim * horizon * horizon < apart * apart
        if toward < 0 and toward * toward > apart * apart * rim and not (hits and swerves):
            rim = math.sqrt(rim)
            self.x, self.y = rim_x / rim, rim_y / rim
            return apart / horizon - rim
        # Dead ahead, both keep to the right.
        leg = math.sqrt(squared - apart * apart)
        if dx * vy - dy * vx <= DEAD_AHEAD * (dx * vx + dy * vy):
            leg = -leg
        self.x, self.y = (-dx * apart - dy * leg) / squared, (-dy * apart + dx * leg) / squared
        return -self.x * vx - self.y * vy
