"""Keeping a leader company, and out of its way."""

from __future__ import annotations

from dataclasses import dataclass

from navmesh_grid.agents.orders.order import (
    BodyOrder,
    Distances,
    Leg,
    Locate,
    Order,
    Strolling,
    Traveller,
)
from navmesh_grid.agents.record import Data, Names, Record, Setting
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import codes


@dataclass(frozen=True, slots=True)
class Follow(BodyOrder):
    """If `distance` is None, it is worked out from the sizes of the follower and the leader."""

    kind = "follow"
    keeps_doors_clear = True

    distance: float | None

    def leg(self, ground: Strolling, traveller: Traveller) -> Leg:
        return Leg(self.target(), Distances(codes.FOLLOW, self.distance))

    def destination(self, locate: Locate) -> Point:
        return locate(self.body)

    def save(self, names: Names) -> Data:
        return {"body": names[self.identity], "distance": self.distance}

    @staticmethod
    def load(saved: Record, setting: Setting) -> Order:
        distance = saved.number("distance") if saved.has("distance") else None
        return Follow(setting.body_in(saved), distance)
