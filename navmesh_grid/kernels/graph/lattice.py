"""Numbers the cells of a map so that, on any orientation, a step adds a constant.

A cell's *index* counts along padded rows, so every neighbour of a real cell has an index too and
no loop needs a bounds check. Staggered and hexagonal maps use doubled columns (a shifted row holds
the odd ones) and an odd pitch, which makes the steps constant there as well without the waste of
storing a parallelogram.

Directions are numbered as in `inlined.compass`.
"""

from __future__ import annotations

import math
import operator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.kernels.core.buffers import buffer_of
from navmesh_grid.kernels.inlined import compass

SQUARE = 0
DIAMOND = 1
HEXAGON = 2
FAR = 1e8  # In cells. Farther than any map reaches, and near enough that no sum overflows.


class Lattice:
    """Converts among cells (x, y), indexes, lattice positions (u, v) and world points.

    Built from a ``geometry.Geometry``, read by its attributes. Lattice positions here differ from
    that object's by a constant, since these count from the padding.
    """

    offsets: list[int]
    step_u: list[int]
    step_v: list[int]
    corners: memoryview[float]

    def __init__(self, geometry: Any) -> None:
        self.shape: int = {"staggered": DIAMOND, "hexagonal": HEXAGON}.get(
            geometry.orientation, SQUARE
        )
        self.width: int = geometry.width
        self.height: int = geometry.height
        self.left: int = geometry.origin[0]
        self.top: int = geometry.origin[1]
        self.doubling = int(self.shape != SQUARE)
        self.transposed = bool(self.doubling and geometry.stagger_axis == "x")
        if self.shape == SQUARE:
            self.first_row: int = 1
            self.pitch: int = self.width + 2
            self.size = self.pitch * (self.height + 2)
            along_u, along_v = 1, self.pitch
        else:
            # Odd rows are the shifted ones. A diamond's diagonal step spans two rows.
            first_line = geometry.origin[0 if self.transposed else 1]
            self.first_row = 2 + ((first_line + geometry.stagger_even) & 1)
            self.pitch = 2 * (self.height if self.transposed else self.width) + 5
            lines = self.width if self.transposed else self.height
            self.size = self.pitch * (lines + 5) // 2 + 1
            half = self.pitch // 2
            along_u = half + 1 if self.shape == DIAMOND else 1
            along_v = half if self.shape == DIAMOND else half + 1
        step_u, step_v = np.array([[1, 0, -1, 0, 1, -1, -1, 1], [0, 1, 0, -1, 1, 1, -1, -1]])
        self.step_u, self.step_v = step_u.tolist(), step_v.tolist()
        self.offsets = (step_u * along_u + step_v * along_v).tolist()
        self.corners = buffer_of(geometry.corners, np.float64)
        self.ux: float = geometry.u_axis[0]
        self.uy: float = geometry.u_axis[1]
        self.vx: float = geometry.v_axis[0]
        self.vy: float = geometry.v_axis[1]
        first = self.index(self.left, self.top)
        center = geometry.center_of(geometry.origin)
        self.zero_x: float = center[0] - self.u(first) * self.ux - self.v(first) * self.vx
        self.zero_y: float = center[1] - self.u(first) * self.uy - self.v(first) * self.vy
        # Where the geometry counts its own lattice positions from, in the world and here.
        self.base_x: float = geometry.zero[0]
        self.base_y: float = geometry.zero[1]
        self.base_u: float = self.u(first) - geometry.lattice_of(self.left, self.top)[0]
        self.base_v: float = self.v(first) - geometry.lattice_of(self.left, self.top)[1]
        self.side: float = geometry.side if self.shape == HEXAGON else 0.0

    def find(self, cell: Any) -> int:
        """Return a cell's index, or -1 if the argument is not a cell on the map."""
        try:
            first, second = cell
            x = first if type(first) is int else operator.index(first)
            y = second if type(second) is int else operator.index(second)
        except (TypeError, ValueError, OverflowError):
            return -1
        if self.left <= x < self.left + self.width and self.top <= y < self.top + self.height:
            return self.index(x, y)
        return -1

    def index(self, x: int, y: int) -> int:
        """Return the index of a cell that is known to be on the map."""
        row = self.first_row + (x - self.left if self.transposed else y - self.top)
        along = 1 + (y - self.top if self.transposed else x - self.left)
        if self.doubling:
            return (row * self.pitch + 2 * along + (row & 1)) >> 1
        return row * self.pitch + along

    def at(self, u: int, v: int) -> int:
        """Return the index of a lattice position, or -1 beyond the padding."""
        row = u + v if self.shape == DIAMOND else v
        column = u if self.shape == SQUARE else u - v if self.shape == DIAMOND else 2 * u + v
        if not (
            0 <= column < self.pitch and 0 <= row <= (self.size << self.doubling) // self.pitch
        ):
            return -1
        index = (row * self.pitch + column) >> self.doubling
        return index if index < self.size else -1

    def cell_at(self, x: float, y: float) -> int:
        """Return the index of the cell at a world point, or -1 off the map.

        This does the arithmetic of ``Geometry.cell_at`` in the same order. The two therefore round
        alike, and agree about a point that lies exactly on a side or a corner.
        """
        x, y, area = x - self.base_x, y - self.base_y, self.ux * self.vy - self.uy * self.vx
        u, v = (x * self.vy - y * self.vx) / area, (y * self.ux - x * self.uy) / area
        if not abs(u + self.base_u) + abs(v + self.base_v) < FAR:  # An overflow fails this too.
            return -1
        if self.shape == HEXAGON:
            whole_v = math.floor(v)
            along = u + (v - whole_v) / 2
            whole_u = math.floor(along + 0.5)
            if v - whole_v > 1 - self.side / 2 - 2 * abs(along - whole_u) * (1 - self.side):
                whole_u, whole_v = math.floor(along), whole_v + 1
        else:
            whole_u, whole_v = math.floor(u + 0.5), math.ceil(v - 0.5)
        cell = self.at(int(whole_u + self.base_u), int(whole_v + self.base_v))
        return cell if cell >= 0 and self.is_on_map(cell) else -1

    def clamp(self, coordinate: float) -> int:
        """Round a lattice coordinate down, and limit it to the range that `at` accepts."""
        return int(math.floor(min(max(coordinate, -FAR), FAR)))  # noqa: RUF046 (C returns a float)

    def is_on_map(self, index: int) -> bool:
        x, y = self.x(index) - self.left, self.y(index) - self.top
        return 0 <= x < self.width and 0 <= y < self.height

    def indexes(self, across: NDArray[Any], down: NDArray[Any]) -> NDArray[np.int32]:
        """Return the indexes of the cells stored at ``[down, across]``; the arrays broadcast."""
        row = self.first_row + (across if self.transposed else down)
        along = 1 + (down if self.transposed else across)
        if self.doubling:
            return np.asarray((row * self.pitch + 2 * along + (row & 1)) >> 1, np.int32)
        return np.asarray(row * self.pitch + along, np.int32)

    def indexes_at(self, positions: list[int]) -> list[int]:
        """Return the indexes of some cells, each given as ``down * width + across``."""
        found = []
        for position in positions:
            across, down = position % self.width, position // self.width
            found.append(self.index(self.left + across, self.top + down))
        return found

    def table(self, flat: Any) -> NDArray[Any]:
        """Return the real cells of a buffer as a ``[y, x]`` array, a view where one can be."""
        if self.doubling:
            return np.asarray(flat)[self._all_indexes()]
        return np.asarray(flat).reshape(-1, self.pitch)[1 : self.height + 1, 1 : self.width + 1]

    def flatten(self, table: NDArray[Any], padding: float) -> Any:
        """Return a new buffer that holds a ``[y, x]`` array by index."""
        flat = np.full(self.size, padding, table.dtype)
        if self.doubling:
            flat[self._all_indexes()] = table
        else:
            self.table(flat)[:] = table
        return flat.data

    def _all_indexes(self) -> NDArray[np.int32]:
        across, down = np.arange(self.width, dtype=np.int32), np.arange(self.height, dtype=np.int32)
        return self.indexes(across, down[:, None])

    def cell(self, index: int) -> tuple[int, int]:
        return self.x(index), self.y(index)

    def row(self, index: int) -> int:
        return (index << self.doubling) // self.pitch

    def column(self, index: int) -> int:
        return (index << self.doubling) % self.pitch

    def x(self, index: int) -> int:
        if self.transposed:
            return self.row(index) - self.first_row + self.left
        return (self.column(index) >> self.doubling) - 1 + self.left

    def y(self, index: int) -> int:
        if self.transposed:
            return (self.column(index) >> 1) - 1 + self.top
        return self.row(index) - self.first_row + self.top

    def u(self, index: int) -> int:
        if self.shape == SQUARE:
            return self.column(index)
        if self.shape == DIAMOND:
            return (self.row(index) + self.column(index)) >> 1
        return (self.column(index) - self.row(index)) >> 1

    def v(self, index: int) -> int:
        if self.shape == DIAMOND:
            return (self.row(index) - self.column(index)) >> 1
        return self.row(index)

    def world_x(self, u: float, v: float) -> float:
        return self.zero_x + u * self.ux + v * self.vx

    def world_y(self, u: float, v: float) -> float:
        return self.zero_y + u * self.uy + v * self.vy

    def u_at(self, x: float, y: float) -> float:
        area = self.ux * self.vy - self.uy * self.vx
        return ((x - self.zero_x) * self.vy - (y - self.zero_y) * self.vx) / area

    def v_at(self, x: float, y: float) -> float:
        area = self.ux * self.vy - self.uy * self.vx
        return ((y - self.zero_y) * self.ux - (x - self.zero_x) * self.uy) / area

    def length(self, du: float, dv: float) -> float:
        """Return a lattice vector's straight-line length, in straight steps."""
        return math.sqrt(du * du + dv * dv + (du * dv if self.shape == HEXAGON else 0.0))

    def direction(self, source: int, target: int) -> int:
        """Return the direction from a cell to a neighbour, or -1 if it is not one."""
        for direction in range(compass.DIRECTIONS):
            if source + self.offsets[direction] == target:
                return direction
        return -1
