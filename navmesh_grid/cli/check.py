"""The check command: can every named object be stood on, and reached from every other?"""

from __future__ import annotations

import argparse
import glob
import os
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from navmesh_grid import Cell, MapError, MapObject, NavigationError, Navigator, TiledGrid
from navmesh_grid.cli.options import describe_error, grid_from_arguments, navigator_from_arguments
from navmesh_grid.cli.outcome import Outcome, Status
from navmesh_grid.tiled.read.node import count, quote
from navmesh_grid.tiled.read.tilesets import object_label


class _Stop(NamedTuple):
    """A place that units must be able to get to.

    Attributes:
        cell: Where it is.
        footholds: A cell of it in each region that it touches; none if it is all wall.
    """

    item: MapObject
    cell: Cell
    footholds: dict[int, Cell]


def check(arguments: argparse.Namespace) -> Outcome:
    results: list[dict[str, Any]] = []
    lines, errors = [], []
    for name in _expand(arguments.maps):
        try:
            grid = grid_from_arguments(name, arguments)
            items = _chosen(grid, name, arguments)
            problems = list(_problems(navigator_from_arguments(grid, arguments), items))
        except NavigationError as error:
            message = describe_error(error)
            errors.append(message if isinstance(error, MapError) else f"{name}: {message}")
            results.append({"map": name, "ok": False, "error": errors[-1]})
            continue
        results.append(
            {"map": name, "ok": not problems, "checked": len(items), "problems": problems}
        )
        lines += [f"{name}: {problem['message']}" for problem in problems]
        verdict = count(len(problems), "problem") if problems else "ok"
        lines.append(f"{name}: {verdict}, {count(len(items), 'object')} checked")
    passed = all(result["ok"] for result in results)
    status = Status.ERROR if errors else Status.OK if passed else Status.FAILED
    return Outcome({"ok": passed, "maps": results}, lines, status, errors)


def _expand(names: list[str]) -> Iterator[str]:
    """Expand wildcards, which the shells of Windows leave to the program."""
    for name in names:
        yield from [name] if os.path.exists(name) else sorted(glob.glob(name)) or [name]


def _chosen(grid: TiledGrid, name: str, arguments: argparse.Namespace) -> list[MapObject]:
    def matching(pattern: str) -> set[int]:
        find = grid.objects.find
        return set(map(id, find(pattern) + find(class_=pattern) + find(layer=pattern)))

    wanted = set() if arguments.only else {id(item) for item in grid.objects if item.name}
    for pattern in arguments.only:
        if not (found := matching(pattern)) and not arguments.missing_ok:
            raise MapError(
                f"{name}: --only {quote(pattern)} matches no object. "
                "If some maps lack it, pass --missing-ok."
            )
        wanted |= found
    wanted = wanted.difference(*map(matching, arguments.ignore))
    return [
        item
        for item in grid.objects
        if id(item) in wanted and not item.is_wall and item.shape != "text"
    ]


def _problems(nav: Navigator, items: list[MapObject]) -> Iterator[dict[str, Any]]:
    labels = nav.regions()
    stops = [stop for item in items for stop in _stops(nav, labels, item)]
    group_of = _groups(nav, stops)
    groups = [{group_of[region] for region in stop.footholds} for stop in stops]
    # Blame the few that are cut off from the many.
    votes = Counter(group for touched in groups for group in touched)
    main = max(votes, key=votes.__getitem__, default=0)
    hub = next((stop for stop, touched in zip(stops, groups, strict=True) if main in touched), None)
    for stop, touched in zip(stops, groups, strict=True):
        if main in touched:
            continue
        if hub is None or not touched:
            kind = "in_wall" if stop.cell in nav.grid else "off_map"
            fault = "stands in a wall" if kind == "in_wall" else "is off the map"
        else:
            kind, other = "unreachable", object_label(hub.item.id, hub.item.name)
            there = next(cell for label, cell in hub.footholds.items() if group_of[label] == main)
            can_leave = any(nav.connected(cell, there) for cell in stop.footholds.values())
            fault = f"cannot be reached from {other}" if can_leave else f"cannot reach {other}"
        item = stop.item
        yield {
            "kind": kind,
            "id": item.id,
            "name": item.name,
            "layer": item.layer,
            "cell": stop.cell,
            "message": f"{object_label(item.id, item.name)} at {stop.cell} {fault}",
        }


def _stops(nav: Navigator, labels: NDArray[Any], item: MapObject) -> Iterator[_Stop]:
    """Yield each corner of a route, or the one place that any other object is."""
    grid = nav.grid
    is_route = item.shape == "polyline"
    for cell in dict.fromkeys(map(grid.cell_at, item.points)) if is_route else [item.cell]:
        cells = np.array([cell] if cell in grid else [], np.int64).reshape(-1, 2)
        if not is_route and item.shape != "tile" and len(item.points) > 2:
            cells = np.vstack([cells, _inside(nav, item)])
        x, y = (cells - grid.origin).T
        found, first = np.unique(labels[y, x], return_index=True)
        pairs = zip(found.tolist(), cells[first].tolist(), strict=True)
        yield _Stop(item, cell, {label: (at[0], at[1]) for label, at in pairs if label})


def _inside(nav: Navigator, item: MapObject) -> NDArray[Any]:
    """Return the cells whose centres a drawn area holds. A zone is fine if any of it is open."""
    import shapely

    geometry, area = nav.grid.geometry, shapely.Polygon(item.points)
    xs, ys = geometry.window(*area.bounds)
    cells = np.stack(np.meshgrid(np.array(xs, np.int64), np.array(ys, np.int64)), -1).reshape(-1, 2)
    return np.asarray(cells[shapely.contains_xy(area, *geometry.centers_of(cells).T)])


def _groups(nav: Navigator, stops: list[_Stop]) -> dict[int, int]:
    """Return for each region that has a stop the first region that links join to it both ways."""
    cells = {label: cell for stop in stops for label, cell in stop.footholds.items()}
    group_of: dict[int, int] = {}
    firsts: list[int] = []
    for label, cell in cells.items():
        joined = (
            first
            for first in (firsts if nav.grid.links else ())
            if nav.connected(cell, cells[first]) and nav.connected(cells[first], cell)
        )
        group_of[label] = next(joined, label)
        if group_of[label] == label:
            firsts.append(label)
    return group_of
