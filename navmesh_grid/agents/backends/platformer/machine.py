"""PlatformMachine: the changes of state that a runner's news calls for."""

from __future__ import annotations

import random
from typing import NamedTuple

from navmesh_grid.agents.backends.platformer.level_state import LevelState
from navmesh_grid.agents.backends.platformer.lift_places import LiftPlace
from navmesh_grid.agents.bodies import BodyAdapter
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.options.options import Options
from navmesh_grid.agents.orders.approach import Approach, ApproachBody
from navmesh_grid.agents.orders.chase import Chase
from navmesh_grid.agents.orders.flee import Flee
from navmesh_grid.agents.orders.follow import Follow
from navmesh_grid.agents.orders.lists import ChaseNearest, FleeAll
from navmesh_grid.agents.orders.move_to import MoveTo
from navmesh_grid.agents.orders.on_sight import ChaseOnSight
from navmesh_grid.agents.orders.order import RETRY, BodyOrder, Order, split_map
from navmesh_grid.agents.orders.pace import Pace
from navmesh_grid.agents.orders.patrol import Patrol
from navmesh_grid.agents.orders.wander import Wander
from navmesh_grid.agents.roster import Roster
from navmesh_grid.agents.state_machine import StateMachine
from navmesh_grid.agents.states import AgentState, Phase
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.running.runner import Runner
from navmesh_grid.platforms import ground

_ORDERS = (MoveTo, Chase, Flee, Patrol, Wander, Pace, Follow, Approach, ApproachBody)
_GIVERS = (ChaseNearest, FleeAll, ChaseOnSight)  # These give other orders.
_STATES = {
    platforms.UNDER_WAY: AgentState.MOVING,
    platforms.ARRIVED: AgentState.ARRIVED,
    platforms.CUT_OFF: AgentState.NO_PATH,
}
_STATUSES = {state: status for status, state in _STATES.items()}
_STATUSES[AgentState.STUCK] = platforms.UNDER_WAY
_STATES[platforms.NEARBY] = AgentState.MOVING
_SECONDS_PER_LEG = 10e-6


class PlatformAgent(NamedTuple):
    """Where an agent is, and what moves it."""

    member: Member
    level: LevelState
    runner: Runner

    @property
    def position(self) -> Point:
        return self.runner.x, self.runner.y

    @property
    def adapter(self) -> BodyAdapter:
        return self.member.adapter

    def run_end(self, start: Point, way: Point, most: float, front: float) -> Point:
        """As `Traveller.run_end`."""
        return ground.run_end(self.level.graph, start, round(way[0]), most)

    def place_on_lift(self, share: float) -> LiftPlace | None:
        return LiftPlace.under(self.level.graph, self.position, share)


def check_kind(kind: str, options: Options) -> None:
    """Raise if a platformer's agent is given a kind of order that is only for top-down agents."""
    if all(kind != each.kind for each in (*_ORDERS, *_GIVERS)):
        options.check_top_down(kind)


def check_order(order: Order, options: Options) -> None:
    check_kind(order.kind, options)
    if isinstance(order, Chase | ChaseNearest | ChaseOnSight) and order.options.see_through:
        options.check_top_down("see_through")
    if isinstance(order, Pace) and order.axis == "y":
        options.check_top_down('axis="y"')
    if isinstance(order, ChaseOnSight):
        for each in order.parts():
            check_order(split_map(each)[0], options)


class PlatformMachine(StateMachine):
    """A runner judges for itself how things stand, so there is no phase PLANNING or HOLDING.

    Through a pause it keeps its last goal, and so goes back if it is knocked away.
    """

    def __init__(
        self, roster: Roster, agents: dict[int, PlatformAgent], chance: random.Random
    ) -> None:
        super().__init__(roster, chance)
        self._agents = agents

    def stop(self, member: Member) -> None:
        self.end_order(member)
        _, level, runner = self._agents[member.number]
        level.leave(runner)

    def resume(self, member: Member) -> None:
        if self.recall(member):
            member.phase = Phase.NEW
            self.new[member] = None

    def revision_of(self, member: Member) -> int:
        return self._agents[member.number].level.graph.repairs.revision

    def allow_for_waiting(self, member: Member, now: float) -> None:
        """An agent is not stuck while it is stunned, or waits for a route, a lift or a saw."""
        _, level, runner = self._agents[member.number]
        is_planning = runner.field is None and level.is_searching_for(runner)
        if member.phase is Phase.NEW or is_planning or runner.pace == 0:
            self.restart_progress(member)
        member.adapter.progress.allow(runner.longest_wait() / platforms.TICKS_PER_SECOND)

    def choose_leg(self, member: Member) -> float:
        """Set an agent off on its next leg. Return the estimated time that this took."""
        (_, level, runner), order = self._agents[member.number], member.order
        assert isinstance(order, _ORDERS)
        self.watch_new_order(member)
        leg = order.leg(level, self._agents[member.number])
        is_after_agent = self._roster.member_of(leg.target.body) is not None
        is_solid = not is_after_agent and level.graph.watch.is_solid(member.adapter.body)
        level.join(runner, leg.target, leg.distances, _STATUSES[member.state], is_solid)
        is_at_end = member.state in (AgentState.ARRIVED, AgentState.NO_PATH)
        member.leg, member.order = leg, leg.during or order
        member.phase = Phase.AT_END if is_at_end else Phase.UNDER_WAY
        return _SECONDS_PER_LEG + order.effort

    def review_targets(self, level: LevelState) -> None:
        """After an edit, have the orders whose legs no longer suit a level choose again."""
        for agent in self._agents.values():
            leg = agent.member.leg
            if agent.level is level and leg and leg.target.is_outdated(level, agent):
                self.start_over(agent.member)

    def handle(self, agent: PlatformAgent, now: float) -> None:
        """Act on a change of a runner's status."""
        member, level, runner = agent
        runner.told, state, leg = runner.status, _STATES[runner.status], member.leg
        if member.phase not in (Phase.UNDER_WAY, Phase.AT_END) or leg is None:
            return
        if state is AgentState.MOVING:
            if isinstance(member.order, BodyOrder):
                member.returns = runner.status == platforms.NEARBY
            else:
                member.returns |= member.state is AgentState.ARRIVED
            self.change(member, Phase.UNDER_WAY, state)
        elif member.returns and state is AgentState.ARRIVED:
            self.come_back(member)
        elif leg.then is None or runner.y < level.graph.level.bottom:
            self.change(member, Phase.AT_END, state)
        else:
            pause = leg.pause if state is AgentState.ARRIVED else max(leg.pause, RETRY)
            self.pause(member, leg.then, now + pause, state)
