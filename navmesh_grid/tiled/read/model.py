"""The map as navigation sees it, whichever syntax and version it was saved in.

Lengths are Tiled's pixels, with y downward. Templates and tile ids are already resolved.
"""

from __future__ import annotations

import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.geometry import Point

if sys.version_info >= (3, 14):
    from compression import zstd as zstd
else:
    from backports import zstd as zstd

Scopes = tuple[dict[str, Any], ...]
"""A thing's own properties, then each set that it inherits. The first to have a name wins."""

Shape = Literal["rectangle", "ellipse", "capsule", "polygon", "polyline", "point", "text", "tile"]

FLIP_X, FLIP_Y, FLIP_DIAGONAL, TURN_120 = 8, 4, 2, 1
"""The four top bits of a tile id, shifted down. On hexagons `FLIP_DIAGONAL` turns by 60 degrees."""


class Box(NamedTuple):
    """A rectangle of tiles."""

    x: int
    y: int
    width: int
    height: int

    def within(self, outer: Box) -> tuple[slice, slice]:
        """Return the rows and columns of this box in an array that covers `outer`."""
        x, y = self.x - outer.x, self.y - outer.y
        return slice(y, y + self.height), slice(x, x + self.width)


@dataclass(eq=False, slots=True)
class Brush:
    """A terrain brush colour."""

    name: str
    class_: str
    scopes: Scopes


@dataclass(eq=False, slots=True)
class Drawing:
    """How a tileset's images are placed.

    Attributes:
        offset: Added to the position of each image.
        anchor: The point of a tile object that its x and y give, as fractions of its size.
        fit_grid: Whether tiles on a tile layer are scaled to the map's tile size.
        keep_aspect: Whether scaling keeps an image's proportions.
        isometric_grid: The grid on which collision shapes were drawn, where that is isometric.
    """

    offset: Point
    anchor: Point | None
    fit_grid: bool
    keep_aspect: bool
    isometric_grid: Point | None


@dataclass(eq=False, slots=True)
class Tile:
    tileset: str
    id: int
    size: Point
    drawing: Drawing
    class_: str = ""
    scopes: Scopes = ({},)
    shapes: tuple[Object, ...] = ()
    brushes: tuple[Brush, ...] = ()


@dataclass(eq=False, slots=True)
class Object:
    """An object on a layer, or a collision shape on a tile."""

    id: int = 0
    name: str = ""
    class_: str = ""
    scopes: Scopes = ()
    shape: Shape = "rectangle"
    position: Point = (0.0, 0.0)
    size: Point = (0.0, 0.0)
    rotation: float = 0.0
    vertices: tuple[Point, ...] = ()
    visible: bool = True
    tile: Tile | None = None
    flips: int = 0


class TileTable:
    """Which tile is in each cell of a layer.

    The cells are held compressed, so that a map of many large layers needs room for only one.

    Attributes:
        box: The cells that it covers.
        palette: Each distinct tile with its flips. None is the empty cell.
    """

    def __init__(
        self, box: Box, palette: list[tuple[Tile | None, int]], slots: NDArray[Any]
    ) -> None:
        self.box, self.palette = box, palette
        self._type = slots.dtype
        self._packed = zstd.compress(slots.tobytes(), 1)

    def slots(self) -> NDArray[Any]:
        """Return each cell's index into `palette`."""
        flat = np.frombuffer(zstd.decompress(self._packed), self._type)
        return flat.reshape(self.box.height, self.box.width)


@dataclass(eq=False, slots=True)
class Layer:
    """A layer or a group.

    Attributes:
        level: Its place in the drawing order; higher is on top.
        scopes: Its properties, then those of its groups.
        offset: Its drawing offset, with those of its groups.
    """

    name: str
    class_: str
    kind: str
    level: int
    group: Layer | None
    scopes: Scopes
    offset: Point
    visible: bool
    tiles: TileTable | None = None
    objects: list[Object] = field(default_factory=list)

    def lineage(self) -> list[Layer]:
        """Return this layer, then each group around it."""
        return [self, *self.group.lineage()] if self.group else [self]


@dataclass(eq=False, kw_only=True)
class Map:
    """A whole map.

    Attributes:
        size: The header's width and height, which fix the world's axes even on an infinite map.
        box: The tiles that the grid covers.
        layers: Every layer and group, bottom first.
    """

    file: Path
    orientation: str
    size: tuple[int, int]
    box: Box
    tile_size: tuple[int, int]
    stagger_x: bool
    stagger_even: bool
    hex_side: int
    skew: Point
    layers: list[Layer]
