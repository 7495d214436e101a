"""DeadlockResolver: notices the jams on one table, has a joint plan made for each, and sees it through."""

from __future__ import annotations

import math
from collections.abc import Generator

from navmesh_grid.agents.backends.tiles.executor import PlanExecutor
from navmesh_grid.agents.backends.tiles.giving_way import GivingWay
from navmesh_grid.agents.backends.tiles.jam import Move, plan_jam
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.tiles.stepper import TileStepper
from navmesh_grid.kernels.locomotion.tiles.walker import TileWalker

# A walker that stalls again so soon, and so near, is planned for over a wider area.
_SOON = 60.0  # Seconds.
_NEAR = 2.5  # Cells.

_RESTS = 0.5  # Seconds before a walker whose jam could not be cleared is looked at again.
_PLANS_PER_FRAME = 2  # That are begun.


class DeadlockResolver:
    """One plan is made at a time, and any number may be under way in different places."""

    def __init__(self, stepper: TileStepper) -> None:
        self.stepper = stepper
        self._records: dict[
            TileWalker, list[tuple[float, Point]]
        ] = {}  # When and where it stalled.
        self._rests_until: dict[TileWalker, float] = {}
        self._executors: dict[TileWalker, PlanExecutor | GivingWay] = {}
        self._held: list[TileWalker] = []  # While their plan is made; the stalled one first.
        self._planning: Generator[None, None, list[Move] | None] | None = None

    def work(self, now: float) -> None:
        """Go on with everything for one frame."""
        stalled = sorted(self.stepper.stalled, key=lambda each: each.gained_at)
        self.stepper.stalled.clear()
        due = (each for each in stalled if self._is_due(each, now))
        for _ in range(_PLANS_PER_FRAME):
            if self._planning is None and (first := next(due, None)):
                self._held = [first]
                self._planning = plan_jam(self.stepper, first, self._count(first, now), self._held)
            if self._planning is None or not self._plan_on(now):
                break
        for executor in dict.fromkeys(self._executors.values()):
            for walker in executor.advance(now):
                self._release(walker)
            if executor.is_stalled(now):
                self._disband(executor)

    def ask_way(self, player: TileWalker, target: int, now: float) -> None:
        """Have those who bar a player's step to a cell give way, if they will."""
        giving_way = GivingWay(self.stepper.table, player, target, now)
        self._executors.update(dict.fromkeys(giving_way.walkers, giving_way))

    def excuse(self, walker: TileWalker) -> None:
        """Give up any plan that a walker is in, since it has left or has other business."""
        if walker in self._held:
            self._take_over(None, -math.inf)
        if executor := self._executors.get(walker):
            self._disband(executor)

    def forget(self, walker: TileWalker) -> None:
        self.excuse(walker)
        self._records.pop(walker, None)
        self._rests_until.pop(walker, None)
        while walker in self.stepper.stalled:
            self.stepper.stalled.remove(walker)

    def _is_due(self, walker: TileWalker, now: float) -> bool:
        is_waiting = walker.mode == codes.WALKING and not (walker.follows_plan or walker.lag_for)
        is_on_map = walker.cell >= 0  # A plan is made of steps, and none leads in from outside.
        return is_waiting and is_on_map and now >= self._rests_until.get(walker, now)

    def _count(self, walker: TileWalker, now: float) -> int:
        """Note that a walker has stalled, and return how often it lately has about here."""
        here = walker.x, walker.y
        record = [each for each in self._records.get(walker, ()) if now < each[0] + _SOON]
        record = self._records[walker] = [*record, (now, here)]
        return sum(math.dist(here, there) < _NEAR * walker.floor.stride for _, there in record)

    def _plan_on(self, now: float) -> bool:
        """Tell whether the plan is finished."""
        assert self._planning is not None
        try:
            next(self._planning)
        except StopIteration as finished:
            self._take_over(finished.value, now)
            return True
        return False

    def _take_over(self, moves: list[Move] | None, now: float) -> None:
        held, self._held, self._planning = self._held, [], None
        if moves:
            executor = PlanExecutor(self.stepper.table, moves, now)
            self._executors.update(dict.fromkeys(executor.walkers, executor))
        else:
            self._rests_until[held[0]] = now + _RESTS
        for walker in held:
            if walker.follows_plan and walker not in self._executors:
                self.stepper.release(walker)

    def _release(self, walker: TileWalker) -> None:
        del self._executors[walker]
        self.stepper.release(walker)

    def _disband(self, executor: PlanExecutor | GivingWay) -> None:
        for walker in executor.disband():
            self._release(walker)
