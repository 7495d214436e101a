"""Fills in a fine grid with the places where one shape fits among a map's true outlines.

Each square of the fine grid has one node. Near a wall the node is shifted, within its square, to
where the shape fits, so a gap that is only just wide enough still has a line of nodes through it.
Every step near a wall is tested by sweeping the shape along it, and fenced if it hits.
"""

from __future__ import annotations

from typing import Any

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.floors.walls import Walls
from navmesh_grid.kernels.inlined import compass, cost_limits

BLOCK = 4  # Nodes along each side of a block, which has its walls gathered once.
SHIFT = 0.55  # In spacings: how far a node may be shifted along each axis.
MARGIN = 0.25  # In spacings: the room that a node leaves to spare, where there is that much.
MARGINS = 4  # How many ever smaller margins it tries. The last is none.
LEAD_IN = 2.0  # In spacings: how far before a gap a box lines up with it.
VERGE = 1.25  # The cost of a node at which the shape overlaps costly ground, over that of its own.


class Sampler:
    """Nodes are known by their column and row, or by their *position*: ``row * width + column``.

    Args:
        geometry: That of the fine grid, which is orthogonal with square cells.
        costs: By position; infinite where the shape does not fit.
        fences: By position, the directions that it cannot go in.
        shifts: By position, how far the node lies from the middle of its square, in x and in y.

    Attributes:
        forbidden: Like `fences`, for one-way steps. The caller sets it once the walls have ledges.
    """

    forbidden: memoryview[int]

    def __init__(
        self,
        walls: Walls,
        shape: Shape,
        geometry: Any,
        costs: memoryview[float],
        fences: memoryview[int],
        shifts: memoryview[float],
    ) -> None:
        self.walls, self.shape = walls, shape
        self.costs, self.fences, self.shifts = costs, fences, shifts
        self.width: int = geometry.width
        self.height: int = geometry.height
        self.spacing: float = geometry.u_axis[0]
        self.zero_x: float = geometry.zero[0]
        self.zero_y: float = geometry.zero[1]
        lead = LEAD_IN * self.spacing if self.shape.boxy else 0.0
        self.wide = Shape(self.shape.clearance + lead, self.shape.half_x + lead, self.shape.half_y)
        self.tall = Shape(self.shape.clearance + lead, self.shape.half_x, self.shape.half_y + lead)
        self.reach = self.wide.clearance + (1 + 2 * SHIFT + MARGIN) * self.spacing

    def sample(self, left: int, top: int, right: int, bottom: int) -> None:
        """Work out the nodes from (left, top) up to (right, bottom), and their steps."""
        for stage in range(2):
            left, top = max(left - stage, 0), max(top - stage, 0)
            right, bottom = min(right + stage, self.width), min(bottom + stage, self.height)
            for down in range((bottom - top + BLOCK - 1) // BLOCK):
                for across in range((right - left + BLOCK - 1) // BLOCK):
                    column, row = left + across * BLOCK, top + down * BLOCK
                    end, last = min(column + BLOCK, right), min(row + BLOCK, bottom)
                    self._sample_block(column, row, end, last, stage == 1)

    def _sample_block(self, left: int, top: int, right: int, bottom: int, steps: bool) -> None:
        walls = self.walls
        walls.gather(
            self._x(left), self._y(top), self._x(right - 1), self._y(bottom - 1), self.reach, INF
        )
        varied = walls.costliest * cost_limits.PERCENT >= walls.cheapest * cost_limits.COSTLY
        self.near_ledge = walls.near_ledge
        for row in range(top, bottom):
            for column in range(left, right):
                if not steps:
                    self._place(column, row, varied)
                    continue
                # The other four directions are those of its neighbours, taken backward.
                self._test_step(column, row, 1, 0, 0, varied)
                self._test_step(column, row, 0, 1, 1, varied)
                self._test_step(column, row, 1, 1, compass.STRAIGHTS, varied)
                self._test_step(column, row, -1, 1, compass.STRAIGHTS + 1, varied)

    def _place(self, column: int, row: int, varied: bool) -> None:
        """Keep the shape off costly ground if it can be, else off hazards, else only off walls."""
        walls, position = self.walls, row * self.width + column
        x, y = self._x(column), self._y(row)
        cost = own = INF if walls.is_inside(x, y) else walls.ground[walls.ray.cell_at(x, y)]
        walls.fit_x, walls.fit_y = x, y
        if own == INF or not varied:
            cost = own if own < INF and self._fit(x, y) else INF
        elif not self._fit_within(x, y, own * cost_limits.COSTLY / cost_limits.PERCENT):
            if self._fit_within(x, y, own * cost_limits.HAZARD / cost_limits.PERCENT):
                cost = own * VERGE
            else:
                cost = walls.costliest if self._fit_within(x, y, INF) else INF
        self.costs[position] = cost
        dx, dy = (walls.fit_x - x, walls.fit_y - y) if cost < INF else (0.0, 0.0)
        # Most nodes are never shifted, and memory that is never written is never taken.
        if dx != self.shifts[2 * position] or dy != self.shifts[2 * position + 1]:
            self.shifts[2 * position], self.shifts[2 * position + 1] = dx, dy

    def _fit_within(self, x: float, y: float, limit: float) -> bool:
        self.walls.gather(x, y, x, y, self.reach - self.spacing, limit)
        return self._fit(x, y)

    def _fit(self, x: float, y: float) -> bool:
        walls = self.walls
        if not walls.count:
            walls.fit_x, walls.fit_y = x, y
            return True
        if self.shape.boxy:
            # A box cannot slant into a gap, so the nodes that lead to one are lined up with it.
            if self._lines_up(x, y, self.wide) and walls.fit_x == x:
                return True
            if self._lines_up(x, y, self.tall) and walls.fit_y == y:
                return True
        return self._fit_shape(x, y, self.shape)

    def _lines_up(self, x: float, y: float, longer: Shape) -> bool:
        """Fit a lengthened box, but only into a gap that leaves it little room to either side."""
        walls, room = self.walls, self.spacing / 2
        if not walls.fit(x, y, longer, 0.0, SHIFT * self.spacing):
            return False
        is_roomy = walls.fit(walls.fit_x, walls.fit_y, longer, room, self.spacing)
        return not is_roomy and self._fit_shape(x, y, longer)

    def _fit_shape(self, x: float, y: float, shape: Shape) -> bool:
        walls, margin = self.walls, MARGIN * self.spacing
        if not walls.fit(x, y, shape, 0.0, SHIFT * self.spacing):
            return False
        for _ in range(MARGINS - 1):
            if walls.fit(x, y, shape, margin, SHIFT * self.spacing):
                return True
            margin /= 2
        return walls.fit(x, y, shape, 0.0, SHIFT * self.spacing)

    def _test_step(
        self, column: int, row: int, across: int, down: int, direction: int, varied: bool
    ) -> None:
        if not (0 <= column + across < self.width and row + down < self.height):
            return
        here = row * self.width + column
        there = here + down * self.width + across
        cost, hits = max(self.costs[here], self.costs[there]), False
        x = self._x(column) + self.shifts[2 * here]
        y = self._y(row) + self.shifts[2 * here + 1]
        to_x = self._x(column + across) + self.shifts[2 * there]
        to_y = self._y(row + down) + self.shifts[2 * there + 1]
        if self.walls.has_ledges:
            near = self.near_ledge and cost < INF
            self._forbid(here, direction, near and self.walls.is_forbidden(x, y, to_x, to_y))
            back = near and self.walls.is_forbidden(to_x, to_y, x, y)
            self._forbid(there, direction ^ compass.REVERSE, back)
        if cost < INF and (varied or self.walls.count):
            if varied:
                limit = cost / VERGE * cost_limits.HAZARD / cost_limits.PERCENT
                self.walls.gather(x, y, to_x, to_y, self.shape.clearance, limit)
            hits = self.walls.grazes(x, y, to_x, to_y, self.shape)
        if hits != self.fences[here] >> direction & 1:
            self.fences[here] ^= 1 << direction
            self.fences[there] ^= 1 << (direction ^ compass.REVERSE)

    def _forbid(self, position: int, direction: int, is_forbidden: bool) -> None:
        if is_forbidden != self.forbidden[position] >> direction & 1:
            self.forbidden[position] ^= 1 << direction

    def _x(self, column: int) -> float:
        return self.zero_x + column * self.spacing

    def _y(self, row: int) -> float:
        return self.zero_y - row * self.spacing
