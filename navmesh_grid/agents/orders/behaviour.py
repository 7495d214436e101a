"""Behaviours: for the orders that must watch how things stand in each frame."""

from __future__ import annotations

from dataclasses import dataclass

from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.agents.orders.order import Leg, Order
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.locomotion.pose import Pose
from navmesh_grid.path import Path


@dataclass(slots=True)
class BehaviourContext:
    """How things stand for one agent. A behaviour only reads this.

    Attributes:
        offset: From the agent's feet to the middle of its disc, which is where its pose is.
        path: The agent's route, unless it has none or that is a field.
    """

    pose: Pose
    binding: NavBinding
    offset: Point
    path: Path | None


@dataclass(slots=True, kw_only=True)
class Decision:
    """What a behaviour decides. Whatever it leaves out stays as it is.

    Attributes:
        leg: Walk this instead.
        order: The same order, with more progress.
    """

    leg: Leg | None = None
    order: Order | None = None


class Behaviour:
    """Directs one agent. It may be dropped at any time, and made again from the order."""

    def review(self, context: BehaviourContext) -> Decision | None:
        """Decide what to do. This is called at the start, and at the end of every frame."""
        raise NotImplementedError


class BehaviourOrder(Order):
    __slots__ = ()

    @property
    def has_behaviour(self) -> bool:
        return True

    def behaviour(self) -> Behaviour:
        raise NotImplementedError
