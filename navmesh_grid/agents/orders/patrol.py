"""Visiting points in turn."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from navmesh_grid.agents.orders.order import Leg, Locate, Order, Strolling, Traveller, spot
from navmesh_grid.agents.record import Data, Names, Record, Setting, stop_of
from navmesh_grid.checks import as_choice, as_number, as_point, describe
from navmesh_grid.errors import InvalidTypeError, InvalidValueError
from navmesh_grid.geometry import Point


class _Repeat(StrEnum):
    """What a patrol does at its last point."""

    LOOP = "loop"
    BACK_AND_FORTH = "back_and_forth"
    ONCE = "once"


@dataclass(frozen=True, slots=True)
class Patrol(Order):
    """`stops` are the points of one round, each with its pause. `index` is for the next stop."""

    kind = "patrol"

    effort = 5e-6

    stops: tuple[tuple[Point, float], ...]
    once: bool
    index: int = field(default=0, compare=False)

    @staticmethod
    def check(route: Any, mode: str | None, pause: float | Iterable[float]) -> Patrol:
        is_line = getattr(route, "shape", None) == "polyline"
        given = getattr(route, "points", route)
        if not isinstance(given, Iterable) or isinstance(given, str):
            raise InvalidTypeError(
                f"points is {describe(route)}; give a list of world points, or a polyline or "
                "polygon from grid.objects."
            )
        points = [as_point(each, f"patrol point {index}") for index, each in enumerate(given)]
        if not points:
            raise InvalidValueError("points is empty; a patrol needs at least one.")
        pauses = list(pause) if isinstance(pause, Iterable) else [pause] * len(points)
        if len(pauses) != len(points):
            raise InvalidValueError(
                f"there are {len(points)} points and {len(pauses)} pauses; "
                "give one pause, or one for each point."
            )
        stops = list(zip(points, (as_number(each, "pause", 0) for each in pauses), strict=True))
        closed = len(points) > 1 and points[0] == points[-1]
        usual = _Repeat.BACK_AND_FORTH if is_line and not closed else _Repeat.LOOP
        repeat = usual if mode is None else as_choice(mode, _Repeat, "mode")
        if repeat is _Repeat.BACK_AND_FORTH:
            stops += stops[-2:0:-1]
        elif repeat is _Repeat.LOOP and closed:
            stops.pop()
        return Patrol(tuple(stops), once=repeat is _Repeat.ONCE or len(set(points)) == 1)

    def leg(self, ground: Strolling, traveller: Traveller) -> Leg:
        point, pause = self.stops[self.index]
        following = (self.index + 1) % len(self.stops)
        if self.once and not following:
            return Leg(spot(point))
        return Leg(spot(point), then=Patrol(self.stops, self.once, following), pause=pause)

    def destination(self, locate: Locate) -> Point:
        return self.stops[self.index][0]

    def save(self, names: Names) -> Data:
        return {"stops": list(map(stop_of, self.stops)), "once": self.once, "index": self.index}

    @staticmethod
    def load(saved: Record, setting: Setting) -> Order:
        listed = saved.items("stops", 1)
        stops = tuple(map(listed.stop, range(len(listed))))
        return Patrol(stops, saved.flag("once"), saved.whole("index", 0, len(stops) - 1))

    def is_finished(self, arrived: bool) -> bool:
        return True  # A last point that is out of reach is passed over like any other.
