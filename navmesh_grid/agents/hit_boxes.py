"""Reads the size and the shape of a body."""

from __future__ import annotations

from typing import Any, NamedTuple

from navmesh_grid.geometry import Point

ROUND_OFFSET = 1 << 20  # An offset is a whole number of these parts of a world unit.


class RelativeBox(NamedTuple):
    """The offset from a pose to the middle of a box, and half its sides."""

    dx: float
    dy: float
    half_x: float
    half_y: float


def hit_box_of(body: Any) -> tuple[Point, list[float]]:
    """Return the offset from a body's position to the middle of its hit box, and half its sides.

    Without a hit box it goes by its width and height, and without those it has no sides.
    """
    if not (hasattr(body, "hit_box") and body.hit_box.points):
        sides = [abs(getattr(body, name, 0)) / 2 for name in ("width", "height")]
        return (0.0, 0.0), [side for side in sides if side > 0]
    middles, halves = [], []
    for axis, scale in zip(zip(*body.hit_box.points, strict=True), body.hit_box.scale, strict=True):
        # A round offset can be added to a position and taken off again without a trace.
        middle = round((max(axis) + min(axis)) / 2 * scale * ROUND_OFFSET) / ROUND_OFFSET
        middles.append(middle)
        halves.append(max(abs(max(axis) * scale - middle), abs(min(axis) * scale - middle)))
    return (middles[0], middles[1]), [half for half in halves if half > 0]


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


def box_round(body: Any, point: Point) -> RelativeBox:
    """Return the box that holds a body's outline, from a point of the body."""
    xs, ys = zip(*outline_of(body), strict=True)
    half_x, half_y = (max(xs) - min(xs)) / 2, (max(ys) - min(ys)) / 2
    return RelativeBox(min(xs) + half_x - point[0], min(ys) + half_y - point[1], half_x, half_y)
