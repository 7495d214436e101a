"""Lets walkers through a door or a corridor from one end at a time.

A *passage* is a run of steps that is too narrow for two walkers. A walker that is about to enter
leases the passage for its own direction, and renews the lease until it is out. Walkers at the other
end queue a little way off.
"""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.floors.vectors import length_of
from navmesh_grid.kernels.inlined import codes, compass
from navmesh_grid.kernels.locomotion.clock import Clock
from navmesh_grid.kernels.locomotion.free.walker import Walker

TURN_SECONDS = 3.0  # For how long one side may keep entering a passage while the other waits.
LEASE = 0.4  # Seconds. This is longer than the time between two of a walker's reviews.
LOOK_AHEAD = 2.0  # In cells, beyond its radius: how soon a walker claims a passage.


class Turn:
    """One direction through a narrow passage.

    Attributes:
        used_until: When the lease of the latest `user` ends.
        others_until: The same for earlier users, of whom `other` was the last. A walker that turns
            round waits only for them.
        wanted_until: Until when a walker is queuing for this turn.
        advanced_at: The latest `Pose.advanced_at` of its users.
        groups: The collision groups of the walkers that use it or want it.
        priority: The highest among the walkers that use it or want it.
    """

    def __init__(self) -> None:
        self.began = self.used_until = self.others_until = self.wanted_until = -INF
        self.advanced_at, self.priority, self.user = -INF, -INF, codes.NOBODY
        self.groups, self.other = 0, codes.NOBODY


class PassageLocks:
    def __init__(self, clock: Clock) -> None:
        self.clock = clock

    def take(self, walker: Walker) -> None:
        """Claim the narrow passage ahead, or queue while it is used from the other end."""
        now, cells, passage = self.clock.now, walker.cells, walker.passage
        cells.limit = walker.shape.limit
        reach = LOOK_AHEAD * cells.stride + walker.radius + walker.stopping_distance()
        step = self._narrow_step_ahead(walker, reach)
        had = 0 if walker.is_queuing() else passage.way_out
        walker.stop_waiting(codes.FOR_TURN)
        if not step:
            passage.way_out = 0
            return
        cell, direction = step >> compass.BITS, step & compass.MASK
        beyond = cell + cells.lattice.offsets[direction]
        passage.way_out = cells.way_out(cell, direction)
        ours = self._turn(cells.locks, passage.way_out)
        theirs = self._turn(cells.locks, cells.way_out(beyond, direction ^ compass.REVERSE))
        has_expired = max(ours.used_until, ours.wanted_until) < now
        ours.priority = walker.priority if has_expired else max(ours.priority, walker.priority)
        ours.groups = walker.groups if has_expired else ours.groups | walker.groups
        is_outranked = theirs.priority > walker.priority and theirs.used_until > now
        if had != passage.way_out or is_outranked:
            if self._must_wait(walker, ours, theirs):
                user = theirs.other if theirs.user == walker.number else theirs.user
                walker.wait(codes.FOR_TURN, user)
                walker.share_progress(max(ours.advanced_at, theirs.advanced_at))
                ours.wanted_until = now + LEASE
                return
            if ours.used_until < now:
                ours.began = now
        # Of the walkers whose turn it is, the one nearest the far mouth goes first.
        inside = passage.way_out >> compass.BITS
        outside = inside + cells.lattice.offsets[passage.way_out & compass.MASK]
        dx = (cells.node_x(inside) + cells.node_x(outside)) / 2 - walker.x
        dy = (cells.node_y(inside) + cells.node_y(outside)) / 2 - walker.y
        passage.precedence = 1 / (1 + length_of(dx, dy) / cells.stride)
        if not (walker.progress.is_stalled or walker.lacks_slot()):
            if ours.user != walker.number:
                ours.user, ours.other, ours.others_until = walker.number, ours.user, ours.used_until
            ours.used_until = now + LEASE
            ours.advanced_at = max(ours.advanced_at, walker.advanced_at)

    def _must_wait(self, walker: Walker, ours: Turn, theirs: Turn) -> bool:
        now = self.clock.now
        if not theirs.groups & walker.groups:
            return False
        is_over = ours.used_until < now or now > ours.began + TURN_SECONDS
        is_their_turn = is_over and ours.began > theirs.began and theirs.wanted_until > now
        busy_until = theirs.others_until if theirs.user == walker.number else theirs.used_until
        return (is_their_turn or busy_until > now) and theirs.priority >= walker.priority

    def _turn(self, locks: dict[int, Turn], way_out: int) -> Turn:
        if way_out not in locks:
            locks[way_out] = Turn()
        return locks[way_out]

    def _narrow_step_ahead(self, walker: Walker, reach: float) -> int:
        """Return the first narrow step within `reach`, a cell packed with a direction, or 0."""
        cells, points, x, y = walker.cells, walker.route.points, walker.x, walker.y
        cell = walker.floor.cell_of(walker.cell, x, y)
        if not cells.is_open(cell):
            return 0
        if points is None and cells is walker.floor:
            goal = walker.goal
            while reach > 0 and goal.field is not None and goal.following(cell) > 0:
                direction = cells.lattice.direction(cell, goal.following(cell))
                if direction < 0:
                    break
                if cells.is_narrow(cell, direction):
                    return cell << compass.BITS | direction
                cell, reach = goal.following(cell), reach - cells.lengths[direction]
            return 0
        for index in range(walker.cursor, walker.cursor + 1 if points is None else len(points)):
            to_x, to_y = walker.route.aim_x, walker.route.aim_y
            if points is not None:
                to_x, to_y = points[index]
            length = length_of(to_x - x, to_y - y)
            cells.ray.aim_at_world(cell, x, y, to_x - x, to_y - y)
            direction = cells.ray.step()
            while direction >= 0:
                if cells.ray.travelled * length > reach or not cells.is_open(cells.ray.cell):
                    return 0
                if cells.is_narrow(cell, direction):
                    return cell << compass.BITS | direction
                cell, direction = cells.ray.cell, cells.ray.step()
            x, y, reach = to_x, to_y, reach - length
            if reach < 0 or index in walker.route.hops:
                break
        return 0
