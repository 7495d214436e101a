"""Settles which stroke decides each cell, and makes a grid's layers of the outcome."""

from __future__ import annotations

import bisect
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.geometry import Point
from navmesh_grid.grid import GridLayers
from navmesh_grid.grid.figures import Figures
from navmesh_grid.grid.origins import Origins, Sources
from navmesh_grid.grid.outlines import MOST_TILES
from navmesh_grid.grid.tables import GROUND, WALL
from navmesh_grid.tiled.rasterise.allowance import CELLS_PER_MARK, MARKS, Allowance
from navmesh_grid.tiled.rasterise.drawing import Drawing, Outlined, Ranked
from navmesh_grid.tiled.rasterise.fences import Fences, segments_of
from navmesh_grid.tiled.rasterise.layout import Layout
from navmesh_grid.tiled.rasterise.raster import Coverage
from navmesh_grid.tiled.rasterise.tracing import Tracing
from navmesh_grid.tiled.read.model import Object
from navmesh_grid.tiled.read.pieces import Effect, Pick, Stroke


@dataclass
class Painting:
    """The outcome of all strokes. A stroke's rank is its place in `strokes` plus one.

    Attributes:
        owners: By ``[y, x]``, the rank of the stroke that decides the cell; 0 for plain ground.
        walls: By ``[y, x]``, the rank of the highest wall there.
        whole_walls: The same, among the tiles that block their whole cells.
        cells: By rank, how many cells it decides or, for a walkable thing, opens.
        steps: By rank, how many steps it forbids as a fence.
        fences: By terrain name, the directions that its fences bar from each cell.
        tracing: The outlines of the walls that are shapes or fences.
        keeps_outlines: Whether the map and those outlines are small enough for bodies to use.
        opened: By ``[y, x]``, the rank of the walkable thing there.
        partial: The positions of the cells that only such shapes have made walls.
        beneath: For each of those, the rank of the stroke that would otherwise decide it.
    """

    strokes: list[Stroke]
    owners: NDArray[Any]
    walls: NDArray[Any]
    whole_walls: NDArray[Any]
    cells: NDArray[np.int64]
    steps: NDArray[np.int64]
    fences: dict[str, NDArray[np.uint8]]
    tracing: Tracing
    keeps_outlines: bool
    opened: NDArray[Any]
    partial: NDArray[np.int64]
    beneath: NDArray[Any]

    @property
    def costs(self) -> NDArray[np.float64]:
        """The cost of each rank."""
        return np.array([1.0, *(each.cost for each in self.strokes)])

    def rank_of(self, stroke: Stroke) -> int:
        """Return a stroke's rank. If it was not painted, return the rank just below its place."""
        painted = (rank for rank, each in enumerate(self.strokes, 1) if each is stroke)
        return next(painted, 0) or bisect.bisect(self.strokes, _order(stroke), key=_order)

    def count(self, more_walls: NDArray[Any], more_steps: NDArray[np.int64]) -> None:
        """Count the cells again with some more walls, given their ranks by ``[y, x]``."""
        walls = np.maximum(self.walls, more_walls)
        owners = np.where(walls > self.opened, walls, self.owners)
        self.cells = _count_cells(owners, walls, self.opened, len(self.strokes))
        self.steps = self.steps + more_steps

    def finish(self, layers: GridLayers, layout: Layout) -> None:
        """Give names, origins, fences and outlines to new layers that were made from `costs`."""
        # A name that no cell ended up with is still known, so navigators can price it on any level.
        names = _names_of(self.strokes)
        layers.name_cells(self.owners, names)
        layers.fences.drawn, layers.subdivide = self.fences, layout.subdivide
        pieces = [stroke.pick.piece for stroke in self.strokes]
        layers.origins = Origins(Sources(pieces, self.walls), Sources(pieces, self.whole_walls))
        layers.outlines.are_kept = self.keeps_outlines
        if self.tracing and self.keeps_outlines:
            self.tracing.terrains = names
            terrain = np.array([layers.ids[name] for name in names], np.uint16)
            layers.outlines.figures = Figures(
                layers.geometry,
                self.tracing,
                self.opened.reshape(-1),
                self.partial,
                self.costs[self.beneath],
                terrain[self.beneath],
                layout.slack,
            )


def _order(stroke: Stroke) -> tuple[bool, int, Effect]:
    level = stroke.pick.piece.layer.level if stroke.level is None else stroke.level
    return stroke.effect > Effect.NAME, level, stroke.effect


def _count_cells(
    owners: NDArray[Any], walls: NDArray[Any], opened: NDArray[Any], highest: int
) -> NDArray[np.int64]:
    cells = np.bincount(owners.reshape(-1).astype(np.intp), minlength=highest + 1)
    if opened.any():
        openers = opened[(opened > walls) & (walls > 0)].astype(np.intp)
        cells += np.bincount(openers, minlength=highest + 1)
    return cells


def _names_of(strokes: list[Stroke]) -> list[str]:
    """Return the terrain name of each rank."""
    return [GROUND, *(s.terrain or (WALL if s.effect is Effect.WALL else GROUND) for s in strokes)]


class Painter:
    """Paints strokes for one map, layout and coverage."""

    def __init__(self, layout: Layout, coverage: Coverage) -> None:
        self._layout, self.coverage, self.slack = layout, coverage, layout.slack
        self._cells = layout.geometry.width * layout.geometry.height
        self._for_side_drawings = Allowance(str(layout.map.file), self._cells)
        self._outlined: dict[tuple[Object, ...], Outlined] = {}

    def paint(self, strokes: list[Stroke]) -> Painting:
        """Settle which stroke decides each cell."""
        strokes = sorted(strokes, key=_order)
        ranked: dict[Effect, Ranked] = defaultdict(list)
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
        fences = self._fences(drawn, opened, _names_of(strokes))
        is_small = owners.size <= MOST_TILES * self._layout.subdivide**2
        return Painting(
            strokes,
            owners,
            walls,
            drawn.tiles.ranks,
            _count_cells(owners, walls, opened, highest),
            fences.steps,
            fences.named if fences.steps.any() else {},
            drawn.tracing,
            is_small and (not drawn.tracing or drawn.tracing.is_affordable()),
            opened,
            partial,
            ground.reshape(-1)[partial],
        )

    def cover(self, walls: list[Stroke]) -> NDArray[np.bool_]:
        """Return the cells that some walls block."""
        return self._draw_aside([(1, stroke.pick) for stroke in walls], 1, True).ranks.astype(bool)

    def topmost(self, picks: list[Pick]) -> NDArray[Any]:
        """Return, by cell, which of some picks is the last on it, counting from 1; else 0."""
        return self._draw_aside(list(enumerate(picks, 1)), len(picks), False).ranks

    def crossings(self, line: Pick) -> NDArray[np.uint8]:
        """Return, by cell, the directions of the steps that cross a polyline."""
        drawn = self._draw_aside([(1, line)], 1, False)
        return self._fences(drawn, drawn.tiles.ranks, [GROUND, WALL]).bits

    def fences_along(self, lines: list[list[Point]], rank: int, opened: NDArray[Any]) -> Fences:
        """Return the fences of some lines of world points, all of one rank."""
        drawn, to_lattice = self._draw([], rank, False), self._layout.geometry.to_lattice
        for line in lines:
            ends = np.column_stack(to_lattice(*np.transpose(line)))
            drawn.lines.append(segments_of(ends, rank, self.slack))
        return self._fences(drawn, opened, [WALL] * (rank + 1))

    def _fences(self, drawn: Drawing, opened: NDArray[Any], names: list[str]) -> Fences:
        layout = self._layout
        fences = Fences(layout.geometry, drawn.region, opened, names, layout.slack, drawn.allowance)
        if drawn.lines:
            fences.add(np.vstack(drawn.lines))
        for segments, anchors in drawn.rails:
            fences.add_copies(segments, anchors)
        return fences

    def _draw_aside(self, ranked: Ranked, highest: int, whole_image: bool) -> Drawing:
        self._for_side_drawings.spend(MARKS, self._cells / CELLS_PER_MARK)
        return self._draw(ranked, highest, whole_image, self._for_side_drawings)

    def _draw(
        self, ranked: Ranked, highest: int, whole_image: bool, shared: Allowance | None = None
    ) -> Drawing:
        allowance = shared or Allowance(str(self._layout.map.file), self._cells)
        return Drawing(self._layout, self.coverage, highest, whole_image, allowance).draw(
            ranked, self._outlined
        )
