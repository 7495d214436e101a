"""How a chaser that its fellows keep from its quarry goes round to a free place, or waits."""

from __future__ import annotations

import math

from navmesh_grid.kernels.crowd.arrival import Arrival
from navmesh_grid.kernels.crowd.clock import Clock
from navmesh_grid.kernels.crowd.steering.aiming import Aiming
from navmesh_grid.kernels.crowd.walker import Walker
from navmesh_grid.kernels.inlined import codes

INF = float("inf")
PLACES = 24  # How many places round the body are tried.
ROWS = 3  # And how many rows nearer in.
FEW = 2  # With no more in range there is surely room, so it insists on getting round.
TURN = 0.6  # Radians that a walker goes round at a time.
CLEAR = 0.88  # The share of the radii's sum at which a place counts as free.
LANE = 2.1  # In radii: how far outside those in range it goes round.
INSIDE = 0.98  # The share of its range at which it takes a place.
FULL_TURN = 6.283185307179586
HELD = 0.5  # Seconds for which a ring's claims count.
SPARE_TIME = 1.5  # Seconds that it allows for getting round, besides the walk.
TINY = 1e-3  # Keeps a speed from being zero.


class Encircling:
    """It sets `Walker.circling`, `Walker.presses`, `Walker.waiting` and `Walker.shut_out`."""

    def __init__(self, clock: Clock, aiming: Aiming, arrival: Arrival) -> None:
        self.clock, self.aiming, self.arrival = clock, aiming, arrival

    def is_behind_ring(self, walker: Walker) -> bool:
        """Tell whether fellow chasers are in its way. If so, go round to a free place, or wait."""
        goal, reach = walker.goal, self.arrival.range_of(walker)
        involved = walker.company == codes.WITH_GROUP or walker.circling
        involved = involved or (walker.waiting and not walker.shut_out)
        held = goal.ring.held_at >= self.clock.now - HELD
        walker.circling = walker.waiting = walker.presses = False
        # It may push through those with a longer range, but not if there is no place beyond them.
        walker.shut_out = held and not involved and not goal.moving and walker.meets_pack
        if walker.shut_out:
            walker.shut_out = walker.waiting = self._is_full(walker, reach)
            return walker.waiting
        if not (involved and held) or goal.moving:
            walker.behind_at = INF if goal.moving else walker.behind_at
            return False
        if walker.departures != goal.ring.departures:
            walker.departures, walker.behind_at = goal.ring.departures, INF
        if walker.behind_at == INF:
            walker.sense, walker.behind_at = 0, self.clock.now
        circled = self.clock.now - walker.behind_at
        bearing, circuit = (
            math.atan2(walker.y - goal.y, walker.x - goal.x),
            self._circuit(walker, reach),
        )
        if circled < circuit:
            walker.circling = self._goes_round(walker, bearing, reach, walker.sense)
        if not walker.circling and circled < 2 * circuit:
            walker.presses = not goal.ring.is_tight() and self._has_room(walker, bearing, reach)
            if not walker.presses and walker.sense != 0:
                walker.circling = self._goes_round(walker, bearing, reach, -walker.sense)
                walker.sense *= -1 if walker.circling else 1  # It keeps to its new way round.
        walker.waiting = not (walker.circling or walker.presses)
        return True

    def _goes_round(self, walker: Walker, bearing: float, reach: float, sense: int) -> bool:
        """Step towards the nearest free place in range, and tell whether there is one.

        It goes anticlockwise if `sense` is 1, clockwise if -1, and the shorter way if 0.
        """
        goal = walker.goal
        for attempt in range(PLACES):
            turn = FULL_TURN / PLACES * ((attempt + 1) >> 1) * (1 if attempt & 1 else -1)
            turn = turn if sense == 0 else FULL_TURN / PLACES * (attempt - 1) * sense
            if self._is_free(walker, bearing + turn, reach * INSIDE):
                near = abs(turn) < TURN / 2
                angle = bearing + min(max(turn, -TURN), TURN)
                distance = reach * INSIDE if near else reach + LANE * walker.radius
                x, y = goal.x + distance * math.cos(angle), goal.y + distance * math.sin(angle)
                if self.aiming.step_aside(walker, x, y):
                    # Those beside the place may have to give a little, as may any bystander.
                    walker.presses = near or (goal.ring.holders <= FEW and not goal.ring.is_tight())
                    if sense == 0 and not near:
                        walker.sense = 1 if turn > 0 else -1
                    return True
        return False

    def _is_full(self, walker: Walker, reach: float) -> bool:
        """Tell whether there is no place for it, on any side."""
        for place in range(PLACES):
            angle = FULL_TURN / PLACES * place
            if self._is_free(walker, angle, reach * INSIDE):
                return False
        return True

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
        return SPARE_TIME + FULL_TURN * (reach + LANE * walker.radius) / (walker.speed + TINY)

    def _is_free(self, walker: Walker, angle: float, distance: float) -> bool:
        goal, floor = walker.goal, walker.floor
        x, y = goal.x + distance * math.cos(angle), goal.y + distance * math.sin(angle)
        away = math.sqrt((x - walker.x) * (x - walker.x) + (y - walker.y) * (y - walker.y))
        squeeze = 1.0 if goal.ring.is_tight() else CLEAR
        if not (
            goal.ring.is_free(x, y, walker.radius, squeeze, away) and floor.fit(x, y, walker.shape)
        ):
            return False
        fits = abs(floor.fit_x - x) + abs(floor.fit_y - y) < (1 - INSIDE) * distance
        return fits and floor.sees(floor.locate(x, y), x, y, goal.x, goal.y)
