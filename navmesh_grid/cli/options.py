"""The loader's and the navigator's options as command-line flags."""

from __future__ import annotations

import argparse
import math
import os
import re
from typing import Any

from navmesh_grid import Algorithm, Diagonals, NavGrid, NavigationError, Navigator, Point
from navmesh_grid.maps import MapSetNavigator, load_tiled_maps
from navmesh_grid.tiled import TiledGrid, load_tiled
from navmesh_grid.tiled.rasterise.raster import Coverage

# The advice in an error names Python's arguments. These say the same with flags.
_ADVICE = {
    r"load_tiled\(\.\.\., walls=\[(.*)\]\), or pass walls=\[\]": r"--walls \1, or pass --no-walls",
    r"missing_ok=True": "--missing-ok",
    r", or list them all with grid\.objects\.find\(name\)": ", or give a cell as X,Y",
}


def add_loader_arguments(parser: argparse.ArgumentParser) -> None:
    """Add a flag for each option of `load_tiled`. The caller adds the argument for the map."""
    group = parser.add_argument_group(
        "reading the map",
        "A SELECTOR is kind:pattern, such as layer:Walls. The kinds are layer, class, name, "
        "property, tile, terrain, shapes, base and empty. Repeat a flag to give several.",
    )
    walls = group.add_mutually_exclusive_group()
    walls.add_argument(
        "--walls", action="append", metavar="SELECTOR", help="what blocks, in place of the defaults"
    )
    walls.add_argument("--no-walls", action="store_true", help="nothing blocks")
    group.add_argument(
        "--walkable",
        action="append",
        default=[],
        metavar="SELECTOR",
        help="what opens the walls beneath it",
    )
    group.add_argument(
        "--costs",
        "--cost",
        action="append",
        default=[],
        type=_priced,
        metavar="SELECTOR=COST",
        help="a cost in place of the map's; inf is a wall",
    )
    group.add_argument(
        "--coverage",
        choices=[choice.value for choice in Coverage],
        default="any",
        help="how much of a cell a shape must cover (default: any)",
    )
    group.add_argument(
        "--subdivide", type=int, default=1, metavar="N", help="split each tile into N x N cells"
    )
    group.add_argument("--missing-ok", action="store_true", help="let a selector pick nothing")
    group.add_argument("--project", metavar="FILE", help="a .tiled-project, for class defaults")
    group.add_argument("--scaling", type=float, metavar="S", help="world units per pixel")
    group.add_argument(
        "--offset", type=_point, metavar="X,Y", help="the world point of the bottom-left corner"
    )


def grid_from_arguments(source: str | os.PathLike[str], arguments: argparse.Namespace) -> TiledGrid:
    """Load a map with the flags that `add_loader_arguments` added."""
    return load_tiled(source, **_loader_options(arguments))


def maps_from_arguments(source: str, arguments: argparse.Namespace) -> MapSetNavigator:
    """Load a folder or a world, and make a navigator for it, with all the flags."""
    maps = load_tiled_maps(source, **_loader_options(arguments))
    return MapSetNavigator(maps, **_navigator_options(next(iter(maps.values())), arguments))


def _loader_options(arguments: argparse.Namespace) -> dict[str, Any]:
    plain = ("scaling", "offset", "walkable", "coverage", "subdivide", "missing_ok", "project")
    walls = [] if arguments.no_walls else arguments.walls
    options = {name: getattr(arguments, name) for name in plain}
    return {**options, "walls": walls, "costs": dict(arguments.costs)}


def add_navigator_arguments(parser: argparse.ArgumentParser) -> None:
    """Add a flag for each option of `Navigator` that can change an answer."""
    group = parser.add_argument_group("the unit that walks")
    group.add_argument(
        "--diagonals",
        choices=[choice.value for choice in Diagonals],
        default="no_corner_cutting",
        metavar="RULE",
        help="one of %(choices)s (default: %(default)s)",
    )
    group.add_argument(
        "--diagonal-cost",
        type=float,
        default=math.sqrt(2),
        metavar="C",
        help="the length of a diagonal step, 1 to 2 (default: 1.414)",
    )
    group.add_argument("--size", type=int, default=1, metavar="K", help="a unit K cells square")
    group.add_argument(
        "--terrain-cost",
        action="append",
        default=[],
        type=_priced,
        metavar="NAME=COST",
        help="what a terrain costs this unit; * is all others, inf a wall",
    )
    group.add_argument(
        "--algorithm",
        choices=[choice.value for choice in Algorithm],
        default="auto",
        metavar="NAME",
        help="one of %(choices)s (default: %(default)s)",
    )


def navigator_from_arguments(grid: NavGrid, arguments: argparse.Namespace) -> Navigator:
    """Make a navigator with the flags that `add_navigator_arguments` added."""
    return Navigator(grid, **_navigator_options(grid, arguments))


def _navigator_options(grid: NavGrid, arguments: argparse.Namespace) -> dict[str, Any]:
    costs = dict(arguments.terrain_cost)
    if getattr(arguments, "missing_ok", False):
        for name in costs.keys() - {"*"}:
            grid.add_terrain(name)
    plain = ("diagonals", "diagonal_cost", "size", "algorithm")
    return {**{name: getattr(arguments, name) for name in plain}, "costs": costs or None}


def describe_error(error: NavigationError) -> str:
    """Return an error as one line, with its advice in terms of flags."""
    message = " ".join(str(error).splitlines())
    for python, flags in _ADVICE.items():
        message = re.sub(python, flags, message)
    return message


def _priced(text: str) -> tuple[str, float]:
    name, _, cost = text.rpartition("=")
    try:
        if name:
            return name.strip(), float(cost)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} must end in = and a number, such as =2.5 or =inf")


def _point(text: str) -> Point:
    try:
        x, y = map(float, text.split(","))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} must be two numbers, as X,Y") from None
    return x, y
