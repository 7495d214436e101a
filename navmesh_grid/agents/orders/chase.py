"""Going after a body."""

from __future__ import annotations

import random
from dataclasses import dataclass

from navmesh_grid.agents.binding import NavBinding
from navmesh_grid.agents.orders.order import SLACK, BodyOrder, Leg, Outlook, Target
from navmesh_grid.geometry import Point


@dataclass(frozen=True, slots=True)
class Chase(BodyOrder):
    stop_distance: float

    def leg(self, binding: NavBinding, position: Point, chance: random.Random) -> Leg:
        quarry = Target((Chase, self.identity), body=self.body, listed=self.listed)
        return Leg(quarry, self.stop_distance)

    def has_arrived(self, outlook: Outlook) -> bool:
        reach = max(self.stop_distance + SLACK * outlook.radius, outlook.touch)
        return outlook.in_view and outlook.distance <= reach
