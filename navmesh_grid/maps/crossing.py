"""Crossing: what it costs to get across one map of a set, from door to door."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from navmesh_grid.geometry import Cell, Point
from navmesh_grid.grid import Link
from navmesh_grid.kernels.core.buffers import buffer_of
from navmesh_grid.kernels.search.border import LinkEnds
from navmesh_grid.kernels.search.flood import Flood
from navmesh_grid.maps.doors import Doors, Seam
from navmesh_grid.navigator import Navigator
from navmesh_grid.path import Path
from navmesh_grid.queries.jobs import Answer, run
from navmesh_grid.queries.nearest import nearest_path
from navmesh_grid.queries.searcher import Searcher
from navmesh_grid.strict import internals

_FEW_EXITS = 16  # With more, one flood of the map is quicker than a search for each.


class LinkEnd(NamedTuple):
    """A *landing*: where a link ends. After a `Seam`, the cell's cost has yet to be paid."""

    name: str
    cell: Cell
    by_seam: bool


class Exit(NamedTuple):
    """A walk to a cell and a link from there, with what the two cost."""

    cost: float
    landing: LinkEnd
    exit: Cell
    link: Link


class Exits(NamedTuple):
    """The links from the map `source` to the map `name`, with the ends at which they start."""

    source: str
    name: str
    ways: list[Exit]
    ends: LinkEnds


class Crossing:
    """Remembers the ways on from each landing, until an edit changes the map for the unit.

    Attributes:
        scale: Multiply a cost in the searched graph by this to get the cost on the map.
        price: Gives what a link costs the unit.
    """

    scale = 1.0

    def __init__(self, name: str, nav: Navigator, doors: Doors) -> None:
        self.nav, self.name, self._doors, self._layers = nav, name, doors, internals(nav.grid)
        self.price = internals(nav).settings.rules.price_of_link
        self._seen: tuple[int, int] | None = None  # The versions of the grid and of its doors.
        self._made_from: object = None
        self._penalties: object = None
        self._exits: dict[Cell, list[Exit]] = {}
        self._ways: dict[Cell, list[Exit]] = {}
        self._costs: dict[Cell, float] = {}
        self._paths: dict[tuple[Cell, Cell], Path | None] = {}  # From a landing to an exit.
        self._by_map: list[Exits] | None = None
        self._landings: dict[str, tuple[Exits, LinkEnds]] = {}  # By the map that they come from.
        self._flood: Flood | None = None

    @property
    def has_few_exits(self) -> bool:
        return len(self._exits) <= _FEW_EXITS

    def catch_up(self) -> None:
        seen = self._grid_version(), self._doors.versions[self.name]
        penalties = internals(self.nav).penalties
        if seen == self._seen and penalties is self._penalties:
            return
        made_from = self.ask(lambda finder: (finder.unit, finder.unit.revision, seen[1]))
        if made_from != self._made_from:
            self._ways, self._costs, self._paths, exits = {}, {}, {}, dict[Cell, list[Exit]]()
            for cell, place, link in self._doors.leaving(self.name):
                cell, is_seam = self.within(cell), isinstance(link, Seam)
                cost = 0.0 if is_seam else self.price(link)
                if cost + self.cost_at(cell) < math.inf:
                    way = Exit(cost, LinkEnd(*place, is_seam), cell, link)
                    exits.setdefault(cell, []).append(way)
            self._by_map, self._landings, self._flood = None, {}, None
            self._exits, self._made_from = exits, made_from
        self._seen, self._penalties = seen, penalties

    def within(self, cell: Cell) -> Cell:
        """Return the nearest cell at which a large unit fits, and covers the given cell."""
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
            node_of = self.node_finder(finder)
            nodes = list(map(node_of, goals))
            path = run(nearest_path(finder.whole, node_of(start), nodes))
            if path is None:
                return math.inf, None
            return path.cost * self.scale, goals[nodes.index(finder.unit.lattice.find(path[-1]))]

        return self.ask(find)

    def cell_near(self, point: Point) -> Cell | None:
        """Return the open cell that stands for a world point."""
        place = self.nav.nearest_open_point(point)
        return place and self.nav.geometry.cell_at(place)

    def landing_cost(self, landing: LinkEnd) -> float:
        """Return what is paid on coming off a link, which is infinite if that is onto a wall."""
        ground = self.cost_at(self.within(landing.cell))
        return ground if landing.by_seam or ground == math.inf else 0.0

    def exits_by_map(self) -> list[Exits]:
        if self._by_map is None:
            by_map: dict[str, list[Exit]] = {}
            for way in itertools.chain(*self._exits.values()):
                by_map.setdefault(way.landing.name, []).append(way)
            self._by_map = [
                Exits(self.name, name, ways, self._ends([(way.exit, way.cost) for way in ways]))
                for name, ways in by_map.items()
            ]
        return self._by_map

    def landings_of(self, exits: Exits) -> LinkEnds:
        """Return the places on this map where another map's exits land."""
        known = self._landings.get(exits.source)
        if known is None or known[0] is not exits:
            landings = [way.landing for way in exits.ways]
            ends = self._ends([(self.within(at.cell), self.landing_cost(at)) for at in landings])
            known = self._landings[exits.source] = exits, ends
        return known[1]

    def flood_on(self, finder: Searcher) -> Flood:
        """Return a flood that uses exact step lengths, and shares a finder's nodes."""
        if self._flood is None or self._flood.nodes is not finder.whole.nodes:
            flood = Flood(finder.unit.graph, finder.whole.nodes)
            flood.be_exact(True)
            self._flood = flood
        return self._flood

    def _ends(self, ends: list[tuple[Cell, float]]) -> LinkEnds:
        (cells, costs), find = zip(*ends, strict=True), self.ask(self.node_finder)
        nodes = buffer_of(list(map(find, cells)), np.int32)
        return LinkEnds(nodes, buffer_of(costs, np.float64), self.scale)

    def _onward(self, costs: dict[Cell, float]) -> list[Exit]:
        return [
            Exit(cost + way[0], *way[1:])
            for cell, cost in costs.items()
            for way in self._exits.get(cell, ())
        ]

    def _grid_version(self) -> int:
        return self._layers.log.version

    def _read_cost(self, cell: Cell) -> float:
        return self.nav.cost_at(cell)

    def ask(self, question: Callable[[Searcher], Answer]) -> Answer:
        """Call a function with the searcher of this crossing's graph."""
        return internals(self.nav).ask(question)

    def node_finder(self, finder: Searcher) -> Callable[[Cell], int]:
        """Return a function that gives the node of that graph which stands for a cell."""
        return finder.unit.lattice.find
