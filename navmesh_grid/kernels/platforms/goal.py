"""PlatformGoal: what some runners are after, or running from."""

from __future__ import annotations

import math

from navmesh_grid.kernels.platforms.field import Field
from navmesh_grid.kernels.platforms.level import Level

# Shares of the distance at which two boxes touch. Hit boxes have their corners cut off, so a chaser
# goes on until the boxes overlap well.
CLOSES_TO = 0.75
STILL_TOUCHES = 0.95
SLACK = 0.1  # In the body's widths: how far out of range a resting runner may be and stay.
HEAD_START = 1.2  # Running past the safe distance saves stopping and starting at its edge.


class PlatformGoal:
    """The planner keeps it up to date.

    Attributes:
        x: With `y`, the point, or the position of the body.
        is_body: It is a body, whose box has its middle at (`middle_x`, `middle_y`).
        pace: How far across the body has gone in each of its last ticks.
        aloft: How high it is above where it will land, if a jump could have taken it there.
        field: The way there, or away. It is None until there is one.
        fallbacks: By chain, the field for those who cannot get there.
    """

    def __init__(self, level: Level, x: float, y: float, is_body: bool, is_threat: bool) -> None:
        self.level, self.x, self.y, self.is_body, self.is_threat = level, x, y, is_body, is_threat
        self.middle_x = self.middle_y = self.half_width = self.half_height = 0.0
        self.pace = self.aloft = 0.0
        self.field: Field = None  # type: ignore[assignment]
        self.fallbacks: dict[int, Field] = {}

    def is_met(self, x: float, y: float, within: float, was_met: bool) -> bool:
        """Tell whether a position will do: near enough or, for a threat, far enough away.

        A body that has been caught does not get away by hopping on the spot.
        """
        is_met = self._is_met(x, y, within, was_met)
        return is_met or (
            was_met and self.aloft > 0 and self._is_met(x, y + self.aloft, within, True)
        )

    def _is_met(self, x: float, y: float, within: float, was_met: bool) -> bool:
        level, dx, dy = self.level, x - self.x, y - self.y
        distance = math.sqrt(dx * dx + dy * dy)
        if self.is_threat:
            return distance >= (within if was_met else within * HEAD_START)
        if not self.is_body:
            return distance <= within and within > 0
        x, y = x + level.body.left + level.width / 2, y + level.body.bottom + level.height / 2
        share = STILL_TOUCHES if was_met else CLOSES_TO
        touches = abs(x - self.middle_x) <= share * (self.half_width + level.width / 2)
        touches = touches and abs(y - self.middle_y) <= share * (
            self.half_height + level.height / 2
        )
        is_near = within > 0 and distance <= within + SLACK * level.width * was_met
        return (touches or is_near) and level.is_clear(x, y, self.middle_x, self.middle_y)
