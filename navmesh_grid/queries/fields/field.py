"""Distance fields: one search that serves any number of units."""

from __future__ import annotations

import math
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.geometry import Cell
from navmesh_grid.kernels.core.buffers import sparse_zeros
from navmesh_grid.kernels.inlined import compass, node
from navmesh_grid.kernels.search.descent import Descent
from navmesh_grid.kernels.search.flood import Flood
from navmesh_grid.kernels.search.nodes import Nodes
from navmesh_grid.kernels.search.path_builder import PathBuilder
from navmesh_grid.path import Path
from navmesh_grid.queries.jobs import Job
from navmesh_grid.search.unit_graph import UnitGraph
from navmesh_grid.strict import Strict, Uncopyable

__all__ = ["DistanceField"]

SWEPT_PER_CELL = 8  # How many cells can be passed over in the time that searching one takes.
_LARGE_MAP = 1 << 17  # Cells. Clearing a larger map's nodes takes longer than a small field does.
_ROUNDING = 1e-12


class FieldArrays:
    """A field by lattice index: what the package reads, and a `DistanceField` shows to a game.

    Args:
        is_local: The field may reach little of the map, so its time must not grow with the map.

    Attributes:
        descent: Reads one cell.
        revision: The graph's revision when the field was begun.
        expanded: How many cells its search took off the queue.
        rim: If it was made only as far as some units needed, the cost at which it stops.
        exits: The steps out of the walls on and beside the cells that were blocked.
        hopeless: In a body's flight from a threat, the least cost from which nowhere is safe.
    """

    def __init__(
        self, unit: UnitGraph, goals: list[int], max_cost: float, is_local: bool = False
    ) -> None:
        self.unit, self._goals, self._max_cost = unit, frozenset(goals), max_cost
        self.revision, self.hopeless, self.rim = unit.revision, math.inf, math.inf
        self.exits: dict[int, list[tuple[int, float]]] = {}
        self.expanded, self._size = 0, unit.lattice.size
        is_sparse = is_local and self._size > _LARGE_MAP
        make = sparse_zeros if is_sparse else np.empty
        self._records: NDArray[np.float64] = make(node.FLOATS * self._size, np.float64)
        self.descent = Descent(unit.lattice, Nodes(self._size, False, self._records), is_sparse)

    def parts(self, slice_size: int) -> list[slice]:
        """Return the stretches of cells that can each be passed over in one slice."""
        most, size = SWEPT_PER_CELL * slice_size, self._size
        return [slice(first, min(first + most, size)) for first in range(0, size, most)]

    def clear(self, slice_size: int) -> Job[None]:
        """Mark every cell as out of reach. This comes first."""
        nodes, most = self.descent.nodes, SWEPT_PER_CELL * slice_size
        if not self.descent.is_sparse:
            for first in range(0, self._size, most):
                if first:
                    yield
                nodes.blank(first, min(first + most, self._size))
            nodes.is_blank = True

    @property
    def costs(self) -> NDArray[np.float64]:
        """The scores of its nodes. If it is sparse they are 0 where it does not reach."""
        return self._records[:: node.FLOATS]

    @property
    def _trails(self) -> NDArray[np.int32]:
        return self._records.view(np.int32)[node.TRAIL :: node.WORDS]

    def dense_costs(self) -> NDArray[np.float64]:
        """Return the costs, with infinity where it does not reach."""
        if self.descent.is_sparse:
            return np.where(self._trails, self.costs, math.inf)
        return self.costs

    def covers(self, cell: int) -> bool:
        """Tell whether the field was filled far enough to give a cell's true cost."""
        return self.rim == math.inf or (cell >= 0 and self.descent.cost(cell) < self.rim)

    def costs_at(self, cells: NDArray[Any]) -> NDArray[np.float64]:
        return np.where(self._trails[cells], self.costs[cells], math.inf)

    def directions(self, cells: NDArray[Any]) -> NDArray[np.int32]:
        """Return the direction of the step from each of some cells, or -1 where there is none."""
        trails = self._trails[cells]
        steps = (trails != 0) & (trails & compass.HOP == 0)
        return np.where(steps, trails & compass.MASK ^ compass.REVERSE, -1)

    def lead(self, cells: NDArray[Any], directions: NDArray[Any]) -> None:
        """Set what `directions` returns."""
        self._trails[cells] = self.descent.nodes.stamp | directions ^ compass.REVERSE

    def end_at(self, part: slice, where: NDArray[np.bool_]) -> None:
        """Make some cells of a stretch cost nothing, and lead nowhere."""
        self.costs[part][where], self._trails[part][where] = 0.0, 0

    @property
    def stale(self) -> bool:
        return self.unit.is_behind or self.unit.changed_since(self.revision)

    def path_from(self, cell: int) -> Path | None:
        route, first, cost = PathBuilder(self.unit.graph), self.way_out(cell), 0.0
        if first:
            route.add_step(cell, first)
            cost = dict(self._exits(cell)).get(first, 0.0)
        elif self.descent.cost(cell) == math.inf and cell not in self._goals:
            return None
        end = route.add_descent(self.descent, first or cell)
        packed, walked, links = route.pack(cell)
        if self.stale and end != cell:
            walked = cost + self.descent.cost(first or cell) - self.descent.cost(end)
        return Path(self.unit.geometry, packed, walked, links, self.expanded)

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

    def attach(self, flood: Flood, slice_size: int) -> Job[None]:
        """Clear these nodes, and have a flood search in them until `release`."""
        yield from self.clear(slice_size)
        flood.write_to(self.descent.nodes)

    def release(self, flood: Flood) -> None:
        """Have a flood let go of these nodes, unless it has gone on to others."""
        if flood.nodes is self.descent.nodes:
            flood.write_to(None)

    def finish(self, flood: Flood, slice_size: int) -> Job[None]:
        """Run a flood that has been seeded in these nodes."""
        while not flood.advance(slice_size):
            yield
        self.expanded = flood.expanded


class DistanceField(Strict, Uncopyable):
    """A field gives every cell's cost to the nearest goal, and the path to that goal.

    A field does not change when the grid changes. Instead `stale` becomes True, and you need to
    make a new field.
    """

    _advice = "Ask the navigator for a new field."
    _instead = "Its costs are an array, which can be."
    _table: NDArray[np.float64] | None = None

    def __init__(self, arrays: FieldArrays) -> None:
        self._arrays = self._internals = arrays

    @property
    def costs(self) -> NDArray[np.float64]:
        """A read-only ``[y, x]`` array. It holds ``inf`` at walls and where no goal is in reach."""
        if self._table is None:
            table = self._arrays.unit.lattice.table(self._arrays.dense_costs())
            table.setflags(write=False)
            self._table = table
        return self._table

    @property
    def stale(self) -> bool:
        """Whether the grid or the penalties may have changed since the field was made."""
        return self._arrays.stale

    def next_cell(self, cell: Cell) -> Cell | None:
        """Return the next cell to step or hop to. Return None on a goal, or if there is no path."""
        index = self._index(cell)
        following = self._arrays.way_out(index) or self._arrays.descent.following(index)
        return self._arrays.unit.lattice.cell(max(following, ~following)) if following else None

    def path_from(self, cell: Cell) -> Path | None:
        """Return the whole path from a cell to its goal, or None if there is no path."""
        return self._arrays.path_from(self._index(cell))

    def _index(self, cell: Cell) -> int:
        return self._arrays.unit.lattice.find(self._arrays.unit.geometry.check_cell(cell))

    def __copy__(self) -> Self:
        """It never changes, so it is its own copy."""
        return self


def just_over(limit: float) -> float:
    """Return a bound that admits `limit` itself, however the sum that makes it was rounded."""
    return limit * (1 + _ROUNDING) + _ROUNDING
