"""Finds the names and properties in a map that look like misspellings of ours, for the report."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from navmesh_grid.phrases import quote
from navmesh_grid.tiled.read.pieces import Piece
from navmesh_grid.tiled.select import defaults
from navmesh_grid.tiled.select.values import key_of, words

_NAMES = defaults.THING_WORDS | defaults.ARTWORK_WORDS | defaults.OPEN_WORDS
_SPELLED = (
    *("cost", "nav_cost", "ge_cost", "ge_collide", "one_way", "enter_from", "exit_from"),
    *("link", "link_map", "link_to", "link_cost"),
)
_PROPERTIES = {key: key for key in (*defaults.WALL_KEYS, *defaults.OPEN_KEYS)}
_PROPERTIES |= {key_of(name): name for name in _SPELLED}
_OUR_WORDS = _NAMES | _PROPERTIES.keys()
# A shorter word with one other letter is usually another word: "hall" is no slip for "wall".
_LONG_WORD = 7


def misspellings(pieces: list[Piece]) -> list[str]:
    """Return a line for each doubtful name on each layer."""
    seen = {
        (piece.layer.name, kind, name): None for piece in pieces for kind, name in _names_of(piece)
    }
    return [
        f"layer {quote(layer)}: the {kind} {quote(name)} means nothing; "
        f"is it a slip for {quote(meant)}?"
        for layer, kind, name in seen
        if (meant := _property_like(name) if kind == "property" else _name_like(name))
    ]


def _names_of(piece: Piece) -> Iterator[tuple[str, str]]:
    for layer in piece.layer.lineage():
        yield "name", layer.name
        yield "class", layer.class_
    yield "class", piece.class_
    if piece.item:
        yield "name", piece.item.name
    for scope in piece.scopes + piece.layer.scopes:
        for name in scope:
            yield "property", name


@lru_cache(maxsize=4096)
def _property_like(name: str) -> str | None:
    key = key_of(name)
    near = (spelled for ours, spelled in _PROPERTIES.items() if _is_slip(key, ours))
    return None if key in _PROPERTIES else next(near, None)


@lru_cache(maxsize=4096)
def _name_like(name: str) -> str | None:
    typed = words(name)
    near = (ours for word in typed for ours in _NAMES if _is_slip(word, ours))
    return None if typed & _OUR_WORDS else min(near, default=None)


def _is_slip(typed: str, meant: str) -> bool:
    """Tell whether two letters are swapped, or a letter is wrongly doubled or left single.

    In a long word, any one letter but the first may be wrong, missing or extra.
    """
    if typed == meant or typed[:1] != meant[0] or abs(len(typed) - len(meant)) > 1:
        return False
    at = next(i for i in range(len(meant) + 1) if typed[i : i + 1] != meant[i : i + 1])
    longer, shorter = sorted((typed, meant), key=len, reverse=True)
    is_long = len(meant) >= _LONG_WORD
    if len(typed) != len(meant):
        return longer[at + 1 :] == shorter[at:] and (is_long or longer[at] == longer[at - 1])
    is_swap = typed[at : at + 2] == meant[at : at + 2][::-1] and typed[at + 2 :] == meant[at + 2 :]
    return is_swap or (is_long and typed[at + 1 :] == meant[at + 1 :])
