"""The line segments that bound the walls in each cell, as lists that can be rewritten."""

from __future__ import annotations

from typing import Any

import numpy as np

from navmesh_grid.kernels.core.buffers import grown, zeros

FIRST_SEGMENT_CAPACITY = 64


class Segments:
    """Cells are lattice indexes. Segments are numbered from 1, and 0 ends a list.

    Attributes:
        firsts: By cell, its first segment.
        following: By segment, the next in its cell. Those of one polygon follow one another.
        ends: By segment, the world x and y of each end.
        polygons: By segment, the number of the polygon that it bounds, or ``polygons.FENCE``.
        spare: The first of the segments that have been cleared, and can be used again.
    """

    firsts: memoryview[int]
    following: memoryview[int]
    polygons: memoryview[int]
    ends: memoryview[float]

    def __init__(self, cells: int) -> None:
        self.firsts, self.count, self.spare = zeros(cells, np.int32), 1, 0
        self.following = zeros(FIRST_SEGMENT_CAPACITY, np.int32)
        self.polygons = zeros(FIRST_SEGMENT_CAPACITY, np.int32)
        self.ends = zeros(4 * FIRST_SEGMENT_CAPACITY, np.float64)

    def take_out(self, cell: int) -> list[Any]:
        """Clear a cell, and return what `listed` would have."""
        before = self.listed(cell)
        while self.firsts[cell]:
            segment = self.firsts[cell]
            self.firsts[cell] = self.following[segment]
            self.following[segment], self.spare = self.spare, segment
        return before

    def listed(self, cell: int) -> list[Any]:
        """Return the ends of each of a cell's segments."""
        found, segment = [], self.firsts[cell]
        while segment:
            at, segment = 4 * segment, self.following[segment]
            found.append((self.ends[at], self.ends[at + 1], self.ends[at + 2], self.ends[at + 3]))
        return found

    def add_all(
        self, cells: memoryview[int], ends: memoryview[float], polygons: memoryview[int]
    ) -> None:
        for index in range(len(cells)):
            at = 4 * index
            ax, ay, bx, by = ends[at], ends[at + 1], ends[at + 2], ends[at + 3]
            self._add(cells[index], polygons[index], ax, ay, bx, by)

    def add_ring(self, cell: int, ring: tuple[float, ...], polygon: int) -> None:
        """Add the sides of a polygon, given the x and y of each corner in turn."""
        ax, ay = ring[len(ring) - 2], ring[len(ring) - 1]
        for index in range(len(ring) >> 1):
            bx, by = ring[2 * index], ring[2 * index + 1]
            if ax != bx or ay != by:
                self._add(cell, polygon, ax, ay, bx, by)
            ax, ay = bx, by

    def _add(self, cell: int, polygon: int, ax: float, ay: float, bx: float, by: float) -> None:
        segment = self.spare
        if segment:
            self.spare = self.following[segment]
        else:
            if self.count == len(self.following):
                self.ends = grown(self.ends, 8 * self.count)
                self.polygons = grown(self.polygons, 2 * self.count)
                self.following = grown(self.following, 2 * self.count)
            segment, self.count = self.count, self.count + 1
        at = 4 * segment
        self.ends[at], self.ends[at + 1], self.ends[at + 2], self.ends[at + 3] = ax, ay, bx, by
        self.polygons[segment], self.following[segment] = polygon, self.firsts[cell]
        self.firsts[cell] = segment

    def cross(self, cell: int, x: float, y: float, to_x: float, to_y: float) -> bool:
        """Tell whether a line passes through one of a cell's segments, or through an end of one."""
        dx, dy, segment = to_x - x, to_y - y, self.firsts[cell]
        while segment:
            at, segment = 4 * segment, self.following[segment]
            ax, ay = self.ends[at] - x, self.ends[at + 1] - y
            bx, by = self.ends[at + 2] - x, self.ends[at + 3] - y
            before = ax * (by - ay) - ay * (bx - ax)
            after = (ax - dx) * (by - ay) - (ay - dy) * (bx - ax)
            if (dx * ay - dy * ax) * (dx * by - dy * bx) <= 0 and before * after < 0:
                return True
        return False
