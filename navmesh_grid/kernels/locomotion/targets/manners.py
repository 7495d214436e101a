"""Where a body would be in the way: in a doorway, on a ledge, or too near its target."""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.floors.floor import Floor
from navmesh_grid.kernels.inlined import codes, compass
from navmesh_grid.kernels.locomotion.targets.range import Range

# In tiles.
NARROW_GAP = 0.9  # Walls this near on both sides make a place narrow.
DOORWAY_LENGTH = 1.25  # A doorway opens out at both ends, within once or twice this distance.
PATH_AHEAD = 1.5  # How soon a companion steps out of an oncoming leader's path.
LONGEST_RETREAT = 2.0  # How far it steps at a time.
WELL_AWAY = 3.0  # In a corridor, it backs off this far if it can.

PRESSED = 1.15  # The share of two boxes' size at which an engine may stop the leader.
HALF_ROOT_TWO = 0.7071067811865476
AXES_TRIED = 4

# What counts against a place, in tiles of walking.
IN_THE_WAY = 3.0  # It counts this much more for each tile that the place is too near.
BAD_RESTING_PLACE = 4.0
OUT_OF_RANGE = 2.5


def is_on_ledge(floor: Floor, node: int) -> bool:
    """Tell whether a node is entered and left in one direction only."""
    graph = floor.graph
    if not (graph.directed and floor.is_open(node)):
        return False
    only_out = graph.out_of(node) & ~graph.into(node)
    only_in = graph.into(node) & ~graph.out_of(node)
    for direction in range(compass.DIRECTIONS):
        if only_out >> direction & only_in >> (direction ^ compass.REVERSE) & 1:
            return True
    return False


def is_in_doorway(floor: Floor, x: float, y: float, radius: float, tile: float) -> bool:
    """Tell whether some part of a disc is in a short, narrow gap between walls."""
    node, width = floor.locate(x, y), NARROW_GAP * tile
    for axis in range(AXES_TRIED):
        along_x = HALF_ROOT_TWO if axis & 1 else 1.0 - (axis >> 1)
        along_y = HALF_ROOT_TWO * (2 - axis) if axis & 1 else 0.0 + (axis >> 1)
        for part in range(-1, 2):
            at_x, at_y = (
                x + along_x * part * radius,
                y + along_y * part * radius,
            )
            if not _is_narrow(floor, at_x, at_y, along_y * width, -along_x * width):
                continue
            opens = floor.sees(node, x, y, at_x, at_y)
            for end in range(-1, 2, 2):
                opens = opens and _opens_out(floor, at_x, at_y, along_x * end, along_y * end, tile)
            if opens:
                return True
    return False


def _is_narrow(floor: Floor, x: float, y: float, dx: float, dy: float) -> bool:
    node = floor.locate(x, y)
    return not (floor.sees(node, x, y, x + dx, y + dy) or floor.sees(node, x, y, x - dx, y - dy))


def _opens_out(floor: Floor, x: float, y: float, dx: float, dy: float, tile: float) -> bool:
    node, width = floor.locate(x, y), NARROW_GAP * tile
    for count in range(1, 3):
        to_x, to_y = x + dx * count * DOORWAY_LENGTH * tile, y + dy * count * DOORWAY_LENGTH * tile
        if not floor.sees(node, x, y, to_x, to_y):
            return False
        if not _is_narrow(floor, to_x, to_y, dy * width, -dx * width):
            return True
    return False


def is_bad_resting_place(floor: Floor, x: float, y: float, radius: float, tile: float) -> bool:
    return is_on_ledge(floor, floor.locate(x, y)) or is_in_doorway(floor, x, y, radius, tile)


def ahead_of_leader(reach: Range, x: float, y: float) -> float:
    """Return how far along a walking leader's path a place is, or 0 if it is off that path."""
    body = reach.goal.body
    dx, dy = x - body.x, y - body.y
    if reach.goal.moving and abs(dx * body.heading_y - dy * body.heading_x) < reach.path_width:
        return max(dx * body.heading_x + dy * body.heading_y, 0.0)
    return 0.0


def is_in_the_way(reach: Range, floor: Floor, x: float, y: float) -> bool:
    """Tell whether an archer or a companion must leave a place.

    A solid leader that walks into its companion does not move at all. So being touched, or being
    where the leader's next step would end, is taken as a wish to get by.
    """
    reach.measure(x, y)
    is_near = reach.is_too_near()
    if reach.kind == codes.FOLLOW:
        is_ahead = 0 < ahead_of_leader(reach, x, y) < reach.path_width + PATH_AHEAD * reach.tile
        is_near = is_ahead or reach.distance < reach.nearest
        body = reach.goal.body
        next_x, next_y = body.heading_x * body.step, body.heading_y * body.step
        if min(reach.box_gap(x, y, PRESSED), reach.box_gap(x - next_x, y - next_y, 1.0)) < 0:
            return True
    return is_near and reach.is_in_view(floor, floor.locate(x, y), x, y)


def holds_back(reach: Range, x: float, y: float) -> bool:
    """Tell whether a companion should wait for its leader, who is coming its way."""
    body = reach.goal.body
    if reach.kind != codes.FOLLOW or not reach.goal.moving:
        return False
    reach.measure(x, y)
    is_ahead = (x - body.x) * body.heading_x + (y - body.y) * body.heading_y > 0
    return is_ahead and reach.distance < reach.farthest + LONGEST_RETREAT * reach.tile


def demerit_of(
    reach: Range, floor: Floor, x: float, y: float, is_barred: bool, touches: bool
) -> float:
    """Return what counts against a place to step to, besides its being a bad resting place.

    If the place `is_barred`, another body wants the ground. A cell that `touches` the leader's is
    in range, however short the range.
    """
    is_barred = is_barred or is_in_the_way(reach, floor, x, y) or ahead_of_leader(reach, x, y) > 0
    is_met = reach.is_near(x, y, False) and reach.is_in_view(floor, floor.locate(x, y), x, y)
    is_met = is_met or touches
    if reach.kind != codes.FOLLOW and not is_met:
        return INF
    enough = WELL_AWAY * reach.tile if reach.kind == codes.FOLLOW else reach.nearest
    lack = 1 + max(enough - reach.distance, 0.0) / reach.tile
    return IN_THE_WAY * lack * is_barred + OUT_OF_RANGE * (not is_met)
