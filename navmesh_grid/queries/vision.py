"""Line of sight: which walls hide what is behind them."""

from __future__ import annotations

import math
from collections.abc import Iterable

from navmesh_grid.checks import as_list
from navmesh_grid.geometry import Point
from navmesh_grid.grid import GridLayers
from navmesh_grid.kernels.graph.lattice import Lattice
from navmesh_grid.kernels.lines.sight import Sight
from navmesh_grid.search.rules import UnitRules, check_terrain


class Vision:
    """Sight goes by the grid's own cells, whatever the unit's size."""

    def __init__(self, layers: GridLayers, rules: UnitRules) -> None:
        self._layers, self._price = layers, rules.price
        self._lattice = Lattice(layers.geometry)
        self._sight = Sight(
            self._lattice,
            min(rules.flanks, 2),
            layers.costs.reshape(-1).data,  # type: ignore[arg-type]
            None if layers.fences is None else layers.fences.reshape(-1).data,
        )

    def is_clear(self, start: Point, end: Point, see_through: Iterable[str]) -> bool:
        layers = self._layers
        given = [see_through] if isinstance(see_through, str) else see_through
        clear = as_list(given, "see_through", "terrain names")
        for name in clear:
            check_terrain(layers, name)

        def hides(position: int) -> bool:
            # A boat sees across the water that it sails on, but a key does not see through a door.
            if any(each.terrain not in clear for each in layers.obstacles.get(position, ())):
                return True
            name = layers.ground_name(position)
            solid = layers.covered.get(position, math.inf) == math.inf
            return solid and name not in clear and self._price(name, math.inf) == math.inf

        source, target = (self._lattice.find(layers.geometry.cell_at(at)) for at in (start, end))
        if source < 0 or target < 0:
            return False
        with layers.lock:
            return self._sight.is_clear(start, source, end, target, hides)
