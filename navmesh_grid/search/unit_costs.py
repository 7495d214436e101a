"""What a grid's cells cost to one kind of unit, given its terrain prices and its size."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.grid import GridLayers
from navmesh_grid.grid.fences import BarredSteps, Bits
from navmesh_grid.search.rules import UnitRules

_RIGHT, _DOWN = 1, 2  # The fence bits of directions 0 and 1.
_LITTLE_WORK = 4096  # Cells, on a map of any size.


class UnitCosts:
    """Cells are flat *positions*, ``y * width + x``. The caller holds the grid's lock.

    A wide unit cannot step if a fence stops any of its cells, and cannot stand across a fence.
    """

    def __init__(self, layers: GridLayers, rules: UnitRules) -> None:
        self._layers, self._size = layers, rules.size
        self._rules, self._prices, self._price = rules, rules.costs, rules.price
        self._by_id = np.empty((2, 0))  # By whether the cell is a wall, and by its name's id.

    def everywhere(self) -> NDArray[np.float64]:
        """Return the cost of each cell as a ``[y, x]`` array that must not be changed."""
        costs = self._layers.costs
        if self._prices:
            costs = self._priced(costs, self._layers.terrain)
            for position in self._layers.obstacles:
                costs.flat[position] = self._under_obstacles(position)
        if self._size > 1:
            costs = _over_blocks(costs, self._size, self._size, np.maximum, math.inf)
            if (bits := self._layers.fences.joined(self.is_barred_by)) is not None:
                k, union = self._size, np.bitwise_or
                across = _over_blocks(bits & _RIGHT, k - 1, k, union, 0)
                costs[across | _over_blocks(bits & _DOWN, k, k - 1, union, 0) > 0] = math.inf
        return costs

    def is_barred_by(self, terrain: str) -> bool:
        """Tell whether the fences of a name stop this unit."""
        return not self._rules.passes_through(terrain)

    def bits_everywhere(self, barred: BarredSteps) -> Bits | None:
        """Return by cell the steps that some fences bar to this unit, or None if they bar none."""
        bits = barred.joined(self.is_barred_by)
        return (
            None if bits is None else _over_blocks(bits, self._size, self._size, np.bitwise_or, 0)
        )

    def bits_at(self, barred: BarredSteps, positions: NDArray[Any]) -> Bits | None:
        """Like `bits_everywhere`, but only at some positions."""
        parts = self._bits_under(barred, positions)
        return None if parts is None else np.bitwise_or.reduce(parts, axis=(1, 2))

    def is_cheap_to_list(self, count: int) -> bool:
        """Tell whether `around` is less work than `everywhere` for this many edits."""
        # An edit lies under size² squares, each of which has size² cells to read.
        return self._size == 1 or count * self._size**4 < max(self._layers.costs.size, _LITTLE_WORK)

    def around(self, edited: list[int]) -> tuple[NDArray[Any], NDArray[np.float64]]:
        """Return the positions that some edits can affect, and their costs."""
        positions = np.array(sorted(edited), np.int64)
        if self._size == 1:
            return positions, self._at(positions)
        width, k = self._layers.geometry.width, self._size
        down, across = np.divmod(np.arange(k * k), k)
        ys, xs = (positions // width)[:, None] - down, (positions % width)[:, None] - across
        corners = np.unique((ys * width + xs)[(xs >= 0) & (ys >= 0)])
        under = self._under(corners).reshape(-1)
        costs = np.where(under < 0, math.inf, self._at(under)).reshape(-1, k * k).max(axis=1)
        if (bits := self._bits_under(self._layers.fences, corners)) is not None:
            lengthwise = (bits[:, :, :-1] & _RIGHT).any(axis=(1, 2))
            costs[lengthwise | (bits[:, :-1] & _DOWN).any(axis=(1, 2))] = math.inf
        return corners, costs

    def _under(self, corners: NDArray[Any]) -> NDArray[np.int64]:
        """Return the rows of positions under the unit at each of some cells; -1 off the map."""
        geometry, span = self._layers.geometry, np.arange(self._size)
        ys, xs = np.divmod(corners[:, None, None], geometry.width)
        ys, xs = ys + span[:, None], xs + span
        return np.where(
            (xs < geometry.width) & (ys < geometry.height), ys * geometry.width + xs, -1
        )

    def _bits_under(self, barred: BarredSteps, corners: NDArray[Any]) -> Bits | None:
        if not (arrays := barred.arrays(self.is_barred_by)):
            return None
        under = self._under(corners)
        bits: Bits = np.bitwise_or.reduce([each.reshape(-1)[under] for each in arrays])
        return bits * (under >= 0)

    def _at(self, positions: NDArray[Any]) -> NDArray[np.float64]:
        costs: NDArray[np.float64] = self._layers.costs.reshape(-1)[positions]
        if self._prices:
            costs = self._priced(costs, self._layers.terrain.reshape(-1)[positions])
            for index, position in enumerate(positions.tolist()):
                if position in self._layers.obstacles:
                    costs[index] = self._under_obstacles(position)
        return costs

    def _priced(self, costs: NDArray[np.float64], terrain: NDArray[Any]) -> NDArray[np.float64]:
        names = self._layers.names
        if self._by_id.shape[1] != len(names):
            self._by_id = np.array(
                [[self._price(name, usual) for name in names] for usual in (math.nan, math.inf)]
            )
        prices = self._by_id[np.isinf(costs).view(np.uint8), terrain]
        return np.where(np.isnan(prices), costs, prices)

    def _under_obstacles(self, position: int) -> float:
        """A unit must be able to pass every obstacle on a cell, and to stand on the ground."""
        ground = self._layers.ground_name(position)
        if self._price(ground, self._layers.covered[position]) == math.inf:
            return math.inf
        obstacles = self._layers.obstacles[position]
        return max(self._rules.price_of_obstacle(each.terrain) for each in obstacles)

    def penalties(self, by_cell: NDArray[np.float64]) -> NDArray[np.float64]:
        """Return the highest of a ``[y, x]`` array of penalties under the unit at each cell."""
        return _over_blocks(by_cell, self._size, self._size, np.maximum, 0)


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
