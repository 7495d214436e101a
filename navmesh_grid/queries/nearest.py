"""The path to the nearest of several goals."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from functools import partial

from navmesh_grid.geometry import STEPS
from navmesh_grid.grid.fences import side_directions
from navmesh_grid.kernels.search.path_builder import PathBuilder
from navmesh_grid.path import Path
from navmesh_grid.queries.jobs import Job, restarting
from navmesh_grid.queries.path_search import standing
from navmesh_grid.queries.workspace import Workspace
from navmesh_grid.search.cell_graph import CellGraph

_STRIDE = 4  # See `Search.stride`.


def nearest_path(space: Workspace, source: int, goals: list[int]) -> Job[Path | None]:
    if source in goals:
        return standing(space.unit, source)
    attempt = partial(_paths_by_way_out, space, source, goals)
    paths = yield from restarting(space.unit, space.slice_size, attempt)
    return min(paths, key=lambda path: path.cost, default=None)


def cells_beside(unit: CellGraph, goals: list[int]) -> list[int]:
    """Return the open cells at which a unit shares a side with a goal, with no fence between."""
    lattice, graph, size = unit.lattice, unit.graph, unit.rules.size
    if size == 1:
        sides = [(side, lattice.offsets[side]) for side in side_directions(unit.geometry)]
        found = [(goal - offset, side) for goal in goals for side, offset in sides]
    else:
        found = [
            (lattice.find((x - dx, y - dy)), side)
            for x, y in map(lattice.cell, goals)
            for side in side_directions(unit.geometry)
            for dx, dy in _along_side(size, *STEPS[side])
        ]
    return list(
        dict.fromkeys(
            cell
            for cell, side in found
            if cell >= 0 and graph.is_open(cell)
            if not (graph.fenced and graph.fences[cell] >> side & 1)
        )
    )


def _along_side(size: int, du: int, dv: int) -> Iterator[tuple[int, int]]:
    """Return the offsets from a square's top-left cell to the cells just beyond one side."""
    beyond: dict[int, Iterable[int]] = {-1: [-1], 0: range(size), 1: [size]}
    return itertools.product(beyond[du], beyond[dv])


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
