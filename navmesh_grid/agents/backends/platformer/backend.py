"""PlatformBackend: the agents of a crowd that are in a platformer, and the stages of their frame."""

from __future__ import annotations

import math
import random
from typing import Literal, get_args

from navmesh_grid.agents.backends.budget import Budget
from navmesh_grid.agents.backends.platformer.level_state import LevelState
from navmesh_grid.agents.backends.platformer.machine import PlatformAgent, PlatformMachine
from navmesh_grid.agents.bodies import is_listed
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.roster import Roster
from navmesh_grid.agents.states import AgentState, Phase
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined.platforms import TICKS_PER_SECOND
from navmesh_grid.kernels.locomotion.pose import Pose
from navmesh_grid.kernels.platforms.runner import with_news
from navmesh_grid.path import Path
from navmesh_grid.platforms import PlatformNavigator, ways

Action = Literal["stand", "walk", "jump", "fall", "climb", "ride"]

_ACTIONS: tuple[Action, ...] = get_args(Action)
_MOST_TICKS = 3600  # In one frame. The rest of a longer one is dropped.
_SHARE_FOR_NEW_ORDERS = 0.5
_SPARE_LEVELS = 4  # They outlast their agents, so that each new wave does not pay for another.
_AT_ONCE = 1e-9  # Seconds.


class PlatformBackend:
    """Its runners pass through one another. To top-down agents they are bodies to keep clear of.

    Attributes:
        parts: By member's number.
    """

    def __init__(self, roster: Roster, chance: random.Random) -> None:
        self._roster = roster
        self.parts: dict[int, PlatformAgent] = {}
        self.machine = PlatformMachine(roster, self.parts, chance)
        self._level_states: dict[PlatformNavigator, LevelState] = {}
        self._owed = 0.0  # Ticks, from minus a half to a half.

    def add(self, member: Member, nav: PlatformNavigator, pose: Pose) -> None:
        if nav not in self._level_states:
            spares = [
                key for key, level_state in self._level_states.items() if not level_state.runners
            ]
            for key in spares[:-_SPARE_LEVELS]:
                del self._level_states[key]
            self._level_states[nav] = LevelState(nav)
        level_state = self._level_states[nav]
        member.adapter.progress.tile = level_state.graph.level.width  # A platformer has no tiles.
        self.parts[member.number] = PlatformAgent(member, level_state, level_state.add(pose))

    def remove(self, member: Member) -> None:
        self.machine.forget(member)
        _, level_state, runner = self.parts.pop(member.number)
        level_state.remove(runner)

    def shift(self, number: int, position: Point) -> None:
        """Take note of where the game has put a body."""
        self.parts[number].runner.restart(*position)

    def push(self, member: Member, offset: Point, seconds: float) -> None:
        runner, pose = self.parts[member.number].runner, member.adapter.pose
        if member.adapter.feet() != (pose.x, pose.y):
            runner.restart(*member.adapter.feet())
        pose.push_x, pose.push_for = pose.push_x + offset[0], max(seconds, _AT_ONCE)
        runner.kick(offset[1])

    def play(self, seconds: float, now: float, budget: Budget) -> None:
        """Plan, and play the ticks of a frame that begins `now`."""
        # Rounding to the nearest gives one tick a frame at 60 a second, though the clock jitters.
        self._owed = min(self._owed + seconds * TICKS_PER_SECOND, _MOST_TICKS)
        ticks = math.floor(self._owed + 0.5)
        self._owed -= ticks
        level_states = [
            level_state for level_state in self._level_states.values() if level_state.runners
        ]
        for level_state in level_states:
            has_lost_a_lift = level_state.catch_up(ticks)
            for runner in level_state.runners if has_lost_a_lift else ():
                runner.forget_wait()
                self.machine.restart_progress(self.parts[runner.pose.number].member)
        self.machine.wake(now + seconds)
        with budget:
            while self.machine.new and budget.allows(_SHARE_FOR_NEW_ORDERS):
                if member := self.machine.next_new():
                    budget.spent += self._begin(member)
            for level_state in level_states:
                level_state.repair(budget)
                self._track(level_state, ticks)
            for level_state in level_states:
                level_state.plan(budget)
        for level_state in level_states:
            level_state.run(ticks)
            for runner in with_news(level_state.runners):
                if runner.has_complaint:
                    runner.has_complaint = False
                    level_state.outdate_ways()
                if runner.status != runner.told:
                    self.machine.handle(self.parts[runner.pose.number], now + seconds)

    def _begin(self, member: Member) -> float:
        if member.order is not None and member.order.is_void:
            self.machine.stop(member)
            return 0.0
        return self.machine.choose_leg(member)

    def _track(self, level_state: LevelState, ticks: int) -> None:
        for group in [each for each in level_state.groups.values() if each.goal.is_body]:
            listed = is_listed(group.target.body)
            if group.listed and not listed:
                for runner in group.runners.copy():
                    member = self.parts[runner.pose.number].member
                    level_state.leave(runner)
                    if member.phase is not Phase.NEW:
                        self.machine.stop(member)
            else:
                group.listed = listed
                group.track(ticks)

    def action(self, member: Member) -> Action:
        return _ACTIONS[self.parts[member.number].runner.action]

    def velocity(self, member: Member) -> Point:
        runner = self.parts[member.number].runner
        return runner.last_dx * TICKS_PER_SECOND, runner.last_dy * TICKS_PER_SECOND

    def sees(self, member: Member, here: Point, there: Point) -> bool:
        return self.parts[member.number].level_state.graph.level.is_clear(*here, *there)

    def way(self, member: Member) -> Path | None:
        """Return what is left of the way that an agent is on."""
        _, level_state, runner = self.parts[member.number]
        if runner.field is None or runner.field.cost(runner.spot) == math.inf:
            return None
        return ways.path_down(level_state.graph, runner.field, runner.spot, runner.trace())

    def ahead(self, member: Member) -> tuple[Point, ...]:
        way = self.way(member) if member.state in (AgentState.MOVING, AgentState.STUCK) else None
        return way.points if way else ()

    def distance_left(self, member: Member) -> float:
        """Where the crowd has yet to find the way, find it now."""
        (_, level_state, runner), order = self.parts[member.number], member.order
        if member.state is AgentState.NO_PATH:
            return math.inf
        if order is None or member.state is AgentState.ARRIVED:
            return 0.0
        way = None if member.phase is Phase.NEW else self.way(member)
        if way is None and (goal := order.destination(self._roster.feet_of)):
            way = ways.path_between(level_state.graph, (runner.x, runner.y), goal)
        return way.length_from(0) if way and way.reached else math.inf
