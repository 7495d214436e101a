"""Links, one-way fences, routes across many maps, and tile-locked crowds."""

from __future__ import annotations

import itertools
import json
import operator
import random
import statistics
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from w9_pathfinding import envs, mapf

from benchmarks import contenders, crowds
from benchmarks.maps import Cell, Map, patches
from benchmarks.racing import geometric_mean, timed
from navmesh_grid import Crowd, MapSet, MapSetNavigator, NavGrid, Navigator, Point, load_tiled_maps

Rows = list[tuple[str, str]]
LINKS, JUMP, FENCED = 200, 6, 0.01
SIDE, ACROSS, TRIPS = 64, 10, 60
SPRITES, FEWER, LONGEST_FRAMES = 1000, 300, 20_000
SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))


def _floor(grid: NavGrid) -> list[Cell]:
    return [(x, y) for y, x in np.argwhere(np.isfinite(grid.costs)).tolist()]


def _teleporters(grid: NavGrid, chance: random.Random) -> None:
    ends = chance.sample(_floor(grid), 2 * LINKS)
    for a, b in zip(ends[::2], ends[1::2], strict=True):
        grid.add_link(a, b)


def _jumps(grid: NavGrid, chance: random.Random) -> None:
    floor = _floor(grid)
    while len(grid.links) < LINKS:
        x, y = start = chance.choice(floor)
        end = x + chance.randint(-JUMP, JUMP), y + chance.randint(-JUMP, JUMP)
        if end != start and end in grid and grid.cost_at(end) < np.inf:
            grid.add_link(start, end, one_way=True)


def _ledges(grid: NavGrid, chance: random.Random) -> None:
    floor = _floor(grid)
    for x, y in chance.sample(floor, round(FENCED * len(floor))):
        dx, dy = chance.choice(SIDES)
        if (x + dx, y + dy) in grid:
            grid.add_fence((x, y), (x + dx, y + dy), one_way=True)


def _slowdown(level: Map, edit: Callable[[NavGrid, random.Random], None], seed: int) -> float:
    plain, grid = contenders.navigator(level, prepared=True), NavGrid(level.costs)
    edit(grid, random.Random(seed))
    edited, check = Navigator(grid, cache_size=0), Navigator(grid, algorithm="dijkstra")
    edited.prepare()
    times = [[timed(nav.find_path, *each)[0] for nav in (plain, edited)] for each in level.queries]
    for query in level.queries[::6]:
        costs = [path.cost if (path := nav.find_path(*query)) else 0 for nav in (edited, check)]
        np.testing.assert_allclose(*costs, rtol=1e-6)
    without, with_them = np.sum(times, axis=0)
    return float(with_them / without)


def links_and_fences(weighted: list[Map], seed: int) -> Rows:
    kinds = {
        f"{LINKS} links between any two cells": _teleporters,
        f"{LINKS} one-way links of up to {JUMP} cells": _jumps,
        f"one-way fences on {FENCED:.0%} of the cells": _ledges,
    }
    rows = []
    for name, edit in kinds.items():
        ratios = [_slowdown(level, edit, seed) for level in weighted]
        title = f"A prepared weighted query with {name}, over one without"
        rows.append((title, f"{geometric_mean(ratios):.2f}x (worst map {max(ratios):.2f}x)"))
    return rows


def _cut_up(costs: np.ndarray) -> MapSet:
    corners = itertools.product(range(0, len(costs), SIDE), repeat=2)
    return MapSet({f"{x} {y}": NavGrid(costs[y : y + SIDE, x : x + SIDE]) for x, y in corners})


def _place(cell: Cell) -> tuple[str, Cell]:
    (x, y), (across, down) = cell, (cell[0] % SIDE, cell[1] % SIDE)
    return f"{x - across} {y - down}", (across, down)


def _with_doors(seed: int) -> tuple[MapSet, NavGrid]:
    """Each map is walled, with one door in each wall that has a map beyond it."""
    ground, chance = patches((SIDE * ACROSS,) * 2, seed), random.Random(seed)
    costs, doors = ground.copy(), []
    for edge in (0, SIDE - 1):
        costs[edge::SIDE] = costs[:, edge::SIDE] = np.inf
    for line, first in itertools.product(
        range(SIDE, SIDE * ACROSS, SIDE), range(0, len(costs), SIDE)
    ):
        x, y = (first + chance.randrange(1, SIDE - 1) for _ in range(2))
        doors += [((line - 1, y), (line, y)), ((x, line - 1), (x, line))]
    for x, y in itertools.chain(*doors):
        costs[y, x] = 1
    maps = _cut_up(costs)
    for a, b in doors:
        maps.add_link(_place(a), _place(b))
    return maps, NavGrid(costs)


def _with_open_edges(seed: int) -> tuple[MapSet, NavGrid]:
    costs = patches((SIDE * ACROSS,) * 2, seed)
    corners = {
        f"{x} {y}": (x, y) for x in range(0, len(costs), SIDE) for y in range(0, len(costs), SIDE)
    }
    size = {"width": SIDE, "height": SIDE}
    blank = {"type": "map", "orientation": "orthogonal", **size, "tilewidth": 1, "tileheight": 1}
    listed = [
        {"fileName": f"{name}.json", "x": x, "y": y, **size} for name, (x, y) in corners.items()
    ]
    with tempfile.TemporaryDirectory() as folder:
        for name in corners:
            Path(folder, f"{name}.json").write_text(
                json.dumps({**blank, "layers": [], "tilesets": []})
            )
        Path(folder, "all.world").write_text(json.dumps({"type": "world", "maps": listed}))
        maps = load_tiled_maps(Path(folder, "all.world"), walls=[])
    for name, (x, y) in corners.items():
        part = costs[y : y + SIDE, x : x + SIDE]
        for cost in np.unique(part):
            maps[name].set_costs(np.argwhere(part == cost)[:, ::-1], cost)
    return maps, NavGrid(costs)


def routes(seed: int) -> Rows:
    """No diagonal crosses from map to map, so with open edges the unit takes none."""
    rows = []
    for name, make, diagonals in (
        ("a door in each wall", _with_doors, "no_corner_cutting"),
        ("open edges", _with_open_edges, "never"),
    ):
        maps, whole = make(seed)
        nav = MapSetNavigator(maps, diagonals=diagonals, cache_size=0)
        peer = Navigator(whole, diagonals=diagonals, algorithm="astar", cache_size=0)
        chance, floor = random.Random(seed), _floor(whole)
        trips = [chance.sample(floor, 2) for _ in range(2 * TRIPS)]
        cold = [timed(nav.find_route, *map(_place, trip))[0] for trip in trips[:TRIPS]]
        ours = theirs = 0.0
        for trip in trips[TRIPS:]:
            seconds, route = timed(nav.find_route, *map(_place, trip))
            peers, path = timed(peer.find_path, *trip)
            np.testing.assert_allclose(route.cost, path.cost, rtol=1e-6)
            ours, theirs = ours + seconds, theirs + peers
        title = f'Speed of a route across {ACROSS**2} maps with {name}, against "astar" on one grid'
        times = f"{ours / TRIPS * 1e3:.1f} ms; the slowest while cold, {max(cold) * 1e3:.0f} ms"
        rows.append((title, f"{theirs / ours:.2g}x ({times})"))
    return rows


def _swarm(count: int, seed: int) -> tuple[crowds.Swarm, list[Point]]:
    """Return some sprites on the map that suits the most, and a goal for each."""
    swarm = crowds.Swarm(SPRITES, partial(Crowd, tile_locked=True), diagonals="never")
    for agent in list(swarm.crowd)[count:]:
        swarm.crowd.remove(agent)
    return swarm, random.Random(seed).sample(swarm.points, count)


def tile_locked(seed: int) -> Rows:
    swarm, goals = _swarm(SPRITES, seed)
    ours, theirs = (statistics.median(each[-crowds.FRAMES // 3 :]) for each in swarm.play(goals))
    title = f"crowd.update over SpriteList.update: {SPRITES:,} tile-locked sprites, a goal each"
    speed = f"{ours / theirs:.2f}x ({ours * 1e3:.2f} ms, {swarm.walking():.0%} walking)"
    return [(title, speed), *(row for count in (FEWER, SPRITES) for row in _trips(count, seed))]


def _trips(count: int, seed: int) -> Rows:
    """Play until all are there. WHCA* plans the same trips."""
    swarm, points = _swarm(count, seed)
    agents, nav = list(swarm.crowd), next(iter(swarm.crowd)).nav
    starts, goals = [agent.cell for agent in agents], list(map(nav.grid.cell_at, points))
    shortest = sum(nav.find_path(*trip).cost for trip in zip(starts, goals, strict=True))
    for agent, point in zip(agents, points, strict=True):
        agent.move_to(point)
    cells, steps, times = starts, 0, []
    while cells != goals and len(times) < LONGEST_FRAMES:
        times.append(timed(swarm.crowd.update, crowds.FRAME)[0])
        before, cells = cells, [agent.cell for agent in agents]
        steps += int(np.abs(np.subtract(cells, before)).sum())
    there = sum(map(operator.eq, cells, goals))
    ours = (
        f"{steps / shortest:.2f}x; {there:,} there after {len(times):,} frames, {sum(times):.1f} s"
    )

    env = envs.Grid(np.where(np.isinf(nav.grid.costs), -1, 1).tolist(), edge_collision=True)
    seconds, paths = timed(partial(mapf.WHCAStar(env).mapf, max_length=1000), starts, goals)
    moves = sum(a != b for path in paths for a, b in itertools.pairwise(path))
    theirs = f"{moves / shortest:.2f}x; {seconds:.1f} s" if paths else f"no plan; {seconds:.1f} s"
    title = f"Steps over the {shortest:,.0f} of their shortest paths, and time: {count:,} of them"
    return [(f"{title}, planned and moved", ours), ("The same, only planned, by WHCA*", theirs)]
