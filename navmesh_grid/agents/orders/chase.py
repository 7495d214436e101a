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

    def is_restless(self, outlook: Outlook) -> bool:
        return outlook.distance > max(self.stop_distance, outlook.touch) + SLACK * outlook.radius
