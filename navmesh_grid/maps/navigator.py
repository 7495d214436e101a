"""MapSetNavigator: answers questions about a set of maps for one kind of unit."""

from __future__ import annotations

import contextlib
import math
import threading
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, Unpack

from navmesh_grid.checks import as_list
from navmesh_grid.errors import InvalidTypeError
from navmesh_grid.explanations.diagnosis import diagnose, disc_of
from navmesh_grid.explanations.explanation import Explanation
from navmesh_grid.explanations.inspector import Inspector
from navmesh_grid.explanations.tracing import Site
from navmesh_grid.geometry import Cell, Point
from navmesh_grid.kernels.graph.lattice import Lattice
from navmesh_grid.maps.crossing import Crossing
from navmesh_grid.maps.doors import Place
from navmesh_grid.maps.map_set import MapSet, check_place, check_site, layers_knowing
from navmesh_grid.maps.routes import Route, find_route
from navmesh_grid.navigator import Navigator, NavigatorOptions
from navmesh_grid.queries.jobs import run
from navmesh_grid.queries.nearest import cells_beside
from navmesh_grid.queries.pathfinder import Pathfinder
from navmesh_grid.search.rules import check_size
from navmesh_grid.strict import Strict, internals

__all__ = ["MapSetNavigator"]


class MapSetNavigator(Strict):
    """Finds routes that cross several maps.

    ``nav["inn"]`` is the `Navigator` for that map, which is made when it is first needed. When a
    map or a link changes, the navigator sees the change on its next call. You may call the
    navigator from any thread.

    Args:
        maps: The maps.
        **options: The options of `Navigator`. A terrain that you name in ``costs`` only has to be
            on one of the maps.

    Examples:
        >>> from navmesh_grid import NavGrid
        >>> maps = MapSet({"town": NavGrid([[1, 1]]), "inn": NavGrid([[1, 5]])})
        >>> door = maps.add_link(("town", (1, 0)), ("inn", (0, 0)))
        >>> MapSetNavigator(maps).find_route(("town", (0, 0)), ("inn", (1, 0))).cost
        7.0
    """

    _advice = "Options are given to MapSetNavigator(...); make one for each kind of unit."

    def __init__(self, maps: MapSet, **options: Unpack[NavigatorOptions]) -> None:
        if not isinstance(maps, MapSet):
            raise InvalidTypeError(
                f"maps is a {type(maps).__name__}; use load_tiled_maps(...) or MapSet(...)."
            )
        if isinstance(costs := options.get("costs"), Mapping):
            options["costs"] = dict(costs)
        self._internals = Navigators(maps, options)
        first = self[min(maps, key=lambda name: maps[name].costs.size)]  # That checks the options.
        for name, grid in maps.items():
            check_size(grid, first.size, f"the map {name!r}")

    @property
    def maps(self) -> MapSet:
        """The maps."""
        return self._internals.maps

    def __getitem__(self, name: str) -> Navigator:
        return self._internals.of(name)

    def find_route(self, start: Place, goal: Place) -> Route | None:
        """Return the cheapest route between two places, or None if there is no route.

        Each place is a (map name, cell) pair.
        """
        start, goal = check_place(self.maps, start, "start"), check_place(self.maps, goal, "goal")
        with self._internals.lock:
            return run(find_route(self._internals.crossing, start, {goal[0]: [goal[1]]}))

    def find_nearest(
        self, start: Place, goals: Iterable[Place], *, adjacent: bool = False
    ) -> Route | None:
        """Return the route to whichever goal is cheapest to reach, on any map, or None.

        Args:
            start: A (map name, cell) pair.
            goals: Any number of (map name, cell) pairs.
            adjacent: As for `Navigator.find_nearest`.
        """
        start, cells = check_place(self.maps, start, "start"), self._internals.by_map(goals)
        if adjacent:
            cells = {name: _beside(self[name], listed) for name, listed in cells.items()}
        with self._internals.lock:
            return run(find_route(self._internals.crossing, start, cells))

    def explain(
        self, start: tuple[str, Point], goal: tuple[str, Point], *, radius: float = 0
    ) -> Explanation:
        """Like `Navigator.explain`, but each end is a (map name, world point) pair."""
        ends = check_site(self.maps, start, "start"), check_site(self.maps, goal, "goal")
        return diagnose(self._internals, disc_of(radius), *ends)

    def __getstate__(self) -> tuple[Any, ...]:
        navigators = self._internals
        added = {name: value for name, value in vars(self).items() if name != "_internals"}
        return navigators.maps, navigators.options, navigators.made.copy(), added

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        maps, options, made, added = state
        self._internals = Navigators(maps, options)
        self._internals.made.update(made)
        vars(self).update(added)

    def __repr__(self) -> str:
        return f"<MapSetNavigator on {self.maps!r}>"


class Navigators:
    """A `Navigator` for each map that has been searched, and its `Crossing`. It is a `Maps`."""

    def __init__(self, maps: MapSet, options: NavigatorOptions) -> None:
        self.maps, self.options = maps, options
        self.made: dict[str, Navigator] = {}
        self.of = partial(_navigator_of, maps, options, self.made)
        self.lock, self._crossings = threading.RLock(), dict[str, Crossing]()
        self._lattices: dict[str, Lattice] = {}

    def crossing(self, name: str) -> Crossing:
        """Return a map's crossing, up to date. Only one thread at a time may use a crossing."""
        crossing = self._crossings.get(name)
        if crossing is None:
            crossing = self._crossings[name] = Crossing(name, self.of(name), internals(self.maps))
        crossing.catch_up()
        return crossing

    def inspector(self, name: str) -> Inspector:
        return Inspector(internals(self.of(name)))

    def doors_from(self, name: str) -> list[tuple[Point, Site]]:
        maps, price = self.maps, internals(self.of(name)).settings.rules.price_of_link
        return [
            (maps[name].geometry.center_of(cell), Site(to, maps[to].geometry.center_of(landing)))
            for cell, (to, landing), link in internals(maps).leaving(name)
            if price(link) < math.inf
        ]

    def version(self) -> int:
        """Return a number that grows with each edit, even one that changes no cell."""
        outlines = (internals(grid).outlines.log.version for grid in self.maps.values())
        return self.maps.version + sum(outlines)

    def by_map(self, goals: Iterable[Place]) -> dict[str, list[Cell]]:
        """Check some places, and sort their cells by map."""
        listed, cells = as_list(goals, "goals", "places"), defaultdict[str, list[Cell]](list)
        # Games ask this about hundreds of places, so each is checked alone only to word an error.
        with contextlib.suppress(TypeError, ValueError, KeyError):
            for name, cell in listed:
                cells[name].append(cell)
            if all(self._has_all(*each) for each in cells.items()):
                return cells
        cells.clear()
        for name, cell in (check_place(self.maps, each, "goal") for each in listed):
            cells[name].append(cell)
        return cells

    def _has_all(self, name: str, cells: list[Cell]) -> bool:
        if name not in self._lattices:
            self._lattices[name] = Lattice(self.maps[name].geometry)
        return {*map(type, cells)} == {tuple} and -1 not in map(self._lattices[name].find, cells)

    def fork(self) -> Navigators:
        """Return navigators with the same options, that share no search with these."""
        return Navigators(self.maps, {**self.options, "algorithm": "auto"})  # It suits any map.


def _beside(nav: Navigator, cells: list[Cell]) -> list[Cell]:
    def find(finder: Pathfinder) -> list[Cell]:
        lattice = finder.unit.lattice
        return list(map(lattice.cell, cells_beside(finder.unit, list(map(lattice.find, cells)))))

    return internals(nav).ask(find)


def _navigator_of(
    maps: MapSet, options: NavigatorOptions, made: dict[str, Navigator], name: str
) -> Navigator:
    grid = maps[name]
    if name not in made:
        if isinstance(costs := options.get("costs"), Mapping):
            for terrain in costs:
                if terrain in layers_knowing(maps, name, terrain).names:
                    grid.add_terrain(terrain)
        made.setdefault(name, Navigator(grid, **options))
    return made[name]
