"""Which way a body faces and whether it is walking, steadily enough to pick its animation.

A body that is on its own course faces along it at once. The motion of a body that dodges or is
nudged is averaged, and then each direction lasts for a while.
"""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import INF, TINY
from navmesh_grid.kernels.floors.vectors import length_of
from navmesh_grid.kernels.locomotion.pose import Pose

# Directions, clockwise.
UP = 0
RIGHT = 1
DOWN = 2
LEFT = 3

EIGHTHS = 8
EIGHTH_ANGLE = 0.7853981633974483  # In radians.

HOLD = 0.2  # Seconds for which a direction lasts, unless the body's course turns.
LOYALTY = 0.6  # The cosine up to which a heading may stray from its direction: a little past 45°.
EIGHTH_LOYALTY = 0.89  # The same among eight directions: a little past 22.5°.
EVEN = 1 - 1e-6  # Between two axes that tie but for rounding, left and right win.
OVERHEAD = 0.02  # The sine within which a heading is neither left nor right.
SMOOTHING = 0.08  # Seconds over which its motion is averaged.
BRISK = 0.25  # The share of its pace at which it counts as walking.
GRACE = 0.15  # Seconds for which it still counts as walking once it has slowed.


class Gait:
    """Follows a pose's motion, a frame at a time.

    Attributes:
        heading_x: With `heading_y`, the unit vector of the way that it faces.
        direction: The nearest of four to that, or one that is nearly as near.
        eighth: The same among eight, clockwise from up. Its vector is (`eighth_x`, `eighth_y`).
        is_looking: It has been told which way to face, and has not walked since.
        has_dodged: Its direction came from averaged motion, and so must last.
        kept_for: The seconds for which it faces that way even if it walks.
        is_sideways: It is seen from the side, so its direction is only ever left or right.
    """

    def __init__(self, heading_x: float, heading_y: float) -> None:
        self.drift_x = self.drift_y = 0.0  # Its averaged velocity, in paces.
        self.held, self.eighth_held, self.kept_for = HOLD, HOLD, 0.0
        self.slow_for, self.is_walking, self.has_dodged = GRACE, False, False
        self.heading_x, self.heading_y, self.is_looking = heading_x, heading_y, False
        self.is_sideways = False
        self.direction = self._nearest()
        self.set_eighth(self._nearest_eighth())

    def keep_sideways(self) -> None:
        if self.direction != LEFT and self.direction != RIGHT:
            self.direction = LEFT if self.heading_x < 0 else RIGHT
        self.is_sideways = True

    def set_eighth(self, eighth: int) -> None:
        self.eighth = eighth
        self.eighth_x = math.sin(eighth * EIGHTH_ANGLE)
        self.eighth_y = math.cos(eighth * EIGHTH_ANGLE)

    def face(self, dx: float, dy: float) -> None:
        """Look along a vector, and take the nearest directions to that."""
        if self._head(dx, dy):
            self.is_looking = True
            self._turn()
            self._turn_eighth()

    def keep(self) -> None:
        """Go on facing this way through the next frame and, if it is walking, a little longer."""
        self.kept_for = HOLD if self.is_walking else TINY

    def track(self, dx: float, dy: float) -> None:
        """Look along a vector that changes from frame to frame."""
        if self._head(dx, dy):
            self.is_looking = True
            self._review(0.0)

    def follow(self, pose: Pose, seconds: float, elapsed: float, is_led: bool) -> None:
        """Take in a pose's motion in a frame of `seconds`, of which `elapsed` are new.

        If it `is_led`, something else says which way it faces.
        """
        self.held, self.eighth_held = self.held + elapsed, self.eighth_held + elapsed
        is_led, self.kept_for = is_led or self.kept_for > 0, max(self.kept_for - elapsed, 0.0)
        dx, dy = (0.0, 0.0) if pose.shoved else (pose.moved_x, pose.moved_y)
        brisk = False
        if dx != 0 or dy != 0:
            length = length_of(dx, dy)
            stride = max(pose.pace * seconds, length)
            brisk = length > BRISK * stride or (pose.is_on_course and pose.handling is not None)
            weight = seconds / (seconds + SMOOTHING) if self.is_walking else 1.0
            self.drift_x += (dx / stride - self.drift_x) * weight
            self.drift_y += (dy / stride - self.drift_y) * weight
        if not is_led:
            self._follow_heading(pose, brisk)
        self.slow_for = 0.0 if brisk else self.slow_for + elapsed
        if pose.halted or pose.shoved:
            self.slow_for, pose.halted = GRACE, False
        self.is_walking = self.slow_for < GRACE

    def halt(self) -> None:
        self.slow_for, self.is_walking = GRACE, False

    def _follow_heading(self, pose: Pose, brisk: bool) -> None:
        if pose.is_looking:
            self.is_looking |= self._head(pose.look_x - pose.x, pose.look_y - pose.y)
        elif pose.is_on_course and not pose.shoved and self._head(pose.look_x, pose.look_y):
            self.drift_x, self.drift_y, self.is_looking = self.heading_x, self.heading_y, False
            self._review(HOLD * self.has_dodged)
            self.has_dodged &= self.held < HOLD
            return
        elif brisk and self.drift_x * self.drift_x + self.drift_y * self.drift_y > BRISK * BRISK:
            self._head(self.drift_x, self.drift_y)
            self.is_looking = False
        if brisk or self.is_looking:
            self._review(HOLD)
            self.has_dodged |= self.held == 0

    def _head(self, dx: float, dy: float) -> bool:
        """Set the heading from a vector, and tell whether that has a direction."""
        longer = max(abs(dx), abs(dy))
        if not 0 < longer < INF:
            return False
        dx, dy = dx / longer, dy / longer  # The square of a far point's distance overflows.
        length = length_of(dx, dy)
        self.heading_x, self.heading_y = dx / length, dy / length
        return True

    def _review(self, least_held: float) -> None:
        """Change each direction that the heading has left, if it has lasted for some seconds."""
        if self.held >= least_held and self._alignment() < LOYALTY:
            self._turn()
        alignment = self.heading_x * self.eighth_x + self.heading_y * self.eighth_y
        if self.eighth_held >= least_held and alignment < EIGHTH_LOYALTY:
            self._turn_eighth()

    def _alignment(self) -> float:
        """Return the cosine between its heading and its direction."""
        # By arithmetic, since a processor cannot predict which way each of a crowd faces.
        sideways = self.direction & 1
        along = self.heading_x * sideways + self.heading_y * (1 - sideways)
        return along * (1 - 2 * (self.direction >= DOWN))

    def _turn(self) -> None:
        if self._nearest() != self.direction:
            self.direction, self.held = self._nearest(), 0.0

    def _turn_eighth(self) -> None:
        if (eighth := self._nearest_eighth()) != self.eighth:
            self.set_eighth(eighth)
            self.eighth_held = 0.0

    def _nearest(self) -> int:
        if self.is_sideways and abs(self.heading_x) < OVERHEAD:
            return self.direction
        if self.is_sideways or abs(self.heading_x) >= abs(self.heading_y) * EVEN:
            return RIGHT if self.heading_x > 0 else LEFT
        return UP if self.heading_y > 0 else DOWN

    def _nearest_eighth(self) -> int:
        angle = math.atan2(self.heading_x, self.heading_y)
        eighth = int(angle / EIGHTH_ANGLE + EIGHTHS + 0.5)
        return eighth % EIGHTHS
