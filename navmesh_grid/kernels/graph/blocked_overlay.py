"""Makes some cells walls for the length of one query, and then leaves no trace.

It changes only the steps around them. The tables that speed up a search are not told: the bounds of
landmarks still hold, and a search that leaps stops at each cell that `Graph.overlaid` marks.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.graph.graph import AROUND, Graph
from navmesh_grid.kernels.inlined import compass, lines, rows

# The words of an entry in the journal: a cell, and what it was like.
CELL = 0
PATTERN = 1
UNWALLED = 2
STEPS_OUT = 3
STEPS_IN = 4
JOURNAL_WORDS = 5


class BlockedOverlay:
    """Call `lift` after each `cover`, even one that fails."""

    journal: memoryview[int]
    costs: memoryview[float]

    def __init__(self, graph: Graph) -> None:
        self.graph, self.count = graph, 0
        self.journal, self.costs = zeros(JOURNAL_WORDS, np.int32), zeros(1, np.float64)

    def cover(self, cells: list[Any], spared: int) -> bool:
        """Wall some cells, each an (x, y), except the index `spared`. Tell if all were valid."""
        graph = self.graph
        needed = min(AROUND * len(cells), graph.lattice.size)
        if needed > len(self.costs):
            self.journal, self.costs = (
                zeros(JOURNAL_WORDS * needed, np.int32),
                zeros(needed, np.float64),
            )
        graph.has_overlay = True
        for each in cells:
            cell = graph.lattice.find(each)
            if cell < 0:
                return False
            if cell != spared and graph.is_open(cell):
                self._shut(cell)
        for index in range(self.count):
            self._restrict(self.journal[JOURNAL_WORDS * index + CELL])
        return True

    def lift(self) -> None:
        graph = self.graph
        for index in range(self.count):
            first = JOURNAL_WORDS * index
            cell = self.journal[first + CELL]
            if graph.costs[cell] != self.costs[index]:
                self._mark_lines(cell, False)
            graph.costs[cell] = self.costs[index]
            graph.charges[cell] = self.costs[index] + graph.penalty(cell)
            graph.patterns[cell], graph.overlaid[cell] = self.journal[first + PATTERN], 0
            graph.unwalled[cell] = self.journal[first + UNWALLED]
            graph.steps_out[cell] = self.journal[first + STEPS_OUT]
            graph.steps_in[cell] = self.journal[first + STEPS_IN]
        self.count, graph.has_overlay = 0, False

    def in_the_way(self, cells: list[Any], path: memoryview[int]) -> list[Any]:
        """List the cells that are on a path or beside its diagonal steps, and any invalid cells.

        The path is the x and the y of each of its cells in turn. The overlay must be lifted.
        """
        graph, lattice = self.graph, self.graph.lattice
        self._mark_path(path, 1)
        found = []
        for each in cells:
            cell = lattice.find(each)
            if cell < 0 or graph.overlaid[cell]:
                found.append(each)
        self._mark_path(path, 0)
        return found

    def _mark_path(self, path: memoryview[int], mark: int) -> None:
        graph, lattice = self.graph, self.graph.lattice
        last = lattice.index(path[0], path[1])
        for index in range(1, len(path) >> 1):
            cell = lattice.index(path[2 * index], path[2 * index + 1])
            direction = lattice.direction(last, cell)
            if direction >= compass.STRAIGHTS:
                graph.overlaid[last + graph.offsets[direction & compass.FLANK]] = mark
                graph.overlaid[last + graph.offsets[(direction + 1) & compass.FLANK]] = mark
            graph.overlaid[cell], last = mark, cell

    def walls(self) -> list[int]:
        """List the walls, old and new, whose steps out the overlay has changed."""
        cells = [self.journal[JOURNAL_WORDS * index + CELL] for index in range(self.count)]
        return [cell for cell in cells if not self.graph.is_open(cell)]

    def _shut(self, cell: int) -> None:
        graph = self.graph
        self._note(cell)
        for direction in range(compass.DIRECTIONS):
            self._note(cell + graph.offsets[direction])
        graph.costs[cell] = graph.charges[cell] = INF
        self._mark_lines(cell, True)

    def _mark_lines(self, cell: int, marked: bool) -> None:
        """Widen the stretches of the lines through a cell and its neighbours, or empty them."""
        u, v = self.graph.lattice.u(cell), self.graph.lattice.v(cell)
        for apart in range(-1, 2):
            self._mark(lines.WORDS * ((u + apart) & lines.MASK), v, marked)
            self._mark(lines.WORDS * ((v + apart) & lines.MASK) + lines.ALONG_U, u, marked)

    def _mark(self, entry: int, along: int, marked: bool) -> None:
        graph = self.graph
        first = max(graph.overlaid_lines[entry], lines.BIAS - (along - 1))
        last = max(graph.overlaid_lines[entry + 1], lines.BIAS + along + 1)
        graph.overlaid_lines[entry], graph.overlaid_lines[entry + 1] = first * marked, last * marked

    def _note(self, cell: int) -> None:
        graph, first = self.graph, JOURNAL_WORDS * self.count
        if graph.overlaid[cell] or not graph.is_real(cell):
            return
        self.journal[first + CELL], self.costs[self.count] = cell, graph.costs[cell]
        self.journal[first + PATTERN] = graph.patterns[cell]
        self.journal[first + UNWALLED] = graph.unwalled[cell]
        self.journal[first + STEPS_OUT] = graph.steps_out[cell]
        self.journal[first + STEPS_IN] = graph.steps_in[cell]
        graph.overlaid[cell] = 1
        self.count += 1

    def _restrict(self, cell: int) -> None:
        """Take away the steps that the new walls make illegal. On uneven ground none is pruned."""
        graph, opened = self.graph, 0
        for direction in range(compass.DIRECTIONS):
            opened |= (graph.costs[cell + graph.offsets[direction]] < INF) << direction
        legal = graph.rule.legal[opened]
        graph.unwalled[cell] &= legal
        graph.steps_out[cell] &= legal
        graph.steps_in[cell] &= legal
        is_plain = graph.patterns[cell] < rows.UNEVEN and graph.costs[cell] < INF
        graph.patterns[cell] = (
            graph.patterns[cell] & opened if is_plain else rows.IRREGULAR | graph.unwalled[cell]
        )
