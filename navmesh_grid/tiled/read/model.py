"""The map as navigation sees it, whichever syntax and version it was saved in.

Lengths are Tiled's pixels, with y downward. Templates and tile ids are already resolved.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.geometry import Point
from navmesh_grid.phrases import count
from navmesh_grid.tiled.read.packing import packer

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
class ImagePlacement:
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
    drawing: ImagePlacement
    class_: str = ""
    scopes: Scopes = ({},)
    shapes: tuple[Object, ...] = ()
    brushes: tuple[Brush, ...] = ()
    is_missing: bool = False  # The map uses it, but its tileset has no such tile.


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
    own_scopes: int = 0  # How many of its scopes are its own and its template's.
    is_removed: bool = False  # The game has taken its sprite away.


class Solid(NamedTuple):
    """A convex hit box, and the places where it is repeated. Both are in the game's world units.

    An outline of two points is a line.
    """

    outline: NDArray[np.float64]
    places: NDArray[np.float64]


class TileTable:
    """Which tile is in each cell of a layer.

    The cells are held compressed, so that a map of many large layers needs room for only one.

    Args:
        parts: Boxes, each with its cells' indexes into `palette`. Any other cell is empty.

    Attributes:
        palette: Each distinct tile with its flips. None is the empty cell.
        count: How many cells are not empty.
        loose: By tile, those of its sprites that lie on no cell, as tile objects.
    """

    def __init__(
        self, palette: list[tuple[Tile | None, int]], parts: list[tuple[Box, NDArray[Any]]]
    ) -> None:
        self.palette = palette
        self.loose: dict[Tile, list[Object]] = {}
        empty = [slot for slot, (tile, _) in enumerate(palette) if tile is None]
        self.count = sum(
            slots.size - sum(int(np.count_nonzero(slots == slot)) for slot in empty)
            for _, slots in parts
        )
        self._parts = [
            (box, each.dtype, packer().compress(each.tobytes(), 1)) for box, each in parts
        ]

    def parts(self) -> Iterator[tuple[Box, NDArray[Any]]]:
        for box, kind, packed in self._parts:
            yield (
                box,
                np.frombuffer(packer().decompress(packed), kind).reshape(box.height, box.width),
            )


@dataclass(eq=False, slots=True)
class Layer:
    """A layer or a group.

    Attributes:
        level: Its place in the drawing order; higher is on top.
        scopes: Its properties, then those of its groups.
        offset: Its drawing offset, with those of its groups.
        added: Sprites that the game has put in its list: their class, properties and hit boxes.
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
    added: list[tuple[str, Scopes, list[Solid]]] = field(default_factory=list)

    @property
    def count(self) -> int:
        """How many tiles or objects it holds."""
        if self.tiles is None:
            return len(self.objects)
        return self.tiles.count + sum(map(len, self.tiles.loose.values()))

    @property
    def contents(self) -> str:
        """The `count` in words, such as "3 tiles"."""
        return count(self.count, "object" if self.kind == "objectgroup" else "tile")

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
    is_infinite: bool = False
    box: Box
    tile_size: tuple[int, int]
    stagger_x: bool
    stagger_even: bool
    hex_side: int
    skew: Point
    layers: list[Layer]

    def tiled_area(self) -> NDArray[np.bool_]:
        """Return a ``[y, x]`` array over `box` that is true where any layer has a tile."""
        found = np.zeros((self.box.height, self.box.width), bool)
        for table in filter(None, (layer.tiles for layer in self.layers)):
            is_tile = np.array([tile is not None for tile, _ in table.palette])
            for box, slots in table.parts():
                found[box.within(self.box)] |= is_tile[slots]
        return found
