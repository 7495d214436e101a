"""Runner: a body that follows its quest's field, a tick at a time."""

from __future__ import annotations

import math

from navmesh_grid.kernels.crowd.pose import Pose
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.field import Field
from navmesh_grid.kernels.platforms.pilot import Pilot
from navmesh_grid.kernels.platforms.quest import Quest
from navmesh_grid.kernels.platforms.rehearsal import Rehearsal
from navmesh_grid.kernels.platforms.spots import Move, Spot

INF = float("inf")
TICKS_PER_SECOND = 60.0
LOOKS_AHEAD = 8  # In spots: how far along its way on it tries to land.
AS_CHEAP = 1e-6
# Ticks.
RETRY = 3  # Between two tries of a move that waits for a lift.
GIVES_UP = 7  # After which a move that does not work among walls alone is done without.
PATIENCE = 180  # Without getting anywhere, besides any wait for a lift, before it is held up.
WAITS_BELOW = 90  # For a quarry that is above it to come down.
ANY_EXIT = 25.0  # How much dearer than the best way off a lift another may be.
FORESIGHT = 50  # How far ahead the rider of a perilous lift looks.

LAPS_WAITED = 2.0
LET_DOWN = 600.0  # What a move that has failed costs more, in ticks, the first time.
OUT_OF_SIGHT = 2000.0  # World units below the level, where one that has fallen off it stops.


class Runner(Pilot):
    """It is at a spot's chain, or in a move, or lost: in the air, with no move in mind.

    Attributes:
        spot: The nearest on its chain or, in a move, the one that it will land on.
        field: The one that it goes by: its quest's, an older one, or a stand-in.
        within: The distance that its order gives.
        status: How things stand with its quest; see `inlined.platforms`.
        last_dx: With `last_dy`, how far it went in its last tick.
        told: The last status that the crowd has taken note of.
        is_done: It is at the end of its field.
        is_asleep: It is at rest on something still, so a tick would change nothing.
        idle: Ticks for which it has wanted to get on and has not.
        is_fresh: It has not walked since it landed or was given a field.
        is_improvising: Its move was chosen with no field that knew the way on.
        has_complaint: It has put a penalty on a move. The planner clears this.
    """

    def __init__(self, rehearsal: Rehearsal, pose: Pose) -> None:
        Pilot.__init__(self, rehearsal.spots)
        self.rehearsal, self.pose = rehearsal, pose
        self.quest: Quest = None  # type: ignore[assignment]
        self.field: Field = None  # type: ignore[assignment]
        self.spot, self.status, self.action = (
            platforms.NOWHERE,
            platforms.UNDER_WAY,
            platforms.STANDS,
        )
        self.is_flying = self.is_improvising = self.has_complaint = self.is_done = False
        self.is_fresh, self.is_asleep, self.idle, self.within = True, False, 0, 0.0
        self.told, self.last_dx, self.last_dy = self.status, 0.0, 0.0
        self.place(self.pose.x, self.pose.y, self.pose.rise)

    def set_quest(self, quest: Quest | None, within: float, status: int) -> None:
        self.quest, self.within, self.status = quest, within, status  # type: ignore[assignment]
        self.told = status
        self.field, self.idle, self.is_done = None, 0, False  # type: ignore[assignment]

    def shift(self, x: float, y: float) -> None:
        """Take note that the game has put it somewhere. A short way off, it keeps its speed."""
        is_near = abs(x - self.x) + abs(y - self.y) < self.level.spacing
        self.place(x, y, self.vy if is_near else 0.0)
        self.pose.x, self.pose.y = x, y
        self._lose_footing()

    def kick(self, height: float) -> None:
        """Throw it up by some height, or down."""
        speed = math.sqrt(2 * self.level.gravity * abs(height))
        self.vy = (
            max(self.vy, speed) if height > 0 else min(self.vy, -min(speed, self.level.height))
        )
        self.pose.rise = self.vy

    def follow_edit(self) -> None:
        """Take note that tiles or spots have changed."""
        self.kinds = self.level.sense(self.x, self.y)
        if self.is_flying and self.rehearsal.works(self, None, platforms.NOWHERE, None, INF):
            self.spot = self.rehearsal.landing
        elif (
            self.is_flying or self.spot < 0 or not self._find_footing(self.spots.at(self.spot).kind)
        ):
            self._lose_footing()
        self.is_asleep = False

    def _lose_footing(self) -> None:
        self.spot = platforms.NOWHERE
        self.is_flying = self.is_asleep = self.is_done = False

    def trace(self) -> list[tuple[float, float]]:
        """Return the points of what is left of its move or, with none, its position."""
        if not self.is_flying:
            return [(self.x, self.y)]
        return self.rehearsal.trace(self)

    def tick(self) -> None:
        x, y, was_spot = self.x, self.y, self.spot
        if self.pose.push_for > 0:
            self._be_shoved()
        elif self.y < self.level.bottom:
            self._lose_footing()
            if self.y > self.level.bottom - OUT_OF_SIGHT:
                self.go(0.0)
        else:
            if self.spot < 0 and not self.is_flying:
                self._recover()
            self._choose_field()
            if self.is_flying:
                self._fly_on()
            elif self.spot < 0:
                self.steer(self.x, self.y)
            else:
                self._get_on(self.spots.at(self.spot))
        self.idle = 0 if self.spot != was_spot else self.idle + 1
        self._show(self.x - x, self.y - y)
        self._judge()

    def _be_shoved(self) -> None:
        """No tick takes it more than half its width, or it could pass through a wall."""
        pose, most = self.pose, self.level.width / 2
        wish = pose.push_x / max(pose.push_for * TICKS_PER_SECOND, 1.0)
        x, vx = self.x, min(max(wish, -most), most)
        if self.kinds & platforms.LADDER:
            self.vy = 0.0
        self.go(vx)
        pose.push_x = 0.0 if self.x == x or self.y < self.level.bottom else pose.push_x - vx
        pose.push_for, pose.shoved = pose.push_for - 1 / TICKS_PER_SECOND, True
        if pose.push_for < AS_CHEAP:
            pose.push_for = 0.0 if abs(pose.push_x) < AS_CHEAP else 1 / TICKS_PER_SECOND
        self._lose_footing()

    def _find_footing(self, kind: int) -> bool:
        """Take the nearest spot of a kind, if it stands or hangs where it can get to that."""
        spot = platforms.NOWHERE
        if (kind == platforms.RUNG and self.kinds & platforms.LADDER) or (
            kind == platforms.GROUND and self.vy <= 0 and self.can_jump()
        ):
            spot = self.spots.nearest(kind, self.x, self.y)
        elif kind == platforms.RIDE and self.ridden() is not None:
            spot = self.ridden().spot  # type: ignore[union-attr]
        if spot < 0 or self.kinds & platforms.WALL:
            return False
        self.rehearsal.pilot.copy(self)
        if not (
            self.kinds & platforms.HAZARD or self.rehearsal.pilot.reaches_spot(self.spots.at(spot))
        ):
            return False
        self.spot, self.is_fresh = spot, True
        return True

    def _recover(self) -> None:
        """Find a spot to be at or, if there is time in this frame, a move that leads to one."""
        if (
            self._find_footing(platforms.RIDE)
            or self._find_footing(platforms.GROUND)
            or self._find_footing(platforms.RUNG)
        ):
            return
        if self.rehearsal.allowance > 0 and (self.idle < RETRY or self.idle % GIVES_UP == 0):
            field = self.quest.field if self.quest is not None else None
            move = self.rehearsal.improvise(self, platforms.NOWHERE, field, INF)
            if move is not None:
                self.begin(move, platforms.NOWHERE)
                self.spot, self.is_flying = move.target, True
                self.is_improvising = field is None or field.cost(self.spot) == INF

    def _choose_field(self) -> None:
        if self.quest is None or self.spot < 0:
            return
        field = self.quest.field
        if field is None or field.cost(self.spot) == INF:
            field = self.quest.stand_ins.get(self.spots.at(self.spot).chain)  # type: ignore[assignment]
        if field is not None and field is not self.field and field.cost(self.spot) < INF:
            self.is_fresh |= self.field is None or self.is_done
            self.field = field
            if self.is_flying and self.is_improvising:
                self._lose_footing()
                self._recover()
                self.is_improvising = False

    def _fly_on(self) -> None:
        looks = len(self.level.lifts) and self.elapsed % (2 * RETRY) == RETRY
        if looks and not self.rehearsal.is_on_course(self):
            self._lose_footing()
            self._recover()
        end = self.fly() if self.is_flying else platforms.NOWHERE
        if end != platforms.FLYING:
            self.spot, self.is_flying, self.is_fresh, self.is_improvising = end, False, True, False

    def _get_on(self, spot: Spot) -> None:
        """Play a tick at a chain: stay, go along it, or leave it."""
        is_content = self.status == platforms.ARRIVED and self.is_met()
        has_way = self.field is not None and self.field.cost(spot.index) < INF
        following = self.field.next_to(spot.index) if has_way else platforms.NOWHERE
        self.is_done = False
        if spot.kind == platforms.RIDE:
            self._ride(spot, has_way and following >= 0 and not is_content)
        elif is_content or not has_way:
            self.idle = 0
            self._head_for(spot, spot.x if self.kinds & platforms.HAZARD else self.x, self.y)
        elif following < 0:
            is_any = self.field.safe > 0  # Wherever a field away from a threat ends will do.
            x, y = spot.x if is_any else self.field.end_x, spot.y if is_any else self.field.end_y
            self._head_for(spot, x, y)
            self.is_done = self.is_at(x, y)
        elif following in (spot.before, spot.after):
            self._go_along(spot, self.spots.at(following))
        elif not self._takes_off(spot, following):
            self._head_for(spot, spot.x, spot.y)

    def _go_along(self, spot: Spot, other: Spot) -> None:
        """Head past the next spot if the way goes on, so as not to slow down for it."""
        beyond, x, y = self.field.next_to(other.index), other.x, other.y
        if beyond >= 0 and beyond in (other.before, other.after) and spot.kind == platforms.RUNG:
            y = self.spots.at(beyond).y
        elif beyond < 0 and self.field.safe == 0 and spot.kind == platforms.GROUND:
            x = self.field.end_x
        self._head_for(spot, x, y)

    def _head_for(self, spot: Spot, x: float, y: float) -> None:
        """Play a tick towards a position, but not into a hazard. Then see which spot is nearest."""
        is_there = self.towards(x) == 0 and (
            spot.kind == platforms.GROUND or abs(y - self.y) < AS_CHEAP
        )
        if is_there and self.is_asleep and not self._is_swept():
            return
        from_x, from_y, vy, kinds = self.x, self.y, self.vy, self.kinds
        self.steer(
            x, y if spot.kind == platforms.RUNG or not is_there else spot.y - self.level.climb
        )
        if self.kinds & ~kinds & platforms.HAZARD:
            self.place(from_x, from_y, vy)
            self.steer(spot.x, spot.y)
        self.is_fresh &= self.x == from_x
        is_held = self.support is not None and self.support.vx == 0
        self.is_asleep = self.x == from_x and (
            is_held or (spot.kind == platforms.RUNG and self.y == from_y)
        )
        nearest = spot
        for index in (spot.before, spot.after):
            if index >= 0 and self._along(self.spots.at(index)) < self._along(nearest):
                nearest = self.spots.at(index)
        self.spot = nearest.index
        is_astray = abs(self.y - nearest.y) > 2 * self.level.spacing + self.level.climb
        if is_astray or self.ridden() is not None:
            self._lose_footing()

    def _along(self, spot: Spot) -> float:
        return abs(self.x - spot.x) if spot.kind == platforms.GROUND else abs(self.y - spot.y)

    def _is_swept(self) -> bool:
        for lift in self.level.lifts:  # noqa: SIM110 (a generator would not compile to C)
            if lift.touches(self.x, self.y):
                return True
        return False

    def _takes_off(self, spot: Spot, target: int) -> bool:
        """Begin the move to a target, and play its first tick, if it would work from here."""
        move = self.spots.best_move(spot.index, target)
        if move is None:
            return False
        is_there = self.is_at(spot.x, spot.y)
        is_near = (
            abs(self.x - spot.x) <= self.level.speed and abs(self.y - spot.y) <= self.level.climb
        )
        if move.boards and (not is_there or self.idle % RETRY) and not self.is_fresh:
            return False
        if not (is_near or self.is_fresh):
            return False
        self.is_fresh, most = False, self.field.cost(spot.index)
        for other in spot.moves:
            if other.target == target and self._tries(other, most):
                return True
        if (
            is_there
            and self.idle % GIVES_UP == 0
            and self.idle > 0
            and not self.rehearsal.saw_lifts
        ):
            found = self.rehearsal.improvise(self, spot.index, self.field, most)
            if found is not None and self._tries(found, most):
                return True
            self._complain(move)
        elif self.idle == self._patience():
            self._complain(move)
        return False

    def _tries(self, move: Move, most: float) -> bool:
        """Make a move if it works, aiming first for where the way leads on from its target."""
        is_on_ground = not move.boards and self.spots.at(move.target).kind == platforms.GROUND
        if is_on_ground and self.field is not None and self.field.cost(move.target) < INF:
            onward = Move(
                move.launch, move.first, move.switch, self._onward_x(move.target), move.climb
            )
            best = min(most, self.field.cost(move.target) + AS_CHEAP)
            if self.rehearsal.works(self, onward, self.spot, self.field, best):
                return self._set_off(onward)
        field = self.field if most < INF else None
        return self.rehearsal.works(self, move, self.spot, field, most) and self._set_off(move)

    def _set_off(self, move: Move) -> bool:
        self.begin(move, self.spot)
        self.spot, self.is_flying, self.is_asleep = self.rehearsal.landing, True, False
        self._fly_on()
        return True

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
        if self.idle % RETRY == 0:
            must = spot.lift.is_perilous and not self.rehearsal.is_safe_to_ride(
                self, spot.index, FORESIGHT
            )
            most = self.field.cost(spot.index) if leaves else 0.0
            for move in spot.moves if leaves else []:
                total = self.spots.cost_of(move) + self.field.cost(move.target)
                is_due = move.boards or self.rehearsal.is_due(self, move)
                if total <= most + ANY_EXIT and is_due and self._tries(move, most):
                    return
            if must:
                found = self.rehearsal.improvise(self, spot.index, self.field, INF)
                if found is not None and self._tries(found, INF):
                    return
        if leaves and self.idle == self._patience():
            for move in spot.moves:
                if move.target == self.field.next_to(spot.index):
                    self._complain(move)
        self.is_done = not leaves and self.field is not None and self.field.cost(spot.index) < INF
        if self.is_done and self.quest.is_body and not self.quest.is_threat and not self.is_met():
            self.go(
                self.towards(
                    min(
                        max(self.quest.x, spot.lift.left + self.level.width),
                        spot.lift.right - self.level.width,
                    )
                )
            )
        elif not self.ride(spot.lift) or (
            self.support is not None and self.ridden() is not spot.lift
        ):
            self._lose_footing()

    def _complain(self, move: Move) -> None:
        self.spots.penalties[move] = min(
            2 * self.spots.penalties.get(move, LET_DOWN / 2), 1 / AS_CHEAP
        )
        self.has_complaint = True

    def _patience(self) -> int:
        """Return the ticks for which it may get no farther before something is wrong."""
        longest = 0.0
        for lift in self.level.lifts:
            reach = 2 * self.level.stride
            if lift.sweeps(self.x - reach, self.y - reach, self.x + reach, self.y + reach):
                longest = max(longest, lift.lap)
        return PATIENCE + int(LAPS_WAITED * longest)

    def is_met(self) -> bool:
        was_met = self.status == platforms.ARRIVED
        return self.quest is not None and self.quest.is_met(self.x, self.y, self.within, was_met)

    def _judge(self) -> None:
        quest = self.quest
        if quest is None:
            return
        is_settled = self.spot >= 0 and not self.is_flying
        has_way = self.field is not None and self.field.reaches
        is_there = self.is_done and has_way and (quest.is_threat or not quest.is_body)
        if self.y < self.level.bottom:
            self.status = platforms.CUT_OFF
        elif is_there or ((is_settled or quest.is_body) and self.is_met()):
            self.status, self.idle = platforms.ARRIVED, 0
        elif self.is_done and (not has_way or self.idle > WAITS_BELOW):
            self.status = platforms.CUT_OFF
        elif self.idle > PATIENCE and self.idle > self._patience():
            self.status = platforms.HELD_UP if self.spot >= 0 else platforms.CUT_OFF
        elif self.field is None and not (self.status == platforms.ARRIVED and quest.is_body):
            return  # Until it has a way again, things stand as they did.
        elif has_way or self.status != platforms.CUT_OFF:
            self.status = platforms.UNDER_WAY

    def _show(self, dx: float, dy: float) -> None:
        """Bring its pose and its `action` up to date."""
        pose, kind = self.pose, self.spots.at(self.spot).kind if self.spot >= 0 else platforms.GONE
        pose.x, pose.y, pose.rise = self.x, self.y, self.vy
        self.last_dx, self.last_dy = dx, dy
        pose.moved_x += dx  # Its rise is left out, so that it only ever faces left or right.
        pose.hopped |= dy != 0
        is_aloft = self.is_flying or self.spot < 0
        if (
            self.kinds & platforms.LADDER
            and (kind == platforms.RUNG or is_aloft)
            and self.support is None
        ):
            self.action = platforms.CLIMBS
        elif is_aloft and self.vy > 0:
            self.action = platforms.JUMPS
        elif is_aloft and self.support is None and not self.can_jump():
            self.action = platforms.FALLS
        elif kind == platforms.RIDE and not is_aloft:
            self.action = platforms.RIDES
        else:
            self.action = platforms.WALKS if dx != 0 and not pose.shoved else platforms.STANDS


def tick_all(runners: list[Runner]) -> None:
    for runner in runners:
        runner.tick()


def with_news(runners: list[Runner]) -> list[Runner]:
    """Return those whose status is not the one last `told`, or who have a complaint."""
    found = []
    for runner in runners:
        if runner.status != runner.told or runner.has_complaint:
            found.append(runner)
    return found


def first_without_way(runners: list[Runner], quest: Quest) -> int:
    """Return the spot of one for whom neither a quest's field nor a stand-in will do, if any."""
    for runner in runners:
        if runner.spot >= 0 and quest.field.cost(runner.spot) == INF:
            field = quest.stand_ins.get(runner.spots.at(runner.spot).chain)
            is_safe = quest.is_threat and runner.is_met()
            if not is_safe and (field is None or field.cost(runner.spot) == INF):
                return runner.spot
    return platforms.NOWHERE
