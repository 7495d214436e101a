"""Behaviours: for the orders whose next leg depends on how things stand in each frame."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.agents.hit_boxes import RelativeBox
from navmesh_grid.agents.orders.order import SLACK, Leg, Order, Outlook
from navmesh_grid.agents.states import AgentState
from navmesh_grid.floor_plans.plan import Disc
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.locomotion.pose import Pose
from navmesh_grid.path import Path
from navmesh_grid.queries.jobs import Answer, Job

Shared = TypeVar("Shared")


@dataclass(eq=False, slots=True)
class SearchRequest(Generic[Answer]):
    """A search that the planner does for a behaviour, within the frames' budgets.

    The behaviour may give it up, by clearing `is_wanted`.
    """

    job: Job[Answer]
    answer: Answer | None = None
    is_done: bool = False
    is_wanted: bool = True


class Surroundings(Protocol):
    """The rest of the crowd, as a behaviour may use it."""

    def feet_of(self, body: Any) -> Point: ...

    def radius_of(self, body: Any) -> float:
        """Return that of a body's disc, or 0 if it is not in the crowd."""

    def touch(self, pose: Pose, point: Point, radius: float) -> float:
        """As `Mover.touch`."""

    def immovables(self, pose: Pose) -> list[Disc]:
        """As `Mover.immovables`."""

    def shared(self, key: Hashable, make: Callable[[], Shared]) -> Shared:
        """Return what all behaviours that ask with a key have in common, while any keeps it."""


@dataclass(slots=True)
class BehaviourContext:
    """How things stand for one agent. A behaviour only reads this.

    Attributes:
        offset: From the agent's feet to the middle of its disc, which is its `position`.
        leg: The leg that the behaviour last gave, or None before the first and while the agent
            holds.
        is_holding: The agent stands, because it was told to or its leg `ends_holding`.
        is_cut_off: Its route leads only to a fallback goal.
        path: That route, unless it is a field.
    """

    around: Surroundings
    binding: NavBinding
    shape: Shape
    body: Any
    pose: Pose
    position: Point
    offset: Point
    speed: float
    now: float
    state: AgentState
    leg: Leg | None
    is_holding: bool
    is_cut_off: bool
    path: Path | None

    def outlook(self, body: Any, see_through: tuple[str, ...] = ()) -> Outlook:
        point, radius = self.around.feet_of(body), self.pose.radius
        binding = self.binding
        # The agent may since have been given a navigator whose grid lacks some of the names.
        clear = [name for name in see_through if name in binding.layers.ids]
        in_view = binding.plan.sees(self.position, point)
        in_view = in_view or (
            bool(clear) and binding.vision.is_truly_clear(self.position, point, clear)
        )
        touch = self.around.touch(self.pose, point, self.around.radius_of(body)) + SLACK * radius
        return Outlook(math.dist(self.position, point), in_view, radius, touch)


@dataclass(slots=True, kw_only=True)
class Decision:
    """What a behaviour decides. Whatever it leaves out stays as it is.

    Attributes:
        leg: Walk this instead.
        hold: Stand here.
        search: Do this search, in place of any other, and then ask again.
        order: The same order, with more progress.
        face: Look towards this point.
        speed: Walk at this speed, for as long as the behaviour lasts.
        keeps_off: Never move into this box round a body, for as long as the behaviour lasts.
        returns: It has arrived before, so its callback need not hear of the next time.
    """

    leg: Leg | None = None
    hold: bool = False
    state: AgentState | None = None
    search: SearchRequest[Any] | None = None
    order: Order | None = None
    face: Point | None = None
    speed: float | None = None
    keeps_off: tuple[Any, RelativeBox] | None = None
    returns: bool = False


class Behaviour:
    """Directs one agent. It may be dropped at any time, and made again from the order."""

    def review(self, context: BehaviourContext) -> Decision | None:
        """Decide what to do. This is called at the start, and at the end of every frame."""
        raise NotImplementedError

    def is_waiting(self) -> bool:
        """Tell whether an agent that stands short of its goal does so by choice."""
        return False

    def close(self) -> None:
        """Let go of whatever this shares with other agents' behaviours."""


class BehaviourOrder(Order):
    __slots__ = ()

    @property
    def has_behaviour(self) -> bool:
        return True

    def behaviour(self) -> Behaviour:
        raise NotImplementedError
