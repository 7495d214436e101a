"""Member: what a crowd must not forget about one agent."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from navmesh_grid.agents.bodies import BodyAdapter
from navmesh_grid.agents.options import Options
from navmesh_grid.agents.orders.order import Leg, Order
from navmesh_grid.agents.states import AgentState, Phase
from navmesh_grid.floor_plans.choice import Build
from navmesh_grid.geometry import Point


@dataclass(eq=False, slots=True)
class Member:
    """Routes and motion are worked out from this, and can be again if they are lost.

    Only the `StateMachine` writes `order` and the attributes after it.

    Attributes:
        number: The `Pose.number` by which the mover knows it.
        offset: From its feet to the middle of its disc, which is where its pose is.
        order_map: The map on which the points of its order lie.
        is_map_named: The game said which that is, rather than leave it to where the agent was.
        start_at: When its present leg starts, or started; 0 for at once.
        owed: The state for which its callback has yet to be called.
        returns: It was pushed from where it had arrived, so its callback need not hear again.
        stands_firm: The game has had it step since its last other order, so it makes no way.
    """

    number: int
    options: Options
    adapter: BodyAdapter
    build: Build
    offset: Point

    order: Order | None = None
    order_map: str | None = None
    is_map_named: bool = False
    leg: Leg | None = None
    state: AgentState = AgentState.IDLE
    phase: Phase = Phase.NO_ORDER
    start_at: float = 0.0
    owed: AgentState | None = None
    returns: bool = False
    stands_firm: bool = False


class SavedProgress(NamedTuple):
    """The part of a `Member` that a saved game gives back. `pause` is what is left of one."""

    order: Order | None
    phase: Phase
    state: AgentState
    pause: float
    owed: AgentState | None
    returns: bool
    order_map: str | None
    stands_firm: bool
