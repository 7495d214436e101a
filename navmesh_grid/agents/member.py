"""Member: what a crowd must not forget about one agent."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from navmesh_grid.agents.bodies import BodyAdapter
from navmesh_grid.agents.hit_boxes import BodyBox
from navmesh_grid.agents.options.options import Options
from navmesh_grid.agents.orders.on_sight import ChaseOnSight
from navmesh_grid.agents.orders.order import Leg, OnMap, Order
from navmesh_grid.agents.states import AgentState, Phase
from navmesh_grid.floor_plans.choice import Build
from navmesh_grid.geometry import Cell, Point
from navmesh_grid.kernels.platforms.level import Level

_MOVING = AgentState.MOVING


class HasBody:
    """The base of `Agent`, by which the crowd tells an agent in a list from a body."""

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def body(self) -> Any: ...


class MetBarrier(NamedTuple):
    """A barrier that an agent has stopped at. For a fence, the cell is the one beyond it."""

    cell: Cell
    is_fence: bool


class SavedProgress(NamedTuple):
    """The attributes of a `Member` that a saved game restores. `start_at` counts from now."""

    order: Order | None = None
    order_map: str | None = None
    state: AgentState = AgentState.IDLE
    phase: Phase = Phase.NO_ORDER
    start_at: float = 0.0
    owed: AgentState | None = None
    returns: bool = False
    stands_firm: bool = False
    watch: ChaseOnSight | None = None
    answers: tuple[tuple[MetBarrier, bool], ...] = ()


@dataclass(eq=False)
class Member:
    """Routes and motion are worked out from a member, and can be worked out again if lost.

    Only a `StateMachine` or a restore changes `order` and the attributes after it. Python acts on
    Ctrl+C only at a call or a loop, so these methods use neither while changing the attributes.

    Attributes:
        number: The `Pose.number` by which its backend knows it.
        offset: From its feet to the middle of its disc, which is where its pose is.
        box: The box round the body, as last measured.
        asks_at_barriers: Its agent has an ``on_obstacle``.
        answers: The barriers nearby that the game has been asked about, and whether it may enter.
        level: In a platformer, the crowd's copy of the level, while it is in the crowd.
        watch: Its order to chase on sight, if it has one as well as `order`.
        order_map: The map on which the points of its order lie.
        is_map_named: The game named `order_map`, instead of leaving it to be the agent's own map.
        bound_for: The other map to which its last leg was to take it, if any.
        start_at: When its present leg starts or started, or 0 for at once.
        owed: The state for which its callback has yet to be called.
        returns: It was pushed from where it had arrived, so it will arrive without a callback.
        stands_firm: Its last order was a `step`, so it makes way for nobody.
    """

    number: int
    options: Options
    adapter: BodyAdapter
    build: Build
    offset: Point
    box: BodyBox
    asks_at_barriers: bool = False
    answers: dict[MetBarrier, bool] = field(default_factory=dict)
    level: Level | None = None
    watch: ChaseOnSight | None = None

    order: Order | None = None
    order_map: str | None = None
    is_map_named: bool = False
    bound_for: str | None = None
    leg: Leg | None = None
    state: AgentState = AgentState.IDLE
    phase: Phase = Phase.NO_ORDER
    start_at: float = 0.0
    owed: AgentState | None = None
    returns: bool = False
    stands_firm: bool = False

    @property
    def order_to_resume(self) -> Order | None:
        """Its order, with the map that it is about if that has a name."""
        order, name = self.order, self.order_map
        if order is not None and name == self.adapter.map:
            order = order.interrupted(self.adapter)
        return OnMap(order, name) if order and name else order

    def begin(self, order: Order, name: str | None, at: float, owed: AgentState | None) -> None:
        """Wait for the next leg of an order on some map, which is to start at a time."""
        self.order, self.order_map, self.phase, self.state = order, name, Phase.NEW, _MOVING
        self.start_at, self.owed, self.returns = at, owed, False

    def pause(self, then: Order, until: float, state: AgentState) -> None:
        self.order, self.phase, self.state, self.start_at = then, Phase.PAUSED, state, until
        self.owed = state

    def end_order(self) -> None:
        self.order, self.phase, self.state, self.owed = None, Phase.NO_ORDER, AgentState.IDLE, None
        self.leg = self.bound_for = None

    def restore(self, saved: SavedProgress, now: float) -> None:
        start_at = now + saved.start_at if saved.phase is Phase.PAUSED else 0.0
        vars(self).update(saved._asdict(), leg=None, start_at=start_at, answers=dict(saved.answers))
