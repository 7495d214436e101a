"""Pulls a line of waypoints taut, keeping a shortcut only if it is legal and costs no more.

A line costs, for each cell that it crosses, its length in that cell times the cell's cost.
"""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.core.numbers import INF, NO_DEARER
from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.kernels.inlined import compass
from navmesh_grid.kernels.lines.ray import Ray

PASSES = 3  # Dropping waypoints opens further shortcuts, but after a few passes hardly any.
JUST_INSIDE = 1 - 1e-6  # Scales a cell's corner so that it does not touch the next cell.

Point = tuple[float, float]


class Smoother:
    """With `wide`, a shortcut needs room for a whole cell to slide along it, not just a point."""

    # Per waypoint: its lattice position, cell, cost from the first, and place in the input.
    us: memoryview[float]
    vs: memoryview[float]
    cells: memoryview[int]
    totals: memoryview[float]
    kept: memoryview[int]

    def __init__(self, graph: Graph, wide: bool) -> None:
        self.graph, self.lattice, self.wide = graph, graph.lattice, wide
        self.ray = Ray(graph.lattice)
        self.capacity = 0

    def simplify(self, points: tuple[Point, ...], cells: list[int]) -> tuple[list[Point], float]:
        """Return the world points to keep, and what they cost to walk. Each lies in its cell."""
        count = len(cells)
        self._reserve(count)
        self.totals[0] = 0.0
        for index in range(count):
            x, y = points[index]
            self._place(index, x, y, cells[index])
            if index:
                self.totals[index] = self.totals[index - 1] + self._measure(index - 1, index, False)
        for _ in range(PASSES):
            fewer = self._pull(count)
            if fewer == count:
                break
            count = fewer
        return [points[self.kept[index]] for index in range(count)], self.totals[count - 1]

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
            self.totals = zeros(count, np.float64)
            self.cells, self.kept = zeros(count, np.int32), zeros(count, np.int32)
            self.capacity = count

    def _place(self, index: int, x: float, y: float, cell: int) -> None:
        self.us[index], self.vs[index] = self.lattice.u_at(x, y), self.lattice.v_at(x, y)
        self.cells[index], self.kept[index] = cell, index

    def _pull(self, count: int) -> int:
        """Join each waypoint to a far one in view, by doubling and then halving the reach."""
        anchor, fewer = 0, 1
        anchor_total = 0.0  # What totals[anchor] was before this pass.
        while anchor < count - 1:
            good, bad, stride = anchor + 1, count, 1
            cost = self.totals[good] - anchor_total
            while good + 1 < bad:
                probe = min(good + stride, count - 1) if bad == count else (good + bad) >> 1
                stride *= 2
                direct = self._shortcut(fewer - 1, probe)
                if direct <= (self.totals[probe] - anchor_total) * NO_DEARER:
                    good, cost = probe, direct
                else:
                    bad = probe
            anchor, anchor_total = good, self.totals[good]
            self.us[fewer], self.vs[fewer] = self.us[good], self.vs[good]
            self.cells[fewer], self.kept[fewer] = self.cells[good], self.kept[good]
            self.totals[fewer] = self.totals[fewer - 1] + cost
            fewer += 1
        return fewer

    def _shortcut(self, first: int, last: int) -> float:
        """Return the cost of going straight between two waypoints, or infinity."""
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
            if self._cross(1.0, INF) == INF:
                return INF
        return cost

    def _measure(self, first: int, last: int, strict: bool) -> float:
        """Cost a line. Unless `strict` it is known to be legal, though it may start in a wall."""
        du, dv = self.us[last] - self.us[first], self.vs[last] - self.vs[first]
        u = self.us[first] - self.lattice.u(self.cells[first])
        v = self.vs[first] - self.lattice.v(self.cells[first])
        self.ray.aim(self.cells[first], u, v, du, dv)
        end_cost = self.graph.charges[self.cells[last]]
        fallback = INF if strict else end_cost if end_cost < INF else self.graph.cheapest
        return self._cross(self.lattice.length(du, dv), fallback)

    def _cross(self, length: float, fallback: float) -> float:
        """Cost the aimed ray. Walls cost `fallback`; if that is infinite, so are illegal steps."""
        total = 0.0
        while True:
            cell, before = self.ray.cell, self.ray.travelled
            cost = self.graph.charges[cell] if self.graph.charges[cell] < INF else fallback
            if cost == INF:
                return INF
            if not self.graph.is_real(cell):
                return total + (1 - before) * length * cost
            direction = self.ray.step()
            total += (self.ray.travelled - before) * length * cost
            if direction < 0:
                return total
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
