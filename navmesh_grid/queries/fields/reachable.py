"""The cells within a cost of a start."""

from __future__ import annotations

from navmesh_grid.geometry import Cell
from navmesh_grid.queries.fields.field import just_over
from navmesh_grid.queries.jobs import Job, restarting
from navmesh_grid.queries.workspace import Workspace


def reachable(space: Workspace, source: int, max_cost: float) -> Job[dict[Cell, float]]:
    def attempt(slice_size: int) -> Job[dict[Cell, float]]:
        flood = space.exact_flood()
        flood.start(source, -1)
        flood.bound = just_over(max_cost)
        while not flood.advance(slice_size):
            yield
        return flood.collect(source)

    return restarting(space.unit, space.slice_size, attempt)
