"""Workspace: the scratch memory in which one query at a time runs."""

from __future__ import annotations

from functools import cached_property

from navmesh_grid.kernels.graph.blocked_overlay import BlockedOverlay
from navmesh_grid.kernels.search.detour import DetourSearch
from navmesh_grid.kernels.search.flight import FlightFlood
from navmesh_grid.kernels.search.flood import Flood
from navmesh_grid.kernels.search.heuristic import Heuristic
from navmesh_grid.kernels.search.nodes import Nodes
from navmesh_grid.kernels.search.search import Search
from navmesh_grid.queries.cache import PathCache
from navmesh_grid.queries.path_search import PathSearch
from navmesh_grid.queries.world import World
from navmesh_grid.search.strategy import Strategy
from navmesh_grid.search.unit_graph import UnitGraph


class Workspace:
    """Every job takes one. Its searches all write to the same nodes.

    Attributes:
        slice_size: About how many cells a job searches before it yields.
    """

    def __init__(
        self,
        unit: UnitGraph,
        strategy: Strategy,
        cache: PathCache,
        world: World,
        nodes: Nodes,
        slice_size: int,
    ) -> None:
        self.unit, self.strategy, self.cache, self.world = unit, strategy, cache, world
        self.nodes, self.slice_size = nodes, slice_size
        self.paths = PathSearch(unit, strategy, cache, nodes)

    @cached_property
    def flood(self) -> Flood:
        return Flood(self.unit.graph, self.nodes)

    def exact_flood(self) -> Flood:
        """Return the flood, set to go by true lengths whatever its last use was."""
        self.flood.prunes = True
        self.flood.be_exact(True)
        return self.flood

    @cached_property
    def search(self) -> Search:
        """Plain A*, for a query that seeds it in its own way."""
        return Search(self.unit.graph, self.nodes, Heuristic(self.unit.graph))

    @cached_property
    def overlay(self) -> BlockedOverlay:
        return BlockedOverlay(self.unit.graph)

    @cached_property
    def detour_search(self) -> DetourSearch:
        return DetourSearch(self.unit.graph, self.nodes)

    @cached_property
    def flight_flood(self) -> FlightFlood:
        return FlightFlood(self.unit.graph, self.nodes)
