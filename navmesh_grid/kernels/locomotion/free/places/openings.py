"""Openings: finds a place in range that a waiting walker can go straight to.

Slots say where bodies mean to be. When a pack has come to rest, some are not quite on theirs, and
some slots have been abandoned. So this look goes by where the bodies really are.
"""

from __future__ import annotations

import math

from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.free.avoidance.avoidance import CORE
from navmesh_grid.kernels.locomotion.free.places.finder import (
    BEARINGS,
    GLANCE,
    TURN_COSINE,
    TURN_SINE,
    SlotFinder,
)
from navmesh_grid.kernels.locomotion.free.walker import Walker
from navmesh_grid.kernels.locomotion.targets.slots import Slot

# In radii.
FARTHEST = 8.0
STRIDE = 0.25  # Between two places that are tried.


def find_opening(finder: SlotFinder, walker: Walker) -> Slot | None:
    """Return the nearest place in range that a walker can go straight to, if there is one."""
    least, stride, best = FARTHEST * walker.bulk, STRIDE * walker.bulk, None
    if walker.range.excess(walker.x, walker.y, 0.0) > least:
        return None
    finder.tries += len(finder.neighbours.walkers) * GLANCE + BEARINGS
    near: list[Walker] = []
    for other in finder.neighbours.walkers:
        apart = least + walker.bulk + other.bulk
        if max(abs(other.x - walker.x), abs(other.y - walker.y)) < apart:
            is_other = other is not walker and other.number != walker.target_number
            if is_other and walker.meets(other):
                near.append(other)
    finder.aiming.limit_at_rest(walker)
    # The first bearing is straight at the range.
    dx, dy = -walker.range.normal_x, -walker.range.normal_y
    for _ in range(BEARINGS):
        room = _room_along(walker, near, dx, dy, least)
        share = walker.range.share_along(walker.x, walker.y, dx * least, dy * least)
        # From the edge of the range, it goes on until the target is in view.
        length = share * least
        while length < room:
            x, y = walker.x + dx * length, walker.y + dy * length
            finder.tries += 1
            if finder.is_too_near(walker, x, y) or not finder.aiming.fits(walker, x, y):
                break
            if finder.is_in_range_at(walker, x, y):
                if finder.aiming.is_direct(walker, x, y):
                    best, least = finder.slot_at(walker, walker.place.slots, x, y), length
                break
            length += stride
        dx, dy = dx * TURN_COSINE - dy * TURN_SINE, dy * TURN_COSINE + dx * TURN_SINE
    return best


def _room_along(walker: Walker, near: list[Walker], dx: float, dy: float, most: float) -> float:
    """Return how far a walker can go in a direction before it meets another, up to `most`."""
    share = CORE if walker.range.kind == codes.CHASE else 1.0  # A chaser squeezes in if it can.
    for other in near:
        to_x, to_y = other.x - walker.x, other.y - walker.y
        ahead, aside = to_x * dx + to_y * dy, to_x * dy - to_y * dx
        apart = share * (walker.bulk + other.bulk)
        if ahead > 0 and abs(aside) < apart:
            most = min(most, ahead - math.sqrt(apart * apart - aside * aside))
    return most
