"""Finds the cells that a polygon overlaps, clipping it to each (Sutherland and Hodgman, 1974)."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.graph.lattice import Lattice

SLIVER = 1e-6  # An overlap of less than this share of a cell is a rounding error.
GROWTH = 12  # In corners. Each of a cell's six sides adds at most half as many again.


class Cover:
    """It works in lattice positions, where each cell has an area of 1."""

    # Each is (u, v) after (u, v).
    polygon: memoryview[float]
    clipped: memoryview[float]
    spare: memoryview[float]

    def __init__(self, lattice: Lattice) -> None:
        self.lattice, self.polygon = lattice, zeros(0, np.float64)
        xs, ys = (
            (lattice.left, lattice.left + lattice.width - 1),
            (lattice.top, lattice.top + lattice.height - 1),
        )
        corners = [lattice.index(x, y) for x in xs for y in ys]
        # The map's lattice positions. A shifted row or column is at most 1 past its corners.
        self.left, self.right = min(map(lattice.u, corners)) - 1, max(map(lattice.u, corners)) + 1
        self.low, self.high = min(map(lattice.v, corners)) - 1, max(map(lattice.v, corners)) + 1

    def cells_under(self, points: Sequence[tuple[float, float]]) -> list[tuple[int, int]]:
        """Return the map's cells that a polygon of world points overlaps, in order."""
        lattice, count = self.lattice, 0
        if len(self.polygon) < 2 * len(points):
            self.polygon = zeros(2 * len(points), np.float64)
            self.clipped = zeros(2 * GROWTH * len(points), np.float64)
            self.spare = zeros(2 * GROWTH * len(points), np.float64)
        left, right, low, high = INF, -INF, INF, -INF
        for x, y in points:
            u, v = lattice.u_at(x, y), lattice.v_at(x, y)
            if not abs(u) + abs(v) < INF:
                raise ValueError(f"({x}, {y}) is not a finite point")
            self.polygon[2 * count], self.polygon[2 * count + 1] = u, v
            left, right, low, high = min(left, u), max(right, u), min(low, v), max(high, v)
            count += 1
        cells = []
        first, last = max(lattice.clamp(left), self.left), min(lattice.clamp(right) + 1, self.right)
        top, bottom = max(lattice.clamp(low), self.low), min(lattice.clamp(high) + 1, self.high)
        for row in range(top, bottom + 1):
            for column in range(first, last + 1):
                cell = lattice.at(column, row)
                if (
                    cell >= 0
                    and lattice.is_on_map(cell)
                    and self._area(count, column, row) > SLIVER
                ):
                    cells.append(lattice.cell(cell))
        cells.sort()
        return cells

    def _area(self, count: int, column: int, row: int) -> float:
        """Return how much of a cell the first `count` corners of `polygon` cover."""
        corners = self.lattice.corners
        for index in range(count):
            self.clipped[2 * index] = self.polygon[2 * index] - column
            self.clipped[2 * index + 1] = self.polygon[2 * index + 1] - row
        for side in range(0, len(corners), 2):
            end = (side + 2) % len(corners)
            count = self._clip(
                count, corners[side], corners[side + 1], corners[end], corners[end + 1]
            )
        twice = 0.0
        for index in range(0, 2 * count, 2):
            end = (index + 2) % (2 * count)
            twice += self.clipped[index] * self.clipped[end + 1]
            twice -= self.clipped[end] * self.clipped[index + 1]
        return abs(twice) / 2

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
