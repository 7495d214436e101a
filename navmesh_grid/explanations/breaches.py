"""Runs a `BreachSearch` on a floor plan, and groups the steps that it had to force."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from navmesh_grid.floor_plans.choice import Build
from navmesh_grid.floor_plans.outline_plan import OutlinePlan, PlanKey
from navmesh_grid.floor_plans.plan import FloorPlan
from navmesh_grid.geometry import Point
from navmesh_grid.grid import GridLayers
from navmesh_grid.kernels.search.breach import BreachSearch
from navmesh_grid.search.rules import UnitRules
from navmesh_grid.search.unit_links import Hop

_NODES_PER_TURN = 2048
_ROUNDING = 1 + 1e-6  # Keeps a whole number of grains from being rounded down by one.


class ForcedStep(NamedTuple):
    """A step or a link, between two nodes, that a body cannot take."""

    before: int
    after: int
    is_link: bool


def stretches(
    layers: GridLayers,
    plan: FloorPlan,
    looser: FloorPlan | None,
    source: int,
    target: int,
    more_hops: Sequence[Hop] = (),
) -> list[list[ForcedStep]]:
    """Return the runs of forced steps on the way between two nodes that forces the fewest steps.

    A search goes through the whole region that it starts in, and one end is often in a small room.
    So searches from the two ends take turns, and the first to finish is the answer.

    Args:
        looser: The plan of a smaller body, on the same nodes. Only its steps and links are forced.
    """
    if min(source, target) < 0:
        return []
    hops = [*_working_hops(plan), *(_working_hops(looser) if looser else ()), *more_hops]
    names = layers.terrain[np.isinf(layers.costs)]
    terrain: Any = layers.terrain.reshape(-1).data
    usual = int(np.bincount(names, minlength=1).argmax())
    regions, cells = plan.finder.unit.connectivity.regions, plan.cells.graph.lattice
    graph = None if looser is None else looser.floor.graph
    searches = [BreachSearch(regions, graph, cells, terrain, usual) for _ in range(2)]
    for search, backward in zip(searches, (False, True), strict=True):
        search.begin(source, target, hops, backward)
    while not searches[0].advance(_NODES_PER_TURN):
        searches.reverse()
    runs: list[list[ForcedStep]] = []
    for step in map(ForcedStep._make, searches[0].forced_steps()):
        if not runs or runs[-1][-1].after != step.before or plan.floor.is_open(step.before):
            runs.append([])
        runs[-1].append(step)
    return runs


def all_hops(layers: GridLayers, rules: UnitRules, plan: FloorPlan) -> list[Hop]:
    """Return the hops of every link that a unit may take, even if a wall is on an end."""
    node_at, center_of, hops = plan.floor.graph.lattice.cell_at, layers.geometry.center_of, []
    for link in layers.links:
        if rules.price_of_link(link) < math.inf:
            a, b = node_at(*center_of(link.a)), node_at(*center_of(link.b))
            hops += [(a, b, link.cost), (b, a, link.cost)][: 1 if link.one_way else 2]
    return [hop for hop in hops if min(hop[:2]) >= 0]


def plan_beside(plan: FloorPlan, build: Build) -> FloorPlan:
    """Return a plan for a smaller body, on the nodes of a plan that goes by outlines."""
    assert isinstance(plan, OutlinePlan)
    measure = plan.clearance_map.measure
    size = min(int(build.reach / measure.grain * _ROUNDING), plan.floor.graph.threshold.size - 1)
    size = max(size, 1)
    return OutlinePlan(plan.clearance_map, PlanKey(measure, size, size), plan.geometry, 0)


def middle_of_gap(plan: FloorPlan, stretch: list[ForcedStep]) -> Point:
    """Return a point in the gap that some steps go through. Of a long gap, it is near the mouth."""
    nodes = [stretch[0].before, *(step.after for step in stretch)]
    if plan.is_cellular:
        return plan.node_point(
            min(nodes, key=lambda node: plan.floor.graph.out_of(node).bit_count())
        )
    points = list(map(plan.node_point, nodes))
    near = [each for each in points if math.dist(each, points[0]) <= 2 * plan.tile]
    (x, y), (to_x, to_y) = near[(len(near) - 1) // 2], near[len(near) // 2]
    return (x + to_x) / 2, (y + to_y) / 2


def _working_hops(plan: FloorPlan) -> list[Hop]:
    graph = plan.floor.graph
    links = graph.outgoing
    hops = zip(links.sources[: links.count], links.targets, links.costs, strict=False)
    return [hop for hop in hops if graph.is_open(hop[0]) and graph.is_open(hop[1])]
