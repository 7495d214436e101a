"""Running from a body."""

from __future__ import annotations

from dataclasses import dataclass

from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.agents.orders.order import BodyOrder, Leg, Order, Outlook, Strolling, Target
from navmesh_grid.agents.orders.record import Data, Names, Record, Setting
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.locomotion.goal import Goal
from navmesh_grid.queries.fields.field import DistanceField
from navmesh_grid.queries.jobs import Job

USUAL_TILES = 10
"""The safe distance if none is given."""

_HEAD_START = 1.2  # Running past the safe distance saves stopping and starting at its edge.


@dataclass(frozen=True, slots=True)
class Flee(BodyOrder):
    kind, may_take_doors, is_content_abroad = "flee", False, True

    safe_distance: float

    def leg(self, binding: Strolling, position: Point) -> Leg:
        return Leg(Threat(self, self.safe_distance), self.safe_distance * _HEAD_START)

    def save(self, names: Names) -> Data:
        return {"body": names[self.identity], "safe_distance": self.safe_distance}

    @staticmethod
    def load(saved: Record, setting: Setting) -> Order:
        return Flee(setting.body_named(saved.text("body")), saved.number("safe_distance"))

    def has_arrived(self, outlook: Outlook) -> bool:
        return outlook.distance >= self.safe_distance or outlook.cornered


class Threat(Target):
    """An order's body, to be got away from."""

    fleeing, takes_detours = True, False

    def __init__(self, order: BodyOrder, safe_distance: float) -> None:
        key = Threat, order.identity, safe_distance
        super().__init__(key, body=order.body, listed=order.listed)
        self._safe_distance = safe_distance

    def describe(self, goal: Goal) -> None:
        goal.safe = self._safe_distance

    def field(self, binding: NavBinding, node: int, point: Point) -> Job[DistanceField]:
        return binding.flight(point, self._safe_distance)
