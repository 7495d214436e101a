"""One step of a tile-locked agent, taken by the game."""

from __future__ import annotations

from dataclasses import dataclass

from navmesh_grid.agents.orders.order import Leg, Locate, Order, Strolling, Traveller, spot
from navmesh_grid.agents.record import Data, Names, Record, Setting
from navmesh_grid.geometry import Point


@dataclass(frozen=True, slots=True)
class OneStep(Order):
    """The mover has already begun the step. This order makes the agent arrive at its end."""

    kind = "step"
    may_take_doors = False
    ends_if_moved = True

    point: Point

    def leg(self, ground: Strolling, traveller: Traveller) -> Leg:
        return Leg(spot(self.point))

    def destination(self, locate: Locate) -> Point:
        return self.point

    def save(self, names: Names) -> Data:
        return {"point": list(self.point)}

    @staticmethod
    def load(saved: Record, setting: Setting) -> Order:
        return OneStep(saved.point("point"))
