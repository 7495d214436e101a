"""Keeps the outlines of the walls that a painter draws, for bodies to collide with."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.geometry import STEPS, Geometry
from navmesh_grid.grid.figures import Figure
from navmesh_grid.tiled.rasterise.raster import Coverage, measured_blocks, polygons_of
from navmesh_grid.tiled.read.outlines import Points, Rings

Anchors = NDArray[np.int64]
Traced = tuple[Points, int, Anchors]

_ONCE = np.zeros((1, 2), np.int64)
_PHASE_DIGITS = 9  # Copies whose places in a cell agree to this many digits are cut up once.
_MOST_CUTS = 2**18  # A cut is the clipping of one shape to one cell.
_CUTS_PER_FIGURE = 4  # The fixed work on a figure, counted in cuts.
_MOST_PIECES = 2**22  # Segments, counting each use.
_CELLS_PER_PIECE = 4  # So many filled cells take the room of one segment.
_FARTHEST = 2.0**40
_AROUND = np.array([(0, 0), *STEPS])


class Tracing:
    """Outlines on the lattice, each with its rank and the steps to the places where it is drawn.

    It holds only arrays, and does no work until `figures` is called.

    Args:
        region: A polygon outside which no object's outline matters.
        reach: The same for a tile's, which is given as if at tile (0, 0).

    Attributes:
        terrains: By rank, the name of each stroke's terrain. The loader fills it in.
    """

    def __init__(self, geometry: Geometry, region: Points, reach: Points, slack: float) -> None:
        self._corners, self._regions, self._slack = geometry.corners, (region, reach), slack
        self._areas: list[tuple[Rings, NDArray[Any]]] = []
        self._lines: list[Traced] = []
        self._copies: list[tuple[Points, bool, int, NDArray[Any]]] = []
        self.terrains: list[str] = []

    def __bool__(self) -> bool:
        return bool(self._areas or self._lines or self._copies)

    def add_areas(self, rings: Rings, ranks: NDArray[Any]) -> None:
        if len(ranks):
            self._areas.append((rings, ranks))

    def add_line(self, outline: Points, rank: int) -> None:
        self._lines.append((outline, rank, _ONCE))

    def add_copies(self, outline: Points, is_line: bool, rank: int, moves: NDArray[Any]) -> None:
        """Keep an outline near (0, 0), and the ways from there to each place where it is drawn."""
        self._copies.append((outline, is_line, rank, moves))

    def is_affordable(self) -> bool:
        """Tell whether cutting the outlines up by cell would take no more than a few seconds."""
        region, reach = self._regions
        parts: list[tuple[Rings, Points, Any, Any]]
        parts = [(rings, region, 1, 1) for rings, _ in self._areas]
        parts.append((Rings.of([outline for outline, _, _ in self._lines]), region, 1, 1))
        if self._copies:
            outlines, _, _, moves = zip(*self._copies, strict=True)
            phases = [len(_phases(each)[0]) if each.dtype.kind == "f" else 1 for each in moves]
            parts.append(
                (Rings.of(outlines), reach, np.array(phases), np.array([*map(len, moves)]))
            )
        cuts = pieces = 0.0
        for rings, bounds, distinct, uses in (part for part in parts if len(part[0].counts)):
            x, y = (rings.points[:, k].clip(bounds[:, k].min(), bounds[:, k].max()) for k in (0, 1))
            following, starts = rings.following(), rings.starts
            edge = np.add.reduceat(np.abs(x[following] - x) + np.abs(y[following] - y), starts)
            width, height = (
                np.maximum.reduceat(a, starts) - np.minimum.reduceat(a, starts) for a in (x, y)
            )
            cuts += ((edge + _CUTS_PER_FIGURE) * distinct).sum()
            pieces += ((rings.counts + edge + width * height / _CELLS_PER_PIECE) * uses).sum()
        return bool(cuts <= _MOST_CUTS and pieces <= _MOST_PIECES)

    def figures(self) -> list[Figure]:
        region, reach = self._regions
        areas = [
            (outline, rank, _ONCE)
            for rings, ranks in self._areas
            for outline, rank in zip(rings.split(), ranks.tolist(), strict=True)
        ]
        copies: dict[bool, list[Traced]] = {False: [], True: []}
        for outline, is_line, rank, moves in self._copies:
            copies[is_line] += [(outline + phase, rank, each) for phase, each in _by_phase(moves)]
        return [
            *self._area_figures(areas, region),
            *self._area_figures(copies[False], reach),
            *self._line_figures(self._lines, region),
            *self._line_figures(copies[True], reach),
        ]

    def _area_figures(self, traced: list[Traced], region: Points) -> list[Figure]:
        if not traced:
            return []
        shapes = polygons_of(Rings.of([outline for outline, _, _ in traced]), region)
        blocks = np.vstack([*measured_blocks(shapes, self._corners, Coverage.ANY, self._slack)])
        # A block of several cells lies wholly inside, so it has no part of the outline.
        inner = (blocks[:, 3:] - blocks[:, 1:3] > 1).any(axis=1)
        edge = _by_tag(blocks[~inner], len(traced))
        inside = _by_tag(blocks[inner], len(traced))
        return [
            Figure(shape, cells[:, :2], whole, anchors, rank, self.terrains[rank])
            for shape, cells, whole, (_, rank, anchors) in zip(
                shapes, edge, inside, traced, strict=True
            )
        ]

    def _line_figures(self, traced: list[Traced], region: Points) -> list[Figure]:
        import shapely

        frame, figures = shapely.Polygon(region), []
        for outline, rank, anchors in traced:
            line = shapely.intersection(shapely.LineString(outline), frame)
            samples = shapely.get_coordinates(shapely.segmentize(line, 1)).round().astype(np.int64)
            cells = np.unique((samples[:, None] + _AROUND).reshape(-1, 2), axis=0)
            no_blocks = np.empty((0, 4), np.int64)
            figures.append(Figure(line, cells, no_blocks, anchors, rank, self.terrains[rank]))
        return figures


def _by_phase(moves: NDArray[Any]) -> list[tuple[NDArray[Any], Anchors]]:
    """Split moves into whole steps and what is left over, and group them by that."""
    if moves.dtype.kind == "i":
        return [(np.zeros(2), moves)]
    phases, which, steps = _phases(moves)
    tagged = np.column_stack([which, steps]).astype(np.int64)
    return list(zip(phases, _by_tag(tagged, len(phases)), strict=True))


def _phases(moves: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """Return the distinct fractions of some moves, which of those each has, and its whole part."""
    moves = moves.clip(-_FARTHEST, _FARTHEST).round(_PHASE_DIGITS)
    steps = np.floor(moves)
    phases, which = np.unique((moves - steps).round(_PHASE_DIGITS) @ (1, 1j), return_inverse=True)
    return np.column_stack([phases.real, phases.imag]), which, steps


def _by_tag(blocks: NDArray[Any], count: int) -> list[NDArray[Any]]:
    blocks = blocks[np.argsort(blocks[:, 0], kind="stable")]
    return np.split(blocks[:, 1:], np.searchsorted(blocks[:, 0], np.arange(1, count)))
