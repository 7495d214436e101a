"""Crossing: what it costs to get across one map of a set, from door to door."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from navmesh_grid.geometry import Cell, Point
from navmesh_grid.grid import Link
from navmesh_grid.maps.doors import Doors, Seam
from navmesh_grid.navigator import Navigator
from navmesh_grid.path import Path
from navmesh_grid.queries.jobs import Answer, run
from navmesh_grid.queries.nearest import nearest_path
from navmesh_grid.queries.searcher import Searcher
from navmesh_grid.search.engine import TO_THE_END
from navmesh_grid.strict import internals

_FEW_EXITS = 16  # With more, one flood of the map is quicker than a search for each.


class LinkEnd(NamedTuple):
    """A place as a link leads to it. After a `Seam`, its own cost has yet to be paid."""

    name: str
    cell: Cell
    by_seam: bool


class Exit(NamedTuple):
    """A walk to a cell and a link from there, with what the two cost."""

    cost: float
    landing: LinkEnd
    exit: Cell
    link: Link


class Crossing:
    """It remembers the ways on from each landing, until an edit changes the map for its unit.

    Attributes:
        scale: What the costs of the graph that it searches are multiplied by, to give the map's.
        price: Gives what a link costs the unit.
    """

    scale = 1.0

    def __init__(self, name: str, nav: Navigator, doors: Doors) -> None:
        self.nav, self._name, self._doors, self._layers = nav, name, doors, internals(nav.grid)
        self.price = internals(nav).settings.rules.price_of_link
        self._seen: tuple[int, int] | None = None  # The versions of the grid and of its doors.
        self._made_from: object = None
        self._penalties: object = None
        self._exits: dict[Cell, list[Exit]] = {}
        self._ways: dict[Cell, list[Exit]] = {}
        self._costs: dict[Cell, float] = {}
        self._paths: dict[tuple[Cell, Cell], Path | None] = {}  # From a landing to an exit.

    @property
    def has_few_exits(self) -> bool:
        return len(self._exits) <= _FEW_EXITS

    def catch_up(self) -> None:
        seen = self._grid_version(), self._doors.versions[self._name]
        penalties = internals(self.nav).penalties
        if seen == self._seen and penalties is self._penalties:
            return
        made_from = self._ask(lambda finder: (finder.unit, finder.unit.revision, seen[1]))
        if made_from != self._made_from:
            self._ways, self._costs, self._paths, exits = {}, {}, {}, dict[Cell, list[Exit]]()
            for cell, place, link in self._doors.leaving(self._name):
                cell, is_seam = self.within(cell), isinstance(link, Seam)
                cost = 0.0 if is_seam else self.price(link)
                if cost + self.cost_at(cell) < math.inf:
                    way = Exit(cost, LinkEnd(*place, is_seam), cell, link)
                    exits.setdefault(cell, []).append(way)
            self._exits, self._made_from = exits, made_from
        self._seen, self._penalties = seen, penalties

    def within(self, cell: Cell) -> Cell:
        """Return the nearest cell from which the unit's square is open, and covers a given one."""
        if (size := self.nav.size) == 1:
            return cell
        shifts = sorted(itertools.product(range(size), repeat=2), key=sum)
        cells = ((cell[0] - dx, cell[1] - dy) for dx, dy in shifts)
        return next(
            (at for at in cells if at in self.nav.grid and self.cost_at(at) < math.inf), cell
        )

    def cost_at(self, cell: Cell) -> float:
        if cell not in self._costs:
            self._costs[cell] = self._read_cost(cell)
        return self._costs[cell]

    def known_ways(self, cell: Cell) -> list[Exit] | None:
        return self._ways.get(cell)

    def ways_from(self, cell: Cell, remember: bool) -> list[Exit]:
        """Search from a cell to each exit."""
        paths = {each: self.find_path(cell, each) for each in self._exits}
        ways = self._onward({each: path.cost for each, path in paths.items() if path})
        if remember:
            self._paths.update({(cell, each): path for each, path in paths.items()})
            self._ways[cell] = ways
        return ways

    def path(self, start: Cell, end: Cell) -> Path | None:
        return self._paths.get((start, end)) or self.find_path(start, end)

    def find_path(self, start: Cell, end: Cell) -> Path | None:
        return self.nav.find_path(start, end)

    def nearest(self, start: Cell, goals: Sequence[Cell]) -> tuple[float, Cell | None]:
        """Return the cost of the cheapest of some goals to reach, and that goal if there is one."""
        if len(goals) == 1:
            path = self.find_path(start, goals[0])
            return (path.cost, goals[0]) if path else (math.inf, None)

        def find(finder: Searcher) -> tuple[float, Cell | None]:
            node_of = self._cell_to_node(finder)
            nodes = list(map(node_of, goals))
            path = run(nearest_path(finder.whole, node_of(start), nodes))
            if path is None:
                return math.inf, None
            return path.cost * self.scale, goals[nodes.index(finder.unit.lattice.find(path[-1]))]

        return self._ask(find)

    def cell_near(self, point: Point) -> Cell | None:
        """Return the open cell that stands for a world point."""
        place = self.nav.nearest_open_point(point)
        return place and self.nav.geometry.cell_at(place)

    def flood(
        self, seeds: dict[Cell, float], goals: Sequence[Cell], bound: float
    ) -> tuple[list[Exit], tuple[float, Cell | None]]:
        """Search from cells that each have a cost so far, up to a bound.

        Return the ways off the map, and what `nearest` would; both count those costs.
        """
        costs = self._spread(seeds, [*self._exits, *goals], bound, backward=False)
        reached = ((costs[goal], goal) for goal in goals if goal in costs)
        return self._onward(costs), min(reached, default=(math.inf, None))

    def origin(self, seeds: dict[Cell, float], end: Cell) -> Cell:
        """Return the seed from which a `flood` came to a cell."""
        if len(seeds) == 1:
            return next(iter(seeds))
        costs = self._spread({end: 0.0}, seeds, math.inf, backward=True)
        return min(seeds, key=lambda seed: seeds[seed] + costs.get(seed, math.inf))

    def _onward(self, costs: dict[Cell, float]) -> list[Exit]:
        return [
            Exit(cost + way[0], *way[1:])
            for cell, cost in costs.items()
            for way in self._exits.get(cell, ())
        ]

    def _spread(
        self, seeds: dict[Cell, float], ends: Iterable[Cell], bound: float, backward: bool
    ) -> dict[Cell, float]:
        def spread(finder: Searcher) -> dict[Cell, float]:
            flood, find, scale = (
                finder.whole.exact_flood(),
                self._cell_to_node(finder),
                self.scale,
            )
            least = min(seeds.values())
            flood.begin(-1, backward)
            flood.bound = (bound - least) / scale
            for cell, cost in seeds.items():
                flood.seed(find(cell), (cost - least) / scale)
            flood.advance(TO_THE_END)
            nodes, found = flood.nodes, ((cell, find(cell)) for cell in ends)
            return {cell: least + scale * nodes.score(at) for cell, at in found if nodes.has(at)}

        return self._ask(spread)

    def _grid_version(self) -> int:
        return self._layers.log.version

    def _read_cost(self, cell: Cell) -> float:
        return self.nav.cost_at(cell)

    def _ask(self, question: Callable[[Searcher], Answer]) -> Answer:
        return internals(self.nav).ask(question)

    def _cell_to_node(self, finder: Searcher) -> Callable[[Cell], int]:
        return finder.unit.lattice.find
