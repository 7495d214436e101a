"""BehaviourRunner: runs the behaviours of the agents whose orders have one."""

from __future__ import annotations

from dataclasses import dataclass

from navmesh_grid.agents.backends.ground.ground_agent import GroundAgent
from navmesh_grid.agents.backends.ground.machine import GroundMachine
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.orders.behaviour import Behaviour, BehaviourContext, BehaviourOrder
from navmesh_grid.agents.orders.order import Order
from navmesh_grid.agents.states import Phase


@dataclass(slots=True)
class _Running:
    """One agent's behaviour, and the order that it is for."""

    agent: GroundAgent
    order: Order
    behaviour: Behaviour


class BehaviourRunner:
    """Shows each behaviour how things stand, and has the state machine carry out its decision."""

    def __init__(self, machine: GroundMachine) -> None:
        self._machine, self._running = machine, dict[Member, _Running]()

    def start(self, agent: GroundAgent) -> None:
        """Begin the behaviour of an agent's order."""
        member, order = agent.member, agent.member.order
        assert isinstance(order, BehaviourOrder)
        running = self._running[member] = _Running(agent, order, order.behaviour())
        self._review(running)

    def drop(self, member: Member) -> None:
        """End an agent's behaviour, if it has one."""
        self._running.pop(member, None)

    def review_all(self) -> None:
        """Review each behaviour, or end it if its order has been replaced or stopped."""
        for member, running in list(self._running.items()):
            if member.order is running.order and member.phase is not Phase.NEW:
                self._review(running)
            else:
                self.drop(member)

    def _review(self, running: _Running) -> None:
        agent, member = running.agent, running.agent.member
        path = agent.path if member.phase in (Phase.UNDER_WAY, Phase.AT_END) else None
        context = BehaviourContext(agent.pose, agent.binding, member.offset, path)
        if decision := running.behaviour.review(context):
            running.order = decision.order or running.order
            self._machine.carry_out(agent, decision)
