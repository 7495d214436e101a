"""Selectors: the ``kind:pattern`` strings with which a caller picks things in a map."""

from __future__ import annotations

import difflib
import fnmatch
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from navmesh_grid.errors import InvalidTypeError, InvalidValueError, MismatchError
from navmesh_grid.tiled.read.model import Layer, Map
from navmesh_grid.tiled.read.node import quote
from navmesh_grid.tiled.read.pieces import Pick, Piece
from navmesh_grid.tiled.select.values import to_number, to_truth

KINDS = ("layer", "class", "name", "property", "tile", "terrain", "shapes", "empty")


def glob(pattern: str) -> Callable[[str], bool]:
    """Return a test for names that ignores case. A name always matches itself, brackets and all."""
    pattern = pattern.strip().casefold()
    match = re.compile(fnmatch.translate(pattern)).match
    return lambda name: (name := name.strip().casefold()) == pattern or bool(match(name))


def nearest(word: str, names: Iterable[str], most: int = 8) -> str:
    """Return a list of the names most like `word`, for an error."""
    matcher = difflib.SequenceMatcher(b=word.casefold()[:80])

    def likeness(name: str) -> float:
        matcher.set_seq1(name.casefold()[:80])
        return matcher.ratio()

    ranked = sorted(filter(None, dict.fromkeys(names)), key=likeness, reverse=True)
    return ", ".join(map(quote, ranked[:most]))


def layer_names(layer: Layer) -> list[str]:
    """Return the names that pick a layer: its own and its groups', each also as a path."""
    names = [each.name for each in reversed(layer.lineage())]
    return names + ["/".join(names[:end]) for end in range(2, len(names) + 1)]


def properties_of(piece: Piece) -> dict[str, Any]:
    """Return a piece's properties by lower-case name; ``a.b`` is member b of property a."""
    found: dict[str, Any] = {}
    for scope in piece.scopes + piece.layer.scopes:
        for name, value in scope.items():
            name = name.strip().casefold()
            found.setdefault(name, value)
            if isinstance(value, dict):
                for member, inner in value.items():
                    found.setdefault(f"{name}.{member.strip().casefold()}", inner)
    return found


def classes_of(piece: Piece) -> list[str]:
    """Return a piece's class and its layers', where they have one."""
    return list(filter(None, [piece.class_, *(each.class_ for each in piece.layer.lineage())]))


class Selector:
    """One parsed selector.

    Args:
        text: The selector.
        option: The argument that it came in, for errors.
    """

    def __init__(self, text: Any, option: str) -> None:
        if not isinstance(text, str):
            raise InvalidTypeError(
                f'{option} holds {text!r}; a selector is a string, such as "layer:Walls".'
            )
        self.text, self._option = text.strip(), option
        kind, colon, pattern = self.text.partition(":")
        self._kind, self._pattern = (kind.strip().casefold(), pattern) if colon else ("", kind)
        if colon and self._kind not in KINDS:
            raise InvalidValueError(
                f"{option} selector {quote(text)} has no known kind; use one of "
                f"{', '.join(KINDS)}. For a name with a colon in it, put the kind first."
            )
        self._value: str | None = None
        if self._kind == "property" and "=" in pattern:
            self._pattern, _, self._value = pattern.partition("=")
        if not self._pattern.strip():
            raise InvalidValueError(
                f'{option} selector {quote(text)} has no pattern; write one such as "layer:Walls".'
            )
        self._matches, self._matches_value = glob(self._pattern), glob(self._value or "")

    def pick(self, tiled: Map, pieces: list[Piece], missing_ok: bool) -> list[Pick]:
        """Return what it picks. A layer that is there but empty is no error."""
        layers = set()
        if self._kind in ("", "layer", "shapes", "empty"):
            layers = {each for each in tiled.layers if any(map(self._matches, layer_names(each)))}
        if self._kind == "empty":
            on = tuple(each for each in tiled.layers if each in layers and each.kind == "tilelayer")
            picks = [Pick(Piece(on[-1], empty_on=on))] if on else []
        elif self._kind == "shapes":
            picks = [Pick(each, True) for each in pieces if each.layer in layers and each.shapes]
        else:
            picks = [Pick(each) for each in pieces if each.layer in layers or self._picks(each)]
        if not (picks or missing_ok or (layers and self._kind in ("", "layer"))):
            raise MismatchError(
                f"{tiled.file}: {self._option} selector {quote(self.text)} picks nothing. "
                f"{self._suggest(tiled, pieces)} If some maps lack it, pass missing_ok=True."
            )
        return picks

    def terrain(self, piece: Piece) -> str:
        """Return the name for the cells of a piece that it picked."""
        if self._kind == "terrain" and piece.tile:
            return next(
                piece.painted(each) for each in piece.tile.brushes if self._matches(each.name)
            )
        return piece.terrain

    def _picks(self, piece: Piece) -> bool:
        if self._kind == "property":
            found = properties_of(piece).items()
            return any(self._matches(name) and self._accepts(value) for name, value in found)
        return any(map(self._matches, self._names(piece)))

    def _names(self, piece: Piece) -> Iterator[str]:
        """Yield what the pattern is compared with, other than layers' names."""
        if self._kind in ("", "class"):
            yield from classes_of(piece)
        if self._kind in ("", "name") and piece.item and piece.item.name:
            yield piece.item.name
        if self._kind == "tile" and piece.tile:
            yield f"{piece.tile.tileset}/{piece.tile.id}"
        if self._kind == "terrain" and piece.tile:
            yield from (brush.name for brush in piece.tile.brushes)

    def _accepts(self, value: Any) -> bool:
        if self._value is None:
            return to_truth(value) is True
        if isinstance(value, bool):
            return bool(self._value.strip()) and to_truth(self._value) is value
        number = to_number(value)
        if number is not None and number == to_number(self._value):
            return True
        return not isinstance(value, dict | list) and self._matches_value(str(value))

    def _suggest(self, tiled: Map, pieces: list[Piece]) -> str:
        names = [name for piece in pieces for name in self._names(piece)]
        if self._kind == "property":
            names = [
                name
                if value is True
                else f"{name}={value if isinstance(value, str) else quote(value)}"
                for piece in pieces
                for name, value in properties_of(piece).items()
            ]
        elif self._kind == "shapes":
            names = [piece.layer.name for piece in pieces if piece.shapes]
        elif self._kind in ("", "layer", "empty"):
            wanted = ("tilelayer",) if self._kind == "empty" else ("tilelayer", "objectgroup")
            names += [each.name for each in tiled.layers if each.kind in (*wanted, "group")]
        listed = nearest(self._pattern, names)
        return f"The nearest are {listed}." if listed else "The map uses nothing of that kind."
