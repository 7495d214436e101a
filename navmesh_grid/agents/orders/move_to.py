"""Walking to a point."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

from navmesh_grid.agents.orders.order import Leg, Locate, Order, Strolling, Target, spot
from navmesh_grid.agents.orders.record import ANY_SIZE, Data, Names, Record, Setting
from navmesh_grid.checks import as_point
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.crowd.goal import Goal


@dataclass(frozen=True)
class MoveTo(Order):
    kind = "move_to"

    point: Point
    within: float = 0.0

    def leg(self, binding: Strolling, position: Point) -> Leg:
        return self._leg

    def destination(self, locate: Locate) -> Point:
        return self.point

    def save(self, names: Names) -> Data:
        return {"point": list(self.point), "within": self.within}

    @staticmethod
    def load(saved: Record, setting: Setting) -> Order:
        return MoveTo(saved.point("point", ANY_SIZE), saved.number("within"))

    @cached_property
    def _leg(self) -> Leg:
        return Leg(_Zone(self.point, self.within) if self.within else spot(self.point))


class _Zone(Target):
    """Anywhere within a distance of a point, whatever lies between."""

    def __init__(self, point: Point, within: float) -> None:
        super().__init__((point, within), point)
        self._center, self._within = point, within

    def describe(self, goal: Goal) -> None:
        goal.zone, (goal.zone_x, goal.zone_y) = self._within, self._center

    def shifted(self, offset: Point) -> Target:
        return _Zone((self._center[0] + offset[0], self._center[1] + offset[1]), self._within)

    def holds(self, point: Point) -> bool:
        return math.dist(point, self._center) <= self._within


def move_to(point: Point, within: float = 0.0) -> MoveTo:
    """Check a point and make its order. An army that is sent to one shares that, and its leg."""
    global _last
    given, order = _last
    if point is not given or within != order.within:
        checked = as_point(point)
        if checked != order.point or within != order.within:
            order = MoveTo(checked, within)
        _last = point if type(point) is tuple else checked, order
    return order


_last = (0.0, 0.0), MoveTo((0.0, 0.0))  # The last point as it was given, and its order.
