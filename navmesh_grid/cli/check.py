"""The check command: can every named object be stood on, and reached from every other?

And is there any place that can be entered and never left?
"""

from __future__ import annotations

import argparse
import glob
import os
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from navmesh_grid import (
    Cell,
    Link,
    MapError,
    MapObject,
    NavigationError,
    Navigator,
    Reason,
    TiledGrid,
)
from navmesh_grid.cli.game import Game, data_of
from navmesh_grid.cli.options import describe_error
from navmesh_grid.cli.outcome import Outcome, Status
from navmesh_grid.cli.places import TypedPlace
from navmesh_grid.cli.reach import Area, Reach
from navmesh_grid.maps.doors import Seam
from navmesh_grid.maps.marked_doors import door_objects
from navmesh_grid.phrases import count, quote
from navmesh_grid.tiled.read.tilesets import object_label


class _Stop(NamedTuple):
    """A place that units must be able to get to.

    Attributes:
        areas: The regions that the place touches. There are none if it is all wall.
    """

    place: TypedPlace
    item: MapObject
    areas: list[Area]


def check(arguments: argparse.Namespace) -> Outcome:
    results: list[dict[str, Any]] = []
    lines, errors = [], []
    for name in _expand(arguments.maps):
        try:
            game = Game(name, arguments)
            items = _chosen(game.navs, name, arguments)
            problems = list(_problems(game, items))
        except NavigationError as error:
            message = describe_error(error)
            errors.append(message if isinstance(error, MapError) else f"{name}: {message}")
            results.append({"map": name, "ok": False, "error": errors[-1]})
            continue
        slips = list(_slips(game.navs))
        results.append(
            {
                "map": name,
                "ok": not problems,
                "checked": len(items),
                "problems": problems,
                "slips": slips,
            }
        )
        lines += [f"{name}: {slip}" for slip in slips]
        for problem in problems:
            lines.append(f"{name}: {problem['message']}")
            lines += [f"  {problem['why']['sentence']}"] if "why" in problem else []
        verdict = count(len(problems), "problem") if problems else "ok"
        lines.append(f"{name}: {verdict}, {count(len(items), 'object')} checked")
    passed = all(result["ok"] for result in results)
    status = Status.ERROR if errors else Status.OK if passed else Status.FAILED
    return Outcome({"ok": passed, "maps": results}, lines, status, errors)


def _slips(navs: dict[str, Navigator]) -> Iterator[str]:
    """Yield the likely misspellings. They fail no check, since the spelling may be intended."""
    for name, nav in navs.items():
        if isinstance(nav.grid, TiledGrid):
            yield from (
                f"map {quote(name)}, " * bool(name) + line for line in nav.grid.report.slips
            )


def _expand(names: list[str]) -> Iterator[str]:
    """Expand wildcards, which the shells of Windows leave to the program."""
    for name in names:
        yield from [name] if os.path.exists(name) else sorted(glob.glob(name)) or [name]


def _chosen(
    navs: dict[str, Navigator], name: str, arguments: argparse.Namespace
) -> list[tuple[str, MapObject]]:
    objects = {
        each: nav.grid.objects for each, nav in navs.items() if isinstance(nav.grid, TiledGrid)
    }
    items = [(each, item) for each, listed in objects.items() for item in listed]

    def matching(pattern: str) -> set[int]:
        finds = [listed.find for listed in objects.values()]
        found = (find(pattern) + find(class_=pattern) + find(layer=pattern) for find in finds)
        return {id(item) for each in found for item in each}

    wanted = set() if arguments.only else {id(item) for _, item in items if item.name}
    for pattern in arguments.only:
        if not (found := matching(pattern)) and not arguments.missing_ok:
            raise MapError(
                f"{name}: --only {quote(pattern)} matches no object. "
                "If some maps lack it, pass --missing-ok."
            )
        wanted |= found
    wanted = wanted.difference(*map(matching, arguments.ignore))
    return [
        (each, item)
        for each, item in items
        if id(item) in wanted and not item.is_wall and item.shape != "text"
    ]


def _problems(game: Game, items: list[tuple[str, MapObject]]) -> Iterator[dict[str, Any]]:
    reach = Reach(game)
    stops = [stop for name, item in items for stop in _stops(name, game.navs[name], reach, item)]
    groups = [dict.fromkeys(map(reach.group_of, stop.areas)) for stop in stops]
    # The group with the most stops is the main one. Stops outside that group get the blame.
    votes = Counter(group for touched in groups for group in touched)
    main = max(votes, key=votes.__getitem__, default=None)
    hub = next((stop for stop, touched in zip(stops, groups, strict=True) if main in touched), None)
    for stop, touched in zip(stops, groups, strict=True):
        if main not in touched:
            yield _cut_off(
                game, stop, hub, any(main in reach.reached_from(at) for at in stop.areas)
            )
    yield from _dead_doors(reach, game.doors)
    blamed = {area for stop in stops for area in stop.areas}
    yield from _traps(game.navs, reach, main, blamed)


def _cut_off(game: Game, stop: _Stop, hub: _Stop | None, can_leave: bool) -> dict[str, Any]:
    """Return the problem of a stop that is not joined both ways to the hub."""
    (name, cell, _), item = stop.place, stop.item
    ends = (hub or stop).place, stop.place
    why = game.explain(*ends[:: 1 if can_leave or not stop.areas else -1])
    is_in_nook = not stop.areas and game.radius is not None and why.reason is Reason.TOO_NARROW
    if hub is None and is_in_nook:
        kind, fault = "unreachable", "has too little room round it"
    elif hub is None or not (stop.areas or is_in_nook):
        kind = "in_wall" if cell in game.grid(name) else "off_map"
        fault = "stands in a wall" if kind == "in_wall" else "is off the map"
    else:
        kind, other = "unreachable", object_label(hub.item.id, hub.item.name) + _on(hub.place.map)
        fault = (
            f"cannot be reached from {other}"
            if can_leave or is_in_nook
            else f"cannot reach {other}"
        )
    about: dict[str, Any] = {"kind": kind, "id": item.id, "name": item.name, "layer": item.layer}
    if kind != "off_map" and why.reason is not Reason.ON_ITS_WAY:
        about["why"] = data_of(why)
    message = f"{object_label(item.id, item.name)} at {cell}{_on(name)} {fault}"
    return _problem(about, name, cell, message)


def _dead_doors(reach: Reach, doors: tuple[Link, ...]) -> Iterator[dict[str, Any]]:
    ends = (end for door in doors if not isinstance(door, Seam) for end in (door.a, door.b))
    for name, cell in dict.fromkeys(ends):
        if not reach.area_at(name, cell)[1]:
            message = f"a door at {cell}{_on(name)} is in a wall, so nobody can take it"
            yield _problem({"kind": "door_in_wall"}, name, cell, message)


def _traps(
    navs: dict[str, Navigator], reach: Reach, main: Area | None, blamed: set[Area]
) -> Iterator[dict[str, Any]]:
    """Report the traps, except those that hold an object which has been reported already.

    A lone map's doors count as ways out. If no object shows where the game is played, ground that
    makes up most of the floor is taken to be that place, and so is not a trap.
    """
    by_cell = {name: regions.by_cell for name, regions in reach.regions.items()}
    floor = sum(int(np.count_nonzero(labels)) for labels in by_cell.values())
    if lone := navs.get(""):
        cells = (item.cell for item in door_objects(lone.grid) if item.cell in lone.grid)
        blamed = blamed | {reach.area_at("", cell) for cell in cells}
    for areas in reach.traps(main, blamed):
        size = sum(int(np.count_nonzero(by_cell[name] == label)) for name, label in areas)
        if not size or (main is None and size > floor / 2):
            continue
        name, label = next(area for area in areas if (by_cell[area[0]] == area[1]).any())
        y, x = np.argwhere(by_cell[name] == label)[0].tolist()
        cell = x + navs[name].grid.origin[0], y + navs[name].grid.origin[1]
        message = f"{count(size, 'cell')} from {cell}{_on(name)} can be entered and never left"
        yield _problem({"kind": "trap", "cells": size}, name, cell, message)


def _problem(about: dict[str, Any], name: str, cell: Cell, message: str) -> dict[str, Any]:
    return {**about, **({"on_map": name} if name else {}), "cell": cell, "message": message}


def _on(name: str) -> str:
    return f" on {quote(name)}" if name else ""


def _stops(name: str, nav: Navigator, reach: Reach, item: MapObject) -> Iterator[_Stop]:
    """Yield a stop for each corner of a polyline, or a single stop for any other object."""
    grid, regions, is_route = nav.grid, reach.regions[name], item.shape == "polyline"
    corners = {grid.cell_at(point): point for point in item.points} if is_route else {}
    for cell, point in (corners or {item.cell: item.position}).items():
        place = TypedPlace(name, cell, point)
        labels = {regions.at(place)}
        if not is_route and item.shape != "tile" and len(item.points) > 2:
            x, y = (_inside(nav, item) - grid.origin).T
            labels.update(regions.by_cell[y, x].tolist())
        yield _Stop(place, item, [(name, label) for label in sorted(labels) if label])


def _inside(nav: Navigator, item: MapObject) -> NDArray[Any]:
    """Return the cells whose centres a drawn area holds. A zone is fine if any of it is open."""
    import shapely

    geometry, area = nav.grid.geometry, shapely.Polygon(item.points)
    xs, ys = geometry.window(*area.bounds)
    cells = np.stack(np.meshgrid(np.array(xs, np.int64), np.array(ys, np.int64)), -1).reshape(-1, 2)
    return np.asarray(cells[shapely.contains_xy(area, *geometry.centers_of(cells).T)])
