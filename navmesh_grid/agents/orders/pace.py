"""Walking to and fro along a line."""

from __future__ import annotations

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
    """`sense` is 1 if the next leg goes right or up, and -1 if not. With 0 it goes as it faces."""

    kind, may_take_doors, restarts_if_moved = "pace", False, True

    effort = 60e-6

    axis: str
    pause: float
    sense: int = field(default=0, compare=False)
    end: Point | None = field(default=None, compare=False)

    @staticmethod
    def check(axis: Any, pause: Any) -> Pace:
        if not (isinstance(axis, str) and axis in _AXES):
            raise InvalidValueError(f'axis is {describe(axis)}; it must be "x" or "y".')
        return Pace(axis, as_number(pause, "pause", 0))

    def way(self, sense: int) -> tuple[int, int]:
        return (sense, 0) if self.axis == "x" else (0, sense)

    def leg(self, ground: Strolling, traveller: Traveller) -> Leg:
        start, adapter = traveller.position, traveller.adapter
        faced = -1 if adapter.heading()[_AXES.index(self.axis)] < -SLACK else 1
        for sense in (self.sense or faced, -(self.sense or faced)):
            end = _end_of_run(traveller, start, self.way(sense))
            if math.dist(start, end) > SLACK * adapter.pose.radius:
                return Leg(
                    _Run(start, end, self.way(sense)),
                    then=replace(self, sense=-sense, end=None),
                    pause=self.pause,
                    is_for_disc=True,
                    during=replace(self, sense=sense, end=end),
                )
        return Leg(spot(start), then=self, pause=max(self.pause, RETRY), is_for_disc=True)

    def destination(self, locate: Any) -> Point | None:
        return self.end

    def save(self, names: Names) -> Data:
        return {"axis": self.axis, "pause": seconds_of(self.pause), "sense": self.sense}

    @staticmethod
    def load(saved: Record, setting: Setting) -> Order:
        return Pace(saved.word("axis", _AXES), saved.seconds("pause"), saved.whole("sense", -1, 1))


class _Run(Target):
    """The end of a straight line. The agent keeps to the line, even if a way round is cheaper."""

    follows_map = True

    def __init__(self, start: Point, end: Point, way: tuple[int, int]) -> None:
        super().__init__(object(), end)
        self._start, self._end, self._way = start, end, way

    def is_outdated(self, ground: Strolling, traveller: Traveller) -> bool:
        end = _end_of_run(traveller, self._start, self._way)
        return math.dist(end, self._end) > SLACK * traveller.adapter.pose.radius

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


def _end_of_run(traveller: Traveller, start: Point, way: tuple[int, int]) -> Point:
    """The front of the hit box stops at the sprite's boundary on that side, if it has one."""
    adapter, side, sense = traveller.adapter, _SIDES[way], sum(way)
    front, boundary = (
        _front_of(adapter, side, sense),
        getattr(adapter.body, f"boundary_{side}", None),
    )
    most = math.inf
    if isinstance(boundary, int | float) and math.isfinite(boundary):
        most = max(sense * (boundary - start[abs(way[1])]) - front, 0.0)
    return traveller.run_end(start, way, most, front)


def _front_of(adapter: BodyAdapter, side: str, sense: int) -> float:
    """Return how far one side of a body is from its feet."""
    bounds = adapter.measure().bounds
    return 0.0 if bounds is None else float(sense * getattr(bounds, side))
