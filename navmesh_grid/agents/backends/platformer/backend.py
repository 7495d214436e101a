"""PlatformBackend: agents that run and jump through a level, seen from the side."""

from __future__ import annotations

import math
import random
from collections import defaultdict
from collections.abc import Callable
from typing import TypeVar, get_args

from navmesh_grid.agents.backends.backend import Action, Backend, Candidate, Chosen
from navmesh_grid.agents.backends.budget import Budget
from navmesh_grid.agents.backends.ground.backend import GroundBackend
from navmesh_grid.agents.backends.platformer import why
from navmesh_grid.agents.backends.platformer.level_state import LevelState
from navmesh_grid.agents.backends.platformer.machine import PlatformAgent, PlatformMachine
from navmesh_grid.agents.bodies import is_listed, position_of
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.roster import Roster
from navmesh_grid.agents.states import AgentState, Phase
from navmesh_grid.explanations.explanation import Explanation
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined.platforms import TICKS_PER_SECOND
from navmesh_grid.kernels.platforms.field import Field
from navmesh_grid.kernels.platforms.running.runner import take_stances, tick_all, with_news
from navmesh_grid.kernels.platforms.running.spacing import Spacing
from navmesh_grid.path import Path, length_from
from navmesh_grid.platforms import PlatformNavigator, ground, ways
from navmesh_grid.platforms.graph import PlatformGraph

_ACTIONS: tuple[Action, ...] = get_args(Action)
_MOST_TICKS = 3600  # In one frame. The rest of a longer one is dropped.
_SHARE_FOR_NEW_ORDERS = 0.5
_SPARE_LEVELS = 4  # So many levels are kept without agents, for the next wave of agents to use.
_AT_ONCE = 1e-9  # Seconds.

Way = TypeVar("Way")


class PlatformBackend(Backend):
    """One `Spacing` keeps its runners apart. Top-down agents keep clear of them as fixed bodies.

    Attributes:
        agents: By member's number.
    """

    machine: PlatformMachine

    def __init__(self, roster: Roster, chance: random.Random, top_down: GroundBackend) -> None:
        self.roster, self._ground = roster, top_down
        self.agents: dict[int, PlatformAgent] = {}
        self.machine = PlatformMachine(roster, self.agents, chance)
        self._levels: dict[PlatformNavigator, LevelState] = {}
        self._spacing = Spacing(top_down.avoidance)
        self._owed = 0.0  # Ticks, from minus a half to a half.

    def add(self, member: Member) -> None:
        nav, old = member.options.platforms, member.adapter.pose
        assert nav is not None
        if nav not in self._levels:
            spares = [key for key, level in self._levels.items() if not level.runners]
            for key in spares[:-_SPARE_LEVELS]:
                del self._levels[key]
            self._levels[nav] = LevelState(nav, self._spacing)
            for agent in self.agents.values():
                self._levels[nav].graph.watch.leave_out(agent.adapter.body, 1)
        self._leave_out(member, 1)
        old.groups = self.roster.bits_of_groups(member.options.collision_groups)
        self._ground.add_fixed(member.adapter)
        level, pose = self._levels[nav], member.adapter.pose
        pose.push_x, pose.push_for, pose.rise = old.push_x, old.push_for, old.rise
        pose.shoves, member.level = old.shoves, level.graph.level
        member.adapter.gait.keep_sideways()
        member.adapter.progress.tile = level.graph.level.width  # A platformer has no tiles.
        runner = level.add(pose)
        runner.stance.identity = id(member.adapter.body)
        self.agents[member.number] = PlatformAgent(member, level, runner)
        self.follow_speed(member)
        self.follow_priority(member)

    def _leave_out(self, member: Member, step: int) -> None:
        """An enemy may be among the player's walls or hazards, but other agents must ignore it."""
        for level in self._levels.values():
            level.graph.watch.leave_out(member.adapter.body, step)

    def follow_speed(self, member: Member) -> None:
        (_, level, runner), speed = self.agents[member.number], member.options.speed
        full = level.graph.level.speed
        is_full = speed is None or math.isclose(speed, full * TICKS_PER_SECOND)
        runner.pace = full if is_full else member.options.top_speed / TICKS_PER_SECOND
        if speed == 0:
            self.machine.excuse(member)

    def follow_priority(self, member: Member) -> None:
        self.agents[member.number].runner.stance.priority = member.options.priority

    def remove(self, member: Member) -> None:
        self.machine.forget(member)
        _, level, runner = self.agents.pop(member.number)
        level.remove(runner)
        member.level = None
        self._leave_out(member, -1)
        self._ground.remove_fixed(member.adapter)

    def note_moved(self, member: Member, feet: Point) -> None:
        self._ground.mover.place(member.adapter.pose, feet)
        self.agents[member.number].runner.restart(*feet)
        self.machine.note_move(member)

    def push(self, member: Member, offset: Point, seconds: float) -> None:
        runner, pose = self.agents[member.number].runner, member.adapter.pose
        if member.adapter.feet() != (pose.x, pose.y):
            runner.restart(*member.adapter.feet())
        pose.push_x, pose.push_for = pose.push_x + offset[0], max(seconds, _AT_ONCE)
        runner.kick(offset[1])

    def find_nearest(self, members: list[Member], bodies: list[Candidate], chosen: Chosen) -> None:
        """A level has few spots, so this is done at once."""
        listed = {id(each.body) for each in bodies}
        groups = defaultdict[tuple[LevelState, Member | None], list[PlatformAgent]](list)
        for agent in (self.agents[member.number] for member in members):
            is_listed_itself = id(agent.adapter.body) in listed
            groups[agent.level, agent.member if is_listed_itself else None].append(agent)
        for (level, _), agents in groups.items():
            others = [each.body for each in bodies if each.body is not agents[0].adapter.body]
            points = [position_of(body, "body") for body in others]
            starts = [level.graph.finder.landing(*agent.position, 0.0, 0.0) for agent in agents]
            for agent, index in zip(
                agents, ground.nearest_of(level.graph, starts, points), strict=True
            ):
                chosen(agent.member, None if index is None else others[index])

    def note_other_threats(self, member: Member, points: list[Point], now: float) -> None:
        _, level, runner = self.agents[member.number]
        level.note_other_threats(runner, points, now)

    def advance(self, now: float, seconds: float, budget: Budget) -> None:
        if not (self.agents and seconds):
            return
        # Rounding to the nearest gives one tick a frame at 60 a second, though the clock jitters.
        self._owed = min(self._owed + seconds * TICKS_PER_SECOND, _MOST_TICKS)
        ticks = math.floor(self._owed + 0.5)
        self._owed -= ticks
        levels = [level for level in self._levels.values() if level.runners]
        for level in levels:
            has_lost_a_lift = level.catch_up(ticks)
            for runner in level.runners if has_lost_a_lift else ():
                runner.forget_wait()
                self.machine.restart_progress(self.agents[runner.pose.number].member)
        self.machine.wake(now + seconds)
        budget.renew()
        self._start_legs(budget)
        with budget:
            for level in levels:
                if level.repair(budget):
                    self.machine.review_targets(level)
                self._track(level, ticks)
            budget.renew()  # One slice of a repair may have taken all of a small budget.
            for level in levels:
                level.plan(budget)
        self._run(levels, ticks)

    def _run(self, levels: list[LevelState], ticks: int) -> None:
        self._spacing.begin_frame()
        for tick in range(1, ticks + 1):
            for level in levels:
                level.graph.show_lifts(tick, ticks)
                take_stances(level.runners)
            self._spacing.begin_tick()
            for level in levels:
                tick_all(level.runners)

    def settle(self, now: float) -> None:
        for level in self._levels.values():
            for runner in with_news(level.runners):
                if runner.has_complaint:
                    runner.has_complaint = False
                    level.outdate_fields()
                if runner.status != runner.told:
                    self.machine.handle(self.agents[runner.pose.number], now)

    def start_next_legs(self, now: float, budget: Budget) -> bool:
        if woken := self.machine.wake(now):
            self._start_legs(budget)
        return bool(woken)

    def _start_legs(self, budget: Budget) -> None:
        with budget:
            while self.machine.new and budget.allows(_SHARE_FOR_NEW_ORDERS):
                if member := self.machine.next_new():
                    budget.spent += self._begin(member)

    def _begin(self, member: Member) -> float:
        if member.order is not None and member.order.is_void:
            self.machine.drop_target(member)
            return 0.0
        return self.machine.choose_leg(member)

    def _track(self, level: LevelState, ticks: int) -> None:
        for group in [each for each in level.groups.values() if each.target.body is not None]:
            listed = is_listed(group.target.body)
            if group.listed and not listed:
                for runner in group.runners.copy():
                    member = self.agents[runner.pose.number].member
                    level.leave(runner)
                    if member.phase is not Phase.NEW:
                        self.machine.drop_target(member)
            else:
                group.listed = listed
                group.track(ticks)

    def action(self, member: Member) -> Action:
        return _ACTIONS[self.agents[member.number].runner.action]

    def velocity(self, member: Member) -> Point:
        runner = self.agents[member.number].runner
        return runner.last_dx * TICKS_PER_SECOND, runner.last_dy * TICKS_PER_SECOND

    def place_to_save(self, member: Member) -> Point:
        return position_of(member.adapter.body, member.adapter.name)

    def is_planning(self, member: Member) -> bool:
        _, level, runner = self.agents[member.number]
        awaits_field = runner.field is None and level.is_searching_for(runner)
        return awaits_field or member.phase in (Phase.NO_ORDER, Phase.NEW)

    def falls_short(self, member: Member) -> bool:
        field = self.agents[member.number].runner.field
        return field is not None and not field.reaches

    def why_no_way(self, member: Member) -> Explanation:
        return why.why_no_way(self.agents[member.number], self.roster)

    def why_waiting(self, member: Member) -> Explanation | None:
        return why.why_waiting(self.agents[member.number])

    def path(self, member: Member) -> Path | None:
        return self._way_down(member, ways.path_down)

    def waypoints(self, member: Member) -> tuple[Point, ...]:
        is_going = member.state in (AgentState.MOVING, AgentState.STUCK)
        trail = self._way_down(member, ways.trail_down) if is_going else None
        return tuple(trail.points) if trail else ()

    def _way_down(
        self, member: Member, make: Callable[[PlatformGraph, Field, int, list[Point]], Way]
    ) -> Way | None:
        _, level, runner = self.agents[member.number]
        if runner.field is None or runner.field.cost(runner.spot) == math.inf:
            return None
        return make(level.graph, runner.field, runner.spot, runner.trace())

    def distance_left(self, member: Member) -> float:
        """If the crowd has yet to find the route, find it now."""
        (_, level, runner), order = self.agents[member.number], member.order
        if member.state is AgentState.NO_PATH:
            return math.inf
        if order is None or member.state in (AgentState.ARRIVED, AgentState.IDLE):
            return 0.0
        if member.phase is not Phase.NEW and (trail := self._way_down(member, ways.trail_down)):
            return math.inf if self.falls_short(member) else trail.length
        goal = order.destination(self.roster.feet_of)
        path = goal and ways.path_between(level.graph, (runner.x, runner.y), goal)
        return length_from(path, 0) if path and path.reached else math.inf
