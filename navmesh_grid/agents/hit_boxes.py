"""Reads the size and the shape of a body."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import Any, NamedTuple

from navmesh_grid.geometry import Point
from navmesh_grid.kernels.locomotion.targets.hit_box import HitBox
from navmesh_grid.kernels.locomotion.targets.hull import Hull

_DECIMALS = 6
ROUND_OFFSET = 1 << 20  # An offset is rounded to a multiple of 1 / ROUND_OFFSET world units.


class BodyBox(NamedTuple):
    """An upright box round a body.

    Attributes:
        middle: From the body's position.
        halves: Half its width and half its height. A side of no length is left out.
    """

    middle: Point
    halves: list[float]


def hit_box_of(body: Any) -> BodyBox:
    """Return the box round a body's hit box at angle 0.

    With no hit box, use the body's width and height. With neither, the box has no sides.
    """
    if not (hasattr(body, "hit_box") and body.hit_box.points):
        sides = [abs(getattr(body, name, 0)) / 2 for name in ("width", "height")]
        return BodyBox((0.0, 0.0), [side for side in sides if side > 0])
    return _box_round_shared(tuple(map(tuple, body.hit_box.points)), tuple(body.hit_box.scale))


def turned_box_of(body: Any) -> BodyBox:
    """Return the box round a body's hit box at its present angle."""
    if not getattr(getattr(body, "hit_box", None), "angle", 0):
        return hit_box_of(body)
    x, y = body.position
    return box_round(rounded((at_x - x, at_y - y) for at_x, at_y in outline_of(body)))


def rounded(points: Iterable[Point]) -> list[Point]:
    """Round off the tiny errors of a rotation, which could make a box too wide for its door."""
    return [(round(x, _DECIMALS), round(y, _DECIMALS)) for x, y in points]


def box_round(points: Iterable[Point], scales: Point = (1.0, 1.0)) -> BodyBox:
    middles, halves = [], []
    for axis, scale in zip(zip(*points, strict=True), scales, strict=True):
        # A round offset can be added to a position and taken off again without a trace.
        middle = round((max(axis) + min(axis)) / 2 * scale * ROUND_OFFSET) / ROUND_OFFSET
        middles.append(middle)
        halves.append(max(abs(max(axis) * scale - middle), abs(min(axis) * scale - middle)))
    return BodyBox((middles[0], middles[1]), [half for half in halves if half > 0])


_box_round_shared = functools.lru_cache(box_round)  # Sprites of one texture have the same points.


def half_sides(body: Any) -> list[float]:
    return hit_box_of(body)[1]


def outline_of(body: Any) -> tuple[Point, ...]:
    """Return the world points of a body's hit box, or else of its box, or else its position."""
    if hasattr(body, "hit_box") and body.hit_box.points:
        return tuple((float(x), float(y)) for x, y in body.hit_box.get_adjusted_points())
    (x, y), halves = body.position, half_sides(body)
    if not halves:
        return ((float(x), float(y)),)
    dx, dy = halves[0], halves[-1]
    return (x - dx, y - dy), (x + dx, y - dy), (x + dx, y + dy), (x - dx, y + dy)


def signature_of(body: Any) -> tuple[Any, ...]:
    """Return all that decides the shape of a body's hit box. That is quick to read and compare."""
    box = getattr(body, "hit_box", None)
    if box is None:
        return getattr(body, "width", 0), getattr(body, "height", 0)
    return box.points, box.scale, getattr(box, "angle", 0)


def load_hit_box(box: HitBox, body: Any, radius: float | None) -> None:
    """Give a `HitBox` a body's shape.

    A body with no hit box becomes a disc of `radius` or, with None, a box of the body's size.
    """
    x, y = body.position[0] + box.anchor_x, body.position[1] + box.anchor_y
    hull = hull_round((at_x - x, at_y - y) for at_x, at_y in outline_of(body))
    is_exact = bool(hasattr(body, "hit_box") and body.hit_box.points)
    bounds = hull if hull.inner > 0 else None
    box.reshape(
        [hull if is_exact or radius is None else Hull([(0.0, 0.0)], radius)], bounds, is_exact
    )


def disc_box(feet: Point, anchor: Point, radius: float) -> HitBox:
    box = HitBox(*feet, *anchor)
    box.reshape([Hull([(0.0, 0.0)], radius)], None, False)
    return box


def hull_round(points: Iterable[Point]) -> Hull:
    """Return the convex hull of some points, by Andrew's monotone chain."""
    ordered = sorted(set(points))
    corners: list[Point] = []
    for sweep in (ordered, ordered[::-1]):
        chain: list[Point] = []
        for point in sweep:
            while len(chain) > 1 and not _turns_left(chain[-2], chain[-1], point):
                chain.pop()
            chain.append(point)
        corners += chain[:-1]
    return Hull(corners or ordered, 0.0)


def _turns_left(a: Point, b: Point, c: Point) -> bool:
    return (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0])
