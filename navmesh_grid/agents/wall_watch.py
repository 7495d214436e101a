"""WallWatch: has the grids of a crowd follow their wall sprites, leaving out its own bodies."""

from __future__ import annotations

import weakref
from collections.abc import Collection, Container
from typing import Any

from navmesh_grid.agents.options.options import Options
from navmesh_grid.grid import GridLayers
from navmesh_grid.maps import MapSet
from navmesh_grid.strict import internals


class WallWatch:
    """The grids are held by weak references.

    Args:
        bodies: A live view of the crowd's bodies.
    """

    def __init__(self, bodies: Collection[Any]) -> None:
        self._bodies = bodies
        self._grids = weakref.WeakKeyDictionary[GridLayers, None]()
        self._sets = weakref.WeakSet[MapSet]()

    def admit(self, body: Any, options: Options | None) -> None:
        """Leave a body out of the walls. If it is a top-down agent, also follow its maps."""
        grids = []
        if options is not None and options.maps is None:
            grids = [options.nav.grid]
        elif options is not None and options.maps and options.maps.maps not in self._sets:
            grids = list(options.maps.maps.values())
            self._sets.add(options.maps.maps)
        for layers in map(internals, grids):
            if layers.watch is not None and layers not in self._grids:
                layers.watch.leave_out(self._bodies, self._bodies)
                self._grids[layers] = None
        for layers in self._grids or ():
            if layers.watch is not None:
                layers.watch.leave_out(self._bodies, [body])

    def players(self) -> list[tuple[Any, Container[Any]]]:
        """Return the players to which some of the bodies may be walls, each with its walls."""
        watches = (layers.watch for layers in self._grids or ())
        return [player for watch in watches if watch is not None for player in watch.players()]

    def look(self, seconds: float) -> None:
        """Do a frame's share of looking for walls that have changed."""
        for layers in self._grids or ():
            if layers.watch is not None:
                layers.watch.look(seconds)
