"""MapSetNavigator: answers questions about a set of maps for one kind of unit."""

from __future__ import annotations

import threading
from collections.abc import Mapping
from typing import Any

from navmesh_grid.errors import InvalidTypeError
from navmesh_grid.maps.doors import Place
from navmesh_grid.maps.map_set import MapSet
from navmesh_grid.maps.routes import Route, RouteFinder
from navmesh_grid.navigator import Navigator
from navmesh_grid.queries.jobs import run
from navmesh_grid.search.penalties import Penalties
from navmesh_grid.search.rules import check_size
from navmesh_grid.strict import Strict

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

    def __init__(self, maps: MapSet, **options: Any) -> None:
        if not isinstance(maps, MapSet):
            raise InvalidTypeError(
                f"maps is a {type(maps).__name__}; use load_tiled_maps(...) or MapSet(...)."
            )
        if isinstance(costs := options.get("costs"), Mapping):
            options["costs"] = dict(costs)
        self._start(_Navigators(maps, options))
        first = self[min(maps, key=lambda name: maps[name].costs.size)]  # That checks the options.
        for name, grid in maps.items():
            check_size(grid, first.size, f"the map {name!r}")

    def _start(self, navigators: _Navigators) -> None:
        self._navigators, self._lock = navigators, threading.RLock()
        self._routes = RouteFinder(navigators.maps.doors, navigators.of)

    @property
    def maps(self) -> MapSet:
        """The maps."""
        return self._navigators.maps

    def __getitem__(self, name: str) -> Navigator:
        return self._navigators.of(name)

    def find_route(self, start: Place, goal: Place) -> Route | None:
        """Return the cheapest route between two places, each a map's name and a cell, or None."""
        start, goal = self.maps.check_place(start, "start"), self.maps.check_place(goal, "goal")
        with self._lock:
            return run(self._routes.find(start, *goal))

    def fork(self) -> MapSetNavigator:
        """For the package's own use: return one with the same options, that shares no search."""
        fork = object.__new__(MapSetNavigator)
        options = {**self._navigators.options, "algorithm": "auto"}  # It refuses no map.
        fork._start(_Navigators(self.maps, options))
        return fork

    @property
    def routes(self) -> RouteFinder:
        """For the package's own use: what finds routes, a search at a time."""
        return self._routes

    @property
    def penalties(self) -> dict[str, Penalties | None]:
        """For the package's own use: those of each map that has a navigator so far."""
        return {name: nav.penalties for name, nav in self._navigators.made.copy().items()}

    def __getstate__(self) -> tuple[Any, ...]:
        navigators, own = self._navigators, ("_navigators", "_lock", "_routes")
        added = {name: value for name, value in vars(self).items() if name not in own}
        return navigators.maps, navigators.options, navigators.made.copy(), added

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        maps, options, made, added = state
        self._start(_Navigators(maps, options))
        self._navigators.made.update(made)
        vars(self).update(added)

    def __repr__(self) -> str:
        return f"<MapSetNavigator on {self.maps!r}>"


class _Navigators:
    def __init__(self, maps: MapSet, options: dict[str, Any]) -> None:
        self.maps, self.options = maps, options
        self.made: dict[str, Navigator] = {}

    def of(self, name: str) -> Navigator:
        grid = self.maps[name]
        if name not in self.made:
            if isinstance(costs := self.options.get("costs"), Mapping):
                self.maps.share_terrains(name, costs)
            self.made.setdefault(name, Navigator(grid, **self.options))
        return self.made[name]
