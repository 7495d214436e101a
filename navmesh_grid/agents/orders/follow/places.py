"""Where a companion could step to, and whether a place is a door or a corridor."""

from __future__ import annotations

import math
from collections.abc import Iterator

from navmesh_grid.agents.orders.behaviour import BehaviourContext
from navmesh_grid.floor_plans.plan import is_in_any
from navmesh_grid.geometry import Point

STEPS = (0.4, 0.8, 1.3, 2.0)
"""In tiles: how far off the places are that it chooses among."""

_NARROW = 0.9  # In tiles: walls this near on both sides make a place narrow.
_BEARINGS = [(math.cos(math.tau * k / 16), math.sin(math.tau * k / 16)) for k in range(16)]
_AXES = _BEARINGS[:8:2]


def places_round(context: BehaviourContext, leader: Point, berth: float) -> Iterator[Point]:
    """Yield places that it can walk straight to, passing no nearer the leader than `berth`."""
    binding, here, tile = context.binding, context.position, context.binding.plan.tile
    taken = context.around.immovables(context.pose)
    for bx, by in _BEARINGS:
        for step in STEPS:
            point = here[0] + bx * step * tile, here[1] + by * step * tile
            place = binding.step_to(here, point, context.shape)
            if place is None:
                break
            if gap_to_line(leader, here, place) >= berth and not is_in_any(place, taken):
                yield place


def is_narrow(context: BehaviourContext, place: Point, clear: float) -> bool:
    """Tell whether some part of a disc there is in a gap that leaves no room to pass at `clear`."""
    plan, radius = context.binding.plan, context.pose.radius
    reach = max(_NARROW * plan.tile, clear)
    for ax, ay in _AXES:
        for along in (0.0, radius, -radius):
            x, y = place[0] - ay * along, place[1] + ax * along
            ends = (x + ax * reach, y + ay * reach), (x - ax * reach, y - ay * reach)
            if plan.sees(place, (x, y)) and not any(plan.sees((x, y), end) for end in ends):
                return True
    return False


def gap_to_line(point: Point, start: Point, end: Point) -> float:
    """Return the distance from a point to a line between two others."""
    dx, dy, x, y = end[0] - start[0], end[1] - start[1], point[0] - start[0], point[1] - start[1]
    share = min(max((x * dx + y * dy) / (dx * dx + dy * dy or 1.0), 0.0), 1.0)
    return math.hypot(x - dx * share, y - dy * share)
