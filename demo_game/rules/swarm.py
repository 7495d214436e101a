"""Swarm: a flock streams across a map while the player builds in its way."""

from __future__ import annotations

import math
import random
from collections.abc import Callable
from typing import Any

import numpy as np

from demo_game.assets import TILEMAPS
from demo_game.rules.game import Body, Game, between, cells_along
from demo_game.rules.stopwatch import Stopwatch
from navmesh_grid import COMPILED, Agent, Cell, Crowd, Navigator, Obstacle, Point

FULL_FLOCK, UNCOMPILED_FLOCK = 2000, 60
BUILT = "wall"
"""The terrain name of the player's walls."""

_CHECK_EVERY = 10
"""Frames between looks at whether one sheep has crossed the finish."""

_CENSUS_EVERY = 30
"""Frames between two counts of where the sheep are."""

_PATCH = 4  # Cells along the side of a square in which they are counted.
_CROWDED, _AVERSION = 0.5, 1.5  # Sheep to a cell, and what each one more adds to its cost.
_MEMORY = 0.7  # The share of the last count that is kept, so that the flock does not dither.


class Swarm(Game):
    """Each sheep that reaches the wheat is counted, and sets off again from the west.

    Attributes:
        make_sheep: Makes a body at a point. Set it before the first update to move sprites.
        spreads: Whether crowded ground costs more, which spreads the flock over the bridges.
        stopwatch: Times the parts of a frame.
    """

    def __init__(self, size: int = FULL_FLOCK if COMPILED else UNCOMPILED_FLOCK) -> None:
        super().__init__(TILEMAPS / "pasture.tmx")
        self.size = size
        self.nav = Navigator(self.grid)
        self.crowd = Crowd()
        self.stopwatch = Stopwatch()
        self.make_sheep: Callable[[Point], Any] = Body
        self.flock: list[Agent] = []
        self.walls: dict[Cell, Obstacle] = {}
        self.spreads = True
        self._goal = self.grid.objects["trough"].position
        self._crowding = np.zeros(self.grid.costs.shape)
        self.arrived = 0
        self._cell = self.grid.geometry.cell_size[0]
        self._meadow = self.grid.objects["meadow"].points
        self._finish = min(x for x, _ in self.grid.objects["wheat"].points) + self._cell
        self._dice = random.Random(1)
        self._frame = 0
        self._scribbles = 0

    def build(self, start: Point, end: Point) -> None:
        """Raise a wall along a stroke."""
        with self.stopwatch.timing("edits"):
            for cell in cells_along(self.grid, start, end):
                if self.grid.cost_at(cell) < math.inf:
                    self.walls[cell] = self.grid.add_obstacle([cell], terrain=BUILT)

    def demolish(self, start: Point, end: Point) -> None:
        """Pull down the player's walls along a stroke, with a wider brush than builds them."""
        with self.stopwatch.timing("edits"):
            for x, y in cells_along(self.grid, start, end):
                for cell in [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]:
                    if cell in self.walls:
                        self.walls.pop(cell).remove()

    def clear(self) -> None:
        while self.walls:
            self.walls.popitem()[1].remove()

    def summary(self) -> str:
        note = "" if COMPILED else " (a small one, since the kernels are uncompiled)"
        return f"{self.arrived} agents arrived, from a swarm of {self.size}{note}"

    def _gather(self) -> None:
        xs, ys = zip(*self._meadow, strict=True)
        cells = self.grid.geometry.cells_under(min(xs), min(ys), max(xs), max(ys)).tolist()
        spots = [self.grid.center_of(cell) for cell in cells if self.grid.cost_at(cell) < math.inf]
        for x, y in self._dice.sample(spots, self.size):
            sheep = self.make_sheep((x + self._dice.uniform(-6, 6), y + self._dice.uniform(-6, 6)))
            speed = self._cell * self._dice.uniform(5, 6.5)
            self.crowd.add(
                sheep,
                self.nav,
                speed=speed,
                radius=0.28 * self._cell,
                facing="right",
                turn_speed=240,
            ).move_to(self._goal)
        self.flock = list(self.crowd)

    def _mind_the_crowding(self) -> None:
        """The flock has one goal and so one distance field, which follows these penalties."""
        (height, width), top = self.grid.costs.shape, self.grid.geometry.bounds[3]
        points = np.array([agent.position for agent in self.flock])
        xs, ys = points[:, 0], points[:, 1]
        patches = [np.arange(0, side + _PATCH, _PATCH) for side in (height, width)]
        counts = np.histogram2d((top - ys) / self._cell, xs / self._cell, patches)[0]
        density = np.kron(counts, np.full((_PATCH, _PATCH), _PATCH**-2))[:height, :width]
        self._crowding += (1 - _MEMORY) * (np.maximum(density - _CROWDED, 0) - self._crowding)
        self.nav.set_penalties(_AVERSION * self._crowding if self.spreads else None)

    def _advance(self, delta_time: float) -> None:
        if not self.flock:
            self._gather()
        with self.stopwatch.timing("crowd"):
            self.crowd.update(delta_time)
        with self.stopwatch.timing("rules"):
            self._frame += 1
            left, bottom, _, top = self.grid.geometry.bounds
            for agent in self.flock[self._frame % _CHECK_EVERY :: _CHECK_EVERY]:
                if agent.position[0] > self._finish:
                    self.arrived += 1
                    y = self._dice.uniform(bottom + self._cell, top - self._cell)
                    agent.body.position = left + self._cell / 2, y
            if self._frame % _CENSUS_EVERY == 0:
                self._mind_the_crowding()
        self.stopwatch.end_frame()

    def _autoplay(self) -> None:
        """Draw a few walls at the pace of a hand, leave them a while, and start over."""
        strokes = [((60, 22), (60, 28)), ((68, 4), (68, 10)), ((66, 38), (66, 44))]
        stroke, share = divmod(self._scribbles % 1500 - 90, 60)
        self._scribbles += 1
        if self._scribbles % 1500 == 0:
            self.clear()
        elif stroke in range(len(strokes)):
            start, end = map(self.grid.center_of, strokes[stroke])
            self.build(between(start, end, share / 60), between(start, end, (share + 1) / 60))
