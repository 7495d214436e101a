"""Pilot: a body that is steered, as a player could, along a link or through a move.

Trying a move out and really making it run this same code, so one goes just as the other did.
"""

from __future__ import annotations

from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.body import PlatformBody
from navmesh_grid.kernels.platforms.piece import Lift
from navmesh_grid.kernels.platforms.spots import Move, Spot, Spots

LONGEST_MOVE = 1500  # Ticks.
SPARE_TICKS = 4
SETTLING_TICKS = 40  # What a walk may take besides its length, for coming down a slope.
OFF_CENTRE = 0.1  # The share of the places on a lift by which a rider may be off its own.
THERE = 1e-6  # World units.
SHORT_STEP = 1.0
HAIR = 0.01  # What the engine rounds heights to.
UNDERFOOT = 0.5  # The engine leaves a body that stands less than this above the ground.
LEVEL_WITH = 1.5  # The difference of height within which it is on a spot. Ramps go by whole units.


class Pilot(PlatformBody):
    """It is told of a move by `begin`, and plays it by `fly`. See `Move` for the attributes.

    Attributes:
        chain: That of the spot which it is leaving, or `NOWHERE`.
        ticks: Since it took off; `elapsed` also counts a run-up.
        patience: For how many more ticks it may tread on that chain.
        haste: If above 0, it is trying out the future, in which lifts go so many times as fast as
            expected. `future` is how far ahead it has got.
        is_escaping: It began the move on a hazard, and after `hurt` ticks has yet to come clear.
        met: The kinds of tile that it has overlapped.
    """

    def __init__(self, spots: Spots) -> None:
        PlatformBody.__init__(self, spots.level)
        self.spots, self.haste = spots, 0.0
        self.future = self.met = 0
        self.begin(Move(platforms.STEP, 0, 0, 0.0, 0), platforms.NOWHERE)

    def begin(self, move: Move, source: int) -> None:
        """Get ready for a move, from a spot or from `NOWHERE`."""
        self.launch = move.launch
        self.first = move.first
        self.switch = move.switch
        self.aim = move.aim
        self.climb = move.climb
        self.boarded: Lift = self.spots.at(move.target).lift if move.boards else None  # type: ignore[assignment]
        self.ticks = self.elapsed = self.patience = self.hurt = 0
        self.is_escaping = self.kinds & platforms.HAZARD != 0
        self.chain, self.from_ladder, self.met = platforms.NOWHERE, False, self.kinds
        if source >= 0:
            spot = self.spots.at(source)
            self.chain, self.from_ladder = spot.chain, spot.kind == platforms.RUNG
            run = 3 * self.level.spacing if spot.lift is None else spot.lift.right - spot.lift.left
            self.patience = int(run / self.level.speed) + SPARE_TICKS

    def copy(self, other: Pilot) -> None:
        self.x, self.y, self.vy, self.kinds = other.x, other.y, other.vy, other.kinds
        self.support, self.haste, self.future = other.support, other.haste, other.future
        self.launch, self.first, self.switch = other.launch, other.first, other.switch
        self.aim, self.climb, self.boarded = other.aim, other.climb, other.boarded
        self.chain, self.from_ladder, self.met = other.chain, other.from_ladder, other.met
        self.ticks, self.elapsed, self.patience = other.ticks, other.elapsed, other.patience
        self.is_escaping, self.hurt = other.is_escaping, other.hurt

    def go(self, vx: float) -> None:
        """Play a tick. Where going across would end it inside a wall, hold back."""
        if self.haste > 0:
            self.future += 1
            for lift in self.level.shown:
                lift.foresee(self.future, self.haste)
        x, y, vy, kinds = self.x, self.y, self.vy, self.kinds
        self.step(vx)
        if not self._comes_clear() and vx != 0:
            self.x, self.y, self.vy, self.kinds = x, y, vy, kinds
            self.step(0.0)
        if not self._comes_clear():  # A lift has carried it in. The next tick would do this.
            self.get_free()
            self.kinds = self.level.sense(self.x, self.y)
        self.met |= self.kinds

    def _comes_clear(self) -> bool:
        """Tell whether it is out of the walls, once lifted from any that rounding has put it in."""
        if (
            self.kinds & platforms.WALL
            and not self.level.sense(self.x, self.y + HAIR) & platforms.WALL
        ):
            self.y += HAIR
            self.kinds = self.level.sense(self.x, self.y)
        return not self.kinds & platforms.WALL

    def towards(self, x: float) -> float:
        """Return the speed at which to head for an x."""
        if abs(x - self.x) < THERE:
            return 0.0
        return min(max(x - self.x, -self.level.speed), self.level.speed)

    def steer(self, x: float, y: float) -> None:
        """Play a tick of walking, or of climbing, towards a position."""
        if self.kinds & platforms.LADDER:
            self.vy = min(max(y - self.y, -self.level.climb), self.level.climb)
        self.go(self.towards(x))

    def ride(self, lift: Lift, x: float) -> bool:
        """Play a tick on a lift, keeping near an x. Tell whether it is still on it."""
        off = x - self.x
        is_off_centre = abs(off) > OFF_CENTRE * (lift.right - lift.left)
        # Only a body that stands is carried along, so walking must gain more than that would.
        gains = off * lift.vx <= 0 or abs(lift.vx) < self.level.speed
        if self.kinds & platforms.LADDER:
            self.vy = -self.level.climb
        self.go(self.towards(x + lift.vx) if is_off_centre and gains else 0.0)
        return lift.touches(self.x, self.y - self.level.spacing / 2 - 2 * abs(lift.vy))

    def is_at(self, x: float, y: float) -> bool:
        return abs(x - self.x) < THERE and abs(y - self.y) <= LEVEL_WITH

    def can_halt(self, lowest: float) -> bool:
        """Tell whether the body, if it let go of the keys now, would come to rest unharmed.

        It must not drop below the height `lowest`. Having landed in this tick proves nothing, since
        the engine lands a body first and then moves it across, perhaps over the brink.
        """
        if self.kinds & platforms.LADDER:
            return True
        if self.level.sense(self.x, self.y - UNDERFOOT) == platforms.WALL:
            return True
        x, y, vy, kinds, support = self.x, self.y, self.vy, self.kinds, self.support
        is_safe, is_held = True, False
        while is_safe and not is_held:
            self.step(0.0)
            is_safe = self.y >= lowest and not self.kinds & ~kinds & platforms.HAZARD
            is_held = self.support is not None or self.kinds & platforms.LADDER != 0
        self.x, self.y, self.vy, self.kinds, self.support = x, y, vy, kinds, support
        return is_safe

    def reaches(self, x: float, y: float) -> bool:
        """Steer to a position nearby. Tell whether it got there, and could halt all the way."""
        ticks = abs(x - self.x) / self.level.speed + abs(y - self.y) / self.level.climb
        lowest = min(y, self.y) - self.level.spacing / 2
        for _ in range(int(2 * ticks) + SETTLING_TICKS):
            if self.kinds & platforms.HAZARD or self.y < lowest or not self.can_halt(lowest):
                return False
            if self.is_at(x, y):
                return True
            self.steer(x, y)
        return False

    def reaches_spot(self, spot: Spot) -> bool:
        return spot.kind == platforms.RIDE or self.reaches(spot.x, spot.y)

    def fly(self) -> int:
        """Play a tick of the move. Return the spot on which it ends, `FLYING` or `NOWHERE`."""
        self.elapsed += 1
        if self.launch >= platforms.LEAP and self._runs_on(self.level.speed):
            return platforms.FLYING
        if self.launch == platforms.CREEP and self._runs_on(SHORT_STEP):
            return platforms.FLYING
        if self.launch != platforms.STEP:
            if self.kinds & platforms.LADDER or not self.can_jump():
                return platforms.NOWHERE
            self.vy, self.launch, self.patience = self.level.jump, platforms.STEP, 0
        if self.kinds & platforms.LADDER:
            self.vy = self.climb * self.level.climb
        if self.boarded is not None:
            self.aim = self.boarded.middle() + self.boarded.vx
        x, y = self.x, self.y
        self.go(
            self.first * self.level.speed if self.ticks < self.switch else self.towards(self.aim)
        )
        self.ticks += 1
        self.is_escaping &= self.kinds & platforms.HAZARD != 0
        self.hurt += self.is_escaping
        is_harmed = self.kinds & platforms.HAZARD != 0 and not self.is_escaping
        if is_harmed or self.y < self.level.bottom or self.ticks > LONGEST_MOVE:
            return platforms.NOWHERE
        end = platforms.FLYING if self.is_escaping else self._footing()
        is_held = self.support is not None or self.kinds & platforms.LADDER
        if end == platforms.FLYING and is_held and self.ticks > self.switch:
            is_stalled = x == self.x and abs(y - self.y) < self.level.climb / 2
            return platforms.NOWHERE if is_stalled else end
        return end

    def finish(self) -> int:
        """Play the rest of the move."""
        end = self.fly()
        while end == platforms.FLYING:
            end = self.fly()
        return end

    def trace_rest(self) -> list[tuple[float, float]]:
        """Play the rest of the move, and return the points that it goes through."""
        points = [(self.x, self.y)]
        while self.fly() == platforms.FLYING:
            points.append((self.x, self.y))
        points.append((self.x, self.y))
        return points

    def _runs_on(self, step: float) -> bool:
        """Take one more step of a run-up, unless it could not jump after that."""
        x, y, vy, kinds, future = self.x, self.y, self.vy, self.kinds, self.future
        self.go(self.first * min(step, self.level.speed))
        is_clear = not self.kinds & (platforms.HAZARD | platforms.LADDER)
        if self.patience > 1 and is_clear and self.x != x and self.can_jump():
            self.patience -= 1
            return True
        self.x, self.y, self.vy, self.kinds, self.future = x, y, vy, kinds, future
        return False

    def _footing(self) -> int:
        """Return the spot that it has landed on or got hold of, unless it has yet to leave that."""
        if self.kinds & platforms.LADDER and not (self.from_ladder and self.support is not None):
            end = self.spots.nearest(platforms.RUNG, self.x, self.y)
            if end >= 0 and (self.spots.at(end).chain != self.chain or not self.from_ladder):
                return end
        elif not self.kinds & platforms.LADDER:
            self.from_ladder = False
        if self.support is None:
            return platforms.FLYING
        lift = self.ridden()
        if lift is None and not self.can_halt(self.y - self.level.spacing / 2):
            return platforms.FLYING
        end = self.spots.nearest(platforms.GROUND, self.x, self.y) if lift is None else lift.spot
        if end >= 0 and self.spots.at(end).chain == self.chain:
            self.patience -= 1
            return end if self.patience < 0 else platforms.FLYING
        return end if end >= 0 else platforms.FLYING
