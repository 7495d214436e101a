"""PlanExecutor: leads bodies through a joint plan, each as fast as the others allow.

Only the order in which the bodies enter each vertex is kept (Hönig and others, 2019). So mixed
speeds cannot spoil the plan, and no body can block another for good.
"""

from __future__ import annotations

import math
from collections import defaultdict, deque
from typing import Generic, NamedTuple

from navmesh_grid.agents.deadlock.jam import Jam, JammedPose
from navmesh_grid.agents.deadlock.planning import Move

# The plan is given up if no body reaches a vertex for this many seconds, plus the time in which
# the slowest body walks this many edges.
_PATIENCE = 1.0
_SPARE_EDGES = 1.5


class _Stop(NamedTuple):
    """A vertex on a body's way, and the vertices that the body newly covers when it gets there."""

    vertex: int
    entered: frozenset[int]


class PlanExecutor(Generic[JammedPose]):
    def __init__(self, jam: Jam[JammedPose], moves: list[Move[JammedPose]]) -> None:
        self._jam, self._moved_at = jam, math.inf
        handlings = [body.handling for body in jam.starts if body.handling is not None]
        self._turning_time = max(
            (h.seconds_to_turn_back(jam.spacing) for h in handlings), default=0
        )
        # By body, the stop that it is at or is heading for, and those that follow.
        self._stops = {body: deque([_Stop(at, frozenset())]) for body, at in jam.starts.items()}
        # By vertex, the bodies that have yet to leave it, in the order of the plan.
        self._turns: dict[int, deque[JammedPose]] = defaultdict(deque)
        for body, vertex in moves:
            entered = jam.covers(body, vertex) - jam.covers(body, self._stops[body][-1].vertex)
            self._stops[body].append(_Stop(vertex, entered))
            for each in entered:
                self._turns[each].append(body)
                jam.entries_due[each] += 1
        for body in jam.starts:
            if len(self._stops[body]) == 1 and jam.is_aside(body, set(self._turns)):
                del self._stops[body]
        for body in self._stops:
            for each in jam.covers(body, jam.starts[body]):
                self._turns[each].appendleft(body)
        self._arrived: set[JammedPose] = set()  # Those that have reached their first stop.

    @property
    def bodies(self) -> list[JammedPose]:
        """The bodies that it is still leading."""
        return list(self._stops)

    def advance(self, now: float) -> None:
        """Move on each body whose turn it is, and release each body that has finished."""
        self._moved_at = min(self._moved_at, now)
        # Each body must wait for its turn, so the progress of any body counts for them all.
        advanced_at = max(body.advanced_at for body in self._stops)
        for body, stops in list(self._stops.items()):
            body.advanced_at = advanced_at
            if self._jam.lead(body, stops[0].vertex) and body not in self._arrived:
                self._arrived.add(body)
                self._moved_at = now
                for each in stops[0].entered:
                    self._jam.entries_due[each] -= 1
            if body in self._arrived:
                self._leave_stop(body)
        slowest = min(min(body.pace or body.speed, body.speed) for body in self._jam.starts)
        step = self._jam.spacing / slowest if slowest else -math.inf  # A stunned body ends it.
        if now > self._moved_at + _PATIENCE + _SPARE_EDGES * step + self._turning_time:
            self.give_up()

    def give_up(self) -> None:
        for body, stops in self._stops.items():
            for stop in list(stops)[body in self._arrived :]:
                for each in stop.entered:
                    self._jam.entries_due[each] -= 1
        self._stops.clear()

    def _leave_stop(self, body: JammedPose) -> None:
        jam, stops = self._jam, self._stops[body]
        if len(stops) > 1 and any(self._turns[each][0] is not body for each in stops[1].entered):
            return
        left = jam.covers(body, stops.popleft().vertex)
        self._arrived.remove(body)
        if stops:
            left -= jam.covers(body, stops[0].vertex)
            jam.lead(body, stops[0].vertex)
        else:
            del self._stops[body]
        for each in left:
            self._turns[each].popleft()
