"""Running from a body."""

from __future__ import annotations

import random
from dataclasses import dataclass

from navmesh_grid.agents.binding import NavBinding
from navmesh_grid.agents.orders.order import BodyOrder, Leg, Outlook, Target
from navmesh_grid.geometry import Point
from navmesh_grid.queries.field import DistanceField
from navmesh_grid.queries.jobs import Job

USUAL_CELLS = 10
"""The safe distance if none is given."""

_HEAD_START = 1.2  # Running past the safe distance saves stopping and starting at its edge.
_LOOKS_BEYOND = 4  # To tell a dead end from a way out, a flight is planned well past safety.


@dataclass(frozen=True, slots=True)
class Flee(BodyOrder):
    safe_distance: float

    def leg(self, binding: NavBinding, position: Point, chance: random.Random) -> Leg:
        return Leg(_Threat(self), self.safe_distance * _HEAD_START)

    def is_restless(self, outlook: Outlook) -> bool:
        return outlook.distance < self.safe_distance and not outlook.cornered


class _Threat(Target):
    fleeing = True

    def __init__(self, order: Flee) -> None:
        super().__init__(order, body=order.body, listed=order.listed)
        self._safe_distance = order.safe_distance

    def field(self, binding: NavBinding, cell: int) -> Job[DistanceField]:
        cells = _LOOKS_BEYOND * (self._safe_distance / binding.geometry.stride + 1)
        return binding.field(cell, cells * max(binding.cost(cell), 1), fleeing=True)
