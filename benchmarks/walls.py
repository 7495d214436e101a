"""Bodies of many sizes among outlines, and walls that follow the game."""

from __future__ import annotations

import copy
import math
import multiprocessing
import random
import statistics
from concurrent.futures import ProcessPoolExecutor
from types import SimpleNamespace

import arcade
import numpy as np
import psutil

from benchmarks.racing import timed
from navmesh_grid import Crowd, Navigator
from navmesh_grid.arcade import grid_from_sprites

CELL, FRAME, FRAMES = 32, 1 / 60, 420
WOOD, TILES_PER_TREE, TREE_CORNERS = 200, 25, 16
RADII = np.linspace(0.15, 1.5, 30) * CELL
WATCHED = 100  # Along each side of a square of walls.
SLIDING = 10


def wood(side: int) -> tuple[arcade.SpriteList[arcade.SpriteSolidColor], Navigator]:
    """Return some round trees, and a navigator among them."""
    chance, extent = random.Random(side), side * CELL
    turns = np.linspace(0, math.tau, TREE_CORNERS, endpoint=False)
    outline = np.column_stack([22 * np.cos(turns), 18 * np.sin(turns)]).tolist()
    trees = arcade.SpriteList[arcade.SpriteSolidColor](lazy=True)
    for _ in range(side * side // TILES_PER_TREE):
        tree = arcade.SpriteSolidColor(44, 36, chance.uniform(0, extent), chance.uniform(0, extent))
        tree.hit_box = arcade.hitbox.HitBox(outline, tree.position)
        trees.append(tree)
    return trees, Navigator(grid_from_sprites(trees, (0, extent, 0, extent), cell_size=CELL))


def send(nav: Navigator, radii: list[float]) -> Crowd:
    """Add an agent of each radius to a new crowd, and find each a path across the map."""
    crowd, chance, extent = Crowd(budget=math.inf), random.Random(0), nav.grid.width * CELL
    for radius in radii:
        start, goal = ((chance.uniform(0, extent), chance.uniform(0, extent)) for _ in range(2))
        crowd.add(SimpleNamespace(position=start), nav, speed=96, radius=radius).move_to(goal)
    crowd.update(FRAME)
    return crowd


def _cost_of(radii: list[float]) -> tuple[float, float, float]:
    """Return the seconds and the resident bytes that a crowd takes, and a second one's seconds."""
    send(wood(8)[1], radii[:1])  # Loads all the code.
    (_, nav), process = wood(WOOD), psutil.Process()
    resident = process.memory_info().rss
    seconds, _kept = timed(lambda: send(nav, radii))
    held = process.memory_info().rss - resident
    return seconds, held, timed(lambda: send(nav, radii))[0]


def sizes() -> list[tuple[str, str]]:
    context, radii = multiprocessing.get_context("spawn"), RADII.tolist()
    with ProcessPoolExecutor(1, context, max_tasks_per_child=1) as pool:
        one, many = (
            pool.submit(_cost_of, each).result() for each in (radii[:1] * len(radii), radii)
        )
    (seconds, held, again), where = many, f"in a wood of {WOOD} x {WOOD} tiles"
    amounts = f"{seconds:.2f} s, {held / 1e6:.0f} MB"
    return [
        (
            f"{len(radii)} agents of as many radii {where}, over the smallest: time / memory",
            f"{seconds / one[0]:.2f}x / {held / one[1]:.2f}x ({amounts})",
        ),
        ("The same in a second crowd, over the first", f"{again / seconds:.2f}x"),
    ]


def watching() -> list[tuple[str, str]]:
    """Time what a crowd of one idle agent takes more on a grid that follows many walls."""
    walls, bounds = arcade.SpriteList[arcade.Sprite](lazy=True), (0, 2 * WATCHED * CELL) * 2
    for x, y in np.ndindex(WATCHED, WATCHED):
        walls.append(
            arcade.SpriteSolidColor(CELL, CELL, (2 * x + 1.5) * CELL, (2 * y + 1.5) * CELL)
        )
    grid, crowds = grid_from_sprites(walls, bounds), [Crowd(), Crowd()]
    for crowd, each in zip(crowds, (grid, copy.copy(grid)), strict=True):
        crowd.add(SimpleNamespace(position=(16, 16)), Navigator(each), speed=96)
    totals = np.zeros(3)
    for _ in range(FRAMES):
        totals += [timed(lambda each=each: each.update(FRAME))[0] for each in (*crowds, walls)]
    extra = totals[0] - totals[1]
    return [
        (
            f"Watching {len(walls):,} walls that do not change, over their SpriteList.update",
            f"{extra / totals[2]:.1%} ({extra / FRAMES * 1e6:.0f} µs a frame)",
        )
    ]


def sliding() -> list[tuple[str, str]]:
    trees, nav = wood(WOOD // 2)
    crowd, times = Crowd(budget=math.inf), []
    for radius in RADII[::4].tolist():
        crowd.add(SimpleNamespace(position=(99, 99)), nav, speed=0, radius=radius)
    for frame in range(FRAMES):
        for tree in trees[:SLIDING]:
            tree.center_x += math.sin(frame / 60)
        times.append(timed(lambda: crowd.update(FRAME))[0])
    each = statistics.mean(times) / FRAME / SLIDING
    return [
        (
            "A wall that moves in every frame, with agents of 8 radii",
            f"{each * 1e3:.1f} ms a second",
        )
    ]


def measure() -> list[tuple[str, str]]:
    return sizes() + watching() + sliding()
