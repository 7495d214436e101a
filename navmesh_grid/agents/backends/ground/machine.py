"""GroundMachine: the state machine of top-down agents."""

from __future__ import annotations

import math
import random
from collections.abc import Callable
from typing import Any

from navmesh_grid.agents.backends.ground.goal_group import GoalGroup
from navmesh_grid.agents.backends.ground.ground_agent import GroundAgent
from navmesh_grid.agents.backends.ground.mover import Mover, MoveRequest
from navmesh_grid.agents.backends.ground.planner import SECONDS_PER_GLANCE, Planner
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.orders.behaviour import Decision
from navmesh_grid.agents.orders.order import (
    RETRY,
    SLACK,
    THREAT_MOVES,
    BodyOrder,
    Leg,
    Locate,
    Order,
    Outlook,
    spot,
)
from navmesh_grid.agents.roster import Roster
from navmesh_grid.agents.state_machine import StateMachine
from navmesh_grid.agents.states import AgentState, Phase
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import codes

_MOVING, _ARRIVED, _NO_PATH = AgentState.MOVING, AgentState.ARRIVED, AgentState.NO_PATH
_STUCK, _NEW, _PLANNING, _UNDER_WAY = AgentState.STUCK, Phase.NEW, Phase.PLANNING, Phase.UNDER_WAY
_SECONDS_PER_GROUP = 8e-6  # What founding one is reckoned to take.
_TRIED_LATELY = 3.0  # Seconds. An agent that got a route this lately is not waiting for one.
_SAME_GOAL = 2.0  # In tiles.
_NO_OFFSET = 0.0, 0.0
_BETWEEN_LEGS = (Phase.NO_ORDER, Phase.PAUSED, Phase.HOLDING)
_ROUTED = (Phase.UNDER_WAY, Phase.AT_END)


class GroundMachine(StateMachine):
    """It acts on what the planner and the mover report, and tells them of each change it makes."""

    def __init__(
        self, roster: Roster, planner: Planner, mover: Mover[Any], chance: random.Random
    ) -> None:
        super().__init__(roster, chance)
        self._planner, self._agents, self._mover = planner, planner.agents, mover
        self._unwatched: dict[GroundAgent, None] = {}  # See `check_unwatched`.

    def stand(self, agent: GroundAgent, state: AgentState) -> None:
        """Have an agent wait where it is, in some state."""
        if agent.member.phase is not Phase.HOLDING:
            self._hold(agent)
        self.change(agent.member, Phase.HOLDING, state)

    def stop(self, member: Member) -> None:
        if member.order is None:
            return
        self.end_order(member)
        agent = self._agents[member.number]
        self._planner.leave(agent)
        self._mover.halt(agent.pose)
        member.adapter.gait.halt()
        agent.goal = agent.path = None

    def resume(self, member: Member) -> None:
        agent = self._agents[member.number]
        pose = agent.pose
        if not self.recall(member) or member.order is None:
            return
        starts_again = member.phase is _NEW or member.order.has_behaviour or _may_travel(member)
        if starts_again or self._roster.is_abroad(member):
            self.new[member] = None
            member.phase = _NEW
        else:
            leg = member.leg or member.order.leg(agent.binding, agent.position)
            # A body is not read here, in case that is what raised. The next frame tracks it.
            target = self._roster.adapter_of(leg.target.body) or member.adapter
            group = self._join(agent, leg, lambda body: (target.pose.x, target.pose.y))
            if member.phase is Phase.AT_END and member.state is _NO_PATH and group.target.point:
                agent.goal = group.fallback(pose.cell) if pose.cell >= 0 else None
                self._planner.replan(agent)
            elif member.phase is Phase.AT_END and group.target.point:
                agent.goal, agent.reaches = group.goal, True
                self._mover.halt(pose, group.goal)
            else:
                self._plan_anew(agent, member.state)

    def give(self, member: Member, order: Order, name: str | None, restarts: bool) -> None:
        """An agent stays `STUCK` if it is sent to much the same place."""
        was_stuck = member.state is _STUCK
        super().give(member, order, name, restarts)
        if was_stuck and self._has_same_goal(self._agents[member.number]):
            member.state = _STUCK

    def watch_new_order(self, agent: GroundAgent) -> None:
        """Restart an agent's monitor, unless it is already going to much the same place."""
        member, progress = agent.member, agent.member.adapter.progress
        is_let_off = progress.is_stuck and member.state is _MOVING
        if progress.is_running and not is_let_off and self._has_same_goal(agent):
            progress.forget_ground()
        else:
            agent.routed_at = None
            self.restart_progress(member)

    def _has_same_goal(self, agent: GroundAgent) -> bool:
        order, group = agent.member.order, agent.group
        point = order and group and order.destination(self._roster.feet_of)
        if not (point and group):
            return False
        return math.dist(point, group.point) < _SAME_GOAL * agent.binding.plan.tile

    def await_leg(self, agent: GroundAgent) -> None:
        """Drop an agent's last leg, until a behaviour or a route across maps gives the next."""
        self._planner.leave(agent)
        agent.member.leg, agent.member.phase = None, _PLANNING

    def send_home(self, member: Member, home: Point) -> None:
        """Have a top-down agent that is between legs walk to where it belongs."""
        if (agent := self._agents.get(member.number)) and member.phase in _BETWEEN_LEGS:
            self._planner.join(agent, spot(home), home)
            self._planner.replan(agent)

    def choose_leg(
        self,
        agent: GroundAgent,
        now: float,
        locate: Locate,
        start_behaviour: Callable[[GroundAgent, float], None],
    ) -> float:
        """Ask an agent's order for its next leg, and set the agent off if the route is ready.

        Return the seconds that this is reckoned to take.
        """
        member, order = agent.member, agent.member.order
        assert order is not None
        if order.has_behaviour:
            self.await_leg(agent)
            start_behaviour(agent, now)
            return SECONDS_PER_GLANCE + order.effort
        leg = order.leg(agent.binding, agent.position)
        group = self._join(agent, leg, locate)
        if member.state is _MOVING and self._planner.take_field(agent, group):
            request = MoveRequest(
                agent, group, group.goal, within=leg.within, start_at=member.start_at
            )
            self._mover.follow(request)
            member.phase, agent.routed_at = _UNDER_WAY, now
            return 2 * SECONDS_PER_GLANCE + order.effort
        self._plan_anew(agent, member.state)
        return SECONDS_PER_GLANCE + order.effort + _SECONDS_PER_GROUP * (len(group.members) == 1)

    def carry_out(self, agent: GroundAgent, decision: Decision, locate: Locate) -> None:
        """Make the changes that a behaviour has decided on."""
        member = agent.member
        member.order = decision.order or member.order
        member.returns |= decision.returns
        state = decision.state
        if state is _MOVING and member.owed is _ARRIVED and member.phase is not _PLANNING:
            member.owed = None  # The end of its leg was not the arrival that it seemed.
        if decision.leg is not None:
            # An agent that was resumed at rest stays so until its first route shows it must move.
            is_first = member.leg is None and member.phase is _PLANNING
            self._join(agent, decision.leg, locate)
            self._plan_anew(agent, member.state if is_first else state or member.state)
            return
        if decision.hold and (member.phase is not Phase.HOLDING or agent.is_clear_of_walls()):
            self._hold(agent)
        if state is _ARRIVED and member.returns:
            member.state, member.returns = _ARRIVED, False
            member.adapter.progress.stop()
        elif state is not None:
            self.change(member, member.phase, state)

    def _hold(self, agent: GroundAgent) -> None:
        self._planner.leave(agent)
        self._mover.halt(agent.pose)
        agent.member.adapter.gait.halt()
        agent.member.leg, agent.member.phase = None, Phase.HOLDING

    def set_off(self, request: MoveRequest, now: float) -> None:
        """Hand the mover a route that the planner has found."""
        agent, member, state = request.agent, request.agent.member, request.agent.member.state
        homeward, request.has_arrived = member.phase in _BETWEEN_LEGS, state is _ARRIVED
        if not homeward:
            request.within = member.leg.within if member.leg and agent.reaches else 0.0
            request.start_at = member.start_at
        self._mover.follow(request)
        is_first, agent.routed_at = agent.routed_at is None, now
        if is_first:
            self.restart_progress(member)
        if request.is_detour:
            agent.detoured_at = now
        # A route for an earlier leg keeps it walking, but says nothing about the present leg.
        if agent.group is request.group and member.phase is not _NEW and not homeward:
            progress = member.adapter.progress
            leaves = state is _NO_PATH and _leads_anywhere(request)
            if leaves and agent.reaches and not (is_first and isinstance(member.order, BodyOrder)):
                progress.stop()  # A way has opened, so it is MOVING at once.
            elif leaves and not (agent.reaches or progress.is_running):
                progress.await_progress()  # It may already be as near as it can get.
            if state is _ARRIVED and not agent.reaches:
                leaves = not (is_first and self._is_in_range(agent))  # It may have been resumed.
            if state is _ARRIVED and not leaves and _is_off_its_point(agent):
                leaves = member.returns = True
            self.change(member, _UNDER_WAY, _MOVING if leaves else state)

    def handle(self, number: int, event: int, now: float) -> None:
        """Act on what the mover reports."""
        agent = self._agents.get(number)
        if agent is None:
            return
        member = agent.member
        if event == codes.SHIFTED:
            self.note_move(member)
        if member.phase in _BETWEEN_LEGS:
            self._handle_between_legs(agent, event)
        elif member.phase not in _ROUTED:
            return
        elif event == codes.ENDED:
            self._end_leg(agent)
        elif event == codes.FREED or event == codes.DISPLACED:
            if member.state is not _NO_PATH:
                is_at_point = not isinstance(member.order, BodyOrder)
                member.returns |= event == codes.DISPLACED and is_at_point
                self.change(member, _UNDER_WAY, _MOVING)
        elif event == codes.HELD_UP:
            self._planner.consider_detour(agent, now)
        elif event == codes.SHIFTED and (member.phase, member.state) == (Phase.AT_END, _ARRIVED):
            self._review_resting(agent)
        else:
            if member.state is _NO_PATH:
                agent.goal = None
            self._planner.replan(agent)
            self._planner.refresh_flight(agent)

    def revision_of(self, member: Member) -> int:
        return self._agents[member.number].binding.revision

    def allow_for_waiting(self, member: Member, now: float) -> None:
        agent = self._agents[member.number]
        has_tried = agent.routed_at is not None and now < agent.routed_at + _TRIED_LATELY
        is_planning = member.phase in (_NEW, _PLANNING) or self._planner.has_work_for(agent)
        if is_planning and not has_tried:
            agent.routed_at = None  # Only the planner has kept it waiting.
            self.restart_progress(member)

    def review_resting(self, group: GoalGroup) -> None:
        """Look again at a group's resting agents, since its target or the map has changed."""
        group.needs_review = False
        for number in group.off_field:
            self._review_resting(self._agents[number])

    def check_unwatched(self) -> None:
        """Look again at chasers that are in range at a fallback goal. The mover cannot tell."""
        agents, self._unwatched = self._unwatched, {}
        for agent in agents:
            if agent.group is not None and agent.member.state is _ARRIVED:
                self._review_resting(agent)

    def note_walled_in(self, group: GoalGroup) -> None:
        """Set off again the agents that have arrived at a point that is now in a wall."""
        for number in group.off_field:
            agent = self._agents[number]
            has_arrived = agent.member.phase is Phase.AT_END and agent.member.state is _ARRIVED
            if has_arrived and not group.target.holds(agent.position):
                self._plan_anew(agent, _MOVING)

    def lose_target(self, group: GoalGroup) -> None:
        """Stop the agents whose target has left the game, unless they have new orders."""
        for number in list(group.members):
            member = self._agents[number].member
            if member.phase is not _NEW:
                self.stop(member)

    def _handle_between_legs(self, agent: GroundAgent, event: int) -> None:
        pose, plan = agent.pose, agent.binding.plan
        if event == codes.ENDED:
            self._planner.leave(agent)
        elif event == codes.SHIFTED:
            self._planner.leave(agent)
            self._mover.halt(pose)
        elif event == codes.LOST:
            if agent.group is None:
                home = pose.home_x, pose.home_y
                if home == agent.position and not plan.floor.is_open(plan.floor.locate(*home)):
                    home = (plan.way_out(home, agent.shape) or [home])[-1]
                self._planner.join(agent, spot(home), home)
            self._planner.replan(agent)

    def _review_resting(self, agent: GroundAgent) -> None:
        member, order = agent.member, agent.member.order
        if member.phase is not Phase.AT_END or not isinstance(order, BodyOrder):
            return
        if agent.group is None or agent.group.target.body is None:
            return
        if agent.pose.is_walking():
            return
        if order.has_arrived(self._outlook(agent)):
            self.change(member, Phase.AT_END, _ARRIVED)
            _face_target(agent)
            if self._is_hopeless(agent):
                self._planner.refresh_flight(agent, THREAT_MOVES * agent.binding.plan.tile)
        elif member.state is _ARRIVED:
            self._plan_anew(agent, _MOVING)
            self._planner.refresh_flight(agent)
        elif agent.reaches:
            self._planner.replan(agent)

    def _is_in_range(self, agent: GroundAgent) -> bool:
        order, group = agent.member.order, agent.group
        if group is None or group.target.body is None or not isinstance(order, BodyOrder):
            return False
        return order.has_arrived(self._outlook(agent))

    def _outlook(self, agent: GroundAgent) -> Outlook:
        pose, group, leg = agent.pose, agent.group, agent.member.leg
        assert group is not None and leg is not None
        goal = group.goal
        leads_on = goal.field is not None and pose.cell >= 0 and goal.following(pose.cell)
        return Outlook(
            distance=math.dist(agent.position, group.point),
            in_view=goal.fleeing or agent.binding.plan.sees(agent.position, group.point),
            radius=pose.radius,
            touch=max(self._mover.touch(pose, group.point, goal.target_radius), leg.touch)
            + SLACK * pose.radius,
            cornered=not leads_on and self._is_hopeless(agent),
            within=leg.within,
        )

    def _is_hopeless(self, agent: GroundAgent) -> bool:
        """Tell whether a fleer's field knows of no safe place that it can reach."""
        goal, node = agent.group and agent.group.goal, agent.pose.cell
        return not goal or goal.field is None or node < 0 or goal.cost_from(node) >= goal.hopeless

    def _end_leg(self, agent: GroundAgent) -> None:
        member, leg, order = agent.member, agent.member.leg, agent.member.order
        assert agent.group is not None and leg is not None
        if leg.ends_holding and not agent.is_escaping:
            self._hold(agent)
            return
        agent.group.off_field[member.number] = None
        arrived = agent.reaches or agent.group.target.holds(agent.position)
        if agent.group.target.body is not None and isinstance(order, BodyOrder):
            arrived = order.has_arrived(self._outlook(agent))
        if leg.target.fleeing and agent.reaches and not arrived:
            # A fleer that others hem in is cornered, even if its field leads farther away.
            arrived = self._is_hopeless(agent)
            agent.is_escaping = not arrived
            self._planner.refresh_flight(agent)
        state = _ARRIVED if arrived else _NO_PATH
        if arrived:
            _face_target(agent)
        if agent.is_escaping:
            self._plan_anew(agent, member.state)
        elif member.returns and arrived:
            self.come_back(member)
        elif leg.then is None:
            self.change(member, Phase.AT_END, state)
        else:
            pause = leg.pause if agent.reaches else max(leg.pause, RETRY)
            self._planner.leave(agent)
            self.pause(member, leg.then, agent.pose.start_at + pause, state)

    def _join(self, agent: GroundAgent, leg: Leg, locate: Locate) -> GoalGroup:
        """Put an agent on a leg, and in the group of its target."""
        member, target = agent.member, leg.target
        member.leg, member.order = leg, leg.during or member.order
        if target.point and member.offset != _NO_OFFSET and not leg.is_for_disc:
            target = target.shifted(member.offset)
        group = self._planner.join(agent, target, target.point or locate(target.body))
        if target.body is not None:
            group.measure_target(self._roster.adapter_of(target.body))
        return group

    def _plan_anew(self, agent: GroundAgent, state: AgentState) -> None:
        self._planner.replan(agent)
        self.change(agent.member, _PLANNING, state)

    def change(self, member: Member, phase: Phase, state: AgentState) -> None:
        super().change(member, phase, state)
        if state is _ARRIVED and not (agent := self._agents[member.number]).reaches:
            self._unwatched[agent] = None


def _face_target(agent: GroundAgent) -> None:
    group = agent.group
    if group is not None and group.target.body is not None and not group.target.fleeing:
        agent.member.adapter.face(group.point, False)


def _leads_anywhere(request: MoveRequest) -> bool:
    """Tell whether a route ends anywhere but where its agent stands."""
    agent, pose = request.agent, request.agent.pose
    if request.path is None:
        return request.goal.node not in (-1, pose.cell)
    return math.dist(agent.position, request.path.points[-1]) > SLACK * pose.radius


def _is_off_its_point(agent: GroundAgent) -> bool:
    """Tell whether an agent that was resumed as `ARRIVED` still has some way to go."""
    leg, pose = agent.member.leg, agent.pose
    if leg is None or leg.ends_holding or leg.target.point is None:
        return False
    end = leg.target.point if agent.path is None else agent.path.points[-1]
    return pose.push_for > 0 or math.dist(agent.position, end) > SLACK * pose.radius


def _may_travel(member: Member) -> bool:
    """Tell whether a member's leg leads to a door, or may come to."""
    has_arrived = member.phase is Phase.AT_END and member.state is _ARRIVED
    is_done = has_arrived and not isinstance(member.order, BodyOrder)
    return member.phase is Phase.HOLDING or (member.options.maps is not None and not is_done)
