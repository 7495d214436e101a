"""Makes strokes of the walls that a game gives as sprites, named after their layers."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from typing import Any

from navmesh_grid.errors import MismatchError
from navmesh_grid.grid.tables import WALL
from navmesh_grid.tiled.game.solids import Blockers, solids_of
from navmesh_grid.tiled.read.model import Layer, Map
from navmesh_grid.tiled.read.pieces import Effect, Pick, Piece, Stroke

_BENEATH_ALL = -1


def sprite_layer(name: str, level: int = _BENEATH_ALL) -> Layer:
    """Return a layer for sprites that are on none of a map's."""
    return Layer(name, "", "sprites", level, None, (), (0.0, 0.0), True)


def wall_strokes(blockers: Blockers, tiled: Map, sprite_lists: dict[str, Any]) -> list[Stroke]:
    """Return a stroke for each class of sprite on each layer."""
    named = {layer.name: layer for layer in tiled.layers}
    layers = {id(each): named.get(name.strip()) for name, each in sprite_lists.items()}
    elsewhere = sprite_layer("sprites")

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


def check_unscaled(blockers: Blockers, tiled: Map) -> None:
    """Raise if the sprites are a scaled TileMap's, since a map's file knows nothing of that."""
    sprites = (*blockers.sprites, *blockers.shapes.values())
    scales = Counter(each.scale_x for each in sprites if "tile_id" in properties_of(each))
    for scale, count in scales.most_common(1):
        if scale != 1 and 2 * count > scales.total():
            raise MismatchError(
                f"{tiled.file}: the walls' sprites are tiles scaled by {scale:g}. Pass the "
                f"TileMap in place of the file, or else scaling={scale:g}."
            )
