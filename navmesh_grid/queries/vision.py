"""Line of sight: which walls hide what is behind them."""

from __future__ import annotations

import math
from collections.abc import Iterable

from navmesh_grid.checks import as_list
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.lattice import Lattice
from navmesh_grid.kernels.sight import Sight
from navmesh_grid.search.board import Board
from navmesh_grid.search.rules import check_terrain


class Vision:
    """Sight goes by the grid's own cells, whatever the unit's size."""

    def __init__(self, board: Board) -> None:
        grid = self._grid = board.grid
        self._ground = board.ground
        self._lattice = Lattice(grid.geometry)
        self._sight = Sight(
            self._lattice,
            min(board.rules.flanks, 2),
            grid._costs.reshape(-1).data,  # type: ignore[arg-type]
            None if grid._fences is None else grid._fences.reshape(-1).data,
        )

    def is_clear(self, start: Point, end: Point, see_through: Iterable[str]) -> bool:
        grid = self._grid
        given = [see_through] if isinstance(see_through, str) else see_through
        clear = as_list(given, "see_through", "terrain names")
        for name in clear:
            check_terrain(grid, name)

        def hides(position: int) -> bool:
            # A boat sees across the water that it sails on, but a key does not see through a door.
            if any(each.terrain not in clear for each in grid._obstacles.get(position, ())):
                return True
            name = grid._names[int(grid._terrain.item(position))]
            solid = grid._covered.get(position, math.inf) == math.inf
            return solid and name not in clear and self._ground.price(name, math.inf) == math.inf

        source, target = (self._lattice.find(grid.geometry.cell_at(at)) for at in (start, end))
        if source < 0 or target < 0:
            return False
        with grid._lock:
            return self._sight.is_clear(start, source, end, target, hides)
