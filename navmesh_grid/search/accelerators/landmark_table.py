"""The accelerator for A* with landmarks: when they are placed, and keeping them sound."""

from __future__ import annotations

import functools

import numpy as np

from navmesh_grid.kernels.inlined import compass, lanes
from navmesh_grid.kernels.search.landmarks import Landmarks
from navmesh_grid.search.accelerators.landmark_placement import Placement
from navmesh_grid.search.cores import Work
from navmesh_grid.search.engine import TO_THE_END
from navmesh_grid.search.unit_graph import Edit, UnitGraph

_REPAIR_AT_ONCE = 2048
# The costs of one cell in so many, and a few more, are remembered from when the table was built.
_REMEMBERED_SHARE = 16
_FEW_CELLS = 4096
_NOT_BUILT = -1
_SLICE = 256
_PRICE_PER_OPEN_CELL = 8  # What placing landmarks costs, in cells expanded, besides storing them.


class LandmarkTable:
    """Edits never make the table wrong, but an edit that makes a step cheaper weakens its bounds.

    Args:
        is_earned: Whether the table builds itself, a slice at a time, once searches have cost as
            much as building will. This counts cells, never time, so paths are repeatable.

    Attributes:
        version: The grid's version when `build` last made the table, or -1.
        is_fresh: Whether `build` made the table, and no edit has come since.
        is_thorough: Whether `build` tried extra places for the landmarks.
    """

    def __init__(self, unit: UnitGraph, is_earned: bool) -> None:
        self._unit, self._graph = unit, unit.graph
        self.table: Landmarks | None = None
        self.version, self.is_fresh, self.is_thorough = _NOT_BUILT, False, False
        self._built_costs: dict[int, float] = {}  # Of the cells edited since, while pristine.
        self._owed = self._price if is_earned else TO_THE_END
        self._placing: tuple[Placement, Work] | None = None
        self._suspects: set[int] = set()  # Where edits came while it was being placed.

    @functools.cached_property
    def _price(self) -> int:
        opened = int(np.count_nonzero(np.isfinite(self._graph.costs)))
        return _PRICE_PER_OPEN_CELL * opened + len(self._graph.costs)

    @property
    def usable(self) -> bool:
        return self.table is not None

    def build(self, thorough: bool = True) -> None:
        if not self.is_fresh or thorough > self.is_thorough:
            self._adopt(Placement(self._unit).everywhere(thorough))
            self.version, self.is_fresh, self.is_thorough = self._unit.version, True, thorough

    def copy_from(self, other: LandmarkTable) -> None:
        """Copy a fresh table. Its graph must have the same costs, and every step of this graph."""
        assert other.table is not None
        self._adopt(other.table.copy_for(self._graph))

    def _adopt(self, table: Landmarks) -> None:
        self.table, self._built_costs, self._placing, self._suspects = table, {}, None, set()
        self._owed = TO_THE_END

    def renew(self) -> None:
        """Begin to place landmarks after the next search, unless the present ones are pristine."""
        if self.table is None or not self.table.pristine:
            self._owed = 0

    def upkeep(self, searched: int, near: int, limit: int) -> int:
        """Count cells that searches have expanded, and spend up to `limit` on what is unfinished.

        Args:
            near: Where the last of those searches ended.

        Returns:
            How many more may be expanded before the next call, unless there is an edit.
        """
        if self.table is not None:
            self.table.repair(limit)
            if self._owed == TO_THE_END:
                return 0 if self.table.sound_lanes() < lanes.COUNT else TO_THE_END
        self._owed -= searched
        if self._owed > 0 or not (self._placing or self._graph.is_open(near)):
            return max(self._owed, 0)
        if self._placing is None:
            placement = Placement(self._unit, _SLICE)
            self._placing = placement, placement.around(near)
        placement, work = self._placing
        try:
            for _ in range(max(limit // _SLICE, 1)):
                next(work)
        except StopIteration:
            suspects = self._suspects
            self._adopt(placement.table)
            if suspects:
                self._recheck(placement.table, suspects)
        return 0

    def follow(self, edit: Edit) -> None:
        self.is_fresh = False
        if self._placing is not None:
            self._suspects.update(self._gains_of(edit), edit.cells, edit.link_ends)
            if edit.wholesale or len(self._suspects) > _FEW_CELLS:
                self._placing, self._suspects, self._owed = None, set(), self._price
        if self.table is not None and not (self.table.pristine and self._only_rose(edit)):
            self._recheck(self.table, self._gains_of(edit))

    def _gains_of(self, edit: Edit) -> set[int]:
        """Return the cells at which a step or hop may have become cheaper."""
        cells = {end for hop in edit.hops for end in hop[:2]}
        offsets = [0, *self._graph.lattice.offsets]
        cells.update(cell + offset for cell in edit.cheaper for offset in offsets)
        if self._graph.wary:  # Then a cell that gets costlier can allow a new diagonal.
            cells.update(gain >> compass.BITS for gain in edit.gains)
        if edit.wholesale:
            cells.update(self._graph.outgoing.ends())
        return cells

    def _recheck(self, table: Landmarks, cells: set[int]) -> None:
        table.pristine, self._built_costs = False, {}
        for cell in sorted(cells):
            table.recheck(cell)
        table.repair(_REPAIR_AT_ONCE)

    def _only_rose(self, edit: Edit) -> bool:
        """Tell whether nothing is cheaper than at `build`, as when a door shuts and reopens."""
        most = self._graph.lattice.size // _REMEMBERED_SHARE + _FEW_CELLS
        if edit.opens_a_way or len(self._built_costs) > most:
            return False
        return all(
            self._built_costs.setdefault(cell, before) <= self._graph.costs[cell]
            for cell, before in zip(edit.cells, edit.before, strict=True)
        )
