"""Sheet: an orthogonal map where it lies in its world."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.geometry import STEPS, Cell, Point
from navmesh_grid.kernels.inlined import compass
from navmesh_grid.strict import internals
from navmesh_grid.tiled import TiledGrid
from navmesh_grid.tiled.load import is_barred_edge, painted_cells

MARGIN = (
    0.25  # In pixels: how far from a cell's side a point is taken to be just inside or past it.
)

# How strongly a map claims a place. Tiled saves an infinite map in whole chunks, so the map's grid
# has empty cells that its author never meant to be part of it.
NO_CLAIM = 0
_PADDING = 1  # An empty cell outside the box around the map's tiles.
_GAP = 2  # An empty cell inside that box.
_PAINTED = 3


class Sheet:
    """A map's place in a world. Points are the world's pixels, in which y grows downward.

    Args:
        corner: The top-left pixel of the map's tile (0, 0).

    Attributes:
        claims: By ``[y, x]``, how strongly the map claims each of its cells.
    """

    def __init__(self, name: str, grid: TiledGrid, corner: Point, scaling: float) -> None:
        self.name, self.grid, self.claims = name, grid, _claims_of(grid)
        self._size = grid.geometry.cell_size[0] / scaling, grid.geometry.cell_size[1] / scaling
        self._corner = corner
        self._low = self._pixel(*grid.origin)
        self._high = self._pixel(grid.origin[0] + grid.width, grid.origin[1] + grid.height)
        self.box = *self._low, *self._high
        barred = (internals(grid).fences.joined(), internals(grid).forbidden.joined())
        self._barred = [bits for bits in barred if bits is not None]

    def is_near(self, other: Sheet) -> bool:
        return self._gap_to(other) <= MARGIN

    def overlaps(self, other: Sheet) -> bool:
        return self._gap_to(other) < -MARGIN

    def _gap_to(self, other: Sheet) -> float:
        (left, top, right, bottom), theirs = self.box, other.box
        return max(left - theirs[2], theirs[0] - right, top - theirs[3], theirs[1] - bottom)

    def index_of(self, cell: Cell) -> tuple[int, int]:
        """Return where a cell is in the map's ``[y, x]`` arrays."""
        return cell[1] - self.grid.origin[1], cell[0] - self.grid.origin[0]

    def claimed_cell_at(self, point: Point) -> Cell | None:
        """Return the cell at a point, if the map has one there and claims it."""
        x, y = (
            math.floor((point[axis] - self._corner[axis]) / self._size[axis]) for axis in (0, 1)
        )
        is_claimed = self.grid.geometry.contains((x, y)) and self.claims[self.index_of((x, y))]
        return (x, y) if is_claimed else None

    def sample(self, other: Sheet, table: NDArray[Any], toward: Cell = (0, 0)) -> NDArray[Any]:
        """Read an array of another map's cells at each cell of this map. Off that map it is zero.

        It is read at the middle of each cell, or just inside the corner whose signs are `toward`.
        """
        indexes = []
        for axis, count in enumerate((self.grid.width, self.grid.height)):
            size, start = self._size[axis], self._low[axis] - other.box[axis]
            pixels = start + (np.arange(count) + 0.5) * size + toward[axis] * (size / 2 - MARGIN)
            cells = table.shape[1 - axis]
            per_pixel = cells / (other.box[axis + 2] - other.box[axis])
            indexes.append(np.clip(np.floor(pixels * per_pixel), -1, cells).astype(int) + 1)
        return np.asarray(np.pad(table, 1)[np.ix_(indexes[1], indexes[0])])

    def rim(self) -> Iterator[tuple[Cell, Cell]]:
        """Yield each claimed cell and straight step that leads out of what the map claims."""
        (left, top), claimed = self.grid.origin, self.claims != NO_CLAIM
        padded = np.pad(claimed, 1)
        for dx, dy in STEPS[: compass.STRAIGHTS]:
            beyond = np.roll(padded, (-dy, -dx), (0, 1))[1:-1, 1:-1]
            for y, x in np.argwhere(claimed & ~beyond).tolist():
                yield (left + x, top + y), (dx, dy)

    def by_side(self, cell: Cell, step: Cell, beyond: float) -> Point:
        """Return the point so many pixels beyond the middle of the side that a step crosses."""
        x, y = self._pixel(cell[0] + (1 + step[0]) / 2, cell[1] + (1 + step[1]) / 2)
        return x + step[0] * beyond, y + step[1] * beyond

    def allows(self, cell: Cell, step: Cell) -> bool:
        """Tell whether no fence or ledge bars a step. Either of its ends may be off the map."""
        end, geometry = (cell[0] + step[0], cell[1] + step[1]), self.grid.geometry
        if not (geometry.contains(cell) and geometry.contains(end)):
            return not is_barred_edge(self.grid, cell, end)
        return not any(bits[self.index_of(cell)] >> STEPS.index(step) & 1 for bits in self._barred)

    def _pixel(self, x: float, y: float) -> Point:
        return self._corner[0] + x * self._size[0], self._corner[1] + y * self._size[1]


def _claims_of(grid: TiledGrid) -> NDArray[np.uint8]:
    painted = painted_cells(grid)
    if painted is None or not painted.any():
        return np.full((grid.height, grid.width), _PAINTED, np.uint8)
    claims = np.full(painted.shape, _PADDING, np.uint8)
    rows, columns = np.flatnonzero(painted.any(axis=1)), np.flatnonzero(painted.any(axis=0))
    claims[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1] = _GAP
    claims[painted] = _PAINTED
    for item in grid.objects:  # A door is often put just outside the tiles, and must stay open.
        if item.cell in grid:
            claims[item.cell[1] - grid.origin[1], item.cell[0] - grid.origin[0]] = _PAINTED
    return claims
