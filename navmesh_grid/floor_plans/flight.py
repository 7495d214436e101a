"""The field that leads a body away from some threats."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from navmesh_grid.floor_plans.plan import FloorPlan
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.core.buffers import buffer_of
from navmesh_grid.queries.fields.field import DistanceField, FieldArrays
from navmesh_grid.queries.jobs import Job
from navmesh_grid.queries.workspace import Workspace

_LOOKS_BEYOND = 2.0  # In safe distances. Looking this far tells a dead end from a way out.
_SEEDS_PER_CELL = 4  # How many can be seeded in the time that searching one takes.
_KEEP_OUT = 1.375  # In tiles. This near a threat, a fleeing body never steps towards it.


def flight_field(
    space: Workspace, plan: FloorPlan, threats: Sequence[Point], safe: float
) -> Job[DistanceField]:
    """An edit does not restart this job, as another field will soon follow anyway."""
    floor, flood, geometry = plan.floor, space.flight_flood, space.unit.geometry
    # The flood reckons with the lattice, from which a finer floor's nodes are shifted.
    safe = max(safe + floor.spacing * (not plan.is_cellular), floor.spacing)
    left, bottom, right, top = geometry.bounds
    (x, y), (xs, ys) = threats[0], zip(*threats, strict=True)
    whole_map = math.hypot(max(x - left, right - x), max(y - bottom, top - y))
    reach = min(_LOOKS_BEYOND * safe + floor.stride, whole_map)
    arrays = FieldArrays(space.unit, [], math.inf, is_local=True)
    yield from arrays.attach(flood, space.slice_size)
    flood.aim(
        buffer_of(np.ravel(threats), np.float64),
        _KEEP_OUT * plan.tile,
        min(safe, 2 * whole_map),
        reach,
        floor.spacing,
    )
    columns, rows = geometry.window(
        min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach
    )
    try:
        for count, row in enumerate(rows if columns else (), 1):
            flood.seed_row(columns.start, columns.stop, row)
            if count * len(columns) % (_SEEDS_PER_CELL * space.slice_size) < len(columns):
                yield
        yield from arrays.finish(flood, space.slice_size)
    finally:
        arrays.release(flood)
    arrays.hopeless = flood.hopeless
    return DistanceField(arrays)
