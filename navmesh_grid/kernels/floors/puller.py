"""Pulls a body's route taut across a floor.

A shortcut is kept only if the whole shape clears the walls along it, it costs no more, and it
touches no ground much costlier than the stretch that it replaces. So a body keeps to the middle of
a road. A body that prefers room also keeps the most room that it had anywhere on that stretch.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.core.numbers import INF, NO_COSTLIER, TINY
from navmesh_grid.kernels.floors.floor import Floor
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.floors.vectors import length_of
from navmesh_grid.kernels.inlined import cost_limits
from navmesh_grid.kernels.lines.string_puller import StringPuller


class Puller(StringPuller):
    """Reusable for any route on one floor.

    Attributes:
        cost: The cost of the last route pulled, in the navigator's units.
    """

    # Per waypoint: its place, node, cost from the start, and the costliest ground just before it.
    xs: memoryview[float]
    ys: memoryview[float]
    nodes: memoryview[int]
    totals: memoryview[float]
    costliest: memoryview[float]

    def __init__(self, floor: Floor) -> None:
        self.floor, self.capacity, self.cost = floor, 0, 0.0

    def pull(self, points: Any, shape: Shape, roomy: Shape, avoided: Any) -> list[Any]:
        """Return fewer points with the same ends. Their segments must be legal, and none a link.

        Args:
            shape: For shortcuts from the first point or to the last, which may be beside walls.
            roomy: For the others.
            avoided: Discs, each an x, y and radius, that no shortcut may enter.
        """
        self._reserve(len(points))
        for index in range(len(points)):
            self.xs[index], self.ys[index] = points[index]
        return self._taut(len(points), shape, roomy, avoided)

    def pull_cells(
        self, start: Any, cells: memoryview[int], end: Any, shape: Shape, roomy: Shape
    ) -> list[Any]:
        """Like `pull`, for `start`, the nodes whose x and y are in `cells`, and any `end`."""
        floor, count = self.floor, len(cells) >> 1
        self._reserve(count + 2)
        self.xs[0], self.ys[0] = start
        for index in range(count):
            node = floor.lattice.index(cells[2 * index], cells[2 * index + 1])
            self.xs[index + 1], self.ys[index + 1] = floor.node_x(node), floor.node_y(node)
        if end is not None:
            count += 1
            self.xs[count], self.ys[count] = end
        return self._taut(count + 1, shape, roomy, ())

    def pull_nodes(self, nodes: list[int], shape: Shape) -> list[tuple[int, float]]:
        """Like `pull`, for nodes. Return the nodes kept, each with the cost of the line to it."""
        count, floor = len(nodes), self.floor
        self._reserve(count)
        for index in range(count):
            node = self.nodes[index] = nodes[index]
            self.xs[index], self.ys[index] = floor.node_x(node), floor.node_y(node)
        count = self._straighten(count, shape, shape, ())
        return [(self.nodes[index], self._cost_to(index)) for index in range(count)]

    def _taut(self, count: int, shape: Shape, roomy: Shape, avoided: Any) -> list[Any]:
        for index in range(count):
            self.nodes[index] = self.floor.locate(self.xs[index], self.ys[index])
        count, self.cost = self._straighten(count, shape, roomy, avoided), 0.0
        for index in range(count):
            self.cost += self._cost_to(index)
        return [(self.xs[index], self.ys[index]) for index in range(count)]

    def _straighten(self, count: int, shape: Shape, roomy: Shape, avoided: Any) -> int:
        self.shape, self.roomy, self.avoided = shape, roomy, avoided
        self.totals[0] = 0.0
        for index in range(1, count):
            cost = self._measure(index - 1, index, self.floor.point)
            # Rounding can bar a legal step that runs exactly through a corner.
            self.totals[index] = self.totals[index - 1] + (cost if cost < INF else 0.0)
            self.costliest[index] = self.floor.costliest
        return self.pull_taut(count)

    def _reserve(self, count: int) -> None:
        if count <= self.capacity:
            return
        count *= 2
        self.xs, self.ys, self.totals, self.costliest = (zeros(count, np.float64) for _ in range(4))
        self.nodes = zeros(count, np.int32)
        self.capacity = count

    def start_from(self, anchor: int) -> None:
        if anchor == 0:
            self.anchor_total = 0.0  # The anchor's total before this pass.
        self.best_cost = self.totals[anchor + 1] - self.anchor_total
        self.best_costliest = self.costliest[anchor + 1]

    def try_line(self, start: int, anchor: int, end: int, is_last: bool) -> bool:
        cost = self._shortcut(
            start, anchor, end, self.shape if anchor == 0 or is_last else self.roomy
        )
        if cost > (self.totals[end] - self.anchor_total) * NO_COSTLIER:
            return False
        self.best_cost, self.best_costliest = cost, self.floor.costliest
        return True

    def keep(self, end: int, index: int) -> None:
        self.anchor_total = self.totals[end]
        self.xs[index], self.ys[index] = self.xs[end], self.ys[end]
        self.nodes[index], self.costliest[index] = self.nodes[end], self.best_costliest
        self.totals[index] = self.totals[index - 1] + self.best_cost

    def _shortcut(self, start: int, anchor: int, last: int, shape: Shape) -> float:
        """Cost the line that skips from `anchor`, which has been moved to `start`, to `last`."""
        from_x, from_y = self.xs[start], self.ys[start]
        dx, dy = self.xs[last] - from_x, self.ys[last] - from_y
        for x, y, radius in self.avoided:
            x, y = x - from_x, y - from_y
            share = min((x * dx + y * dy) / (dx * dx + dy * dy + TINY), 1.0)
            x, y = x - share * dx, y - share * dy
            if share > 0 and x * x + y * y < radius * radius:
                return INF
        costliest, floor = 0.0, self.floor
        for index in range(anchor + 1, last + 1):
            costliest = max(costliest, self.costliest[index])
        if floor.prefers_room:
            leeway = floor.leeway(self.nodes[start])
            for index in range(anchor + 1, last + 1):
                leeway = max(leeway, floor.leeway(self.nodes[index]))
            if not floor.keeps_leeway(from_x, from_y, self.xs[last], self.ys[last], leeway):
                return INF
        shape.limit = costliest * cost_limits.COSTLY / cost_limits.PERCENT
        cost = self._measure(start, last, shape)
        shape.limit = INF
        return INF if self.floor.grazed else cost

    def _measure(self, first: int, last: int, shape: Shape) -> float:
        x, y = self.xs[first], self.ys[first]
        return self.floor.measure(self.nodes[first], x, y, self.xs[last], self.ys[last], shape)

    def _cost_to(self, index: int) -> float:
        """Return the cost of the line that ends at a kept waypoint, in the navigator's units."""
        if index == 0:
            return 0.0
        x, y, to_x, to_y = self.xs[index - 1], self.ys[index - 1], self.xs[index], self.ys[index]
        length = length_of(to_x - x, to_y - y)
        if length == 0:
            return 0.0
        mean = (self.totals[index] - self.totals[index - 1]) / length
        return mean * self.floor.steps_between(x, y, to_x, to_y)
