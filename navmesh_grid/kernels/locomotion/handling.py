"""Handling: how fast a body can change its speed and its heading, and the speeds that follow."""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import INF, ROUNDING, SLIGHT
from navmesh_grid.kernels.floors.vectors import length_of

HALF_TURN = 3.141592653589793  # In radians.
PLANNED_SHARE = 0.8  # The share of its acceleration that a body plans with. The rest fixes errors.
LANDING_SHARE = 0.4  # A body's last step is at this share of the speed it can lose in a step.
CREEPING = 0.08  # Below this share of the speed that it can lose in a step, a body stands.
HAIRPIN = -0.1  # The cosine of the sharpest turn that a body takes without stopping.
# A body that turned on the circle through its aim would only just get there, and any error would
# put it in orbit. So it turns on a circle this many times smaller.
TIGHTER = 1.5
SPARE_ROOM = 1.25  # A body takes a turn only with this many times the room that it needs.
LEGS_OF_REVERSAL = 3.0  # To turn back, a body brakes, returns to where it was, and goes on.


class Corner:
    """How a body takes the corner that it is heading for. `Cornering` works this out."""

    def __init__(self) -> None:
        self.x = self.y = INF  # The corner.
        self.until = 0.0  # The fields below hold until the review at this time.
        self.speed = 0.0  # At the corner.
        self.lead = 0.0  # How far before the corner it may begin to turn.
        self.has_next = False  # It may go on without treading on the corner...
        self.next_x = self.next_y = 0.0  # ...to this point.
        self.costliest = 0.0  # The highest cost on the way from the corner to that point.
        self.turn_within = 0.0  # How far it may go before it must point straight at its aim.


class Handling:
    """The limits of a body that has an acceleration, or that moves only forwards.

    Attributes:
        acceleration: In world units a second squared, or infinity.
        turn_speed: In radians a second. It is infinite unless the body `is_forward_only`.
        vx: With `vy`, its velocity in the last step.
        heading_x: With `heading_y`, the unit vector in which such a body points.
        withheld_x: With `withheld_y`, the velocity that these limits have cost it in this step.
        has_turned: It goes only forwards, and its heading has changed in this frame.
        grip: The share of its acceleration that this frame's turn has left for changing speed.
        is_steered: The velocity for this step is the one that steering wanted, as nearly as can be.
        is_nudged: Others press on it in this step, so that even a tank may go sideways.
        is_clear: This step's move is known to meet no wall.
    """

    def __init__(self, acceleration: float, turn_speed: float) -> None:
        self.acceleration, self.turn_speed = acceleration, turn_speed
        self.is_forward_only = turn_speed < INF
        self.vx = self.vy = self.withheld_x = self.withheld_y = self.heading_x = 0.0
        self.heading_y = self.grip = 1.0
        self.corner = Corner()
        self.has_turned = self.is_nudged = self.is_steered = self.is_clear = False

    def speed(self) -> float:
        return length_of(self.vx, self.vy)

    def braking(self) -> float:
        """Return the acceleration that the body plans with."""
        return PLANNED_SHARE * self.acceleration

    def stopping_distance(self, speed: float) -> float:
        return speed * speed / (2 * self.braking())

    def approach_speed(self, distance: float, end_speed: float, seconds: float) -> float:
        """Return the greatest speed for a step, from which it can slow to another in a distance."""
        speed = distance / seconds
        if speed > self.landing_speed(seconds):
            change = self.braking() * seconds  # It begins to brake only after this step.
            squared = change * change + end_speed * end_speed + 2 * self.braking() * distance
            speed = min(speed, math.sqrt(squared) - change)
        return max(speed, end_speed)

    def landing_speed(self, seconds: float) -> float:
        """Return a speed from which the body can stop at once, even if the next step is shorter."""
        return LANDING_SHARE * self.braking() * seconds

    def least_speed(self, top_speed: float, seconds: float) -> float:
        """Return the speed below which the body stands, so that it does not creep for ever."""
        return min(SLIGHT * top_speed, CREEPING * self.braking() * seconds)

    def turning_speed(self, cosine: float, distance: float, swing: float) -> float:
        """Return the greatest speed for turning to a point, by the cosine of the turn.

        Args:
            distance: How far off the point is.
            swing: How far the body may stray from the line to the point.
        """
        if cosine > 1 - ROUNDING:
            return INF
        radius = distance / (2 * TIGHTER * math.sqrt(max(1 - cosine * cosine, ROUNDING)))
        radius = min(radius, swing / (1 - cosine))
        if cosine < HAIRPIN or radius == 0:
            return 0.0
        return min(math.sqrt(self.braking() * radius), self.turn_speed * radius)

    def run_for_turn(self, speed: float, cosine: float) -> float:
        """Return how far ahead the ground must be clear, for the body to turn or else to stop."""
        half_tangent = math.sqrt(max(1 - cosine, 0.0) / (1 + max(cosine, HAIRPIN)))
        turning = SPARE_ROOM * self.turning_radius(speed) * half_tangent
        return max(turning, self.stopping_distance(speed))

    def turning_radius(self, speed: float) -> float:
        return max(speed * speed / self.braking(), speed / self.turn_speed)

    def seconds_to_turn_back(self, distance: float) -> float:
        """Return how long the body may take to turn round and get some way, from a slow walk."""
        one_leg = math.sqrt(2 * distance / self.braking())
        return LEGS_OF_REVERSAL * one_leg + HALF_TURN / self.turn_speed
