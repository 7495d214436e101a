"""PlanExecutor: leads walkers through a joint plan, each as fast as the rest allow.

Only the order in which they enter each cell is kept (Hönig and others, 2019), so mixed speeds
cannot spoil the plan.
"""

from __future__ import annotations

from collections import defaultdict, deque

from navmesh_grid.agents.backends.tiles.jam import Move, cells_under
from navmesh_grid.agents.deadlock.solving import share_progress
from navmesh_grid.kernels.locomotion.tiles.reservations import ReservationTable
from navmesh_grid.kernels.locomotion.tiles.walker import TileWalker

_PATIENCE = 0.5  # Seconds for which nobody may move before the plan is given up.


class PlanExecutor:
    """It books the cells that it has yet to enter, so that others keep out."""

    def __init__(self, table: ReservationTable, moves: list[Move], now: float) -> None:
        self._table, self._moved_at = table, now
        # By walker, each step with its number and the cells that it enters; by cell, those numbers.
        self._steps: dict[TileWalker, deque[tuple[int, int, set[int]]]] = defaultdict(deque)
        self._turns: dict[int, deque[int]] = defaultdict(deque)
        at = {walker: walker.cell for walker, _ in moves}
        for number, (walker, cell) in enumerate(moves):
            entered = cells_under(table, walker, cell) - cells_under(table, walker, at[walker])
            at[walker] = cell
            self._steps[walker].append((number, cell, entered))
            for each in entered:
                self._turns[each].append(number)
                table.booked[each] += 1

    @property
    def walkers(self) -> list[TileWalker]:
        return list(self._steps)

    def advance(self, now: float) -> list[TileWalker]:
        """Give each walker whose turn it is its next step. Return those that have no more."""
        share_progress(self.walkers)
        for walker, steps in self._steps.items():
            if walker.cell == steps[0][1]:
                self._unbook(steps.popleft()[2])
            if walker.lag_for:
                self._moved_at = now
        done = [walker for walker, steps in self._steps.items() if not steps]
        for walker in done:
            del self._steps[walker]
        for walker, steps in self._steps.items():
            number, cell, entered = steps[0]
            if not walker.aside and all(self._turns[each][0] == number for each in entered):
                walker.aside.append(cell)
        if done:
            self._moved_at = now + max(walker.lag_for for walker in done)
        return done

    def is_stalled(self, now: float) -> bool:
        return now > self._moved_at + _PATIENCE

    def disband(self) -> list[TileWalker]:
        """Give up what is left of the plan, and return the walkers that were still in it."""
        for cell, turns in self._turns.items():
            self._table.booked[cell] -= len(turns)
        walkers = self.walkers
        self._steps.clear()
        self._turns.clear()
        return walkers

    def _unbook(self, cells: set[int]) -> None:
        for cell in cells:
            self._turns[cell].popleft()
            self._table.booked[cell] -= 1
