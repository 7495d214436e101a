"""Plans a group's march: one route for all, and a place for each at its end."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator

import numpy as np

from navmesh_grid.agents.orders.march import March
from navmesh_grid.agents.orders.move_to import move_to
from navmesh_grid.agents.orders.order import Order
from navmesh_grid.agents.planning.trip import Trip
from navmesh_grid.geometry import Point
from navmesh_grid.path import Path

_STAGE = 3.0  # In tiles: the longest stretch between two stages.
_SPREAD = 3.0  # In tiles, and one more for each agent: any farther from the rest, one joins them.
_WINDING = 1.5  # How much longer than the straight line the walk from the middle to a place may be.
_APART = 0.98  # The share of the radii's sum at which two places are both free.
_TRIES = 40, 600  # How many points are tried round a place that will not do, then round the middle.
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def is_marching(trips: list[Trip], point: Point) -> bool:
    """Tell whether just these agents have already been sent to a point as a group."""
    orders = [trip.member.order for trip in trips]
    first = orders[0]
    if not isinstance(first, March) or (first.point, first.size) != (point, len(trips)):
        return False
    return all(isinstance(each, March) and each.company == first.company for each in orders)


def plan_march(trips: list[Trip], point: Point) -> list[Order]:
    """Return each agent's order. With no way to the point, each goes as near as it can."""
    places = np.array([trip.member.link.feet() for trip in trips])
    tile = trips[0].binding.plan.tile
    apart = np.hypot(*(places - np.median(places, axis=0)).T)
    together = apart <= max((_SPREAD + len(trips)) * tile, apart.min())
    middle = places[together].mean(axis=0)
    offsets = [(x, y) for x, y in ((places - middle) * together[:, None]).tolist()]
    nearest = int(np.hypot(*(places - middle).T).argmin())
    lead, start = trips[nearest], (float(middle[0]), float(middle[1]))
    own: Point = lead.member.link.feet()
    found = lead.binding.path_now(
        start if lead.binding.plan.sees(own, start) else own, point, lead.shape
    )
    if found is None or not found.path.reached:
        return [move_to(point)] * len(trips)
    stages, ends = tuple(_stages(found.path, tile))[:-1], _ends(trips, offsets, point)
    return [
        March(point, len(trips), stages, offset, end)
        for offset, end in zip(offsets, ends, strict=True)
    ]


def _stages(path: Path, tile: float) -> Iterator[Point]:
    for index, ((x, y), (to_x, to_y)) in enumerate(itertools.pairwise(path.points)):
        length = 0.0 if index in path.point_links else math.hypot(to_x - x, to_y - y)
        count = max(math.ceil(length / (_STAGE * tile)), 1)
        for step in range(1, count + 1):
            yield x + (to_x - x) * step / count, y + (to_y - y) * step / count


def _ends(trips: list[Trip], offsets: list[Point], point: Point) -> list[Point]:
    """Give each its place in the shape where that will do, and then the rest one near it.

    Where most of the shape does not fit, they gather round the point instead.
    """
    wishes = [(point[0] + dx, point[1] + dy) for dx, dy in offsets]
    discs = np.zeros((len(trips), 3))  # Of the places given so far; the others have no radius.
    ends: dict[int, Point] = {}
    reach = max(map(math.hypot, *zip(*offsets, strict=True)))
    reach += 2 * math.sqrt(sum(trip.member.link.pose.radius**2 for trip in trips))
    for is_second_try in (False, True):
        if is_second_try and 2 * len(ends) <= len(trips):
            return [point] * len(trips)
        for binding in dict.fromkeys(trip.binding for trip in trips):
            middle = binding.plan.nearest_fit(point, binding.plan.largest)
            if middle is None:
                continue
            walk = _WINDING * reach + binding.plan.tile
            is_near = binding.short_walk(binding.floor.locate(*middle), walk)
            for index, trip in enumerate(trips):
                if trip.binding is binding and index not in ends:
                    radius = trip.member.link.pose.radius
                    tries = (
                        _spiral(wishes[index], point, radius) if is_second_try else [wishes[index]]
                    )
                    fits = (_fit(trip, each, is_near, discs) for each in tries)
                    if place := next(filter(None, fits), None):
                        ends[index], discs[index] = place, (*place, radius)
    return [ends.get(index, point) for index in range(len(trips))]


def _fit(
    trip: Trip, point: Point, is_near: Callable[[int], bool], discs: np.ndarray
) -> Point | None:
    floor, node = trip.binding.floor, trip.binding.floor.locate(*point)
    if not floor.is_open(node) or not floor.fit(*point, trip.binding.wary(trip.shape, node)):
        return None
    place = floor.fit_x, floor.fit_y
    if not is_near(floor.locate(*place)):
        return None
    gaps = np.hypot(*(discs[:, :2] - place).T) - _APART * (
        discs[:, 2] + trip.member.link.pose.radius
    )
    return None if ((gaps < 0) & (discs[:, 2] > 0)).any() else place


def _spiral(wish: Point, middle: Point, radius: float) -> Iterator[Point]:
    """Yield points ever farther from a wished place, and then from the middle of the group."""
    for (x, y), count in zip((wish, middle), _TRIES, strict=True):
        for index in range(count):
            distance, angle = radius * math.sqrt(index), index * _GOLDEN_ANGLE
            yield x + distance * math.cos(angle), y + distance * math.sin(angle)
