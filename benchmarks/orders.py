"""The frame time of each order that goes by a player, over that of a plain chase.

Run as ``python -m benchmarks.orders``.
"""

from __future__ import annotations

import gc
import statistics
from collections.abc import Callable

import arcade

from benchmarks.crowds import CELL, FRAME, Swarm, seconds_for
from navmesh_grid import Agent, Crowd

COUNT = 1_000
WALKING_FRAMES, STANDING_FRAMES = 300, 600
FAR = 40 * CELL  # A safe distance that keeps most of the crowd running.

Command = Callable[[Crowd, arcade.Sprite], object]


def _each(give: Callable[[Agent, arcade.Sprite], object]) -> Command:
    return lambda crowd, player: [give(agent, player) for agent in crowd]


ORDERS: dict[str, Command] = {
    "chase": _each(lambda agent, player: agent.chase(player)),
    "follow": _each(lambda agent, player: agent.follow(player)),
    "approach": _each(lambda agent, player: agent.approach(player)),
    "flee": _each(lambda agent, player: agent.flee(player, safe_distance=FAR)),
    "keep_away": _each(lambda agent, player: agent.chase(player, keep_away=4 * CELL)),
    "move_group": lambda crowd, player: crowd.move_group(list(crowd), player.position),
}


class Scene:
    """A swarm under one order, and a player who walks across the map and then stands."""

    def __init__(self, command: Command) -> None:
        self.swarm, self.frames = Swarm(COUNT), list[float]()
        points, nav = self.swarm.points, next(iter(self.swarm.crowd)).nav
        self.player = arcade.SpriteSolidColor(21, 21, *points[len(points) // 3])
        self.own_crowd = Crowd(deterministic=True)
        self.guide = self.own_crowd.add(self.player, nav, speed=3 * CELL)
        self.guide.move_to(points[-1])
        self.swarm.crowd.avoid(self.player)
        command(self.swarm.crowd, self.player)

    def play(self, walks: bool) -> None:
        if walks:
            self.own_crowd.update(FRAME)
        self.frames.append(seconds_for(lambda: self.swarm.crowd.update(FRAME)))


def measure() -> list[tuple[str, str]]:
    """Return (what, figure) rows. The scenes take turns at playing a frame."""
    scenes = {name: Scene(command) for name, command in ORDERS.items()}
    gc.collect()
    for frame in range(WALKING_FRAMES + STANDING_FRAMES):
        for scene in scenes.values():
            scene.play(frame < WALKING_FRAMES)
    parts = slice(WALKING_FRAMES), slice(WALKING_FRAMES, None)
    means = {
        name: [statistics.mean(scene.frames[part]) for part in parts]
        for name, scene in scenes.items()
    }
    chase = means.pop("chase")
    return [
        (
            f"{COUNT:,} agents with `{name}` over as many chasers, as the player walks / stands",
            f"{walks / chase[0]:.2f}x / {stands / chase[1]:.2f}x "
            f"({walks * 1e3:.1f} / {stands * 1e3:.1f} ms)",
        )
        for name, (walks, stands) in means.items()
    ]


if __name__ == "__main__":
    for what, figure in measure():
        print(f"{what:82}{figure}")
