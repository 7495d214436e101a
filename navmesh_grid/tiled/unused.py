"""Finds what looked relevant to navigation and had no effect, for the report."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from navmesh_grid.phrases import count, quote
from navmesh_grid.tiled.read.model import Layer, Map
from navmesh_grid.tiled.read.pieces import Effect, Piece, Stroke
from navmesh_grid.tiled.read.properties import ObjectId
from navmesh_grid.tiled.select import defaults, directions, grid_engine
from navmesh_grid.tiled.select.values import cost_keys, key_of, lookup, target_of, to_truth, words

_WALL_LIKE = defaults.THING_WORDS | defaults.ARTWORK_WORDS
_WALL_LIKE |= {"barrier", "border", "fence"}
_GROUND_LIKE = frozenset({"water", "lava", "mud", "swamp", "road", "roads", "bridge", "bridges"})
_PROPERTY_LIKE = _WALL_LIKE | {"cost", "walkable", "passable", "walk", "block", "blocks"}


def find_unused(
    tiled: Map,
    pieces: list[Piece],
    strokes: list[Stroke],
    passed_over: dict[Layer, str] | None,
) -> Iterator[str]:
    """Yield a line for each kind of thing that was left unused on each layer.

    Args:
        passed_over: Why the default rules skipped layers; None if ``walls`` replaced them.
    """
    effects: dict[Piece, set[Effect]] = defaultdict(set)
    for stroke in strokes:
        if stroke.effect > Effect.NAME:
            effects[stroke.pick.piece].add(stroke.effect)
    # A plain shape that became a wall has nothing more to it.
    plain = {each for each, done in effects.items() if Effect.WALL in done and not each.scopes}
    doubtful = [
        each for each in pieces if each not in plain or each.layer.scopes or not each.has_extent
    ]
    doubtful = [each for each in doubtful if not (each.item and each.item.is_removed)]
    doubtful = [each for each in doubtful if not directions.one_way(each, tiled)]
    marks = defaults.marked(doubtful)
    notes: Counter[tuple[Layer, str, str]] = Counter()
    for piece in doubtful:
        noun = "object" if piece.item else "tile type"
        for note in _notes(piece, effects.get(piece, set()), marks.get(piece)):
            notes[piece.layer, noun, note] += 1

    active = {piece.layer for piece in effects}
    for layer in dict.fromkeys(piece.layer for piece in pieces):
        if remark := _layer_note(layer, layer in active, passed_over):
            yield f"layer {quote(layer.name)}: {remark}"
    for (layer, noun, note), number in notes.items():
        yield f"layer {quote(layer.name)}: {count(number, noun)} {note}"


def find_project(tiled: Map, pieces: list[Piece]) -> Iterator[str]:
    """Yield a line if the map has classes, and a project nearby may hold their defaults."""
    if any(piece.class_ or piece.layer.class_ for piece in pieces):
        for folder in tiled.file.absolute().parents[:2]:
            for project in sorted(folder.glob("*.tiled-project")):
                yield f"project {quote(project.name)}: pass it as project= for its class defaults"


def find_upper_storeys(tiled: Map) -> Iterator[str]:
    for layer in grid_engine.upper_layers(tiled):
        yield (
            f"layer {quote(layer.name)}: it is above the lowest ge_charLayer, so Grid Engine's "
            "properties on it do not count"
        )


def _layer_note(layer: Layer, active: bool, passed_over: dict[Layer, str] | None) -> str | None:
    if passed_over and layer in passed_over:
        return f"its name alone makes no walls, as {passed_over[layer]}"
    if active:
        shifted = layer.tiles and any(layer.offset)
        return "its drawing offset; tiles count in their own cells" if shifted else None
    if not words(layer.name) & (_WALL_LIKE | _GROUND_LIKE):
        return None
    if passed_over is None:
        return "no selector picks it"
    if defaults.is_cancelled(layer, defaults.ARTWORK_WORDS):
        return "a word in its name cancels it as walls"
    return "nothing on it is marked as a wall or has a cost"


def _notes(piece: Piece, effects: set[Effect], mark: str | None) -> Iterator[str]:
    item = piece.item
    settled = Effect.WALL in effects or Effect.OPEN in effects
    if not piece.has_extent and (mark or settled):
        yield "marked to block or open, but with no area"
    elif mark and not settled:
        yield f"marked by {mark}, which walls= leaves out"
    elif not settled:
        if piece.shapes:
            yield "with collision shapes; to block them add " + quote(f"shapes:{piece.layer.name}")
        if item and item.tile and defaults.worded(piece.layer, defaults.ARTWORK_WORDS):
            yield "made of tiles; to block them add " + quote(f"layer:{piece.layer.name}")
        for name in (piece.class_, item.name if item else ""):
            if not effects and words(name) & _WALL_LIKE:
                yield f"called {quote(name)}, which is not a wall's name by itself"
    seen = set()
    for scope in piece.scopes:
        for name, value in scope.items():
            if key_of(name) not in seen:
                seen.add(key_of(name))
                yield from _property_notes(piece, name, value, effects)
    for scope in piece.layer.scopes:
        for name, value in scope.items():
            if key_of(name) not in (*seen, *cost_keys(None)):
                yield from _property_notes(piece, name, value, effects)


def _property_notes(piece: Piece, name: str, value: Any, effects: set[Effect]) -> Iterator[str]:
    item, key = piece.item, key_of(name)
    is_link = item is not None and target_of(item)
    if key == "link":
        if not (item and isinstance(value, ObjectId)):
            yield f"with {quote(name)}, which must be an object property of an object"
    elif key == "oneway":
        if to_truth(value) and not (is_link or lookup(piece.scopes, ("linkmap",))):
            yield f'with {quote(name)} set to true; a ledge needs a direction, such as "down"'
    elif key in grid_engine.SIDE_COSTS:
        yield f"with {quote(name)}; a cell costs the same from every side, so use ge_cost"
    elif key == "linkto":
        if not lookup(piece.scopes, ("linkmap",)):
            yield f"with {quote(name)}, but no link_map to say on which map"
    elif key in cost_keys(None):
        if key not in cost_keys(item):
            yield f"with {quote(name)}, taken for a price; on a tile object use nav_cost"
        elif not is_link and not piece.has_area:
            yield f"with {quote(name)}, but with no area"
    elif key in (*defaults.WALL_KEYS, *defaults.OPEN_KEYS):
        if to_truth(value) is None:
            yield f"with {quote(name)} set to {quote(value)}, which is neither true nor false"
    elif not effects and key != "linkcost" and key not in directions.KEYS:
        members = [f"{name}.{member}" for member in value] if isinstance(value, dict) else [name]
        for each in members:
            if words(each) & _PROPERTY_LIKE:
                yield f"with the property {quote(each)}, which no rule reads"
