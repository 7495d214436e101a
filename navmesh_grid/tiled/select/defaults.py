"""The rules that find walls and costs in a map when the caller names none."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.errors import MapError, UnmarkedMapError
from navmesh_grid.phrases import quote
from navmesh_grid.tiled.read.model import Layer, Map, Scopes
from navmesh_grid.tiled.read.pieces import Effect, Pick, Piece, Stroke
from navmesh_grid.tiled.select import directions, grid_engine
from navmesh_grid.tiled.select.selectors import classes_of, properties_of
from navmesh_grid.tiled.select.values import (
    cost_keys,
    key_of,
    lookup,
    target_of,
    to_cost,
    to_truth,
    words,
)

WALL_KEYS = (
    *("collides", "collision", "solid", "blocked", "wall", "gecollide"),
    *("collide", "collidable", "impassable", "unwalkable"),
)
OPEN_KEYS = ("walkable", "passable")
COLLISION_WORDS = frozenset({"collision", "collisions", "collider", "colliders"})
# A layer with one of these words holds things to collide with, and is not a mask of cells.
COLLIDING_WORDS = frozenset({"collide", "collides", "collidable", "collidables", "collideable"})
MARKER_WORDS = COLLISION_WORDS | COLLIDING_WORDS | {"blocking", "blocked", "solid"}
MARKER_WORDS |= {"impassable", "impassible", "unpassable", "unwalkable", "nonwalkable"}
THING_WORDS = MARKER_WORDS | {"wall", "walls", "blocker", "blockers", "obstacle", "obstacles"}
ARTWORK_WORDS = frozenset({"wall", "walls", "obstacle", "obstacles", "platforms"})
OPEN_WORDS = frozenset(OPEN_KEYS)
NEGATIONS = frozenset({"non", "no", "not"})
DECORATION_WORDS = frozenset(
    {"deco", "decor", "decoration", "decorations", "decorative", "decal", "decals"}
    | {"shadow", "shadows", "detail", "details"}
)

_BACKDROP_WORDS = frozenset({"back", "backdrop", "background", "behind", "bg"})
# These only say what shape a marker has: "collision-line" is a marker, "wall torch" is not.
_SHAPE_WORDS = frozenset({"line", "box", "rect", "shape", "area"})
_MOST_LISTED = 40


def wall(pick: Pick, reason: str, terrain: str = "") -> Stroke:
    return Stroke(pick, Effect.WALL, reason, terrain or pick.piece.terrain, np.inf)


def _words(name: str) -> frozenset[str]:
    """Return the words of a name, with "not walkable" and the like as "unwalkable"."""
    found = words(name)
    if found & NEGATIONS and found & OPEN_WORDS:
        return found - NEGATIONS - OPEN_WORDS | {"unwalkable"}
    return found - NEGATIONS - {"moving"} if "moving" in found and found & NEGATIONS else found


def _cancels(name: str, wanted: frozenset[str]) -> bool:
    """Tell whether a name cancels `wanted`. "Decor" cancels artwork words, not "collision"."""
    found = _words(name)
    if found & OPEN_WORDS or (found & DECORATION_WORDS and wanted is ARTWORK_WORDS):
        return True
    return bool(found & (NEGATIONS | {"moving"}) and found & (THING_WORDS | ARTWORK_WORDS))


def worded(layer: Layer, wanted: frozenset[str]) -> str | None:
    """Return the name, of a layer or a group around it, that has one of the `wanted` words."""
    for each in layer.lineage():
        for name in (each.name, each.class_):
            if _cancels(name, wanted):
                return None
            if _words(name) & wanted:
                return name
    return None


def is_cancelled(layer: Layer, wanted: frozenset[str] = MARKER_WORDS) -> bool:
    """Tell whether a layer is named like "no collision", "passable" or "Moving Platforms"."""
    return any(_cancels(each.name, wanted) for each in layer.lineage())


def marked(pieces: Iterable[Piece]) -> dict[Piece, str]:
    """Return the pieces that are marked as walls outright, each with the reason."""
    found: dict[Piece, str] = {}
    layer, by_layer = None, None
    for piece in pieces:
        if piece.layer is not layer:
            layer = piece.layer
            by_layer = worded(layer, MARKER_WORDS)
            by_layer = by_layer and f"the name {quote(by_layer)}"
        if reason := _marking(piece) or (None if is_exempt(piece) else by_layer):
            found[piece] = reason
    return found


def is_exempt(piece: Piece) -> bool:
    """Tell whether an object itself says that it is open, which beats its layer's name."""
    item = piece.item
    return bool(piece.scopes and item and _says(item.scopes[: item.own_scopes]) is False)


def _says(scopes: Scopes) -> bool | None:
    """Tell whether a thing's nearest wall or walkable property makes it a wall, or None."""
    found = lookup(scopes, (*WALL_KEYS, *OPEN_KEYS))
    truth = None if found is None else to_truth(found[1])
    return None if found is None or truth is None else truth is (key_of(found[0]) in WALL_KEYS)


def _marking(piece: Piece) -> str | None:
    if scopes := piece.scopes + piece.layer.scopes:
        for key in (*WALL_KEYS, *OPEN_KEYS):
            found = lookup(scopes, (key,))
            if found and found[1] != "" and to_truth(found[1]) is (key in WALL_KEYS):
                return f"the property {quote(found[0].strip())}"
        if _says(piece.scopes) is False:
            return None
    return _naming(piece.class_, piece.item.name if piece.item else "", piece.layer.class_)


@lru_cache(maxsize=4096)
def _naming(class_: str, name: str, layers_class: str) -> str | None:
    for kind, text in (("class", class_), ("name", name), ("class", layers_class)):
        rest = _words(text) - _SHAPE_WORDS
        if rest and rest <= THING_WORDS:
            return f"the {kind} {quote(text)}"
    return None


def _marked_part(piece: Piece) -> Pick:
    """On a layer of things to collide with, a tile that has collision shapes blocks by those."""
    by_shapes = piece.tile and piece.shapes and worded(piece.layer, COLLIDING_WORDS)
    return Pick(piece, "shapes" if by_shapes and not _marking(piece) else None)


def directed_ground(pieces: list[Piece], tiled: Map) -> dict[Piece, Stroke | None]:
    """Return the pieces that name the ways across them, which beats any other marking.

    As in Tuxemon, an empty ``enter_from`` makes a wall. Any other value opens the walls beneath.
    """
    found: dict[Piece, Stroke | None] = {}
    for piece in pieces:
        if not (piece.scopes and directions.has_any(piece.scopes)):
            continue
        if (passage := directions.tuxemon(piece, tiled)) and piece.has_area:
            pick, reason = Pick(piece), f"the property {quote('enter_from')}"
            found[piece] = (
                Stroke(pick, Effect.OPEN, reason) if passage.entries else wall(pick, reason)
            )
        elif directions.one_way(piece, tiled):
            found[piece] = None
    return found


def default_walls(
    pieces: list[Piece], cover: Callable[[list[Stroke]], NDArray[Any]]
) -> tuple[list[Stroke], dict[Layer, str]]:
    """Return the default walls, and why each layer that is named like walls was passed over.

    Args:
        cover: Gives the mask of the cells that some walls would block.
    """
    pieces = [piece for piece in pieces if piece.has_extent]
    reasons = marked(pieces)
    strokes = [wall(_marked_part(piece), reason) for piece, reason in reasons.items()]
    by_layer: dict[Layer, list[Piece]] = defaultdict(list)
    for piece in pieces:
        by_layer[piece.layer].append(piece)
    collision = next(filter(None, (worded(layer, COLLISION_WORDS) for layer in by_layer)), None)

    passed_over: dict[Layer, str] = {}
    by_name: list[Stroke] = []
    blocked = None
    for layer, held in by_layer.items():
        name = worded(layer, ARTWORK_WORDS)
        drawn = [piece for piece in held if not (piece.item and piece.tile)] if name else []
        others = [piece for piece in drawn if piece not in reasons and not is_exempt(piece)]
        if not name or not others:
            continue
        if collision:
            passed_over[layer] = f"the map has the layer {quote(collision)}"
            continue
        if front := _in_front_of(layer, by_layer):
            passed_over[layer] = f"it is the backdrop of the layer {quote(front.name)}"
            continue
        if layer.objects and any(piece in reasons for piece in held):
            passed_over[layer] = "it holds objects that are marked as walls"
            # A spawn point has a name or a class. Where most shapes have neither, they are walls.
            others = [each for each in others if each.item and not (each.item.name or each.class_)]
            if 2 * len(others) <= len(held):
                continue
        elif strokes:
            blocked = cover(strokes) if blocked is None else blocked
            cells = cover([wall(Pick(piece), "") for piece in drawn])
            if 0 < np.count_nonzero(cells) <= 2 * np.count_nonzero(cells & blocked):
                passed_over[layer] = "marked walls already block half of it"
                continue
        by_name += [wall(Pick(piece), f"the name {quote(name)}") for piece in others]
    if strokes or by_name:
        return strokes + by_name, passed_over
    shaped = (piece for piece in pieces if piece.shapes and not _said_open(piece))
    return [wall(Pick(piece, "shapes"), "collision shapes") for piece in shaped], passed_over


def _in_front_of(layer: Layer, layers: Iterable[Layer]) -> Layer | None:
    """Return the layer "walls" for "walls_back", and the like."""
    own = words(layer.name)
    rest = own - _BACKDROP_WORDS
    if rest == own or not rest & ARTWORK_WORDS:
        return None
    return next((other for other in layers if words(other.name) == rest), None)


def _said_open(piece: Piece) -> bool:
    return is_cancelled(piece.layer) or _says(piece.scopes + piece.layer.scopes) is False


def default_cost(piece: Piece, tiled: Map) -> Stroke | None:
    """Return the cost that the map gives a piece, if any."""
    if not (piece.scopes or piece.layer.scopes):
        return None
    # The cost on a link object is the cost of the link, and not of the ground.
    own: Scopes = () if piece.item and target_of(piece.item) else piece.scopes
    found = lookup(own, cost_keys(piece.item)) or lookup(piece.layer.scopes, cost_keys(None))
    if found is None or not piece.has_area:
        return None
    terrain = piece.terrain
    if piece.tile and not piece.item and not lookup(piece.tile.scopes, cost_keys(None)):
        priced = (brush for brush in piece.tile.brushes if lookup(brush.scopes, cost_keys(None)))
        if brush := next(priced, None):
            terrain = piece.painted(brush)
    cost = 1.0 if grid_engine.is_free(*found) else to_cost(*found, piece.where(tiled))
    reason = f"the property {quote(found[0].strip())}"
    if key_of(found[0]) == grid_engine.COST:
        reason = grid_engine.COST_REASON
    return Stroke(Pick(piece), Effect.COST, reason, terrain, cost)


def nothing_marked(tiled: Map, pieces: list[Piece]) -> MapError:
    """Return the error for a map in which the default rules find nothing."""
    layers = [layer for layer in tiled.layers if layer.kind in ("tilelayer", "objectgroup")]
    lists = {
        "Layers": _listed(f"{quote(layer.name)} ({layer.contents})" for layer in layers),
        "Classes": _listed(quote(name) for piece in pieces for name in classes_of(piece)),
        "Properties": _listed(quote(name) for piece in pieces for name in properties_of(piece)),
    }
    found = " ".join(f"{kind}: {listed}." for kind, listed in lists.items())
    likely = (layer.name for layer in layers if layer.count and worded(layer, ARTWORK_WORDS))
    advice = _advice(next(likely, "NAME"))
    return UnmarkedMapError(f"{tiled.file}: the map marks no walls and no costs. {found} {advice}")


def nothing_open(tiled: Map, strokes: list[Stroke]) -> MapError:
    """Return the error for a map that the default rules have made all wall."""
    walls = (each for each in strokes if each.effect is Effect.WALL)
    found = _listed(f"layer {quote(each.pick.piece.layer.name)} by {each.reason}" for each in walls)
    return MapError(
        f"{tiled.file}: the default rules leave no open cell, so they have misread it. They took "
        f"for walls: {found}. {_advice('NAME')}"
    )


def _advice(layer: str) -> str:
    example = quote(f"layer:{layer}")
    return (
        f"Say which things block, as in load_tiled(..., walls=[{example}]), "
        "or pass walls=[] for none."
    )


def _listed(texts: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(texts))
    rest = f" and {len(distinct) - _MOST_LISTED:,} more" * (len(distinct) > _MOST_LISTED)
    return ", ".join(distinct[:_MOST_LISTED]) + rest or "none"
