"""The path to the nearest of several goals."""

from __future__ import annotations

from functools import partial

from navmesh_grid.kernels.search.path_builder import PathBuilder
from navmesh_grid.path import Path
from navmesh_grid.queries.jobs import Job, restarting
from navmesh_grid.queries.path_search import standing
from navmesh_grid.queries.workspace import Workspace

_STRIDE = 4  # See `Search.stride`.


def nearest_path(space: Workspace, source: int, goals: list[int]) -> Job[Path | None]:
    if source in goals:
        return standing(space.unit, source)
    attempt = partial(_paths_by_way_out, space, source, goals)
    paths = yield from restarting(space.unit, space.slice_size, attempt)
    return min(paths, key=lambda path: path.cost, default=None)


def _paths_by_way_out(
    space: Workspace, source: int, goals: list[int], slice_size: int
) -> Job[list[Path]]:
    """Search back from all the goals at once, so that the heuristic has a single target."""
    graph, connectivity, search = space.unit.graph, space.unit.connectivity, space.search
    search.stride = _STRIDE
    search.heuristic.landmarks = space.strategy.landmarks.table  # type: ignore[assignment]
    labels = connectivity.regions_from(source)
    goals = [goal for goal in goals if connectivity.regions.of(goal) in labels]
    # A backward search cannot enter a wall, so from one it aims at each way out in turn.
    ways_out = [(source, 0.0)] if graph.is_open(source) else graph.exits(source)
    paths, route = [], PathBuilder(graph)
    for cell, _ in ways_out if goals else ():
        route.clear()
        if cell != source:
            route.add_step(source, cell)
        expanded = 1
        if cell not in goals:
            search.begin(cell, True)
            for goal in goals:
                search.seed(goal, 0.0)
            while not search.advance(slice_size):
                yield
            if not search.found:
                continue
            route.add_trail(search.nodes, cell, True)
            expanded = search.expanded
        paths.append(Path(space.unit.geometry, *route.pack(source), expanded))
    return paths
