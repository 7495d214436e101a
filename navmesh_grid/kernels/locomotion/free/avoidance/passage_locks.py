"""Lets walkers through a door or a corridor from one end at a time.

A *passage* is a run of steps too narrow for two. A walker about to enter one leases it for its own
direction, and renews the lease until it is out. Those at the other end queue a little way off.
"""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import codes, compass
from navmesh_grid.kernels.locomotion.clock import Clock
from navmesh_grid.kernels.locomotion.free.walker import Walker

TURN_SECONDS = 3.0  # Seconds for which one side may keep entering a passage while the other waits.
LEASE = 0.4  # Seconds; longer than a walker ever goes between two looks at its route.
LOOK_AHEAD = 2.0  # In strides beyond its radius: how soon a walker claims a passage.
SCOUT_RANGE = 10.0  # In strides: how soon it notices that one is busy.
SCOUT_PERIOD = 0.5  # Seconds.
# One who has come through keeps the upper hand while it gets clear of those who wait outside.
EXIT_TIE_BREAK = 2.0
EXIT_SECONDS = 1.0


class Turn:
    """One way through a narrow passage: when its turn began, and till when it is used or wanted.

    `others_until` leaves out the latest `user`, who need not wait for itself on turning round.
    """

    def __init__(self) -> None:
        self.began = self.used_until = self.wanted_until = self.progress_at = -INF
        self.advanced_at = -INF  # The latest `Pose.advanced_at` of those who have used it.
        self.expected_until = -INF  # Till when someone is on the way to it.
        self.priority = -INF  # The highest among those who use it or want it.
        self.user, self.others_until = -1, -INF


class PassageLocks:
    def __init__(self, clock: Clock) -> None:
        self.clock = clock

    def take(self, walker: Walker) -> None:
        """Claim the narrow passage ahead, or queue while it is used from the other end."""
        now, cells = self.clock.now, walker.cells
        cells.limit = walker.shape.limit
        step = self._narrow_step_ahead(walker, LOOK_AHEAD * cells.stride + walker.radius)
        had = 0 if walker.is_queuing() else walker.passage.way_out
        walker.passage.way_out = 0
        walker.stop_waiting(codes.FOR_TURN)
        if not step:
            if had:
                walker.progress.favour(EXIT_TIE_BREAK, now + EXIT_SECONDS)
                walker.progress.insist(now + EXIT_SECONDS)
            elif now >= walker.passage.scouts_at:
                self._scout(walker)
            return
        cell, direction = step >> compass.BITS, step & compass.MASK
        way_out = cells.way_out(cell, direction)
        ours = self._turn(cells.locks, way_out)
        theirs = self._oncoming(walker, step)
        walker.passage.way_out, walker.passage.bound_for = way_out, 0
        expired = max(ours.used_until, ours.wanted_until) < now
        ours.priority = walker.priority if expired else max(ours.priority, walker.priority)
        if had != way_out or (theirs.priority > walker.priority and theirs.used_until > now):
            overdue = ours.began > theirs.began and (
                ours.used_until < now or now > ours.began + TURN_SECONDS
            )
            busy_until = theirs.others_until if theirs.user == walker.number else theirs.used_until
            waits = busy_until > now or (overdue and theirs.wanted_until > now)
            if waits and theirs.priority >= walker.priority:
                walker.wait(codes.FOR_TURN, theirs.user)
                ours.wanted_until = now + LEASE
                latest = max(ours.progress_at, theirs.progress_at)
                walker.progress.excuse(max(walker.progress.excused_at, latest))
                walker.share_progress(max(ours.advanced_at, theirs.advanced_at))
                return
            if ours.used_until < now:
                ours.began = now
        # Of those whose turn it is, the one nearest the far mouth goes first.
        inside = way_out >> compass.BITS
        outside = inside + cells.lattice.offsets[way_out & compass.MASK]
        dx = (cells.node_x(inside) + cells.node_x(outside)) / 2 - walker.x
        dy = (cells.node_y(inside) + cells.node_y(outside)) / 2 - walker.y
        walker.passage.precedence = 1 / (1 + math.sqrt(dx * dx + dy * dy) / cells.stride)
        if not (walker.progress.is_stalled or walker.lacks_slot()):
            if ours.user != walker.number:
                ours.user, ours.others_until = walker.number, ours.used_until
            ours.used_until = now + LEASE
            ours.progress_at = max(ours.progress_at, walker.progress.gained_at)
            ours.advanced_at = max(ours.advanced_at, walker.advanced_at)

    def _scout(self, walker: Walker) -> None:
        """Report others coming through a passage far ahead, while another way costs little."""
        now = self.clock.now
        walker.passage.scouts_at, walker.passage.bound_for = now + SCOUT_PERIOD, 0
        step = self._narrow_step_ahead(walker, SCOUT_RANGE * walker.cells.stride)
        if step:
            walker.passage.bound_for = walker.cells.way_out(
                step >> compass.BITS, step & compass.MASK
            )
            self._turn(walker.cells.locks, walker.passage.bound_for).expected_until = (
                now + 2 * SCOUT_PERIOD
            )
            theirs = self._oncoming(walker, step)
            if max(theirs.used_until, theirs.wanted_until, theirs.expected_until) > now:
                self.clock.report(walker.number, codes.HELD_UP)

    def _oncoming(self, walker: Walker, step: int) -> Turn:
        """Return the turn of those who take a narrow step the other way."""
        cells, cell, direction = walker.cells, step >> compass.BITS, step & compass.MASK
        beyond = cell + cells.lattice.offsets[direction]
        return self._turn(cells.locks, cells.way_out(beyond, direction ^ compass.REVERSE))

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
            while reach > 0 and goal.following(cell) > 0:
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
            length = math.sqrt((to_x - x) * (to_x - x) + (to_y - y) * (to_y - y))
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
