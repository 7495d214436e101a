"""Lays strokes on the grid's cells: tiles by table, shapes through Shapely, polylines as fences."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.tiled.rasterise.canvas import Canvas
from navmesh_grid.tiled.rasterise.fences import Fences, Segments, segments_of
from navmesh_grid.tiled.rasterise.layout import Layout
from navmesh_grid.tiled.rasterise.raster import BATCH, Blocks, Coverage, covered_blocks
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
    """

    strokes: list[Stroke]
    owners: NDArray[Any]
    cells: NDArray[np.int64]
    steps: NDArray[np.int64]
    fences: NDArray[np.uint8] | None


class Painter:
    """Paints strokes for one map, layout and coverage."""

    def __init__(self, layout: Layout, coverage: Coverage) -> None:
        self._layout, self._coverage = layout, coverage
        self._geometry = geometry = layout.geometry
        left, bottom, right, top = geometry.bounds
        size = np.array((right - left, top - bottom))
        around = (UNIT_SQUARE * (size + 2 * np.array(geometry.cell_size))) + (left, bottom)
        self._region = np.column_stack(geometry.to_lattice(*(around - geometry.cell_size).T))

    def paint(self, strokes: list[Stroke]) -> Painting:
        """Settle which stroke decides each cell."""
        strokes = sorted(
            strokes, key=lambda s: (s.effect > Effect.NAME, s.pick.piece.layer.level, s.effect)
        )
        ranked: dict[Effect, _Ranked] = defaultdict(list)
        for rank, stroke in enumerate(strokes, 1):
            ranked[stroke.effect].append((rank, stroke.pick))
        highest = len(strokes)
        lines: list[Segments] = []
        owners = self._draw(ranked[Effect.NAME] + ranked[Effect.COST], highest, False, [])
        walls = self._draw(ranked[Effect.WALL], highest, True, lines)
        opened = self._draw(ranked[Effect.OPEN], highest, True, [])
        owners = np.where(walls > opened, walls, owners)
        cells = np.bincount(owners.reshape(-1), minlength=highest + 1)
        if ranked[Effect.OPEN]:
            cells += np.bincount(opened[(opened > walls) & (walls > 0)], minlength=highest + 1)
        fences = Fences(self._geometry, self._region, opened, highest, self._layout.slack)
        if lines:
            fences.add(np.vstack(lines))
        bits = fences.bits if fences.steps.any() else None
        return Painting(strokes, owners, cells, fences.steps, bits)

    def cover(self, walls: list[Stroke]) -> NDArray[np.bool_]:
        """Return the cells that some walls block."""
        return self._draw([(1, stroke.pick) for stroke in walls], 1, True, []).astype(bool)

    def _draw(
        self, ranked: _Ranked, highest: int, whole_image: bool, lines: list[Segments]
    ) -> NDArray[Any]:
        """Return the highest rank on each cell, and add any polylines to `lines`.

        Args:
            whole_image: Whether an oversized tile reaches past its own cell.
        """
        canvas = Canvas(self._geometry, highest)
        tiles: dict[TileTable, _Ranked] = defaultdict(list)
        areas: list[Points] = []
        ranks: list[int] = []
        for rank, pick in ranked:
            piece = pick.piece
            if piece.empty_on:
                self._draw_empty(canvas, rank, piece.empty_on)
            elif piece.item is None and piece.layer.tiles:
                tiles[piece.layer.tiles].append((rank, pick))
            for outline, is_line in self._object_outlines(pick):
                if is_line:
                    lines.append(segments_of(outline, rank, self._layout.slack))
                else:
                    areas.append(outline)
                    ranks.append(rank)
        rank_of = np.array(ranks, np.int64)
        for blocks in self._blocks(areas, self._region):
            blocks[:, 0] = rank_of[blocks[:, 0]]
            canvas.paint_blocks(blocks)
        for table, picks in tiles.items():
            self._draw_tiles(canvas, table, picks, whole_image, lines)
        return canvas.ranks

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
        self,
        canvas: Canvas,
        table: TileTable,
        picks: _Ranked,
        whole_image: bool,
        lines: list[Segments],
    ) -> None:
        own_cell = np.zeros(len(table.palette), canvas.ranks.dtype)
        # By slot of the palette: what each use of it stamps, as if it were at tile (0, 0).
        stamps: dict[int, list[Blocks]] = defaultdict(list)
        rails: dict[int, list[Segments]] = defaultdict(list)
        areas: list[Points] = []
        area_owners: list[tuple[int, int]] = []
        for rank, (piece, shapes_only) in picks:
            for slot, tile, flips in _uses(piece, table):
                if not shapes_only:
                    own_cell[slot] = max(own_cell[slot], rank)
                    if whole_image and (block := self._image_block(tile, flips)):
                        stamps[slot].append(np.array([(rank, *block)]))
                    continue
                for shape in piece.shapes:
                    outline = self._layout.to_lattice(
                        self._layout.shape_on_tile(shape, tile, flips)
                    )
                    if shape.shape == "polyline":
                        rails[slot].append(segments_of(outline, rank, self._layout.slack))
                    else:
                        areas.append(outline)
                        area_owners.append((slot, rank))
        reach = (UNIT_SQUARE * 2 - 1) * np.ptp(self._region, axis=0)
        for blocks in self._blocks(areas, reach):
            for tag, rows in _grouped(blocks[:, 0]):
                slot, rank = area_owners[tag]
                stamps[slot].append(np.column_stack([np.full(len(rows), rank), blocks[rows, 1:]]))

        slots = table.slots()
        if own_cell.any():
            canvas.paint_tiles(own_cell[slots], table.box, self._layout.map.box)
        for slot, anchors in self._anchors(table, slots, [*stamps, *rails]):
            if slot in stamps:
                for blocks in _repeated(np.vstack(stamps[slot]), anchors):
                    canvas.paint_blocks(blocks)
            if slot in rails:
                lines += _repeated(np.vstack(rails[slot]), anchors)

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
