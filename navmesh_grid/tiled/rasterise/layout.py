"""Where a map's tiles and objects lie: on Tiled's screen, in the world and on the lattice."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any, cast

import numpy as np

from navmesh_grid.errors import MapError, MismatchError
from navmesh_grid.geometry import Geometry, Orientation, Point, StaggeredGeometry
from navmesh_grid.tiled.read.model import FLIP_DIAGONAL, Layer, Map, Object, Tile
from navmesh_grid.tiled.read.outlines import (
    UNIT_SQUARE,
    Points,
    Rings,
    collision_outlines,
    drawn_outlines,
    has_extent,
    in_frame,
    isometric,
    turn,
)
from navmesh_grid.tiled.read.pieces import Base, Part

# Tiled saves six significant digits, so an edge drawn on a grid line can miss it by this much.
_ROUNDING_PIXELS = 1 / 128


class Layout:
    """The placement rules of one map.

    Args:
        scaling: World units per pixel, across and down.
        as_arcade: Put tile objects where an ``arcade.TileMap`` puts their sprites.

    Attributes:
        geometry: The grid's geometry.
        slack: The share of a cell that may be rounding error.
    """

    def __init__(
        self, tiled: Map, scaling: Point, offset: Point, subdivide: int, as_arcade: bool
    ) -> None:
        self.map, self.subdivide, self._as_arcade = tiled, subdivide, as_arcade
        self._scale, self._offset = np.array((scaling[0], -scaling[1])), np.array(offset)
        self._hexagonal = tiled.orientation == "hexagonal"
        self._on_tiles: dict[tuple[Tile, Part], Rings] = {}
        self._on_objects: dict[Hashable, Rings] = {}
        # From the axes of objects to the screen, where x is measured from the top corner of tile
        # (0, 0) on an isometric map.
        self._projection: Points = np.eye(2)
        # On the screen: the picture's bottom left, and that of the image in tile (0, 0).
        self._corner: Points
        self._foot: Points
        staggered = tiled.orientation in ("staggered", "hexagonal")
        self.geometry = self._stagger() if staggered else self._project()
        self.slack = min(max(_ROUNDING_PIXELS * subdivide / min(tiled.tile_size), 1e-5), 0.01)

    def _project(self) -> Geometry:
        tiled, split = self.map, self.subdivide
        width, height = tiled.tile_size
        if tiled.orientation == "isometric":
            self._projection = isometric(tiled.tile_size)
            axes, self._foot = self._projection * height, np.array((-width / 2, height))
        else:
            skew = tiled.skew if tiled.orientation == "oblique" else (0.0, 0.0)
            axes = np.array([(width, skew[1]), (skew[0], height)], float)
            if abs(width * height - skew[0] * skew[1]) < 1e-6 * width * height:
                raise MapError(
                    f"{tiled.file}: the map's skew flattens the tiles to lines. Use a smaller skew."
                )
            self._projection, self._foot = axes / [[width], [height]], axes[1]
        picture = (UNIT_SQUARE * np.array(tiled.size, float)) @ axes
        self._corner = np.array((picture[:, 0].min(), picture[:, 1].max()))
        axes = axes / split
        return Geometry(
            orientation=cast(Orientation, tiled.orientation),
            width=tiled.box.width * split,
            height=tiled.box.height * split,
            origin=(tiled.box.x * split, tiled.box.y * split),
            zero=_point(self.to_world(axes.sum(axis=0) / 2)),
            u_axis=_point(axes[0] * self._scale),
            v_axis=_point(axes[1] * self._scale),
        )

    def _stagger(self) -> Geometry:
        tiled = self.map
        if self.subdivide > 1:
            raise MismatchError(
                f"subdivide is {self.subdivide}, but {tiled.file} is {tiled.orientation}, and its "
                "cells do not split into rows of smaller ones. Leave subdivide at 1."
            )
        # Lines are stacked along `across`. Tiled rounds these measures down to whole pixels.
        across = 0 if tiled.stagger_x else 1
        side = np.zeros(2)
        side[across] = tiled.hex_side if self._hexagonal else 0
        slope = (np.array(tiled.tile_size) - side) // 2
        if side[across] < 0 or slope.min() < 0 or (slope + side).min() <= 0:
            raise MapError(
                f"{tiled.file}: {tiled.tile_size[0]} x {tiled.tile_size[1]} tiles with a side of "
                f"{side[across]:g} pixels make no {tiled.orientation} grid."
            )
        tile = 2 * slope + side
        spacing, shift = tile.copy(), slope.copy()
        spacing[across], shift[across] = slope[across] + side[across], 0
        last = shift[1] * (tiled.size[0] > 1) if tiled.stagger_x else slope[1]
        self._corner = np.array((0.0, tiled.size[1] * spacing[1] + last))
        first = shift * tiled.stagger_even
        self._foot = first + np.array((0, tile[1]))
        return StaggeredGeometry.from_spacing(
            hexagonal=self._hexagonal,
            width=tiled.box.width,
            height=tiled.box.height,
            origin=(tiled.box.x, tiled.box.y),
            center=_point(self.to_world(first + tile / 2)),
            spacing=_point(spacing * np.abs(self._scale)),
            side_length=float(side[across] * abs(self._scale[across])),
            stagger_axis="x" if tiled.stagger_x else "y",
            stagger_even=tiled.stagger_even,
        )

    def to_world(self, screen: Points) -> Points:
        return np.asarray((screen - self._corner) * self._scale + self._offset)

    def to_screen(self, world: Points) -> Points:
        return np.asarray((world - self._offset) / self._scale + self._corner)

    def to_lattice(self, screen: Points) -> Points:
        # Column by column, since numpy is slow to broadcast over rows of two.
        x, y = ((screen[:, k] - self._corner[k]) * self._scale[k] + self._offset[k] for k in (0, 1))
        return np.column_stack(self.geometry.to_lattice(x, y))

    def tile_anchors(self, x: Any, y: Any) -> tuple[Any, Any]:
        """Return the lattice steps from tile (0, 0) to the tiles in arrays `x` and `y`."""
        u, v = self.geometry.lattice_of(x * self.subdivide, y * self.subdivide)
        first_u, first_v = self.geometry.lattice_of(0, 0)
        return u - first_u, v - first_v

    def drawn(self, items: list[Object], layer: Layer) -> Rings:
        """Return the outlines on the screen of objects that have no image."""
        points, counts = drawn_outlines(items, self._projection)
        return Rings(points + layer.offset if any(layer.offset) else points, counts)

    def on_object(self, item: Object, layer: Layer, part: Part = None) -> Rings:
        """Return the outlines on the screen of a part of a tile object, or of its whole picture."""
        tile, plain = item.tile, self._as_arcade
        assert tile is not None
        key = tile, part, item.flips, item.size, item.rotation
        if key not in self._on_objects:
            anchor = None if plain else tile.drawing.anchor
            anchor = anchor or (0.5 if self.map.orientation == "isometric" else 0.0, 1.0)
            # A sprite that lies on its side has its sides swapped already.
            size = (
                item.size[::-1]
                if plain and part == "shapes" and item.flips & FLIP_DIAGONAL
                else item.size
            )
            points, counts = self._framed(tile, part, item.flips, size, plain)
            turned = turn(points - np.multiply(anchor, size), item.rotation)
            self._on_objects[key] = Rings(turned, counts)
        points, counts = self._on_objects[key]
        place = np.array(item.position) @ self._projection + (0 if plain else layer.offset)
        return Rings(points + place, counts)

    def frame(self, tile: Tile) -> Point:
        """Return the size at which a tile layer draws a tile."""
        return self.map.tile_size if tile.drawing.fit_grid and not self._as_arcade else tile.size

    def on_tile(self, tile: Tile, part: Part, flips: int) -> Rings:
        """Return the outlines on the screen of a part of a tile, were the tile at (0, 0)."""
        frame = self.frame(tile)
        # On other maps, a tileset's drawing offset is what lines its art up with the cells.
        plain = self.map.orientation == "orthogonal" and frame == tile.size
        if part != "shapes" and flips & FLIP_DIAGONAL and not self._hexagonal:
            frame = frame[::-1]
        points, counts = self._framed(tile, part, flips, frame, plain)
        return Rings(points + self._foot - np.array((0, frame[1])), counts)

    def _framed(self, tile: Tile, part: Part, flips: int, frame: Point, plain: bool) -> Rings:
        if (tile, part) not in self._on_tiles:
            self._on_tiles[tile, part] = (
                collision_outlines(list(filter(has_extent, tile.shapes)), tile)
                if part == "shapes"
                else Rings.of(
                    [part.on(tile) if isinstance(part, Base) else UNIT_SQUARE * tile.size]
                )
            )
        points, counts = self._on_tiles[tile, part]
        flips = flips if part == "shapes" else 0  # The bottom of a picture is that of its frame.
        framed = in_frame(points, tile, flips, frame, hexagonal=self._hexagonal, plain=plain)
        return Rings(framed, counts)


def _point(pair: Points) -> Point:
    return float(pair[0]) + 0.0, float(pair[1]) + 0.0  # Adding zero clears a negative zero.
