"""A random point on a floor plan."""

from __future__ import annotations

from collections.abc import Callable

from navmesh_grid.floor_plans.area import PointRequest
from navmesh_grid.floor_plans.plan import FloorPlan
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.floors.point_sampler import PointSampler
from navmesh_grid.kernels.floors.shape import Shape


def random_point(
    plan: FloorPlan, shape: Shape, request: PointRequest, sees: Callable[..., bool] | None = None
) -> Point | None:
    """Pick evenly among the points where a shape fits, or return None if there are none.

    Args:
        sees: As for a `PointSampler`.
    """
    floor, unit = plan.floor, plan.finder.unit
    sampler = PointSampler(floor, unit.connectivity.regions, shape, request.locus, request.random)
    if request.near is not None:
        node = floor.locate(*request.near)
        if not floor.is_open(node):  # As a body would, start from the nearest open ground.
            way_out = plan.way_out(request.near, shape)
            node = floor.locate(*way_out[-1]) if way_out else -1
        if node < 0:
            return None
        sampler.labels, sampler.sees = unit.connectivity.regions_from(node), sees
    return sampler.draw(unit.geometry, plan.cell_geometry)
