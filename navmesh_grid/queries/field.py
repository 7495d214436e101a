"""Distance fields: one search that serves any number of units."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import Any, Self, cast

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.geometry import Cell
from navmesh_grid.kernels.core.buffers import sparse_zeros
from navmesh_grid.kernels.inlined import compass, node
from navmesh_grid.kernels.search.descent import Descent
from navmesh_grid.kernels.search.flood import Flood
from navmesh_grid.kernels.search.nodes import Nodes
from navmesh_grid.kernels.search.route import Route
from navmesh_grid.path import Path
from navmesh_grid.queries.jobs import Job, until_edited
from navmesh_grid.queries.workspace import Workspace
from navmesh_grid.search.unit_graph import UnitGraph
from navmesh_grid.strict import Strict, Uncopyable

__all__ = ["DistanceField"]

_FLEE_PULL = 1.25
"""How much a cell of distance from the threat is worth, in cells of walking. Above 1, a unit that
is nearly cornered prefers to slip past the threat towards far more room."""

_SWEPT_PER_CELL = 8  # How many cells numpy passes over in the time that searching one takes.
_LARGE_MAP = 1 << 17  # Cells. To clear the nodes of more takes longer than a small field does.
_ROUNDING = 1e-12
_UNTYING = 1 + 1e-6  # The most by which `Graph.untied_lengths` change a cost.


class FieldArrays:
    """A field by lattice index: what the package reads, and a `DistanceField` shows to a game.

    Args:
        is_local: It may reach little of the map, so it must take no time in step with the area.

    Attributes:
        descent: Reads one cell.
        costs: The scores of its nodes. If it is sparse they are 0 where it does not reach.
        revision: That of the graph when the field was begun.
        exits: The steps out of the walls on and beside the cells that were blocked.
        hopeless: In a body's flight from a threat, the least cost from which nowhere is safe.
    """

    def __init__(
        self, unit: UnitGraph, goals: list[int], max_cost: float, is_local: bool = False
    ) -> None:
        self.unit, self._goals, self._max_cost = unit, frozenset(goals), max_cost
        self.revision, self.hopeless = unit.revision, math.inf
        self.exits: dict[int, list[tuple[int, float]]] = {}
        self._expanded, self._size = 0, unit.lattice.size
        self._take_nodes(is_local and self._size > _LARGE_MAP)

    def _take_nodes(self, is_sparse: bool) -> None:
        make = sparse_zeros if is_sparse else np.empty
        self._records: NDArray[np.float64] = make(node.FLOATS * self._size, np.float64)
        self.costs = self._records[:: node.FLOATS]
        nodes = Nodes(self._size, False, self._records)
        self.descent = Descent(self.unit.lattice, nodes, is_sparse)

    def clear(self, slice_size: int) -> Job[None]:
        """Mark every cell as out of reach. This comes first."""
        if not self.descent.is_sparse:
            for part in self._parts(slice_size):
                self.descent.nodes.blank(part.start, part.stop)
                yield
            self.descent.nodes.is_blank = True

    @property
    def _trails(self) -> NDArray[np.int32]:
        return self._records.view(np.int32)[node.TRAIL :: node.WORDS]

    def dense_costs(self) -> NDArray[np.float64]:
        """Return the costs, with infinity where it does not reach."""
        if self.descent.is_sparse:
            return np.where(self._trails, self.costs, math.inf)
        return self.costs

    def directions(self, cells: NDArray[Any]) -> NDArray[np.int32]:
        """Return the direction of the step from each of some cells, or -1 where there is none."""
        trails = self._trails[cells]
        steps = (trails != 0) & (trails & compass.HOP == 0)
        return np.where(steps, trails & compass.MASK ^ compass.REVERSE, -1)

    def lead(self, cells: NDArray[Any], directions: NDArray[Any]) -> None:
        """Set what `directions` returns."""
        self._trails[cells] = self.descent.nodes.stamp | directions ^ compass.REVERSE

    @property
    def stale(self) -> bool:
        return self.unit.is_behind or self.unit.changed_since(self.revision)

    def path_from(self, cell: int) -> Path | None:
        route, first, cost = Route(self.unit.graph), self.way_out(cell), 0.0
        if first:
            route.add_step(cell, first)
            cost = dict(self._exits(cell)).get(first, 0.0)
        elif self.descent.cost(cell) == math.inf and cell not in self._goals:
            return None
        end = route.add_descent(self.descent, first or cell)
        packed, walked, links = route.pack(cell)
        if self.stale and end != cell:
            walked = cost + self.descent.cost(first or cell) - self.descent.cost(end)
        return Path(self.unit.geometry, packed, walked, links, self._expanded)

    def way_out(self, cell: int) -> int:
        """Return the best first step from a wall, or 0."""
        is_open = self.unit.graph.is_open(cell) and cell not in self.exits
        if self.descent.cost(cell) < math.inf or cell in self._goals or is_open:
            return 0
        exits = [(cost + self.descent.cost(other), other) for other, cost in self._exits(cell)]
        total, best = min(exits, default=(math.inf, 0))
        return best if total < just_over(self._max_cost) else 0

    def _exits(self, cell: int) -> list[tuple[int, float]]:
        return self.exits[cell] if cell in self.exits else self.unit.graph.exits(cell)

    def fill(self, flood: Flood, fleeing: bool, slice_size: int) -> Job[Self]:
        bound = just_over(self._max_cost)
        seeds = self._around_threats() if fleeing else [(goal, 0.0) for goal in sorted(self._goals)]
        try:
            yield from self._begin(flood, bound, slice_size)
            for cell, score in seeds:
                if self.unit.graph.is_open(cell) and score < bound:
                    flood.seed(cell, score)
            seeded = (slice(cell, cell + 1) for cell in dict(seeds))
            yield from self._spread(flood, bound, seeded, slice_size)
            if fleeing:
                yield from self._invert(flood, slice_size)
        finally:
            self.release(flood)
        return self

    def attach(self, flood: Flood, slice_size: int) -> Job[None]:
        """Clear these nodes, and have a flood search in them until `release`."""
        yield from self.clear(slice_size)
        flood.write_to(self.descent.nodes)

    def release(self, flood: Flood) -> None:
        """Have a flood let go of these nodes, unless it has gone on to others."""
        if flood.nodes is self.descent.nodes:
            flood.write_to(None)

    def _around_threats(self) -> list[tuple[int, float]]:
        """A threat that is in a wall, or is an obstacle itself, menaces the nearest ground."""
        graph, seeds = self.unit.graph, []
        for threat in sorted(self._goals):
            if graph.is_open(threat):
                seeds.append((threat, 0.0))
            elif exits := graph.exits(threat):
                seeds += exits
            else:
                nearest = self.unit.connectivity.nearest_open(self.unit.center(threat))
                steps = self.unit.steps_between
                seeds += [(cell, steps(threat, cell) * graph.charges[cell]) for cell in nearest]
        return seeds

    def _begin(self, flood: Flood, bound: float, slice_size: int) -> Job[None]:
        yield from self.attach(flood, slice_size)
        flood.be_exact(False)
        flood.begin(-1, True)
        flood.bound = bound * _UNTYING if self.unit.has_ties else bound

    def _spread(
        self, flood: Flood, bound: float, seeded: Iterable[slice], slice_size: int
    ) -> Job[None]:
        yield from self.finish(flood, slice_size)
        if self.unit.has_ties:
            flood.begin_retrace(bound)
            swept = 0
            for part in seeded:
                flood.retrace_from(part.start, part.stop)
                swept += part.stop - part.start
                if swept >= _SWEPT_PER_CELL * slice_size:
                    swept = 0
                    yield
            while not flood.retrace(slice_size):
                yield

    def finish(self, flood: Flood, slice_size: int) -> Job[None]:
        """Run a flood that has been seeded in these nodes."""
        while not flood.advance(slice_size):
            yield
        self._expanded = flood.expanded

    def _parts(self, slice_size: int) -> Iterator[slice]:
        most, size = _SWEPT_PER_CELL * slice_size, self._size
        return (slice(first, min(first + most, size)) for first in range(0, size, most))

    def _invert(self, flood: Flood, slice_size: int) -> Job[None]:
        """Turn a filled field into one that leads away from its goals."""
        parts, toward, farthest = list(self._parts(slice_size)), self.costs, 0.0
        for part in parts:
            farthest = toward[part].max(where=toward[part] < math.inf, initial=farthest)
            yield
        self._goals, self._max_cost = frozenset(), math.inf
        bound = just_over(farthest * _FLEE_PULL)
        self.release(flood)
        self._take_nodes(is_sparse=False)
        yield from self._begin(flood, bound, slice_size)
        for part in parts:
            in_reach = toward[part] < math.inf
            danger = np.where(in_reach, (farthest - toward[part]) * _FLEE_PULL, math.inf)
            flood.seed_all(cast("memoryview[float]", danger.data), part.start)
            yield
        yield from self._spread(flood, bound * _UNTYING, parts, slice_size)
        for part in parts:  # Out of the threat's reach there is nothing to run from.
            is_safe = np.isinf(toward[part]) & np.isfinite(self.unit.graph.costs[part])
            self.costs[part][is_safe], self._trails[part][is_safe] = 0.0, 0
            yield


class DistanceField(Strict, Uncopyable):
    """For every cell, the cost to the nearest goal and the way there.

    It is a snapshot: after an edit `stale` is True, and a new one is needed.
    """

    _advice = "Ask the navigator for a new field."
    _instead = "Its costs are an array, which can be."
    _table: NDArray[np.float64] | None = None

    def __init__(self, arrays: FieldArrays) -> None:
        self._arrays = arrays

    @property
    def arrays(self) -> FieldArrays:
        """For the package's own use: the field by lattice index."""
        return self._arrays

    @property
    def costs(self) -> NDArray[np.float64]:
        """A read-only ``[y, x]`` array; ``inf`` at walls and wherever no goal is in reach."""
        if self._table is None:
            table = self._arrays.unit.lattice.table(self._arrays.dense_costs())
            table.flags.writeable = False
            self._table = table
        return self._table

    @property
    def stale(self) -> bool:
        """Whether the grid or the penalties may have changed since the field was made."""
        return self._arrays.stale

    def next_cell(self, cell: Cell) -> Cell | None:
        """Return the cell to step or hop to, or None on a goal and where there is no way."""
        index = self._index(cell)
        following = self._arrays.way_out(index) or self._arrays.descent.following(index)
        return self._arrays.unit.lattice.cell(max(following, ~following)) if following else None

    def path_from(self, cell: Cell) -> Path | None:
        """Return the whole way from a cell to its goal, or None."""
        return self._arrays.path_from(self._index(cell))

    def _index(self, cell: Cell) -> int:
        return self._arrays.unit.lattice.find(self._arrays.unit.geometry.check_cell(cell))

    def __copy__(self) -> Self:
        """It never changes, so it is its own copy."""
        return self


def distance_field(
    space: Workspace, goals: list[int], max_cost: float, fleeing: bool
) -> Job[DistanceField]:
    """Start again after one edit, but never after a second, so that it always ends."""
    unit, flood = space.unit, space.flood

    def attempt(prunes: bool) -> Job[FieldArrays]:
        flood.prunes = prunes
        arrays = FieldArrays(unit, goals, max_cost, is_local=max_cost < math.inf and not fleeing)
        return arrays.fill(flood, fleeing, space.slice_size)

    arrays = yield from until_edited(unit, attempt(prunes=True))
    # Pruning relies on other ways round, which an edit in the middle of the search may close.
    return DistanceField(arrays or (yield from attempt(prunes=False)))


def just_over(limit: float) -> float:
    """Return a bound that admits `limit` itself, however the sum that makes it was rounded."""
    return limit * (1 + _ROUNDING) + _ROUNDING
