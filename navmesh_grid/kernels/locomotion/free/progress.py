"""What a walker does when it gets nowhere, and how one that was pushed aside goes home.

A walker has made progress only when it is nearer its goal, by its route, than it has ever been. So
being shoved to and fro in a crush does not count, however far it moves.
"""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import INF, SLIGHT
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
PEACE = 0.6  # For which one who made way must be left alone before it goes home.

SWEPT = 4.0  # In radii, or half cells if those are larger.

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
    """Looks at each walker a few times a second.

    Attributes:
        stalled: The walkers that other bodies have long held up. The reader clears it.
    """

    def __init__(self, clock: Clock, aiming: Aiming, arrival: Arrival) -> None:
        self.clock, self.aiming, self.arrival = clock, aiming, arrival
        self.encircling = Encircling(clock, aiming, arrival)
        self.stalled: list[Walker] = []
        self.lot = 1

    def watch(self, walker: Walker) -> None:
        """End the walk of one who can get no nearer, and report one who is held up."""
        now = self.clock.now
        walker.braced = False
        if walker.contested and walker.crossed and self._is_hemmed_in(walker):
            # Two that get home by pushing each other out are never held up for long.
            self.stalled.append(walker)
        if self._has_gained(walker) or walker.caught:
            walker.progress_at, walker.alarmed = now, False
            return
        calm = now > walker.jostled_at + CALM and walker.held_up == 0
        if calm and (walker.vx != 0 or walker.vy != 0):
            if now > walker.hindered_at + FRESH_START:
                walker.best = walker.remaining()
            return
        walker.hindered_at = now
        if walker.is_clearing():
            return
        if now > walker.progress_at + SETTLING and self.arrival.may_give_up(walker):
            self.arrival.arrive(walker, now)
        elif walker.goal.ring is not None and self.encircling.is_behind_ring(walker):
            walker.patient_at = walker.advanced_at = now
        else:
            self._complain(walker)

    def feel_resistance(self, walker: Walker, seconds: float) -> None:
        """Start to insist after a moment at well under the wanted speed."""
        want_x, want_y = walker.want_x, walker.want_y
        if walker.vx * want_x + walker.vy * want_y < SLOW * (want_x * want_x + want_y * want_y):
            walker.held_up = min(walker.held_up + seconds, MOST_HELD_UP)
            if walker.held_up > TOLERANCE:
                walker.insist_until = self.clock.now + INSIST
        else:
            walker.held_up = max(walker.held_up - seconds * FORGIVENESS, 0.0)

    def is_returning(self, walker: Walker) -> bool:
        """Tell whether one at rest should walk straight home now. If it needs a route, say so."""
        walker.shape.drops = False
        if walker.may_overlap_wall:
            self._make_room(walker)
        elif self.aiming.has_hazards(walker):
            self.aiming.limit_at_rest(walker)
        if walker.mode == codes.RETURNING:
            return True
        if walker.jostled_at > -INF and not walker.spreading and self._is_swept_along(walker):
            self._give_up(walker)
        if not PEACE < self.clock.now - walker.jostled_at < INF:
            return False
        is_alone = not walker.settled or (
            walker.goal.pool().count == 1 and walker.is_at_home_on_end()
        )
        if (walker.spreading and not walker.displaced) or not is_alone:
            walker.rest()
        elif walker.to_aim() > 0 and self.aiming.is_direct(walker, walker.aim_x, walker.aim_y):
            walker.mode, walker.held_up = codes.RETURNING, 0.0
        else:
            self._give_up(walker)
        return walker.mode == codes.RETURNING

    def go_on_returning(self, walker: Walker, seconds: float) -> None:
        """After a step towards home, stop if it is there or others are in the way."""
        self.feel_resistance(walker, seconds)
        if walker.to_aim() < SLIGHT * SLIGHT * walker.floor.room:
            if walker.displaced and walker.is_at_home_on_end():
                self.arrival.arrive(walker, self.clock.now + seconds)
            else:
                self._give_up(walker)
        elif walker.held_up > TOLERANCE or self.arrival.is_home_taken(walker):
            self._give_up(walker)

    def _is_hemmed_in(self, walker: Walker) -> bool:
        """Tell whether walls leave no room on either side of it for one of its size to pass."""
        length, floor = walker.to_aim(), walker.floor
        if length == 0:
            return False
        scale = (2 * walker.radius + walker.shape.clearance) / length
        dx, dy = (walker.y - walker.aim_y) * scale, (walker.aim_x - walker.x) * scale
        if floor.travel(walker.cell, walker.x, walker.y, dx, dy):
            return False
        return not floor.travel(walker.cell, walker.x, walker.y, -dx, -dy)

    def _is_swept_along(self, walker: Walker) -> bool:
        """Tell whether one at rest has been pushed farther than stepping aside would take it."""
        return not walker.settled and walker.to_aim() > SWEPT * max(
            walker.radius, walker.floor.room
        )

    def _give_up(self, walker: Walker) -> None:
        """Stop going straight home, and ask for a route unless it is as good as there."""
        away = not walker.settled and walker.to_aim() > walker.radius / 2
        if away or walker.displaced:
            walker.home_x, walker.home_y = walker.aim_x, walker.aim_y
            if walker.displaced and walker.goal.ring is None and not walker.goal.fleeing:
                walker.home_x, walker.home_y = walker.end_x, walker.end_y
            walker.evict(self.clock.now)
            self.clock.report(walker.number, codes.LOST)
        walker.rest()

    def _make_room(self, walker: Walker) -> None:
        """Have one at rest get out of any wall that it overlaps."""
        floor = walker.floor
        walker.may_overlap_wall, walker.shape.limit = False, INF
        if not walker.is_on_floor():
            if floor.cell_of(walker.cell, walker.x, walker.y) >= 0:
                walker.displaced = walker.settled
                walker.unsettle()
                self.clock.report(walker.number, codes.FREED)
                walker.home_x, walker.home_y = walker.x, walker.y
                self.clock.report(walker.number, codes.LOST)
            return
        if walker.settled and not walker.goal.fleeing:
            self.aiming.find_end(walker)
        if self.aiming.finds_room(walker):
            walker.aim_x, walker.aim_y = floor.fit_x, floor.fit_y
            walker.mode, walker.may_overlap_wall = codes.RETURNING, True
        self.aiming.limit_at_rest(walker)

    def _has_gained(self, walker: Walker) -> bool:
        enough = min(max(walker.radius, walker.floor.room), walker.speed * PROGRESS_SECONDS)
        dx, dy = walker.x - walker.mark_x, walker.y - walker.mark_y
        moved = math.sqrt(dx * dx + dy * dy)
        if walker.goal.moving or walker.goal.fleeing:
            # Its distance from the goal is not in its own hands.
            gained, walker.best = moved > enough, INF
        else:
            gained = walker.aim_kind != codes.NO_AIM and walker.remaining() < walker.best - enough
            walker.best = walker.remaining() if gained else walker.best
            # A new route, or a shortcut on one, can seem a gain to a walker that is wedged.
            gained = gained and moved > enough / 2
        if gained:
            walker.mark_x, walker.mark_y = walker.x, walker.y
        return gained

    def _complain(self, walker: Walker) -> None:
        now = self.clock.now
        hesitant = walker.queuing or now > walker.progress_at + HESITATION
        if hesitant and walker.neighbours and now >= walker.wonders_at:
            walker.wonders_at = now + PATIENCE
            self.clock.report(walker.number, codes.HELD_UP)
        since = max(walker.progress_at, walker.patient_at)
        if now > max(since, walker.alarm_at) + PATIENCE:
            # A deadlock that rank does not break is settled by lot, again and again.
            self.lot = self.lot * LOT_FACTOR % LOT_MODULUS
            walker.tie_break, walker.tie_break_until = (
                LEAST_TIE_BREAK + self.lot * TIE_BREAK_PER_LOT,
                now + TIE_BREAK_LASTS,
            )
            walker.alarmed, walker.alarm_at = True, now
            self.clock.report(walker.number, codes.LOST)
            # In the open, discs that go one way sort themselves out.
            wedges = walker.boxy or walker.passage != 0 or walker.is_stuck
            # One that waits for its turn tries no step, and so has met nobody.
            is_penned = walker.queuing and walker.is_stuck and walker.neighbours > 0
            if walker.crossed or is_penned or (wedges and walker.company == codes.TOUCHING):
                self.stalled.append(walker)
        if walker.is_stuck and not (walker.strict or walker.goal.moving):
            self._brace(walker)

    def _brace(self, walker: Walker) -> None:
        """Stand still behind a body that cannot be moved, but try again if others are near."""
        now = self.clock.now
        if self.arrival.touches_immovable(walker):
            if now > walker.retry_at + RETRY_LASTS:
                walker.retry_at = INF if walker.neighbours == 1 else now + BRACE
            walker.braced = now < walker.retry_at
