"""DeadlockResolver: has a joint plan made for each jam, and sees that it is carried out."""

from __future__ import annotations

import math
from collections.abc import Generator
from typing import Generic, Protocol

from navmesh_grid.agents.deadlock import planning
from navmesh_grid.agents.deadlock.executor import PlanExecutor
from navmesh_grid.agents.deadlock.jam import Jam, JammedPose
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import codes

# The number of vertices and of searches to use for a body's first stall, its second, and so on.
_EFFORTS = ((30, 2), (90, 3), (270, 4), (800, 5), (1600, 5))
_CHOOSY_ATTEMPTS = 2  # The first so many attempts reject a plan that is wasteful.
_SOON = 60.0  # Seconds.
_NEAR = 2.5  # In cells: a stall farther off is in another jam.
_RESTS = 0.5  # Seconds before a body whose jam could not be cleared is looked at again.
_PLANS_PER_FRAME = 2  # The most that are begun.


class JamFinder(Protocol[JammedPose]):
    """What the resolver asks of a kind of movement."""

    def find_jam(
        self, first: JammedPose, size: int, attempt: int
    ) -> Generator[None, None, Jam[JammedPose] | None]:
        """Lay about `size` vertices round a stalled body. Return None if no plan could help."""

    def release(self, body: JammedPose) -> None:
        """Let a body that has followed a plan find its own route from where it is."""


class Execution(Protocol[JammedPose]):
    """Something that leads bodies, such as a `PlanExecutor`."""

    @property
    def bodies(self) -> list[JammedPose]: ...

    def advance(self, now: float) -> None: ...

    def give_up(self) -> None: ...


class DeadlockResolver(Generic[JammedPose]):
    """One plan is made at a time. Any number may be under way, in different places."""

    def __init__(self, finder: JamFinder[JammedPose]) -> None:
        self._finder = finder
        self._stalls: dict[JammedPose, list[tuple[float, Point]]] = {}  # When and where.
        self._rests_until: dict[JammedPose, float] = {}
        self._executions: dict[JammedPose, Execution[JammedPose]] = {}
        self._held: list[JammedPose] = []  # The bodies whose plan is being made.
        self._planning: Generator[None] | None = None

    @property
    def bodies(self) -> list[JammedPose]:
        """The bodies that follow a plan, or wait for one."""
        return [*self._held, *self._executions]

    def work(self, stalled: list[JammedPose], now: float) -> None:
        """Do one frame's work. `stalled` has the bodies that have stalled, the longest first."""
        due = (body for body in stalled if self._is_due(body, now))
        for _ in range(_PLANS_PER_FRAME):
            if self._planning is None and (first := next(due, None)):
                self._held, self._planning = [first], self._plan(first, now)
            if self._planning is None or next(self._planning, "finished") is None:
                break
            failed = (body for body in self._held if body not in self._executions)
            self._rests_until |= dict.fromkeys(failed, now + _RESTS)
            self._stop_planning()
        for execution in dict.fromkeys(self._executions.values()):
            before = execution.bodies
            execution.advance(now)
            self._release(before, execution)

    def start(self, execution: Execution[JammedPose]) -> None:
        self._executions.update(dict.fromkeys(execution.bodies, execution))

    def excuse(self, body: JammedPose) -> None:
        """Give up any plan that a body is in, since the body has other business."""
        if body in self._held:
            self._stop_planning()
        if execution := self._executions.get(body):
            before = execution.bodies
            execution.give_up()
            self._release(before, execution)

    def forget(self, body: JammedPose) -> None:
        self.excuse(body)
        self._stalls.pop(body, None)
        self._rests_until.pop(body, None)

    def _is_due(self, body: JammedPose, now: float) -> bool:
        is_waiting = body.mode == codes.WALKING and not (body.follows_plan or body.lag_for)
        is_on_map = body.cell >= 0  # No move of a plan leads in from outside.
        return is_waiting and is_on_map and now >= self._rests_until.get(body, now)

    def _plan(self, first: JammedPose, now: float) -> Generator[None]:
        """Each attempt in the same place takes in more ground. After the largest it starts over."""
        attempt = self._count_stall(first, now)
        size, searches = _EFFORTS[attempt % len(_EFFORTS)]
        jam = yield from self._finder.find_jam(first, size, attempt)
        if jam is None or (ends := planning.endings(jam))[first].vertex == jam.starts[first]:
            return
        self._held = list(jam.starts)
        for body, vertex in jam.starts.items():
            jam.lead(body, vertex)
        moves = yield from planning.plan(jam, ends, searches)
        if moves and not (attempt < _CHOOSY_ATTEMPTS and planning.is_wasteful(jam, ends, moves)):
            self.start(PlanExecutor(jam, moves))

    def _count_stall(self, body: JammedPose, now: float) -> int:
        """Note that a body has stalled, and return how often it has lately done so near here."""
        here, near = (body.x, body.y), _NEAR * body.floor.stride
        earlier = [stall for stall in self._stalls.get(body, ()) if now < stall[0] + _SOON]
        self._stalls[body] = [*earlier, (now, here)]
        return sum(math.dist(here, there) < near for _, there in earlier)

    def _stop_planning(self) -> None:
        held, self._held, self._planning = self._held, [], None
        for body in held:
            if body.follows_plan and body not in self._executions:
                self._finder.release(body)

    def _release(self, before: list[JammedPose], execution: Execution[JammedPose]) -> None:
        """Release the bodies that an execution has let go."""
        still_led = set(execution.bodies)
        for body in before:
            if body not in still_led:
                del self._executions[body]
                self._finder.release(body)
