"""Sprites as walls, and as obstacles that move."""

from __future__ import annotations

import math
import statistics
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any

import arcade
import numpy as np

from navmesh_grid.checks import MAX_CELLS, as_cost, as_number, as_point, describe
from navmesh_grid.errors import InvalidTypeError, InvalidValueError
from navmesh_grid.geometry import Point
from navmesh_grid.grid import NavGrid, Obstacle
from navmesh_grid.sprite_types import Solids
from navmesh_grid.strict import Strict, Uncopyable, internals
from navmesh_grid.tiled.game.blockers import Blockers
from navmesh_grid.tiled.game.cutter import Cutter
from navmesh_grid.tiled.game.solids import corners_of_sprite
from navmesh_grid.tiled.game.sprite_grid import sprite_grid
from navmesh_grid.tiled.rasterise.raster import Coverage

__all__ = ["SpriteObstacles", "grid_from_sprites"]

Sprites = Iterable[arcade.BasicSprite]

_SLACK = 1e-6  # An overlap of less than this share of a cell's width is a rounding error.


def grid_from_sprites(
    walls: Solids,
    bounds: arcade.types.Rect | tuple[float, float, float, float],
    *,
    cell_size: float | Point | None = None,
    costs: Mapping[Any, float] | Iterable[tuple[Sprites, float]] = (),
) -> NavGrid:
    """Make a grid for a game that has no Tiled map.

    Agents walk around the hit boxes of the walls. For methods that work with cells, such as
    ``find_path``, a sprite blocks each cell that its hit box overlaps. The cells are lined up with
    the walls, so a wall tile blocks only its own cell.

    Args:
        walls: A sprite list or a physics engine, or several of them. The grid keeps up with changes
            to the walls.
        bounds: The area of the game: a ``Rect`` such as ``window.rect``, or (left, right, bottom,
            top).
        cell_size: One number, or (width, height). The default is the most common size of the walls.
        costs: Sprite lists, each with the cost of the ground under its sprites. Where sprites
            overlap, the later list wins.
    """
    blockers = Blockers(walls, "walls")
    sprites = [*blockers.sprites, *filter(None, blockers.solid_shapes.values())]
    edges: Any = getattr(bounds, "lrbt", bounds)
    if not isinstance(edges, Sequence) or len(edges) != 4:
        raise InvalidTypeError(
            f"bounds is {describe(bounds)}; give a Rect or (left, right, bottom, top)."
        )
    (left, right), (bottom, top) = as_point(edges[:2], "bounds"), as_point(edges[2:], "bounds")
    if cell_size is None:
        if not sprites:
            raise InvalidValueError(
                "there are no walls, so the size of a cell is not known. Give a cell_size."
            )
        cell_size = statistics.mode((abs(each.width), abs(each.height)) for each in sprites)
    size = as_point(cell_size if np.ndim(cell_size) else (cell_size, cell_size), "cell_size")
    x, columns = _lay_out(left, right, size[0], [s.center_x - abs(s.width) / 2 for s in sprites])
    y, rows = _lay_out(bottom, top, size[1], [s.center_y - abs(s.height) / 2 for s in sprites])
    if columns < 1 or rows < 1:
        raise InvalidValueError(
            f"bounds {tuple(edges)} hold no cell. Give them in the order (left, right, bottom, "
            "top)."
        )
    if columns * rows > MAX_CELLS:
        raise InvalidValueError(
            f"the grid would have {columns:,} x {rows:,} cells, and a grid is limited to "
            f"{MAX_CELLS:,}. Give a larger cell_size."
        )
    priced = costs.items() if isinstance(costs, Mapping) else costs
    layers = [(Blockers(each, "costs"), as_cost(cost, "a list's cost")) for each, cost in priced]
    return sprite_grid((columns, rows), size, (x, y), blockers, layers)


class SpriteObstacles(Strict, Uncopyable):
    """Keeps an obstacle under each sprite of a list, as sprites are added, moved or removed.

    The obstacles also follow sprites that turn. Agents walk around the hit boxes of the sprites.
    For methods that work with cells, such as ``find_path``, a sprite blocks each cell that its hit
    box overlaps.

    Args:
        grid: The map.
        sprites: A sprite list, or any other collection that the game keeps up to date.
        terrain: A name, such as "door", that a navigator's ``costs`` can give a cost to. The
            sprites may also be walls of the grid, like doors that stop the player.
    """

    def __init__(self, grid: NavGrid, sprites: Sprites, *, terrain: str | None = None) -> None:
        if not isinstance(grid, NavGrid):
            raise InvalidTypeError(f"grid is a {type(grid).__name__}; it must be a NavGrid.")
        if not hasattr(sprites, "__len__"):
            raise InvalidTypeError(f"sprites is {describe(sprites)}; give a sprite list.")
        Blockers(sprites, "sprites")
        if terrain is not None:
            grid.add_terrain(terrain)
        self._grid, self._sprites, self._terrain = grid, sprites, terrain
        self._placed: dict[arcade.BasicSprite, tuple[Any, Obstacle | None]] = {}
        self._claim = _Claim(self._placed)
        self._cutter = Cutter(internals(grid), Coverage.ANY, _SLACK)
        self.update()

    def update(self) -> None:
        """Update the obstacles to match the sprites.

        `NavGrid.version` grows only if a sprite now covers different cells.
        """
        present = {sprite: sprite.hit_box.get_adjusted_points() for sprite in self._sprites}
        changed = {
            sprite: self._cutter.cut(corners_of_sprite(sprite))
            for sprite, pose in present.items()
            if sprite not in self._placed or pose != self._placed[sprite][0]
        }
        layers, width = internals(self._grid), self._grid.width
        for sprite, shape in changed.items():
            (left, top), (_, old) = self._grid.origin, self._placed.get(sprite, (None, None))
            cells = tuple(sorted((left + at % width, top + at // width) for at in shape.cells))
            shape.owner = sprite
            with layers.lock:
                new = old
                if cells != (old.cells if old else ()):
                    new = self._grid.add_obstacle(cells, terrain=self._terrain) if cells else None
                    if old:
                        old.remove()
                self._placed[sprite] = present[sprite], new
                if new:
                    layers.reshape(new, shape)
        self._lift([sprite for sprite in self._placed if sprite not in present])
        if changed and self._terrain is not None and layers.watch is not None:
            layers.watch.leave_out(self._claim, changed)

    def remove(self) -> None:
        """Take all the obstacles off the grid, until the next `update`."""
        self._lift(list(self._placed))

    def _lift(self, sprites: list[arcade.BasicSprite]) -> None:
        for sprite in sprites:
            if obstacle := self._placed.pop(sprite)[1]:
                obstacle.remove()


class _Claim:
    """The sprites that count as obstacles, and not as walls, for as long as this object exists."""

    def __init__(self, sprites: Container[Any]) -> None:
        self._sprites = sprites

    def __contains__(self, sprite: object) -> bool:
        return sprite in self._sprites


def _lay_out(low: float, high: float, size: float, edges: list[float]) -> tuple[float, int]:
    """Return the start and count of the cells in a span, lined up with the most common edge."""
    as_number(size, "cell_size", 1e-9, 1e9)
    phase = statistics.mode(round(edge % size, 6) % size for edge in edges or [low])
    first, end = (math.floor((bound - phase) / size + 0.5) for bound in (low, high))
    return phase + first * size, end - first
