"""How far a body can walk in a straight line, before a wall, a ledge or a hazard."""

from __future__ import annotations

import math

import numpy as np

from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.floor_plans.body_path import BodyPath
from navmesh_grid.geometry import Geometry, Point, heading_of
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.path import Path, with_points

_FINE = 1e-3  # In strides: how exactly the end of a run is found.


def straight_run(
    binding: NavBinding, shape: Shape, start: Point, way: Point, most: float, overhang: float = 0.0
) -> list[Point]:
    """Return the points of the longest walk along an axis, up to some length.

    Args:
        way: The unit vector of that axis.
        overhang: How far the body sticks out of its shape in front. It keeps that off walls too.
    """
    floor = binding.floor
    if not floor.is_open(node := floor.locate(*start)):
        return [start]
    wary = binding.wary(shape, node)
    if binding.footprint.is_exclusive:
        return _run_of_cells(binding, node, way, most, wary.limit)
    x, y = (floor.fit_x, floor.fit_y) if floor.fit(*start, wary) else start
    node, fine = floor.locate(x, y), _FINE * floor.stride

    def is_free(length: float) -> bool:
        end = x + way[0] * length, y + way[1] * length
        if floor.measure(node, x, y, *end, wary) == math.inf or floor.grazed:
            return False
        there = floor.locate(*end)
        fits = (
            floor.is_open(there) and floor.graph.cost(there) < wary.limit and floor.fit(*end, wary)
        )
        fits = fits and math.dist(end, (floor.fit_x, floor.fit_y)) < fine * _FINE
        return fits and not floor.is_one_way(x, y, *end)

    free, barred, longest = 0.0, floor.stride, most + overhang
    while free < longest and is_free(barred := min(barred, longest)):
        free, barred = barred, 2 * barred
    while free < longest and barred - free > fine:
        middle = (free + barred) / 2
        free, barred = (middle, barred) if is_free(middle) else (free, middle)
    length = max(free - overhang, 0.0)
    return [start, (x + way[0] * length, y + way[1] * length)]


def straight_path(
    binding: NavBinding, shape: Shape, start: Point, end: Point, way: Point
) -> BodyPath | None:
    """Return the path along an axis between two points, if they are in line and it is clear."""
    fine = _FINE * binding.floor.stride
    length = (end[0] - start[0]) * way[0] + (end[1] - start[1]) * way[1]
    points = straight_run(
        binding, shape, start, way, length + fine * binding.footprint.is_exclusive
    )
    if len(points) < 2 or math.dist(points[-1], end) > 2 * fine:
        return None
    floor, geometry = binding.floor, binding.geometry
    cost = floor.measure(floor.locate(*start), *start, *end, floor.point) / floor.stride
    cells = np.array([geometry.cell_at(point) for point in points], np.int32).tobytes()
    path = with_points(Path(geometry, cells, cost, (), 0), (*points[:-1], end), (), cost, True)
    return BodyPath(path, 0, is_strict=True)


def step_along(geometry: Geometry, way: Point) -> int | None:
    """Return the direction of the step that goes along an axis, if the map has one."""
    heading = round(way[0]), -round(way[1])
    return next((at for at in geometry.directions if heading_of(geometry, at) == heading), None)


def _run_of_cells(
    binding: NavBinding, cell: int, way: Point, most: float, limit: float
) -> list[Point]:
    graph, direction = binding.floor.graph, step_along(binding.geometry, way)
    points = [binding.plan.node_point(cell)]
    while direction is not None and (graph.steps_out[cell] & graph.steps_in[cell]) >> direction & 1:
        cell += graph.lattice.offsets[direction]
        point = binding.plan.node_point(cell)
        if graph.cost(cell) >= limit or math.dist(points[0], point) > most:
            break
        points.append(point)
    return points
