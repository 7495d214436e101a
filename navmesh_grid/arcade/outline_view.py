"""OutlineView: the overlay's picture of the walls that cover only a part of a cell."""

from __future__ import annotations

import itertools
from typing import Any

import numpy as np

from navmesh_grid.explanations.wall_picture import WallPicture
from navmesh_grid.geometry import Point
from navmesh_grid.grid import GridLayers

_NO_TRIANGLES = np.empty((0, 3, 2))


class OutlineView:
    """Keeps each cell's triangles and lines until that cell's outlines change."""

    def __init__(self, picture: WallPicture, layers: GridLayers) -> None:
        self._picture, self._log = picture, layers.outlines.log
        self._version = self._log.version
        self._triangles: dict[int, list[Any]] = {}
        self._lines: dict[int, list[tuple[Point, Point]]] = {}

    def batch(self, rows: slice, columns: slice) -> tuple[Any, list[tuple[Point, Point]]]:
        """Return the triangles that fill the shapes in some cells, and the lines of the fences."""
        changed, self._version = self._log.cells_since(self._version), self._log.version
        for position in list(self._lines) if changed is None else changed:
            self._lines.pop(position, None)
        positions = self._picture.shaped_cells(rows, columns)
        if new := [each for each in positions if each not in self._lines]:
            self._cut_up(new)
        triangles = [each for position in positions for each in self._triangles[position]]
        lines = [each for position in positions for each in self._lines[position]]
        return np.array(triangles) if triangles else _NO_TRIANGLES, lines

    def _cut_up(self, positions: list[int]) -> None:
        import shapely

        areas, owners = [], []
        for position in positions:
            self._triangles[position], self._lines[position] = [], []
            for points, is_area, _ in self._picture.shapes(position):
                if not is_area:
                    self._lines[position] += itertools.pairwise(points)
                elif len(points) > 3:
                    areas.append(shapely.Polygon(points))
                    owners.append(position)
        cut = shapely.constrained_delaunay_triangles(shapely.make_valid(np.array(areas, object)))
        triangles, which = shapely.get_parts(cut, return_index=True)
        corners = shapely.get_coordinates(triangles).reshape(-1, 4, 2)[:, :3]
        for index, triangle in zip(which.tolist(), corners, strict=True):
            self._triangles[owners[index]].append(triangle)
