"""The baselines: Dijkstra's search, and breadth-first search."""

from __future__ import annotations

import numpy as np

from navmesh_grid.errors import InvalidValueError
from navmesh_grid.kernels.nodes import Nodes
from navmesh_grid.kernels.search import Search
from navmesh_grid.search.method import Engine, Method


class Dijkstra(Method):
    def engine(self, nodes: Nodes) -> Engine:
        return Search(self.graph, nodes, None)


class BreadthFirst(Dijkstra):
    """Where all steps cost the same, each of the queue's buckets is one layer of the search."""

    def check(self) -> None:
        graph = self.graph
        if graph.cheapest != graph.dearest:
            reason = f"cells cost from {graph.cheapest:g} to {graph.dearest:g}"
        elif graph.rule.directions == 255 and graph.lengths[4] != 1:
            reason = 'diagonal steps are longer (pass diagonals="never" or diagonal_cost=1)'
        elif np.any(np.asarray(graph.outgoing.costs)[:-1] != graph.cheapest):
            reason = "a link costs more or less than a step"
        else:
            return
        raise InvalidValueError(
            f'"bfs" needs every step to cost the same, but {reason}. Use algorithm="auto".'
        )
