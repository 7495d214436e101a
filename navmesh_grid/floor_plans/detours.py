"""A way that takes account of the bodies that would hold a walker up."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from navmesh_grid.floor_plans.plan import FloorPlan
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.lines.discs import runs_into
from navmesh_grid.path import Path
from navmesh_grid.queries.jobs import Job, until_edited
from navmesh_grid.queries.workspace import Workspace

_MOST_SLICES = 64  # A way round that takes longer to find is not worth the wait.
_BRUSH = 0.8  # The share of a delay's radius within which a way is held up by it.


class Delay(NamedTuple):
    """A disc in the way, and how far a body could walk in the time that passing it takes."""

    x: float
    y: float
    radius: float
    distance: float


def delay_along(points: Sequence[Point], delays: list[Delay]) -> float:
    """Return the sum of the delays that a line of points runs into."""
    return sum(lost for x, y, radius, lost in delays if runs_into(points, x, y, radius * _BRUSH))


def detour(
    space: Workspace,
    plan: FloorPlan,
    shape: Shape,
    ends: tuple[Point, Point],
    delays: list[Delay],
    any_angle: bool,
) -> Job[Path | None]:
    """Find the quickest way between two places on the floor, or give up."""
    source, target = (plan.floor.locate(*end) for end in ends)
    if source == target or not space.unit.connectivity.connects(source, target):
        return None
    nodes = yield from until_edited(space.unit, _search(space, plan, source, target, delays))
    if nodes is None:
        return None
    path = plan.lay_out(nodes, *ends)
    # Shortcuts keep out of whatever the search went round.
    avoided = [each[:3] for each in delays if not delay_along(path.points, [each])]
    avoided = [(x, y, radius * _BRUSH) for x, y, radius in avoided]
    return plan.pulled(path, shape, avoided) if any_angle else path


def _search(
    space: Workspace, plan: FloorPlan, source: int, target: int, delays: list[Delay]
) -> Job[Path | None]:
    search, added = space.detour_search, _by_node(plan, delays)
    try:
        for node, cost in added.items():
            search.delays[node] = cost
        search.start(source, target)
        for _ in range(_MOST_SLICES):
            if search.advance(space.slice_size):
                break
            yield
        if not (search.done and search.found):
            return None
        return Path(space.unit.geometry, *search.route(), search.expanded)
    finally:
        for node in added:
            search.delays[node] = 0.0


def _by_node(plan: FloorPlan, delays: list[Delay]) -> dict[int, float]:
    """Share each delay among its nodes, so that a way straight through collects all of it."""
    floor, unit = plan.floor, plan.finder.unit
    added: dict[int, float] = defaultdict(float)
    for x, y, radius, distance in delays:
        share = min(floor.spacing / (2 * radius * _BRUSH), 1.0)
        for node in floor.nodes_under(x, y, radius):
            added[node] += distance / floor.spacing * share * unit.graph.cost(node)
    return added
