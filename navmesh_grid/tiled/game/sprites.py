"""A layer's sprites as arrays, and the scaling and offset that they were placed with."""

from __future__ import annotations

from collections import Counter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.geometry import Point
from navmesh_grid.tiled.game.walls import properties_of
from navmesh_grid.tiled.read.model import Map, TileTable

NO_TILE = -1
_DIGITS = 6  # To which two placements agree.


class Frame(NamedTuple):
    """World units per pixel, and the world point of the map's bottom left."""

    scaling: Point
    offset: Point

    @staticmethod
    def even(scaling: float, offset: Any) -> Frame:
        return Frame((float(scaling), float(scaling)), (float(offset[0]), float(offset[1])))

    def is_near(self, other: Frame) -> bool:
        return bool(np.allclose(self, other, rtol=1e-9, atol=10.0**-_DIGITS))


class Sprites:
    """Each array has a row for each sprite of a list, in world units and clockwise degrees."""

    def __init__(self, sprite_list: Any) -> None:
        self.all = list(sprite_list)
        rows = [
            (*each.position, each.width, each.height, getattr(each, "angle", 0), each.scale_x)
            for each in self.all
        ]
        table = np.array(rows, float).reshape(-1, 6)
        self.centers, self.sizes = table[:, :2], np.abs(table[:, 2:4])
        self.angles, self.scales = table[:, 4] % 360, table[:, 5]
        ids = (properties_of(each).get("tile_id") for each in self.all)
        self.tile_ids = np.array([each if isinstance(each, int) else NO_TILE for each in ids], int)

    @property
    def corners(self) -> NDArray[np.float64]:
        """The bottom left of each, were it not turned."""
        return np.asarray(self.centers - self.sizes / 2)


class Tiles:
    """The tiles of a layer, in the order in which Arcade makes their sprites."""

    def __init__(self, table: TileTable, tiled: Map, bottom_first: bool = False) -> None:
        self.ids_by_slot = np.array([NO_TILE if t is None else t.id for t, _ in table.palette])
        self.by_cell = np.full((tiled.box.height, tiled.box.width), NO_TILE)
        for box, slots in table.parts():
            self.by_cell[box.within(tiled.box)] = np.where(
                self.ids_by_slot[slots] < 0, NO_TILE, slots.astype(int)
            )
        rows, columns = np.nonzero(self.by_cell[:: -1 if bottom_first else 1] != NO_TILE)
        rows = tiled.box.height - 1 - rows if bottom_first else rows
        self.cells, self.slots = np.column_stack([columns, rows]), self.by_cell[rows, columns]
        self._corners = np.column_stack([columns, tiled.box.height - 1 - rows]) * tiled.tile_size

    def match(self, sprites: Sprites) -> bool:
        """Tell whether the sprites are of just these tiles, in this order."""
        return len(self.slots) > 0 and np.array_equal(
            self.ids_by_slot[self.slots], sprites.tile_ids
        )

    def frame_of(self, sprites: Sprites) -> Frame | None:
        """Return the frame that puts most of these tiles where their sprites are, if any does."""
        if not self.match(sprites):
            return None
        offsets = sprites.corners - self._corners * sprites.scales[:, None]
        frames = np.column_stack([sprites.scales, offsets.round(_DIGITS)])
        (scaling, *offset), count = Counter(map(tuple, frames.tolist())).most_common(1)[0]
        return Frame.even(scaling, offset) if 2 * count > len(frames) and scaling > 0 else None
