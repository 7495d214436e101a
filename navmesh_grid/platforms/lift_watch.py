"""LiftWatch: follows a platform or a saw that the game moves, and learns its track and its pace.

An engine moves a lift once a frame at any frame rate, so the speed per tick must be measured.
"""

from __future__ import annotations

import copy
import math
from typing import Any

import numpy as np

from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.outline import Outline
from navmesh_grid.kernels.platforms.piece import Lift
from navmesh_grid.platforms.lap_record import LapRecord
from navmesh_grid.platforms.sprites import FARTHEST

_MEMORY = 20  # A lift's speed is averaged over about this many ticks.
_SLOWEST = 0.25  # Laps are timed at no less than this share of the lift's greatest speed.
_SAME_SPEED = 0.25  # The share by which two speeds may differ, and still count as one.
_LONGEST_LAP = 36000.0  # Ticks.
# Ticks. A lift that stands for a while is pausing on its way; one that stands longer is off.
_OFF_AFTER = 300  # Or half as long again as the longest pause that it has been seen to make.
_LONGEST_PAUSE = 900
_SAW_OFF_AFTER = 10
_RUNS_ON = 120  # Ticks for which a saw that is beyond its known track is expected to go on.
_OVERSHOOT = 2  # Ticks for which the engine carries a sprite on past its boundary.
_MOST_STATIONS = 96
_LAPS_SAMPLED = 4  # For a lift that moves on both axes, whose laps may all differ.
_SAMPLES = 2000


class _Axis:
    """A lift's motion on one axis. The limits are its boundaries, or the farthest places seen."""

    def __init__(
        self, place: float, velocity: float, ends: tuple[float | None, float | None]
    ) -> None:
        low, high = ends if velocity else (None, None)
        self.place, self.sense = place, math.copysign(1, velocity)
        self.low = place if low is None else min(low, place)
        self.high = place if high is None else max(high, place)
        self._ends = self.low, self.high  # As they were given.
        self.speed = self.fastest = abs(velocity)
        self._ticks = 0  # How many ticks the speed has been averaged over.
        self.is_pushing_on = False  # The lift is farther out than it has ever been.

    def observe(self, place: float, velocity: float, ticks: int) -> None:
        moved, self.place = place - self.place, place
        if moved:
            self.is_pushing_on = not self.low <= place <= self.high
        self.low, self.high = min(self.low, place), max(self.high, place)
        sense = math.copysign(1, velocity or moved or self.sense)
        if ticks and sense == self.sense:  # A frame in which it turns says little of its speed.
            if moved and not self._ticks:  # Its velocity was for a frame, and not for a tick.
                self.fastest = 0.0
            self._ticks = min(self._ticks + ticks, max(_MEMORY, ticks))
            self.speed += (abs(moved) / ticks - self.speed) * ticks / self._ticks
            self.fastest = max(self.fastest, self.speed)
        self.sense = sense
        self.is_pushing_on &= self.speed > _SLOWEST * self.fastest

    def may_reach(self) -> tuple[float, float]:
        """Return the limits, widened if the sprite has not yet been seen to turn at that end."""
        beyond = max(self._ends[0] - self.place, self.place - self._ends[1])
        is_unbounded = self._ends[0] == self._ends[1] and self.low == self.high
        if not (is_unbounded or (self.is_pushing_on and beyond > _OVERSHOOT * self.fastest)):
            return self.low, self.high
        ahead = self.place + self.sense * self.speed * _RUNS_ON
        return min(self.low, ahead), max(self.high, ahead)

    @property
    def lap(self) -> float:
        speed = max(self.speed, _SLOWEST * self.fastest)
        return min(2 * (self.high - self.low) / speed, _LONGEST_LAP) if speed else 0.0


class LiftWatch:
    """Watches one moving sprite, and keeps its `lift` up to date for the kernels."""

    def __init__(self, sprite: Any, outline: Outline, kind: int) -> None:
        self._sprite, (x, y) = sprite, sprite.position
        vx, vy = getattr(sprite, "velocity", (0.0, 0.0))

        def end(side: str) -> float | None:
            boundary = getattr(sprite, f"boundary_{side}", None)
            if boundary is None or not abs(boundary) <= FARTHEST:
                return None
            return float(boundary - getattr(outline, side))

        self._x = _Axis(x, vx, (end("left"), end("right")))
        self._y = _Axis(y, vy, (end("bottom"), end("top")))
        self.lift, self._from = Lift(outline, kind, x, y, vx, vy), (x, y)
        # As they were when the lift's moves were last doubted.
        self._surveyed, self._surveyed_speed = self._track(), self._speed()
        self._record = LapRecord((x, y))
        self._still = self._pause = 0  # Ticks since it last moved, and of its longest pause.
        self._tell_lift()

    def copy(self) -> LiftWatch:
        twin, old = copy.copy(self), self.lift
        lift = Lift(old.outline, old.kind, old.now_x, old.now_y, old.now_vx, old.now_vy)
        lift.rides, lift.splits, lift.is_perilous = old.rides, old.splits, old.is_perilous
        vars(twin).update(
            lift=lift, _x=copy.copy(self._x), _y=copy.copy(self._y), _record=self._record.copy()
        )
        twin.observe(0)
        return twin

    def observe(self, ticks: int) -> None:
        """Read where the game has moved the sprite, over the ticks that are now to be played.

        The speed is not measured if there are no ticks, or if the sprite leapt more than its width.
        """
        (x, y), (vx, vy) = self._sprite.position, getattr(self._sprite, "velocity", (0.0, 0.0))
        self._from = self._x.place, self._y.place
        if self._from != (x, y) and self._still <= _LONGEST_PAUSE:
            self._pause = max(self._pause, self._still)
        self._still = self._still + ticks if self._from == (x, y) else 0
        if math.dist(self._from, (x, y)) > ticks * (self.lift.right - self.lift.left):
            self._from, ticks = (x, y), 0
        self._x.observe(x, vx, ticks)
        self._y.observe(y, vy, ticks)
        if ticks:
            is_upright = self._y.high - self._y.low > self._x.high - self._x.low
            longer = self._y if is_upright else self._x
            self._record.add((x, y), ticks, int(is_upright), (longer.low + longer.high) / 2)
        self._tell_lift()
        self.lift.move(x, y, self.lift.now_vx, self.lift.now_vy)

    def show(self, tick: int, ticks: int) -> None:
        """Put the lift where it was in one of the observed ticks, counted from 1."""
        x, y = self._x.place, self._y.place
        vx, vy = (x - self._from[0]) / ticks, (y - self._from[1]) / ticks
        self.lift.phase = self._record.phase - (ticks - tick)
        self.lift.move(x - vx * (ticks - tick), y - vy * (ticks - tick), vx, vy)

    def _tell_lift(self) -> None:
        lift, x, y = self.lift, self._x, self._y
        lift.low_x, lift.high_x, lift.low_y, lift.high_y = x.low, x.high, y.low, y.high
        if self.is_saw:
            lift.low_x, lift.high_x, lift.low_y, lift.high_y = *x.may_reach(), *y.may_reach()
        lift.speed_x, lift.speed_y = x.sense * x.speed, y.sense * y.speed
        lift.fastest_x, lift.fastest_y = x.fastest, y.fastest
        lap = self._record.lap
        lift.last_lap, lift.phase = lap, self._record.phase  # type: ignore[assignment]
        lift.lap = max(x.lap, y.lap) + 2 * self._pause if lap is None else lap.ticks

    def _track(self) -> float:
        return self._x.high - self._x.low + self._y.high - self._y.low

    def _speed(self) -> float:
        return self._x.fastest + self._y.fastest

    @property
    def is_saw(self) -> bool:
        return self.lift.kind == platforms.HAZARD

    @property
    def has_velocity(self) -> bool:
        return any(getattr(self._sprite, "velocity", ()))

    @property
    def is_off(self) -> bool:
        least = _SAW_OFF_AFTER if self.is_saw else _OFF_AFTER
        return self._still > max(least, self._pause + self._pause // 2)

    def takes_new_track(self, spacing: float) -> bool:
        """Return True, once, when the lift has gone well beyond its known track and then turned.

        A change of speed counts too if the lift `is_perilous`, as it decides what a rider can hop.
        """
        is_new = self._track() > self._surveyed + spacing / 2
        if self.lift.is_perilous and not math.isclose(
            self._speed(), self._surveyed_speed, rel_tol=_SAME_SPEED
        ):
            is_new = True
        if not is_new or self._x.is_pushing_on or self._y.is_pushing_on:
            return False
        self._surveyed, self._surveyed_speed = self._track(), self._speed()
        return True

    def stations(self, spacing: float) -> list[Point]:
        """Return places along its track, about `spacing` apart."""
        lift, x, y = self.lift, self._x, self._y
        across, up = x.high - x.low, y.high - y.low
        spacing = max(spacing, (across + up) / _MOST_STATIONS)
        if min(across, up) < spacing / 2:
            count = math.ceil(max(across, up) / spacing) + 1
            return [
                (a, b) for a, b in np.linspace((x.low, y.low), (x.high, y.high), count).tolist()
            ]
        by_cell = {}
        for ticks in np.linspace(0, _LAPS_SAMPLED * lift.lap, _SAMPLES).tolist():
            lift.foresee(ticks, 1.0)
            by_cell[lift.x // spacing, lift.y // spacing] = lift.x, lift.y
        lift.come_back()
        places = list(by_cell.values())
        return places[:: math.ceil(len(places) / (2 * _MOST_STATIONS))]
