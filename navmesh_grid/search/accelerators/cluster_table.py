"""The accelerator for hierarchical search."""

from __future__ import annotations

from navmesh_grid.kernels.graph.regions import Regions
from navmesh_grid.kernels.search.clusters import Clusters, ClusterSearch
from navmesh_grid.kernels.search.nodes import Nodes
from navmesh_grid.search.unit_graph import Edit, UnitGraph


class ClusterTable:
    """The ways across each cluster. No search may be using `nodes` while they are measured."""

    def __init__(self, unit: UnitGraph, nodes: Nodes) -> None:
        self._graph, self._regions, self._nodes = unit.graph, unit.connectivity.regions, nodes
        self.table: Clusters | None = None

    @property
    def usable(self) -> bool:
        return self.table is not None

    def build(self) -> None:
        assert isinstance(self._regions, Regions)
        table = Clusters(self._graph, self._regions)
        self._measure(table, range(len(table)))
        self.table = table

    def follow(self, edit: Edit) -> None:
        if self.table is not None:
            self._measure(self.table, set().union(*map(self.table.around, edit.cells)))

    def _measure(self, table: Clusters, clusters: range | set[int]) -> None:
        search = ClusterSearch(self._graph, self._nodes)
        for cluster in clusters:
            table.rebuild(cluster, search)
