"""Paths between exact world points, and their smoothing."""

from __future__ import annotations

from navmesh_grid.geometry import Point
from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.lines.smoother import Smoother
from navmesh_grid.kernels.search.invalidator import walk
from navmesh_grid.path import Path, with_points
from navmesh_grid.search.unit_graph import UnitGraph

SAME_COST = 1 + 1e-9  # Two sums of the same costs may differ by this factor, through rounding.


class World:
    """Cells here are lattice indexes, and -1 is off the map."""

    def __init__(self, unit: UnitGraph) -> None:
        self._unit, self._graph, self._lattice = unit, unit.graph, unit.lattice
        # A unit that may cut corners counts as a point; any other fills its cell.
        wide = unit.rules.flanks >= 2 or unit.rules.size > 1 or unit.graph.rule.hexagonal
        self._smoother = Smoother(unit.graph, wide)

    def cell_at(self, point: Point) -> int:
        x, y = point
        return self._lattice.cell_at(x, y)

    def open_cell_near(self, point: Point) -> int:
        """Return the cell at a point if that is open, else the nearest open one, else -1."""
        cell = self.cell_at(point)
        if cell >= 0 and self._graph.is_open(cell):
            return cell
        return next(iter(self._unit.connectivity.nearest_open(point)), -1)

    def open_point_near(self, point: Point) -> Point | None:
        """Return a point if its cell is open, else the nearest open cell's centre, else None."""
        cell = self.open_cell_near(point)
        if cell < 0:
            return None
        return point if cell == self.cell_at(point) else self._unit.center(cell)

    def source(self, start: Point, target: int) -> int:
        """Return the cell from which to search for the way from a point to a cell."""
        is_there = target >= 0 and target == self.cell_at(start)
        return target if is_there else self.open_cell_near(start)

    def fit(self, path: Path, start: Point, goal: Point) -> Path:
        """Make a path between the centres of cells start and end on exact points."""
        points, links, reached = list(path.points), path.links, path.reached
        last = len(points) - 1
        source, target = self.cell_at(points[0]), self.cell_at(points[last])
        inside = self.cell_at(start) == source
        if last == 0:
            middle = [] if inside and reached else points
            return with_points(path, (start, *middle, *[goal] * reached), (), path.cost)
        # An exact point replaces its cell's centre wherever the straight line that makes is legal.
        second = self.cell_at(points[1])
        if reached:
            before = points[last - 1]
            if last - 1 not in links and self._smoother.is_direct(
                before, self.cell_at(before), goal, target
            ):
                points[last] = goal
            elif points[last] != goal:
                points.append(goal)
        if inside and 0 not in links and self._smoother.is_direct(start, source, points[1], second):
            points[0] = start
        elif points[0] != start:
            points.insert(0, start)
            links = tuple([link + 1 for link in links])
        return with_points(path, tuple(points), links, path.cost)

    def is_walkable(self, path: Path) -> bool:
        if walk(self._graph, path.coordinates, path.links) == INF:
            return False
        if not path.smoothed:
            return True
        points = path.points
        cell = self.cell_at(points[0])
        leaves_wall = cell < 0 or not self._graph.is_open(cell)
        for index in range(leaves_wall, len(points) - 1):
            if index not in path.point_links and not self._is_direct(
                points[index], points[index + 1]
            ):
                return False
        return True

    def _is_direct(self, start: Point, end: Point) -> bool:
        return self._smoother.is_direct(start, self.cell_at(start), end, self.cell_at(end))

    def smooth(self, path: Path) -> Path:
        """Straighten each stretch between hops; the way out of a wall stays as it is."""
        points, graph = path.points, self._graph
        if path.smoothed or len(points) < 2 or not self.is_walkable(path):
            return path
        cells = [self.cell_at(point) for point in points]
        kept: list[Point] = []
        links: list[int] = []
        cost, first = 0.0, 0
        coordinates = path.coordinates
        if cells[0] != self._lattice.index(coordinates[0], coordinates[1]):
            kept, first = [points[0]], 1  # The way to a path's first cell is no part of its cost.
        elif not graph.is_open(cells[0]):
            kept, first, cost = [points[0]], 1, self._smoother.simplify(points[:2], cells[:2])[1]
        start = first
        for last in (*path.point_links, len(points) - 1):
            stop = last + 1
            if start > first:
                links.append(len(kept) - 1)
                cost += graph.hop_cost(cells[start - 1], cells[start])
            chosen, walked = self._smoother.simplify(points[start:stop], cells[start:stop])
            kept += chosen
            cost += walked
            start = stop
        if path.cost < cost <= path.cost * SAME_COST:
            cost = path.cost
        return with_points(path, tuple(kept), tuple(links), cost, True)
