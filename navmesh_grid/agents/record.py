"""The plain data in which orders are saved. A `Record` reads it, and says where any damage is."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, NoReturn, TypeVar

from navmesh_grid.checks import MAX_MEASURE, describe
from navmesh_grid.errors import InvalidValueError
from navmesh_grid.geometry import Point
from navmesh_grid.grid import NavGrid
from navmesh_grid.navigator import Navigator

ANY_SIZE = sys.float_info.max
"""The limit for a saved number that may be of any size."""

Word = TypeVar("Word", bound=str)
Data = dict[str, Any]
Names = Mapping[int, Any]
"""By ``id``, the name of each body and list. An unnamed body may have its place in a list."""


class Setting(NamedTuple):
    """What an order is restored into.

    Attributes:
        nav: The agent's navigator.
        grid: Returns the grid of the map that the order is about.
        body_in: Returns the body that a record is about, or None if its list now lacks it.
        map_in: Returns the name of a map in a record, or None.
        check_kind: Raises if the agent cannot take a kind of order.
    """

    nav: Navigator
    grid: Callable[[], NavGrid]
    body_in: Callable[[Record], Any]
    list_named: Callable[[str], Any]
    map_in: Callable[[Record, str], str | None]
    check_kind: Callable[[str], None]


def lists_of(points: Iterable[Point]) -> list[list[float]]:
    return [[float(x), float(y)] for x, y in points]


def seconds_of(seconds: float) -> float | None:
    """JSON has no infinity."""
    return None if seconds == math.inf else seconds


def stop_of(stop: tuple[Point, float]) -> Data:
    return {"point": list(stop[0]), "pause": seconds_of(stop[1])}


class Record:
    """A saved dict or list, with checked reading. The keys of a list are its indexes."""

    def __init__(self, data: Any, where: str) -> None:
        self._data, self._where = data, where

    def __len__(self) -> int:
        return len(self._data)

    def refuse(self, key: str | int, rule: str) -> NoReturn:
        raise InvalidValueError(
            f"the saved crowd is damaged: {self._place(key)} is "
            f"{describe(self._get(key))}; it must be {rule}."
        )

    def has(self, key: str | int) -> bool:
        """Tell whether a value is anything but null."""
        return self._get(key) is not None

    def is_record(self, key: str | int) -> bool:
        return isinstance(self._get(key), Mapping)

    def keys(self) -> list[Any]:
        return list(self._data)

    def record(self, key: str | int) -> Record:
        if not isinstance(self._get(key), Mapping):
            self.refuse(key, "an object")
        return Record(self._get(key), self._place(key))

    def items(self, key: str | int, least: int = 0) -> Record:
        if not isinstance(self._get(key), list | tuple) or len(self._get(key)) < least:
            self.refuse(key, f"a list of at least {least}" if least else "a list")
        return Record(self._get(key), self._place(key))

    def number(self, key: str | int, low: float = 0, high: float = MAX_MEASURE) -> float:
        value = self._get(key)
        is_number = isinstance(value, int | float) and not isinstance(value, bool)
        if not (is_number and low <= value <= high):
            self.refuse(key, f"a number from {low:g} to {high:g}")
        return float(value)

    def __contains__(self, key: str) -> bool:
        return key in self._data

    def seconds(self, key: str | int) -> float:
        """Read a time, where null means for ever."""
        return self.number(key, 0, ANY_SIZE) if self.has(key) else math.inf

    def whole(self, key: str | int, low: float = -math.inf, high: float = math.inf) -> int:
        value = self._get(key)
        if type(value) is not int or not low <= value <= high:
            span = f" from {low}" * (low > -math.inf) + f" to {high}" * (high < math.inf)
            self.refuse(key, f"a whole number{span}")
        return value

    def flag(self, key: str | int) -> bool:
        if not isinstance(self._get(key), bool):
            self.refuse(key, "true or false")
        return bool(self._get(key))

    def text(self, key: str | int) -> str:
        if not isinstance(self._get(key), str):
            self.refuse(key, "text")
        return str(self._get(key))

    def word(self, key: str | int, choices: Iterable[Word]) -> Word:
        known = {str(choice): choice for choice in choices}
        if self.text(key) not in known:
            self.refuse(key, f"one of {', '.join(known)}")
        return known[self.text(key)]

    def point(self, key: str | int, most: float = ANY_SIZE) -> Point:
        pair = self.items(key)
        if len(pair) != 2:
            self.refuse(key, "two numbers")
        return pair.number(0, -most, most), pair.number(1, -most, most)

    def points(self, key: str | int, least: int = 0) -> tuple[Point, ...]:
        listed = self.items(key, least)
        return tuple(map(listed.point, range(len(listed))))

    def stop(self, key: str | int) -> tuple[Point, float]:
        return self.record(key).point("point"), self.record(key).seconds("pause")

    def _get(self, key: str | int) -> Any:
        try:
            return self._data[key]
        except LookupError:
            raise InvalidValueError(
                f"the saved crowd is damaged: {self._place(key)} is missing."
            ) from None

    def _place(self, key: str | int) -> str:
        return f"{self._where}[{key!r}]"
