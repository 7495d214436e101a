"""Opacity: which walls, fences and obstacles hide what is behind them."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.grid import GridLayers
from navmesh_grid.grid.fences import Bits
from navmesh_grid.grid.tables import WALL
from navmesh_grid.kernels.graph.lattice import Lattice
from navmesh_grid.kernels.lines.segments import Segments
from navmesh_grid.kernels.lines.sight import Sight
from navmesh_grid.search.rules import UnitRules

_BOTH_FLANKS = 2


class Opacity:
    """Serves one unit, which sees through the `clear` terrains. The caller holds the lock."""

    def __init__(
        self, layers: GridLayers, lattice: Lattice, rules: UnitRules, clear: tuple[str, ...]
    ) -> None:
        self.layers, self.lattice, self._rules, self._clear = layers, lattice, rules, clear
        self.by_terrain = np.array([self.is_opaque(name) for name in layers.names])
        self._version, self._names = layers.log.version, len(layers.names)

    @property
    def is_outdated(self) -> bool:
        """Whether the grid has learnt new terrain names, or its fences have changed."""
        layers = self.layers
        return self._names != len(layers.names) or layers.log.fences_version > self._version

    def is_opaque(self, name: str) -> bool:
        """Judge a permanent wall or a fence. A boat sees across the water that it sails on."""
        is_named = name in self._clear or WALL in self._clear
        return not is_named and not self._rules.passes_through(name)

    def is_opaque_obstacle(self, terrain: str | None) -> bool:
        """An obstacle hides things even from a unit that may pass it, as a door does."""
        return terrain not in self._clear

    def hides(self, position: int) -> bool:
        """Judge a cell that is closed."""
        layers = self.layers
        is_wall = layers.covered.get(position, math.inf) == math.inf
        obstacles = layers.obstacles.get(position, ())
        return any(self.is_opaque_obstacle(each.terrain) for each in obstacles) or (
            is_wall and self.is_opaque(layers.ground_name(position))
        )

    def sight(self) -> Sight:
        """Make the kernel that goes by the grid's whole cells."""
        layers = self.layers
        fences = layers.fences.joined(self.is_opaque)
        return self._kernel(layers.costs, fences, self.by_terrain, layers.obstacles, self.hides)

    def sight_of(
        self, costs: NDArray[np.float64], fences: Bits | None, segments: Segments
    ) -> Sight:
        """Make a kernel to which some segments are opaque, and each cell of infinite cost."""
        sight = self._kernel(costs, fences, np.ones_like(self.by_terrain), (), None)
        sight.segments = segments
        return sight

    def _kernel(self, costs: Any, fences: Any, opaque: Any, special: Any, hides: Any) -> Sight:
        terrain, flanks = self.layers.terrain, min(self._rules.flanks, _BOTH_FLANKS)
        bits = None if fences is None else fences.reshape(-1).data
        arrays = costs.reshape(-1).data, terrain.reshape(-1).data, bits, opaque.view(np.uint8).data
        return Sight(self.lattice, flanks, *arrays, special, hides)
