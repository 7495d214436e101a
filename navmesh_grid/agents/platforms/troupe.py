"""Troupe: the agents of a crowd that are in a platformer, and the stages of their frame."""

from __future__ import annotations

import math
import random
from typing import Literal, get_args

from navmesh_grid.agents.bodies import is_listed
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.planning.budget import Budget
from navmesh_grid.agents.platforms.machine import Part, PlatformMachine
from navmesh_grid.agents.platforms.stage import Stage
from navmesh_grid.agents.roster import Roster
from navmesh_grid.agents.states import AgentState, Phase
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.crowd.pose import Pose
from navmesh_grid.kernels.inlined.platforms import TICKS_PER_SECOND
from navmesh_grid.kernels.platforms.runner import with_news
from navmesh_grid.path import Path
from navmesh_grid.platforms import PlatformNavigator, ways

Action = Literal["stand", "walk", "jump", "fall", "climb", "ride"]

_ACTIONS: tuple[Action, ...] = get_args(Action)
_MOST_TICKS = 3600  # In one frame. The rest of a longer one is dropped.
_SHARE_FOR_NEW_ORDERS = 0.5
_SPARE_STAGES = 4  # They outlast their agents, so that each new wave does not pay for another.
_AT_ONCE = 1e-9  # Seconds.


class Troupe:
    """Its runners pass through one another. To top-down agents they are bodies to keep clear of.

    Attributes:
        parts: By member's number.
    """

    def __init__(self, roster: Roster, chance: random.Random) -> None:
        self._roster = roster
        self.parts: dict[int, Part] = {}
        self.machine = PlatformMachine(roster, self.parts, chance)
        self._stages: dict[PlatformNavigator, Stage] = {}
        self._owed = 0.0  # Ticks, from minus a half to a half.

    def add(self, member: Member, nav: PlatformNavigator, pose: Pose) -> None:
        if nav not in self._stages:
            spares = [key for key, stage in self._stages.items() if not stage.runners]
            for key in spares[:-_SPARE_STAGES]:
                del self._stages[key]
            self._stages[nav] = Stage(nav)
        stage = self._stages[nav]
        member.link.progress.tile = stage.graph.level.width  # A platformer has no tiles.
        self.parts[member.number] = Part(member, stage, stage.add(pose))

    def remove(self, member: Member) -> None:
        self.machine.forget(member)
        _, stage, runner = self.parts.pop(member.number)
        stage.remove(runner)

    def shift(self, number: int, position: Point) -> None:
        """Take note of where the game has put a body."""
        self.parts[number].runner.restart(*position)

    def push(self, member: Member, offset: Point, seconds: float) -> None:
        runner, pose = self.parts[member.number].runner, member.link.pose
        if member.link.feet() != (pose.x, pose.y):
            runner.restart(*member.link.feet())
        pose.push_x, pose.push_for = pose.push_x + offset[0], max(seconds, _AT_ONCE)
        runner.kick(offset[1])

    def play(self, seconds: float, now: float, budget: Budget) -> None:
        """Plan, and play the ticks of a frame that begins `now`."""
        # Rounding to the nearest gives one tick a frame at 60 a second, though the clock jitters.
        self._owed = min(self._owed + seconds * TICKS_PER_SECOND, _MOST_TICKS)
        ticks = math.floor(self._owed + 0.5)
        self._owed -= ticks
        stages = [stage for stage in self._stages.values() if stage.runners]
        for stage in stages:
            has_lost_a_lift = stage.catch_up(ticks)
            for runner in stage.runners if has_lost_a_lift else ():
                runner.forget_wait()
                self.machine.restart_progress(self.parts[runner.pose.number].member)
        self.machine.wake(now + seconds)
        with budget:
            while self.machine.new and budget.allows(_SHARE_FOR_NEW_ORDERS):
                if member := self.machine.next_new():
                    budget.spent += self._begin(member)
            for stage in stages:
                stage.repair(budget)
                self._track(stage, ticks)
            for stage in stages:
                stage.plan(budget)
        for stage in stages:
            stage.run(ticks)
            for runner in with_news(stage.runners):
                if runner.has_complaint:
                    runner.has_complaint = False
                    stage.outdate_ways()
                if runner.status != runner.told:
                    self.machine.handle(self.parts[runner.pose.number], now + seconds)

    def _begin(self, member: Member) -> float:
        if member.order is not None and member.order.is_void:
            self.machine.stop(member)
            return 0.0
        return self.machine.choose_leg(member)

    def _track(self, stage: Stage, ticks: int) -> None:
        for pursuit in [each for each in stage.pursuits.values() if each.quest.is_body]:
            listed = is_listed(pursuit.target.body)
            if pursuit.listed and not listed:
                for runner in pursuit.runners.copy():
                    member = self.parts[runner.pose.number].member
                    stage.leave(runner)
                    if member.phase is not Phase.NEW:
                        self.machine.stop(member)
            else:
                pursuit.listed = listed
                pursuit.track(ticks)

    def action(self, member: Member) -> Action:
        return _ACTIONS[self.parts[member.number].runner.action]

    def velocity(self, member: Member) -> Point:
        runner = self.parts[member.number].runner
        return runner.last_dx * TICKS_PER_SECOND, runner.last_dy * TICKS_PER_SECOND

    def sees(self, member: Member, here: Point, there: Point) -> bool:
        return self.parts[member.number].stage.graph.level.is_clear(*here, *there)

    def way(self, member: Member) -> Path | None:
        """Return what is left of the way that an agent is on."""
        _, stage, runner = self.parts[member.number]
        if runner.field is None or runner.field.cost(runner.spot) == math.inf:
            return None
        return ways.path_down(stage.graph, runner.field, runner.spot, runner.trace())

    def ahead(self, member: Member) -> tuple[Point, ...]:
        way = self.way(member) if member.state in (AgentState.MOVING, AgentState.STUCK) else None
        return way.points if way else ()

    def distance_left(self, member: Member) -> float:
        """Where the crowd has yet to find the way, find it now."""
        (_, stage, runner), order = self.parts[member.number], member.order
        if member.state is AgentState.NO_PATH:
            return math.inf
        if order is None or member.state is AgentState.ARRIVED:
            return 0.0
        way = None if member.phase is Phase.NEW else self.way(member)
        if way is None and (goal := order.destination(self._roster.feet_of)):
            way = ways.path_between(stage.graph, (runner.x, runner.y), goal)
        return way.length_from(0) if way and way.reached else math.inf
