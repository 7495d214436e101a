"""Pilot: a body that is steered, as a player could, along a link or through a move.

Trying a move out and really making it run this same code, so the move goes just as it was tried.
"""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.body import PlatformBody
from navmesh_grid.kernels.platforms.level import will_hit
from navmesh_grid.kernels.platforms.piece import SUNK, Lift
from navmesh_grid.kernels.platforms.spots import Move, Spot, Spots

LONGEST_MOVE = 1500  # Ticks.
SPARE_TICKS = 4
SETTLING_TICKS = 40  # What a walk may take besides its length, for coming down a slope.
OFF_CENTRE = 0.1  # The share of its width by which a rider may be off its place on a lift.
THERE = 1e-6  # World units.
SHORT_STEP = 1.0
HAIR = 0.01  # What the engine rounds heights to.
UNDERFOOT = 0.5  # The engine leaves a body that stands less than this above the ground.
# The difference of height within which it is on a spot. Ramps go by whole units. With more than
# `SUNK`, it could be on a spot and yet under the one-way platform that the spot is on.
LEVEL_WITH = 1.5


class Pilot(PlatformBody):
    """A steered body. `begin` gives it a move, and `fly` plays one tick of that move.

    Attributes:
        pace: The speed at which it walks, which is at most the level's. A move has its own `speed`.
        launch: With `aim`, `air_jumps` and `beat`, what is left to do of its `move`.
        spare: How many more times it may jump before it lands.
        aloft: Ticks since it last stood or jumped.
        lowest: The height below which its move must not end, if it `minds_falls`.
        through: It is dropping through the one-way platforms above this height.
        chain: The chain of the spot which it is leaving, or `NOWHERE`.
        ticks: The ticks since it took off; `elapsed` also counts a run-up.
        patience: For how many more ticks it may tread on that chain.
        haste: If above 0, it is trying out the future, in which lifts go this many times as fast as
            expected. `future` is how far ahead it has got.
        hits: In how many ticks of that future a saw or a lift has hit it.
        is_escaping: It began the move on a hazard, and after `hurt` ticks has yet to come clear.
        met: The kinds of tile that it has overlapped.
        pressed: The speed at which it tried to go across in its last tick.
    """

    def __init__(self, spots: Spots) -> None:
        PlatformBody.__init__(self, spots.level)
        self.spots, self.haste, self.pressed = spots, 0.0, 0.0
        self.pace, self.spare = self.level.speed, self.level.jumps - 1
        self.future = self.met = self.hits = 0
        self.minds_falls = True
        self.begin(Move(platforms.STEP, 0, 0, 0.0, 0), platforms.NOWHERE)

    def stand_at(self, x: float, y: float) -> None:
        """Put it at rest on a spot. Only the ground gives a body its jumps back."""
        self.place(x, y, 0.0)
        self.spare = 0 if self.kinds & platforms.LADDER else self.level.jumps - 1

    def begin(self, move: Move, source: int) -> None:
        """Get ready for a move, from a spot or from `NOWHERE`."""
        self.move, self.launch, self.aim = move, move.launch, move.aim
        self.air_jumps, self.beat = move.air_jumps, move.beat
        self.speed, self.lowest, self.through = min(move.speed, self.level.speed), -INF, INF
        self.boarded: Lift = self.spots.at(move.target).lift if move.boards else None  # type: ignore[assignment]
        self.ticks = self.elapsed = self.patience = self.hurt = self.aloft = 0
        self.is_escaping = self.kinds & platforms.HAZARD != 0
        self.chain, self.from_ladder, self.met = platforms.NOWHERE, False, self.kinds
        if source >= 0:
            spot = self.spots.at(source)
            self.chain, self.from_ladder = spot.chain, spot.kind == platforms.RUNG
            run = 3 * self.level.spacing if spot.lift is None else spot.lift.right - spot.lift.left
            self.patience = int(min(max(run, move.run_up) / self.speed, LONGEST_MOVE)) + SPARE_TICKS
            if self.minds_falls:
                self.lowest = self.y - self.level.max_fall - UNDERFOOT

    def copy(self, other: Pilot) -> None:
        self.x, self.y, self.vy, self.kinds = other.x, other.y, other.vy, other.kinds
        self.support, self.haste, self.future = other.support, other.haste, other.future
        self.move, self.launch, self.aim = other.move, other.launch, other.aim
        self.air_jumps, self.beat, self.aloft = other.air_jumps, other.beat, other.aloft
        self.pace, self.speed, self.spare = other.pace, other.speed, other.spare
        self.lowest, self.through, self.boarded = other.lowest, other.through, other.boarded
        self.chain, self.from_ladder, self.met = other.chain, other.from_ladder, other.met
        self.ticks, self.elapsed, self.patience = other.ticks, other.elapsed, other.patience
        self.is_escaping, self.hurt, self.hits = other.is_escaping, other.hurt, other.hits
        self.minds_falls = other.minds_falls

    def look_ahead(self, runner: Pilot, haste: float) -> None:
        """Become a runner's *double*: a copy that tries out the runner's future."""
        self.copy(runner)
        self.haste, self.future, self.hits = haste, 0, 0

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
        self.met, self.pressed, self.sinks_to, self.step_up = self.met | self.kinds, vx, INF, 0.0
        if self.support is not None:
            self.spare = self.level.jumps - 1
        if self.haste > 0 and len(self.level.near_saws):
            self.hits += will_hit(self.level.near_saws, self.x, self.y, self.future, self.haste)

    def _comes_clear(self) -> bool:
        """Tell whether the body is out of the walls. First undo an overlap caused by rounding."""
        if (
            self.kinds & platforms.WALL
            and not self.level.sense(self.x, self.y + HAIR) & platforms.WALL
        ):
            self.y += HAIR
            self.kinds = self.level.sense(self.x, self.y)
        return not self.kinds & platforms.WALL

    def towards(self, x: float, most: float) -> float:
        """Return the speed at which to head for an x."""
        if abs(x - self.x) < THERE:
            return 0.0
        return min(max(x - self.x, -most), most)

    def steer(self, x: float, y: float) -> None:
        """Play a tick of walking, or of climbing, towards a position.

        However slowly it walks, it gets up the steps that it would at the level's speed.
        """
        if self.kinds & platforms.LADDER:
            most = self.level.climb * self.pace / self.level.speed
            self.vy, self.sinks_to = min(max(y - self.y, -most), most), y
        self.step_up = self.level.speed - self.pace
        self.go(self.towards(x, self.pace))

    def steer_along(self, spot: Spot, place: float) -> None:
        """Play a tick towards a place on a spot's chain."""
        if spot.kind == platforms.RUNG:
            self.steer(spot.x, place)
        else:
            self.steer(place, self.y)

    def ride(self, lift: Lift, x: float) -> bool:
        """Play a tick on a lift, keeping near an x. Tell whether it is still on it."""
        off = x - self.x
        is_off_centre = abs(off) > OFF_CENTRE * self.level.width + abs(lift.vx)
        # Only a body that stands is carried along, so walking must gain more than that would.
        gains = off * lift.vx <= 0 or abs(lift.vx) < self.pace
        if self.kinds & platforms.LADDER:
            self.vy = -self.level.climb
        self.go(self.towards(x + lift.vx, self.pace) if is_off_centre and gains else 0.0)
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
        beneath = self.level.sense(self.x, self.y - UNDERFOOT)
        if beneath == platforms.WALL or (not beneath and self._is_on_one_way()):
            return True
        x, y, vy, kinds, support = self.x, self.y, self.vy, self.kinds, self.support
        is_safe, is_held = True, False
        while is_safe and not is_held:
            self.step(0.0)
            is_safe = self.y >= lowest and not self.kinds & ~kinds & platforms.HAZARD
            is_held = self.support is not None or self.kinds & platforms.LADDER != 0
        self.x, self.y, self.vy, self.kinds, self.support = x, y, vy, kinds, support
        return is_safe

    def _is_on_one_way(self) -> bool:
        level, x, y = self.level, self.x, self.y
        return (
            level.has_one_way
            and self.vy <= 0
            and level.one_way_at(x, y - UNDERFOOT, x, y) is not None
        )

    def reaches(self, x: float, y: float) -> bool:
        """Steer to a position nearby, at full pace. Tell if it did, and could halt all the way."""
        ticks = abs(x - self.x) / self.level.speed + abs(y - self.y) / self.level.climb
        lowest, self.pace = min(y, self.y) - self.level.spacing / 2, self.level.speed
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
        if self.launch >= platforms.LEAP and self._runs_on(self.speed):
            return platforms.FLYING
        if self.launch == platforms.CREEP and self._runs_on(SHORT_STEP):
            return platforms.FLYING
        if self.launch != platforms.STEP and not self._takes_off():
            return platforms.NOWHERE
        x, y = self.x, self.y
        self._press_keys()
        self.is_escaping &= self.kinds & platforms.HAZARD != 0
        self.hurt += self.is_escaping
        is_harmed = self.hits > 0 or (self.kinds & platforms.HAZARD != 0 and not self.is_escaping)
        if is_harmed or self.y < self.level.bottom or self.ticks > LONGEST_MOVE:
            return platforms.NOWHERE
        is_held = self.support is not None or self.kinds & platforms.LADDER != 0
        if self._falls_too_far(is_held):
            return platforms.NOWHERE
        end = platforms.FLYING if self.is_escaping else self._footing()
        if end == platforms.FLYING and is_held and self.ticks > self.move.switch:
            is_stalled = x == self.x and abs(y - self.y) < self.level.climb / 2
            return platforms.NOWHERE if is_stalled else end
        return end

    def _takes_off(self) -> bool:
        """Jump, or drop through the floor. Tell whether it could."""
        if self.kinds & platforms.LADDER or not self.can_jump():
            return False
        if self.launch == platforms.DROP:
            self.through = self.y - 2 * SUNK
        else:
            self.vy, self.spare = min(self.move.power, self.level.jump), self.level.jumps - 1
        self.launch, self.patience = platforms.STEP, 0
        return True

    def _press_keys(self) -> None:
        move, level = self.move, self.level
        if self.kinds & platforms.LADDER:
            self.vy = move.climb * level.climb
        elif self.air_jumps and self.spare and self.aloft >= self.beat:
            self.vy, self.aloft = min(move.power, level.jump), 0
            self.air_jumps, self.spare = self.air_jumps - 1, self.spare - 1
            self.beat = max(self.beat, int(self.vy / level.gravity))
        if self.boarded is not None:
            self.aim = self.boarded.middle() + self.boarded.vx
        self.sinks_to, was_rising = self.through, self.vy > level.gravity
        is_early = self.ticks < move.switch
        self.go(move.first * self.speed if is_early else self.towards(self.aim, self.speed))
        self.ticks, self.aloft = self.ticks + 1, self.aloft + 1 if self.support is None else 0
        if was_rising and self.vy <= 0 and self.haste > 0 and self.chain >= 0:
            # Where a jump ends after it has struck a lift cannot be foreseen closely enough.
            self.hits += level.lift_at(self.x, self.y + level.speed) is not None
        if self.y < self.through:
            self.through = INF

    def _falls_too_far(self, is_held: bool) -> bool:
        """Tell whether the move must end too low. A ledge that it only grazes is no new start."""
        if self.y < self.lowest:
            return is_held or not self.air_jumps
        if is_held and self.lowest > -INF:
            lowest = self.y - self.level.max_fall - UNDERFOOT
            self.lowest = lowest if self.from_ladder else max(self.lowest, lowest)
        return False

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
        self.go(self.move.first * min(step, self.speed))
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
        end = (
            self.spots.nearest(platforms.GROUND, self.x, self.y)
            if lift is None
            else lift.ride_at(self.x)
        )
        if end >= 0 and self.spots.at(end).chain == self.chain:
            self.patience -= 1
            return end if self.patience < 0 else platforms.FLYING
        return end if end >= 0 else platforms.FLYING
