"""Trail: the points of a way down a platformer's field."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.platforms.field import Field
from navmesh_grid.kernels.platforms.spots import Move

IN_LINE = 1e-9  # Twice the area of a triangle whose corners count as on one line.


class Trail:
    """A list of points, without any that lies on the line between its neighbours.

    Attributes:
        length: In world units.
    """

    def __init__(self, start: list[tuple[float, float]]) -> None:
        self.points: list[tuple[float, float]] = []
        self.length = self.x = self.y = self.before_x = self.before_y = 0.0
        self._extend(start)

    def descend(
        self, field: Field, index: int, trace: Callable[[Move], list[tuple[float, float]]]
    ) -> None:
        """Go on from a spot's chain down a field that covers it. `trace` gives a move's points."""
        spots = field.spots
        here = spots.at(index)
        while (following := field.next_to(here.index)) >= 0:
            beyond = spots.at(following)
            if following != here.before and following != here.after:
                if (move := spots.best_move(here.index, following)) is None:
                    return  # An edit has cut it.
                if move.trace is None:
                    move.trace = trace(move)
                self._extend(move.trace)
            elif field.next_to(following) >= 0:
                self._add(beyond.x, beyond.y, None)
            here = beyond
        if field.safe:
            self._add(here.x, here.y, None)
        else:
            self._add(field.end_x, field.end_y, None)

    def squares(self, size: float) -> bytes:
        """Pack the square of some size at each point, as a `Path` packs its cells. Rows go down."""
        cells = zeros(2 * len(self.points), np.int32)
        for index in range(len(self.points)):
            x, y = self.points[index]
            x, y = math.floor(x / size), math.floor(y / size)
            cells[2 * index], cells[2 * index + 1] = int(x), -1 - int(y)
        return bytes(cells)

    def _extend(self, points: list[tuple[float, float]]) -> None:
        for point in points:
            self._add(point[0], point[1], point)

    def _add(self, x: float, y: float, point: tuple[float, float] | None) -> None:
        """`point` is the same x and y, if there is already a tuple of them."""
        dx, dy, count = x - self.x, y - self.y, len(self.points)
        if count and dx == 0 and dy == 0:
            return
        last_x, last_y = self.x - self.before_x, self.y - self.before_y
        is_onward = last_x * dx + last_y * dy >= 0 and abs(last_x * dy - last_y * dx) < IN_LINE
        if count > 1 and is_onward:
            self.points.pop()
        else:
            self.before_x, self.before_y = self.x, self.y
        self.length += math.sqrt(dx * dx + dy * dy) if count else 0.0
        self.x, self.y = x, y
        self.points.append((x, y) if point is None else point)
