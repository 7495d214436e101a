"""ByPlace: steers a walker straight to its place, and round the bodies that will not make way."""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import SLIGHT
from navmesh_grid.kernels.floors.vectors import length_of
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.free.neighbours import Neighbours
from navmesh_grid.kernels.locomotion.free.steering.aiming import Aiming
from navmesh_grid.kernels.locomotion.free.walker import Walker

# Shares of the sum of two radii.
BARS_LINE = 0.8  # A body that is this near a line is in the way.
PASSES_AT = 1.05  # A walker goes round the body at this distance.

ROUND_STEP = 2.0  # In radii: how far it goes round before it looks again.
MOST_TURNS = 6  # How many bodies one look may go round.


class ByPlace:
    """Steers the walkers of a crowd, one at a time.

    Attributes:
        way_x: With `way_y`, the unit vector that is being tried.
    """

    def __init__(self, aiming: Aiming, neighbours: Neighbours) -> None:
        self.aiming, self.neighbours, self.way_x, self.way_y = aiming, neighbours, 0.0, 0.0

    def choose(self, walker: Walker) -> bool:
        """Aim at a walker's place, or round what is in the way. Return False if a wall hides it."""
        place, aiming = walker.place, self.aiming
        aiming.limit_at_rest(walker)
        is_elsewhere = walker.to_place() > SLIGHT * walker.radius
        if is_elsewhere and walker.floor.fit(place.x, place.y, walker.shape):
            # A swapped slot may have been a smaller body's, and walls may have moved.
            place.move_to(walker.floor.fit_x, walker.floor.fit_y)
        if not aiming.is_open_to(walker, place.x, place.y):
            return False
        walker.route.beyond = 0.0
        if not (place.slot is not None and self._goes_round(walker)):
            aiming.head_for(walker, place.x, place.y, codes.PLACE)
        if walker.route.aim_kind != codes.PLACE:
            dx, dy = place.x - walker.route.aim_x, place.y - walker.route.aim_y
            walker.route.beyond = length_of(dx, dy)
        return True

    def _goes_round(self, walker: Walker) -> bool:
        """Follow the edge of the standing bodies, on the side of the goal where the place is."""
        length, goal = walker.to_place(), walker.goal
        dx, dy = walker.place.x - walker.x, walker.place.y - walker.y
        sense = 1.0 if (goal.x - walker.x) * dy - (goal.y - walker.y) * dx > 0 else -1.0
        for _ in range(2 if length > walker.radius else 0):
            self.way_x, self.way_y, turns = dx / length, dy / length, 0
            while turns < MOST_TURNS and self._turns_aside(walker, length, sense):
                turns += 1
            if turns == 0:
                return False
            step = ROUND_STEP * walker.radius
            x, y = walker.x + self.way_x * step, walker.y + self.way_y * step
            is_open = turns < MOST_TURNS and self.aiming.is_direct(walker, x, y)
            if is_open and self.aiming.step_aside(walker, x, y):
                return True
            sense = -sense
        return False

    def _turns_aside(self, walker: Walker, length: float, sense: float) -> bool:
        """Turn the way past the first body that bars it. Tell whether any does."""
        for index in range(walker.neighbour_count):
            other = self.neighbours.of(walker, index)
            if other.number != walker.target_number and other.stands_for(walker):
                apart = walker.radius + other.radius
                if self._turns_past(other.x - walker.x, other.y - walker.y, apart, length, sense):
                    return True
        if not walker.pursues() or not walker.range.goal.is_body:
            return False
        body = walker.range.goal.body
        apart = walker.range.hull.inner + body.nearest.inner
        return self._turns_past(body.x - walker.x, body.y - walker.y, apart, length, sense)

    def _turns_past(self, dx: float, dy: float, apart: float, length: float, sense: float) -> bool:
        along, aside = dx * self.way_x + dy * self.way_y, dx * self.way_y - dy * self.way_x
        if not (0 < along < length and abs(aside) < BARS_LINE * apart):
            return False
        distance = length_of(dx, dy)
        sine = min(PASSES_AT * apart / distance, 1.0)
        cosine = math.sqrt(1 - sine * sine)
        self.way_x = (dx * cosine - sense * dy * sine) / distance
        self.way_y = (dy * cosine + sense * dx * sine) / distance
        return True
