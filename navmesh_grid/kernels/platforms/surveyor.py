"""Surveyor: picks, of all that a scout finds, the few moves that a graph needs and can rely on."""

from __future__ import annotations

import operator

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.body import FOOTING
from navmesh_grid.kernels.platforms.piece import Lift
from navmesh_grid.kernels.platforms.pilot import Pilot
from navmesh_grid.kernels.platforms.scout import Scout
from navmesh_grid.kernels.platforms.spots import Move, Spot, Spots

LEEWAY = 2.0  # World units to either side of a spot, from which its moves must work too.
BOTH = 2  # Sides.
FINICKY = 120.0  # Ticks added to a move that works from one side only, kept for want of another.
AS_GOOD = 2.5  # In spacings: how much longer another way may be, and still make a move needless.


class Surveyor:
    """Finds a spot's moves. The level must show only the lifts that the caller has halted."""

    def __init__(self, spots: Spots) -> None:
        self.spots, self.level = spots, spots.level
        self.scout, self.pilot = Scout(spots), Pilot(spots)

    def survey(self, spot: Spot) -> None:
        """Replace the moves from a ground or ladder spot, except the moves on to lifts."""
        for move in spot.moves.copy():
            if not move.boards:
                self.spots.remove_move(move)
        spot.left = spot.right = spot.x
        spot.bottom = spot.top = spot.y
        spot.cover(
            spot.x - self.level.jump_length - self.level.spacing, spot.y - self.level.spacing
        )
        spot.cover(spot.x + self.level.jump_length + self.level.spacing, spot.y + self.level.rise)
        if self._has_anywhere_to_go(spot):
            for move in self.moves_from(spot, spot.x, spot.y):
                self.spots.add_move(move)

    def _has_anywhere_to_go(self, spot: Spot) -> bool:
        """Tell whether any jump could end on another chain. In the middle of a plain, none does."""
        level = self.level
        if level.can_drop(spot.x, spot.y, FOOTING):
            return True
        highest = spot.y + level.rise + level.height
        for column in range(level.column_of(spot.left), level.column_of(spot.right) + 1):
            has_ground = False
            for other in self.spots.in_column(column):
                if other.chain == spot.chain:
                    has_ground = abs(other.y - spot.y) < level.spacing
                elif spot.y - level.height < other.y < highest:
                    return True
            if not has_ground:
                return True
        spot.cover(spot.x, highest)
        return False

    def moves_from(self, spot: Spot, x: float, y: float) -> list[Move]:
        """Return the moves worth having from a position at a spot."""
        self.scout.start.stand_at(x, y)
        found = self.scout.explore(spot.index)
        spot.cover(self.scout.extent.left, self.scout.extent.bottom)
        spot.cover(self.scout.extent.right, self.scout.extent.top)
        found.sort(key=operator.attrgetter("cost"))
        kept: list[Move] = []
        finicky: list[Move] = []
        for move in found:
            failures = BOTH if self._is_needless(move, kept) else self._failures(move)
            if failures == 0:
                kept.append(move)
            elif failures == 1 and spot.kind != platforms.RIDE:
                finicky.append(move)
        for move in finicky:
            if not self._leads_to_chain(kept, self.spots.at(move.target).chain):
                move.cost += FINICKY
                kept.append(move)
        return kept

    def _leads_to_chain(self, moves: list[Move], chain: int) -> bool:
        for move in moves:  # noqa: SIM110 (a generator would not compile to C)
            if self.spots.at(move.target).chain == chain:
                return True
        return False

    def _is_needless(self, move: Move, kept: list[Move]) -> bool:
        spot = self.spots.at(move.target)
        slack = AS_GOOD * self.level.spacing / self.level.speed
        for rival in kept:
            other = self.spots.at(rival.target)
            by_rival = rival.cost + self.spots.link_cost(other, spot)
            if other.chain == spot.chain and by_rival <= move.cost + slack:
                return True
        return False

    def _failures(self, move: Move) -> int:
        """Return from how many sides, a little way off, a move misses its target's chain."""
        pilot, spot = self.pilot, self.spots.at(move.target)
        pilot.stand_at(move.from_x, move.from_y)
        pilot.begin(move, move.source)
        if pilot.finish() != move.target or not pilot.reaches_spot(spot):
            return BOTH
        kinds, failures = self.level.sense(move.from_x, move.from_y), 0
        for side in range(-1, 2, 2):
            x, y = move.from_x + side * LEEWAY, move.from_y
            pilot.stand_at(x, y + LEEWAY * self.level.is_blocked(x, y))
            if pilot.kinds != kinds or not (kinds & platforms.LADDER or pilot.can_jump()):
                continue  # Nobody who is at the spot could be there.
            pilot.begin(move, move.source)
            end = pilot.finish()
            failures += end < 0 or self.spots.at(end).chain != spot.chain
        return failures

    def boardings(self, spot: Spot, x: float, y: float, lift: Lift) -> list[Move | None]:
        """Try some ways from a position on to a halted lift. Return each, or None if it fails."""
        level, sense = self.level, 1 if lift.middle() > x else -1
        jump, leap = Move(platforms.JUMP, 0, 0, 0.0, 0), Move(platforms.LEAP, sense, 0, 0.0, 0)
        tries = [Move(platforms.STEP, 0, 0, 0.0, 0)]
        if level.jump > 0:
            tries += [jump, jump.varied(self.scout.rising_ticks(0.5), 0.0), leap]
        if level.least_jump < level.jump:
            tries.append(leap.jumping(level.least_jump, 0, 0))
        if level.jumps > 1:
            tries.append(jump.jumping(INF, level.jumps - 1, self.scout.rising_ticks(1.0)))
            tries.append(leap.jumping(INF, level.jumps - 1, self.scout.rising_ticks(2.0)))
        if level.has_one_way:
            tries.append(Move(platforms.DROP, 0, 0, 0.0, 0))
        is_near = lift.left - 2 * level.jump_length < x < lift.right + 2 * level.jump_length
        is_near = is_near and -level.depth < lift.top - y < level.rise + level.spacing
        self.scout.start.stand_at(x, y)
        self.scout.source, self.scout.found = spot.index, []
        results: list[Move | None] = []
        for move in tries:
            move.boards, move.target = True, lift.ride_at(lift.middle())
            works = is_near and self.scout.attempt(move) and not self._failures(move)
            results.append(move if works else None)
        return results

    def meets_prize(self, spot: Spot, x: float, y: float) -> bool:
        """Tell whether anything safe that can be done from a position at a spot touches a prize."""
        self.scout.start.stand_at(x, y)
        self.scout.explore(spot.index)
        return self.scout.met & platforms.PRIZE != 0

    def trace(self, move: Move) -> list[tuple[float, float]]:
        """Return the points that a move goes through, from where it was tried."""
        if move.trace is not None:
            return move.trace
        self.pilot.stand_at(move.from_x, move.from_y)
        self.pilot.begin(move, move.source)
        return self.pilot.trace_rest()
