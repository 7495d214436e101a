"""Fields of view, threat zones, penalties, blocked cells and hexagons."""

from __future__ import annotations

import json
import math
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import tcod

from benchmarks import contenders
from benchmarks.maps import Cell, Map, patches
from benchmarks.racing import geometric_mean, medians, timed
from navmesh_grid import NavGrid, Navigator, load_tiled

Rows = list[tuple[str, str]]
UNITS = 20


def _dungeon(side: int, seed: int) -> Navigator:
    """Return a map with rocks on one cell in twenty, the same in every block of 64 x 64."""
    rocks = np.random.default_rng(seed).random((64, 64)) < 0.05
    return Navigator(NavGrid.from_walls(np.tile(rocks, (side // 64, side // 64))))


def _disc(radius: int) -> list[Cell]:
    span = range(-radius, radius + 1)
    return [(dx, dy) for dx in span for dy in span if math.hypot(dx, dy) <= radius]


def field_of_view(seed: int) -> Rows:
    small, large, disc = _dungeon(64, seed), _dungeon(2048, seed), _disc(20)
    clear = np.isfinite(small.grid.costs)
    origins = [(x + 22, y + 22) for y, x in np.argwhere(clear[22:42, 22:42]).tolist()][::4]

    def loop(number: int) -> set[Cell]:
        x, y = origin = origins[number]
        return {(x + a, y + b) for a, b in disc if small.line_of_sight(origin, (x + a, y + b))}

    def peer(number: int) -> object:
        algorithm = tcod.constants.FOV_SYMMETRIC_SHADOWCAST
        return tcod.map.compute_fov(clear, origins[number][::-1], 20, algorithm=algorithm)

    def look(nav: Navigator, shift: int, number: int) -> frozenset[Cell]:
        x, y = origins[number]
        return nav.field_of_view((x + shift, y + shift), 20)

    looped, ours, theirs = medians([loop, partial(look, small, 0), peer], len(origins))
    near, far = medians([partial(look, small, 0), partial(look, large, 1024)], len(origins))
    return [
        (
            "Speed of a field of view of radius 20, against looping `line_of_sight`",
            f"{looped / ours:.0f}x ({ours * 1e6:.0f} µs)",
        ),
        ("Its time at 2048 x 2048, over 64 x 64", f"{far / near:.2f}x"),
        (
            "Its time over tcod's at 64 x 64, a set of cells against an array",
            f"{ours / theirs:.1f}x",
        ),
    ]


def threat_zones(seed: int) -> Rows:
    nav, disc = _dungeon(64, seed), _disc(3)
    floor = np.argwhere(np.isfinite(nav.grid.costs))[:, ::-1]
    units = [tuple(at) for at in np.random.default_rng(seed).choice(floor, UNITS, False).tolist()]

    def ours(_: int) -> list[frozenset[Cell]]:
        return [nav.field_of_view(nav.reachable(unit, 5, blocked=units), 3) for unit in units]

    def loop(remembers: bool, _: int) -> list[set[Cell]]:
        """The other units become an obstacle. If it `remembers`, no cell is seen twice."""
        zones = []
        for unit in units:
            others = nav.grid.add_obstacle([each for each in units if each != unit])
            moves, zone = nav.reachable(unit, 5), set()
            others.remove()
            for x, y in moves:
                for cell in ((x + a, y + b) for a, b in disc):
                    if remembers and cell in zone:
                        continue
                    if cell in nav.grid and nav.line_of_sight((x, y), cell):
                        zone.add(cell)
            zones.append(zone)
        return zones

    assert all(theirs <= mine for theirs, mine in zip(loop(True, 0), ours(0), strict=True))
    plain, careful, direct = medians([partial(loop, False), partial(loop, True), ours], 9)
    title = (
        "Speed of the threat zones of 20 units (move 5, range 3), against looping `line_of_sight` "
        "/ a loop that skips what it has seen"
    )
    return [(title, f"{plain / direct:.0f}x / {careful / direct:.0f}x ({direct * 1e3:.1f} ms)")]


def penalties(seed: int) -> Rows:
    rng, ground = np.random.default_rng(seed), patches((256, 256), seed)
    edited, penalised, plain = (Navigator(NavGrid(ground), cache_size=0) for _ in range(3))
    cells = [(x, y) for y in range(256) for x in range(256)]
    dangers = [patches(ground.shape, seed + number + 1) for number in range(9)]
    totals = [(ground + danger).reshape(-1).tolist() for danger in dangers]

    def by_costs(number: int) -> float:
        edited.grid.set_costs(cells, totals[number])
        return edited.find_path((9, 9), (12, 9)).cost

    def by_penalties(number: int) -> float:
        penalised.set_penalties(dangers[number])
        return penalised.find_path((9, 9), (12, 9)).cost

    slow, quick = medians([by_costs, by_penalties], len(dangers))
    trips = rng.integers(256, size=(60, 2, 2)).tolist()
    navs = plain, edited, penalised
    times = np.sum([[timed(nav.find_path, *trip)[0] for nav in navs] for trip in trips], axis=0)
    costs = [[nav.find_path(*trip).cost for trip in trips] for nav in navs[1:]]
    np.testing.assert_allclose(*costs, rtol=1e-6)
    return [
        (
            "Speed of replacing all penalties at 256 x 256 and a short query, against `set_costs`",
            f"{slow / quick:.0f}x ({quick * 1e3:.2f} ms)",
        ),
        (
            "A query under those penalties, over one with none / with the same costs as ground",
            f"{times[2] / times[0]:.1f}x / {times[2] / times[1]:.1f}x",
        ),
    ]


def _blocked_ratio(level: Map, seed: int, on_the_path: bool) -> float:
    rng, nav = np.random.default_rng(seed), contenders.navigator(level)
    floor, totals = np.argwhere(np.isfinite(level.costs))[:, ::-1], np.zeros(2)
    for number, query in enumerate(level.queries):
        choices = floor
        if on_the_path:
            choices = nav.find_path(*query).array[1:-1]
            choices = choices if len(choices) else floor
        blocked = [tuple(cell) for cell in rng.choice(choices, UNITS).tolist()]
        asks = [partial(nav.find_path, *query), partial(nav.find_path, *query, blocked=blocked)]
        turn = 1 if number % 2 else -1  # The second to ask finds the processor's caches warm.
        totals += [timed(ask)[0] for ask in asks[::turn]][::turn]
    return float(totals[1] / totals[0])


def blocked_cells(uniform: list[Map], weighted: list[Map], seed: int) -> Rows:
    rows = []
    for where, on_the_path in (("anywhere", False), ("all on the path", True)):
        for kind, levels in (("uniform", uniform), ("weighted", weighted)):
            ratios = [_blocked_ratio(level, seed, on_the_path) for level in levels]
            title = f"A query with 20 cells `blocked` {where}, over one with none: {kind}"
            rows.append((title, f"{geometric_mean(ratios):.2f}x (worst map {max(ratios):.2f}x)"))
    return rows


def _on_hexagons(level: Map) -> NavGrid:
    """Return a map's walls on hexagons. Cells that were side by side still are."""
    height, width = level.costs.shape
    size, tile = {"width": width, "height": height}, {"tilewidth": 28, "tileheight": 32}
    walls = np.isinf(level.costs).ravel().astype(int).tolist()
    tiled = {
        **{"type": "map", "orientation": "hexagonal", "hexsidelength": 16, **size, **tile},
        **{"staggeraxis": "y", "staggerindex": "odd"},
        "layers": [{"type": "tilelayer", "name": "Walls", "data": walls, **size}],
        "tilesets": [{"firstgid": 1, "name": "stone", "tilecount": 1, "columns": 1, **tile}],
    }
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "hexagons.json")).write_text(json.dumps(tiled))
        return load_tiled(file)


def _hexagon_ratio(level: Map) -> float:
    grid = _on_hexagons(level)
    navs = Navigator(grid, cache_size=0), contenders.navigator(level)
    times = [[timed(nav.find_path, *query)[0] for nav in navs] for query in level.queries]
    check = Navigator(grid, algorithm="dijkstra")
    for query in level.queries[::6]:
        np.testing.assert_equal(*(nav.find_path(*query).cost for nav in (navs[0], check)))
    on_hexagons, on_squares = np.sum(times, axis=0)
    return float(on_hexagons / on_squares)


def hexagons(uniform: list[Map]) -> Rows:
    ratios = list(map(_hexagon_ratio, uniform))
    title = "A uniform query on hexagons, over the same on squares"
    return [(title, f"{geometric_mean(ratios):.2f}x (worst map {max(ratios):.2f}x)")]
