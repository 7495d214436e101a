"""A random point on a floor plan."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Callable

from navmesh_grid.floor_plans.area import PointRequest
from navmesh_grid.floor_plans.plan import FloorPlan
from navmesh_grid.geometry import Point
from navmesh_grid.grid import GridLayers
from navmesh_grid.grid.tables import GROUND
from navmesh_grid.kernels.floors.point_sampler import PointSampler
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.locomotion.targets.hull import Hull
from navmesh_grid.search.rules import UnitRules


def random_point(
    plan: FloorPlan,
    shape: Shape,
    request: PointRequest,
    sees: Callable[..., bool] | None = None,
    is_barred: Callable[..., bool] | None = None,
) -> Point | None:
    """Pick evenly among the points where a shape fits, or return None if there are none.

    Args:
        sees: As for a `PointSampler`.
        is_barred: As for a `PointSampler`.
    """
    floor, unit = plan.floor, plan.finder.unit
    sampler = PointSampler(floor, unit.connectivity.regions, shape, request.locus, request.random)
    sampler.is_barred = is_barred
    if request.near is not None:
        node = floor.locate(*request.near)
        if not floor.is_open(node):  # As a body would, start from the nearest open ground.
            way_out = plan.way_out(request.near, shape)
            node = floor.locate(*way_out[-1]) if way_out else -1
        if node < 0:
            return None
        sampler.labels, sampler.sees = unit.connectivity.regions_from(node), sees
    return sampler.draw(unit.geometry, plan.cell_geometry)


def barrier_test(layers: GridLayers, rules: UnitRules, radius: float) -> Callable[..., bool] | None:
    """Return a test of whether a disc overlaps a solid cell that a unit has a price for.

    Return None if the unit has no prices, or if it cannot use plain ground, as a fish cannot.
    """
    if not rules.costs or rules.price(GROUND, 1.0) == math.inf:
        return None
    geometry = layers.geometry
    outline = _hull_of(geometry.outline)

    def is_barrier(position: int) -> bool:
        cost, name = layers.ground_at(position)
        if cost == math.inf and rules.passes_through(layers.names[name]):
            return True
        obstacles = layers.obstacles.get(position, ())
        return any(rules.price_of_obstacle(each.terrain) < math.inf for each in obstacles)

    def overlaps(x: float, y: float) -> bool:
        cells = list(
            itertools.product(*geometry.window(x - radius, y - radius, x + radius, y + radius))
        )
        for cell in itertools.compress(cells, map(is_barrier, layers.positions(cells))):
            middle_x, middle_y = geometry.center_of(cell)
            if outline.distance_to(x - middle_x, y - middle_y) < radius:
                return True
        return False

    return overlaps


@functools.lru_cache
def _hull_of(corners: tuple[Point, ...]) -> Hull:
    """Return the hull of a cell's corners. A hull needs them in anticlockwise order."""
    return Hull(sorted(corners, key=lambda corner: math.atan2(corner[1], corner[0])), 0.0)
