"""PlanExecutor: leads some bodies through a joint plan, each at its own speed."""

from __future__ import annotations

import math
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field

from navmesh_grid.agents.backends.free.roadmap import Roadmap
from navmesh_grid.agents.deadlock.solving import share_progress
from navmesh_grid.kernels.locomotion.free.walker import Walker

_NEAR = 0.15  # In the roadmap's spacing: how near a vertex a disc turns for the next.
_ON = 1e-4  # The same for a box, which must be in line with a door to enter it.
_PAST = 0.4  # How near a vertex a body is clear of the one before.
_ASIDE = 1.25  # How far from every vertex that is walked through a body is in nobody's way.
_STALL = 1.5  # Seconds in which nobody gets anywhere, besides the time that a step takes.


@dataclass(eq=False)
class _Marcher:
    """A body, and the vertices that it has yet to leave, each with the step at which it enters."""

    walker: Walker
    index: int  # In the plan.
    stops: deque[tuple[int, int]]
    approach: deque[int] = field(default_factory=deque)  # The way to the first of them.
    arrived: bool = False  # At the first of them.
    is_bystander: bool = False


class PlanExecutor:
    """Bodies go through each vertex in the plan's order, so none can block another for good.

    Each is let go as soon as the rest of its way is nobody else's, and is as short as any: left to
    itself, it would not keep to a longer one.

    Args:
        approaches: By body, the way from the vertex nearest it to where it starts.
        plan: For each step, the vertex of each body; negative once it has left.
        distance: Gives the fewest steps from a vertex to the end, for a body's index in the plan.
    """

    def __init__(
        self,
        roadmap: Roadmap,
        approaches: dict[Walker, list[int]],
        plan: list[tuple[int, ...]],
        distance: Callable[[int, int], int],
        now: float,
    ) -> None:
        self._points, self._spacing, self._moved_at = roadmap.points, roadmap.spacing, now
        self._steps_left = distance
        self._marchers = [
            _Marcher(walker, index, deque(), deque(way[:-1] if len(way) > 2 else ()))
            for index, (walker, way) in enumerate(approaches.items())
        ]
        self._turns: dict[int, deque[_Marcher]] = defaultdict(deque)  # By vertex.
        for step, vertices in enumerate(plan):
            for marcher, vertex in zip(self._marchers, vertices, strict=True):
                if vertex >= 0 and not (marcher.stops and marcher.stops[-1][0] == vertex):
                    marcher.stops.append((vertex, step))
                    self._turns[vertex].append(marcher)
        trodden = {
            vertex for each in self._marchers if len(each.stops) > 1 for vertex, _ in each.stops
        }
        for marcher in self._marchers:
            # A bystander need not so much as step onto its vertex.
            near = (self._distance(marcher, vertex) < _ASIDE * self._spacing for vertex in trodden)
            marcher.is_bystander = len(marcher.stops) == 1 and not any(near)

    @property
    def walkers(self) -> list[Walker]:
        """Those that it is still leading."""
        return [marcher.walker for marcher in self._marchers]

    def is_stalled(self, now: float) -> bool:
        slowest = min(walker.speed for walker in self.walkers)
        return slowest == 0 or now > self._moved_at + _STALL + self._spacing / slowest

    def advance(self, now: float) -> list[Walker]:
        """Give each body the point to head for. Return those that it lets go."""
        done = []
        share_progress(self.walkers)
        for marcher in self._marchers:
            if self._step(marcher):
                self._moved_at = now
            if self._is_done(marcher):
                for vertex, _ in marcher.stops:
                    self._turns[vertex].remove(marcher)
                done.append(marcher)
            else:
                vertex = marcher.approach[0] if marcher.approach else marcher.stops[0][0]
                marcher.walker.lead_to(*self._points[vertex])
        self._marchers = [marcher for marcher in self._marchers if marcher not in done]
        return [marcher.walker for marcher in done]

    def _step(self, marcher: _Marcher) -> bool:
        """Take note of how far a body has got. Tell whether that is any farther."""
        if marcher.approach:
            if self._distance(marcher, marcher.approach[0]) > self._spacing / 2:
                return False
            marcher.approach.popleft()
            return True
        vertex, progressed = marcher.stops[0][0], False
        if not marcher.arrived:
            tolerance = (_ON if marcher.walker.is_box else _NEAR) * self._spacing
            marcher.arrived = progressed = self._distance(marcher, vertex) <= tolerance
        if marcher.arrived and len(marcher.stops) > 1 and self._may_enter(marcher):
            marcher.stops.popleft()
            self._turns[vertex].popleft()
            marcher.arrived, progressed = False, True
        return progressed

    def _may_enter(self, marcher: _Marcher) -> bool:
        vertex, step = marcher.stops[1]
        turns = self._turns[vertex]
        if turns[0] is marcher:
            return True
        # Bodies that go round a loop in one step would each wait for the one ahead for ever.
        ahead, seen = turns[0], {marcher}
        while ahead not in seen and ahead.arrived and len(ahead.stops) > 1:
            seen.add(ahead)
            following, their_step = ahead.stops[1]
            if their_step != step or ahead.stops[0][0] != vertex:
                return False
            vertex, ahead = following, self._turns[following][0]
        return ahead is marcher

    def _is_done(self, marcher: _Marcher) -> bool:
        if marcher.is_bystander or (len(marcher.stops) == 1 and marcher.arrived):
            return True
        if len(marcher.stops) - 1 > self._steps_left(marcher.index, marcher.stops[0][0]):
            return False
        on_it = (
            marcher.arrived or self._distance(marcher, marcher.stops[0][0]) < _PAST * self._spacing
        )
        return on_it and all(each is marcher for at, _ in marcher.stops for each in self._turns[at])

    def _distance(self, marcher: _Marcher, vertex: int) -> float:
        return math.dist((marcher.walker.x, marcher.walker.y), self._points[vertex])
