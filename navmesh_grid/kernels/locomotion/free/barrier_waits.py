"""Has a walker wait in front of a barrier, or behind others who wait there."""

from __future__ import annotations

from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.free.neighbours import Neighbours
from navmesh_grid.kernels.locomotion.free.progress import HESITATION
from navmesh_grid.kernels.locomotion.free.walker import Walker

IN_QUEUE = 1.5  # A share of the radii's sum. A walker this near one that waits is behind it.


def wait_at_barriers(walker: Walker, neighbours: Neighbours, now: float) -> None:
    """Decide, for one step, whether a walker that has a sensor waits for the game."""
    route, was_waiting = walker.route, walker.wait_reason == codes.FOR_GAME
    is_held = was_waiting or now > walker.progress.gained_at + HESITATION
    walker.stop_waiting(codes.FOR_GAME)
    if route.aim_kind == codes.ESCAPE or not walker.is_on_floor():
        return
    if is_held and not was_waiting and walker.speed > 0 and walker.arrival.company == codes.ALONE:
        walker.sensor.note_failure(route.aim_x, route.aim_y)  # A tank, for one, cannot slide.
    if walker.to_aim() == 0:  # It may be at a link, whose far end is under a barrier.
        is_barred = was_waiting and walker.sensor.is_still_barred()
    else:
        is_barred = walker.sensor.bars_way(
            walker.floor, walker.cell, walker.shape, walker.x, walker.y, route.aim_x, route.aim_y
        )
    if is_barred or (is_held and _joins_queue(walker, neighbours)):
        walker.wait(codes.FOR_GAME, codes.NOBODY)
        walker.progress.note_gain(now)


def _joins_queue(walker: Walker, neighbours: Neighbours) -> bool:
    for index in range(walker.neighbour_count):
        other = neighbours.of(walker, index)
        dx, dy, near = other.x - walker.x, other.y - walker.y, walker.radius + other.radius
        if dx * dx + dy * dy < IN_QUEUE * IN_QUEUE * near * near and walker.queues_at_barrier(
            other
        ):
            return True
    return False
