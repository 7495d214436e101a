"""Game: the map, folder or world that a command is about, and the unit that walks there."""

from __future__ import annotations

import argparse
from typing import Any

from navmesh_grid import Explanation, Link, MapSetNavigator, Navigator, Reason, TiledGrid
from navmesh_grid.checks import MIN_RADIUS
from navmesh_grid.cli.options import (
    grid_from_arguments,
    maps_from_arguments,
    navigator_from_arguments,
)
from navmesh_grid.cli.places import TypedPlace, place_among, place_on
from navmesh_grid.explanations.diagnosis import diagnose, disc_of
from navmesh_grid.explanations.tracing import LoneMap, Maps, Site
from navmesh_grid.floor_plans.body_queries import BodySize
from navmesh_grid.floor_plans.choice import Build, radius_for_doors
from navmesh_grid.maps.load import holds_maps
from navmesh_grid.strict import internals

_BY_CELLS = BodySize(Build(MIN_RADIUS), is_tile_locked=True)


class Game:
    """The loaded maps and their navigators. With no ``--radius``, the unit goes by whole cells.

    Attributes:
        navs: The navigator of each map, by name. A lone map's name is empty.
        across: The navigator across all the maps, or None for a lone map.
        doors: The links between the maps.
    """

    def __init__(self, source: str, arguments: argparse.Namespace) -> None:
        self.source, self.radius = source, getattr(arguments, "radius", None)
        self.body = _BY_CELLS if self.radius is None else disc_of(self.radius, "--radius")
        self.across: MapSetNavigator | None = None
        self.doors: tuple[Link, ...] = ()
        self.navs: dict[str, Navigator]
        if holds_maps(source):
            self.across = across = maps_from_arguments(source, arguments)
            self.navs, self.doors = {name: across[name] for name in across.maps}, across.maps.links
        else:
            grid = grid_from_arguments(source, arguments)
            self.navs = {"": navigator_from_arguments(grid, arguments)}
        self.maps: Maps = (
            internals(self.across) if self.across else LoneMap(internals(self.navs[""]))
        )

    def grid(self, name: str) -> TiledGrid:
        grid = self.navs[name].grid
        assert isinstance(grid, TiledGrid)
        return grid

    def place(self, text: str, what: str) -> TypedPlace:
        if self.across is None:
            return place_on(self.grid(""), text, what)
        return place_among(self.across.maps, text, what)

    def explain(self, start: TypedPlace, goal: TypedPlace) -> Explanation:
        return diagnose(self.maps, self.body, self._site(start), self._site(goal))

    def advice(self, start: TypedPlace, goal: TypedPlace) -> str | None:
        """Return a hint if there is no path by cells, but an agent can pass the true outlines."""
        if self.radius is not None or self.navs[start.map].size > 1:
            return None
        radius = radius_for_doors(internals(self.grid(start.map)), 1)
        ends = Site(start.map, start.point), Site(goal.map, goal.point)
        why = diagnose(self.maps, disc_of(radius), *ends)
        if why.reason not in (Reason.ON_ITS_WAY, Reason.TOO_NARROW):
            return None
        radius = radius if why.width is None else why.width / 2
        return f"That is by whole cells. An agent has a way: try --radius {radius:g}."

    def _site(self, place: TypedPlace) -> Site:
        by_cells = self.navs[place.map].geometry.center_of(place.cell)
        return Site(place.map, by_cells if self.radius is None else place.point)


def data_of(why: Explanation) -> dict[str, Any]:
    """Return an explanation as JSON."""
    keys = "reason", "sentence", "point", "map", "width"
    return {key: getattr(why, key) for key in keys}
