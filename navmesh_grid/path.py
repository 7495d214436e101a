"""Path: the answer to a query."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.geometry import Cell, Geometry, Point

__all__ = ["Path"]

_CELL = np.dtype((np.int32, 2))
_CELL_BYTES = 8
_from_buffer = np.frombuffer


class Path:
    """The way from a start to a goal. Navigators make paths, and a path never changes.

    Iterating over a path, or indexing it, gives its cells, and ``len`` counts them.
    """

    def __init__(
        self,
        geometry: Geometry,
        packed: bytes,
        cost: float,
        links: tuple[int, ...],
        expanded: int,
        reached: bool = True,
    ) -> None:
        self.fill(geometry, (packed, cost, links), expanded)
        self._reached = reached

    def fill(
        self, geometry: Geometry, route: tuple[bytes, float, tuple[int, ...]], expanded: int
    ) -> Path:
        """Set up a new path, for the package's own use. Python cannot call it once compiled."""
        self._geometry, self._expanded = geometry, expanded
        self._packed, self._cost, self._links = route
        self._point_links, self._reached, self._smoothed = self._links, True, False
        self._cells: tuple[Cell, ...] | None = None
        self._points: tuple[Point, ...] | None = None
        return self

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The cells in order, including the start and the goal. Each is one step from the last."""
        if self._cells is None:
            self._cells = self._unpack()
        return self._cells

    @property
    def array(self) -> NDArray[np.int32]:
        """The cells as a read-only (n, 2) array of x and y."""
        return _from_buffer(self._packed, _CELL)

    @property
    def points(self) -> tuple[Point, ...]:
        """The world points to walk through."""
        if self._points is None:
            self._points = self._centers()
        return self._points

    @property
    def cost(self) -> float:
        """The total cost of the steps. For a smoothed path, the total cost of its lines."""
        return self._cost

    @property
    def reached(self) -> bool:
        """False when ``closest=True`` ended the path short of its goal."""
        return self._reached

    @property
    def expanded(self) -> int:
        """How many cells the search took off its queue."""
        return self._expanded

    @property
    def links(self) -> tuple[int, ...]:
        """Where the path takes links: each ``i`` with a link from ``cells[i]`` to the next cell."""
        return self._links

    @property
    def point_links(self) -> tuple[int, ...]:
        """The same as `links`, but with indexes into `points`."""
        return self._point_links

    @property
    def geometry(self) -> Geometry:
        """The geometry of the navigator that found the path."""
        return self._geometry

    @property
    def coordinates(self) -> memoryview[int]:
        """The x and the y of each cell in turn, as a flat buffer."""
        return memoryview(self._packed).cast("i")

    @property
    def smoothed(self) -> bool:
        """Whether the path has been straightened, so that its points may be far apart."""
        return self._smoothed

    def _unpack(self) -> tuple[Cell, ...]:
        flat = self.coordinates.tolist()
        return tuple([(flat[index], flat[index + 1]) for index in range(0, len(flat), 2)])

    def _centers(self) -> tuple[Point, ...]:
        geometry = self._geometry
        if type(geometry) is not Geometry:
            return tuple(map(tuple, geometry.centers_of(self.array).tolist()))
        # This is `Geometry.to_world` written out, as a short path is not worth an array.
        (zero_x, zero_y), (ux, uy), (vx, vy) = geometry.zero, geometry.u_axis, geometry.v_axis
        flat, points = self.coordinates.tolist(), []
        for index in range(0, len(flat), 2):
            x, y = flat[index], flat[index + 1]
            points.append((zero_x + x * ux + y * vx, zero_y + x * uy + y * vy))
        return tuple(points)

    def __reduce__(self) -> tuple[Any, ...]:
        made = self._geometry, self._packed, self._cost, self._links, self._expanded, self._reached
        return Path, made, (self._points, self._point_links, self._smoothed)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._points, self._point_links, self._smoothed = state

    def __len__(self) -> int:
        return len(self._packed) // _CELL_BYTES

    def __getitem__(self, index: int) -> Cell:
        return self.cells[index]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.cells)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Path):
            return NotImplemented
        mine = (self.coordinates, self.cost, self.links, self.reached)
        theirs = (other.coordinates, other.cost, other.links, other.reached)
        return mine == theirs and self.points == other.points

    def __hash__(self) -> int:
        return hash((self._packed, self._cost))

    def __repr__(self) -> str:
        start, end = map(tuple, self.array[[0, -1]].tolist())
        short = "" if self._reached else ", not reached"
        return f"<Path {start} to {end}: {len(self)} cells, cost {self._cost:g}{short}>"


def with_points(
    path: Path,
    points: tuple[Point, ...],
    links: tuple[int, ...],
    cost: float,
    smoothed: bool = False,
) -> Path:
    """Return a path over the same cells with other waypoints."""
    new = Path(path._geometry, path._packed, cost, path._links, path._expanded, path._reached)
    new._points, new._point_links, new._smoothed = points, links, smoothed
    return new


def with_reached(path: Path, reached: bool) -> Path:
    """Return the same cells as a path that is `reached` or is not."""
    return Path(path._geometry, path._packed, path._cost, path._links, path._expanded, reached)


def length_from(path: Path, index: int) -> float:
    """Return a path's length from one of its points on, without the hops along links."""
    points, hops, length = path.points, path._point_links, 0.0
    for each in range(index, len(points) - 1):
        if not (hops and each in hops):
            (x, y), (to_x, to_y) = points[each], points[each + 1]
            length += math.sqrt((to_x - x) * (to_x - x) + (to_y - y) * (to_y - y))
    return length
