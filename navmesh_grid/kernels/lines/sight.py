"""Line of sight over the grid's own arrays, which know nothing of a unit's size."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.graph.lattice import Lattice
from navmesh_grid.kernels.inlined import compass
from navmesh_grid.kernels.lines.ray import Ray

INF = float("inf")
# A shift off the sides of hexagons, in cells: tiny, and along none of those sides.
NUDGE_U = 1e-6
NUDGE_V = 3.7e-7
HEXAGON_SIDES = 6


class Sight:
    """Reads costs and fences by *position*: ``y * width + x``, with no padding.

    Args:
        flanks: How many of the two cells beside a corner must be clear to see exactly through it.
    """

    fences: memoryview[int]

    def __init__(
        self,
        lattice: Lattice,
        flanks: int,
        costs: memoryview[float],
        fences: memoryview[int] | None,
    ) -> None:
        self.lattice, self.flanks, self.costs = lattice, flanks, costs
        self.ray = Ray(lattice)
        self.hexagonal = self.ray.sides == HEXAGON_SIDES
        self.fenced = fences is not None
        self.fences = zeros(1, np.uint8) if fences is None else fences

    def is_clear(
        self,
        start: tuple[float, float],
        source: int,
        end: tuple[float, float],
        target: int,
        hides: Callable[[int], bool],
    ) -> bool:
        """Look from `start` in `source` to `end` in `target`; `hides` judges each wall between."""
        u, v = self.lattice.u_at(start[0], start[1]), self.lattice.v_at(start[0], start[1])
        du, dv = self.lattice.u_at(end[0], end[1]) - u, self.lattice.v_at(end[0], end[1]) - v
        u, v = u - self.lattice.u(source), v - self.lattice.v(source)
        if not self.hexagonal:
            self.ray.aim(source, u, v, du, dv)
            return self._follow(target, hides)
        # A line can run along the side of two hexagons; it is clear if either of them is.
        self.ray.aim(source, u + NUDGE_U, v + NUDGE_V, du, dv)
        if self._follow(target, hides):
            return True
        self.ray.aim(source, u - NUDGE_U, v - NUDGE_V, du, dv)
        return self._follow(target, hides)

    def _follow(self, target: int, hides: Callable[[int], bool]) -> bool:
        while self.ray.cell != target:
            cell = self.ray.cell
            direction = self.ray.step()
            if direction < 0:
                break
            if self.fenced and self.fences[self._position(cell)] >> direction & 1:
                return False
            if direction >= compass.STRAIGHTS and not self.hexagonal:
                passable = 2 - self._blocks(
                    cell + self.lattice.offsets[direction & compass.FLANK], hides
                )
                passable -= self._blocks(
                    cell + self.lattice.offsets[(direction + 1) & compass.FLANK], hides
                )
                if passable < self.flanks:
                    return False
            if self.ray.cell != target and self._blocks(self.ray.cell, hides):
                return False
        return True

    def _position(self, cell: int) -> int:
        x, y = self.lattice.x(cell) - self.lattice.left, self.lattice.y(cell) - self.lattice.top
        if 0 <= x < self.lattice.width and 0 <= y < self.lattice.height:
            return y * self.lattice.width + x
        return -1

    def _blocks(self, cell: int, hides: Callable[[int], bool]) -> bool:
        position = self._position(cell)
        return position < 0 or (self.costs[position] == INF and hides(position))
