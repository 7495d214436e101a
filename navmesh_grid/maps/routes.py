"""The cheapest route across a set of maps: Dijkstra's search over the cells where links land.

A map is looked at only once the search lands on it. A map with few exits remembers the ways on from
each landing. A map with many, as along an open edge, has a `MapFlood`, which passes on `Front`s.
"""

from __future__ import annotations

import functools
import heapq
import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from navmesh_grid.geometry import Cell
from navmesh_grid.grid import Link
from navmesh_grid.maps.crossing import Crossing, Exit, LinkEnd
from navmesh_grid.maps.doors import Place, Seam
from navmesh_grid.maps.map_flood import Front, MapFlood
from navmesh_grid.path import Path
from navmesh_grid.queries.jobs import Job

__all__ = ["Route"]

_CLEARLY_CHEAPER = 1 - 1e-12  # The same steps added in another order differ in the last bits.


@dataclass(frozen=True, slots=True)
class Route:
    """A route across several maps. `MapSetNavigator.find_route` makes routes.

    Attributes:
        cost: The total cost of all the legs and links.
        legs: A (map name, path) pair for each leg. A leg is a part of the route that is on one map.
        links: The links that lead from the end of each leg to the start of the next leg.
    """

    cost: float
    legs: tuple[tuple[str, Path], ...]
    links: tuple[Link, ...]


Goals = Mapping[str, Sequence[Cell] | None]
"""By map, the cells at which a route may end. None means anywhere on that map."""

_Source = LinkEnd | str
"""How the search crossed a map: from one landing, or by the flood of the map of that name."""


class _Stretch(NamedTuple):
    """A walk on one map, with the link that leads to its start."""

    name: str
    start: Cell
    end: Cell
    link: Link | None


def find_route(
    crossing_of: Callable[[str], Crossing], start: Place, goals: Goals
) -> Job[Route | None]:
    """Find the way to the cheapest of some goals to reach.

    Args:
        crossing_of: Gives the crossing of a map, by name, up to date.
    """
    while True:
        search = _Search(crossing_of, start, goals)
        yield from search.run()
        if search.end is None:
            return None
        if (stretches := search.stretches()) and (route := _route_along(stretches, crossing_of)):
            return route


class _Search:
    """One search. The queue holds landings, and fronts at the cost of their cheapest new landing.

    Attributes:
        end: How the last map was crossed, and the goal that this led to.
    """

    def __init__(self, crossing_of: Callable[[str], Crossing], start: Place, goals: Goals) -> None:
        self._crossing_of, self._goals = functools.cache(crossing_of), goals
        self._first, self._order = LinkEnd(*start, False), itertools.count(1)
        self._queue: list[tuple[float, int, LinkEnd | Front]] = [(0.0, 0, self._first)]
        self._best, self._costs = math.inf, {self._first: 0.0}
        self._came: dict[LinkEnd, tuple[_Source, Exit]] = {}
        self._floods: dict[str, MapFlood] = {}
        self._waiting = defaultdict[str, dict[LinkEnd | Front, None]](dict)  # By map, those queued.
        self._waiting[self._first.name][self._first] = None
        self.end: tuple[_Source, Cell] | None = None

    def run(self) -> Job[None]:
        """Run the search, and yield after each map that is searched."""
        while self._queue and self._queue[0][0] < self._best:
            cost, _, item = heapq.heappop(self._queue)
            if item not in self._waiting[name := item.name]:
                continue
            crossing = self._crossing_of(name)
            is_last = name in self._goals and self._goals[name] is None
            if item is not self._first and not (crossing.has_few_exits or is_last):
                self._flood(name)
                yield
                continue
            del self._waiting[name][item]
            if isinstance(item, Front):
                fresh, ways = item.border.take_fresh(), item.exits.ways
                self._offer(
                    [ways[link]._replace(cost=total) for link, total in fresh],
                    0.0,
                    item.exits.source,
                )
            elif self._cross(crossing, item, cost):
                yield

    def _cross(self, crossing: Crossing, landing: LinkEnd, cost: float) -> bool:
        """Go on from one landing. Tell whether that took a search."""
        cell, cost = self._stand(crossing, landing, cost)
        goals, is_start = self._goals.get(landing.name, ()), landing is self._first
        if cost == math.inf or goals is None:
            self._arrive(cost, landing, cell)
            return False
        if goals:
            walk, end = crossing.nearest(cell, goals)
            self._arrive(cost + walk, landing, end)
        ways = crossing.known_ways(cell)
        searches = ways is None or bool(goals)
        if ways is None and is_start and (self._best < math.inf or not crossing.has_few_exits):
            self._waiting[landing.name][landing] = None
            self._flood(landing.name)
            return True
        ways = crossing.ways_from(cell, remember=not is_start) if ways is None else ways
        self._offer(ways, cost, landing)
        return searches

    def _stand(self, crossing: Crossing, landing: LinkEnd, cost: float) -> tuple[Cell, float]:
        """Return the cell from which a unit goes on after a landing, and the cost by then."""
        if landing is self._first:
            return landing.cell, cost
        return crossing.within(landing.cell), cost + crossing.landing_cost(landing)

    def _flood(self, name: str) -> None:
        """Flood one map from all the landings and fronts that are queued for it."""
        crossing = self._crossing_of(name)
        if (flood := self._floods.get(name)) is None:
            flood = self._floods[name] = MapFlood(crossing, self._goals.get(name) or ())
        for item in self._waiting.pop(name):
            if isinstance(item, Front):
                flood.join(item)
            else:
                flood.land(*self._stand(crossing, item, self._costs[item]), item)
        fronts, (cost, goal) = flood.run(self._best)
        self._arrive(cost, name, goal)
        for least, front in fronts:
            if least < self._best:
                self._waiting[front.name][front] = None
                heapq.heappush(self._queue, (least, next(self._order), front))

    def _arrive(self, cost: float, source: _Source, goal: Cell | None) -> None:
        if goal is not None and cost < self._best * _CLEARLY_CHEAPER:
            self._best, self.end = cost, (source, goal)

    def _offer(self, ways: list[Exit], cost: float, source: _Source) -> None:
        costs, best = self._costs, self._best
        for way in ways:
            total, landing = cost + way.cost, way.landing
            if total < costs.get(landing, best) * _CLEARLY_CHEAPER:
                costs[landing], self._came[landing] = total, (source, way)
                self._waiting[landing.name][landing] = None
                heapq.heappush(self._queue, (total, next(self._order), landing))

    def stretches(self) -> list[_Stretch] | None:
        """Trace the way back from the end. Return None if an edit has cut it."""
        assert self.end is not None
        (source, end), found = self.end, dict[_Stretch, None]()
        while True:
            if isinstance(source, LinkEnd):
                name, before = source.name, self._came.get(source)
                cell, _ = self._stand(self._crossing_of(name), source, 0.0)
            elif origin := self._floods[source].origin(end):
                name, (cell, came) = source, origin
                before = self._came.get(came) if isinstance(came, LinkEnd) else came
            else:
                return None
            if (stretch := _Stretch(name, cell, end, before and before[1].link)) in found:
                return None  # The costs from before the edit lead round in a circle.
            found[stretch] = None
            if before is None:
                return list(found)[::-1]
            source, end = before[0], before[1].exit


def _route_along(stretches: list[_Stretch], crossing_of: Callable[[str], Crossing]) -> Route | None:
    """Find each leg's path. Return None if an edit has cut one."""
    legs, links, cost = [], [], 0.0
    for name, start, end, link in stretches:
        crossing = crossing_of(name)
        if (path := crossing.path(start, end)) is None:
            return None
        legs.append((name, path))
        cost += path.cost
        if link is not None:
            links.append(link)
            cost += crossing.cost_at(start) if isinstance(link, Seam) else crossing.price(link)
    return Route(cost, tuple(legs), tuple(links)) if cost < math.inf else None
