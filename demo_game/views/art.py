"""Sprites for maps and figures."""

from __future__ import annotations

import functools
import math
from pathlib import Path

import arcade
from arcade.hitbox import algo_bounding_box

from demo_game import autotile
from demo_game.assets import TILEMAPS
from navmesh_grid import Cell, Geometry, NavGrid, Point

Layers = dict[str, arcade.SpriteList[arcade.Sprite]]


@functools.cache
def texture(name: str) -> arcade.Texture:
    file = TILEMAPS / "figures" / f"{name}.png"
    return arcade.load_texture(file, hit_box_algorithm=algo_bounding_box)


def figure(name: str, height: float, position: Point = (0, 0)) -> arcade.Sprite:
    return arcade.Sprite(texture(name), height / texture(name).height, *position)


def pose(sprite: arcade.Sprite, position: Point, time: float) -> None:
    """Stand a person at a point. One who has moved faces that way, and sways in step."""
    x, y = position[0], position[1] + sprite.height / 4
    dx, dy = x - sprite.center_x, y - sprite.center_y
    if abs(dx) > max(abs(dy) / 4, sprite.height / 500):
        sprite.scale_x = math.copysign(sprite.scale_x, dx)
    sprite.angle = 7 * math.sin(time * 16) if math.hypot(dx, dy) > sprite.height / 500 else 0
    sprite.position = x, y


def load_layers(file: Path | str, geometry: Geometry, scaling: float = 1) -> Layers:
    """Return a map's sprites by layer, lying on the cells of its grid."""
    tile_map = arcade.load_tilemap(file, scaling, hit_box_algorithm=algo_bounding_box)
    if geometry.orientation == "orthogonal":
        for sprites in tile_map.sprite_lists.values():
            sprites.move(*geometry.bounds[:2])
        return tile_map.sprite_lists
    return {
        name: _placed(sprites, tile_map, layer.data, geometry)
        for name, sprites in tile_map.sprite_lists.items()
        if (layer := tile_map.get_tilemap_layer(name)) and hasattr(layer, "data")
    }


def _placed(
    sprites: arcade.SpriteList[arcade.Sprite],
    tile_map: arcade.TileMap,
    rows: list[list[int]],
    geometry: Geometry,
) -> arcade.SpriteList[arcade.Sprite]:
    """Move a layer's tiles to their cells, since Arcade lays every map out as if orthogonal."""
    tiles = [(x, y, gid) for y, row in enumerate(rows) for x, gid in enumerate(row) if gid]
    tilesets, split = tile_map.tiled_map.tilesets, geometry.width // int(tile_map.width)
    width, height = (side * split for side in geometry.cell_size)
    depths = {}
    for sprite, (x, y, gid) in zip(sprites, tiles, strict=True):
        first = geometry.center_of((x * split, y * split))
        last = geometry.center_of((x * split + split - 1, y * split + split - 1))
        left, bottom = (first[0] + last[0] - width) / 2, (first[1] + last[1] - height) / 2
        depths[sprite] = -bottom
        # The top four bits of a tile's id are its flips.
        tileset = tilesets[max(start for start in tilesets if start <= gid & 0x0FFFFFFF)]
        if shift := tileset.tile_offset:
            left, bottom = left + shift.x * tile_map.scaling, bottom - shift.y * tile_map.scaling
        sprite.position = left + sprite.width / 2, bottom + sprite.height / 2
    sprites.sort(key=depths.__getitem__)
    return sprites


@functools.cache
def _terrain_tile(id_: int) -> arcade.Texture:
    row, column = divmod(id_, autotile.COLUMNS)
    area = arcade.LBWH(column * autotile.TILE, row * autotile.TILE, autotile.TILE, autotile.TILE)
    return _terrain_sheet().get_texture(area, algo_bounding_box)


@functools.cache
def _terrain_sheet() -> arcade.SpriteSheet:
    return arcade.SpriteSheet(TILEMAPS / "terrain.png")


class PaintedTiles:
    """Tiles for some of a grid's terrains, which follow its edits and join up."""

    def __init__(self, grid: NavGrid, terrains: set[str]) -> None:
        self._grid, self._terrains = grid, terrains
        self._sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        self._tiles: dict[Cell, arcade.Sprite] = {}
        self._costs = grid.costs * math.nan

    def draw(self) -> None:
        rows, columns = (self._costs != self._grid.costs).nonzero()
        self._costs[:] = self._grid.costs
        edited = zip(columns.tolist(), rows.tolist(), strict=True)
        near = {(x + dx, y + dy) for x, y in edited for dx, dy in ((0, 0), *autotile.AROUND)}
        for cell in near:
            self._retile(cell)
        self._sprites.draw()

    def _terrain_at(self, cell: Cell) -> str:
        return self._grid.terrain_at(cell) if cell in self._grid else ""

    def _retile(self, cell: Cell) -> None:
        if cell in self._tiles:
            self._sprites.remove(self._tiles.pop(cell))
        if (terrain := self._terrain_at(cell)) in self._terrains:
            id_ = autotile.tile_id(terrain, cell, lambda other: self._terrain_at(other) == terrain)
            self._tiles[cell] = arcade.Sprite(_terrain_tile(id_), 1, *self._grid.center_of(cell))
            self._sprites.append(self._tiles[cell])
