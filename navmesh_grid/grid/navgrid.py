"""NavGrid: what the ground costs."""

from __future__ import annotations

import copy
import math
from collections.abc import Iterable, Mapping
from typing import Self, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from navmesh_grid.checks import (
    MAX_CELL_SIZE,
    MIN_CELL_SIZE,
    as_cost,
    as_list,
    as_number,
    as_point,
    check_offset,
)
from navmesh_grid.errors import InvalidTypeError, InvalidValueError, OutOfBoundsError
from navmesh_grid.geometry import Cell, Geometry, Point
from navmesh_grid.grid.fences import side_between
from navmesh_grid.grid.handles import Fence, Link, Obstacle, checked_link
from navmesh_grid.grid.layers import GridLayers
from navmesh_grid.grid.tables import Legend, as_costs, as_table, read_text
from navmesh_grid.strict import Strict, internals

__all__ = ["NavGrid"]


class _GridOptions(TypedDict, total=False):
    cell_size: float | Point
    offset: Point
    terrain: ArrayLike | None


class NavGrid(Strict):
    """A map made of cells. Each cell has a cost, a terrain name and a place in the world.

    Args:
        costs: Rows of costs, top row first. The grid copies them. ``math.inf`` is a wall.
        cell_size: The size of a cell in pixels: one number, or (width, height).
        offset: The world point of the map's bottom-left corner.
        terrain: Rows of terrain names. By default, walls are "wall" and other cells are "ground".

    Examples:
        >>> grid = NavGrid([[1, 5], [1, math.inf]], cell_size=32)
        >>> grid.cost_at((1, 0)), grid.center_of((1, 0))
        (5.0, (48.0, 48.0))
    """

    _advice = "Edit it with its methods, and keep your own data elsewhere or in a subclass."

    def __init__(
        self,
        costs: ArrayLike,
        *,
        cell_size: float | Point = 1,
        offset: Point = (0, 0),
        terrain: ArrayLike | None = None,
    ) -> None:
        table = as_costs(costs)
        size = as_point(
            cell_size if np.iterable(cell_size) else (cell_size, cell_size), "cell_size"
        )
        offset = as_point(offset, "offset")
        for length, shift in zip(size, offset, strict=True):
            check_offset(shift, as_number(length, "cell_size", MIN_CELL_SIZE, MAX_CELL_SIZE))
        height, width = table.shape
        self._layers = layers = GridLayers(Geometry.orthogonal(width, height, size, offset), table)
        if terrain is not None:
            names = as_table(terrain, "terrain")
            if names.shape != table.shape:
                raise InvalidValueError(
                    f"terrain has shape {names.shape} and costs {table.shape}; they must match."
                )
            for y, row in enumerate(names):
                layers.terrain[y] = [layers.terrain_id(name) for name in row.tolist()]

    @property
    def _internals(self) -> GridLayers:
        return self._layers

    @staticmethod
    def from_walls(mask: ArrayLike, **options: Unpack[_GridOptions]) -> NavGrid:
        """Make a grid with a wall wherever `mask` is true. All other cells cost 1.

        Args:
            mask: Rows of values, top row first.
            **options: ``cell_size``, ``offset`` and ``terrain``, as for `NavGrid`.
        """
        table = as_table(mask, "mask")
        if table.dtype.kind in "US":
            raise InvalidTypeError("mask holds text. For a drawn map use NavGrid.from_text.")
        return NavGrid(np.where(table.astype(bool), math.inf, 1.0), **options)

    @staticmethod
    def from_text(
        text: str, *, legend: Legend | None = None, **options: Unpack[_GridOptions]
    ) -> NavGrid:
        """Make a grid from text. ``#`` is a wall, ``.`` costs 1, and a digit is the cell's cost.

        Args:
            text: Each line is one row. Spaces around a row are ignored, unless the legend gives the
                space a meaning.
            legend: Your own characters. Give each character a cost, or a (cost, terrain name) pair.
            **options: ``cell_size``, ``offset`` and ``terrain``, as for `NavGrid`.
        """
        costs, indexes, names = read_text(text, legend)
        grid = NavGrid(costs, **options)
        if options.get("terrain") is None:
            internals(grid).name_cells(indexes, names)
        return grid

    @property
    def width(self) -> int:
        """The number of columns of cells."""
        return self.geometry.width

    @property
    def height(self) -> int:
        """The number of rows of cells."""
        return self.geometry.height

    @property
    def origin(self) -> Cell:
        """The cell at index ``[0, 0]`` of the arrays. It is (0, 0), except on an infinite map."""
        return self.geometry.origin

    @property
    def geometry(self) -> Geometry:
        """The orientation, cell shape and world bounds."""
        return self._layers.geometry

    @property
    def costs(self) -> NDArray[np.float64]:
        """The current costs, as a read-only ``[y, x]`` array that changes when the grid does."""
        return np.lib.stride_tricks.as_strided(self._layers.costs, writeable=False)

    @property
    def terrains(self) -> tuple[str, ...]:
        """Every terrain name that the grid knows."""
        return tuple(self._layers.names)

    @property
    def links(self) -> tuple[Link[Cell], ...]:
        """The grid's links, oldest first."""
        return tuple(self._layers.links)

    @property
    def fences(self) -> tuple[Fence, ...]:
        """The fences that `add_fence` has put in place, oldest first."""
        return tuple(self._layers.placed)

    @property
    def version(self) -> int:
        """A number that grows each time the grid changes. Use it to tell when to redraw."""
        return self._layers.log.version

    def __contains__(self, cell: Cell) -> bool:
        try:
            self.geometry.check_cell(cell)
        except OutOfBoundsError:
            return False
        return True

    def cost_at(self, cell: Cell) -> float:
        """Return the cost of entering a cell: ``math.inf`` for a wall or an obstacle."""
        return float(self._layers.costs.item(self._position(cell)))

    def terrain_at(self, cell: Cell) -> str:
        """Return a cell's terrain name.

        If obstacles with terrain names are on the cell, return the name of the newest obstacle.
        """
        position = self._position(cell)
        for obstacle in reversed(self._layers.obstacles.get(position, ())):
            if obstacle.terrain is not None:
                return obstacle.terrain
        return self._layers.ground_name(position)

    def obstacles_at(self, cell: Cell) -> list[Obstacle]:
        """Return the obstacles on a cell, oldest first."""
        return list(self._layers.obstacles.get(self._position(cell), ()))

    def cell_at(self, point: Point) -> Cell:
        """Return the cell at a world point.

        For a point off the map, you get a cell for which ``cell in grid`` is False.
        """
        return self.geometry.cell_at(as_point(point))

    def center_of(self, cell: Cell) -> Point:
        """Return the world point at the middle of a cell."""
        return self.geometry.center_of(self.geometry.check_cell(cell))

    def add_terrain(self, name: str) -> None:
        """Add a terrain name that no cell has yet, so that a navigator's ``costs`` can use it."""
        self._layers.terrain_id(name)

    def set_cost(self, cell: Cell, cost: float, *, terrain: str | None = None) -> None:
        """Change the ground of one cell. See `set_costs`."""
        self.set_costs([cell], cost, terrain=terrain)

    def set_costs(
        self, cells: Iterable[Cell], cost: float | Iterable[float], *, terrain: str | None = None
    ) -> None:
        """Change the ground of many cells. If there is an error, no cell changes.

        Args:
            cells: The cells to change. A cell under an obstacle shows the change after the obstacle
                is removed.
            cost: One cost for all of the cells, or one cost for each cell.
            terrain: The new terrain name. If you give no name, a cost of ``math.inf`` names the
                cell "wall". With any other cost, the cell keeps its name, or gets back the name
                that it had before it became a wall.
        """
        checked = self.geometry.check_cells(cells)
        if np.iterable(cost) and not isinstance(cost, str | Mapping):
            given = as_list(cost, "cost", "costs")
            if len(given) != len(checked):
                raise InvalidValueError(
                    f"there are {len(checked)} cells and {len(given)} costs; "
                    "give one cost, or one for each cell."
                )
            costs = [
                as_cost(each, f"the cost of cell {cell}")
                for cell, each in zip(checked, given, strict=True)
            ]
        else:
            what = f"the cost of cell {checked[0]}" if checked else "cost"
            costs = [as_cost(cost, what)] * len(checked)
        self._layers.set_ground(self._layers.positions(checked), costs, terrain)

    def add_obstacle(self, cells: Iterable[Cell], *, terrain: str | None = None) -> Obstacle:
        """Block cells until the obstacle is removed. Obstacles may overlap.

        Args:
            cells: The cells to block.
            terrain: A name, such as "door". A navigator can pass the obstacle if its ``costs`` give
                this name a cost. An obstacle with no name stops every navigator.
        """
        checked = tuple(dict.fromkeys(self.geometry.check_cells(cells)))
        obstacle = Obstacle(self._layers, checked, terrain)
        self._layers.add_obstacle(obstacle)
        return obstacle

    def add_world_obstacle(
        self, left: float, right: float, bottom: float, top: float, *, terrain: str | None = None
    ) -> Obstacle:
        """Block each cell that a world rectangle overlaps. Any part off the map is ignored.

        The edges are in Arcade's order, so ``grid.add_world_obstacle(*rect.lrbt)`` works.
        """
        left, bottom = as_point((left, bottom), "(left, bottom)")
        right, top = as_point((right, top), "(right, top)")
        if left > right or bottom > top:
            raise InvalidValueError(
                f"left {left:g}, right {right:g}, bottom {bottom:g}, top {top:g} is inside out; "
                "give the edges in that order."
            )
        cells = self.geometry.cells_under(left, bottom, right, top)
        return self.add_obstacle(cells.tolist(), terrain=terrain)

    def add_fence(self, a: Cell, b: Cell, *, one_way: bool = False) -> Fence:
        """Put a fence between two neighbouring cells.

        The fence blocks the step between the cells, and each diagonal step that passes the fence.

        Args:
            a: One cell.
            b: A cell that shares a side with `a`.
            one_way: If True, the step from `b` to `a` is still allowed, like a jump down from a
                ledge. A one-way fence does not block sight.
        """
        a, b = (self.geometry.check_cell(each, "fenced cell") for each in (a, b))
        if side_between(self.geometry, a, b) is None:
            raise InvalidValueError(
                f"{a} and {b} are not neighbours; a fence runs along a side that two cells share."
            )
        fence = Fence(self._layers, a, b, bool(one_way))
        self._layers.add_fence(fence)
        return fence

    def add_link(
        self,
        a: Cell,
        b: Cell,
        *,
        cost: float = 1,
        one_way: bool = False,
        duration: float = 0,
        terrain: str | None = None,
    ) -> Link[Cell]:
        """Join two cells with a link, such as a teleporter. The link works while both are open.

        Args:
            a: One end.
            b: The other end.
            cost: The cost of crossing the whole link.
            one_way: If True, the link leads only from `a` to `b`.
            duration: How many seconds an agent takes to glide from one end to the other.
            terrain: A name, such as "ladder". If a navigator's ``costs`` have this name, that cost
                replaces `cost`. With ``math.inf``, that navigator cannot use the link.
        """
        a, b = self.geometry.check_cell(a, "link end"), self.geometry.check_cell(b, "link end")
        if a == b:
            raise InvalidValueError(
                f"a link from {a} to itself leads nowhere. Give two different cells."
            )
        link = checked_link(self._layers, a, b, cost, one_way, duration, terrain)
        self._layers.add_link(link)
        return link

    def sync(self) -> None:
        """Update the grid now to match the sprites that you gave as its walls.

        `Crowd.update` does this automatically within a quarter of a second. Call `sync` only if
        your game has no crowd, or cannot wait that long.
        """
        if self._layers.watch is not None:
            self._layers.watch.sync()

    def _position(self, cell: Cell) -> int:
        return self._layers.positions([self.geometry.check_cell(cell)])[0]

    def __copy__(self) -> Self:
        """A copy shares nothing: edits to shared arrays would go unseen by the other's readers."""
        return copy.deepcopy(self)

    def __repr__(self) -> str:
        kind = self.geometry.orientation
        return f"<{type(self).__name__} {self.width} x {self.height}, {kind}>"
