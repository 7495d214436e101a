"""TrueGround: a map's walls as one kind of unit meets them, with their true outlines."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Container

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.grid import GridLayers
from navmesh_grid.grid.outlines import FENCE, NO_PIECES
from navmesh_grid.grid.tables import WALL
from navmesh_grid.kernels.core.buffers import buffer_of
from navmesh_grid.kernels.floors.walls import Walls
from navmesh_grid.search.rules import Diagonals, UnitRules
from navmesh_grid.search.unit_graph import UnitGraph


class TrueGround:
    """Cells here are indexes on the lattice of `unit`.

    Attributes:
        unit: The unit's graph of whole cells, were it one cell wide.
        walls: Its ``ground`` is that graph's costs, but open beside the figures in partial cells.
    """

    def __init__(self, layers: GridLayers, rules: UnitRules) -> None:
        self._layers, self._outlines = layers, layers.outlines
        rules = dataclasses.replace(rules, size=1, diagonals=Diagonals.NO_CORNER_CUTTING)
        with layers.lock:
            self.unit = unit = UnitGraph(layers, rules)
            pieces = NO_PIECES if layers.outlines is None else layers.outlines.pieces
            cells = self._cells(pieces.positions)
            order = np.argsort(cells, kind="stable")
            self._starts = np.searchsorted(cells[order], np.arange(unit.lattice.size + 1))
            self._is_fence = pieces.polygons[order] == FENCE
            self.walls = Walls(
                unit.lattice,
                unit.geometry,
                buffer_of(unit.graph.costs, np.float64),
                buffer_of(self._starts, np.int32),
                buffer_of(pieces.ends[order], np.float64),
                pieces.polygons[order].data,
            )
            # By partial cell: its position, and the cost and name of the ground beside the figure.
            self._beside: dict[int, tuple[int, float, str]] = {}
            if (outlines := layers.outlines) is not None:
                passed = np.array([rules.price(n, math.inf) < math.inf for n in pieces.terrains])
                np.asarray(self.walls.solid)[:] = ~passed[pieces.figures[order]]
                partial = np.isin(outlines.walled, pieces.positions[pieces.polygons != FENCE])
                positions = outlines.walled[partial]
                names = [layers.names[index] for index in outlines.terrain[partial].tolist()]
                grounds = zip(
                    positions.tolist(), outlines.costs[partial].tolist(), names, strict=True
                )
                self._beside = dict(zip(self._cells(positions).tolist(), grounds, strict=True))
            for cell in list(self._beside):
                self._read(cell)
            self._read_fences(None)

    @property
    def partial(self) -> Container[int]:
        """The cells that a drawn shape covers in part."""
        return self._beside.keys()

    def catch_up(self) -> tuple[list[int], list[int]]:
        """Take in the grid's new edits. Return the cells whose true ground, and fences, changed."""
        with self._layers.lock:
            edited = self._layers.log.cells_since(self.unit.version)
            edit = self.unit.catch_up()
            # An edit to a partial cell may leave it the wall that it was to the graph.
            cells = list(self._beside) if edited is None else self._cells(np.array(edited, int))
            candidates = {*map(int, cells), *(edit.cells if edit else ())}
            changed = [cell for cell in sorted(candidates) if self._read(cell)]
            return changed, self._read_fences(edited)

    def _read_fences(self, edited: list[int] | None) -> list[int]:
        """Bring those of some positions, or of all, up to date. Return the cells that changed.

        The solid ones that were drawn are among the pieces instead.
        """
        layers, walls, counts = self._layers, self.walls, self.unit.costs.is_barred_by
        solid = [layers.fences.placed] if counts(WALL) else []
        ledges, changed = layers.forbidden.arrays(counts), set()
        for arrays, buffer in ((solid, walls.fenced), (ledges, walls.forbidden)):
            if flat := [each.reshape(-1) for each in arrays if each is not None]:
                positions = (
                    np.arange(layers.costs.size) if edited is None else np.array(edited, int)
                )
                bits = np.bitwise_or.reduce([each[positions] for each in flat])
                cells, present = self._cells(positions), np.asarray(buffer)
                changed.update(cells[present[cells] != bits].tolist())
                present[cells] = bits
        walls.has_ledges = bool(ledges)
        return sorted(changed)

    def _read(self, cell: int) -> bool:
        """Bring a cell's ground up to date. Tell whether it has changed."""
        cost, cleared = self.unit.graph.costs[cell], False
        if cell in self._beside:
            assert self._outlines is not None
            position, beside, name = self._beside[cell]
            if position in self._outlines.repainted:
                span, cleared = slice(*self._starts[cell : cell + 2]), True
                np.asarray(self.walls.solid)[span] &= self._is_fence[span]
                del self._beside[cell]
            elif cost == math.inf:
                cost = self._cost_beside(position, self.unit.rules.price(name, beside))
        changed = cleared or cost != self.walls.ground[cell]
        self.walls.ground[cell] = cost
        return changed

    def _cost_beside(self, position: int, ground: float) -> float:
        obstacles = self._layers.obstacles.get(position)
        if not obstacles or ground == math.inf:
            return ground
        return self.unit.costs.of_passing(obstacles)

    def _cells(self, positions: NDArray[np.int64]) -> NDArray[np.int32]:
        down, across = np.divmod(positions, self._layers.geometry.width)
        return self.unit.lattice.indexes(across, down)
