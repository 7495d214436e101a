"""Line of sight among the true outlines of shapes, sprites and fences."""

from __future__ import annotations

import math

from navmesh_grid.grid.segment_table import SegmentTable
from navmesh_grid.grid.tables import WALL
from navmesh_grid.grid.wall_shapes import Solidity
from navmesh_grid.kernels.lines.sight import Sight
from navmesh_grid.queries.sight.opacity import Opacity


class OutlineSight:
    """A wall that covers part of a cell blocks sight by its segments. Other walls fill their cells.

    The caller holds the grid's lock.
    """

    def __init__(self, opacity: Opacity) -> None:
        self._opacity, self._layers = opacity, opacity.layers
        opaque = Solidity(opacity.is_opaque, opacity.is_opaque_obstacle)
        self._table = SegmentTable(opacity.layers, opacity.lattice, opaque)
        self._version: int
        self._see_everything()

    def caught_up(self) -> Sight:
        """Return the kernel, having taken in the grid's edits."""
        layers = self._layers
        if self._version != layers.log.version or self._table.is_behind:
            edited, version = layers.log.cells_since(self._version), layers.log.version
            self._version = -1  # So that after an exception it starts afresh.
            reshaped, _ = self._table.catch_up()
            if edited is None:
                self._see_everything()
            else:
                self._read({*edited, *reshaped})
            self._version = version
        return self._sight

    def _see_everything(self) -> None:
        layers, opacity = self._layers, self._opacity
        self._costs = costs = layers.costs.copy()
        costs[~opacity.by_terrain[layers.terrain]] = 1.0
        self._read({*layers.obstacles, *layers.partial_cells()})
        placed = layers.fences.placed if opacity.is_opaque(WALL) else None
        self._sight = opacity.sight_of(costs, placed, self._table.segments)
        self._version = layers.log.version

    def _read(self, positions: set[int]) -> None:
        """Make a cell's cost infinite just if all of it hides what is behind."""
        layers, opacity, costs = self._layers, self._opacity, self._costs.reshape(-1)
        for position in positions:
            cost, name = layers.ground_beside(position)
            hides = cost == math.inf and opacity.is_opaque(name)
            for obstacle in layers.obstacles.get(position, ()):
                fills = layers.outlines.piece_of(obstacle, position) is None
                hides = hides or (fills and opacity.is_opaque_obstacle(obstacle.terrain))
            costs[position] = math.inf if hides else 1.0
