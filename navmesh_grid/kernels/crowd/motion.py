"""Steps a crowd: each walker wishes, avoids, then moves as far as walls and neighbours allow.

The last stage only ever shortens a move, against half-planes that hold the walker's present place.
So whatever avoidance decides, nobody is put into a wall, through a fence or into another's core.
"""

from __future__ import annotations

import math

from navmesh_grid.kernels.crowd.arrival import Arrival
from navmesh_grid.kernels.crowd.avoidance import Avoidance
from navmesh_grid.kernels.crowd.clock import Clock
from navmesh_grid.kernels.crowd.neighbours import Neighbours
from navmesh_grid.kernels.crowd.passage_locks import PassageLocks
from navmesh_grid.kernels.crowd.progress import Progress
from navmesh_grid.kernels.crowd.steering.steering import Steering
from navmesh_grid.kernels.crowd.walker import Walker
from navmesh_grid.kernels.floors.floor import Floor
from navmesh_grid.kernels.floors.half_planes import HalfPlanes
from navmesh_grid.kernels.inlined import codes

INF = float("inf")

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

# The share of its core that one who makes way beside a wall keeps. With all, a bend could pin it.
GIVE = 0.99
LED_GIVE = 0.975  # The same for one who is led, and may start from a crush.
PINNED = 0.5  # Seconds for which others may keep one from getting clear of a wall.
BERTH = 1.1  # In cells: no crush pushes a fleer nearer than this to its threat.
LONGEST_WALK = 4.0  # In radii a frame. A fixed body that moves farther has been teleported.
TAKEN_BACK = 0.5  # A physics engine that undoes this share of a move is holding the body up.
INSIST_AGAINST_ENGINE = 0.3  # Seconds.
CREEP = 0.01  # A move at less than this share of its pace is not made, unless it ends on its aim.
TREMBLE = 1e-3  # Nor is a whole frame's at less than this share.
SLIGHT = 1e-3  # In cells: a move too small to matter.
ROUNDING = 1e-9  # In cells: no move at all.
TINY = 1e-300  # Keeps a divisor from being zero.


class Motion:
    """The walkers of one crowd, and the stages that each step takes them through."""

    def __init__(self, now: float, avoids: bool) -> None:
        self.clock, self.avoids = Clock(now), avoids
        self.walkers: list[Walker] = []
        self.steering, self.locks = Steering(self.clock), PassageLocks(self.clock)
        self.neighbours = Neighbours(self.walkers)
        self.avoidance = Avoidance(self.clock, self.neighbours)
        self.arrival = Arrival(self.clock, self.neighbours, avoids)
        self.progress = Progress(self.clock, self.steering.aiming, self.arrival)
        self.limits = HalfPlanes()
        self.renumbered = False  # One has left since the neighbours, known by index, were found.

    def add(self, walker: Walker) -> None:
        walker.index = len(self.walkers)
        self.walkers.append(walker)

    def remove(self, walker: Walker) -> None:
        walker.set_goal(None)
        last = self.walkers.pop()
        if last is not walker:
            self.walkers[walker.index], last.index = last, walker.index
        walker.index, self.renumbered = -1, True

    def doubt_routes(self, floor: Floor) -> None:
        """After an edit, have a map's walkers look again, but not all in one frame."""
        for walker in self.walkers:
            if walker.floor is floor:
                walker.on_track &= walker.aim_kind == codes.ESCAPE
                walker.unfit, walker.seen_x = True, INF
                if floor is not walker.cells:
                    walker.cell = floor.locate(walker.x, walker.y)

    def settle(self, walker: Walker) -> None:
        """Take it that a walker at rest has arrived at its goal. If not, that is reported."""
        self.steering.aiming.find_end(walker)
        walker.quarry = walker.goal.quarry
        walker.settle()
        walker.in_range = walker.goal.ring is not None

    def release(self, walker: Walker) -> None:
        """Stop leading a walker, and let it find its own way from where it is."""
        walker.led = walker.on_track = walker.alarmed = walker.contested = False
        walker.jostled_at = walker.progress_at = self.clock.now
        walker.best, walker.check_at = INF, 0.0
        if walker.mode == codes.WALKING:
            self.clock.report(walker.number, codes.LOST)

    def place(self, walker: Walker, x: float, y: float) -> None:
        """Take note that the game, or a physics engine, has put a walker somewhere else."""
        dx, dy = x - walker.x, y - walker.y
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
        walker.unfit |= jumped or not walker.driven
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
                self.clock.report(walker.number, codes.LOST)

    def run(self, seconds: float) -> None:
        """Play one frame, in steps short enough that nobody walks much of a radius in each."""
        radii = 0.0  # The most of its radii that anyone walks in the frame.
        for walker in self.walkers:
            walker.moved_x = walker.moved_y = 0.0
            walker.from_x, walker.from_y, walker.from_cell = walker.x, walker.y, walker.cell
            if self.avoids and walker.mode == codes.WALKING:
                radii = max(radii, max(walker.speed, walker.pace) / walker.radius * seconds)
        for_speed = min(radii * STEPS_PER_RADIUS, MOST_STEPS_FOR_SPEED)
        steps = int(min(max(seconds * STEPS_PER_SECOND, for_speed), MOST_STEPS)) + 1
        began, self.frame_end = self.clock.now, self.clock.now + seconds
        self.clock.frame, self.seconds = seconds, seconds / steps
        for step in range(steps):
            self.clock.now = began + step * self.seconds
            self._step(step == steps - 1)
        self.clock.now = self.frame_end
        if steps > 1:
            for walker in self.walkers:
                self._steady(walker, seconds)

    def _steady(self, walker: Walker, seconds: float) -> None:
        """Take back a frame whose steps have all but cancelled out, so that nobody trembles."""
        moved = abs(walker.moved_x) + abs(walker.moved_y)
        if 0 < moved < TREMBLE * walker.pace * seconds and not (walker.on_track or walker.hopped):
            walker.x, walker.y, walker.cell = walker.from_x, walker.from_y, walker.from_cell
            walker.moved_x = walker.moved_y = 0.0

    def catch_up(self, walker: Walker) -> bool:
        """Walk a route that began within the frame just played, unless another is in the way."""
        walked = math.sqrt(walker.moved_x * walker.moved_x + walker.moved_y * walker.moved_y)
        seconds = self.clock.now - walker.start_at
        if not walker.terrain_speed:
            # It may have been pushed about since its last walk ended.
            seconds = min(
                seconds, self.clock.frame - walked / (walker.speed + TINY) * (1 - ROUNDING)
            )
        free = walker.company == codes.ALONE and walker.on_track != 0 and not walker.driven
        if not (free and walker.mode == codes.WALKING and seconds > 0):
            return False
        if self.renumbered and self.avoids:
            self.neighbours.update()
        self.renumbered = False
        for index in range(walker.neighbours):
            other = self.neighbours.of(walker, index)
            dx, dy = other.x - walker.x, other.y - walker.y
            if math.sqrt(dx * dx + dy * dy) < walker.radius + other.radius + walker.speed * seconds:
                return False
        self.step_end, self.limits.count = self.clock.now, 0
        self._walk(walker, seconds, True)
        return True

    def _step(self, is_last: bool) -> None:
        self.step_end = self.clock.now + self.seconds
        for walker in self.walkers:
            if walker.mode != codes.FIXED:
                self._wish(walker)
        if self.avoids:
            self.avoidance.choose_all(self.walkers, self.seconds)
        for walker in self.walkers:
            if walker.mode != codes.FIXED:
                self._move(walker)
            elif is_last:
                walker.vx = walker.vy = 0.0  # Until the game is seen to move it again.
        # One that leaves a group may leave another out of touch with it.
        displaced = self._watch_arrived()
        while displaced and is_last:
            displaced = self._watch_arrived()

    def _watch_arrived(self) -> bool:
        displaced = False
        for walker in self.walkers:
            if walker.settled or walker.caught:
                self.arrival.watch(walker)
                displaced |= not (walker.settled or walker.caught or walker.goal.ring is not None)
        return displaced

    def _wish(self, walker: Walker) -> None:
        """Set the velocity that a walker would take if it were alone."""
        floor, pace = walker.floor, walker.speed
        walker.want_x = walker.want_y = 0.0
        if walker.terrain_speed:
            pace /= floor.slowness(floor.cell_of(walker.cell, walker.x, walker.y))
        if walker.aim_kind == codes.ESCAPE:
            walker.queuing = walker.waiting = False
        if walker.led:
            waits, walker.patient_at = False, self.clock.now
        elif walker.mode == codes.WALKING:
            if walker.start_at < self.step_end:
                self._look(walker)
            waits = walker.start_at >= self.step_end or walker.aim_kind == codes.NO_AIM
            if pace == 0 or (waits and not walker.driven and not walker.alarmed):
                walker.patient_at = self.clock.now
            waits = waits or walker.queuing or walker.waiting or walker.mode != codes.WALKING
        else:
            waits = not self.progress.is_returning(walker)
        # In a wall it takes no part in avoidance, and others go round it.
        escapes = walker.mode == codes.WALKING and walker.aim_kind == codes.ESCAPE
        walker.unfit |= escapes
        clears = walker.mode == codes.RETURNING or (
            walker.mode == codes.WALKING and walker.aim_kind == codes.DETOUR
        )
        walker.clearing = walker.clearing + self.seconds if clears and walker.unfit else 0.0
        in_wall = escapes or (walker.clearing > PINNED and not (walker.led or walker.driven))
        walker.pace = pace if floor.is_open(walker.cell) and not in_wall else 0.0
        dx = (walker.led_x if walker.led else walker.aim_x) - walker.x
        dy = (walker.led_y if walker.led else walker.aim_y) - walker.y
        if not waits and (dx != 0 or dy != 0):
            distance = ahead = math.sqrt(dx * dx + dy * dy)
            if walker.mode == codes.WALKING and walker.aim_kind == codes.FINISH and not walker.led:
                ahead = distance - self.arrival.short_of_end(walker)
                ahead = ahead if ahead > ROUNDING * floor.stride else 0.0
            scale = min(pace, ahead / self.seconds) / distance
            walker.want_x, walker.want_y = dx * scale, dy * scale

    def _look(self, walker: Walker) -> None:
        """Keep up with a goal that moves and, about twice a cell, with everything else."""
        goal = walker.goal
        walker.quarry = goal.quarry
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
        if self.avoids and walker.takes_turns and walker.floor.is_open(walker.cell):
            self.locks.take(walker)
        self.progress.watch(walker)

    def _move(self, walker: Walker) -> None:
        """Move by the chosen velocity."""
        vx, vy = want_x, want_y = walker.want_x, walker.want_y
        if self.avoids:
            vx, vy = walker.choice_x, walker.choice_y
        walker.vx = walker.vy = 0.0
        if walker.mode == codes.RESTING and vx == 0 and vy == 0:
            return
        seconds, walks = self.seconds, False
        if walker.mode == codes.WALKING and walker.start_at < self.step_end and not walker.led:
            seconds = min(seconds, self.step_end - walker.start_at)
            walks = walker.aim_kind != codes.NO_AIM and not (walker.queuing or walker.waiting)
        self.limits.count, dx, dy = 0, vx * seconds, vy * seconds
        if self.avoids and walker.tangled < codes.TANGLED and walker.pace > 0:
            self._list_neighbours(walker)
        free = vx == want_x and vy == want_y and self.limits.all_allow(dx, dy)
        moved_x, moved_y = walker.moved_x, walker.moved_y
        if walks and free and walker.on_track:
            alone = not self.avoids or not walker.neighbours or walker.pace == 0
            self._walk(walker, seconds, alone)
        elif (vx != 0 or vy != 0) and walker.floor.is_open(walker.cell):
            self._slide(walker, dx, dy, free)
            if walker.led or (walker.mode != codes.RETURNING and not free):
                walker.jostled_at = self.clock.now
            walker.on_track = False
            if walks and walker.to_aim() <= ROUNDING * walker.floor.stride:
                self._reach_aim(walker, self.step_end)
        walker.vx = (walker.moved_x - moved_x) / self.seconds
        walker.vy = (walker.moved_y - moved_y) / self.seconds
        if walker.mode == codes.RETURNING and not walker.led:
            self.progress.go_on_returning(walker, self.seconds)
        elif walks and walker.mode == codes.WALKING:
            self.progress.feel_resistance(walker, self.seconds)
            if walker.aim_kind != codes.ESCAPE and self.arrival.is_near_enough(walker):
                self.arrival.arrive(walker, self.step_end)

    def _reach_aim(self, walker: Walker, moment: float) -> None:
        if walker.aim_kind == codes.FINISH:
            early = self.arrival.short_of_end(walker) > 0
            if early and not self.arrival.is_in_range(walker, SLIGHT * walker.radius):
                walker.closes_in = True
            else:
                self.arrival.arrive(walker, moment)
            return
        self.steering.advance(walker)
        if walker.driven:
            # An engine moves a body in one straight line a frame, which would cut this corner.
            walker.start_at = self.frame_end

    def _walk(self, walker: Walker, seconds: float, alone: bool) -> None:
        """Spend some seconds exactly on the route, round any number of turns."""
        # Among others it must not speed up within a step, as avoidance has not allowed for that.
        varies = walker.terrain_speed != 0 and alone
        speed = walker.speed if alone else walker.pace
        effort = speed * seconds
        while effort > 0:
            cell, x, y = walker.cell, walker.x, walker.y
            dx, dy = walker.aim_x - x, walker.aim_y - y
            length = whole = math.sqrt(dx * dx + dy * dy)
            if walker.aim_kind == codes.FINISH and whole > 0:
                length = max(whole - self.arrival.short_of_end(walker), 0.0)
                length = length if length > ROUNDING * walker.floor.stride else 0.0
                dx, dy = dx * (length / whole), dy * (length / whole)
            share = INF
            if length > 0:
                share = effort / length
                if varies and (tile := walker.floor.cell_of(cell, x, y)) >= 0:
                    share = walker.floor.share_within(tile, x, y, dx, dy, share)
                effort = (share - 1) * length
            ends = effort > -ROUNDING * walker.floor.stride
            if not ends:
                dx, dy = dx * share, dy * share
            exact = ends and length == whole
            walker.x = walker.aim_x if exact else x + dx
            walker.y = walker.aim_y if exact else y + dy
            walker.moved_x += dx
            walker.moved_y += dy
            if walker.aim_kind == codes.ESCAPE:
                walker.cell = walker.floor.locate(walker.x, walker.y)
                if ends and walker.cursor == len(walker.route) - 1:
                    walker.aim_kind = codes.FINISH
            else:
                walker.floor.travel(cell, x, y, dx, dy)
                walker.cell = walker.floor.reached
            if not ends:
                return
            finished = walker.aim_kind == codes.FINISH
            self._reach_aim(walker, self.step_end - max(effort, 0.0) / speed)
            if finished or walker.driven:
                return
            if not (self.limits.count == 0 and walker.on_track) or (
                whole == 0 and walker.to_aim() == 0
            ):
                return

    def _list_neighbours(self, walker: Walker) -> None:
        """Limit the move by each neighbour whose core it could reach, where that now is."""
        stride = walker.pace * self.seconds
        share = self.avoidance.core * (LED_GIVE if walker.led else GIVE if walker.cornered else 1.0)
        if walker.neighbours and walker.goal is not None and walker.goal.fleeing:
            away = walker.to_goal()
            if 0 < away < BERTH * walker.floor.stride + stride:
                dx, dy = walker.x - walker.goal.x, walker.y - walker.goal.y
                self.limits.add(dx / away, dy / away, 0.0)
        for index in range(walker.neighbours):
            other = self.neighbours.of(walker, index)
            dx, dy = other.x - walker.x, other.y - walker.y
            core = share * (walker.radius + other.radius)
            squared = dx * dx + dy * dy
            if 0 < squared < (core + stride) * (core + stride):
                distance = math.sqrt(squared)
                self.limits.add(-dx / distance, -dy / distance, min(core - distance, 0.0))

    def _slide(self, walker: Walker, dx: float, dy: float, wanted: bool) -> None:
        """Make a move, sliding along whatever it meets. If `wanted`, it is just what it wished."""
        limits, floor = self.limits, walker.floor
        cell, x, y = walker.cell, walker.x, walker.y
        floor.add_walls(limits, cell, x, y, dx, dy, walker.shape)
        limits.solve(dx, dy, floor.room)
        whole = wanted and abs(limits.x - dx) + abs(limits.y - dy) < ROUNDING * floor.stride
        least = ROUNDING * floor.room if whole else CREEP * walker.pace * self.seconds
        if abs(limits.x) + abs(limits.y) < least:
            return
        if floor.travel(cell, x, y, limits.x, limits.y):
            walker.x, walker.y = x + limits.x, y + limits.y
            walker.moved_x += limits.x
            walker.moved_y += limits.y
            walker.cell = floor.reached
