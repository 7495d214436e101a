"""Rehearsal: a runner tries each move out, from just where it is, before it makes it.

Among walls alone the move then goes exactly so. Lifts can only be foreseen, so a move near one must
work whether they are a little slower or a little faster than expected.
"""

from __future__ import annotations

from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.field import Field
from navmesh_grid.kernels.platforms.pilot import Pilot
from navmesh_grid.kernels.platforms.scout import Scout
from navmesh_grid.kernels.platforms.spots import Move, Spots

INF = float("inf")
SLOWER = 0.88
FASTER = 1.12
UNKNOWN = 1e9  # The cost of a landing from which the way on is not known.
RIDES_ON = 12  # Ticks for which one that lands on a lift must stay on it.
LONGEST_RIDE = 3000  # Ticks.


class Rehearsal:
    """One serves all the runners of a level.

    Attributes:
        allowance: How many more times `improvise` may be called in this frame.
        landing: The spot on which the last move that was tried ends.
    """

    def __init__(self, spots: Spots) -> None:
        self.spots, self.level = spots, spots.level
        self.pilot, self.scout = Pilot(spots), Scout(spots)
        self.allowance, self.landing, self.saw_lifts = 0, platforms.NOWHERE, False

    def works(
        self, runner: Pilot, move: Move | None, source: int, field: Field | None, most: float
    ) -> bool:
        """Tell whether a move, or else the rest of the present one, ends well.

        That is safely and, unless there is no field, at a cost below `most`.
        """
        self.level.show_lifts_near(runner.x, runner.y)
        self.saw_lifts = len(self.level.shown) > 0
        works = self._ends_well(runner, move, source, field, most, SLOWER)
        if works and self.saw_lifts:
            works = self._ends_well(runner, move, source, field, most, FASTER)
        self.level.show_all_lifts()
        return works

    def is_on_course(self, runner: Pilot) -> bool:
        """Tell whether the rest of a move still ends safely, if lifts go just as expected."""
        self.level.show_lifts_near(runner.x, runner.y)
        is_alone = len(self.level.shown) == 0
        works = is_alone or self._ends_well(runner, None, platforms.NOWHERE, None, INF, 1.0)
        self.level.show_all_lifts()
        return works

    def trace(self, runner: Pilot) -> list[tuple[float, float]]:
        """Return the points that the rest of a move is expected to go through."""
        self.level.show_lifts_near(runner.x, runner.y)
        self.pilot.copy(runner)
        self.pilot.haste, self.pilot.future = 1.0, 0
        points = self.pilot.trace_rest()
        self.level.show_all_lifts()
        return points

    def _ends_well(
        self,
        runner: Pilot,
        move: Move | None,
        source: int,
        field: Field | None,
        most: float,
        haste: float,
    ) -> bool:
        pilot = self.pilot
        for lift in self.level.shown:
            lift.come_back()
        pilot.copy(runner)
        pilot.haste, pilot.future = haste, 0
        if move is not None:
            pilot.begin(move, source)
        self.landing = pilot.finish()
        if self.landing < 0 or (field is not None and field.cost(self.landing) >= most):
            return False
        spot = self.spots.at(self.landing)
        if spot.kind == platforms.RIDE:
            return self._rides_on(self.landing, field)
        if spot.kind == platforms.RUNG:
            return True
        return pilot.reaches_spot(spot)

    def _rides_on(self, index: int, field: Field | None) -> bool:
        """Tell whether the pilot stays on a lift, unharmed, until it comes to its way off."""
        pilot, lift = self.pilot, self.spots.at(index).lift
        leaves = None
        if field is not None and field.cost(index) < INF and field.next_to(index) >= 0:
            leaves = self.spots.best_move(index, field.next_to(index))
        for tick in range(LONGEST_RIDE):
            if not pilot.ride(lift) or pilot.kinds & platforms.HAZARD:
                return False
            if tick >= RIDES_ON and (
                leaves is None or not lift.is_perilous or self.is_due(pilot, leaves)
            ):
                break
        return True

    def is_due(self, rider: Pilot, move: Move) -> bool:
        """Tell whether a lift has brought its rider near where a move off it was found."""
        return abs(rider.x - move.from_x) + abs(rider.y - move.from_y) < 2 * self.level.spacing

    def is_safe_to_ride(self, runner: Pilot, index: int, ticks: int) -> bool:
        """Tell whether a rider that stays on its lift will be there, unharmed, for some ticks."""
        pilot, lift = self.pilot, self.spots.at(index).lift
        self.level.show_lifts_near(runner.x, runner.y)
        pilot.copy(runner)
        pilot.haste, pilot.future = FASTER, 0
        while ticks > 0 and pilot.ride(lift) and not pilot.kinds & platforms.HAZARD:
            ticks -= 1
        self.level.show_all_lifts()
        return ticks == 0

    def improvise(
        self, runner: Pilot, source: int, field: Field | None, most: float
    ) -> Move | None:
        """Try all that can be done from just there. Return the best that costs less than `most`.

        With no field to go by, the best is the one that lands soonest and nearest.
        """
        self.allowance -= 1
        self.level.show_lifts_near(runner.x, runner.y)
        start = self.scout.start
        start.copy(runner)
        start.haste, start.future = 1.0, 0
        found = self.scout.explore(source)
        self.level.show_all_lifts()
        best, least = None, INF
        for move in found:
            onward = UNKNOWN if field is None else min(field.cost(move.target), UNKNOWN)
            total = move.cost + onward
            if onward == UNKNOWN:
                total += abs(self.spots.at(move.target).x - runner.x) / self.level.speed
            if onward < most and total < least and self.works(runner, move, source, None, INF):
                best, least = move, total
        return best
