"""Sets a walker off, and picks its aim from its own route or from its goal's field."""

from __future__ import annotations

from typing import Any

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.clock import Clock
from navmesh_grid.kernels.locomotion.free.steering.aiming import Aiming
from navmesh_grid.kernels.locomotion.free.steering.by_field import ByField
from navmesh_grid.kernels.locomotion.free.steering.by_route import ByRoute
from navmesh_grid.kernels.locomotion.free.walker import Walker


class Steering:
    def __init__(self, clock: Clock, bodies: list[Walker]) -> None:
        self.clock, self.aiming = clock, Aiming(clock, bodies)
        self.by_route, self.by_field = ByRoute(clock, self.aiming), ByField(self.aiming)

    def follow(self, walker: Walker, course: Any) -> None:
        """Set off on a ``Course``: along its points or, if it has none, its goal's field."""
        now, route = self.clock.now, course.points
        walker.set_goal(course.goal)
        walker.halted = False
        if walker.mode != codes.WALKING:
            walker.rest()
            walker.mode, walker.progress_at = codes.WALKING, max(course.start_at, now)
            walker.mark_x, walker.mark_y = walker.x, walker.y
        if course.is_strict or not walker.alarmed:
            walker.best = INF
        walker.route, walker.hops, walker.escapes = route, course.hops, course.escapes
        walker.start_at, walker.stop_distance = course.start_at, course.within
        walker.caught = course.has_arrived and walker.goal.ring is not None
        walker.strict = course.is_strict
        walker.aim_kind, walker.check_at = codes.NO_AIM, 0.0
        walker.braced &= not walker.strict
        if route is not None:
            self.by_route.begin(walker)
        self.choose(walker)
        if walker.best == INF and walker.aim_kind != codes.NO_AIM:
            walker.best = walker.remaining()

    def choose(self, walker: Walker) -> None:
        """Set a walker's aim from where it stands."""
        goal = walker.goal
        if walker.route is not None and walker.cursor <= walker.escapes and walker.escapes:
            x, y = walker.route[walker.cursor]
            self.aiming.set_aim(walker, x, y, codes.ESCAPE, True)
            return
        if not walker.is_on_floor():
            walker.end_x, walker.end_y = walker.x, walker.y
            if walker.route is not None and walker.route[0] == walker.route[len(walker.route) - 1]:
                # It is walled in.
                self.aiming.set_aim(walker, walker.x, walker.y, codes.FINISH, True)
            else:
                self.aiming.give_up(walker, True)
            return
        if (goal.x != walker.seen_x or goal.y != walker.seen_y) and not goal.fleeing:
            self.aiming.find_end(walker)
        if walker.may_overlap_wall and not walker.axial and self.aiming.steps_clear(walker):
            return
        if walker.route is None:
            self.by_field.choose(walker, goal)
        else:
            self.by_route.choose(walker, goal)

    def end_escape(self, walker: Walker) -> None:
        """Have one that is clear of the wall walk the rest of its way out as any other would.

        An escape passes through bodies, so all who leave a door would otherwise heap on one point.
        """
        is_last_leg = walker.cursor == walker.escapes and walker.is_on_floor()
        if is_last_leg and self.aiming.fits(walker, walker.x, walker.y):
            walker.escapes -= 1
            self.choose(walker)

    def advance(self, walker: Walker) -> None:
        """Go on from an aim, short of the finish, that has been reached."""
        route = walker.route
        if route is not None and walker.aim_kind != codes.DETOUR:
            if walker.cursor == len(route) - 1:
                self.aiming.give_up(walker, True)
                return
            self.by_route.pass_waypoint(walker)
        self.choose(walker)
