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
from navmesh_grid.kernels.floors.vectors import length_of
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.free.avoidance.avoidance import CORE
from navmesh_grid.kernels.locomotion.free.contacts import Contacts
from navmesh_grid.kernels.locomotion.free.steering.steering import Steering
from navmesh_grid.kernels.locomotion.free.walker import Walker
from navmesh_grid.kernels.locomotion.handling import PLANNED_SHARE

LONG_FRAME = 0.2  # Seconds. In a longer frame, a tank turns in each step.
FIRM_CHOICE = (
    0.25  # A tank turns to its choice only if that has this share of the speed that it wants.
)
TURN_BRAKING = (
    0.7  # The share of its acceleration with which a walker brakes in a turn that is too wide.
)
HALVINGS = 3  # How often a tank that can stop at once halves a move that would meet a wall.
IN_LINE = 1e-7  # The slope within which a velocity points along a line.


class Drive:
    """Drives the walkers of a crowd, one at a time. A *tank* is a walker that moves only forwards.

    A tank turns once in each usual frame, so that it moves the way that the game sees it point.

    Attributes:
        seconds: The length of a step.
        interval: The time in which a velocity may change, since the last step's.
        turn_seconds: The time for which a tank may turn in this step.
        turn_share: The share of that time in which its velocity may change.
        wish_x: With `wish_y`, the walker's choice, slowed for the walls and bodies nearby.
        cosine: The cosine of the turn that the walker has yet to make.
    """

    def __init__(self, steering: Steering, avoids: bool) -> None:
        self.contacts, self.avoids = Contacts(steering, avoids), avoids
        self.aiming, self.neighbours = self.contacts.steering.aiming, self.contacts.neighbours
        self.seconds = self.frame = self.interval = self.turn_seconds = self.turn_share = 0.0
        self.wish_x = self.wish_y = self.cosine = 0.0

    def begin_step(self, seconds: float, frame: float, is_first: bool) -> None:
        # A step's velocity is that at its middle, so after a short step less time has passed.
        self.interval = min(seconds, (seconds + (self.seconds or seconds)) / 2)
        self.seconds, self.turn_seconds = seconds, seconds if frame > LONG_FRAME else 0.0
        if is_first:
            self.turn_share = min(1.0, (frame + (self.frame or frame)) / (2 * frame))
            self.frame, self.turn_seconds = frame, self.turn_seconds or frame

    def integrate(self, walker: Walker) -> None:
        """Set a walker's `drive_x` and `drive_y` for a step."""
        handling, own = walker.handling, walker.avoidance
        self.wish_x = own.choice_x if self.avoids else walker.want_x
        self.wish_y = own.choice_y if self.avoids else walker.want_y
        handling.is_steered = self.wish_x == walker.want_x and self.wish_y == walker.want_y
        handling.is_clear, walker.drive_x, walker.drive_y = False, 0.0, 0.0
        handling.withheld_x = handling.withheld_y = self.cosine = 0.0
        if walker.speed == 0 or not (walker.is_escaping() or walker.is_on_floor()):
            return
        if not walker.is_escaping():
            self._slow_for_contacts(walker)
        handling.is_nudged = handling.is_forward_only and self._is_pressed(walker)
        if handling.is_forward_only and not handling.is_nudged:
            self._drive_tank(walker)
        elif self.wish_x == self.wish_y == 0:
            self._brake(walker)
        elif handling.is_steered and not handling.is_forward_only:
            self._drive_round(walker)
        else:
            self._dodge(walker)
        handling.withheld_x = self.wish_x - walker.drive_x
        handling.withheld_y = self.wish_y - walker.drive_y
        speed = length_of(walker.drive_x, walker.drive_y)
        # The stepper takes a walker the last of the way to a point, but not to a range.
        is_landing = self.wish_x == walker.want_x and self.wish_y == walker.want_y
        is_landing = is_landing and self.cosine == 1 and walker.range is not None
        if speed < handling.least_speed(walker.speed, self.seconds) and not is_landing:
            walker.drive_x = walker.drive_y = 0.0

    def _is_pressed(self, walker: Walker) -> bool:
        """Tell whether a walker must make way, touches another, and cannot simply drive on."""
        handling, own = walker.handling, walker.avoidance
        if own.tangled or not (own.borrowed > 0 and walker.neighbour_count):
            return own.tangled > 0
        ahead = self.wish_x * handling.heading_x + self.wish_y * handling.heading_y
        aside = self.wish_x * handling.heading_y - self.wish_y * handling.heading_x
        nearest = self.neighbours.of(walker, 0)
        dx, dy, apart = nearest.x - walker.x, nearest.y - walker.y, nearest.radius + walker.radius
        return ahead < abs(aside) and dx * dx + dy * dy < apart * apart

    def _slow_for_contacts(self, walker: Walker) -> None:
        """Alter the wish, so that the walker can brake before whatever it is closing on."""
        handling, planes, x, y = walker.handling, self.contacts.limits, walker.x, walker.y
        speed = length_of(self.wish_x, self.wish_y)
        if speed == 0:
            return
        planes.count, reach = 0, handling.stopping_distance(speed) + speed * self.seconds
        if not self._keeps_track(walker):
            scale = max(walker.radius / speed, self.seconds)
            dx, dy = self.wish_x * scale, self.wish_y * scale
            walker.floor.add_walls(planes, walker.cell, x, y, dx, dy, walker.shape)
        if walker.sensor is not None:
            walker.sensor.limit(planes, x, y, reach)
        if walker.has_target() and walker.place.slot is not None:
            self.contacts.keep_out_of_target(walker, reach, 0.0)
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
        self.contacts.limits.add(-dx, -dy, -closing - max(away, 0.0))

    def _keeps_track(self, walker: Walker) -> bool:
        """Tell whether a walker is left to make for an aim that it has in clear view."""
        is_on_route = walker.mode == codes.WALKING and not walker.follows_plan
        return is_on_route and walker.route.on_track and walker.handling.is_steered

    def _dodge(self, walker: Walker) -> None:
        handling = walker.handling
        dx, dy = self.wish_x - handling.vx, self.wish_y - handling.vy
        share = handling.acceleration * self.interval / (length_of(dx, dy) + TINY)
        walker.drive_x = self.wish_x if share >= 1 else handling.vx + dx * share
        walker.drive_y = self.wish_y if share >= 1 else handling.vy + dy * share
        if handling.is_forward_only:
            self._turn(walker, 0.0, walker.want_x, walker.want_y, INF)
        if not self._is_safe(walker, 1.0) and handling.speed() > 0:  # From rest it may creep.
            self._brake_early(walker)

    def _drive_round(self, walker: Walker) -> None:
        handling = walker.handling
        speed, dx, dy = handling.speed(), handling.vx, handling.vy
        if speed == 0 or (walker.is_escaping() and not _is_along(dx, dy, self.wish_x, self.wish_y)):
            speed, dx, dy = 0.0, self.wish_x, self.wish_y  # A wall that comes down stops it.
        length = length_of(dx, dy)
        handling.heading_x, handling.heading_y = dx / length, dy / length
        self._drive(walker, speed, self.wish_x, self.wish_y)

    def _drive_tank(self, walker: Walker) -> None:
        handling, to_x, to_y = walker.handling, self.wish_x, self.wish_y
        want = walker.want_x * walker.want_x + walker.want_y * walker.want_y
        if to_x * to_x + to_y * to_y < FIRM_CHOICE * FIRM_CHOICE * want or want == 0:
            to_x, to_y = walker.want_x, walker.want_y
        speed = max(handling.vx * handling.heading_x + handling.vy * handling.heading_y, 0.0)
        if walker.is_escaping():
            if not _is_along(handling.heading_x, handling.heading_y, to_x, to_y):
                speed = 0.0  # A wall that comes down stops it.
            walker.handling.corner.turn_within = 0.0
        self._drive(walker, speed, to_x, to_y)

    def _drive(self, walker: Walker, speed: float, to_x: float, to_y: float) -> None:
        """Turn towards a vector, at the greatest speed that is safe."""
        handling, top = walker.handling, INF
        from_x, from_y, is_instant = (
            handling.heading_x,
            handling.heading_y,
            handling.acceleration == INF,
        )
        for attempt in range(HALVINGS + 1 if is_instant else 2):
            handling.heading_x, handling.heading_y = from_x, from_y
            top = self._turn(walker, speed, to_x, to_y, top)
            walker.drive_x, walker.drive_y = handling.heading_x * top, handling.heading_y * top
            if top == 0 or self._is_safe(walker, self.cosine if is_instant or not attempt else 1.0):
                return
            if speed == 0 and self.cosine == 1 and (attempt == HALVINGS or not is_instant):
                return  # It can do no better, so it creeps, and slides along what it meets.
            top = (
                top / 2
                if is_instant
                else speed - TURN_BRAKING * handling.acceleration * self.interval
            )
        if not is_instant:
            handling.heading_x, handling.heading_y = from_x, from_y
        handling.vx, handling.vy = from_x * speed, from_y * speed
        self._brake_early(walker)

    def _turn(self, walker: Walker, speed: float, to_x: float, to_y: float, top: float) -> float:
        """Turn a walker's heading towards a vector. Return its new speed, under `top` if it can."""
        handling, x, y = walker.handling, walker.handling.heading_x, walker.handling.heading_y
        most = handling.acceleration * self.interval
        if to_x == to_y == 0:
            return _towards(speed, 0.0, most)
        time = self.turn_seconds if handling.is_forward_only else self.seconds
        error = math.atan2(x * to_y - y * to_x, x * to_x + y * to_y)
        turn, full_turn = 0.0, INF  # A `full_turn` would take all the acceleration.
        if time > 0:
            if speed > 0 and most < INF:
                sideways = handling.acceleration * time * self.turn_share
                sideways = sideways if handling.is_forward_only else most
                full_turn = (sideways + TINY) / (math.sqrt(speed * (speed + most)) + TINY)
            turn = min(abs(error), handling.turn_speed * time, PLANNED_SHARE * full_turn)
        self.cosine = math.cos(abs(error) - turn)
        target = max(min(self._speed_for(walker, to_x, to_y), top), 0.0)
        if time > 0:
            if target < speed and most < INF:  # Braking comes first.
                share = min((speed - target) / most, 1.0)
                turn = min(turn, full_turn * math.sqrt(1 - share * share))
            handling.grip = math.sqrt(1 - (turn / full_turn) * (turn / full_turn))
        if turn == abs(error):
            length = length_of(to_x, to_y)
            handling.heading_x, handling.heading_y = to_x / length, to_y / length
        elif turn > 0:
            cosine, sine = math.cos(turn), math.sin(turn) if error > 0 else -math.sin(turn)
            handling.heading_x, handling.heading_y = x * cosine - y * sine, y * cosine + x * sine
        handling.has_turned |= handling.is_forward_only and turn > ROUNDING
        return _towards(speed, target, most * handling.grip)

    def _speed_for(self, walker: Walker, to_x: float, to_y: float) -> float:
        """Return the speed for a walker that has yet to turn to a vector."""
        handling, within = walker.handling, walker.handling.corner.turn_within
        speed = (self.wish_x * to_x + self.wish_y * to_y) / length_of(to_x, to_y)
        if not handling.is_steered:
            speed, within = speed * self.cosine, INF
        return min(speed, handling.turning_speed(self.cosine, within, walker.swing()))

    def _brake_early(self, walker: Walker) -> None:
        """The walker may drift to where its aim is hidden, so it must look at its route again."""
        if walker.route.on_track:
            walker.route.leave_track()
            walker.route.review_soon()
        self._brake(walker)

    def _brake(self, walker: Walker) -> None:
        handling = walker.handling
        speed = handling.speed()
        share = _towards(speed, 0.0, handling.acceleration * self.interval) / (speed + TINY)
        walker.drive_x, walker.drive_y = handling.vx * share, handling.vy * share

    def _is_safe(self, walker: Walker, cosine: float) -> bool:
        """Tell whether a walker has room to brake or to make a turn, and keeps its aim in view."""
        handling, route, floor = walker.handling, walker.route, walker.floor
        x, y, vx, vy = walker.x, walker.y, walker.drive_x, walker.drive_y
        speed, keeps_track = length_of(vx, vy), self._keeps_track(walker)
        if keeps_track and _is_along(vx, vy, route.aim_x - x, route.aim_y - y):
            # `Cornering` has seen to what lies beyond the aim, unless that is a target that walks.
            run = speed * self.seconds
            is_at_end = route.aim_kind == codes.FINISH or route.aim_kind == codes.PLACE
            if is_at_end and walker.pursues() and walker.goal.moving:
                run += handling.stopping_distance(speed)
            handling.is_clear = run <= walker.to_aim() * WITHIN + ROUNDING
            if handling.is_clear:
                return True
        time = self.seconds + handling.run_for_turn(speed, cosine) / (speed + TINY)
        to_x, to_y = x + vx * time, y + vy * time
        if not self.aiming.can_run(walker, walker.cell, x, y, to_x, to_y):
            # No line is clear from a place that overlaps a wall, so leave that to the stepper.
            may_slide = not (keeps_track or (handling.is_forward_only and self.cosine < 1))
            return may_slide and not self.aiming.fits_exactly(walker, x, y)
        if keeps_track:
            there, shape = floor.locate(to_x, to_y), walker.shape
            if floor.measure_clear(there, to_x, to_y, route.aim_x, route.aim_y, shape) == INF:
                return False
        handling.is_clear = True
        return True


def _towards(speed: float, target: float, change: float) -> float:
    """Return a speed after some change towards a target. It leaves no error of rounding."""
    if abs(target - speed) <= change * WITHIN:
        return target
    return speed + change if target > speed else speed - change


def _is_along(x: float, y: float, dx: float, dy: float) -> bool:
    """Tell whether two vectors point the same way."""
    return abs(x * dy - y * dx) < IN_LINE * (x * dx + y * dy)
