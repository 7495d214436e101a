"""Turns what users pass to NavGrid's constructors into checked arrays."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from navmesh_grid.checks import COST_RULE, MAX_CELLS, MAX_COST, MIN_COST, as_cost, describe
from navmesh_grid.errors import InvalidTypeError, InvalidValueError

GROUND, WALL = "ground", "wall"
Legend = Mapping[str, float | tuple[float, str]]

_DEFAULT_LEGEND: Legend = {"#": math.inf, ".": 1, **{str(cost): cost for cost in range(1, 10)}}


def as_table(rows: ArrayLike, what: str) -> NDArray[Any]:
    """Return `rows` as a 2-D array within the size limit, copying only where it must."""
    if isinstance(rows, list | tuple) and rows and hasattr(rows[0], "__len__"):
        width = len(rows[0])
        _check_size(width, len(rows))
        for y, row in enumerate(rows):
            if hasattr(row, "__len__") and len(row) != width:
                raise InvalidValueError(
                    f"{what} is ragged: row {y} has {len(row)} cells and row 0 has {width}. "
                    "Give every row the same length."
                )
    try:
        table = np.asarray(rows)
    except ValueError:
        raise InvalidValueError(f"{what} is ragged. Give every row the same length.") from None
    if table.size == 0:
        raise InvalidValueError(f"{what} is empty; a grid needs at least one row of one cell.")
    if table.ndim != 2:
        hint = " For a map drawn as text use NavGrid.from_text." * (table.dtype.kind == "U")
        raise InvalidValueError(
            f"{what} has shape {table.shape}; it must be 2-D, a list of rows.{hint}"
        )
    _check_size(table.shape[1], table.shape[0])
    return table


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_CELLS:
        raise InvalidValueError(
            f"a {width} x {height} grid is past the limit of {MAX_CELLS:,} cells (4096 x 4096)."
        )


def as_costs(rows: ArrayLike) -> NDArray[np.float64]:
    """Return a checked copy of a table of costs."""
    table = as_table(rows, "costs")
    if table.dtype.kind == "b":
        raise InvalidTypeError("costs holds True and False. For a mask use NavGrid.from_walls.")
    if table.dtype.kind not in "iuf":
        for (y, x), value in np.ndenumerate(np.asarray(rows, dtype=object)):
            as_cost(value, f"the cost of cell ({x}, {y})")
    costs = np.array(table, np.float64, order="C")
    valid = ((costs >= MIN_COST) & (costs <= MAX_COST)) | (costs == math.inf)
    if not valid.all():
        y, x = divmod(int(valid.argmin()), costs.shape[1])
        hint = " For a mask of 0 and 1 use NavGrid.from_walls." * bool(costs[y, x] == 0)
        raise InvalidValueError(
            f"the cost of cell ({x}, {y}) is {costs[y, x]:g}; {COST_RULE}.{hint}"
        )
    return costs


def read_text(text: str, legend: Legend | None) -> tuple[NDArray[Any], NDArray[Any], list[str]]:
    """Return the costs of a map drawn as text, and its terrain as indexes into a list of names."""
    if not isinstance(text, str):
        raise InvalidTypeError(f"text is a {type(text).__name__}; it must be one string.")
    if not isinstance(legend, Mapping | None):
        raise InvalidTypeError(f"legend is {describe(legend)}; it must map characters to costs.")
    meanings = {**_DEFAULT_LEGEND, **(legend or {})}
    if " " in meanings:
        rows = [row for row in text.splitlines() if row]
    else:
        rows = [row.strip() for row in text.strip().splitlines()]
    codes = as_table([np.frombuffer(row.encode("utf-32-le"), "<u4") for row in rows], "text")
    size = int(codes.max()) + 1
    costs, terrain, names = np.full(size, math.nan), np.zeros(size, np.uint16), []
    for symbol, meaning in meanings.items():
        if not isinstance(symbol, str) or len(symbol) != 1:
            raise InvalidValueError(f"legend key {symbol!r} must be a single character.")
        pair = isinstance(meaning, tuple | list) and len(meaning) == 2
        cost, name = meaning if pair else (meaning, None)  # type: ignore[misc]
        cost = as_cost(cost, f"the legend's cost for {symbol!r}")
        names.append(name if name is not None else WALL if cost == math.inf else GROUND)
        if ord(symbol) < size:
            costs[ord(symbol)], terrain[ord(symbol)] = cost, len(names) - 1
    unknown = np.isnan(costs)[codes]
    if unknown.any():
        y, x = divmod(int(unknown.argmax()), codes.shape[1])
        raise InvalidValueError(
            f"cell ({x}, {y}) is {rows[y][x]!r}, which has no cost. Use '#', '.' or 1 to 9, "
            f"or pass legend={{{rows[y][x]!r}: cost}}."
        )
    return costs[codes], terrain[codes], names
