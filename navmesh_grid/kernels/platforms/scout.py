"""Scout: tries out the moves from a position, to see where they end.

It holds one key, or none, and every few ticks tries letting go of it or holding another. The tries
share their beginnings, like the twigs of a tree. Only where a gap leaves the body no play does it
aim at a particular x.

Further jumps and lower jumps multiply the tries, so it makes only those that can matter. From the
middle of a floor a further jump is for height, and from a brink it is also for length. A lower jump
is the lowest, or else the highest that fits under whatever stopped the last.
"""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.body import FOOTING
from navmesh_grid.kernels.platforms.pilot import Pilot
from navmesh_grid.kernels.platforms.spots import Move, Spot, Spots

TWIGS_PER_SPACING = 1.5
THINNING = 8  # In a long fall, the ticks between twigs are the ticks so far divided by this.
HEADROOM = 1.5  # World units that a lower jump leaves free above it.
LOWER_JUMPS = 4  # The most that are tried.
# When a further jump for length is made, in multiples of the time that a jump takes to rise.
EARLY = 1.5
LEVEL = 2.0
LATE = 2.4
# What is added to a move's ticks, so that plain and safe ones are preferred.
JUMP_COST = 12.0
LEAP_COST = 4.0
CREEP_COST = 30.0
TURN_COST = 3.0
BRINK_COST = 3.0
HURT_COST = 10.0  # For each tick.
ONWARD = 0.002  # Taken off for each world unit across, to break ties.


class Scout:
    """The caller places `start`, and decides which lifts the level shows.

    Attributes:
        found: The moves that ended on another chain.
        extent: Its box holds every position that was tried.
        met: The kinds of tile that were overlapped by moves that ended safely.
        ceiling: How far above its start the last move that was tried met a wall or a hazard.
    """

    def __init__(self, spots: Spots) -> None:
        self.spots, self.level = spots, spots.level
        self.start, self.trunk, self.twig = Pilot(spots), Pilot(spots), Pilot(spots)
        self.gap = max(int(self.level.spacing / self.level.speed / TWIGS_PER_SPACING), 1)
        self.found: list[Move] = []
        self.source, self.met = platforms.NOWHERE, 0
        self.ceiling = INF
        self.extent = Spot(platforms.NOWHERE, platforms.GONE, 0.0, 0.0)

    def explore(self, source: int) -> list[Move]:
        """Try everything from `start`, which is at or near a spot, or else `NOWHERE`."""
        self.found, self.source, self.met = [], source, self.start.kinds
        self.extent = Spot(platforms.NOWHERE, platforms.GONE, self.start.x, self.start.y)
        kind = self.spots.at(source).kind if source >= 0 else platforms.GONE
        is_on_ladder = self.start.kinds & platforms.LADDER != 0
        is_grounded = not is_on_ladder and self.start.can_jump()
        may_jump = is_grounded and self.level.jump > 0
        for first in range(-1, 2):
            is_open = kind != platforms.GROUND or self._is_end(first)
            if is_on_ladder and kind != platforms.GROUND:
                for climb in range(-1, 2):
                    self._branch(self._plain(platforms.STEP, first, climb))
            elif is_open or (is_on_ladder and not first):
                self._branch(self._plain(platforms.STEP, first, 0))
            if is_open and not is_on_ladder and (first or not is_grounded):
                self._jump_in_air(self._plain(platforms.STEP, first, 0), is_grounded)
            if is_grounded and self.level.can_drop(self.start.x, self.start.y, FOOTING):
                self._branch(self._plain(platforms.DROP, first, 0))
            if may_jump:
                self._jump(self._plain(platforms.JUMP, first, 0))
            if may_jump and is_open and first:
                self._jump(self._plain(platforms.LEAP, first, 0))
                self._branch(self._plain(platforms.CREEP, first, 0))
        for x in self._tight_gaps():
            self.attempt(Move(platforms.STEP, 0, 0, x, 0))
            if may_jump:
                self.attempt(Move(platforms.JUMP, 0, 0, x, 0))
                self.attempt(Move(platforms.JUMP, 0, self.rising_ticks(0.5), x, 0))
        return self.found

    def rising_ticks(self, share: float) -> int:
        """Return a share of the ticks for which a full jump goes up."""
        return int(share * self.level.jump / self.level.gravity)

    def _is_end(self, sense: int) -> bool:
        spot = self.spots.at(self.source)
        return sense != 0 and (spot.after if sense > 0 else spot.before) < 0

    def _plain(self, launch: int, first: int, climb: int) -> Move:
        return Move(launch, first, 0, first * INF if first else self.start.x, climb)

    def _jump(self, plain: Move) -> None:
        """Try a jump at full power, at lower ones, and with further jumps."""
        level, power, is_leap = self.level, self.level.jump, plain.launch == platforms.LEAP
        for _ in range(LOWER_JUMPS):
            self._branch(plain.jumping(power, 0, 0))
            fitting, rising = self._power_under(self.ceiling), power / level.gravity
            for more in range(1, level.jumps):
                if is_leap and (power == level.jump or power > level.least_jump):
                    self._branch(plain.jumping(power, more, int(LEVEL * rising)))
                if is_leap and power == level.jump:
                    self._branch(plain.jumping(power, more, int(EARLY * rising)))
                    self._branch(plain.jumping(power, more, int(LATE * rising)))
                elif power == level.jump:
                    self._branch(plain.jumping(power, more, int(rising)))
            if power == level.least_jump:
                return
            power = (
                fitting
                if level.least_jump < fitting < power - level.gravity / 2
                else level.least_jump
            )

    def _jump_in_air(self, plain: Move, is_grounded: bool) -> None:
        """Try the jumps that are left to a body which is in the air, or steps off a ledge."""
        to_top = int(self.start.vy / self.level.gravity)
        for more in range(1, self.start.spare + 1):
            self._branch(plain.jumping(INF, more, max(self.rising_ticks(0.5), 1) * is_grounded))
            if to_top > 0:
                self._branch(plain.jumping(INF, more, to_top))

    def _power_under(self, height: float) -> float:
        """Return the speed at take-off of a jump that stays a little below some height."""
        gravity = self.level.gravity
        return math.sqrt(2 * gravity * max(height - HEADROOM, 0.0)) + gravity / 2

    def _branch(self, plain: Move) -> None:
        trunk, twig, first = self.trunk, self.twig, plain.first
        due = gap = self.gap * (1 + plain.air_jumps)
        trunk.copy(self.start)
        trunk.begin(plain, self.source)
        end, self.ceiling = trunk.fly(), INF
        while end == platforms.FLYING:
            self.extent.cover(trunk.x, trunk.y)
            if trunk.ticks >= due and not (trunk.from_ladder and not first):
                due += max(gap, trunk.ticks // THINNING)
                for second in range(-1, 2):
                    if second == -first != 0 or (
                        second != first and plain.launch != platforms.CREEP
                    ):
                        twig.copy(trunk)
                        aim = twig.aim = second * INF if second else twig.x
                        if (landing := self._finish(twig)) >= 0:
                            self._note(
                                twig, landing, plain.varied(trunk.ticks if second else 0, aim)
                            )
            was_rising = trunk.vy > self.level.gravity
            end = trunk.fly()
            if was_rising and trunk.vy <= 0:
                self.ceiling = min(self.ceiling, trunk.y - self.start.y)
        self.extent.cover(trunk.x, trunk.y)
        if (hazard := self.level.first(platforms.HAZARD, trunk.x, trunk.y)) is not None:
            self.ceiling = min(self.ceiling, hazard.bottom - self.start.y)
        if plain.launch != platforms.CREEP:
            self._note(trunk, end, plain)

    def attempt(self, move: Move) -> bool:
        """Try one move, and tell whether it was added to those `found`."""
        self.twig.copy(self.start)
        self.twig.begin(move, self.source)
        return self._note(self.twig, self._finish(self.twig), move)

    def _finish(self, pilot: Pilot) -> int:
        end = platforms.FLYING
        while end == platforms.FLYING:
            end = pilot.fly()
            self.extent.cover(pilot.x, pilot.y)
        return end

    def _note(self, pilot: Pilot, end: int, move: Move) -> bool:
        if end < 0:
            return False
        self.met |= pilot.met
        spot = self.spots.at(end)
        if spot.chain == pilot.chain or pilot.air_jumps or (move.boards and end != move.target):
            return False
        move.source, move.target = self.source, end
        move.from_x, move.from_y = self.start.x, self.start.y
        move.cost = pilot.elapsed + TURN_COST * (move.switch > 0) + HURT_COST * pilot.hurt
        move.cost += JUMP_COST * move.air_jumps
        if move.launch != platforms.STEP:
            move.cost += JUMP_COST + LEAP_COST * (move.launch == platforms.LEAP)
            move.cost += CREEP_COST * (move.launch == platforms.CREEP)
        if spot.kind != platforms.RIDE:
            move.cost += abs(spot.x - pilot.x) / self.level.speed
            move.cost += BRINK_COST * (
                spot.kind == platforms.GROUND and min(spot.before, spot.after) < 0
            )
        move.cost -= min(ONWARD * abs(pilot.x - self.start.x), move.cost / 2)
        self.found.append(move)
        return True

    def _tight_gaps(self) -> list[float]:
        """Return each x in reach at which the body fits between two walls with little play."""
        level, middles = self.level, []
        play, x, y = self.gap * level.speed, self.start.x, self.start.y
        for column in range(
            level.column_of(x - level.jump_length), level.column_of(x + level.jump_length) + 1
        ):
            for tile in level.columns.get(column, level.nothing):
                middle = (tile.bottom + tile.top) / 2
                is_near = level.column_of(tile.right) == column and abs(middle - y) < level.depth
                if (
                    not is_near
                    or tile.kind != platforms.WALL
                    or level.is_blocked(tile.right, middle)
                ):
                    continue
                other = level.first(platforms.WALL, tile.right + play, middle)
                if other is not None and (tile.right + other.left) / 2 not in middles:
                    middles.append((tile.right + other.left) / 2)
        return middles
