"""Jump Point Search, and the automatic choice between it and A*."""

from __future__ import annotations

from navmesh_grid.errors import InvalidValueError
from navmesh_grid.kernels.jumps import Jumps, JumpSearch
from navmesh_grid.kernels.nodes import Nodes
from navmesh_grid.search.alt import Guided
from navmesh_grid.search.board import Board, Edit
from navmesh_grid.search.method import Engine


class Leaping(Guided):
    """Leaps, except on a map too broken up for that to pay.

    The table is built at once, so that no later query pauses for it.
    """

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._jumps = Jumps(self.graph)
        self._leaps = self._should_leap()

    def _should_leap(self) -> bool:
        # Leaping also spares most of the landmark look-ups, unless changes of cost interrupt it.
        even = self.graph.cheapest == self.graph.dearest
        return (even and self.landmarks is not None) or self._jumps.pays_off()

    def engine(self, nodes: Nodes) -> Engine:
        if not self._leaps:
            return super().engine(nodes)
        return JumpSearch(self.graph, nodes, self.heuristic(), self._jumps)

    def prepare(self) -> None:
        super().prepare()
        self._reconsider()

    def follow(self, edit: Edit) -> None:
        super().follow(edit)
        if edit.wholesale:
            self._jumps.rebuild()
            self._reconsider()
        else:
            for cell in edit.cells + edit.link_ends:
                self._jumps.repair(cell)

    def _reconsider(self) -> None:
        self._leaps = self._should_leap()
        self.revision += 1


class JumpPoints(Leaping):
    """Asked for by name. If edits later vary the costs it stays exact, stopping at each change."""

    def __init__(self, board: Board) -> None:
        if board.graph.rule.hexagonal:
            raise InvalidValueError('"jps" cannot search a hexagonal map. Use algorithm="auto".')
        super().__init__(board)

    def vet(self) -> None:
        graph = self.graph
        if graph.cheapest != graph.dearest:
            raise InvalidValueError(
                f'"jps" is for maps of one cost, and these cells cost from {graph.cheapest:g} to '
                f'{graph.dearest:g}. Use algorithm="auto".'
            )

    def _should_leap(self) -> bool:
        return True
