"""Selectors: the ``kind:pattern`` strings with which a caller picks things in a map."""

from __future__ import annotations

import difflib
import fnmatch
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from navmesh_grid.errors import InvalidTypeError, InvalidValueError, MismatchError
from navmesh_grid.phrases import quote
from navmesh_grid.tiled.read.model import Layer, Map
from navmesh_grid.tiled.read.pieces import Base, Pick, Piece, scopes_of
from navmesh_grid.tiled.select.values import to_number, to_truth

KINDS = ("layer", "class", "name", "property", "tile", "terrain", "shapes", "base", "empty")

_PARTS = ("shapes", "base")
# A name may have an "&" in it, so one joins two selectors only if a kind follows.
_AND = re.compile(rf"&(?=\s*(?:{'|'.join(KINDS)})\s*:)", re.IGNORECASE)
_LENGTH = r"\s*(\d+(?:\.\d*)?)\s*(%?)\s*"
_BASE_SIZE = re.compile(rf"(?:{_LENGTH}x)?{_LENGTH}", re.IGNORECASE)
_USUAL_BASE = "25%"


def glob(pattern: str) -> Callable[[str], bool]:
    """Return a test for names that ignores case. A name always matches itself, brackets and all."""
    pattern = pattern.strip().casefold()
    match = re.compile(fnmatch.translate(pattern)).match
    return lambda name: (name := name.strip().casefold()) == pattern or bool(match(name))


_MOST_NAMES = 8


def nearest(word: str, names: Iterable[str]) -> str:
    """Return the names most like `word`, quoted and joined, for an error."""
    matcher = difflib.SequenceMatcher(b=word.casefold()[:80])

    def likeness(name: str) -> float:
        matcher.set_seq1(name.casefold()[:80])
        return matcher.ratio()

    ranked = sorted(filter(None, dict.fromkeys(names)), key=likeness, reverse=True)
    return ", ".join(map(quote, ranked[:_MOST_NAMES]))


def layer_names(layer: Layer) -> list[str]:
    """Return the names that pick a layer: its own and its groups', each also as a path."""
    names = [each.name for each in reversed(layer.lineage())]
    return names + ["/".join(names[:end]) for end in range(2, len(names) + 1)]


def properties_of(piece: Piece) -> dict[str, Any]:
    """Return a piece's properties by lower-case name; ``a.b`` is member b of property a."""
    found: dict[str, Any] = {}
    own = scopes_of(piece.tile) if piece.tile and piece.slots else piece.scopes
    for scope in own + piece.layer.scopes:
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
    """One parsed selector. Its terms are joined by ``&``, and it picks what matches them all.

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
        self._terms = [_Term(each, option) for each in _AND.split(text)]
        kinds = [term.kind for term in self._terms]
        if len(kinds) > 1 and ("empty" in kinds or sum(kind in _PARTS for kind in kinds) > 1):
            raise InvalidValueError(
                f'{option} selector {quote(text)} can pick nothing. "empty" cannot be combined '
                'with another kind, and "shapes" cannot be combined with "base".'
            )

    def pick(self, tiled: Map, pieces: list[Piece], missing_ok: bool) -> list[Pick]:
        first, *others = sorted(self._terms, key=lambda term: term.kind not in _PARTS)
        picks = first.pick(tiled, pieces, missing_ok)
        for term in others:
            kept = {pick.piece for pick in term.pick(tiled, pieces, missing_ok)}
            picks = [pick for pick in picks if pick.piece in kept]
        if others and not picks and not missing_ok:
            raise MismatchError(
                f"{tiled.file}: {self._option} selector {quote(self.text)} picks nothing, because "
                "nothing matches all of its parts at once. If some maps lack it, pass "
                "missing_ok=True."
            )
        return picks

    def terrain(self, piece: Piece) -> str:
        """Return the name for the cells of a piece that it picked."""
        return max(self._terms, key=lambda term: term.kind == "terrain").terrain(piece)


class _Term:
    """One ``kind:pattern``."""

    def __init__(self, text: str, option: str) -> None:
        self.text, self._option = text.strip(), option
        kind, colon, pattern = self.text.partition(":")
        self.kind, self._pattern = (kind.strip().casefold(), pattern) if colon else ("", kind)
        if colon and self.kind not in KINDS:
            raise InvalidValueError(
                f"{option} selector {quote(text)} has no known kind; use one of "
                f"{', '.join(KINDS)}. For a name with a colon in it, put the kind first."
            )
        self._value: str | None = None
        if self.kind in ("property", "base") and "=" in pattern:
            self._pattern, _, self._value = pattern.partition("=")
        self._base = self._read_base() if self.kind == "base" else None
        if not self._pattern.strip():
            raise InvalidValueError(
                f'{option} selector {quote(text)} has no pattern; write one such as "layer:Walls".'
            )
        self._matches, self._matches_value = glob(self._pattern), glob(self._value or "")

    def _read_base(self) -> Base:
        found = _BASE_SIZE.fullmatch(self._value or _USUAL_BASE)
        if found:
            width, is_share = (found[1], bool(found[2])) if found[1] else ("100", True)
            lengths = [(float(width), is_share), (float(found[3]), bool(found[4]))]
            if all(length > 0 for length, _ in lengths):
                x, y = (length / 100 if share else length for length, share in lengths)
                return Base((x, y), (is_share, bool(found[4])))
        raise InvalidValueError(
            f"{self._option} selector {quote(self.text)} has no size that can be read. Give a "
            'height, or a width and a height, in pixels or percent: "base:Trees=8", '
            '"base:Trees=50%x25%".'
        )

    def pick(self, tiled: Map, pieces: list[Piece], missing_ok: bool) -> list[Pick]:
        """Return what the term picks. A layer that exists but is empty is not an error."""
        layers = set()
        if self.kind in ("", "layer", "empty", *_PARTS):
            held = (each for each in tiled.layers if each.kind != "imagelayer")
            layers = {each for each in held if any(map(self._matches, layer_names(each)))}
        if self.kind == "empty":
            on = tuple(each for each in tiled.layers if each in layers and each.kind == "tilelayer")
            self._check_on_cells(tiled, on)
            picks = [Pick(Piece(on[-1], empty_on=on))] if on else []
        elif self.kind == "shapes":
            picks = [
                Pick(each, "shapes") for each in pieces if each.layer in layers and each.shapes
            ]
        elif self.kind == "base":
            picks = [
                Pick(each, self._base) for each in pieces if each.layer in layers and each.tile
            ]
        else:
            picks = [Pick(each) for each in pieces if each.layer in layers or self._picks(each)]
        if not (picks or missing_ok or (layers and self.kind in ("", "layer"))):
            raise MismatchError(
                f"{tiled.file}: {self._option} selector {quote(self.text)} picks nothing. "
                f"{self._suggest(tiled, pieces)} If some maps lack it, pass missing_ok=True."
            )
        return picks

    def terrain(self, piece: Piece) -> str:
        """Return the name for the cells of a piece that it picked."""
        if self.kind == "terrain" and piece.tile:
            return next(
                piece.painted(each) for each in piece.tile.brushes if self._matches(each.name)
            )
        return piece.terrain

    def _check_on_cells(self, tiled: Map, layers: tuple[Layer, ...]) -> None:
        for layer in layers:
            if layer.added or (layer.tiles and layer.tiles.loose):
                raise MismatchError(
                    f"{tiled.file}: {self._option} selector {quote(self.text)} needs whole cells, "
                    f"but layer {quote(layer.name)} has sprites that are not tiles on cells."
                )

    def _picks(self, piece: Piece) -> bool:
        if self.kind == "property":
            found = properties_of(piece).items()
            return any(self._matches(name) and self._accepts(value) for name, value in found)
        return any(map(self._matches, self._names(piece)))

    def _names(self, piece: Piece) -> Iterator[str]:
        """Yield what the pattern is compared with, other than layers' names."""
        if self.kind in ("", "class"):
            yield from classes_of(piece)
        if self.kind in ("", "name") and piece.item and piece.item.name:
            yield piece.item.name
        if self.kind == "tile" and piece.tile:
            yield f"{piece.tile.tileset}/{piece.tile.id}"
        if self.kind == "terrain" and piece.tile:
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
        if self.kind == "property":
            names = [
                name
                if value is True
                else f"{name}={value if isinstance(value, str) else quote(value)}"
                for piece in pieces
                for name, value in properties_of(piece).items()
            ]
        elif self.kind in _PARTS:
            names = [
                each.layer.name for each in pieces if (each.tile if self._base else each.shapes)
            ]
        elif self.kind in ("", "layer", "empty"):
            wanted = ("tilelayer",) if self.kind == "empty" else ("tilelayer", "objectgroup")
            names += [each.name for each in tiled.layers if each.kind in (*wanted, "group")]
        listed = nearest(self._pattern, names)
        return f"The nearest are {listed}." if listed else "The map uses nothing of that kind."
