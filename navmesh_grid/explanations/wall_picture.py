"""WallPicture: a map's walls as one kind of agent meets them, for the overlay and ``render``."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.checks import MIN_RADIUS
from navmesh_grid.floor_plans.choice import Build, choose
from navmesh_grid.floor_plans.ground import TrueGround
from navmesh_grid.grid import GridLayers
from navmesh_grid.grid.wall_shapes import WallShape, shaped_cells, shapes_in
from navmesh_grid.queries.gateway import Gateway
from navmesh_grid.search.fence_lines import WHOLE, FenceLines, fence_lines


class WallPicture:
    """Call `catch_up` before reading. Rows and columns are slices of the ``[y, x]`` arrays.

    Attributes:
        has_outlines: The agents go by the walls' true outlines, and not by whole cells.
    """

    def __init__(self, gateway: Gateway) -> None:
        self._gateway, self._rules = gateway, gateway.settings.rules
        self._layers: GridLayers = gateway.bodies.layers
        self._ground: TrueGround | None = None
        self.has_outlines = False

    def catch_up(self, by_cells: bool = False) -> tuple[int, int, bool]:
        """Take in the grid's edits, and return something that changes when the picture does."""
        layers = self._layers
        key, _ = choose(layers, self._rules, Build(MIN_RADIUS), by_cells)
        self.has_outlines = key is not None
        if self.has_outlines:
            ground, self._ground = self._ground or TrueGround(layers, self._rules), None
            if ground.is_behind:
                ground.catch_up()
            self._ground = ground  # Kept only now, so that an interrupted catch-up is dropped.
        return layers.log.version, layers.outlines.log.version, self.has_outlines

    def costs(self) -> NDArray[np.float64]:
        """Return what each cell costs the unit, beside any shapes in it."""
        if self.has_outlines and self._ground:
            return self._ground.unit.lattice.table(self._ground.walls.ground)
        return self._gateway.ask(lambda finder: finder.unit.lattice.table(finder.unit.graph.costs))

    def fences(self, rows: slice = WHOLE, columns: slice = WHOLE) -> FenceLines:
        """Return the fences along the sides of cells. A drawn fence may be in `shapes` instead."""
        if self.has_outlines and self._ground:
            return fence_lines(self._ground.unit, rows, columns, self._ground.walls.fenced)
        return self._gateway.ask(lambda finder: fence_lines(finder.unit, rows, columns))

    def shaped_cells(self, rows: slice = WHOLE, columns: slice = WHOLE) -> list[int]:
        """Return the positions of the open cells that may have `shapes`."""
        with self._layers.lock:
            positions = np.fromiter(shaped_cells(self._layers) if self.has_outlines else (), int)
        shown: Any = np.zeros(self._layers.costs.shape, bool)
        shown[rows, columns] = np.isfinite(self.costs()[rows, columns])
        return list(positions[shown.reshape(-1)[positions]].tolist())

    def shapes(self, position: int) -> list[WallShape]:
        with self._layers.lock:
            return list(shapes_in(self._layers, position, self._rules.solidity))
