"""Sums up a grid's terrains and regions, as one unit meets them."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from navmesh_grid import Cell
from navmesh_grid.cli.game import Game
from navmesh_grid.cli.regions import MapRegions
from navmesh_grid.explanations.wall_picture import WallPicture
from navmesh_grid.strict import internals


class TerrainCount(NamedTuple):
    """All the cells of one terrain and cost."""

    terrain: str
    cost: float
    cells: int


class Region(NamedTuple):
    """An area connected by steps. `cell` is the middle one of its cells, in reading order."""

    label: int
    cells: int
    cell: Cell


class Survey:
    """The terrains and regions of a navigator's grid.

    Attributes:
        costs: The unit's cost for each cell, by ``[y, x]``.
        grounds: Cheapest first.
        labels: By ``[y, x]`` in `label_geometry`, the region; 0 where the unit cannot stand.
        regions: Largest first.
        picture: The walls, as the unit's agents meet them.
    """

    def __init__(self, game: Game, name: str) -> None:
        nav, self.has_radius = game.navs[name], game.radius is not None
        self.grid = grid = game.grid(name)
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

        self.picture, regions = WallPicture(internals(nav)), MapRegions(game, name)
        self.labels, is_finer = regions.numbers, regions.numbers.shape != grid.costs.shape
        self.label_geometry = regions.geometry if is_finer else grid.geometry
        sizes = np.bincount(self.labels.reshape(-1))
        by_label = np.argsort(self.labels, axis=None, kind="stable")
        labels = np.flatnonzero(sizes[1:]) + 1
        labels = labels[np.argsort(-sizes[labels], kind="stable")]
        y, x = np.divmod(
            by_label[(sizes.cumsum() - (sizes + 1) // 2)[labels]], self.labels.shape[1]
        )
        rows = np.column_stack([labels, sizes[labels], x + grid.origin[0], y + grid.origin[1]])
        self.regions = [Region(label, cells, (x, y)) for label, cells, x, y in rows.tolist()]

    def shown_costs(self) -> NDArray[np.float64]:
        """Return the cost that colours each cell, which is that of the ground beside any shapes."""
        return self.picture.costs() if self.picture.has_outlines else self.costs
