"""Walking to a point."""

from __future__ import annotations

import random
from dataclasses import dataclass

from navmesh_grid.agents.binding import NavBinding
from navmesh_grid.agents.orders.order import Leg, Order, spot
from navmesh_grid.geometry import Point


@dataclass(frozen=True, slots=True)
class MoveTo(Order):
    point: Point

    def leg(self, binding: NavBinding, position: Point, chance: random.Random) -> Leg:
        return Leg(spot(self.point))
