"""Checks on arguments, with errors that quote the bad value and say how to fix it."""

from __future__ import annotations

import math
import operator
import reprlib
from enum import StrEnum
from typing import Any, TypeVar

import numpy as np

from navmesh_grid.errors import InvalidTypeError, InvalidValueError

MIN_COST = 0.001
MAX_COST = 1e6
MAX_CELLS = 4096 * 4096
MIN_CELL_SIZE = 1e-6
MAX_CELL_SIZE = 1e6
MAX_OFFSET = 1e8  # In cells. Any farther from the origin, cells would blur together.
MIN_RADIUS = 1e-12
MAX_MEASURE = 1e12  # The largest speed, distance or time: its square must be far from overflowing.
COST_RULE = "it must be a number from 0.001 to 1e6, or math.inf for a wall"
_LONGEST_TEXT = 80  # Characters, for one object in an error.
_PLAIN_COLLECTIONS = {list, tuple, set, frozenset, dict}  # These need no slower checks.

Choice = TypeVar("Choice", bound=StrEnum)


class _Describer(reprlib.Repr):
    def repr_instance(self, value: Any, level: int) -> str:
        """An object's own text is used only if it is short, and says more than an address."""
        kind, text = type(value).__name__, repr(value)
        if len(text) <= _LONGEST_TEXT and " at 0x" not in text:
            return text
        return f"{'an' if kind[0] in 'AEIOaeio' else 'a'} {kind}"


def describe(value: Any) -> str:
    """Return a short text for a bad value. It never cuts the name of a type."""
    return _Describer().repr(value)


def as_number(value: Any, what: str, low: float = -math.inf, high: float = math.inf) -> float:
    """Return `value` as a float from `low` to `high`; NaN never passes."""
    try:
        math.isnan(value)  # Unlike float(), this refuses text.
    except (TypeError, OverflowError):
        raise InvalidTypeError(f"{what} is {describe(value)}; it must be a number.") from None
    if not low <= value <= high:
        if high < math.inf:
            rule = f"from {low:g} to {high:g}"
        else:
            rule = f"at least {low:g}" if low > -math.inf else "a number"
        raise InvalidValueError(f"{what} is {value}; it must be {rule}.")
    return float(value)


def as_count(value: Any, what: str, low: int) -> int:
    """Return `value` as an int of at least `low`."""
    try:
        count = operator.index(value)
    except TypeError:
        raise InvalidTypeError(f"{what} is {describe(value)}; it must be a whole number.") from None
    if count < low:
        raise InvalidValueError(f"{what} is {count}; it must be at least {low}.")
    return count


def as_cost(value: Any, what: str) -> float:
    """Return `value` as a cost: within the allowed range, or infinite."""
    try:
        math.isnan(value)
    except (TypeError, OverflowError):
        raise InvalidTypeError(f"{what} is {describe(value)}; {COST_RULE}.") from None
    if not (MIN_COST <= value <= MAX_COST or value == math.inf):
        raise InvalidValueError(f"{what} is {value}; {COST_RULE}.")
    return float(value)


def as_point(value: Any, what: str = "point") -> tuple[float, float]:
    """Return `value` as a world point of two finite floats."""
    try:
        x, y = value
        # x - x is 0 only if x is finite. Otherwise it is NaN.
        if type(x) is type(y) is float and x - x == y - y and type(value) is tuple:
            return value
        finite = math.isfinite(x) and math.isfinite(y)
    except (TypeError, ValueError, OverflowError):
        hint = " Give its position." * hasattr(value, "position")
        raise InvalidTypeError(
            f"{what} is {describe(value)}; it must be two numbers, (x, y).{hint}"
        ) from None
    if not finite:
        raise InvalidValueError(f"{what} is ({x}, {y}); both numbers must be finite.")
    return float(x), float(y)


def as_position(value: Any, what: str) -> tuple[float, float]:
    """Return `value` as a world point that is near enough to the origin for a body to walk from."""
    x, y = as_point(value, what)
    if max(abs(x), abs(y)) > MAX_MEASURE:
        raise InvalidValueError(
            f"{what} is ({x:g}, {y:g}); it must be within {MAX_MEASURE:g} of the origin."
        )
    return x, y


def check_offset(shift: float, cell_size: float) -> None:
    """Raise if one part of a map's offset is too large for its cells."""
    as_number(shift, "offset", -MAX_OFFSET * cell_size, MAX_OFFSET * cell_size)


def as_list(values: Any, what: str, kind: str) -> list[Any]:
    """Return the items of any collection but text."""
    if type(values) in _PLAIN_COLLECTIONS:
        return list(values)
    if isinstance(values, str) or not np.iterable(values):
        raise InvalidTypeError(f"{what} is {describe(values)}; it must be a list of {kind}.")
    return list(values.tolist() if isinstance(values, np.ndarray) else values)


def as_choice(value: Any, choices: type[Choice], what: str) -> Choice:
    """Return the member of `choices` that `value` names."""
    try:
        return choices(value)
    except ValueError:
        known = ", ".join(f'"{choice}"' for choice in choices)
        raise InvalidValueError(
            f"{what} is {describe(value)}; it must be one of {known}."
        ) from None
