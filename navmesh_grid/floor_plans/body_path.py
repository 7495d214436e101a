"""A body's way between two points: out of any wall, across the nodes, and pulled taut."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from navmesh_grid.floor_plans.plan import Disc, FloorPlan
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.path import Path, with_points
from navmesh_grid.queries import paths
from navmesh_grid.queries.jobs import Job
from navmesh_grid.queries.workspace import Workspace


class BodyPath(NamedTuple):
    """A path, of which the first `escapes` legs lead out of a wall.

    If it `is_strict`, a body takes no shortcuts along it.
    """

    path: Path
    escapes: int
    is_strict: bool = False


def way_onto_floor(
    plan: FloorPlan, shape: Shape, start: Point, taken: Sequence[Disc] = ()
) -> list[Point] | None:
    """Return the points by which a body leaves any wall that it is in, or None if it cannot."""
    floor = plan.floor
    is_free = floor.is_open(floor.locate(*start)) and (plan.is_cellular or floor.fit(*start, shape))
    return [] if is_free else plan.way_out(start, shape, taken) or plan.way_out(start, shape)


def body_path(
    space: Workspace,
    plan: FloorPlan,
    shape: Shape,
    start: Point,
    goal: Point,
    any_angle: bool,
    taken: Sequence[Disc] = (),
) -> Job[BodyPath | None]:
    """Find the way to where a shape fits by a goal, or as near as it can get.

    Return None if the body is in a wall that it cannot leave. If it can, it comes out clear of
    the `taken` discs.
    """
    floor = plan.floor
    way_out = way_onto_floor(plan, shape, start, taken)
    if way_out is None:
        return None
    first, end = way_out[-1] if way_out else start, plan.nearest_fit(goal, shape)
    source, target = floor.locate(*first), -1 if end is None else floor.locate(*end)
    if source < 0:  # A wall has come over the way out, and the nodes have yet to follow.
        return None
    nodes = (yield from paths.cell_path(space, source, target, False)) if target >= 0 else None
    nodes = nodes or (yield from paths.closest_path(space, source, target, goal))
    end = end or goal
    path = plan.lay_taut(nodes, first, end, shape) if any_angle else plan.lay_out(nodes, first, end)
    if way_out:
        points, links = (start, *way_out[:-1], *path.points), path.point_links
        links = tuple(link + len(way_out) for link in links)
        path = with_points(path, points, links, path.cost, smoothed=True)
    return BodyPath(path, len(way_out))
