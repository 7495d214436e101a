"""SegmentTable: the outlines that stop one kind of unit, or its sight, kept in step with a grid."""

from __future__ import annotations

from typing import Any

import numpy as np

from navmesh_grid.grid.figures import NO_PIECES
from navmesh_grid.grid.layers import GridLayers
from navmesh_grid.grid.wall_shapes import Solidity, sprites_in
from navmesh_grid.kernels.graph.lattice import Lattice
from navmesh_grid.kernels.lines.segments import Segments


class SegmentTable:
    """The segments of the outlines in each cell. The caller holds the grid's lock.

    Attributes:
        version: The version of the outlines' log that the segments match.
    """

    def __init__(self, layers: GridLayers, lattice: Lattice, solidity: Solidity) -> None:
        self._layers, self._outlines, self._lattice = layers, layers.outlines, lattice
        self._solidity = solidity
        self.segments, outlines = Segments(lattice.size), layers.outlines
        self._drawn = drawn = NO_PIECES if outlines.figures is None else outlines.figures.pieces
        self._counts = np.array([*map(solidity.of_wall, drawn.terrains)], bool)[drawn.figures]
        self.version = outlines.log.version
        self._add_drawn(self._counts)
        self._edited: set[int] = set()  # The cells that have ever had more than what was drawn.
        self._rewrite(self._all_edited())

    @property
    def is_behind(self) -> bool:
        return self.version != self._outlines.log.version

    def catch_up(self) -> tuple[list[int], dict[int, bool]]:
        """Return the positions whose outlines were edited, and the cells whose segments changed.

        Each changed cell comes with a flag that is True if the cell has lost a segment.
        """
        log = self._outlines.log
        edited = log.cells_since(self.version)
        positions = self._all_edited() if edited is None else edited
        changed, self.version = self._rewrite(positions), log.version
        return positions, changed

    def _all_edited(self) -> list[int]:
        outlines = self._outlines
        repainted = outlines.repainted if outlines.figures else ()
        return sorted({*self._edited, *outlines.partial, *repainted})

    def _rewrite(self, positions: list[int]) -> dict[int, bool]:
        segments, changed, partial = self.segments, {}, self._outlines.partial
        for position, cell in zip(positions, self._lattice.indexes_at(positions), strict=True):
            before = segments.take_out(cell)
            if self._outlines.figures is not None and len(
                drawn := self._outlines.drawn_in(position)
            ):
                self._add_drawn(drawn[self._counts[drawn]])
            if position in partial:
                self._edited.add(position)
                for collider, ring in sprites_in(self._layers, position, self._solidity):
                    segments.add_ring(cell, ring, collider.number)
            if before != (after := segments.listed(cell)):
                changed[cell] = not set(before) <= set(after)
        return changed

    def _add_drawn(self, which: Any) -> None:
        drawn = self._drawn
        down, across = np.divmod(drawn.positions[which], self._lattice.width)
        cells: Any = self._lattice.indexes(across, down).data
        ends: Any = drawn.ends[which].reshape(-1).data
        self.segments.add_all(cells, ends, drawn.polygons[which].data)
