"""Walking to and fro along a line."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.agents.bindings.straight_runs import straight_path
from navmesh_grid.agents.bodies import BodyAdapter
from navmesh_grid.agents.orders.order import (
    RETRY,
    SLACK,
    Leg,
    Order,
    Strolling,
    Target,
    Traveller,
    spot,
)
from navmesh_grid.agents.record import Data, Names, Record, Setting, seconds_of
from navmesh_grid.checks import as_number, describe
from navmesh_grid.errors import InvalidValueError
from navmesh_grid.floor_plans.body_path import BodyPath
from navmesh_grid.floor_plans.plan import Disc
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.queries.jobs import Job

_AXES = "x", "y"
_SIDES = {(1, 0): "right", (-1, 0): "left", (0, 1): "top", (0, -1): "bottom"}


@dataclass(frozen=True, slots=True)
class Pace(Order):
    """The arguments of `Agent.pace`, and its progress.

    Attributes:
        sense: 1 if the leg goes right or up, -1 if not, or 0 to go the way that the agent faces.
        start: The point on its line at which the leg begins, or None if it has no line yet.
        end: Where the leg ends, or None if it has just turned.
    """

    kind, may_take_doors = "pace", False

    effort = 60e-6

    axis: str
    pause: float
    sense: int = field(default=0, compare=False)
    start: Point | None = field(default=None, compare=False)
    end: Point | None = field(default=None, compare=False)

    @staticmethod
    def check(axis: Any, pause: Any) -> Pace:
        if not (isinstance(axis, str) and axis in _AXES):
            raise InvalidValueError(f'axis is {describe(axis)}; it must be "x" or "y".')
        return Pace(axis, as_number(pause, "pause", 0))

    def way(self, sense: int) -> tuple[int, int]:
        return (sense, 0) if self.axis == "x" else (0, sense)

    def interrupted(self, adapter: BodyAdapter) -> Order:
        start = self.start or adapter.feet()
        return replace(self, start=start, end=self.end or start)

    def moved(self) -> Order:
        return replace(self, start=None)

    def leg(self, ground: Strolling, traveller: Traveller) -> Leg:
        """If the agent is beyond a boundary and cannot get back inside, ignore that boundary."""
        start, adapter = self._start_for(traveller), traveller.adapter
        faced = -1 if adapter.heading()[_AXES.index(self.axis)] < -SLACK else 1
        first = self.sense or faced
        if self.start is None and (place := traveller.place_on_lift(first)):
            during, then = (replace(self, sense=sense) for sense in (first, -first))
            # A lift may be too short or too fast to walk along, so each leg may end at once.
            return Leg(place, then=then, pause=max(self.pause, RETRY), during=during)
        for is_shut_out, sense in itertools.product((False, True), (first, -first)):
            run = _Run(traveller, start, self.way(sense), is_shut_out)
            if math.dist(start, run.end) > SLACK * adapter.pose.radius:
                return Leg(
                    run,
                    then=replace(self, sense=-sense, start=run.end, end=None),
                    pause=self.pause,
                    is_for_disc=True,
                    during=replace(self, sense=sense, start=start, end=run.end),
                )
        then, pause = replace(self, start=None, end=None), max(self.pause, RETRY)
        return Leg(spot(start), then=then, pause=pause, is_for_disc=True)

    def _start_for(self, traveller: Traveller) -> Point:
        """Return the point on its line from which to measure the next leg."""
        position, adapter = traveller.position, traveller.adapter
        if self.start is None:
            return position
        if self.end is None:  # If it could not get to the turn, it paces where it is.
            is_there = (
                math.dist(position, self.start) < adapter.progress.tile + 2 * adapter.pose.radius
            )
            return self.start if is_there else position
        along = _AXES.index(self.axis)
        low, high = sorted((self.start[along], self.end[along]))
        is_in_line = abs(position[1 - along] - self.start[1 - along]) < SLACK * adapter.pose.radius
        return position if is_in_line and low <= position[along] <= high else self.start

    def destination(self, locate: Any) -> Point | None:
        return self.end

    def save(self, names: Names) -> Data:
        return {
            "axis": self.axis,
            "pause": seconds_of(self.pause),
            "sense": self.sense,
            "start": self.start and list(self.start),
            "end": self.end and list(self.end),
        }

    @staticmethod
    def load(saved: Record, setting: Setting) -> Order:
        start, end = (saved.point(key) if saved.has(key) else None for key in ("start", "end"))
        sense = saved.whole("sense", -1, 1)
        return Pace(saved.word("axis", _AXES), saved.seconds("pause"), sense, start, end)


class _Run(Target):
    """The end of a straight line. The agent keeps to the line, even if a way round is cheaper."""

    follows_map = True

    def __init__(
        self, traveller: Traveller, start: Point, way: tuple[int, int], is_shut_out: bool
    ) -> None:
        self._start, self._way, self._is_shut_out = start, way, is_shut_out
        self.end = self._end_for(traveller)
        super().__init__(object(), self.end)

    def is_outdated(self, ground: Strolling, traveller: Traveller) -> bool:
        return math.dist(self._end_for(traveller), self.end) > SLACK * traveller.adapter.pose.radius

    def _end_for(self, traveller: Traveller) -> Point:
        """The front of the hit box stops at the sprite's boundary on that side, if it has one."""
        adapter, side, sense = traveller.adapter, _SIDES[self._way], sum(self._way)
        front, most = _front_of(adapter, side, sense), math.inf
        boundary = getattr(adapter.body, f"boundary_{side}", None)
        if isinstance(boundary, int | float) and math.isfinite(boundary):
            ahead = sense * (boundary - self._start[abs(self._way[1])])
            most = math.inf if self._is_shut_out and ahead < 0 else max(ahead - front, 0.0)
        return traveller.run_end(self._start, self._way, most, front)

    def path(
        self,
        binding: NavBinding,
        ends: tuple[Point, Point],
        shape: Shape,
        any_angle: bool,
        taken: Sequence[Disc],
    ) -> Job[BodyPath | None]:
        found = straight_path(binding, shape, *ends, self._way)
        return found or (yield from super().path(binding, ends, shape, any_angle, taken))


def _front_of(adapter: BodyAdapter, side: str, sense: int) -> float:
    """Return how far one side of a body is from its feet."""
    bounds = adapter.measure().bounds
    return 0.0 if bounds is None else float(sense * getattr(bounds, side))
