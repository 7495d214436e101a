"""The bodies that a game has, and the engines that may move them."""

import math
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

import arcade

from navmesh_grid.arcade import SimpleDriver

from .worlds import RUNNER_SIZE, RUNNERS, TILE


@dataclass(eq=False)
class Actor:
    """A body, and what the game has made of it.

    Attributes:
        agent: Its agent, even after that has left the crowd; None if it never had one.
        unit: The kind of navigator that the agent has.
        options: Those that it was last given, so that it can be added to another crowd.
        map: The map that it is on, if it has no agent to say so.
        answer: What its `on_obstacle` does, if it has one: "refuse", "allow" or "open".
    """

    name: str
    body: Any
    agent: Any = None
    unit: str | None = None
    options: Any = None
    map: str | None = None
    answer: str | None = None

    @property
    def runs(self):
        return self.unit in RUNNERS

    @property
    def present_map(self):
        return self.agent.map if self.agent else self.map


def make_body(kind, position, unit=None):
    if unit in RUNNERS:
        return arcade.SpriteSolidColor(*RUNNER_SIZE, *position)
    if kind == "point":
        return SimpleNamespace(position=position, angle=0.0)
    return arcade.SpriteSolidColor(*{"sprite": (20, 20), "tile": (TILE, TILE)}[kind], *position)


class Engine:
    """A driver that knows of walls that the grid does not. It refuses any move that they bar."""

    def __init__(self, allows):
        self._allows, self.has_refused = allows, False

    def check(self, body):
        pass

    def move(self, body, position, delta_time):
        is_allowed = self._allows(body.position, position)
        self.has_refused = not is_allowed and math.dist(body.position, position) > 0
        if is_allowed:
            body.position = position

    def place(self, body, position):
        body.position = position

    def turn(self, body, angle):
        body.angle = angle


class ArcadeEngine(SimpleDriver):
    """Arcade's simple engine, which also says whether it has refused its last move."""

    has_refused = False

    def move(self, body, position, delta_time):
        super().move(body, position, delta_time)
        self.has_refused = math.dist(body.position, position) > 1e-3


def make_driver(kind, body):
    """Return an engine that allows all moves, none or some, or else Arcade's simple engine."""
    x, y = body.position
    if kind == "simple" and isinstance(body, arcade.Sprite):
        crate = arcade.SpriteList(lazy=True)
        crate.append(arcade.SpriteSolidColor(TILE, 3 * TILE, x + 2 * TILE, y))
        return ArcadeEngine(arcade.PhysicsEngineSimple(body, crate))
    barrier = x + 1.25 * TILE
    rules = {
        "free": lambda start, end: True,
        "pinned": lambda start, end: False,
        "barred": lambda start, end: (start[0] < barrier) == (end[0] < barrier),
    }
    return Engine(rules[kind]) if kind in rules else None
