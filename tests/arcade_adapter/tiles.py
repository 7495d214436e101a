"""Sprites for the adapter's tests."""

import arcade
import numpy as np


def tile(position, width=32, height=None):
    """Return a sprite whose hit box is its whole rectangle."""
    return arcade.SpriteSolidColor(width, height or width, *position)


def sprite_list(sprites=()):
    sprites_in_list = arcade.SpriteList(use_spatial_hash=True, spatial_hash_cell_size=32, lazy=True)
    sprites_in_list.extend(sprites)
    return sprites_in_list


def wall_tiles(grid):
    rows, columns = np.nonzero(np.isinf(grid.costs))
    return sprite_list(tile(grid.center_of(cell)) for cell in zip(columns, rows, strict=True))
