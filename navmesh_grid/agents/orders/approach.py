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
from navmesh_grid.grid import NavGrid, Obstacle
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
        return {
            "body": None,
            "outline": list(map(lists_of, self.outline)),
            "within": self.within,
            "is_obstacle": self.obstacle is not None,
        }

    @staticmethod
    def load(saved: Record, setting: Setting) -> Order:
        if saved.has("body"):
            return ApproachBody(setting.body_in(saved), saved.number("within"))
        parts = saved.items("outline", 1)
        outline = tuple(parts.points(index, 1) for index in range(len(parts)))
        is_obstacle = "is_obstacle" in saved and saved.flag("is_obstacle")
        obstacle = _obstacle_with(outline, setting.grid()) if is_obstacle else None
        return Approach(outline, saved.number("within"), obstacle)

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
        return Approach(_outline_of_cells(thing, geometry), within, thing if thing.active else None)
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


def _outline_of_cells(obstacle: Obstacle, geometry: Geometry) -> Outline:
    if obstacle not in _OUTLINES:
        corners = (*geometry.outline, geometry.outline[0])
        centers = map(geometry.center_of, obstacle.cells)
        _OUTLINES[obstacle] = tuple(
            tuple((x + dx, y + dy) for dx, dy in corners) for x, y in centers
        )
    return _OUTLINES[obstacle]


def _obstacle_with(outline: Outline, grid: NavGrid) -> Obstacle | None:
    """Return the obstacle that has a saved outline, if the game has put it back on the grid."""
    (x, y), (dx, dy) = outline[0][0], grid.geometry.outline[0]
    cell = grid.cell_at((x - dx, y - dy))
    for obstacle in grid.obstacles_at(cell) if cell in grid else ():
        if set(_outline_of_cells(obstacle, grid.geometry)) == set(outline):
            return obstacle
    return None
