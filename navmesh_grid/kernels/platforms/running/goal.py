"""PlatformGoal: what some runners are after, or running from."""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import INF, TINY
from navmesh_grid.kernels.locomotion.targets.hit_box import HitBox
from navmesh_grid.kernels.locomotion.targets.hull import Hull
from navmesh_grid.kernels.locomotion.targets.range import STILL_TOUCHING
from navmesh_grid.kernels.platforms.field import Field
from navmesh_grid.kernels.platforms.level import Level
from navmesh_grid.kernels.platforms.piece import Lift
from navmesh_grid.kernels.platforms.pilot import Pilot
from navmesh_grid.kernels.platforms.spots import Spot

LAST_STEPS = 1.5  # In spacings: how far from a spot a runner walks, to come up to a thing.
BEHIND_WALL = 1e5  # Ticks added to a side of a thing that is reached only through a wall.


class PlatformGoal:
    """A point, a body or a thing. The planner keeps the goal up to date.

    Attributes:
        x: With `y`, the point, or the position of the body or the thing.
        is_body: It is a body or a thing, whose hit box is `body`.
        subject: A number that is the same for all goals at one body or thing, on any level.
        is_turn: Nobody may stand beyond it, as where a pacing runner turns round.
        lift: None, unless it is a place on this lift: `share` of the way from its middle to an end.
        hull: The runners' own hit box, measured from a runner's position.
        pace: How far across the body has gone in each of its last ticks.
        aloft: How high it is above where it will land, if a jump could have taken it there.
        field: The way there, or away. It is None until there is one.
        fallbacks: By chain, the field for those who cannot get there.
    """

    def __init__(self, level: Level, hull: Hull, body: HitBox | None, is_threat: bool) -> None:
        self.level, self.hull, self.is_threat, self.x, self.y = level, hull, is_threat, INF, INF
        self.body: HitBox = body  # type: ignore[assignment]
        self.is_body, self.is_turn = body is not None, False
        self.pace, self.aloft, self.subject = 0.0, 0.0, 0
        self.lift: Lift = None  # type: ignore[assignment]
        self.share = 0.0
        self.field: Field = None  # type: ignore[assignment]
        self.fallbacks: dict[int, Field] = {}

    def distance_from(self, x: float, y: float) -> float:
        return math.sqrt((x - self.x) * (x - self.x) + (y - self.y) * (y - self.y))

    def gap_from(self, x: float, y: float, most: float) -> float:
        """Return the gap between the body and a runner, or infinity if it is well over a limit."""
        dx, dy = x - self.body.x, y - self.body.y
        if math.sqrt(dx * dx + dy * dy) > self.body.extent + self.hull.extent + most:
            return INF
        return self.body.gap_to(self.hull, x, y)

    def is_seen_from(self, x: float, y: float) -> bool:
        """Tell whether no wall lies between the middle of a runner and that of the body."""
        hull = self.hull
        x, y = x + (hull.left + hull.right) / 2, y + (hull.bottom + hull.top) / 2
        return self.level.is_clear(x, y, self.body.x, self.body.y)

    def nearest_point(self, x: float, y: float) -> tuple[float, float]:
        """Return the point of the thing that is nearest to the middle of a runner."""
        hull, body = self.hull, self.body
        body.distance_to(x + (hull.left + hull.right) / 2, y + (hull.bottom + hull.top) / 2)
        return body.x + body.nearest.near_x, body.y + body.nearest.near_y

    def has_side_seen_from(self, x: float, y: float) -> bool:
        """Tell whether no wall lies between a runner and the thing, which may be a wall itself."""
        hull = self.hull
        to_x, to_y = self.nearest_point(x, y)
        x, y = x + (hull.left + hull.right) / 2, y + (hull.bottom + hull.top) / 2
        length = math.sqrt((to_x - x) * (to_x - x) + (to_y - y) * (to_y - y))
        share = max(length - STILL_TOUCHING, 0.0) / (length + TINY)
        return self.level.is_clear(x, y, x + (to_x - x) * share, y + (to_y - y) * share)

    def last_step_from(self, spot: Spot, within: float) -> float:
        """Return the place on a spot's chain to make for, so as to come `within` the thing."""
        here = spot.along(spot.x, spot.y)
        if self.gap_from(spot.x, spot.y, within) < within:
            return here
        x, y = self.nearest_point(spot.x, spot.y)
        hull, steps = self.hull, LAST_STEPS * self.level.spacing
        ahead = (
            spot.along(x - (hull.left + hull.right) / 2, y - (hull.bottom + hull.top) / 2) - here
        )
        return here + min(max(ahead, -steps), steps)

    def seed_sides(self, field: Field, pilot: Pilot, within: float) -> None:
        """Seed a field with the spots from which a runner comes `within` the thing."""
        level, spots, body = self.level, field.spots, self.body
        field.has_sides, near = True, within + STILL_TOUCHING + LAST_STEPS * level.spacing
        reach = body.extent + self.hull.extent + near
        for spot in spots.between(body.x - reach, body.x + reach):
            if self.gap_from(spot.x, spot.y, near) < near and self._comes_up(pilot, spot, within):
                field.seed(
                    spot.index, BEHIND_WALL * (not self.has_side_seen_from(pilot.x, pilot.y))
                )

    def _comes_up(self, pilot: Pilot, spot: Spot, within: float) -> bool:
        """Walk the last step from a spot. Tell if it ends `within` the thing, or at its wall."""
        place, before = self.last_step_from(spot, within), INF
        pilot.stand_at(spot.x, spot.y)
        while pilot.can_halt(spot.y - self.level.spacing):
            gap = self.gap_from(pilot.x, pilot.y, within + 2 * LAST_STEPS * self.level.spacing)
            if gap < within or gap >= before:
                return gap < within + STILL_TOUCHING * (pilot.pressed != 0)
            before = gap
            pilot.steer_along(spot, place)
        return False
