"""The outlines of objects and of tiles' collision shapes, in Tiled's screen pixels."""

from __future__ import annotations

import itertools
import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.geometry import Point
from navmesh_grid.tiled.read.model import FLIP_DIAGONAL, FLIP_X, FLIP_Y, TURN_120, Object, Tile

Points = NDArray[Any]
"""An (n, 2) array. Linear maps are 2 x 2 arrays that multiply it on the right."""

UNIT_SQUARE = np.array([(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)])

_CURVE_ERROR = 0.02  # How far, in pixels, a polygon may fall inside the curve that it stands for.


class Rings(NamedTuple):
    """Many outlines in one array, and how many points each has.

    The counts are `np.intp`, since 32-bit numpy refuses to repeat or reduce by `np.int64`.
    """

    points: Points
    counts: NDArray[np.intp]

    @staticmethod
    def of(outlines: Sequence[Points]) -> Rings:
        points = np.concatenate([np.empty((0, 2)), *outlines])
        return Rings(points, np.array([len(each) for each in outlines], np.intp))

    @staticmethod
    def joined(parts: Sequence[Rings]) -> Rings:
        return Rings(*map(np.concatenate, zip(Rings.of([]), *parts, strict=True)))

    @staticmethod
    def alike(outlines: NDArray[Any]) -> Rings:
        """Take an (outlines, points, 2) array."""
        return Rings(outlines.reshape(-1, 2), np.full(len(outlines), outlines.shape[1]))

    @property
    def starts(self) -> NDArray[np.intp]:
        return np.asarray(self.counts.cumsum() - self.counts)

    def take(self, which: NDArray[Any]) -> Rings:
        """Return the outlines that some indexes or a mask pick."""
        counts = self.counts[which]
        rows = np.repeat(self.starts[which], counts) + counting(counts)
        return Rings(np.take(self.points, rows, axis=0), counts)

    def split(self) -> list[Points]:
        return np.split(self.points, self.starts[1:]) if len(self.counts) else []

    def following(self) -> NDArray[np.intp]:
        """Return, for each point, the index of the next one round its outline."""
        indexes = np.arange(1, len(self.points) + 1)
        indexes[self.starts + self.counts - 1] = self.starts
        return indexes


def counting(counts: NDArray[np.intp]) -> NDArray[np.intp]:
    """Return 0 to n - 1 for each n of `counts`, joined."""
    return np.asarray(np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts))


def turn(points: Points, degrees: float) -> Points:
    """Rotate points clockwise on the screen, about (0, 0)."""
    if not degrees:
        return points
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    # Rounding makes quarter turns exact.
    return np.asarray(points @ np.round([(cos, sin), (-sin, cos)], 15))


def isometric(tile_size: Point) -> Points:
    """Return the map from an isometric object's axes, both in tile heights, to the screen."""
    across = tile_size[0] / tile_size[1] / 2
    return np.array([(across, 0.5), (-across, 0.5)])


def drawn_outlines(items: Sequence[Object], projection: Points) -> Rings:
    """Return the outlines of objects that have no image."""
    local = _local_outlines(items)
    radians = np.radians([item.rotation for item in items])
    cos, sin = np.cos(radians).round(15), np.sin(radians).round(15)  # Quarter turns are exact.
    turns = np.stack([cos, sin, -sin, cos], axis=1).reshape(-1, 2, 2)
    # Text stays upright on any map. Rotation is on the screen, after the projection.
    is_text = np.array([item.shape == "text" for item in items], bool)
    maps = np.where(is_text[:, None, None], turns, projection @ turns).reshape(-1, 4)
    places = np.array([item.position for item in items]).reshape(-1, 2) @ projection
    xx, xy, yx, yy, x, y = (np.repeat(each, local.counts) for each in (*maps.T, *places.T))
    across, down = local.points.T
    points = np.column_stack([across * xx + down * yx + x, across * xy + down * yy + y])
    return Rings(points, local.counts)


def _local_outlines(items: Sequence[Object]) -> Rings:
    """Return each outline from its object's own position, before it is turned."""
    ellipses: dict[int, list[int]] = defaultdict(list)  # By how many sides they are given.
    boxes, others, corners = [], [], list[Sequence[Point]]()
    for index, item in enumerate(items):
        shape, (width, height) = item.shape, item.size
        is_round = shape in ("ellipse", "capsule") and min(abs(width), abs(height)) > _CURVE_ERROR
        if is_round and shape == "ellipse":
            ellipses[4 * _sides_per_quarter(max(abs(width), abs(height)) / 2)].append(index)
        elif is_round:
            others.append(index)
            corners.append(_capsule(item.size).tolist())
        elif shape in ("polygon", "polyline", "point") or not (width or height):
            others.append(index)
            corners.append(
                item.vertices if shape.startswith("poly") and item.vertices else [(0, 0)]
            )
        else:
            boxes.append(index)
    sizes = np.array([item.size for item in items]).reshape(-1, 1, 2)
    listed = np.array([corner for each in corners for corner in each], float).reshape(-1, 2)
    parts = [
        Rings(listed, np.array([len(each) for each in corners], np.intp)),
        Rings.alike(UNIT_SQUARE * sizes[boxes]),
    ]
    for sides, indexes in ellipses.items():
        halves = sizes[indexes] / 2
        parts.append(Rings.alike(_circle(np.arange(sides) / sides) * np.abs(halves) + halves))
    order = np.argsort([*others, *boxes, *itertools.chain(*ellipses.values())])
    return Rings.joined(parts).take(order)


def has_extent(item: Object) -> bool:
    """Tell whether an object is an area or a line, which are what can block or cost."""
    if item.is_removed:
        return False
    if item.shape in ("polygon", "polyline"):
        return len(set(item.vertices)) > (2 if item.shape == "polygon" else 1)
    return item.shape not in ("point", "text") and all(item.size)


def _sides_per_quarter(radius: float) -> int:
    return min(max(math.ceil(math.pi / 4 * math.sqrt(radius / 2 / _CURVE_ERROR)), 4), 256)


def _circle(turns: NDArray[Any]) -> Points:
    return np.column_stack([np.cos(turns * math.tau), np.sin(turns * math.tau)]).round(15)


def _capsule(size: Point) -> Points:
    """Return a rectangle whose ends are half circles."""
    half = np.abs(size) / 2
    quarter = np.linspace(0, 1 / 4, _sides_per_quarter(half.min()) + 1)
    arc = _circle(quarter) * half.min() + (half - half.min())
    lower = np.vstack([arc, arc[::-1] * (-1, 1)])
    ring = np.vstack([lower, -lower])
    return np.asarray(ring[(ring != np.roll(ring, 1, axis=0)).any(axis=1)] + np.array(size) / 2)


def collision_outlines(shapes: Sequence[Object], tile: Tile) -> Rings:
    """Return collision shapes in the pixels of their tile's image."""
    grid = tile.drawing.isometric_grid
    if grid is None:
        return drawn_outlines(shapes, np.eye(2))
    points, counts = drawn_outlines(shapes, isometric(grid))
    return Rings(points + np.array((grid[0] / 2, tile.size[1] - grid[1])), counts)


def in_frame(
    points: Points, tile: Tile, flips: int, frame: Point, *, hexagonal: bool, plain: bool
) -> Points:
    """Move points from a tile's image to where it is drawn, in a frame with top left at (0, 0).

    Args:
        frame: The size that the image is scaled to.
        plain: Ignore the tileset's drawing offset and fill mode, as Arcade does.
    """
    scale = np.array(frame) / tile.size
    center = np.array(frame) / 2
    if not plain:
        scale = np.full(2, scale.min()) if tile.drawing.keep_aspect else scale
        center = center + scale * tile.drawing.offset
    points = (points - np.array(tile.size) / 2) * scale
    if flips & FLIP_DIAGONAL and not hexagonal:
        # The image keeps its bottom left corner when its sides swap.
        points, center = points[:, ::-1], center + (frame[1] - frame[0]) / 2
    points = points * (-1 if flips & FLIP_X else 1, -1 if flips & FLIP_Y else 1)
    if hexagonal:
        points = turn(points, 60 * bool(flips & FLIP_DIAGONAL) + 120 * bool(flips & TURN_120))
    return np.asarray(points + center)
