"""Line of sight over the grid's own arrays, which know nothing of a unit's size."""

from __future__ import annotations

from typing import Any

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.graph.lattice import Lattice
from navmesh_grid.kernels.inlined import compass
from navmesh_grid.kernels.lines.ray import Ray
from navmesh_grid.kernels.lines.segments import Segments

# A shift off the sides of hexagons, in cells: tiny, and along none of those sides.
NUDGE_U = 1e-6
NUDGE_V = 3.7e-7
HEXAGON_SIDES = 6


class Sight:
    """Reads the grid by *position*: ``y * width + x``, with no padding.

    Args:
        flanks: How many of the two cells beside a corner must be clear to see exactly through it.
        opaque: By terrain, whether a wall of it hides what lies behind.
        special: The positions of the walls for which `opaque` does not give the answer.
        hides: A function that tells whether such a position hides what lies behind.

    Attributes:
        segments: The outlines that hide what is behind them, or None.
    """

    fences: memoryview[int]

    def __init__(
        self,
        lattice: Lattice,
        flanks: int,
        costs: memoryview[float],
        terrain: memoryview[int],
        fences: memoryview[int] | None,
        opaque: memoryview[int],
        special: Any,
        hides: Any,
    ) -> None:
        self.lattice, self.flanks, self.costs, self.terrain = lattice, flanks, costs, terrain
        self.opaque, self.special, self.hides = opaque, special, hides
        self.ray = Ray(lattice)
        self.segments: Segments = None  # type: ignore[assignment]
        self.hexagonal = self.ray.sides == HEXAGON_SIDES
        self.fenced = fences is not None
        self.fences = zeros(1, np.uint8) if fences is None else fences

    def look(
        self, start: tuple[float, float], source: int, end: tuple[float, float], spared: int
    ) -> float:
        """Return the share of a line from `source` that is clear, or infinity if it all is.

        Neither that cell nor the cell `spared` blocks it.
        """
        u, v = self.lattice.u_at(start[0], start[1]), self.lattice.v_at(start[0], start[1])
        du, dv = self.lattice.u_at(end[0], end[1]) - u, self.lattice.v_at(end[0], end[1]) - v
        u, v = u - self.lattice.u(source), v - self.lattice.v(source)
        return self.trace(source, u, v, du, dv, spared, True)

    def trace(
        self, source: int, u: float, v: float, du: float, dv: float, spared: int, walls: bool
    ) -> float:
        """Like `look`, on the lattice. Without `walls`, only fences count."""
        if not self.hexagonal:
            self.ray.aim(source, u, v, du, dv)
            return self._follow(spared, walls)
        # A line can run along the side of two hexagons; it is clear if either of them is.
        self.ray.aim(source, u + NUDGE_U, v + NUDGE_V, du, dv)
        share = self._follow(spared, walls)
        if share == INF:
            return INF
        self.ray.aim(source, u - NUDGE_U, v - NUDGE_V, du, dv)
        return max(share, self._follow(spared, walls))

    def sees(self, x: float, y: float, to_x: float, to_y: float) -> bool:
        """Tell whether a line between two points on the map is clear, also of any `segments`."""
        source, target = self.lattice.cell_at(x, y), self.lattice.cell_at(to_x, to_y)
        if min(source, target) < 0 or self.look((x, y), source, (to_x, to_y), target) < INF:
            return False
        self.ray.aim_at_world(source, x, y, to_x - x, to_y - y)
        while self.segments is not None and self.position(self.ray.cell) >= 0:
            if self.segments.cross(self.ray.cell, x, y, to_x, to_y):
                return False
            if self.ray.step() < 0:
                break
        return True

    def _follow(self, spared: int, walls: bool) -> float:
        while self.ray.cell != spared:
            cell = self.ray.cell
            direction = self.ray.step()
            if direction < 0:
                break
            if self.fenced and self.fences[self.position(cell)] >> direction & 1:
                return self.ray.travelled
            if walls and direction >= compass.STRAIGHTS and not self.hexagonal:
                first = cell + self.lattice.offsets[direction & compass.FLANK]
                second = cell + self.lattice.offsets[(direction + 1) & compass.FLANK]
                passable = (
                    2 - self.blocks(self.position(first)) - self.blocks(self.position(second))
                )
                if passable < self.flanks:
                    return self.ray.travelled
            position = self.position(self.ray.cell)
            if position < 0 or (walls and self.ray.cell != spared and self.blocks(position)):
                return self.ray.travelled
        return INF

    def position(self, cell: int) -> int:
        """Return the position of a lattice index, or -1 off the map."""
        x, y = self.lattice.x(cell) - self.lattice.left, self.lattice.y(cell) - self.lattice.top
        if 0 <= x < self.lattice.width and 0 <= y < self.lattice.height:
            return y * self.lattice.width + x
        return -1

    def blocks(self, position: int) -> bool:
        if position < 0 or self.costs[position] < INF:
            return position < 0
        if position in self.special:
            return bool(self.hides(position))
        return self.opaque[self.terrain[position]] != 0
