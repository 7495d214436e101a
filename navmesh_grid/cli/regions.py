"""The regions of one map, by whole cells or for a body with a radius."""

from __future__ import annotations

import itertools
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.cli.game import Game
from navmesh_grid.cli.places import TypedPlace
from navmesh_grid.geometry import Geometry
from navmesh_grid.strict import internals


class MapRegions:
    """Regions are numbered from 1, and 0 is where the unit cannot stand.

    Attributes:
        geometry: The geometry of the places where the unit can stand: cells, or a finer lattice.
        numbers: By ``[y, x]`` in that geometry, the region of each place.
        leads_to: By region, the regions that a link or a one-way step leads to.
    """

    def __init__(self, game: Game, name: str) -> None:
        self._nav = game.navs[name]
        self._plan = None if game.radius is None else game.maps.inspector(name).plan_of(game.body)
        unit = (
            internals(self._nav).ask(lambda finder: finder.unit)
            if self._plan is None
            else self._plan.finder.unit
        )
        self.geometry: Geometry = unit.geometry
        self._by_node, self.leads_to = unit.connectivity.numbered()
        self.numbers: NDArray[np.int32] = unit.lattice.table(self._by_node)

    @cached_property
    def by_cell(self) -> NDArray[np.int32]:
        """By ``[y, x]``, the region in which the unit stands on each of the map's cells."""
        if self._plan is None or self._plan.is_cellular:
            return self.numbers
        grid, plan = self._nav.grid, self._plan
        (left, top), numbers = grid.origin, np.zeros(grid.costs.shape, np.int32)
        for y, x in itertools.product(range(grid.height), range(grid.width)):
            center = grid.geometry.center_of((left + x, top + y))
            node = -1 if plan.is_walled(center) else plan.node_by(center)
            numbers[y, x] = self._by_node[node] if node >= 0 else 0
        return numbers

    def at(self, place: TypedPlace) -> int:
        """Return the region in which the unit stands at a place."""
        grid, plan = self._nav.grid, self._plan
        if place.cell not in grid:
            return 0
        if plan is None:
            return int(self.numbers[place.cell[1] - grid.origin[1], place.cell[0] - grid.origin[0]])
        fit = None if plan.is_in_wall(place.point) else plan.nearest_fit(place.point, plan.largest)
        node = -1 if fit is None else plan.floor.locate(*fit)
        return int(self._by_node[node]) if node >= 0 else 0
