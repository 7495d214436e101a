"""LapRecord: learns the lap of a lift or a saw that swings, circles or pauses on its way."""

from __future__ import annotations

import math
from collections import deque

import numpy as np

from navmesh_grid.geometry import Point
from navmesh_grid.kernels.platforms.lap import Lap

_LONGEST_LAP = 3600  # Ticks.
_STEADY = 0.85  # On an axis, a lap is steady if its mean speed is this share of its greatest.
_SMOOTHING = 8  # Over how many ticks a speed is measured, since frames are not ticks.
_MAY_STRAY = 6.0  # How far a sprite may stray from its lap, in ticks at its greatest speed.


class LapRecord:
    """A lap begins each time that the sprite goes up or right through the middle of its track.

    Attributes:
        lap: None while the sprite keeps to a steady speed, or does not repeat itself.
        phase: Ticks since its lap began.
    """

    def __init__(self, start: Point) -> None:
        self._points = deque([start], _LONGEST_LAP)
        self.lap: Lap | None = None
        self.phase = self._leeway = 0.0

    def copy(self) -> LapRecord:
        twin = LapRecord(self._points[-1])
        vars(twin).update(vars(self), _points=self._points.copy())
        return twin

    def add(self, point: Point, ticks: int, axis: int, middle: float) -> None:
        """Record the sprite's place after some ticks. `middle` is on the track's longer axis."""
        (x, y), before = point, self._points[-1]
        for left in range(ticks - 1, 0, -1):
            share = left / ticks
            self._points.append((x + (before[0] - x) * share, y + (before[1] - y) * share))
        self._points.append(point)
        self.phase += ticks
        if before[axis] < middle <= point[axis]:
            self._take_lap(axis, middle)
        if self.lap is not None and self.lap.distance_to(x, y, self.phase) > self._leeway:
            self.lap = None

    def _take_lap(self, axis: int, middle: float) -> None:
        points = np.array(self._points)
        along, self.lap = points[:, axis], None
        passes = np.flatnonzero((along[:-1] < middle) & (middle <= along[1:]))[-2:]
        if len(passes) < 2:
            return
        start, end = passes + (middle - along[passes]) / (along[passes + 1] - along[passes])
        times = np.linspace(start, end, math.ceil(end - start) + 1)
        lap = np.column_stack([np.interp(times, np.arange(len(points)), each) for each in points.T])
        self._points = deque(list(self._points)[passes[0] :], _LONGEST_LAP)
        if len(lap) <= _SMOOTHING:
            return
        greatest = np.abs(lap[_SMOOTHING:] - lap[:-_SMOOTHING]).max(axis=0) / _SMOOTHING
        if (np.abs(np.diff(lap, axis=0)).mean(axis=0) < _STEADY * greatest).any():
            self.lap, self.phase = Lap(lap, end - start), float(len(points) - 1 - end)
            self._leeway = _MAY_STRAY * float(greatest.sum())
