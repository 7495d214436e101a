"""One agent, with any mix of features, must arrive at a goal that whole cells show it can reach.

Play many with ``python -m tests.agents.errands FIRST COUNT``.
"""

import json
import math
import random
import sys
from types import SimpleNamespace
from typing import NamedTuple

import arcade
import numpy as np

from navmesh_grid import AgentState, Crowd, MapSet, MapSetNavigator, Navigator
from navmesh_grid.arcade import SpriteObstacles
from tests.agents.maps import LAYOUTS, grid_on
from tests.surveying import survey

WIDTH, HEIGHT, MIDDLE = 11, 9, 5
FPS, SPEED = 30, 200
LONGEST, STAYS_FOR = 30 * FPS, FPS  # Frames.
UNITS = {
    "plain": {},
    "four-way": {"diagonals": "never"},
    "corner cutter": {"diagonals": "always"},
    "wide": {"size": 2},
}
HANDLINGS = {
    "light": {},
    "heavy": {"acceleration": 600},
    "tank": {"forward_only": True, "facing": "up"},
    "by cells": {"any_angle": False},
}
# What lies between the two ends of the map.
WAYS = ["open", "gate opens", "door", "door allowed", "wall broken", "link", "slow link", "maps"]
EVENTS = ["nothing", "restore", "stun", "push", "options"]
# Each takes the agent, the crowd, the target and the keyword for the target's map.
ORDERS = {
    "move_to": lambda agent, crowd, it, on: agent.move_to(it.position, **on),
    "within": lambda agent, crowd, it, on: agent.move_to(it.position, within=40, **on),
    "patrol": lambda agent, crowd, it, on: agent.patrol([it.position] * 2, mode="once", **on),
    "move_group": lambda agent, crowd, it, on: crowd.move_group([agent], it.position, **on),
    "approach point": lambda agent, crowd, it, on: agent.approach(it.position, **on),
}
BODY_ORDERS = {
    "approach": lambda agent, crowd, it, on: agent.approach(it),
    "chase": lambda agent, crowd, it, on: agent.chase(it),
    "chase list": lambda agent, crowd, it, on: agent.chase([it]),
    "stop short": lambda agent, crowd, it, on: agent.chase(it, stop_distance=70),
    "archer": lambda agent, crowd, it, on: agent.chase(it, stop_distance=90, keep_away=50),
}


class Errand(NamedTuple):
    seed: int
    layout: str
    unit: str
    handling: str
    way: str
    order: str
    event: str
    is_tile_locked: bool
    has_outlines: bool
    side: int  # Of the agent's sprite. With 0, the body is only a point.
    target_side: int
    target: str  # "avoided", "agent" or "walking"; it matters only to an order about a body.

    @property
    def traits(self):
        return " ".join([self.layout.replace(" ", "_"), *map(str, self[2:])])


def make_errand(seed):
    chance = random.Random(seed)
    layout, is_tile_locked = chance.choice(LAYOUTS), chance.random() < 0.3
    has_blocks = layout in ("square", "oblong", "isometric")
    return Errand(
        seed,
        layout,
        chance.choice(["plain", *(unit for unit in UNITS if has_blocks or unit != "wide")]),
        "light" if is_tile_locked else chance.choice(["light", "light", *HANDLINGS]),
        chance.choice(WAYS),
        chance.choice([*ORDERS, *BODY_ORDERS]),
        chance.choice(EVENTS),
        is_tile_locked,
        chance.random() < 0.4,
        chance.choice([0, 16, 64]),
        chance.choice([0, 16, 30]),
        chance.choice(["avoided", "agent", "walking"]),
    )


def body_at(point, side):
    if side:
        return arcade.SpriteSolidColor(side, side, *point)
    return SimpleNamespace(position=point, angle=0.0)


class World:
    """The maps of an errand. Each has enough ground at both ends, joined by whole cells."""

    def __init__(self, errand):
        self.errand, self.chance = errand, random.Random(errand.seed)
        self._rules = {**UNITS[errand.unit], "costs": {"door": 2}}
        self._walker = {} if errand.unit == "corner cutter" else UNITS[errand.unit]
        while not self._lay_out():
            pass

    def _new_grid(self):
        """Return a grid, and the cells at each end that are in its largest region."""
        numbers = np.random.default_rng(self.chance.getrandbits(32))
        costs = numbers.choice([1.0, 3.0], (HEIGHT, WIDTH), p=[0.85, 0.15])
        costs[numbers.random(costs.shape) < (0.04 if self.errand.unit == "wide" else 0.14)] = np.inf
        costs[0, 0] = np.inf
        grid = grid_on(self.errand.layout, costs)
        grid.add_terrain("door")
        if self.errand.has_outlines:  # This crate is inside a wall, so it shuts no way.
            SpriteObstacles(grid, [body_at(grid.center_of(grid.origin), 2)]).update()
        regions = Navigator(grid, **self._walker).regions()
        cells = np.argwhere(regions == np.bincount(regions[regions > 0]).argmax())[:, ::-1]
        ends = cells[cells[:, 0] < MIDDLE - 2], cells[cells[:, 0] > MIDDLE + 2]
        return grid, *([*map(tuple, (each + grid.origin).tolist())] for each in ends)

    def _lay_out(self):
        way = self.errand.way
        self.grid, starts, goals = self._new_grid()
        far, _, goals = self._new_grid() if way == "maps" else (self.grid, None, goals)
        if min(len(starts), len(goals)) < 3:
            return False
        self.start, entrance = self.chance.sample(starts, 2)
        self.goal, self.first_goal, landing = self.chance.sample(goals, 3)
        if way == "maps":
            maps = MapSet({"here": self.grid, "there": far})
            maps.add_link(("here", entrance), ("there", landing), duration=self.chance.random())
            self.nav = MapSetNavigator(maps, **self._rules)
            self.target_nav = MapSetNavigator(maps, **self._walker)
            self.geometry, self.maps = self.nav["here"].geometry, ("here", "there")
            return True
        self._divide(entrance, landing)
        self.nav = Navigator(self.grid, **self._rules)
        self.target_nav = Navigator(self.grid, **self._walker)
        self.geometry, self.maps = self.nav.geometry, (None, None)
        ends = [(self.start, entrance), (landing, self.goal)] * ("link" in way)
        return all(
            self.target_nav.find_path(*each) for each in [*ends, (self.first_goal, self.goal)]
        )

    def _divide(self, entrance, landing):
        way, (left, top) = self.errand.way, self.grid.origin
        column = [(left + MIDDLE, top + y) for y in range(HEIGHT)]
        if "link" in way:
            self.grid.add_obstacle(column + [(x + 1, y) for x, y in column])
            self.grid.add_link(entrance, landing, duration=0.5 * (way == "slow link"))
        elif way == "wall broken":
            for cell in [cell for cell in column if self.grid.cost_at(cell) < math.inf]:
                self.grid.set_cost(cell, math.inf, terrain="door")
        elif way != "open":
            self.gate = self.grid.add_obstacle(column, terrain="door" * ("door" in way) or None)

    def answer(self, agent, cell):
        if self.errand.way == "door":
            self.gate.remove()
        elif self.errand.way == "wall broken":
            self.grid.set_cost(cell, 1)
        return self.errand.way == "door allowed"


def _add_target(errand, world, crowd):
    goal, name = world.geometry.center_of(world.goal), world.maps[1]
    target = body_at(goal, errand.target_side)
    if errand.order not in BODY_ORDERS:
        return target
    if errand.target == "avoided":
        crowd.avoid(target, radius=None if errand.target_side else 6, name="target", map=name)
        return target
    if errand.target == "walking":
        target.position = world.geometry.center_of(world.first_goal)
    agent = crowd.add(target, world.target_nav, speed=SPEED / 4, name="target", map=name)
    if errand.target == "walking":
        agent.move_to(goal)
    return target


def _interfere(errand, world, crowd, agent, lists):
    if errand.event == "restore":
        crowd.restore(json.loads(json.dumps(crowd.save(lists))), lists)
    elif errand.event == "stun":
        agent.speed = 0
    elif errand.event == "push":
        agent.push((world.chance.uniform(-30, 30), world.chance.uniform(-30, 30)), 0.2)
    elif errand.event == "options":
        agent.priority, agent.terrain_speed = 1, True


def play(errand):
    """Return the faults of an errand, which are none if its agent arrives and stays."""
    world, crowd = World(errand), Crowd(tile_locked=errand.is_tile_locked, deterministic=True)
    body = body_at(world.geometry.center_of(world.start), errand.side)
    options = {"name": "agent", "map": world.maps[0], **HANDLINGS[errand.handling]}
    agent = crowd.add(body, world.nav, speed=SPEED, **options)
    agent.on_obstacle = None if errand.way == "open" else world.answer
    target = _add_target(errand, world, crowd)
    (ORDERS | BODY_ORDERS)[errand.order](agent, crowd, target, {"map": world.maps[1]})
    event_at, arrived_for = world.chance.randrange(5, 2 * FPS), 0
    for frame in range(LONGEST):
        if frame == FPS and errand.way == "gate opens":
            world.gate.remove()
        if frame == event_at:
            _interfere(errand, world, crowd, agent, {"targets": [target]})
        if frame == event_at + FPS // 2:
            agent.speed = SPEED
        crowd.update(1 / FPS)
        arrived_for = (arrived_for + 1) * (agent.state is AgentState.ARRIVED)
        is_calm = all(each.state is not AgentState.MOVING for each in crowd)
        if arrived_for > STAYS_FOR and is_calm and frame > event_at + FPS:
            return {}
    return {str(agent.state): str(agent.why)}


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    sys.exit(bool(survey(range(first, first + count), make_errand, play)))
