"""The limits on the work that a map's shapes may ask for.

A few bytes can describe a shape of any size, and a tile layer can repeat it millions of times.
"""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from navmesh_grid.errors import MapError


class Limit(NamedTuple):
    most: int
    what: str


MARKS = Limit(2**25, "cells and steps that its shapes mark, counting each use of a tile")
EDGES = Limit(2**20, "rows of cells that the edges of its shapes cross")
CELLS_PER_MARK = 8  # Clearing a table of this many cells takes as long as marking one.
SLOW_EDGES = Limit(2**18, "cells along its fences, or the edges of shapes measured by area")
CROSSINGS = Limit(1000, "places where a polygon crosses itself")

_MARKS_PER_CELL = 2  # Extra marks for each cell, so that the largest maps can be covered.


class Allowance:
    """What one drawing of a map has used."""

    def __init__(self, where: str, cells: int) -> None:
        self._where, self._used = where, Counter({MARKS: -_MARKS_PER_CELL * cells})

    def spend(self, limit: Limit, amount: float) -> None:
        """Count some work before it is done. Raise an error if that goes past the limit."""
        self._used[limit] += int(amount)
        if self._used[limit] > limit.most:
            raise MapError(
                f"{self._where}: it is past the limit of {limit.most:,} {limit.what}. "
                "Simplify the shapes, or leave them out with walls=."
            )
