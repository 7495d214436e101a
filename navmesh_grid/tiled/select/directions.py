"""The three ways in which a map says that something can be crossed only in some directions."""

from __future__ import annotations

from typing import Any, NamedTuple

from navmesh_grid.errors import MapError
from navmesh_grid.geometry import HEADINGS
from navmesh_grid.phrases import quote
from navmesh_grid.tiled.read.model import Map, Scopes
from navmesh_grid.tiled.read.pieces import Piece
from navmesh_grid.tiled.select.values import key_of, lookup, to_truth

Heading = tuple[int, int]
"""Each of x and y is -1, 0 or 1, and y grows downward."""

_BY_KEY = {key_of(name): heading for name, heading in HEADINGS.items()}
_FOUR = [heading for heading in HEADINGS.values() if not all(heading)]
_GRID_ENGINE = {f"gecollide{key}": heading for key, heading in _BY_KEY.items()}
KEYS = frozenset({"oneway", "enterfrom", "exitfrom", *_GRID_ENGINE})


class Passage(NamedTuple):
    """The sides of a tile by which it can be entered, and left. With no entries it is a wall."""

    entries: list[Heading]
    exits: list[Heading]


def has_any(scopes: Scopes) -> bool:
    return any(key_of(name) in KEYS for scope in scopes for name in scope)


def is_direction(value: Any) -> bool:
    return isinstance(value, str) and key_of(value) in _BY_KEY


def one_way(piece: Piece, tiled: Map) -> Heading | None:
    """Return the way that ``one_way`` names. True and false are for links and platforms."""
    found = lookup(piece.scopes, ("oneway",))
    if found is None or to_truth(found[1]) is not None:
        return None
    return _heading(found[1], found[0], piece, tiled)


def grid_engine(scopes: Scopes) -> list[Heading]:
    """Return the sides and corners from which Grid Engine lets nobody enter a tile."""
    found = ((lookup(scopes, (key,)), heading) for key, heading in _GRID_ENGINE.items())
    return [heading for each, heading in found if each and to_truth(each[1])]


def tuxemon(piece: Piece, tiled: Map) -> Passage | None:
    """Read Tuxemon's properties. With only ``exit_from``, the other sides are the entries."""
    found = [lookup(piece.scopes, (key,)) for key in ("enterfrom", "exitfrom")]
    if not any(found):
        return None
    entries, exits = (
        [_heading(word, each[0], piece, tiled) for word in str(each[1]).split(",") if word.strip()]
        if each
        else []
        for each in found
    )
    if exits and not entries:
        entries = [heading for heading in _FOUR if heading not in exits]
    return Passage(entries, exits or _FOUR)


def _heading(value: Any, name: str, piece: Piece, tiled: Map) -> Heading:
    if not is_direction(value):
        raise MapError(
            f"{piece.where(tiled)}: {quote(name.strip())[1:-1]} names the direction "
            f"{quote(value)}; the directions are {', '.join(HEADINGS)}."
        )
    return _BY_KEY[key_of(value)]
