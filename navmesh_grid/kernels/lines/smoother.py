"""Pulls a line of waypoints taut, keeping a shortcut only if it is legal and costs no more.

A line is measured in two ways, and a shortcut must be no worse in either:

- Its *effort* is its length in each cell that it crosses, times that cell's cost.
- Its *fare* follows the rule for steps, so that it can be compared with the cost of any path. It
  counts the length from centre to centre, and charges the part in the first cell at the cost of the
  last cell. The fare of a straight run of steps is just what those steps cost.
"""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.core.numbers import INF, NO_COSTLIER
from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.kernels.inlined import compass
from navmesh_grid.kernels.lines.ray import Ray
from navmesh_grid.kernels.lines.string_puller import StringPuller

LONGEST_STEP = 1.5  # In straight steps. The centres of cells that are not neighbours are farther.
JUST_INSIDE = 1 - 1e-6  # Scales a cell's corner so that it does not touch the next cell.

Point = tuple[float, float]


class Smoother(StringPuller):
    """With `wide`, a shortcut needs room for a whole cell to slide along it, not just a point.

    Attributes:
        first_share: The share of the line last crossed that lies in its first cell.
        later_cost: The cost of each of its other cells times its share in that cell, added up.
        fare: The fare of the line last measured.
    """

    # Per waypoint: its lattice position, cell, effort and fare so far, and place in the input.
    us: memoryview[float]
    vs: memoryview[float]
    cells: memoryview[int]
    efforts: memoryview[float]
    fares: memoryview[float]
    kept: memoryview[int]

    def __init__(self, graph: Graph, wide: bool) -> None:
        self.graph, self.lattice, self.wide = graph, graph.lattice, wide
        self.ray = Ray(graph.lattice)
        self.capacity = 0
        self.first_share = self.later_cost = self.fare = 0.0

    def simplify(self, points: tuple[Point, ...], cells: list[int]) -> tuple[list[Point], float]:
        """Return the world points to keep, and the sum of their fares. Each lies in its cell."""
        count = len(cells)
        self._reserve(count)
        self.efforts[0] = self.fares[0] = 0.0
        for index in range(count):
            x, y = points[index]
            self._place(index, x, y, cells[index])
            if index:
                effort = self._measure(index - 1, index, False)
                self.efforts[index] = self.efforts[index - 1] + effort
                self.fares[index] = self.fares[index - 1] + self.fare
        count = self.pull_taut(count)
        return [points[self.kept[index]] for index in range(count)], self.fares[count - 1]

    def is_direct(self, start: Point, source: int, end: Point, target: int) -> bool:
        """Tell whether a point can go straight from `start` in `source` to `end` in `target`."""
        self._reserve(2)
        self._place(0, start[0], start[1], source)
        self._place(1, end[0], end[1], target)
        return self._measure(0, 1, True) < INF

    def _reserve(self, count: int) -> None:
        if count > self.capacity:
            count *= 2
            self.us, self.vs = zeros(count, np.float64), zeros(count, np.float64)
            self.efforts, self.fares = zeros(count, np.float64), zeros(count, np.float64)
            self.cells, self.kept = zeros(count, np.int32), zeros(count, np.int32)
            self.capacity = count

    def _place(self, index: int, x: float, y: float, cell: int) -> None:
        self.us[index], self.vs[index] = self.lattice.u_at(x, y), self.lattice.v_at(x, y)
        self.cells[index], self.kept[index] = cell, index

    def start_from(self, anchor: int) -> None:
        if anchor == 0:
            self.anchor_effort = self.anchor_fare = 0.0  # The anchor's totals before this pass.
        self.best_effort = self.efforts[anchor + 1] - self.anchor_effort
        self.best_fare = self.fares[anchor + 1] - self.anchor_fare

    def try_line(self, start: int, anchor: int, end: int, is_last: bool) -> bool:
        effort = self._shortcut(start, end)
        if effort > (self.efforts[end] - self.anchor_effort) * NO_COSTLIER:
            return False
        if self.fare > (self.fares[end] - self.anchor_fare) * NO_COSTLIER:
            return False
        self.best_effort, self.best_fare = effort, self.fare
        return True

    def keep(self, end: int, index: int) -> None:
        self.anchor_effort, self.anchor_fare = self.efforts[end], self.fares[end]
        self.us[index], self.vs[index] = self.us[end], self.vs[end]
        self.cells[index], self.kept[index] = self.cells[end], self.kept[end]
        self.efforts[index] = self.efforts[index - 1] + self.best_effort
        self.fares[index] = self.fares[index - 1] + self.best_fare

    def _shortcut(self, first: int, last: int) -> float:
        """Return the effort of going straight between two waypoints, or infinity. Set `fare`."""
        cost = self._measure(first, last, True)
        if cost == INF or not self.wide:
            return cost
        # The lines between the two cells' outermost corners bound all that a sliding cell touches.
        du = self.lattice.u(self.cells[last]) - self.lattice.u(self.cells[first])
        dv = self.lattice.v(self.cells[last]) - self.lattice.v(self.cells[first])
        widest, most = 0, 0.0
        for corner in range(0, len(self.lattice.corners), 2):
            aside = self.lattice.corners[corner] * dv - self.lattice.corners[corner + 1] * du
            if aside > most:
                widest, most = corner, aside
        for side in range(-1, 2, 2):
            u = side * JUST_INSIDE * self.lattice.corners[widest]
            v = side * JUST_INSIDE * self.lattice.corners[widest + 1]
            self.ray.aim(self.cells[first], u, v, du, dv)
            if self._cross(INF) == INF:
                return INF
        return cost

    def _measure(self, first: int, last: int, strict: bool) -> float:
        """Return a line's effort, and set its `fare`.

        Unless `strict`, the line is known to be legal, though it may start in a wall.
        """
        du, dv = self.us[last] - self.us[first], self.vs[last] - self.vs[first]
        u = self.us[first] - self.lattice.u(self.cells[first])
        v = self.vs[first] - self.lattice.v(self.cells[first])
        self.ray.aim(self.cells[first], u, v, du, dv)
        end_cost = self.graph.charges[self.cells[last]]
        fallback = INF if strict else end_cost if end_cost < INF else self.graph.cheapest
        mean = self._cross(fallback)
        if mean == INF:
            return INF
        self.fare = self._fare(self.cells[first], self.cells[last])
        return mean * self.lattice.length(du, dv)

    def _fare(self, source: int, target: int) -> float:
        """Return the fare of the line that has just been crossed, given the cells at its ends."""
        if source == target:
            return 0.0
        du = self.lattice.u(target) - self.lattice.u(source)
        dv = self.lattice.v(target) - self.lattice.v(source)
        length, cost = self.lattice.length(du, dv), self.graph.charges[target]
        if length > LONGEST_STEP:
            cost = self.first_share * cost + self.later_cost
        if self.graph.rule.directions == compass.EIGHT_WAY:
            # Where diagonal steps count as short, a line is no longer than the steps would be.
            slanted, longer = min(abs(du), abs(dv)), max(abs(du), abs(dv))
            length = min(length, longer - slanted + slanted * self.graph.lengths[compass.STRAIGHTS])
        return length * cost

    def _cross(self, fallback: float) -> float:
        """Return the mean cost along the aimed ray.

        Walls cost `fallback`. If that is infinite, so are illegal steps.
        """
        start, first_cost = self.ray.cell, 0.0
        self.first_share = self.later_cost = 0.0
        while True:
            cell, before = self.ray.cell, self.ray.travelled
            cost = self.graph.charges[cell] if self.graph.charges[cell] < INF else fallback
            if cost == INF:
                return INF
            direction = self.ray.step() if self.graph.is_real(cell) else -1
            share = (1.0 if direction < 0 else self.ray.travelled) - before
            if cell == start:
                self.first_share, first_cost = share, cost
            else:
                self.later_cost += share * cost
            if direction < 0:
                return self.first_share * first_cost + self.later_cost
            if fallback == INF and not self._may_step(cell, direction):
                return INF

    def _may_step(self, cell: int, direction: int) -> bool:
        if direction < compass.STRAIGHTS or self.graph.rule.directions != compass.FOUR_WAY:
            return self.graph.steps_out[cell] >> direction & 1 == 1
        # With no diagonal moves, a line may pass a corner that can be walked round both ways.
        first, second = direction & compass.FLANK, (direction + 1) & compass.FLANK
        return (
            self.graph.steps_out[cell] >> first
            & self.graph.steps_out[cell] >> second
            & self.graph.steps_out[cell + self.graph.offsets[first]] >> second
            & self.graph.steps_out[cell + self.graph.offsets[second]] >> first
            & 1
        ) == 1
