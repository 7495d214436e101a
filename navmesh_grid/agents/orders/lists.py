"""Orders about a list of bodies, which the game may change.

Such an order has no legs. While the list has a body to go after, the agent has a second order,
about that body. The `among` of the second order is the order about the list.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from navmesh_grid.agents.orders.chase import Chase, ChaseOptions
from navmesh_grid.agents.orders.flee import Flee
from navmesh_grid.agents.orders.order import BodyOrder, Order
from navmesh_grid.agents.record import Data, Names, Record, Setting
from navmesh_grid.checks import describe
from navmesh_grid.errors import InvalidTypeError
from navmesh_grid.geometry import Point


def is_list(bodies: Any) -> bool:
    """Tell whether an argument is several bodies. Raise if it is neither that nor one body."""
    if hasattr(bodies, "position"):
        return False
    if isinstance(bodies, str | Mapping | Iterator) or not (
        hasattr(bodies, "__iter__") and hasattr(bodies, "__len__")
    ):
        raise InvalidTypeError(
            f"body is {describe(bodies)}; it must have a position, as a sprite does, or be a "
            "SpriteList or a list of sprites."
        )
    # A SpriteList holds only sprites, and may be too long to check in every frame.
    for each in () if hasattr(bodies, "sprite_list") else bodies:
        if not hasattr(each, "position"):
            advice = " To go to a point, use move_to." * isinstance(each, int | float)
            raise InvalidTypeError(
                f"the list holds {describe(each)}; each body must have a position, as a sprite "
                f"does.{advice}"
            )
    return True


@dataclass(frozen=True, slots=True)
class ListOrder(Order):
    """Lists are told apart by identity, as bodies are."""

    bodies: Collection[Any] = field(compare=False, repr=False)
    identity: int = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "identity", id(self.bodies))

    def about(self, body: Any) -> BodyOrder:
        """Return the order for one of its bodies."""
        raise NotImplementedError

    def could_give(self, order: BodyOrder) -> bool:
        return self.about(order.body) == replace(order, among=self)

    def is_like(self, other: ListOrder) -> bool:
        """Tell whether another order differs at most by having another list of the same bodies."""
        is_same_list = other.bodies is self.bodies
        has_same_bodies = is_same_list or [*map(id, self.bodies)] == [*map(id, other.bodies)]
        return has_same_bodies and self == (
            other if is_same_list else replace(other, bodies=self.bodies)
        )

    def subjects(self) -> list[Any]:
        return [self.bodies]


@dataclass(frozen=True, slots=True)
class ChaseNearest(ListOrder):
    kind = "chase_nearest"

    options: ChaseOptions

    def about(self, body: Any) -> BodyOrder:
        return Chase(body, *self.options, among=self)

    def save(self, names: Names) -> Data:
        return {"list": names[self.identity], **self.options.save()}

    @staticmethod
    def load(saved: Record, setting: Setting) -> Order:
        return ChaseNearest(setting.list_named(saved.text("list")), ChaseOptions.load(saved))


@dataclass(frozen=True, slots=True)
class FleeAll(ListOrder):
    kind = "flee_all"

    safe_distance: float

    def about(self, body: Any, other_threats: Sequence[Point] = ()) -> BodyOrder:
        return Flee(body, self.safe_distance, other_threats, among=self)

    def save(self, names: Names) -> Data:
        return {"list": names[self.identity], "safe_distance": self.safe_distance}

    @staticmethod
    def load(saved: Record, setting: Setting) -> Order:
        return FleeAll(setting.list_named(saved.text("list")), saved.number("safe_distance"))


def list_order_of(order: Order | None) -> ListOrder | None:
    """Return the order about a list that an order is or stands for, or None."""
    among = order.among if isinstance(order, BodyOrder) else order
    return among if isinstance(among, ListOrder) else None
