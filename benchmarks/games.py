"""What games otherwise write by hand: random points, guards, the nearest job, and doors.

Run as ``python -m benchmarks.games``.
"""

from __future__ import annotations

import gc
import random
import statistics
from collections.abc import Callable
from functools import partial

import arcade
import numpy as np

from benchmarks.racing import timed
from navmesh_grid import Agent, Crowd, MapSet, MapSetNavigator, NavGrid, Navigator

CELL, FRAME, WALL_SHARE = 32, 1 / 60, 0.15
SIDES, DRAWS = (64, 2048), 3_000
GUARDS, YARD, WARM_UP, FRAMES = 1_000, 160, 240, 600
JOBS, TOWN, QUESTIONS = 500, 256, 200

Command = Callable[[Agent, "arcade.SpriteList[arcade.Sprite]"], object]


def scattered(side: int, seed: int) -> NavGrid:
    walls = np.random.default_rng(seed).random((side, side)) < WALL_SHARE
    return NavGrid.from_walls(walls, cell_size=CELL)


def random_points(seed: int) -> list[tuple[str, str]]:
    chance, navs = random.Random(seed), [Navigator(scattered(side, seed)) for side in SIDES]
    times: list[list[float]] = [[] for _ in navs]
    for _ in range(DRAWS):
        for nav, seconds in zip(navs, times, strict=True):
            near = nav.random_point(rng=chance)
            ring = partial(nav.random_point, near, min_distance=200, max_distance=400, rng=chance)
            seconds.append(timed(ring)[0])
    small, large = map(statistics.mean, times)
    what = f"`random_point` in a ring, on a map {SIDES[1]} cells wide over one {SIDES[0]} wide"
    return [(what, f"{large / small:.2f}x ({large * 1e6:.0f} µs)")]


def _ask_at_doors(agent: Agent, players: object) -> None:
    agent.on_obstacle = lambda agent, cell: True


def _write_velocity(agent: Agent, players: object) -> None:
    agent.write_velocity = True


def _gain_weight(agent: Agent, players: object) -> None:
    agent.acceleration = 3 * agent.speed


def _become_tank(agent: Agent, players: object) -> None:
    agent.facing, agent.turn_speed, agent.forward_only = "up", 180, True


def _turn(agent: Agent, players: object) -> None:
    agent.facing, agent.turn_speed = "up", 180


COMMANDS: dict[str, Command] = {
    "": lambda agent, players: None,
    "also `chase_on_sight` of a player": lambda agent, players: agent.chase_on_sight(
        players[0], distance=8 * CELL, angle=120
    ),
    "also `chase_on_sight` of 20 players, at any distance": lambda agent, players: (
        agent.chase_on_sight(players, distance=np.inf, angle=120)
    ),
    "`pace`": lambda agent, players: agent.pace(),
    "`chase` the nearest of 20 players": lambda agent, players: agent.chase(players),
    "`flee` 20 players": lambda agent, players: agent.flee(players),
    "also have `on_obstacle`": _ask_at_doors,
    "also have `write_velocity`": _write_velocity,
    "also have an `acceleration`": _gain_weight,
    "also have `facing`": _turn,
    "also have `facing` and `forward_only`": _become_tank,
    "also `look_at` a player": lambda agent, players: agent.look_at(players[0]),
}


class Yard:
    """Guards who each patrol a short way, and players who stroll among them."""

    def __init__(self, command: Command, seed: int) -> None:
        grid, chance = scattered(YARD, seed), random.Random(seed)
        nav, self.frames = Navigator(grid, costs={"wall": 40}), list[float]()
        walker, self.crowd, self.own_crowd = Navigator(grid), Crowd(), Crowd(deterministic=True)
        middle = walker.random_point(area=(2000, 3000, 2000, 3000), radius=20, rng=chance)
        players = arcade.SpriteList[arcade.Sprite](lazy=True)
        for number in range(20):
            place = walker.random_point(middle, radius=11, rng=chance)
            players.append(arcade.SpriteSolidColor(21, 21, *place or (0, 0)))
            self.own_crowd.add(players[-1], walker, speed=100).wander(radius=999, seed=number)
        for _ in range(GUARDS):
            post = walker.random_point(middle, radius=11, rng=chance) or (0, 0)
            end = walker.random_point(post, max_distance=8 * CELL, radius=11, rng=chance) or post
            body = arcade.SpriteSolidColor(21, 21, *post)
            agent = self.crowd.add(
                body, nav if command is _ask_at_doors else walker, speed=3 * CELL
            )
            agent.patrol([end, post])
            command(agent, players)

    def play(self) -> None:
        self.own_crowd.update(FRAME)
        self.frames.append(timed(lambda: self.crowd.update(FRAME))[0])


def guards(seed: int) -> list[tuple[str, str]]:
    """The yards take turns at playing a frame."""
    yards = {name: Yard(command, seed) for name, command in COMMANDS.items()}
    gc.collect()
    for _ in range(WARM_UP + FRAMES):
        for yard in yards.values():
            yard.play()
    means = {name: statistics.mean(yard.frames[WARM_UP:]) for name, yard in yards.items()}
    patrol = means.pop("")
    return [
        (
            f"{GUARDS:,} guards who {name}, over as many who patrol",
            f"{mean / patrol:.2f}x ({mean * 1e3:.1f} ms)",
        )
        for name, mean in means.items()
    ]


def nearest_job(seed: int) -> list[tuple[str, str]]:
    """Each question has a new start, so no cache helps. The one route is to a random job."""
    chance = random.Random(seed)
    maps = MapSet({name: scattered(TOWN, seed + n) for n, name in enumerate("abc")})
    nav = MapSetNavigator(maps)

    def place(name: str) -> tuple[str, tuple[int, int]]:
        return name, maps[name].cell_at(nav[name].random_point(radius=20, rng=chance) or (0, 0))

    for a, b in ("ab", "ab", "bc", "bc"):
        maps.add_link(place(a), place(b))
    jobs, totals = [place(chance.choice("abc")) for _ in range(JOBS)], np.zeros(2)
    for _ in range(QUESTIONS):
        start, job = place(chance.choice("abc")), chance.choice(jobs)
        calls = partial(nav.find_nearest, start, jobs), partial(nav.find_route, start, job)
        totals += [timed(call)[0] for call in calls]
    what = f"The nearest of {JOBS} jobs on three maps of {TOWN} x {TOWN}, over one route"
    return [(what, f"{totals[0] / totals[1]:.2f}x ({totals[0] / QUESTIONS * 1e6:.0f} µs)")]


def measure(seed: int) -> list[tuple[str, str]]:
    return random_points(seed) + nearest_job(seed) + guards(seed)


if __name__ == "__main__":
    for what, figure in measure(1):
        print(f"{what:102}{figure}")
