"""From an algorithm's name to its method."""

from __future__ import annotations

from navmesh_grid.search.alt import Alt, Guided
from navmesh_grid.search.bidirectional import Bidirectional
from navmesh_grid.search.board import Board
from navmesh_grid.search.dijkstra import BreadthFirst, Dijkstra
from navmesh_grid.search.hierarchical import Hierarchical
from navmesh_grid.search.jps import JumpPoints, Leaping
from navmesh_grid.search.method import Method
from navmesh_grid.search.rules import Algorithm

_METHODS: dict[Algorithm, type[Method]] = {
    Algorithm.ASTAR: Method,
    Algorithm.BFS: BreadthFirst,
    Algorithm.DIJKSTRA: Dijkstra,
    Algorithm.BIDIRECTIONAL: Bidirectional,
    Algorithm.JPS: JumpPoints,
    Algorithm.ALT: Alt,
    Algorithm.HIERARCHICAL: Hierarchical,
}


def make_method(algorithm: Algorithm, board: Board) -> Method:
    if algorithm is Algorithm.AUTO:
        return Guided(board) if board.graph.rule.hexagonal else Leaping(board)
    return _METHODS[algorithm](board)
