"""Makes some cells walls for the length of one query, and then leaves no trace.

It changes only the steps around them. The tables that speed up a search are not told: the bounds of
landmarks still hold, and a search that leaps stops at each cell that `Graph.veiled` marks.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from navmesh_grid.kernels.core.buffers import grown, zeros
from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.kernels.inlined import compass, lines, rows

INF = float("inf")
AROUND = 9  # A cell and its neighbours.
# The words of an entry in the journal: a cell, and what it was like.
CELL = 0
PATTERN = 1
UNWALLED = 2
STEPS_OUT = 3
STEPS_IN = 4
WORDS = 5


class Veil:
    """Call `lift` after each `cover`, even one that fails."""

    journal: memoryview[int]
    costs: memoryview[float]

    def __init__(self, graph: Graph) -> None:
        self.graph, self.count = graph, 0
        self.journal, self.costs = zeros(WORDS, np.int32), zeros(1, np.float64)

    def cover(self, cells: list[Any], spared: int) -> bool:
        """Wall some cells, each an (x, y), but not the index `spared`. Tell if all were cells."""
        graph = self.graph
        needed = min(AROUND * len(cells), graph.lattice.size)
        if needed > len(self.costs):
            self.journal, self.costs = (
                grown(self.journal, WORDS * needed),
                grown(self.costs, needed),
            )
        graph.is_veiled = True
        for each in cells:
            cell = graph.lattice.find(each)
            if cell < 0:
                return False
            if cell != spared and graph.is_open(cell):
                self._shut(cell)
        for index in range(self.count):
            self._restrict(self.journal[WORDS * index + CELL])
        return True

    def lift(self) -> None:
        graph = self.graph
        for index in range(self.count):
            first = WORDS * index
            cell = self.journal[first + CELL]
            if graph.costs[cell] != self.costs[index]:
                self._mark_lines(cell, 0)
            graph.costs[cell] = self.costs[index]
            graph.charges[cell] = self.costs[index] + graph.penalty(cell)
            graph.patterns[cell], graph.veiled[cell] = self.journal[first + PATTERN], 0
            graph.unwalled[cell] = self.journal[first + UNWALLED]
            graph.steps_out[cell] = self.journal[first + STEPS_OUT]
            graph.steps_in[cell] = self.journal[first + STEPS_IN]
        self.count, graph.is_veiled = 0, False

    def walls(self) -> list[int]:
        """List the walls, old and new, whose steps out it has changed."""
        cells = [self.journal[WORDS * index + CELL] for index in range(self.count)]
        return [cell for cell in cells if not self.graph.is_open(cell)]

    def _shut(self, cell: int) -> None:
        graph = self.graph
        self._note(cell)
        for direction in range(compass.DIRECTIONS):
            self._note(cell + graph.offsets[direction])
        graph.costs[cell] = graph.charges[cell] = INF
        self._mark_lines(cell, 1)

    def _mark_lines(self, cell: int, mark: int) -> None:
        u, v = self.graph.lattice.u(cell), self.graph.lattice.v(cell)
        for apart in range(-1, 2):
            self.graph.veiled_u[(u + apart) & lines.MASK] = mark
            self.graph.veiled_v[(v + apart) & lines.MASK] = mark

    def _note(self, cell: int) -> None:
        graph, first = self.graph, WORDS * self.count
        if graph.veiled[cell] or not graph.is_real(cell):
            return
        self.journal[first + CELL], self.costs[self.count] = cell, graph.costs[cell]
        self.journal[first + PATTERN] = graph.patterns[cell]
        self.journal[first + UNWALLED] = graph.unwalled[cell]
        self.journal[first + STEPS_OUT] = graph.steps_out[cell]
        self.journal[first + STEPS_IN] = graph.steps_in[cell]
        graph.veiled[cell] = 1
        self.count += 1

    def _restrict(self, cell: int) -> None:
        """Take away the steps that the new walls make illegal, and have searches try the rest."""
        graph, opened = self.graph, 0
        for direction in range(compass.DIRECTIONS):
            opened |= (graph.costs[cell + graph.offsets[direction]] < INF) << direction
        legal = graph.rule.legal[opened]
        graph.unwalled[cell] &= legal
        graph.steps_out[cell] &= legal
        graph.steps_in[cell] &= legal
        graph.patterns[cell] = rows.IRREGULAR | graph.unwalled[cell]
