"""Motion: plays the frames of free movement.

A frame is one or more short *steps*. Each step takes every walker through the same stages:

1. `Steering` picks a point to aim at, which gives the velocity that the walker wants. Near its
   goal, that is a place which `Retreat` or the `SlotAssigner` has chosen.
2. `Avoidance` chooses the nearest velocity to that which keeps clear of other bodies.
3. `Drive` limits how fast the velocity changes, if the walker has `Handling`. `Cornering` has then
   slowed it for what lies ahead. Any other walker only eases into a swerve.
4. `Stepper` moves the walker, as far as walls and other bodies allow.
5. `Arrival` reports who has arrived, and who has been pushed away again.

A few times a second, a walker also *reviews* its route. `PassageLocks` and `Progress` run then.
"""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF, ROUNDING, SLIGHT
from navmesh_grid.kernels.floors.floor import Floor
from navmesh_grid.kernels.floors.vectors import length_of
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.clock import Clock
from navmesh_grid.kernels.locomotion.free.arrival import Arrival
from navmesh_grid.kernels.locomotion.free.avoidance.avoidance import Avoidance
from navmesh_grid.kernels.locomotion.free.avoidance.passage_locks import PassageLocks
from navmesh_grid.kernels.locomotion.free.avoidance.swerving import ease_swerve
from navmesh_grid.kernels.locomotion.free.barrier_waits import wait_at_barriers
from navmesh_grid.kernels.locomotion.free.homing import Homing
from navmesh_grid.kernels.locomotion.free.knocking import Knocking
from navmesh_grid.kernels.locomotion.free.neighbours import PLACE_BYTES, Neighbours
from navmesh_grid.kernels.locomotion.free.places.assigner import SlotAssigner
from navmesh_grid.kernels.locomotion.free.places.retreat import Retreat
from navmesh_grid.kernels.locomotion.free.progress import Progress
from navmesh_grid.kernels.locomotion.free.steering.steering import Steering
from navmesh_grid.kernels.locomotion.free.stepper import Stepper
from navmesh_grid.kernels.locomotion.free.walker import Walker
from navmesh_grid.kernels.locomotion.free.weight.cornering import Cornering
from navmesh_grid.kernels.locomotion.free.weight.drive import Drive
from navmesh_grid.kernels.locomotion.targets.goal import Goal
from navmesh_grid.kernels.locomotion.targets.range import Range

# How many steps a frame takes.
STEPS_PER_SECOND = 25.0
STEPS_PER_RADIUS = 1.6
MOST_STEPS_FOR_SPEED = 6.0
MOST_STEPS = 100.0

PINNED = 0.5  # Seconds for which others may keep a walker from getting clear of a wall.
LONGEST_WALK = 4.0  # In radii a frame. A fixed body that moves farther has been teleported.
TAKEN_BACK = 0.5  # A physics engine that undoes this share of a move is holding the body up.
INSIST_AGAINST_ENGINE = 0.3  # Seconds.
TREMBLE = 1e-3  # A frame's move at less than this share of the walker's pace is not made.


class Motion:
    """The walkers of one crowd, and the stages that move them."""

    def __init__(self, clock: Clock, avoids: bool) -> None:
        self.clock, self.avoids = clock, avoids
        self.walkers: list[Walker] = []
        self.targets: list[Walker] = []  # The walkers that others go after.
        self.locks, self.neighbours = PassageLocks(clock), Neighbours(self.walkers)
        self.steering = Steering(clock, self.neighbours, avoids)
        self.arrival = Arrival(self.steering, avoids)
        self.assigner = SlotAssigner(self.arrival)
        self.retreat = Retreat(self.assigner)
        self.avoidance = Avoidance(clock, self.neighbours, self.arrival)
        self.progress = Progress(clock, self.arrival)
        self.homing = Homing(self.progress, self.steering.aiming)
        self.cornering, self.drive = Cornering(self.arrival), Drive(self.steering, avoids)
        self.stepper = Stepper(self.assigner, self.homing)
        self.knocking = Knocking(self.stepper)

    def add(self, walker: Walker) -> None:
        walker.index = len(self.walkers)
        self.walkers.append(walker)

    def remove(self, walker: Walker) -> None:
        walker.set_goal(None, None)
        last = self.walkers.pop()
        if last is not walker:
            self.walkers[walker.index], last.index = last, walker.index
        walker.index, self.neighbours.is_outdated = -1, True

    def follow_edit(self, floor: Floor) -> None:
        """Have the walkers on a floor check their routes, each at its next review."""
        for walker in self.walkers:
            if walker.floor is floor:
                walker.route.note_edit()
                if walker.place.slots is not None:
                    walker.place.slots.follow_edit(self.clock.now)
                if floor is not walker.cells:
                    walker.cell = floor.locate(walker.x, walker.y)

    def stop(self, walker: Walker, goal: Goal | None, reach: Range | None) -> None:
        """Have a walker stand still. With a goal, treat the walker as having arrived there."""
        walker.set_goal(goal, reach)
        walker.halted = walker.mode == codes.WALKING
        walker.rest()
        if goal is not None:
            self.steering.aiming.find_end(walker)
            self.arrival.assume(walker)

    def release(self, walker: Walker) -> None:
        """Take a walker out of a joint plan, and let it find its own route from where it is."""
        walker.follows_plan = False
        walker.progress.start_afresh(self.clock.now)
        self._deflect(walker)
        walker.route.review_soon()
        if walker.mode == codes.WALKING:
            self.clock.report(walker.number, codes.LOST)

    def place(self, walker: Walker, x: float, y: float) -> None:
        """Take note that the game, or a physics engine, has put a walker somewhere else."""
        dx, dy = x - walker.x, y - walker.y
        walker.lag_x = walker.lag_y = walker.lag_for = 0.0
        distance = length_of(dx, dy)
        if walker.mode == codes.FIXED:
            seconds = self.clock.frame
            has_walked = seconds > 0 and distance < LONGEST_WALK * walker.radius
            walker.vx = dx / seconds if has_walked else 0.0
            walker.vy = dy / seconds if has_walked else 0.0
            walker.x, walker.y = x, y
            if distance > 0:
                walker.progress.note_gain(self.clock.now)
            return
        if distance < ROUNDING * walker.floor.stride:
            return
        has_jumped = distance > walker.floor.stride
        if walker.sensor is not None and walker.is_driven and not has_jumped:
            # The engine ignores barriers, so keep the pose outside. The driver moves the body back.
            limits = self.stepper.limits
            limits.count = 0
            walker.sensor.limit(limits, walker.x, walker.y, distance)
            if not limits.all_allow(dx, dy) and limits.solve(dx, dy, distance):
                dx, dy, x, y = limits.x, limits.y, walker.x + limits.x, walker.y + limits.y
        if has_jumped or walker.cell < 0:
            walker.cell = walker.floor.locate(x, y)
        else:
            walker.floor.travel(walker.cell, walker.x, walker.y, dx, dy)
            walker.cell = walker.floor.reached
        walker.x, walker.y = x, y
        if has_jumped or not walker.is_driven:
            walker.route.doubt_walls()
        if walker.handling is not None:
            self._lose_speed(walker, dx, dy, has_jumped)
        is_walking = walker.mode == codes.WALKING
        if not is_walking and (has_jumped or not (walker.arrival.is_settled or walker.is_driven)):
            self._rehome(walker)
        elif distance > SLIGHT * walker.floor.stride:
            walker.route.note_deflection(self.clock.now)
            if is_walking:
                self._carry_on(walker, dx, dy, has_jumped)

    def _lose_speed(self, walker: Walker, dx: float, dy: float, has_jumped: bool) -> None:
        """Stop a walker that the game has put elsewhere, or that its engine has stopped."""
        handling, taken_back = walker.handling, -(dx * walker.moved_x + dy * walker.moved_y)
        moved = walker.moved_x * walker.moved_x + walker.moved_y * walker.moved_y
        is_noticed = abs(dx) + abs(dy) > SLIGHT * walker.floor.stride
        if has_jumped or (is_noticed and taken_back > TAKEN_BACK * moved):
            handling.vx = handling.vy = 0.0

    def _rehome(self, walker: Walker) -> None:
        """Make a resting walker's home the place where the game has put it."""
        if walker.arrival.is_settled or walker.arrival.is_displaced:
            self.clock.report(walker.number, codes.FREED)
            self.clock.report(walker.number, codes.LOST)
        self.clock.report(walker.number, codes.SHIFTED)
        walker.arrival.unsettle()
        walker.place.leave()
        if walker.range is not None:
            walker.range.is_met = False
        walker.rest()

    def _carry_on(self, walker: Walker, dx: float, dy: float, has_jumped: bool) -> None:
        """Have a walker go on with its walk, after the game has moved it by an offset."""
        walker.route.leave_track()
        want_x, want_y = walker.want_x, walker.want_y
        taken_back = -(dx * want_x + dy * want_y)
        if taken_back > TAKEN_BACK * (want_x * want_x + want_y * want_y) * self.clock.frame:
            walker.progress.insist(self.clock.now + INSIST_AGAINST_ENGINE)
        if has_jumped:
            walker.route.review_soon()
            walker.place.leave()
            walker.stop_waiting(codes.FOR_SLOT)
            self.clock.report(walker.number, codes.SHIFTED)
        elif walker.route.aim_kind == codes.ESCAPE and not walker.is_driven:
            self.clock.report(walker.number, codes.LOST)  # It may no longer be in the wall.

    def run(self, seconds: float) -> None:
        """Play one frame, in steps so short that nobody walks most of a radius in one."""
        radii = 0.0  # The farthest that any walker goes in the frame, in its own radii.
        self.targets = []
        for walker in self.walkers:
            if walker.is_target():
                self.targets.append(walker)
            if self.avoids and walker.mode == codes.WALKING:
                radii = max(radii, max(walker.speed, walker.pace) / walker.radius * seconds)
        if self.avoids:
            self.neighbours.refresh()
        for_speed = min(radii * STEPS_PER_RADIUS, MOST_STEPS_FOR_SPEED)
        steps = int(min(max(seconds * STEPS_PER_SECOND, for_speed), MOST_STEPS)) + 1
        began = self.clock.began = self.clock.now
        self.clock.frame, self.seconds = seconds, seconds / steps
        self.stepper.seconds, self.stepper.frame_end = self.seconds, began + seconds
        self.cornering.seconds = self.seconds
        for step in range(steps):
            self.clock.now = began + step * self.seconds
            self.drive.begin_step(self.seconds, seconds, step == 0)
            self._step(step == 0, step == steps - 1)
        self.clock.now = began + seconds
        if steps > 1:
            for walker in self.walkers:
                self._steady(walker, seconds)

    def _steady(self, walker: Walker, seconds: float) -> None:
        """Take back a frame whose steps have all but cancelled out, so that nobody trembles."""
        moved = abs(walker.moved_x) + abs(walker.moved_y)
        is_back = walker.x == walker.from_x and walker.y == walker.from_y
        is_exact = (walker.route.on_track and not is_back) or walker.hopped
        is_exact = is_exact or (walker.handling is not None and walker.handling.is_steered)
        if 0 < moved < TREMBLE * walker.pace * seconds and not is_exact:
            walker.x, walker.y, walker.cell = walker.from_x, walker.from_y, walker.from_cell
            walker.moved_x = walker.moved_y = 0.0

    def _step(self, is_first: bool, is_last: bool) -> None:
        self.step_end = self.stepper.step_end = self.clock.now + self.seconds
        self.assigner.begin_step(self.seconds)
        # Targets go first in each stage, so that their chasers know where they will be.
        for walker in self.targets:
            self._prepare(walker, is_first)
            if walker.handling is None:
                walker.pursued.expect(walker.want_x * self.seconds, walker.want_y * self.seconds)
            else:
                walker.pursued.expect(walker.vx * self.seconds, walker.vy * self.seconds)
        for walker in self.walkers:
            if not walker.is_target():
                self._prepare(walker, is_first)
        if self.avoids:
            self.avoidance.choose_all(self.walkers, self.seconds)
        for walker in self.targets:
            self._move(walker)
            walker.pursued.move_to(walker.x, walker.y)
        any_arrived = False
        for walker in self.walkers:
            if self.avoids:
                self.neighbours.prefetch(walker, PLACE_BYTES)
            if walker.mode == codes.FIXED:
                if is_last:
                    walker.vx = walker.vy = 0.0  # Until the game is seen to move it again.
            elif not walker.is_target():
                self._move(walker)
            any_arrived |= walker.arrival.is_settled or walker.range is not None
        # A walker that leaves a group may leave another walker out of touch with the group.
        any_displaced = any_arrived and self.arrival.watch_all(self.walkers, is_last)
        while any_displaced and is_last:
            any_displaced = self.arrival.watch_all(self.walkers, is_last)

    def _prepare(self, walker: Walker, is_first: bool) -> None:
        if is_first:
            walker.moved_x, walker.moved_y, walker.shoved = 0.0, 0.0, False
            walker.from_x, walker.from_y, walker.from_cell = walker.x, walker.y, walker.cell
        if walker.has_target():
            walker.range.begin_step(walker.x, walker.y, is_first)
        if walker.push_for > 0 or walker.lag_for > 0:
            walker.want_x = walker.want_y = walker.pace = 0.0
        elif walker.mode != codes.FIXED:
            self._steer(walker)

    def _move(self, walker: Walker) -> None:
        if walker.handling is None:
            ease_swerve(walker, self.avoids, self.clock.now, self.seconds)
        elif walker.lag_for == walker.push_for == 0:
            self.drive.integrate(walker)
        if walker.lag_for > 0:
            self._glide(walker)
        elif walker.push_for > 0:
            self._knock_back(walker)
        else:
            self.stepper.move(walker)
        if walker.handling is not None:
            has_stopped = walker.hopped
            walker.handling.vx = 0.0 if has_stopped else walker.vx
            walker.handling.vy = 0.0 if has_stopped else walker.vy

    def _glide(self, walker: Walker) -> None:
        """Go on along a link. Others already keep clear of the place where the walker will land."""
        walker.glide(self.seconds)
        walker.hopped, walker.vx, walker.vy = True, 0.0, 0.0
        walker.progress.note_gain(self.clock.now)
        if walker.lag_for == 0 and walker.mode == codes.WALKING:
            self.steering.choose(walker)

    def _knock_back(self, walker: Walker) -> None:
        """Go on with a knock-back. Afterwards the walker starts afresh from where it is."""
        self.knocking.step(walker, self.walkers, self.seconds)
        self._deflect(walker)
        walker.route.doubt_walls()
        walker.progress.note_gain(self.clock.now)
        if walker.push_for > 0:
            return
        walker.shoves = False
        walker.progress.measure_from(INF)
        walker.route.review_soon()
        if not walker.arrival.is_settled:
            walker.place.leave()
            walker.stop_waiting(codes.FOR_SLOT)
        if walker.mode == codes.WALKING or walker.arrival.is_settled or walker.arrival.is_displaced:
            self.clock.report(walker.number, codes.LOST)
        elif not walker.keeps_home:
            walker.rest()

    def _deflect(self, walker: Walker) -> None:
        walker.route.leave_track()
        walker.route.note_deflection(self.clock.now)

    def _steer(self, walker: Walker) -> None:
        """Set a walker's pace, and the velocity that it would take if it were alone."""
        floor, route, pace = walker.floor, walker.route, walker.speed
        walker.want_x = walker.want_y = 0.0
        if walker.terrain_speed:
            pace /= floor.slowness(floor.cell_of(walker.cell, walker.x, walker.y), walker.speed_map)
        if route.aim_kind == codes.ESCAPE:
            walker.stop_waiting(walker.wait_reason)
            if walker.mode == codes.WALKING:
                self.steering.end_escape(walker)
        goes = self._goes(walker)
        if goes and walker.handling is not None:
            self.cornering.pass_corner(walker)
        escapes = walker.is_escaping()
        if escapes:
            route.doubt_walls()
        walker.clearing_for = walker.clearing_for + self.seconds if walker.is_clearing() else 0.0
        is_free = not (walker.follows_plan or walker.is_driven)
        is_pinned = is_free and walker.clearing_for > PINNED + walker.extra_seconds()
        # A walker in a wall has a pace of 0. It avoids nobody, and others clear its way.
        walker.pace = pace if walker.is_on_floor() and not (escapes or is_pinned) else 0.0
        dx = (walker.lead_x if walker.follows_plan else route.aim_x) - walker.x
        dy = (walker.lead_y if walker.follows_plan else route.aim_y) - walker.y
        if goes and (dx != 0 or dy != 0):
            distance = length_of(dx, dy)
            scale = min(pace, distance / self.seconds) / distance
            has_range = walker.range is not None and walker.mode == codes.WALKING
            if walker.handling is not None:
                scale = min(pace, self.cornering.speed_towards(walker, dx, dy)) / distance
            elif has_range and not (walker.follows_plan or walker.presses_in()):
                step = scale * self.seconds
                scale *= min(self.arrival.share_to_range(walker, dx * step, dy * step), 1.0)
            walker.want_x, walker.want_y = dx * scale, dy * scale
            if has_range and not walker.follows_plan and walker.presses_in():
                self._give_ground(walker)

    def _give_ground(self, walker: Walker) -> None:
        """Have a walker go along with a target that walks into it, and so keep its place."""
        reach, body = walker.range, walker.range.goal.body
        if reach.is_met and reach.excess(walker.x, walker.y, 0.0) <= 0:
            closing = (
                body.last_x * reach.normal_x + body.last_y * reach.normal_y
            ) / self.clock.frame
            if closing > 0:
                speed = min(closing, walker.pace)
                walker.want_x, walker.want_y = speed * reach.normal_x, speed * reach.normal_y
                walker.route.leave_track()

    def _goes(self, walker: Walker) -> bool:
        """Bring a walker's aim up to date, and tell whether it is to walk there in this step."""
        if walker.follows_plan:
            return True
        if walker.has_target() and walker.is_on_floor():
            self.retreat.keep_range(walker)
        if walker.place.slot is not None or walker.arrival.is_settled:
            self.assigner.tend(walker)
        if walker.mode != codes.WALKING and self.homing.is_returning(walker):
            return True
        if walker.mode != codes.WALKING:
            return False
        if walker.start_at < self.step_end and self.steering.review(walker):
            if walker.place.is_set:  # It has reached its pack, so it takes no turn at a passage.
                walker.passage.leave()
                walker.stop_waiting(codes.FOR_TURN)
            elif self.avoids and walker.passage.takes_turns and walker.is_on_floor():
                self.locks.take(walker)
            self.assigner.review(walker)
            if walker.mode == codes.WALKING:
                self.progress.watch(walker)
        if walker.sensor is not None and walker.mode == codes.WALKING:
            wait_at_barriers(walker, self.neighbours, self.clock.now)
        is_ready = walker.start_at < self.step_end and walker.route.aim_kind != codes.NO_AIM
        return is_ready and walker.mode == codes.WALKING and not walker.stands()
