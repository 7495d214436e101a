"""Random scenes with doors, breakable walls and fences, judged by Shapely.

Run fresh ones with ``python -m tests.games.barrier_scenes FIRST_SEED COUNT``.
"""

import math
import random
import sys
from collections import Counter

import arcade
import numpy as np
import shapely

from navmesh_grid import AgentState, Crowd, Navigator
from navmesh_grid.arcade import SpriteObstacles
from tests.agents.maps import LAYOUTS, grid_on

WIDTH, HEIGHT = 16, 11
OVERLAP = 0.5  # Pixels by which a disc may overlap a barrier that it has no leave to enter.
IN_FRONT = 12  # Pixels: the widest gap at which a free agent may ask.
SECONDS = 60


class Scene:
    """Two barriers divide the map. The game opens each thing some time after it is asked about."""

    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        self.layout = chance.choice(["square"] * 4 + LAYOUTS)
        self.kind = chance.choice(["door", "wall", "fence", "thin door"])
        if self.layout != "square" and self.kind in ("fence", "thin door"):
            self.kind = "door"
        self.is_on_tiles = chance.random() < 0.25
        self.delay, self.lets_through = chance.choice([0, 0.5, 5]), chance.random() < 0.25
        self.grid, self.things, self.faults = self._make_grid(), {}, {}
        self.left, self.top = self.grid.origin
        self.doors = arcade.SpriteList(lazy=True)
        self.sprite_obstacles = SpriteObstacles(self.grid, self.doors, terrain="door")
        for x in (5, 10):
            self._divide(self.left + x)
        self.sprite_obstacles.update()
        terrain = "wall" if self.kind == "fence" else "door"
        diagonals = chance.choice(["no_corner_cutting"] * 3 + ["never"])
        costs = {terrain: chance.choice([1, 3, 30])}
        self.nav = Navigator(self.grid, costs=costs, diagonals=diagonals)
        self.crowd, self.now = Crowd(deterministic=True, tile_locked=self.is_on_tiles), 0.0
        self.due, self.asked, self.allowed = [], Counter(), set()
        self.goal = self._point_in(13, 15)
        self.player = arcade.SpriteSolidColor(16, 16, *self.goal)
        self.order = chance.choice(["move_to", "chase"])
        starts = [(x, y) for x in range(3) for y in range(HEIGHT)]
        count = chance.choice([1, 1, 3, 12])
        self.agents = [self._add(cell) for cell in chance.sample(starts, count)]

    def _make_grid(self):
        grid = grid_on(self.layout, np.ones((HEIGHT, WIDTH)))
        grid.add_terrain("door")
        return grid

    def _divide(self, x):
        grid, chance, first = self.grid, self.chance, self.top + self.chance.randrange(HEIGHT - 2)
        gap = range(first, first + (3 if self.layout == "staggered" else chance.randint(1, 3)))
        for y in range(self.top, self.top + HEIGHT):
            cell = x, y
            if self.kind == "fence":
                fence = grid.add_fence((x - 1, y), cell)
                line = self._outline((x - 1, y)).buffer(1e-6) & self._outline(cell).buffer(1e-6)
                self.things[cell] = line, fence.remove
            elif self.kind == "wall":
                grid.set_cost(cell, math.inf, terrain="door")
                self.things[cell] = self._outline(cell), lambda at=cell: grid.set_cost(at, 1)
            elif y not in gap:
                grid.set_cost(cell, math.inf)
            elif self.kind == "door":
                door = grid.add_obstacle([cell], terrain="door")
                self.things[cell] = self._outline(cell), door.remove
            else:
                self.doors.append(door := arcade.SpriteSolidColor(6, 32, *grid.center_of(cell)))
                shape = shapely.Polygon(door.hit_box.get_adjusted_points())
                self.things[cell] = shape, door.remove_from_sprite_lists

    def _outline(self, cell):
        return shapely.Polygon(np.add(self.grid.center_of(cell), self.grid.geometry.outline))

    def _point_in(self, first, last):
        cell = (
            self.left + self.chance.randint(first, last),
            self.top + self.chance.randrange(HEIGHT),
        )
        return self.grid.center_of(cell)

    def _add(self, cell):
        side = self.chance.choice([12, 18, 2 * self.grid.geometry.room])
        place = self.grid.center_of((self.left + cell[0], self.top + cell[1]))
        body = arcade.SpriteSolidColor(int(side), int(side), *place)
        agent = self.crowd.add(body, self.nav, speed=self.chance.choice([90, 150, 400]))
        agent.on_obstacle = self._hear
        agent.chase(self.player) if self.order == "chase" else agent.move_to(self.goal)
        return agent

    def _hear(self, agent, cell):
        self.asked[agent, cell] += 1
        if cell not in self.things:
            if self.kind != "fence":
                self.faults["wrong cell"] = cell
            cell = cell[0] + 1, cell[1]  # A fence may be met from its far side.
        if cell in self.things:
            gap = self.things[cell][0].distance(shapely.Point(agent.position)) - agent.radius
            by_cells = self.is_on_tiles or (
                self.kind == "thin door" and self.nav.diagonals == "never"
            )
            if gap > (max(self.grid.geometry.cell_size) if by_cells else IN_FRONT):
                self.faults["asked from afar"] = cell, gap
        if self.lets_through:
            self.allowed.add(agent)
            return True
        self.due.append((self.now + self.delay, cell))
        return None

    def play(self):
        seconds = self.chance.choice([1 / 60, 1 / 60, 1 / 20, 1 / 144])
        while self.now < SECONDS and not self._is_over():
            for _, cell in [each for each in self.due if each[0] <= self.now]:
                self.things.pop(cell, (None, tuple))[1]()
            self.sprite_obstacles.update()
            if self.chance.random() < seconds / 2:
                self.chance.choice(self.agents).push((60, self.chance.uniform(-20, 20)))
            self.crowd.update(seconds)
            self.now += seconds
            self._judge_frame()
        if not self._is_over():
            self.faults["unfinished"] = [repr(agent) for agent in self.agents]
        return self.faults

    def _judge_frame(self):
        shapes = [shape for shape, _ in self.things.values()]
        for agent in self.agents:
            if shapes and agent not in self.allowed:
                gap = shapely.distance(shapely.Point(agent.position), shapes).min()
                if gap < (1 if self.is_on_tiles else 0.995 * agent.radius - OVERLAP):
                    self.faults.setdefault("entered", (self.now, repr(agent), gap))
            if agent.state is AgentState.NO_PATH:
                self.faults.setdefault("no path", (self.now, repr(agent)))
            if agent.state is AgentState.STUCK and len(self.agents) == 1:
                self.faults.setdefault("stuck", (self.now, repr(agent)))
            if agent.state is AgentState.ARRIVED and not self._is_across(agent):
                self.faults.setdefault("false arrival", (self.now, repr(agent)))

    def _is_across(self, agent):
        return self.grid.cell_at(agent.position)[0] >= self.left + 9

    def _is_over(self):
        states = [agent.state for agent in self.agents]
        return AgentState.ARRIVED in states and all(map(self._is_across, self.agents))

    def __repr__(self):
        how = f"{len(self.agents)} to {self.order}, tiles {self.is_on_tiles}, {self.nav.diagonals}"
        return f"{self.layout}, {self.kind}, {how}, delay {self.delay}, leave {self.lets_through}"


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    failed = 0
    for seed in range(first, first + count):
        if faults := (scene := Scene(seed)).play():
            failed += 1
            print(seed, scene, str(faults)[:300])
    print(f"{failed} of {count} scenes have a fault")
