"""The custom properties of the tiles on each cell."""

from __future__ import annotations

import copy
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.geometry import Cell
from navmesh_grid.tiled.rasterise.layout import Layout
from navmesh_grid.tiled.read.pieces import scopes_of


class TileProperties:
    """A map's layers are kept compressed, so those that matter are unpacked on first use."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout

    def at(self, cell: Cell) -> dict[str, Any]:
        layout, found = self._layout, {}
        x, y = np.subtract(cell, layout.geometry.origin) // layout.subdivide
        for slots, by_slot in self._layers:
            found.update(by_slot[slots[y, x]])
        return copy.deepcopy(found)

    @cached_property
    def _layers(self) -> list[tuple[NDArray[Any], list[dict[str, Any]]]]:
        """Bottom first, each layer's slots by ``[y, x]``, and the properties in each slot."""
        whole, layers = self._layout.map.box, []
        for table in filter(None, (layer.tiles for layer in self._layout.map.layers)):
            scopes = [scopes_of(tile) if tile else () for tile, _ in table.palette]
            if any(scopes):
                by_slot = [
                    {k: v for scope in each[::-1] for k, v in scope.items()} for each in scopes
                ]
                empty = len(by_slot)
                slots = np.full((whole.height, whole.width), empty, np.min_scalar_type(empty))
                for box, part in table.parts():
                    slots[box.within(whole)] = part
                layers.append((slots, [*by_slot, {}]))
        return layers
