"""Where a map's tiles and objects lie: on Tiled's screen, in the world and on the lattice."""

from __future__ import annotations

from typing import Any, cast

import numpy as np

from navmesh_grid.errors import MapError, MismatchError
from navmesh_grid.geometry import Geometry, Orientation, Point, StaggeredGeometry
from navmesh_grid.tiled.read.model import Layer, Map, Object, Tile
from navmesh_grid.tiled.read.outlines import (
    UNIT_SQUARE,
    Points,
    collision_outline,
    drawn_outline,
    in_frame,
    isometric,
    turn,
)

# Tiled saves six significant digits, so an edge drawn on a grid line can miss it by this much.
_ROUNDING_PIXELS = 1 / 128


class Layout:
    """The placement rules of one map.

    Args:
        as_arcade: Put tile objects where an ``arcade.TileMap`` puts their sprites.

    Attributes:
        geometry: The grid's geometry.
        slack: The share of a cell that may be rounding error.
    """

    def __init__(
        self, tiled: Map, scaling: float, offset: Point, subdivide: int, as_arcade: bool
    ) -> None:
        self.map, self.subdivide, self._as_arcade = tiled, subdivide, as_arcade
        self._scale, self._offset = np.array((scaling, -scaling)), np.array(offset)
        self._hexagonal = tiled.orientation == "hexagonal"
        self._outlines: dict[Object, Points] = {}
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
                raise MapError(f"{tiled.file}: its skew flattens the tiles to lines.")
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
            spacing=_point(spacing * self._scale[0]),
            side_length=float(side[across] * self._scale[0]),
            stagger_axis="x" if tiled.stagger_x else "y",
            stagger_even=tiled.stagger_even,
        )

    def to_world(self, screen: Points) -> Points:
        return np.asarray((screen - self._corner) * self._scale + self._offset)

    def to_lattice(self, screen: Points) -> Points:
        return np.column_stack(self.geometry.to_lattice(*self.to_world(screen).T))

    def tile_anchors(self, x: Any, y: Any) -> tuple[Any, Any]:
        """Return the lattice steps from tile (0, 0) to the tiles in arrays `x` and `y`."""
        u, v = self.geometry.lattice_of(x * self.subdivide, y * self.subdivide)
        first_u, first_v = self.geometry.lattice_of(0, 0)
        return u - first_u, v - first_v

    def outline(self, item: Object, layer: Layer) -> Points:
        """Return an object's outline on the screen."""
        if item not in self._outlines:
            self._outlines[item] = (
                self._on_object(UNIT_SQUARE * item.tile.size, item, item.tile, 0, layer)
                if item.tile
                else drawn_outline(item, self._projection) + layer.offset
            )
        return self._outlines[item]

    def shape_on_object(self, shape: Object, item: Object, tile: Tile, layer: Layer) -> Points:
        """Return one of a tile object's collision shapes on the screen."""
        return self._on_object(collision_outline(shape, tile), item, tile, item.flips, layer)

    def _on_object(
        self, points: Points, item: Object, tile: Tile, flips: int, layer: Layer
    ) -> Points:
        plain = self._as_arcade
        anchor = None if plain else tile.drawing.anchor
        anchor = anchor or (0.5 if self.map.orientation == "isometric" else 0.0, 1.0)
        framed = in_frame(points, tile, flips, item.size, hexagonal=self._hexagonal, plain=plain)
        placed = turn(framed - np.multiply(anchor, item.size), item.rotation)
        return np.asarray(
            placed + np.array(item.position) @ self._projection + (0 if plain else layer.offset)
        )

    def frame(self, tile: Tile) -> Point:
        """Return the size at which a tile layer draws a tile."""
        return self.map.tile_size if tile.drawing.fit_grid and not self._as_arcade else tile.size

    def shape_on_tile(self, shape: Object, tile: Tile, flips: int) -> Points:
        """Return one of a tile's collision shapes on the screen, were the tile at (0, 0)."""
        frame, points = self.frame(tile), collision_outline(shape, tile)
        # On other maps, a tileset's drawing offset is what lines its art up with the cells.
        plain = self.map.orientation == "orthogonal" and frame == tile.size
        framed = in_frame(points, tile, flips, frame, hexagonal=self._hexagonal, plain=plain)
        return np.asarray(framed + self._foot - np.array((0, frame[1])))


def _point(pair: Points) -> Point:
    return float(pair[0]) + 0.0, float(pair[1]) + 0.0  # Adding zero clears a negative zero.
