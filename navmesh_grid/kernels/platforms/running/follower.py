"""FieldFollower: a body that walks, takes off and rides where its field leads."""

from __future__ import annotations

from typing import Any

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import codes, platforms
from navmesh_grid.kernels.locomotion.pose import Pose
from navmesh_grid.kernels.platforms.field import Field
from navmesh_grid.kernels.platforms.piece import Lift
from navmesh_grid.kernels.platforms.pilot import THERE
from navmesh_grid.kernels.platforms.running.footing import Footing
from navmesh_grid.kernels.platforms.running.rehearsal import DOUBT, LEAST_DOUBT, Rehearsal
from navmesh_grid.kernels.platforms.running.riding import UNHARMED
from navmesh_grid.kernels.platforms.running.spacing import Spacing, Stance
from navmesh_grid.kernels.platforms.spots import Move, Spot

LOOKS_AHEAD = 8  # In spots: how far past a move's target a runner tries to land.
AS_CHEAP = 1e-6
LAPS_WAITED = 2.5  # For a lift or a saw, before it gives up. After the first it tries harder.

# Ticks.
TRIES_EVERY = 3  # Between two tries of a move that waits for a lift.
GIVES_UP = 7  # Before a runner gives up a move that fails with no lift or saw nearby.
PATIENCE = 180  # Without getting anywhere, besides any wait for a lift, before something is wrong.
# How long before a lift would do harm its rider takes any way onward, and then any way off at all.
# The time that it needs to run to the edge is added.
FORESIGHT = 50
LAST_MOMENT = 14
LONGEST_STEP = 1e5  # From one spot to the next, however slowly it walks.
# Costs.
ANY_EXIT = 25.0  # How much costlier than the best way off a lift another may be.
LET_DOWN = 600.0  # The extra cost of a move that has failed once. Each failure doubles it.
MOST_PENALTY = 1e5


class FieldFollower(Footing):
    """Each method that walks, takes off or rides plays one tick. A subclass says where to go.

    Attributes:
        field: The field that it follows: its goal's, an older field, or a fallback goal's.
        last_landing: The x at which it would like to land, if a move takes it near its field's end.
        idle: Ticks for which it has wanted to get on and has been at one spot.
        least: The least cost that it has had since it was last disturbed. That was at the spot
            `farthest`, and `futile` ticks ago.
        boarding: The last move by which it got on a lift.
        barred_from: The spot that a saw or a lift last kept it from, or `NOWHERE`.
        waits_in_vain: In this tick, it has queued behind a runner that is cut off from its goal.
        has_complaint: It has put a penalty on a move. The planner clears this.
    """

    def __init__(self, rehearsal: Rehearsal, pose: Pose, spacing: Spacing) -> None:
        Footing.__init__(self, rehearsal, pose)
        self.spacing, self.stance = spacing, Stance(pose, self.spots)
        self.has_complaint, self.waits_in_vain, self.last_landing = False, False, 0.0
        self.drop_field()

    def drop_field(self) -> None:
        """Forget its way. A move goes on, unless it is still running up to take off."""
        if self.is_flying and self.launch >= platforms.LEAP:
            self.lose_footing()
        self.field: Field = None  # type: ignore[assignment]
        self.boarding: Move = None  # type: ignore[assignment]
        self.idle, self.futile, self.least, self.barred_from = 0, 0, INF, platforms.NOWHERE
        self.farthest = platforms.NOWHERE

    def forget_wait(self) -> None:
        """Take note that it has had a good reason to wait, as for a lift that has now gone."""
        self.idle = self.futile = 0

    def wait_for(self, other: Stance) -> None:
        """Queue behind another runner. That is a reason to stand, unless the other is stuck.

        A runner that has come to stay is a reason only if the two go after the same thing.
        """
        is_passing = other.claim == platforms.NO_CLAIM or other.claim == platforms.LEAVING
        is_fellow = other.subject == self.stance.subject
        is_excused = (is_passing or is_fellow) and not other.pose.is_stuck
        self.pose.wait(codes.FOR_SLOT if is_excused else codes.BEHIND_BODY, other.pose.number)
        self.waits_in_vain |= other.is_cut_off
        self.forget_wait()

    def walk_to(self, spot: Spot, place: float, across: float) -> None:
        """Go along its chain towards a place, as far as other runners, saws and lifts let it.

        Args:
            across: The other coordinate of that place: y on a floor, and x on a ladder.
        """
        stance, evasion, here = self.stance, self.rehearsal.evasion, spot.along(self.x, self.y)
        place = spot.rounded(place)
        stance.sense = 0 if abs(place - here) < THERE else 1 if place > here else -1
        stance.is_waiting, step = False, place
        is_near_track = self.pace > 0 and evasion.matters(self, spot, place)
        if stance.sense and not (is_near_track and self._is_on_any_track(self.x, self.y)):
            step = self._in_file(spot, here, place)
        if is_near_track and (step - here) * stance.sense >= (THERE if stance.sense else 0.0):
            doubt = LEAST_DOUBT if self.idle > self._lap() else DOUBT
            choice = evasion.choose(self, spot, place, doubt, self.age)
            if evasion.hop is not None:
                self.hop(evasion.hop, self.field)
                return
            if (
                evasion.is_trapped
                and self.rehearsal.allowance > 0
                and self.improvises(self.field, INF, self.spot, -INF)
            ):
                self.fly_on(self.field)
                return
            if choice != place:
                stance.is_waiting, step = True, choice
                self.barred_from = spot.after if stance.sense > 0 else spot.before
        self._step_to(spot, step, across if step == place else spot.across(self.x, self.y))

    def _is_on_any_track(self, x: float, y: float) -> bool:
        return self.level.has_track_in(x, y, x, y)

    def _in_file(self, spot: Spot, here: float, place: float) -> float:
        """Return the place to head for, behind those who go the same way."""
        spacing, sense = self.spacing, self.stance.sense
        most = self.pace * (
            self.level.climb / self.level.speed if spot.kind == platforms.RUNG else 1
        )
        room = spacing.room_ahead(self.stance, min(most, abs(place - here)))
        if spacing.holder is None:
            return place
        self.stance.is_waiting = spacing.holder.is_waiting
        if room < THERE:
            self.wait_for(spacing.holder)
        if room < 0 and (
            spot.kind == platforms.RUNG or self._is_on_any_track(here - sense * most, self.y)
        ):
            return here
        return min(max(here + sense * room, min(spot.low, here)), max(spot.high, here))

    def _step_to(self, spot: Spot, place: float, across: float) -> None:
        """Far from a place, it keeps level with the next spot on the way."""
        here = spot.along(self.x, self.y)
        index = spot.after if place > here else spot.before
        if abs(place - here) > self.level.spacing and index >= 0:
            across = spot.across(self.spots.at(index).x, self.spots.at(index).y)
        x, y = (across, place) if spot.kind == platforms.RUNG else (place, across)
        if self.pace > 0 and self.gets_past_loose(x, self.field):
            self.fly_on(self.field)
        else:
            self.head_for(spot, x, y)

    def takes_off(self, spot: Spot, target: int) -> bool:
        """Begin the move to a target, and play its first tick, if it would work from here."""
        move, level = self.spots.best_move(spot.index, target), self.level
        is_there = self.is_at(spot.x, spot.y)
        is_near = abs(self.x - spot.x) <= self.pace and abs(self.y - spot.y) <= level.climb
        if move is None or not (is_near or self.is_fresh):
            return False
        is_eager = self.idle > self._lap()
        if self._is_fed_up():
            self._complain(move)
        if move.boards and self.idle % TRIES_EVERY and not (is_eager or self.is_fresh):
            return False
        self.is_fresh, most = False, self.field.cost(spot.index)
        for each in spot.moves:
            if each.target == target and self._tries(each, most, is_eager):
                return True
        if is_there and is_eager and self.idle % GIVES_UP == GIVES_UP - 1:
            if self._finds_another(most):
                return True
            if not self.rehearsal.met_movers and self.rehearsal.allowance > 0:
                self._complain(move)
        return False

    def _tries(self, move: Move, most: float, is_eager: bool) -> bool:
        """Make a move if it works, aiming first for where the way leads on from its target."""
        rehearsal, field = self.rehearsal, self.field
        if self.spots.at(move.target).kind == platforms.GROUND and field.cost(move.target) < INF:
            best = min(most, field.cost(move.target) + AS_CHEAP)
            onward = move.varied(move.switch, self._onward_x(move.target))
            if rehearsal.works(self, onward, self.spot, field, best, False):
                self.set_off(onward, field)
                return True
        if not rehearsal.works(self, move, self.spot, field, most, is_eager):
            return False
        self.boarding = move if move.boards else self.boarding
        self.set_off(move, field)
        return True

    def _finds_another(self, most: float) -> bool:
        """Make any move from just here that leads somewhere cheaper than `most`."""
        if self.rehearsal.allowance <= 0:
            return False
        move = self.rehearsal.improvise(self, self.spot, self.field, most, platforms.NOWHERE, -INF)
        if move is not None:
            self.set_off(move, self.field)
        return move is not None

    def _onward_x(self, index: int) -> float:
        spot = self.spots.at(index)
        for _ in range(LOOKS_AHEAD):
            index = self.field.next_to(spot.index)
            if index < 0:
                return self.last_landing if self.last_landing < INF else spot.x
            if index not in (spot.before, spot.after):
                break
            spot = self.spots.at(index)
        return spot.x

    def ride_to(self, spot: Spot, x: float, leaves: bool) -> None:
        """Stay near an x on a lift, until a good way off it works or it is about to do harm."""
        lift, is_eager = spot.lift, self.idle > spot.lift.lap
        if leaves and self._gets_off(spot, is_eager):
            return
        harm = UNHARMED
        if self.pace > 0 and (lift.is_perilous or self.level.saws):
            harm = self.rehearsal.ticks_to_harm(self, lift, FORESIGHT + self._ticks_off(lift))
        if harm != UNHARMED and self._escapes(spot, harm, leaves):
            return
        if harm != UNHARMED:
            x = lift.middle()
        elif leaves and is_eager:
            x = self._best_start(spot)
        is_on = self.ride(lift, x)
        if not is_on or (self.support is not None and self.support is not lift):
            self.lose_footing()

    def _best_start(self, spot: Spot) -> float:
        """Return the x on a lift from which its exit is likeliest to work.

        Exits are found from the middle of a lift that stands still. A body that cannot jump must
        be at the edge, or else the lift has moved away by the time that it steps off.
        """
        lift, target = spot.lift, self.field.next_to(spot.index)
        if self.level.jump > 0 or lift.is_perilous or target < 0:
            return lift.middle()
        to_edge = (lift.right - lift.left) / 2
        return lift.middle() + (to_edge if self.spots.at(target).x > lift.middle() else -to_edge)

    def _ticks_off(self, lift: Lift) -> int:
        """Return how long it takes to run from the middle of a lift to its edge."""
        return int((lift.right - lift.left) / 2 / self.level.speed)

    def _gets_off(self, spot: Spot, is_eager: bool) -> bool:
        if self.idle % TRIES_EVERY and not (is_eager or spot.lift.is_perilous):
            return False
        most = self.field.cost(spot.index)
        for move in spot.moves:
            if self.spots.cost_of(move) + self.field.cost(move.target) <= most + ANY_EXIT:
                is_due = move.boards or self.rehearsal.riding.is_due(spot.lift, move)
                if is_due and self._tries(move, most, is_eager):
                    return True
                if self._is_fed_up():
                    self._complain(move)
        return is_eager and self.idle % TRIES_EVERY == 0 and self._finds_another(most)

    def _escapes(self, spot: Spot, harm: int, leaves: bool) -> bool:
        """Get off a lift that will do harm in some ticks, or hop over the harm and ride on."""
        rehearsal, is_due = self.rehearsal, self.age % TRIES_EVERY == 0
        if leaves and is_due and self._finds_another(self.field.cost(spot.index)):
            return True
        if (hop := rehearsal.hop_on(self, spot.lift, harm)) is not None:
            self.hop(hop, self.field)
            return True
        if rehearsal.may_hop_later or harm > LAST_MOMENT + self._ticks_off(spot.lift):
            return False
        if self._finds_another(INF):
            return True
        self.minds_falls = False
        escapes, self.minds_falls = self._finds_another(INF), True
        return escapes

    def watch_progress(self, is_content: bool) -> None:
        """Notice going round in a circle, as when a lift always tips it off before its exit."""
        cost = INF if self.field is None else self.field.cost(self.spot)
        self.futile += 1
        if cost < self.least or self.field is None or is_content:
            self.least, self.futile, self.barred_from = cost, 0, platforms.NOWHERE
            self.farthest = self.spot
        elif self.futile % PATIENCE == 0 and self.futile >= self.longest_wait():
            if (move := self._move_never_made()) is not None:
                self._complain(move)
            elif self.barred_from >= 0:
                self._add_penalty(self.spots.tolls, self.barred_from)
            elif (
                self.boarding is not None
                and self.boarding in self.spots.at(self.boarding.source).moves
            ):
                self._complain(self.boarding)

    def _move_never_made(self) -> Move | None:
        """Return the move by which its way leaves the `farthest` spot, unless that is on a lift."""
        if self.field.cost(self.farthest) == INF:
            return None
        spot, target = self.spots.at(self.farthest), self.field.next_to(self.farthest)
        is_move = spot.kind != platforms.RIDE and target not in (spot.before, spot.after)
        return self.spots.best_move(spot.index, target) if is_move else None

    def _complain(self, move: Move) -> None:
        self._add_penalty(self.spots.penalties, move)

    def _add_penalty(self, penalties: dict[Any, float], key: Any) -> None:
        penalty = 2 * penalties.get(key, LET_DOWN / 2)
        self.has_complaint |= penalty < MOST_PENALTY
        penalties[key] = min(penalty, MOST_PENALTY)

    def _lap(self) -> float:
        """Return the longest lap of the lifts and saws nearby."""
        longest, reach = 0.0, 2 * self.level.jump_length
        for lifts in (self.level.lifts, self.level.saws):
            for lift in lifts:
                if lift.sweeps(self.x - reach, self.y - reach, self.x + reach, self.y + reach):
                    longest = max(longest, lift.lap)
        return longest

    def longest_wait(self) -> int:
        """Return the ticks for which it may get no farther before something is wrong.

        The slower it walks, the longer it takes from one spot to the next.
        """
        walk = (
            min(self.level.spacing / self.pace, LONGEST_STEP)
            if self.pace < self.level.speed and self.pace > 0
            else 0.0
        )
        return PATIENCE + int(LAPS_WAITED * self._lap() + walk)

    def _is_fed_up(self) -> bool:
        """Tell whether it has been at one spot for too long. This is true only now and then."""
        return self.idle % PATIENCE == 0 and self.idle >= self.longest_wait()
