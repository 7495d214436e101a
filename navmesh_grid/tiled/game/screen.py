"""Makes a map's model agree with where a TileMap's sprites really are.

A TileMap forgets its ``layer_options``, and a game may move, add or remove any sprite.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

from navmesh_grid.errors import MismatchError
from navmesh_grid.tiled.game import hexagons
from navmesh_grid.tiled.game.objects import follow_shapes, follow_tile_objects, place_like
from navmesh_grid.tiled.game.solids import solids_of
from navmesh_grid.tiled.game.sprites import NO_TILE, Frame, Sprites, Tiles
from navmesh_grid.tiled.game.walls import class_of, properties_of
from navmesh_grid.tiled.rasterise.layout import Layout
from navmesh_grid.tiled.read.model import Layer, Map, Object, TileTable
from navmesh_grid.tiled.read.node import quote


class Screen:
    """What a TileMap shows.

    Args:
        asked: The frame that the caller has given, if any.

    Attributes:
        frame: That of the tile layers if they share one, or else the TileMap's own.
    """

    def __init__(self, tile_map: Any, tiled: Map, asked: Frame | None) -> None:
        self._tile_map, self._tiled = tile_map, tiled
        is_hexagonal = getattr(tile_map, "hex_layout", None) is not None
        if tiled.orientation != ("hexagonal" if is_hexagonal else "orthogonal"):
            drawn = "hexagonal, as it has a hex_layout" if is_hexagonal else "orthogonal"
            raise MismatchError(
                f"{tiled.file}: this map is {tiled.orientation}, and this arcade.TileMap draws it "
                f"as if it were {drawn}. {hexagons.INSTEAD}"
            )
        # Of layers that share a name, a TileMap keeps only the last one's sprites.
        self._named = {layer.name: layer for layer in tiled.layers if layer.kind != "group"}
        self._sprites = {
            layer: Sprites(listed)
            for name, listed in tile_map.sprite_lists.items()
            if (layer := self._named.get(name.strip())) and layer.kind != "imagelayer"
        }
        self._tiles = {
            layer: Tiles(layer.tiles, tiled, is_hexagonal) for layer in self._sprites if layer.tiles
        }
        self._own = Frame.even(tile_map.scaling, tile_map.offset)
        if is_hexagonal:
            pairs = {layer: (tiles, self._sprites[layer]) for layer, tiles in self._tiles.items()}
            self.frame, self._tiles = hexagons.frame_of(tiled, pairs), {}
        self._frames = {
            layer: tiles.frame_of(self._sprites[layer]) for layer, tiles in self._tiles.items()
        }
        if not is_hexagonal:
            self.frame = self._common_frame(asked)

    def _common_frame(self, asked: Frame | None) -> Frame:
        frames = list(filter(None, self._frames.values()))
        for frame in filter(None, (asked, self._own)):
            if any(map(frame.is_near, frames)):
                return frame
        return frames[0] if frames and all(map(frames[0].is_near, frames)) else self._own

    def amend(self) -> Iterator[str]:
        """Change the map's layers to what is on screen, and yield a line on each that differs."""
        layout = Layout(self._tiled, *self.frame, 1, True)
        own = Layout(self._tiled, *self._own, 1, True)
        for name, listed in self._tile_map.object_lists.items():
            if layer := self._named.get(name.strip()):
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
        """Return the sprites that are not its tiles, how many are moved, and how many gone."""
        tiles, table, box = self._tiles[layer], layer.tiles, self._tiled.box
        assert table is not None
        exact = layout.to_screen(sprites.corners) / self._tiled.tile_size - (0, 1)
        cells = exact.round().clip(-1, (box.width, box.height)).astype(int)
        is_on_cell = (np.abs(exact - cells) < layout.slack).all(axis=1) & (sprites.angles == 0)
        is_on_cell &= ((cells >= 0) & (cells < (box.width, box.height))).all(axis=1)
        cells[~is_on_cell] = 0
        slots = self._slots_of(
            layer, sprites, np.where(is_on_cell, tiles.by_cell[*cells.T[::-1]], NO_TILE)
        )
        # A tile that is turned on its side swaps its width and height.
        sides = np.sort([tile.size if tile else (0, 0) for tile, _ in table.palette])[slots]
        is_usual = np.isclose(np.sort(sprites.sizes) / self.frame.scaling, sides).all(axis=1)
        is_on_cell &= (slots != NO_TILE) & (
            is_usual | np.isclose(sprites.scales, self.frame.scaling[0])
        )
        firsts = np.unique(cells[is_on_cell], axis=0, return_index=True)[1]
        laid = np.flatnonzero(is_on_cell)[firsts]
        by_cell = np.full(tiles.by_cell.shape, NO_TILE)
        by_cell[*cells[laid].T[::-1]] = slots[laid]
        loose = np.setdiff1d(np.flatnonzero(slots != NO_TILE), laid).tolist()
        moved = int(np.count_nonzero((by_cell != tiles.by_cell) & (by_cell != NO_TILE))) + len(
            loose
        )
        removed = max(len(tiles.slots) - len(laid) - len(loose), 0)
        if moved or removed:
            # `NO_TILE` picks the last slot, which is the empty one.
            palette = [*table.palette, (None, 0)]
            layer.tiles = table = TileTable(palette, [(box, by_cell % len(palette))])
        for index in loose:
            tile, flips = table.palette[slots[index]]
            assert tile is not None
            item = Object(shape="tile", tile=tile, flips=flips)
            place_like(item, sprites, index, layout)
            table.loose.setdefault(tile, []).append(item)
        return [sprites.all[index] for index in np.flatnonzero(slots == NO_TILE)], moved, removed

    def _slots_of(self, layer: Layer, sprites: Sprites, beneath: Any) -> Any:
        """Tell which tile each sprite is: by its place in the list, its cell, or its id alone."""
        tiles = self._tiles[layer]
        assert layer.tiles is not None
        if self._frames[layer] is not None:
            return tiles.slots
        with_id = defaultdict(list)
        for slot, (tile, flips) in enumerate(layer.tiles.palette):
            if tile is not None:
                with_id[tile.id].append((flips, slot, tile))
        # Two tilesets may each have a tile with that id.
        known = {
            tile_id: min(uses)[1]
            for tile_id, uses in with_id.items()
            if len({use[2] for use in uses}) == 1
        }
        by_id = [known.get(tile_id, NO_TILE) for tile_id in sprites.tile_ids.tolist()]
        is_home = (beneath != NO_TILE) & (tiles.ids_by_slot[beneath] == sprites.tile_ids)
        return np.where(is_home, beneath, np.array(by_id, int))


def _add(layer: Layer, sprites: list[Any]) -> None:
    """Put sprites that are none of a layer's own on it, with their hit boxes as their shapes."""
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
