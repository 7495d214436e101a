"""Cuts a convex polygon up by cell, clipping it to each (Sutherland and Hodgman, 1974)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.core.numbers import INF, ROUNDING
from navmesh_grid.kernels.graph.lattice import FAR, Lattice

GROWTH = 12  # In corners. Each of a cell's six sides adds at most half as many again.


class Cover:
    """The work is done in lattice positions, where each cell has an area of 1.

    Args:
        slack: The share of a cell's width that may be rounding error.
        least: The share of a cell's area that a polygon must cover to block it.
        center: If given, the point from a cell's centre that the polygon must cover as well.
    """

    # Each buffer holds the u and v of one corner after another.
    polygon: memoryview[float]
    clipped: memoryview[float]
    spare: memoryview[float]

    def __init__(
        self, lattice: Lattice, slack: float, least: float, center: tuple[float, float] | None
    ) -> None:
        self.lattice, self.polygon = lattice, zeros(0, np.float64)
        self.inner, self.least, self.needs_center = 1 - 2 * slack, least, center is not None
        self.center_u, self.center_v = center or (0.0, 0.0)
        xs, ys = (
            (lattice.left, lattice.left + lattice.width - 1),
            (lattice.top, lattice.top + lattice.height - 1),
        )
        corners = [lattice.index(x, y) for x in xs for y in ys]
        # The map's lattice positions. A shifted row or column is at most 1 past its corners.
        self.left, self.right = min(map(lattice.u, corners)) - 1, max(map(lattice.u, corners)) + 1
        self.low, self.high = min(map(lattice.v, corners)) - 1, max(map(lattice.v, corners)) + 1

    def cut(self, points: Sequence[tuple[float, float]]) -> tuple[set[int], dict[int, Any]]:
        """Return the `cells` and `pieces` of a ``Collider``. Two points are a line."""
        lattice, count = self.lattice, 0
        if len(self.polygon) < 2 * len(points):
            self.polygon = zeros(2 * len(points), np.float64)
            self.clipped = zeros(2 * GROWTH * len(points), np.float64)
            self.spare = zeros(2 * GROWTH * len(points), np.float64)
        left, right, low, high = INF, -INF, INF, -INF
        cells: set[int] = set()
        pieces: dict[int, Any] = {}
        for x, y in points:
            u, v = lattice.u_at(x, y), lattice.v_at(x, y)
            if not abs(u) + abs(v) < FAR * FAR:
                return cells, pieces  # So far off, no digit is left to place it within a cell.
            self.polygon[2 * count], self.polygon[2 * count + 1] = u, v
            left, right, low, high = min(left, u), max(right, u), min(low, v), max(high, v)
            count += 1
        first, last = max(lattice.clamp(left), self.left), min(lattice.clamp(right) + 1, self.right)
        top, bottom = max(lattice.clamp(low), self.low), min(lattice.clamp(high) + 1, self.high)
        for row in range(top, bottom + 1):
            for column in range(first, last + 1):
                cell = lattice.at(column, row)
                if cell < 0 or not lattice.is_on_map(cell):
                    continue
                # A line along a side is in both cells, but a polygon that ends there is in one.
                if self._clip_to(count, column, row, self.inner if count > 2 else 1 + ROUNDING):
                    kept = self._clip_to(count, column, row, 1.0 if count > 2 else 1 + ROUNDING)
                    area = self._area(kept)
                    position = (lattice.y(cell) - lattice.top) * lattice.width
                    position += lattice.x(cell) - lattice.left
                    if count > 2 and area >= self.least and self._covers_center(kept):
                        cells.add(position)
                    pieces[position] = None if area >= self.inner else self._ring(kept, column, row)
        return cells, pieces

    def _clip_to(self, count: int, column: int, row: int, scale: float) -> int:
        """Clip `count` corners of `polygon` to a scaled cell. Return how many are left."""
        corners = self.lattice.corners
        for index in range(count):
            self.clipped[2 * index] = self.polygon[2 * index] - column
            self.clipped[2 * index + 1] = self.polygon[2 * index + 1] - row
        for side in range(0, len(corners), 2):
            end = (side + 2) % len(corners)
            u, v = corners[side] * scale, corners[side + 1] * scale
            count = self._clip(count, u, v, corners[end] * scale, corners[end + 1] * scale)
        return count

    def _area(self, count: int) -> float:
        twice = 0.0
        for index in range(0, 2 * count, 2):
            end = (index + 2) % (2 * count)
            twice += self.clipped[index] * self.clipped[end + 1]
            twice -= self.clipped[end] * self.clipped[index + 1]
        return abs(twice) / 2

    def _covers_center(self, count: int) -> bool:
        inside = not self.needs_center
        for index in range(0, 2 * count * self.needs_center, 2):
            end = (index + 2) % (2 * count)
            u, v = self.clipped[index] - self.center_u, self.clipped[index + 1] - self.center_v
            to_u, to_v = self.clipped[end] - self.center_u, self.clipped[end + 1] - self.center_v
            if (v > 0) != (to_v > 0):
                inside ^= u - v / (to_v - v) * (to_u - u) > 0
        return inside

    def _ring(self, count: int, column: int, row: int) -> tuple[float, ...]:
        ring = []
        for index in range(count):
            u, v = self.clipped[2 * index] + column, self.clipped[2 * index + 1] + row
            ring.append(self.lattice.world_x(u, v))
            ring.append(self.lattice.world_y(u, v))
        return tuple(ring)

    def _clip(self, count: int, u: float, v: float, to_u: float, to_v: float) -> int:
        """Keep what is to the left of a line. Return how many corners that has."""
        old, fresh, kept = self.clipped, self.spare, 0
        for index in range(0, 2 * count, 2):
            end = (index + 2) % (2 * count)
            here = (to_u - u) * (old[index + 1] - v) - (to_v - v) * (old[index] - u)
            there = (to_u - u) * (old[end + 1] - v) - (to_v - v) * (old[end] - u)
            if here >= 0:
                fresh[kept], fresh[kept + 1] = old[index], old[index + 1]
                kept += 2
            if (here >= 0) != (there >= 0):
                share = here / (here - there)
                fresh[kept] = old[index] + share * (old[end] - old[index])
                fresh[kept + 1] = old[index + 1] + share * (old[end + 1] - old[index + 1])
                kept += 2
        self.clipped, self.spare = fresh, old
        return kept // 2
