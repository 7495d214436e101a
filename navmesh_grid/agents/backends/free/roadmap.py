"""Roadmap: places near a jam, spaced so that a body on one place does not block the others."""

from __future__ import annotations

import math
from collections import defaultdict, deque
from collections.abc import Generator, Iterator

from navmesh_grid.floor_plans.plan import Disc
from navmesh_grid.geometry import Geometry, Point
from navmesh_grid.kernels.floors.floor import Floor
from navmesh_grid.kernels.floors.shape import Shape

_APART = 1.66  # In radii: the least distance at which two bodies can stand or pass.
_LONGEST_EDGE = 1.5  # In the roadmap's spacing.
_EDGE_CLEARANCE = 0.75  # In cells. An edge that passes nearer a third vertex would cross an edge.
_SLIDES = 0.5  # The share of its clearance by which a body that grazes a corner still gets round.
_LEVEL = 1e-6  # A share of a line's length. A point this near an end is not beside the line.
_MOST_EDGES = 8
_VERTICES_PER_SLICE = 32


class Roadmap:
    """Vertices start from the centres of the map's cells, and are moved to where the shape fits.

    Args:
        geometry: The geometry of the map's cells.
        blockers: The bodies that cannot be moved.

    Attributes:
        points: By vertex, its place.
        neighbours: By vertex, the vertices that a body can go to and come back from.
        spacing: About how far apart the vertices are.
    """

    def __init__(
        self, floor: Floor, geometry: Geometry, shape: Shape, radius: float, blockers: list[Disc]
    ) -> None:
        self._floor, self._geometry, self._shape, self._radius = floor, geometry, shape, radius
        self._slim, self._blockers = Shape(shape.clearance * _SLIDES), blockers
        self._slim.limit = shape.limit
        self.spacing = max(geometry.stride, 2 * radius)
        self._reach = _LONGEST_EDGE * self.spacing
        self.points: list[Point] = []
        self.neighbours: dict[int, list[int]] = {}
        self._bins: dict[tuple[int, int], list[int]] = defaultdict(list)

    def build(self, start: Point, most: int) -> Generator[None]:
        """Spread out from a point until there are about `most` vertices, yielding now and then."""
        used: set[tuple[int, int]] = set()
        queue = deque([start])
        while queue and len(self.points) < most:
            origin = queue.popleft()
            for cell in self._cells_round(origin, used):
                point = self._place(cell)
                if point is None or any(self._near(point, _APART * self._radius)):
                    used.add(cell)
                elif math.dist(origin, point) <= self._reach and self.is_clear(origin, point):
                    used.add(cell)
                    self._bins[self._bin(point)].append(len(self.points))
                    self.points.append(point)
                    queue.append(point)
                    if len(self.points) % _VERTICES_PER_SLICE == 0:
                        yield
        self.neighbours = {vertex: [] for vertex in range(len(self.points))}
        for vertex in range(len(self.points)):
            self._join(vertex)
            if vertex % _VERTICES_PER_SLICE == 0:
                yield

    def nearest(self, point: Point) -> int | None:
        """Return the nearest vertex that is in view of a point and within `spacing` of it."""
        floor, (x, y) = self._floor, point
        near = sorted(
            self._near(point, self.spacing), key=lambda v: math.dist(self.points[v], point)
        )
        seen = (v for v in near if floor.sees(floor.locate(*self.points[v]), *self.points[v], x, y))
        return next(seen, None)

    def _cells_round(self, point: Point, used: set[tuple[int, int]]) -> list[tuple[int, int]]:
        (x, y), reach, geometry = point, self._reach, self._geometry
        xs, ys = geometry.window(x - reach, y - reach, x + reach, y + reach)
        cells = [(column, row) for row in ys for column in xs if (column, row) not in used]
        distances = [(math.dist(geometry.center_of(cell), point), cell) for cell in cells]
        return [cell for distance, cell in sorted(distances) if distance < reach + geometry.room]

    def _place(self, cell: tuple[int, int]) -> Point | None:
        floor, center = self._floor, self._geometry.center_of(cell)
        if not floor.fit(*center, self._shape):
            return None
        point = floor.fit_x, floor.fit_y
        if math.dist(point, center) > self.spacing or self._is_blocked(point, point):
            return None
        return point if floor.is_open(floor.locate(*point)) else None

    def _join(self, vertex: int) -> None:
        here = self.points[vertex]
        near = list(self._near(here, self._reach))
        clearance = max(_APART * self._radius, _EDGE_CLEARANCE * self._geometry.stride)
        for other in near:
            there = self.points[other]
            crowded = max(len(self.neighbours[vertex]), len(self.neighbours[other])) == _MOST_EDGES
            if other <= vertex or crowded:
                continue
            thirds = (self.points[third] for third in near if third not in (vertex, other))
            if any(lies_beside(third, here, there, clearance) for third in thirds):
                continue
            if self.is_clear(here, there) and self.is_clear(there, here):
                self.neighbours[vertex].append(other)
                self.neighbours[other].append(vertex)

    def is_clear(self, start: Point, end: Point, shape: Shape | None = None) -> bool:
        """Tell whether a body can walk a line. With no `shape`, it may slide round corners."""
        floor = self._floor
        barred = floor.measure(floor.locate(*start), *start, *end, shape or self._slim) == math.inf
        return not (barred or floor.grazed or self._is_blocked(start, end))

    def _is_blocked(self, start: Point, end: Point) -> bool:
        for x, y, radius in self._blockers:
            apart = _APART / 2 * (radius + self._radius)
            if math.dist((x, y), end) < apart or lies_beside((x, y), start, end, apart):
                return True
        return False

    def _near(self, point: Point, distance: float) -> Iterator[int]:
        """Yield the vertices within a distance, which is no more than the longest edge."""
        column, row = self._bin(point)
        for x in (column - 1, column, column + 1):
            for y in (row - 1, row, row + 1):
                for vertex in self._bins.get((x, y), ()):
                    if math.dist(self.points[vertex], point) <= distance:
                        yield vertex

    def _bin(self, point: Point) -> tuple[int, int]:
        return math.floor(point[0] / self._reach), math.floor(point[1] / self._reach)


def lies_beside(point: Point, start: Point, end: Point, distance: float) -> bool:
    """Tell whether a point is alongside a line, and within a distance of it."""
    dx, dy, x, y = end[0] - start[0], end[1] - start[1], point[0] - start[0], point[1] - start[1]
    length = math.hypot(dx, dy)
    inset = length * _LEVEL
    along = (x * dx + y * dy) / length if length else 0.0
    return inset < along < length - inset and abs(x * dy - y * dx) < distance * length
