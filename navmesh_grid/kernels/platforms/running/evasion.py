"""Evasion: gets a runner along its chain past saws and lifts, by waiting, hopping or backing away.

A *refuge* is a place off the tracks of all saws and lifts. A runner's *double* is a copy that plays
out its future. A runner leaves a refuge only when its double gets to the next. It stays on a track
only while its double could still get away. It looks again in each tick, so it keeps no plan.
"""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.level import will_hit
from navmesh_grid.kernels.platforms.pilot import THERE, Pilot
from navmesh_grid.kernels.platforms.spots import Move, Spot, Spots

# How a double's walk ends.
IN_REFUGE = 0
ON_TRACK = 1  # At the place that it made for.
HIT = 2

# Ticks.
LONGEST_WALK = 600
LONGEST_STAND = 240
SHORTEST_STAY = 6  # For which a place on a track must be safe, to be worth going to.
BREATHER = 30  # For which a body must be safe after a hop, to have time for the next.
HOPS_EVERY = 2


class Evasion:
    """All the runners of a level share one `Evasion`.

    Attributes:
        hop: The move that `choose` has picked, or None.
        is_trapped: It has found no safe way along the chain.
        notice: How many ticks ahead a hop over a saw may have to begin.
        hit_at: The tick of the future at which the last double was hit.
    """

    def __init__(self, spots: Spots) -> None:
        self.spots, self.level = spots, spots.level
        self.start, self.walker, self.trial = Pilot(spots), Pilot(spots), Pilot(spots)
        self.hop: Move = None  # type: ignore[assignment]
        self.notice = max(int(self.level.air_time), 1)
        self.is_trapped, self.hit_at = False, 0

    def matters(self, runner: Pilot, spot: Spot, place: float) -> bool:
        """Tell whether a runner is on a track, or is about to be on its way to a place."""
        if not (self.level.saws or self.level.lifts):
            return False
        here, reach = spot.along(runner.x, runner.y), self.notice * runner.pace
        ahead = min(max(place - here, -reach), reach)
        back, on, x, y = min(ahead, 0.0), max(ahead, 0.0), runner.x, runner.y
        if spot.kind == platforms.RUNG:
            return self.level.has_track_in(x, y + back, x, y + on)
        return self.level.has_track_in(x + back, y - abs(ahead), x + on, y + abs(ahead))

    def choose(self, runner: Pilot, spot: Spot, place: float, doubt: float, age: int) -> float:
        """Return the place to head for in this tick, unless it is better to make `hop`.

        Args:
            doubt: The share by which the speeds of saws and lifts may be off.
            age: The runner's age in ticks, so that looking ahead tries hops at the same ticks.
        """
        self.hop, self.is_trapped = None, False  # type: ignore[assignment]
        self.level.show_lifts_near(runner.x, runner.y)
        self.level.show_saws_near(runner.x, runner.y)
        if not self._goes_on(runner, spot, place, doubt, age % HOPS_EVERY):
            place = self._give_way(spot, place)
        self.level.show_all_lifts()
        return place

    def is_safe_landing(self, landed: Pilot, spot: Spot) -> bool:
        """Tell whether a double that has just landed could keep clear of harm from there."""
        if not self.level.is_on_track(landed.x, landed.y):
            return True
        here = spot.along(landed.x, landed.y)
        self.start.copy(landed)
        return self._passes(spot, here) or self._hops_later(spot, here, 0)

    def _goes_on(self, runner: Pilot, spot: Spot, place: float, doubt: float, phase: int) -> bool:
        """Tell whether a runner can walk on or hop. On a track, `doubt` is not allowed for."""
        start, is_on_track = self.start, self.level.is_on_track(runner.x, runner.y)
        start.look_ahead(runner, 1.0)
        if self._passes(spot, place):
            if is_on_track:
                return True
            start.haste = 1 - doubt
            is_sure = self._passes(spot, place)
            start.haste = 1 + doubt
            return is_sure and self._passes(spot, place)
        hop = None
        if self.hit_at <= self.notice and phase == 0:
            hop = self._hop_from(start, spot, place, False)
        if hop is not None and self._is_sure(hop, spot, doubt):
            self.hop = hop
            return True
        if self._hops_later(spot, place, phase):
            return True
        self.hop = hop if is_on_track else None  # type: ignore[assignment]
        return self.hop is not None

    def _give_way(self, spot: Spot, place: float) -> float:
        """Wait at the edge of a track, or else get off it."""
        start, walker = self.start, self.walker
        here, start.haste = spot.along(start.x, start.y), 1.0
        if not self.level.is_on_track(start.x, start.y):
            walker.copy(start)
            self._head(walker, spot, place)
            return here if self.level.is_on_track(walker.x, walker.y) else place
        if (way_out := self._way_out(start, spot)) < INF:
            return way_out
        self.hop = self._hop_from(start, spot, place, True)  # type: ignore[assignment]
        self.is_trapped = self.hop is None
        return self._least_harm(spot, here)

    def _head(self, pilot: Pilot, spot: Spot, place: float) -> None:
        """Play a tick towards a place. A lift does no harm to a jump, but may push a walker off."""
        pilot.steer_along(spot, place)
        pilot.hits += will_hit(self.level.shown, pilot.x, pilot.y, pilot.future + 1, pilot.haste)

    def _walk(self, pilot: Pilot, spot: Spot, place: float, ticks: int) -> int:
        """Walk a double towards a place, until it has crossed a track or has met none."""
        has_entered = self.level.is_on_track(pilot.x, pilot.y)
        for tick in range(ticks):
            self._head(pilot, spot, place)
            if pilot.hits:
                return HIT
            is_there = abs(spot.along(pilot.x, pilot.y) - spot.rounded(place)) < THERE
            if self.level.is_on_track(pilot.x, pilot.y):
                has_entered = True
                if is_there:
                    return ON_TRACK
            elif has_entered or is_there or tick >= self.notice:
                break
        return IN_REFUGE

    def _stands(self, pilot: Pilot, spot: Spot, ticks: int) -> bool:
        for _ in range(ticks):
            if pilot.hits:
                break
            self._head(pilot, spot, spot.along(pilot.x, pilot.y))
        return pilot.hits == 0

    def _passes(self, spot: Spot, place: float) -> bool:
        """Tell whether it is safe to walk from `start` towards a place. If not, set `hit_at`."""
        walker = self.walker
        walker.copy(self.start)
        end = self._walk(walker, spot, place, LONGEST_WALK)
        stays = end == ON_TRACK and self._stands(walker, spot, SHORTEST_STAY)
        if stays and (
            self._way_out(walker, spot) < INF or self._stands(walker, spot, LONGEST_STAND)
        ):
            return True
        self.hit_at = walker.future
        return end == IN_REFUGE

    def _way_out(self, pilot: Pilot, spot: Spot) -> float:
        """Return the end of the chain towards which a refuge is soonest reached, or infinity."""
        best, ticks = INF, LONGEST_WALK
        for end in (spot.low, spot.high):
            self.trial.copy(pilot)
            if self._walk(self.trial, spot, end, ticks) == IN_REFUGE and not self.level.is_on_track(
                self.trial.x, self.trial.y
            ):
                best, ticks = end, self.trial.future - pilot.future - 1
        return best

    def _hops_later(self, spot: Spot, place: float, phase: int) -> bool:
        """Tell whether a hop at some later tick would save the walk that ends at `hit_at`."""
        walker = self.walker
        if not self._may_hop(spot):
            return False
        walker.copy(self.start)
        while walker.future + 1 < self.hit_at:
            self._head(walker, spot, place)
            is_due = (walker.future + phase) % HOPS_EVERY == 0
            is_due = is_due and self.hit_at - walker.future <= self.notice
            if is_due and self._hop_from(walker, spot, place, False) is not None:
                return True
        return False

    def _may_hop(self, spot: Spot) -> bool:
        """A hop gets past a saw, but would land on a lift."""
        return (
            self.level.jump > 0 and spot.kind == platforms.GROUND and len(self.level.near_saws) > 0
        )

    def _hop_from(self, pilot: Pilot, spot: Spot, place: float, is_desperate: bool) -> Move | None:
        """Find a hop towards a place. A body that is there, or is desperate, may hop either way."""
        if not self._may_hop(spot):
            return None
        hop = self._hop_to(pilot, spot, place)
        if is_desperate or abs(pilot.x - place) < THERE:
            for end in (spot.low, spot.high):
                hop = hop or self._hop_to(pilot, spot, end)
        return hop

    def _hop_to(self, pilot: Pilot, spot: Spot, aim: float) -> Move | None:
        """Try the lowest and slowest hop first."""
        level = self.level
        for is_full in range(level.least_jump == level.jump, 2):
            for is_fast in range(pilot.pace == level.speed, 2):
                hop = Move(platforms.JUMP, 0, 0, aim, 0)
                hop.power = level.jump if is_full else level.least_jump
                hop.speed = level.speed if is_fast else pilot.pace
                if self._hop_works(pilot, hop, spot):
                    return hop
        return None

    def _hop_works(self, pilot: Pilot, hop: Move, spot: Spot) -> bool:
        trial = self.trial
        trial.copy(pilot)
        trial.begin(hop, platforms.NOWHERE)
        hop.target = trial.finish()
        if hop.target < 0 or self.spots.at(hop.target).chain != spot.chain:
            return False
        end = self._walk(trial, spot, hop.aim, BREATHER)
        return end == IN_REFUGE or (end == ON_TRACK and self._stands(trial, spot, BREATHER))

    def _is_sure(self, hop: Move, spot: Spot, doubt: float) -> bool:
        start, landing = self.start, hop.target
        start.haste = 1 - doubt
        is_sure = self._hop_works(start, hop, spot)
        start.haste = 1 + doubt
        is_sure = is_sure and self._hop_works(start, hop, spot)
        start.haste, hop.target = 1.0, landing
        return is_sure

    def _least_harm(self, spot: Spot, here: float) -> float:
        """Return the place to head for at which it is hit in the fewest of the next ticks."""
        best, least = here, 2 * BREATHER + 1
        for place in (here, spot.low, spot.high):
            self.trial.copy(self.start)
            for _ in range(2 * BREATHER):
                self._head(self.trial, spot, place)
            if self.trial.hits < least:
                best, least = place, self.trial.hits
        return best
