"""SizeGraph: the graph for one size of body, read from some `Clearances`."""

from __future__ import annotations

import math

from navmesh_grid.geometry import Geometry
from navmesh_grid.kernels.graph.basins import Basins, SizeRegions
from navmesh_grid.kernels.graph.clearances import Clearances, Threshold
from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.kernels.graph.moves import Moves
from navmesh_grid.search.connectivity import Connectivity
from navmesh_grid.search.rules import Diagonals, UnitRules
from navmesh_grid.search.unit_graph import UnitGraph, moves_for

# Every step has been measured, so none needs a corner rule.
_RULES = UnitRules(Diagonals.ALWAYS, math.sqrt(2), 1, {})


def size_moves() -> Moves:
    return moves_for(_RULES.flanks, False, _RULES.diagonal_cost)


def graph_for(clearances: Clearances, size: int, preferred: int) -> Graph:
    """Make the kernel for one size. It stores nothing for each node."""
    threshold = Threshold(clearances, size, preferred)
    lattice, costs = clearances.lattice, clearances.costs
    return Graph(lattice, size_moves(), _RULES.diagonal_cost, costs, None, None, False, threshold)


class SizeGraph(UnitGraph):
    """Its cells are the nodes of a fine lattice. Its owner calls `follow` after each change."""

    def __init__(self, geometry: Geometry, graph: Graph, basins: Basins) -> None:
        self.regions = SizeRegions(basins, graph)
        connectivity = Connectivity(graph, geometry, self.regions)
        super().__init__(_RULES, geometry, graph, connectivity)

    def follow(self) -> None:
        self.graph.rebuild()
        self.connectivity.forget()
        self.revision += 1
