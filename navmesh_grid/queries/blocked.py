"""Questions for which some cells are walls, for that call alone.

Each question runs to its end at once, uses no cache, and leaves the graph as it found it.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from navmesh_grid.geometry import Cell
from navmesh_grid.path import Path, with_reached
from navmesh_grid.queries import nearest
from navmesh_grid.queries.fields import filling
from navmesh_grid.queries.fields.field import DistanceField, FieldArrays
from navmesh_grid.queries.fields.reachable import reachable as reachable_cells
from navmesh_grid.queries.jobs import Answer, run
from navmesh_grid.queries.path_search import standing
from navmesh_grid.queries.workspace import Workspace
from navmesh_grid.search.engine import TO_THE_END
from navmesh_grid.strict import internals

_NO_START = -1
_LAZY_ROUNDS = 4
_EQUALLY_NEAR = 1 + 1e-9


def find_path(
    space: Workspace, blocked: list[Any], source: int, target: int, closest: bool
) -> Path | None:
    unit = space.unit
    space.strategy.check()
    # The regions know nothing of the overlay. The first test is only a quicker case of the second.
    if unit.connectivity.connects(source, target):
        path = _find_lazily(space, blocked, source, target)
    else:
        path = _with_overlay(space, blocked, source, lambda: None)  # This only checks the cells.
    if path is None and closest:
        path = _with_overlay(
            space, blocked, source, lambda: _search(space, source, _fallback(space, source, target))
        )
        return path and with_reached(path, False)
    return path


def _find_lazily(space: Workspace, blocked: list[Any], source: int, target: int) -> Path | None:
    """Each overlaid cell slows a search that leaps, so overlay only those that prove in the way."""
    unit, search = space.unit, partial(_search, space, source, target)
    if space.strategy.leaps and unit.rules.size == 1 and not unit.graph.penalised:
        path, overlaid = search(), []
        for _ in range(_LAZY_ROUNDS):
            found = blocked if path is None else space.overlay.in_the_way(blocked, path.coordinates)
            if not found:
                return path
            overlaid += found
            if 2 * len(overlaid) > len(blocked):
                break
            path = _with_overlay(space, overlaid, source, search)
    return _with_overlay(space, blocked, source, search)


def connected(space: Workspace, blocked: list[Any], source: int, target: int) -> bool:
    may = space.unit.connectivity.connects(source, target)
    return _with_overlay(
        space, blocked, source, lambda: may and bool(_search(space, source, target))
    )


def find_nearest(
    space: Workspace, blocked: list[Any], source: int, goals: list[int]
) -> Path | None:
    def find() -> Path | None:
        unblocked = list(filter(space.unit.graph.is_open, goals)) + [source] * (source in goals)
        return run(nearest.nearest_path(space, source, unblocked))

    return _with_overlay(space, blocked, source, find)


def reachable(
    space: Workspace, blocked: list[Any], source: int, max_cost: float
) -> dict[Cell, float]:
    return _with_overlay(
        space, blocked, source, lambda: run(reachable_cells(space, source, max_cost))
    )


def distance_field(
    space: Workspace, blocked: list[Any], goals: list[int], max_cost: float
) -> DistanceField:
    def fill() -> DistanceField:
        filled = run(filling.distance_field(space, goals, max_cost, fleeing=False))
        internals(filled).exits = {
            cell: space.unit.graph.exits(cell) for cell in space.overlay.walls()
        }
        return filled

    return _with_overlay(space, blocked, _NO_START, fill)


def _with_overlay(
    space: Workspace, blocked: list[Any], start: int, question: Callable[[], Answer]
) -> Answer:
    unit, overlay = space.unit, space.overlay
    if unit.rules.size > 1:
        blocked = _squares_over(space, unit.geometry.check_cells(blocked, "blocked cells"), start)
    try:
        if not overlay.cover(blocked, start):
            unit.geometry.check_cells(blocked, "blocked cells")
        return question()
    finally:
        overlay.lift()


def _squares_over(space: Workspace, cells: list[Cell], start: int) -> list[Cell]:
    """Return where a wide unit would cover a blocked cell. The cells it starts on do not count."""
    unit, walls = space.unit, set(cells)
    square = list(itertools.product(range(unit.rules.size), repeat=2))
    if start != _NO_START:
        x, y = unit.lattice.cell(start)
        walls -= {(x + dx, y + dy) for dx, dy in square}
    corners = {(x - dx, y - dy) for x, y in walls for dx, dy in square}
    return list(filter(unit.geometry.contains, corners))


def _search(space: Workspace, source: int, target: int) -> Path | None:
    if source == target:
        return standing(space.unit, source)
    if not space.unit.graph.is_open(target):
        return None
    engine = space.strategy.engine(space.nodes)
    engine.start(source, target)
    engine.advance(TO_THE_END)
    return Path(space.unit.geometry, *engine.route(), engine.expanded) if engine.found else None


def _fallback(space: Workspace, source: int, target: int) -> int:
    """Return the reachable cell nearest a target. Of equally near cells, take the cheapest."""
    unit, flood, arrays = space.unit, space.exact_flood(), FieldArrays(space.unit, [], math.inf)
    run(arrays.attach(flood, TO_THE_END))
    flood.start(source, -1)
    run(arrays.finish(flood, TO_THE_END))
    arrays.release(flood)
    costs = unit.lattice.table(np.where(np.isinf(unit.graph.costs), math.inf, arrays.costs))
    down, across = np.nonzero(costs < math.inf)
    if not len(down):
        return source
    cells = np.column_stack([across, down]) + unit.geometry.origin
    gaps = np.hypot(*(unit.geometry.centers_of(cells) - unit.center(target)).T)
    best = np.where(gaps <= gaps.min() * _EQUALLY_NEAR, costs[down, across], math.inf).argmin()
    return unit.lattice.find(cells[best])
