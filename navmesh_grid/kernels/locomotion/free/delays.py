"""Finds the bodies around a walker, and works out how long each would hold it up."""

from __future__ import annotations

from navmesh_grid.kernels.inlined import codes, compass
from navmesh_grid.kernels.locomotion.free.walker import Walker

# Seconds lost by a route that goes through...
IMMOVABLE_DELAY = 60.0  # ...a body that stands still and cannot be moved.
AT_REST = 0.8  # ...a body that must be pushed aside.
HELD_UP = 0.3  # ...a body that is itself held up.
AHEAD_AT_DOOR = 0.1  # ...a narrow passage, for each walker that goes the same way.
FACING_AT_DOOR = 0.4  # ...and for each that comes the other way.


def walkers_near(walkers: list[Walker], walker: Walker, reach: float) -> list[Walker]:
    near, x, y = [], walker.x, walker.y
    for other in walkers:
        if (
            abs(other.x - x) < reach
            and abs(other.y - y) < reach
            and (other is walker or walker.meets(other))
        ):
            near.append(other)
    return near


def delays_near(
    walkers: list[Walker], walker: Walker, reach: float
) -> list[tuple[float, float, float, float]]:
    """Return the x, y and radius of each disc that would hold a walker up, and for how long."""
    delays, cells = [], walker.cells
    for other in walkers_near(walkers, walker, reach):
        if other is walker or other.number == walker.target_number or other.is_on_end_of(walker):
            continue
        apart = walker.radius + other.radius
        if other.mode == codes.FIXED or other.speed == 0 or other.bars(walker):
            if other.vx == 0 and other.vy == 0:
                delays.append((other.x, other.y, apart, IMMOVABLE_DELAY))
        elif other.priority < walker.priority:
            continue
        elif other.mode != codes.WALKING or other.lacks_slot():
            if other.goal is None or not other.has_goal_of(walker):
                delays.append((other.x, other.y, apart, AT_REST))
        elif other.passage.way_out and other.cells.locks is cells.locks:
            passage = other.passage.way_out
            cell = passage >> compass.BITS
            outside = cell + cells.lattice.offsets[passage & compass.MASK]
            x, y = cells.node_x(cell), cells.node_y(cell)
            dx, dy = cells.node_x(outside) - x, cells.node_y(outside) - y
            along = (x - walker.x) * dx + (y - walker.y) * dy > 0
            seconds = AHEAD_AT_DOOR if along else FACING_AT_DOOR
            delays.append((x + dx / 2, y + dy / 2, cells.room, seconds))
        elif other.progress.held_up > 0:
            delays.append((other.x, other.y, other.radius, HELD_UP))
    return delays
