"""Walking as one of a group that keeps its shape and its pace.

The group has one route. Each agent walks to its own place beside one *stage* of that after another,
drawn in towards the route wherever a wall is in the way, and slows if it gets ahead of the rest.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace

from navmesh_grid.agents.orders.behaviour import (
    Behaviour,
    BehaviourContext,
    BehaviourOrder,
    Decision,
)
from navmesh_grid.agents.orders.order import Leg, Locate, Order, spot
from navmesh_grid.agents.orders.record import Data, Names, Record, Setting, lists_of
from navmesh_grid.agents.states import AgentState
from navmesh_grid.geometry import Point
from navmesh_grid.path import length_from

_MOVES_ON = 2.0  # In tiles: this near its place at one stage, it heads for the next.
_SHARES = (1.0, 0.75, 0.5, 0.25, 0.0)  # Of its offset from the route, to try in turn.
# A stage is passed over if the way there is so many times the straight line, plus so many tiles.
_WINDING, _WINDING_TILES = 2.0, 4.0
_LEAD = 0.5  # In tiles: how far ahead of the hindmost it may be at full pace.
_EASING = 2.0  # Over so many tiles more, it slows...
_SLOWEST = 0.4  # ...to this share of it, and no less.
_LAGS = 1.0  # In tiles: this far behind the foremost, the hindmost walk as fast as they can.
_LOST = 8.0  # In tiles: the group does not wait for an agent this far behind its middle.


@dataclass(frozen=True, slots=True)
class March(BehaviourOrder):
    """One agent's part.

    Attributes:
        point: Where the group was sent.
        size: How many were.
        stages: The points of the group's route, short of its end.
        offset: From the middle of the group to this agent.
        place: Where its disc is to end up.
        index: That of the stage that it is heading for, or their count once it heads for its place.
    """

    kind, may_take_doors = "march", False

    point: Point
    size: int
    stages: tuple[Point, ...]
    offset: Point
    place: Point
    index: int = field(default=0, compare=False)

    @property
    def company(self) -> tuple[object, ...]:
        """What the orders of one group have in common."""
        return self.point, self.size, self.stages

    @property
    def route_left(self) -> float:
        """The length of the route from the stage that it is heading for."""
        points = (*self.stages[self.index :], self.point)
        return sum(map(math.dist, points, points[1:]))

    def behaviour(self) -> Behaviour:
        return _Marching(self)

    def destination(self, locate: Locate) -> Point:
        return self.stages[self.index] if self.index < len(self.stages) else self.place

    def save(self, names: Names) -> Data:
        return {
            "point": list(self.point),
            "size": self.size,
            "stages": lists_of(self.stages),
            "offset": list(self.offset),
            "place": list(self.place),
            "index": self.index,
        }

    @staticmethod
    def load(saved: Record, setting: Setting) -> Order:
        point, size, stages = saved.point("point"), saved.whole("size", 1), saved.points("stages")
        index = saved.whole("index", 0, len(stages))
        return March(point, size, stages, saved.point("offset"), saved.point("place"), index)

    def beyond(self) -> float:
        """Leaving the route for its place, and joining it, each take up to its offset."""
        return self.route_left + 2 * math.hypot(*self.offset) if self.stages[self.index :] else 0.0


class _Company:
    """By number, each marcher's own speed, and how far it has to go if it is still going."""

    def __init__(self) -> None:
        self.speeds: dict[int, float] = {}
        self.left: dict[int, float] = {}
        self.pace = self.foremost = self.hindmost = 0.0
        self._reckoned_at, self._count = -math.inf, 0

    def reckon(self, now: float, tile: float) -> None:
        """Work out the pace and the hindmost's distance, once in a frame."""
        if now == self._reckoned_at and len(self.speeds) == self._count:
            return
        self._reckoned_at, self._count = now, len(self.speeds)
        self.pace = min((speed for speed in self.speeds.values() if speed), default=0.0)
        left = sorted(self.left.values())
        most = left[len(left) // 2] + _LOST * tile if left else 0.0
        self.foremost = left[0] if left else 0.0
        self.hindmost = max((each for each in left if each <= most), default=0.0)


class _Marching(Behaviour):
    def __init__(self, order: March) -> None:
        self._order, self._number, self._company = order, -1, _Company()
        self._aim = order.place  # The end of its leg.
        self._after = 0.0  # The route's length from there.
        self._is_squeezed = False  # A wall has drawn that end in towards the route.
        self._has_arrived = False
        self._checked: object = None  # The last way that it found good.

    def review(self, context: BehaviourContext) -> Decision | None:
        order, company, decision = self._order, self._company, Decision()
        if self._number < 0:
            self._number = context.pose.number
            company = self._company = context.around.shared(order.company, _Company)
        if order.index < len(order.stages) or context.leg is None:
            decision = self._advance(context)
        company.speeds[self._number] = context.speed
        self._has_arrived |= context.state is AgentState.ARRIVED
        if self._has_arrived or context.state is not AgentState.MOVING or not context.speed:
            was_counted = company.left.pop(self._number, None) is not None
            decision.speed = context.speed
            return decision if decision.leg or was_counted else None
        left = company.left[self._number] = math.dist(context.position, self._aim) + self._after
        tile = context.binding.plan.tile
        company.reckon(context.now, tile)
        ahead = (company.hindmost - left) / tile - _LEAD
        ahead = min(ahead, 0.0) if self._is_squeezed else ahead  # To wait would hold up the rest.
        share = 1 - (1 - _SLOWEST) * ahead / _EASING
        decision.speed = company.pace * min(max(share, _SLOWEST), 1.0)
        if left > company.foremost + _LAGS * tile:
            decision.speed = max(decision.speed, context.speed if ahead < 0 else 0.0)
        return decision

    def close(self) -> None:
        self._company.speeds.pop(self._number, None)
        self._company.left.pop(self._number, None)

    def _advance(self, context: BehaviourContext) -> Decision:
        """Go on to the first stage that is still worth walking to."""
        order, near = self._order, _MOVES_ON * context.binding.plan.tile
        index, stages = order.index, order.stages
        if context.leg is not None or context.is_holding:
            is_near = math.dist(context.position, self._aim) < near
            is_near = is_near and context.binding.plan.sees(context.position, self._aim)
            if not (is_near or context.is_holding or self._is_astray(context)):
                return Decision()
            index += 1
        index = min(index, len(stages))
        self._order = order = replace(order, index=index)
        if index == len(stages):
            self._aim, self._after = order.place, 0.0
            return Decision(leg=Leg(spot(order.place), is_for_disc=True), order=order)
        self._aim, (dx, dy) = self._beside(context, stages[index]), order.offset
        wish = stages[index][0] + dx, stages[index][1] + dy
        self._is_squeezed = math.dist(self._aim, wish) > context.pose.radius
        self._after = order.route_left
        return Decision(leg=Leg(spot(self._aim), is_for_disc=True, ends_holding=True), order=order)

    def _is_astray(self, context: BehaviourContext) -> bool:
        """Tell whether an edit has cut off its stage, or made the way there a long one."""
        path, tile = context.path, context.binding.plan.tile
        if context.is_cut_off or context.state is AgentState.STUCK:
            return True
        if path is None or path is self._checked:
            return False
        self._checked, straight = path, math.dist(path.points[0], self._aim)
        return length_from(path, 0) > _WINDING * straight + _WINDING_TILES * tile

    def _beside(self, context: BehaviourContext, stage: Point) -> Point:
        """Return its place at a stage: as far out as walls and hazards allow."""
        (x, y), (dx, dy) = stage, self._order.offset
        for share in _SHARES:
            point = x + dx * share, y + dy * share
            if place := context.binding.step_to(stage, point, context.shape):
                return place
        return stage
