"""The way out from under a shut door, where drawn shapes and fences run beneath it."""

from __future__ import annotations

import heapq
import itertools
import math
from collections.abc import Callable

from navmesh_grid.geometry import Point

_MOST_POINTS = 4096  # The search's limit.
_STEPS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


def shortest_escape(
    start: Point,
    spacing: float,
    is_clear: Callable[[Point, Point], bool],
    is_free: Callable[[Point], bool],
) -> list[Point] | None:
    """Search a lattice laid from `start`, by clear steps, for the nearest free point.

    Return the corners of the way after `start`; None if there is no way, or [] if it is too long.
    """

    def place(spot: tuple[int, int]) -> Point:
        return start[0] + spot[0] * spacing, start[1] + spot[1] * spacing

    queue, came_from = [(0.0, (0, 0), (0, 0))], dict[tuple[int, int], tuple[int, int]]()
    while queue and len(came_from) < _MOST_POINTS:
        walked, here, before = heapq.heappop(queue)
        if here in came_from or (walked and not is_clear(place(before), place(here))):
            continue
        came_from[here] = before
        if walked and is_free(place(here)):
            way = [here]
            while way[-1] != (0, 0):
                way.append(came_from[way[-1]])
            return _corners([place(spot) for spot in reversed(way)], is_clear)
        for dx, dy in _STEPS:
            heapq.heappush(queue, (walked + math.hypot(dx, dy), (here[0] + dx, here[1] + dy), here))
    return [] if queue else None


def _corners(points: list[Point], is_clear: Callable[[Point, Point], bool]) -> list[Point]:
    kept = points[:1]
    for point, following in itertools.pairwise(points[1:]):
        if not is_clear(kept[-1], following):
            kept.append(point)
    return [*kept[1:], points[-1]]
