"""The speed factor of each cell, for agents whose `terrain_speed` is given by terrain names."""

from __future__ import annotations

import weakref
from collections.abc import Hashable, Mapping

import numpy as np

from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.kernels.floors.floor import SpeedMap
from navmesh_grid.kernels.locomotion.pose import Pose
from navmesh_grid.search.rules import OTHER_GROUND


class TerrainSpeeds:
    """Agents with the same binding and the same factors share a table."""

    def __init__(self) -> None:
        self._tables: weakref.WeakValueDictionary[Hashable, _Table] = weakref.WeakValueDictionary()
        self._users: dict[int, _Table] = {}

    def take(self, pose: Pose, binding: NavBinding, factors: Mapping[str, float]) -> SpeedMap:
        key = binding, frozenset(factors.items())
        table = self._users[pose.number] = self._tables.get(key) or _Table(binding, factors)
        self._tables[key] = table
        return table.speed_map

    def give_up(self, pose: Pose) -> None:
        self._users.pop(pose.number, None)

    def catch_up(self) -> None:
        """Take in the grids' edits."""
        for table in self._tables.values() if self._users else ():
            table.catch_up()


class _Table:
    def __init__(self, binding: NavBinding, factors: Mapping[str, float]) -> None:
        self._layers, self._factors, plan = binding.layers, factors, binding.plan
        self._lattice, self._has_outlines = plan.cells.graph.lattice, not plan.is_cellular
        # A wide unit's cell is the corner of its square, and it feels the ground at the middle.
        self._inset = (plan.finder.unit.rules.size - 1) // 2
        self._slowness = np.ones(self._lattice.size)
        self.speed_map, self._version = SpeedMap(self._slowness.data), -1  # type: ignore[arg-type]

    def catch_up(self) -> None:
        layers, log, width = self._layers, self._layers.log, self._layers.geometry.width
        if self._version == log.version:
            return
        with layers.lock:
            edited = None if self._version < 0 else log.cells_since(self._version)
            positions = np.arange(layers.costs.size) if edited is None else np.unique(edited)
            positions, self._version = positions.astype(np.int64), log.version
            usual = self._factors.get(OTHER_GROUND, 1.0)
            by_id = np.array([self._factors.get(name, usual) for name in layers.names])
            factors = by_id[layers.terrain.reshape(-1)[positions]]
            # A body in a partly covered cell is on the ground beside the shape.
            partial = layers.partial_cells() if self._has_outlines else []
            for index in np.flatnonzero(np.isin(positions, partial)):
                factors[index] = by_id[layers.ids[layers.ground_beside(int(positions[index]))[1]]]
            for index in np.flatnonzero(np.isin(positions, list(layers.obstacles))):
                for obstacle in layers.obstacles[int(positions[index])]:
                    factors[index] = self._factors.get(obstacle.terrain or "", factors[index])
        down, across = np.subtract(np.divmod(positions, width), self._inset)
        fits = (down >= 0) & (across >= 0)
        self._slowness[self._lattice.indexes(across[fits], down[fits])] = 1 / factors[fits]
