"""Search lab: paint a map, watch a search, and compare the algorithms."""

from __future__ import annotations

import math
import timeit
from collections.abc import Iterator
from dataclasses import dataclass

from demo_game.assets import TILEMAPS
from demo_game.rules.game import Body, Game, all_cells, cells_along, next_after
from navmesh_grid import (
    Agent,
    AgentState,
    Algorithm,
    Cell,
    Crowd,
    Diagonals,
    InvalidValueError,
    Navigator,
    Path,
    Point,
    SearchStep,
)

BRUSHES = {"wall": math.inf, "road": 0.5, "mud": 3.0, "grass": 1.0}
ALGORITHMS: list[Algorithm] = [each for each in Algorithm if each is not Algorithm.AUTO]
SPEEDS = [8, 30, 120]
"""Cells a second at which a search can be played."""


@dataclass(frozen=True)
class Result:
    """One algorithm's answer.

    Attributes:
        seconds: The quickest of a few searches with no cache.
        hits: How often, over all edits so far, its cache still held the answer.
    """

    path: Path | None
    seconds: float
    hits: int


class Lab(Game):
    """The map, its two ends, and the chosen algorithm's search so far.

    Attributes:
        results: Each algorithm's result, or None if it cannot run on this map by these rules.
        visited: The steps shown so far.
        walker: The agent that walks the path, once the search has finished.
    """

    def __init__(self) -> None:
        super().__init__(TILEMAPS / "lab.tmx")
        self.ends = {name: self.grid.objects[name].cell for name in ("start", "goal")}
        self.algorithm = Algorithm.ASTAR
        self.diagonals = Diagonals.NO_CORNER_CUTTING
        self.brush = "wall"
        self.speed = SPEEDS[1]
        self.results: dict[Algorithm, Result | None] = {}
        self.visited: list[SearchStep] = []
        self.finished = False
        self.walker: Agent | None = None
        self._crowd = Crowd()
        self._navigators: dict[tuple[Algorithm, Diagonals, int], Navigator] = {}
        self._steps: Iterator[SearchStep] = iter(())
        self._held: str | None = None
        self._steps_owed = 0.0
        self._arrived = 0
        self._compare()
        self.rewind()
        self.playing = True

    @property
    def path(self) -> Path | None:
        """The chosen algorithm's path, once its search has been shown to the end."""
        result = self.results[self.algorithm]
        return result.path if result and self.finished else None

    @property
    def is_walking(self) -> bool:
        return self.walker is not None and self.walker.state is AgentState.MOVING

    def press(self, point: Point) -> None:
        """Pick up the start or the goal, or else begin a stroke of the brush."""
        cell = self.grid.cell_at(point)
        self._held = next((name for name, end in self.ends.items() if end == cell), None)
        self.drag(point, point)

    def drag(self, start: Point, end: Point) -> None:
        free = [cell for cell in cells_along(self.grid, start, end) if not self._is_end(cell)]
        if self._held is None:
            self._paint(free, self.brush)
        elif (cell := self.grid.cell_at(end)) in free and self.grid.cost_at(cell) < math.inf:
            self.ends[self._held] = cell
            self._refresh()

    def level(self) -> None:
        """Turn roads and mud to grass, which Jump Point Search and breadth-first need."""
        cells = all_cells(self.grid)
        self._paint([cell for cell in cells if self.grid.cost_at(cell) < math.inf], "grass")

    def choose(self, algorithm: Algorithm) -> None:
        self.algorithm = algorithm
        self.rewind()
        self.playing = True

    def cycle_algorithm(self) -> None:
        usable = [each for each in ALGORITHMS if self.results[each] or each is self.algorithm]
        self.choose(next_after(usable, self.algorithm))

    def cycle_diagonals(self) -> None:
        self.diagonals = next_after(list(Diagonals), self.diagonals)
        self._refresh()

    def cycle_speed(self) -> None:
        self.speed = next_after(SPEEDS, self.speed)

    def play_or_pause(self) -> None:
        if self.finished:
            self.rewind()
        self.playing = not self.playing

    def step(self) -> None:
        """Pause, and show one more cell taken off the queue."""
        if self.finished:
            self.rewind()
        self.playing = False
        self._take_step()

    def rewind(self) -> None:
        self.visited, self.finished, self.playing, self.walker = [], False, False, None
        self._steps = iter(())
        if self.results[self.algorithm]:
            self._steps = self._navigator(self.algorithm, 0).trace(*self.ends.values())

    def summary(self) -> str:
        costs = [each.path.cost for each in self.results.values() if each and each.path]
        found = f"the cheapest path costs {min(costs):.2f}" if costs else "there is no path"
        return f"{self._arrived} agents arrived; {found}"

    def _is_end(self, cell: Cell) -> bool:
        return cell in self.ends.values()

    def _paint(self, cells: list[Cell], terrain: str) -> None:
        if changed := [cell for cell in cells if self.grid.terrain_at(cell) != terrain]:
            self.grid.set_costs(changed, BRUSHES[terrain], terrain=terrain)
            self._refresh()

    def _refresh(self) -> None:
        """Show the whole new search at once, so that it follows the brush."""
        self._compare()
        self.rewind()
        while not self.finished:
            self._take_step()

    def _navigator(self, algorithm: Algorithm, cache_size: int) -> Navigator:
        key = algorithm, self.diagonals, cache_size
        if key not in self._navigators:
            self._navigators[key] = Navigator(
                self.grid, algorithm=algorithm, diagonals=self.diagonals, cache_size=cache_size
            )
        return self._navigators[key]

    def _compare(self) -> None:
        self.results = {algorithm: self._measure(algorithm) for algorithm in ALGORITHMS}

    def _measure(self, algorithm: Algorithm) -> Result | None:
        # A navigator that was made on level ground would go on, with few of its jumps left.
        if algorithm is Algorithm.JPS and len(set(self.grid.costs.flat) - {math.inf}) > 1:
            return None
        start, goal = self.ends.values()
        try:
            fresh, cached = self._navigator(algorithm, 0), self._navigator(algorithm, 1024)
            path = fresh.find_path(start, goal)
        except InvalidValueError:
            return None
        seconds = min(timeit.repeat(lambda: fresh.find_path(start, goal), number=1, repeat=2))
        cached.find_path(start, goal)
        return Result(path, seconds, cached.cache_info().hits)

    def _take_step(self) -> None:
        if step := next(self._steps, None):
            self.visited.append(step)
            return
        self.finished, self.playing = True, False
        if self.path:
            cell, nav = self.grid.geometry.cell_size[0], self._navigator(Algorithm.ASTAR, 0)
            self._crowd = Crowd()
            self.walker = self._crowd.add(Body(self.path.points[0]), nav, speed=8 * cell, radius=1)
            self.walker.walk(self.path)

    def _advance(self, delta_time: float) -> None:
        if self.is_walking:
            self._crowd.update(delta_time)
            self._arrived += not self.is_walking
        self._steps_owed = self._steps_owed % 1 + self.speed * delta_time
        for _ in range(int(self._steps_owed)):
            if self.playing:
                self._take_step()

    def _autoplay(self) -> None:
        if not self.finished:
            self.playing = True
        elif not self.is_walking:
            self.cycle_algorithm()
