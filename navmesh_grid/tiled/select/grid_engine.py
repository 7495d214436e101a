"""What Grid Engine makes of its own properties, where that differs from our rules for the rest.

In Grid Engine, a layer with ``ge_charLayer`` tops a storey, and characters start on the lowest.
"""

from __future__ import annotations

import dataclasses

from navmesh_grid.geometry import HEADINGS
from navmesh_grid.tiled.read.model import Layer, Map
from navmesh_grid.tiled.read.pieces import Effect, Pick, Piece, Stroke
from navmesh_grid.tiled.select import directions
from navmesh_grid.tiled.select.values import key_of, lookup, to_number

COST = "gecost"
SIDE_COSTS = frozenset(COST + key_of(side) for side in HEADINGS)
COST_REASON = 'the property "ge_cost"'

_KEYS = SIDE_COSTS | {COST, "gecollide", *(f"gecollide{key_of(side)}" for side in HEADINGS)}


def upper_layers(tiled: Map) -> list[Layer]:
    """Return the tile layers above the lowest storey."""
    layers = [layer for layer in tiled.layers if layer.kind == "tilelayer"]
    for index, layer in enumerate(layers):
        if (found := lookup(layer.scopes, ("gecharlayer",))) and found[1] != "":
            return layers[index + 1 :]
    return []


def is_marked(piece: Piece) -> bool:
    return any(key_of(name) in _KEYS for scope in piece.scopes for name in scope)


def on_lowest_storey(tiled: Map, pieces: list[Piece]) -> list[Piece]:
    """Return the pieces, with Grid Engine's properties taken off those on upper layers."""
    upper = set(upper_layers(tiled))
    return [_unmarked(each) if each.layer in upper and is_marked(each) else each for each in pieces]


def _unmarked(piece: Piece) -> Piece:
    scopes = (
        {name: value for name, value in scope.items() if key_of(name) not in _KEYS}
        for scope in piece.scopes
    )
    return dataclasses.replace(piece, scopes=tuple(filter(None, scopes)))


def void(tiled: Map, pieces: list[Piece], strokes: list[Stroke]) -> list[Pick]:
    """Return the cells with no tile, on a map for Grid Engine whose ground is made of tiles.

    If every tile blocks from some side, or there is an image layer, the ground is a picture.
    """
    upper = upper_layers(tiled)
    lower = tuple(each for each in tiled.layers if each.kind == "tilelayer" and each not in upper)
    tiles = [piece for piece in pieces if piece.slots and piece.layer in lower]
    walls = {each.pick.piece for each in strokes if each.effect is Effect.WALL}
    if not (upper or any(map(is_marked, tiles))):
        return []
    has_ground = any(
        each not in walls and not directions.grid_engine(each.scopes) for each in tiles
    )
    if not has_ground or any(layer.kind == "imagelayer" for layer in tiled.layers):
        return []
    return [Pick(Piece(lower[-1], empty_on=lower))]


def is_free(name: str, value: object) -> bool:
    """Tell whether a property is a ``ge_cost`` below 1, which counts as 1."""
    number = to_number(value)
    return key_of(name) == COST and number is not None and number < 1


def costliest_on_top(strokes: list[Stroke]) -> list[Stroke]:
    """Rank the strokes of ``ge_cost`` by cost, since the costliest counts and not the topmost."""
    theirs = [each for each in strokes if each.reason == COST_REASON]
    top = max((each.pick.piece.layer.level for each in theirs), default=0)
    ranked = [each._replace(level=top) for each in sorted(theirs, key=lambda each: each.cost)]
    return ranked + [each for each in strokes if each.reason != COST_REASON]
