"""Line of sight among the true outlines of drawn shapes and fences."""

from __future__ import annotations

import math
from collections import ChainMap
from typing import Any

import numpy as np

from navmesh_grid.geometry import Point
from navmesh_grid.grid.outlines import FENCE
from navmesh_grid.grid.tables import WALL
from navmesh_grid.queries.sight.opacity import Opacity


class OutlineSight:
    """What was drawn blocks by its segments, and everything else by its cells."""

    def __init__(self, opacity: Opacity) -> None:
        outlines = opacity.layers.outlines
        assert outlines is not None
        pieces, self._repainted = outlines.pieces, outlines.repainted
        opaque = np.array([opacity.is_opaque(name) for name in pieces.terrains])[pieces.figures]
        self._positions, self._ends = pieces.positions[opaque], pieces.ends[opaque]
        self._is_fence = pieces.polygons[opaque] == FENCE
        drawn = np.intersect1d(outlines.walled, pieces.positions[pieces.polygons != FENCE])
        partial = dict.fromkeys(drawn.tolist())

        def hides(position: int) -> bool:
            if position in partial and position not in outlines.repainted:
                return opacity.is_covered(position)
            return opacity.hides(position)

        special = ChainMap[int, Any](partial, opacity.layers.obstacles)
        placed = opacity.layers.fences.placed if opacity.is_opaque(WALL) else None
        self._sight = opacity.sight(placed, special, hides)

    def is_clear(self, start: Point, source: int, end: Point, target: int) -> bool:
        if self._sight.look(start, source, end, target) < math.inf:
            return False
        cells = self._sight.crossed(start, source, end)
        firsts, lasts = (
            np.searchsorted(self._positions, cells, side) for side in ("left", "right")
        )
        return not any(
            _meets(start, end, *self._ends[index].tolist())
            for cell, first, last in zip(cells, firsts.tolist(), lasts.tolist(), strict=True)
            for index in range(first, last)
            if cell not in self._repainted or self._is_fence[index]
        )


def _meets(start: Point, end: Point, ax: float, ay: float, bx: float, by: float) -> bool:
    """Tell whether a line passes through a segment, or through either of its ends."""
    (x, y), (to_x, to_y) = start, end
    dx, dy, ex, ey = to_x - x, to_y - y, bx - ax, by - ay
    parts_ends = (dx * (ay - y) - dy * (ax - x)) * (dx * (by - y) - dy * (bx - x)) <= 0
    return (
        parts_ends and (ex * (y - ay) - ey * (x - ax)) * (ex * (to_y - ay) - ey * (to_x - ax)) < 0
    )
