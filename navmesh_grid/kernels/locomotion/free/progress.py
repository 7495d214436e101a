"""What a walker does when it gets nowhere, and how one that was pushed aside goes home.

A walker has made progress only when it is nearer its goal, by its route, than it has ever been. So
being shoved to and fro in a crush does not count, however far it moves.
"""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.clock import Clock
from navmesh_grid.kernels.locomotion.free.arrival import Arrival
from navmesh_grid.kernels.locomotion.free.encircling import Encircling
from navmesh_grid.kernels.locomotion.free.steering.aiming import Aiming
from navmesh_grid.kernels.locomotion.free.walker import Walker

# Times are in seconds.
PROGRESS_SECONDS = 0.25  # A slow walker has got somewhere once it has walked for this long.
HESITATION = 0.4  # Without progress, before it wonders about another way.
SETTLING = 0.6  # Without progress, before touching its group counts as arriving.
PATIENCE = 1.5  # Without progress, before it asks for a new route and for help.
BRACE = 8.0  # Between its tries to get past a body that cannot be moved.
RETRY_LASTS = 0.3
CALM = 0.5  # Since it was last deflected, for its steps to count as free.
FRESH_START = 3.0  # Of free steps, after which it measures progress from where it is.

# Insisting; see `avoidance`.
SLOW = 0.5  # The share of its wanted speed below which a walker is held up.
TOLERANCE = 0.15  # How long it puts up with that.
MOST_HELD_UP = 2 * TOLERANCE
FORGIVENESS = 0.5  # Of a second of being held up, for each second at speed.
INSIST = 0.7

# Drawing lots, by Lehmer's generator. Any lot outranks a walker that has none.
LOT_FACTOR = 75
LOT_MODULUS = 65537
LEAST_TIE_BREAK = 3.0
TIE_BREAK_PER_LOT = 1e-3
TIE_BREAK_LASTS = 3 * PATIENCE


class Progress:
    """Looks at each walker a few times a second."""

    def __init__(self, clock: Clock, aiming: Aiming, arrival: Arrival) -> None:
        self.clock, self.aiming, self.arrival = clock, aiming, arrival
        self.encircling = Encircling(clock, aiming, arrival)
        self.lot = 1

    def watch(self, walker: Walker) -> None:
        """End the walk of one who can get no nearer, and report one who is held up."""
        now = self.clock.now
        walker.stop_waiting(codes.BARRED)
        if (
            walker.progress.is_contested
            and walker.arrival.is_crossed
            and self._is_hemmed_in(walker)
        ):
            # Two that get home by pushing each other out are never held up for long.
            self.clock.stalled.append(walker)
        if self._has_gained(walker) or walker.arrival.keeps_pace:
            walker.progress.gained_at, walker.progress.is_stalled = now, False
            return
        calm = now > walker.route.deflected_at + CALM and walker.progress.held_up == 0
        if calm and (walker.vx != 0 or walker.vy != 0):
            if now > walker.progress.hindered_at + FRESH_START:
                walker.progress.best = walker.remaining()
            return
        walker.progress.hindered_at = now
        if walker.is_clearing():
            return
        if now > walker.progress.gained_at + SETTLING and self.arrival.may_give_up(walker):
            self.arrival.arrive(walker, now)
        elif walker.goal.ring is not None and self.encircling.is_behind_ring(walker):
            walker.progress.excused_at = walker.advanced_at = now
        else:
            self._complain(walker)

    def feel_resistance(self, walker: Walker, seconds: float) -> None:
        """Start to insist after a moment at well under the wanted speed."""
        want_x, want_y = walker.want_x, walker.want_y
        if walker.vx * want_x + walker.vy * want_y < SLOW * (want_x * want_x + want_y * want_y):
            walker.progress.held_up = min(walker.progress.held_up + seconds, MOST_HELD_UP)
            if walker.progress.held_up > TOLERANCE:
                walker.progress.insist_until = self.clock.now + INSIST
        else:
            walker.progress.held_up = max(walker.progress.held_up - seconds * FORGIVENESS, 0.0)

    def _is_hemmed_in(self, walker: Walker) -> bool:
        """Tell whether walls leave no room on either side of it for one of its size to pass."""
        length, floor = walker.to_aim(), walker.floor
        if length == 0:
            return False
        scale = (2 * walker.radius + walker.shape.clearance) / length
        dx, dy = (walker.y - walker.route.aim_y) * scale, (walker.route.aim_x - walker.x) * scale
        if floor.travel(walker.cell, walker.x, walker.y, dx, dy):
            return False
        return not floor.travel(walker.cell, walker.x, walker.y, -dx, -dy)

    def _has_gained(self, walker: Walker) -> bool:
        enough = min(max(walker.radius, walker.floor.room), walker.speed * PROGRESS_SECONDS)
        dx, dy = walker.x - walker.progress.mark_x, walker.y - walker.progress.mark_y
        moved = math.sqrt(dx * dx + dy * dy)
        if walker.goal.moving or walker.goal.fleeing:
            # Its distance from the goal is not in its own hands.
            gained, walker.progress.best = moved > enough, INF
        else:
            gained = (
                walker.route.aim_kind != codes.NO_AIM
                and walker.remaining() < walker.progress.best - enough
            )
            walker.progress.best = walker.remaining() if gained else walker.progress.best
            # A new route, or a shortcut on one, can seem a gain to a walker that is wedged.
            gained = gained and moved > enough / 2
        if gained:
            walker.progress.mark_x, walker.progress.mark_y = walker.x, walker.y
        return gained

    def _complain(self, walker: Walker) -> None:
        now = self.clock.now
        hesitant = walker.is_queuing() or now > walker.progress.gained_at + HESITATION
        if hesitant and walker.neighbour_count and now >= walker.progress.detour_at:
            walker.progress.detour_at = now + PATIENCE
            self.clock.report(walker.number, codes.HELD_UP)
        since = max(walker.progress.gained_at, walker.progress.excused_at)
        if now > max(since, walker.progress.stalled_at) + PATIENCE:
            # A deadlock that rank does not break is settled by lot, again and again.
            self.lot = self.lot * LOT_FACTOR % LOT_MODULUS
            walker.progress.tie_break, walker.progress.tie_break_until = (
                LEAST_TIE_BREAK + self.lot * TIE_BREAK_PER_LOT,
                now + TIE_BREAK_LASTS,
            )
            walker.progress.is_stalled, walker.progress.stalled_at = True, now
            self.clock.report(walker.number, codes.LOST)
            # In the open, discs that go one way sort themselves out.
            wedges = walker.is_box or walker.passage.way_out != 0 or walker.is_stuck
            # One that waits for its turn tries no step, and so has met nobody.
            is_penned = walker.is_queuing() and walker.is_stuck and walker.neighbour_count > 0
            if (
                walker.arrival.is_crossed
                or is_penned
                or (wedges and walker.arrival.company == codes.TOUCHING)
            ):
                self.clock.stalled.append(walker)
        if walker.is_stuck and not (walker.route.is_strict or walker.goal.moving):
            self._brace(walker)

    def _brace(self, walker: Walker) -> None:
        """Stand still behind a body that cannot be moved, but try again if others are near."""
        now = self.clock.now
        if (other := self.arrival.immovable_neighbour(walker)) is not None:
            if now > walker.progress.retry_at + RETRY_LASTS:
                walker.progress.retry_at = INF if walker.neighbour_count == 1 else now + BRACE
            if now < walker.progress.retry_at:
                walker.wait(codes.BARRED, other.number)
