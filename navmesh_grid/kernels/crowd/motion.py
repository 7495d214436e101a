"""Steps a crowd: each walker wishes, avoids, then moves as far as walls and neighbours allow.

The last stage only ever shortens a move, against half-planes that hold the walker's present place.
So whatever avoidance decides, nobody is put into a wall, through a fence or into another's core.
"""

from __future__ import annotations

import math

from navmesh_grid.kernels.crowd.avoidance import Avoidance
from navmesh_grid.kernels.crowd.clock import Clock
from navmesh_grid.kernels.crowd.goal import Goal
from navmesh_grid.kernels.crowd.half_planes import HalfPlanes
from navmesh_grid.kernels.crowd.neighbours import Neighbours
from navmesh_grid.kernels.crowd.passage_locks import PassageLocks
from navmesh_grid.kernels.crowd.steering import Steering
from navmesh_grid.kernels.crowd.walker import Walker
from navmesh_grid.kernels.crowd.wall_collider import WallCollider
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

# Progress.
PROGRESS_SECONDS = 0.25  # A slow walker has got somewhere once it has walked for this long.
SETTLING = 0.6  # Seconds without progress after which touching its group counts as arriving.
PATIENCE = 1.5  # Seconds without progress before it asks for a new route; twice that, it is jammed.
PEACE = 0.6  # Seconds for which one who made way must be left alone before it goes back.
NEAR_GOAL = 2.0  # In radii: where a walker that gets no farther has arrived.
OFF_GOAL = 3.0  # In radii: where one who made way needs a route back.
BOX_NEAR_GOAL = 1.5  # In `WallCollider.room`: the same for a box that a wall stops.

# Insisting; see `avoidance`. Times are in seconds.
SLOW = 0.5  # The share of its wanted speed below which a walker is held up.
TOLERANCE = 0.15  # How long it puts up with that.
INSIST = 0.7
INSIST_AGAINST_ENGINE = 0.3

# Drawing lots, by Lehmer's generator. Any lot outranks a walker that has none.
LOT_FACTOR = 75
LOT_MODULUS = 65537
LEAST_LUCK = 3.0
LUCK_PER_LOT = 1 / 1024
LUCK_LASTS = 3 * PATIENCE

TOUCH = 0.9  # The share of the radii's sum at which a chaser has touched its quarry.
GIVE = 0.99  # Of the core, for one who makes way: with none it could be pinned in a bend.
PACKING = 0.6  # The share of the ground that a settled group covers.
ONE_BODY = 1.01  # In its squared radius: the most `Goal.area` of a walker who settled alone.
LONGEST_WALK = 4.0  # In radii a frame. A fixed body that moves farther has been teleported.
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
        self.limits = HalfPlanes()
        self.chance = 1

    def add(self, walker: Walker) -> None:
        walker.index = len(self.walkers)
        self.walkers.append(walker)

    def remove(self, walker: Walker) -> None:
        walker.set_goal(None)
        last = self.walkers.pop()
        if last is not walker:
            self.walkers[walker.index], last.index = last, walker.index

    def doubt_routes(self, walls: WallCollider) -> None:
        """After an edit, have a map's walkers look again, but not all in one frame."""
        for walker in self.walkers:
            if walker.walls is walls and walker.aim_kind != codes.ESCAPE:
                walker.on_track = False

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
            return
        if distance < ROUNDING * walker.walls.stride:
            return
        jumped = distance > walker.walls.stride
        if jumped or walker.cell < 0:
            walker.cell = walker.walls.locate(x, y)
        else:
            walker.walls.travel(walker.cell, walker.x, walker.y, dx, dy)
            walker.cell = walker.walls.reached
        walker.x, walker.y = x, y
        if walker.mode != codes.WALKING:
            if jumped:
                walker.unsettle()
            if jumped or not walker.driven:
                self.clock.report(walker.number, codes.SHIFTED)
            if jumped or not walker.driven or walker.jostled_at == -INF:
                walker.rest()
        elif distance > SLIGHT * walker.walls.stride:
            walker.on_track, walker.jostled_at = False, self.clock.now
            want_x, want_y = walker.want_x, walker.want_y
            lost = -(dx * want_x + dy * want_y)
            if lost > SLOW * (want_x * want_x + want_y * want_y) * self.clock.frame:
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

    def catch_up(self, walker: Walker) -> bool:
        """Walk a route that began within the frame just played, unless another is in the way."""
        seconds = self.clock.now - walker.start_at
        free = walker.company == codes.ALONE and walker.on_track != 0 and not walker.driven
        if not (free and walker.mode == codes.WALKING and seconds > 0):
            return False
        self.step_end, self.limits.count = self.clock.now, 0
        self._walk(walker, seconds, True)
        return True

    def touching_distance(self, radius: float, other_radius: float) -> float:
        return TOUCH * (radius + other_radius)

    def _step(self, is_last: bool) -> None:
        self.step_end = self.clock.now + self.seconds
        for walker in self.walkers:
            if walker.mode != codes.FIXED:
                self._wish(walker)
        if self.avoids:
            self.avoidance.choose_all(self.walkers, self.seconds)
        for walker in self.walkers:
            if walker.mode == codes.WALKING or (self.avoids and walker.mode != codes.FIXED):
                self._move(walker)
            elif is_last:
                walker.vx = walker.vy = 0.0  # Until the game is seen to move it again.

    def _wish(self, walker: Walker) -> None:
        """Set the velocity that a walker would take if it were alone."""
        walker.want_x = walker.want_y = 0.0
        pace = walker.speed
        if walker.terrain_speed:
            pace /= walker.walls.slowness(walker.cell)
        if walker.mode == codes.WALKING:
            if walker.start_at < self.step_end:
                self._look(walker)
            waits = walker.start_at >= self.step_end or walker.aim_kind == codes.NO_AIM
            if pace == 0 or (waits and not walker.driven):
                walker.patient_at = self.clock.now
            waits = waits or walker.queuing != 0
        else:
            waits = not self._is_returning(walker)
        # In a wall it takes no part in avoidance, and others go round it.
        walker.pace = pace if walker.walls.is_open(walker.cell) else 0.0
        dx, dy = walker.aim_x - walker.x, walker.aim_y - walker.y
        if not waits and (dx != 0 or dy != 0):
            distance = ahead = math.sqrt(dx * dx + dy * dy)
            if walker.mode == codes.WALKING and walker.aim_kind == codes.FINISH:
                ahead = max(distance - self._stop_distance(walker), 0.0)
            scale = min(pace, ahead / self.seconds) / distance
            walker.want_x, walker.want_y = dx * scale, dy * scale

    def _look(self, walker: Walker) -> None:
        """Keep up with a goal that moves and, about twice a cell, with everything else."""
        goal = walker.goal
        walker.quarry = goal.quarry
        if (
            walker.aim_kind == codes.FINISH
            and not goal.fleeing
            and (goal.x != walker.aim_x or goal.y != walker.aim_y)
        ):
            self.steering.choose(walker)
        if self.clock.now < walker.check_at and not (
            walker.aim_kind == codes.NO_AIM and walker.field is not goal.field
        ):
            return
        period = min(STRIDES_PER_LOOK * walker.walls.stride / (walker.speed + TINY), LONGEST_LOOK)
        period *= SHORTEST_PERIOD + PERIOD_STEP * (walker.number * PERIOD_SHUFFLE % PERIODS)
        walker.check_at = self.clock.now + period
        outdated = walker.route is None and walker.field is not goal.field
        if outdated or not walker.on_track:
            self.steering.choose(walker)
        walker.field = goal.field
        if self.avoids and walker.takes_turns and walker.walls.is_open(walker.cell):
            self.locks.take(walker)
        self._watch_progress(walker, goal)

    def _watch_progress(self, walker: Walker, goal: Goal) -> None:
        """End the walk of one who can get no nearer, and report one who is held up."""
        dx, dy = walker.x - walker.mark_x, walker.y - walker.mark_y
        enough = min(max(walker.radius, walker.walls.room), walker.speed * PROGRESS_SECONDS)
        if walker.caught:
            to_x, to_y = goal.x - walker.x, goal.y - walker.y
            behind = math.sqrt(to_x * to_x + to_y * to_y) - self._stop_distance(walker)
            if behind > walker.radius:
                walker.caught = False
                self.clock.report(walker.number, codes.FREED)
        if dx * dx + dy * dy > enough * enough:
            walker.mark_x, walker.mark_y = walker.x, walker.y
            walker.progress_at = self.clock.now
            if walker.alarms > 1:
                self.clock.report(walker.number, codes.FREED)
            walker.alarms = 0
            return
        if self.clock.now > walker.progress_at + SETTLING:
            # As near as it can get: against its own group, or a physics body against a wall.
            company = walker.company
            beside = walker.driven and walker.remaining() < NEAR_GOAL * walker.radius
            # In a nook, those behind can pin the first of a group just short of the point.
            pinned = (
                company == codes.TOUCHING
                and self.clock.now > walker.progress_at + PATIENCE
                and walker.aim_kind == codes.FINISH
                and self._is_at(walker, NEAR_GOAL * walker.radius)
            )
            if company > codes.TOUCHING or beside or pinned or (goal.fleeing and company):
                self._arrive(walker, self.clock.now)
                return
        waited = self.clock.now - max(walker.progress_at, walker.patient_at)
        if waited > PATIENCE * (walker.alarms + 1):
            # A deadlock that rank does not break is settled by lot, again and again.
            self.chance = self.chance * LOT_FACTOR % LOT_MODULUS
            walker.luck = LEAST_LUCK + self.chance * LUCK_PER_LOT
            walker.luck_until = self.clock.now + LUCK_LASTS
            walker.alarms += 1
            self.clock.report(walker.number, codes.LOST if walker.alarms == 1 else codes.JAMMED)
            if walker.alarms > 2:
                walker.alarms, walker.patient_at = 2, self.clock.now - 2 * PATIENCE

    def _is_returning(self, walker: Walker) -> bool:
        """One who made way goes back once left in peace, unless it is one of a settled group."""
        if walker.mode == codes.RETURNING:
            return True
        if not PEACE < self.clock.now - walker.jostled_at < INF:
            return False
        x, y = walker.x, walker.y
        dx, dy = walker.aim_x - x, walker.aim_y - y
        alone = True
        if walker.settled:
            goal = walker.goal
            alone = goal.area < ONE_BODY * walker.radius * walker.radius
        cell = walker.cell
        if alone and walker.walls.is_open(cell) and walker.walls.travel(cell, x, y, dx, dy):
            walker.mode, walker.progress_at = codes.RETURNING, self.clock.now
            walker.held_up = 0.0
            return True
        self._stay(walker, alone)
        return False

    def _stay(self, walker: Walker, misses_goal: bool) -> None:
        """Give up going straight back. If that leaves it far from its goal, it needs a route."""
        if misses_goal and walker.settled and not self._is_at(walker, OFF_GOAL * walker.radius):
            self.clock.report(walker.number, codes.DISPLACED)
        walker.rest()

    def _move(self, walker: Walker) -> None:
        """Move by the chosen velocity."""
        vx, vy = want_x, want_y = walker.want_x, walker.want_y
        if self.avoids:
            vx, vy = walker.choice_x, walker.choice_y
        walker.vx = walker.vy = 0.0
        if walker.mode == codes.RESTING and vx == 0 and vy == 0:
            return
        seconds, walks = self.seconds, False
        if walker.mode == codes.WALKING and walker.start_at < self.step_end:
            seconds = min(seconds, self.step_end - walker.start_at)
            walks = walker.aim_kind != codes.NO_AIM and not walker.queuing
        self.limits.count, dx, dy = 0, vx * seconds, vy * seconds
        if self.avoids and walker.tangled < codes.TANGLED and walker.pace > 0:
            self._list_neighbours(walker)
        free = vx == want_x and vy == want_y and self.limits.all_allow(dx, dy)
        moved_x, moved_y = walker.moved_x, walker.moved_y
        if walks and free and walker.on_track:
            alone = not self.avoids or not walker.neighbours or walker.pace == 0
            self._walk(walker, seconds, alone)
        elif (vx != 0 or vy != 0) and walker.walls.is_open(walker.cell):
            self._slide(walker, dx, dy)
            if walker.mode != codes.RETURNING and not free:
                walker.jostled_at = self.clock.now
            walker.on_track = False
            # A box gets no nearer its goal than the wall beside that lets it.
            walled = free and walker.boxy and walker.aim_kind == codes.FINISH
            gained = abs(walker.moved_x - moved_x) + abs(walker.moved_y - moved_y)
            stopped = walled and gained < SLIGHT * walker.walls.room
            near = (BOX_NEAR_GOAL if stopped else ROUNDING) * walker.walls.room
            if walks and self._is_at(walker, near):
                self._reach_aim(walker, self.step_end)
        walker.vx = (walker.moved_x - moved_x) / self.seconds
        walker.vy = (walker.moved_y - moved_y) / self.seconds
        if walker.mode == codes.RETURNING:
            self._feel_resistance(walker)
            if walker.held_up > TOLERANCE or self._is_at(walker, ROUNDING * walker.walls.room):
                self._stay(walker, True)
        elif walks and walker.mode == codes.WALKING:
            self._feel_resistance(walker)
            if self._is_near_enough(walker):
                self._arrive(walker, self.step_end)

    def _is_at(self, walker: Walker, tolerance: float) -> bool:
        dx, dy = walker.aim_x - walker.x, walker.aim_y - walker.y
        return dx * dx + dy * dy <= tolerance * tolerance

    def _feel_resistance(self, walker: Walker) -> None:
        """Start to insist after a moment at well under the wanted speed."""
        want_x, want_y = walker.want_x, walker.want_y
        along = walker.vx * want_x + walker.vy * want_y
        if along < SLOW * (want_x * want_x + want_y * want_y):
            walker.held_up = min(walker.held_up + self.seconds, 2 * TOLERANCE)
            if walker.held_up > TOLERANCE:
                walker.insist_until = self.clock.now + INSIST
        else:
            walker.held_up = max(walker.held_up - self.seconds / 2, 0.0)

    def _stop_distance(self, walker: Walker) -> float:
        if walker.quarry < 0 or not self.avoids:
            return walker.stop_distance
        return max(
            walker.stop_distance, self.touching_distance(walker.radius, walker.goal.quarry_radius)
        )

    def _is_near_enough(self, walker: Walker) -> bool:
        """Tell whether it is within its stopping distance, or has joined its settled group."""
        stop, company = self._stop_distance(walker), walker.company
        if stop == 0 and company < codes.WITH_GROUP:
            return False
        goal = walker.goal
        if goal.fleeing:
            return self.steering.has_escaped(walker, goal)
        x, y = walker.x, walker.y
        dx, dy = goal.x - x, goal.y - y
        reach = stop * stop
        if company == codes.WITH_GROUP:
            reach += goal.area / PACKING + walker.radius * walker.radius
        return (
            (company == codes.BY_BODY or dx * dx + dy * dy <= reach)
            and walker.walls.is_open(walker.cell)
            and walker.walls.travel(walker.cell, x, y, dx, dy)
        )

    def _arrive(self, walker: Walker, moment: float) -> None:
        goal = walker.goal
        if not (goal.moving and walker.caught):
            self.clock.report(walker.number, codes.ENDED)
        if goal.moving:
            walker.caught, walker.progress_at = True, self.clock.now
            return
        walker.settle()
        walker.start_at = moment

    def _reach_aim(self, walker: Walker, moment: float) -> None:
        if walker.aim_kind == codes.FINISH:
            self._arrive(walker, moment)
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
                length = max(whole - self._stop_distance(walker), 0.0)
                dx, dy = dx * (length / whole), dy * (length / whole)
            share = INF
            if length > 0:
                share = effort / length
                if varies and cell >= 0:
                    share = walker.walls.share_within(cell, x, y, dx, dy, share)
                effort = (share - 1) * length
            ends = effort > -ROUNDING * walker.walls.stride
            if not ends:
                dx, dy = dx * share, dy * share
            exact = ends and length == whole
            walker.x = walker.aim_x if exact else x + dx
            walker.y = walker.aim_y if exact else y + dy
            walker.moved_x += dx
            walker.moved_y += dy
            if walker.aim_kind == codes.ESCAPE:
                walker.cell = walker.walls.locate(walker.x, walker.y)
                if ends and walker.cursor == len(walker.route) - 1:
                    walker.aim_kind = codes.FINISH
            elif cell >= 0:
                walker.walls.travel(cell, x, y, dx, dy)
                walker.cell = walker.walls.reached
            if not ends:
                return
            finished = walker.aim_kind == codes.FINISH
            self._reach_aim(walker, self.step_end - max(effort, 0.0) / speed)
            if finished or walker.driven:
                return
            if not (self.limits.count == 0 and walker.on_track) or (
                whole == 0 and self._is_at(walker, 0.0)
            ):
                return

    def _list_neighbours(self, walker: Walker) -> None:
        """Limit the move by each neighbour whose core it could reach, where that now is."""
        stride = walker.pace * self.seconds
        share = self.avoidance.core * (GIVE if walker.cornered else 1.0)
        for index in range(walker.neighbours):
            other = self.neighbours.of(walker, index)
            dx, dy = other.x - walker.x, other.y - walker.y
            core = share * (walker.radius + other.radius)
            squared = dx * dx + dy * dy
            if 0 < squared < (core + stride) * (core + stride):
                distance = math.sqrt(squared)
                self.limits.add(-dx / distance, -dy / distance, min(core - distance, 0.0))

    def _slide(self, walker: Walker, dx: float, dy: float) -> None:
        """Make a move, sliding along whatever it meets."""
        limits = self.limits
        cell, x, y = walker.cell, walker.x, walker.y
        walker.walls.add_walls(limits, cell, x, y, dx, dy, walker.clearance, walker.boxy)
        limits.solve(dx, dy, walker.walls.room)
        if walker.walls.travel(cell, x, y, limits.x, limits.y):
            walker.x, walker.y = x + limits.x, y + limits.y
            walker.moved_x += limits.x
            walker.moved_y += limits.y
            walker.cell = walker.walls.reached
