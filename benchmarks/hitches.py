"""The worst frame of a game that has every order, doors and spawning, on maps of three sizes."""

from __future__ import annotations

import gc
import math
import random
import statistics
import time
from collections.abc import Callable
from types import SimpleNamespace

import numpy as np

from benchmarks.maps import patches
from navmesh_grid import Agent, Crowd, NavGrid, Navigator, Obstacle

SIDES, CELL, FRAME, BUDGET = (100, 1000, 2000), 32, 1 / 60, 0.002
AGENTS, FRAMES, NEARBY = 90, 1500, 22  # The last is in cells from the player.
FRAMES_PER_DOOR, FRAMES_PER_SPAWN, FRAMES_PER_ORDER = 45, 20, 4


class Game:
    """A wall with one gate cuts the map in two, and the player circles beside it.

    Each quarter also has a room with a door. Some goals are far off, and some are cut off.
    """

    def __init__(self, side: int, seed: int) -> None:
        self.side, self.middle, self.chance = side, side // 2, random.Random(seed)
        costs, middle = patches((side, side), seed), side // 2
        costs[np.random.default_rng(seed).random((side, side)) < 0.05] = math.inf
        costs[middle - 1 : middle + 2, middle - 2 : middle + 3] = 1
        costs[:, middle], self.doors = math.inf, [(middle, middle)]
        for x, y in [(middle + dx, middle + dy) for dx in (-16, 8) for dy in (-16, 8)]:
            costs[y : y + 8, x : x + 8], costs[y + 1 : y + 7, x + 1 : x + 7] = math.inf, 1
            self.doors.append((x + 3, y))
        for x, y in self.doors:
            costs[y, x] = 1
        self.grid, self.shut = NavGrid(costs, cell_size=CELL), dict[tuple[int, int], Obstacle]()
        self.nav, self.crowd = Navigator(self.grid), Crowd(budget=BUDGET)
        self.player = SimpleNamespace(position=self.place(), width=20, height=20)
        self.crowd.avoid(self.player)
        self.walker = Crowd()
        self.walker.add(self.player, self.nav, speed=150).wander(
            radius=12 * CELL, pause=0, seed=seed
        )
        for _ in range(AGENTS):
            self.spawn()

    def place(self, reach: int = NEARBY) -> tuple[float, float]:
        while True:
            cell = tuple(self.middle + self.chance.randrange(-reach, reach) for _ in range(2))
            if self.grid.cost_at(cell) < math.inf:
                return self.grid.center_of(cell)

    def spawn(self) -> None:
        body = SimpleNamespace(position=self.place(), width=20, height=20)
        self.order(self.crowd.add(body, self.nav, speed=120))

    def order(self, agent: Agent) -> None:
        anywhere, player = self.place(self.middle), self.player
        path = self.nav.find_world_path(agent.position, self.place(), closest=True)
        orders: list[Callable[[], object]] = [
            lambda: agent.move_to(self.place()),
            lambda: agent.move_to(anywhere),
            lambda: agent.chase(player),
            lambda: agent.chase(player, keep_away=3 * CELL),
            lambda: agent.follow(player),
            lambda: agent.flee(player),
            lambda: agent.approach(self.place()),
            lambda: agent.patrol([self.place() for _ in range(3)]),
            lambda: agent.wander(pause=0.2),
            lambda: agent.walk(path),
            lambda: agent.push((40, 20)),
            lambda: self.crowd.move_group(self.crowd.near(agent.position, 3 * CELL), self.place()),
        ]
        self.chance.choice(orders)()

    def play(self, frame: int) -> None:
        """Do the game's own part of a frame."""
        self.walker.update(FRAME)
        if frame % FRAMES_PER_DOOR == 0:
            door = self.chance.choice([self.doors[0], self.chance.choice(self.doors)])
            if door in self.shut:
                self.shut.pop(door).remove()
            else:
                self.shut[door] = self.grid.add_obstacle([door])
        if frame % FRAMES_PER_SPAWN == 0:
            self.crowd.remove(self.chance.choice(list(self.crowd)))
            self.spawn()
        if frame % FRAMES_PER_ORDER == 0:
            self.order(self.chance.choice(list(self.crowd)))


def frame_times(side: int, seed: int) -> list[float]:
    """They are in the thread's own time, so that the machine's other work does not count."""
    game, times = Game(side, seed), []
    gc.collect()
    gc.freeze()  # Or a collection would scan the other libraries that the benchmark has loaded.
    for frame in range(FRAMES):
        game.play(frame)
        began = time.thread_time()
        game.crowd.update(FRAME)
        times.append(time.thread_time() - began)
    gc.unfreeze()
    return times


def measure(seed: int) -> list[tuple[str, str]]:
    runs = [frame_times(side, seed) for side in SIDES]
    ratios = " / ".join(f"{max(t) / (BUDGET + statistics.median(t)):.2f}x" for t in runs)
    worst = " / ".join(f"{max(t) * 1e3:.1f}" for t in runs)
    sides = " / ".join(f"{side}²" for side in SIDES)
    what = (
        f"Worst crowd.update over its budget plus its median, in a game of every order at {sides}"
    )
    return [(what, f"{ratios} ({worst} ms)")]
