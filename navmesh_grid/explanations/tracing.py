"""Follows a body from region to region, and through doors from map to map, with no search."""

from __future__ import annotations

import heapq
import itertools
import math
from collections.abc import Hashable, Sequence
from typing import NamedTuple, Protocol

from navmesh_grid.explanations.inspector import Inspector, Role, Stop
from navmesh_grid.floor_plans.body_queries import BodySize
from navmesh_grid.geometry import Point
from navmesh_grid.queries.gateway import Gateway


class Site(NamedTuple):
    """A world point on a map. A lone map's name is empty."""

    map: str
    point: Point


class Maps(Protocol):
    """One map or several, for one kind of unit."""

    def inspector(self, name: str) -> Inspector: ...

    def doors_from(self, name: str) -> Sequence[tuple[Point, Site]]:
        """Return where each way off a map leaves it, and where that lands."""

    def version(self) -> Hashable:
        """Return something that changes with every edit."""


class LoneMap:
    """The `Maps` of a navigator that has only one map."""

    def __init__(self, gateway: Gateway) -> None:
        self._inspector = Inspector(gateway)

    def inspector(self, name: str) -> Inspector:
        return self._inspector

    def doors_from(self, name: str) -> Sequence[tuple[Point, Site]]:
        return ()

    def version(self) -> Hashable:
        layers = self._inspector.layers
        return layers.log.version, layers.outlines.log.version


class End(NamedTuple):
    """A stop on a named map."""

    map: str
    stop: Stop


class Traversal(NamedTuple):
    """The part of a way that crosses one map. Unless it `is_open`, the body cannot walk it."""

    map: str
    entry: Stop
    exit: Stop
    is_open: bool


def trace(
    maps: Maps, body: BodySize, start: End, goal: End, may_force: bool = False
) -> tuple[Traversal, ...] | None:
    """Return the traversals of a way between two ends, or None if there is none.

    With `may_force`, traversals may be closed. The way has the fewest, and then shortest, of those.
    """
    order, seen = itertools.count(), set[Hashable]()
    # The count and length of the closed traversals, a tie-break, the way so far, and its end.
    queue: list[tuple[int, float, int, tuple[Traversal, ...], End | None]] = [
        (0, 0.0, -1, (), start)
    ]
    exits: dict[str, list[tuple[Stop, End | None, int]]] = {}
    while queue:
        closed, length, _, way, here = heapq.heappop(queue)
        if here is None:
            return way
        name, entry = here
        reached = maps.inspector(name).regions_from(body, entry)
        if (key := (name, frozenset(reached) or entry)) in seen:
            continue
        seen.add(key)
        if name not in exits:
            exits[name] = _exits_of(maps, name, body, goal)
        for stop, beyond, region in exits[name]:
            is_open = region in reached
            if is_open or may_force:
                traversal = Traversal(name, entry, stop, is_open)
                more = 0.0 if is_open else math.dist(entry.point, stop.point)
                cost = closed + (not is_open), length + more
                heapq.heappush(queue, (*cost, next(order), (*way, traversal), beyond))
    return None


def _exits_of(
    maps: Maps, name: str, body: BodySize, goal: End
) -> list[tuple[Stop, End | None, int]]:
    """List a map's doors, and the goal if it is there, each with where it leads and its region."""
    ways: list[tuple[Stop, End | None]] = [(goal.stop, None)] if goal.map == name else []
    for point, landing in maps.doors_from(name):
        ways.append((Stop(point, Role.DOOR), End(landing.map, Stop(landing.point, Role.DOOR))))
    regions = maps.inspector(name).regions_of(body, (stop for stop, _ in ways))
    return [(*way, region) for way, region in zip(ways, regions, strict=True)]
