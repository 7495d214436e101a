"""Arcade's two A* names, with its barriers, moves and results, but no limit on the search."""

from __future__ import annotations

import math
import weakref
from typing import Any

import arcade
import numpy as np

from navmesh_grid.checks import MAX_CELLS, as_number, as_point
from navmesh_grid.errors import InvalidTypeError, InvalidValueError, OutOfBoundsError
from navmesh_grid.grid import NavGrid
from navmesh_grid.navigator import Navigator

__all__ = ["AStarBarrierList", "astar_calculate_path"]

_DIAGONAL = 1.42  # What Arcade charges.


class AStarBarrierList(arcade.AStarBarrierList):
    """The grid points where a sprite would touch a wall. Grid points are `grid_size` apart.

    This class takes the same arguments as ``arcade.AStarBarrierList``, and has the same attributes.
    """

    def __init__(
        self,
        moving_sprite: arcade.Sprite,
        blocking_sprites: arcade.SpriteSequence[arcade.BasicSprite],
        grid_size: int,
        left: int,
        right: int,
        bottom: int,
        top: int,
    ) -> None:
        as_number(grid_size, "grid_size", 1e-9, 1e9)
        as_point((left, right), "(left, right)")
        as_point((bottom, top), "(bottom, top)")
        super().__init__(moving_sprite, blocking_sprites, grid_size, left, right, bottom, top)

    def recalculate(self) -> None:
        """Find the barriers again, after the walls have changed."""
        _shape_of(self)
        sprite, size = self.moving_sprite, self.grid_size
        home, barriers = sprite.position, set[tuple[int, int]]()
        try:
            sprite.position = (0, 0)
            left, right, bottom, top = sprite.left, sprite.right, sprite.bottom, sprite.top
            for wall in self.blocking_sprites:
                if wall is sprite or not wall.hit_box.points:
                    continue
                xs = _span(wall.left - right, wall.right - left, size, self.left, self.right)
                ys = _span(wall.bottom - top, wall.top - bottom, size, self.bottom, self.top)
                for x, y in {(x, y) for x in xs for y in ys} - barriers:
                    sprite.position = (int(x * size), int(y * size))
                    if arcade.check_for_collision(sprite, wall):
                        barriers.add((x, y))
        finally:
            sprite.position = home
        self.barrier_list = sorted(barriers)  # type: ignore[assignment]
        _mazes[self] = _Maze(self)


class _Maze:
    """A barrier list as a grid, inside a ring of walls from which a start may step in.

    Attributes:
        xs: With `ys`, the pixel of each column and row.
    """

    def __init__(self, barriers: Any) -> None:
        self.layout, self.barriers = _layout_of(barriers), barriers.barrier_list.copy()
        size, left, right, bottom, top = self.layout
        walls = np.ones(_shape_of(barriers), bool)
        walls[1:-1, 1:-1] = False
        cells = np.array(list(self.barriers), np.int64).reshape(-1, 2) - (left - 1, bottom - 1)
        cells = cells[((cells >= 0) & (cells < walls.shape[::-1])).all(axis=1)]
        walls[cells[:, 1], cells[:, 0]] = True
        self.xs = [int(x * size) for x in range(left - 1, right + 2)]
        self.ys = [int(y * size) for y in range(bottom - 1, top + 2)]
        grid = NavGrid.from_walls(walls)
        self.straight = Navigator(grid, diagonals="never", cache_size=0)
        self.diagonal = Navigator(grid, diagonals="always", diagonal_cost=_DIAGONAL, cache_size=0)


_mazes: weakref.WeakKeyDictionary[arcade.AStarBarrierList, _Maze] = weakref.WeakKeyDictionary()


def astar_calculate_path(
    start_point: arcade.types.Point2,
    end_point: arcade.types.Point2,
    astar_barrier_list: arcade.AStarBarrierList,
    diagonal_movement: bool = True,
) -> list[arcade.types.Point2] | None:
    """Return the shortest path as a list of points, or None if there is no path.

    The path includes both ends. Each coordinate is a multiple of the grid size.

    Args:
        start_point: Where the path starts.
        end_point: Where the path ends.
        astar_barrier_list: An `AStarBarrierList` from this module, or from Arcade.
        diagonal_movement: Whether to allow diagonal steps, which may pass between two barriers.
    """
    barriers = astar_barrier_list
    if not isinstance(barriers, arcade.AStarBarrierList):
        raise InvalidTypeError(
            f"astar_barrier_list is a {type(barriers).__name__}; it must be an AStarBarrierList."
        )
    size, left, _, bottom, _ = layout = _layout_of(barriers)
    (x, y), (to_x, to_y) = as_point(start_point, "start_point"), as_point(end_point, "end_point")
    start = int(x // size) - left + 1, int(y // size) - bottom + 1
    goal = int(to_x // size) - left + 1, int(to_y // size) - bottom + 1
    if start == goal:
        return [(int(x // size * size), int(y // size * size))]
    maze = _mazes.get(barriers)
    # Games edit the list in place, so only comparing it shows that the grid is still right.
    if maze is None or maze.layout != layout or maze.barriers != barriers.barrier_list:
        maze = _mazes[barriers] = _Maze(barriers)
    try:
        path = (maze.diagonal if diagonal_movement else maze.straight).find_path(start, goal)
    except OutOfBoundsError:
        return None
    if path is None:
        return None
    xs, ys, numbers = maze.xs, maze.ys, iter(path.array.reshape(-1).data)
    return [(xs[column], ys[next(numbers)]) for column in numbers]


def _layout_of(barriers: arcade.AStarBarrierList) -> tuple[float, int, int, int, int]:
    return barriers.grid_size, barriers.left, barriers.right, barriers.bottom, barriers.top


def _shape_of(barriers: arcade.AStarBarrierList) -> tuple[int, int]:
    rows = max(barriers.top - barriers.bottom + 1, 0) + 2
    columns = max(barriers.right - barriers.left + 1, 0) + 2
    if rows * columns > MAX_CELLS:
        raise InvalidValueError(
            f"the barrier list would have {columns:,} x {rows:,} nodes, and a grid is limited to "
            f"{MAX_CELLS:,}. Give a larger grid_size or a smaller playing field."
        )
    return rows, columns


def _span(low: float, high: float, size: float, first: int, last: int) -> range:
    """Return the nodes, from `first` to `last`, whose pixel may be between `low` and `high`."""
    return range(max(math.ceil((low - 1) / size), first), min(int((high + 1) // size), last) + 1)
