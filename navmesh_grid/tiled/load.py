"""load_tiled: from a map file to a grid."""

from __future__ import annotations

import math
import os
import reprlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Protocol

import numpy as np

from navmesh_grid.checks import (
    MAX_CELL_SIZE,
    MIN_CELL_SIZE,
    as_choice,
    as_count,
    as_number,
    as_point,
    check_offset,
)
from navmesh_grid.errors import InvalidTypeError, MismatchError
from navmesh_grid.geometry import Point
from navmesh_grid.grid import GridLayers, NavGrid
from navmesh_grid.grid.outlines import Outlines
from navmesh_grid.grid.tables import GROUND, WALL
from navmesh_grid.tiled import unused
from navmesh_grid.tiled.links import find_links
from navmesh_grid.tiled.objects import MapObjects, place_objects
from navmesh_grid.tiled.rasterise.layout import Layout
from navmesh_grid.tiled.rasterise.painter import Painter, Painting
from navmesh_grid.tiled.rasterise.raster import Coverage
from navmesh_grid.tiled.read.files import resolve
from navmesh_grid.tiled.read.model import Map
from navmesh_grid.tiled.read.node import quote
from navmesh_grid.tiled.read.pieces import Effect, Piece, pieces_of
from navmesh_grid.tiled.read.reader import read_map
from navmesh_grid.tiled.read.tilesets import object_label
from navmesh_grid.tiled.report import Report, entries
from navmesh_grid.tiled.select.rules import Selection

__all__ = ["TiledGrid", "load_tiled"]


class _TileMap(Protocol):
    """What is used of an ``arcade.TileMap``."""

    tiled_map: Any
    scaling: float
    offset: Any


class TiledGrid(NavGrid):
    """A `NavGrid` that `load_tiled` made.

    Attributes:
        objects: The map's objects, in world points.
        report: What made the walls and costs as the map was loaded, and what went unused.
    """

    objects: MapObjects
    report: Report
    _settable = ("objects", "report")

    def __init__(self, painting: Painting, layout: Layout) -> None:
        strokes = painting.strokes
        costs = np.array([1.0, *(each.cost for each in strokes)])
        self._layers = layers = GridLayers(layout.geometry, costs[painting.owners])
        # A name that no cell ended up with is still known, so navigators can price it on any level.
        names = [
            each.terrain or (WALL if each.effect is Effect.WALL else GROUND) for each in strokes
        ]
        layers.name_cells(painting.owners, [GROUND, *names])
        layers.fences, layers.subdivide = painting.fences, layout.subdivide
        if painting.tracing:
            painting.tracing.terrains = names = [GROUND, *names]
            terrain = np.array([layers.terrain_id(name) for name in names], np.uint16)
            layers.outlines = Outlines(
                layout.geometry,
                painting.tracing,
                painting.opened.reshape(-1),
                painting.partial,
                costs[painting.beneath],
                terrain[painting.beneath],
                layout.slack,
            )


def load_tiled(
    source: str | os.PathLike[str] | _TileMap,
    *,
    scaling: float | None = None,
    offset: Point | None = None,
    walls: Iterable[str] | None = None,
    walkable: Iterable[str] = (),
    costs: Mapping[str, float] | None = None,
    coverage: str = "any",
    subdivide: int = 1,
    missing_ok: bool = False,
    project: str | os.PathLike[str] | None = None,
) -> TiledGrid:
    """Make a grid from a Tiled map. Images are never opened.

    A selector is ``kind:pattern``, where the kind is layer, class, name, property, tile, terrain,
    shapes or empty, and the pattern is a glob that ignores case.

    Args:
        source: A TMX or JSON map's path, a ``:resources:`` handle, or an ``arcade.TileMap``.
        scaling: World units per pixel. By default 1, or the TileMap's.
        offset: The world point of the map's bottom-left corner. By default (0, 0), or the
            TileMap's.
        walls: Selectors for the walls, in place of the default rules. ``[]`` means none.
        walkable: Selectors for things that open their cells and the walls beneath them.
        costs: Selectors with the cost to give what they pick, in place of the map's. The last
            that picks a thing wins.
        coverage: How much of a cell a shape must cover: "any" part, its "center", or "half".
        subdivide: Split each tile into this many cells each way.
        missing_ok: Allow selectors that pick nothing.
        project: A ``.tiled-project`` file, for the default properties of its classes.

    Raises:
        MapError: A file is missing, broken or past a limit; a selector picks nothing; or the map
            marks neither walls nor costs and no `walls` were given.

    Example:
        ``load_tiled("cave.tmx", walls=["layer:Rock"], costs={"class:mud": 3})``
    """
    as_arcade = hasattr(source, "tiled_map")
    if as_arcade:
        tile_map: Any = source
        source = tile_map.tiled_map.map_file
        scaling = tile_map.scaling if scaling is None else scaling
        offset = tile_map.offset if offset is None else offset
    scaling = as_number(1 if scaling is None else scaling, "scaling", 1e-6, 1e6)
    offset = as_point((0, 0) if offset is None else offset, "offset")
    subdivide = as_count(subdivide, "subdivide", 1)
    how_much = as_choice(coverage, Coverage, "coverage")
    selection = Selection(walls, walkable, costs, missing_ok)
    file = resolve(_as_path(source, "source", "a path, a handle or an arcade.TileMap"))
    project_file = None if project is None else resolve(_as_path(project, "project", "a path"))

    tiled = read_map(file, project_file, subdivide)
    if as_arcade and tiled.orientation != "orthogonal":
        raise MismatchError(
            f"{file}: this map is {tiled.orientation}, and an arcade.TileMap draws it as if it "
            "were orthogonal. Pass the file's path, and place sprites with grid.center_of."
        )
    for pixels, shift in zip(tiled.tile_size, offset, strict=True):
        length = pixels * scaling / subdivide
        if not MIN_CELL_SIZE <= length <= MAX_CELL_SIZE:
            raise MismatchError(
                f"{file}: scaling is {scaling:g}, so a cell is {length:g} world units across; "
                "that must be from 1e-6 to 1e6."
            )
        check_offset(shift, length)
    layout = Layout(tiled, scaling, offset, subdivide, as_arcade)
    painter, pieces = Painter(layout, how_much), pieces_of(tiled)
    strokes, passed_over = selection.strokes(tiled, pieces, painter)
    painting = painter.paint(strokes)

    grid = TiledGrid(painting, layout)
    grid.objects = place_objects(layout, strokes)
    notes = list(unused.find_unused(tiled, pieces, strokes, passed_over))
    if project is None:
        notes += unused.find_project(tiled, pieces)
    links = tuple(_add_links(grid, tiled, pieces, notes))
    grid.report = Report(
        walls=entries(painting, Effect.WALL),
        costs=entries(painting, Effect.COST),
        opened=entries(painting, Effect.OPEN),
        links=links,
        unused=tuple(notes),
    )
    return grid


def _as_path(value: Any, what: str, kinds: str) -> str:
    if isinstance(value, str | os.PathLike):
        return os.fsdecode(value)
    raise InvalidTypeError(f"{what} is {reprlib.repr(value)}; it must be {kinds}.")


def _add_links(grid: TiledGrid, tiled: Map, pieces: list[Piece], notes: list[str]) -> Iterator[str]:
    """Add the map's links, and yield a line for each. Those that lead nowhere go in `notes`."""
    for item, link in find_links(tiled, pieces, grid.objects, grid.geometry):
        source = f"layer {quote(item.layer)}, {object_label(item.id, item.name)}"
        if link.a == link.b:
            notes.append(f"{source}: its link ends in the cell where it starts")
            continue
        grid.add_link(link.a, link.b, cost=link.cost, one_way=link.one_way)
        if math.inf in (grid.cost_at(link.a), grid.cost_at(link.b)):
            notes.append(f"{source}: an end of its link is in a wall")
        yield f"{link.a} {'->' if link.one_way else '<->'} {link.b} at cost {link.cost:g}: {source}"
