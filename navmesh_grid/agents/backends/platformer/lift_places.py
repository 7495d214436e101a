"""LiftPlace: a target that moves with a lift, for an agent that paces or wanders on the lift."""

from __future__ import annotations

from navmesh_grid.agents.orders.order import Strolling, Target, Traveller
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.piece import Lift
from navmesh_grid.platforms.graph import PlatformGraph


class LiftPlace(Target):
    """Its `point` is only where the agent was when it set off.

    Attributes:
        share: Where on the lift it is, from -1 at the left to 1 at the right.
    """

    def __init__(self, graph: PlatformGraph, lift: Lift, point: Point, share: float) -> None:
        super().__init__(object(), point)
        self._graph, self.lift, self.share = graph, lift, share

    @staticmethod
    def under(graph: PlatformGraph, position: Point, share: float) -> LiftPlace | None:
        """Return a place on the lift that a body stands on or will land on, if there is one."""
        index = graph.finder.landing(*position, 0.0, 0.0)
        if index < 0 or graph.spots.at(index).kind != platforms.RIDE:
            return None
        return LiftPlace(graph, graph.spots.at(index).lift, position, share)

    def rides(self) -> list[int]:
        """Return the graph's spots for riding the lift. There are none once it has gone."""
        return self.lift.rides if self.lift in self._graph.level.lifts else []

    def is_outdated(self, ground: Strolling, traveller: Traveller) -> bool:
        return not self.rides()
