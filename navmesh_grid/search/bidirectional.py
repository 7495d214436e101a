"""A* from both ends."""

from __future__ import annotations

from navmesh_grid.kernels.meeting import Meeting
from navmesh_grid.kernels.nodes import Nodes
from navmesh_grid.kernels.search import Search
from navmesh_grid.search.method import Engine, Method


class Bidirectional(Method):
    def engine(self, nodes: Nodes) -> Engine:
        return Meeting(self.graph, nodes)

    def searches(self, engine: Engine) -> tuple[Search, ...]:
        assert isinstance(engine, Meeting)
        return engine.active, engine.backward if engine.active is engine.forward else engine.forward
