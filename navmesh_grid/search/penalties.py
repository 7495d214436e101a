"""Checks what a game gives as penalties."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from navmesh_grid.checks import MAX_COST, as_number
from navmesh_grid.errors import InvalidTypeError, InvalidValueError
from navmesh_grid.geometry import Cell, Geometry
from navmesh_grid.grid.tables import as_table

Penalties = NDArray[np.float64]
"""A ``[y, x]`` array that nothing changes, so that a new one can be told by its identity."""

_RULE = "it must be a number from 0 to 1e6. To shut a cell, use blocked= or grid.add_obstacle"


def as_penalties(
    extra: ArrayLike | Mapping[Cell, float] | None, geometry: Geometry
) -> Penalties | None:
    """Return a checked copy, or None if there are none."""
    if extra is None:
        return None
    shape, (left, top) = (geometry.height, geometry.width), geometry.origin
    if isinstance(extra, Mapping):
        table = np.zeros(shape)
        for cell, amount in extra.items():
            x, y = geometry.check_cell(cell, "the penalised cell")
            table[y - top, x - left] = as_number(amount, f"the penalty of cell ({x}, {y})")
    else:
        given = as_table(extra, "the array of penalties")
        if given.dtype.kind not in "biuf":
            raise InvalidTypeError(
                f"the array of penalties holds {given.dtype.name} values; give it numbers."
            )
        if given.shape != shape:
            raise InvalidValueError(
                f"the array of penalties has shape {given.shape}; it must be {shape}, "
                "indexed [y, x] like grid.costs."
            )
        table = np.array(given, np.float64, order="C")
    highest = table.max()
    if not 0 <= table.min() <= highest <= MAX_COST:
        y, x = divmod(int(((table >= 0) & (table <= MAX_COST)).argmin()), geometry.width)
        raise InvalidValueError(
            f"the penalty of cell ({x + left}, {y + top}) is {table[y, x]:g}; {_RULE}."
        )
    return table if highest else None
