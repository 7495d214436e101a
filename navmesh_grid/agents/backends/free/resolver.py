"""DeadlockResolver: notices jams, has a joint plan made for each, and sees it carried out."""

from __future__ import annotations

import math
from collections.abc import Generator, Iterable
from dataclasses import dataclass
from functools import partial

from navmesh_grid.agents.backends.free import assignment
from navmesh_grid.agents.backends.free.executor import PlanExecutor
from navmesh_grid.agents.backends.free.roadmap import Roadmap
from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.agents.deadlock.solving import solve
from navmesh_grid.geometry import Geometry
from navmesh_grid.kernels.floors.floor import Floor
from navmesh_grid.kernels.locomotion.clock import Clock
from navmesh_grid.kernels.locomotion.free.delays import walkers_near
from navmesh_grid.kernels.locomotion.free.motion import Motion
from navmesh_grid.kernels.locomotion.free.walker import Walker
from navmesh_grid.kernels.mapf.lacam import Lacam

# For a walker's first jam, and each that soon follows: the roadmap's vertices, and the searches.
_EFFORTS = ((60, 2), (180, 3), (540, 5), (1600, 5))
_SOON = 30.0  # Seconds.
_NEIGHBOURHOOD = 2.5  # In cells, beyond its radius: who is in a walker's jam for certain.
_MOST_BODIES = 120
_FULLEST = 0.75  # The share of the vertices that may be taken, for there to be room to move.

_RESTS = 1.0  # Seconds before the next jam is looked at, after one that could not be cleared.


@dataclass
class _Record:
    """How many jams a walker has lately been in, and when the last was."""

    count: int = 0
    at: float = -math.inf


class DeadlockResolver:
    """One plan is made at a time, and any number may be under way in different places."""

    def __init__(self, motion: Motion, clock: Clock) -> None:
        self._motion, self._clock = motion, clock
        self._records: dict[Walker, _Record] = {}
        self._executors: list[PlanExecutor] = []
        self._held: list[Walker] = []  # While their plan is made.
        self._planning: Generator[None, None, PlanExecutor | None] | None = None
        self._rests_until = -math.inf

    def work(self, bindings: Iterable[NavBinding]) -> None:
        """Go on with everything for one frame, on the floors of some bindings."""
        now, stalled = self._clock.now, self._motion.progress.stalled
        if stalled and self._planning is None and now >= self._rests_until:
            self._begin(stalled, {each.floor: each.plan.cell_geometry for each in bindings})
        stalled.clear()
        if self._planning is not None:
            try:
                next(self._planning)
            except StopIteration as finished:
                self._take_over(finished.value)
        for executor in self._executors.copy():
            for walker in executor.advance(now):
                self._motion.release(walker)
            if not executor.walkers or executor.is_stalled(now):
                self._disband(executor)

    def excuse(self, walker: Walker) -> None:
        """Give up any plan that a walker is in, since it has left or has other business."""
        self._records.pop(walker, None)
        if walker in self._held:
            self._take_over(None)
        if walker.follows_plan:
            for executor in self._executors.copy():
                if walker in executor.walkers:
                    self._disband(executor)

    def follow_edit(self) -> None:
        """Excuse those on whom a wall has been built, as they must first get out of it."""
        led = [*self._held, *(walker for each in self._executors for walker in each.walkers)]
        for walker in led:
            if not walker.floor.is_open(walker.cell):
                self.excuse(walker)

    def _begin(self, stalled: list[Walker], geometries: dict[Floor, Geometry]) -> None:
        now = self._clock.now
        waiting = [
            each
            for each in stalled
            if each.is_walking() and each.index >= 0 and not each.follows_plan
        ]
        if not waiting:
            return
        walker = min(waiting, key=lambda each: each.progress.gained_at)
        record = self._records.setdefault(walker, _Record())
        record.count, record.at = record.count + 1 if now < record.at + _SOON else 1, now
        self._planning = _plan(self._motion, walker, geometries, record.count, self._held)

    def _take_over(self, executor: PlanExecutor | None) -> None:
        self._planning = None
        if executor is None:
            self._rests_until = self._clock.now + _RESTS
            for walker in self._held:
                self._motion.release(walker)
        else:
            self._executors.append(executor)
        self._held.clear()

    def _disband(self, executor: PlanExecutor) -> None:
        self._executors.remove(executor)
        for walker in executor.walkers:
            self._motion.release(walker)


def _plan(
    motion: Motion,
    first: Walker,
    geometries: dict[Floor, Geometry],
    attempt: int,
    held: list[Walker],
) -> Generator[None, None, PlanExecutor | None]:
    """Plan for all on a roadmap round one walker. Those who must wait for it are put in `held`."""
    size, searches = _EFFORTS[min(attempt, len(_EFFORTS)) - 1]
    reach = first.radius + _NEIGHBOURHOOD * first.floor.stride
    is_movable = partial(_moves_for, first)
    company = list(filter(is_movable, walkers_near(motion.walkers, first, reach)))
    if len(company) < 2 or any(walker.follows_plan for walker in company):
        return None
    largest = max(company, key=lambda walker: walker.radius)
    geometry, shape = geometries[largest.floor], largest.shape.copy()
    shape.limit = max(walker.shape.limit for walker in company)
    around = walkers_near(motion.walkers, first, size * geometry.stride)
    blockers = [(each.x, each.y, each.radius) for each in around if not is_movable(each)]
    if assignment.is_barred(first, blockers):
        return None  # No order among those who can move will help.
    roadmap = Roadmap(largest.floor, geometry, shape, largest.radius, blockers)
    yield from roadmap.build((largest.x, largest.y), size)

    xs, ys = zip((first.x, first.y), *roadmap.points, strict=True)
    reach = max(max(xs) - min(xs), max(ys) - min(ys)) + roadmap.spacing
    near = filter(is_movable, walkers_near(motion.walkers, first, reach))
    found = {
        walker: roadmap.nearest((walker.x, walker.y)) for walker in near if not walker.follows_plan
    }
    nearest = {walker: vertex for walker, vertex in found.items() if vertex is not None}
    if first not in nearest or len(nearest) > min(_MOST_BODIES, _FULLEST * len(roadmap.points)):
        return None
    seats = assignment.seat(roadmap, nearest, attempt)
    if seats is None:
        return None
    ends = assignment.endings(roadmap, seats)
    if ends[first].vertex == seats[first]:
        return None
    for walker in seats:
        held.append(walker)
        walker.lead_to(walker.x, walker.y)

    goals, exits = zip(*(ends[walker] for walker in seats), strict=True)
    bans = [assignment.bans(roadmap, each, seats[each], ends[each].vertex) for each in seats]
    search = Lacam(roadmap.neighbours, [*seats.values()], [*goals], [*exits], bans)
    plan = yield from solve(search, len(seats), searches)
    if plan is None:
        return None
    approaches = {
        walker: next(way for way in roadmap.outward(nearest[walker]) if way[-1] == seat)
        for walker, seat in seats.items()
    }
    return PlanExecutor(roadmap, approaches, plan, search.distance, motion.clock.now)


def _moves_for(first: Walker, walker: Walker) -> bool:
    """A plan has its bodies make way for one another, so they must be of one priority."""
    if walker.floor is None or not walker.floor.is_open(walker.cell):
        return False  # A door may have shut on it since the plan was begun.
    return walker.pace > 0 and walker.priority == first.priority
