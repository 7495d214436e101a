"""A grid of sprites alone, drawn as if they were the walls and costs of an empty map."""

from __future__ import annotations

import math
from pathlib import Path

from navmesh_grid.geometry import Point
from navmesh_grid.grid import NavGrid
from navmesh_grid.grid.tables import WALL
from navmesh_grid.strict import internals
from navmesh_grid.tiled.game.blockers import Blockers
from navmesh_grid.tiled.game.solids import solids_of
from navmesh_grid.tiled.game.sprite_walls import SpriteWalls
from navmesh_grid.tiled.game.walls import Home, sprite_layer
from navmesh_grid.tiled.rasterise.layout import Layout
from navmesh_grid.tiled.rasterise.painter import Painter
from navmesh_grid.tiled.rasterise.raster import Coverage
from navmesh_grid.tiled.read.model import Box, Map
from navmesh_grid.tiled.read.pieces import Effect, Pick, Piece, Stroke

_PIXELS = 1024  # The side of a tile of the empty map. A large tile keeps the slack small.


def sprite_grid(
    size: tuple[int, int],
    cell_size: Point,
    offset: Point,
    walls: Blockers,
    priced: list[tuple[Blockers, float]],
) -> NavGrid:
    """Make a grid that follows some walls, over layers that each have a cost, bottom first."""
    empty = Map(
        file=Path("grid_from_sprites"),
        orientation="orthogonal",
        size=size,
        box=Box(0, 0, *size),
        tile_size=(_PIXELS, _PIXELS),
        stagger_x=False,
        stagger_even=False,
        hex_side=0,
        skew=(0.0, 0.0),
        layers=[],
    )
    layout = Layout(empty, (cell_size[0] / _PIXELS, cell_size[1] / _PIXELS), offset, 1, True)
    strokes = []
    for level, (held, cost) in enumerate(priced):
        piece = Piece(sprite_layer("", level), solids=solids_of(held.sprites, held.solid_shapes))
        strokes.append(
            Stroke(Pick(piece), Effect.WALL if cost == math.inf else Effect.COST, "", "", cost)
        )
    painter = Painter(layout, Coverage.ANY)
    painting, home = painter.paint(strokes), Home(len(strokes), WALL)
    grid = NavGrid(painting.costs[painting.owners], cell_size=cell_size, offset=offset)
    painting.finish(layers := internals(grid), layout)
    layers.watch = SpriteWalls(layers, walls, painter, painting, lambda sprite: home)
    return grid
