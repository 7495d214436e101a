"""Homing: takes a resting walker back to its home after others have pushed it aside.

The walker goes straight back if it can. Otherwise it reports that it is lost, and gets a route.
"""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF, SLIGHT
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.free.progress import TOLERANCE, Progress
from navmesh_grid.kernels.locomotion.free.steering.aiming import Aiming
from navmesh_grid.kernels.locomotion.free.walker import Walker
from navmesh_grid.kernels.locomotion.targets.range import SLACK

PEACE = 0.6  # Seconds for which a walker must be left alone before it goes home.
SWEPT = 4.0  # In radii, or in half cells if those are larger: farther than stepping aside needs.


class Homing:
    def __init__(self, progress: Progress, aiming: Aiming) -> None:
        self.progress, self.aiming = progress, aiming
        self.clock, self.arrival = self.progress.clock, self.progress.arrival

    def is_returning(self, walker: Walker) -> bool:
        """Tell whether a walker that has no route should walk straight home now."""
        route, arrival = walker.route, walker.arrival
        walker.shape.drops = False
        if route.may_overlap_wall:
            self._leave_walls(walker)
        elif self.aiming.has_hazards(walker):
            self.aiming.limit_at_rest(walker)
        if walker.mode == codes.RETURNING:
            return True
        if route.deflected_at > -INF and self._is_swept_along(walker):
            self._give_up(walker)
        if not PEACE < self.clock.now - route.deflected_at < INF:
            return False
        # For a fleer, or after a heap has spread out, any place is as good as the old one.
        is_content = arrival.is_settled and walker.goal.fleeing
        is_content = is_content or (walker.avoidance.is_spreading and not arrival.is_displaced)
        # An engine rounds small moves, so a driven walker might never get quite home.
        is_near = walker.is_driven and walker.is_in_range()
        # Slots are round, so rigid boxes that went back to theirs would push each other for ever.
        is_near = is_near or (walker.is_rigid and arrival.is_settled and walker.neighbour_count > 0)
        is_near = is_near and walker.to_aim() < walker.radius
        # A tank would have to turn right round, for a move too small to see.
        if is_content or is_near or (walker.is_tank() and self.arrival.may_stay_off_home(walker)):
            walker.rest()
        elif walker.to_aim() > 0 and self.aiming.is_direct(walker, route.aim_x, route.aim_y):
            walker.mode = codes.RETURNING
            walker.progress.forget_resistance()
        else:
            self._give_up(walker)
        return walker.mode == codes.RETURNING

    def after_step(self, walker: Walker, seconds: float) -> None:
        """Stop a returning walker if it is home, or if others are in its way."""
        self.progress.feel_resistance(walker, seconds)
        is_home = walker.to_aim() < SLIGHT * SLIGHT * walker.floor.room
        is_at_point = walker.is_at_home_on_end() and not walker.has_target()
        if is_home and walker.arrival.is_displaced and is_at_point:
            self.arrival.arrive(walker, self.clock.now + seconds)
        elif is_home or walker.progress.held_up > TOLERANCE or self.arrival.is_home_taken(walker):
            self._give_up(walker)

    def _is_swept_along(self, walker: Walker) -> bool:
        if walker.arrival.is_settled or walker.avoidance.is_spreading:
            return False
        return walker.to_aim() > SWEPT * max(walker.radius, walker.floor.room)

    def _give_up(self, walker: Walker) -> None:
        """Stop going straight home. Ask for a route, unless the walker is as good as there."""
        route, is_displaced = walker.route, walker.arrival.is_displaced
        is_away = not walker.arrival.is_settled and walker.to_aim() > SLACK * walker.radius
        if (is_displaced or is_away) and not walker.has_target():
            walker.progress.note_eviction(self.clock.now)
        if is_displaced and (walker.place.is_set or walker.has_target()) and walker.is_on_floor():
            self.arrival.steering.wake(walker)
            return
        if is_displaced or is_away:
            walker.home_x, walker.home_y = route.aim_x, route.aim_y
            if is_displaced and not (walker.has_target() or walker.goal.fleeing):
                walker.home_x, walker.home_y = route.end_x, route.end_y
            self.clock.report(walker.number, codes.LOST)
        walker.rest()

    def _leave_walls(self, walker: Walker) -> None:
        """Step clear of a wall that the walker overlaps. From inside a wall, ask for a route."""
        if self.aiming.check_walls_at_rest(walker):
            walker.mode = codes.RETURNING
        elif (
            not walker.is_on_floor() and walker.floor.cell_of(walker.cell, walker.x, walker.y) >= 0
        ):
            walker.arrival.displace()
            walker.home_x, walker.home_y = walker.x, walker.y
            self.clock.report(walker.number, codes.FREED)
            self.clock.report(walker.number, codes.LOST)
