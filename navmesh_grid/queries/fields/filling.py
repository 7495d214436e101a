"""The job that fills a distance field, towards its goals or away from them."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from functools import partial
from typing import cast

import numpy as np

from navmesh_grid.kernels.search.flood import Flood
from navmesh_grid.queries.fields.field import SWEPT_PER_CELL, DistanceField, FieldArrays, just_over
from navmesh_grid.queries.jobs import Job, until_edited
from navmesh_grid.queries.workspace import Workspace
from navmesh_grid.search.unit_graph import UnitGraph

_FLEE_PULL = 1.25
"""How much a cell of distance from the threat is worth, in cells of walking. Above 1, a unit that
is nearly cornered prefers to slip past the threat towards far more room."""

EXPANSIONS_PER_PATH = 2048
"""How many cells a field can expand in the time that finding one unit its own path takes."""

_SMALL_MAP = 1 << 16  # Cells. A field of all of it takes too little time to be worth cutting short.
_MARGIN = 1.25  # A local field reaches this many times the cost from its farthest unit.
_LEAST_MARGIN = 16  # It then reaches this many steps farther, on the cheapest ground.
_UNTYING = 1 + 1e-6  # The most by which `Graph.untied_lengths` change a cost.


def distance_field(
    space: Workspace, goals: list[int], max_cost: float, fleeing: bool
) -> Job[DistanceField]:
    return _surely(space, partial(_attempt, space, goals, max_cost, fleeing, None))


def local_field(space: Workspace, goals: list[int], starts: list[int]) -> Job[DistanceField]:
    """Fill a field only as far as it pays for some units. See `FieldArrays.covers`."""
    needed = None if space.unit.lattice.size <= _SMALL_MAP else starts
    return _surely(space, partial(_attempt, space, goals, math.inf, False, needed))


def _surely(space: Workspace, attempt: Callable[[bool], Job[DistanceField]]) -> Job[DistanceField]:
    """Start again after one edit, but never after a second, so that it always ends."""
    field = yield from until_edited(space.unit, attempt(True))
    # Pruning relies on other ways round, which an edit in the middle of the search may close.
    return field or (yield from attempt(False))


def _attempt(
    space: Workspace,
    goals: list[int],
    max_cost: float,
    fleeing: bool,
    starts: list[int] | None,
    prunes: bool,
) -> Job[DistanceField]:
    unit, flood, slice_size, bound = space.unit, space.flood, space.slice_size, just_over(max_cost)
    arrays = FieldArrays(
        unit, goals, max_cost, starts is not None or (max_cost < math.inf and not fleeing)
    )
    seeds = _around_threats(unit, goals) if fleeing else dict.fromkeys(sorted(goals), 0.0)
    try:
        yield from arrays.attach(flood, slice_size)
        flood.prunes = prunes
        flood.begin_field(bound * _UNTYING if unit.has_ties else bound, seeds, bound)
        if starts is not None:
            yield from _set_rim(arrays, flood, starts, slice_size)
            bound = arrays.rim
        yield from arrays.finish(flood, slice_size)
        if unit.has_ties:
            yield from _retrace(flood, bound, (slice(cell, cell + 1) for cell in seeds), slice_size)
        if fleeing:
            arrays = yield from _inverted(arrays, flood, slice_size)
    finally:
        arrays.release(flood)
    return DistanceField(arrays)


def _set_rim(arrays: FieldArrays, flood: Flood, starts: list[int], slice_size: int) -> Job[None]:
    """Search until paths would be quicker for the units not yet reached. Then set the rim."""
    beyond, next_look = np.array([cell for cell in starts if cell >= 0], np.intp), 0.0
    while not flood.advance(slice_size):
        if flood.expanded >= next_look:
            reached, next_look = flood.nodes.score(flood.current), flood.expanded * _MARGIN
            beyond = beyond[arrays.costs_at(beyond) > reached]
            if len(beyond) * EXPANSIONS_PER_PATH <= flood.expanded:
                arrays.rim = reached * _MARGIN + _LEAST_MARGIN * arrays.unit.graph.cheapest
                flood.bound = arrays.rim * _UNTYING
                return
        yield


def _around_threats(unit: UnitGraph, threats: list[int]) -> dict[int, float]:
    """A threat that is in a wall, or is an obstacle itself, menaces the nearest ground."""
    graph, seeds = unit.graph, dict[int, float]()
    for threat in sorted(set(threats)):
        found = [(threat, 0.0)] if graph.is_open(threat) else graph.exits(threat)
        if not found:
            nearest = unit.connectivity.nearest_open(unit.center(threat))
            found = [(at, unit.steps_between(threat, at) * graph.charges[at]) for at in nearest]
        for cell, score in found:
            seeds[cell] = min(score, seeds.get(cell, score))
    return seeds


def _retrace(flood: Flood, bound: float, seeded: Iterable[slice], slice_size: int) -> Job[None]:
    """Give a finished flood its true costs, from the seeds among some cells."""
    flood.begin_retrace(bound)
    swept = 0
    for part in seeded:
        flood.retrace_from(part.start, part.stop)
        swept += part.stop - part.start
        if swept >= SWEPT_PER_CELL * slice_size:
            swept = 0
            yield
    while not flood.retrace(slice_size):
        yield


def _inverted(filled: FieldArrays, flood: Flood, slice_size: int) -> Job[FieldArrays]:
    """Return the field that leads away from the goals of another."""
    unit, toward, parts, farthest = filled.unit, filled.costs, filled.parts(slice_size), 0.0
    for part in parts:
        farthest = toward[part].max(where=toward[part] < math.inf, initial=farthest)
        yield
    bound, arrays = just_over(farthest * _FLEE_PULL), FieldArrays(unit, [], math.inf)
    arrays.revision = filled.revision
    try:
        yield from arrays.attach(flood, slice_size)
        flood.begin_field(bound * _UNTYING if unit.has_ties else bound, {}, bound)
        for part in parts:
            in_reach = toward[part] < math.inf
            danger = np.where(in_reach, (farthest - toward[part]) * _FLEE_PULL, math.inf)
            flood.seed_all(cast("memoryview[float]", danger.data), part.start)
            yield
        yield from arrays.finish(flood, slice_size)
        if unit.has_ties:
            yield from _retrace(flood, bound * _UNTYING, parts, slice_size)
    finally:
        arrays.release(flood)
    for part in parts:  # Out of the threat's reach there is nothing to run from.
        arrays.end_at(part, np.isinf(toward[part]) & np.isfinite(unit.graph.costs[part]))
        yield
    return arrays
