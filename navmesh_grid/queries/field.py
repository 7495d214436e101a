"""Distance fields: one search that serves any number of units."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import cast

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.geometry import Cell
from navmesh_grid.kernels.flood import Flood
from navmesh_grid.kernels.route import Route
from navmesh_grid.path import Path
from navmesh_grid.search.board import Board
from navmesh_grid.search.method import TO_THE_END

__all__ = ["DistanceField"]

_FLEE_PULL = 1.25
"""How much a cell of distance from the threat is worth, in cells of walking. Above 1, a unit that
is nearly cornered prefers to slip past the threat towards far more room."""


class DistanceField:
    """For every cell, the cost to the nearest goal and the way there.

    It is a snapshot: after an edit `stale` is True, and a new one is needed.
    """

    def __init__(self, board: Board, goals: list[int], max_cost: float) -> None:
        self._board, self._goals, self._max_cost = board, frozenset(goals), max_cost
        self._version = board.version
        self._costs = np.empty(board.lattice.size)
        self._following = np.empty(board.lattice.size, np.int32)
        self._expanded = 0
        self._table: NDArray[np.float64] | None = None

    @property
    def costs(self) -> NDArray[np.float64]:
        """A read-only ``[y, x]`` array; ``inf`` at walls and wherever no goal is in reach."""
        if self._table is None:
            self._table = self._board.lattice.table(self._costs)
            self._table.flags.writeable = False
        return self._table

    @property
    def stale(self) -> bool:
        """Whether the grid may have changed since the field was made."""
        return self._board.changes.pending or self._board.version != self._version

    def next_cell(self, cell: Cell) -> Cell | None:
        """Return the cell to step or hop to, or None on a goal and where there is no way."""
        index = self._index(cell)
        following = self._way_out(index) or int(self._following[index])
        return self._board.lattice.cell(max(following, ~following)) if following else None

    def path_from(self, cell: Cell) -> Path | None:
        """Return the whole way from a cell to its goal, or None."""
        return self._path(self._index(cell))

    def _path(self, index: int) -> Path | None:
        graph = self._board.graph
        route, first, cost = Route(graph), self._way_out(index), 0.0
        if first:
            route.add_step(index, first)
            cost = dict(graph.exits(index)).get(first, 0.0)
        elif self._costs[index] == math.inf and index not in self._goals:
            return None
        end = route.add_descent(self._following.data, first or index)
        packed, walked, links = route.pack(index)
        if self.stale and end != index:
            walked = cost + float(self._costs[first or index] - self._costs[end])
        return Path(self._board.geometry, packed, walked, links, self._expanded)

    def _index(self, cell: Cell) -> int:
        return self._board.lattice.find(self._board.geometry.check_cell(cell))

    def _way_out(self, index: int) -> int:
        """Return the best first step from a wall, or 0."""
        graph = self._board.graph
        if self._costs[index] < math.inf or index in self._goals or graph.is_open(index):
            return 0
        exits = [(cost + self._costs[cell], cell) for cell, cost in graph.exits(index)]
        total, cell = min(exits, default=(math.inf, 0))
        return cell if total < just_over(self._max_cost) else 0

    def _spread(self, flood: Flood, slice_size: int) -> Iterator[None]:
        """Fill the field, pausing after each `slice_size` cells of the search."""
        self._version = self._board.version
        flood.begin(-1, True)
        flood.bound = just_over(self._max_cost)
        for goal in sorted(self._goals):
            if self._board.graph.is_open(goal):
                flood.seed(goal, 0.0)
        yield from self._finish(flood, slice_size)

    def _finish(self, flood: Flood, slice_size: int) -> Iterator[None]:
        while not flood.advance(slice_size):
            yield
        self._expanded = flood.expanded
        count = min(8 * slice_size, len(self._costs))
        for first in range(0, len(self._costs), count):
            flood.export(self._costs.data, self._following.data, first, count)  # type: ignore[arg-type]
            yield

    def _invert(self, flood: Flood, slice_size: int) -> Iterator[None]:
        """Turn a filled field into one that leads away from its goals."""
        in_reach = self._costs < math.inf
        farthest = self._costs.max(where=in_reach, initial=0.0)
        danger = np.where(in_reach, (farthest - self._costs) * _FLEE_PULL, math.inf)
        self._goals, self._max_cost = frozenset(), math.inf
        yield
        flood.begin(-1, True)
        flood.bound = just_over(farthest * _FLEE_PULL)
        flood.seed_all(cast("memoryview[float]", danger.data))
        yield from self._finish(flood, slice_size)
        # Out of the threat's reach there is nothing to run from.
        safe = ~in_reach & (np.asarray(self._board.graph.costs) < math.inf)
        self._costs[safe], self._following[safe] = 0.0, 0


def fill(field: DistanceField, flood: Flood, fleeing: bool, slice_size: int) -> Iterator[None]:
    """Compute a new field a slice at a time."""
    yield from field._spread(flood, slice_size)
    if fleeing:
        yield from field._invert(flood, slice_size)


def make_field(board: Board, goals: list[int], max_cost: float, fleeing: bool) -> DistanceField:
    field = DistanceField(board, goals, max_cost)
    for _ in fill(field, board.flood, fleeing, TO_THE_END):
        pass
    return field


def reachable(board: Board, source: int, max_cost: float) -> dict[Cell, float]:
    flood = board.flood
    flood.start(source, -1)
    flood.bound = just_over(max_cost)
    flood.advance(TO_THE_END)
    return flood.collect(source)


def just_over(limit: float) -> float:
    """Return a bound that admits `limit` itself, however the sum that makes it was rounded."""
    return limit * (1 + 1e-12) + 1e-12
