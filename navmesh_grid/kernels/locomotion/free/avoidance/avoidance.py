"""Avoidance: picks for each walker the velocity nearest its wish that keeps it clear of others.

Equals share the effort by ORCA (van den Berg, Guy, Lin and Manocha, 2011). Each neighbour rules out
a half-plane of velocities, and a small linear program picks from what is left.

ORCA alone is too polite to get through a crush. So a walker that is held up *insists* (Curtis,
Zafar, Gutub and Manocha, 2013, "Right of way"). It gets a *rank* and ignores walkers of lower rank,
which must clear its way. A walker that has to give way borrows that rank against those behind it
(Okumura and others, 2022, PIBT), so a whole file can be backed out of a corridor. The walker
nearest its goal ranks highest. Winning only brings it nearer, so two never push each other in turn.
"""

from __future__ import annotations

import math

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.core.numbers import TINY
from navmesh_grid.kernels.floors.half_planes import HalfPlanes
from navmesh_grid.kernels.floors.vectors import length_of
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.clock import HELD_SECONDS, Clock
from navmesh_grid.kernels.locomotion.free.arrival import Arrival
from navmesh_grid.kernels.locomotion.free.avoidance.dodge import Dodge
from navmesh_grid.kernels.locomotion.free.avoidance.manoeuvres import Manoeuvres
from navmesh_grid.kernels.locomotion.free.neighbours import WALKER_BYTES, Neighbours
from navmesh_grid.kernels.locomotion.free.walker import Walker

# Shares of the sum of two walkers' radii.
CORE = 0.801  # No step brings two bodies nearer than this.
SQUEEZE = 0.88  # A walker that makes way leaves this much room.
# The same shares, squared. A body's *core* is the part of its disc within `CORE`.
ARMS_LENGTH = 1.4
DEEP_OVERLAP = 0.64  # Just inside the core. Only bodies that were put there can be this near.
HEAP = 2  # How many deep overlaps make a heap.

FORESIGHT = 8.0  # In radii: how far ahead a walker avoids others.
WARNING = 2.0  # In radii: how far ahead its way is cleared once it insists.
OVERLAP_HASTE = 3.0  # Two walkers that overlap part this many times sooner.
UTMOST = 3.0  # A walker that cannot clear the way asks for this many times the speed it needs.

# Ranks. A walker that insists or has its turn adds a fraction, which is higher nearer its goal.
IMMOVABLE_RANK = -1.0
INSISTING = 1.0
HAS_TURN = 2.0
BY_PRIORITY = 400.0  # What a walker borrows from another that has a higher priority.
IN_WALL = 500.0  # It is getting clear of a new wall.
IN_PLAN_RANK = 1e3
LONGEST_CHAIN = 24  # How many times a rank may be passed on.
PASSED_ON = 1e-9  # What a rank loses each time.

VEER = 0.3  # How far a walker bears right for each further rival, as a slope.
MOST_VEER = 5 * VEER
VEER_SECONDS = 0.2  # How long bearing right takes to build up and to fade.
LEAST_VEER = 0.02  # A slope below this, for each second of a step, is dropped.


class Avoidance:
    """Every walker first shows its rank and velocity, so that all react to the same moment."""

    firm: memoryview[int]  # By half-plane: whether it is for a walker of higher rank.

    def __init__(self, clock: Clock, neighbours: Neighbours, arrival: Arrival) -> None:
        self.arrival, self.manoeuvres = arrival, Manoeuvres(clock, neighbours)
        self.clock, self.neighbours, self.planes = clock, neighbours, HalfPlanes()
        self.firm, self.dodge = zeros(len(self.planes.bounds), np.uint8), Dodge()

    def choose_all(self, walkers: list[Walker], seconds: float) -> None:
        self.seconds = self.manoeuvres.seconds = seconds
        self.neighbours.find()
        for walker in walkers:
            self._announce(walker)
        for walker in walkers:
            self.neighbours.prefetch(walker, WALKER_BYTES)
            if walker.mode != codes.FIXED:
                self._choose(walker)

    def _announce(self, walker: Walker) -> None:
        """Work out a walker's rank, which is usually 0, and the velocity that others expect."""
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
        if rank >= 0 and walker.avoidance.borrowed > rank:
            rank, chain = walker.avoidance.borrowed, walker.avoidance.borrowed_chain
        if rank > 0 and walker.handling is None:
            vx, vy = walker.drive_x, walker.drive_y
        elif rank > 0:  # Others must clear its way before it can gather speed.
            vx, vy = walker.avoidance.choice_x, walker.avoidance.choice_y
        walker.rank, walker.avoidance.chain = rank, chain
        walker.shown_x, walker.shown_y = vx, vy

    def _defers(self, walker: Walker) -> bool:
        """Tell whether a walker waits for its turn, or has a slot that is not worth pushing for."""
        slot = walker.place.slot
        return walker.stands() or (slot is not None and not slot.is_in_range)

    def _choose(self, walker: Walker) -> None:
        own, planes, pace = walker.avoidance, self.planes, walker.pace
        own.choice_x, own.choice_y = self.wish_x, self.wish_y = walker.want_x, walker.want_y
        own.borrowed, own.tangled, planes.count = 0.0, 0, 0
        walker.arrival.forget_company()
        walker.stop_waiting(codes.BEHIND_BODY)
        if walker.follows_plan:
            self.manoeuvres.keep_file(walker)
        if not walker.neighbour_count or pace == 0 or walker.follows_plan:
            return
        self._keep_right(walker)
        self._survey(walker)
        if own.tangled:
            self.manoeuvres.untangle(walker)
            return
        is_wedged = walker.progress.is_stalled and walker.passage.way_out != 0
        if is_wedged and self.manoeuvres.eases_off(walker):
            return
        is_steady = self.wish_x == walker.want_x and self.wish_y == walker.want_y
        # A walker that insists must show where it will really go, which may be along a wall.
        is_steady = is_steady and (walker.route.on_track or walker.rank == 0)
        if is_steady and planes.all_allow(self.wish_x, self.wish_y):
            return
        self._add_walls(walker)
        if not planes.solve(self.wish_x, self.wish_y, pace):
            # The walker is hemmed in, so it only keeps from closing on its equals.
            for index in range(planes.count):
                if not self.firm[index]:
                    planes.bounds[index] = min(planes.bounds[index], 0.0)
            if not planes.solve(self.wish_x, self.wish_y, pace):
                self._do_utmost(pace)
        own.choice_x, own.choice_y = planes.x, planes.y

    def _keep_right(self, walker: Walker) -> None:
        """Have a walker bear right when several others cross its way, as at a roundabout."""
        want_x, want_y, pace = walker.want_x, walker.want_y, walker.pace
        if walker.mode != codes.WALKING or walker.passage.way_out:
            return
        rivals = veer = 0.0
        for index in range(walker.neighbour_count if walker.neighbour_count > 1 else 0):
            other = self.neighbours.of(walker, index)
            if other.goal is walker.goal or other.mode != codes.WALKING:
                continue
            if other.priority < walker.priority:
                continue
            if other.passage.way_out:
                rivals = 0.0
                break
            dx, dy = other.x - walker.x, other.y - walker.y
            closing = (want_x - other.want_x) * dx + (want_y - other.want_y) * dy
            if closing > 0:
                rivals += min(closing / (length_of(dx, dy) * pace / 2 + TINY), 1.0)
        if rivals > 1:
            leeway = min(walker.to_aim() / (FORESIGHT * walker.radius), 1.0)
            veer = min((rivals - 1) * VEER, MOST_VEER) * leeway
        veer += (walker.avoidance.veer - veer) * max(1 - self.seconds / VEER_SECONDS, 0.0)
        walker.avoidance.veer = veer if veer > LEAST_VEER * self.seconds else 0.0
        if walker.avoidance.veer > 0:
            scale = 1 / math.sqrt(1 + veer * veer)
            self.wish_x = (want_x + veer * want_y) * scale
            self.wish_y = (want_y - veer * want_x) * scale

    def _do_utmost(self, pace: float) -> None:
        """A walker that cannot clear the way takes whatever move helps, even backwards."""
        planes, wish_x, wish_y = self.planes, 0.0, 0.0
        for index in range(planes.count):
            if planes.bounds[index] > 0:
                wish_x += UTMOST * planes.bounds[index] * planes.normal_x[index]
                wish_y += UTMOST * planes.bounds[index] * planes.normal_y[index]
                planes.bounds[index] = 0.0
        planes.solve(wish_x, wish_y, pace)

    def _survey(self, walker: Walker) -> None:
        """Go through the neighbours, nearest first, and add a half-plane for each that matters."""
        wants = walker.want_x != 0 or walker.want_y != 0
        self.is_held = self.clock.now > walker.progress.gained_at + HELD_SECONDS
        # A walker need not dodge what lies beyond the point where it will stop.
        reach = min(FORESIGHT * walker.radius, walker.to_aim() + walker.radius)
        self.horizon, self.strongest, self.overlaps = reach / walker.pace, 0.0, 0
        for index in range(walker.neighbour_count):
            other = self.neighbours.of(walker, index)
            if walker.squeezes_by(other, self.clock.now):
                continue
            dx, dy, apart = other.x - walker.x, other.y - walker.y, walker.radius + other.radius
            squared = dx * dx + dy * dy
            is_target = walker.target_number == other.number
            is_chaser = other.target_number == walker.number
            if squared < ARMS_LENGTH * apart * apart:
                chaser = walker if is_target else other
                if not ((is_target or is_chaser) and chaser.closes_on_hit_box()):
                    self._note_overlap(walker, other, squared / (apart * apart), wants)
                if wants or walker.lacks_slot():
                    self.arrival.meet(walker, other)
            if self.is_held and dx * walker.want_x + dy * walker.want_y > 0:
                self._queue_behind(walker, other)
            # A chaser does not avoid its target, and a target at rest does not avoid its chaser.
            if is_target or (is_chaser and not wants):
                continue
            if other.target_number == walker.target_number and _are_in_front_row(walker, other):
                continue  # Their cores keep them apart, as they slide round to any room left.
            if walker.shape.boxy and other.shape is not None and other.shape.boxy and squared > 0:
                apart *= math.sqrt(squared) / max(abs(dx), abs(dy))
            self._avoid(walker, other, apart, wants)

    def _note_overlap(self, walker: Walker, other: Walker, squared: float, wants: bool) -> None:
        """Find out if a walker is in a heap. Only then may it push through the cores of others."""
        own = walker.avoidance
        if squared < DEEP_OVERLAP:
            self.overlaps += other.pace > 0
            own.tangled = codes.TANGLED - (self.overlaps < HEAP)
            own.is_spreading |= other.mode == codes.RESTING and other.pace > 0
        elif squared < 1 and not wants and other.avoidance.tangled > own.tangled + 1:
            own.tangled = other.avoidance.tangled - 1
            own.is_spreading |= other.avoidance.is_spreading

    def _queue_behind(self, walker: Walker, other: Walker) -> None:
        """Count the progress of a body that is ahead, if that may clear the walker's way."""
        if walker.wait_reason == codes.NOT_WAITING:
            walker.wait(codes.BEHIND_BODY, other.number)
        if other.pursues() and not other.goal.moving:
            # Chasers may wait round their target for ever, which excuses only their own pack.
            if walker.goal is not None and walker.goal.slots is other.goal.slots:
                walker.share_progress(other.advanced_at)
        elif other.advanced_at > walker.advanced_at and not self.arrival.touches_immovable(walker):
            walker.share_progress(other.advanced_at)

    def _avoid(self, walker: Walker, other: Walker, apart: float, wants: bool) -> None:
        """Make way for a neighbour, go round it, share the effort with it, or ignore it."""
        dx, dy = other.x - walker.x, other.y - walker.y
        if other.mode == codes.FIXED and not wants:
            # A walker at rest parts for a player who walks at it.
            is_superior, stays = other.shown_x * dx + other.shown_y * dy < 0, False
            is_superior = is_superior and walker.priority <= other.priority
        elif other.priority == walker.priority or other.rank < 0:
            is_superior = self._outranks(other, walker) and not walker.stands_for(other)
            is_superior &= not (walker.is_queuing() and self._is_behind(walker, other, dx, dy))
            stays = other.is_queuing() and self._is_ahead_in_queue(walker, other, dx, dy)
        elif other.priority > walker.priority:
            is_superior, stays = other.want_x != 0 or other.want_y != 0, True
        elif other.pace == 0:  # It is walking out of a wall, and cannot give way.
            is_superior, stays = False, True
        else:
            return
        if is_superior:
            self._make_way(walker, other, apart)
        elif walker.place.slot is not None and other.place.slots is walker.place.slots:
            return  # Their slots do not overlap, so the two need only slide past each other.
        elif wants and (stays or other.rank < 0):
            # A wall may bar the side on which it would pass. If so, it walks up and slides by.
            walks_up = self.is_held and other.is_standing_fast(self.clock.now)
            self._add_plane(walker, other, apart, 0.0 if walks_up else self.horizon, 1.0, False)
        elif wants and walker.rank == 0:
            shares = other.mode > codes.RESTING and not other.awaits_others()
            self._add_plane(walker, other, apart, self.horizon, 0.5 if shares else 1.0, False)

    def _make_way(self, walker: Walker, other: Walker, apart: float) -> None:
        speed = other.pace or other.speed or length_of(other.vx, other.vy)
        warning = WARNING * other.radius / (speed + TINY)
        self._add_plane(walker, other, apart * SQUEEZE, warning, 1.0, True)
        plane, rank = self.planes.count - 1, other.rank
        if other.priority > walker.priority or other.mode == codes.FIXED:
            rank = max(rank, BY_PRIORITY)
        if self.planes.bounds[plane] > 0:
            self._borrow(walker, other, rank, self.planes.bounds[plane] / walker.pace)
        if rank > self.strongest and not self.planes.allows(plane, walker.want_x, walker.want_y):
            self.strongest = rank
            self._step_aside(walker, other, apart)

    def _outranks(self, other: Walker, walker: Walker) -> bool:
        """Walkers that share a turn keep their order. A push from behind would wedge them."""
        rank, rival, way_out = walker.rank, other.rank, walker.passage.way_out
        is_shared = way_out != 0 and way_out == other.passage.way_out
        if is_shared and rival > 0 and not walker.is_queuing() and not other.is_queuing():
            rank, rival = walker.passage.precedence, other.passage.precedence
        return rival > rank or (rank > 0 and rival == rank and other.number < walker.number)

    def _is_ahead_in_queue(self, walker: Walker, other: Walker, dx: float, dy: float) -> bool:
        """A walker that waits for its turn is not pushed on by those that come up behind it."""
        if walker.passage.way_out and not walker.is_queuing():
            return False
        return walker.avoidance.borrowed == 0 and self._is_behind(other, walker, -dx, -dy)

    def _is_behind(self, walker: Walker, other: Walker, dx: float, dy: float) -> bool:
        """Tell whether another walker, which has no turn, is coming up from behind."""
        if other.passage.way_out or other.mode != codes.WALKING:
            return False
        to_x, to_y = walker.route.aim_x - walker.x, walker.route.aim_y - walker.y
        heading = to_x * other.want_x + to_y * other.want_y
        return heading > 0 and to_x * dx + to_y * dy < 0

    def _borrow(self, walker: Walker, other: Walker, rank: float, urgency: float) -> None:
        """Borrow a higher rank. The more a walker is in the way, the more of that rank it gets."""
        own, rank = walker.avoidance, rank - PASSED_ON * (1 + 2 / (1 + urgency))
        if other.avoidance.chain < LONGEST_CHAIN and rank > own.borrowed:
            own.borrowed, own.borrowed_chain = rank, other.avoidance.chain + 1

    def _step_aside(self, walker: Walker, other: Walker, apart: float) -> None:
        """Turn the wish out of a higher-ranked walker's path, unless both go the same way."""
        dx, dy = other.x - walker.x, other.y - walker.y
        vx, vy = other.shown_x, other.shown_y
        speed = length_of(vx, vy)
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
        self, walker: Walker, other: Walker, apart: float, horizon: float, share: float, firm: bool
    ) -> None:
        """Rule out velocities that hit a neighbour within `horizon`. Make `share` of the dodge."""
        dx, dy = other.x - walker.x, other.y - walker.y
        own_x, own_y = walker.shown_x, walker.shown_y
        if share == 1:
            own_x, own_y = self.wish_x, self.wish_y
        vx, vy = other.shown_x, other.shown_y
        swerves = not firm and own_x * vx + own_y * vy <= 0
        overlaps = dx * dx + dy * dy <= apart * apart
        horizon = max(horizon / OVERLAP_HASTE if overlaps else horizon, 2 * self.seconds)
        planes, dodge = self.planes, self.dodge
        lack = dodge.find(dx, dy, apart, own_x - vx, own_y - vy, horizon, swerves)
        self.firm[planes.count] = firm
        planes.add(dodge.x, dodge.y, dodge.x * own_x + dodge.y * own_y + share * lack)

    def _add_walls(self, walker: Walker) -> None:
        planes = self.planes
        horizon = max(walker.radius / walker.pace, self.seconds)
        first = planes.count
        cell, x, y = walker.cell, walker.x, walker.y
        dx, dy = self.wish_x * horizon, self.wish_y * horizon
        walker.floor.add_walls(planes, cell, x, y, dx, dy, walker.shape)
        for index in range(first, planes.count):
            planes.bounds[index] /= horizon


def _are_in_front_row(walker: Walker, other: Walker) -> bool:
    """Tell whether a walker presses on a walking target, which it or the other is touching."""
    if not (other.is_in_range() or walker.is_in_range()) or other.rank < 0:
        return False
    return walker.priority == other.priority and walker.presses_in()
