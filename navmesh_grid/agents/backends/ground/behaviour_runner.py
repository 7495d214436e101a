"""BehaviourRunner: runs the behaviours of the agents whose orders have one."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any

from navmesh_grid.agents.backends.ground.ground_agent import GroundAgent
from navmesh_grid.agents.backends.ground.machine import GroundMachine
from navmesh_grid.agents.backends.ground.mover import Mover
from navmesh_grid.agents.backends.ground.planner import Planner
from navmesh_grid.agents.bodies import is_listed
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.orders.behaviour import (
    Behaviour,
    BehaviourContext,
    BehaviourOrder,
    Decision,
    Shared,
)
from navmesh_grid.agents.orders.order import BodyOrder, Order
from navmesh_grid.agents.roster import Roster
from navmesh_grid.agents.states import AgentState, Phase
from navmesh_grid.floor_plans.plan import Disc
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.locomotion.ground_pose import KeepOutBox
from navmesh_grid.kernels.locomotion.pose import Pose


@dataclass(slots=True)
class _Running:
    """One agent's behaviour, and the order that it is for.

    Attributes:
        listed: The order's body was in a sprite list when last seen.
        arrival: Where the pose has arrived, and what to do once the body has caught up with it.
    """

    agent: GroundAgent
    order: Order
    behaviour: Behaviour
    listed: bool
    arrival: tuple[Point, Decision] | None = None


class BehaviourRunner:
    """Shows each behaviour how things stand, and has the state machine carry out its decision.

    It is also the `Surroundings` of every behaviour.
    """

    def __init__(
        self, roster: Roster, machine: GroundMachine, planner: Planner, mover: Mover[Any]
    ) -> None:
        self._roster, self._machine, self._planner, self._mover = roster, machine, planner, mover
        self._running: dict[Member, _Running] = {}
        self._shared: weakref.WeakValueDictionary[Hashable, Any] = weakref.WeakValueDictionary()

    def start(self, agent: GroundAgent, now: float) -> None:
        """Begin the behaviour of an agent's order."""
        member, order = agent.member, agent.member.order
        assert isinstance(order, BehaviourOrder)
        self.drop(member)
        listed = isinstance(order, BodyOrder) and order.listed
        self._running[member] = _Running(agent, order, order.behaviour(), listed)
        self.review(member, now)

    def drop(self, member: Member) -> None:
        """End an agent's behaviour, if it has one."""
        running = self._running.pop(member, None)
        if running is None:
            return
        self._planner.set_search(running.agent, None)
        running.behaviour.close()
        running.agent.pose.keep_out = None  # type: ignore[assignment]
        running.agent.pose.speed = member.options.speed

    def drop_replaced(self) -> None:
        """End the behaviours of the orders that have been replaced or stopped."""
        for member in [each for each, running in self._running.items() if _is_over(each, running)]:
            self.drop(member)

    def review_all(self, now: float) -> None:
        for member in list(self._running):
            self.review(member, now)

    def review(self, member: Member, now: float) -> None:
        running = self._running.get(member)
        if running is None or _is_over(member, running):
            return
        was_listed = running.listed
        running.listed = isinstance(running.order, BodyOrder) and is_listed(running.order.body)
        if running.order.is_void or (was_listed and not running.listed):
            self._machine.stop(member)
        elif running.arrival is not None and running.arrival[0] == running.agent.position:
            if not member.adapter.pose.lag_for:
                (_, arrival), running.arrival = running.arrival, None
                self._take(running, arrival)
        else:
            running.arrival = None
            if decision := running.behaviour.review(self._context(running.agent, now)):
                self._take(running, decision)
            if member.phase is Phase.HOLDING and running.behaviour.is_waiting():
                self._machine.excuse(member)

    def feet_of(self, body: Any) -> Point:
        return self._roster.feet_of(body)

    def radius_of(self, body: Any) -> float:
        adapter = self._roster.adapter_of(body)
        return 0.0 if adapter is None else adapter.pose.radius

    def touch(self, pose: Pose, point: Point, radius: float) -> float:
        return self._mover.touch(pose, point, radius)

    def immovables(self, pose: Pose) -> list[Disc]:
        return self._mover.immovables(pose)

    def shared(self, key: Hashable, make: Callable[[], Shared]) -> Shared:
        found: Shared | None = self._shared.get(key)
        if found is None:
            found = self._shared[key] = make()
        return found

    def _context(self, agent: GroundAgent, now: float) -> BehaviourContext:
        member, adapter = agent.member, agent.member.adapter
        has_route = member.phase in (Phase.UNDER_WAY, Phase.AT_END)
        return BehaviourContext(
            self,
            agent.binding,
            agent.shape,
            adapter.body,
            adapter.pose,
            agent.position,
            member.offset,
            member.options.speed,
            now,
            member.state,
            member.leg,
            is_holding=member.phase is Phase.HOLDING,
            is_cut_off=has_route and not agent.reaches,
            path=agent.path if has_route else None,
        )

    def _take(self, running: _Running, decision: Decision) -> None:
        agent, member = running.agent, running.agent.member
        arrives = decision.state is AgentState.ARRIVED and member.state is not AgentState.ARRIVED
        if arrives and member.adapter.pose.lag_for:
            running.arrival = (
                agent.position,
                Decision(state=decision.state, face=decision.face, returns=decision.returns),
            )
            decision = replace(decision, state=None, face=None)
        running.order = decision.order or running.order
        self._machine.carry_out(agent, decision, self.feet_of)
        if decision.search is not None:
            self._planner.set_search(agent, decision.search)
        if decision.face is not None:
            member.adapter.face(decision.face, arrives)
        if decision.keeps_off is not None:
            other = self._roster.adapter_of(decision.keeps_off[0])
            agent.pose.keep_out = other and KeepOutBox(other.pose, *decision.keeps_off[1])  # type: ignore[assignment]
        if decision.speed is not None:
            agent.pose.speed = decision.speed


def _is_over(member: Member, running: _Running) -> bool:
    return member.order is not running.order or member.phase is Phase.NEW
