"""Draws ranked picks on the grid's cells: tiles by table, shapes by outline, lines as fences."""

from __future__ import annotations

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.tiled.rasterise.allowance import Allowance
from navmesh_grid.tiled.rasterise.canvas import Canvas
from navmesh_grid.tiled.rasterise.fences import Segments, segments_of
from navmesh_grid.tiled.rasterise.layout import Layout
from navmesh_grid.tiled.rasterise.raster import BATCH, Coverage, covered_blocks
from navmesh_grid.tiled.rasterise.spans import Blocks
from navmesh_grid.tiled.rasterise.tracing import Anchors, Tracing
from navmesh_grid.tiled.read.model import FLIP_DIAGONAL, Box, Layer, Object, Solid, Tile, TileTable
from navmesh_grid.tiled.read.outlines import UNIT_SQUARE, Points, Rings
from navmesh_grid.tiled.read.pieces import Pick, Piece

Ranked = list[tuple[int, Pick]]


class Outlined(NamedTuple):
    """Some outlines on the lattice, and the blocks that those which are areas cover."""

    is_line: NDArray[np.bool_]
    lines: list[Points]
    areas: Rings
    blocks: list[Blocks]


class Drawing:
    """Whole tiles are kept apart from shapes, which may cover only part of a cell.

    Args:
        highest: The highest rank that it will be given.
        whole_image: Whether an oversized tile reaches past its own cell.

    Attributes:
        region: A polygon round the map, on the lattice.
        lines: The fences of objects.
        rails: The fences of tiles, each with the lattice steps from tile (0, 0) to its uses.
    """

    def __init__(
        self,
        layout: Layout,
        coverage: Coverage,
        highest: int,
        whole_image: bool,
        allowance: Allowance,
    ) -> None:
        self._layout, self._coverage, self._whole_image = layout, coverage, whole_image
        self._geometry = geometry = layout.geometry
        left, bottom, right, top = geometry.bounds
        size = np.array((right - left, top - bottom))
        around = (UNIT_SQUARE * (size + 2 * np.array(geometry.cell_size))) + (left, bottom)
        self.region = np.column_stack(geometry.to_lattice(*(around - geometry.cell_size).T))
        # A tile's shapes are drawn at tile (0, 0). Outside this they are off the map at any tile.
        self._reach = (UNIT_SQUARE * 2 - 1) * np.ptp(self.region, axis=0)
        self.allowance = allowance
        self.tiles, self.shapes = (Canvas(geometry, highest, self.allowance) for _ in range(2))
        self.tracing = Tracing(geometry, self.region, self._reach, layout.slack)
        self.lines: list[Segments] = []
        self.rails: list[tuple[Segments, Anchors]] = []

    @property
    def ranks(self) -> NDArray[Any]:
        """The highest rank on each cell."""
        return np.maximum(self.tiles.ranks, self.shapes.ranks) if self.tracing else self.tiles.ranks

    def draw(self, ranked: Ranked, known: dict[tuple[Object, ...], Outlined]) -> Drawing:
        """Draw some picks. `known` holds the work on drawn shapes that other drawings have done."""
        tiles: dict[TileTable, Ranked] = defaultdict(list)
        drawn: dict[Layer, Ranked] = defaultdict(list)
        pictured: Ranked = []
        solids: list[tuple[int, Solid]] = []
        for each in ranked:
            piece = each[1].piece
            if piece.item:
                if piece.has_extent:
                    (pictured if piece.tile else drawn[piece.layer]).append(each)
            elif piece.empty_on:
                self._draw_empty(each[0], piece.empty_on)
            elif piece.solids:
                solids += [(each[0], solid) for solid in piece.solids]
            elif piece.layer.tiles:
                tiles[piece.layer.tiles].append(each)
                pictured += [each] * (piece.tile in piece.layer.tiles.loose)
        for layer, picks in drawn.items():
            items = [pick.piece.item for _, pick in picks if pick.piece.item]
            if (key := tuple(items)) not in known:
                are_lines = [item.shape == "polyline" for item in items]
                known[key] = self._outline(self._layout.drawn(items, layer), are_lines)
            self._draw_objects(known[key], [rank for rank, _ in picks])
        self._draw_pictured(pictured)
        self._draw_solids(solids)
        for table, picks in tiles.items():
            self._draw_tiles(table, picks)
        return self

    def _draw_pictured(self, picks: Ranked) -> None:
        """Draw tile objects, and the tiles that lie on no cell."""
        parts, are_lines, ranks = [], [], []
        for rank, pick in picks:
            piece, kinds = pick.piece, _are_lines(pick)
            loose = piece.layer.tiles.loose if piece.layer.tiles else {}
            for item in [piece.item] if piece.item else loose[piece.tile] if piece.tile else []:
                parts.append(self._layout.on_object(item, piece.layer, pick.part))
                are_lines += kinds
                ranks += [rank] * len(kinds)
        self._draw_objects(self._outline(Rings.joined(parts), are_lines), ranks)

    def _outline(self, on_screen: Rings, are_lines: list[bool]) -> Outlined:
        rings = Rings(self._layout.to_lattice(on_screen.points), on_screen.counts)
        is_line = np.array(are_lines, bool)
        areas = rings.take(~is_line) if is_line.any() else rings
        blocks = list(self._blocks(areas, self.region))
        return Outlined(is_line, rings.take(is_line).split(), areas, blocks)

    def _draw_objects(self, outlined: Outlined, ranks: list[int]) -> None:
        rank_of, is_line = np.array(ranks, np.int64), outlined.is_line
        for line, rank in zip(outlined.lines, rank_of[is_line].tolist(), strict=True):
            self.tracing.add_line(line, rank)
            self.lines.append(segments_of(line, rank, self._layout.slack))
        self.tracing.add_areas(outlined.areas, rank_of[~is_line])
        self._fill(outlined.blocks, rank_of[~is_line])

    def _draw_solids(self, solids: list[tuple[int, Solid]]) -> None:
        geometry, areas, ranks = self._geometry, [], []
        axes = np.linalg.inv([geometry.u_axis, geometry.v_axis])
        for rank, (world, places) in solids:
            outline, moves = world @ axes, (places - geometry.zero) @ axes
            self.tracing.add_copies(outline, len(outline) == 2, rank, moves)
            if len(outline) == 2:
                self.lines += [segments_of(outline + at, rank, self._layout.slack) for at in moves]
            else:
                areas.append(Rings.alike(outline + moves[:, None]))
                ranks += [rank] * len(moves)
        self._fill(self._blocks(Rings.joined(areas), self.region), np.array(ranks, np.int64))

    def _fill(self, covered: Iterable[Blocks], ranks: NDArray[np.int64]) -> None:
        """Paint blocks, each tagged with an index into `ranks`."""
        for blocks in covered:
            self.shapes.paint_blocks(np.column_stack([ranks[blocks[:, 0]], blocks[:, 1:]]))

    def _blocks(self, rings: Rings, region: Points) -> Iterator[Blocks]:
        slack = self._layout.slack
        return covered_blocks(rings, region, self._geometry, self._coverage, slack, self.allowance)

    def _draw_empty(self, rank: int, layers: tuple[Layer, ...]) -> None:
        whole = self._layout.map.box
        ranks = np.full((whole.height, whole.width), rank, self.tiles.ranks.dtype)
        for table in filter(None, (layer.tiles for layer in layers)):
            is_empty = np.array([tile is None for tile, _ in table.palette])
            for box, slots in table.parts():
                ranks[box.within(whole)] *= is_empty[slots]
        self.tiles.paint_tiles(ranks, whole, whole)

    def _draw_tiles(self, table: TileTable, picks: Ranked) -> None:
        layout, own_cell = self._layout, np.zeros(len(table.palette), self.tiles.ranks.dtype)
        # By slot of the palette: what each use of it stamps, as if it were at tile (0, 0).
        images: dict[int, list[Blocks]] = defaultdict(list)
        outlines: dict[int, list[tuple[Points, bool, int]]] = defaultdict(list)
        for rank, pick in picks:
            for slot, tile, flips in _uses(pick.piece, table):
                if pick.part is not None:
                    points, counts = layout.on_tile(tile, pick.part, flips)
                    each = Rings(layout.to_lattice(points), counts).split()
                    outlines[slot] += zip(each, _are_lines(pick), itertools.repeat(rank))
                    continue
                own_cell[slot] = max(own_cell[slot], rank)
                if self._whole_image and (block := self._image_block(tile, flips)):
                    images[slot].append(np.array([(rank, *block)]))
        stamps, found = self._stamps(outlines), defaultdict(list)
        for box, slots in table.parts():
            if own_cell.any():
                self.tiles.paint_tiles(own_cell[slots], box, layout.map.box)
            for slot, anchors in self._anchors(table, box, slots, [*images, *outlines]):
                found[slot].append(anchors)
        for slot, listed in found.items():
            anchors = np.vstack(listed)
            self._trace(outlines[slot], anchors)
            for canvas, stamp in ((self.tiles, images[slot]), (self.shapes, stamps[slot])):
                for blocks in _repeated(np.vstack(stamp), anchors) if stamp else ():
                    canvas.paint_blocks(blocks)

    def _stamps(
        self, outlines: dict[int, list[tuple[Points, bool, int]]]
    ) -> dict[int, list[Blocks]]:
        """Return, by slot, the blocks that its areas cover."""
        areas = [
            (outline, slot, rank)
            for slot, listed in outlines.items()
            for outline, is_line, rank in listed
            if not is_line
        ]
        stamps: dict[int, list[Blocks]] = defaultdict(list)
        blocks = np.vstack(
            [
                np.empty((0, 5), np.int64),
                *self._blocks(Rings.of([a[0] for a in areas]), self._reach),
            ]
        )
        blocks = np.unique(blocks, axis=0)
        for tag, rows in _grouped(blocks[:, 0]):
            _, slot, rank = areas[tag]
            stamps[slot].append(np.column_stack([np.full(len(rows), rank), blocks[rows, 1:]]))
        return stamps

    def _trace(self, outlines: list[tuple[Points, bool, int]], anchors: Anchors) -> None:
        for outline, is_line, rank in outlines:
            self.tracing.add_copies(outline, is_line, rank, anchors)
            if is_line:
                self.rails.append((segments_of(outline, rank, self._layout.slack), anchors))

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
        self, table: TileTable, box: Box, slots: NDArray[Any], wanted: list[int]
    ) -> Iterator[tuple[int, Anchors]]:
        """Yield each wanted slot with the lattice steps from tile (0, 0) to its uses in a box."""
        if wanted:
            is_wanted = np.zeros(len(table.palette), bool)
            is_wanted[wanted] = True
            positions = np.flatnonzero(is_wanted[slots])
            for slot, rows in _grouped(slots.reshape(-1)[positions]):
                y, x = np.divmod(positions[rows], box.width)
                yield slot, np.column_stack(self._layout.tile_anchors(x + box.x, y + box.y))


def _are_lines(pick: Pick) -> list[bool]:
    """Tell, for each outline of a part of a tile, whether it is a polyline."""
    if pick.part == "shapes":
        return [shape.shape == "polyline" for shape in pick.piece.shapes]
    return [False]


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


def _repeated(stamp: Blocks, anchors: Anchors) -> Iterator[Blocks]:
    """Yield blocks moved to each anchor, a batch at a time."""
    count = max(BATCH // max(len(stamp), 1), 1)
    for start in range(0, len(anchors), count):
        batch = anchors[start : start + count]
        moves = np.column_stack([np.zeros(len(batch), np.int64), batch, batch])
        yield (moves[:, None] + stamp).reshape(-1, 5)
