"""RunnerRange: how near its goal a runner must be, measured as the game measures it."""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.targets.range import BITE, SHORT, SLACK, STILL_TOUCHING
from navmesh_grid.kernels.platforms.running.goal import PlatformGoal
from navmesh_grid.kernels.platforms.spots import Spot

STEPS_CLEAR = 2.0  # How many of its steps a companion stays clear of its leader, at the least.


class RunnerRange:
    """The attributes are those of `Range`, and so are the kinds.

    Args:
        farthest: For a companion, a number below 0 means the usual distance.
        is_solid: The runner is a wall to the player, whose engine would throw it out of a contact.
    """

    def __init__(
        self, goal: PlatformGoal, kind: int, nearest: float, farthest: float, is_solid: bool
    ) -> None:
        self.goal, self.stops_short = goal, is_solid and kind == codes.CHASE
        self.level = self.goal.level
        self.kind, self.nearest, self.farthest = kind, nearest, farthest
        if self.kind == codes.FOLLOW:
            gap = self.level.width if self.farthest < 0 else STEPS_CLEAR * self.level.speed
            self.farthest = max(self.farthest, self._distance_at(gap))

    def _distance_at(self, gap: float) -> float:
        """Return the greatest distance at which two that stand on one floor have some gap."""
        ours, body = self.goal.hull, self.goal.body
        theirs = body.hulls[0]
        across = max(
            theirs.right + body.anchor_x - ours.left, ours.right - theirs.left - body.anchor_x
        )
        up = theirs.bottom + body.anchor_y - ours.bottom
        return math.sqrt((across + gap) * (across + gap) + up * up)

    def pursues(self) -> bool:
        """Tell whether it goes after a body or a thing, and not to a point or away."""
        return self.kind >= codes.CHASE

    def is_met(self, x: float, y: float, stays: bool) -> bool:
        """Tell whether a position will do. A runner that `stays` is allowed a wider gap."""
        goal, slack = self.goal, STILL_TOUCHING * (stays or self.stops_short)
        if self.kind == codes.APPROACH:
            return goal.gap_from(x, y, self.farthest + slack) < self.farthest + slack
        distance = goal.distance_from(x, y)
        if self.kind == codes.FLEE:
            return distance >= (self.nearest if stays else self.farthest)
        if self.kind == codes.ZONE:
            return distance <= self.farthest and self.farthest > 0
        is_near = distance < self.farthest or goal.gap_from(x, y, slack) < slack
        return is_near and goal.is_seen_from(x, y)

    def is_too_near(self, x: float, y: float) -> bool:
        """Tell whether a position is well inside an archer's least distance."""
        least = self.nearest - SLACK * self.level.width / 2
        return self.kind == codes.CHASE and self.goal.distance_from(x, y) < least

    def is_nearby(self, x: float, y: float) -> bool:
        """Tell whether an archer or a companion is within a body's width of its range."""
        keeps_distance = self.kind == codes.FOLLOW or (
            self.kind == codes.CHASE and self.nearest > 0
        )
        return keeps_distance and self.goal.distance_from(x, y) < self.farthest + self.level.width

    def will_land_by(self, x: float, y: float) -> bool:
        """Tell whether the body is in the air, and will come down in range of a position."""
        return self.goal.aloft > 0 and self.is_met(x, y + self.goal.aloft, True)

    def side_of(self, spot: Spot, x: float, y: float) -> int:
        """Return 1 if a position is beyond the goal along a spot's chain, or else -1."""
        goal, hull = self.goal, self.goal.hull
        if not self.pursues() or self.nearest > 0:
            return 1 if spot.along(x - goal.x, y - goal.y) > 0 else -1
        dx = x + (hull.left + hull.right) / 2 - goal.body.x
        return 1 if spot.along(dx, y + (hull.bottom + hull.top) / 2 - goal.body.y) > 0 else -1

    def ring(self, spot: Spot, x: float, y: float, side: int) -> float:
        """Return the place on one side that an archer must not pass, or else infinity."""
        goal = self.goal
        if self.kind != codes.CHASE or self.nearest == 0:
            return INF
        radius = min(self.nearest, self.farthest - BITE * STILL_TOUCHING)
        off = spot.across(x - goal.x, y - goal.y)
        if abs(off) >= radius:
            return INF
        return spot.along(goal.x, goal.y) + side * math.sqrt(radius * radius - off * off)

    def inner_slot(self, spot: Spot, side: int) -> float:
        """Return the nearest place to the body at which a pursuer stands, on one side of it."""
        goal, ours, edge = self.goal, self.goal.hull, -INF
        if self.kind == codes.CHASE and self.nearest > 0:
            return spot.along(goal.x, goal.y) + side * self.nearest
        for theirs in goal.body.hulls:
            across = theirs.right - ours.left if side > 0 else ours.right - theirs.left
            up = theirs.top - ours.bottom if side > 0 else ours.top - theirs.bottom
            edge = max(edge, spot.along(across, up))
        edge += self.farthest if self.kind == codes.APPROACH else 0.0
        edge += STEPS_CLEAR * self.level.speed if self.kind == codes.FOLLOW else 0.0
        edge += (SHORT + BITE) * STILL_TOUCHING if self.stops_short else 0.0
        return spot.along(goal.body.x, goal.body.y) + side * (edge - BITE * STILL_TOUCHING)

    def longest_step(self, x: float, y: float) -> float:
        """Return how far a runner may go at once. It leaves just the gap that it was asked to."""
        if self.stops_short:
            gap = self.goal.gap_from(x, y, self.level.speed + STILL_TOUCHING)
            return gap - SHORT * STILL_TOUCHING if gap >= STILL_TOUCHING else INF
        if self.kind != codes.APPROACH:
            return INF
        beyond = self.goal.gap_from(x, y, self.farthest + self.level.speed) - self.farthest
        return beyond + BITE * STILL_TOUCHING if beyond >= 0 else INF
