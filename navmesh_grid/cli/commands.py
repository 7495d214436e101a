"""The commands that look at maps, or at one route: info, path and render."""

from __future__ import annotations

import argparse
import dataclasses
import math
import pathlib
import re
import textwrap
from typing import Any

from navmesh_grid import Cell, InvalidValueError, MapSet, Navigator, Path, TiledGrid
from navmesh_grid.cli.options import (
    grid_from_arguments,
    maps_from_arguments,
    navigator_from_arguments,
)
from navmesh_grid.cli.outcome import Outcome, Status
from navmesh_grid.cli.survey import Survey
from navmesh_grid.maps.load import holds_maps
from navmesh_grid.tiled.read.node import count, quote

_LISTED_REGIONS = 10


def info(arguments: argparse.Namespace) -> Outcome:
    if not holds_maps(arguments.map):
        grid = grid_from_arguments(arguments.map, arguments)
        return _info_of(arguments.map, grid, navigator_from_arguments(grid, arguments))
    nav = maps_from_arguments(arguments.map, arguments)
    each_map = [
        _info_of(name, grid, nav[name])
        for name, grid in nav.maps.items()
        if isinstance(grid, TiledGrid)
    ]
    lines = [f"{arguments.map}: {count(len(each_map), 'map')}"]
    lines += [line for each in each_map for line in ("", *each.lines)]
    return Outcome({"map": arguments.map, "maps": [each.data for each in each_map]}, lines)


def _info_of(name: str, grid: TiledGrid, nav: Navigator) -> Outcome:
    survey = Survey(nav)
    geometry, regions = grid.geometry, survey.regions
    start = "" if grid.origin == (0, 0) else f" from {grid.origin}"
    lines = [
        f"{name}: {grid.width} x {grid.height} cells{start}, {geometry.orientation}, "
        + count(len(grid.objects), "object"),
        str(grid.report),
        "Terrains:",
    ]
    for terrain, cost, cells in survey.grounds:
        price = "wall" if cost == math.inf else f"cost {cost:g}"
        lines.append(f"  {quote(terrain)}: {price}, {count(cells, 'cell')}")
    lines.append(f"Regions: {len(regions):,}" + ", not counting links" * bool(grid.links))
    lines += [
        f"  {count(each.cells, 'cell')} around {each.cell}" for each in regions[:_LISTED_REGIONS]
    ]
    if len(regions) > _LISTED_REGIONS:
        lines.append(f"  and {len(regions) - _LISTED_REGIONS:,} more")
    data = {
        "map": name,
        "width": grid.width,
        "height": grid.height,
        "origin": grid.origin,
        "orientation": geometry.orientation,
        "cell_size": geometry.cell_size,
        "objects": len(grid.objects),
        "report": dataclasses.asdict(grid.report, dict_factory=_finite),
        "terrains": [_finite(each._asdict().items()) for each in survey.grounds],
        "regions": [{"cells": each.cells, "cell": each.cell} for each in regions],
    }
    return Outcome(data, lines)


def path(arguments: argparse.Namespace) -> Outcome:
    if holds_maps(arguments.map):
        return _path_across_maps(arguments)
    grid = grid_from_arguments(arguments.map, arguments)
    nav = navigator_from_arguments(grid, arguments)
    found, outcome = _route(grid, nav, arguments.start, arguments.goal, arguments.closest)
    if found is None:
        return outcome
    return outcome._replace(lines=[*outcome.lines, *_listed(found)])


def _path_across_maps(arguments: argparse.Namespace) -> Outcome:
    if arguments.closest:
        raise InvalidValueError("--closest is for one map; leave it out for a folder or a world.")
    nav = maps_from_arguments(arguments.map, arguments)
    start, goal = (
        _place_among(nav.maps, getattr(arguments, end), end) for end in ("start", "goal")
    )
    route, ends = nav.find_route(start, goal), f"{start[0]} {start[1]} to {goal[0]} {goal[1]}"
    legs = [
        {
            "map": name,
            "cost": leg.cost,
            "cells": leg.cells,
            "points": leg.points,
            "links": leg.links,
        }
        for name, leg in (route.legs if route else ())
    ]
    data = {"start": start, "goal": goal, "reached": bool(route), "cost": route and route.cost}
    if route is None:
        return Outcome({**data, "legs": legs}, [f"no path from {ends}"], Status.FAILED)
    lines = [f"{ends}: cost {route.cost:g}, {count(len(route.links), 'door')}"]
    lines += [line for name, leg in route.legs for line in _listed(leg, f"{name}: ")]
    return Outcome({**data, "legs": legs}, lines)


def _listed(found: Path, heading: str = "") -> list[str]:
    steps = [f"{'=> ' * (i - 1 in found.links)}{x},{y}" for i, (x, y) in enumerate(found.cells)]
    return textwrap.wrap(heading + " ".join(steps), 100, break_on_hyphens=False)


def _place_among(maps: MapSet, text: str, what: str) -> tuple[str, Cell]:
    """Return the place that ``MAP:PLACE`` stands for, or a name that only one map has."""
    grids = {name: grid for name, grid in maps.items() if isinstance(grid, TiledGrid)}
    names = [name for name, grid in grids.items() if grid.objects.get(text)]
    name, colon, place = text.partition(":")
    if colon and (name.strip() in maps or not names):
        maps[name.strip()]  # Raises an error that lists the names.
        return name.strip(), _place(grids[name.strip()], place, what)
    if len(names) != 1:
        why = f", which names an object on {count(len(names), 'map')}" if names else ""
        raise InvalidValueError(
            f"{what} is {quote(text)}{why}; say which map, as in "
            f"{next(iter(names or maps))}:{text}."
        )
    return names[0], _place(grids[names[0]], text, what)


def render(arguments: argparse.Namespace) -> Outcome:
    from navmesh_grid.cli.picture import draw_map, open_backdrop

    output = pathlib.Path(arguments.output)
    if output.suffix.lower() != ".png":
        raise InvalidValueError(f"the output is {quote(arguments.output)}; it must end in .png.")
    if holds_maps(arguments.map):
        raise InvalidValueError(f"{arguments.map}: render draws one map; name one of its maps.")
    backdrop = None if arguments.over is None else open_backdrop(arguments.over)
    if backdrop and output.exists() and output.samefile(arguments.over):
        raise InvalidValueError("the output is the picture given to --over; name another file.")
    grid = grid_from_arguments(arguments.map, arguments)
    nav = navigator_from_arguments(grid, arguments)
    found, outcome = None, Outcome({}, [])
    if arguments.path:
        found, outcome = _route(grid, nav, arguments.path[0], arguments.path[1], closest=False)
    picture = draw_map(
        Survey(nav),
        grid.objects,
        found,
        zoom=arguments.zoom,
        backdrop=backdrop,
        legend=not arguments.no_legend,
    )
    try:
        picture.save(output)
    except OSError as error:
        raise InvalidValueError(f"{output} cannot be written: {error.strerror}.") from None
    data = {"output": str(output), "size": picture.size, "path": outcome.data or None}
    wrote = f"wrote {output}, {picture.width} x {picture.height} pixels"
    return Outcome(data, [*outcome.lines, wrote], outcome.status)


def _route(
    grid: TiledGrid, nav: Navigator, start_text: str, goal_text: str, closest: bool
) -> tuple[Path | None, Outcome]:
    """Find a route between two places as typed, and sum it up in a line."""
    start, goal = _place(grid, start_text, "start"), _place(grid, goal_text, "goal")
    found = nav.find_path(start, goal, closest=closest)
    data: dict[str, Any] = {"start": start, "goal": goal, "reached": bool(found and found.reached)}
    if found is None:
        blocked = not nav.regions()[goal[1] - grid.origin[1], goal[0] - grid.origin[0]]
        cause = "the unit cannot stand at the goal" if blocked else "they are not connected"
        data |= {"cost": None, "cells": [], "points": [], "links": []}
        data["summary"] = f"no path from {start} to {goal}: {cause}"
        return None, Outcome(data, [data["summary"]], Status.FAILED)
    data |= {"cost": found.cost, "cells": found.cells, "points": found.points, "links": found.links}
    end = f"{goal}" if found.reached else f"{found.cells[-1]}, the closest to {goal}"
    data["summary"] = line = (
        f"{start} to {end}: cost {found.cost:g}, {count(len(found) - 1, 'step')}"
    )
    return found, Outcome(data, [line], Status.OK if found.reached else Status.FAILED)


def _place(grid: TiledGrid, text: str, what: str) -> Cell:
    """Return the cell that ``X,Y`` or an object's name stands for."""
    if typed := re.fullmatch(r"\s*\(?\s*([-+]?\d{1,18})\s*,\s*([-+]?\d{1,18})\s*\)?\s*", text):
        cell = int(typed[1]), int(typed[2])
    elif re.fullmatch(r"[-+\d.,;\s]+", text) and not grid.objects.get(text):
        raise InvalidValueError(f"{what} is {quote(text)}; a cell is two whole numbers, as X,Y.")
    else:
        cell = grid.objects[text].cell
    return grid.geometry.check_cell(cell, what, "Cells are counted in tiles, not pixels.")


def _finite(pairs: Any) -> dict[str, Any]:
    """Return pairs as a dict for JSON, which has no infinity: a wall's cost becomes null."""
    return {key: None if value == math.inf else value for key, value in pairs}
