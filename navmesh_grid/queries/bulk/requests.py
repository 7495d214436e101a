"""Searches spread over frames."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable
from typing import Any, Generic

from navmesh_grid.errors import NavigationError
from navmesh_grid.path import Path
from navmesh_grid.queries.fields.field import DistanceField
from navmesh_grid.queries.jobs import Answer, Job
from navmesh_grid.queries.pathfinder import Pathfinder
from navmesh_grid.queries.workspace import Workspace
from navmesh_grid.strict import Strict, Uncopyable

__all__ = ["FieldRequest", "PathRequest"]


class Task(Generic[Answer]):
    """A query that waits for its turn, and then its answer."""

    def __init__(self, begin: Callable[[Workspace], Job[Answer]]) -> None:
        self.begin = begin
        self.answer: Answer | None = None
        self.done = self.cancelled = False

    def cancel(self) -> None:
        if not self.done:
            self.done = self.cancelled = True


class _Request(Strict, Uncopyable, Generic[Answer]):
    _advice = "To give it up, call cancel()."
    _instead = "Keep its answer, once it is done."

    def __init__(self, task: Task[Answer]) -> None:
        self._task = task

    @property
    def done(self) -> bool:
        """Whether the request has been answered or cancelled."""
        return self._task.done

    @property
    def cancelled(self) -> bool:
        """Whether the request was cancelled before it was answered."""
        return self._task.cancelled

    def cancel(self) -> None:
        """Cancel the request. If the request is already done, this does nothing."""
        self._task.cancel()


class PathRequest(_Request[Path | None]):
    """A path that `Navigator.update` is working on."""

    @property
    def path(self) -> Path | None:
        """The path, or None if the request is not done or there is no path.

        The path is correct for the map as it was when the request finished.
        """
        return self._task.answer


class FieldRequest(_Request[DistanceField]):
    """A distance field that `Navigator.update` is working on."""

    @property
    def field(self) -> DistanceField | None:
        """The field, or None until the request is done."""
        return self._task.answer


class RequestQueue:
    """Tasks, oldest first. Only the first is ever under way, so they share one workspace."""

    def __init__(self) -> None:
        self._waiting: deque[Task[Any]] = deque()
        self._running: tuple[Task[Any], Workspace, Job[Any]] | None = None

    def add(self, begin: Callable[[Workspace], Job[Answer]]) -> Task[Answer]:
        task = Task(begin)
        self._waiting.append(task)
        return task

    def work(self, finder: Pathfinder, deadline: float, cells: float) -> None:
        """Run slices, at least one, until the deadline comes or the count of cells is used up."""
        if self._waiting:
            finder.lend_memory(True)
            self._run_slices(finder.sliced, deadline, cells)
            finder.lend_memory(self._running is not None)

    def _run_slices(self, space: Workspace, deadline: float, cells: float) -> None:
        while self._waiting:
            task = self._waiting[0]
            if task.done:
                self._running = None
                self._waiting.popleft()
                continue
            # The workspace is a new one if an exception has interrupted the navigator.
            if self._running is None or self._running[:2] != (task, space):
                self._running = task, space, task.begin(space)
            try:
                next(self._running[2])
            except StopIteration as finished:
                if not task.done:
                    task.answer, task.done = finished.value, True
                self._running = None
                self._waiting.popleft()
            except NavigationError:
                task.cancel()
                raise
            cells -= space.slice_size
            if cells <= 0 or time.perf_counter() >= deadline:
                return
