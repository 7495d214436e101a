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
from navmesh_grid.agents.hit_boxes import RelativeBox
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
from navmesh_grid.kernels.locomotion.pose import Pose


@dataclass(slots=True)
class _Part:
    """One agent's behaviour, and the order that it is for.

    Attributes:
        listed: The order's body was in a sprite list when last seen.
        is_paced: The behaviour has set its speed.
        keeps_off: It has given it a box to keep off.
        arrival: Where it has found that it has arrived, and what to do once its body is there.
    """

    agent: GroundAgent
    order: Order
    behaviour: Behaviour
    listed: bool
    is_paced: bool = False
    keeps_off: bool = False
    arrival: tuple[Point, Decision] | None = None


class BehaviourRunner:
    """It tells each behaviour how things stand, and has the state machine carry out what it decides.

    It is also the `Surroundings` of them all.
    """

    def __init__(
        self, roster: Roster, machine: GroundMachine, planner: Planner, mover: Mover[Any]
    ) -> None:
        self._roster, self._machine, self._planner, self._mover = roster, machine, planner, mover
        self._parts: dict[Member, _Part] = {}
        self._shared: weakref.WeakValueDictionary[Hashable, Any] = weakref.WeakValueDictionary()

    def start(self, agent: GroundAgent, now: float) -> None:
        """Begin the behaviour of an agent's order."""
        member, order = agent.member, agent.member.order
        assert isinstance(order, BehaviourOrder)
        self.drop(member)
        listed = isinstance(order, BodyOrder) and order.listed
        self._parts[member] = _Part(agent, order, order.behaviour(), listed)
        self.review(member, now)

    def drop(self, member: Member) -> None:
        """End an agent's behaviour, if it has one."""
        part = self._parts.pop(member, None)
        if part is None:
            return
        self._planner.set_request(part.agent, None)
        part.behaviour.close()
        if part.keeps_off:
            self._mover.keep_off(member.adapter.pose, None, RelativeBox(0, 0, 0, 0))
        if part.is_paced:
            self._mover.set_speed(member.adapter.pose, member.options.speed)

    def drop_replaced(self) -> None:
        """End the behaviours of the orders that have been replaced or stopped."""
        for member in [each for each, part in self._parts.items() if _is_over(each, part)]:
            self.drop(member)

    def review_all(self, now: float) -> None:
        for member in list(self._parts):
            self.review(member, now)

    def review(self, member: Member, now: float) -> None:
        part = self._parts.get(member)
        if part is None or _is_over(member, part):
            return
        was_listed = part.listed
        part.listed = isinstance(part.order, BodyOrder) and is_listed(part.order.body)
        if part.order.is_void or (was_listed and not part.listed):
            self._machine.stop(member)
        elif part.arrival is not None and part.arrival[0] == part.agent.position:
            if not member.adapter.pose.lag_for:
                (_, arrival), part.arrival = part.arrival, None
                self._take(part, arrival)
        else:
            part.arrival = None
            if decision := part.behaviour.review(self._context(part.agent, now)):
                self._take(part, decision)
            if member.phase is Phase.HOLDING and part.behaviour.is_waiting():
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
        has_way = member.phase in (Phase.UNDER_WAY, Phase.AT_END)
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
            is_cut_off=has_way and not agent.reaches,
            path=agent.path if has_way else None,
        )

    def _take(self, part: _Part, decision: Decision) -> None:
        agent, member = part.agent, part.agent.member
        arrives = decision.state is AgentState.ARRIVED and member.state is not AgentState.ARRIVED
        if arrives and member.adapter.pose.lag_for:
            part.arrival = (
                agent.position,
                Decision(state=decision.state, face=decision.face, returns=decision.returns),
            )
            decision = replace(decision, state=None, face=None)
        part.order = decision.order or part.order
        self._machine.carry_out(agent, decision, self.feet_of)
        if decision.request is not None:
            self._planner.set_request(agent, decision.request)
        if decision.face is not None:
            member.adapter.face(decision.face, arrives)
        if decision.keeps_off is not None:
            adapter, part.keeps_off = self._roster.adapter_of(decision.keeps_off[0]), True
            self._mover.keep_off(
                member.adapter.pose, adapter and adapter.pose, decision.keeps_off[1]
            )
        if decision.speed is not None:
            part.is_paced = True
            self._mover.set_speed(member.adapter.pose, decision.speed)


def _is_over(member: Member, part: _Part) -> bool:
    return member.order is not part.order or member.phase is Phase.NEW
