"""The outlines of objects and of tiles' collision shapes, in Tiled's screen pixels."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.geometry import Point
from navmesh_grid.tiled.read.model import FLIP_DIAGONAL, FLIP_X, FLIP_Y, TURN_120, Object, Tile

Points = NDArray[Any]
"""An (n, 2) array. Linear maps are 2 x 2 arrays that multiply it on the right."""

UNIT_SQUARE = np.array([(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)])

_CURVE_ERROR = 0.02  # How far, in pixels, a polygon may fall inside the curve that it stands for.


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


def drawn_outline(item: Object, projection: Points) -> Points:
    """Return the outline of an object that has no image."""
    if item.shape in ("polygon", "polyline"):
        local = np.array(item.vertices or [(0.0, 0.0)])
    elif item.shape == "point" or not any(item.size):
        local = np.zeros((1, 2))
    elif item.shape in ("ellipse", "capsule") and min(map(abs, item.size)) > _CURVE_ERROR:
        half = np.abs(item.size) / 2
        radii = half if item.shape == "ellipse" else np.full(2, half.min())
        local = _rounded(half, radii) + np.array(item.size) / 2
    else:
        local = UNIT_SQUARE * item.size
    # Text stays upright on any map. Rotation is on the screen, after the projection.
    local = local if item.shape == "text" else local @ projection
    return np.asarray(turn(local, item.rotation) + np.array(item.position) @ projection)


def has_extent(item: Object) -> bool:
    """Tell whether an object is an area or a line, which are what can block or cost."""
    if item.shape in ("polygon", "polyline"):
        return len(set(item.vertices)) > (2 if item.shape == "polygon" else 1)
    return item.shape not in ("point", "text") and all(item.size)


def _rounded(half: Points, radii: Points) -> Points:
    """Return a centred rectangle whose corners are quarter ellipses."""
    pieces = min(max(math.ceil(math.pi / 4 * math.sqrt(radii.max() / 2 / _CURVE_ERROR)), 4), 256)
    angles = np.linspace(0, math.pi / 2, pieces + 1)
    arc = np.column_stack([np.cos(angles), np.sin(angles)]).round(15) * radii + (half - radii)
    lower = np.vstack([arc, arc[::-1] * (-1, 1)])
    ring = np.vstack([lower, -lower])
    kept: Points = ring[(ring != np.roll(ring, 1, axis=0)).any(axis=1)]
    return kept


def collision_outline(shape: Object, tile: Tile) -> Points:
    """Return a collision shape in the pixels of its tile's image."""
    grid = tile.drawing.isometric_grid
    if grid is None:
        return drawn_outline(shape, np.eye(2))
    return np.asarray(
        drawn_outline(shape, isometric(grid)) + np.array((grid[0] / 2, tile.size[1] - grid[1]))
    )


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
