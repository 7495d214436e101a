"""Finds the objects that name a map with ``link_map``, and an object there with ``link_to``."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import PureWindowsPath
from typing import NamedTuple

from navmesh_grid.errors import MapError, NoSuchObjectError
from navmesh_grid.grid import NavGrid
from navmesh_grid.maps.doors import Place
from navmesh_grid.phrases import quote
from navmesh_grid.tiled import MapObject, TiledGrid
from navmesh_grid.tiled.links import duration_of, is_one_way, terrain_of
from navmesh_grid.tiled.read.tilesets import object_label
from navmesh_grid.tiled.select.selectors import nearest
from navmesh_grid.tiled.select.values import lookup, to_cost

MAP_SUFFIXES = (".tmx", ".tmj", ".json")


class MarkedDoor(NamedTuple):
    """A link to make. Its cost is None if the map gives none."""

    a: Place
    b: Place
    cost: float | None
    one_way: bool
    duration: float
    terrain: str | None


def door_objects(grid: NavGrid) -> list[MapObject]:
    """Return a map's objects that lead to another map."""
    return grid.objects.having("linkmap") if isinstance(grid, TiledGrid) else []


def marked_doors(grids: Mapping[str, NavGrid], missing_ok: bool) -> Iterator[MarkedDoor]:
    """Yield the doors of all maps. Two that lead to each other are merged, if they agree."""
    doors = {
        (door.a, door.b): door
        for name, grid in grids.items()
        for item in door_objects(grid)
        if (door := _read(name, item, grids, missing_ok))
    }
    for (a, b), door in doors.items():
        back = doors.get((b, a))
        if back is None:
            yield door
            continue
        there, home = _filled_in(door, back), _filled_in(back, door)
        if there != home._replace(a=a, b=b):
            yield there._replace(one_way=True)
        elif a < b:
            yield there


def _filled_in(door: MarkedDoor, back: MarkedDoor) -> MarkedDoor:
    """Return a two-way door, with any missing values taken from the door that leads back."""
    cost, duration = door.cost or back.cost, door.duration or back.duration
    return MarkedDoor(door.a, door.b, cost, False, duration, door.terrain or back.terrain)


def _read(
    name: str, item: MapObject, grids: Mapping[str, NavGrid], missing_ok: bool
) -> MarkedDoor | None:
    scopes = (item.properties,)
    where = f"map {quote(name)}, layer {quote(item.layer)}, {object_label(item.id, item.name)}"
    typed, target = (
        str((lookup(scopes, (key,)) or ("", ""))[1]).strip() for key in ("linkmap", "linkto")
    )
    if (other := _map_named(typed, grids)) is None:
        if missing_ok:
            return None
        raise MapError(
            f"{where}: link_map is {quote(typed)}, and there is no such map. The nearest are "
            f"{nearest(typed, grids)}. To load only some maps, pass missing_ok=True."
        )
    far = grids[other]
    if not target:
        raise MapError(f"{where}: it has link_map, but no link_to to name an object on that map.")
    if not isinstance(far, TiledGrid):
        raise MapError(f"{where}: link_to is {quote(target)}, but {quote(other)} has no objects.")
    try:
        a, b = (name, item.cell), (other, far.objects[target].cell)
    except NoSuchObjectError as error:
        raise MapError(f"{where}: link_to fails on map {quote(other)}: {error}") from None
    for end, cell in (a, b):
        if cell not in grids[end]:
            raise MapError(
                f"{where}: the end of its door on {quote(end)} is off the map, at {cell}."
            )
    priced = lookup(scopes, ("linkcost",))
    cost = to_cost(*priced, where, wall_ok=False) if priced else None
    door = MarkedDoor(
        a, b, cost, is_one_way(scopes, where), duration_of(scopes, where), terrain_of(scopes, where)
    )
    return None if a == b else door


def _map_named(typed: str, grids: Mapping[str, NavGrid]) -> str | None:
    """Return the map that a name means. The name may be in any case, or be a file's path."""
    file = PureWindowsPath(typed)
    stem = file.stem if file.suffix.lower() in MAP_SUFFIXES else file.name
    exact = [name for name in (typed, stem) if name in grids]
    alike = (name for name in grids if name.casefold() == stem.casefold())
    return next(iter(exact or alike), None)
