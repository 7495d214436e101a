"""TileStepper: takes the walkers of one map from cell to cell, and reports those that stall."""

from __future__ import annotations

from typing import Any

from navmesh_grid.kernels.core.numbers import INF, ROUNDING, SAME_COST
from navmesh_grid.kernels.inlined import codes, compass
from navmesh_grid.kernels.locomotion.clock import Clock
from navmesh_grid.kernels.locomotion.targets.goal import Goal
from navmesh_grid.kernels.locomotion.targets.range import Range
from navmesh_grid.kernels.locomotion.tiles.knock_back import LONGEST_FILE, KnockBack
from navmesh_grid.kernels.locomotion.tiles.ranging import Ranging
from navmesh_grid.kernels.locomotion.tiles.reservations import ReservationTable
from navmesh_grid.kernels.locomotion.tiles.sidestep import Sidestep
from navmesh_grid.kernels.locomotion.tiles.walker import TileWalker

# These two are counted in a walker's steps, or in those of the body in its way if that is slower.
WAIT_STEPS = 1.2  # How long it waits for a moving body, before it looks for a way round.
STALL = 1.5  # How long it is blocked before it asks for a joint plan.

# Seconds between two looks for a way round, and between two reports to the planner.
LOOKS_AGAIN = 0.1
ASKS_AGAIN = 0.5

MOST_SIDESTEPS = 3  # Without gaining ground. After that, two walkers are dodging each other.
CATCHES_UP = 4  # How many cells of a route a walker may have walked before it is given the route.


def _has_zone(walker: TileWalker) -> bool:
    return walker.range is not None and walker.range.kind == codes.ZONE


class TileStepper:
    """A walker decides what to do only on a cell's centre, once its body has caught up."""

    def __init__(self, clock: Clock, table: ReservationTable) -> None:
        self.clock, self.table, self.sidestep = clock, table, Sidestep(table)
        self.ranging, self.knock_back = Ranging(clock, self.sidestep), KnockBack(clock, table)
        self.depth = 0  # How many walkers are in mid-turn, while a body in their way has its turn.

    def vacancy(self, walker: TileWalker, cell: int, purpose: int) -> int:
        """Return the nearest cell to another on which a walker could stand, or -1."""
        is_free = self.table.holder(walker, cell) is None
        return cell if is_free else self.sidestep.find(walker, cell, purpose)

    def cell_for(self, walker: TileWalker, x: float, y: float) -> int:
        """Return the cell at a point or, if that is held, the nearest free one. Off the map, -1.

        If the walker could walk to no free cell, return the nearest whatever lies between.
        """
        cell = walker.floor.locate(x, y)
        if cell < 0:  # A wide walker by the rim may have its middle on the map, but not its corner.
            cell = self.table.cell_at(x, y)
        if cell >= 0:
            vacant = self.vacancy(walker, cell, codes.VACANCY)
            cell = vacant if vacant >= 0 else self.table.nearest_unheld(walker, cell)
        return cell

    def put(self, walker: TileWalker, x: float, y: float) -> None:
        """Stand a walker on the cell that `cell_for` gives."""
        self.table.lift(walker)
        cell = self.cell_for(walker, x, y)
        self.table.put(walker, cell, -1)
        walker.x = walker.floor.node_x(cell) if cell >= 0 else x
        walker.y = walker.floor.node_y(cell) if cell >= 0 else y
        walker.lag_x = walker.lag_y = walker.lag_for = walker.retry_at = 0.0
        walker.hopped, walker.home = True, cell
        walker.aside.clear()

    def follow(self, walker: TileWalker, request: Any) -> None:
        """Set off on a ``MoveRequest``: along its points or, if it has none, its goal's field."""
        if request.goal is not walker.goal or walker.mode != codes.WALKING or request.is_strict:
            walker.best, walker.sidesteps, walker.blocked_at = INF, 0, INF
            walker.gained_at = self.clock.now
        self._aim(walker, request.goal, request.range, codes.WALKING)
        walker.hops, walker.escapes = request.hops, request.escapes
        walker.start_at, walker.halted = request.start_at, False
        if request.points is not None:
            walker.route = [walker.floor.locate(x, y) for x, y in request.points]
            walker.totals, walker.cursor = [0.0], 0
            for index in range(len(walker.route) - 1):
                cost = self._leg_cost(walker, index)
                walker.totals.append(walker.totals[index] + (cost if cost < INF else 0.0))
            for index in range(min(CATCHES_UP, len(walker.route)) - 1, -1, -1):
                walker.cursor = index if walker.route[index] == walker.cell else walker.cursor

    def rest(self, walker: TileWalker, goal: Goal | None, reach: Range | None) -> None:
        """Stand on the cell that it is on or stepping to. With a goal, it has arrived there."""
        self._aim(walker, goal, reach, codes.RESTING)
        walker.is_settled, walker.home = goal is not None, walker.cell

    def _aim(self, walker: TileWalker, goal: Goal | None, reach: Range | None, mode: int) -> None:
        walker.goal, walker.range = goal, reach  # type: ignore[assignment]
        walker.mode, walker.route, walker.retry_at = mode, None, 0.0
        walker.is_settled = walker.is_lost = walker.gathers = walker.retreats = False
        walker.stop_waiting(walker.wait_reason)
        if not walker.follows_plan:
            walker.aside.clear()

    def cost_ahead(self, walker: TileWalker) -> float:
        """Return the cost of the rest of a route, or infinity if it is cut or has got costlier."""
        if walker.mode != codes.WALKING or walker.route is None or walker.is_lost:
            return INF
        first, total = max(walker.cursor - 1, walker.escapes), 0.0
        for index in range(first, len(walker.route) - 1):
            total += self._leg_cost(walker, index)
        last = len(walker.route) - 1
        before = walker.totals[last] - walker.totals[min(first, last)]
        if total > before * SAME_COST + ROUNDING:
            return INF
        is_before_step = walker.route[max(walker.cursor - 1, 0)] == walker.cell
        return (before if is_before_step else self._left_of_route(walker)) * walker.floor.stride

    def _left_of_route(self, walker: TileWalker) -> float:
        return float(walker.totals[len(walker.route) - 1] - walker.totals[walker.cursor])

    def _leg_cost(self, walker: TileWalker, index: int) -> float:
        graph, cell, beyond = walker.floor.graph, walker.route[index], walker.route[index + 1]
        if cell == beyond or min(cell, beyond) < 0:
            return 0.0
        if index in walker.hops:
            return graph.hop_cost(cell, beyond)
        direction = self._direction(walker, cell, beyond)
        return INF if direction < 0 else graph.lengths[direction] * graph.charges[beyond]

    def _direction(self, walker: TileWalker, cell: int, beyond: int) -> int:
        """Return the direction of the legal step between two cells, or -1."""
        direction = self.table.lattice.direction(cell, beyond) if min(cell, beyond) >= 0 else -1
        is_legal = direction >= 0 and walker.floor.graph.steps_out[cell] >> direction & 1
        return direction if is_legal else -1

    def cells_ahead(self, walker: TileWalker, most: int) -> list[int]:
        """List some of the cells that a walker has yet to enter, and then -1 if a link follows."""
        way = [walker.cell, *walker.aside[::-1]]
        cell, index = way[len(way) - 1], walker.cursor
        while len(way) < most and not (walker.gathers or self._may_end(walker, cell)):
            if walker.route is None:
                cell = walker.goal.following(cell)
            elif index < len(walker.route):
                hops = index - 1 in walker.hops and cell == walker.route[index - 1]
                cell, index = -1 if hops else walker.route[index], index + 1
            else:
                break
            if cell and cell != way[len(way) - 1]:
                way.append(max(cell, -1))
            if cell <= 0:
                break
        return way

    def _may_end(self, walker: TileWalker, cell: int) -> bool:
        """In a zone, a walker must go on past any cell that another holds."""
        is_taken = _has_zone(walker) and self.table.holder(walker, cell) is not None
        return not is_taken and self.sidestep.is_there(walker, cell)

    def release(self, walker: TileWalker) -> None:
        """Take a walker out of a joint plan, and let it find its own route from where it is."""
        walker.follows_plan = walker.gathers = False
        walker.best, walker.sidesteps, walker.blocked_at, walker.retry_at = INF, 0, INF, 0.0
        walker.aside.clear()
        if walker.mode == codes.WALKING and walker.route is not None:
            self._lose(walker)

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
        if not self.may_step(walker, direction) or self._waits_at_barrier(walker, direction):
            return False
        self.table.now = self.clock.now - spare
        other = self.table.blocker(walker, walker.cell, direction)
        if not (other is None or other is self.table.booking):
            return False
        self._begin(walker, walker.cell + self.table.lattice.offsets[direction], direction, -1.0)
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
        if direction < 0 or not self._is_free(walker, direction):
            self.table.now = moment
            return False
        self._begin(walker, walker.cell + self.table.lattice.offsets[direction], direction, -1.0)
        self.rest(walker, walker.goal, walker.range)
        walker.is_settled = self.sidestep.is_in_range(walker, walker.cell)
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
                self._watch(walker)
            return self._obey(walker)
        if walker.has_target():
            if self._trails(walker) or self._retreats(walker):
                return True
            if self.ranging.is_at_heel(walker):
                return False
        if walker.mode != codes.WALKING:
            if self.clock.now >= walker.retry_at:
                self._watch(walker)
            return False
        if walker.is_lost or (walker.route is None and not walker.floor.is_open(walker.cell)):
            if self.clock.now >= walker.retry_at or not walker.is_lost:
                self._lose(walker)
            return False
        if walker.route is not None:
            while (
                walker.cursor < len(walker.route) - 1 and walker.route[walker.cursor] == walker.cell
            ):
                walker.cursor += 1
        is_out = walker.floor.is_open(walker.cell)
        if is_out and self.sidestep.is_there(walker, walker.cell):
            return self._arrive(walker, moment)
        if walker.gathers and not walker.aside:
            walker.gathers = False
            if not walker.pursues() and self.sidestep.joins_group(walker, walker.cell):
                return self._arrive(walker, moment)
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
            self._look_for_better_cell(walker)
        if not (walker.retreats and walker.aside):
            return False
        direction = self._direction(walker, walker.cell, walker.aside[len(walker.aside) - 1])
        if direction < 0 or not self._is_free(walker, direction):
            walker.aside.clear()
            return False
        self._begin(walker, walker.aside.pop(), direction, -1.0)
        walker.home = walker.cell
        return True

    def _is_free(self, walker: TileWalker, direction: int) -> bool:
        """Tell whether a walker could take a legal step now, without asking the game."""
        if walker.speed == 0 or self.table.is_at_barrier(walker, walker.cell, direction):
            return False
        return self.table.blocker(walker, walker.cell, direction) is None

    def _waits_at_barrier(self, walker: TileWalker, direction: int) -> bool:
        is_barred = self.table.is_at_barrier(walker, walker.cell, direction)
        if is_barred:
            walker.wait(codes.FOR_GAME, codes.NOBODY)
            walker.blocked_at = INF
        return is_barred

    def _look_for_better_cell(self, walker: TileWalker) -> None:
        if self.ranging.finds_better_cell(walker):
            walker.mode, walker.route, walker.retreats = codes.RESTING, None, True
            walker.is_settled, walker.home = walker.range.is_met, walker.cell
        elif walker.range.is_cornered:
            walker.retry_at = self.clock.now + LOOKS_AGAIN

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
            return self._end(walker, moment)
        if walker.speed == 0:
            walker.blocked_at = INF
            return False
        if is_link or (escapes and not walker.floor.is_open(walker.cell)):
            return self._leap(walker, target, is_link)
        direction = self._direction(walker, walker.cell, target)
        if direction < 0:
            if not (walker.route is not None and self._steps_aside(walker, codes.ONWARD)):
                self._lose(walker)
            return not walker.is_lost
        if self._waits_at_barrier(walker, direction):
            return False
        other = self._blocker_in_turn(walker, direction, moment)
        if other is not None:
            return self._wait(walker, other, target, moment)
        if walker.aside:
            walker.aside.pop()
        self._begin(walker, target, direction, -1.0)
        self._note_progress(walker)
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

    def _end(self, walker: TileWalker, moment: float) -> bool:
        """Act on reaching the end of a route, which may be out of date."""
        goal = walker.goal
        if walker.route is None and goal.cost_from(walker.cell) == INF:
            self._lose(walker)
        elif (
            walker.pursues()
            and not goal.has_many_ends
            and walker.cell != self.sidestep.end_of(walker)
        ):
            if walker.route is not None:
                self._lose(walker)
        else:
            self._arrive(walker, moment)
        return False

    def _arrive(self, walker: TileWalker, moment: float) -> bool:
        self.rest(walker, walker.goal, walker.range)
        goes_on = walker.cell == walker.firm_cell or (walker.pursues() and walker.goal.moving)
        walker.start_at, walker.halted = moment, not goes_on
        is_met = walker.has_target() and walker.cell >= 0
        is_met = is_met and self.sidestep.is_in_range(walker, walker.cell)
        self.clock.report(walker.number, codes.IN_RANGE if is_met else codes.ENDED)
        if walker.has_target():
            walker.range.is_met = is_met
            if is_met and not walker.goal.moving:
                self._look_for_better_cell(walker)  # It may have stopped in a doorway.
        return False

    def _lose(self, walker: TileWalker) -> None:
        walker.is_lost, walker.retry_at = True, self.clock.now + ASKS_AGAIN
        self.clock.report(walker.number, codes.LOST)

    def _begin(self, walker: TileWalker, cell: int, direction: int, seconds: float) -> None:
        """Set off for a cell. If `seconds` is negative, the step is at the walker's own pace."""
        floor = walker.floor
        if seconds < 0:
            walker.pace, slowness = walker.speed, 1.0
            if walker.terrain_speed:
                slowness = floor.slowness(walker.cell, walker.speed_map)
                slowness += floor.slowness(cell, walker.speed_map)
                walker.pace /= slowness / 2
            seconds = floor.distance(cell, walker.x, walker.y) / walker.pace
        self._stir_neighbours(walker)
        self.table.begin(walker, cell, direction, seconds)
        if walker.lag_for > seconds:
            walker.pace *= seconds / walker.lag_for

    def _stir_neighbours(self, walker: TileWalker) -> None:
        """Have those who have settled beside a walker check at once that they need not move up."""
        for direction in range(compass.DIRECTIONS if walker.cell >= 0 else 0):
            cell = walker.cell + self.table.lattice.offsets[direction]
            other = self.table.walker_on(walker, cell)
            if other is not None and other.is_settled and not other.has_target():
                other.retry_at = 0.0

    def _leap(self, walker: TileWalker, target: int, is_link: bool) -> bool:
        """Take a link, or a step out of a wall. If a link's end stays held, land near that."""
        if target < 0 or (is_link and walker.floor.graph.hop_cost(walker.cell, target) == INF):
            self._lose(walker)
            return False
        if is_link and walker.waits_to_land(target):
            return False
        link: Any = walker.floor.link_between(walker.cell, target) if is_link else None
        landing = target
        if self.table.holder(walker, target) is not None:
            walker.blocked_at = min(walker.blocked_at, self.clock.now)
            if self.clock.now < walker.blocked_at + WAIT_STEPS * walker.floor.stride / walker.speed:
                return False
            if not is_link:
                return self._wait(walker, self.table.holder(walker, target), target, self.clock.now)
            landing = self.sidestep.find(walker, target, codes.LANDING)
            if landing < 0 or landing == walker.cell:
                return False
        if is_link:
            self.clock.links.append((walker.number, link))
        is_step = not is_link and walker.cell >= 0
        direction = self.table.lattice.direction(walker.cell, target) if is_step else -1
        self._begin(walker, landing, direction, link.duration if is_link else -1.0)
        self._note_progress(walker)
        if landing != target and walker.route is not None:
            self._lose(walker)
        return True

    def _obey(self, walker: TileWalker) -> bool:
        direction = self._direction(walker, walker.cell, walker.aside[0]) if walker.aside else -1
        if direction < 0 or not self._is_free(walker, direction):
            return False
        if walker.unsettle():
            self.clock.report(walker.number, codes.DISPLACED)
        self._begin(walker, walker.aside.pop(), direction, -1.0)
        self.table.booking.share_progress(walker.advanced_at)
        return True

    def _note_progress(self, walker: TileWalker) -> None:
        if walker.route is None:
            remaining = walker.goal.cost_from(walker.cell)
        else:
            remaining = self._left_of_route(walker)
            remaining += len(walker.aside) * walker.floor.graph.cheapest
        if remaining < walker.best or walker.goal.moving or walker.goal.fleeing:
            walker.best, walker.sidesteps, walker.gained_at = remaining, 0, self.clock.now

    def _steps_aside(self, walker: TileWalker, purpose: int) -> bool:
        cell = self.sidestep.find(walker, walker.cell, purpose) if walker.cell >= 0 else -1
        if cell >= 0:
            self.sidestep.take(walker, cell)
            walker.gathers = purpose == codes.GATHER
        return cell >= 0

    def _goes_round(self, walker: TileWalker) -> bool:
        goes = walker.sidesteps < MOST_SIDESTEPS and self._steps_aside(walker, codes.ONWARD)
        walker.sidesteps += goes
        return goes

    def _wait(self, walker: TileWalker, other: Any, target: int, moment: float) -> bool:
        """Act on a body that is in the way: go round it, join its group, wait, or ask for help."""
        now, goal = self.clock.now, walker.goal
        walker.blocked_at = min(walker.blocked_at, now)
        if not other.is_leaping():
            walker.share_progress(other.advanced_at)
        walker.wait(codes.BEHIND_BODY, other.number)
        if walker.queues_at_barrier(other):
            walker.wait(codes.FOR_GAME, other.number)
            walker.blocked_at = now
            return False
        if other is self.table.booking or other.follows_plan:
            walker.blocked_at = now  # A plan that gets nowhere is given up.
            if now < walker.retry_at:
                return False
            walker.retry_at = now + LOOKS_AGAIN
            return self._goes_round(walker)
        slower = min(walker.speed, other.speed) if other.speed > 0 else walker.speed
        steps = (now - walker.blocked_at) * slower / walker.floor.stride
        is_leaving = other.lag_for > 0 and other.cell != target and other.speed >= walker.speed
        should_yield = other.mode == codes.WALKING and other.priority < walker.priority
        if now < walker.retry_at or ((is_leaving or should_yield) and steps < WAIT_STEPS):
            return False
        walker.retry_at = now + LOOKS_AGAIN
        at_point = not (walker.pursues() or goal.fleeing)
        if at_point and walker.cell >= 0 and self.sidestep.is_in_group(walker, other, target):
            if _has_zone(walker) and self._steps_aside(walker, codes.ONWARD):
                return True
            return self._steps_aside(walker, codes.GATHER) or self._arrive(walker, moment)
        if self._goes_round(walker):
            return True
        if walker.pursues() and walker.cell >= 0:
            walker.stop_waiting(codes.FOR_SLOT)
            if self.sidestep.is_in_range(walker, walker.cell):
                return self._arrive(walker, moment)  # A ledge or a corner is better than nothing.
            if self.sidestep.is_in_group(walker, other, target) or self.sidestep.is_at_corner(
                walker, target
            ):
                if walker.route is None and self._steps_aside(walker, codes.GATHER):
                    return True
                walker.wait(codes.FOR_SLOT, goal.target_number)
                walker.blocked_at, walker.sidesteps = now, 0
                return False
        if steps >= STALL:
            self._complain(walker, other, moment)
        return False

    def _complain(self, walker: TileWalker, other: TileWalker, moment: float) -> None:
        now, goal = self.clock.now, walker.goal
        if goal.fleeing and walker.route is None:
            walker.range.measure(walker.x, walker.y)
            if (
                walker.range.distance >= walker.range.nearest
                or goal.cost_from(walker.cell) >= goal.hopeless
            ):
                self._arrive(walker, moment)
                return
        if other.is_movable_by(walker):
            self.clock.stalled.append(walker)
        if now >= walker.stalled_at + ASKS_AGAIN:
            walker.stalled_at = now
            self.clock.report(walker.number, codes.HELD_UP)

    def _watch(self, walker: TileWalker) -> None:
        """Report a resting walker that is in a wall, away from home, or short of its goal."""
        floor, goal, home = walker.floor, walker.goal, walker.home
        walker.retry_at = self.clock.now + ASKS_AGAIN
        if walker.cell < 0:
            return
        if not floor.is_open(walker.cell):
            self.clock.report(walker.number, codes.FREED)
            home = walker.cell
        elif walker.has_target() and not walker.is_settled and self.ranging.waits(walker):
            walker.wait(codes.FOR_SLOT, goal.target_number)
            walker.retry_at = self.clock.now + LOOKS_AGAIN
            if not goal.moving:  # Its leader stands, so a cell in range may now be out of the way.
                self._look_for_better_cell(walker)
            return
        elif walker.cell == home and (walker.is_settled or goal is None):
            at_point = walker.is_settled and not (walker.pursues() or goal.fleeing)
            at_point = at_point and not (walker.has_target() and walker.range.is_met)
            home = self.sidestep.end_of(walker) if at_point else -1
            if home < 0 or home == walker.cell or self.sidestep.is_there(walker, walker.cell):
                return
            walker.retry_at = self.clock.now + LOOKS_AGAIN
            if self.sidestep.joins_group(walker, walker.cell):
                return
            self.clock.report(walker.number, codes.DISPLACED)
        walker.home_x, walker.home_y = floor.node_x(home), floor.node_y(home)
        walker.is_settled = False
        self.clock.report(walker.number, codes.LOST)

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
        self.release(walker)
        return False
