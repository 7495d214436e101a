"""Orders: each behaviour says where to go next, and how long to wait on getting there."""

from __future__ import annotations

import itertools
import math
import random
import reprlib
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from navmesh_grid.agents.site import Site
from navmesh_grid.checks import as_choice, as_number, as_point
from navmesh_grid.errors import InvalidTypeError, InvalidValueError
from navmesh_grid.geometry import Point

_RETRY = 0.5  # The least wait after a leg that led nowhere, so that trying again costs little.


@dataclass(frozen=True, slots=True)
class Follow:
    """Go after a body until within a distance of it or, if `fleeing`, away until beyond that.

    Attributes:
        listed: The body was in a sprite list when the order was given.
    """

    body: Any
    distance: float
    fleeing: bool
    listed: bool


class Repeat(StrEnum):
    """What a patrol does at its last point."""

    LOOP = "loop"
    BACK_AND_FORTH = "back_and_forth"
    ONCE = "once"


class Patrol:
    """Visits points in turn.

    Attributes:
        script: All that decides its course, for telling a repeated order from a new one.
        effort: What choosing a point is reckoned to take, in seconds.
    """

    effort = 5e-6

    def __init__(self, route: Any, mode: str | None, pause: float | Iterable[float]) -> None:
        is_line = getattr(route, "shape", None) == "polyline"
        given = getattr(route, "points", route)
        if not isinstance(given, Iterable) or isinstance(given, str):
            raise InvalidTypeError(
                f"points is {reprlib.repr(route)}; give a list of world points, or a polyline or "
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
        usual = Repeat.BACK_AND_FORTH if is_line and not closed else Repeat.LOOP
        repeat = usual if mode is None else as_choice(mode, Repeat, "mode")
        if repeat is Repeat.BACK_AND_FORTH:
            stops += stops[-2:0:-1]
        elif repeat is Repeat.LOOP and closed:
            stops.pop()
        once = repeat is Repeat.ONCE or len(set(points)) == 1
        self.script, self.finished = (tuple(stops), once), False
        self._stops = iter(stops) if once else itertools.cycle(stops)
        self._point, self._pause = next(self._stops)

    def next_point(self, site: Site, position: Point) -> Point:
        return self._point

    def wait(self, reached: bool) -> float | None:
        """Move on to the next leg. Return the seconds until it starts, or None if there is none."""
        pause, following = self._pause, next(self._stops, None)
        if following is None:
            self.finished = True
            return None
        self._point, self._pause = following
        return pause if reached else max(pause, _RETRY)


class Wander:
    """Strolls among the cells that are a short walk from home, by default where it starts."""

    effort = 60e-6

    def __init__(
        self,
        home: Point | None,
        radius: float,
        pause: float | tuple[float, float],
        chance: random.Random,
    ) -> None:
        low, high = as_point(pause, "pause") if isinstance(pause, Iterable) else (pause, pause)
        shortest = as_number(low, "pause", 0, 1e9)
        self.pauses = shortest, as_number(high, "the longest pause", shortest, 1e9)
        self._home, self._radius, self._chance = home, radius, chance
        self._stranded = False

    def next_point(self, site: Site, position: Point) -> Point:
        nav, geometry = site.nav, site.nav.geometry
        self._home = self._home or position
        home, start = nav.nearest_open_point(self._home), nav.nearest_open_point(position)
        self._stranded = True
        if home is None or start is None:
            return position
        here, middle = geometry.cell_at(start), geometry.cell_at(home)
        if not nav.connected(here, middle):
            home, middle = start, here
        # A long stroll is made of legs near the walker, so that each is cheap to choose.
        strides = self._radius / site.floor.stride
        if strides > 16 and math.dist(start, home) <= self._radius:
            middle = here
        cells = list(nav.reachable(middle, min(strides, 16) * 1.5 * nav.cost_at(middle)))
        for cell in self._chance.sample(cells, min(len(cells), 32)):
            point = geometry.center_of(cell)
            if cell != here and math.dist(point, home) <= self._radius:
                self._stranded = False
                return point
        return home

    def wait(self, reached: bool) -> float | None:
        pause = self._chance.uniform(*self.pauses)
        return pause if reached and not self._stranded else max(pause, _RETRY)


Order = Point | Follow | Patrol | Wander
"""A bare point is an order to go there."""
