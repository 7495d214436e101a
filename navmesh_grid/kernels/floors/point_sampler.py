"""Picks a point evenly from the ground where a shape fits, by trying random points until one does.

It first tries all over a box. If that fails, the ground is a small part of the box, so it lists the
cells that may hold such ground, and tries only those. Each try is equally likely to hit any point
of the ground, so the result is uniform.
"""

from __future__ import annotations

from collections.abc import Callable, Container
from typing import Any

import numpy as np

from navmesh_grid.kernels.core.buffers import buffer_of
from navmesh_grid.kernels.core.numbers import INF, ROUNDING
from navmesh_grid.kernels.floors.floor import Floor
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.floors.vectors import crosses_ray, length_of

DRAWS_IN_BOX = 256
DRAWS_PER_CELL = 16
LEAST_DRAWS = 4096
MOST_DRAWS = 262144


class Locus:
    """The points that lie between two distances from a middle, and in any polygon that is given.

    Attributes:
        left: With `right`, `bottom` and `top`, a box round all the points.
    """

    xs: memoryview[float]
    ys: memoryview[float]

    def __init__(
        self,
        x: float,
        y: float,
        least: float,
        most: float,
        polygon: tuple[tuple[float, float], ...],
    ) -> None:
        self.x, self.y, self.least, self.most = x, y, least, most
        self.left, self.right, self.bottom, self.top = x - most, x + most, y - most, y + most
        self.corners = len(polygon)
        if polygon:
            xs, ys = zip(*polygon, strict=True)
            self.xs, self.ys = buffer_of(xs, np.float64), buffer_of(ys, np.float64)
            self.clip(min(xs), min(ys), max(xs), max(ys))

    def clip(self, left: float, bottom: float, right: float, top: float) -> None:
        """Shrink the box to what also lies in another."""
        self.left, self.right = max(self.left, left), min(self.right, right)
        self.bottom, self.top = max(self.bottom, bottom), min(self.top, top)

    def holds(self, x: float, y: float) -> bool:
        if not self.may_hold(x, y, 0.0):
            return False
        is_inside, last = self.corners == 0, self.corners - 1
        for corner in range(self.corners):
            ax, ay, bx, by = self.xs[last], self.ys[last], self.xs[corner], self.ys[corner]
            is_inside ^= crosses_ray(x, y, ax, ay, bx, by)
            last = corner
        return is_inside

    def may_hold(self, x: float, y: float, margin: float) -> bool:
        """Tell whether any point of the locus could lie within a margin of (x, y)."""
        if max(self.left - x, x - self.right, self.bottom - y, y - self.top) > margin:
            return False
        dx, dy = x - self.x, y - self.y
        return self.least - margin <= length_of(dx, dy) <= self.most + margin


class PointSampler:
    """Set whichever of the attributes apply, and then call `draw`.

    Args:
        regions: The regions of the floor's graph.
        random: Returns a number from 0 up to 1.

    Attributes:
        labels: The regions that will do, or None for all.
        sees: A function of two points' x and y. A point that it sees from the middle of the locus
            will not do.
        is_barred: A function of a point's x and y, which tells that it will not do.
    """

    def __init__(
        self, floor: Floor, regions: Any, shape: Shape, locus: Locus, random: Callable[[], float]
    ) -> None:
        self.floor, self.region_of, self.shape = floor, regions.of, shape
        self.locus, self.random = locus, random
        self.labels: Container[int] | None = None
        self.sees: Any = None
        self.is_barred: Any = None
        self.x = self.y = 0.0

    def draw(self, nodes: Any, cells: Any) -> tuple[float, float] | None:
        """Return a point, given the geometries of the floor's nodes and of its cells."""
        locus = self.locus
        locus.clip(cells.bounds[0], cells.bounds[1], cells.bounds[2], cells.bounds[3])
        width, height = locus.right - locus.left, locus.top - locus.bottom
        if width < 0 or height < 0:
            return None
        for _ in range(DRAWS_IN_BOX):
            self._move_into(locus.left, locus.bottom, width, height)
            if self._will_do():
                return self.x, self.y
        width, height = cells.cell_size
        xs, ys = nodes.window(locus.left, locus.bottom, locus.right, locus.top)
        listed, lattice = self._cells_of(xs, ys, width + height), self.floor.ray.lattice
        count = len(listed)
        for _ in range(
            int(min(max(1.0 * DRAWS_PER_CELL * count, LEAST_DRAWS), MOST_DRAWS)) if count else 0
        ):
            cell = listed[int(self.random() * count)]
            u, v = lattice.u(cell), lattice.v(cell)
            x, y = lattice.world_x(u, v), lattice.world_y(u, v)
            self._move_into(x - width / 2, y - height / 2, width, height)
            if lattice.cell_at(self.x, self.y) == cell and self._will_do():
                return self.x, self.y
        return None

    def _move_into(self, left: float, bottom: float, width: float, height: float) -> None:
        across, up = self.random(), self.random()
        self.x, self.y = left + across * width, bottom + up * height

    def _cells_of(self, xs: range, ys: range, margin: float) -> list[int]:
        """List the map's cells that have an open node of the right region on them, or beside."""
        floor, found = self.floor, {}
        beside = 0.0 if floor.lattice is floor.ray.lattice else floor.spacing
        for row in range(ys.start, ys.stop):
            for column in range(xs.start, xs.stop):
                node = floor.lattice.index(column, row)
                x, y = floor.node_x(node), floor.node_y(node)
                if self.locus.may_hold(x, y, margin) and self._is_in_region(node):
                    for corner in range(4 if beside else 1):
                        dx, dy = (
                            beside if corner & 1 else -beside,
                            beside if corner & 2 else -beside,
                        )
                        found[floor.ray.cell_at(x + dx, y + dy)] = True
        found.pop(-1, None)
        return list(found)

    def _is_in_region(self, node: int) -> bool:
        if not self.floor.is_open(node):
            return False
        return self.labels is None or self.region_of(node) in self.labels

    def _will_do(self) -> bool:
        floor, x, y = self.floor, self.x, self.y
        if not (self.locus.holds(x, y) and floor.fit(x, y, self.shape)):
            return False
        if abs(floor.fit_x - x) + abs(floor.fit_y - y) > ROUNDING * floor.stride:
            return False
        if self.shape.limit < INF and floor.ground[floor.ray.cell_at(x, y)] >= self.shape.limit:
            return False
        if self.labels is not None and not self._is_in_region(floor.locate(x, y)):
            return False
        if self.is_barred is not None and self.is_barred(x, y):
            return False
        return self.sees is None or not self.sees(self.locus.x, self.locus.y, x, y)
