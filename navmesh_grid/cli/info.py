"""The info command."""

from __future__ import annotations

import argparse
import dataclasses
import math
from typing import Any

from navmesh_grid import TiledGrid
from navmesh_grid.cli.game import Game
from navmesh_grid.cli.outcome import Outcome
from navmesh_grid.cli.survey import Survey
from navmesh_grid.phrases import count, quote

_LISTED_REGIONS = 10


def info(arguments: argparse.Namespace) -> Outcome:
    game = Game(arguments.map, arguments)
    if game.across is None:
        return _info_of(arguments.map, game.grid(""), Survey(game, ""))
    each_map = [_info_of(name, game.grid(name), Survey(game, name)) for name in game.navs]
    lines = [f"{arguments.map}: {count(len(each_map), 'map')}"]
    lines += [line for each in each_map for line in ("", *each.lines)]
    return Outcome({"map": arguments.map, "maps": [each.data for each in each_map]}, lines)


def _info_of(name: str, grid: TiledGrid, survey: Survey) -> Outcome:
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


def _finite(pairs: Any) -> dict[str, Any]:
    """Return pairs as a dict for JSON, which has no infinity: a wall's cost becomes null."""
    return {key: None if value == math.inf else value for key, value in pairs}
