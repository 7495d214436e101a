"""Sweep: finds the walls that have changed by looking at a few of them in each frame."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

Changes = dict[Any, Any]
"""By wall, its new pose, or None if it has gone."""


class Sweep:
    """A wall's *pose* is any value that changes when the wall does.

    Args:
        read: Gives the poses of some walls.

    Attributes:
        poses: By wall, the pose that the grid was last given.
    """

    def __init__(self, read: Callable[[list[Any]], list[Any]]) -> None:
        self._read = read
        self.poses: Changes = {}
        # The same as two lists, which are quicker to compare. They hold for one sweep.
        self._walls: list[Any] = []
        self._seen: list[Any] = []
        self._is_stale, self._cursor, self._span = False, 0, 0

    @property
    def is_over(self) -> bool:
        return self._cursor >= self._span

    def begin(self) -> None:
        # If walls have gone, the others are looked at no later than in the last sweep.
        self._cursor, self._span = 0, max(len(self._walls), len(self.poses))
        if self._is_stale:
            self._walls, self._seen = list(self.poses), list(self.poses.values())
            self._is_stale = False

    def read(self, walls: list[Any]) -> Changes:
        return dict(zip(walls, self._read(walls), strict=True))

    def changes_ahead(self, frames: int) -> Changes:
        """Look at enough of the next walls to finish the sweep in `frames` frames."""
        part = slice(self._cursor, self._cursor + math.ceil(self._span / frames))
        walls, seen = self._walls[part], self._seen[part]
        now = self._read(walls)
        if now == seen:
            return {}
        rows = zip(walls, now, seen, strict=True)
        return {wall: new for wall, new, old in rows if new != old and wall in self.poses}

    def move_on(self, frames: int) -> None:
        self._cursor += math.ceil(self._span / frames)

    def record(self, changes: Changes) -> None:
        self._is_stale = self._is_stale or bool(changes)
        for wall, pose in changes.items():
            if pose is None:
                self.poses.pop(wall, None)
            else:
                self.poses[wall] = pose
