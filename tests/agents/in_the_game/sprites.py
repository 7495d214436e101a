"""Sprites on an open field, and a clock."""

import itertools

import arcade
import numpy as np

from navmesh_grid import (
    AgentState,
    Crowd,
    NavGrid,
    Navigator,
)
from navmesh_grid.arcade import grid_from_sprites

ARRIVED, TILE = AgentState.ARRIVED, 32


def box(x, y, side=20):
    return arcade.SpriteSolidColor(side, side, x, y)


def listed(sprites):
    result = arcade.SpriteList(lazy=True)
    result.extend(sprites)
    return result


def open_field():
    return Navigator(NavGrid(np.ones((9, 15)), cell_size=TILE))


def frames(crowd, seconds, fps=60):
    for _ in range(round(seconds * fps)):
        crowd.update(1 / fps)
        yield


def play(crowd, seconds, fps=60):
    for _ in frames(crowd, seconds, fps):
        pass


def with_player(x, y, **options):
    crowd, player = Crowd(deterministic=True, **options), box(x, y)
    crowd.avoid(player)
    return crowd, player


def two_rooms():
    """Return the walls and the grid of two rooms, with a gap between them at cell (8, 4)."""
    cells = itertools.product(range(16), range(9))
    solid = [(x, y) for x, y in cells if x in (0, 8, 15) or y in (0, 8) if (x, y) != (8, 4)]
    walls = listed(box(TILE * x + 16, TILE * y + 16, TILE) for x, y in solid)
    return walls, grid_from_sprites(walls, (0, 16 * TILE, 0, 9 * TILE))
