"""Gateway: the way in to a navigator's pathfinder, locked and up to date.

On a small map the search takes less time than a few calls of Python, so the commonest questions
have methods of their own here, where they are compiled.
"""

from __future__ import annotations

import math
import operator
import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from navmesh_grid.checks import as_point
from navmesh_grid.errors import NavigationError
from navmesh_grid.geometry import Cell, Point
from navmesh_grid.grid import GridLayers
from navmesh_grid.kernels import COMPILED
from navmesh_grid.path import Path
from navmesh_grid.queries import paths
from navmesh_grid.queries.jobs import Answer, run
from navmesh_grid.queries.lock import QuickLock
from navmesh_grid.queries.pathfinder import Pathfinder
from navmesh_grid.queries.sight.vision import Vision
from navmesh_grid.search.penalties import Penalties

_NOT_SEEN = -1  # A version that no grid has.
_IS_COMPILED = int(COMPILED)  # When compiled, this is a C integer.
USE_WORLD = "find_path takes cells; for world points use find_world_path."


class Gateway:
    """Any thread may call it.

    Attributes:
        finder: Replaced by a new one after an exception has interrupted it.
        bodies: The navigator's `BodyQueries`.
    """

    def __init__(self, layers: GridLayers, finder: Pathfinder, bodies: Any) -> None:
        self.finder, self._log, self.bodies = finder, layers.log, bodies
        self.settings, self.vision = finder.settings, Vision(layers, finder.settings.rules)
        self._lock: Any = QuickLock() if _IS_COMPILED else threading.RLock()
        self._lattice, self._version = finder.unit.lattice, _NOT_SEEN

    @property
    def preparation(self) -> tuple[int, bool]:
        """This changes whenever `Navigator.prepare` places new landmarks."""
        landmarks = self.finder.strategy.landmarks
        return landmarks.version, landmarks.is_thorough

    @property
    def penalties(self) -> Penalties | None:
        return self.finder.penalties

    def ask(self, question: Callable[[Pathfinder], Answer]) -> Answer:
        with self._lock:
            try:
                self._catch_up()
                return question(self.finder)
            except BaseException as error:
                self._recover_from(error)
                raise

    def ask_within(self, seconds: float, question: Callable[[Pathfinder], None]) -> None:
        """Ask, unless another thread keeps the navigator busy for longer than `seconds`."""
        acquire = partial(self._lock.acquire, timeout=min(seconds, threading.TIMEOUT_MAX))
        results: list[bool] = []
        try:
            # Ctrl+C can arrive just after any call. This one call both takes the lock and records
            # that it did, so the lock cannot be left taken with no record.
            results.extend(map(operator.call, [acquire]))
            if True in results:
                self.ask(question)
        finally:
            if True in results:
                self._lock.release()

    def index(self, cell: Cell, what: str, advice: str = "") -> int:
        """Return a cell's lattice index, or raise an error that calls it `what`."""
        found = self._lattice.find(cell)
        if found < 0:
            return self._lattice.find(self.finder.unit.geometry.check_cell(cell, what, advice))
        return found

    def find_path(self, start: Cell, goal: Cell, closest: bool) -> Path | None:
        source, target = self.index(start, "start", USE_WORLD), self.index(goal, "goal", USE_WORLD)
        if not (_IS_COMPILED and self._lock.take_if_free()):
            with self._lock:
                return self._find_path(source, target, closest)
        try:
            return self._find_path(source, target, closest)
        finally:
            self._lock.release()

    def _find_path(self, source: int, target: int, closest: bool) -> Path | None:
        try:
            self._catch_up()
            path = self._paths.find(source, target)
            if path is None and closest:
                center = self.finder.unit.center(target)
                return run(paths.closest_path(self.finder.whole, source, target, center))
            return path
        except BaseException as error:
            self._recover_from(error)
            raise

    def find_world_path(self, start: Point, goal: Point, closest: bool) -> Path | None:
        start, goal = _as_point(start, "start"), _as_point(goal, "goal")
        with self._lock:
            try:
                self._catch_up()
                target = self._world.cell_at(goal)
                source = self._world.source(start, target)
                if source < 0:
                    return None
                path = self._paths.find(source, target) if target >= 0 else None
                if path is None and closest:
                    path = run(paths.closest_path(self.finder.whole, source, target, goal))
                return None if path is None else self._world.fit(path, start, goal)
            except BaseException as error:
                self._recover_from(error)
                raise

    def _catch_up(self) -> None:
        if self._version != self._log.version:
            self.finder = finder = self.finder.caught_up()
            self._paths, self._world = finder.whole.paths, finder.world
            self._version = finder.unit.version

    def _recover_from(self, error: BaseException) -> None:
        """Our own errors are raised before anything changes. Any other may have left a mess."""
        if not isinstance(error, NavigationError):
            self._version = _NOT_SEEN
            self.finder.unit.abandon()


def _as_point(value: Any, what: str) -> Point:
    if type(value) is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is float:
        x, y = value
        if math.isfinite(x) and math.isfinite(y):
            return value
    return as_point(value, what)
