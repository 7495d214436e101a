"""Runner: a body that follows its goal's field, a tick at a time."""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.locomotion.pose import Pose
from navmesh_grid.kernels.platforms.field import Field
from navmesh_grid.kernels.platforms.footing import Footing
from navmesh_grid.kernels.platforms.goal import PlatformGoal
from navmesh_grid.kernels.platforms.rehearsal import Rehearsal
from navmesh_grid.kernels.platforms.spots import Move, Spot

LOOKS_AHEAD = 8  # In spots: how far along its way on it tries to land.
AS_CHEAP = 1e-6
LAPS_WAITED = 2.5  # For a lift, before it gives up on that. After the first it tries harder.
OUT_OF_SIGHT = 2000.0  # World units below the level, where a runner that has fallen off stops.

# Ticks.
TRIES_EVERY = 3  # Between two tries of a move that waits for a lift.
GIVES_UP = 7  # After which a move that does not work among walls alone is done without.
PATIENCE = 180  # Without getting anywhere, besides any wait for a lift, before something is wrong.
WAITS_BELOW = 90  # For a target that is above it to come down.
FORESIGHT = 50  # How long before a lift would do harm its rider takes any way onward.
LAST_MOMENT = 14  # How long before that harm it takes any way off, even backward.
ANY_EXIT = 25.0  # How much costlier than the best way off a lift another may be.
LET_DOWN = 600.0  # What a move that has failed costs more, the first time.
MOST_PENALTY = 1e5


class Runner(Footing):
    """It judges for itself how things stand with its goal.

    Attributes:
        field: The one that it goes by: its goal's, an older one, or a fallback goal.
        within: The distance that its order gives.
        status: See `inlined.platforms`; `told` is the last that the crowd has taken note of.
        is_done: It is at the end of its field.
        idle: Ticks for which it has wanted to get on and has been at one spot.
        least: The least cost that it has had since it was last disturbed, `futile` ticks ago.
        boarding: The last move by which it got on a lift.
        has_complaint: It has put a penalty on a move. The planner clears this.
    """

    def __init__(self, rehearsal: Rehearsal, pose: Pose) -> None:
        Footing.__init__(self, rehearsal, pose)
        self.has_complaint = False
        self.set_goal(None, 0.0, platforms.UNDER_WAY)

    def set_goal(self, goal: PlatformGoal | None, within: float, status: int) -> None:
        self.goal: PlatformGoal = goal  # type: ignore[assignment]
        self.field: Field = None  # type: ignore[assignment]
        self.within, self.status, self.told = within, status, status
        self.idle, self.futile, self.least, self.is_done = 0, 0, INF, False
        self.boarding: Move = None  # type: ignore[assignment]

    def tick(self) -> None:
        x, y, was_at, was_done = self.x, self.y, self.spot, self.is_done
        self.is_done = False
        if self.pose.push_for > 0:
            self.be_shoved()
            self.least = INF
        elif self.y < self.level.bottom:
            self.lose_footing()
            if self.y > self.level.bottom - OUT_OF_SIGHT:
                self.go(0.0)
        else:
            if self.kinds & platforms.HAZARD and not self.is_flying:
                self.lose_footing()
            if self.spot < 0:
                self.recover(
                    self._main_field(), self.idle < TRIES_EVERY or self.idle % GIVES_UP == 0
                )
            self._choose_field(was_done)
            if self.is_flying:
                self.fly_on(self.field)
            elif self.spot < 0:
                self.steer(self.x, self.y)
            else:
                self._get_on(self.spots.at(self.spot))
        self.idle = 0 if self.spot != was_at or self.is_done != was_done else self.idle + 1
        self._watch_progress()
        self.show(self.x - x, self.y - y)
        self._judge()

    def is_met(self) -> bool:
        was_met = self._has_caught()
        return self.goal is not None and self.goal.is_met(self.x, self.y, self.within, was_met)

    def _has_caught(self) -> bool:
        return self.status in (platforms.ARRIVED, platforms.BELOW)

    def _waits_below(self) -> bool:
        return self._has_caught() and self.goal.will_land_by(self.x, self.y, self.within)

    def restart(self, x: float, y: float) -> None:
        """Take note that the game has put it somewhere."""
        self.shift(x, y)
        self.least = INF

    def forget_wait(self) -> None:
        """Take note that a lift has gone. To have waited for that was not to be held up."""
        self.idle = self.futile = 0

    def _watch_progress(self) -> None:
        """Notice going round in a circle, as when a lift always tips it off before its exit."""
        cost = INF if self.field is None else self.field.cost(self.spot)
        self.futile += 1
        if cost < self.least or self.field is None or self.is_done or self._has_caught():
            self.least, self.futile = cost, 0
        elif self.futile % PATIENCE == 0 and self.futile >= self.longest_wait() and self.boarding:
            self._complain(self.boarding)

    def _main_field(self) -> Field | None:
        return None if self.goal is None else self.goal.field

    def _choose_field(self, was_done: bool) -> None:
        if self.goal is None or self.spot < 0:
            return
        field: Field | None = self.goal.field
        if field is None or field.cost(self.spot) == INF:
            field = self.goal.fallbacks.get(self.spots.at(self.spot).chain)
        if field is not None and field is not self.field and field.cost(self.spot) < INF:
            self.is_fresh |= self.field is None or was_done
            self.field, self.least = field, INF if self.goal.is_body else field.cost(self.spot)
            if self.is_flying and self.is_improvising and self.rehearsal.allowance > 0:
                self.lose_footing()
                self.recover(field, True)
                self.is_improvising = False

    def _get_on(self, spot: Spot) -> None:
        """Play a tick at a chain: stay, go along it, or leave it."""
        field = self.field
        goes = field is not None and field.cost(spot.index) < INF
        goes = goes and not (self._has_caught() and (self.is_met() or self._waits_below()))
        following = field.next_to(spot.index) if goes else platforms.NOWHERE
        if spot.kind == platforms.RIDE:
            self._ride(spot, following >= 0)
            self.is_done = goes and following < 0
            return
        x, y, is_last = spot.x, spot.y, False
        if not goes:
            self.idle = 0
            x, y = self._in_step(spot), self.y
        elif following < 0:
            is_last = True
        elif following in (spot.before, spot.after):
            # It heads past the next spot where the way goes on, so as not to slow down for it.
            other, beyond = self.spots.at(following), field.next_to(following)
            x, y, is_last = other.x, other.y, beyond < 0
            if (
                beyond >= 0
                and beyond in (other.before, other.after)
                and other.kind == platforms.RUNG
            ):
                y = self.spots.at(beyond).y
        elif self._takes_off(spot, following):
            return
        if is_last and field.safe == 0:  # Wherever a field away from a threat ends will do.
            x, y = field.end_x, field.end_y
        if is_last and self.goal.is_body and spot.kind == platforms.GROUND:
            x, y = self._last_step(spot, x, y)
        if self.dodges(x, field):
            self.fly_on(field)
        else:
            self.head_for(spot, x, y)
            self.is_done = is_last and self.is_at(x, y)

    def _in_step(self, spot: Spot) -> float:
        """Return the x at which it stays as far from a body as it is, if that is about to matter.

        To stop, and set off again a tick later, would look like a limp.
        """
        goal = self.goal
        if goal is None or self.status != platforms.ARRIVED or not self._goes_on(spot, goal.pace):
            return self.x
        is_leaving = (goal.x - self.x) * goal.pace > 0
        is_at_edge = not goal.is_met(self.x - 2 * goal.pace, self.y, self.within, False)
        return self.x + goal.pace if is_at_edge and is_leaving != goal.is_threat else self.x

    def _last_step(self, spot: Spot, x: float, y: float) -> tuple[float, float]:
        """Return where to end: under a body that it cannot get to, and not on the spot nearest."""
        across = self.goal.x - x
        is_under = abs(across) < 2 * self.level.spacing and self._goes_on(
            spot, self.goal.x - spot.x
        )
        return (self.goal.x, self.y) if is_under and not self.field.reaches else (x, y)

    def _goes_on(self, spot: Spot, across: float) -> bool:
        """Tell whether the ground goes on from a spot, in some direction."""
        is_linked = (spot.after if across > 0 else spot.before) >= 0
        return spot.kind == platforms.GROUND and is_linked

    def _takes_off(self, spot: Spot, target: int) -> bool:
        """Begin the move to a target, and play its first tick, if it would work from here."""
        move, level = self.spots.best_move(spot.index, target), self.level
        is_there = self.is_at(spot.x, spot.y)
        is_near = abs(self.x - spot.x) <= level.speed and abs(self.y - spot.y) <= level.climb
        is_eager = self.idle > self._lap()
        if move is None or not (is_near or self.is_fresh):
            return False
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
            if not self.rehearsal.saw_lifts and self.rehearsal.allowance > 0:
                self._complain(move)
        return False

    def _tries(self, move: Move, most: float, is_eager: bool) -> bool:
        """Make a move if it works, aiming first for where the way leads on from its target."""
        rehearsal, field = self.rehearsal, self.field
        if self.spots.at(move.target).kind == platforms.GROUND and field.cost(move.target) < INF:
            x, best = self._onward_x(move.target), min(most, field.cost(move.target) + AS_CHEAP)
            onward = Move(move.launch, move.first, move.switch, x, move.climb)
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
        move = self.rehearsal.improvise(self, self.spot, self.field, most, False)
        if move is not None:
            self.set_off(move, self.field)
        return move is not None

    def _onward_x(self, index: int) -> float:
        spot = self.spots.at(index)
        for _ in range(LOOKS_AHEAD):
            index = self.field.next_to(spot.index)
            if index < 0:
                return spot.x if self.field.safe > 0 else self.field.end_x
            if index not in (spot.before, spot.after):
                break
            spot = self.spots.at(index)
        return spot.x

    def _ride(self, spot: Spot, leaves: bool) -> None:
        """Stay on a lift until a good way off it works, or any way if it is about to do harm."""
        lift, is_eager = spot.lift, self.idle > spot.lift.lap
        if leaves and (is_eager or self.idle % TRIES_EVERY == 0):
            most = self.field.cost(spot.index)
            for move in spot.moves:
                total = self.spots.cost_of(move) + self.field.cost(move.target)
                is_due = move.boards or self.rehearsal.is_due(self, move)
                if total <= most + ANY_EXIT and is_due and self._tries(move, most, is_eager):
                    return
                if total <= most + ANY_EXIT and self._is_fed_up():
                    self._complain(move)
            if is_eager and self.idle % TRIES_EVERY == 0 and self._finds_another(most):
                return
        if lift.is_perilous and self.age % TRIES_EVERY == 0:
            is_safe = self.rehearsal.is_safe_to_ride(self, spot.index, FORESIGHT)
            if not is_safe and leaves and self._finds_another(self.field.cost(spot.index)):
                return
            is_safe = is_safe or self.rehearsal.is_safe_to_ride(self, spot.index, LAST_MOMENT)
            if not is_safe and self._finds_another(INF):
                return
        x = lift.middle()
        if self.goal is not None and self.goal.is_body and not (leaves or self.goal.is_threat):
            room = max((lift.right - lift.left) / 2 - self.level.width, 0.0)
            x = self.x if self.is_met() else min(max(self.goal.x, x - room), x + room)
        if not self.ride(lift, x) or (self.support is not None and self.support is not lift):
            self.lose_footing()

    def _complain(self, move: Move) -> None:
        penalty = 2 * self.spots.penalties.get(move, LET_DOWN / 2)
        self.has_complaint |= penalty < MOST_PENALTY
        self.spots.penalties[move] = min(penalty, MOST_PENALTY)

    def _lap(self) -> float:
        """Return the longest lap of the lifts nearby."""
        longest, reach = 0.0, 2 * self.level.jump_length
        for lift in self.level.lifts:
            if lift.sweeps(self.x - reach, self.y - reach, self.x + reach, self.y + reach):
                longest = max(longest, lift.lap)
        return longest

    def longest_wait(self) -> int:
        """Return the ticks for which it may get no farther before something is wrong."""
        return PATIENCE + int(LAPS_WAITED * self._lap())

    def _is_fed_up(self) -> bool:
        """Tell, every so often, that it has been at one spot for too long."""
        return self.idle % PATIENCE == 0 and self.idle >= self.longest_wait()

    def _judge(self) -> None:
        goal = self.goal
        if goal is None:
            return
        is_settled = self.spot >= 0 and not self.is_flying
        has_way = self.field is not None and self.field.reaches
        # Only a body that is being chased can be elsewhere than at the end of the way to it.
        is_there = self.is_done and has_way and (goal.is_threat or not goal.is_body)
        waited = max(self.idle, self.futile)
        is_adrift = self.spot < 0 and waited > PATIENCE and waited > self.longest_wait()
        has_lost_target = self._has_caught() and goal.is_body
        if self.y < self.level.bottom:
            self.status = platforms.CUT_OFF
        elif is_there or ((is_settled or goal.is_body) and self.is_met()):
            self.status, self.idle = platforms.ARRIVED, 0
        elif self._waits_below():
            self.status = platforms.BELOW
        elif is_adrift or (self.is_done and (not has_way or self.idle > WAITS_BELOW)):
            self.status = platforms.CUT_OFF
        elif self.field is None and not has_lost_target:
            return  # Until it has a way again, things stand as they did.
        elif (has_way and not self.is_done) or self.status != platforms.CUT_OFF:
            self.status = platforms.UNDER_WAY


def tick_all(runners: list[Runner]) -> None:
    for runner in runners:
        runner.tick()


def with_news(runners: list[Runner]) -> list[Runner]:
    """Return the runners whose status has changed, or that have a complaint."""
    listed = []
    for runner in runners:
        if runner.status != runner.told or runner.has_complaint:
            listed.append(runner)
    return listed


def first_without_way(runners: list[Runner], goal: PlatformGoal) -> int:
    """Return the spot of a runner that no field of its goal serves, if there is one."""
    for runner in runners:
        if runner.spot >= 0 and goal.field.cost(runner.spot) == INF:
            field = goal.fallbacks.get(runner.spots.at(runner.spot).chain)
            is_safe = goal.is_threat and runner.is_met()
            if not is_safe and (field is None or field.cost(runner.spot) == INF):
                return runner.spot
    return platforms.NOWHERE


def is_any_lost(runners: list[Runner]) -> bool:
    """Tell whether a runner is in the air with no plan, so that any spot's cost may matter."""
    for runner in runners:  # noqa: SIM110 (a generator would not compile to C)
        if runner.spot < 0 or runner.is_improvising:
            return True
    return False
