"""Makes strokes of the walls that a game gives as sprites, named after their layers."""

from __future__ import annotations

import math
from collections import Counter
from typing import Any, NamedTuple

import numpy as np

from navmesh_grid.errors import MismatchError
from navmesh_grid.grid.tables import WALL
from navmesh_grid.tiled.game.blockers import Blockers
from navmesh_grid.tiled.rasterise.painter import Painting
from navmesh_grid.tiled.read.model import Layer, Map
from navmesh_grid.tiled.read.pieces import Effect, Pick, Piece, Stroke

_FEW = 3  # This many tile objects may have the same offset from their cells by chance.
_ASTRAY = 1e-3  # In tiles: a sprite that is farther from its cell is not on it.


class Home(NamedTuple):
    """A wall sprite's rank among the map's strokes, its terrain name, and its layer's name."""

    rank: int
    terrain: str
    layer: str | None = None


def sprite_layer(name: str, level: int) -> Layer:
    """Return a layer for sprites that are on none of a map's."""
    return Layer(name, "", "sprites", level, None, (), (0.0, 0.0), True)


def sprite_lists_of(tile_map: Any, tiled: Map) -> dict[Layer, Any]:
    """Return each layer's sprites. If layers share a name, a TileMap keeps only the last layer."""
    has_sprites = (
        layer
        for layer in tiled.layers
        if layer.kind in ("tilelayer", "imagelayer") or any(item.tile for item in layer.objects)
    )
    named = {layer.name: layer for layer in has_sprites}
    lists = tile_map.sprite_lists.items()
    return {named[name.strip()]: listed for name, listed in lists if name.strip() in named}


class Homes:
    """Sorts wall sprites by their layer and class. Those on no layer lie on top of all."""

    def __init__(self, tiled: Map, sprite_lists: dict[Layer, Any]) -> None:
        self._layers = {listed: layer for layer, listed in sprite_lists.items()}
        self._elsewhere = sprite_layer("sprites", len(tiled.layers))
        self._strokes: dict[tuple[Layer, str], Stroke] = {}
        self._ranked: dict[Piece, Home] = {}

    def strokes(self, blockers: Blockers) -> list[Stroke]:
        """Return a stroke for each class of sprite on each layer. These paint nothing."""
        for sprite in (*blockers.sprites, *blockers.solid_shapes.values()):
            self._stroke_of(sprite)
        return list(self._strokes.values())

    def rank_among(self, painting: Painting, sprite: Any) -> Home:
        """Return where a sprite belongs among the strokes of a painting."""
        stroke = self._stroke_of(sprite)
        if (piece := stroke.pick.piece) not in self._ranked:
            layer = None if piece.layer is self._elsewhere else piece.layer.name
            self._ranked[piece] = Home(painting.rank_of(stroke), stroke.terrain, layer)
        return self._ranked[piece]

    def _stroke_of(self, sprite: Any) -> Stroke:
        lists = getattr(sprite, "sprite_lists", ()) if self._layers else ()
        layer = next(filter(None, map(self._layers.get, lists)), self._elsewhere)
        if (key := (layer, class_of(sprite))) not in self._strokes:
            piece = Piece(*key)
            terrain = piece.class_ or WALL if layer is self._elsewhere else piece.terrain
            self._strokes[key] = Stroke(Pick(piece), Effect.WALL, "hit boxes", terrain, math.inf)
        return self._strokes[key]


def properties_of(sprite: Any) -> dict[str, Any]:
    """Return the properties that a TileMap has given a sprite, if there are any."""
    return getattr(sprite, "properties", None) or {}


def class_of(sprite: Any) -> str:
    return str(properties_of(sprite).get("class", "")).strip()


def check_placement(blockers: Blockers, tiled: Map, scaling: float | None, offset: Any) -> None:
    """Raise if the sprites come from a scaled or moved TileMap, and the caller has not said so.

    A map's file records neither the scaling nor the offset.
    """
    sprites = (*blockers.sprites, *blockers.solid_shapes.values())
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
