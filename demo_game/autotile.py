"""Which tile of terrain.png joins a cell to its neighbours.

The map maker lays the tileset out by this, and scenes that let the player paint look tiles up.
"""

from __future__ import annotations

from collections.abc import Callable

TILE = 32
"""A tile's side in pixels."""

COLUMNS = 16
"""Tiles across the tileset."""

TERRAINS = ("road", "mud", "water", "wall", "hedge", "paving", "crops")
"""The terrains that join up, in the tileset's order."""

AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
"""A cell's neighbours, clockwise from the top as in Tiled's Wang ids. Bit i of a join is one."""

TILES_EACH = 3 * COLUMNS
"""The tile ids set aside for each terrain."""


def _without_lone_corners(join: int) -> int:
    """A corner shows only if both edges beside it are joined too."""
    for corner in (1, 3, 5, 7):
        if not join >> (corner - 1) & join >> (corner + 1) % 8 & 1:
            join &= ~(1 << corner)
    return join


JOINS = sorted({_without_lone_corners(join) for join in range(256)})
"""The 47 joins that look different."""


def tile_id(terrain: str, cell: tuple[int, int], joins: Callable[[tuple[int, int]], bool]) -> int:
    """Return the tile for a cell of `terrain`, given a test for the cells that it joins."""
    x, y = cell
    join = sum(joins((x + dx, y + dy)) << bit for bit, (dx, dy) in enumerate(AROUND))
    return TERRAINS.index(terrain) * TILES_EACH + JOINS.index(_without_lone_corners(join))
