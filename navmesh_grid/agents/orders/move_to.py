"""Walking to a point."""

from __future__ import annotations

import random
from dataclasses import dataclass
from functools import cached_property, lru_cache

from navmesh_grid.agents.binding import NavBinding
from navmesh_grid.agents.orders.order import Leg, Order, spot
from navmesh_grid.geometry import Point

_RECENT_POINTS = 16


@dataclass(frozen=True)
class MoveTo(Order):
    point: Point

    def leg(self, binding: NavBinding, position: Point, chance: random.Random) -> Leg:
        return self._leg

    @cached_property
    def _leg(self) -> Leg:
        return Leg(spot(self.point))


move_to = lru_cache(_RECENT_POINTS)(MoveTo)
"""Makes a `MoveTo`. An army that is sent to one point shares one, and its leg."""
