"""Walks: begins and ends the walks and steps of tile-locked walkers, and reports each end."""

from __future__ import annotations

from typing import Any

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.targets.goal import Goal
from navmesh_grid.kernels.locomotion.targets.range import Range
from navmesh_grid.kernels.locomotion.tiles.ranging import Ranging
from navmesh_grid.kernels.locomotion.tiles.routes import cost_after_cursor, set_route
from navmesh_grid.kernels.locomotion.tiles.walker import TileWalker

# Seconds between two looks for a way round, and between two reports to the planner.
LOOKS_AGAIN = 0.1
ASKS_AGAIN = 0.5


class Walks:
    """Each method acts on one walker at once. The `TileStepper` decides which is due."""

    def __init__(self, ranging: Ranging) -> None:
        self.ranging = ranging
        self.clock, self.sidestep = self.ranging.clock, self.ranging.sidestep
        self.arrival, self.table = self.sidestep.arrival, self.sidestep.table

    def put(self, walker: TileWalker, x: float, y: float) -> None:
        """Stand a walker on the cell that `Sidestep.cell_for` gives."""
        self.table.lift(walker)
        cell = self.sidestep.cell_for(walker, x, y)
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
            set_route(walker, request.points)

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

    def release(self, walker: TileWalker) -> None:
        """Take a walker out of a joint plan, and let it find its own route from where it is."""
        walker.follows_plan = walker.gathers = False
        walker.best, walker.sidesteps, walker.blocked_at, walker.retry_at = INF, 0, INF, 0.0
        walker.aside.clear()
        if walker.mode == codes.WALKING and walker.route is not None:
            self.lose(walker)

    def begin(self, walker: TileWalker, cell: int, direction: int, seconds: float) -> None:
        """Set off for a cell. If `seconds` is negative, the step is at the walker's own pace."""
        floor = walker.floor
        if seconds < 0:
            walker.pace, slowness = walker.speed, 1.0
            if walker.terrain_speed:
                slowness = floor.slowness(walker.cell, walker.speed_map)
                slowness += floor.slowness(cell, walker.speed_map)
                walker.pace /= slowness / 2
            seconds = floor.distance(cell, walker.x, walker.y) / walker.pace
        self.table.begin(walker, cell, direction, seconds)
        if walker.lag_for > seconds:
            walker.pace *= seconds / walker.lag_for

    def is_free(self, walker: TileWalker, direction: int) -> bool:
        """Tell whether a walker could take a legal step now, without asking the game."""
        if walker.speed == 0 or self.table.is_at_barrier(walker, walker.cell, direction):
            return False
        return self.table.blocker(walker, walker.cell, direction) is None

    def waits_at_barrier(self, walker: TileWalker, direction: int) -> bool:
        is_barred = self.table.is_at_barrier(walker, walker.cell, direction)
        if is_barred:
            walker.wait(codes.FOR_GAME, codes.NOBODY)
            walker.blocked_at = INF
        return is_barred

    def note_progress(self, walker: TileWalker) -> None:
        if walker.route is None:
            remaining = walker.goal.cost_from(walker.cell)
        else:
            remaining = cost_after_cursor(walker)
            remaining += len(walker.aside) * walker.floor.graph.cheapest
        if remaining < walker.best or walker.goal.moving or walker.goal.fleeing:
            walker.best, walker.sidesteps, walker.gained_at = remaining, 0, self.clock.now

    def steps_aside(self, walker: TileWalker, purpose: int) -> bool:
        cell = self.sidestep.find(walker, walker.cell, purpose) if walker.cell >= 0 else -1
        if cell >= 0:
            self.sidestep.take(walker, cell)
            walker.gathers = purpose == codes.GATHER
        return cell >= 0

    def look_for_better_cell(self, walker: TileWalker) -> None:
        if self.ranging.finds_better_cell(walker):
            walker.mode, walker.route, walker.retreats = codes.RESTING, None, True
            walker.is_settled, walker.home = walker.range.is_met, walker.cell
        elif walker.range.is_cornered:
            walker.retry_at = self.clock.now + LOOKS_AGAIN

    def end(self, walker: TileWalker, moment: float) -> None:
        """Act on reaching the end of a route, which may be out of date."""
        goal = walker.goal
        if walker.route is None and goal.cost_from(walker.cell) == INF:
            self.lose(walker)
        elif (
            walker.pursues()
            and not goal.has_many_ends
            and walker.cell != self.arrival.end_of(walker)
        ):
            if walker.route is not None:
                self.lose(walker)
        else:
            self.arrive(walker, moment)

    def arrive(self, walker: TileWalker, moment: float) -> None:
        """End a walk, in range or not."""
        self.rest(walker, walker.goal, walker.range)
        goes_on = walker.cell == walker.firm_cell or (walker.pursues() and walker.goal.moving)
        walker.start_at, walker.halted = moment, not goes_on
        is_met = walker.has_target() and walker.cell >= 0
        is_met = is_met and self.arrival.is_in_range(walker, walker.cell)
        self.clock.report(walker.number, codes.IN_RANGE if is_met else codes.ENDED)
        if walker.has_target():
            walker.range.is_met = is_met
            if is_met and not walker.goal.moving:
                self.look_for_better_cell(walker)  # It may have stopped in a doorway.

    def lose(self, walker: TileWalker) -> None:
        """Ask for a new route."""
        walker.is_lost, walker.retry_at = True, self.clock.now + ASKS_AGAIN
        self.clock.report(walker.number, codes.LOST)

    def watch(self, walker: TileWalker) -> None:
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
                self.look_for_better_cell(walker)
            return
        elif walker.cell == home and (walker.is_settled or goal is None):
            at_point = walker.is_settled and not (walker.pursues() or goal.fleeing)
            at_point = at_point and not (walker.has_target() and walker.range.is_met)
            home = self.arrival.end_of(walker) if at_point else -1
            if home < 0 or home == walker.cell or self.arrival.is_there(walker, walker.cell):
                return
            walker.retry_at = self.clock.now + LOOKS_AGAIN
            if self.arrival.joins_group(walker, walker.cell):
                return
            self.clock.report(walker.number, codes.DISPLACED)
        walker.home_x, walker.home_y = floor.node_x(home), floor.node_y(home)
        walker.is_settled = False
        self.clock.report(walker.number, codes.LOST)
