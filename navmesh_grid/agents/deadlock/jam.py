"""Jam: all that the deadlock resolver needs to know of some bodies that block one another."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from navmesh_grid.geometry import Point
from navmesh_grid.kernels.locomotion.ground_pose import GroundPose

JammedPose = TypeVar("JammedPose", bound=GroundPose)
Graph = Mapping[int, Sequence[int]]
"""By vertex, the vertices that a body can go to and come back from."""


class Jam(Protocol[JammedPose]):
    """Some bodies on a graph of places to stand. Each kind of movement lays its own graph.

    Attributes:
        starts: Each body's vertex. No two bodies cover the same vertex.
        spacing: About how far apart the vertices are.
        entries_due: By vertex, how many moves of joint plans have yet to enter it.
    """

    starts: dict[JammedPose, int]
    spacing: float
    entries_due: Any

    def graph_for(self, body: JammedPose) -> Graph: ...

    def covers(self, body: JammedPose, vertex: int) -> frozenset[int]:
        """Return the vertices that a body takes up when it stands at one."""

    def may_stand(self, body: JammedPose, vertex: int) -> bool: ...

    def point(self, body: JammedPose, vertex: int) -> Point: ...

    def route_ahead(self, body: JammedPose) -> tuple[list[int], bool]:
        """Return the vertices on a walking body's route, and whether it goes on beyond them."""

    def home(self, body: JammedPose) -> int:
        """Return the vertex at which a resting body belongs."""

    def is_aside(self, body: JammedPose, vertices: set[int]) -> bool:
        """Tell whether a body leaves room, where it now stands, for others to use some vertices."""

    def lead(self, body: JammedPose, vertex: int) -> bool:
        """Have a body leave its route and head for a vertex. Tell whether it has got there."""


def outward(graph: Graph, start: int) -> Iterator[list[int]]:
    """Yield the shortest walk from a vertex to each vertex in reach, the nearest first."""
    walks, seen = [[start]], {start}
    for walk in walks:
        yield walk
        for vertex in graph[walk[-1]]:
            if vertex not in seen:
                seen.add(vertex)
                walks.append([*walk, vertex])
