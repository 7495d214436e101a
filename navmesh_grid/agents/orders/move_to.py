"""Walking to a point."""

from __future__ import annotations

import math
from typing import NamedTuple

from navmesh_grid.agents.orders.order import (
    Distances,
    Leg,
    Locate,
    Order,
    Strolling,
    Target,
    Traveller,
    spot,
)
from navmesh_grid.agents.record import Data, Names, Record, Setting
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import codes


class _Fields(NamedTuple):
    point: Point
    within: float = 0.0


class MoveTo(_Fields, Order):
    """Go to a point, or `within` a distance of it.

    Games give thousands in a frame, and a tuple is the quickest thing to make and compare.
    """

    __slots__ = ()
    kind = "move_to"

    def leg(self, ground: Strolling, traveller: Traveller) -> Leg:
        if self.within:
            return Leg(_Zone(*self), Distances(codes.ZONE, self.within))
        return Leg(spot(self.point))

    def destination(self, locate: Locate) -> Point:
        return self.point

    def save(self, names: Names) -> Data:
        return {"point": list(self.point), "within": self.within}

    @staticmethod
    def load(saved: Record, setting: Setting) -> Order:
        return MoveTo(saved.point("point"), saved.number("within"))


class _Zone(Target):
    """Anywhere within a distance of a point, whatever lies between."""

    def __init__(self, point: Point, within: float) -> None:
        super().__init__((point, within), point)
        self._center, self._within = point, within

    def shifted(self, offset: Point) -> Target:
        return _Zone((self._center[0] + offset[0], self._center[1] + offset[1]), self._within)

    def holds(self, point: Point) -> bool:
        return math.dist(point, self._center) <= self._within
