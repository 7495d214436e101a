"""Steps a crowd: each walker wishes, avoids, then moves as far as walls and others allow."""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import INF, ROUNDING, SLIGHT, TINY
from navmesh_grid.kernels.floors.floor import Floor
from navmesh_grid.kernels.inlined import codes, hints
from navmesh_grid.kernels.locomotion.clock import Clock
from navmesh_grid.kernels.locomotion.free.arrival import Arrival
from navmesh_grid.kernels.locomotion.free.avoidance.avoidance import Avoidance
from navmesh_grid.kernels.locomotion.free.avoidance.passage_locks import PassageLocks
from navmesh_grid.kernels.locomotion.free.neighbours import Neighbours
from navmesh_grid.kernels.locomotion.free.progress import Progress
from navmesh_grid.kernels.locomotion.free.steering.steering import Steering
from navmesh_grid.kernels.locomotion.free.stepper import Stepper
from navmesh_grid.kernels.locomotion.free.walker import Walker

# How many steps a frame takes.
STEPS_PER_SECOND = 25.0
STEPS_PER_RADIUS = 1.6
MOST_STEPS_FOR_SPEED = 6.0
MOST_STEPS = 100.0

# How often a walker looks at its route. Uneven periods spread a crowd's looks over the frames.
STRIDES_PER_LOOK = 0.5
LONGEST_LOOK = 0.25  # Seconds.
SHORTEST_PERIOD = 0.6  # The periods run from this share of the usual one, in equal steps.
PERIOD_STEP = 0.05
PERIODS = 16
PERIOD_SHUFFLE = 7

LOOKAHEAD = 4  # Walkers.
PINNED = 0.5  # Seconds for which others may keep one from getting clear of a wall.
LONGEST_WALK = 4.0  # In radii a frame. A fixed body that moves farther has been teleported.
FLOURISH = 3.0  # In cells: how far the game may lift a body on a link, as for a jump.
TAKEN_BACK = 0.5  # A physics engine that undoes this share of a move is holding the body up.
INSIST_AGAINST_ENGINE = 0.3  # Seconds.
TREMBLE = 1e-3  # A frame's move at less than this share of its pace is not made.


class Motion:
    """The walkers of one crowd, and the stages that each step takes them through."""

    def __init__(self, now: float, avoids: bool) -> None:
        self.clock, self.avoids = Clock(now), avoids
        self.walkers: list[Walker] = []
        self.steering, self.locks = (
            Steering(self.clock, self.walkers if avoids else []),
            PassageLocks(self.clock),
        )
        self.neighbours = Neighbours(self.walkers)
        self.arrival = Arrival(self.clock, self.neighbours, avoids)
        self.avoidance = Avoidance(self.clock, self.neighbours, self.arrival)
        self.progress = Progress(self.clock, self.steering.aiming, self.arrival)
        self.stepper = Stepper(self.steering, self.progress, self.avoidance.core)

    def add(self, walker: Walker) -> None:
        walker.index = len(self.walkers)
        self.walkers.append(walker)

    def remove(self, walker: Walker) -> None:
        walker.set_goal(None)
        last = self.walkers.pop()
        if last is not walker:
            self.walkers[walker.index], last.index = last, walker.index
        walker.index, self.stepper.renumbered = -1, True

    def doubt_routes(self, floor: Floor) -> None:
        """After an edit, have a map's walkers look again, but not all in one frame."""
        for walker in self.walkers:
            if walker.floor is floor:
                walker.on_track &= walker.aim_kind == codes.ESCAPE
                walker.may_overlap_wall, walker.seen_x = True, INF
                walker.retry_at = min(walker.retry_at, self.clock.now + LONGEST_LOOK)
                if floor is not walker.cells:
                    walker.cell = floor.locate(walker.x, walker.y)

    def settle(self, walker: Walker) -> None:
        """Take it that a walker at rest has arrived at its goal. If not, that is reported."""
        self.steering.aiming.find_end(walker)
        walker.target_number = walker.goal.target_number
        walker.settle()
        walker.in_range = walker.goal.ring is not None

    def release(self, walker: Walker) -> None:
        """Stop leading a walker, and let it find its own way from where it is."""
        walker.follows_plan = walker.on_track = walker.alarmed = walker.contested = False
        walker.jostled_at = walker.progress_at = self.clock.now
        walker.best, walker.check_at = INF, 0.0
        if walker.mode == codes.WALKING:
            self.clock.report(walker.number, codes.LOST)

    def place(self, walker: Walker, x: float, y: float) -> None:
        """Take note that the game, or a physics engine, has put a walker somewhere else."""
        dx, dy = x - walker.x, y - walker.y
        if walker.lag_for > 0:
            if abs(dx - walker.lag_x) + abs(dy - walker.lag_y) < FLOURISH * walker.floor.stride:
                return
            walker.lag_x = walker.lag_y = walker.lag_for = 0.0
        distance = math.sqrt(dx * dx + dy * dy)
        if walker.mode == codes.FIXED:
            seconds = self.clock.frame
            walked = seconds > 0 and distance < LONGEST_WALK * walker.radius
            walker.vx = dx / seconds if walked else 0.0
            walker.vy = dy / seconds if walked else 0.0
            walker.x, walker.y = x, y
            walker.progress_at = self.clock.now if distance > 0 else walker.progress_at
            return
        if distance < ROUNDING * walker.floor.stride:
            return
        jumped = distance > walker.floor.stride
        if jumped or walker.cell < 0:
            walker.cell = walker.floor.locate(x, y)
        else:
            walker.floor.travel(walker.cell, walker.x, walker.y, dx, dy)
            walker.cell = walker.floor.reached
        walker.x, walker.y = x, y
        walker.may_overlap_wall |= jumped or not walker.driven
        if walker.mode != codes.WALKING:
            if not jumped and (walker.settled or walker.driven):
                walker.jostled_at = (
                    self.clock.now if distance > SLIGHT * walker.floor.stride else walker.jostled_at
                )
                return
            if walker.settled or walker.displaced:
                self.clock.report(walker.number, codes.FREED)
                self.clock.report(walker.number, codes.LOST)
            self.clock.report(walker.number, codes.SHIFTED)
            walker.unsettle()
            walker.count_in(False)
            walker.rest()
        elif distance > SLIGHT * walker.floor.stride:
            walker.on_track, walker.jostled_at = False, self.clock.now
            want_x, want_y = walker.want_x, walker.want_y
            lost = -(dx * want_x + dy * want_y)
            if lost > TAKEN_BACK * (want_x * want_x + want_y * want_y) * self.clock.frame:
                # Its engine took back most of the last move.
                walker.insist_until = self.clock.now + INSIST_AGAINST_ENGINE
            if jumped:
                walker.check_at = 0.0
                self.clock.report(walker.number, codes.SHIFTED)

    def run(self, seconds: float) -> None:
        """Play one frame, in steps short enough that nobody walks much of a radius in each."""
        self.stepper.renumber()
        radii = 0.0  # The most of its radii that anyone walks in the frame.
        for walker in self.walkers:
            if self.avoids and walker.mode == codes.WALKING:
                radii = max(radii, max(walker.speed, walker.pace) / walker.radius * seconds)
        for_speed = min(radii * STEPS_PER_RADIUS, MOST_STEPS_FOR_SPEED)
        steps = int(min(max(seconds * STEPS_PER_SECOND, for_speed), MOST_STEPS)) + 1
        began = self.clock.now
        self.clock.frame, self.seconds = seconds, seconds / steps
        self.stepper.seconds, self.stepper.frame_end = self.seconds, began + seconds
        for step in range(steps):
            self.clock.now = began + step * self.seconds
            self._step(step == 0, step == steps - 1)
        self.clock.now = began + seconds
        if steps > 1:
            for walker in self.walkers:
                self._steady(walker, seconds)

    def _steady(self, walker: Walker, seconds: float) -> None:
        """Take back a frame whose steps have all but cancelled out, so that nobody trembles."""
        moved = abs(walker.moved_x) + abs(walker.moved_y)
        if 0 < moved < TREMBLE * walker.pace * seconds and not (walker.on_track or walker.hopped):
            walker.x, walker.y, walker.cell = walker.from_x, walker.from_y, walker.from_cell
            walker.moved_x = walker.moved_y = 0.0

    def _step(self, is_first: bool, is_last: bool) -> None:
        self.step_end = self.stepper.step_end = self.clock.now + self.seconds
        for walker in self.walkers:
            self._fetch_ground(walker.index + LOOKAHEAD)
            if is_first:
                walker.moved_x, walker.moved_y, walker.shoved = 0.0, 0.0, False
                walker.from_x, walker.from_y, walker.from_cell = walker.x, walker.y, walker.cell
            if walker.push_for > 0 or walker.lag_for > 0:
                walker.want_x = walker.want_y = walker.pace = 0.0
            elif walker.mode != codes.FIXED:
                self._wish(walker)
        if self.avoids:
            self.avoidance.choose_all(self.walkers, self.seconds)
        any_arrived = False
        for walker in self.walkers:
            if walker.mode == codes.FIXED:
                if is_last:
                    walker.vx = walker.vy = 0.0  # Until the game is seen to move it again.
            elif walker.lag_for > 0:
                self._glide(walker)
            elif walker.push_for > 0:
                self._shove(walker)
            else:
                self.stepper.move(walker)
            if self.avoids:
                self.neighbours.follow(walker)
            any_arrived |= walker.settled or walker.caught
        # One that leaves a group may leave another out of touch with it.
        displaced = any_arrived and self._watch_arrived()
        while displaced and is_last:
            displaced = self._watch_arrived()

    def _fetch_ground(self, index: int) -> None:
        """Start loading the cell of a walker whose turn is coming."""
        if index < len(self.walkers):
            walker = self.walkers[index]
            if walker.mode != codes.FIXED and walker.cell >= 0:
                hints.prefetch(walker.floor.graph.costs[walker.cell], 0)
                hints.prefetch(walker.floor.graph.unwalled[walker.cell], 0)

    def _glide(self, walker: Walker) -> None:
        """Go on along a link. Others already keep clear of the place where it will land."""
        walker.glide(self.seconds)
        walker.hopped, walker.vx, walker.vy = True, 0.0, 0.0
        walker.patient_at = walker.progress_at = self.clock.now
        if walker.lag_for == 0 and walker.mode == codes.WALKING:
            self.steering.choose(walker)

    def _shove(self, walker: Walker) -> None:
        """Go on with a knock-back. Afterwards the walker starts afresh from where it is."""
        self.stepper.shove(walker, self.walkers)
        walker.jostled_at = walker.patient_at = walker.progress_at = self.clock.now
        walker.on_track, walker.may_overlap_wall = False, True
        if walker.push_for > 0:
            return
        walker.best, walker.check_at, walker.braced = INF, 0.0, False
        if walker.mode == codes.WALKING or walker.settled or walker.displaced:
            self.clock.report(walker.number, codes.LOST)
        elif not walker.keeps_home:
            walker.rest()

    def _watch_arrived(self) -> bool:
        displaced = False
        for walker in self.walkers:
            if walker.settled or walker.caught:
                self.arrival.watch(walker)
                displaced |= not (walker.settled or walker.caught or walker.goal.ring is not None)
            elif walker.goal is not None and walker.goal.ring is not None:
                self.arrival.watch_outside(walker)
        return displaced

    def _wish(self, walker: Walker) -> None:
        """Set the velocity that a walker would take if it were alone."""
        floor, pace = walker.floor, walker.speed
        walker.want_x = walker.want_y = 0.0
        if walker.terrain_speed:
            pace /= floor.slowness(floor.cell_of(walker.cell, walker.x, walker.y), walker.speed_map)
        if walker.aim_kind == codes.ESCAPE:
            walker.queuing = walker.waiting = walker.braced = False
            if walker.mode == codes.WALKING:
                self.steering.end_escape(walker)
        if walker.follows_plan:
            waits, walker.patient_at = False, self.clock.now
        elif walker.mode == codes.WALKING:
            if walker.start_at < self.step_end:
                self._look(walker)
            waits = walker.start_at >= self.step_end or walker.aim_kind == codes.NO_AIM
            if pace == 0 or (waits and not walker.driven and not walker.alarmed):
                walker.patient_at = self.clock.now
            waits = waits or walker.stands() or walker.mode != codes.WALKING
        else:
            waits = not self.progress.is_returning(walker)
        # In a wall its pace is 0: it avoids nobody, and others clear its way.
        escapes = walker.mode == codes.WALKING and walker.aim_kind == codes.ESCAPE
        walker.may_overlap_wall |= escapes
        walker.clearing = walker.clearing + self.seconds if walker.is_clearing() else 0.0
        in_wall = escapes or (
            walker.clearing > PINNED and not (walker.follows_plan or walker.driven)
        )
        walker.pace = pace if walker.is_on_floor() and not in_wall else 0.0
        dx = (walker.lead_x if walker.follows_plan else walker.aim_x) - walker.x
        dy = (walker.lead_y if walker.follows_plan else walker.aim_y) - walker.y
        if not waits and (dx != 0 or dy != 0):
            distance = ahead = math.sqrt(dx * dx + dy * dy)
            if (
                walker.mode == codes.WALKING
                and walker.aim_kind == codes.FINISH
                and not walker.follows_plan
            ):
                ahead = distance - self.arrival.short_of_end(walker)
                ahead = ahead if ahead > ROUNDING * floor.stride else 0.0
            scale = min(pace, ahead / self.seconds) / distance
            walker.want_x, walker.want_y = dx * scale, dy * scale

    def _look(self, walker: Walker) -> None:
        """Keep up with a goal that moves and, about twice a cell, with everything else."""
        goal = walker.goal
        walker.target_number = goal.target_number
        moved = (goal.x != walker.seen_x or goal.y != walker.seen_y) and not goal.fleeing
        if moved and (walker.aim_kind == codes.FINISH or walker.waiting):
            walker.waiting = walker.closes_in = False
            self.steering.choose(walker)
        outdated = walker.route is None and walker.field is not goal.field
        if self.clock.now < walker.check_at and not (outdated and walker.aim_kind == codes.NO_AIM):
            return
        period = min(STRIDES_PER_LOOK * walker.floor.stride / (walker.speed + TINY), LONGEST_LOOK)
        period *= SHORTEST_PERIOD + PERIOD_STEP * (walker.number * PERIOD_SHUFFLE % PERIODS)
        walker.check_at = self.clock.now + period
        if outdated or not walker.on_track or walker.circling:
            self.steering.choose(walker)
        walker.field = goal.field
        if self.avoids and walker.takes_turns and walker.is_on_floor():
            self.locks.take(walker)
        self.progress.watch(walker)
