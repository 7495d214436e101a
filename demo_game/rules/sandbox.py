"""Sandbox: send agents about any map."""

from __future__ import annotations

import math
import random
import time
from collections.abc import Callable
from pathlib import Path as FilePath

import numpy as np

from demo_game.assets import TILEMAPS
from demo_game.rules.game import Body, Game, next_after
from demo_game.rules.save_watch import SaveWatch
from navmesh_grid import (
    Agent,
    AgentState,
    Cell,
    Crowd,
    Diagonals,
    MapError,
    NavigationError,
    Navigator,
    Obstacle,
    Path,
    Point,
    TiledGrid,
    load_tiled,
)
from navmesh_grid.cli import describe_error

VILLAGE = TILEMAPS / "village.tmx"
_AGENTS = 12
_ROAM = 50
"""How many cells from home the autopilot may send them."""

_PATIENCE = 15
"""Seconds that the autopilot waits for stragglers."""


class Sandbox(Game):
    """A band of agents, and a preview of the first one's path to the pointer.

    It reads its map again, with `load`, whenever that is saved.

    Attributes:
        error: Why the last save could not be read, if it could not.
        goal: Where they were last sent.
        preview: The path, cell by cell, to the point last given to `aim`.
        search_seconds: How long the last preview took that was not in the cache.
    """

    def __init__(
        self,
        file: FilePath | str = VILLAGE,
        load: Callable[[FilePath | str], TiledGrid] = load_tiled,
        scaling: float = 1,
    ) -> None:
        self._load, self._saves, self.error = load, SaveWatch(file), ""
        super().__init__(file, load(file))
        self.scaling = scaling
        self.nav = Navigator(self.grid)
        self.crowd = Crowd()
        self.crates: dict[Cell, Obstacle] = {}
        self.goal: Point | None = None
        self.preview: Path | None = None
        self.search_seconds: float | None = None
        self._home = self._home_cells(self.grid, self.nav)
        self._dice = random.Random(2)
        self._sent_at, self._trips = 0.0, 0
        self._arrived: set[Body] = set()
        # They start a little apart, so that each has a path of its own to show.
        near = self._home[: 5 * _AGENTS]
        cells = [near[0], *self._dice.sample(near[1:], min(_AGENTS, len(near)) - 1)]
        bodies = [Body(self.grid.center_of(cell)) for cell in cells]
        self.agents = {body: self._enlist(body) for body in bodies}

    def count(self, *states: AgentState) -> int:
        return sum(agent.state in states for agent in self.agents.values())

    def send(self, point: Point) -> None:
        self.goal, self._sent_at = point, self.time
        for agent in self.agents.values():
            agent.move_to(point)

    def aim(self, point: Point | None) -> None:
        """Ask for the preview. Asking every frame is cheap, since the answer is cached."""
        self.preview = None
        start = self.grid.cell_at(next(iter(self.agents)).position)
        if (
            point is None
            or start not in self.grid
            or (goal := self.grid.cell_at(point)) not in self.grid
        ):
            return
        misses, began = self.nav.cache_info().misses, time.perf_counter()
        self.preview = self.nav.find_path(start, goal)
        seconds = time.perf_counter() - began
        if self.nav.cache_info().misses > misses:
            self.search_seconds = seconds

    def cycle_diagonals(self) -> None:
        self.nav = Navigator(self.grid, diagonals=next_after(list(Diagonals), self.nav.diagonals))
        for agent in self.agents.values():
            agent.nav = self.nav

    def toggle_crate(self, point: Point) -> None:
        cell = self.grid.cell_at(point)
        if cell in self.crates:
            self.crates.pop(cell).remove()
        elif cell in self.grid and self.grid.cost_at(cell) < math.inf:
            self.crates[cell] = self.grid.add_obstacle([cell])

    def summary(self) -> str:
        return f"{len(self._arrived)} of {len(self.agents)} agents arrived, in {self._trips} trips"

    def _reload(self) -> None:
        """Read the map again. The agents stay where they are, and keep their goal."""
        try:
            grid = self._load(self.file)
            nav = Navigator(grid, diagonals=self.nav.diagonals)
            self._home = self._home_cells(grid, nav)
        except NavigationError as error:
            self.error = describe_error(error).replace(str(self.file), FilePath(self.file).name)
            return
        self.grid, self.nav, self.crowd, self.error, self.preview = grid, nav, Crowd(), "", None
        self.crates = {cell: grid.add_obstacle([cell]) for cell in self.crates if cell in grid}
        self.agents = {body: self._enlist(body) for body in self.agents}
        if self.goal:
            self.send(self.goal)

    def _home_cells(self, grid: TiledGrid, nav: Navigator) -> list[Cell]:
        """Return the cells within a walk of where the agents start, nearest first."""
        regions = nav.regions()
        if not regions.any():
            raise MapError(
                f"{self.file}: every cell is a wall, so there is nowhere to stand. "
                "Say what blocks with --walls SELECTOR."
            )
        spawns = grid.objects.find("player") or grid.objects.find(class_="player")
        largest = np.bincount(regions[regions > 0]).argmax()
        area = regions > 0 if spawns else regions == largest
        points = grid.geometry.centers_of(np.argwhere(area)[:, ::-1] + grid.origin)
        wanted = spawns[0].position if spawns else points.mean(axis=0)
        home = grid.cell_at(points[np.hypot(*(points - wanted).T).argmin()])
        costs = nav.reachable(home, _ROAM * float(np.median(grid.costs[area])))
        return sorted(costs, key=lambda cell: (costs[cell], cell))

    def _enlist(self, body: Body) -> Agent:
        cell = min(self.grid.geometry.cell_size)
        pace = min(max(self.grid.width, self.grid.height, 48) / 12, 16)
        agent = self.crowd.add(
            body, self.nav, speed=pace * cell, radius=cell / 3, terrain_speed=True
        )
        agent.on_arrive = lambda _: self._note_arrival(body)
        return agent

    def _note_arrival(self, body: Body) -> None:
        self._arrived.add(body)
        self._trips += 1

    def _advance(self, delta_time: float) -> None:
        if self._saves.has_changed(self.time):
            self._reload()
        self.crowd.update(delta_time)

    def _autoplay(self) -> None:
        """Begin with a short trip, then roam ever farther."""
        if not self.count(AgentState.MOVING) or self.time > self._sent_at + _PATIENCE:
            choices = self._home[: 5 * _AGENTS + 50 * self._trips]
            self.send(self.grid.center_of(self._dice.choice(choices)))
        self.aim(self.goal)
