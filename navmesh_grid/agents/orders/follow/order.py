"""Keeping a leader company, and out of its way."""

from __future__ import annotations

from dataclasses import dataclass

from navmesh_grid.agents.orders.behaviour import Behaviour, BehaviourOrder
from navmesh_grid.agents.orders.follow.behaviour import Companion
from navmesh_grid.agents.orders.order import BodyOrder, Locate, Order, Outlook
from navmesh_grid.agents.orders.record import Data, Names, Record, Setting
from navmesh_grid.geometry import Point


@dataclass(frozen=True, slots=True)
class Follow(BodyOrder, BehaviourOrder):
    """With no `distance`, the behaviour works it out from the sizes of the two."""

    kind = "follow"
    keeps_doors_clear = True

    distance: float | None

    def behaviour(self) -> Behaviour:
        return Companion(self, self.distance)

    def destination(self, locate: Locate) -> Point:
        return locate(self.body)

    def save(self, names: Names) -> Data:
        return {"body": names[self.identity], "distance": self.distance}

    @staticmethod
    def load(saved: Record, setting: Setting) -> Order:
        distance = saved.number("distance") if saved.has("distance") else None
        return Follow(setting.body_named(saved.text("body")), distance)

    def has_arrived(self, outlook: Outlook) -> bool:
        return outlook.is_within(outlook.within)
