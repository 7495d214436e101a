"""Runner: a body that plays its ticks, and says whether it has arrived."""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.locomotion.pose import Pose
from navmesh_grid.kernels.platforms.field import Field
from navmesh_grid.kernels.platforms.running.follower import (
    GIVES_UP,
    PATIENCE,
    TRIES_EVERY,
)
from navmesh_grid.kernels.platforms.running.goal import PlatformGoal
from navmesh_grid.kernels.platforms.running.ranges import RunnerRange
from navmesh_grid.kernels.platforms.running.rehearsal import Rehearsal
from navmesh_grid.kernels.platforms.running.seeker import SlotSeeker
from navmesh_grid.kernels.platforms.running.spacing import Spacing

OUT_OF_SIGHT = 2000.0  # World units below the level, where a runner that has fallen off stops.
WAITS_BELOW = 90  # Ticks for a target that is above it to come down.


class Runner(SlotSeeker):
    """The whole of a platformer's agent.

    Attributes:
        told: The last `status` that the crowd has taken note of.
        faced_x: With `faced_y`, where its target was when it last turned to that.
    """

    def __init__(self, rehearsal: Rehearsal, pose: Pose, spacing: Spacing) -> None:
        SlotSeeker.__init__(self, rehearsal, pose, spacing)
        self.set_goal(None, platforms.UNDER_WAY)

    def set_goal(self, reach: RunnerRange | None, status: int) -> None:
        self.seek(reach, status)
        self.told, self.faced_x, self.faced_y = status, INF, INF

    def restart(self, x: float, y: float) -> None:
        """Take note that the game has put it somewhere."""
        if self.is_flying:
            self.idle = 0  # It has only just lost its way, so it looks hard for a landing.
        self.shift(x, y)
        self.least, self.stance.claim = INF, platforms.NO_CLAIM

    def take_stance(self) -> None:
        """Before a tick, find a spot and a field if it lacks them, and let the others know."""
        if self.pose.push_for == 0 and self.y >= self.level.bottom:
            if self.kinds & platforms.HAZARD and not self.is_flying:
                self.lose_footing()
            if self.spot < 0:
                field = None if self.goal is None or self.pace == 0 else self.goal.field
                self.recover(field, self.idle < TRIES_EVERY or self.idle % GIVES_UP == 0)
            self._choose_field()
        spot = self.spots.at(self.spot) if self.spot >= 0 else None
        self.stance.put(self.x, self.y, spot, self.is_flying)
        self.stance.pace = self.pace
        self.stance.cost = INF if self.field is None else self.field.cost(self.spot)

    def tick(self) -> None:
        x, y, was_at, was_done = self.x, self.y, self.spot, self.is_done
        self.is_done, self.is_backing, self.waits_in_vain, self.pressed = False, False, False, 0.0
        self.pose.stop_waiting(self.pose.wait_reason)
        if self.pose.push_for > 0:
            if self.pose.shoves:
                self.spacing.shove(self.stance, self.stride_of_push())
            self.be_shoved()
            self.least, self.idle = INF, 0
        elif self.y < self.level.bottom:
            self.lose_footing()
            if self.y > self.level.bottom - OUT_OF_SIGHT:
                self.go(0.0)
        elif self.is_flying:
            self.fly_on(self.field)
        elif self.spot < 0:
            self.steer(self.x, self.y)
        else:
            self.get_on(self.spots.at(self.spot))
        self.idle = 0 if self.spot != was_at or self.is_done != was_done else self.idle + 1
        self.watch_progress(self.is_done or self.has_caught() or self.pace == 0)
        self.show(self.x - x, self.y - y)
        self._judge()
        self._show_stance()

    def _choose_field(self) -> None:
        if self.goal is None or self.spot < 0:
            return
        field: Field | None = self.goal.field
        if field is None or field.cost(self.spot) == INF:
            field = self.goal.fallbacks.get(self.spots.at(self.spot).chain)
        if field is not None and field is not self.field and field.cost(self.spot) < INF:
            self.is_fresh |= self.field is None or self.is_done
            self.field, self.least = field, INF if self.goal.is_body else field.cost(self.spot)
            self.farthest = self.spot
            if self.is_flying and self.is_improvising and self.rehearsal.allowance > 0:
                self.lose_footing()
                self.recover(field, True)
                self.is_improvising = False

    def _show_stance(self) -> None:
        """End a tick: tell the others whether it stands, and turn to a target that it is by."""
        stance, goal = self.stance, self.goal
        is_on_chain = self.spot >= 0 and not self.is_flying
        stance.sense, stance.is_done = stance.sense * is_on_chain, self.is_done
        stance.is_cut_off = self.status == platforms.CUT_OFF
        if not (is_on_chain and stance.sense == 0 and self.pressed == 0):
            stance.claim = platforms.NO_CLAIM
        elif stance.claim != stance.purpose:
            stance.claim, stance.since = stance.purpose, self.spacing.now
        if goal is None or self.pace == 0 or not self.range.pursues():
            return
        if not (
            self.is_backing or (stance.claim == platforms.AT_TARGET and self.field is not None)
        ):
            self.faced_x = INF
        elif self.is_backing or goal.x != self.faced_x or goal.y != self.faced_y:
            self.faced_x, self.faced_y, self.pose.is_looking = goal.x, goal.y, True
            self.pose.look_x, self.pose.look_y = goal.x, goal.y

    def _judge(self) -> None:
        goal, reach = self.goal, self.range
        if goal is None:
            return
        is_settled = self.spot >= 0 and not self.is_flying
        has_way = self.field is not None and self.field.reaches
        # Only a body that is being chased can be elsewhere than at the end of the way to it.
        is_there = self.is_done and has_way and not reach.pursues()
        is_adrift = self.spot < 0 and self.idle > PATIENCE
        is_adrift = is_adrift and (
            self.kinds & platforms.HAZARD != 0 or self.idle > self.longest_wait()
        )
        has_lost_target = self.has_caught() and goal.is_body
        is_in_range = is_there or ((is_settled or goal.is_body) and self.is_met())
        may_back_off = self.is_backing or not is_settled or self.pace == 0
        if self.y < self.level.bottom:
            self.status = platforms.CUT_OFF
        elif is_in_range and not (may_back_off and reach.is_too_near(self.x, self.y)):
            self.status, self.idle = platforms.ARRIVED, 0
        elif self.waits_below():
            self.status = platforms.NEARBY
        elif is_adrift or (
            self.is_done and (not has_way or self.idle > WAITS_BELOW or self.waits_in_vain)
        ):
            self.status = platforms.CUT_OFF
        elif self.has_caught() and reach.is_nearby(self.x, self.y):
            self.status = platforms.NEARBY
        elif self.field is None and not has_lost_target:
            return  # Until it has a way again, things stand as they did.
        elif (has_way and not self.is_done) or self.status != platforms.CUT_OFF:
            self.status = platforms.UNDER_WAY


def take_stances(runners: list[Runner]) -> None:
    for runner in runners:
        runner.take_stance()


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
