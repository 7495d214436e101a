"""Director: runs the tactics of the agents whose orders have one."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any

from navmesh_grid.agents.bodies import is_listed
from navmesh_grid.agents.frame.ground_machine import GroundMachine
from navmesh_grid.agents.hit_boxes import Box
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.movers.mover import Mover
from navmesh_grid.agents.orders.order import BodyOrder, Order
from navmesh_grid.agents.orders.tactic import Shared, Situation, Step, Tactic, TacticalOrder
from navmesh_grid.agents.planning.planner import Planner
from navmesh_grid.agents.planning.trip import Trip
from navmesh_grid.agents.roster import Roster
from navmesh_grid.agents.states import AgentState, Phase
from navmesh_grid.floor_plans.plan import Disc
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.crowd.pose import Pose


@dataclass(slots=True)
class _Part:
    """One agent's tactic, and the order that it is for.

    Attributes:
        listed: The order's body was in a sprite list when last seen.
        is_paced: The tactic has set its speed.
        keeps_off: It has given it a box to keep off.
        arrival: Where it has found that it has arrived, and what to do once its body is there.
    """

    trip: Trip
    order: Order
    tactic: Tactic
    listed: bool
    is_paced: bool = False
    keeps_off: bool = False
    arrival: tuple[Point, Step] | None = None


class Director:
    """It tells each tactic how things stand, and has the state machine carry out what it decides.

    It is also the `Surroundings` of them all.
    """

    def __init__(
        self, roster: Roster, machine: GroundMachine, planner: Planner, mover: Mover[Any]
    ) -> None:
        self._roster, self._machine, self._planner, self._mover = roster, machine, planner, mover
        self._parts: dict[Member, _Part] = {}
        self._shared: weakref.WeakValueDictionary[Hashable, Any] = weakref.WeakValueDictionary()

    def start(self, trip: Trip, now: float) -> None:
        """Begin the tactic of an agent's order."""
        member, order = trip.member, trip.member.order
        assert isinstance(order, TacticalOrder)
        self.drop(member)
        listed = isinstance(order, BodyOrder) and order.listed
        self._parts[member] = _Part(trip, order, order.tactic(), listed)
        self.review(member, now)

    def drop(self, member: Member) -> None:
        """End an agent's tactic, if it has one."""
        part = self._parts.pop(member, None)
        if part is None:
            return
        self._planner.set_errand(part.trip, None)
        part.tactic.close()
        if part.keeps_off:
            self._mover.keep_off(member.link.pose, None, Box(0, 0, 0, 0))
        if part.is_paced:
            self._mover.set_speed(member.link.pose, member.options.speed)

    def drop_replaced(self) -> None:
        """End the tactics of the orders that have been replaced or stopped."""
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
        elif part.arrival is not None and part.arrival[0] == part.trip.position:
            if not member.link.pose.lag_for:
                (_, arrival), part.arrival = part.arrival, None
                self._take(part, arrival)
        else:
            part.arrival = None
            if step := part.tactic.review(self._situation(part.trip, now)):
                self._take(part, step)
            if member.phase is Phase.HOLDING and part.tactic.is_waiting():
                self._machine.excuse(member)

    def feet_of(self, body: Any) -> Point:
        return self._roster.feet_of(body)

    def radius_of(self, body: Any) -> float:
        link = self._roster.link_of(body)
        return 0.0 if link is None else link.pose.radius

    def touch(self, pose: Pose, point: Point, radius: float) -> float:
        return self._mover.touch(pose, point, radius)

    def immovables(self, pose: Pose) -> list[Disc]:
        return self._mover.immovables(pose)

    def shared(self, key: Hashable, make: Callable[[], Shared]) -> Shared:
        found: Shared | None = self._shared.get(key)
        if found is None:
            found = self._shared[key] = make()
        return found

    def _situation(self, trip: Trip, now: float) -> Situation:
        member, link = trip.member, trip.member.link
        has_way = member.phase in (Phase.UNDER_WAY, Phase.AT_END)
        return Situation(
            self,
            trip.binding,
            trip.shape,
            link.body,
            link.pose,
            trip.position,
            member.offset,
            member.options.speed,
            now,
            member.state,
            member.leg,
            is_holding=member.phase is Phase.HOLDING,
            is_cut_off=has_way and not trip.reaches,
            path=trip.path if has_way else None,
        )

    def _take(self, part: _Part, step: Step) -> None:
        trip, member = part.trip, part.trip.member
        arrives = step.state is AgentState.ARRIVED and member.state is not AgentState.ARRIVED
        if arrives and member.link.pose.lag_for:
            part.arrival = (
                trip.position,
                Step(state=step.state, face=step.face, returns=step.returns),
            )
            step = replace(step, state=None, face=None)
        part.order = step.order or part.order
        self._machine.take_step(trip, step, self.feet_of)
        if step.errand is not None:
            self._planner.set_errand(trip, step.errand)
        if step.face is not None:
            member.link.face(step.face, arrives)
        if step.keeps_off is not None:
            link, part.keeps_off = self._roster.link_of(step.keeps_off[0]), True
            self._mover.keep_off(member.link.pose, link and link.pose, step.keeps_off[1])
        if step.speed is not None:
            part.is_paced = True
            self._mover.set_speed(member.link.pose, step.speed)


def _is_over(member: Member, part: _Part) -> bool:
    return member.order is not part.order or member.phase is Phase.NEW
