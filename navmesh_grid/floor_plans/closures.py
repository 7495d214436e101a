"""The way out for a body on which a wall has been built, or a door has shut."""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Iterable

from navmesh_grid.geometry import Point
from navmesh_grid.grid import GridLayers
from navmesh_grid.grid.fences import side_directions
from navmesh_grid.search.unit_graph import UnitGraph

_MOST_CELLS = 4096  # The search's limit. From deeper in a wall, a body goes straight out.


class Closures:
    """Remembers which cells of a graph were open, and so are floor that a body could walk on.

    A body may leave through the cells that closed with its own or later, and through the rest of
    an obstacle that is on it. Any other cell is another wall.

    Args:
        has_outlines: A body can use the ground beside a shape, in a cell that the graph has closed.
    """

    def __init__(self, layers: GridLayers, unit: UnitGraph, has_outlines: bool = False) -> None:
        self._layers, self._unit, self._has_outlines = layers, unit, has_outlines
        self._closed_at: dict[int, int] = {}  # By cell, the version of the graph.

    def follow(self, cells: Iterable[int], costs: memoryview[float]) -> None:
        """Take note of some cells that have changed, given the cost of every cell."""
        for cell in cells:
            if costs[cell] < math.inf:
                self._closed_at.pop(cell, None)
            else:
                self._closed_at[cell] = self._unit.version

    def is_floor(self, cell: int) -> bool:
        """Tell whether a closed cell is ground that something has covered."""
        return cell >= 0 and (cell in self._closed_at or bool(self._obstacles(cell)))

    def leavable_by(self, cell: int) -> Callable[[int], bool]:
        """Return the test of whether a body in a closed cell may walk on another."""
        since, obstacles = self._closed_at.get(cell, math.inf), self._obstacles(cell)

        def may_walk(there: int) -> bool:
            later = self._closed_at.get(there, -1) >= since
            return later or not obstacles.isdisjoint(self._obstacles(there))

        return may_walk

    def way_out(self, point: Point, cell: int, is_open: Callable[[int], bool]) -> list[int] | None:
        """Return the cells after `cell` on the shortest way to an open one, or None if shut in.

        The list is empty if the search gives up because the way is too long.
        """
        unit, graph = self._unit, self._unit.graph
        may_walk = self.leavable_by(cell)
        sides = side_directions(unit.geometry)
        queue, came_from = [(0.0, cell, point)], {cell: cell}
        while queue and len(came_from) < _MOST_CELLS:
            walked, here, at = heapq.heappop(queue)
            if is_open(here):
                way = [here]
                while came_from[way[-1]] != cell:
                    way.append(came_from[way[-1]])
                return way[::-1]
            for direction in sides:
                there = here + unit.lattice.offsets[direction]
                if there in came_from or (graph.fenced and graph.fences[here] >> direction & 1):
                    continue
                if graph.directed and graph.forbidden[here] >> direction & 1:
                    continue
                if is_open(there) or may_walk(there):
                    came_from[there], center = here, unit.center(there)
                    heapq.heappush(queue, (walked + math.dist(at, center), there, center))
        return [] if queue else None

    def _obstacles(self, cell: int) -> set[object]:
        """Return the obstacles on a cell, unless its ground is a wall anyway."""
        layers, place = self._layers, self._unit.lattice.cell(cell)
        if not layers.geometry.contains(place):
            return set()
        (position,) = layers.positions([place])
        with layers.lock:
            cost = layers.covered.get(position, math.inf)
            if self._has_outlines and position in layers.covered:
                cost, _ = layers.ground_beside(position)
            return set(layers.obstacles[position]) if cost < math.inf else set()
