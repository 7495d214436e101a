"""Searches spread over frames."""

from __future__ import annotations

import math
import time
from collections import deque
from collections.abc import Callable, Generator
from typing import Generic, TypeVar

from navmesh_grid.geometry import Point
from navmesh_grid.kernels import COMPILED
from navmesh_grid.kernels.flood import Flood
from navmesh_grid.kernels.heuristic import Heuristic
from navmesh_grid.kernels.nodes import Nodes
from navmesh_grid.kernels.review import walk
from navmesh_grid.kernels.search import Search
from navmesh_grid.path import Path
from navmesh_grid.queries.field import DistanceField, fill
from navmesh_grid.queries.finder import Finder, short_of_goal
from navmesh_grid.queries.world import World
from navmesh_grid.search.board import Edit
from navmesh_grid.search.method import TO_THE_END, Engine

__all__ = ["FieldRequest", "PathRequest"]

Answer = TypeVar("Answer")
Job = Generator[None, None, Answer]
"""Yields after each slice of work, and returns the answer."""

SLICE = 256 if COMPILED else 16
_REPAIR_SLICES = 8  # Of landmark repair, before each search.


class _Request(Generic[Answer]):
    def __init__(self, job: Job[Answer]) -> None:
        self._job = job
        self._answer: Answer | None = None
        self._done = self._cancelled = False

    @property
    def done(self) -> bool:
        """Whether it has been answered or cancelled."""
        return self._done

    @property
    def cancelled(self) -> bool:
        """Whether it was cancelled before it was answered."""
        return self._cancelled

    def cancel(self) -> None:
        """Give it up. Once it is done, this does nothing."""
        if not self._done:
            self._done = self._cancelled = True


class PathRequest(_Request[Path | None]):
    """A path that `Navigator.update` is working on."""

    @property
    def path(self) -> Path | None:
        """The path, right for the map when it was done; None until then, or if there is none."""
        return self._answer


class FieldRequest(_Request[DistanceField]):
    """A distance field that `Navigator.update` is working on."""

    @property
    def field(self) -> DistanceField | None:
        """The field, or None until it is done."""
        return self._answer


class Requests:
    """A queue of jobs. Only the first is ever under way, so they share one store of nodes."""

    def __init__(self, finder: Finder, world: World) -> None:
        self._finder, self._board, self._world = finder, finder.board, world
        self.waiting: deque[PathRequest | FieldRequest] = deque()
        self._store: Nodes | None = None
        self._engine: Engine | None = None
        self._revision = 0
        self._weathering: Search | None = None
        self._aimed_at_cost = 0.0

    def work(self, seconds: float, cells: float, catch_up: Callable[[], None]) -> None:
        """Run slices, at least one, until the time or the count of cells is used up."""
        deadline = time.perf_counter() + seconds
        catch_up()
        while self.waiting:
            request = self.waiting[0]
            if request.done:
                self.waiting.popleft()._job.close()
                continue
            try:
                next(request._job)
            except StopIteration as finished:
                self.waiting.popleft()
                if not request.done:
                    request._answer, request._done = finished.value, True
            except BaseException:
                request.cancel()
                raise
            cells -= SLICE
            if cells <= 0 or time.perf_counter() >= deadline:
                return

    def follow(self, edit: Edit) -> None:
        """Let a search that is weathering edits take in one more, or mark it for a restart."""
        search = self._weathering
        if search is None:
            return
        if self._board.graph.cheapest < self._aimed_at_cost or edit.wholesale or edit.hops:
            self._weathering = None
        else:
            for gain in edit.gains:
                search.reopen(gain >> 3)

    def cell_job(self, source: int, target: int, closest: bool) -> Job[Path | None]:
        goal = self._board.geometry.center_of(self._board.lattice.cell(target))
        return (yield from self._towards(source, target, goal, closest))

    def world_job(self, start: Point, goal: Point, closest: bool) -> Job[Path | None]:
        while True:
            trip = self._world.trip(start, goal)
            if trip.source < 0:
                return None
            path = yield from self._towards(trip.source, trip.target, goal, closest)
            if trip == self._world.trip(start, goal):
                return path and self._world.fit(path, trip)

    def field_job(self, goals: list[int], max_cost: float, fleeing: bool) -> Job[DistanceField]:
        """Start again after one edit, but never after a second, so that it always ends."""
        field = DistanceField(self._board, goals, max_cost)
        flood = Flood(self._board.graph, self._nodes())
        if not (yield from self._undisturbed(fill(field, flood, fleeing, SLICE).__next__)):
            flood.prunes = False
            field = DistanceField(self._board, goals, max_cost)
            yield from fill(field, flood, fleeing, SLICE)
        return field

    def _nodes(self) -> Nodes:
        self._store = self._store or Nodes(self._board.lattice.size)
        return self._store

    def _undisturbed(self, step: Callable[[], object]) -> Job[bool]:
        """Step until that returns true or runs out. Return False if an edit comes first."""
        version = self._board.version
        try:
            while not step():
                yield
                if self._board.version != version:
                    return False
        except StopIteration:
            pass
        return True

    def _towards(self, source: int, target: int, goal: Point, closest: bool) -> Job[Path | None]:
        finder, board = self._finder, self._board
        while True:
            path = (yield from self._between(source, target)) if target >= 0 else None
            if path is not None or not closest:
                return path
            cells, answers, asked_at = finder.stand_ins(source, goal), [], board.version
            for cell in cells:
                answers.append(((yield from self._between(source, cell)), board.version))
            mended = target >= 0 and board.version != asked_at and finder.connected(source, target)
            if not mended and cells == finder.stand_ins(source, goal):
                path = short_of_goal(
                    path if version == board.version else finder.between(source, cell)
                    for cell, (path, version) in zip(cells, answers, strict=True)
                )
                if path is not None:
                    return path
                board.settle()

    def _between(self, source: int, target: int) -> Job[Path | None]:
        finder = self._finder
        entry = finder.cache.get(source, target)
        if entry is not None:
            return entry.path  # type: ignore[no-any-return]
        for _ in range(_REPAIR_SLICES):
            if not finder.method.repair(SLICE):
                break
            yield
        if source == target or not self._board.may_connect(source, target):
            path = finder.search(source, target)
        else:
            finder.method.check()
            if self._engine is None or self._revision != finder.method.revision:
                self._engine = finder.method.engine(self._nodes())
                self._revision = finder.method.revision
            engine = self._engine
            engine.start(source, target)
            if (yield from self._undisturbed(lambda: engine.advance(SLICE))):
                path = finder.result(engine)
            else:
                path = yield from self._weather(source, target)
        finder.cache.put(source, target, path)
        return path

    def _weather(self, source: int, target: int) -> Job[Path | None]:
        """Search on through edits, so that a map that changes every frame cannot starve it.

        Plain A* reopens the cells beside each gain and ignores losses. Its scores are then never
        too high, so a path that still costs its score is the cheapest, and any other is redone.
        Each new attempt takes larger slices, until one ends before the next edit can spoil it.
        """
        graph = self._board.graph
        search = Search(graph, self._nodes(), Heuristic(graph))
        search.prunes = False
        slice_size = SLICE
        try:
            while self._board.may_connect(source, target):
                search.start(source, target)
                self._weathering, self._aimed_at_cost = search, graph.cheapest
                while self._weathering and not search.advance(slice_size):
                    yield
                slice_size = min(4 * slice_size, TO_THE_END)
                if self._weathering:
                    path = self._finder.result(search)
                    if path is None:
                        return None
                    cost = walk(graph, path.array.data, path.links)
                    if cost < math.inf and cost <= search.nodes.score(target) * (1 + 3e-7):
                        return path
            return None
        finally:
            self._weathering = None
