"""load_tiled: from a map file to a grid."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any, Protocol, TypedDict

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.checks import (
    MAX_CELL_SIZE,
    MIN_CELL_SIZE,
    as_choice,
    as_count,
    as_number,
    as_point,
    check_offset,
    describe,
)
from navmesh_grid.errors import InvalidTypeError, MismatchError
from navmesh_grid.geometry import Cell, Point
from navmesh_grid.grid import GridLayers, NavGrid
from navmesh_grid.grid.tables import WALL
from navmesh_grid.phrases import quote
from navmesh_grid.sprite_types import Walls
from navmesh_grid.strict import internals
from navmesh_grid.tiled import notes, unused
from navmesh_grid.tiled.game.blockers import Blockers
from navmesh_grid.tiled.game.memory import record_of
from navmesh_grid.tiled.game.screen import Screen
from navmesh_grid.tiled.game.sprite_walls import SpriteWalls
from navmesh_grid.tiled.game.sprites import Frame
from navmesh_grid.tiled.game.walls import Homes, check_placement, sprite_lists_of
from navmesh_grid.tiled.links import find_links
from navmesh_grid.tiled.misspellings import misspellings
from navmesh_grid.tiled.objects import MapObjects
from navmesh_grid.tiled.one_way import forbidden_steps
from navmesh_grid.tiled.rasterise.layout import Layout
from navmesh_grid.tiled.rasterise.painter import Painter, Painting
from navmesh_grid.tiled.rasterise.raster import Coverage
from navmesh_grid.tiled.read.files import read_record, resolve
from navmesh_grid.tiled.read.model import Map
from navmesh_grid.tiled.read.pieces import Effect, Piece, pieces_of
from navmesh_grid.tiled.read.reader import read_map
from navmesh_grid.tiled.read.tilesets import object_label
from navmesh_grid.tiled.report import Report, entries, layer_entries
from navmesh_grid.tiled.select.defaults import nothing_open
from navmesh_grid.tiled.select.grid_engine import on_lowest_storey
from navmesh_grid.tiled.select.rules import Selection
from navmesh_grid.tiled.tile_properties import TileProperties

__all__ = ["TiledGrid", "load_tiled"]


class _TileMap(Protocol):
    """What is used of an ``arcade.TileMap``."""

    tiled_map: Any
    scaling: float
    offset: Any
    sprite_lists: Any
    object_lists: Any


class TiledGrid(NavGrid):
    """A `NavGrid` that `load_tiled` made.

    Attributes:
        objects: The map's objects, in world points.
        report: Says what made the walls and costs when the map was loaded, and what was not used.
    """

    objects: MapObjects
    report: Report
    _barred_edges: set[tuple[Cell, Cell]]
    _settable = ("objects", "report")

    def __init__(self, painting: Painting, layout: Layout) -> None:
        self._layers = GridLayers(layout.geometry, painting.costs[painting.owners])
        painting.finish(self._layers, layout)
        self._layout, self._tiles = layout, TileProperties(layout)

    def properties_at(self, cell: Cell) -> dict[str, Any]:
        """Return the custom properties of the tiles on a cell.

        If two tiles have the same property, you get the value from the top tile.
        """
        return self._tiles.at(self.geometry.check_cell(cell))


def is_barred_edge(grid: TiledGrid, start: Cell, end: Cell) -> bool:
    """Tell whether a map's tiles forbid a step onto the map or off it."""
    return (start, end) in grid._barred_edges  # noqa: SLF001


def painted_cells(grid: TiledGrid) -> NDArray[np.bool_] | None:
    """Return which cells of an infinite map have a tile, or None if the map is finite."""
    tiled, split = grid._layout.map, grid._layout.subdivide  # noqa: SLF001
    return tiled.tiled_area().repeat(split, 0).repeat(split, 1) if tiled.is_infinite else None


class LoadOptions(TypedDict, total=False):
    scaling: float | None
    offset: Point | None
    walls: Walls | None
    walkable: Iterable[str]
    costs: Mapping[str, float] | None
    coverage: str
    subdivide: int
    missing_ok: bool
    project: str | os.PathLike[str] | None


def load_tiled(
    source: str | os.PathLike[str] | _TileMap,
    *,
    scaling: float | None = None,
    offset: Point | None = None,
    walls: Walls | None = None,
    walkable: Iterable[str] = (),
    costs: Mapping[str, float] | None = None,
    coverage: str = "any",
    subdivide: int = 1,
    missing_ok: bool = False,
    project: str | os.PathLike[str] | None = None,
) -> TiledGrid:
    """Make a grid from a Tiled map. The map's images are never opened.

    Some arguments take *selectors*, which pick things on the map. A selector is a string of the
    form ``kind:pattern``. The kind is layer, class, name, property, tile, terrain, shapes, base or
    empty. The pattern ignores case, and may have wildcards such as ``*``. Join two selectors with
    ``&`` to pick the things that match both.

    Args:
        source: The path of a TMX or JSON map, a ``:resources:`` handle, or an ``arcade.TileMap``. A
            TileMap is read as it appears on screen.
        scaling: The number of world units for each pixel of the map. The default is 1, or the
            TileMap's scaling.
        offset: The world point of the map's bottom-left corner. The default is (0, 0), or the
            TileMap's offset.
        walls: What counts as a wall, instead of the default rules. Give a physics engine, a sprite
            list, a selector, or a list of any of those. ``[]`` means no walls. The grid keeps up
            with changes to engines and sprites; see `NavGrid.sync`.
        walkable: Selectors for things that can be walked on, such as a bridge. Their cells are
            open, even if there are walls beneath them.
        costs: ``{selector: cost}``. These costs replace the map's own costs. If several selectors
            pick the same thing, the last selector wins.
        coverage: How much of a cell a shape must cover to count: "any" part of the cell, the cell's
            "center", or "half" of the cell.
        subdivide: Split each tile into this many cells across and this many cells down.
        missing_ok: If True, a selector that picks nothing is not an error.
        project: A ``.tiled-project`` file. The default properties of classes are read from it.

    Raises:
        MapError: A file is missing, is broken or goes over a limit, or a selector picks nothing. If
            you give no `walls`, this is also raised for a map that marks no walls and no costs, and
            for a map that is all wall.

    Example:
        ``load_tiled("cave.tmx", walls=["layer:Rock"], costs={"class:mud": 3})``
    """
    scaling = None if scaling is None else as_number(scaling, "scaling", 1e-6, 1e6)
    offset = None if offset is None else as_point(offset, "offset")
    subdivide = as_count(subdivide, "subdivide", 1)
    how_much = as_choice(coverage, Coverage, "coverage")
    blockers = Blockers(() if walls is None else walls, "walls", selectors=True)
    selection = Selection(
        None if walls is None else blockers.selectors, walkable, costs, missing_ok
    )
    project_file = None if project is None else resolve(_as_path(project, "project", "a path"))

    tile_map: Any = source if hasattr(source, "tiled_map") else None
    if tile_map is None:
        file = resolve(_as_path(source, "source", "a path, a handle or an arcade.TileMap"))
        tiled = read_map(read_record(file, "map", str(file)), file, project_file, subdivide)
        frame, remarks = Frame.even(scaling or 1, offset or (0, 0)), list[str]()
        check_placement(blockers, tiled, scaling, offset)
    else:
        tiled = read_map(*record_of(tile_map.tiled_map), project_file, subdivide)
        frame, remarks = _follow_screen(tile_map, tiled, scaling, offset, blockers)
    _check_frame(tiled, frame, subdivide)
    layout = Layout(tiled, *frame, subdivide, tile_map is not None)
    painter, pieces = Painter(layout, how_much), on_lowest_storey(tiled, pieces_of(tiled))
    homes = Homes(tiled, sprite_lists_of(tile_map, tiled) if tile_map else {})
    strokes, passed_over = selection.strokes(tiled, pieces, painter, homes.strokes(blockers))
    painting = painter.paint(strokes)

    grid = TiledGrid(painting, layout)
    if walls is not None and blockers.can_hold_sprites:
        home_of = partial(homes.rank_among, painting)
        watch = SpriteWalls(internals(grid), blockers, painter, painting, home_of)
        internals(grid).watch = watch
        watch.count_in(painting)
    if walls is None and internals(grid).costs.min() == math.inf:
        raise nothing_open(tiled, strokes)
    forbidden, over_edge, one_way, ledges = forbidden_steps(pieces, strokes, layout, painter)
    grid._barred_edges = set(over_edge)  # noqa: SLF001
    if forbidden is not None:
        internals(grid).forbidden.drawn[WALL] = forbidden
        internals(grid).origins = internals(grid).origins._replace(ledges=ledges)
    walled = (each.pick.piece.item for each in strokes if each.effect is Effect.WALL)
    grid.objects = MapObjects(layout, set(filter(None, walled)))
    left_out = list(unused.find_unused(tiled, pieces, strokes, passed_over))
    left_out += unused.find_upper_storeys(tiled)
    if project is None:
        left_out += unused.find_project(tiled, pieces)
    links = tuple(_add_links(grid, tiled, pieces, left_out))
    remarks += [*notes.missing_tiles(pieces), *notes.placements(tiled, strokes, bool(tile_map))]
    if (painting.tracing or blockers.sprites or blockers.shapes) and not painting.keeps_outlines:
        remarks.append(notes.WHOLE_CELLS)
    grid.report = Report(
        layers=layer_entries(tiled, strokes),
        walls=entries(painting, Effect.WALL),
        costs=entries(painting, Effect.COST),
        opened=entries(painting, Effect.OPEN),
        one_way=tuple(one_way),
        links=links,
        unused=tuple(left_out),
        slips=tuple(misspellings(pieces)),
        notes=tuple(remarks),
    )
    return grid


def _follow_screen(
    tile_map: Any, tiled: Map, scaling: float | None, offset: Point | None, blockers: Blockers
) -> tuple[Frame, list[str]]:
    """Amend a map to what its TileMap shows. Return the grid's frame, and lines for the report."""
    asked = Frame.even(scaling or tile_map.scaling, offset or tile_map.offset)
    screen = Screen(tile_map, tiled, asked)
    shown = screen.frame
    frame = Frame(asked.scaling if scaling else shown.scaling, offset or shown.offset)
    if (blockers.sprites or blockers.solid_shapes) and not frame.is_near(shown):
        raise MismatchError(
            f"{tiled.file}: scaling or offset is not the TileMap's, so the map would not line up "
            "with the sprites that were given as walls. Leave both options out."
        )
    return frame, list(screen.amend())


def _check_frame(tiled: Map, frame: Frame, subdivide: int) -> None:
    for pixels, scaling, shift in zip(tiled.tile_size, *frame, strict=True):
        length = pixels * scaling / subdivide
        if not MIN_CELL_SIZE <= length <= MAX_CELL_SIZE:
            raise MismatchError(
                f"{tiled.file}: scaling is {scaling:g}, so a cell is {length:g} world units "
                "across; that must be from 1e-6 to 1e6."
            )
        check_offset(shift, length)


def _as_path(value: Any, what: str, kinds: str) -> str:
    if isinstance(value, str | os.PathLike):
        return os.fsdecode(value)
    raise InvalidTypeError(f"{what} is {describe(value)}; it must be {kinds}.")


def _add_links(
    grid: TiledGrid, tiled: Map, pieces: list[Piece], left_out: list[str]
) -> Iterator[str]:
    """Add the map's links, and yield a line for each. Those that lead nowhere are `left_out`."""
    for item, link in find_links(tiled, pieces, grid.objects, grid.geometry):
        source = f"layer {quote(item.layer)}, {object_label(item.id, item.name)}"
        if link.a == link.b:
            left_out.append(f"{source}: its link ends in the cell where it starts")
            continue
        grid.add_link(
            link.a,
            link.b,
            cost=link.cost,
            one_way=link.one_way,
            duration=link.duration,
            terrain=link.terrain,
        )
        if math.inf in (grid.cost_at(link.a), grid.cost_at(link.b)):
            left_out.append(f"{source}: an end of its link is in a wall")
        yield f"{link.a} {'->' if link.one_way else '<->'} {link.b} at cost {link.cost:g}: {source}"
