"""Crowds against plain sprite movement, and the A* drop-in against Arcade's own.

Run as ``python -m benchmarks.crowds [MAP]``, where MAP is a Tiled map for the A* comparison.
"""

from __future__ import annotations

import gc
import math
import random
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import arcade
import numpy as np

from benchmarks.racing import timed
from navmesh_grid import AgentState, Crowd, NavGrid, Navigator, load_tiled
from navmesh_grid.arcade import AStarBarrierList, astar_calculate_path

CELL, FRAME, FRAMES, PAIRS = 32, 1 / 60, 150, 200
CELLS_EACH = 8
WORKERS, YARD, GAPS_APART, THICKNESSES = 20, 21, (2, 4, 6), (1, 3)
SHIFT, SHIFTS = 120, 5  # Seconds of game time, and how many are averaged.


def seconds_for(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def scattered_walls(side: int) -> NavGrid:
    """Return a square map, about a seventh of it under blocks of up to four cells a side."""
    chance, walls = random.Random(side), np.zeros((side, side), bool)
    for _ in range(side * side // 40):
        x, y = chance.randrange(side), chance.randrange(side)
        walls[y : y + chance.randint(1, 4), x : x + chance.randint(1, 4)] = True
    return NavGrid.from_walls(walls, cell_size=CELL)


def largest_region(nav: Navigator) -> list[tuple[int, int]]:
    labels = nav.regions()
    rows, columns = np.nonzero(labels == np.bincount(labels[labels > 0]).argmax())
    return [(x, y) for x, y in (np.column_stack([columns, rows]) + nav.grid.origin).tolist()]


class Swarm:
    """Sprites in a crowd, and as many that move in straight lines, on a map that suits them."""

    def __init__(self, count: int, make: Callable[[], Crowd] = Crowd, **rules: Any) -> None:
        self.chance = random.Random(count)
        grid = scattered_walls(round(math.sqrt(count * CELLS_EACH)))
        nav, self.crowd = Navigator(grid, **rules), make()
        self.points = [grid.center_of(cell) for cell in largest_region(nav)]
        self.steered, self.straight = arcade.SpriteList(lazy=True), arcade.SpriteList(lazy=True)
        for point in self.chance.sample(self.points, count):
            sprite, peer = (arcade.SpriteSolidColor(21, 21, *point) for _ in range(2))
            peer.velocity = (self.chance.uniform(-2, 2), self.chance.uniform(-2, 2))
            self.steered.append(sprite)
            self.straight.append(peer)
            self.crowd.add(sprite, nav, speed=3.5 * CELL)

    def play(self, goals: list[tuple[float, float]]) -> tuple[list[float], list[float]]:
        """Give the orders within the first frame, and time frames of both kinds in turn."""
        orders = list(zip(self.crowd, goals, strict=True))
        gc.collect()
        ordering = seconds_for(lambda: [agent.move_to(goal) for agent, goal in orders])
        ours, theirs = [], []
        for _ in range(FRAMES):
            ours.append(seconds_for(lambda: self.crowd.update(FRAME)))
            theirs.append(seconds_for(lambda: self.straight.update(FRAME)))
        ours[0] += ordering
        return ours, theirs

    def walking(self) -> float:
        moving = (a.state is AgentState.MOVING and any(a.velocity) for a in self.crowd)
        return sum(moving) / len(self.crowd)


def measure_crowds() -> list[tuple[str, str]]:
    rows, medians = [], {}
    for count in (2_000, 20_000):
        swarm = Swarm(count)
        orders = {"one goal": [swarm.points[0]] * count}
        if count == 2_000:
            orders["a goal each"] = swarm.chance.choices(swarm.points, k=count)
        for name, goals in orders.items():
            ours, theirs = swarm.play(goals)
            # By the last third all are walking. With a goal each, planning may still be going on.
            ours_late, theirs_late = (statistics.median(t[-FRAMES // 3 :]) for t in (ours, theirs))
            medians[count, name], what = ours_late, f"{count:,} sprites, {name}"
            rows += [
                (
                    f"crowd.update over SpriteList.update: {what}",
                    f"{ours_late / theirs_late:.2f}x ({ours_late * 1e3:.2f} ms, "
                    f"{swarm.walking():.0%} walking)",
                ),
                (
                    f"Worst frame over the median, ordering all at once: {what}",
                    f"{max(ours) / statistics.median(ours):.2f}x ({max(ours) * 1e3:.1f} ms)",
                ),
            ]
    growth = medians[20_000, "one goal"] / medians[2_000, "one goal"]
    return [*rows, ("crowd.update for 20,000 over 2,000", f"{growth:.1f}x")]


def shuttle_trips(gaps: tuple[int, ...], thickness: int, seed: int) -> int:
    """Count the trips of workers between two depots, past a wall with one-cell gaps in some rows.

    The depots are level with row 0, and each worker has a point of its own in each.
    """
    chance, walls = random.Random(seed), np.zeros((YARD, YARD), bool)
    middle = YARD // 2
    walls[:, middle - thickness // 2 : middle + thickness // 2 + 1] = True
    walls[[middle + row for row in gaps]] = False
    grid, crowd = NavGrid.from_walls(walls, cell_size=CELL), Crowd(deterministic=True)
    nav, arrivals = Navigator(grid), list[object]()
    depot = [(x, middle + y) for x in range(4) for y in range(-2, 3)]
    sides = zip(*(chance.sample(depot, WORKERS) for _ in range(2)), strict=True)
    for number, (near, (x, y)) in enumerate(sides):
        ends = [grid.center_of(near), grid.center_of((YARD - 1 - x, y))][:: (-1) ** number]
        agent = crowd.add(arcade.SpriteSolidColor(21, 21, *ends[1]), nav, speed=3.5 * CELL)
        agent.on_arrive = arrivals.append
        agent.patrol(ends)
    for _ in range(round(SHIFT / FRAME)):
        crowd.update(FRAME)
    return len(arrivals)


def measure_shuttles() -> list[tuple[str, str]]:
    rows = []
    for thickness in THICKNESSES:
        one, *two = (
            statistics.mean(shuttle_trips(gaps, thickness, seed) for seed in range(SHIFTS))
            for gaps in [(0,), *((0, apart) for apart in GAPS_APART)]
        )
        trips = " / ".join(f"{each:.0f}" for each in two)
        rows.append(
            (
                f"Trips by {WORKERS} workers in {SHIFT} s, past two gaps over past one, "
                f"in a wall {thickness} thick",
                f"{statistics.mean(two) / one:.2f}x ({trips} against {one:.0f})",
            )
        )
    return rows


def measure_drop_in(grid: NavGrid) -> list[tuple[str, str]]:
    """Wall sprites are centred on the multiples of the grid size, so each blocks one node."""
    walls = arcade.SpriteList(use_spatial_hash=True, lazy=True)
    for y, x in np.argwhere(np.isinf(grid.costs)).tolist():
        walls.append(arcade.SpriteSolidColor(CELL, CELL, x * CELL, y * CELL))
    mover = arcade.SpriteSolidColor(CELL // 2, CELL // 2)
    arguments = (mover, walls, CELL, 0, (grid.width - 1) * CELL, 0, (grid.height - 1) * CELL)
    our_list, their_list = AStarBarrierList(*arguments), arcade.AStarBarrierList(*arguments)
    chance, (left, top) = random.Random(0), grid.origin
    nodes = [((x - left) * CELL, (y - top) * CELL) for x, y in largest_region(Navigator(grid))]
    ours = theirs = 0.0
    answered = 0
    for _ in range(PAIRS):
        start, end = chance.sample(nodes, 2)
        our_time, our_path = timed(astar_calculate_path, start, end, our_list)
        their_time, their_path = timed(arcade.astar_calculate_path, start, end, their_list)
        if our_path is None:
            raise AssertionError(f"the drop-in found no path from {start} to {end}")
        if their_path is not None:
            ours, theirs, answered = ours + our_time, theirs + their_time, answered + 1
    return [
        ("Arcade's A* over the drop-in, on the pairs that it answers", f"{theirs / ours:.0f}x"),
        ("Connected pairs answered: Arcade's A*, the drop-in", f"{answered}, {PAIRS}"),
    ]


def measure(rpg_map: Path | None = None) -> list[tuple[str, str]]:
    """Return (what, figure) rows. Without a map for the A* comparison, one is generated."""
    grid = scattered_walls(64) if rpg_map is None else load_tiled(rpg_map)
    return measure_crowds() + measure_shuttles() + measure_drop_in(grid)


if __name__ == "__main__":
    for what, figure in measure(Path(sys.argv[1]) if sys.argv[1:] else None):
        print(f"{what:82}{figure}")
