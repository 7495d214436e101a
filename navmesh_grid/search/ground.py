"""What a grid's cells cost to one kind of unit, given its terrain prices and its size."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.grid import NavGrid
from navmesh_grid.search.rules import Rules

_RIGHT, _DOWN = 1, 2  # The fence bits of directions 0 and 1.


class Ground:
    """Cells are flat *positions*, ``y * width + x``. The caller holds the grid's lock."""

    def __init__(self, grid: NavGrid, rules: Rules) -> None:
        self._grid, self._size, self._prices = grid, rules.size, rules.costs
        self._by_id = np.empty(0)
        self.fences = grid._fences
        self._straddles: NDArray[np.bool_] | None = None
        if self.fences is not None and self._size > 1:
            # A fence stops a wide unit's step if it stops any part's, and may not run under it.
            k, union = self._size, np.bitwise_or
            across = _over_blocks(self.fences & _RIGHT, k - 1, k, union, 0)
            self._straddles = across | _over_blocks(self.fences & _DOWN, k, k - 1, union, 0) > 0
            self.fences = _over_blocks(self.fences, k, k, union, 0)

    def everywhere(self) -> NDArray[np.float64]:
        """Return the cost of each cell as a ``[y, x]`` array that must not be changed."""
        costs = self._grid._costs
        if self._prices:
            costs = self._priced(costs, self._grid._terrain)
            for position in self._grid._obstacles:
                costs.flat[position] = self._under_obstacles(position)
        if self._size > 1:
            costs = _over_blocks(costs, self._size, self._size, np.maximum, math.inf)
        if self._straddles is not None:
            costs[self._straddles] = math.inf
        return costs

    def is_cheap_to_list(self, count: int) -> bool:
        """Tell whether `around` is less work than `everywhere` for this many edits."""
        return self._size == 1 or count * self._size**4 < max(self._grid._costs.size, 4096)

    def around(self, edited: set[int]) -> tuple[NDArray[Any], NDArray[np.float64]]:
        """Return the positions that some edits can affect, and their costs."""
        positions = np.array(sorted(edited), np.int64)
        if self._size == 1:
            return positions, self._at(positions)
        width, k = self._grid.width, self._size
        down, across = np.divmod(np.arange(k * k), k)
        ys, xs = (positions // width)[:, None] - down, (positions % width)[:, None] - across
        fits = (xs >= 0) & (ys >= 0) & (xs <= width - k) & (ys <= self._grid.height - k)
        corners = np.unique((ys * width + xs)[fits])
        under = (corners[:, None] + down * width + across).reshape(-1)
        costs = self._at(under).reshape(-1, k * k).max(axis=1)
        if self._straddles is not None:
            costs[self._straddles.reshape(-1)[corners]] = math.inf
        return corners, costs

    def _at(self, positions: NDArray[Any]) -> NDArray[np.float64]:
        costs: NDArray[np.float64] = self._grid._costs.reshape(-1)[positions]
        if self._prices:
            costs = self._priced(costs, self._grid._terrain.reshape(-1)[positions])
            for index, position in enumerate(positions.tolist()):
                if position in self._grid._obstacles:
                    costs[index] = self._under_obstacles(position)
        return costs

    def _priced(self, costs: NDArray[np.float64], terrain: NDArray[Any]) -> NDArray[np.float64]:
        if len(self._by_id) != len(self._grid._names):
            self._by_id = np.array([self.price(name, math.nan) for name in self._grid._names])
        prices = self._by_id[terrain]
        return np.where(np.isnan(prices), costs, prices)

    def price(self, terrain: str, default: float) -> float:
        return self._prices.get(terrain, self._prices.get("*", default))

    def _under_obstacles(self, position: int) -> float:
        """A unit must be able to pass every obstacle on a cell, and to stand on the ground."""
        ground = self._grid._names[int(self._grid._terrain.item(position))]
        if self.price(ground, self._grid._covered[position]) == math.inf:
            return math.inf
        return max(
            math.inf if obstacle.terrain is None else self.price(obstacle.terrain, math.inf)
            for obstacle in self._grid._obstacles[position]
        )


def _over_blocks(
    table: NDArray[Any], width: int, height: int, combine: Callable[..., Any], beyond: float
) -> NDArray[Any]:
    """Combine the block that has each cell at its top left. Each pass doubles the reach."""
    for length in (height, width):
        reach = 1
        while reach < length:
            stride = min(reach, length - reach)
            shifted = np.full_like(table, beyond)
            shifted[:-stride] = table[stride:]
            table = combine(table, shifted)
            reach += stride
        table = table.T
    return table
