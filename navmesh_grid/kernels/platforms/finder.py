"""Finder: the place to stand that a point means, or that a body in flight will come down on."""

from __future__ import annotations

from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.body import FOOTING
from navmesh_grid.kernels.platforms.pilot import Pilot
from navmesh_grid.kernels.platforms.spots import Move, Spots

NUDGES = 48  # In how many steps a position is moved out of a wall.
CLEAR = 0.5  # World units by which a drop starts above a point, which may be a hair in the ground.


class Finder:
    """Each method returns a spot or `NOWHERE`, and leaves the exact position in `x` and `y`."""

    def __init__(self, spots: Spots) -> None:
        self.spots, self.level, self.pilot = spots, spots.level, Pilot(spots)
        self.x = self.y = 0.0

    def beneath(self, x: float, y: float) -> int:
        """Find the ground under a point, or the ladder at it. Lifts do not count.

        A point that is above a one-way platform means its top, unless the body stands there.
        """
        level = self.level
        level.shown = []
        plank = level.first(platforms.ONE_WAY, x, y)
        if (
            plank is not None
            and y > plank.y + plank.outline.top
            and not level.has_floor(x, y, FOOTING)
        ):
            y = plank.rest_y(x)
        index = self._come_down(x, y, 0.0, 0.0)
        self.level.show_all_lifts()
        return index

    def landing(self, x: float, y: float, vx: float, vy: float) -> int:
        """Find where a body will land if it goes on as it is, or else if it drops.

        One that is deep in a wall is first thrown out of it, as by the engine.
        """
        if not self._fit(x, y, vy):
            self.pilot.place(x, y, vy)
            self.pilot.get_free()
            x, y = self.pilot.x, self.pilot.y
        self.level.show_lifts_near(x, y)
        self.pilot.haste = 1.0
        is_standing = vy <= 0 and self.level.has_floor(x, y, 2 * self.level.speed)
        index = platforms.NOWHERE if is_standing else self._come_down(x, y, vx, vy)
        if index < 0:
            for lift in self.level.shown:
                lift.come_back()
            index = self._come_down(x, y, 0.0, 0.0)
        self.pilot.haste = 0.0
        self.level.show_all_lifts()
        return index

    def _come_down(self, x: float, y: float, vx: float, vy: float) -> int:
        pilot, self.x, self.y = self.pilot, x, y
        pilot.future = 0
        if not self._fit(x, y, vy):
            return platforms.NOWHERE
        index = platforms.NOWHERE
        if pilot.kinds & platforms.LADDER and not pilot.can_jump():
            index = self.spots.nearest(platforms.RUNG, pilot.x, pilot.y)
        elif pilot.can_jump() and pilot.kinds & platforms.LADDER:
            index = self.spots.nearest(platforms.GROUND, pilot.x, pilot.y)
        if index < 0:
            pilot.begin(Move(platforms.STEP, 0, 0, pilot.x, -1), platforms.NOWHERE)
            index = platforms.FLYING
            while index == platforms.FLYING:
                pilot.aim = pilot.x + vx
                index = pilot.fly()
        if index >= 0:
            self._settle(index)
        return index

    def _fit(self, x: float, y: float, vy: float) -> bool:
        """Place the pilot at a point or, if that is in a wall, as near as the body fits."""
        body = self.level.body
        for nudge in range(NUDGES + 1):
            share = nudge / float(NUDGES)
            up = share * max(-body.bottom, self.level.height / 2) + CLEAR
            right, left = x - share * (body.left - CLEAR), x - share * (body.right + CLEAR)
            if (
                (not nudge and self._try(x, y, vy))
                or self._try(x, y + up, vy)
                or self._try(right, y + CLEAR, vy)
                or self._try(left, y + CLEAR, vy)
                or self._try(x, y - share * body.top, vy)
                or self._try(right, y + up, vy)
                or self._try(left, y + up, vy)
            ):
                return True
        return False

    def _try(self, x: float, y: float, vy: float) -> bool:
        if self.level.is_blocked(x, y):
            return False
        self.pilot.place(x, y, vy)
        return True

    def _settle(self, index: int) -> None:
        """Use the pilot's position if the body can walk there from the spot, or else the spot's."""
        spot, pilot = self.spots.at(index), self.pilot
        self.x, self.y = pilot.x, pilot.y
        if spot.kind != platforms.RIDE:
            pilot.place(spot.x, spot.y, 0.0)
            if not pilot.reaches(self.x, self.y):
                self.x, self.y = spot.x, spot.y
