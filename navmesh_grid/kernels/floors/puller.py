"""Pulls a body's route taut across a floor.

A shortcut is kept only if the whole shape clears the walls along it, it costs no more, and it
touches no ground that is costly beside what it replaces. So a body keeps to the middle of a road.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.core.numbers import INF, NO_COSTLIER, TINY
from navmesh_grid.kernels.floors.floor import Floor
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.inlined import cost_limits

PASSES = 3  # Dropping waypoints opens further shortcuts, but after a few passes hardly any.


class Puller:
    """Reusable for any route on one floor.

    Attributes:
        cost: That of the last route pulled, in the navigator's units.
    """

    # Per waypoint: its place, node, cost from the first, and the costliest ground on the leg to it.
    xs: memoryview[float]
    ys: memoryview[float]
    nodes: memoryview[int]
    totals: memoryview[float]
    costliest: memoryview[float]

    def __init__(self, floor: Floor) -> None:
        self.floor, self.capacity, self.cost = floor, 0, 0.0

    def pull(self, points: Any, shape: Shape, roomy: Shape, avoided: Any) -> list[Any]:
        """Return fewer points with the same ends. Their legs must be legal, and none a link.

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
        """Do the same for a point, the nodes whose x and y are in `cells`, and any last point."""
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

    def _taut(self, count: int, shape: Shape, roomy: Shape, avoided: Any) -> list[Any]:
        self.shape, self.roomy, self.avoided = shape, roomy, avoided
        self._cost_legs(count)
        for _ in range(PASSES):
            fewer = self._pull(count)
            if fewer == count:
                break
            count = fewer
        self._add_up(count)
        return [(self.xs[index], self.ys[index]) for index in range(count)]

    def _cost_legs(self, count: int) -> None:
        floor = self.floor
        for index in range(count):
            self.nodes[index] = floor.locate(self.xs[index], self.ys[index])
            self.totals[index] = 0.0
            if index:
                cost = self._measure(index - 1, index, floor.point)
                # Rounding can bar a legal step that runs exactly through a corner.
                self.totals[index] = self.totals[index - 1] + (cost if cost < INF else 0.0)
                self.costliest[index] = floor.costliest

    def _reserve(self, count: int) -> None:
        if count <= self.capacity:
            return
        count *= 2
        self.xs, self.ys, self.totals, self.costliest = (zeros(count, np.float64) for _ in range(4))
        self.nodes = zeros(count, np.int32)
        self.capacity = count

    def _pull(self, count: int) -> int:
        """Join each waypoint to a far one in view, by doubling and then halving the reach."""
        anchor, fewer = 0, 1
        anchor_total = 0.0  # What totals[anchor] was before this pass.
        while anchor < count - 1:
            good, bad, reach = anchor + 1, count, 1
            cost, costliest = self.totals[good] - anchor_total, self.costliest[good]
            while good + 1 < bad:
                probe = min(good + reach, count - 1) if bad == count else (good + bad) >> 1
                reach *= 2
                shape = self.shape if anchor == 0 or probe == count - 1 else self.roomy
                direct = self._shortcut(fewer - 1, anchor, probe, shape)
                if direct <= (self.totals[probe] - anchor_total) * NO_COSTLIER:
                    good, cost, costliest = probe, direct, self.floor.costliest
                else:
                    bad = probe
            anchor, anchor_total = good, self.totals[good]
            self.xs[fewer], self.ys[fewer] = self.xs[good], self.ys[good]
            self.nodes[fewer], self.costliest[fewer] = self.nodes[good], costliest
            self.totals[fewer] = self.totals[fewer - 1] + cost
            fewer += 1
        return fewer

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
        costliest = 0.0
        for index in range(anchor + 1, last + 1):
            costliest = max(costliest, self.costliest[index])
        shape.limit = costliest * cost_limits.COSTLY / cost_limits.PERCENT
        cost = self._measure(start, last, shape)
        shape.limit = INF
        return INF if self.floor.grazed else cost

    def _measure(self, first: int, last: int, shape: Shape) -> float:
        x, y = self.xs[first], self.ys[first]
        return self.floor.measure(self.nodes[first], x, y, self.xs[last], self.ys[last], shape)

    def _add_up(self, count: int) -> None:
        self.cost = 0.0
        for index in range(1, count):
            x, y, to_x, to_y = (
                self.xs[index - 1],
                self.ys[index - 1],
                self.xs[index],
                self.ys[index],
            )
            length = math.sqrt((to_x - x) * (to_x - x) + (to_y - y) * (to_y - y))
            if length > 0:
                mean = (self.totals[index] - self.totals[index - 1]) / length
                self.cost += mean * self.floor.steps_between(x, y, to_x, to_y)
