"""Which cells can be reached from which, without a search."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.geometry import Geometry, Point
from navmesh_grid.kernels.graph.basins import SizeRegions
from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.kernels.graph.nearest import Nearest
from navmesh_grid.kernels.graph.regions import Regions

_FAR = 1e3  # In sizes of the map. From farther off, rounding would make all of its cells tie.


class Connectivity:
    """A graph's regions, and the small directed graph of links and one-way steps among them."""

    def __init__(self, graph: Graph, geometry: Geometry, regions: Regions | SizeRegions) -> None:
        self._graph, self._geometry, self.regions = graph, geometry, regions
        self._leads_to: dict[int, set[int]] | None = None  # By region; made when needed.

    def forget(self) -> None:
        """Drop what an edit, of cells or of links, may have made untrue."""
        self._leads_to = None

    def numbered(self) -> tuple[NDArray[np.int32], dict[int, set[int]]]:
        """Number the regions from 1 in reading order.

        Returns:
            The numbers by lattice index and, by number, those that a link or one-way step leads to.
        """
        numbers = self.regions.numbered()
        return np.asarray(numbers), self._join_regions(numbers.__getitem__)

    def regions_from(self, source: int) -> set[int]:
        """Return the labels of the regions that a cell can reach."""
        graph, region_of = self._graph, self.regions.of
        if graph.is_open(source):
            found = {region_of(source)}
        else:
            found = {region_of(cell) for cell, _ in graph.exits(source)}
        if not graph.outgoing.count and not graph.directed:
            return found
        leads_to, unexplored = self._leads_to, list(found)
        if leads_to is None:
            leads_to = self._join_regions(region_of)
            # Under an overlay the result lacks the blocked steps, so it must not be kept.
            if not graph.has_overlay:
                self._leads_to = leads_to
        while unexplored:
            new = leads_to.get(unexplored.pop(), set()) - found
            found |= new
            unexplored += new
        return found

    def connects(self, source: int, target: int) -> bool:
        return source == target or self.regions.of(target) in self.regions_from(source)

    def fallbacks(self, source: int, goal: Point) -> list[int]:
        """Return the cells nearest a point among those that `source` can reach."""
        labels = self.regions_from(source)
        return self.nearest_open(goal, labels) if labels else [source]

    def nearest_open(self, point: Point, labels: set[int] | None = None) -> list[int]:
        """Return the open cells, of the given regions, whose centres are nearest a point."""
        geometry = self._geometry
        left, bottom, right, top = geometry.bounds
        far = _FAR * (right - left + top - bottom)
        x, y = (
            min(max(point[0], left - far), right + far),
            min(max(point[1], bottom - far), top + far),
        )
        outside = math.hypot(max(left - x, x - right, 0), max(bottom - y, y - top, 0))
        reach, nearest = max(geometry.cell_size), Nearest(self.regions, labels, x, y)
        while True:
            radius = outside + reach
            xs, ys = geometry.window(x - radius, y - radius, x + radius, y + radius)
            cells = nearest.find(xs, ys)
            is_whole = len(xs) * len(ys) == geometry.width * geometry.height
            if nearest.least < radius * radius or is_whole:
                return cells
            reach *= 2

    def _join_regions(self, region_of: Callable[[int], int]) -> dict[int, set[int]]:
        links = self._graph.outgoing
        hops = zip(links.sources[: links.count], links.targets[: links.count], strict=True)
        leads_to = defaultdict(set)
        for a, b in [*hops, *self._graph.one_way_steps()]:
            if region_of(a) and region_of(b):
                leads_to[region_of(a)].add(region_of(b))
        return leads_to
