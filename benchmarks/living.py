"""Edits, the cache, short queries, fields, batches and frame budgets."""

from __future__ import annotations

import math
from functools import partial
from pathlib import Path

import numpy as np
import tcod.path
from scipy.sparse.csgraph import dijkstra

from benchmarks import contenders
from benchmarks.maps import Cell, Map, patches
from benchmarks.racing import geometric_mean, medians, timed
from navmesh_grid import NavGrid, Navigator, load_tiled

Rows = list[tuple[str, str]]
VILLAGE = Path(__file__).resolve().parent.parent / "tilemaps" / "village.tmx"


def _swing_door(nav: Navigator, number: int) -> None:
    middle = nav.grid.width // 2
    nav.grid.set_cost((middle, middle), 1 if number % 2 else math.inf)
    assert nav.find_path((middle - 1, middle + 3), (middle - 4, middle + 3))


def doors() -> Rows:
    """The door is in a wall across the whole map, so shutting it splits the map in two."""
    actions = []
    for side in (128, 2048):
        walls = np.zeros((side, side), bool)
        walls[:, side // 2] = True
        actions.append(partial(_swing_door, Navigator(NavGrid.from_walls(walls))))
    small, large = (sum(timed(action, n)[0] for n in range(1, 401)) / 400 for action in actions)
    figure = f"{large / small:.2f}x ({large * 1e6:.0f} against {small * 1e6:.0f} µs)"
    return [("A door and then a short query, 2048 x 2048 over 128 x 128", figure)]


def cache_survival(level: Map, seed: int) -> Rows:
    rng = np.random.default_rng(seed)
    is_open = np.pad(np.isfinite(level.costs), 1)
    up, down, left, right = (
        is_open[:-2, 1:-1],
        is_open[2:, 1:-1],
        is_open[1:-1, :-2],
        is_open[1:-1, 2:],
    )
    narrow = (up & down & ~left & ~right) | (left & right & ~up & ~down)
    doorways = np.argwhere(narrow & is_open[1:-1, 1:-1])[:, ::-1]
    cells = np.argwhere(is_open[1:-1, 1:-1])[:, ::-1]
    pairs = [(tuple(a), tuple(b)) for a, b in rng.choice(cells, (1000, 2)).tolist()]
    nav = Navigator(NavGrid(level.costs))
    kept: dict[float, list[float]] = {math.inf: [], 1.0: []}
    for doorway in rng.choice(doorways, 30).tolist():
        for cost, shares in kept.items():
            nav.find_paths(pairs)
            before = nav.cache_info().currsize
            nav.grid.set_cost(doorway, cost)
            shares.append(nav.cache_info().currsize / before)
    return [
        (
            f"Of 1,000 cached paths on {level.name}, kept on {verb} a doorway",
            f"{np.mean(shares):.1%}",
        )
        for verb, shares in zip(("closing", "opening"), kept.values(), strict=True)
    ]


def short_queries(seed: int) -> Rows:
    level = Map("open", patches((1024, 1024), seed), [])
    starts = np.random.default_rng(seed).integers(1020, size=(2000, 2)).tolist()
    queries: list[tuple[Cell, Cell]] = [((x, y), (x + 3, y)) for x, y in starts]
    cached = Navigator(NavGrid(level.costs), cache_size=len(queries))
    for query in queries:
        cached.find_path(*query)
    finds = [
        contenders.w9(level).find,
        contenders.ours(contenders.navigator(level)).find,
        contenders.ours(cached).find,
    ]
    rounds = [[timed(find, *query)[0] for find in finds] for query in queries]
    w9, fresh, hit = np.median(rounds, axis=0)
    return [
        (
            f"{what}, over w9-pathfinding's three-step query",
            f"{time / w9:.2f}x ({time * 1e6:.1f} µs)",
        )
        for what, time in [("A three-step query at 1024 x 1024", fresh), ("A cache hit", hit)]
    ]


def small_map(seed: int) -> Rows:
    """Whole queries between world points on the demo's village, as a game makes them."""
    grid, rng = load_tiled(VILLAGE), np.random.default_rng(seed)
    nav, w9 = Navigator(grid, cache_size=0), contenders.w9(Map("village", grid.costs, [])).find
    labels = nav.regions()
    cells = np.argwhere(labels == np.bincount(labels[labels > 0]).argmax())[:, ::-1]
    totals = np.zeros(3)
    for ends in rng.choice(cells, (2000, 2)).tolist():
        shifts = rng.uniform(-0.4, 0.4, (2, 2)) * grid.geometry.cell_size
        points = list(map(tuple, (shifts + [grid.center_of(end) for end in ends]).tolist()))
        totals += [
            timed(w9, *map(tuple, ends))[0],
            timed(lambda a, b: nav.find_world_path(a, b).points, *points)[0],
            timed(lambda a, b: nav.smooth(nav.find_world_path(b, a)).points, *points)[0],
        ]
    what = "Speed of `find_world_path(...).points` on village.tmx, against w9-pathfinding's cells"
    plain, smoothed = totals[0] / totals[1:]
    return [(f"{what} / smoothed", f"{plain:.1f}x / {smoothed:.1f}x")]


def _field_speed(level: Map) -> float:
    nav, backward = contenders.navigator(level), level.matrix.T.tocsr()
    costs, width = contenders.tcod_costs(level), level.costs.shape[1]
    totals = np.zeros(3)
    for _, (x, y) in level.queries[::12]:
        distances = tcod.path.maxarray(costs.shape)
        distances[y, x] = 0
        runs = [
            timed(lambda goal: nav.distance_field([goal]).costs, (x, y)),
            timed(partial(dijkstra, backward, indices=y * width + x)),
            timed(partial(tcod.path.dijkstra2d, distances, costs, 70, 99, out=distances)),
        ]
        np.testing.assert_allclose(runs[0][1].reshape(-1), runs[1][1], rtol=1e-6)
        totals += [seconds for seconds, _ in runs]
    return float(min(totals[1:]) / totals[0])


def fields(levels: list[Map]) -> Rows:
    ratios = [_field_speed(level) for level in levels]
    figure = f"{geometric_mean(ratios):.1f}x (worst map {min(ratios):.1f}x)"
    return [("Speed of a distance field, against the faster of scipy and tcod", figure)]


def batches(level: Map) -> Rows:
    nav = contenders.navigator(level)
    one_goal = [(start, level.queries[-1][1]) for start, _ in level.queries]
    rows = []
    for what, pairs in [("different goals", level.queries), ("one goal", one_goal)]:
        singly, together = medians(
            [
                lambda _, pairs=pairs: [nav.find_path(*pair) for pair in pairs],
                lambda _, pairs=pairs: nav.find_paths(pairs),
            ],
            rounds=3,
        )
        title = f"Speed of `find_paths` against a loop, {len(pairs)} queries with {what}"
        rows.append((title, f"{singly / together:.1f}x"))
    return rows


def budget(seed: int) -> Rows:
    nav = contenders.navigator(Map("open", patches((1024, 1024), seed), []))
    ends = np.random.default_rng(seed).integers(1024, size=(150, 2, 2)).tolist()
    requests = [nav.request_path(start, goal) for start, goal in ends]
    frames = []
    while not requests[-1].done:
        frames.append(timed(nav.update, 0.002)[0])
    figure = f"{np.percentile(frames, 99) / 0.002:.2f}x ({len(frames)} frames)"
    return [("`update(budget=0.002)` at the 99th percentile, over its budget", figure)]
