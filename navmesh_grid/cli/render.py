"""The render command: a picture of a map, or of all the maps of a folder or a world."""

from __future__ import annotations

import argparse
import math
import os
import pathlib

from navmesh_grid import InvalidValueError, Point
from navmesh_grid.cli.game import Game
from navmesh_grid.cli.outcome import Outcome
from navmesh_grid.cli.routes import Findings, route_between
from navmesh_grid.cli.survey import Survey
from navmesh_grid.maps.world_file import read_world
from navmesh_grid.phrases import quote
from navmesh_grid.tiled.read.files import resolve

_BETWEEN_MAPS = 0.06  # The gap between maps, as a share of the longest side of any map.
_LANDSCAPE = 1.5  # How much wider than high a folder's picture is, roughly.


def render(arguments: argparse.Namespace) -> Outcome:
    from navmesh_grid.cli.picture import Panel, draw_maps, open_backdrop

    output = pathlib.Path(arguments.output)
    if output.suffix.lower() != ".png":
        raise InvalidValueError(f"the output is {quote(arguments.output)}; it must end in .png.")
    backdrop = None if arguments.over is None else open_backdrop(arguments.over)
    if backdrop and output.exists() and output.samefile(arguments.over):
        raise InvalidValueError("the output is the picture given to --over; name another file.")
    game, found = Game(arguments.map, arguments), Findings([], None, Outcome({}, []))
    if arguments.path:
        found = route_between(game, arguments.path[0], arguments.path[1], closest=False)
    corners = _corners_of(game, arguments.scaling or 1)
    panels = [Panel(name, Survey(game, name), corners[name]) for name in game.navs]
    picture = draw_maps(panels, found, arguments.zoom, backdrop, not arguments.no_legend)
    try:
        picture.save(output)
    except OSError as error:
        raise InvalidValueError(f"{output} cannot be written: {error.strerror}.") from None
    data = {"output": str(output), "size": picture.size, "path": found.outcome.data or None}
    wrote = f"wrote {output}, {picture.width} x {picture.height} pixels"
    return Outcome(data, [*found.outcome.lines, wrote], found.outcome.status)


def _corners_of(game: Game, scaling: float) -> dict[str, Point]:
    """Return where the top-left corner of each map goes, in world units with y downward."""
    source = resolve(game.source)
    if game.across is None or os.path.isdir(source):
        return _in_rows(game)
    corners = {}
    for file, (x, y) in read_world(source).items():
        geometry = game.grid(file.stem).geometry
        (left, top), (width, height) = geometry.origin, geometry.cell_size
        is_square = geometry.orientation == "orthogonal"  # An infinite map may start at any tile.
        corners[file.stem] = (
            x * scaling + left * width * is_square,
            y * scaling + top * height * is_square,
        )
    return corners


def _in_rows(game: Game) -> dict[str, Point]:
    bounds = {name: game.grid(name).geometry.bounds for name in game.navs}
    sizes = {
        name: (right - left, top - bottom) for name, (left, bottom, right, top) in bounds.items()
    }
    margin = _BETWEEN_MAPS * max(map(max, sizes.values()))
    area = sum((width + margin) * (height + margin) for width, height in sizes.values())
    corners, x, y, tallest = {}, 0.0, 0.0, 0.0
    for name in sorted(sizes, key=lambda name: -sizes[name][1]):
        width, height = sizes[name]
        if x and x + width > math.sqrt(area * _LANDSCAPE):
            x, y, tallest = 0.0, y + tallest + margin, 0.0
        corners[name], x, tallest = (x, y), x + width + margin, max(tallest, height)
    return corners
