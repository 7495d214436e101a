"""Lays strokes on the grid's cells: tiles by table, shapes through Shapely, polylines as fences."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.tiled.rasterise.canvas import Canvas
from navmesh_grid.tiled.rasterise.fences import Fences, Segments, segments_of
from navmesh_grid.tiled.rasterise.layout import Layout
from navmesh_grid.tiled.rasterise.raster import BATCH, Blocks, Coverage, covered_blocks
from navmesh_grid.tiled.rasterise.tracing import Tracing
from navmesh_grid.tiled.read.model import FLIP_DIAGONAL, Layer, Tile, TileTable
from navmesh_grid.tiled.read.outlines import UNIT_SQUARE, Points
from navmesh_grid.tiled.read.pieces import Effect, Pick, Piece, Stroke

_Ranked = list[tuple[int, Pick]]
_Anchors = NDArray[np.int64]


@dataclass
class Painting:
    """The outcome of all strokes. A stroke's rank is its place in `strokes` plus one.

    Attributes:
        owners: By ``[y, x]``, the rank of the stroke that decides the cell; 0 for plain ground.
        cells: By rank, how many cells it decides or, for a walkable thing, opens.
        steps: By rank, how many steps it forbids as a fence.
        fences: The forbidden directions of each cell, if there are any.
        tracing: The outlines of the walls that are shapes or fences.
        opened: By ``[y, x]``, the rank of the walkable thing there.
        partial: The positions of the cells that only such shapes have made walls.
        beneath: For each of those, the rank of the stroke that would otherwise decide it.
    """

    strokes: list[Stroke]
    owners: NDArray[Any]
    cells: NDArray[np.int64]
    steps: NDArray[np.int64]
    fences: NDArray[np.uint8] | None
    tracing: Tracing
    opened: NDArray[Any]
    partial: NDArray[np.int64]
    beneath: NDArray[Any]


@dataclass
class _Drawing:
    """Some strokes on the cells, with whole tiles kept apart from shapes, and their polylines."""

    tiles: Canvas
    shapes: Canvas
    tracing: Tracing
    lines: list[Segments] = field(default_factory=list)

    @property
    def ranks(self) -> NDArray[Any]:
        """The highest rank on each cell."""
        return np.maximum(self.tiles.ranks, self.shapes.ranks) if self.tracing else self.tiles.ranks


class Painter:
    """Paints strokes for one map, layout and coverage."""

    def __init__(self, layout: Layout, coverage: Coverage) -> None:
        self._layout, self._coverage = layout, coverage
        self._geometry = geometry = layout.geometry
        left, bottom, right, top = geometry.bounds
        size = np.array((right - left, top - bottom))
        around = (UNIT_SQUARE * (size + 2 * np.array(geometry.cell_size))) + (left, bottom)
        self._region = np.column_stack(geometry.to_lattice(*(around - geometry.cell_size).T))
        # A tile's shapes are drawn at tile (0, 0). Outside this they are off the map at any tile.
        self._reach = (UNIT_SQUARE * 2 - 1) * np.ptp(self._region, axis=0)

    def paint(self, strokes: list[Stroke]) -> Painting:
        """Settle which stroke decides each cell."""
        strokes = sorted(
            strokes, key=lambda s: (s.effect > Effect.NAME, s.pick.piece.layer.level, s.effect)
        )
        ranked: dict[Effect, _Ranked] = defaultdict(list)
        for rank, stroke in enumerate(strokes, 1):
            ranked[stroke.effect].append((rank, stroke.pick))
        highest = len(strokes)
        ground = self._draw(ranked[Effect.NAME] + ranked[Effect.COST], highest, False).ranks
        drawn = self._draw(ranked[Effect.WALL], highest, True)
        walls, opened = drawn.ranks, self._draw(ranked[Effect.OPEN], highest, True).ranks
        owners = np.where(walls > opened, walls, ground)
        partial = np.empty(0, np.int64)
        if drawn.tracing:
            partial = np.flatnonzero((walls > opened) & (drawn.tiles.ranks <= opened))
        cells = np.bincount(owners.reshape(-1), minlength=highest + 1)
        if ranked[Effect.OPEN]:
            cells += np.bincount(opened[(opened > walls) & (walls > 0)], minlength=highest + 1)
        fences = Fences(self._geometry, self._region, opened, highest, self._layout.slack)
        if drawn.lines:
            fences.add(np.vstack(drawn.lines))
        bits = fences.bits if fences.steps.any() else None
        return Painting(
            strokes,
            owners,
            cells,
            fences.steps,
            bits,
            drawn.tracing,
            opened,
            partial,
            ground.reshape(-1)[partial],
        )

    def cover(self, walls: list[Stroke]) -> NDArray[np.bool_]:
        """Return the cells that some walls block."""
        return self._draw([(1, stroke.pick) for stroke in walls], 1, True).ranks.astype(bool)

    def _draw(self, ranked: _Ranked, highest: int, whole_image: bool) -> _Drawing:
        """Draw some strokes.

        Args:
            whole_image: Whether an oversized tile reaches past its own cell.
        """
        drawing = _Drawing(
            Canvas(self._geometry, highest),
            Canvas(self._geometry, highest),
            Tracing(self._geometry, self._region, self._reach, self._layout.slack),
        )
        tiles: dict[TileTable, _Ranked] = defaultdict(list)
        areas: list[Points] = []
        ranks: list[int] = []
        for rank, pick in ranked:
            piece = pick.piece
            if piece.empty_on:
                self._draw_empty(drawing.tiles, rank, piece.empty_on)
            elif piece.item is None and piece.layer.tiles:
                tiles[piece.layer.tiles].append((rank, pick))
            for outline, is_line in self._object_outlines(pick):
                drawing.tracing.add(outline, is_line, rank, None)
                if is_line:
                    drawing.lines.append(segments_of(outline, rank, self._layout.slack))
                else:
                    areas.append(outline)
                    ranks.append(rank)
        rank_of = np.array(ranks, np.int64)
        for blocks in self._blocks(areas, self._region):
            blocks[:, 0] = rank_of[blocks[:, 0]]
            drawing.shapes.paint_blocks(blocks)
        for table, picks in tiles.items():
            self._draw_tiles(drawing, table, picks, whole_image)
        return drawing

    def _blocks(self, areas: list[Points], region: Points) -> Iterator[Blocks]:
        corners, slack = self._geometry.corners, self._layout.slack
        return covered_blocks(areas, region, corners, self._coverage, slack)

    def _object_outlines(self, pick: Pick) -> Iterator[tuple[Points, bool]]:
        """Yield an object's outlines on the lattice, and whether each is a polyline."""
        layout, piece, item = self._layout, pick.piece, pick.piece.item
        if item and item.tile and pick.shapes_only:
            for shape in piece.shapes:
                outline = layout.shape_on_object(shape, item, item.tile, piece.layer)
                yield layout.to_lattice(outline), shape.shape == "polyline"
        elif item and piece.has_extent:
            yield layout.to_lattice(layout.outline(item, piece.layer)), item.shape == "polyline"

    def _draw_empty(self, canvas: Canvas, rank: int, layers: tuple[Layer, ...]) -> None:
        whole = self._layout.map.box
        ranks = np.full((whole.height, whole.width), rank, canvas.ranks.dtype)
        for table in filter(None, (layer.tiles for layer in layers)):
            is_empty = np.array([tile is None for tile, _ in table.palette])
            ranks[table.box.within(whole)] *= is_empty[table.slots()]
        canvas.paint_tiles(ranks, whole, whole)

    def _draw_tiles(
        self, drawing: _Drawing, table: TileTable, picks: _Ranked, whole_image: bool
    ) -> None:
        own_cell = np.zeros(len(table.palette), drawing.tiles.ranks.dtype)
        # By slot of the palette: what each use of it stamps, as if it were at tile (0, 0).
        stamps: dict[int, list[Blocks]] = defaultdict(list)
        images: dict[int, list[Blocks]] = defaultdict(list)
        outlines: dict[int, list[tuple[Points, bool, int]]] = defaultdict(list)
        rails: dict[int, list[Segments]] = defaultdict(list)
        areas: list[Points] = []
        area_owners: list[tuple[int, int]] = []
        for rank, (piece, shapes_only) in picks:
            for slot, tile, flips in _uses(piece, table):
                if not shapes_only:
                    own_cell[slot] = max(own_cell[slot], rank)
                    if whole_image and (block := self._image_block(tile, flips)):
                        images[slot].append(np.array([(rank, *block)]))
                    continue
                for shape in piece.shapes:
                    outline = self._layout.to_lattice(
                        self._layout.shape_on_tile(shape, tile, flips)
                    )
                    outlines[slot].append((outline, shape.shape == "polyline", rank))
                    if shape.shape == "polyline":
                        rails[slot].append(segments_of(outline, rank, self._layout.slack))
                    else:
                        areas.append(outline)
                        area_owners.append((slot, rank))
        for blocks in self._blocks(areas, self._reach):
            for tag, rows in _grouped(blocks[:, 0]):
                slot, rank = area_owners[tag]
                stamps[slot].append(np.column_stack([np.full(len(rows), rank), blocks[rows, 1:]]))

        slots = table.slots()
        if own_cell.any():
            drawing.tiles.paint_tiles(own_cell[slots], table.box, self._layout.map.box)
        for slot, anchors in self._anchors(table, slots, [*images, *outlines]):
            for canvas, stamp in ((drawing.tiles, images[slot]), (drawing.shapes, stamps[slot])):
                for blocks in _repeated(np.vstack(stamp), anchors) if stamp else ():
                    canvas.paint_blocks(blocks)
            if slot in rails:
                drawing.lines += _repeated(np.vstack(rails[slot]), anchors)
            for outline, is_line, rank in outlines[slot]:
                drawing.tracing.add(outline, is_line, rank, anchors)

    def _image_block(self, tile: Tile, flips: int) -> tuple[int, int, int, int] | None:
        """Return the cells under an oversized tile at (0, 0), which grows up and to the right."""
        layout = self._layout
        frame, grid, split = layout.frame(tile), layout.map.tile_size, layout.subdivide
        if frame == grid or layout.map.orientation != "orthogonal":
            return None
        frame = frame[::-1] if flips & FLIP_DIAGONAL else frame
        spare = layout.slack + (0 if self._coverage is Coverage.ANY else 0.5 - 2 * layout.slack)
        width, height = (math.ceil(frame[axis] / grid[axis] * split - spare) for axis in (0, 1))
        return (0, split - height, width, split) if max(width, height) > split else None

    def _anchors(
        self, table: TileTable, slots: NDArray[Any], wanted: list[int]
    ) -> Iterator[tuple[int, _Anchors]]:
        """Yield each wanted slot with the lattice steps from tile (0, 0) to its uses."""
        if wanted:
            is_wanted = np.zeros(len(table.palette), bool)
            is_wanted[wanted] = True
            positions = np.flatnonzero(is_wanted[slots])
            for slot, rows in _grouped(slots.reshape(-1)[positions]):
                y, x = np.divmod(positions[rows], table.box.width)
                u, v = self._layout.tile_anchors(x + table.box.x, y + table.box.y)
                yield slot, np.column_stack([u, v])


def _uses(piece: Piece, table: TileTable) -> Iterator[tuple[int, Tile, int]]:
    for slot in piece.slots:
        tile, flips = table.palette[slot]
        if tile:
            yield slot, tile, flips


def _grouped(keys: NDArray[Any]) -> Iterator[tuple[int, NDArray[Any]]]:
    """Yield each distinct key with the places where it occurs."""
    order = np.argsort(keys, kind="stable")
    for rows in np.split(order, np.flatnonzero(np.diff(keys[order])) + 1):
        if len(rows):
            yield int(keys[rows[0]]), rows


def _repeated(stamp: NDArray[Any], anchors: _Anchors) -> Iterator[NDArray[Any]]:
    """Yield rows of (rank, u, v, u, v) moved to each anchor, a batch at a time."""
    count = max(BATCH // max(len(stamp), 1), 1)
    for start in range(0, len(anchors), count):
        batch = anchors[start : start + count]
        moves = np.column_stack([np.zeros(len(batch), np.int64), batch, batch])
        yield (moves[:, None] + stamp).reshape(-1, 5)
