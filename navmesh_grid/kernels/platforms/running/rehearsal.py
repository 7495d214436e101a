"""Rehearsal: a runner tries each move out, from just where it is, before it makes it.

Among walls alone the move then goes exactly so. Lifts and saws can only be foreseen, so a move near
one must work at their expected speed, and also if they are a little slower or a little faster.
"""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.field import Field
from navmesh_grid.kernels.platforms.piece import Lift
from navmesh_grid.kernels.platforms.pilot import Pilot
from navmesh_grid.kernels.platforms.running.evasion import Evasion
from navmesh_grid.kernels.platforms.running.goal import PlatformGoal
from navmesh_grid.kernels.platforms.running.riding import RIDES_ON, Riding
from navmesh_grid.kernels.platforms.scout import Scout
from navmesh_grid.kernels.platforms.spots import Move, Spot, Spots

# Shares of a lift's speed by which it may be off: usually, and for a runner that has waited a lap.
DOUBT = 0.1
LEAST_DOUBT = 0.02
UNKNOWN = 1e9  # The cost of a landing from which the way on is not known.
SLOWER_TRIES = 3  # How many speeds of a move are tried, from a slowed runner's own pace up.


class Rehearsal:
    """All the runners of a level share one `Rehearsal`.

    Attributes:
        allowance: How many more times `improvise` should be called in this frame.
        landing: The spot on which the last move that was tried ends.
        met_movers: Whether any lift or saw was near it.
        minds_saws: False while a move that meets a saw is better than none.
        may_hop_later: A rider for which `hop_on` found no hop will have another chance.
    """

    def __init__(self, spots: Spots) -> None:
        self.spots, self.level = spots, spots.level
        self.pilot, self.scout = Pilot(spots), Scout(spots)
        self.evasion, self.riding = Evasion(spots), Riding(spots)
        self.allowance, self.landing, self.minds_saws = 0, platforms.NOWHERE, True
        self.met_movers = self.may_hop_later = False

    def _look_ahead(self, runner: Pilot, haste: float) -> Pilot:
        """Return a double for a runner. The caller ends with `Level.show_all_lifts`."""
        self.level.show_all_lifts()
        self.level.show_lifts_near(runner.x, runner.y)
        if self.minds_saws:
            self.level.show_saws_near(runner.x, runner.y)
        self.met_movers = len(self.level.shown) + len(self.level.near_saws) > 0
        self.pilot.look_ahead(runner, haste)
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
        works = self._works_at(1 - doubt, runner, move, source, field, most)
        if works and self.met_movers:
            works = self._works_at(1 + doubt, runner, move, source, field, most)
            works = works and self._works_at(1.0, runner, move, source, field, most)
        self.level.show_all_lifts()
        return works

    def _works_at(
        self, haste: float, runner: Pilot, move: Move, source: int, field: Field | None, most: float
    ) -> bool:
        self._look_ahead(runner, haste).begin(move, source)
        return self._ends_well(field, most)

    def slowed(self, runner: Pilot, move: Move, source: int, field: Field | None) -> Move:
        """Return a move that has just worked, slowed as nearly to a runner's pace as it can be."""
        landing, spare = self.spots.at(self.landing), self.level.speed - runner.pace
        for share in range(SLOWER_TRIES if spare > 0 else 0):
            slow = move.varied(move.switch, move.aim)
            slow.speed = runner.pace + spare * share / SLOWER_TRIES
            if slow.speed > 0 and self._lands_by(runner, slow, source, field, landing):
                return slow
            if source >= 0 and self.level.jump > 0:  # It may get there from nearer the brink.
                sense = 1 if landing.x > runner.x else -1
                leap = Move(platforms.LEAP, sense, 0, landing.x, 0).jumping(
                    INF, move.air_jumps, move.beat
                )
                leap.speed, leap.run_up = slow.speed, abs(landing.x - runner.x)
                if not move.boards and self._lands_by(runner, leap, source, field, landing):
                    return leap
        self.landing = landing.index
        return move

    def _lands_by(
        self, runner: Pilot, move: Move, source: int, field: Field | None, spot: Spot
    ) -> bool:
        works = self.works(runner, move, source, field, INF, False)
        return works and self.spots.at(self.landing).chain == spot.chain

    def clears(self, runner: Pilot, move: Move, goal: PlatformGoal) -> bool:
        """Tell whether a move gets to its aim on the same floor, and passes clear of the target."""
        pilot = self._look_ahead(runner, 1.0)
        pilot.begin(move, platforms.NOWHERE)
        is_clear = True
        while is_clear and pilot.fly() == platforms.FLYING:
            is_clear = pilot.x == move.aim or goal.gap_from(pilot.x, pilot.y, 0.0) >= 0
        is_clear = is_clear and pilot.x == move.aim and abs(pilot.y - runner.y) < self.level.height
        return self.works(runner, move, platforms.NOWHERE, None, INF, False) and is_clear

    def is_on_course(self, runner: Pilot, after_edit: bool) -> bool:
        """Tell whether the rest of a move still ends safely, if lifts go just as expected."""
        self._look_ahead(runner, 1.0)
        works = not (after_edit or self.met_movers) or self._ends_well(None, INF)
        self.level.show_all_lifts()
        return works

    def gets_to(self, runner: Pilot, index: int) -> bool:
        self.pilot.copy(runner)
        return self.pilot.reaches_spot(self.spots.at(index))

    def trace(self, runner: Pilot) -> list[tuple[float, float]]:
        """Return the points that the rest of a move is expected to go through."""
        self.minds_saws = False
        points, self.minds_saws = self._look_ahead(runner, 1.0).trace_rest(), True
        self.level.show_all_lifts()
        return points

    def _ends_well(self, field: Field | None, most: float) -> bool:
        self.landing = self.pilot.finish()
        if self.landing < 0 or (field is not None and field.cost(self.landing) >= most):
            return False
        spot = self.spots.at(self.landing)
        if spot.kind != platforms.RIDE:
            if self.met_movers and not self.evasion.is_safe_landing(self.pilot, spot):
                return False
            return spot.kind == platforms.RUNG or self.pilot.reaches_spot(spot)
        move = self.pilot.move
        is_jump = move.launch != platforms.STEP or move.air_jumps > 0
        if is_jump and self.pilot.chain >= 0 and spot.lift.is_near_end(self.pilot.x):
            return False
        leaves, is_perilous = None, spot.lift.is_perilous or len(self.level.near_saws) > 0
        if is_perilous and field is not None and field.next_to(spot.index) >= 0:
            leaves = self.spots.best_move(spot.index, field.next_to(spot.index))
        return self.riding.stays_on(self.pilot, spot.lift, RIDES_ON, leaves)

    def ticks_to_harm(self, runner: Pilot, lift: Lift, ticks: int) -> int:
        """Return how soon a rider that only stands will come to harm, if within some ticks."""
        harm = self.riding.ticks_to_harm(self._look_ahead(runner, 1.0), lift, ticks, None)
        self.level.show_all_lifts()
        return harm

    def hop_on(self, runner: Pilot, lift: Lift, harm: int) -> Move | None:
        """Return a hop over harm that is `harm` ticks away, if it is sure or is the last chance."""
        riding = self.riding
        hop = riding.hop(self._look_ahead(runner, 1.0), lift, harm)
        is_sure = hop is not None
        for side in range(-1, 2, 2):
            is_sure = (
                is_sure
                and riding.hop(self._look_ahead(runner, 1 + side * DOUBT), lift, 0) is not None
            )
        pilot = self._look_ahead(runner, 1.0)
        self.may_hop_later = (
            not is_sure
            and riding.rides_on(pilot, lift)
            and riding.hops_later(pilot, lift, harm - 1)
        )
        self.level.show_all_lifts()
        return None if self.may_hop_later else hop

    def improvise(
        self,
        runner: Pilot,
        source: int,
        field: Field | None,
        most: float,
        shunned: int,
        lowest: float,
    ) -> Move | None:
        """Try all that can be done from just there. Return the best that costs less than `most`.

        With no field to go by, the best is the one that lands soonest and nearest.

        Args:
            shunned: A spot not to land on, or `NOWHERE`.
            lowest: A height below which the move must not end.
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
            is_better = onward < most and total < least and move.target != shunned
            way_on = field if source >= 0 and onward < UNKNOWN else None
            if (
                is_better
                and self.works(runner, move, source, way_on, INF, True)
                and self.pilot.y >= lowest
            ):
                best, least, landing = move, total, self.landing
        self.landing = landing
        return best
