"""Which way a body faces and whether it is walking, steadily enough to pick its animation."""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.locomotion.pose import Pose

# Directions, clockwise.
UP = 0
RIGHT = 1
DOWN = 2
LEFT = 3

HOLD = 0.2  # Seconds for which a direction lasts, at the least.
LOYALTY = 0.6  # The cosine up to which a heading may stray from its direction: a little past 45°.
EVEN = 1 - 1e-6  # Between two axes that tie but for rounding, left and right win.
SMOOTHING = 0.08  # Seconds over which its motion is averaged.
BRISK = 0.25  # The share of its pace at which it counts as walking.
GRACE = 0.15  # Seconds for which it still does once it has slowed.


class Gait:
    """Follows a pose's motion, a frame at a time.

    Attributes:
        heading_x: With `heading_y`, the unit vector of the way that it faces.
        direction: The nearest of four to that, or one that is nearly as near.
        is_looking: It has been told which way to face, and has not walked since.
    """

    def __init__(self, heading_x: float, heading_y: float) -> None:
        self.drift_x = self.drift_y = 0.0  # Its averaged velocity, in paces.
        self.held, self.slow_for, self.is_walking = HOLD, GRACE, False
        self.heading_x, self.heading_y, self.is_looking = heading_x, heading_y, False
        self.direction = self._nearest()

    def face(self, dx: float, dy: float, at_once: bool) -> None:
        """Look along a vector. Unless `at_once`, the direction follows when it has held enough."""
        longer = max(abs(dx), abs(dy))
        if 0 < longer < INF:
            dx, dy = dx / longer, dy / longer  # The square of a far point's distance overflows.
            length = math.sqrt(dx * dx + dy * dy)
            self.heading_x, self.heading_y, self.is_looking = dx / length, dy / length, True
            if at_once:
                self._turn()

    def follow(self, pose: Pose, seconds: float, elapsed: float) -> None:
        """Take in a pose's motion in a frame of `seconds`, of which `elapsed` are new."""
        self.held += elapsed
        dx, dy = (0.0, 0.0) if pose.shoved else (pose.moved_x, pose.moved_y)
        brisk = False
        if dx != 0 or dy != 0:
            length = math.sqrt(dx * dx + dy * dy)
            stride = max(pose.pace * seconds, length)
            brisk = length > BRISK * stride
            weight = seconds / (seconds + SMOOTHING) if self.is_walking else 1.0
            self.drift_x += (dx / stride - self.drift_x) * weight
            self.drift_y += (dy / stride - self.drift_y) * weight
            drift = math.sqrt(self.drift_x * self.drift_x + self.drift_y * self.drift_y)
            if brisk and drift > BRISK:
                self.heading_x, self.heading_y = self.drift_x / drift, self.drift_y / drift
                self.is_looking = False
        if pose.is_looking:
            self.face(pose.look_x - pose.x, pose.look_y - pose.y, False)
        if (brisk or self.is_looking) and self.held >= HOLD and self._alignment() < LOYALTY:
            self._turn()
        self.slow_for = 0.0 if brisk else self.slow_for + elapsed
        if pose.halted or pose.shoved:
            self.slow_for, pose.halted = GRACE, False
        self.is_walking = self.slow_for < GRACE

    def halt(self) -> None:
        self.slow_for, self.is_walking = GRACE, False

    def _alignment(self) -> float:
        """Return the cosine between its heading and its direction."""
        # By arithmetic, since a processor cannot predict which way each of a crowd faces.
        sideways = self.direction & 1
        along = self.heading_x * sideways + self.heading_y * (1 - sideways)
        return along * (1 - 2 * (self.direction >= DOWN))

    def _turn(self) -> None:
        if self._nearest() != self.direction:
            self.direction, self.held = self._nearest(), 0.0

    def _nearest(self) -> int:
        if abs(self.heading_x) >= abs(self.heading_y) * EVEN:
            return RIGHT if self.heading_x > 0 else LEFT
        return UP if self.heading_y > 0 else DOWN
