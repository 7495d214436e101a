"""The true outlines of the walls that were drawn as shapes, which cells can only approximate."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.geometry import Geometry, positions_at
from navmesh_grid.kernels.inlined.polygons import FENCE

_SLIVER = 1e-9  # Of a cell's area, or of its side.


class Figure(NamedTuple):
    """A shape or a fence, and the places where it is repeated.

    Attributes:
        shape: A Shapely polygon or line, on the lattice.
        cells: The lattice positions of the cells that it may partly cover.
        inside: Blocks of cells that it covers whole, as first u and v, and last u and v plus 1.
        anchors: The lattice steps to each place.
        rank: The figure is absent from each cell that something of a higher rank has opened.
        terrain: The name by which a navigator may let its unit through.
    """

    shape: Any
    cells: NDArray[np.int64]
    inside: NDArray[np.int64]
    anchors: NDArray[np.int64]
    rank: int
    terrain: str


class Pieces(NamedTuple):
    """Figures cut up by cell, as segments in the order of their cells. A full cell has none.

    Attributes:
        positions: By segment, the position of its cell.
        ends: By segment, the world x and y of each end.
        polygons: By segment, the number of the polygon that it bounds, or `FENCE`.
        figures: By segment, the index of its figure.
        terrains: By figure, its terrain.
        ranks: By figure, its rank.
    """

    positions: NDArray[np.int64]
    ends: NDArray[np.float64]
    polygons: NDArray[np.int32]
    figures: NDArray[np.int64]
    terrains: list[str]
    ranks: list[int]


_NONE = np.empty(0, np.int64)
NO_PIECES = Pieces(_NONE, np.empty((0, 4)), _NONE.astype(np.int32), _NONE, [], [])


class _Source(Protocol):
    def figures(self) -> list[Figure]: ...


@dataclass
class Figures:
    """What a map's loader leaves for bodies. The figures are cut up when a body first needs them.

    Attributes:
        opened: By position, the rank of the walkable thing on each cell.
        walled: The positions of the cells that are walls only because a figure touches them.
        costs: By position in `walled`, the cost of the ground beside the figure.
        terrain: Likewise, the index of its name.
        slack: The share of a cell that may be rounding error.
    """

    geometry: Geometry
    source: _Source
    opened: NDArray[Any]
    walled: NDArray[np.int64]
    costs: NDArray[np.float64]
    terrain: NDArray[np.uint16]
    slack: float

    @cached_property
    def beside(self) -> dict[int, tuple[float, int]]:
        """By each position in `walled` that figures do not fill, its `costs` and `terrain`."""
        pieces = self.pieces
        partial = np.isin(self.walled, pieces.positions[pieces.polygons != FENCE])
        grounds = zip(self.costs[partial].tolist(), self.terrain[partial].tolist(), strict=True)
        return dict(zip(self.walled[partial].tolist(), grounds, strict=True))

    @cached_property
    def pieces(self) -> Pieces:
        parts: dict[str, list[NDArray[Any]]] = defaultdict(list)
        polygons, figures = 0, self.source.figures()
        for index, (cut, figure) in enumerate(zip(self._cut(figures), figures, strict=True)):
            cells, ends, numbers, whole = cut
            anchors, count = figure.anchors, len(figure.anchors)
            positions = self._kept(cells, figure)
            kept = positions >= 0
            placed = (ends + np.tile(anchors, 2)[:, None]).reshape(-1, 4)[kept]
            each = int(numbers.max(initial=FENCE)) + 1
            numbered = (numbers + polygons + each * np.arange(count)[:, None]).reshape(-1)
            polygons += each * count
            parts["positions"].append(positions[kept])
            parts["ends"].append(placed)
            parts["polygons"].append(np.where(np.tile(numbers, count) < 0, FENCE, numbered)[kept])
            parts["figures"].append(np.full(len(placed), index))
            parts["filled"].append(
                self._kept(np.vstack([whole, *map(_cells_of, figure.inside)]), figure)
            )
        joined = {name: np.concatenate(arrays) for name, arrays in parts.items()}
        order = np.argsort(joined["positions"], kind="stable")
        order = order[~np.isin(joined["positions"][order], joined["filled"])]
        ends = joined["ends"][order].reshape(-1, 2)
        return Pieces(
            joined["positions"][order],
            np.column_stack(self.geometry.to_world(*ends.T)).reshape(-1, 4),
            joined["polygons"][order].astype(np.int32),
            joined["figures"][order],
            [figure.terrain for figure in figures],
            [figure.rank for figure in figures],
        )

    def _kept(self, cells: NDArray[np.int64], figure: Figure) -> NDArray[np.int64]:
        """Return the positions of some cells at each of a figure's places; -1 if off the map."""
        positions = positions_at(self.geometry, *(cells + figure.anchors[:, None]).reshape(-1, 2).T)
        return np.where(self.opened[positions] < figure.rank, positions, -1)

    def _cut(self, figures: list[Figure]) -> list[tuple[NDArray[Any], ...]]:
        """Return each figure's segments (cells, ends and polygons), and the cells that it fills."""
        import shapely

        counts = [len(figure.cells) for figure in figures]
        owners = np.repeat(np.arange(len(counts)), counts)
        cells = np.vstack([figure.cells for figure in figures])
        shapes = np.array([figure.shape for figure in figures])[owners]
        is_area = shapely.get_dimensions(shapes) == 2
        cut = shapely.intersection(
            shapes, shapely.polygons(cells[:, None] + np.array(self.geometry.corners))
        )
        # On the lattice every cell's area is 1. A shape drawn on the grid leaves only rounding.
        area = shapely.area(cut)
        whole = area >= 1 - 2 * self.slack
        cut[whole | (is_area & (area <= _SLIVER))] = None
        parts, of_part = shapely.get_parts(cut, return_index=True)
        wanted = shapely.get_dimensions(parts) == np.where(is_area[of_part], 2, 1)
        parts, of_part = parts[wanted], of_part[wanted]
        is_polygon = is_area[of_part]
        parts[is_polygon] = shapely.boundary(parts[is_polygon])
        lines, of_line = shapely.get_parts(parts, return_index=True)
        points, of_point = shapely.get_coordinates(lines, return_index=True)
        follows = (of_point[:-1] == of_point[1:]) & (np.abs(np.diff(points, axis=0)).sum(1) > 0)
        ends = np.hstack([points[:-1], points[1:]])[follows]
        part = of_line[of_point[:-1][follows]]
        numbers, row = np.where(is_polygon[part], part, FENCE), of_part[part]
        bounds = np.searchsorted(owners[row], np.arange(len(counts) + 1))
        firsts = np.cumsum([0, *counts])
        cuts: list[tuple[NDArray[Any], ...]] = []
        for index in range(len(counts)):
            span, rows = slice(*bounds[index : index + 2]), slice(*firsts[index : index + 2])
            own = numbers[span]
            own = np.where(own < 0, FENCE, own - own.min(initial=len(parts)))
            cuts.append((cells[row[span]], ends[span], own, cells[rows][whole[rows]]))
        return cuts


def _cells_of(block: NDArray[np.int64]) -> NDArray[np.int64]:
    left, top, right, bottom = block.tolist()
    return np.mgrid[left:right, top:bottom].reshape(2, -1).T
