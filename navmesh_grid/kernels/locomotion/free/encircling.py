"""How a chaser that its fellows keep from its target goes round to a free place, or waits."""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.clock import Clock
from navmesh_grid.kernels.locomotion.free.arrival import Arrival
from navmesh_grid.kernels.locomotion.free.steering.aiming import Aiming
from navmesh_grid.kernels.locomotion.free.walker import Walker

PLACES = 24  # How many places round the body are tried.
ROWS = 3  # And how many rows nearer in.
FEW = 2  # With no more in range there is surely room, so it insists on getting round.
CIRCLING_ANGLE = 0.6  # Radians that a walker goes round at a time.
CLEAR = 0.88  # The share of the radii's sum at which a place counts as free.
LANE = 2.1  # In radii: how far outside those in range it goes round.
INSIDE = 0.98  # The share of its range at which it takes a place.
FULL_TURN = 6.283185307179586
CIRCUITS = 2  # For how many times the walk round the body it tries to get in.
COUNT_PERIOD = 0.5  # Seconds between two counts of the free places, by one that waits.
FULL = -1
UNCOUNTED = PLACES + 1
CLAIM_SECONDS = 0.5  # Seconds for which a ring's claims count.
SPARE_TIME = 1.5  # Seconds that it allows for getting round, besides the walk.
LEAST_SPEED = 1e-3  # Keeps a speed from being zero.


class Encircling:
    """It sets `Walker.circling`, `Walker.presses`, `Walker.waiting` and `Walker.shut_out`."""

    def __init__(self, clock: Clock, aiming: Aiming, arrival: Arrival) -> None:
        self.clock, self.aiming, self.arrival = clock, aiming, arrival

    def is_behind_ring(self, walker: Walker) -> bool:
        """Tell whether fellow chasers are in its way. If so, go round to a free place, or wait."""
        goal, reach, was_shut_out = (
            walker.goal,
            self.arrival.range_of(walker),
            walker.encircling.is_shut_out,
        )
        involved = walker.arrival.company == codes.WITH_GROUP or walker.encircling.is_circling
        involved = involved or (walker.lacks_slot() and not was_shut_out)
        held = goal.ring.held_at >= self.clock.now - CLAIM_SECONDS
        walker.encircling.stop()
        walker.stop_waiting(codes.FOR_SLOT)
        if goal.moving or not held:
            walker.encircling.behind_at = INF if goal.moving else walker.encircling.behind_at
            return False
        if not involved:
            # It may push through those with a longer range, but not if its own is full.
            if (
                walker.arrival.meets_pack
                and was_shut_out
                and self.clock.now < walker.encircling.counts_at
            ):
                walker.encircling.is_shut_out = True
            elif walker.arrival.meets_pack:
                walker.encircling.is_shut_out = self._count_places(walker, reach) == FULL
            if walker.encircling.is_shut_out:
                walker.wait(codes.FOR_SLOT, walker.target_number)
            return walker.encircling.is_shut_out
        if walker.encircling.seen_departures != goal.ring.departures:
            walker.encircling.seen_departures, walker.encircling.behind_at = (
                goal.ring.departures,
                INF,
            )
        if walker.encircling.behind_at == INF:
            walker.encircling.sense, walker.encircling.behind_at, walker.encircling.most_places = (
                0,
                self.clock.now,
                UNCOUNTED,
            )
        self._watch_for_room(walker, reach)
        circled = self.clock.now - walker.encircling.behind_at
        bearing, circuit = (
            math.atan2(walker.y - goal.y, walker.x - goal.x),
            self._circuit(walker, reach),
        )
        if circled < circuit:
            walker.encircling.is_circling = self._goes_round(
                walker, bearing, reach, walker.encircling.sense
            )
        if not walker.encircling.is_circling and circled < CIRCUITS * circuit:
            walker.encircling.is_pressing = not goal.ring.is_tight() and self._has_room(
                walker, bearing, reach
            )
            if not walker.encircling.is_pressing and walker.encircling.sense != 0:
                walker.encircling.is_circling = self._goes_round(
                    walker, bearing, reach, -walker.encircling.sense
                )
                walker.encircling.sense *= (
                    -1 if walker.encircling.is_circling else 1
                )  # It keeps to its new way round.
        if not (walker.encircling.is_circling or walker.encircling.is_pressing):
            walker.wait(codes.FOR_SLOT, walker.target_number)
        return True

    def _goes_round(self, walker: Walker, bearing: float, reach: float, sense: int) -> bool:
        """Step towards the nearest free place in range, and tell whether there is one.

        It goes anticlockwise if `sense` is 1, clockwise if -1, and the shorter way if 0.
        """
        goal = walker.goal
        if reach == 0:  # The one place is the end of its walk.
            is_free = self._is_free(walker, bearing, reach)
            walker.encircling.is_pressing = is_free and self.aiming.head_for(
                walker, walker.route.end_x, walker.route.end_y, codes.FINISH
            )
            return walker.encircling.is_pressing
        for attempt in range(PLACES):
            turn = FULL_TURN / PLACES * ((attempt + 1) >> 1) * (1 if attempt & 1 else -1)
            turn = turn if sense == 0 else FULL_TURN / PLACES * (attempt - 1) * sense
            if self._is_free(walker, bearing + turn, reach * INSIDE):
                near = abs(turn) < CIRCLING_ANGLE / 2
                angle = bearing + min(max(turn, -CIRCLING_ANGLE), CIRCLING_ANGLE)
                distance = reach * INSIDE if near else reach + LANE * walker.radius
                x, y = goal.x + distance * math.cos(angle), goal.y + distance * math.sin(angle)
                if self.aiming.step_aside(walker, x, y):
                    # Those beside the place may have to give a little, as may any bystander.
                    walker.encircling.is_pressing = near or (
                        goal.ring.holders <= FEW and not goal.ring.is_tight()
                    )
                    if sense == 0 and not near:
                        walker.encircling.sense = 1 if turn > 0 else -1
                    return True
        return False

    def _watch_for_room(self, walker: Walker, reach: float) -> None:
        """Have one that has given up try again, if more places are free than ever since then.

        Those that were free when it gave up are ones that it cannot get to.
        """
        now = self.clock.now
        if now < max(
            walker.encircling.counts_at, walker.encircling.behind_at + self._circuit(walker, reach)
        ):
            return
        count = max(self._count_places(walker, reach), 0)
        if count > walker.encircling.most_places:
            walker.encircling.sense, walker.encircling.behind_at = 0, now
        is_first = walker.encircling.most_places == UNCOUNTED
        walker.encircling.most_places = (
            count if is_first else max(count, walker.encircling.most_places)
        )

    def _count_places(self, walker: Walker, reach: float) -> int:
        """Return how many places at its range are free, or `FULL` if others have all there are."""
        count, is_taken, goal = 0, False, walker.goal
        walker.encircling.counts_at, distance = self.clock.now + COUNT_PERIOD, reach * INSIDE
        for place in range(PLACES):
            angle = FULL_TURN / PLACES * place
            x, y = goal.x + distance * math.cos(angle), goal.y + distance * math.sin(angle)
            if self._is_taken(walker, x, y):
                is_taken = True
            else:
                count += self._fits(walker, x, y, distance)
        return FULL if is_taken and not count else count

    def _has_room(self, walker: Walker, bearing: float, reach: float) -> bool:
        """Tell whether a long range leaves room nearer in, to push those in front into."""
        lane = LANE * walker.radius
        for row in range(1, ROWS + 1):
            distance = reach - row * lane
            if distance > walker.radius and self._is_free(walker, bearing, distance):
                return True
        return False

    def _circuit(self, walker: Walker, reach: float) -> float:
        """Return for how long a walker may try to get round, before it is content to wait."""
        return SPARE_TIME + FULL_TURN * (reach + LANE * walker.radius) / (
            walker.speed + LEAST_SPEED
        )

    def _is_free(self, walker: Walker, angle: float, distance: float) -> bool:
        goal = walker.goal
        x, y = goal.x + distance * math.cos(angle), goal.y + distance * math.sin(angle)
        return not self._is_taken(walker, x, y) and self._fits(walker, x, y, distance)

    def _is_taken(self, walker: Walker, x: float, y: float) -> bool:
        ring, dx, dy = walker.goal.ring, x - walker.x, y - walker.y
        squeeze = 1.0 if ring.is_tight() else CLEAR
        return not ring.is_free(x, y, walker.radius, squeeze, math.sqrt(dx * dx + dy * dy))

    def _fits(self, walker: Walker, x: float, y: float, distance: float) -> bool:
        """Tell whether walls let it stand at a place, at a distance from its target and in view."""
        goal, floor = walker.goal, walker.floor
        if not floor.fit(x, y, walker.shape):
            return False
        shift = abs(floor.fit_x - x) + abs(floor.fit_y - y)
        fits = shift < (1 - INSIDE) * distance or distance == 0  # Then as near as it fits will do.
        return fits and floor.sees(floor.locate(x, y), x, y, goal.x, goal.y)
