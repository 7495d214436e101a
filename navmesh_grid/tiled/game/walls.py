"""Makes strokes of the walls that a game gives as sprites, named after their layers."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from typing import Any

import numpy as np

from navmesh_grid.errors import MismatchError
from navmesh_grid.grid.tables import WALL
from navmesh_grid.tiled.game.solids import Blockers, solids_of
from navmesh_grid.tiled.read.model import Layer, Map
from navmesh_grid.tiled.read.pieces import Effect, Pick, Piece, Stroke

_FEW = 3  # So many tile objects may be off their cells alike by chance.
_ASTRAY = 1e-3  # In tiles: a sprite that is farther from its cell is not on it.


def sprite_layer(name: str, level: int) -> Layer:
    """Return a layer for sprites that are on none of a map's."""
    return Layer(name, "", "sprites", level, None, (), (0.0, 0.0), True)


def sprite_lists_of(tile_map: Any, tiled: Map) -> dict[Layer, Any]:
    """Return each layer's sprites. Of those that share a name, a TileMap keeps only the last's."""
    has_sprites = (
        layer
        for layer in tiled.layers
        if layer.kind in ("tilelayer", "imagelayer") or any(item.tile for item in layer.objects)
    )
    named = {layer.name: layer for layer in has_sprites}
    lists = tile_map.sprite_lists.items()
    return {named[name.strip()]: listed for name, listed in lists if name.strip() in named}


def wall_strokes(blockers: Blockers, tiled: Map, sprite_lists: dict[Layer, Any]) -> list[Stroke]:
    """Return a stroke for each class of sprite on each layer. Other sprites lie on top of all."""
    layers = {id(listed): layer for layer, listed in sprite_lists.items()}
    elsewhere = sprite_layer("sprites", len(tiled.layers))

    def home_of(sprite: Any) -> tuple[Layer, str]:
        on = (layers.get(id(each)) for each in getattr(sprite, "sprite_lists", ()))
        return next(filter(None, on), elsewhere), class_of(sprite)

    groups: dict[tuple[Layer, str], tuple[list[Any], list[Any]]] = defaultdict(lambda: ([], []))
    for sprite in blockers.sprites:
        groups[home_of(sprite)][0].append(sprite)
    for shape, sprite in blockers.shapes.items():
        groups[home_of(sprite)][1].append(shape)
    strokes = []
    for (layer, class_), held in groups.items():
        piece = Piece(layer, class_, solids=solids_of(*held))
        terrain = class_ or WALL if layer is elsewhere else piece.terrain
        strokes.append(Stroke(Pick(piece), Effect.WALL, "hit boxes", terrain, math.inf))
    return strokes


def properties_of(sprite: Any) -> dict[str, Any]:
    """Return those that a TileMap has given a sprite, if it is of a kind that has any."""
    return getattr(sprite, "properties", None) or {}


def class_of(sprite: Any) -> str:
    return str(properties_of(sprite).get("class", "")).strip()


def check_placement(blockers: Blockers, tiled: Map, scaling: float | None, offset: Any) -> None:
    """Raise if the sprites are a TileMap's that was scaled or moved, and the caller has not said.

    A map's file knows nothing of either.
    """
    sprites = (*blockers.sprites, *blockers.shapes.values())
    tiles = [each for each in sprites if "tile_id" in properties_of(each)]
    if not tiles:
        return
    scale, count = Counter(abs(each.scale_x) for each in tiles).most_common(1)[0]
    if scaling is None and scale != 1 and 2 * count > len(tiles):
        raise MismatchError(
            f"{tiled.file}: the walls' sprites are tiles scaled by {scale:g}. Pass the "
            f"TileMap in place of the file, or else scaling={scale:g}."
        )
    if offset is not None or tiled.orientation != "orthogonal":
        return
    corners = np.array([np.subtract(each.position, np.abs(each.size) / 2) for each in tiles])
    cells = corners / (scaling or 1) / tiled.tile_size
    off_map = ((cells < -_ASTRAY) | (cells > np.subtract(tiled.size, _ASTRAY))).any(axis=1)
    phases = Counter(map(tuple, ((cells + _ASTRAY) % 1).round(3).tolist()))
    phase, count = phases.most_common(1)[0]
    shifted = max(phase) > 2 * _ASTRAY and count > max(len(tiles) / 2, _FEW)
    if shifted or 2 * off_map.sum() > len(tiles):
        raise MismatchError(
            f"{tiled.file}: the walls' sprites are tiles that do not lie on its cells. Pass the "
            "TileMap in place of the file, or else the offset that it was given, even (0, 0)."
        )
