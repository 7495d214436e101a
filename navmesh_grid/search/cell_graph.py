"""CellGraph: one kind of unit's graph of a grid's cells, kept in step with the grid's edits."""

from __future__ import annotations

import dataclasses
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.grid import GridLayers
from navmesh_grid.grid.fences import BarredSteps, Bits
from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.kernels.graph.lattice import Lattice
from navmesh_grid.kernels.graph.regions import Regions
from navmesh_grid.search.connectivity import Connectivity
from navmesh_grid.search.rules import UnitRules
from navmesh_grid.search.unit_costs import UnitCosts
from navmesh_grid.search.unit_graph import Edit, UnitGraph, moves_for
from navmesh_grid.search.unit_links import UnitLinks

_ABANDONED = -1  # A version that no grid has.
# Searches keep a diagonal's length within these, so that a zigzag never ties with a straight line.
_UNTIED = 1 + 2e-7, 2 - 4e-7
# An edit to more than one cell in so many, and more than a few, rebuilds rather than repairs.
_REBUILD_SHARE = 64
_FEW_CELLS = 256


class CellGraph(UnitGraph):
    def __init__(self, layers: GridLayers, rules: UnitRules) -> None:
        self._layers, middle = layers, (rules.size - 1) / 2
        geometry = dataclasses.replace(
            layers.geometry, zero=layers.geometry.to_world(middle, middle)
        )
        self.lattice = Lattice(geometry)
        diagonal = min(max(rules.diagonal_cost, _UNTIED[0]), _UNTIED[1])
        with layers.lock:
            version, self.costs = layers.log.version, UnitCosts(layers, rules)
            graph = Graph(
                self.lattice,
                moves_for(rules.flanks, geometry.orientation == "hexagonal", diagonal),
                rules.diagonal_cost,
                self.lattice.flatten(self.costs.everywhere(), math.inf),
                self._flatten_bits(layers.fences),
                self._flatten_bits(layers.forbidden),
                rules.wary,
            )
            self.links = UnitLinks(layers, graph, rules)
        self._regions = Regions(graph)
        super().__init__(rules, geometry, graph, Connectivity(graph, geometry, self._regions))
        self.version = version

    @property
    def is_behind(self) -> bool:
        return self.version != self._layers.log.version

    @property
    def is_abandoned(self) -> bool:
        return self.version == _ABANDONED

    def abandon(self) -> None:
        """Mark the graph, and all that was made from it, as never again up to date."""
        self.version = _ABANDONED

    def catch_up(self) -> Edit | None:
        """Apply the grid's new edits. Return what changed for this unit, if anything."""
        with self._layers.lock:
            log = self._layers.log
            edited, links = log.cells_since(self.version), log.links_since(self.version)
            self.version = log.version
            positions, costs, bits = self._read_cells(edited)
            came, went = self.links.catch_up(links) if links != [] else ([], [])
        cells, refenced, unfenced = self.lattice.indexes_at(positions.tolist()), {}, set()
        if bits is not None:
            listed = np.array(cells, np.intp)
            old = self._present_bits(listed)
            differs, lost = (bits != old).any(axis=0), (old & ~bits).any(axis=0)
            refenced = dict(zip(listed[differs].tolist(), bits.T[differs].tolist(), strict=True))
            unfenced = set(listed[lost].tolist())
        changed, before, after, cheaper = self.graph.compare(
            cells, costs.tolist(), refenced, unfenced
        )
        edit = Edit(
            cells=changed,
            before=before,
            cheaper=cheaper,
            gains=[],
            hops=came,
            link_ends=sorted({end for hop in came + went for end in hop[:2]}),
            opens_a_way=bool(came or unfenced),
            wholesale=False,
        )
        if not edit.cells and not edit.link_ends:
            return None
        if len(edit.cells) > max(self.lattice.size // _REBUILD_SHARE, _FEW_CELLS):
            edit.wholesale = True
            np.asarray(self.graph.costs)[changed] = after
            for cell, both in refenced.items():
                self.graph.set_fences(cell, *both)
            self.graph.rebuild()
            self._regions.rebuild()
        else:
            self._apply(edit, after, refenced)
        edit.hops = [hop for hop in edit.hops if self.graph.hop_cost(*hop[:2]) < math.inf]
        self.revision += 1
        self._regions.settle()
        self.connectivity.forget()
        return edit

    def set_penalties(self, by_cell: NDArray[np.float64] | None) -> None:
        """Replace the penalties with those of a ``[y, x]`` array, or with none."""
        if by_cell is None:
            self.graph.set_penalties(None)
        else:
            self.graph.set_penalties(self.lattice.flatten(self.costs.penalties(by_cell), 0))
        self.revision += 1

    def _read_cells(
        self, edited: list[int] | None
    ) -> tuple[NDArray[Any], NDArray[np.float64], Bits | None]:
        """Return the positions that may have changed, their costs, and any fences there.

        The fences are two rows of bits: the solid fences, and the forbidden steps.
        """
        kinds = self._layers.fences, self._layers.forbidden
        if edited is not None and self.costs.is_cheap_to_list(len(edited)):
            positions, costs = self.costs.around(edited)
            if not any(kinds):
                return positions, costs, None
            rows = [self.costs.bits_at(kind, positions) for kind in kinds]
        else:
            table, graph = self.costs.everywhere(), self.graph
            tables = [self.costs.bits_everywhere(kind) for kind in kinds]
            differs = table != self.lattice.table(graph.costs)
            for new, old in zip(tables, self._graph_bits(), strict=True):
                if new is not None:
                    differs |= new != (0 if old is None else self.lattice.table(old))
            positions = np.flatnonzero(differs)
            costs = table.reshape(-1)[positions]
            rows = [None if each is None else each.reshape(-1)[positions] for each in tables]
        has_any = any(row is not None for row in rows)
        return positions, costs, _stacked(rows, len(positions)) if has_any else None

    def _graph_bits(self) -> list[Any]:
        graph = self.graph
        return [graph.fences if graph.fenced else None, graph.forbidden if graph.directed else None]

    def _present_bits(self, cells: NDArray[Any]) -> Bits:
        rows = [None if each is None else np.asarray(each)[cells] for each in self._graph_bits()]
        return _stacked(rows, len(cells))

    def _apply(self, edit: Edit, costs: list[float], refenced: dict[int, list[int]]) -> None:
        # A cell is shut while its fences change, so that the repairs for costs serve for them too.
        for cell in filter(self.graph.is_open, refenced):
            self.graph.set_cost(cell, math.inf)
            self._regions.repair(cell)
        for cell, both in refenced.items():
            self.graph.set_fences(cell, *both)
        for cell, cost in zip(edit.cells, costs, strict=True):
            was_open = self.graph.is_open(cell)
            self.graph.set_cost(cell, cost)
            if was_open != (cost < math.inf):
                self._regions.repair(cell)
                edit.hops += self.links.hops_at(cell)
        edit.gains = self.graph.gains.copy()
        self.graph.gains.clear()

    def _flatten_bits(self, barred: BarredSteps) -> Any:
        bits = self.costs.bits_everywhere(barred)
        return None if bits is None else self.lattice.flatten(bits, 0)


def _stacked(rows: list[Bits | None], length: int) -> Bits:
    return np.array([np.zeros(length, np.uint8) if row is None else row for row in rows])
