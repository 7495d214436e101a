"""Which cells can be reached from which, without a search."""

from __future__ import annotations

import math
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.geometry import Geometry, Point
from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.kernels.graph.nearest import nearest_cells
from navmesh_grid.kernels.graph.regions import Regions

_FAR = 1e3  # In sizes of the map. From farther off, rounding would make all of its cells tie.


class Connectivity:
    """The regions of a graph, and the small directed graph of links and one-way steps among them.

    While splits are pending (see `kernels.graph.regions`), "no" is certain and "yes" is not.
    """

    def __init__(self, graph: Graph, geometry: Geometry) -> None:
        self._graph, self._geometry = graph, geometry
        self.regions = Regions(graph)
        self._leads_to: dict[int, set[int]] | None = None  # By region; made when needed.

    def forget(self) -> None:
        """Drop what was worked out from the regions, since they or the links have changed."""
        self._leads_to = None

    def resolve(self) -> None:
        """Make every answer certain."""
        if self.regions.pending_splits:
            self.regions.resolve()
            self.forget()

    def relabel(self) -> None:
        """Make every answer certain, and number the regions from 1 in reading order."""
        self.regions.rebuild()
        self.forget()

    def numbered(self) -> NDArray[np.int32]:
        """Return a new ``[y, x]`` array of the regions' numbers."""
        self.relabel()
        return self._graph.lattice.table(self.regions.labels).copy()

    def regions_from(self, source: int) -> set[int]:
        """Return the labels of the regions that a cell may reach."""
        graph, region_of = self._graph, self.regions.of
        if graph.is_open(source):
            found = {region_of(source)}
        else:
            found = {region_of(cell) for cell, _ in graph.exits(source)}
        if not graph.outgoing.count and not graph.directed:
            return found
        leads_to, unexplored = self.leads_to(), list(found)
        while unexplored:
            new = leads_to.get(unexplored.pop(), set()) - found
            found |= new
            unexplored += new
        return found

    def leads_to(self) -> dict[int, set[int]]:
        """Return, by label, the regions that a link or a one-way step leads to."""
        if self._leads_to is None:
            self._leads_to = self._join_regions()
        return self._leads_to

    def may_connect(self, source: int, target: int) -> bool:
        return source == target or self.regions.of(target) in self.regions_from(source)

    def stand_ins(self, source: int, goal: Point) -> list[int]:
        """Return the cells nearest a point among those that `source` may reach."""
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
        reach = max(geometry.cell_size)
        while True:
            radius = outside + reach
            xs, ys = geometry.window(x - radius, y - radius, x + radius, y + radius)
            cells, squared = nearest_cells(self.regions, labels, x, y, xs, ys)
            if squared < radius * radius or (len(xs), len(ys)) == (geometry.width, geometry.height):
                return cells
            reach *= 2

    def _join_regions(self) -> dict[int, set[int]]:
        links, region_of = self._graph.outgoing, self.regions.of
        hops = zip(links.sources[: links.count], links.targets[: links.count], strict=True)
        leads_to = defaultdict(set)
        for a, b in [*hops, *self._graph.one_way_steps()]:
            if region_of(a) and region_of(b):
                leads_to[region_of(a)].add(region_of(b))
        return leads_to
