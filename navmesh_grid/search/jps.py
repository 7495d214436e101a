"""Jump Point Search, and the automatic choice between it and A*."""

from __future__ import annotations

from navmesh_grid.errors import InvalidValueError
from navmesh_grid.kernels.jumps import Jumps, JumpSearch
from navmesh_grid.kernels.nodes import Nodes
from navmesh_grid.search.alt import Guided
from navmesh_grid.search.board import Board, Edit
from navmesh_grid.search.method import Engine


class Leaping(Guided):
    """Keeps a table of jumps. It is built at once, so that no later query pauses for it."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.jumps = Jumps(self.graph)

    def engine(self, nodes: Nodes) -> Engine:
        return JumpSearch(self.graph, nodes, self.heuristic(), self.jumps)

    def follow(self, edit: Edit) -> None:
        super().follow(edit)
        if edit.wholesale:
            self.jumps.rebuild()
            return
        for cell in edit.cells:
            self.jumps.repair(cell)
        for cell in edit.link_ends:
            self.jumps.repair(cell)


class JumpPoints(Leaping):
    """Asked for by name. If edits later vary the costs it stays exact, stopping at each change."""

    def __init__(self, board: Board) -> None:
        graph = board.graph
        if graph.rule.hexagonal:
            raise InvalidValueError('"jps" cannot search a hexagonal map. Use algorithm="auto".')
        if graph.cheapest != graph.dearest:
            raise InvalidValueError(
                f'"jps" is for maps of one cost, and these cells cost from {graph.cheapest:g} to '
                f'{graph.dearest:g}. Use algorithm="auto".'
            )
        super().__init__(board)
