"""NavGrid: what the ground costs."""

from __future__ import annotations

import copy
import math
import threading
import weakref
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from navmesh_grid.checks import MAX_COST, MIN_COST, as_cost, as_list, as_number, as_point
from navmesh_grid.edits import Changes, Link, Obstacle
from navmesh_grid.errors import InvalidTypeError, InvalidValueError, OutOfBoundsError
from navmesh_grid.geometry import Cell, Geometry, Point
from navmesh_grid.layers import GROUND, WALL, Legend, as_costs, as_table, read_text

__all__ = ["NavGrid"]

_GROUND_ID, _WALL_ID = 0, 1
_MAX_TERRAINS = 65536


class NavGrid:
    """A cost and a terrain name for each cell, and where the cells lie in the world.

    Args:
        costs: Rows of costs, top row first, copied. ``math.inf`` is a wall.
        cell_size: A cell's size in world units: one number, or (width, height).
        offset: The world point of the map's bottom-left corner.
        terrain: Rows of terrain names. By default walls are "wall" and the rest "ground".

    Examples:
        >>> grid = NavGrid([[1, 5], [1, math.inf]], cell_size=32)
        >>> grid.cost_at((1, 0)), grid.center_of((1, 0))
        (5.0, (48.0, 48.0))
    """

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
            as_number(length, "cell_size", 1e-6, 1e6)
            as_number(shift, "offset", -1e8 * length, 1e8 * length)  # Or cells would blur together.
        height, width = table.shape
        self._start(Geometry.orthogonal(width, height, size, offset), table)
        if terrain is not None:
            names = as_table(terrain, "terrain")
            if names.shape != table.shape:
                raise InvalidValueError(
                    f"terrain has shape {names.shape} and costs {table.shape}; they must match."
                )
            for y, row in enumerate(names):
                self._terrain[y] = [self._terrain_id(name) for name in row.tolist()]

    def _start(self, geometry: Geometry, costs: NDArray[np.float64]) -> None:
        """Set every field, taking ownership of checked `costs`."""
        self._geometry = geometry
        self._costs = costs
        self._terrain = np.isinf(costs).astype(np.uint16)
        self._names = [GROUND, WALL]
        self._ids = {GROUND: _GROUND_ID, WALL: _WALL_ID}
        # Per cell, a bit for each direction in geometry.STEPS that a fence forbids.
        self._fences: NDArray[np.uint8] | None = None
        # Per covered cell, by flat position: its obstacles, and the ground's cost under them.
        self._obstacles: dict[int, list[Obstacle]] = {}
        self._covered: dict[int, float] = {}
        self._links: dict[Link, None] = {}
        self._version = 0
        self._lock = threading.RLock()
        self._readers: weakref.WeakSet[Changes] = weakref.WeakSet()

    def _name_cells(self, indexes: NDArray[Any], names: Sequence[str]) -> None:
        """Name every cell of a new grid, from a table of indexes into `names`."""
        self._terrain = np.array([self._terrain_id(name) for name in names], np.uint16)[indexes]

    @staticmethod
    def from_walls(mask: ArrayLike, **options: Any) -> NavGrid:
        """Make a grid of cost 1 with a wall wherever `mask` is truthy.

        Args:
            mask: Rows of values, top row first.
            **options: ``cell_size``, ``offset`` and ``terrain``, as for `NavGrid`.
        """
        table = as_table(mask, "mask")
        if table.dtype.kind in "US":
            raise InvalidTypeError("mask holds text. For a drawn map use NavGrid.from_text.")
        return NavGrid(np.where(table.astype(bool), math.inf, 1.0), **options)

    @staticmethod
    def from_text(text: str, *, legend: Legend | None = None, **options: Any) -> NavGrid:
        """Make a grid from a drawing: ``#`` is a wall, ``.`` costs 1 and a digit costs itself.

        Args:
            text: One row a line. Space around rows is ignored unless the legend defines it.
            legend: More characters, each a cost or a (cost, terrain name) pair.
            **options: ``cell_size``, ``offset`` and ``terrain``, as for `NavGrid`.
        """
        costs, indexes, names = read_text(text, legend)
        grid = NavGrid(costs, **options)
        if options.get("terrain") is None:
            grid._name_cells(indexes, names)
        return grid

    @property
    def width(self) -> int:
        """Cells across."""
        return self._geometry.width

    @property
    def height(self) -> int:
        """Cells down."""
        return self._geometry.height

    @property
    def origin(self) -> Cell:
        """The cell stored at ``[0, 0]``: (0, 0) except on an infinite map."""
        return self._geometry.origin

    @property
    def geometry(self) -> Geometry:
        """The orientation, cell shape and world bounds."""
        return self._geometry

    @property
    def costs(self) -> NDArray[np.float64]:
        """The present costs, indexed ``[y, x]``: a read-only view that follows edits."""
        return np.lib.stride_tricks.as_strided(self._costs, writeable=False)

    @property
    def terrains(self) -> tuple[str, ...]:
        """Every terrain name that the grid knows."""
        return tuple(self._names)

    @property
    def links(self) -> tuple[Link, ...]:
        """The links in place, oldest first."""
        return tuple(self._links)

    @property
    def version(self) -> int:
        """A number that grows with each edit, for telling when to redraw."""
        return self._version

    def __contains__(self, cell: Cell) -> bool:
        try:
            self._geometry.check_cell(cell)
        except OutOfBoundsError:
            return False
        return True

    def cost_at(self, cell: Cell) -> float:
        """Return the cost of entering a cell: ``math.inf`` for a wall or an obstacle."""
        return float(self._costs.item(self._position(cell)))

    def terrain_at(self, cell: Cell) -> str:
        """Return a cell's terrain name, or that of the newest named obstacle on it."""
        position = self._position(cell)
        for obstacle in reversed(self._obstacles.get(position, ())):
            if obstacle.terrain is not None:
                return obstacle.terrain
        return self._names[int(self._terrain.item(position))]

    def cell_at(self, point: Point) -> Cell:
        """Return the cell at a world point. Off the map it is not ``in`` the grid."""
        return self._geometry.cell_at(as_point(point))

    def center_of(self, cell: Cell) -> Point:
        """Return the world point at the middle of a cell."""
        return self._geometry.center_of(self._geometry.check_cell(cell))

    def add_terrain(self, name: str) -> None:
        """Make a terrain name known before any cell has it, so that navigators may price it."""
        with self._lock:
            self._terrain_id(name)

    def set_cost(self, cell: Cell, cost: float, *, terrain: str | None = None) -> None:
        """Change the ground of one cell. See `set_costs`."""
        self.set_costs([cell], cost, terrain=terrain)

    def set_costs(
        self, cells: Iterable[Cell], cost: float | Iterable[float], *, terrain: str | None = None
    ) -> None:
        """Change the ground of many cells: all of them or, on an error, none.

        Args:
            cells: The cells. Under an obstacle the change shows once that is removed.
            cost: One cost for all, or one for each.
            terrain: Their new name. By default a cell keeps its name, except that "ground" and
                "wall" follow the cost.
        """
        checked = self._check_cells(cells)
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
        positions = self._positions(checked)
        with self._lock:
            named = None if terrain is None else self._terrain_id(terrain)
            present, names = self._costs.reshape(-1), self._terrain.reshape(-1)
            for position, each in zip(positions, costs, strict=True):
                if position in self._covered:
                    self._covered[position] = each
                else:
                    present[position] = each
                if named is not None:
                    names[position] = named
                elif names.item(position) in (_GROUND_ID, _WALL_ID):
                    names[position] = _WALL_ID if each == math.inf else _GROUND_ID
            self._announce(positions)

    def add_obstacle(self, cells: Iterable[Cell], *, terrain: str | None = None) -> Obstacle:
        """Block cells until the obstacle is removed. Obstacles may overlap.

        Args:
            cells: The cells to block.
            terrain: A name, such as "door", that a navigator's ``costs`` can price. With none,
                the obstacle stops every navigator.
        """
        checked = tuple(dict.fromkeys(self._check_cells(cells)))
        positions = self._positions(checked)
        with self._lock:
            if terrain is not None:
                self._terrain_id(terrain)
            obstacle, present = Obstacle(self, checked, terrain), self._costs.reshape(-1)
            for position in positions:
                self._covered.setdefault(position, present.item(position))
                self._obstacles.setdefault(position, []).append(obstacle)
                present[position] = math.inf
            self._announce(positions)
        return obstacle

    def add_world_obstacle(
        self, left: float, right: float, bottom: float, top: float, *, terrain: str | None = None
    ) -> Obstacle:
        """Block each cell that a world rectangle overlaps; the part off the map is ignored.

        The edges come in Arcade's order, so ``grid.add_world_obstacle(*rect.lrbt)`` works.
        """
        left, bottom = as_point((left, bottom), "(left, bottom)")
        right, top = as_point((right, top), "(right, top)")
        if left > right or bottom > top:
            raise InvalidValueError(
                f"left {left:g}, right {right:g}, bottom {bottom:g}, top {top:g} is inside out; "
                "give the edges in that order."
            )
        cells = self._geometry.cells_under(left, bottom, right, top)
        return self.add_obstacle(cells.tolist(), terrain=terrain)

    def add_link(self, a: Cell, b: Cell, *, cost: float = 1, one_way: bool = False) -> Link:
        """Join two cells by a hop, which works while both are open.

        Args:
            a: One end.
            b: The other end.
            cost: The cost of the whole hop.
            one_way: Lead only from `a` to `b`.
        """
        a, b = self._geometry.check_cell(a, "link end"), self._geometry.check_cell(b, "link end")
        if a == b:
            raise InvalidValueError(f"a link from {a} to itself leads nowhere; give two cells.")
        cost = as_number(cost, f"the cost of the link from {a} to {b}", MIN_COST, MAX_COST)
        link = Link(self, a, b, cost, bool(one_way))
        with self._lock:
            self._links[link] = None
            self._announce((), links=True)
        return link

    def _remove_obstacle(self, obstacle: Obstacle) -> None:
        with self._lock:
            if not obstacle.active:
                return
            obstacle._active = False
            positions, present = self._positions(obstacle.cells), self._costs.reshape(-1)
            for position in positions:
                self._obstacles[position].remove(obstacle)
                if not self._obstacles[position]:
                    del self._obstacles[position]
                    present[position] = self._covered.pop(position)
            self._announce(positions)

    def _remove_link(self, link: Link) -> None:
        with self._lock:
            if link in self._links:
                del self._links[link]
                self._announce((), links=True)

    def _watch(self) -> Changes:
        """Return a record of all edits from now on, kept only as long as the caller keeps it."""
        changes = Changes(self._costs.size)
        with self._lock:
            self._readers.add(changes)
        return changes

    def _announce(self, positions: Collection[int], *, links: bool = False) -> None:
        self._version += 1
        for changes in self._readers:
            changes.note(positions, links)

    def _check_cells(self, cells: Iterable[Cell], what: str = "cells") -> list[Cell]:
        listed = as_list(cells, what, "cells")
        if listed and isinstance(listed[0], int):
            raise InvalidTypeError(f"{what} is {cells!r}; for one cell write [{cells!r}].")
        return [self._geometry.check_cell(cell, what[:-1]) for cell in listed]

    def _position(self, cell: Cell) -> int:
        return self._positions([self._geometry.check_cell(cell)])[0]

    def _positions(self, cells: Iterable[Cell]) -> list[int]:
        (left, top), width = self.origin, self.width
        return [(y - top) * width + x - left for x, y in cells]

    def _terrain_id(self, name: str) -> int:
        if not isinstance(name, str):
            raise InvalidTypeError(f"terrain {name!r} is not a name; it must be a string.")
        if name not in self._ids:
            if len(self._names) == _MAX_TERRAINS:
                raise InvalidValueError(f"a grid is limited to {_MAX_TERRAINS:,} terrain names.")
            self._ids[name] = len(self._names)
            self._names.append(name)
        return self._ids[name]

    def __getstate__(self) -> dict[str, Any]:
        """Take a snapshot, since another thread may edit the grid while it is being written out."""
        with self._lock:
            state = vars(self).copy()
            for key in ("_costs", "_terrain", "_names", "_ids", "_covered", "_links"):
                state[key] = state[key].copy()
            state["_obstacles"] = {cell: stack.copy() for cell, stack in self._obstacles.items()}
        del state["_lock"], state["_readers"]
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.RLock(), _readers=weakref.WeakSet())

    def __copy__(self) -> Self:
        """A copy shares nothing: edits to shared arrays would go unseen by the other's readers."""
        return copy.deepcopy(self)

    def __repr__(self) -> str:
        kind = self._geometry.orientation
        return f"<{type(self).__name__} {self.width} x {self.height}, {kind}>"
