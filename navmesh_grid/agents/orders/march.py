"""Walking as one of a group that keeps its shape and its pace.

The group has one route. Each agent's path runs beside that, from one *stage* to the next, and is
drawn in towards the route wherever a wall is in the way. `Pacing` keeps the agents level.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.agents.orders.order import (
    Company,
    Leg,
    Locate,
    Order,
    Strolling,
    Target,
    Traveller,
)
from navmesh_grid.agents.record import Data, Names, Record, Setting, lists_of
from navmesh_grid.floor_plans.body_path import BodyPath
from navmesh_grid.floor_plans.plan import Disc
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.path import length_from, with_points
from navmesh_grid.queries.jobs import Job

_SHARES = (1.0, 0.75, 0.5, 0.25, 0.0)  # Of its offset from the route, to try in turn.
_STRAIGHT = 1e-14  # The share of a length that is only rounding.
# An agent goes its own way if keeping its place would take so many times as far, plus some tiles.
_WINDING, _WINDING_TILES = 1.2, 3.0


@dataclass(frozen=True, slots=True)
class March(Order):
    """One agent's part.

    Attributes:
        point: Where the group was sent.
        size: How many agents were sent.
        stages: The points of the group's route, short of its end.
        offset: From the middle of the group to this agent.
        place: Where its disc is to end up.
    """

    kind, may_take_doors = "march", False

    point: Point
    size: int
    stages: tuple[Point, ...]
    offset: Point
    place: Point

    @property
    def company(self) -> Company:
        return Company((*self.stages, self.point), self.size)

    def leg(self, ground: Strolling, traveller: Traveller) -> Leg:
        return Leg(_PlaceInFormation(self), is_for_disc=True)

    def destination(self, locate: Locate) -> Point:
        return self.place

    def save(self, names: Names) -> Data:
        return {
            "point": list(self.point),
            "size": self.size,
            "stages": lists_of(self.stages),
            "offset": list(self.offset),
            "place": list(self.place),
        }

    @staticmethod
    def load(saved: Record, setting: Setting) -> Order:
        point, size, stages = saved.point("point"), saved.whole("size", 1), saved.points("stages")
        return March(point, size, stages, saved.point("offset"), saved.point("place"))

    def beyond(self) -> float:
        """Return the most that keeping its place could add to its walk."""
        points = (*self.stages, self.point)
        return sum(map(math.dist, points, points[1:])) + 2 * math.hypot(*self.offset)


def _corners_of(points: Sequence[Point]) -> tuple[Point, ...]:
    """Leave out the points at which a path goes straight on."""
    corners = [points[0]]
    for point, following in itertools.pairwise(points[1:]):
        by_point = math.dist(corners[-1], point) + math.dist(point, following)
        if not math.isclose(by_point, math.dist(corners[-1], following), rel_tol=_STRAIGHT):
            corners.append(point)
    return *corners, points[-1]


class _PlaceInFormation(Target):
    def __init__(self, order: March) -> None:
        super().__init__(object(), order.place)
        self._order, self.company, self.offset = order, order.company, order.offset

    def path(
        self,
        binding: NavBinding,
        ends: tuple[Point, Point],
        shape: Shape,
        any_angle: bool,
        taken: Sequence[Disc],
    ) -> Job[BodyPath | None]:
        """Return the path beside the group's route, unless the agent's own is much shorter."""
        found = yield from binding.path(*ends, shape, any_angle, taken)
        if (
            not (found and found.path.reached and any_angle)
            or found.escapes
            or found.path.point_links
        ):
            return found
        own, length = found.path, length_from(found.path, 0)
        longest = _WINDING * length + _WINDING_TILES * binding.plan.tile
        points = self._beside_route(binding, own.points[0], own.points[-1], shape, longest)
        if points is None or length == 0:
            return found
        cost = own.cost * sum(map(math.dist, points, points[1:])) / length
        return BodyPath(with_points(own, points, (), cost, smoothed=True), 0)

    def _beside_route(
        self, binding: NavBinding, start: Point, end: Point, shape: Shape, longest: float
    ) -> tuple[Point, ...] | None:
        """Go through the stages, as near the agent's offset as fits. Backtrack at a dead end."""
        stages = self._stages_ahead(start)
        points, lengths, dead_ends = [start], [0.0], set[tuple[int, Point]]()
        choices = [self._places(binding, stages, 0, end, shape)]
        while choices and len(points) <= len(stages) + 1:
            index, place = len(points) - 1, next(choices[-1], None)
            if place is None:
                dead_ends.add((index - 1, points.pop()))
                del lengths[-1], choices[-1]
                continue
            length = lengths[-1] + math.dist(points[-1], place)
            is_worth_trying = length + math.dist(place, end) <= longest
            is_worth_trying = is_worth_trying and (index, place) not in dead_ends
            if is_worth_trying and binding.is_clear(points[-1], place, shape):
                points.append(place)
                lengths.append(length)
                choices.append(self._places(binding, stages, index + 1, end, shape))
        return _corners_of(points) if points else None

    def _stages_ahead(self, start: Point) -> Sequence[Point]:
        """Leave out the stages that an agent has passed, whether it is in its place or drawn in."""
        stages, (dx, dy) = self._order.stages, self._order.offset
        route, middles = (*stages, self._order.point), (start, (start[0] - dx, start[1] - dy))
        index = min(
            range(len(route)), key=lambda at: min(math.dist(route[at], each) for each in middles)
        )
        if index < len(stages):
            (x, y), (to_x, to_y) = route[index : index + 2]
            index += (middles[1][0] - x) * (to_x - x) + (middles[1][1] - y) * (to_y - y) > 0
        return stages[index:]

    def _places(
        self, binding: NavBinding, stages: Sequence[Point], index: int, end: Point, shape: Shape
    ) -> Iterator[Point]:
        if index >= len(stages):
            yield end
            return
        (x, y), (dx, dy) = stages[index], self._order.offset
        for share in _SHARES:
            if place := binding.step_to((x, y), (x + dx * share, y + dy * share), shape):
                yield place
