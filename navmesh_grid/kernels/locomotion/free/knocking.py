"""Knocking: takes a walker through a knock-back, which walls and the cores of other bodies stop."""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF, ROUNDING, SLIGHT, TINY
from navmesh_grid.kernels.floors.vectors import length_of
from navmesh_grid.kernels.locomotion.free.stepper import CREEP, Stepper
from navmesh_grid.kernels.locomotion.free.walker import Walker

MOST_IN_THE_WAY = 12  # Bodies. `HalfPlanes` has room for these and the walls.
MOST_SHOVED = 40  # How many bodies one move may shove, with those that they shove in turn.


class Knocking:
    def __init__(self, stepper: Stepper) -> None:
        self.stepper, self.shoves_left = stepper, 0

    def step(self, walker: Walker, walkers: list[Walker], seconds: float) -> None:
        """Take some seconds of a walker's knock-back, in moves too short to pass anything."""
        ends = seconds >= walker.push_for * (1 - ROUNDING)
        share = 1.0 if ends else walker.share_of_push(seconds, walker.push_for)
        dx, dy = walker.push_x * share, walker.push_y * share
        walker.push_x, walker.push_y = walker.push_x - dx, walker.push_y - dy
        walker.push_for, walker.shoved = 0.0 if ends else walker.push_for - seconds, True
        length = left = length_of(dx, dy)
        while left > 0 and walker.is_on_floor():
            reach, x, y = min(left, walker.floor.room / 2), walker.x, walker.y
            self.shoves_left = MOST_SHOVED if walker.shoves else 0
            self._move(walker, walker, walkers, dx * (reach / length), dy * (reach / length))
            left = left - reach if abs(walker.x - x) + abs(walker.y - y) > CREEP * reach else 0.0
        walker.vx = walker.vy = walker.pace = 0.0

    def _move(
        self, walker: Walker, shover: Walker, walkers: list[Walker], dx: float, dy: float
    ) -> None:
        """Move a walker, after any bodies in its way that a `shover` may move."""
        stepper, reach = self.stepper, length_of(dx, dy)
        for other in walkers:
            if self.shoves_left == 0 or not stepper.avoids:
                break
            is_other = other is not walker and other is not shover and walker.meets(other)
            if is_other and shover.may_shove(other) and other.lag_for == 0:
                self._shove(walker, other, shover, walkers, dx, dy)
        stepper.limits.count, pace, walker.pace = 0, walker.pace, reach / stepper.seconds
        for other in walkers:
            if stepper.avoids and walker.meets(other) and stepper.limits.count < MOST_IN_THE_WAY:
                stepper.contacts.keep_from(walker, other, reach)
        stepper.contacts.spare_player(walker, reach)
        if walker.sensor is not None:
            walker.sensor.limit(stepper.limits, walker.x, walker.y, reach)
        limit, walker.shape.limit = walker.shape.limit, INF  # It may be knocked into a hazard.
        walker.shape.drops = True
        stepper.slide(walker, dx, dy, True)
        walker.shape.limit, walker.pace = limit, pace

    def _shove(
        self,
        walker: Walker,
        other: Walker,
        shover: Walker,
        walkers: list[Walker],
        dx: float,
        dy: float,
    ) -> None:
        """If a walker's move would take it into another, move the other straight away from it."""
        to_x, to_y = other.x - walker.x, other.y - walker.y
        distance = length_of(to_x, to_y) + TINY
        to_x, to_y, gap = to_x / distance, to_y / distance, distance - walker.radius - other.radius
        depth = min(dx * to_x + dy * to_y - max(gap, 0.0), other.floor.room / 2)
        if depth <= SLIGHT * other.radius or not other.is_on_floor():
            return
        if walker.sees(other):
            self.shoves_left -= 1
            # Give the other an instant knock-back, so that it starts afresh from where it lands.
            other.keeps_home = other.keeps_home if other.push_for else other.goal is not None
            other.push_for, other.shoved = max(other.push_for, TINY), True
            self._move(other, shover, walkers, to_x * depth, to_y * depth)
