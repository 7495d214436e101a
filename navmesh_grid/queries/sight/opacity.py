"""Opacity: which walls, fences and obstacles hide what is behind them."""

from __future__ import annotations

import math
from collections.abc import Callable, Container
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.grid import GridLayers
from navmesh_grid.grid.tables import WALL
from navmesh_grid.kernels.core.buffers import buffer_of
from navmesh_grid.kernels.graph.lattice import Lattice
from navmesh_grid.kernels.lines.sight import Sight
from navmesh_grid.search.rules import UnitRules

_BOTH_FLANKS = 2


class Opacity:
    """It is for one unit, which sees through the `clear` terrains. The caller holds the lock."""

    def __init__(
        self, layers: GridLayers, lattice: Lattice, rules: UnitRules, clear: tuple[str, ...]
    ) -> None:
        self.layers, self._lattice, self._rules, self._clear = layers, lattice, rules, clear
        self._by_id = buffer_of([self.is_opaque(name) for name in layers.names], np.uint8)
        self._version = layers.log.version

    @property
    def is_outdated(self) -> bool:
        """Whether the grid has learnt new terrain names, or its fences have changed."""
        layers = self.layers
        return len(self._by_id) != len(layers.names) or layers.log.fences_version > self._version

    def is_opaque(self, name: str) -> bool:
        """Judge a permanent wall or a fence. A boat sees across the water that it sails on."""
        is_named = name in self._clear or WALL in self._clear
        return not is_named and self._rules.price(name, math.inf) == math.inf

    def is_covered(self, position: int) -> bool:
        """Judge the obstacles on a cell. A key does not see through a door."""
        obstacles = self.layers.obstacles.get(position, ())
        return any(each.terrain not in self._clear for each in obstacles)

    def hides(self, position: int) -> bool:
        """Judge a cell that is closed."""
        layers = self.layers
        is_wall = layers.covered.get(position, math.inf) == math.inf
        return self.is_covered(position) or (
            is_wall and self.is_opaque(layers.ground_name(position))
        )

    def sight(
        self,
        fences: NDArray[np.uint8] | None,
        special: Container[int],
        hides: Callable[[int], bool],
    ) -> Sight:
        """Make a `Sight`. See that class for the arguments."""
        costs: Any = self.layers.costs.reshape(-1).data
        terrain = self.layers.terrain.reshape(-1).data
        bits = None if fences is None else fences.reshape(-1).data
        flanks = min(self._rules.flanks, _BOTH_FLANKS)
        return Sight(self._lattice, flanks, costs, terrain, bits, self._by_id, special, hides)
