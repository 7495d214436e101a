"""Site: what a crowd keeps for each navigator in use."""

from __future__ import annotations

from typing import Any

from navmesh_grid.geometry import Cell, Point
from navmesh_grid.kernels.floor import Floor
from navmesh_grid.navigator import Navigator


class Site:
    """Cells here are the navigator's lattice indexes.

    Attributes:
        users: How many agents walk here.
        quorum: How many agents with one goal make a field cheaper than a path for each.
    """

    def __init__(self, nav: Navigator, turns: dict[int, Any]) -> None:
        self.nav, self.turns, self.users = nav, turns, 0
        self._board = nav._board
        self.floor = Floor(self._board.graph, nav.geometry, turns)
        self.quorum = min(max(nav.grid.width * nav.grid.height // 8192, 8), 64)
        self._version = self._board.version
        self.was_edited()

    def was_edited(self) -> bool:
        """Catch up with the grid, and tell whether it has changed for this unit of late."""
        with self.nav._lock:
            self.nav._catch_up()
            seen, self._version = self._version, self._board.version
        return seen != self._version

    def cell(self, index: int) -> Cell:
        return self._board.lattice.cell(index)

    def center(self, index: int) -> Point:
        return self.nav.geometry.center_of(self.cell(index))

    def stand_ins(
        self, source: int, target: int, point: Point, known: dict[int, list[int]]
    ) -> list[int]:
        """Return the cells that `source` can reach nearest a point; none if it can reach `target`.

        Answers are kept in `known`, by region.
        """
        board = self._board
        with self.nav._lock:
            board.settle()
            region = board.regions.of(source)
            if region not in known:
                reached = target >= 0 and board.may_connect(source, target)
                regions = board.regions_from(source)
                known[region] = [] if reached else board.nearest_open(point, regions)
        return known[region]
