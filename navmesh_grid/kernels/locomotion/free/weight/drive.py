"""Drive: changes the velocity of a walker with `Handling` towards the one that it has chosen.

A walker on its own course turns its velocity as a car does, and so follows arcs. One that dodges
changes its velocity straight towards its choice, which is quicker.

It takes a new velocity only if it could brake from that in a straight line and meet no wall, as in
the dynamic window approach (Fox, Burgard and Thrun, 1997). Otherwise it brakes now, which was shown
to be safe in the step before.
"""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import INF, ROUNDING, TINY, WITHIN
from navmesh_grid.kernels.floors.half_planes import HalfPlanes
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.free.avoidance.avoidance import CORE
from navmesh_grid.kernels.locomotion.free.steering.steering import Steering
from navmesh_grid.kernels.locomotion.free.walker import Walker

DECIDED = 0.25  # A tank turns to its choice only if that has this share of the speed that it wants.
HALVINGS = 3  # How often a tank that can stop at once halves a move that would meet a wall.
IN_LINE = 1e-7  # The slope within which a velocity points at the aim.


class Drive:
    """It serves any walker of a crowd, one at a time. A *tank* is one that moves only forwards.

    A tank turns once in a frame, so that it moves the way that the game sees it point.

    Attributes:
        seconds: The length of a step.
        turn_seconds: The time for which a tank may turn in this step.
        wish_x: With `wish_y`, the walker's choice, slowed for the walls and bodies nearby.
    """

    def __init__(self, steering: Steering, avoids: bool) -> None:
        self.steering, self.avoids, self.planes = steering, avoids, HalfPlanes()
        self.aiming, self.neighbours = self.steering.aiming, self.steering.neighbours
        self.seconds = self.turn_seconds = self.wish_x = self.wish_y = 0.0

    def integrate(self, walker: Walker) -> None:
        """Set a walker's `drive_x` and `drive_y` for a step."""
        handling, own = walker.handling, walker.avoidance
        self.wish_x = own.choice_x if self.avoids else walker.want_x
        self.wish_y = own.choice_y if self.avoids else walker.want_y
        handling.is_steered = self.wish_x == walker.want_x and self.wish_y == walker.want_y
        handling.is_clear, walker.drive_x, walker.drive_y = False, 0.0, 0.0
        if walker.speed == 0 or (self.wish_x == self.wish_y == handling.vx == handling.vy == 0):
            return
        escapes = walker.mode == codes.WALKING and walker.route.aim_kind == codes.ESCAPE
        if not (escapes or walker.is_on_floor()):
            return
        if self.wish_x == self.wish_y == 0 and not handling.is_forward_only:
            self._brake(walker)
            return
        if not escapes:
            self._slow_for_contacts(walker)
        is_nudged = own.borrowed > 0 or own.tangled > 0
        if handling.is_forward_only:
            self._drive_tank(walker, is_nudged, escapes)
        elif handling.is_steered:
            self._drive_round(walker, escapes)
        else:
            self._blend(walker)
            self._check(walker)

    def _slow_for_contacts(self, walker: Walker) -> None:
        """Alter the wish, so that the walker can brake before whatever it is closing on."""
        handling, planes, x, y = walker.handling, self.planes, walker.x, walker.y
        speed = math.sqrt(self.wish_x * self.wish_x + self.wish_y * self.wish_y)
        if speed == 0:
            return
        planes.count, reach = 0, handling.stopping_distance(speed) + speed * self.seconds
        if not (handling.is_steered and self._is_on_track(walker)):
            scale = max(walker.radius / speed, self.seconds)
            dx, dy = self.wish_x * scale, self.wish_y * scale
            walker.floor.add_walls(planes, walker.cell, x, y, dx, dy, walker.shape)
        if walker.sensor is not None:
            walker.sensor.limit(planes, x, y, reach)
        for index in range(planes.count):
            gap = max(-planes.bounds[index], 0.0)
            planes.bounds[index] = -handling.approach_speed(gap, 0.0, self.seconds)
        fixed = planes.count
        for index in range(0 if walker.avoidance.tangled else walker.neighbour_count):
            self._slow_for(walker, self.neighbours.of(walker, index), reach)
        if not planes.all_allow(self.wish_x, self.wish_y):
            for index in range(fixed, planes.count):
                handling.is_steered &= planes.allows(index, self.wish_x, self.wish_y)
            planes.solve(self.wish_x, self.wish_y, speed)
            self.wish_x, self.wish_y = planes.x, planes.y

    def _slow_for(self, walker: Walker, other: Walker, reach: float) -> None:
        dx, dy = other.x - walker.x, other.y - walker.y
        core, squared = CORE * (walker.radius + other.radius), dx * dx + dy * dy
        if squared > (core + 2 * reach) * (core + 2 * reach) or squared == 0:
            return
        if dx * self.wish_x + dy * self.wish_y <= 0 or other.number == walker.target_number:
            return
        if walker.squeezes_by(other, self.aiming.clock.now):
            return
        distance = math.sqrt(squared)
        dx, dy, gap = dx / distance, dy / distance, max(distance - core, 0.0)
        away = other.vx * dx + other.vy * dy
        # Two that close on each other each have half the gap to brake in.
        closing = walker.handling.approach_speed(gap / 2 if away < 0 else gap, 0.0, self.seconds)
        self.planes.add(-dx, -dy, -closing - max(away, 0.0))

    def _is_on_track(self, walker: Walker) -> bool:
        return walker.route.on_track and walker.mode == codes.WALKING and not walker.follows_plan

    def _blend(self, walker: Walker) -> None:
        handling = walker.handling
        dx, dy = self.wish_x - handling.vx, self.wish_y - handling.vy
        share = handling.acceleration * self.seconds / (math.sqrt(dx * dx + dy * dy) + TINY)
        walker.drive_x = self.wish_x if share >= 1 else handling.vx + dx * share
        walker.drive_y = self.wish_y if share >= 1 else handling.vy + dy * share

    def _drive_round(self, walker: Walker, escapes: bool) -> None:
        handling = walker.handling
        speed, dx, dy = handling.speed(), self.wish_x - handling.vx, self.wish_y - handling.vy
        is_in_reach = math.sqrt(dx * dx + dy * dy) <= handling.acceleration * self.seconds
        if escapes:  # A wall has come down on it, which is a collision.
            wish = math.sqrt(self.wish_x * self.wish_x + self.wish_y * self.wish_y)
            along = (handling.vx * self.wish_x + handling.vy * self.wish_y) / (wish * wish)
            handling.vx, handling.vy = self.wish_x * max(along, 0.0), self.wish_y * max(along, 0.0)
        if escapes or is_in_reach or speed == 0 or self.wish_x == self.wish_y == 0:
            self._blend(walker)
        else:
            handling.heading_x, handling.heading_y = handling.vx / speed, handling.vy / speed
            speed = self._turn(walker, speed, self.wish_x, self.wish_y, self.seconds)
            walker.drive_x, walker.drive_y = handling.heading_x * speed, handling.heading_y * speed
        self._check(walker)

    def _drive_tank(self, walker: Walker, is_nudged: bool, escapes: bool) -> None:
        handling, to_x, to_y = walker.handling, self.wish_x, self.wish_y
        from_x, from_y = handling.heading_x, handling.heading_y
        want = walker.want_x * walker.want_x + walker.want_y * walker.want_y
        if is_nudged or to_x * to_x + to_y * to_y < DECIDED * DECIDED * want or want == 0:
            to_x, to_y = walker.want_x, walker.want_y
        speed = max(handling.vx * from_x + handling.vy * from_y, 0.0)
        if escapes and abs(from_x * to_y - from_y * to_x) > IN_LINE * math.sqrt(want):
            speed = 0.0  # A wall has come down on it, which is a collision.
        faster = self._turn(walker, speed, to_x, to_y, self.turn_seconds)
        handling.has_turned |= handling.heading_x != from_x or handling.heading_y != from_y
        if is_nudged:
            self._blend(walker)
            self._check(walker)
            return
        for _ in range(HALVINGS + 1 if handling.acceleration == INF else 1):
            walker.drive_x = handling.heading_x * faster
            walker.drive_y = handling.heading_y * faster
            if faster == 0 or self._is_safe(walker):
                return
            faster /= 2
        if speed > 0 and handling.acceleration < INF:
            handling.heading_x, handling.heading_y = from_x, from_y
            handling.vx, handling.vy = from_x * speed, from_y * speed
            self._brake_early(walker)
        elif escapes or not self._points_at(walker, self.wish_x, self.wish_y):
            walker.drive_x = walker.drive_y = 0.0

    def _turn(self, walker: Walker, speed: float, to_x: float, to_y: float, time: float) -> float:
        """Turn a walker's heading towards a vector for some time, and return its new speed."""
        handling, x, y = walker.handling, walker.handling.heading_x, walker.handling.heading_y
        most = handling.acceleration * self.seconds
        if to_x == to_y == 0:
            return max(speed - most, 0.0)
        error = math.atan2(x * to_y - y * to_x, x * to_x + y * to_y)
        turn, full_turn = 0.0, INF  # The second would take all its acceleration.
        if time > 0:
            if speed > 0 and most < INF:
                full_turn = handling.acceleration * time / math.sqrt(speed * (speed + most))
                turn = full_turn * handling.braking() / handling.acceleration
            turn = min(abs(error), handling.turn_speed * time, turn or INF)
        target = self._speed_for(walker, math.cos(abs(error) - turn), to_x, to_y)
        if time > 0:
            if target < speed and most < INF:  # Braking comes first.
                share = min((speed - target) / most, 1.0)
                turn = min(turn, full_turn * math.sqrt(1 - share * share))
            handling.grip = math.sqrt(1 - (turn / full_turn) * (turn / full_turn))
        if turn == abs(error):
            length = math.sqrt(to_x * to_x + to_y * to_y)
            handling.heading_x, handling.heading_y = to_x / length, to_y / length
        elif turn > 0:
            cosine, sine = math.cos(turn), math.sin(turn) if error > 0 else -math.sin(turn)
            handling.heading_x, handling.heading_y = x * cosine - y * sine, y * cosine + x * sine
        return min(max(target, speed - most * handling.grip), speed + most * handling.grip)

    def _speed_for(self, walker: Walker, cosine: float, to_x: float, to_y: float) -> float:
        """Return the speed for a walker whose heading is at some angle to a vector."""
        handling = walker.handling
        speed = (self.wish_x * to_x + self.wish_y * to_y) / math.sqrt(to_x * to_x + to_y * to_y)
        if not handling.is_steered:
            speed *= cosine
        distance = walker.to_lead() if walker.follows_plan else walker.to_aim()
        return max(min(speed, handling.turning_speed(cosine, distance, walker.swing())), 0.0)

    def _check(self, walker: Walker) -> None:
        """Have a walker brake, if its velocity is not safe. From rest it may always creep."""
        handling = walker.handling
        if not self._is_safe(walker) and handling.speed() > handling.acceleration * self.seconds:
            self._brake_early(walker)

    def _brake_early(self, walker: Walker) -> None:
        """The walker may drift to where its aim is hidden, so it must look at its route again."""
        if walker.route.on_track:
            walker.route.leave_track()
            walker.route.review_soon()
        self._brake(walker)

    def _brake(self, walker: Walker) -> None:
        handling = walker.handling
        share = max(1 - handling.acceleration * self.seconds / (handling.speed() + TINY), 0.0)
        walker.drive_x, walker.drive_y = handling.vx * share, handling.vy * share

    def _points_at(self, walker: Walker, dx: float, dy: float) -> bool:
        along = walker.drive_x * dx + walker.drive_y * dy
        return abs(walker.drive_x * dy - walker.drive_y * dx) < IN_LINE * along

    def _is_safe(self, walker: Walker) -> bool:
        """Tell whether a walker could brake from its velocity, and still have its aim in view."""
        handling, route, floor, x, y = (
            walker.handling,
            walker.route,
            walker.floor,
            walker.x,
            walker.y,
        )
        speed = math.sqrt(walker.drive_x * walker.drive_x + walker.drive_y * walker.drive_y)
        keeps_track = handling.is_steered and self._is_on_track(walker)
        if keeps_track and self._points_at(walker, route.aim_x - x, route.aim_y - y):
            # `Cornering` has seen to what lies beyond the aim.
            handling.is_clear = speed * self.seconds <= walker.to_aim() * WITHIN + ROUNDING
            if handling.is_clear:
                return True
        time = self.seconds + speed / (2 * handling.acceleration)
        to_x, to_y = x + walker.drive_x * time, y + walker.drive_y * time
        if not self.aiming.can_run(walker, walker.cell, x, y, to_x, to_y):
            # No line is clear from a place that overlaps a wall, so there the stepper must see to it.
            return not (keeps_track or self.aiming.fits(walker, x, y))
        if keeps_track:
            there = floor.locate(to_x, to_y)
            if (
                floor.measure_clear(there, to_x, to_y, route.aim_x, route.aim_y, walker.shape)
                == INF
            ):
                return False
        handling.is_clear = True
        return True
