"""Cells to world points and back, for each map orientation.

Every orientation is a *lattice*: cells sit at whole coordinates ``(u, v)``, neighbours differ by
one of `STEPS`, and the world is a linear image of it. Searches see only the lattice.
"""

from __future__ import annotations

import math
import operator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.checks import as_list, describe
from navmesh_grid.errors import InvalidTypeError, OutOfBoundsError

__all__ = ["STEPS", "Cell", "Geometry", "Point", "StaggeredGeometry"]

Cell = tuple[int, int]
"""A cell's (x, y), as Tiled's status bar shows it: y grows downward."""
Point = tuple[float, float]
"""A point's (x, y) in Arcade's world: y grows upward."""
Orientation = Literal["orthogonal", "isometric", "oblique", "staggered", "hexagonal"]
Ints = TypeVar("Ints", int, NDArray[Any])

STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
"""The lattice step of each direction, straight ones first. ``direction ^ 2`` is the way back."""

HEADINGS = {
    **{"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)},
    **{"up-left": (-1, -1), "up-right": (1, -1), "down-left": (-1, 1), "down-right": (1, 1)},
}
"""The name of each way across the screen, with its signs: y grows downward."""

_FAR = 1e15  # In world units. A point that is farther away is treated as being this far.
_TOUCHING = 1e-6  # The share of a cell by which a rectangle may overlap it and only touch.
_LEAST_ROOM = 0.25  # The least `room`, as a share of the way from a cell's centre to a side.


@dataclass(frozen=True, kw_only=True)
class Geometry:
    """Where a map's cells are in the world. Use it to convert between cells and world points.

    Searches use *lattice positions*, (u, v), in which the centre of each cell is a pair of whole
    numbers. On an orthogonal, isometric or oblique map, a cell is its own lattice position.

    Attributes:
        orientation: Tiled's name for the layout.
        width: The number of columns of cells.
        height: The number of rows of cells.
        origin: The cell at index ``[0, 0]`` of the grid's arrays.
        zero: The world point of lattice position (0, 0), which is the centre of a cell.
        u_axis: How far one step along u moves in the world, as (dx, dy).
        v_axis: How far one step along v moves in the world, as (dx, dy).
    """

    orientation: Orientation
    width: int
    height: int
    origin: Cell = (0, 0)
    zero: Point
    u_axis: Point
    v_axis: Point

    @staticmethod
    def orthogonal(width: int, height: int, cell_size: Point, offset: Point) -> Geometry:
        """Lay cells out as Arcade does, with the map's bottom-left corner at `offset`."""
        return Geometry(
            orientation="orthogonal",
            width=width,
            height=height,
            zero=(offset[0] + cell_size[0] / 2, offset[1] + (height - 0.5) * cell_size[1]),
            u_axis=(cell_size[0], 0.0),
            v_axis=(0.0, -cell_size[1]),
        )

    @property
    def directions(self) -> tuple[int, ...]:
        """The indexes into `STEPS` that lead to a neighbour."""
        return (0, 1, 2, 3, 5, 7) if self.orientation == "hexagonal" else tuple(range(8))

    @property
    def corners(self) -> tuple[Point, ...]:
        """A cell's corners in order, as offsets from its centre in lattice units."""
        return ((0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5))

    @cached_property
    def outline(self) -> tuple[Point, ...]:
        """A cell's corners in order, as offsets from its centre in pixels."""
        (ux, uy), (vx, vy) = self.u_axis, self.v_axis
        return tuple((u * ux + v * vx, u * uy + v * vy) for u, v in self.corners)

    @cached_property
    def cell_size(self) -> Point:
        """The width and height of the box around one cell, in world units."""
        xs, ys = zip(*self.outline, strict=True)
        return max(xs) - min(xs), max(ys) - min(ys)

    @cached_property
    def sides(self) -> tuple[NDArray[np.float64], NDArray[np.float64], NDArray[np.float64]]:
        """Three arrays that describe a cell's sides, from each corner of `outline` to the next.

        For each side, the arrays hold the step that crosses the side, a vector of length 1 that
        points straight out of the side, and the side's distance from the cell's centre.
        """
        corners = np.array(self.outline)
        following = np.roll(corners, -1, axis=0)
        steps = corners + following
        normals = (following - corners)[:, ::-1] * (1, -1)
        normals = np.where(normals.any(axis=1)[:, None], normals, steps)
        normals *= (np.sign((normals * steps).sum(axis=1)) / np.hypot(*normals.T))[:, None]
        return steps, normals, (normals * corners).sum(axis=1)

    @cached_property
    def stride(self) -> float:
        """The shortest distance between the centres of neighbours."""
        return float(np.hypot(*self.sides[0].T).min())

    @cached_property
    def room(self) -> float:
        """The radius of the largest body that can take every allowed straight step."""
        (steps, _, limits), (xs, ys) = self.sides, np.array(self.outline).T
        beside = np.abs(xs * steps[:, 1] - ys * steps[:, 0]) / np.hypot(*steps.T)
        return float(np.clip(beside.min(), limits.min() * _LEAST_ROOM, limits.min()))

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """The box around the whole map: left, bottom, right, top."""
        rim = [
            self.center_of((self.origin[0] + x, self.origin[1] + y))
            for x in (0, min(1, self.width - 1), self.width - 1)
            for y in (0, min(1, self.height - 1), self.height - 1)
        ]
        xs, ys = zip(*rim, strict=True)
        half_x, half_y = self.cell_size[0] / 2, self.cell_size[1] / 2
        return min(xs) - half_x, min(ys) - half_y, max(xs) + half_x, max(ys) + half_y

    def lattice_of(self, x: Ints, y: Ints) -> tuple[Ints, Ints]:
        """Return the lattice position of a cell, or of arrays of cells."""
        return x, y

    def cell_of(self, u: Ints, v: Ints) -> tuple[Ints, Ints]:
        """Return the cell at a lattice position. You can also pass arrays of positions."""
        return u, v

    def to_world(self, u: Any, v: Any) -> tuple[Any, Any]:
        """Return the world point of a lattice position. You can pass fractions or arrays."""
        return (
            self.zero[0] + u * self.u_axis[0] + v * self.v_axis[0],
            self.zero[1] + u * self.u_axis[1] + v * self.v_axis[1],
        )

    def to_lattice(self, x: Any, y: Any) -> tuple[Any, Any]:
        """Return the lattice position of a world point, with fractions. You can pass arrays."""
        (ux, uy), (vx, vy) = self.u_axis, self.v_axis
        x, y = x - self.zero[0], y - self.zero[1]
        area = ux * vy - uy * vx
        return (x * vy - y * vx) / area, (y * ux - x * uy) / area

    def center_of(self, cell: Cell) -> Point:
        """Return the world point at the middle of any cell, on the map or not."""
        return self.to_world(*self.lattice_of(cell[0], cell[1]))

    def centers_of(self, cells: NDArray[Any]) -> NDArray[np.float64]:
        """Return the centres of an (n, 2) array of cells, as an (n, 2) array."""
        return np.column_stack(self.to_world(*self.lattice_of(cells[:, 0], cells[:, 1])))

    def cell_at(self, point: Point) -> Cell:
        """Return the cell that holds a point, even if the point is off the map.

        On an orthogonal map, a point on a cell's left or bottom edge is in that cell. Arcade's
        tiles work in the same way.
        """
        # `Lattice.cell_at` repeats this arithmetic for the kernels. Change the two together.
        u, v = self.to_lattice(min(max(point[0], -_FAR), _FAR), min(max(point[1], -_FAR), _FAR))
        return self.cell_of(*self._round(u, v))

    def _round(self, u: float, v: float) -> Cell:
        return math.floor(u + 0.5), math.ceil(v - 0.5)

    def contains(self, cell: Cell) -> bool:
        """Tell whether a cell is on the map."""
        x, y = cell[0] - self.origin[0], cell[1] - self.origin[1]
        return 0 <= x < self.width and 0 <= y < self.height

    def window(self, left: float, bottom: float, right: float, top: float) -> tuple[range, range]:
        """Return the x and y ranges of the map's cells that may touch a world rectangle."""
        xs, ys = zip(
            *(self.cell_at((x, y)) for x in (left, right) for y in (bottom, top)), strict=True
        )
        x0, y0 = self.origin
        return (
            range(max(min(xs) - 1, x0), min(max(xs) + 2, x0 + self.width)),
            range(max(min(ys) - 1, y0), min(max(ys) + 2, y0 + self.height)),
        )

    def cells_under(self, left: float, bottom: float, right: float, top: float) -> NDArray[Any]:
        """Return the map's cells that a world rectangle overlaps, as an (n, 2) array.

        A cell does not count if the rectangle only touches its edge, or overlaps it only by a
        rounding error.
        """
        xs, ys = self.window(left, bottom, right, top)
        if not xs or not ys:
            return np.empty((0, 2), np.int64)
        left, bottom, right, top = np.clip((left, bottom, right, top), -_FAR, _FAR).tolist()
        cells = np.mgrid[xs.start : xs.stop, ys.start : ys.stop].reshape(2, -1).T
        outline = np.array(self.outline)
        edges = np.roll(outline, -1, axis=0) - outline
        # Two convex shapes overlap unless the normal of some edge separates them.
        normals = np.vstack([np.eye(2), edges[edges.any(axis=1)][:, ::-1] * (1, -1)]).T
        reach = (outline @ normals).max(axis=0) * (1 - _TOUCHING)
        box = np.array([(x, y) for x in (left, right) for y in (bottom, top)]) @ normals
        along = self.centers_of(cells) @ normals
        overlaps = (along + reach > box.min(axis=0)) & (along - reach < box.max(axis=0))
        under: NDArray[Any] = cells[overlaps.all(axis=1)]
        return under

    def check_cell(self, cell: Any, what: str = "cell", advice: str = "") -> Cell:
        """Return `cell` as two ints, or raise an error if it is not a cell on the map.

        The error message uses `what` as the name of the value.
        """
        advice = advice or "For the cell at a world point use grid.cell_at(point)."
        try:
            x, y = cell
            x, y = operator.index(x), operator.index(y)
        except (TypeError, ValueError):
            raise InvalidTypeError(
                f"{what} {describe(cell)} is not a cell, which is two ints. {advice}"
            ) from None
        if not self.contains((x, y)):
            start = "" if self.origin == (0, 0) else f", which starts at {self.origin}"
            raise OutOfBoundsError(
                f"{what} ({x}, {y}) is outside this {self.width} x {self.height} grid{start}. "
                f"{advice}"
            )
        return x, y

    def check_cells(self, cells: Any, what: str = "cells") -> list[Cell]:
        """Like `check_cell`, but for a collection of cells."""
        listed = as_list(cells, what, "cells")
        if listed and isinstance(listed[0], int):
            raise InvalidTypeError(f"{what} is {cells!r}; for one cell write [{tuple(listed)!r}].")
        return [self.check_cell(cell, what[:-1]) for cell in listed]


@dataclass(frozen=True, kw_only=True)
class StaggeredGeometry(Geometry):
    """A map on which every other line of cells is shifted by half: staggered or hexagonal.

    Attributes:
        stagger_axis: ``"y"`` where rows are shifted, ``"x"`` where columns are.
        stagger_even: Whether the even lines are the shifted ones.
        side: The length of a hexagon's two upright or level sides, over the lines' spacing.
    """

    stagger_axis: Literal["x", "y"]
    stagger_even: bool
    side: float = 0.0

    @staticmethod
    def from_spacing(
        *,
        hexagonal: bool,
        width: int,
        height: int,
        origin: Cell = (0, 0),
        center: Point,
        spacing: Point,
        side_length: float = 0.0,
        stagger_axis: Literal["x", "y"],
        stagger_even: bool,
    ) -> StaggeredGeometry:
        """Build the layout from measures in world units.

        Args:
            center: The centre of cell (0, 0).
            spacing: From one column to the next, and from one row down to the next.
            side_length: Tiled's hex side length.
        """
        right, down = np.array((spacing[0], 0.0)), np.array((0.0, -spacing[1]))
        along, across = (right, down) if stagger_axis == "y" else (down, right)
        u_axis = along if hexagonal else across + along / 2
        v_axis = across + along / 2 if hexagonal else across - along / 2
        # Where even lines are shifted, cell (0, 0) is at lattice (0, 1) or (1, 0).
        zero = np.array(center) - stagger_even * (across + along / 2)
        return StaggeredGeometry(
            orientation="hexagonal" if hexagonal else "staggered",
            width=width,
            height=height,
            origin=origin,
            zero=(float(zero[0]), float(zero[1])),
            u_axis=(float(u_axis[0]), float(u_axis[1])),
            v_axis=(float(v_axis[0]), float(v_axis[1])),
            stagger_axis=stagger_axis,
            stagger_even=stagger_even,
            side=side_length / float(np.abs(across).sum()) if hexagonal else 0.0,
        )

    @property
    def corners(self) -> tuple[Point, ...]:
        if self.orientation != "hexagonal":
            return super().corners
        shoulder = self.side / 2
        half = [(0.5, -shoulder), (0.5, shoulder), (0.0, 1 - shoulder)]
        upright = half + [(-along, -across) for along, across in half]
        return tuple((along - across / 2, across) for along, across in upright)

    def lattice_of(self, x: Ints, y: Ints) -> tuple[Ints, Ints]:
        along, line = (x, y) if self.stagger_axis == "y" else (y, x)
        line = line + int(self.stagger_even)
        if self.orientation == "hexagonal":
            return along - line // 2, line
        return (line + 1) // 2 + along, line // 2 - along

    def cell_of(self, u: Ints, v: Ints) -> tuple[Ints, Ints]:
        if self.orientation == "hexagonal":
            along, line = u + v // 2, v
        else:
            along, line = (u - v) // 2, u + v
        line = line - int(self.stagger_even)
        return (along, line) if self.stagger_axis == "y" else (line, along)

    def _round(self, u: float, v: float) -> Cell:
        if self.orientation != "hexagonal":
            return super()._round(u, v)
        # The point is in the nearest hexagon of the line before it, or else of the line after.
        line = math.floor(v)
        along = u + (v - line) / 2
        nearest = math.floor(along + 0.5)
        roof = 1 - self.side / 2 - 2 * abs(along - nearest) * (1 - self.side)
        return (nearest, line) if v - line <= roof else (math.floor(along), line + 1)


def heading_of(geometry: Geometry, direction: int) -> tuple[int, int]:
    """Return which of `HEADINGS` a step takes on the screen."""
    x, y = np.dot(STEPS[direction], (geometry.u_axis, geometry.v_axis)).tolist()
    least = _TOUCHING * math.hypot(x, y)
    return (x > least) - (x < -least), (y < -least) - (y > least)


def positions_at(geometry: Geometry, u: NDArray[Any], v: NDArray[Any]) -> NDArray[np.int64]:
    """Return where lattice positions are in a flattened array of the cells, or -1 off the map."""
    x, y = geometry.cell_of(u, v)
    x, y = x - geometry.origin[0], y - geometry.origin[1]
    on_map = (x >= 0) & (x < geometry.width) & (y >= 0) & (y < geometry.height)
    positions: NDArray[np.int64] = np.where(on_map, y * geometry.width + x, -1)
    return positions
