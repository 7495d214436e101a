"""Planner: sorts agents into goal groups, and finds their routes a little in each frame."""

from __future__ import annotations

import math
import weakref
from collections import OrderedDict
from collections.abc import Hashable
from typing import Any

from navmesh_grid.agents.backends.budget import Budget
from navmesh_grid.agents.backends.ground import routing
from navmesh_grid.agents.backends.ground.goal_group import GoalGroup, Pursuit
from navmesh_grid.agents.backends.ground.ground_agent import GroundAgent
from navmesh_grid.agents.backends.ground.mover import Mover, MoveRequest
from navmesh_grid.agents.backends.ground.routing import Need, Work
from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.orders.order import Company, Target
from navmesh_grid.agents.states import AgentState
from navmesh_grid.floor_plans.clearance_map import ClearanceMap
from navmesh_grid.floor_plans.plan import PlanChange
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.locomotion.ground_pose import GroundPose
from navmesh_grid.kernels.locomotion.pacing import Marcher, Pacing
from navmesh_grid.strict import internals

SECONDS_PER_GLANCE = 4e-6
"""The estimated time to look at one agent."""

_KEEPS_DETOUR = 2.0  # Seconds for which an agent keeps to a detour before it looks again.

_Item = GroundAgent | GoalGroup | ClearanceMap | Work[None]
"""An agent that needs a route, a group with outdated fields, a map to repair, or any other job."""


class Planner:
    """It reads the agents' states but never changes them. `work` returns each route that it finds.

    Attributes:
        agents: By member's number.
        tracking: The groups whose targets are bodies or things.
        walled_in: The groups whose targets an edit has put in a wall. The dispatcher empties it.
        outdated: The agents whose targets an edit has outdated. The dispatcher empties it.
        pacings: By their company, the groups that march.
    """

    def __init__(self, mover: Mover[Any]) -> None:
        self._mover = mover
        self.agents: dict[int, GroundAgent] = {}
        self.tracking: dict[GoalGroup, None] = {}
        self._groups: dict[tuple[NavBinding, Hashable], GoalGroup] = {}
        self.pacings: dict[Company, Pacing] = {}
        self._pursuits = weakref.WeakValueDictionary[Hashable, Pursuit]()  # By target and map.
        self._queue: OrderedDict[_Item, Need] = OrderedDict()
        self._edits: dict[GoalGroup, PlanChange] = {}  # The edits that each group has yet to see.
        self.walled_in: list[GoalGroup] = []
        self.outdated: list[GroundAgent] = []
        self._held_up: OrderedDict[GroundAgent, None] = OrderedDict()
        self._work: Work[MoveRequest | None] | None = None
        self._in_hand: _Item | None = None  # The item of the queue that `_work` is for.
        self._has_just_repaired = False

    @property
    def is_idle(self) -> bool:
        return self._work is None and not self._queue

    @property
    def has_repaired(self) -> bool:
        """Whether the job that `work` has just finished was a repair."""
        return self._has_just_repaired and self._work is None

    @property
    def has_detours(self) -> bool:
        """Whether `work` has something to do even when it is idle."""
        return bool(self._held_up)

    def add(self, member: Member, pose: GroundPose, binding: NavBinding, shape: Shape) -> None:
        self.agents[member.number] = GroundAgent(member, pose, binding, shape)

    def remove(self, member: Member) -> None:
        self.leave(self.agents.pop(member.number))

    def join(self, agent: GroundAgent, target: Target, point: Point) -> GoalGroup:
        """Put an agent in the group of a target, which is now at a point."""
        key = agent.binding, target.key
        group = self._groups.get(key)
        if group is None:
            pursuit = None
            if target.body is not None or target.is_pursued:
                identity = target.key if target.body is None else id(target.body)
                pursuit = self._pursuits.setdefault((identity, agent.pose.map_id), Pursuit())
            group = self._groups[key] = GoalGroup(agent.binding, target, point, pursuit)
            if pursuit is not None:
                self.tracking[group] = None
        if group is not agent.group and agent.group is not None:
            self.leave(agent)
        group.listed |= target.listed
        group.members[agent.member.number] = group.off_field[agent.member.number] = agent.pose
        agent.group, agent.has_detoured, agent.range = group, False, None
        if target.company is not None:
            if (pacing := self.pacings.get(target.company)) is None:
                pacing = Pacing(target.company.route, agent.binding.plan.tile)
                self.pacings[target.company] = pacing
            pacing.marchers[agent.member.number] = Marcher(agent.pose, *target.offset)
        return group

    def leave(self, agent: GroundAgent) -> None:
        """Plan nothing more for an agent until it joins a group again."""
        group, agent.group = agent.group, None
        self._queue.pop(agent, None)
        self._held_up.pop(agent, None)
        if group is None:
            return
        del group.members[agent.member.number]
        group.off_field.pop(agent.member.number, None)
        if company := group.target.company:
            agent.pose.speed = agent.pose.full_speed
            del self.pacings[company].marchers[agent.member.number]
            if not self.pacings[company].marchers:
                del self.pacings[company]
        if not group.members:
            del self._groups[group.binding, group.target.key]
            self.tracking.pop(group, None)
            self._queue.pop(group, None)
            self._edits.pop(group, None)

    def take_field(self, agent: GroundAgent, group: GoalGroup) -> bool:
        """Give a group's field to an agent that has just joined, if it is ready. Tell if it was."""
        goal, node = group.goal, agent.pose.cell
        if goal.field is None or group in self.tracking or group in self._queue:
            return False
        if agent is self._in_hand or group is self._in_hand:
            return False  # A route for its last leg, or a newer field, is about to come.
        if not agent.binding.floor.is_open(node) or group.nearest_nodes(node):
            return False
        if not internals(goal.field).covers(node):
            return False
        agent.goal, agent.path, agent.reaches, agent.is_escaping = goal, None, True, False
        del group.off_field[agent.member.number]
        self._queue.pop(agent, None)
        return True

    def replan(self, agent: GroundAgent) -> None:
        self._queue[agent] = Need.REPLAN

    def add_job(self, work: Work[None]) -> None:
        self._queue[work] = Need.REPLAN

    def repair(self, clearance_map: ClearanceMap) -> None:
        """Have a map repaired before the routes that are asked for from now on.

        The repair also goes before earlier routes, unless the last job was a repair too.
        """
        if clearance_map not in self._queue:
            self._queue[clearance_map] = Need.REPLAN
            self._queue.move_to_end(clearance_map, last=self._has_just_repaired)

    def is_queued(self, agent: GroundAgent) -> bool:
        """Tell whether an agent's route is waiting to be found or checked."""
        return agent in self._queue or (agent.group in self._queue and agent.path is None)

    def has_work_for(self, agent: GroundAgent) -> bool:
        """Tell whether any search for an agent is queued or under way."""
        return agent is self._in_hand or self.is_queued(agent)

    def refresh_flight(self, agent: GroundAgent, beyond: float = 0.0) -> None:
        """If an agent flees, first redo its field if the threat has moved more than `beyond`."""
        group = agent.group
        if group and group.target.fleeing and math.dist(group.point, group.fled_from) > beyond:
            self._queue[group] = Need.REPLAN
            self._queue.move_to_end(group, last=False)

    def consider_detour(self, agent: GroundAgent, now: float) -> None:
        if not agent.has_detoured or now > agent.detoured_at + _KEEPS_DETOUR:
            self._held_up[agent] = None

    def follow_edit(self, binding: NavBinding, change: PlanChange) -> None:
        """Queue a look at each group that an edit may concern."""
        for group in self._groups.values():
            if group.binding is binding:
                earlier = self._edits.get(group)
                self._edits[group] = change if earlier is None else earlier.and_then(change)
                self._queue.setdefault(group, Need.CHECK)

    def _review(self, group: GoalGroup | None, budget: Budget) -> None:
        """Queue what the edits call for, unless that has been done."""
        if group is not None and (change := self._edits.pop(group, None)):
            for number in group.members if group.target.follows_map else ():
                budget.spent += routing.SECONDS_PER_PATH
                if group.target.is_outdated(group.binding, self.agents[number]):
                    self.outdated.append(self.agents[number])
                    return
            moved = group.place()
            group.needs_review = True
            self.reconsider(group, None if moved else change)
            if moved and group.goal.node < 0:
                self.walled_in.append(group)
            budget.spent += SECONDS_PER_GLANCE * group.binding.effort

    def reconsider(self, group: GoalGroup, change: PlanChange | None) -> None:
        """Queue the work that a change to the map calls for. None means that the target moved."""
        off_field = [self.agents[number] for number in group.off_field]
        group.forget({agent.goal for agent in off_field} if group.fallbacks else ())
        if group.shares:
            self._queue[group] = Need.REPLAN
        for agent in off_field:
            if agent.member.state is not AgentState.ARRIVED or agent.pose.is_walking():
                need = Need.REPLAN if change is None else _need_after(change, agent, group)
                self._queue[agent] = max(need, self._queue.get(agent, need))

    def work(self, budget: Budget) -> MoveRequest | None:
        """Go on with the first job until it ends or the budget does. Return any route found."""
        if self._work is None and not self._queue:
            self._has_just_repaired = False
            self._work = routing.find_detour(self._held_up.popitem(last=False)[0], self._mover)
        elif self._work is None:
            item = next(iter(self._queue))
            if isinstance(item, GroundAgent | GoalGroup):
                self._review(item.group if isinstance(item, GroundAgent) else item, budget)
            need = self._queue.pop(item)
            self._in_hand, self._has_just_repaired = item, isinstance(item, ClearanceMap)
            if isinstance(item, GroundAgent):
                self._work = routing.find_route(item, need, self._mover)
                budget.spent += routing.seconds_to_check(item, need)
            elif isinstance(item, GoalGroup):
                self._work = routing.refresh(item, need)
            else:
                self._work = routing.repair(item) if isinstance(item, ClearanceMap) else item
        try:
            budget.spent += next(self._work)
            while budget.allows():
                budget.spent += next(self._work)
        except StopIteration as finished:
            request: MoveRequest | None = finished.value
            self._work = self._in_hand = None
            budget.spent += SECONDS_PER_GLANCE
            if request is not None:
                budget.spent += routing.seconds_per_path(request.agent) * (request.path is not None)
                self._record(request)
            return request
        return None

    def _record(self, request: MoveRequest) -> None:
        agent, group = request.agent, request.group
        agent.goal, agent.path = request.goal, request.path
        agent.reaches = request.goal is group.goal
        agent.has_detoured |= request.is_detour
        agent.is_escaping = group.target.fleeing and request.path is not None
        if agent.group is group:
            if agent.reaches and request.path is None:
                group.off_field.pop(agent.member.number, None)
            else:
                group.off_field[agent.member.number] = agent.pose


def _need_after(change: PlanChange, agent: GroundAgent, group: GoalGroup) -> Need:
    """Search again only if a route through some cell that got cheaper could beat the path."""
    if change.gains is None:
        return Need.COMPARE
    if agent.path is None or not change.gains:
        return Need.CHECK
    geometry, here = agent.binding.geometry, agent.position
    by_gain = min(math.dist(here, gain) + math.dist(gain, group.point) for gain in change.gains)
    # A cheaper cell also changes the step on each side of it, so two steps are taken off.
    steps = (by_gain - 2 * change.reach) / max(geometry.cell_size) - 2
    hops = agent.binding.floor.graph.outgoing.count
    cheaper = hops or steps * agent.binding.floor.graph.cheapest < agent.path.cost
    return Need.COMPARE if cheaper else Need.CHECK
