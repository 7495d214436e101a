"""Cornering: looks along a walker's route, so that a walker with `Handling` slows in good time.

Each corner has a speed. A walker that passes the corner at that speed swings wide, but it could
brake to a stop short of any wall, and from there it would have a clear line to the next point. If
no speed allows that, the walker stops on the corner. Where there is room on the inside, it starts
to turn early.
"""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import INF, ROUNDING, SAME_COST, SLIGHT, TINY
from navmesh_grid.kernels.floors.vectors import length_of
from navmesh_grid.kernels.inlined import codes, cost_limits
from navmesh_grid.kernels.locomotion.free.arrival import Arrival
from navmesh_grid.kernels.locomotion.free.walker import Walker

MOST_CORNERS = 24  # How many are looked at. A walker must be able to stop on the last.
SPEEDS_TRIED = 5  # For one corner.
SLOWER = 0.7  # Each is this share of the one before.
NODES_AHEAD = 16  # How far along a field the point after a corner may be.
RUN_IN = 0.25  # In radii: how far a walker goes straight, to stop exactly on a point.
STEPS_TO_PASS = 2.0  # A walker is at a corner within this many steps of it.


class Cornering:
    """Works out speeds for the walkers of a crowd, one at a time.

    Attributes:
        next_x: With `next_y`, the point of the route that was last found.
        early: How many seconds ahead of this step the target is. The game moves it once a frame.
        cursor: The next point's index in the route, or its node on the field.
    """

    def __init__(self, arrival: Arrival) -> None:
        self.arrival = arrival
        self.clock, self.steering = self.arrival.clock, self.arrival.steering
        self.aiming = self.steering.aiming
        self.seconds = self.early = self.next_x = self.next_y = 0.0
        self.cursor = -1

    def pass_corner(self, walker: Walker) -> None:
        """Aim at the next point, if a walker has passed its corner or may begin to turn."""
        route, corner, handling = walker.route, walker.handling.corner, walker.handling
        distance = walker.to_aim()
        if walker.mode != codes.WALKING or walker.follows_plan:
            return
        if not (self._is_near_corner(walker, distance) and corner.has_next):
            return
        steps = STEPS_TO_PASS * handling.speed() * self.seconds
        is_past = (route.aim_x - walker.x) * handling.vx + (
            route.aim_y - walker.y
        ) * handling.vy < 0
        if not (is_past or distance <= max(corner.lead, steps)):
            return
        if not (is_past and distance <= steps and corner.speed > 0):
            floor, x, y = walker.floor, corner.next_x, corner.next_y
            cost = floor.measure_clear(walker.cell, walker.x, walker.y, x, y, walker.shape)
            if cost == INF or floor.costliest > corner.costliest * SAME_COST:
                return
        self.steering.advance(walker)

    def speed_towards(self, walker: Walker, dx: float, dy: float) -> float:
        """Return the greatest speed for this step, towards an aim that is at some offset."""
        handling, distance = walker.handling, length_of(dx, dy)
        corner, away = walker.handling.corner, 0.0
        corner.turn_within = max(distance - RUN_IN * walker.radius, 0.0)
        if walker.mode != codes.WALKING or walker.follows_plan:
            return handling.approach_speed(distance, 0.0, self.seconds)
        dx, dy = dx / distance, dy / distance
        if walker.pursues() and walker.goal.moving:
            away = self._speed_of_target(walker, dx, dy)
        if self._is_near_corner(walker, distance) and corner.speed > 0:
            corner.turn_within = distance
            speed = handling.approach_speed(distance, corner.speed, self.seconds)
        elif away != 0 and self._moves_with_target(walker):
            corner.turn_within, speed = INF, self._closing_speed(walker, distance, away)
        else:
            speed = handling.approach_speed(distance, 0.0, self.seconds)
        if walker.route.is_strict and handling.is_forward_only:
            corner.turn_within = 0.0  # It must keep to its line, so it turns on the spot.
        if walker.range is None:
            return speed
        return min(speed, self._speed_to_range(walker, dx, dy, away))

    def _speed_of_target(self, walker: Walker, dx: float, dy: float) -> float:
        """Return how fast a walker's target goes along a unit vector, and set `early`."""
        body, clock = walker.goal.body, self.clock
        if body.lead_x != 0 or body.lead_y != 0:
            self.early = 0.0
            return (body.lead_x * dx + body.lead_y * dy) / self.seconds
        self.early = clock.began + clock.frame - clock.now - self.seconds
        return (body.last_x * dx + body.last_y * dy) / clock.frame

    def _moves_with_target(self, walker: Walker) -> bool:
        """Tell whether a walker's aim is its target, or an archer's place in range of that."""
        if walker.route.aim_kind == codes.PLACE:
            return walker.range.kind == codes.CHASE
        return walker.route.aim_kind == codes.FINISH

    def _speed_to_range(self, walker: Walker, dx: float, dy: float, away: float) -> float:
        """Return the greatest speed along a unit vector, for stopping as it comes in range."""
        handling, reach, ahead = walker.handling, walker.range, self._reach(walker)
        ahead += abs(away) * (walker.speed / handling.braking() + self.early)
        distance = ahead * self.arrival.share_to_range(walker, dx * ahead, dy * ahead)
        if distance > ahead:
            return INF
        if distance <= ROUNDING:
            return 0.0
        if away != 0:
            return self._closing_speed(walker, distance, away)
        left = max(distance - RUN_IN * walker.radius, 0.0)
        walker.handling.corner.turn_within = min(walker.handling.corner.turn_within, left)
        # The first contact may stop it, which comes a little before the gap that it wants.
        bite = max(reach.widest_gap - reach.wanted_gap, 0.0) if reach.widest_gap >= 0 else 0.0
        landing = min(handling.landing_speed(self.seconds), distance / self.seconds)
        return max(handling.approach_speed(max(distance - bite, 0.0), 0.0, self.seconds), landing)

    def _closing_speed(self, walker: Walker, distance: float, away: float) -> float:
        """Return the speed at which to come up to a point that moves `away` at some speed."""
        distance = max(distance - max(away, 0.0) * self.early, 0.0)
        left = max(distance - away * self.seconds, 0.0)
        speed = away + walker.handling.approach_speed(left, 0.0, self.seconds)
        return min(max(speed, 0.0), distance / self.seconds)

    def _reach(self, walker: Walker) -> float:
        """Return how far ahead anything can matter to a walker's speed."""
        speed = max(walker.speed, walker.pace, walker.handling.speed())
        return walker.handling.stopping_distance(speed) + STEPS_TO_PASS * speed * self.seconds

    def _is_near_corner(self, walker: Walker, distance: float) -> bool:
        """Tell whether a walker's aim is a corner, and is near. If so, `corner` describes it."""
        route, corner = walker.route, walker.handling.corner
        if route.aim_kind not in (codes.WAYPOINT, codes.DETOUR) or distance == 0:
            return False
        if distance > self._reach(walker) + walker.swing():
            return False
        if corner.x != route.aim_x or corner.y != route.aim_y or corner.until != route.review_at:
            corner.x, corner.y, corner.until = route.aim_x, route.aim_y, route.review_at
            self._survey(walker, distance)
        return True

    def _survey(self, walker: Walker, distance: float) -> None:
        """Work out the speed at a walker's aim, from that corner and from those beyond."""
        handling, corner = walker.handling, walker.handling.corner
        x, y = corner.x, corner.y
        in_x, in_y, along = (x - walker.x) / distance, (y - walker.y) / distance, 0.0
        corner.speed, corner.has_next = max(walker.speed, walker.pace), False
        self._begin(walker)
        for count in range(MOST_CORNERS + 1):
            slowing = 2 * handling.braking() * along if along > 0 else 0.0
            if slowing >= corner.speed * corner.speed:
                return
            speed = length = 0.0
            if count < MOST_CORNERS and self._finds_next(walker, x, y):
                out_x, out_y = self.next_x - x, self.next_y - y
                length = length_of(out_x, out_y)
            if length > 0:
                cosine = (in_x * out_x + in_y * out_y) / length
                speed = self._speed_round(walker, x, y, in_x, in_y, cosine, length)
                in_x, in_y = out_x / length, out_y / length
            if count == 0 and length > 0 and (speed > 0 or not walker.keeps_to_lanes):
                self._note_first(walker, speed, cosine, length)
            corner.speed = min(corner.speed, math.sqrt(speed * speed + slowing))
            if speed == 0:
                return
            x, y, along = self.next_x, self.next_y, along + length

    def _note_first(self, walker: Walker, speed: float, cosine: float, length: float) -> None:
        corner, floor = walker.handling.corner, walker.floor
        corner.next_x, corner.next_y, corner.has_next = self.next_x, self.next_y, True
        half_tangent = math.sqrt(max(1 - cosine, 0.0) / (1 + cosine + SLIGHT))
        corner.lead = min(walker.handling.turning_radius(speed) * half_tangent, length / 2)
        corner.costliest = floor.graph.costliest
        if floor.graph.cheapest < floor.graph.costliest:
            corner.costliest = self._costliest(walker, corner.x, corner.y)

    def _costliest(self, walker: Walker, x: float, y: float) -> float:
        """Return the highest cost on the line from a corner to the next point."""
        floor = walker.floor
        floor.measure(floor.locate(x, y), x, y, self.next_x, self.next_y, floor.point)
        return floor.costliest

    def _speed_round(
        self,
        walker: Walker,
        x: float,
        y: float,
        in_x: float,
        in_y: float,
        cosine: float,
        length: float,
    ) -> float:
        """Return the speed for one corner, to which a walker comes along a unit vector."""
        handling, floor, shape = walker.handling, walker.floor, walker.shape
        speed = min(max(walker.speed, walker.pace), length / (STEPS_TO_PASS * self.seconds))
        if cosine > 1 - ROUNDING:
            return speed
        if walker.keeps_to_lanes:
            return 0.0
        speed = min(speed, handling.turning_speed(cosine, length, walker.swing()))
        node = floor.locate(x, y)
        is_weighted = floor.graph.cheapest < floor.graph.costliest
        costliest = self._costliest(walker, x, y) * SAME_COST if is_weighted else INF
        # Ground that costs far more than the next segment will then count as a wall.
        limit, tries = shape.limit, SPEEDS_TRIED if speed > 0 else 0
        shape.limit = min(limit, costliest / SAME_COST * cost_limits.HAZARD / cost_limits.PERCENT)
        while tries > 0:
            run = handling.run_for_turn(speed, cosine) + STEPS_TO_PASS * speed * self.seconds
            to_x, to_y = x + in_x * run, y + in_y * run
            if self.aiming.can_run(walker, node, x, y, to_x, to_y):
                there = floor.locate(to_x, to_y)
                cost = floor.measure_clear(there, to_x, to_y, self.next_x, self.next_y, shape)
                if cost < INF and floor.costliest <= costliest:
                    break
            speed, tries = speed * SLOWER, tries - 1
        shape.limit = limit
        return speed if tries > 0 else 0.0

    def _begin(self, walker: Walker) -> None:
        """Put the `cursor` on a walker's aim."""
        route = walker.route
        if route.points is None:
            self.cursor = walker.floor.locate(route.aim_x, route.aim_y)
        else:
            self.cursor = walker.cursor - (route.aim_kind == codes.DETOUR)
            if route.aim_kind == codes.WAYPOINT and walker.cursor in route.hops:
                self.cursor = len(route.points)

    def _finds_next(self, walker: Walker, x: float, y: float) -> bool:
        """Find the point after a corner. There is none at the end, or where a link starts."""
        route, place = walker.route, walker.place
        if place.is_set and route.aim_kind == codes.DETOUR:
            self.next_x, self.next_y = place.x, place.y
            return True
        if route.points is None:
            return self._finds_next_on_field(walker, x, y)
        is_link = self.cursor >= walker.cursor and self.cursor in route.hops
        if is_link or self.cursor + 1 >= len(route.points):
            return False
        self.cursor += 1
        self.next_x, self.next_y = route.points[self.cursor]
        return True

    def _finds_next_on_field(self, walker: Walker, x: float, y: float) -> bool:
        """Take a node that is some way ahead and in view, as `ByField` will."""
        goal, floor, start = walker.goal, walker.floor, self.cursor
        if goal.field is None or not floor.is_open(start) or goal.following(start) <= 0:
            return False
        steps = NODES_AHEAD if walker.any_angle else 1
        while steps > 0:
            self.cursor, taken = start, 0
            while taken < steps and goal.following(self.cursor) > 0:
                self.cursor, taken = goal.following(self.cursor), taken + 1
            self.next_x, self.next_y = floor.node_x(self.cursor), floor.node_y(self.cursor)
            to_x, to_y = self.next_x, self.next_y
            if taken == 1 or floor.measure_clear(start, x, y, to_x, to_y, walker.shape) < INF:
                break
            steps = taken // 2
        return abs(self.next_x - x) + abs(self.next_y - y) > TINY
