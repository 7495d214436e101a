"""Paths between exact world points, and their smoothing."""

from __future__ import annotations

import itertools
import math
from dataclasses import dataclass

import numpy as np

from navmesh_grid.geometry import Point
from navmesh_grid.kernels.lines.smoother import Smoother
from navmesh_grid.kernels.search.invalidator import walk
from navmesh_grid.path import Path
from navmesh_grid.search.unit_graph import UnitGraph


@dataclass(frozen=True, slots=True)
class Ends:
    """Two world points, and the cells that a search joins for them; -1 is no cell."""

    start: Point
    goal: Point
    source: int
    target: int


class World:
    """Cells here are lattice indexes, and -1 is off the map."""

    def __init__(self, unit: UnitGraph) -> None:
        self._unit = unit
        # A unit that may cut corners counts as a point; any other fills its cell.
        wide = unit.rules.flanks >= 2 or unit.rules.size > 1 or unit.graph.rule.hexagonal
        self._smoother = Smoother(unit.graph, wide)

    def cell_at(self, point: Point) -> int:
        return self._unit.lattice.find(self._unit.geometry.cell_at(point))

    def open_cell_near(self, point: Point) -> int:
        """Return the cell at a point if that is open, else the nearest open one, else -1."""
        cell = self.cell_at(point)
        if cell >= 0 and self._unit.graph.is_open(cell):
            return cell
        return next(iter(self._unit.connectivity.nearest_open(point)), -1)

    def open_point_near(self, point: Point) -> Point | None:
        """Return a point if its cell is open, else the nearest open cell's centre, else None."""
        cell = self.open_cell_near(point)
        if cell < 0:
            return None
        return point if cell == self.cell_at(point) else self._unit.center(cell)

    def ends(self, start: Point, goal: Point) -> Ends:
        target = self.cell_at(goal)
        same = target >= 0 and target == self.cell_at(start)
        return Ends(start, goal, target if same else self.open_cell_near(start), target)

    def fit(self, path: Path, ends: Ends) -> Path:
        """Make a path between the cells of its `ends` start and end on its exact points."""
        points, links = list(path.points), path.links
        last = len(points) - 1
        find, cells = self._unit.lattice.find, path.array
        inside = self.cell_at(ends.start) == ends.source
        if last == 0:
            middle = [] if inside and path.reached else points
            return path.with_points(
                (ends.start, *middle, *[ends.goal] * path.reached), (), path.cost
            )
        # An exact point replaces its cell's centre wherever the straight line that makes is legal.
        is_direct = self._smoother.is_direct
        if path.reached:
            before = find(cells[last - 1])
            if last - 1 not in links and is_direct(points[-2], before, ends.goal, ends.target):
                points[-1] = ends.goal
            elif math.dist(points[-1], ends.goal) > 0:
                points.append(ends.goal)
        if (
            inside
            and 0 not in links
            and is_direct(ends.start, ends.source, points[1], find(cells[1]))
        ):
            points[0] = ends.start
        elif math.dist(points[0], ends.start) > 0:
            points.insert(0, ends.start)
            links = tuple(link + 1 for link in links)
        return path.with_points(tuple(points), links, path.cost)

    def is_walkable(self, path: Path) -> bool:
        graph = self._unit.graph
        if walk(graph, path.array.data, path.links) == math.inf:
            return False
        if not path.smoothed:
            return True
        stops = list(zip(path.points, map(self.cell_at, path.points), strict=True))
        leaves_wall = stops[0][1] < 0 or not graph.is_open(stops[0][1])
        return all(
            self._smoother.is_direct(*stops[index], *stops[index + 1])
            for index in range(leaves_wall, len(stops) - 1)
            if index not in path.point_links
        )

    def smooth(self, path: Path) -> Path:
        """Straighten each stretch between hops; the way out of a wall stays as it is."""
        if len(path.points) < 2 or not self.is_walkable(path):
            return path
        graph, points = self._unit.graph, path.points
        coordinates = np.array(points)
        cells = self._cells_of(path)
        kept: list[Point] = []
        links: list[int] = []
        cost, first = 0.0, 0
        if cells[0] < 0 or not graph.is_open(cells[0]):
            (u0, v0), (u1, v1) = (self._unit.geometry.to_lattice(*point) for point in points[:2])
            entered = graph.charges[cells[1]] if graph.is_open(cells[1]) else 0.0
            cost = self._unit.lattice.length(u1 - u0, v1 - v0) * entered
            kept, first = [points[0]], 1
        ends = [first, *(link + 1 for link in path.point_links), len(points)]
        for start, stop in itertools.pairwise(ends):
            if start > first:
                links.append(len(kept) - 1)
                cost += graph.hop_cost(cells[start - 1], cells[start])
            chosen, walked = self._smoother.simplify(
                coordinates[start:stop].data, cells[start:stop]
            )
            kept += [points[start + index] for index in chosen]
            cost += walked
        return path.with_points(tuple(kept), tuple(links), cost, smoothed=True)

    def _cells_of(self, path: Path) -> memoryview[int]:
        """Return the cell of each point: one of the path's, but for a start that lies beyond it."""
        points, lattice = path.points, self._unit.lattice
        if path.smoothed or len(path) == 1:
            return np.array([self.cell_at(point) for point in points], np.int32).data
        cells = lattice.indexes(path.array[:, 0] - lattice.left, path.array[:, 1] - lattice.top)
        if len(points) > len(cells):
            before = [self.cell_at(points[0])] if self.cell_at(points[1]) == cells[0] else []
            after = [cells[-1]] * (len(points) - len(cells) - len(before))
            cells = np.concatenate([before, cells, after]).astype(np.int32)
        return cells.data
