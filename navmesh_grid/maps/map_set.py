"""MapSet: named grids, and the links between them."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Mapping
from typing import Any, Self

from navmesh_grid.checks import as_point, describe
from navmesh_grid.errors import InvalidTypeError, InvalidValueError, NoSuchObjectError
from navmesh_grid.explanations.tracing import Site
from navmesh_grid.geometry import Cell
from navmesh_grid.grid import GridLayers, Link, NavGrid
from navmesh_grid.grid.handles import checked_link
from navmesh_grid.maps.doors import Doors, Place
from navmesh_grid.maps.marked_doors import marked_doors
from navmesh_grid.strict import Strict, internals
from navmesh_grid.tiled import MapObject, TiledGrid
from navmesh_grid.tiled.select.selectors import nearest

__all__ = ["MapSet"]


class MapSet(Strict, Mapping[str, NavGrid]):
    """The maps of a game. ``maps["inn"]`` is a grid. Each map has its own cells and world points.

    Any doors between these maps that you marked in Tiled become links at once.

    Args:
        maps: The grids, by name.

    Examples:
        >>> maps = MapSet({"town": NavGrid([[1, 1]]), "inn": NavGrid([[1]])})
        >>> maps.add_link(("town", (1, 0)), ("inn", (0, 0)))
        <Link ('town', (1, 0)) <-> ('inn', (0, 0)), cost 1>
    """

    _advice = "Edit its grids, or join them with add_link."
    __eq__, __hash__ = object.__eq__, object.__hash__

    def __init__(self, maps: Mapping[str, NavGrid]) -> None:
        if not isinstance(maps, Mapping):
            raise InvalidTypeError(
                f"maps is {describe(maps)}; it must map names to grids. To load files, use "
                "load_tiled_maps."
            )
        if not maps:
            raise InvalidValueError("maps is empty; a MapSet needs at least one map.")
        for name, grid in maps.items():
            if not (isinstance(name, str) and isinstance(grid, NavGrid)):
                raise InvalidTypeError(
                    f"maps has {name!r}: {describe(grid)}; each key must be a map's name, and each "
                    "value a grid."
                )
        self._grids, self._doors = dict(maps), Doors()
        for a, b, cost, one_way, duration, terrain in marked_doors(self._grids, missing_ok=True):
            # A door within one map is a link on its grid, which another set may already have made.
            if a[0] == b[0] and any((at.a, at.b) == (a[1], b[1]) for at in self[a[0]].links):
                continue
            self.add_link(a, b, cost=cost or 1, one_way=one_way, duration=duration, terrain=terrain)

    @property
    def links(self) -> tuple[Link[Place], ...]:
        """The links between two maps, oldest first."""
        return tuple(self._doors.links)

    @property
    def version(self) -> int:
        """A number that grows each time a map changes, or a link between the maps changes."""
        return self._doors.version + sum([grid.version for grid in self._grids.values()])

    @property
    def _internals(self) -> Doors:
        return self._doors

    def add_link(
        self,
        a: Place,
        b: Place,
        *,
        cost: float = 1,
        one_way: bool = False,
        duration: float = 0,
        terrain: str | None = None,
    ) -> Link[Place] | Link[Cell]:
        """Join two places with a link. Each place is a (map name, cell) pair.

        The other arguments are the same as for `NavGrid.add_link`.
        """
        a, b = check_place(self, a, "link end"), check_place(self, b, "link end")
        if a[0] == b[0]:
            return self[a[0]].add_link(
                a[1], b[1], cost=cost, one_way=one_way, duration=duration, terrain=terrain
            )
        link = checked_link(self._doors, a, b, cost, one_way, duration, terrain)
        if terrain is not None:
            self[a[0]].add_terrain(terrain)
        self._doors.add(link)
        return link

    def __getitem__(self, name: str) -> NavGrid:
        if not (isinstance(name, str) and name in self._grids):
            known = nearest(str(name), self._grids)
            raise NoSuchObjectError(f"no map is named {name!r}. The nearest are {known}.")
        return self._grids[name]

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name in self._grids

    def __iter__(self) -> Iterator[str]:
        return iter(self._grids)

    def __len__(self) -> int:
        return len(self._grids)

    def __copy__(self) -> Self:
        """As with a grid, a copy shares nothing."""
        return copy.deepcopy(self)

    def __repr__(self) -> str:
        return f"<MapSet: {len(self)} maps, {len(self._doors.links)} links>"


def check_place(maps: MapSet, place: Any, what: str) -> Place:
    """Return a place on one of the maps, or raise."""
    if not (isinstance(place, tuple | list) and len(place) == 2 and isinstance(place[0], str)):
        raise InvalidTypeError(
            f"{what} is {describe(place)}; it must be a map's name and a cell, such as "
            f"({next(iter(maps))!r}, (0, 0))."
        )
    name, cell = place
    return name, maps[name].geometry.check_cell(cell, f"on {name!r}, {what}")


def check_site(maps: MapSet, site: Any, what: str) -> Site:
    """Return a world point on one of the maps, or raise."""
    if not (isinstance(site, tuple | list) and len(site) == 2 and isinstance(site[0], str)):
        raise InvalidTypeError(
            f"{what} is {describe(site)}; it must be a map's name and a world point, such as "
            f"({next(iter(maps))!r}, (48.0, 80.0))."
        )
    maps[site[0]]  # Raises an error that lists the names.
    return Site(site[0], as_point(site[1], what))


def map_of(maps: MapSet, item: Any) -> str | None:
    """Return the one map that has a `MapObject`, if there is one."""
    if not isinstance(item, MapObject):
        return None
    tiled = ((name, grid) for name, grid in maps.items() if isinstance(grid, TiledGrid))
    names = [name for name, grid in tiled if any(each is item for each in grid.objects)]
    return names[0] if len(names) == 1 else None


def layers_knowing(maps: MapSet, name: str, terrain: Any) -> GridLayers:
    """Return the layers of any map that has a terrain, or else those of the named map."""
    known = (grid for grid in maps.values() if terrain in internals(grid).names)
    return internals(next(known, maps[name]))
