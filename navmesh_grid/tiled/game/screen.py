"""Makes a map's model agree with where a TileMap's sprites really are.

A TileMap forgets its ``layer_options``, and a game may move, add or remove any sprite.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from navmesh_grid.errors import MismatchError
from navmesh_grid.phrases import quote
from navmesh_grid.tiled.game import hexagons
from navmesh_grid.tiled.game.objects import follow_shapes, follow_tile_objects, place_like
from navmesh_grid.tiled.game.solids import solids_of
from navmesh_grid.tiled.game.sprites import NO_TILE, Frame, Sprites, Tiles
from navmesh_grid.tiled.game.walls import class_of, properties_of, sprite_lists_of
from navmesh_grid.tiled.rasterise.layout import Layout
from navmesh_grid.tiled.read.model import Layer, Map, Object, TileTable


class Screen:
    """What a TileMap shows.

    Args:
        asked: The frame that the caller has given.

    Attributes:
        frame: The frame of the tile layers if they share one, or else the TileMap's own.
    """

    def __init__(self, tile_map: Any, tiled: Map, asked: Frame) -> None:
        self._tile_map, self._tiled = tile_map, tiled
        is_hexagonal = getattr(tile_map, "hex_layout", None) is not None
        if tiled.orientation != ("hexagonal" if is_hexagonal else "orthogonal"):
            drawn = "hexagonal, as it has a hex_layout" if is_hexagonal else "orthogonal"
            raise MismatchError(
                f"{tiled.file}: this map is {tiled.orientation}, and this arcade.TileMap draws it "
                f"as if it were {drawn}. {hexagons.INSTEAD}"
            )
        self._sprites = {
            layer: Sprites(listed)
            for layer, listed in sprite_lists_of(tile_map, tiled).items()
            if layer.kind != "imagelayer"
        }
        self._tiles = {
            layer: Tiles(layer.tiles, tiled, is_hexagonal) for layer in self._sprites if layer.tiles
        }
        self._own = Frame.even(tile_map.scaling, tile_map.offset)
        if is_hexagonal:
            pairs = {layer: (tiles, self._sprites[layer]) for layer, tiles in self._tiles.items()}
            self.frame, self._tiles = hexagons.frame_of(tiled, pairs), {}
        self._kinds = {
            at: each.kinds_of(self._sprites[at], self._own) for at, each in self._tiles.items()
        }
        if not is_hexagonal:
            self.frame = self._common_frame(asked)

    def _common_frame(self, asked: Frame) -> Frame:
        found = (
            tiles.frame_of(self._sprites[layer], self._kinds[layer], self._own)
            for layer, tiles in self._tiles.items()
        )
        frames = list(filter(None, found))
        for frame in (asked, self._own):
            if any(map(frame.is_near, frames)):
                return frame
        return frames[0] if frames and all(map(frames[0].is_near, frames)) else self._own

    def amend(self) -> Iterator[str]:
        """Change the map's layers to what is on screen, and yield a line on each that differs."""
        layout = Layout(self._tiled, *self.frame, 1, True)
        own = Layout(self._tiled, *self._own, 1, True)
        drawn = {
            each.name: each
            for each in self._tiled.layers
            if any(not item.tile for item in each.objects)
        }
        for name, listed in self._tile_map.object_lists.items():
            if layer := drawn.get(name.strip()):
                follow_shapes(layer, listed, own, layout)
        for layer, sprites in self._sprites.items():
            if layer.kind == "objectgroup":
                strangers, moved, removed = follow_tile_objects(layer, sprites, layout)
            elif layer in self._tiles:
                strangers, moved, removed = self._follow_tiles(layer, sprites, layout)
            else:
                continue
            _add(layer, strangers)
            counts = {"elsewhere": moved, "removed": removed, "added": len(strangers)}
            if said := ", ".join(f"{count:,} {how}" for how, count in counts.items() if count):
                yield f"layer {quote(layer.name)}: its sprites count as they are now: {said}"

    def _follow_tiles(
        self, layer: Layer, sprites: Sprites, layout: Layout
    ) -> tuple[list[Any], int, int]:
        """Match sprites to tiles. Return the other sprites, and the counts moved and removed."""
        tiles, kinds = self._tiles[layer], self._kinds[layer]
        cells, is_laid = tiles.cells_of(sprites, self.frame)
        ours = np.flatnonzero(kinds != NO_TILE)
        laid = ours[is_laid[ours]]
        laid = laid[np.unique(cells[laid], axis=0, return_index=True)[1]]  # One to a cell.
        uses = {index: (tiles.kinds[kinds[index]], sprites.flips(index)) for index in ours.tolist()}
        slots = {use: slot for slot, use in enumerate(dict.fromkeys([(None, 0), *uses.values()]))}
        by_cell, (columns, rows) = np.zeros(tiles.by_cell.shape, np.int32), cells[laid].T
        by_cell[rows, columns] = [slots[uses[index]] for index in laid.tolist()]
        layer.tiles = table = TileTable(list(slots), [(self._tiled.box, by_cell)])
        for index in np.setdiff1d(ours, laid).tolist():
            item = Object(shape="tile", tile=uses[index][0])
            place_like(item, sprites, index, layout)
            table.loose.setdefault(uses[index][0], []).append(item)
        moved = len(ours) - int(np.count_nonzero(tiles.by_cell[rows, columns] == kinds[laid]))
        strangers = [sprites.all[index] for index in np.flatnonzero(kinds == NO_TILE)]
        return strangers, moved, max(len(tiles.cells) - len(ours), 0)


def _add(layer: Layer, sprites: list[Any]) -> None:
    """Add sprites that the map file lacks to a layer, with their hit boxes as their shapes."""
    alike: dict[tuple[str, str], tuple[dict[str, Any], list[Any]]] = {}
    for sprite in sprites:
        listed = properties_of(sprite).items()
        properties = {str(k): v for k, v in listed if isinstance(v, bool | int | float | str)}
        alike.setdefault((class_of(sprite), repr(properties)), (properties, []))[1].append(sprite)
    layer.added = [
        (class_, (properties,), solids)
        for (class_, _), (properties, each) in alike.items()
        if (solids := solids_of(each))
    ]
