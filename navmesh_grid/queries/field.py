"""Distance fields: one search that serves any number of units."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import Any, Self, cast

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.geometry import Cell
from navmesh_grid.kernels.core.buffers import sparse_zeros
from navmesh_grid.kernels.search.flood import Flood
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


_COPIES_PER_CELL = 8  # How many cells can be copied out in the time that searching one takes.
_SPAN = 128  # How many can be copied out in the time that beginning on a stretch takes.
_ROUNDING = 1e-12
_UNTYING = 1 + 1e-6  # The most by which `Graph.untied_lengths` change a cost.


class FieldArrays:
    """A distance field by lattice index.

    Attributes:
        costs: The cost from each cell to its nearest goal.
        following: The next cell on the way there, as `Route.add_descent` reads it.
        revision: That of the graph when the field was begun.
        exits: The steps out of the walls on and beside the cells that were blocked.
        hopeless: In a body's flight from a threat, the least cost from which nowhere is safe.
        is_sparse: Only some `spans` of cells have been written, so that a small field of a large
            map takes little time. The rest are zero: read a cell by `cost`.
    """

    def __init__(
        self, unit: UnitGraph, goals: list[int], max_cost: float, spans: list[range] | None = None
    ) -> None:
        self.unit, self._goals, self._max_cost = unit, frozenset(goals), max_cost
        self.revision, self.hopeless = unit.revision, math.inf
        self.is_sparse = spans is not None
        self._spans = [range(unit.lattice.size)] if spans is None else spans
        make = sparse_zeros if self.is_sparse else np.empty
        self.costs = make(unit.lattice.size, np.float64)
        self.following = make(unit.lattice.size, np.int32)
        self.exits: dict[int, list[tuple[int, float]]] = {}
        self._expanded = 0

    def cost(self, cell: int) -> float:
        cost = float(self.costs[cell])
        if cost or not self.is_sparse or self.following[cell] or cell in self._goals:
            return cost
        return math.inf

    def dense_costs(self) -> NDArray[np.float64]:
        if not self.is_sparse:
            return self.costs
        costs = np.full(len(self.costs), math.inf)
        for span in self._spans:
            costs[span.start : span.stop] = self.costs[span.start : span.stop]
        return costs

    @property
    def stale(self) -> bool:
        return self.unit.is_behind or self.unit.changed_since(self.revision)

    def path_from(self, cell: int) -> Path | None:
        route, first, cost = Route(self.unit.graph), self.way_out(cell), 0.0
        if first:
            route.add_step(cell, first)
            cost = dict(self._exits(cell)).get(first, 0.0)
        elif self.cost(cell) == math.inf and cell not in self._goals:
            return None
        end = route.add_descent(self.following.data, first or cell)
        packed, walked, links = route.pack(cell)
        if self.stale and end != cell:
            walked = cost + self.cost(first or cell) - self.cost(end)
        return Path(self.unit.geometry, packed, walked, links, self._expanded)

    def way_out(self, cell: int) -> int:
        """Return the best first step from a wall, or 0."""
        is_open = self.unit.graph.is_open(cell) and cell not in self.exits
        if self.cost(cell) < math.inf or cell in self._goals or is_open:
            return 0
        exits = [(cost + self.cost(other), other) for other, cost in self._exits(cell)]
        total, best = min(exits, default=(math.inf, 0))
        return best if total < just_over(self._max_cost) else 0

    def _exits(self, cell: int) -> list[tuple[int, float]]:
        return self.exits[cell] if cell in self.exits else self.unit.graph.exits(cell)

    def fill(self, flood: Flood, fleeing: bool, slice_size: int) -> Job[Self]:
        bound = just_over(self._max_cost)
        seeds = self._around_threats() if fleeing else [(goal, 0.0) for goal in sorted(self._goals)]
        self._begin(flood, bound)
        for cell, score in seeds:
            if self.unit.graph.is_open(cell) and score < bound:
                flood.seed(cell, score)
        yield from self._spread(flood, bound, slice_size)
        if fleeing:
            yield from self._invert(flood, slice_size)
        return self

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

    def _begin(self, flood: Flood, bound: float) -> None:
        flood.be_exact(False)
        flood.begin(-1, True)
        flood.bound = bound * _UNTYING if self.unit.has_ties else bound

    def _spread(self, flood: Flood, bound: float, slice_size: int) -> Job[None]:
        yield from self.finish(flood, slice_size)
        if self.unit.has_ties:
            flood.begin(-1, True)
            flood.bound = bound
            yield from self._in_slices(flood.retrace, slice_size)

    def finish(self, flood: Flood, slice_size: int) -> Job[None]:
        """Run a flood that has been seeded, and copy out what it finds."""
        while not flood.advance(slice_size):
            yield
        self._expanded = flood.expanded
        yield from self._in_slices(flood.export, slice_size)

    def _in_slices(self, write: Callable[[Any, Any, int, int], None], slice_size: int) -> Job[None]:
        for part in self._parts(slice_size):
            if part is None:
                yield
            else:
                write(self.costs.data, self.following.data, part.start, part.stop - part.start)

    def _parts(self, slice_size: int) -> Iterator[slice | None]:
        """Yield the stretches of its cells, and None after each slice's worth."""
        most, done = _COPIES_PER_CELL * slice_size, 0
        for span in self._spans:
            for first in range(span.start, span.stop, most):
                yield slice(first, min(first + most, span.stop))
                done += min(most, span.stop - first)
                if done >= most:
                    done = 0
                    yield None

    def _invert(self, flood: Flood, slice_size: int) -> Job[None]:
        """Turn a filled field into one that leads away from its goals."""
        parts, farthest = list(filter(None, self._parts(slice_size))), 0.0
        for part in parts:
            farthest = self.costs[part].max(where=self.costs[part] < math.inf, initial=farthest)
            yield
        self._goals, self._max_cost = frozenset(), math.inf
        bound, safe = just_over(farthest * _FLEE_PULL), []
        self._begin(flood, bound)
        for part in parts:
            in_reach = self.costs[part] < math.inf
            danger = np.where(in_reach, (farthest - self.costs[part]) * _FLEE_PULL, math.inf)
            flood.seed_all(cast("memoryview[float]", danger.data), part.start)
            safe.append(~in_reach & (np.asarray(self.unit.graph.costs)[part] < math.inf))
            yield
        yield from self._spread(flood, bound * _UNTYING, slice_size)
        # Out of the threat's reach there is nothing to run from.
        for part, is_safe in zip(parts, safe, strict=True):
            self.costs[part][is_safe], self.following[part][is_safe] = 0.0, 0
            yield


class DistanceField(Strict, Uncopyable):
    """For every cell, the cost to the nearest goal and the way there.

    It is a snapshot: after an edit `stale` is True, and a new one is needed.
    """

    _advice = "Ask the navigator for a new field."
    _instead = "Its costs are an array, which can be."

    def __init__(self, arrays: FieldArrays) -> None:
        self._arrays, self._lattice = arrays, arrays.unit.lattice
        self._table: NDArray[np.float64] | None = None

    @property
    def arrays(self) -> FieldArrays:
        """For the package's own use: the field by lattice index."""
        return self._arrays

    @property
    def costs(self) -> NDArray[np.float64]:
        """A read-only ``[y, x]`` array; ``inf`` at walls and wherever no goal is in reach."""
        if self._table is None:
            table = self._lattice.table(self._arrays.dense_costs())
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
        following = self._arrays.way_out(index) or int(self._arrays.following[index])
        return self._lattice.cell(max(following, ~following)) if following else None

    def path_from(self, cell: Cell) -> Path | None:
        """Return the whole way from a cell to its goal, or None."""
        return self._arrays.path_from(self._index(cell))

    def _index(self, cell: Cell) -> int:
        return self._lattice.find(self._arrays.unit.geometry.check_cell(cell))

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
        steps = just_over(max_cost) * _UNTYING / unit.graph.cheapest
        spans = spans_round(unit, goals, steps) if prunes and not fleeing else None
        return FieldArrays(unit, goals, max_cost, spans).fill(flood, fleeing, space.slice_size)

    arrays = yield from until_edited(unit, attempt(prunes=True))
    # Pruning relies on other ways round, which an edit in the middle of the search may close.
    return DistanceField(arrays or (yield from attempt(prunes=False)))


def spans_round(unit: UnitGraph, cells: list[int], steps: float) -> list[range] | None:
    """Return stretches of indexes that hold all within some steps of some cells or of a link.

    If they would be much of the map, return None.
    """
    lattice, links = unit.lattice, unit.graph.outgoing
    if not steps < lattice.size:
        return None
    # In the lattice's rows and columns. A step crosses at most two of each, if they are doubled.
    reach = (int(steps) + 1) << lattice.doubling
    across = (reach + 1) >> lattice.doubling
    if (len(cells) + 2 * links.count) * (2 * reach + 1) * (2 * across + _SPAN) > lattice.size:
        return None
    middles = (
        cell + (row * lattice.pitch >> lattice.doubling)
        for cell in sorted({*cells, *links.ends()})
        for row in range(-reach, reach + 1)
    )
    spans = (range(max(at - across, 0), min(at + across + 2, lattice.size)) for at in middles)
    return list(filter(None, spans))


def just_over(limit: float) -> float:
    """Return a bound that admits `limit` itself, however the sum that makes it was rounded."""
    return limit * (1 + _ROUNDING) + _ROUNDING
