"""The cheapest route across a set of maps: Dijkstra's search over the cells where links land.

A map is looked at only once the search lands on it. One with a few doors remembers the ways on from
each. One with many, as along an open edge, is flooded from all its landings so far at once, and
again if a cheaper landing turns up.
"""

from __future__ import annotations

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from navmesh_grid.geometry import Cell
from navmesh_grid.grid import Link
from navmesh_grid.maps.crossing import Crossing, Exit, LinkEnd
from navmesh_grid.maps.doors import Place, Seam
from navmesh_grid.path import Path
from navmesh_grid.queries.jobs import Job

__all__ = ["Route"]

_CLEARLY_CHEAPER = 1 - 1e-12  # The same steps added in another order differ in the last bits.


@dataclass(frozen=True, slots=True)
class Route:
    """A way across maps. `MapSetNavigator.find_route` makes these.

    Attributes:
        cost: That of all its legs and links.
        legs: For each stretch on one map, the map's name and the path.
        links: The link from the end of each leg to the start of the next.
    """

    cost: float
    legs: tuple[tuple[str, Path], ...]
    links: tuple[Link, ...]


Goals = Mapping[str, Sequence[Cell] | None]
"""By map, the cells at which a route may end. None means anywhere on that map."""

_Seeds = dict[Cell, tuple[float, LinkEnd]]
"""By each cell from which a map is crossed, the cost so far and the landing that it is."""

_Arrival = tuple[_Seeds, Exit | None]
"""How the search came somewhere: from one of some cells, and by a way or else on foot."""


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
        if search.arrival is None:
            return None
        if route := search.route():  # Or else an edit has cut it meanwhile.
            return route


class _Search:
    def __init__(self, crossing_of: Callable[[str], Crossing], start: Place, goals: Goals) -> None:
        self._crossing_of, self._goals = crossing_of, goals
        self._end: Cell | None = None  # The goal that `arrival` leads to.
        first = LinkEnd(*start, False)
        self._best, self._costs, self._queue = math.inf, {first: 0.0}, [(0.0, first)]
        self._came: dict[LinkEnd, _Arrival] = {}
        self._waiting = defaultdict[str, dict[LinkEnd, None]](dict)  # By map, those in the queue.
        self._waiting[first.name][first] = None
        self.arrival: _Arrival | None = None

    def run(self) -> Job[None]:
        """It yields after each search of a map."""
        crossings: dict[str, Crossing] = {}
        while self._queue and self._queue[0][0] < self._best:
            cost, landing = heapq.heappop(self._queue)
            waiting = self._waiting[landing.name]
            if landing not in waiting:
                continue
            crossing = crossings.get(landing.name)
            if crossing is None:
                crossing = crossings[landing.name] = self._crossing_of(landing.name)
            ways = crossing.known_ways(landing.cell)
            if ways is not None and landing.name not in self._goals and not landing.by_seam:
                del waiting[landing]
                self._offer(ways, cost, {landing.cell: (cost, landing)})
                continue
            batch = [landing] if crossing.has_few_exits else list(waiting)
            for each in batch:
                del waiting[each]
            if (seeds := self._seeds(crossing, batch)) and self._cross(crossing, landing, seeds):
                yield

    def _seeds(self, crossing: Crossing, batch: list[LinkEnd]) -> _Seeds:
        """Return the landings whose links work, with what it costs to stand on each."""
        seeds: _Seeds = {}
        for landing in batch:
            cell, cost = landing.cell, self._costs[landing]
            if landing in self._came:
                ground = crossing.cost_at(cell := crossing.within(cell))
                cost += ground if landing.by_seam or ground == math.inf else 0.0
            if cost < seeds.get(cell, (math.inf,))[0]:
                seeds[cell] = cost, landing
        return seeds

    def _cross(self, crossing: Crossing, landing: LinkEnd, seeds: _Seeds) -> bool:
        """Go on from some cells of one map. Tell whether that took a search."""
        cell, (cost, _) = min(seeds.items(), key=lambda seed: seed[1])
        is_last, goals = landing.name in self._goals, self._goals.get(landing.name, ())
        if goals is None:
            self._arrive(cost, cell, {cell: seeds[cell]})
            return False
        if goals and len(seeds) == 1:
            walk, end = crossing.nearest(cell, goals)
            self._arrive(cost + walk, end, seeds)
            goals = ()
        is_start = landing not in self._came
        ways, searches = crossing.known_ways(cell) if crossing.has_few_exits else None, True
        if ways is not None:
            searches = is_last
        elif crossing.has_few_exits and not (is_start and self._best < math.inf):
            ways = crossing.ways_from(cell, remember=not is_start)
        else:
            costs = {each: seed[0] for each, seed in seeds.items()}
            (ways, (to_goal, end)), cost = crossing.flood(costs, goals, self._best), 0.0
            self._arrive(to_goal, end, seeds)
        self._offer(ways, cost, seeds)
        return searches

    def _arrive(self, cost: float, end: Cell | None, seeds: _Seeds) -> None:
        if cost < self._best * _CLEARLY_CHEAPER:
            self._best, self._end, self.arrival = cost, end, (seeds, None)

    def _offer(self, ways: list[Exit], cost: float, seeds: _Seeds) -> None:
        costs, best = self._costs, self._best
        for way in ways:
            total, landing = cost + way.cost, way.landing
            if total < costs.get(landing, best) * _CLEARLY_CHEAPER:
                costs[landing], self._came[landing] = total, (seeds, way)
                self._waiting[landing.name][landing] = None
                heapq.heappush(self._queue, (total, landing))

    def route(self) -> Route | None:
        """Trace the way back, and find each leg's path."""
        legs: list[tuple[str, Path]] = []
        links: list[Link] = []
        arrival, cost = self.arrival, 0.0
        while arrival is not None:
            seeds, way = arrival
            name = next(iter(seeds.values()))[1].name
            crossing, end = self._crossing_of(name), way.exit if way else self._end
            assert end is not None
            cell = crossing.origin({each: seed[0] for each, seed in seeds.items()}, end)
            if (path := crossing.path(cell, end)) is None:
                return None
            legs.append((name, path))
            arrival, cost = self._came.get(seeds[cell][1]), cost + path.cost
            if arrival is not None and arrival[1] is not None:
                links.append(link := arrival[1].link)
                cost += crossing.cost_at(cell) if isinstance(link, Seam) else crossing.price(link)
        return Route(cost, tuple(legs[::-1]), tuple(links[::-1])) if cost < math.inf else None
