"""The outlines of sprites and of Pymunk's shapes, as their engines collide with them."""

from __future__ import annotations

import functools
import math
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np

from navmesh_grid.errors import InvalidValueError
from navmesh_grid.geometry import Point
from navmesh_grid.tiled.read.model import Solid
from navmesh_grid.tiled.read.outlines import Points

_ARC_SIDES = 8  # For each quarter of a circle.
_STRAIGHT = 1e-9  # In world units squared: corners that bend less are in line.
_DIGITS = 9  # Two outlines are the same if they agree to this many digits.
_OUTLINES_KEPT = 1024

_Corners = tuple[Point, ...]


def corners_of_sprite(sprite: Any) -> list[Point]:
    """Return the convex polygon that Arcade collides with. A line has two corners, a point none."""
    box = sprite.hit_box
    corners: list[Point] = box.get_adjusted_points()
    for x, y in corners:
        if not (math.isfinite(x) and math.isfinite(y)):
            raise _not_finite(sprite, box.position)
    if all(box.scale) and _is_convex(tuple(map(tuple, box.points))):
        return corners
    return _moved(_as_arcade_collides(_about(corners, box.position)), box.position)


def corners_of_shape(shape: Any, sprite: Any) -> list[Point]:
    """Like `corners_of_sprite`, for a Pymunk shape, which may belong to a sprite."""
    body = shape.body
    if not np.isfinite([*body.position, body.angle]).all():
        raise _not_finite(sprite or shape, tuple(body.position))
    corners = tuple(tuple(each.rotated(body.angle)) for each in _corners_of(shape))
    return _moved(_hull(corners, shape.radius), body.position)


def solids_of(sprites: Iterable[Any], shapes: Iterable[Any] = ()) -> list[Solid]:
    """Return the outlines of some sprites and shapes, each with the places where it is."""
    places: dict[_Corners, list[Point]] = defaultdict(list)
    for sprite in sprites:
        position = sprite.hit_box.position
        places[_about(corners_of_sprite(sprite), position)].append(position)
    for shape in shapes:
        position = tuple(shape.body.position)
        places[_about(corners_of_shape(shape, None), position)].append(position)
    return [Solid(np.array(key), np.array(at, float)) for key, at in places.items() if key]


def _not_finite(wall: Any, position: Point) -> InvalidValueError:
    name = getattr(wall, "name", None) or (getattr(wall, "properties", None) or {}).get("name")
    title = f"{name!r}, {wall!r}," if name else repr(wall)
    return InvalidValueError(
        f"the position or hit box of {title} is not finite: it is at {tuple(position)}. Move it, "
        "or take it out of its list."
    )


def _about(corners: list[Point], center: Point) -> _Corners:
    return tuple((round(x - center[0], _DIGITS), round(y - center[1], _DIGITS)) for x, y in corners)


def _moved(corners: _Corners, by: Point) -> list[Point]:
    return [(x + by[0], y + by[1]) for x, y in corners]


def _corners_of(shape: Any) -> list[Any]:
    """Return the points whose hull, swollen by its radius, is a Pymunk shape."""
    if hasattr(shape, "get_vertices"):
        return list(shape.get_vertices())
    return [shape.offset] if hasattr(shape, "offset") else [shape.a, shape.b]


def _bends(corners: Points) -> tuple[int, int]:
    """Count the corners at which an outline turns left, and right."""
    sides = np.roll(corners, -1, axis=0) - corners
    following = np.roll(sides, -1, axis=0)
    bends = sides[:, 0] * following[:, 1] - sides[:, 1] * following[:, 0]
    return int((bends > _STRAIGHT).sum()), int((bends < -_STRAIGHT).sum())


@functools.lru_cache(_OUTLINES_KEPT)
def _is_convex(outline: _Corners) -> bool:
    return len(outline) > 2 and len(outline) in _bends(np.array(outline, float))


@functools.lru_cache(_OUTLINES_KEPT)
def _as_arcade_collides(outline: _Corners) -> _Corners:
    """Return the convex shape that Arcade collides with. It can be larger than the convex hull."""
    corners = np.array(outline, float).reshape(-1, 2)
    if not all(_bends(corners)):
        return _hull(outline, 0)
    sides = np.roll(corners, -1, axis=0) - corners
    import shapely

    strips = [shapely.box(*corners.min(axis=0), *corners.max(axis=0))]
    for side in sides[sides.any(axis=1)]:
        axes = np.array([side, side[::-1] * (-1, 1)]) / np.hypot(*side)
        along = corners @ axes.T
        low, high = along.min(axis=0), along.max(axis=0)
        length = np.hypot(*(high - low))
        box = shapely.box(low[0] - length, low[1], high[0] + length, high[1])
        strips.append(shapely.Polygon(shapely.get_coordinates(box) @ axes))
    filled = shapely.get_coordinates(shapely.intersection_all(strips))
    return _hull(tuple(map(tuple, filled.tolist())), 0)


@functools.lru_cache(_OUTLINES_KEPT)
def _hull(points: _Corners, radius: float) -> _Corners:
    """Return the corners of a convex hull or, if it is a line, its ends. A point has none."""
    import shapely

    hull = shapely.MultiPoint(points).convex_hull
    swollen = hull.buffer(radius, _ARC_SIDES) if radius else hull
    corners = tuple((x, y) for x, y in shapely.get_coordinates(swollen).tolist())
    return () if len(corners) < 2 else corners if len(corners) == 2 else corners[:-1]
