"""Walking up to a thing, on whichever side is cheapest to reach."""

from __future__ import annotations

import weakref
from dataclasses import dataclass, field
from typing import Any

from navmesh_grid.agents.hit_boxes import outline_of
from navmesh_grid.agents.orders.order import (
    BodyOrder,
    Distances,
    Leg,
    Locate,
    Order,
    Strolling,
    Traveller,
)
from navmesh_grid.agents.orders.thing import Outline, Thing, hulls_of
from navmesh_grid.agents.record import Data, Names, Record, Setting, lists_of
from navmesh_grid.checks import MAX_MEASURE, as_number, as_point, describe
from navmesh_grid.errors import InvalidTypeError, InvalidValueError
from navmesh_grid.geometry import Geometry, Point
from navmesh_grid.grid import Obstacle
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.tiled import MapObject

# An obstacle's outline is made once, since a game may give the order in every frame.
_OUTLINES: weakref.WeakKeyDictionary[Obstacle, Outline] = weakref.WeakKeyDictionary()


@dataclass(frozen=True, slots=True)
class Approach(Order):
    """For a thing that stays where it is. If that is an `obstacle`, its removal ends the order."""

    kind, ends_beside = "approach", True

    outline: Outline
    within: float
    obstacle: Obstacle | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        hulls_of(self.outline)  # This may load Shapely, which would hold up a frame.

    @property
    def is_void(self) -> bool:
        return self.obstacle is not None and not self.obstacle.active

    def destination(self, locate: Locate) -> Point:
        return self.outline[0][0]

    def save(self, names: Names) -> Data:
        return {"body": None, "outline": list(map(lists_of, self.outline)), "within": self.within}

    @staticmethod
    def load(saved: Record, setting: Setting) -> Order:
        if saved.has("body"):
            return ApproachBody(setting.body_in(saved), saved.number("within"))
        parts = saved.items("outline", 1)
        outline = tuple(parts.points(index, 1) for index in range(len(parts)))
        return Approach(outline, saved.number("within"))

    def leg(self, ground: Strolling, traveller: Traveller) -> Leg:
        thing = Thing((self.outline, self.obstacle), outline=self.outline, obstacle=self.obstacle)
        return Leg(thing, Distances(codes.APPROACH, self.within), is_for_disc=True)


@dataclass(frozen=True, slots=True)
class ApproachBody(BodyOrder):
    kind, ends_beside = Approach.kind, True

    within: float

    def subjects(self) -> list[Any]:
        return []

    def save(self, names: Names) -> Data:
        """A sprite that has no name, such as a chest, is saved as the outline that it now has."""
        if self.identity not in names:
            points = outline_of(self.body)
            return Approach(((*points, points[0]),), self.within).save(names)
        return {"body": names[self.identity], "outline": None, "within": self.within}

    def leg(self, ground: Strolling, traveller: Traveller) -> Leg:
        thing = Thing((Thing, self.identity), body=self.body, listed=self.listed)
        return Leg(thing, Distances(codes.APPROACH, self.within))

    def destination(self, locate: Locate) -> Point:
        return locate(self.body)

    def is_finished(self, arrived: bool) -> bool:
        return arrived


def approach(thing: Any, within: float, geometry: Geometry | None) -> Order:
    """Check the arguments of `Agent.approach`. For an obstacle, the geometry is its grid's."""
    within = as_number(within, "within", 0, MAX_MEASURE)
    if isinstance(thing, MapObject):
        closing = thing.points[:1] if thing.shape != "polyline" else ()
        return Approach(((*thing.points, *closing),), within)
    if isinstance(thing, Obstacle) and geometry is not None:
        if not thing.cells:
            raise InvalidValueError("the obstacle covers no cell, so there is nothing to approach.")
        if thing not in _OUTLINES:
            corners = (*geometry.outline, geometry.outline[0])
            centers = map(geometry.center_of, thing.cells)
            _OUTLINES[thing] = tuple(
                tuple((x + dx, y + dy) for dx, dy in corners) for x, y in centers
            )
        return Approach(_OUTLINES[thing], within, thing if thing.active else None)
    if hasattr(thing, "position"):
        return ApproachBody(thing, within)
    if not hasattr(thing, "__len__") or len(thing) != 2:
        raise InvalidTypeError(
            f"thing is {describe(thing)}; give a sprite, an Obstacle, one of grid.objects or "
            "a world point."
        )
    x, y = (
        as_number(each, "thing", -MAX_MEASURE, MAX_MEASURE) for each in as_point(thing, "thing")
    )
    return Approach((((x, y),),), within)
