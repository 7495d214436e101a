"""Follows a line across cells of any shape (after Amanatides and Woo, 1987)."""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.core.buffers import buffer_of, zeros
from navmesh_grid.kernels.core.numbers import ROUNDING
from navmesh_grid.kernels.graph.lattice import Lattice
from navmesh_grid.kernels.inlined import compass

SQUARE_SIDES = 4
WELL_INSIDE = 0.499  # In cells, from the centre.


class Ray:
    """Works in lattice space. The caller stops before it steps beyond the padding.

    Attributes:
        cell: The cell that it is in.
        travelled: The share of the line that lies behind the last step, from 0 to 1.
    """

    normal_u: memoryview[float]
    normal_v: memoryview[float]
    limits: memoryview[float]
    neighbours: memoryview[int]
    ahead: memoryview[int]
    slowness: memoryview[float]

    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice
        corners = np.asarray(lattice.corners).reshape(-1, 2)
        following = np.roll(corners, -1, axis=0)
        normals = (following - corners)[:, ::-1] * (1, -1)
        self.sides = len(corners)
        self.normal_u = buffer_of(normals[:, 0], np.float64)
        self.normal_v = buffer_of(normals[:, 1], np.float64)
        self.limits = buffer_of((normals * corners).sum(axis=1), np.float64)
        # The middle of a side is halfway to the neighbour across it.
        steps = np.column_stack([lattice.step_u, lattice.step_v]).tolist()
        across = np.rint(corners + following).tolist()
        self.neighbours = buffer_of([steps.index(step) for step in across], np.int32)
        self.ahead, self.slowness = zeros(self.sides, np.int32), zeros(self.sides, np.float64)

    def aim(self, cell: int, u: float, v: float, du: float, dv: float) -> None:
        """Start at (u, v) from the centre of `cell`, to travel by (du, dv)."""
        self.cell, self.u, self.v, self.travelled = cell, u, v, 0.0
        self.tie = ROUNDING / (max(du, -du) + max(dv, -dv) + 1)
        self.facing = 0
        for side in range(self.sides):
            speed = self.normal_u[side] * du + self.normal_v[side] * dv
            self.ahead[self.facing], self.slowness[self.facing] = side, 1 / max(speed, ROUNDING)
            self.facing += speed > ROUNDING

    def aim_at_world(self, cell: int, x: float, y: float, dx: float, dy: float) -> None:
        """Start at a world point in `cell`, to travel by a world vector."""
        u, v = self.lattice.u_at(x, y), self.lattice.v_at(x, y)
        du, dv = self.lattice.u_at(x + dx, y + dy) - u, self.lattice.v_at(x + dx, y + dy) - v
        self.aim(cell, u - self.lattice.u(cell), v - self.lattice.v(cell), du, dv)

    def is_well_inside(self, cell: int, x: float, y: float) -> bool:
        """Tell whether a world point is in a square cell beyond all doubt, as most moves end."""
        u = self.lattice.u_at(x, y) - self.lattice.u(cell)
        v = self.lattice.v_at(x, y) - self.lattice.v(cell)
        return (max(abs(u), abs(v)) < WELL_INSIDE) & (self.sides == SQUARE_SIDES)

    def cell_at(self, x: float, y: float) -> int:
        """Return the cell at a world point, or -1 off the map."""
        return self.lattice.cell_at(x, y)

    def step(self) -> int:
        """Enter the next cell and return the direction taken, or -1 at the line's end.

        Exactly through a square's corner, the step is diagonal.
        """
        soonest, direction = 1 - self.tie, -1
        for index in range(self.facing):
            side = self.ahead[index]
            gap = self.limits[side] - self.normal_u[side] * self.u - self.normal_v[side] * self.v
            leaves, rival = gap * self.slowness[index], self.neighbours[side]
            if abs(leaves - soonest) < self.tie and self.sides == SQUARE_SIDES and direction >= 0:
                direction = compass.STRAIGHTS + (direction if rival == direction + 1 else rival)
            else:
                # Arithmetic, since which side comes first is more than a processor can predict.
                direction += (rival - direction) * (leaves < soonest)
                soonest = min(leaves, soonest)
        if direction < 0:
            self.travelled = 1.0
            return -1
        self.travelled = max(soonest, self.travelled)
        self.cell += self.lattice.offsets[direction]
        self.u -= self.lattice.step_u[direction]
        self.v -= self.lattice.step_v[direction]
        return direction
