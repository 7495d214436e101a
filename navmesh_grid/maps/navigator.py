"""MapSetNavigator: answers questions about a set of maps for one kind of unit."""

from __future__ import annotations

import threading
from collections.abc import Mapping
from functools import partial
from typing import Any, Unpack

from navmesh_grid.errors import InvalidTypeError
from navmesh_grid.maps.crossing import Crossing
from navmesh_grid.maps.doors import Place
from navmesh_grid.maps.map_set import MapSet, check_place, layers_knowing
from navmesh_grid.maps.routes import Route, find_route
from navmesh_grid.navigator import Navigator, NavigatorOptions
from navmesh_grid.queries.jobs import run
from navmesh_grid.search.rules import check_size
from navmesh_grid.strict import Strict, internals

__all__ = ["MapSetNavigator"]


class MapSetNavigator(Strict):
    """Finds routes across maps. ``nav["inn"]`` is that map's `Navigator`, made when first needed.

    It sees each edit, to any map or link, on its next call. Any thread may call it.

    Args:
        maps: The maps.
        **options: Those of `Navigator`. A terrain in ``costs`` need be on only one of the maps.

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
        """Return the cheapest route between two places, each a map's name and a cell, or None."""
        start, goal = check_place(self.maps, start, "start"), check_place(self.maps, goal, "goal")
        with self._internals.lock:
            return run(find_route(self._internals.crossing, start, *goal))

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
    """A `Navigator` for each map that has been searched, and its `Crossing`."""

    def __init__(self, maps: MapSet, options: NavigatorOptions) -> None:
        self.maps, self.options = maps, options
        self.made: dict[str, Navigator] = {}
        self.of = partial(_navigator_of, maps, options, self.made)
        self.lock, self._crossings = threading.RLock(), dict[str, Crossing]()

    def crossing(self, name: str) -> Crossing:
        """Return a map's crossing, up to date. It is for one thread at a time."""
        crossing = self._crossings.get(name)
        if crossing is None:
            crossing = self._crossings[name] = Crossing(name, self.of(name), internals(self.maps))
        crossing.catch_up()
        return crossing

    def fork(self) -> Navigators:
        """Return navigators with the same options, that share no search with these."""
        return Navigators(self.maps, {**self.options, "algorithm": "auto"})  # It refuses no map.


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
