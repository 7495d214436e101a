"""TileStepper: plays the frames of the tile-locked walkers on one map."""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF, ROUNDING
from navmesh_grid.kernels.inlined import codes, compass
from navmesh_grid.kernels.locomotion.clock import Clock
from navmesh_grid.kernels.locomotion.tiles.arrival import TileArrival
from navmesh_grid.kernels.locomotion.tiles.blocking import Blocking
from navmesh_grid.kernels.locomotion.tiles.knock_back import LONGEST_FILE, KnockBack
from navmesh_grid.kernels.locomotion.tiles.ranging import Ranging
from navmesh_grid.kernels.locomotion.tiles.reservations import ReservationTable
from navmesh_grid.kernels.locomotion.tiles.routes import legal_direction
from navmesh_grid.kernels.locomotion.tiles.sidestep import Sidestep
from navmesh_grid.kernels.locomotion.tiles.walker import TileWalker
from navmesh_grid.kernels.locomotion.tiles.walks import Walks


class TileStepper:
    """A walker decides what to do only on a cell's centre, once its body has caught up."""

    def __init__(self, clock: Clock, table: ReservationTable) -> None:
        self.clock, self.table, self.arrival = clock, table, TileArrival(table)
        self.sidestep = Sidestep(self.arrival)
        self.ranging, self.knock_back = Ranging(clock, self.sidestep), KnockBack(clock, table)
        self.walks = Walks(self.ranging)
        self.blocking = Blocking(self.walks)
        self.depth = 0  # How many walkers are in mid-turn, while a body in their way has its turn.

    def may_step(self, walker: TileWalker, direction: int) -> bool:
        """Tell whether a walker could take a step, if no other body were in the way."""
        if walker.cell < 0 or walker.speed == 0:
            return False
        return walker.floor.graph.steps_out[walker.cell] >> direction & 1 == 1

    def spare_time(self, walker: TileWalker) -> float:
        """Return the seconds since a walker's step ended in the last frame, or else -1."""
        spare = self.clock.now - walker.start_at
        is_short = spare * walker.speed < walker.floor.stride and spare <= self.clock.frame
        return spare if walker.is_settled and walker.lag_for == 0 and is_short else -1.0

    def step(self, walker: TileWalker, direction: int, spare: float) -> bool:
        """Begin a step as if `spare` seconds ago. Return False if the step is illegal or held."""
        if not self.may_step(walker, direction) or self.walks.waits_at_barrier(walker, direction):
            return False
        self.table.now = self.clock.now - spare
        other = self.table.blocker(walker, walker.cell, direction)
        if not (other is None or other is self.table.booking):
            return False
        self.walks.begin(
            walker, walker.cell + self.table.lattice.offsets[direction], direction, -1.0
        )
        if 0 < spare < walker.lag_for - ROUNDING:
            self._glide(walker, spare)
        if walker.pursued is not None:
            walker.pursued.move_to(walker.x, walker.y)
        return True

    def catch_up(self, walker: TileWalker) -> bool:
        """Walk a route that began within the frame just played. Tell whether there was one."""
        seconds = self.clock.now - walker.start_at
        is_due = walker.mode == codes.WALKING and walker.lag_for == walker.push_for == 0
        if (
            is_due
            and 0 < seconds <= self.clock.frame
            and walker.due_at <= walker.start_at + ROUNDING
        ):
            self._play(walker, seconds)
            return True
        return False

    def run(self, seconds: float) -> None:
        """Play the frame that ends at the clock's time."""
        for table_index in range(1, len(self.table.walkers)):
            walker = self.table.walkers[table_index]
            walker.moved_x = walker.moved_y = 0.0
            walker.shoved = walker.has_played = False
        for table_index in range(1, len(self.table.walkers)):
            walker = self.table.walkers[table_index]
            if walker.shoves and not walker.has_played:  # It goes first, since it may move others.
                self._play(walker, seconds)
        for table_index in range(1, len(self.table.walkers)):
            walker = self.table.walkers[table_index]
            if not walker.has_played:
                self._play(walker, seconds)
        for table_index in range(1, len(self.table.walkers)):
            self.lead_on(self.table.walkers[table_index])
        self.table.now = self.clock.now
        for table_index in range(1, len(self.table.walkers)):
            walker = self.table.walkers[table_index]
            if walker.has_target():
                # Its target may have stepped after the walker had its turn.
                if walker.range.is_met and walker.lag_for == walker.push_for == 0:
                    self._retreats(walker)
                self.ranging.watch(walker)

    def lead_on(self, first: TileWalker) -> list[TileWalker] | None:
        """Set off the companions that stand behind a step which began in the frame just played.

        Return the walker, and then each companion in its file that has moved. If it leads nobody,
        or has begun no step, return None.
        """
        began = self.clock.now - self.clock.frame
        if first.pursued is None or first.set_off_at < began - ROUNDING:
            return None
        file = [first]
        for leader in file:
            for direction in range(compass.DIRECTIONS if leader.left >= 0 else 0):
                cell = leader.left + self.table.lattice.offsets[direction]
                walker = self.table.walker_on(leader, cell)
                if walker is None or not walker.has_target() or walker.lag_for + walker.push_for:
                    continue
                self.table.now = max(began, walker.due_at)
                if walker.range.goal.target_number == leader.number and self._trails(walker):
                    self._play(walker, self.clock.now - self.table.now)
                    file.append(walker)
        return file

    def _trails(self, walker: TileWalker) -> bool:
        """Have a companion step into the cell that its leader is leaving. Tell whether it does."""
        is_free, moment = walker.pursues() and not walker.follows_plan, self.table.now
        direction = self.ranging.way_after_leader(walker) if is_free else -1
        if direction < 0 or not self.walks.is_free(walker, direction):
            self.table.now = moment
            return False
        self.walks.begin(
            walker, walker.cell + self.table.lattice.offsets[direction], direction, -1.0
        )
        self.walks.rest(walker, walker.goal, walker.range)
        walker.is_settled = self.arrival.is_in_range(walker, walker.cell)
        if walker.is_settled and not walker.range.is_met:
            walker.range.is_met = True
            self.clock.report(walker.number, codes.IN_RANGE)
        return True

    def _play(self, walker: TileWalker, left: float) -> None:
        """Take a walker through the last seconds of a frame."""
        self.table.now, walker.has_played = self.clock.now - left, True
        is_on_step = walker.lag_for > 0 and walker.heading >= 0 and walker.left >= 0
        if is_on_step and walker.push_for > 0 and not walker.is_pushed:
            self.knock_back.interrupt(walker)
        while True:
            if walker.lag_for > 0:
                left = self._glide(walker, left)
                if walker.lag_for > 0:
                    break
            if walker.left >= 0:
                self.table.finish(walker)
            if walker.mode == codes.WALKING and not (walker.follows_plan or walker.push_for > 0):
                left = min(left, self.clock.now - walker.start_at)
            self.table.now = self.clock.now - left
            if left < 0 or not self._go_on(walker, self.table.now):
                break
            left = min(left, self.clock.now - self.table.now)  # It may have waited for its leader.
        if walker.pursued is not None and not walker.is_coming_in():
            walker.pursued.move_to(walker.x, walker.y)

    def _glide(self, walker: TileWalker, seconds: float) -> float:
        """Let a walker's body catch up for some seconds. Return how many are left over."""
        walker.hopped |= walker.heading < 0
        if walker.is_pushed:
            walker.shoved = True
            return self.knock_back.glide(walker, seconds)
        if walker.heading >= 0 and seconds > ROUNDING:
            walker.keep_course(-walker.lag_x, -walker.lag_y)
        return walker.glide(seconds)

    def _go_on(self, walker: TileWalker, moment: float) -> bool:
        """Decide what a walker that stands on its cell does next. Tell whether it has set off."""
        walker.stop_waiting(codes.FOR_GAME)
        if walker.push_for > 0:
            return self._goes_on_with_push(walker, moment)
        if walker.follows_plan:
            if walker.is_settled:
                self.walks.watch(walker)
            return self._obey(walker)
        if walker.has_target():
            if self._trails(walker) or self._retreats(walker):
                return True
            if self.ranging.is_at_heel(walker):
                return False
        if walker.mode != codes.WALKING:
            if self.clock.now >= walker.retry_at:
                self.walks.watch(walker)
            return False
        if walker.is_lost or (walker.route is None and not walker.floor.is_open(walker.cell)):
            if self.clock.now >= walker.retry_at or not walker.is_lost:
                self.walks.lose(walker)
            return False
        if walker.route is not None:
            while (
                walker.cursor < len(walker.route) - 1 and walker.route[walker.cursor] == walker.cell
            ):
                walker.cursor += 1
        is_out = walker.floor.is_open(walker.cell)
        if is_out and self.arrival.is_there(walker, walker.cell):
            self.walks.arrive(walker, moment)
            return False
        if walker.gathers and not walker.aside:
            walker.gathers = False
            if not walker.pursues() and self.arrival.joins_group(walker, walker.cell):
                self.walks.arrive(walker, moment)
                return False
        if walker.has_target() and self.ranging.waits(walker):
            walker.wait(codes.FOR_SLOT, walker.goal.target_number)
            return False
        return self._walk(walker, moment)

    def _retreats(self, walker: TileWalker) -> bool:
        """Take a step to a better cell for keeping its range, if a walker needs one."""
        if walker.follows_plan or not walker.is_on_floor() or self.ranging.is_at_heel(walker):
            return False
        is_due = self.clock.now >= walker.retry_at or not walker.range.is_cornered
        if is_due and self.ranging.needs_better_cell(walker):
            self.walks.look_for_better_cell(walker)
        if not (walker.retreats and walker.aside):
            return False
        direction = legal_direction(walker, walker.cell, walker.aside[len(walker.aside) - 1])
        if direction < 0 or not self.walks.is_free(walker, direction):
            walker.aside.clear()
            return False
        self.walks.begin(walker, walker.aside.pop(), direction, -1.0)
        walker.home = walker.cell
        return True

    def _walk(self, walker: TileWalker, moment: float) -> bool:
        is_link = escapes = False
        if walker.aside:
            target = walker.aside[len(walker.aside) - 1]
        elif walker.route is None:
            target = walker.goal.following(walker.cell)
            is_link, target = target < 0, walker.cell if target == 0 else max(target, ~target)
        else:
            target, escapes = walker.route[walker.cursor], 0 < walker.cursor <= walker.escapes
            before = walker.cursor - 1
            is_link = before in walker.hops and walker.route[before] == walker.cell
        if target == walker.cell:
            self.walks.end(walker, moment)
            return False
        if walker.speed == 0:
            walker.blocked_at = INF
            return False
        if is_link or (escapes and not walker.floor.is_open(walker.cell)):
            return self.blocking.leap(walker, target, is_link)
        direction = legal_direction(walker, walker.cell, target)
        if direction < 0:
            if not (walker.route is not None and self.walks.steps_aside(walker, codes.ONWARD)):
                self.walks.lose(walker)
            return not walker.is_lost
        if self.walks.waits_at_barrier(walker, direction):
            return False
        other = self._blocker_in_turn(walker, direction, moment)
        if other is not None:
            return self.blocking.wait(walker, other, target, moment)
        if walker.aside:
            walker.aside.pop()
        self.walks.begin(walker, target, direction, -1.0)
        self.walks.note_progress(walker)
        return True

    def _blocker_in_turn(
        self, walker: TileWalker, direction: int, moment: float
    ) -> TileWalker | None:
        """Return the body that bars a step, once that body has had its own turn in this frame.

        Otherwise a walker in a file would go round the one in front, which is just setting off.
        """
        other = self.table.blocker(walker, walker.cell, direction)
        if other is None or other.has_played or other.mode != codes.WALKING:
            return other
        if self.depth < LONGEST_FILE:
            self.depth += 1
            self._play(other, self.clock.frame)
            self.depth, self.table.now = self.depth - 1, moment
        return self.table.blocker(walker, walker.cell, direction)

    def _obey(self, walker: TileWalker) -> bool:
        direction = legal_direction(walker, walker.cell, walker.aside[0]) if walker.aside else -1
        if direction < 0 or not self.walks.is_free(walker, direction):
            return False
        if walker.unsettle():
            self.clock.report(walker.number, codes.DISPLACED)
        self.walks.begin(walker, walker.aside.pop(), direction, -1.0)
        self.table.booking.share_progress(walker.advanced_at)
        return True

    def _shove(self, walker: TileWalker, other: TileWalker, moment: float) -> None:
        """Pass a shove on to the body in a walker's way, and play the rest of that body's frame."""
        cell, is_standing = other.cell, other.lag_for == 0
        self.knock_back.pass_on(walker, other)
        if is_standing or not other.has_played:
            self.depth += 1
            if is_standing and not self._goes_on_with_push(other, moment) and other.cell == cell:
                self.table.now = moment
                self.knock_back.knock_aside(walker, other)
            self._play(other, self.clock.now - moment)
            self.depth -= 1
        self.table.now = moment

    def _goes_on_with_push(self, walker: TileWalker, moment: float) -> bool:
        """Take the next step of a knock-back, or else end that. Tell whether it has set off."""
        other = self.knock_back.in_way_of(walker)
        if other is not None and other.push_for > 0 and not other.has_played:
            self._play(other, self.clock.frame)  # It may be out of the way by now.
            self.table.now = moment
            other = self.knock_back.in_way_of(walker)
        if other is not None and self.knock_back.may_shove(walker, other, self.depth):
            self._shove(walker, other, moment)
        if self.knock_back.steps(walker):
            return True
        if other is not None and other.push_for > 0 and other.lag_for > 0:
            return False  # That body has yet to get out of the way.
        walker.push_x = walker.push_y = walker.push_for = 0.0
        walker.shoves = False
        if not walker.keeps_home:
            walker.home = walker.cell
        self.walks.release(walker)
        return False
