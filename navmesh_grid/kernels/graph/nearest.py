"""Finds the open cells nearest a world point, looking only in the blocks that could hold them."""

from __future__ import annotations

from collections.abc import Container
from typing import Any

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.graph.blocks import Blocks
from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.kernels.graph.lattice import Lattice

CORNERS = 4
TIE = 1e-9  # Squared distances that differ by this share are equal.


class Nearest:
    """Only cells of the regions in `labels` count, unless that is None.

    Args:
        regions: A `Regions` or a `SizeRegions`.

    Attributes:
        cells: The cells that tie for nearest so far, as (y, x, index).
        least: Their squared distance.
    """

    def __init__(self, regions: Any, labels: Container[int] | None, x: float, y: float) -> None:
        self.regions, self.labels, self.x, self.y = regions, labels, x, y
        self.graph: Graph = regions.graph
        self.blocks: Blocks = regions.blocks
        self.lattice: Lattice = self.graph.lattice

    def find(self, xs: range, ys: range) -> list[int]:
        """Return the nearest cells in a window of the map, in reading order."""
        blocks, lattice = self.blocks, self.lattice
        self.cells: list[tuple[int, int, int]] = []
        self.least, candidates = INF, []
        if not (xs and ys):
            return []
        first = blocks.block_of(lattice.index(xs.start, ys.start))
        width = blocks.block_of(lattice.index(xs.stop - 1, ys.start)) - first + 1
        while first <= blocks.block_of(lattice.index(xs.start, ys.stop - 1)):
            for block in range(first, first + width):
                if self._may_hold_any(block):
                    candidates.append((self._gap_to(block), block))
            first += blocks.across
        candidates.sort()
        for gap, block in candidates:
            if gap > self.least * (1 + TIE):
                break
            blocks.select(block)
            for y in range(max(blocks.top, ys.start), min(blocks.bottom, ys.stop)):
                self._scan(y, max(blocks.left, xs.start), min(blocks.right, xs.stop))
        return [cell[2] for cell in sorted(self.cells)]

    def _may_hold_any(self, block: int) -> bool:
        for number in range(1, self.blocks.pieces[block] + 1):
            if self._is_wanted(number * self.blocks.count + block):
                return True
        return block in self.regions.changed

    def _is_wanted(self, piece: int) -> bool:
        region = piece and self.regions.of_piece(piece)
        return region != 0 and (self.labels is None or region in self.labels)

    def _gap_to(self, block: int) -> float:
        """Return a lower bound on the squared distance to a block's cells."""
        blocks, lattice = self.blocks, self.lattice
        blocks.select(block)
        left, right, bottom, top = INF, -INF, INF, -INF
        for corner in range(CORNERS):
            cell = lattice.index(
                blocks.right - 1 if corner & 1 else blocks.left,
                blocks.bottom - 1 if corner & 2 else blocks.top,
            )
            u, v = lattice.u(cell), lattice.v(cell)
            x, y = lattice.world_x(u, v), lattice.world_y(u, v)
            left, right, bottom, top = min(left, x), max(right, x), min(bottom, y), max(top, y)
        # A shifted row or column sticks out beyond the corners by up to a step.
        stagger = abs(lattice.ux) + abs(lattice.uy) + abs(lattice.vx) + abs(lattice.vy)
        dx = max(max(left - self.x, self.x - right) - stagger, 0.0)
        dy = max(max(bottom - self.y, self.y - top) - stagger, 0.0)
        return dx * dx + dy * dy

    def _squared(self, cell: int) -> float:
        u, v = self.lattice.u(cell), self.lattice.v(cell)
        dx, dy = self.lattice.world_x(u, v) - self.x, self.lattice.world_y(u, v) - self.y
        return dx * dx + dy * dy

    def _scan(self, y: int, left: int, right: int) -> None:
        known, is_wanted = 0, False
        for x in range(left, right):
            cell = self.lattice.index(x, y)
            if self.blocks.labels[cell] != known:
                known = self.blocks.labels[cell]
                is_wanted = self._is_wanted(known)
            if is_wanted and self.graph.is_open(cell):
                squared = self._squared(cell)
                if squared < self.least * (1 - TIE):
                    self.cells, self.least = [(y, x, cell)], squared
                elif squared <= self.least * (1 + TIE):
                    self.cells.append((y, x, cell))
