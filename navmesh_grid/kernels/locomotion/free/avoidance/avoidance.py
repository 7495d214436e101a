"""Picks for each walker the velocity nearest its wish that keeps it clear of its neighbours.

Equals share the effort by ORCA (van den Berg, Guy, Lin and Manocha, 2011): each neighbour rules out
a half-plane of velocities, and a small linear program picks from what is left. ORCA alone is too
polite to get through a crush, so a walker that is held up *insists* (after Curtis, Zafar, Gutub and
Manocha, 2013, "Right of way"): it ignores those of lower rank, who must clear its way. Whoever is
forced to give way borrows that rank against those behind (after Okumura and others, 2022, PIBT), so
a whole file can be backed out of a corridor. The walker nearest its goal ranks highest, and winning
only brings it nearer, so two never push each other to and fro.
"""

from __future__ import annotations

import math

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.core.numbers import TINY
from navmesh_grid.kernels.floors.half_planes import HalfPlanes
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.clock import HELD_SECONDS, Clock
from navmesh_grid.kernels.locomotion.free.arrival import Arrival
from navmesh_grid.kernels.locomotion.free.avoidance.manoeuvres import Manoeuvres
from navmesh_grid.kernels.locomotion.free.neighbours import Neighbours
from navmesh_grid.kernels.locomotion.free.walker import Walker

CORE = 0.825  # No step brings two bodies nearer than this share of their radii's sum.
FORESIGHT = 8.0  # How far ahead a walker avoids others, in radii walked.
WARNING = 2.0  # How far ahead its way is cleared once it insists.
SQUEEZE = 0.88  # The share of the radii's sum that those who make way for it leave.
BRUSH = 0.05  # How fast one who is cornered may close on another to get by, as a share of its pace.
VEER = 0.3  # How far it bears right for each further rival, as a slope.
LONGEST_CHAIN = 24  # How many times a rank may be passed on.
PASSED_ON = 1e-9  # What a rank loses each time.

# Ranks. One who insists or has its turn adds a fraction, the higher the nearer its goal or exit.
IMMOVABLE_RANK = -1.0
INSISTING = 1.0
HAS_TURN = 2.0
BY_PRIORITY = 400.0  # What one borrows from another of higher priority.
IN_WALL = 500.0  # For one that is getting clear of a new wall. It is above any luck.
IN_PLAN_RANK = 1e3

# Squared distances between two walkers, in the squared sum of their radii.
ARMS_LENGTH = 1.4
DEEP_OVERLAP = 0.62
HEAP = 2  # How many deep overlaps make a heap.

MOST_VEER = 5 * VEER
VEER_SECONDS = 0.2  # How long bearing right takes to build and to fade.
LEAST_VEER = 0.02  # A slope that is dropped, for each second of a step.
UTMOST = 3.0  # How much more than it needs a walker asks for when it cannot clear the way.
OVERLAP_HASTE = 3.0  # How much sooner than the horizon two that overlap should part.


class Avoidance:
    """Works in two passes, so that everyone reacts to the same moment.

    It sets each walker's `choice_x` and `choice_y`, and what `Walker` lists with them.
    """

    firm: memoryview[int]  # By half-plane: whether it is a superior's.

    def __init__(self, clock: Clock, neighbours: Neighbours, arrival: Arrival) -> None:
        self.arrival, self.manoeuvres = arrival, Manoeuvres(clock, neighbours)
        self.clock, self.neighbours = clock, neighbours
        self.planes = HalfPlanes()
        self.firm = zeros(len(self.planes.bounds), np.uint8)

    def choose_all(self, walkers: list[Walker], seconds: float) -> None:
        self.seconds = self.manoeuvres.seconds = seconds
        self.neighbours.find()
        for walker in walkers:
            self._announce(walker)
        for walker in walkers:
            if walker.mode != codes.FIXED:
                self._choose(walker)

    def _announce(self, walker: Walker) -> None:
        """Work out a member's rank: 0 unless it insists, is led, leaves a wall or cannot move."""
        rank, chain = 0.0, 0
        vx, vy = walker.vx, walker.vy
        if walker.mode == codes.FIXED or walker.pace == 0:
            escapes = walker.mode == codes.WALKING and (walker.want_x != 0 or walker.want_y != 0)
            rank = IN_WALL if escapes else IMMOVABLE_RANK
        elif walker.follows_plan:
            rank = IN_PLAN_RANK
        elif walker.mode == codes.RETURNING and walker.route.may_overlap_wall:
            rank = IN_WALL
        elif walker.mode == codes.WALKING and not self._defers(walker):
            has_turn = walker.passage.way_out != 0
            if has_turn or self.clock.now < walker.progress.insist_until:
                rank = INSISTING + 1 / (1 + walker.remaining() / walker.radius)
                if has_turn:
                    rank = HAS_TURN + walker.passage.precedence
                if self.clock.now < walker.progress.tie_break_until:
                    rank += walker.progress.tie_break
        if rank >= 0 and walker.avoidance.borrowed > rank:
            rank, chain = walker.avoidance.borrowed, walker.avoidance.borrowed_chain
        if rank > 0:
            vx, vy = walker.drive_x, walker.drive_y
        walker.avoidance.rank, walker.avoidance.chain = rank, chain
        walker.avoidance.shown_x, walker.avoidance.shown_y = vx, vy

    def _defers(self, walker: Walker) -> bool:
        """Tell whether it waits for a turn, or for a place that fellow chasers hold."""
        if (
            walker.is_queuing()
            or walker.lacks_slot()
            or (walker.encircling.is_circling and not walker.encircling.is_pressing)
        ):
            return True
        behind = walker.arrival.company == codes.WITH_GROUP and walker.goal.ring is not None
        return behind and not (walker.encircling.is_pressing or walker.goal.moving)

    def _choose(self, walker: Walker) -> None:
        self.wish_x, self.wish_y = walker.want_x, walker.want_y
        walker.avoidance.choice_x, walker.avoidance.choice_y = self.wish_x, self.wish_y
        walker.avoidance.borrowed = 0.0
        walker.avoidance.tangled = self.planes.count = 0
        walker.avoidance.is_cornered = False
        walker.arrival.forget_company()
        walker.stop_waiting(codes.BEHIND_BODY)
        if walker.follows_plan:
            self.manoeuvres.keep_file(walker)
        if not walker.neighbour_count or walker.pace == 0 or walker.follows_plan:
            return
        self._keep_right(walker)
        self._survey(walker)
        if walker.avoidance.tangled:
            self.manoeuvres.untangle(walker)
            return
        if (
            walker.progress.is_stalled
            and walker.passage.way_out
            and self.manoeuvres.eases_off(walker)
        ):
            return
        planes, pace = self.planes, walker.pace
        steady = self.wish_x == walker.want_x and self.wish_y == walker.want_y
        # One who insists must show where it will really go, which may be along a wall.
        steady = steady and (walker.route.on_track or walker.avoidance.rank == 0)
        if steady and planes.all_allow(self.wish_x, self.wish_y):
            return
        bodies = planes.count
        self._add_walls(walker)
        walker.avoidance.is_cornered = walker.mode == codes.RESTING and planes.count > bodies
        if not planes.solve(self.wish_x, self.wish_y, pace):
            # Hemmed in, it only keeps from closing on its equals.
            for index in range(planes.count):
                if not self.firm[index]:
                    planes.bounds[index] = min(planes.bounds[index], 0.0)
            if not planes.solve(self.wish_x, self.wish_y, pace):
                self._do_utmost(walker, pace)
        walker.avoidance.choice_x, walker.avoidance.choice_y = planes.x, planes.y

    def _keep_right(self, walker: Walker) -> None:
        """Bear right of several who cross its way, so that a melee turns into a roundabout."""
        want_x, want_y, pace = walker.want_x, walker.want_y, walker.pace
        if walker.mode != codes.WALKING or walker.passage.way_out:
            return
        rivals = veer = 0.0
        for index in range(walker.neighbour_count if walker.neighbour_count > 1 else 0):
            other = self.neighbours.of(walker, index)
            if other.goal is walker.goal:
                continue
            counts = (other.mode == codes.WALKING) & (other.priority >= walker.priority)
            if counts & (other.passage.way_out != 0):
                rivals = 0.0
                break
            dx = other.x - walker.x
            dy = other.y - walker.y
            closing = (want_x - other.want_x) * dx
            closing += (want_y - other.want_y) * dy
            # Whether it closes is a toss-up, so working it out regardless is quicker than asking.
            share = min(closing / (math.sqrt(dx * dx + dy * dy) * pace / 2 + TINY), 1.0)
            rivals += max(share, 0.0) * counts
        if rivals > 1:
            leeway = min(walker.to_aim() / (FORESIGHT * walker.radius), 1.0)
            veer = min((rivals - 1) * VEER, MOST_VEER) * leeway
        veer += (walker.avoidance.veer - veer) * max(1 - self.seconds / VEER_SECONDS, 0.0)
        walker.avoidance.veer = veer if veer > LEAST_VEER * self.seconds else 0.0
        if walker.avoidance.veer > 0:
            scale = 1 / math.sqrt(1 + veer * veer)
            self.wish_x = (want_x + veer * want_y) * scale
            self.wish_y = (want_y - veer * want_x) * scale

    def _do_utmost(self, walker: Walker, pace: float) -> None:
        """It cannot clear its superiors' way, so it takes whatever move helps, even backwards."""
        planes, wish_x, wish_y, slack = self.planes, 0.0, 0.0, 0.0
        if walker.avoidance.is_cornered:
            # Driven into the outside of a bend, it can only leave by brushing past.
            wish_x, wish_y, slack = self.wish_x, self.wish_y, BRUSH * pace
        for index in range(planes.count):
            if planes.bounds[index] > 0:
                wish_x += UTMOST * planes.bounds[index] * planes.normal_x[index]
                wish_y += UTMOST * planes.bounds[index] * planes.normal_y[index]
                planes.bounds[index] = -slack
        planes.solve(wish_x, wish_y, pace)

    def _survey(self, walker: Walker) -> None:
        """Go through the neighbours, nearest first, and add a half-plane for each that matters."""
        radius, pace, rank = walker.radius, walker.pace, walker.avoidance.rank
        want_x, want_y = walker.want_x, walker.want_y
        wants = want_x != 0 or want_y != 0
        horizon, target_number = FORESIGHT * radius / pace, -1
        if wants:
            # Nobody need dodge what lies beyond the point where they will stop.
            horizon = min(horizon, (walker.to_aim() + radius) / pace)
            target_number = walker.target_number
        strongest, overlaps, is_held = (
            0.0,
            0,
            self.clock.now > walker.progress.gained_at + HELD_SECONDS,
        )
        for index in range(walker.neighbour_count):
            other = self.neighbours.of(walker, index)
            dx = other.x - walker.x
            dy = other.y - walker.y
            squared, apart = dx * dx + dy * dy, radius + other.radius
            if squared < ARMS_LENGTH * apart * apart:
                if squared < DEEP_OVERLAP * apart * apart:
                    # Only out of a heap may it push through others' cores.
                    overlaps += other.pace > 0
                    walker.avoidance.tangled = codes.TANGLED - (overlaps < HEAP)
                    walker.avoidance.is_spreading |= other.mode == codes.RESTING and other.pace > 0
                elif (
                    squared < apart * apart
                    and not wants
                    and other.avoidance.tangled > walker.avoidance.tangled + 1
                ):
                    walker.avoidance.tangled = other.avoidance.tangled - 1
                    walker.avoidance.is_spreading |= other.avoidance.is_spreading
                if wants or walker.lacks_slot():
                    self.arrival.meet(walker, other)
            follows = is_held and dx * want_x + dy * want_y > 0
            if (
                follows
                and (other.mode == codes.WALKING or other.follows_plan)
                and other.avoidance.rank >= 0
            ):
                # To stand behind one who is moving, or waiting a turn, is not to be stuck.
                latest = max(other.progress.excused_at, other.progress.gained_at)
                walker.progress.excuse(max(walker.progress.excused_at, latest))
            if follows and walker.wait_reason == codes.NOT_WAITING:
                walker.wait(codes.BEHIND_BODY, other.number)
            if follows and self._waits_for(walker, other):
                walker.share_progress(other.advanced_at)
            if other.number == target_number or (
                not wants and other.target_number == walker.number
            ):
                continue
            if walker.is_box and other.is_box and squared > 0:
                apart *= math.sqrt(squared) / max(abs(dx), abs(dy))
            if other.priority == walker.priority or other.avoidance.rank < 0:
                superior = self._outranks(other, walker)
                superior &= not (walker.is_queuing() and self._is_behind(walker, other, dx, dy))
                ahead = other.is_queuing() and self._is_ahead_in_queue(walker, other, dx, dy)
            elif other.priority > walker.priority:
                superior, ahead = other.want_x != 0 or other.want_y != 0, True
            elif other.pace == 0:  # It is walking out of a wall, and cannot give way.
                superior, ahead = False, True
            else:
                continue
            if superior:
                warning = WARNING * other.radius / ((other.pace or other.speed) + TINY)
                self._add_plane(walker, other, dx, dy, apart * SQUEEZE, warning, 1.0, True)
                plane = self.planes.count - 1
                if self.planes.bounds[plane] > 0:
                    self._borrow(walker, other, self.planes.bounds[plane] / pace)
                strength = self._rank_over(other, walker)
                if strength > strongest and not self.planes.allows(plane, want_x, want_y):
                    strongest = strength
                    self._give_way(walker, other, dx, dy, apart)
            elif other.avoidance.rank < 0 or ahead:
                if wants:
                    # A wall may bar the side on which it would pass. Then it walks up, and slides.
                    walks_up = is_held and other.is_standing_fast(self.clock.now)
                    foresight = 0.0 if walks_up else horizon
                    self._add_plane(walker, other, dx, dy, apart, foresight, 1.0, False)
            elif rank == 0 and wants:
                moves = other.mode > codes.RESTING and not (
                    other.is_queuing() or other.lacks_slot()
                )
                self._add_plane(walker, other, dx, dy, apart, horizon, 0.5 if moves else 1.0, False)

    def _waits_for(self, walker: Walker, other: Walker) -> bool:
        """Tell whether the progress of another, which is ahead of a walker, may clear its way."""
        if other.goal is not None and other.goal.ring is not None and not other.goal.moving:
            # Chasers may wait round their target for ever, which excuses only their fellows.
            return walker.goal is not None and walker.goal.ring is other.goal.ring
        is_news = other.advanced_at > walker.advanced_at
        return is_news and self.arrival.immovable_neighbour(walker) is None

    def _outranks(self, other: Walker, walker: Walker) -> bool:
        """Those who share a turn keep their order: a push from behind would wedge the first two."""
        rank, rival = walker.avoidance.rank, other.avoidance.rank
        shared = walker.passage.way_out and walker.passage.way_out == other.passage.way_out
        if shared and rival > 0 and not walker.is_queuing() and not other.is_queuing():
            rank, rival = walker.passage.precedence, other.passage.precedence
        return rival > rank or (rank > 0 and rival == rank and other.number < walker.number)

    def _rank_over(self, other: Walker, walker: Walker) -> float:
        return (
            max(other.avoidance.rank, BY_PRIORITY)
            if other.priority > walker.priority
            else other.avoidance.rank
        )

    def _is_ahead_in_queue(self, walker: Walker, other: Walker, dx: float, dy: float) -> bool:
        """Those who wait their turn are not pushed on by those who come up behind."""
        if walker.passage.way_out and not walker.is_queuing():
            return False
        return walker.avoidance.borrowed == 0 and self._is_behind(other, walker, -dx, -dy)

    def _is_behind(self, walker: Walker, other: Walker, dx: float, dy: float) -> bool:
        """Tell whether another, with no turn, is coming up from the side away from one's aim."""
        if other.passage.way_out or other.mode != codes.WALKING:
            return False
        to_x, to_y = walker.route.aim_x - walker.x, walker.route.aim_y - walker.y
        heading = to_x * other.want_x + to_y * other.want_y
        return heading > 0 and to_x * dx + to_y * dy < 0

    def _borrow(self, walker: Walker, other: Walker, urgency: float) -> None:
        """Take on a superior's rank. Of two that it drives, the one more in its way comes first."""
        rank = self._rank_over(other, walker) - PASSED_ON * (1 + 2 / (1 + urgency))
        if other.avoidance.chain < LONGEST_CHAIN and rank > walker.avoidance.borrowed:
            walker.avoidance.borrowed, walker.avoidance.borrowed_chain = (
                rank,
                other.avoidance.chain + 1,
            )

    def _give_way(self, walker: Walker, other: Walker, dx: float, dy: float, apart: float) -> None:
        """Unless going a superior's way, wish to step out of its path."""
        vx, vy = other.avoidance.shown_x, other.avoidance.shown_y
        speed = math.sqrt(vx * vx + vy * vy)
        if speed == 0 or vx * walker.want_x + vy * walker.want_y > 0:
            return
        if dx * vx + dy * vy > 0:
            return
        side_x, side_y = -vy / speed, vx / speed
        aside = -dx * side_x - dy * side_y
        if aside < 0:
            side_x, side_y, aside = -side_x, -side_y, -aside
        cell, x, y = walker.cell, walker.x, walker.y
        step = apart - aside + walker.shape.clearance
        if not walker.floor.travel(cell, x, y, side_x * step, side_y * step):
            step += 2 * aside
            if not walker.floor.travel(cell, x, y, -side_x * step, -side_y * step):
                return
            side_x, side_y, aside = -side_x, -side_y, -aside
        urgency = min(max(2 * (1 - aside / apart), 0.0), 1.0) * min(speed, walker.pace)
        self.wish_x = walker.want_x / 2 + side_x * urgency
        self.wish_y = walker.want_y / 2 + side_y * urgency

    def _add_plane(
        self,
        walker: Walker,
        other: Walker,
        dx: float,
        dy: float,
        apart: float,
        horizon: float,
        share: float,
        firm: bool,
    ) -> None:
        """Rule out the velocities that hit a neighbour within `horizon`, taking a `share` of it."""
        own_x, own_y = walker.avoidance.shown_x, walker.avoidance.shown_y
        if share == 1:
            own_x, own_y = self.wish_x, self.wish_y
        vx, vy = other.avoidance.shown_x, other.avoidance.shown_y
        if firm and (other.vx - vx) * dx + (other.vy - vy) * dy < 0:
            # A superior that means to move off but cannot is not to be leant on.
            vx, vy = other.vx, other.vy
        swerves = not firm and own_x * vx + own_y * vy <= 0
        overlaps = dx * dx + dy * dy <= apart * apart
        horizon = max(horizon / OVERLAP_HASTE if overlaps else horizon, 2 * self.seconds)
        planes = self.planes
        lack = planes.find_dodge(dx, dy, apart, own_x - vx, own_y - vy, horizon, swerves)
        self.firm[planes.count] = firm
        planes.add(planes.x, planes.y, planes.x * own_x + planes.y * own_y + share * lack)

    def _add_walls(self, walker: Walker) -> None:
        planes = self.planes
        horizon = max(walker.radius / walker.pace, self.seconds)
        first = planes.count
        cell, x, y = walker.cell, walker.x, walker.y
        dx, dy = self.wish_x * horizon, self.wish_y * horizon
        walker.floor.add_walls(planes, cell, x, y, dx, dy, walker.shape)
        for index in range(first, planes.count):
            planes.bounds[index] /= horizon
