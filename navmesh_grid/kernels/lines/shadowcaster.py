"""Fields of view, by symmetric shadowcasting (Albert Ford's rules), on squares or hexagons.

The plane is cut into four or six *sectors*, each scanned a row at a time, outward. What is still
lit is a list of *beams*, each between two slopes. A wall shades the stretch of its row that it
fills. An open cell is seen if its centre is in a beam, and a wall if any of that stretch is. A line
between two centres meets the rows at the same places from either end, so sight is mutual.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from navmesh_grid.kernels.core.buffers import buffer_of, zeros
from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import compass
from navmesh_grid.kernels.lines.sight import Sight

SLOPE_WORDS = 2  # A slope is a fraction: columns, over rows.
BEAM_WORDS = 4
LAST_STAMP = 0x7FFFFFFF
# For each sector, the direction from one row to the next, and that along a row.
SQUARE_SECTORS = (0, 1, 1, 0, 2, 1, 3, 0)
HEXAGON_SECTORS = (0, 5, 1, 2, 5, 3, 2, 7, 3, 0, 7, 1)


class Shadowcaster:
    """Collects what is seen from any number of cells.

    Attributes:
        stamps: By position, `stamp` if the cell is in `seen`.
        widths: By depth, how many columns to each side are in range, on squares.
        beams: The beams of the row being scanned, in one half, and of the next in the other.
    """

    sectors: memoryview[int]
    stamps: memoryview[int]
    widths: memoryview[int]
    beams: memoryview[int]

    def __init__(self, sight: Sight) -> None:
        self.sight, self.lattice = sight, sight.lattice
        self.sectors = buffer_of(HEXAGON_SECTORS if sight.hexagonal else SQUARE_SECTORS, np.int32)
        self.stamps, self.stamp = zeros(self.lattice.width * self.lattice.height, np.int32), 0
        self.span = 2 * (self.lattice.width + self.lattice.height)  # No row or line is longer.
        # Made once, since Python would otherwise make a new object for each large number.
        self.xs = list(range(self.lattice.left, self.lattice.left + self.lattice.width))
        self.ys = list(range(self.lattice.top, self.lattice.top + self.lattice.height))
        self.widths = zeros(self.span + 1, np.int32)
        self.beams = zeros(2 * BEAM_WORDS * self.span, np.int32)

    def look_from(self, cells: list[Any], radius: float) -> list[tuple[int, int]] | None:
        """List the cells that any of some cells can see, or return None if one is not a cell."""
        if self.stamp == LAST_STAMP:
            self.stamps, self.stamp = zeros(len(self.stamps), np.int32), 0
        self.stamp, self.radius = self.stamp + 1, min(radius, self.span)
        for depth in range(int(self.radius) + 1):
            self.widths[depth] = int(math.sqrt(self.radius * self.radius - depth * depth))
        self.is_one_of_many = len(cells) > 1 and not self.lattice.doubling
        self.seen: list[tuple[int, int]] = []
        for each in cells:
            self.origin = self.lattice.find(each)
            if self.origin < 0:
                return None
            self.u, self.v = self.lattice.u(self.origin), self.lattice.v(self.origin)
            self._add(self._position(0, 0))
            for sector in range(0, len(self.sectors), 2):
                self._scan(self.sectors[sector], self.sectors[sector + 1])
        return self.seen

    def _scan(self, outward: int, along: int) -> None:
        self.out_u, self.out_v = self.lattice.step_u[outward], self.lattice.step_v[outward]
        self.along_u, self.along_v = self.lattice.step_u[along], self.lattice.step_v[along]
        if self.is_one_of_many and not self._has_unseen():
            return
        self.end = 0
        self._add_slope(0 if self.sight.hexagonal else -1, 1)
        self._add_slope(1, 1)
        first = 0
        for depth in range(1, int(self.radius) + 1):
            last, following = self.end, BEAM_WORDS * self.span - first
            self.end = following
            while first < last:
                self._scan_row(depth, first)
                first += BEAM_WORDS
            first = following
            if self.end == first:
                return

    def _has_unseen(self) -> bool:
        """Tell whether a sector has anything in range that no other cell has seen."""
        for depth in range(int(self.radius), 0, -1):
            width = min(self.widths[depth], depth)
            for column in range(-width, width + 1):
                du = depth * self.out_u + column * self.along_u
                position = self._position(du, depth * self.out_v + column * self.along_v)
                if position < 0 or self.stamps[position] != self.stamp:
                    return True
        return False

    def _scan_row(self, depth: int, beam: int) -> None:
        """Reveal what a beam lights in a row, and add the beams that get past it."""
        low, low_rows = self.beams[beam], self.beams[beam + 1]
        high, high_rows = self.beams[beam + SLOPE_WORDS], self.beams[beam + SLOPE_WORDS + 1]
        # Rounded to the nearest, ties inward. Adding `depth` keeps what is divided positive.
        first = (2 * depth * (low + low_rows) + low_rows) // (2 * low_rows) - depth
        last = depth - (2 * depth * (high_rows - high) + high_rows) // (2 * high_rows)
        if not self.sight.hexagonal:
            # What is out of range shades nothing that is in it.
            first, last = max(first, -self.widths[depth]), min(last, self.widths[depth])
        lit = False
        for column in range(first, last + 1):
            du = depth * self.out_u + column * self.along_u
            dv = depth * self.out_v + column * self.along_v
            position = self._position(du, dv)
            is_wall = (position < 0 or self.sight.costs[position] == INF) and self.sight.blocks(
                position
            )
            if is_wall or (column * low_rows >= depth * low and column * high_rows <= depth * high):
                self._reveal(position, du, dv, is_wall)
            if column == first and not is_wall:
                self._add_slope(low, low_rows)
            elif is_wall == lit:
                self._add_slope(2 * column - 1, 2 * depth)
            lit = not is_wall
        if lit:
            self._add_slope(high, high_rows)

    def _add_slope(self, columns: int, rows: int) -> None:
        self.beams[self.end], self.beams[self.end + 1] = columns, rows
        self.end += SLOPE_WORDS

    def _reveal(self, position: int, du: int, dv: int, is_wall: bool) -> None:
        rims = self.lattice.doubling and not is_wall
        if position < 0 or (self.stamps[position] == self.stamp and not rims):
            return
        if self._is_in_range(du, dv) and not (self.sight.fenced and self._is_fenced(du, dv)):
            self._add(position)
            if rims:
                self._add_rim(position, du, dv)

    def _add_rim(self, position: int, du: int, dv: int) -> None:
        """Add the walls beside a cell. Where rows are staggered, each wall half hides the next."""
        for direction in range(compass.DIRECTIONS):
            if self.sight.hexagonal and not compass.SIX_WAY >> direction & 1:
                continue
            if self.sight.fenced and self.sight.fences[position] >> direction & 1:
                continue
            u, v = du + self.lattice.step_u[direction], dv + self.lattice.step_v[direction]
            beside = self._position(u, v)
            if beside >= 0 and self.sight.blocks(beside) and self._is_in_range(u, v):
                self._add(beside)

    def _is_in_range(self, du: int, dv: int) -> bool:
        if self.sight.hexagonal:
            return max(du, -du, dv, -dv, du + dv, -du - dv) <= self.radius
        return max(du, -du) <= self.radius and max(dv, -dv) <= self.widths[max(du, -du)]

    def _is_fenced(self, du: int, dv: int) -> bool:
        """The line is always followed from its lower cell, so both ends get the same answer."""
        cell = self.lattice.at(self.u + du, self.v + dv)
        if cell > self.origin:
            return self.sight.trace(self.origin, 0.0, 0.0, du, dv, cell, False) < INF
        return self.sight.trace(cell, 0.0, 0.0, -du, -dv, self.origin, False) < INF

    def _position(self, du: int, dv: int) -> int:
        if self.lattice.doubling:
            cell = self.lattice.at(self.u + du, self.v + dv)
            return -1 if cell < 0 else self.sight.position(cell)
        x, y = self.u + du - 1, self.v + dv - self.lattice.first_row
        if 0 <= x < self.lattice.width and 0 <= y < self.lattice.height:
            return y * self.lattice.width + x
        return -1

    def _add(self, position: int) -> None:
        if self.stamps[position] != self.stamp:
            self.stamps[position], y = self.stamp, position // self.lattice.width
            x = position - y * self.lattice.width
            self.seen.append((self.xs[x], self.ys[y]))
