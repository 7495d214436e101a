"""Strolling among the cells that are a short walk from home."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from navmesh_grid.agents.bodies import BodyAdapter
from navmesh_grid.agents.orders.order import (
    RETRY,
    Leg,
    Locate,
    Order,
    Strolling,
    Target,
    Traveller,
    spot,
)
from navmesh_grid.agents.record import Data, Names, Record, Setting, lists_of, stop_of
from navmesh_grid.checks import MAX_MEASURE, as_count, as_number, as_point
from navmesh_grid.floor_plans.area import Polygon, as_polygon, point_inside
from navmesh_grid.geometry import Point

USUAL_TILES = 5
"""The radius if none is given."""

_STRAYS = 2.0  # In wander radii: no way between two of a wanderer's goals leads this far from home.
_LONGEST_PAUSE = 1e9
_SEED_BITS = 64
_DRAW_BITS = 48  # Few enough for any reader of JSON to keep them all.


@dataclass(frozen=True, slots=True)
class Wander(Order):
    """The arguments of `Agent.wander`, and its progress.

    Attributes:
        home: The `center` or, with none, where the first leg began.
        draw: Seeds the choices of the next leg that has yet to be chosen.
        stop: The end of the leg that it is on, and the pause there.
    """

    kind, may_take_doors = "wander", False

    effort = 60e-6

    center: Point | None
    radius: float
    pauses: tuple[float, float]
    seed: int | None
    area: Polygon = ()
    home: Point | None = field(default=None, compare=False)
    draw: int | None = field(default=None, compare=False)
    stop: tuple[Point, float] | None = field(default=None, compare=False)

    @staticmethod
    def check(
        center: Point | None,
        radius: float,
        pause: float | tuple[float, float],
        seed: int | None,
        area: Any,
    ) -> Wander:
        radius = as_number(radius, "radius", 0, MAX_MEASURE)
        center = None if center is None else as_point(center, "center")
        seed = None if seed is None else as_count(seed, "seed", -(2 ** (_SEED_BITS - 1)))
        low, high = as_point(pause, "pause") if isinstance(pause, Iterable) else (pause, pause)
        shortest = as_number(low, "pause", 0, _LONGEST_PAUSE)
        pauses = shortest, as_number(high, "the longest pause", shortest, _LONGEST_PAUSE)
        return Wander(center, radius, pauses, seed, as_polygon(area), home=center, draw=seed)

    def begun(self, chance: random.Random) -> Order:
        return self if self.draw is not None else replace(self, draw=chance.getrandbits(_DRAW_BITS))

    def interrupted(self, adapter: BodyAdapter) -> Order:
        return replace(self, home=self.home or adapter.feet())

    def moved(self) -> Order | None:
        """An area that was out of reach may be within reach of the agent's new place."""
        return self if self.area and self.stop is None else None

    def is_left_behind(self, position: Point) -> bool:
        """Tell whether a position is farther from where it began than any stroll leads."""
        if self.center is not None or self.home is None:
            return False
        return math.dist(position, self.home) > _STRAYS * self.radius

    def leg(self, ground: Strolling, traveller: Traveller) -> Leg:
        if self.stop is not None:
            point, pause = self.stop
            then = replace(self, stop=None)
            return Leg(spot(point), then=then, pause=pause, is_for_disc=True, during=self)
        chance, position = random.Random(self.draw), traveller.position
        home = self.home or position
        point, strolls = ground.stroll(position, home, self.radius, self.area, chance)
        if self.area and not strolls:
            if (place := ground.place_in(self.area, position, chance)) is None:
                return Leg(_ShutArea(self.area), is_for_disc=True)
            point = place
        pause = chance.uniform(*self.pauses)
        pause = pause if strolls else max(pause, RETRY)
        then = replace(self, home=home, draw=chance.getrandbits(_DRAW_BITS))
        if not (strolls or self.area) and (ride := traveller.place_on_lift(chance.uniform(-1, 1))):
            return Leg(ride, then=then, pause=pause)
        return replace(then, stop=(point, pause)).leg(ground, traveller)

    def destination(self, locate: Locate) -> Point | None:
        return self.stop and self.stop[0]

    def rough_destination(self, locate: Locate) -> Point | None:
        return point_inside(self.area) if self.area else self.home

    def save(self, names: Names) -> Data:
        return {
            "center": self.center and list(self.center),
            "radius": self.radius,
            "pauses": list(self.pauses),
            "seed": self.seed,
            "area": lists_of(self.area),
            "home": self.home and list(self.home),
            "draw": self.draw,
            "stop": self.stop and stop_of(self.stop),
        }

    @staticmethod
    def load(saved: Record, setting: Setting) -> Order:
        pauses = saved.items("pauses", 2)
        return Wander(
            saved.point("center") if saved.has("center") else None,
            saved.number("radius"),
            (pauses.number(0), pauses.number(1, pauses.number(0))),
            saved.whole("seed") if saved.has("seed") else None,
            saved.points("area") if "area" in saved else (),
            saved.point("home") if saved.has("home") else None,
            saved.whole("draw"),
            saved.stop("stop") if saved.has("stop") else None,
        )


class _ShutArea(Target):
    """An area in which the agent can reach no place."""

    follows_map = is_shut = True

    def __init__(self, area: Polygon) -> None:
        super().__init__(object(), point_inside(area))
        self._area = area

    def is_outdated(self, ground: Strolling, traveller: Traveller) -> bool:
        return ground.place_in(self._area, traveller.position, random.Random(0)) is not None
