"""TrueGround: a map's walls as one kind of unit meets them, with their true outlines."""

from __future__ import annotations

import dataclasses
import math
from typing import NamedTuple

import numpy as np

from navmesh_grid.grid import GridLayers
from navmesh_grid.grid.segment_table import SegmentTable
from navmesh_grid.grid.tables import WALL
from navmesh_grid.kernels.core.buffers import buffer_of
from navmesh_grid.kernels.floors.walls import Walls
from navmesh_grid.search.cell_graph import CellGraph
from navmesh_grid.search.rules import Diagonals, UnitRules


class GroundChange(NamedTuple):
    """What some edits did.

    Attributes:
        cells: The cells whose ground, outlines or fences changed.
        recosted: The cells whose ground changed.
        gains: The cells through which a way may have opened or become cheaper.
        has_new_links: Whether any link came or went.
    """

    cells: list[int]
    recosted: list[int]
    gains: list[int]
    has_new_links: bool


class TrueGround:
    """Cells here are indexes on the lattice of `unit`.

    Attributes:
        unit: The unit's graph of whole cells, were it one cell wide.
        walls: Its ``ground`` is that graph's costs, but open beside the shapes in partial cells.
    """

    def __init__(self, layers: GridLayers, rules: UnitRules) -> None:
        self._layers = layers
        rules = dataclasses.replace(rules, size=1, diagonals=Diagonals.NO_CORNER_CUTTING)
        with layers.lock:
            self.unit = unit = CellGraph(layers, rules)
            self._table = SegmentTable(layers, unit.lattice, rules.solidity)
            ground = buffer_of(unit.graph.costs, np.float64)
            self.walls = Walls(unit.lattice, unit.geometry, ground, self._table.segments)
            self._read(layers.partial_cells())
            self._read_fences(None)

    @property
    def is_behind(self) -> bool:
        return self.unit.is_behind or self._table.is_behind

    def catch_up(self) -> GroundChange:
        """Take in the grid's new edits."""
        layers, lattice = self._layers, self.unit.lattice
        with layers.lock:
            edited = layers.log.cells_since(self.unit.version)
            edit = self.unit.catch_up()
            reshaped, had_segments = self._table.catch_up()
            # An edit to a partial cell may leave it the wall that it was to the graph.
            positions = edited
            if positions is None:
                differs = lattice.table(self.walls.ground) != lattice.table(self.unit.graph.costs)
                positions = [*np.flatnonzero(differs).tolist(), *layers.partial_cells()]
            is_cheaper = self._read(sorted({*positions, *reshaped}))
            refenced = self._read_fences(edited)
        gains = [cell for each in (is_cheaper, had_segments) for cell in each if each[cell]]
        cells = sorted({*is_cheaper, *had_segments, *refenced})
        return GroundChange(
            cells, list(is_cheaper), gains + refenced, bool(edit and edit.link_ends)
        )

    def covering(self, cell: int) -> set[int]:
        """Return the numbers of the hit boxes that fill a cell."""
        layers = self._layers
        (position,) = layers.positions([self.unit.lattice.cell(cell)])
        with layers.lock:
            shapes = map(layers.outlines.shapes.get, layers.obstacles.get(position, ()))
            found = *layers.outlines.colliders.get(position, ()), *filter(None, shapes)
            return {each.number for each in found if each.pieces[position] is None}

    def _read_fences(self, edited: list[int] | None) -> list[int]:
        """Update the fences at some positions, or at all. Return the cells that changed.

        Solid fences that were drawn are among the segments instead.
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
                down, across = np.divmod(positions, layers.geometry.width)
                cells, present = self.unit.lattice.indexes(across, down), np.asarray(buffer)
                changed.update(cells[present[cells] != bits].tolist())
                present[cells] = bits
        walls.has_ledges = bool(ledges)
        return sorted(changed)

    def _read(self, positions: list[int]) -> dict[int, bool]:
        """Update the ground at some positions. Map each changed cell to whether it got cheaper."""
        costs, ground, changed = self.unit.graph.costs, self.walls.ground, {}
        for position, cell in zip(positions, self.unit.lattice.indexes_at(positions), strict=True):
            cost = costs[cell] if costs[cell] < math.inf else self._cost_beside(position)
            if cost != ground[cell]:
                changed[cell], ground[cell] = cost < ground[cell], cost
        return changed

    def _cost_beside(self, position: int) -> float:
        """Return the cost of whatever part of a closed cell the unit can be on."""
        layers, rules = self._layers, self.unit.rules
        cost, name = layers.ground_beside(position)
        cost = rules.price(name, cost)
        if cost == math.inf or position not in layers.obstacles:
            return cost
        prices = [
            price
            for each in layers.obstacles[position]
            if (price := rules.price_of_obstacle(each.terrain)) < math.inf
            or layers.outlines.piece_of(each, position) is None
        ]
        return max(prices, default=cost)
