"""Ranging: keeps a tile-locked walker in range, out of its target's way and out of doorways."""

from __future__ import annotations

from navmesh_grid.kernels.inlined import codes, compass
from navmesh_grid.kernels.locomotion.clock import Clock
from navmesh_grid.kernels.locomotion.targets.manners import holds_back, is_in_the_way
from navmesh_grid.kernels.locomotion.tiles.sidestep import Sidestep
from navmesh_grid.kernels.locomotion.tiles.walker import TileWalker

CLOSE = 1.4  # In strides. A companion that keeps nearer than this treads in its leader's steps.


class Ranging:
    def __init__(self, clock: Clock, sidestep: Sidestep) -> None:
        self.clock, self.sidestep = clock, sidestep
        self.arrival, self.table = self.sidestep.arrival, self.sidestep.table

    def needs_better_cell(self, walker: TileWalker) -> bool:
        """Tell whether an archer or a companion is in the way, or has just dropped out of range."""
        reach = walker.range
        if not reach.keeps_distance():
            return False
        if walker.pressed_from >= 0 or is_in_the_way(reach, walker.floor, walker.x, walker.y):
            return True
        reach.is_cornered = False
        return reach.is_met and not self.arrival.is_in_range(walker, walker.cell)

    def finds_better_cell(self, walker: TileWalker) -> bool:
        """Fill a walker's `aside` with the way to a clearly better cell, if there is one."""
        sidestep, reach, start = self.sidestep, walker.range, walker.cell
        demerit = self.arrival.demerit_at(walker, start) * walker.floor.graph.charges[start]
        cell = sidestep.find(walker, start, codes.RETREAT) if demerit > 0 and walker.speed else -1
        is_better = cell >= 0 and sidestep.least < demerit
        if is_better:
            sidestep.take(walker, cell)
        is_blocked = walker.pressed_from >= 0 or is_in_the_way(
            reach, walker.floor, walker.x, walker.y
        )
        reach.is_cornered = is_blocked and not is_better
        if reach.is_cornered and reach.kind == codes.FOLLOW:
            self._press_fellows(walker)
        walker.pressed_from = -1
        return is_better

    def _press_fellows(self, walker: TileWalker) -> None:
        """Ask the companions behind a walker to make room, so that a whole file can back out."""
        for direction in range(compass.DIRECTIONS):
            other = self.table.walker_on(
                walker, walker.cell + self.table.lattice.offsets[direction]
            )
            if other is None or other is walker or other.cell == walker.pressed_from:
                continue
            if other.has_target() and other.range.goal.slots is walker.range.goal.slots:
                other.pressed_from, other.retry_at = walker.cell, 0.0

    def way_after_leader(self, walker: TileWalker) -> int:
        """Return the direction of the cell that a close companion's leader is leaving, or -1."""
        direction = self._way_to_leader(walker)
        if direction < 0:
            return -1
        cell = walker.cell + self.table.lattice.offsets[direction]
        leader = self.table.walker_on(walker, cell)
        if leader is None or leader.left != cell or leader.is_pushed:
            return -1
        self.table.now = min(max(self.table.now, leader.set_off_at), self.clock.now)
        return direction

    def is_at_heel(self, walker: TileWalker) -> bool:
        """Tell whether a close companion is one step behind a leader that may be about to go on."""
        return walker.range.goal.moving and self._way_to_leader(walker) >= 0

    def _way_to_leader(self, walker: TileWalker) -> int:
        """Return the step from a close companion to where its leader stands or has stood, or -1."""
        reach, graph = walker.range, walker.floor.graph
        is_close = reach.kind == codes.FOLLOW and reach.farthest < CLOSE * walker.floor.stride
        for direction in range(compass.DIRECTIONS if is_close and walker.is_on_floor() else 0):
            cell = walker.cell + self.table.lattice.offsets[direction]
            leader = self.table.walker_on(walker, cell)
            if leader is None or leader.number != reach.goal.target_number:
                continue
            if graph.steps_out[walker.cell] >> direction & 1 and leader.left in (-1, cell):
                return direction
        return -1

    def waits(self, walker: TileWalker) -> bool:
        """Tell whether a companion that is out of range should stay where it has stepped to."""
        reach = walker.range
        if holds_back(reach, walker.x, walker.y):
            return True
        return reach.kind == codes.FOLLOW and walker.retreats and not reach.goal.moving

    def watch(self, walker: TileWalker) -> None:
        """After a frame, report a walker that has come in range without a walk, or dropped out."""
        reach = walker.range
        is_in_range = walker.cell >= 0 and self.arrival.is_in_range(walker, walker.cell)
        if is_in_range and not reach.is_met and walker.mode == codes.RESTING:
            if walker.lag_for == 0 and not walker.aside and walker.home == walker.cell:
                walker.stop_waiting(codes.FOR_SLOT)
                reach.is_met = walker.is_settled = True
                self.clock.report(walker.number, codes.IN_RANGE)
        elif reach.is_met and not is_in_range:
            reach.is_met = walker.is_settled = False
            walker.retry_at = 0.0
            self.clock.report(walker.number, codes.DISPLACED)
        if reach.is_met:
            is_trailing = reach.kind == codes.FOLLOW and walker.lag_for > 0
            if (reach.has_target_moved() or walker.lag_for > 0) and not is_trailing:
                walker.face_target()
            reach.note_met()
        elif reach.falls_behind(walker.x, walker.y, walker.shoved):
            self.clock.report(walker.number, codes.LEFT_BEHIND)
        if walker.retreats and walker.lag_for > 0 and reach.kind == codes.CHASE:
            walker.face_target()
