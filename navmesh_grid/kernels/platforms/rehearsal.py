"""Rehearsal: a runner tries each move out, from just where it is, before it makes it.

Among walls alone the move then goes exactly so. Lifts can only be foreseen, so a move near one must
work whether they are a little slower or a little faster than expected.
"""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.field import Field
from navmesh_grid.kernels.platforms.pilot import Pilot
from navmesh_grid.kernels.platforms.scout import Scout
from navmesh_grid.kernels.platforms.spots import Move, Spots

# Shares of a lift's speed by which it may be off: usually, and for a runner that has waited a lap.
DOUBT = 0.1
LEAST_DOUBT = 0.02
UNKNOWN = 1e9  # The cost of a landing from which the way on is not known.
# Ticks.
RIDES_ON = 12  # For which a body that lands on a lift must stay on it.
LONGEST_RIDE = 3000
WARNING = 16  # How far ahead it looks for a lift that would strike it.


class Rehearsal:
    """One serves all the runners of a level.

    Attributes:
        allowance: How many more times `improvise` should be called in this frame.
        landing: The spot on which the last move that was tried ends.
        saw_lifts: Whether any was near it.
    """

    def __init__(self, spots: Spots) -> None:
        self.spots, self.level = spots, spots.level
        self.pilot, self.scout = Pilot(spots), Scout(spots)
        self.allowance, self.landing, self.saw_lifts = 0, platforms.NOWHERE, False

    def _look_ahead(self, runner: Pilot, haste: float) -> Pilot:
        """Return a double for a runner. The caller ends with `Level.show_all_lifts`."""
        self.level.show_all_lifts()
        self.level.show_lifts_near(runner.x, runner.y)
        self.saw_lifts = len(self.level.shown) > 0
        self.pilot.copy(runner)
        self.pilot.haste, self.pilot.future = haste, 0
        return self.pilot

    def works(
        self,
        runner: Pilot,
        move: Move,
        source: int,
        field: Field | None,
        most: float,
        is_eager: bool,
    ) -> bool:
        """Tell whether a move ends safely and, if there is a field, at a cost below `most`."""
        doubt = LEAST_DOUBT if is_eager else DOUBT
        self._look_ahead(runner, 1 - doubt).begin(move, source)
        works = self._ends_well(field, most)
        if works and self.saw_lifts:
            self._look_ahead(runner, 1 + doubt).begin(move, source)
            works = self._ends_well(field, most)
        self.level.show_all_lifts()
        return works

    def is_on_course(self, runner: Pilot, after_edit: bool) -> bool:
        """Tell whether the rest of a move still ends safely, if lifts go just as expected."""
        self._look_ahead(runner, 1.0)
        works = not (after_edit or self.saw_lifts) or self._ends_well(None, INF)
        self.level.show_all_lifts()
        return works

    def gets_to(self, runner: Pilot, index: int) -> bool:
        self.pilot.copy(runner)
        return self.pilot.reaches_spot(self.spots.at(index))

    def trace(self, runner: Pilot) -> list[tuple[float, float]]:
        """Return the points that the rest of a move is expected to go through."""
        points = self._look_ahead(runner, 1.0).trace_rest()
        self.level.show_all_lifts()
        return points

    def _ends_well(self, field: Field | None, most: float) -> bool:
        self.landing = self.pilot.finish()
        if self.landing < 0 or (field is not None and field.cost(self.landing) >= most):
            return False
        spot = self.spots.at(self.landing)
        if spot.kind != platforms.RIDE:
            return spot.kind == platforms.RUNG or self.pilot.reaches_spot(spot)
        leaves = None
        if spot.lift.is_perilous and field is not None and field.next_to(spot.index) >= 0:
            leaves = self.spots.best_move(spot.index, field.next_to(spot.index))
        return self._stays_on(spot.index, RIDES_ON, leaves)

    def _stays_on(self, index: int, ticks: int, leaves: Move | None) -> bool:
        """Tell whether the double stays on a lift, unharmed, for some ticks and until a way off."""
        pilot, lift = self.pilot, self.spots.at(index).lift
        for tick in range(LONGEST_RIDE):
            if tick >= ticks and (leaves is None or self.is_due(pilot, leaves)):
                break
            if not pilot.ride(lift, lift.middle()) or pilot.kinds & platforms.HAZARD:
                return False
        return True

    def is_due(self, rider: Pilot, move: Move) -> bool:
        """Tell whether a lift has brought its rider near where a move off it was found."""
        return abs(rider.x - move.from_x) + abs(rider.y - move.from_y) < 2 * self.level.spacing

    def is_safe_to_ride(self, runner: Pilot, index: int, ticks: int) -> bool:
        self._look_ahead(runner, 1 + DOUBT)
        is_safe = self._stays_on(index, ticks, None)
        self.level.show_all_lifts()
        return is_safe

    def is_struck(self, runner: Pilot, x: float) -> bool:
        """Tell whether a lift would soon be block a body that heads for an x, or push it."""
        self._look_ahead(runner, 1 + DOUBT)
        is_struck = self._meets_lift(
            x if abs(x - runner.x) < self.level.spacing / 2 else (x - runner.x) * INF
        )
        self.level.show_all_lifts()
        return is_struck

    def _meets_lift(self, x: float) -> bool:
        pilot = self.pilot
        for _ in range(WARNING):
            for lift in self.level.shown:
                lift.foresee(pilot.future + 1, pilot.haste)
                # A lift that is only underfoot is there to be stood on.
                if lift.touches(pilot.x + pilot.towards(x), pilot.y + self.level.spacing / 2):
                    return True
            pilot.steer(x, pilot.y)
        return False

    def improvise(
        self, runner: Pilot, source: int, field: Field | None, most: float, dodges: bool
    ) -> Move | None:
        """Try all that can be done from just there. Return the best that costs less than `most`.

        With no field to go by, the best is the one that lands soonest and nearest. One that
        `dodges` must land where no lift is about to strike.
        """
        self.allowance -= 1
        self.scout.start.copy(self._look_ahead(runner, 1.0))
        found = self.scout.explore(source)
        self.level.show_all_lifts()
        best, least, landing = None, INF, platforms.NOWHERE
        for move in found:
            onward = UNKNOWN if field is None else min(field.cost(move.target), UNKNOWN)
            total = move.cost + onward
            if onward == UNKNOWN:
                total += abs(self.spots.at(move.target).x - runner.x) / self.level.speed
            is_better = onward < most and total < least and not (dodges and move.cost < WARNING)
            if is_better and self._is_sound(runner, move, source, dodges):
                best, least, landing = move, total, self.landing
        self.landing = landing
        return best

    def _is_sound(self, runner: Pilot, move: Move, source: int, dodges: bool) -> bool:
        if not self.works(runner, move, source, None, INF, True):
            return False
        if not dodges or self.spots.at(self.landing).kind == platforms.RIDE:
            return True
        self.level.show_lifts_near(runner.x, runner.y)
        is_struck = self._meets_lift(self.pilot.x)
        self.level.show_all_lifts()
        return not is_struck
