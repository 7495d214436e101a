"""The accelerator for Jump Point Search."""

from __future__ import annotations

from navmesh_grid.kernels.search.jumps import Jumps
from navmesh_grid.search.unit_graph import Edit, UnitGraph

_CELLS_PER_REPAIR = 32  # Building the entries of so many cells takes as long as one repair.


class JumpTable:
    """Jumps are exact on any map, but save time only where large areas cost the same."""

    def __init__(self, unit: UnitGraph) -> None:
        self._graph = unit.graph
        self.table: Jumps | None = None

    @property
    def usable(self) -> bool:
        return self.table is not None and self.table.pays_off()

    def build(self) -> None:
        self.table = Jumps(self._graph)

    def follow(self, edit: Edit) -> None:
        if self.table is None:
            return
        if edit.wholesale or len(edit.link_ends) > self._graph.lattice.size // _CELLS_PER_REPAIR:
            self.table.rebuild()
        else:
            for cell in edit.cells + edit.link_ends:
                self.table.repair(cell)
