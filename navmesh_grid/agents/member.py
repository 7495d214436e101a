"""Member: what a crowd must not forget about one agent."""

from __future__ import annotations

from dataclasses import dataclass

from navmesh_grid.agents.bodies import BodyLink
from navmesh_grid.agents.orders.order import Leg, Order
from navmesh_grid.agents.states import AgentState, Phase
from navmesh_grid.floor_plans.choice import Build
from navmesh_grid.geometry import Point
from navmesh_grid.navigator import Navigator


@dataclass(eq=False, slots=True)
class Member:
    """Routes and motion are worked out from this, and can be again if they are lost.

    Only the `StateMachine` writes `order` and the attributes after it.

    Attributes:
        number: The `Pose.number` by which the mover knows it.
        offset: From its feet to the middle of its disc, which is where its pose is.
        start_at: When its present leg starts, or started; 0 for at once.
        owed: The state for which its callback has yet to be called.
    """

    number: int
    link: BodyLink
    nav: Navigator
    build: Build
    offset: Point
    speed: float
    terrain_speed: bool
    any_angle: bool

    order: Order | None = None
    leg: Leg | None = None
    state: AgentState = AgentState.IDLE
    phase: Phase = Phase.NO_ORDER
    start_at: float = 0.0
    owed: AgentState | None = None
