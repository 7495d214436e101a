"""Searcher: the strategy, cache and scratch memory with which queries run on one graph."""

from __future__ import annotations

from navmesh_grid.kernels.search.nodes import Nodes
from navmesh_grid.queries.cache import PathCache
from navmesh_grid.queries.workspace import Workspace
from navmesh_grid.queries.world import World
from navmesh_grid.search.engine import TO_THE_END
from navmesh_grid.search.rules import Algorithm
from navmesh_grid.search.strategy import Strategy
from navmesh_grid.search.unit_graph import UnitGraph

SLICE = 256
"""How many cells a job that is spread over frames searches between two looks at the clock."""


class Searcher:
    """Its owner calls it from one thread at a time.

    Attributes:
        whole: The workspace for queries that end within one call.
        sliced: The workspace for the one job that is spread over frames.
    """

    def __init__(
        self, unit: UnitGraph, algorithm: Algorithm, cache_size: int, nodes: tuple[Nodes, Nodes]
    ) -> None:
        self.unit = unit
        self.strategy = Strategy(algorithm, unit, nodes[0])
        self.cache = PathCache(cache_size, unit, self.strategy.landmarks)
        self.world = World(unit)
        parts = unit, self.strategy, self.cache, self.world
        self.whole = Workspace(*parts, nodes[0], TO_THE_END)
        self.sliced = Workspace(*parts, nodes[1], SLICE)

    def forget_paths(self) -> None:
        """Drop the cached paths and any search under way, after a change that may outdate all."""
        self.cache.forget()
        self.sliced.paths.follow(None)
