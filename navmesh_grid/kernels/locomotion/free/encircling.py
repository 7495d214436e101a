"""Encircling: takes a chaser round its fellows to a free place by its target, or has it wait."""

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
FEW = 2  # With no more chasers in range there is surely room, so a walker insists.
CIRCLING_ANGLE = 0.6  # Radians that a walker goes round at a time.
CLEAR = 0.88  # The share of the radii's sum at which a place counts as free.
LANE = 2.1  # In radii: how far outside the chasers in range a walker goes round.
INSIDE = 0.98  # The share of its range at which a walker takes a place.
FULL_TURN = 6.283185307179586
CIRCUITS = 2  # A walker tries to get in for so many times the walk round the target.
COUNT_PERIOD = 0.5  # Seconds between two counts of the free places, by a waiting walker.
FULL = -1
UNCOUNTED = PLACES + 1
CLAIM_SECONDS = 0.5  # Seconds for which a ring's claims count.
SPARE_TIME = 1.5  # Seconds that a walker allows for getting round, besides the walk.
LEAST_SPEED = 1e-3  # Keeps a speed from being zero.


class Encircling:
    def __init__(self, clock: Clock, aiming: Aiming, arrival: Arrival) -> None:
        self.clock, self.aiming, self.arrival = clock, aiming, arrival

    def is_behind_ring(self, walker: Walker) -> bool:
        """Tell whether fellow chasers are in a walker's way. If so, have it go round, or wait."""
        goal, own, now = walker.goal, walker.encircling, self.clock.now
        reach, was_shut_out = self.arrival.range_of(walker), own.is_shut_out
        is_behind = walker.arrival.company == codes.WITH_GROUP or own.is_circling
        is_behind = is_behind or (walker.lacks_slot() and not was_shut_out)
        own.stop()
        walker.stop_waiting(codes.FOR_SLOT)
        if goal.moving or goal.ring.held_at < now - CLAIM_SECONDS:
            own.behind_at = INF if goal.moving else own.behind_at
            return False
        if is_behind:
            self._look_for_place(walker, reach)
        elif walker.arrival.meets_pack:
            # It may push through chasers with a longer range, but not if its own range is full.
            is_known = was_shut_out and now < own.counts_at
            own.is_shut_out = is_known or self._count_places(walker, reach) == FULL
        if own.is_shut_out or (is_behind and not (own.is_circling or own.is_pressing)):
            walker.wait(codes.FOR_SLOT, walker.target_number)
        return is_behind or own.is_shut_out

    def _look_for_place(self, walker: Walker, reach: float) -> None:
        """Go round one way, then press in, then go round the other way, until time is up."""
        goal, own = walker.goal, walker.encircling
        if own.behind_at == INF or own.seen_departures != goal.ring.departures:
            own.sense, own.behind_at, own.most_places = 0, self.clock.now, UNCOUNTED
            own.seen_departures = goal.ring.departures
        self._watch_for_room(walker, reach)
        circled, circuit = self.clock.now - own.behind_at, self._circuit(walker, reach)
        bearing = math.atan2(walker.y - goal.y, walker.x - goal.x)
        if circled < circuit:
            own.is_circling = self._goes_round(walker, bearing, reach, own.sense)
        if not own.is_circling and circled < CIRCUITS * circuit:
            own.is_pressing = not goal.ring.is_tight() and self._has_room(walker, bearing, reach)
            if not own.is_pressing and own.sense != 0:
                own.is_circling = self._goes_round(walker, bearing, reach, -own.sense)
                own.sense *= -1 if own.is_circling else 1

    def _goes_round(self, walker: Walker, bearing: float, reach: float, sense: int) -> bool:
        """Step towards the nearest free place in range, and tell whether there is one.

        It goes anticlockwise if `sense` is 1, clockwise if -1, and the shorter way if 0.
        """
        goal, own, route = walker.goal, walker.encircling, walker.route
        if reach == 0:  # The only place is the end of its route.
            if self._is_free(walker, bearing, reach):
                own.is_pressing = self.aiming.head_for(
                    walker, route.end_x, route.end_y, codes.FINISH
                )
            return own.is_pressing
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
                    own.is_pressing = near or (
                        goal.ring.holders <= FEW and not goal.ring.is_tight()
                    )
                    if sense == 0 and not near:
                        own.sense = 1 if turn > 0 else -1
                    return True
        return False

    def _watch_for_room(self, walker: Walker, reach: float) -> None:
        """Retry a waiting chaser when more places are free than at any time since it gave up.

        The places that were free when it gave up are places that it cannot get to.
        """
        now, own = self.clock.now, walker.encircling
        if now < max(own.counts_at, own.behind_at + self._circuit(walker, reach)):
            return
        count = max(self._count_places(walker, reach), 0)
        if count > own.most_places:
            own.sense, own.behind_at = 0, now
        own.most_places = count if own.most_places == UNCOUNTED else max(count, own.most_places)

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
        length = FULL_TURN * (reach + LANE * walker.radius)
        return SPARE_TIME + length / (walker.speed + LEAST_SPEED)

    def _is_free(self, walker: Walker, angle: float, distance: float) -> bool:
        goal = walker.goal
        x, y = goal.x + distance * math.cos(angle), goal.y + distance * math.sin(angle)
        return not self._is_taken(walker, x, y) and self._fits(walker, x, y, distance)

    def _is_taken(self, walker: Walker, x: float, y: float) -> bool:
        ring, dx, dy = walker.goal.ring, x - walker.x, y - walker.y
        squeeze = 1.0 if ring.is_tight() else CLEAR
        return not ring.is_free(x, y, walker.radius, squeeze, math.sqrt(dx * dx + dy * dy))

    def _fits(self, walker: Walker, x: float, y: float, distance: float) -> bool:
        """Tell whether walls let a walker stand at a place, at a distance from its target."""
        goal, floor = walker.goal, walker.floor
        if not floor.fit(x, y, walker.shape):
            return False
        shift = abs(floor.fit_x - x) + abs(floor.fit_y - y)
        fits = shift < (1 - INSIDE) * distance or distance == 0  # Then as near as it fits will do.
        return fits and floor.sees(floor.locate(x, y), x, y, goal.x, goal.y)
