"""KnockBack: takes a tile-locked walker through a push, by whole cells and ever more slowly."""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import ROUNDING, SLIGHT
from navmesh_grid.kernels.inlined import codes, compass
from navmesh_grid.kernels.locomotion.clock import Clock
from navmesh_grid.kernels.locomotion.tiles.reservations import ReservationTable
from navmesh_grid.kernels.locomotion.tiles.walker import TileWalker


class KnockBack:
    """During a pushed step, `push_x`, `push_y` and `push_for` are what comes after that step."""

    def __init__(self, clock: Clock, table: ReservationTable) -> None:
        self.clock, self.table = clock, table

    def glide(self, walker: TileWalker, seconds: float) -> float:
        """Like `Pose.glide`, for a pushed step."""
        whole = walker.lag_for + walker.push_for
        share = walker.share_of_push(seconds, whole) / walker.share_of_push(walker.lag_for, whole)
        return walker.catch_up(seconds, share)

    def interrupt(self, walker: TileWalker) -> None:
        """Make the step that a walker is on the start of its push. It may turn back to do so."""
        floor, table = walker.floor, self.table
        on_x, on_y = -walker.lag_x, -walker.lag_y
        back_x, back_y = floor.node_x(walker.left) - walker.x, floor.node_y(walker.left) - walker.y
        # From the middle of the step to where the push would end.
        end_x = walker.lag_x + walker.push_x - back_x / 2
        end_y = walker.lag_y + walker.push_y - back_y / 2
        if end_x * back_x + end_y * back_y > 0 and table.may_turn_back(walker):
            is_firm = walker.cell == walker.firm_cell
            table.turn_back(walker)
            on_x, on_y = on_x + back_x, on_y + back_y
            walker.x, walker.y = floor.node_x(walker.cell), floor.node_y(walker.cell)
            walker.lag_x, walker.lag_y = -on_x, -on_y
            walker.firm_cell = walker.cell if is_firm else -1
        elif walker.push_x * back_x + walker.push_y * back_y > ROUNDING * floor.stride:
            walker.push_x = walker.push_y = 0.0  # It is too slight, or the way back is barred.
            return
        elif table.now < walker.trails_until or walker.push_x == walker.push_y == 0:
            return
        walker.push_x, walker.push_y = walker.push_x - on_x, walker.push_y - on_y
        seconds = self._take_time(walker, math.sqrt(on_x * on_x + on_y * on_y))
        walker.lag_for, walker.due_at = max(seconds, ROUNDING), table.now + seconds
        self._note_pushed(walker)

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
        is_last = dx * walker.push_x + dy * walker.push_y < length * length * (0.5 + SLIGHT)
        # If half a step was rounded up, what is left points back the way that it came.
        walker.push_x = 0.0 if is_last else walker.push_x - dx
        walker.push_y = 0.0 if is_last else walker.push_y - dy
        table.begin(walker, cell, direction, self._take_time(walker, length))
        walker.firm_cell = walker.cell if is_firm else -1
        self._note_pushed(walker)
        return True

    def waits(self, walker: TileWalker, seconds: float) -> bool:
        """Have a shove wait for a body in its way to be knocked on. Tell whether it does."""
        other = self._victim(walker)
        if other is None or walker.push_for <= max(seconds, ROUNDING):
            return False
        walker.push_for -= seconds
        return True

    def clear_way(self, walker: TileWalker) -> None:
        """Knock on the body in the way of a shove: ahead if it can, or else to one side."""
        other, floor = self._victim(walker), walker.floor
        if other is None or other.push_for > 0:
            return
        direction = self._direction(walker)
        for attempt in range(compass.DIRECTIONS + 1):
            way = attempt - 1 if attempt else direction
            if attempt and (way == direction or not self.table.is_same_way(way, direction)):
                continue
            beyond = walker.cell + self.table.lattice.offsets[way]
            other.push_x = floor.node_x(beyond) - walker.x if attempt else walker.push_x
            other.push_y = floor.node_y(beyond) - walker.y if attempt else walker.push_y
            other.push_for, other.shoves, other.is_pushed = walker.push_for, attempt == 0, False
            if attempt:
                other.push_for *= self._share_of_time(walker, floor.stride, -floor.stride)
            other.keeps_home = other.goal is not None
            if other.lag_for == 0:
                self.clear_way(other)
            if other.lag_for > 0 or self.steps(other) or self._is_making_room(other):
                self.clock.report(other.number, codes.SHIFTED)
                return
        other.push_x = other.push_y = other.push_for = 0.0
        other.shoves = walker.shoves = False

    def _is_making_room(self, walker: TileWalker) -> bool:
        other = self._victim(walker)
        return other is not None and other.push_for > 0

    def _victim(self, walker: TileWalker) -> TileWalker | None:
        """Return the body that bars a walker's next pushed step, if the push may move that body."""
        direction = self._direction(walker) if walker.shoves else -1
        other = self.table.blocker(walker, walker.cell, direction) if direction >= 0 else None
        if other is None or other.follows_plan or other.is_leaping() or not walker.may_shove(other):
            return None
        return other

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

    def _take_time(self, walker: TileWalker, length: float) -> float:
        """Take from a walker's push the seconds for a move that comes before the rest of it."""
        seconds = walker.push_for * self._share_of_time(walker, length, 0.0)
        walker.push_for = max(walker.push_for - seconds, ROUNDING)
        return seconds

    def _share_of_time(self, walker: TileWalker, length: float, extra: float) -> float:
        """Return the share of the time for some length, if the push and some `extra` follow."""
        rest = math.sqrt(walker.push_x * walker.push_x + walker.push_y * walker.push_y) + extra
        rest = max(math.floor(rest / walker.floor.stride + 0.5), 0.0) * walker.floor.stride
        return 1 - math.sqrt(rest / (rest + length)) if rest > 0 else 1.0

    def _note_pushed(self, walker: TileWalker) -> None:
        walker.is_pushed = True
        if walker.unsettle():
            self.clock.report(walker.number, codes.DISPLACED)
