"""Finds where Tiled and Arcade would show a map differently, or its tiles are missing."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from navmesh_grid.phrases import quote
from navmesh_grid.tiled.read.model import Layer, Map, Tile
from navmesh_grid.tiled.read.pieces import Effect, Piece, Stroke

WHOLE_CELLS = "the map is too large or intricate for outlines, so agents keep to whole cells"

_MOST_IDS = 8  # The most missing ids that are listed for one tileset.
_BOTTOM_LEFT = (0.0, 1.0)


def missing_tiles(pieces: list[Piece]) -> Iterator[str]:
    missing: dict[tuple[Layer, str], set[int]] = defaultdict(set)
    for piece in pieces:
        if piece.tile and piece.tile.is_missing:
            missing[piece.layer, piece.tile.tileset].add(piece.tile.id)
    for (layer, tileset), ids in missing.items():
        listed = ", ".join(map(str, sorted(ids)[:_MOST_IDS])) + ", ..." * (len(ids) > _MOST_IDS)
        yield (
            f"layer {quote(layer.name)}: tileset {quote(tileset)} has no tile {listed}; "
            "it counts as a tile with no properties"
        )


def placements(tiled: Map, strokes: list[Stroke], as_arcade: bool) -> Iterator[str]:
    """Yield a line for each tileset whose walls or costs Arcade draws elsewhere than Tiled does."""
    if tiled.orientation != "orthogonal":
        return
    used = (each.pick.piece for each in strokes if each.effect > Effect.NAME)
    tiles = dict.fromkeys((each.tile, each.item is not None) for each in used if each.tile)
    lines = {
        f"tileset {quote(tile.tileset)}: Tiled heeds its {setting} and Arcade does not; "
        f"its {'objects' if is_object else 'tiles'} count where "
        f"{'Tiled' if tiled_wins and not as_arcade else 'Arcade'} draws them": None
        for tile, is_object in tiles
        for setting, tiled_wins in _settings(tile, is_object, tiled)
    }
    yield from lines


def _settings(tile: Tile, is_object: bool, tiled: Map) -> Iterator[tuple[str, bool]]:
    """Yield the settings that move a tile, each with whether we follow Tiled for a map file."""
    drawing = tile.drawing
    if any(drawing.offset):
        yield "tileoffset", is_object
    if drawing.fit_grid and tile.size != tiled.tile_size and not is_object:
        yield "tilerendersize", True
    if drawing.anchor not in (None, _BOTTOM_LEFT) and is_object:
        yield "objectalignment", True
