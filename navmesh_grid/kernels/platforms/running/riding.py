"""Riding: foresees a ride on a lift, and finds the hops that keep the rider from harm."""

from __future__ import annotations

from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.piece import Lift
from navmesh_grid.kernels.platforms.pilot import Pilot
from navmesh_grid.kernels.platforms.spots import Move, Spots

UNHARMED = -1  # In place of the ticks after which a rider comes to harm.
MOST_HOPS = 16  # In one ride.
# Ticks.
RIDES_ON = 12  # For which a body that lands on a lift must stay on it.
LONGEST_RIDE = 3000
EXITS_EVERY = 3


class Riding:
    """Plays rides on copies of a runner that look ahead. *Harm* is a hazard or a fall.

    Attributes:
        mark: The rider, as it was when it last landed.
    """

    def __init__(self, spots: Spots) -> None:
        self.spots, self.level = spots, spots.level
        self.mark, self.trial = Pilot(spots), Pilot(spots)

    def stays_on(self, rider: Pilot, lift: Lift, ticks: int, leaves: Move | None) -> bool:
        """Tell if a rider that hops where it must is safe for some ticks, and until an exit."""
        until = rider.future + ticks
        for _ in range(MOST_HOPS):
            self.mark.copy(rider)
            harm = self.ticks_to_harm(rider, lift, until - rider.future, leaves)
            if harm == UNHARMED:
                return True
            if not self.hops_later(self.mark, lift, harm):
                return False
            rider.copy(self.trial)
        return False

    def ticks_to_harm(self, rider: Pilot, lift: Lift, ticks: int, leaves: Move | None) -> int:
        """Ride for some ticks, and then until any exit would work. Return when harm comes."""
        for tick in range(LONGEST_RIDE):
            if tick >= ticks and (leaves is None or self._gets_off(rider, lift, leaves, tick)):
                return UNHARMED
            if not self.rides_on(rider, lift):
                return tick
        return UNHARMED

    def rides_on(self, rider: Pilot, lift: Lift) -> bool:
        """Play a tick at the middle of a lift, and tell whether that does no harm."""
        lift.foresee(rider.future + 1, rider.haste)
        is_on = rider.ride(lift, lift.middle())
        return is_on and not (rider.hits or rider.kinds & platforms.HAZARD)

    def can_pass(self, lift: Lift, x: float, y: float, distance: float) -> bool:
        """Tell whether a rider could go some distance up or right, from a position of its lift.

        The level must show that lift alone. If the lift has never moved, the answer is True.
        """
        now = lift.now_x, lift.now_y, lift.now_vx, lift.now_vy
        across, up, rider = lift.speed_x, lift.speed_y, Pilot(self.spots)
        lift.speed_x, lift.speed_y = lift.fastest_x, lift.fastest_y
        last_lap, lift.last_lap = lift.last_lap, None  # type: ignore[assignment]
        lift.move(x, y, lift.speed_x, lift.speed_y)
        rider.stand_at(lift.middle(), lift.rest_y(lift.middle()))
        rider.haste, speed = 1.0, lift.fastest_x + lift.fastest_y
        passes = speed * LONGEST_RIDE < distance or self.stays_on(
            rider, lift, int(distance / speed), None
        )
        lift.speed_x, lift.speed_y, lift.last_lap = across, up, last_lap
        lift.move(now[0], now[1], now[2], now[3])
        return passes

    def is_due(self, lift: Lift, move: Move) -> bool:
        """Tell whether a lift is near where a move off it was found."""
        x = lift.middle()
        off = abs(x - move.from_x) + abs(lift.rest_y(x) - move.from_y)
        return off < 2 * self.level.spacing

    def hops_later(self, rider: Pilot, lift: Lift, harm: int) -> bool:
        """Ride on until a hop would clear the harm that is some ticks away, if one ever would."""
        longest = int(self.level.air_time)
        for left in range(harm if longest else 0, 0, -1):
            if left <= longest and self.hop(rider, lift, left) is not None:
                return True
            if not self.rides_on(rider, lift):
                break
        return False

    def hop(self, rider: Pilot, lift: Lift, harm: int) -> Move | None:
        """Return a hop that clears the harm that is some ticks away. `trial` is left after it."""
        level, trial = self.level, self.trial
        lift.foresee(rider.future, rider.haste)
        ride = lift.ride_at(rider.x)
        for is_full in range(level.least_jump == level.jump, 2 if level.jump > 0 else 0):
            hop = Move(platforms.JUMP, 0, 0, 0.0, 0)
            hop.power = level.jump if is_full else level.least_jump
            hop.boards, hop.target = True, ride
            trial.copy(rider)
            trial.begin(hop, platforms.NOWHERE)
            is_past = (
                trial.finish() >= 0 and trial.support is lift and trial.future > rider.future + harm
            )
            if is_past and self.ticks_to_harm(trial, lift, RIDES_ON, None) == UNHARMED:
                return hop
        return None

    def _gets_off(self, rider: Pilot, lift: Lift, leaves: Move, tick: int) -> bool:
        if tick % EXITS_EVERY or not self.is_due(lift, leaves):
            return False
        self.trial.copy(rider)
        self.trial.begin(leaves, leaves.source)
        end = self.trial.finish()
        return end >= 0 and end != leaves.source
