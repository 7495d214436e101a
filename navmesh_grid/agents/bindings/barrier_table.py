"""BarrierTable: keeps a unit's `Barriers` in step with its grid."""

from __future__ import annotations

import itertools
import math
import weakref
from collections.abc import Iterable

import numpy as np

from navmesh_grid.geometry import Cell
from navmesh_grid.grid import GridLayers, Obstacle
from navmesh_grid.grid.layers import MAX_TERRAINS
from navmesh_grid.grid.segment_table import SegmentTable
from navmesh_grid.grid.tables import WALL
from navmesh_grid.grid.wall_shapes import Solidity
from navmesh_grid.kernels.floors.barriers import Barriers
from navmesh_grid.kernels.graph.lattice import Lattice
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.lines.segments import Segments
from navmesh_grid.search.rules import UnitRules

_FIRST_WALL = codes.ANY_FENCE + 1  # A wall's number is this plus the index of its terrain.
FIRST_OBSTACLE = _FIRST_WALL + MAX_TERRAINS
"""The lowest number that an obstacle can have as a barrier."""


class BarrierTable:
    """A barrier is a wall, a fence or an obstacle for which the unit has a price.

    Args:
        by_outlines: Go by true outlines, and not by whole cells.
    """

    def __init__(self, layers: GridLayers, rules: UnitRules, by_outlines: bool) -> None:
        self._layers, self._rules, self._lattice = layers, rules, Lattice(layers.geometry)
        self._is_priced = rules.passes_through
        self._numbers = weakref.WeakKeyDictionary[Obstacle, int]()
        self._unused = itertools.count(FIRST_OBSTACLE)
        with layers.lock:
            self._outlines = None
            if by_outlines:
                priced = Solidity(
                    self._is_priced, lambda name: not rules.solidity.of_obstacle(name)
                )
                self._outlines = SegmentTable(layers, self._lattice, priced)
            segments = self._outlines.segments if self._outlines else Segments(self._lattice.size)
            self.barriers = Barriers(self._lattice, layers.geometry, segments)
            self._version = layers.log.version
            self._read_all()

    def state_of(self, cell: Cell, is_fence: bool) -> tuple[int, int]:
        """Return the number of a cell's barrier and, for a fence, which fences the cell has."""
        if (index := self._lattice.find(cell)) < 0:
            return codes.NO_BARRIER, 0
        if is_fence:
            return codes.ANY_FENCE, self.barriers.fences[index]
        return self.barriers.numbers[index], 0

    def catch_up(self) -> None:
        layers, outlines = self._layers, self._outlines
        if self._version == layers.log.version and not (outlines and outlines.is_behind):
            return
        with layers.lock:
            edited, self._version = layers.log.cells_since(self._version), layers.log.version
            reshaped = outlines.catch_up()[0] if outlines else []
            if edited is None:
                self._read_all()
            else:
                self._read({*edited, *reshaped})

    def _read_all(self) -> None:
        layers, barriers = self._layers, self.barriers
        numbers = [(_FIRST_WALL + n) * self._is_priced(name) for n, name in enumerate(layers.names)]
        cells = self._lattice.indexes(*np.indices(layers.costs.shape)[::-1].reshape(2, -1))
        walls = np.array(numbers)[layers.terrain] * np.isinf(layers.costs)
        np.asarray(barriers.numbers)[cells] = walls.reshape(-1)
        np.asarray(barriers.is_partial)[:] = 0
        np.asarray(barriers.fences)[:] = 0
        for bits in self._fences():
            np.asarray(barriers.fences)[cells] |= bits
        self._read({*layers.obstacles, *(layers.partial_cells() if self._outlines else ())})

    def _fences(self) -> list[np.ndarray]:
        """Return flat arrays of the bits of the fences that are not among the segments."""
        fences = self._layers.fences
        arrays = fences.arrays(self._is_priced)
        if self._outlines is not None:
            arrays = [fences.placed] if fences.placed is not None and self._is_priced(WALL) else []
        return [each.reshape(-1) for each in arrays]

    def _read(self, positions: Iterable[int]) -> None:
        listed, barriers, fences = sorted(positions), self.barriers, self._fences()
        for position, cell in zip(listed, self._lattice.indexes_at(listed), strict=True):
            barriers.numbers[cell], barriers.is_partial[cell] = self._barrier_at(position)
            barriers.fences[cell] = 0
            for bits in fences:
                barriers.fences[cell] |= bits.item(position)

    def _barrier_at(self, position: int) -> tuple[int, bool]:
        """Return the number of a cell's oldest obstacle or wall, and whether it is partial."""
        layers, number, is_partial = self._layers, codes.NO_BARRIER, self._outlines is not None
        cost, name = layers.ground_at(position)
        if cost == math.inf and self._is_priced(layers.names[name]):
            number = _FIRST_WALL + name
            is_partial = is_partial and layers.ground_beside(position)[0] < math.inf
        for obstacle in reversed(layers.obstacles.get(position, ())):
            if self._rules.price_of_obstacle(obstacle.terrain) < math.inf:
                if obstacle not in self._numbers:
                    self._numbers[obstacle] = next(self._unused)
                number = self._numbers[obstacle]
                is_partial = is_partial and layers.outlines.piece_of(obstacle, position) is not None
        return number, is_partial and number != codes.NO_BARRIER
