"""Walking a path that the game has chosen."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.agents.orders.behaviour import (
    Behaviour,
    BehaviourContext,
    BehaviourOrder,
    Decision,
)
from navmesh_grid.agents.orders.order import Leg, Locate, Order, Target
from navmesh_grid.agents.record import ANY_SIZE, Data, Names, Record, Setting, lists_of
from navmesh_grid.floor_plans.body_path import BodyPath
from navmesh_grid.floor_plans.plan import Disc
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.floors.vectors import nearest_on_line
from navmesh_grid.kernels.inlined import cost_limits
from navmesh_grid.path import Path, length_from, with_points, with_reached
from navmesh_grid.queries.jobs import Job

_FARTHEST = 2**31 - 1  # That a cell's coordinate can be.
_ON_IT = 0.75  # In cells. An agent this near a stretch of the path does not go back to its start.


@dataclass(frozen=True, slots=True)
class Walk(BehaviourOrder):
    """`index` is the index of the next point of the path."""

    kind, may_take_doors = "walk", False

    path: Path
    index: int = field(default=0, compare=False)

    def behaviour(self) -> Behaviour:
        return _Walking(self)

    def destination(self, locate: Locate) -> Point:
        return self.path.points[self.index]

    def end_of_leg(self, locate: Locate) -> Point:
        return self.path.points[-1]

    def save(self, names: Names) -> Data:
        path = self.path
        return {
            "points": lists_of(path.points),
            "point_links": list(path.point_links),
            "cells": path.array.tolist(),
            "links": list(path.links),
            "cost": path.cost,
            "reached": path.reached,
            "index": self.index,
        }

    @staticmethod
    def load(saved: Record, setting: Setting) -> Order:
        def hops(key: str, count: int) -> tuple[int, ...]:
            listed = saved.items(key)
            return tuple(listed.whole(index, 0, count - 2) for index in range(len(listed)))

        points, listed = saved.points("points", 1), saved.items("cells", 1)
        pairs = [listed.items(index, 2) for index in range(len(listed))]
        cells = [[pair.whole(axis, -_FARTHEST, _FARTHEST) for axis in (0, 1)] for pair in pairs]
        packed, cost = np.array(cells, np.int32).tobytes(), saved.number("cost", 0, ANY_SIZE)
        path = Path(
            setting.nav.geometry, packed, cost, hops("links", len(cells)), 0, saved.flag("reached")
        )
        path = with_points(path, points, hops("point_links", len(points)), cost, smoothed=True)
        return Walk(path, saved.whole("index", 0, len(points) - 1))

    def beyond(self) -> float:
        """Return the length of the path from its next point on."""
        return length_from(self.path, self.index)


class _Walking(Behaviour):
    """Keeps count of the points passed, so that an agent that is led astray picks up from there."""

    def __init__(self, order: Walk) -> None:
        self._order = order
        self._target: _GivenPath | None = None

    def review(self, context: BehaviourContext) -> Decision | None:
        if self._target is None:
            self._target = _GivenPath(self._order, context.offset)
            return Decision(leg=Leg(self._target, is_for_disc=True))
        target, pose = self._target, context.pose
        if pose.follows_plan:  # A joint plan may lead it a long way, and moves no cursor.
            target.skip_passed(context.binding, (pose.x, pose.y))
        elif context.path is not None:
            target.keep_count(context.path.points, pose.cursor)
        if target.index == self._order.index:
            return None
        self._order = replace(self._order, index=target.index)
        return Decision(order=self._order)


class _GivenPath(Target):
    """The end of a path, by way of its points and no other."""

    takes_detours = False

    def __init__(self, order: Walk, offset: Point) -> None:
        self._path, self.index = order.path, order.index
        self._given = [(x + offset[0], y + offset[1]) for x, y in order.path.points]
        self._points, self._hops = self._given, set(order.path.point_links)
        self._ends: dict[Point, int] = {}  # The index of each point at which a route has ended.
        super().__init__(object(), self._points[-1])

    def path(
        self,
        binding: NavBinding,
        ends: tuple[Point, Point],
        shape: Shape,
        any_angle: bool,
        taken: Sequence[Disc],
    ) -> Job[BodyPath | None]:
        """Find a way to the next point, and go on from there until an edit has cut the path."""
        # The game's points may lie nearer to a wall, or to the map's rim, than the body fits.
        points = [binding.plan.nearest_fit(point, shape) or point for point in self._given]
        start, self._points = ends[0], points
        self.skip_passed(binding, start)
        first = self.index
        last, is_whole = self._cut_short(binding, start, shape)
        self._ends[points[last]] = last
        joining: tuple[Point, ...]
        hops: tuple[int, ...]
        if self._is_direct(binding, start, shape):
            joining, hops, escapes = (start,) if start != points[first] else (), (), 0
        else:
            found = yield from binding.path(start, points[first], shape, any_angle, taken)
            if found is None or not found.path.reached:
                if found is not None and last > first:  # As near as it gets may be past that point.
                    self.skip_passed(binding, found.path.points[-1])
                if self.index > first:
                    return (yield from self.path(binding, ends, shape, any_angle, taken))
                if found is None or _is_on_floor(binding, start):
                    return found
                end = found.path.points[-1]
                onward = yield from self._out_to_wait(
                    binding, (start, end), shape, any_angle, taken
                )
                return onward or found
            joining, hops, escapes = found.path.points[:-1], found.path.point_links, found.escapes
        kept = (*joining, *points[first : last + 1])
        later = (hop - first + len(joining) for hop in sorted(self._hops) if first <= hop < last)
        hops = (*hops, *later)
        path = with_reached(self._path, is_whole)
        kept = kept if len(kept) > 1 else (start, *kept)
        return BodyPath(
            with_points(path, kept, hops, path.cost, smoothed=True), escapes, is_strict=True
        )

    def _out_to_wait(
        self,
        binding: NavBinding,
        ends: tuple[Point, Point],
        shape: Shape,
        any_angle: bool,
        taken: Sequence[Disc],
    ) -> Job[BodyPath | None]:
        """Find a way out of a wall, and on to where any later route would have the agent wait.

        `ends` are where it is, and the nearest that it can get to its next point.
        """
        if (rest := self._beside(binding, ends[1])) is None:
            return None
        place = _waiting_place(binding, rest, self._points[self.index], shape)
        if (found := (yield from binding.path(ends[0], place, shape, any_angle, taken))) is None:
            return None
        way, short = found.path, with_reached(found.path, False)
        short = with_points(short, way.points, way.point_links, way.cost, smoothed=True)
        return BodyPath(short, found.escapes)

    def keep_count(self, route: Sequence[Point], cursor: int) -> None:
        """Take note of the point of a route that the agent is heading for.

        Count back from the route's end, since its first part may cross later points of the path.
        """
        index = self._ends.get(route[-1], 0) - (len(route) - 1 - cursor)
        if index > self.index and cursor < len(route) and self._points[index] == route[cursor]:
            self.index = index

    def _cut_short(self, binding: NavBinding, start: Point, shape: Shape) -> tuple[int, bool]:
        """Return the index of the route's last point, and whether that is the end of the path.

        If an edit has blocked a stretch, move its end back to where the agent is to wait.
        """
        points, last = self._points, self.index
        rest = None if self._is_direct(binding, start, shape) else self._beside(binding, start)
        if rest is None or _is_walkable(binding, rest, points[last]):
            while last + 1 < len(points) and self._is_open(binding, last):
                last += 1
            if last + 1 == len(points) or last in self._hops:
                return last, last + 1 == len(points)
            rest, last = points[last], last + 1
        points[last] = _waiting_place(binding, rest, points[last], shape)
        return last, False

    def _beside(self, binding: NavBinding, point: Point) -> Point | None:
        """Return how far along its stretch an agent has come, or None if it is on no stretch.

        One that a door has shut on is on none, so it goes on from whichever side it comes out.
        """
        if self.index == 0 or self.index - 1 in self._hops or not _is_on_floor(binding, point):
            return None
        start, end = self._points[self.index - 1 : self.index + 1]
        if self.index == 1 and not _is_on_floor(binding, start):
            return None  # The path leads out of a wall, and really starts at its next point.
        place = binding.footprint.standing_place(nearest_on_line(point, start, end))
        return next((at for at in (place, start) if _is_on_floor(binding, at)), None)

    def skip_passed(self, binding: NavBinding, point: Point) -> None:
        """Count the points that an agent has passed, if it is on the stretch after its next."""
        points, near = self._points, _ON_IT * binding.geometry.stride
        if self.index == 0 and len(points) > 1 and not _is_on_floor(binding, points[0]):
            self.index = 1  # The path leads out of a wall.
        while self.index + 1 < len(points) and self.index not in self._hops:
            (x, y), (to_x, to_y) = points[self.index : self.index + 2]
            dx, dy, off_x, off_y = to_x - x, to_y - y, point[0] - x, point[1] - y
            length = math.hypot(dx, dy)
            is_past = off_x * dx + off_y * dy > 0 and abs(off_x * dy - off_y * dx) < near * length
            is_past = is_past and math.hypot(off_x, off_y) < length + near
            is_past = is_past and self._is_open(binding, self.index)
            if not (is_past and binding.plan.sees(point, (to_x, to_y))):
                return
            self.index += 1

    def _is_direct(self, binding: NavBinding, start: Point, shape: Shape) -> bool:
        """Tell whether the line to the next point meets no wall, and no hazard off the path."""
        floor, wary = binding.floor, shape.copy()
        before, point = self._points[max(self.index - 1, 0)], self._points[self.index]
        if not binding.footprint.walks_straight(start, point):
            return False
        if floor.measure(floor.locate(*before), *before, *point, floor.point) < math.inf:
            wary.limit = floor.costliest * cost_limits.HAZARD / cost_limits.PERCENT
        is_open = floor.measure(floor.locate(*start), *start, *point, wary) < math.inf
        return is_open and not floor.grazed and _is_on_floor(binding, point)

    def _is_open(self, binding: NavBinding, index: int) -> bool:
        """Tell whether the stretch from one of the points can still be walked."""
        start, end = self._points[index : index + 2]
        if index in self._hops:
            return binding.plan.hop_cost(start, end) < math.inf
        return _is_walkable(binding, start, end)


def _is_on_floor(binding: NavBinding, point: Point) -> bool:
    return binding.floor.is_open(binding.floor.locate(*point))


def _is_walkable(binding: NavBinding, start: Point, end: Point) -> bool:
    (x, y), floor = start, binding.floor
    has_open_ends = _is_on_floor(binding, start) and _is_on_floor(binding, end)
    return has_open_ends and floor.travel(floor.locate(x, y), x, y, end[0] - x, end[1] - y)


def _waiting_place(binding: NavBinding, start: Point, end: Point, shape: Shape) -> Point:
    """Return how far a body gets along a blocked stretch, in steps of a cell or more."""
    steps = int(math.dist(start, end) / binding.geometry.stride)
    (x, y), place = start, start
    for step in range(1, steps):
        ahead = x + (end[0] - x) * step / steps, y + (end[1] - y) * step / steps
        is_clear = _is_walkable(binding, place, ahead) and binding.footprint.walks_straight(
            place, ahead
        )
        if not is_clear:
            break
        place = ahead
    return binding.plan.nearest_fit(place, shape) or place
