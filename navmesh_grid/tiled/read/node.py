"""Checked access to the records of a Tiled file, with errors that say where the fault is."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from typing import Any, NoReturn

from navmesh_grid.errors import MapError
from navmesh_grid.phrases import quote

MAX_DEPTH = 100
TOO_DEEP = f"it is nested too deeply; groups and properties are limited to {MAX_DEPTH} levels."

_LARGEST = 1e9  # Far past any map, and small enough that no product of coordinates overflows.


class Node:
    """One record in the shape of Tiled's JSON. Numbers may still be text, as XML has them.

    Args:
        where: The record's place, for errors. A function puts off making the text until needed.
    """

    __slots__ = ("_where", "fields")

    def __init__(self, fields: Any, where: str | Callable[[], str]) -> None:
        self._where = where
        if not isinstance(fields, dict):
            self.fail(f"found {quote(fields)} where Tiled writes a record.")
        self.fields: dict[str, Any] = fields

    @property
    def where(self) -> str:
        """The file and the path to the record, such as ``cave.tmx, layer "Swamp"``."""
        return self._where if isinstance(self._where, str) else self._where()

    def __contains__(self, key: str) -> bool:
        return self.fields.get(key) is not None

    def fail(self, cause: str) -> NoReturn:
        raise MapError(f"{self.where}: {cause}") from None

    def called(self, label: str) -> Node:
        """Return the same record, with one more step in its path."""
        return Node(self.fields, f"{self.where}, {label}")

    def text(self, key: str) -> str:
        value = self.fields.get(key)
        if value is not None and not isinstance(value, str):
            self.fail(f"{key} is {quote(value)}; it must be text.")
        return value or ""

    def choice(self, key: str, choices: Collection[str], default: str) -> str:
        value = self.text(key) or default
        if value not in choices:
            known = ", ".join(filter(None, choices))
            self.fail(f"{key} is {quote(value)}; it must be one of {known}.")
        return value

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.fields.get(key, default)
        if value not in (True, False, None, "1", "0", "true", "false"):
            self.fail(f"{key} is {quote(value)}; it must be true or false.")
        return value in (True, "1", "true")

    def number(
        self, key: str, default: float | None = 0.0, low: float = -_LARGEST, high: float = _LARGEST
    ) -> float:
        """Return a finite number; with no `default`, one that must be present."""
        value = self.fields.get(key)
        if value is None:
            return self.fail(f"{key} is missing.") if default is None else default
        try:
            number = float(value)
        except (TypeError, ValueError, OverflowError):
            self.fail(f"{key} is {quote(value)}; it must be a number.")
        if not low <= number <= high:
            self.fail(f"{key} is {number:g}; it must be from {low:,.0f} to {high:,.0f}.")
        return number if abs(number) * _LARGEST >= 1 else 0.0  # So no quotient can overflow.

    def integer(
        self, key: str, default: int | None = 0, low: float = -_LARGEST, high: float = _LARGEST
    ) -> int:
        number = self.number(key, default, low, high)
        if number % 1:
            self.fail(f"{key} is {number}; it must be a whole number.")
        return int(number)

    def child(self, key: str) -> Node:
        """Return the record under `key`, or an empty one."""
        return Node(self.fields.get(key) or {}, self._where)

    def children(self, key: str) -> Iterator[Node]:
        records = self.fields.get(key) or []
        if not isinstance(records, list):
            self.fail(f"{key} is {quote(records)}; it must be a list.")
        return (Node(record, self._where) for record in records)
