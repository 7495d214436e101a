"""The areas and distances within which a random point is wanted."""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Callable, Sized
from typing import Any, NamedTuple, Protocol, TypeAlias

from navmesh_grid.checks import MAX_MEASURE, as_number, as_position, describe
from navmesh_grid.errors import InvalidTypeError, InvalidValueError
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.floors.point_sampler import Locus
from navmesh_grid.tiled import MapObject

Polygon = tuple[Point, ...]
"""Its corners in turn, without repeating the first."""

_SIDES = "left", "right", "bottom", "top"


class _Rect(Protocol):
    @property
    def lrbt(self) -> tuple[float, float, float, float]: ...


Area: TypeAlias = "_Rect | tuple[float, float, float, float] | MapObject"


def as_polygon(area: Any) -> Polygon:
    """Return the outline of an area, or no corners for None."""
    if area is None:
        return ()
    if isinstance(area, MapObject):
        is_line = area.shape == "polyline" and area.points[0] != area.points[-1]
        if is_line or len(set(area.points)) < 3:
            raise InvalidValueError(
                f"area is the object {area.name!r}, a {area.shape} with no inside; draw it as a "
                "rectangle, an ellipse or a polygon."
            )
        return area.points
    sides = getattr(area, "lrbt", area)
    if isinstance(sides, str) or not isinstance(sides, Sized) or len(sides) != len(_SIDES):
        raise InvalidTypeError(
            f"area is {describe(area)}; give an arcade.Rect, (left, right, bottom, top) or one of "
            "grid.objects."
        )
    left, right, bottom, top = (
        as_number(side, f"the {name} of area", -MAX_MEASURE, MAX_MEASURE)
        for name, side in zip(_SIDES, sides, strict=True)  # type: ignore[call-overload]
    )
    if left > right or bottom > top:
        raise InvalidValueError(
            f"area is {describe(area)}, which is inside out. Give its edges in the order (left, "
            "right, bottom, top)."
        )
    return (left, bottom), (right, bottom), (right, top), (left, top)


def point_inside(polygon: Polygon) -> Point:
    """Return a point in a polygon. The mean of its corners may lie outside."""
    y = (min(y for _, y in polygon) + max(y for _, y in polygon)) / 2
    crossings = sorted(
        ax + (y - ay) / (by - ay) * (bx - ax)
        for (ax, ay), (bx, by) in itertools.pairwise((*polygon, polygon[0]))
        if (ay > y) != (by > y)
    )
    return ((crossings[0] + crossings[1]) / 2, y) if crossings else polygon[0]


def locus_of(polygon: Polygon) -> Locus:
    return Locus(0.0, 0.0, 0.0, math.inf, polygon)


class PointRequest(NamedTuple):
    """The checked arguments of `Navigator.random_point`, but for the radius."""

    near: Point | None
    locus: Locus
    hidden: bool
    random: Callable[[], float]

    @staticmethod
    def check(
        near: Any, min_distance: Any, max_distance: Any, area: Any, hidden: Any, rng: Any
    ) -> PointRequest:
        least = as_number(min_distance, "min_distance", 0, MAX_MEASURE)
        most = as_number(max_distance, "max_distance", least)
        if near is None and (least > 0 or most < math.inf or hidden):
            raise InvalidValueError(
                "min_distance, max_distance and hidden are measured from a point. Give that point "
                "as near=."
            )
        if hasattr(near, "position"):
            raise InvalidTypeError(
                f"near is {describe(near)}; it must be a point, such as sprite.position."
            )
        if not (rng is None or isinstance(rng, random.Random)):
            raise InvalidTypeError(f"rng is {describe(rng)}; give a random.Random(seed).")
        point = None if near is None else as_position(near, "near")
        locus = Locus(*point or (0.0, 0.0), least, most, as_polygon(area))
        return PointRequest(point, locus, bool(hidden), (rng or random).random)
