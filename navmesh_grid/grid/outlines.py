"""Outlines: the true shapes of a grid's walls and obstacles, which cells can only approximate."""

from __future__ import annotations

import copy
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.grid.edit_log import EditLog
from navmesh_grid.grid.figures import Figures
from navmesh_grid.grid.handles import Obstacle
from navmesh_grid.kernels.inlined import polygons

MOST_TILES = 1024 * 1024
"""On a larger map the nodes that bodies plan by would be too far apart to find a door."""

_MOST_NUMBERS = 2**30

Ring = tuple[float, ...]
"""The world x and y of each corner of a polygon, in turn."""


@dataclass(eq=False, slots=True)
class Collider:
    """A sprite's hit box, cut up by cell.

    Attributes:
        cells: The positions of the cells that it covers enough of to block.
        pieces: By position, its part of each cell that it touches, or None if it fills the cell. It
            is absent from any other cell.
        number: A number that no other polygon has. Every line has the number ``polygons.FENCE``.
        terrain: The name by which a navigator may let its unit through.
        rank: Of the walls on a cell, the one with the highest rank names it.
        owner: The game's sprite or Pymunk shape. A copy has none.
        layer: The name of the map's layer that the sprite is on, if any.
    """

    cells: set[int]
    pieces: dict[int, Ring | None]
    number: int
    terrain: str = ""
    rank: int = 0
    owner: Any = None
    layer: str | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        kept = self.cells, self.pieces, self.number, self.terrain, self.rank
        return Collider, (*kept, None, self.layer)


class Outlines:
    """The shapes in each cell, by the cell's position. Only the grid's own edits change these.

    Attributes:
        figures: The shapes and fences that were drawn on the map, if any.
        are_kept: False on a map that is too large or intricate, where all walls are whole cells.
        repainted: The cells whose ground the game has set. No figure makes one of those a wall.
        colliders: By cell, the wall sprites that touch it.
        beneath: For each cell that those sprites block, the cost and name index of its own ground.
        shapes: The hit boxes of the obstacles that have one.
        partial: The cells that a collider, or such an obstacle, covers in part.
        log: The cells whose outlines may have changed.
    """

    def __init__(self, cell_count: int) -> None:
        self.figures: Figures | None = None
        self.are_kept = cell_count <= MOST_TILES
        self.repainted: set[int] = set()
        self.colliders: dict[int, tuple[Collider, ...]] = {}
        self.beneath: dict[int, tuple[float, int]] = {}
        self.shapes: dict[Obstacle, Collider] = {}
        self.partial: set[int] = set()
        self.log = EditLog(cell_count)
        self._cell_count, self._numbered = cell_count, 0

    @property
    def is_in_use(self) -> bool:
        return bool(self.figures or self.colliders or self.shapes)

    def new_number(self) -> int:
        """Return the number for a new collider."""
        self._numbered = (self._numbered + 1) % _MOST_NUMBERS
        return polygons.FENCE - 1 - self._numbered

    def beside_figure(self, position: int) -> tuple[float, int] | None:
        """Return the cost and name of the ground in a cell that only a figure makes a wall."""
        if self.figures is None or position in self.repainted:
            return None
        return self.figures.beside.get(position)

    def drawn_in(self, position: int) -> NDArray[np.intp]:
        """Return the indexes of a cell's segments among the figures' pieces."""
        assert self.figures is not None
        drawn = self.figures.pieces
        segments = np.arange(*drawn.positions.searchsorted((position, position + 1)))
        if position in self.repainted and position in self.figures.beside:
            return np.asarray(segments[drawn.polygons[segments] == polygons.FENCE])
        return segments

    def piece_of(self, obstacle: Obstacle, position: int) -> Ring | None:
        """Return the part of a cell that an obstacle covers, or None if that is the whole cell."""
        shape = self.shapes.get(obstacle)
        return None if shape is None else shape.pieces.get(position)

    def copy(self) -> Outlines:
        twin = copy.copy(self)
        for name in ("repainted", "colliders", "beneath", "shapes", "partial"):
            setattr(twin, name, getattr(self, name).copy())
        twin.log = EditLog(self._cell_count, self.log.version)
        return twin
