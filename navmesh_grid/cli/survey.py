"""Sums up a grid's terrains and regions, as one unit meets them."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from navmesh_grid import Cell, Navigator
from navmesh_grid.search.fence_lines import fence_lines
from navmesh_grid.strict import internals


class TerrainCount(NamedTuple):
    """All the cells of one terrain and cost."""

    terrain: str
    cost: float
    cells: int


class Region(NamedTuple):
    """An area connected by steps. `cell` is one in its midst."""

    label: int
    cells: int
    cell: Cell


class Survey:
    """The terrains and regions of a navigator's grid.

    Attributes:
        costs: The unit's cost for each cell, by ``[y, x]``.
        grounds: Cheapest first.
        labels: Each cell's region, by ``[y, x]``; 0 where the unit cannot stand.
        regions: Largest first.
        fences: The lines that show them.
    """

    def __init__(self, nav: Navigator) -> None:
        self.grid = grid = nav.grid
        names, terrain = grid.terrains, internals(grid).terrain
        price = internals(nav).ask(lambda finder: finder.unit.rules.price)
        table = np.array([[price(name, usual) for name in names] for usual in (np.nan, np.inf)])
        priced = table[np.isinf(grid.costs).view(np.uint8), terrain]
        self.costs = np.where(np.isnan(priced), grid.costs, priced)

        values = np.unique(self.costs)
        keys = np.searchsorted(values, self.costs) * len(names) + terrain
        self.grounds = [
            TerrainCount(names[key % len(names)], float(values[key // len(names)]), cells)
            for key, cells in np.column_stack(np.unique(keys, return_counts=True)).tolist()
        ]

        self.fences = internals(nav).ask(lambda finder: fence_lines(finder.unit))
        self.labels = nav.regions()
        sizes = np.bincount(self.labels.reshape(-1))
        by_label = np.argsort(self.labels, axis=None, kind="stable")
        labels = np.flatnonzero(sizes[1:]) + 1
        labels = labels[np.argsort(-sizes[labels], kind="stable")]
        y, x = np.divmod(by_label[(sizes.cumsum() - (sizes + 1) // 2)[labels]], grid.width)
        rows = np.column_stack([labels, sizes[labels], x + grid.origin[0], y + grid.origin[1]])
        self.regions = [Region(label, cells, (x, y)) for label, cells, x, y in rows.tolist()]
