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
from navmesh_grid.agents.backends.ground.ranges import range_for
from navmesh_grid.agents.bodies import BodyAdapter
from navmesh_grid.agents.hit_boxes import disc_box, hit_box_of
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.orders.behaviour import Decision
from navmesh_grid.agents.orders.order import (
    RETRY,
    SLACK,
    THREAT_MOVES,
    BodyOrder,
    Leg,
    spot,
)
from navmesh_grid.agents.roster import Roster
from navmesh_grid.agents.state_machine import StateMachine
from navmesh_grid.agents.states import AgentState, Phase
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.ground_pose import within_reach_of_threat
from navmesh_grid.kernels.locomotion.targets.range import Range

_MOVING, _ARRIVED, _NO_PATH = AgentState.MOVING, AgentState.ARRIVED, AgentState.NO_PATH
_STUCK, _NEW, _PLANNING, _UNDER_WAY = AgentState.STUCK, Phase.NEW, Phase.PLANNING, Phase.UNDER_WAY
_SECONDS_PER_GROUP = 8e-6  # The estimated time to make a goal group.
_TRIED_LATELY = 3.0  # Seconds. An agent that got a route this lately is not waiting for one.
_NO_OFFSET = 0.0, 0.0
_BETWEEN_LEGS = (Phase.NO_ORDER, Phase.PAUSED, Phase.HOLDING)
_ROUTED = (Phase.UNDER_WAY, Phase.AT_END)


class GroundMachine(StateMachine):
    """Acts on what the planner and the mover report, and tells them of each change of state."""

    def __init__(
        self, roster: Roster, planner: Planner, mover: Mover[Any], chance: random.Random
    ) -> None:
        super().__init__(roster, chance)
        self._planner, self._agents, self._mover = planner, planner.agents, mover
        self._resumed_in_range: list[GroundAgent] = []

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
        starts_again = starts_again or self._roster.is_abroad(member)
        leg = None if starts_again else member.leg or member.order.leg(agent.binding, agent)
        if leg is None or (member.phase is Phase.AT_END and _is_next(leg, member)):
            self.new[member] = None
            member.phase = _NEW
        else:
            # A body is not read here, in case that is what raised. The next frame tracks it.
            target = self._roster.adapter_of(leg.target.body) or member.adapter
            group = self._join(agent, leg, (target.pose.x, target.pose.y))
            is_at_point = member.phase is Phase.AT_END and group not in self._planner.tracking
            if is_at_point and member.state is _NO_PATH:
                agent.goal = group.fallback(pose.cell) if pose.cell >= 0 else None
                self._planner.replan(agent)
            elif is_at_point:
                agent.goal, agent.reaches = group.goal, True
                self._mover.halt(pose, group.goal, self._range_of(agent))
            else:
                self._plan_anew(agent, member.state)

    def watch_resumed(self) -> None:
        """Have the mover watch the range of each `ARRIVED` agent that still has no route."""
        agents, self._resumed_in_range = self._resumed_in_range, []
        for agent in agents:
            member, group = agent.member, agent.group
            if group is not None and (member.phase, member.state) == (_PLANNING, _ARRIVED):
                self._mover.halt(agent.pose, group.goal, self._range_of(agent))
                member.phase = _UNDER_WAY

    def watch_new_order(self, member: Member) -> bool:
        if has_restarted := super().watch_new_order(member):
            self._agents[member.number].routed_at = None
        return has_restarted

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
        start_behaviour: Callable[[GroundAgent], None],
    ) -> float:
        """Ask an agent's order for its next leg, and set the agent off if the route is ready.

        Return the seconds that this is reckoned to take.
        """
        member, order = agent.member, agent.member.order
        assert order is not None
        if order.has_behaviour:
            self.await_leg(agent)
            start_behaviour(agent)
            return SECONDS_PER_GLANCE + order.effort
        leg = order.leg(agent.binding, agent)
        group = self._join(agent, leg, None)
        if member.state is _MOVING and self._planner.take_field(agent, group):
            request = MoveRequest(agent, group, group.goal, start_at=member.start_at)
            request.range = leg.distances and self._range_of(agent)
            self._mover.follow(request)
            member.phase, agent.routed_at, agent.is_refitted = _UNDER_WAY, now, False
            return 2 * SECONDS_PER_GLANCE + order.effort
        self._plan_anew(agent, member.state)
        return SECONDS_PER_GLANCE + order.effort + _SECONDS_PER_GROUP * (len(group.members) == 1)

    def carry_out(self, agent: GroundAgent, decision: Decision) -> None:
        """Make the changes that a behaviour has decided on."""
        agent.member.order = decision.order or agent.member.order
        if decision.leg is not None:
            self.begin_leg(agent, decision.leg, None)

    def begin_leg(self, agent: GroundAgent, leg: Leg, state: AgentState | None) -> None:
        """Put an agent on a leg that its order has not chosen, and perhaps in another state."""
        member = agent.member
        # An agent that was resumed at rest stays so until its first route shows it must move.
        is_first = member.leg is None and member.phase is _PLANNING
        self._join(agent, leg, None)
        self._plan_anew(agent, member.state if is_first else state or member.state)

    def _hold(self, agent: GroundAgent) -> None:
        self._planner.leave(agent)
        self._mover.halt(agent.pose)
        agent.member.adapter.gait.halt()
        agent.member.leg, agent.member.phase = None, Phase.HOLDING

    def set_off(self, request: MoveRequest, now: float) -> None:
        """Hand the mover a route that the planner has found."""
        agent, member, state = request.agent, request.agent.member, request.agent.member.state
        homeward = member.phase in _BETWEEN_LEGS
        if not homeward:
            request.start_at = member.start_at
            is_for_this_leg = agent.group is request.group
            request.range = self._range_of(agent) if is_for_this_leg else _range_before(request)
        self._mover.follow(request)
        if agent.routed_at is None:
            self.restart_progress(member)
        is_first = agent.routed_at is None or agent.is_refitted
        agent.routed_at, agent.is_refitted = now, False
        if request.is_detour:
            agent.detoured_at = now
        # A route for an earlier leg keeps the agent walking, but does not change its state.
        if agent.group is request.group and member.phase is not _NEW and not homeward:
            progress = member.adapter.progress
            leaves = state is _NO_PATH and _leads_anywhere(request)
            if leaves and agent.reaches and not (is_first and isinstance(member.order, BodyOrder)):
                progress.stop()  # A way has opened, so it is MOVING at once.
            elif leaves and not (agent.reaches or progress.is_running):
                progress.await_progress()  # It may already be as near as it can get.
            is_watched = agent.range is not None and agent.range.is_met  # The mover will tell.
            if state is _ARRIVED and not (agent.reaches or is_watched):
                leaves = not (is_first and self._has_fled(agent))  # It may have been resumed.
            if state is _ARRIVED and not (leaves or is_watched) and _is_off_its_point(agent):
                leaves = member.returns = True
            self.change(member, _UNDER_WAY, _MOVING if leaves else state)

    def handle(self, number: int, event: int, now: float) -> None:
        """Act on what the mover reports."""
        agent = self._agents.get(number)
        if agent is None:
            return
        member = agent.member
        if event == codes.IN_RANGE:
            if not (agent.pose.range and agent.pose.range.is_met):
                return
            event = codes.ENDED
        elif event == codes.SHIFTED:
            self.note_move(member)
        if member.phase in _BETWEEN_LEGS:
            self._handle_between_legs(agent, event)
        elif member.phase not in _ROUTED:
            return
        elif event == codes.ENDED:
            self._end_leg(agent)
        elif event == codes.FREED or event == codes.DISPLACED:
            if member.state is not _NO_PATH:
                self._displace(agent, event == codes.DISPLACED)
        elif event == codes.LEFT_BEHIND:
            member.returns = False
        elif event == codes.HELD_UP:
            self._planner.consider_detour(agent, now)
        elif event == codes.SHIFTED and (member.phase, member.state) == (Phase.AT_END, _ARRIVED):
            self._review_fleer(agent)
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

    def review_fleers(self, group: GoalGroup) -> None:
        """Look again at a group's resting fleers, since their threat or the map has changed."""
        group.needs_review = False
        for number in within_reach_of_threat(group.off_field):
            self._review_fleer(self._agents[number])

    def note_walled_in(self, group: GoalGroup) -> None:
        """Make the agents set off again if they had arrived at a point that is now in a wall."""
        for number in group.off_field:
            agent = self._agents[number]
            has_arrived = agent.member.phase is Phase.AT_END and agent.member.state is _ARRIVED
            if has_arrived and not (agent.range and agent.range.is_met):
                self._plan_anew(agent, _MOVING)

    def lose_target(self, group: GoalGroup) -> None:
        """Stop the agents whose target has left the game, unless they have new orders."""
        for number in list(group.members):
            member = self._agents[number].member
            if member.phase is not _NEW:
                self.drop_target(member)

    def _displace(self, agent: GroundAgent, returns: bool) -> None:
        """Make an arrived agent `MOVING`. If it `returns`, its next arrival has no callback."""
        member = agent.member
        if member.owed is _ARRIVED and agent.range is not None and agent.range.is_about_body():
            member.owed, returns = None, False  # The game has not heard that it had arrived.
        member.returns |= (
            returns and member.state is _ARRIVED and not (member.leg and member.leg.target.fleeing)
        )
        self.change(member, _UNDER_WAY, _MOVING)
        if not agent.reaches and agent.range is not None and agent.range.is_about_body():
            self._planner.replan(agent)  # A way may have opened while it was in range.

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

    def _review_fleer(self, agent: GroundAgent) -> None:
        member = agent.member
        if member.phase is not Phase.AT_END or agent.pose.is_walking():
            return
        if agent.group is None or not agent.group.target.fleeing:
            return
        if self._has_fled(agent):
            self.change(member, Phase.AT_END, _ARRIVED)
            if self._is_hopeless(agent):
                self._planner.refresh_flight(agent, THREAT_MOVES * agent.binding.plan.tile)
        elif member.state is _ARRIVED:
            self._plan_anew(agent, _MOVING)
            self._planner.refresh_flight(agent)
        elif agent.reaches:
            self._planner.replan(agent)

    def _has_fled(self, agent: GroundAgent) -> bool:
        """Tell whether an agent is safe from a threat, or is cornered by it."""
        reach, pose = agent.range, agent.pose
        if reach is None or reach.kind != codes.FLEE:
            return False
        reach.measure(*agent.position)
        leads_on = (
            reach.goal.field is not None and pose.cell >= 0 and reach.goal.following(pose.cell)
        )
        return reach.distance >= reach.nearest or (not leads_on and self._is_hopeless(agent))

    def _is_hopeless(self, agent: GroundAgent) -> bool:
        """Tell whether a fleer's field knows of no safe place that it can reach."""
        goal, node = agent.group and agent.group.goal, agent.pose.cell
        return not goal or goal.field is None or node < 0 or goal.cost_from(node) >= goal.hopeless

    def _end_leg(self, agent: GroundAgent) -> None:
        member, leg = agent.member, agent.member.leg
        assert agent.group is not None and leg is not None
        if leg.ends_holding and not agent.is_escaping:
            self._hold(agent)
            return
        agent.group.off_field[member.number] = agent.pose
        arrived = agent.reaches or agent.group.target.holds(agent.position)
        if leg.target.is_pursued:
            arrived = agent.range is not None and agent.range.is_met
        elif leg.target.fleeing:
            arrived = self._has_fled(agent)
        elif member.returns and agent.range and not arrived:
            arrived = agent.range.is_near(*agent.position, True)  # Its home may be just outside.
        if leg.target.fleeing and agent.reaches and not arrived:
            # A fleer that others hem in is cornered, even if its field leads farther away.
            arrived = self._is_hopeless(agent)
            agent.is_escaping = not arrived
            self._planner.refresh_flight(agent)
        state = _ARRIVED if arrived else _NO_PATH
        is_news = arrived and leg.target.is_pursued and member.state is not _ARRIVED
        if is_news and agent.range and agent.pose.may_face_target():
            member.adapter.face(agent.range.look_from(*agent.position))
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

    def _join(self, agent: GroundAgent, leg: Leg, last_seen: Point | None) -> GoalGroup:
        """Put an agent on a leg, and in the group of its target.

        If the target is a body, that body is read at once, unless `last_seen` gives its place.
        """
        member, target, adapter = agent.member, leg.target, agent.member.adapter
        member.leg, member.order = leg, leg.during or member.order
        if target.point and member.offset != _NO_OFFSET and not leg.is_for_disc:
            target = target.shifted(member.offset)
        if target.fleeing and last_seen is None:
            target = target.allowing_for(self._anchors_apart(adapter, target.body))
        point = target.point or last_seen or self._roster.feet_of(target.body)
        group = self._planner.join(agent, target, point)
        if leg.target.point:
            group.goal.asked_x, group.goal.asked_y = leg.target.point
        elif last_seen is None and len(group.members) == 1:
            group.track(self._roster, self._mover.clock.now)
        return group

    def _anchors_apart(self, adapter: BodyAdapter, body: Any) -> float:
        """Return the most by which two bodies' feet may be farther apart than their positions."""
        other = self._roster.adapter_of(body)
        x, y = hit_box_of(body)[0] if other is None else (other.anchor_x, other.anchor_y)
        return math.ceil(math.hypot(adapter.anchor_x - x, adapter.anchor_y - y))

    def _range_of(self, agent: GroundAgent) -> Range | None:
        """Return the range of an agent's leg. Its `is_met` starts as true if the agent arrived."""
        leg, group = agent.member.leg, agent.group
        if leg is None or leg.distances is None or group is None:
            return None
        if group.goal.body is None:
            group.goal.body = disc_box(group.point, _NO_OFFSET, 0.0)
        if is_new := agent.range is None:
            agent.range = range_for(agent, leg.distances, group.goal)
        if is_new or agent.member.state is not _ARRIVED:
            agent.range.is_met = agent.member.state is _ARRIVED and not leg.target.fleeing
        return agent.range

    def _plan_anew(self, agent: GroundAgent, state: AgentState) -> None:
        self._planner.replan(agent)
        self.change(agent.member, _PLANNING, state)
        if state is _ARRIVED and agent.group is not None and agent.group.target.is_pursued:
            self._resumed_in_range.append(agent)


def _range_before(request: MoveRequest) -> Range | None:
    """Return the range for a route that was found for an agent's last leg."""
    reach = request.agent.pose.range
    return reach if reach is not None and reach.goal is request.group.goal else None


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


def _is_next(leg: Leg, member: Member) -> bool:
    """Tell whether a restored order has chosen a new leg, as when a shut area has since opened."""
    return member.leg is None and leg.during is not None and leg.during is not member.order


def _may_travel(member: Member) -> bool:
    """Tell whether a member's leg leads to a door, or may later lead to a door."""
    has_arrived = member.phase is Phase.AT_END and member.state is _ARRIVED
    is_done = has_arrived and not isinstance(member.order, BodyOrder)
    return member.phase is Phase.HOLDING or (member.options.maps is not None and not is_done)
