"""Keeps the outlines of the walls that a painter draws, for bodies to collide with."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.geometry import STEPS, Geometry
from navmesh_grid.grid.outlines import Figure
from navmesh_grid.tiled.rasterise.raster import Coverage, covered_blocks, polygons_of
from navmesh_grid.tiled.read.outlines import Points

Anchors = NDArray[np.int64]

Traced = tuple[Points, int, Anchors]

_ONCE = np.zeros((1, 2), np.int64)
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
        # By whether they are lines, and whether they are tiles'.
        self._traced: dict[tuple[bool, bool], list[Traced]] = {}
        self.terrains: list[str] = []

    def __bool__(self) -> bool:
        return bool(self._traced)

    def add(self, outline: Points, is_line: bool, rank: int, anchors: Anchors | None) -> None:
        """Keep an outline. That of an object has no anchors."""
        traced = outline, rank, _ONCE if anchors is None else anchors
        self._traced.setdefault((is_line, anchors is not None), []).append(traced)

    def figures(self) -> list[Figure]:
        figures = []
        for (is_line, is_tile), traced in self._traced.items():
            make = self._line_figures if is_line else self._area_figures
            figures += make(traced, self._regions[is_tile])
        return figures

    def _area_figures(self, traced: list[Traced], region: Points) -> list[Figure]:
        outlines = [outline for outline, _, _ in traced]
        blocks = np.vstack(
            [*covered_blocks(outlines, region, self._corners, Coverage.ANY, self._slack)]
        )
        # A block of several cells lies wholly inside, so it has no part of the outline.
        inner = (blocks[:, 3:] - blocks[:, 1:3] > 1).any(axis=1)
        edge = _by_tag(blocks[~inner], len(outlines))
        inside = _by_tag(blocks[inner], len(outlines))
        shapes = polygons_of(outlines, region)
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


def _by_tag(blocks: NDArray[Any], count: int) -> list[NDArray[Any]]:
    blocks = blocks[np.argsort(blocks[:, 0], kind="stable")]
    return np.split(blocks[:, 1:], np.searchsorted(blocks[:, 0], np.arange(1, count)))
