"""An array of the grid's cells in which the highest rank painted on each one stays."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.geometry import Geometry, StaggeredGeometry, positions_at
from navmesh_grid.tiled.rasterise.allowance import MARKS, Allowance
from navmesh_grid.tiled.rasterise.raster import BATCH
from navmesh_grid.tiled.rasterise.spans import Blocks
from navmesh_grid.tiled.read.model import Box
from navmesh_grid.tiled.read.outlines import counting

_SMALL = 32  # Blocks of up to this many cells are painted together, and larger ones in turn.
_SLICED_PER_MARK = 256  # A slice paints this many cells in the time that indexing paints one.
_DEEP = 64  # Blocks that cover the map this many times over are painted by `_paint_heap`.


class Canvas:
    """Since only the highest rank stays, the order of painting does not matter.

    Attributes:
        ranks: By ``[y, x]``; 0 where nothing was painted.
    """

    def __init__(self, geometry: Geometry, highest: int, allowance: Allowance) -> None:
        self._geometry, self._allowance = geometry, allowance
        self.ranks = np.zeros((geometry.height, geometry.width), np.min_scalar_type(highest))

    def paint_tiles(self, ranks: NDArray[Any], box: Box, whole: Box) -> None:
        """Paint a table of ranks, one for each tile of `box`, on all of each tile's cells."""
        split = self._geometry.width // whole.width
        rows, columns = box.within(whole)
        view = self.ranks.reshape(whole.height, split, whole.width, split)[rows, :, columns]
        np.maximum(view, ranks[:, None, :, None], out=view)

    def paint_blocks(self, blocks: Blocks) -> None:
        """Paint blocks of the lattice, each tagged with its rank. They may jut off the map."""
        geometry = self._geometry
        staggered = isinstance(geometry, StaggeredGeometry)
        if not staggered:
            low = np.array(geometry.origin * 2)
            blocks = blocks.copy()
            blocks[:, 1:] = blocks[:, 1:].clip(low, low + (geometry.width, geometry.height) * 2)
        areas = (blocks[:, 3] - blocks[:, 1]) * (blocks[:, 4] - blocks[:, 2])
        self._paint_cells(blocks[areas <= _SMALL], areas[areas <= _SMALL])
        blocks, areas = blocks[areas > _SMALL], areas[areas > _SMALL]
        if staggered:
            for rank, left, top, right, bottom in blocks.tolist():
                band = max(BATCH // (right - left), 1)
                for start in range(top, bottom, band):
                    end = min(start + band, bottom)
                    area = np.array([(right - left) * (end - start)])
                    self._paint_cells(np.array([(rank, left, start, right, end)]), area)
            return
        blocks[:, 1:] -= low
        if areas.sum() > _DEEP * self.ranks.size and np.ptp(blocks[:, 0]) == 0:
            self._allowance.spend(MARKS, self.ranks.size / 4 + len(blocks))
            self._paint_heap(blocks)
            return
        self._allowance.spend(MARKS, _SMALL * len(blocks) + areas.sum() / _SLICED_PER_MARK)
        for rank, left, top, right, bottom in blocks.tolist():
            view = self.ranks[top:bottom, left:right]
            np.maximum(view, rank, out=view)

    def _paint_cells(self, blocks: Blocks, areas: NDArray[Any]) -> None:
        self._allowance.spend(MARKS, areas.sum())
        areas = areas.astype(np.intp)
        ranks, left, top, right, _ = np.repeat(blocks, areas, axis=0).T
        down, across = np.divmod(counting(areas), right - left)
        positions = positions_at(self._geometry, left + across, top + down)
        on_map = positions >= 0
        ranks = ranks[on_map].astype(self.ranks.dtype)
        np.maximum.at(self.ranks.reshape(-1), positions[on_map], ranks)

    def _paint_heap(self, blocks: Blocks) -> None:
        """Paint blocks of one rank that overlap many times, by summing their corners."""
        ranks, left, top, right, bottom = blocks.T
        depth = np.zeros(np.add(self.ranks.shape, 1), np.int32)
        for y, x, sign in (
            (top, left, 1),
            (top, right, -1),
            (bottom, left, -1),
            (bottom, right, 1),
        ):
            np.add.at(depth, (y, x), sign)
        covered = depth.cumsum(0, np.int32).cumsum(1, np.int32)[:-1, :-1] > 0
        np.maximum(self.ranks, int(ranks[0]), out=self.ranks, where=covered)
