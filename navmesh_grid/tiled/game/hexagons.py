"""Lines a hexagonal map up with the sprites that Arcade 4 places by a ``hex_layout``."""

from __future__ import annotations

import numpy as np

from navmesh_grid.errors import MismatchError
from navmesh_grid.phrases import quote
from navmesh_grid.tiled.game.sprites import Frame, Sprites, Tiles
from navmesh_grid.tiled.rasterise.layout import Layout
from navmesh_grid.tiled.read.model import Layer, Map

_CLOSE = 0.01  # Of a tile.
INSTEAD = "Pass the file's path, and place sprites with grid.center_of."


def frame_of(tiled: Map, layers: dict[Layer, tuple[Tiles, Sprites]]) -> Frame:
    """Return the stretch and shift that take Tiled's picture of the map to Arcade's."""
    for layer, (tiles, sprites) in layers.items():
        ids = [tiles.kinds[kind].id for kind in tiles.by_cell[*tiles.cells.T[::-1]]]
        if ids != sprites.tile_ids.tolist():
            raise MismatchError(
                f"{tiled.file}: the sprites of layer {quote(layer.name)} are no longer its tiles. "
                "On hexagons, the loader cannot follow such changes. Load the grid first, and "
                "then edit both the sprites and the grid."
            )
    cells = np.vstack([np.empty((0, 2), int), *(tiles.cells for tiles, _ in layers.values())])
    pixels = Layout(tiled, (1, 1), (0, 0), 1, True).geometry.centers_of(cells)
    if not len(cells) or not np.ptp(pixels, axis=0).all():
        raise MismatchError(
            f"{tiled.file}: the map has too few tiles to work out its hex_layout. {INSTEAD}"
        )
    world = np.vstack([sprites.centers for _, sprites in layers.values()])
    scaling, offset = np.array([np.polyfit(pixels[:, k], world[:, k], 1) for k in (0, 1)]).T
    errors = np.abs(pixels * scaling + offset - world)
    if (scaling <= 0).any() or (errors > _CLOSE * scaling * tiled.tile_size).any():
        lines, which = (
            "columns" if tiled.stagger_x else "rows",
            "even" if tiled.stagger_even else "odd",
        )
        raise MismatchError(
            f"{tiled.file}: its hex_layout gives tiles other neighbours than they have in Tiled, "
            f"where the {which} {lines} are shifted. Arcade always shifts the bottom row and every "
            f"second one above it, and needs a pointy layout of positive size. {INSTEAD}"
        )
    return Frame(tuple(scaling.tolist()), tuple(offset.tolist()))
