"""The things in a map that a rule can pick, and what a rule can do with one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal, NamedTuple

import numpy as np

from navmesh_grid.phrases import quote
from navmesh_grid.tiled.read.model import Brush, Layer, Map, Object, Scopes, Solid, Tile
from navmesh_grid.tiled.read.outlines import UNIT_SQUARE, Points, has_extent
from navmesh_grid.tiled.read.tilesets import object_label


@dataclass(eq=False, slots=True)
class Piece:
    """One object, every use of one tile on one layer, some sprites, or the cells left empty.

    Attributes:
        scopes: Its properties, with all that it inherits but its layer's.
        slots: For a tile, its places in the layer's palette: one for each way it is flipped.
        empty_on: For empty cells, the layers; `layer` is the top one.
        solids: For the game's own sprites, their hit boxes.
    """

    layer: Layer
    class_: str = ""
    scopes: Scopes = ()
    tile: Tile | None = None
    item: Object | None = None
    slots: list[int] = field(default_factory=list)
    empty_on: tuple[Layer, ...] = ()
    solids: Sequence[Solid] = ()

    @property
    def has_extent(self) -> bool:
        return self.item is None or has_extent(self.item)

    @property
    def has_area(self) -> bool:
        return self.has_extent and not (self.item and self.item.shape == "polyline")

    @property
    def shapes(self) -> list[Object]:
        """The collision shapes of its tile."""
        return [shape for shape in self.tile.shapes if has_extent(shape)] if self.tile else []

    @property
    def terrain(self) -> str:
        """The name for the cells whose cost or wall it sets."""
        return self.class_ or self.layer.class_ or self.layer.name

    @property
    def label(self) -> str:
        """What an explanation calls it."""
        if self.item:
            what = object_label(self.item.id, self.item.name)
        elif self.tile:
            what = f"tile {self.tile.id} of {quote(self.tile.tileset)}"
        else:
            what = "an empty cell" if self.empty_on else "a sprite"
        is_shown = self.layer.visible and (self.item is None or self.item.visible)
        layer = f" on layer {quote(self.layer.name)}" * bool(self.layer.name)
        return what + layer + " (hidden)" * (not is_shown)

    def painted(self, brush: Brush) -> str:
        """Return the terrain name for cells whose cost or wall comes from a brush's colour."""
        return brush.class_ or self.class_ or brush.name or self.terrain

    def where(self, tiled: Map) -> str:
        """Return the piece's place in the map, for an error message."""
        place = f"{tiled.file}, layer {quote(self.layer.name)}"
        if self.item:
            return f"{place}, {object_label(self.item.id, self.item.name)}"
        return f"{place}, tile {self.tile.id} of {quote(self.tile.tileset)}" if self.tile else place


class Base(NamedTuple):
    """The middle of the bottom of a tile's picture.

    Attributes:
        size: Its width and height, each in the picture's pixels or as a share of the picture's.
        is_share: For the width and the height, whether that is a share and not pixels.
    """

    size: tuple[float, float]
    is_share: tuple[bool, bool]

    def on(self, tile: Tile) -> Points:
        """Return its corners, in the pixels of a tile's picture."""
        whole = np.array(tile.size)
        size = np.minimum(np.where(self.is_share, whole, 1) * self.size, whole)
        return np.asarray(UNIT_SQUARE * size + (whole - size) * (0.5, 1))


Part = Literal["shapes"] | Base | None


class Pick(NamedTuple):
    """A piece as a whole, or only its collision shapes or its base."""

    piece: Piece
    part: Part = None


class Effect(IntEnum):
    """What a stroke does. On one layer, a later member beats an earlier one."""

    NAME = 0
    COST = 1
    WALL = 2
    OPEN = 3


class Stroke(NamedTuple):
    """One decision about one piece.

    Attributes:
        reason: The selector or default rule behind it, for the report.
        level: Its place in the drawing order, if that is not its layer's.
    """

    pick: Pick
    effect: Effect
    reason: str
    terrain: str = ""
    cost: float = 1.0
    level: int | None = None


def scopes_of(tile: Tile) -> Scopes:
    """Return a tile's properties, then those of the terrain brushes that paint it."""
    painted = tuple(scope for brush in tile.brushes for scope in brush.scopes)
    return tuple(filter(None, tile.scopes + painted))


def pieces_of(tiled: Map) -> list[Piece]:
    """Return the map's tiles and objects, bottom first."""
    pieces: list[Piece] = []
    for layer in tiled.layers:
        by_tile: dict[Tile, Piece] = {}
        for slot, (tile, _) in enumerate(layer.tiles.palette if layer.tiles else ()):
            if tile is not None:
                if tile not in by_tile:
                    by_tile[tile] = Piece(layer, tile.class_, scopes_of(tile), tile)
                by_tile[tile].slots.append(slot)
        pieces += by_tile.values()
        pieces += (
            Piece(layer, item.class_, tuple(filter(None, item.scopes)), item.tile, item)
            for item in layer.objects
        )
        pieces += (Piece(layer, name, scopes, solids=each) for name, scopes, each in layer.added)
    return pieces
