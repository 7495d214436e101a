"""PlatformGoal: what some runners are after, or running from."""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.locomotion.targets.hit_box import HitBox
from navmesh_grid.kernels.locomotion.targets.hull import Hull
from navmesh_grid.kernels.locomotion.targets.range import STILL_TOUCHING
from navmesh_grid.kernels.platforms.field import Field
from navmesh_grid.kernels.platforms.level import Level

HEAD_START = 1.2  # Running past the safe distance saves stopping and starting at its edge.


class PlatformGoal:
    """The planner keeps it up to date.

    Attributes:
        x: With `y`, the point, or the position of the body.
        is_body: It is a body, whose hit box is `body`.
        hull: The runners' own hit box, measured from a runner's position.
        pace: How far across the body has gone in each of its last ticks.
        aloft: How high it is above where it will land, if a jump could have taken it there.
        field: The way there, or away. It is None until there is one.
        fallbacks: By chain, the field for those who cannot get there.
    """

    def __init__(self, level: Level, hull: Hull, body: HitBox | None, is_threat: bool) -> None:
        self.level, self.hull, self.is_threat, self.x, self.y = level, hull, is_threat, INF, INF
        self.body: HitBox = body  # type: ignore[assignment]
        self.is_body = body is not None
        self.pace = self.aloft = 0.0
        self.field: Field = None  # type: ignore[assignment]
        self.fallbacks: dict[int, Field] = {}

    def is_met(self, x: float, y: float, within: float, was_met: bool) -> bool:
        """Tell whether a position will do: near enough or, for a threat, far enough away."""
        level, body, dx, dy = self.level, self.body, x - self.x, y - self.y
        distance = math.sqrt(dx * dx + dy * dy)
        if self.is_threat:
            return distance >= (within if was_met else within * HEAD_START)
        if not self.is_body:
            return distance <= within and within > 0
        if distance >= within:
            dx, dy, widest = x - body.x, y - body.y, STILL_TOUCHING * was_met
            if math.sqrt(dx * dx + dy * dy) > body.extent + self.hull.extent + widest:
                return False
            if body.gap_to(self.hull, x, y) >= widest:
                return False
        x, y = x + level.body.left + level.width / 2, y + level.body.bottom + level.height / 2
        return level.is_clear(x, y, body.x, body.y)

    def will_land_by(self, x: float, y: float, within: float) -> bool:
        """Tell whether the body is in the air, and will come down in range of a position."""
        return self.aloft > 0 and self.is_met(x, y + self.aloft, within, True)
