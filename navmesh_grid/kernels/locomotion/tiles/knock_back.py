"""KnockBack: takes a tile-locked walker through a push, by whole cells and ever more slowly."""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import INF, ROUNDING
from navmesh_grid.kernels.floors.vectors import length_of
from navmesh_grid.kernels.inlined import codes, compass
from navmesh_grid.kernels.locomotion.clock import Clock
from navmesh_grid.kernels.locomotion.tiles.reservations import ReservationTable
from navmesh_grid.kernels.locomotion.tiles.walker import TileWalker

LONGEST_FILE = 32  # How many bodies one shove can move, each by the one before.


class KnockBack:
    """During a pushed step, `push_x`, `push_y` and `push_for` are what comes after that step."""

    def __init__(self, clock: Clock, table: ReservationTable) -> None:
        self.clock, self.table = clock, table

    def glide(self, walker: TileWalker, seconds: float) -> float:
        """Like `Pose.glide`, for a pushed step."""
        whole = walker.lag_for + walker.push_for
        share = walker.share_of_push(seconds, whole) / walker.share_of_push(walker.lag_for, whole)
        return walker.glide_by(seconds, share)

    def interrupt(self, walker: TileWalker) -> None:
        """Make the step that a walker is on the start of its push. It may turn back to do so."""
        floor = walker.floor
        back_x, back_y = floor.node_x(walker.left) - walker.x, floor.node_y(walker.left) - walker.y
        # From the middle of the step to where the push would end.
        end_x = walker.lag_x + walker.push_x - back_x / 2
        end_y = walker.lag_y + walker.push_y - back_y / 2
        if end_x * back_x + end_y * back_y > 0 and self._turns_back(walker, walker, 0):
            return
        if walker.push_x * back_x + walker.push_y * back_y > ROUNDING * floor.stride:
            walker.push_x = walker.push_y = 0.0  # It is too slight, or the way back is barred.
        elif self.table.now >= walker.trails_until and (walker.push_x != 0 or walker.push_y != 0):
            self._push_to_cell(walker, walker.lag_for)  # No slower, since another may trail it.

    def _turns_back(self, walker: TileWalker, shover: TileWalker, depth: int) -> bool:
        """Send a walker back to the cell that it is leaving, with any that a shove turns back."""
        table, floor, other = self.table, walker.floor, self.table.holder(walker, walker.left)
        is_trailer = other is not None and other.cell == walker.left and other.left >= 0
        if other is not None and is_trailer and self.may_shove(shover, other, depth):
            other.push_for, other.keeps_home = walker.push_for, other.goal is not None
            if self._turns_back(other, shover, depth + 1):
                self.clock.report(other.number, codes.SHIFTED)
            else:
                other.push_for = 0.0
        if not table.may_turn_back(walker):
            return False
        x, y, is_firm = (
            walker.x + walker.lag_x,
            walker.y + walker.lag_y,
            walker.cell == walker.firm_cell,
        )
        table.turn_back(walker)
        walker.x, walker.y = floor.node_x(walker.cell), floor.node_y(walker.cell)
        walker.lag_x, walker.lag_y = x - walker.x, y - walker.y
        walker.firm_cell = walker.cell if is_firm else -1
        if depth:  # It must be gone by the time that the shover gets there.
            walker.push_for = shover.push_for * self._share_of_time(
                shover, 0.0, self._lag_of(walker)
            )
        self._push_to_cell(walker, INF)
        return True

    def _push_to_cell(self, walker: TileWalker, longest: float) -> None:
        """Have a walker finish its step as the first part of its push, in some seconds at most."""
        length = self._lag_of(walker)
        if length > 0:
            dx, dy = -walker.lag_x / length, -walker.lag_y / length
            used = min(max(walker.push_x * dx + walker.push_y * dy, 0.0), length)
            walker.push_x, walker.push_y = walker.push_x - dx * used, walker.push_y - dy * used
        seconds = min(walker.push_for * self._share_of_time(walker, 0.0, length), longest)
        walker.push_for = max(walker.push_for - seconds, ROUNDING)
        walker.lag_for, walker.due_at = max(seconds, ROUNDING), self.table.now + seconds
        self._note_pushed(walker)

    def _lag_of(self, walker: TileWalker) -> float:
        return length_of(walker.lag_x, walker.lag_y)

    def steps(self, walker: TileWalker) -> bool:
        """Begin the step that best goes on with a walker's push, and tell whether it could."""
        floor, table, direction = walker.floor, self.table, self._direction(walker)
        if direction < 0 or table.is_at_barrier(walker, walker.cell, direction):
            return False
        other = table.blocker(walker, walker.cell, direction)
        if not (other is None or other is table.booking):
            return False
        cell, is_firm = (
            walker.cell + table.lattice.offsets[direction],
            walker.cell == walker.firm_cell,
        )
        dx, dy = floor.node_x(cell) - walker.x, floor.node_y(cell) - walker.y
        length = floor.lengths[direction]
        # A step that goes too far uses up only the push's part along it, or the next would go back.
        used = min((dx * walker.push_x + dy * walker.push_y) / (length * length), 1.0)
        walker.push_x, walker.push_y = walker.push_x - dx * used, walker.push_y - dy * used
        seconds = walker.push_for * self._share_of_time(walker, 0.0, length)
        walker.push_for = max(walker.push_for - seconds, ROUNDING)
        table.begin(walker, cell, direction, seconds)
        walker.firm_cell = walker.cell if is_firm else -1
        self._note_pushed(walker)
        return True

    def in_way_of(self, walker: TileWalker) -> TileWalker | None:
        """Return the body that bars the next step of a walker's shove, if any does."""
        direction = self._direction(walker) if walker.shoves else -1
        return self.table.blocker(walker, walker.cell, direction) if direction >= 0 else None

    def pass_on(self, walker: TileWalker, other: TileWalker) -> None:
        """Give the rest of a walker's shove to the body in its way."""
        other.push_x, other.push_y, other.push_for = walker.push_x, walker.push_y, walker.push_for
        other.shoves, other.is_pushed, other.keeps_home = True, False, other.goal is not None
        self.clock.report(other.number, codes.SHIFTED)

    def knock_aside(self, walker: TileWalker, other: TileWalker) -> None:
        """Have a body that a shove could not move straight on take one step to a side."""
        floor, direction = walker.floor, self._direction(walker)
        for way in range(compass.DIRECTIONS if direction >= 0 else 0):
            if self.table.keeps_apart(floor, other.cell, direction, way):
                beyond = other.cell + self.table.lattice.offsets[way]
                other.push_x = floor.node_x(beyond) - floor.node_x(other.cell)
                other.push_y = floor.node_y(beyond) - floor.node_y(other.cell)
                other.push_for = walker.push_for * self._share_of_time(
                    walker, -floor.stride, floor.stride
                )
                if self.steps(other):
                    return
        other.push_x = other.push_y = other.push_for = 0.0

    def may_shove(self, walker: TileWalker, other: TileWalker, depth: int) -> bool:
        is_free = not (other.follows_plan or other.is_leaping() or other.push_for > 0)
        return is_free and depth < LONGEST_FILE and walker.may_shove(other)

    def _direction(self, walker: TileWalker) -> int:
        """Return the step nearest to a walker's push, or -1 if that is barred or too short."""
        floor, best, most = walker.floor, -1, 0.0
        for direction in range(compass.DIRECTIONS if walker.cell >= 0 else 0):
            beyond = walker.cell + self.table.lattice.offsets[direction]
            dx, dy = floor.node_x(beyond) - walker.x, floor.node_y(beyond) - walker.y
            along = (dx * walker.push_x + dy * walker.push_y) / floor.lengths[direction]
            if floor.graph.rule.directions >> direction & 1 and along > most:
                best, most = direction, along
        is_far = best >= 0 and most >= floor.lengths[best] / 2
        return best if is_far and floor.graph.steps_out[walker.cell] >> best & 1 else -1

    def _share_of_time(self, walker: TileWalker, extra: float, length: float) -> float:
        """Return the share of the time for a move of some length, before the rest of a push.

        Args:
            extra: What to add to the length of that rest.
        """
        rest = length_of(walker.push_x, walker.push_y) + extra
        rest = max(math.floor(rest / walker.floor.stride + 0.5), 0.0) * walker.floor.stride
        return 1 - math.sqrt(rest / (rest + length)) if rest > 0 else 1.0

    def _note_pushed(self, walker: TileWalker) -> None:
        walker.is_pushed = True
        if walker.unsettle():
            self.clock.report(walker.number, codes.DISPLACED)
