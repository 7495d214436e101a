"""SegmentTable: the outlines that stop one kind of unit, or its sight, kept in step with a grid."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from navmesh_grid.grid.figures import NO_PIECES
from navmesh_grid.grid.layers import GridLayers
from navmesh_grid.kernels.graph.lattice import Lattice
from navmesh_grid.kernels.inlined import polygons
from navmesh_grid.kernels.lines.segments import Segments


class SegmentTable:
    """The caller holds the grid's lock.

    Args:
        is_solid: Tells by its terrain name whether a wall or a fence counts.
        is_solid_obstacle: The same for an obstacle.

    Attributes:
        version: That of the outlines' log which the segments stand for.
    """

    def __init__(
        self,
        layers: GridLayers,
        lattice: Lattice,
        is_solid: Callable[[str], bool],
        is_solid_obstacle: Callable[[str | None], bool],
    ) -> None:
        self._layers, self._outlines, self._lattice = layers, layers.outlines, lattice
        self._is_solid, self._is_solid_obstacle = is_solid, is_solid_obstacle
        self.segments, outlines = Segments(lattice.size), layers.outlines
        self._drawn = drawn = NO_PIECES if outlines.figures is None else outlines.figures.pieces
        self._counts = np.array([*map(is_solid, drawn.terrains)], bool)[drawn.figures]
        self.version = outlines.log.version
        self._add_drawn(self._counts)
        self._edited: set[int] = set()  # The cells that have ever had more than what was drawn.
        self._rewrite(self._all_edited())

    @property
    def is_behind(self) -> bool:
        return self.version != self._outlines.log.version

    def catch_up(self) -> tuple[list[int], dict[int, bool]]:
        """Return the positions whose outlines were edited, and the cells whose segments changed.

        For each of those it tells whether the cell has lost any.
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
            if self._outlines.figures is not None:
                self._add_drawn_in(position)
            if position in partial:
                self._edited.add(position)
                self._add_sprites(position, cell)
            if before != (after := segments.listed(cell)):
                changed[cell] = not set(before) <= set(after)
        return changed

    def _add_drawn_in(self, position: int) -> None:
        outlines, drawn = self._outlines, self._drawn
        first, last = drawn.positions.searchsorted((position, position + 1)).tolist()
        if first < last:
            assert outlines.figures is not None
            counts = self._counts[first:last]
            if position in outlines.repainted and position in outlines.figures.beside:
                counts = counts & (drawn.polygons[first:last] == polygons.FENCE)
            self._add_drawn(first + counts.nonzero()[0])

    def _add_drawn(self, which: Any) -> None:
        drawn = self._drawn
        down, across = np.divmod(drawn.positions[which], self._lattice.width)
        cells: Any = self._lattice.indexes(across, down).data
        ends: Any = drawn.ends[which].reshape(-1).data
        self.segments.add_all(cells, ends, drawn.polygons[which].data)

    def _add_sprites(self, position: int, cell: int) -> None:
        outlines = self._outlines
        for collider in outlines.colliders.get(position, ()):
            if (ring := collider.pieces[position]) and self._is_solid(collider.terrain):
                self.segments.add_ring(cell, ring, collider.number)
        for obstacle in self._layers.obstacles.get(position, ()):
            ring = outlines.piece_of(obstacle, position)
            if ring and self._is_solid_obstacle(obstacle.terrain):
                self.segments.add_ring(cell, ring, outlines.shapes[obstacle].number)
