"""The rules that find walls and costs in a map when the caller names none."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.errors import MapError
from navmesh_grid.tiled.read.model import Layer, Map, Scopes
from navmesh_grid.tiled.read.node import quote
from navmesh_grid.tiled.read.pieces import Effect, Pick, Piece, Stroke
from navmesh_grid.tiled.select.selectors import classes_of, nearest, properties_of
from navmesh_grid.tiled.select.values import cost_keys, lookup, target_of, to_cost, to_truth, words

WALL_KEYS = ("collides", "collision", "solid", "blocked", "wall", "gecollide")
COLLISION_WORDS = frozenset({"collision", "collisions", "collider", "colliders"})
MARKER_WORDS = COLLISION_WORDS | {"blocking", "blocked", "solid"}
THING_WORDS = MARKER_WORDS | {"wall", "walls", "blocker", "blockers", "obstacle", "obstacles"}
ARTWORK_WORDS = frozenset({"wall", "walls", "obstacle", "obstacles", "platforms"})
CANCEL_WORDS = frozenset({"non", "no", "not", "moving"})

# These only say what shape a marker has: "collision-line" is a marker, "wall torch" is not.
_SHAPE_WORDS = frozenset({"line", "box", "rect", "shape", "area"})


def wall(pick: Pick, reason: str, terrain: str = "") -> Stroke:
    return Stroke(pick, Effect.WALL, reason, terrain or pick.piece.terrain, np.inf)


def worded(layer: Layer, wanted: frozenset[str]) -> str | None:
    """Return the name, of a layer or a group around it, that has one of the `wanted` words."""
    for each in layer.lineage():
        for name in (each.name, each.class_):
            if words(name) & CANCEL_WORDS and words(name) & (THING_WORDS | ARTWORK_WORDS):
                return None
            if words(name) & wanted:
                return name
    return None


def is_cancelled(layer: Layer) -> bool:
    """Tell whether a layer is named like "no collision" or "Moving Platforms"."""
    named = (words(each.name) for each in layer.lineage())
    return any(each & CANCEL_WORDS and each & (THING_WORDS | ARTWORK_WORDS) for each in named)


def marked(pieces: Iterable[Piece]) -> dict[Piece, str]:
    """Return the pieces that are marked as walls outright, each with the reason."""
    found: dict[Piece, str] = {}
    layer, by_layer = None, None
    for piece in pieces:
        if piece.layer is not layer:
            layer = piece.layer
            by_layer = worded(layer, MARKER_WORDS)
        if reason := _marking(piece) or (by_layer and f"the name {quote(by_layer)}"):
            found[piece] = reason
    return found


def _marking(piece: Piece) -> str | None:
    if scopes := piece.scopes + piece.layer.scopes:
        for key in WALL_KEYS:
            if (found := lookup(scopes, (key,))) and to_truth(found[1]):
                return f"the property {quote(found[0].strip())}"
    name = piece.item.name if piece.item else ""
    for kind, text in (("class", piece.class_), ("name", name), ("class", piece.layer.class_)):
        rest = words(text) - _SHAPE_WORDS
        if rest and rest <= THING_WORDS:
            return f"the {kind} {quote(text)}"
    return None


def default_walls(
    pieces: list[Piece], cover: Callable[[list[Stroke]], NDArray[Any]]
) -> tuple[list[Stroke], dict[Layer, str]]:
    """Return the default walls, and why each layer that is named like walls was passed over.

    Args:
        cover: Gives the mask of the cells that some walls would block.
    """
    pieces = [piece for piece in pieces if piece.has_extent]
    reasons = marked(pieces)
    strokes = [wall(Pick(piece), reason) for piece, reason in reasons.items()]
    by_layer: dict[Layer, list[Piece]] = defaultdict(list)
    for piece in pieces:
        by_layer[piece.layer].append(piece)
    collision = next(filter(None, (worded(layer, COLLISION_WORDS) for layer in by_layer)), None)

    passed_over: dict[Layer, str] = {}
    by_name: list[Stroke] = []
    blocked = None
    for layer, held in by_layer.items():
        name = worded(layer, ARTWORK_WORDS)
        drawn = [piece for piece in held if not (piece.item and piece.tile)]
        others = [piece for piece in drawn if piece not in reasons]
        if not name or not others:
            continue
        if collision:
            passed_over[layer] = f"the map has the layer {quote(collision)}"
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
    return [wall(Pick(piece, True), "collision shapes") for piece in shaped], passed_over


def _said_open(piece: Piece) -> bool:
    found = lookup(piece.scopes + piece.layer.scopes, WALL_KEYS)
    return is_cancelled(piece.layer) or (found is not None and to_truth(found[1]) is False)


def default_cost(piece: Piece, tiled: Map) -> Stroke | None:
    """Return the cost that the map gives a piece, if any."""
    # The cost on a link is its hop's.
    own: Scopes = () if piece.item and target_of(piece.item) else piece.scopes
    found = lookup(own, cost_keys(piece.item)) or lookup(piece.layer.scopes, cost_keys(None))
    if found is None or not piece.has_area:
        return None
    terrain = piece.terrain
    if piece.tile and not piece.item and not lookup(piece.tile.scopes, cost_keys(None)):
        priced = (brush for brush in piece.tile.brushes if lookup(brush.scopes, cost_keys(None)))
        if brush := next(priced, None):
            terrain = piece.painted(brush)
    cost = to_cost(*found, piece.where(tiled))
    return Stroke(
        Pick(piece), Effect.COST, f"the property {quote(found[0].strip())}", terrain, cost
    )


def nothing_marked(tiled: Map, pieces: list[Piece]) -> MapError:
    """Return the error for a map in which the default rules find nothing."""
    layers = [layer.name for layer in tiled.layers if layer.kind != "imagelayer"]
    lists = {
        "Layers": layers,
        "Classes": [name for piece in pieces for name in classes_of(piece)],
        "Properties": [name for piece in pieces for name in properties_of(piece)],
    }
    found = " ".join(
        f"{kind}: {nearest('wall', names, 30) or 'none'}." for kind, names in lists.items()
    )
    likely = [layer.name for layer in tiled.layers if worded(layer, ARTWORK_WORDS)]
    example = quote(f"layer:{(likely or layers or ['Walls'])[-1]}")
    return MapError(
        f"{tiled.file}: the map marks no walls and no costs. {found} Say which things block, as in "
        f"load_tiled(..., walls=[{example}]), or pass walls=[] for none."
    )
