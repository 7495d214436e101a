"""Running from a body."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.agents.orders.order import (
    BodyOrder,
    Distances,
    Leg,
    Order,
    Strolling,
    Target,
    Traveller,
)
from navmesh_grid.agents.record import Data, Names, Record, Setting
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.queries.fields.field import DistanceField
from navmesh_grid.queries.jobs import Job

USUAL_TILES = 10
"""The safe distance if none is given."""

HEAD_START = 1.2  # Running past the safe distance saves stopping and starting at its edge.


@dataclass(frozen=True, slots=True)
class Flee(BodyOrder):
    """`other_threats` has the places of the other bodies of its list, when it was given."""

    kind, may_take_doors, is_content_abroad = "flee", False, True

    safe_distance: float
    other_threats: Sequence[Point] = field(default=(), compare=False, repr=False)

    def leg(self, ground: Strolling, traveller: Traveller) -> Leg:
        safe = self.safe_distance
        return Leg(_Threat(self, safe), Distances(codes.FLEE, safe * HEAD_START, safe))

    def save(self, names: Names) -> Data:
        return {"body": names[self.identity], "safe_distance": self.safe_distance}

    @staticmethod
    def load(saved: Record, setting: Setting) -> Order:
        return Flee(setting.body_in(saved), saved.number("safe_distance"))


class _Threat(Target):
    """An order's body, to be got away from."""

    fleeing, takes_detours = True, False

    def __init__(self, order: Flee, safe_distance: float) -> None:
        key = _Threat, order.identity, safe_distance, order.among
        super().__init__(key, body=order.body, listed=order.listed)
        self._order, self._safe_distance = order, safe_distance
        self.other_threats = order.other_threats

    def allowing_for(self, offset: float) -> Target:
        return _Threat(self._order, self._safe_distance + offset) if offset else self

    def field(
        self, binding: NavBinding, node: int, point: Point, starts: list[int]
    ) -> Job[DistanceField]:
        return binding.flight([point, *self.other_threats], self._safe_distance)
