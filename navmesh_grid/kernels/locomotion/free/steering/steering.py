"""Steering: sets a walker off, and picks its aim from its place, its points or its goal's field."""

from __future__ import annotations

from typing import Any

from navmesh_grid.kernels.core.numbers import INF, TINY
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.clock import Clock
from navmesh_grid.kernels.locomotion.free.neighbours import Neighbours
from navmesh_grid.kernels.locomotion.free.steering.aiming import Aiming
from navmesh_grid.kernels.locomotion.free.steering.by_field import ByField
from navmesh_grid.kernels.locomotion.free.steering.by_place import ByPlace
from navmesh_grid.kernels.locomotion.free.steering.by_route import ByRoute
from navmesh_grid.kernels.locomotion.free.walker import Walker

# How often a walker reviews its route. Uneven periods spread a crowd's reviews over the frames.
STRIDES_PER_REVIEW = 0.5
LONGEST_PERIOD = 0.25  # Seconds.
SHORTEST_SHARE = 0.6  # The periods start at this share of the usual period, and rise evenly.
PERIOD_STEP = 0.05
PERIODS = 16
PERIOD_SHUFFLE = 7


class Steering:
    """With the other classes of its package, it is the only writer of `RouteState`."""

    def __init__(self, clock: Clock, neighbours: Neighbours, avoids: bool) -> None:
        self.clock, self.neighbours = clock, neighbours
        self.aiming = Aiming(clock, self.neighbours.walkers if avoids else [])
        self.by_place = ByPlace(self.aiming, neighbours)
        self.by_route, self.by_field = ByRoute(clock, self.aiming), ByField(self.aiming)

    def follow(self, walker: Walker, request: Any) -> None:
        """Carry out a ``MoveRequest``: follow its points or, if it has none, its goal's field."""
        route, progress = walker.route, walker.progress
        walker.set_goal(request.goal, request.range)
        walker.halted, walker.start_at = False, request.start_at
        if walker.mode != codes.WALKING:
            walker.rest()
            walker.mode = codes.WALKING
            progress.set_off(walker.x, walker.y, max(walker.start_at, self.clock.now))
        route.points, route.hops, route.escapes = request.points, request.hops, request.escapes
        route.is_strict, route.aim_kind, route.review_at = request.is_strict, codes.NO_AIM, 0.0
        if route.is_strict or not progress.is_stalled:
            progress.measure_from(INF)
        if route.points is not None:
            self.by_route.begin(walker)
        self.choose(walker)
        if progress.best == INF and route.aim_kind != codes.NO_AIM:
            progress.measure_from(walker.remaining())

    def wake(self, walker: Walker) -> None:
        """Have a walker set off again, for its place or else straight for its goal if it can."""
        route, now = walker.route, self.clock.now
        if walker.mode != codes.WALKING:
            walker.rest()
            walker.arrival.unsettle()
            walker.mode, walker.start_at, walker.halted = codes.WALKING, now, False
            walker.progress.set_off(walker.x, walker.y, now)
            if route.points is not None:
                walker.cursor, route.escapes, route.beyond = len(route.points) - 1, 0, 0.0
        walker.stop_waiting(codes.FOR_SLOT)
        walker.progress.measure_from(INF)
        self.choose(walker)

    def review(self, walker: Walker) -> bool:
        """Keep up with a moving goal. About twice a cell, also check the aim and return True."""
        goal, route = walker.goal, walker.route
        walker.target_number = goal.target_number
        has_moved = (goal.x != route.seen_x or goal.y != route.seen_y) and not goal.fleeing
        if has_moved and route.aim_kind == codes.FINISH:
            self.choose(walker)
        has_new_field = route.points is None and route.seen_field is not goal.field
        is_urgent = has_new_field and route.aim_kind == codes.NO_AIM
        if self.clock.now < route.review_at and not is_urgent:
            return False
        period = STRIDES_PER_REVIEW * walker.floor.stride / (walker.speed + TINY)
        share = SHORTEST_SHARE + PERIOD_STEP * (walker.number * PERIOD_SHUFFLE % PERIODS)
        route.review_at = self.clock.now + min(period, LONGEST_PERIOD) * share
        is_due = has_new_field or not route.on_track or walker.place.is_set
        if is_due and (route.may_overlap_wall or not walker.lacks_slot()):
            self.choose(walker)
        route.seen_field = goal.field
        return True

    def choose(self, walker: Walker) -> None:
        """Set a walker's aim from where it stands."""
        goal, route, points = walker.goal, walker.route, walker.route.points
        if points is not None and route.escapes and walker.cursor <= route.escapes:
            x, y = points[walker.cursor]
            self.aiming.set_aim(walker, x, y, codes.ESCAPE, True)
            return
        if not walker.is_on_floor():
            route.end_x, route.end_y = walker.x, walker.y
            if points is not None and points[0] == points[len(points) - 1]:  # It is walled in.
                self.aiming.set_aim(walker, walker.x, walker.y, codes.FINISH, True)
            else:
                self.aiming.give_up(walker, True)
            return
        if (goal.x != route.seen_x or goal.y != route.seen_y) and not goal.fleeing:
            self.aiming.find_end(walker)
        is_in_lane = walker.keeps_to_lanes and not self.aiming.is_unsettled(walker)
        if route.may_overlap_wall and not is_in_lane and self.aiming.steps_clear(walker):
            return
        if walker.place.is_set and self.by_place.choose(walker):
            return
        if self._lacks_route(walker):
            walker.home_x, walker.home_y = route.end_x, route.end_y
            self.aiming.give_up(walker, True)
        elif points is None:
            self.by_field.choose(walker, goal)
        else:
            self.by_route.choose(walker, goal)

    def _lacks_route(self, walker: Walker) -> bool:
        """Tell whether a walker needs a new route. A place behind a wall needs its own path."""
        points = walker.route.points
        if points is None:
            return walker.place.is_set or walker.goal.field is None
        if not walker.place.is_set:
            return False
        x, y = points[len(points) - 1]
        apart: float = abs(x - walker.place.x) + abs(y - walker.place.y)
        return apart > walker.floor.room

    def end_escape(self, walker: Walker) -> None:
        """Once a walker is clear of the wall, have it walk the rest of its escape as usual.

        An escape passes through bodies, so all who leave a door would otherwise heap on one point.
        """
        is_last_segment = walker.cursor == walker.route.escapes and walker.is_on_floor()
        if is_last_segment and self.aiming.fits(walker, walker.x, walker.y):
            walker.route.escapes -= 1
            self.choose(walker)

    def advance(self, walker: Walker) -> None:
        """Go on from an aim that has been reached, and that is not the finish."""
        points = walker.route.points
        is_off_route = walker.route.aim_kind in (codes.DETOUR, codes.CLEARING)
        if points is not None and not is_off_route:
            if walker.cursor == len(points) - 1:
                self.aiming.give_up(walker, True)
                return
            self.by_route.pass_waypoint(walker)
        self.choose(walker)
