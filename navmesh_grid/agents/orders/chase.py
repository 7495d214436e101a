"""Going after a body, and keeping at a distance from it."""

from __future__ import annotations

import math
from dataclasses import dataclass

from navmesh_grid.agents.orders.behaviour import (
    Behaviour,
    BehaviourContext,
    BehaviourOrder,
    Decision,
)
from navmesh_grid.agents.orders.flee import Threat
from navmesh_grid.agents.orders.order import (
    SLACK,
    THREAT_MOVES,
    BodyOrder,
    Leg,
    Locate,
    Order,
    Outlook,
    Strolling,
)
from navmesh_grid.agents.orders.record import Data, Names, Record, Setting
from navmesh_grid.agents.states import AgentState
from navmesh_grid.checks import MAX_MEASURE, as_number
from navmesh_grid.errors import InvalidValueError
from navmesh_grid.geometry import Point

_ROOM = 0.75  # In tiles: how far beyond `keep_away` it backs, so that it need not again at once.
_WINDING = 2.0  # In its `stop_distance`: the longest walk that backing should take.
_PATIENCE = 1.0  # Seconds, beyond what backing should take, after which it is hemmed in.


@dataclass(frozen=True, slots=True)
class Chase(BodyOrder, BehaviourOrder):
    kind = "chase"

    stop_distance: float
    keep_away: float = 0.0
    see_through: tuple[str, ...] = ()

    @staticmethod
    def check_distances(stop_distance: float, keep_away: float) -> tuple[float, float]:
        stop = as_number(stop_distance, "stop_distance", 0, MAX_MEASURE)
        least = as_number(keep_away, "keep_away", 0, MAX_MEASURE)
        if 0 < stop < least:
            raise InvalidValueError(
                f"keep_away is {least:g} and stop_distance {stop:g}, so nowhere would do; "
                "stop_distance must be the larger."
            )
        return stop or least, least

    @property
    def has_behaviour(self) -> bool:
        return bool(self.keep_away or self.see_through)

    def behaviour(self) -> Behaviour:
        return _Skirmish(self)

    def leg(self, binding: Strolling, position: Point) -> Leg:
        return Leg(self.target(), self.stop_distance)

    def destination(self, locate: Locate) -> Point:
        return locate(self.body)

    def save(self, names: Names) -> Data:
        return {
            "body": names[self.identity],
            "stop_distance": self.stop_distance,
            "keep_away": self.keep_away,
            "see_through": list(self.see_through),
        }

    @staticmethod
    def load(saved: Record, setting: Setting) -> Order:
        listed, least = saved.items("see_through"), saved.number("keep_away")
        names = [listed.text(index) for index in range(len(listed))]
        clear = tuple(sorted(set(names)))  # They may be of a map that it has since left.
        body = setting.body_named(saved.text("body"))
        return Chase(body, saved.number("stop_distance", least), least, clear)

    def has_arrived(self, outlook: Outlook) -> bool:
        return outlook.is_within(self.stop_distance)


class _Skirmish(Behaviour):
    """Chases as usual, but backs off when too near, and stops where it can see across."""

    def __init__(self, order: Chase) -> None:
        self._order = order
        self._backed_from: Point = (math.inf, math.inf)  # Where the target then was.
        self._began_at, self._revision, self._is_new = -math.inf, -1, True

    def review(self, context: BehaviourContext) -> Decision | None:
        order, leg = self._order, context.leg
        point = context.around.feet_of(order.body)
        distance = math.dist(context.position, point)
        if self._is_new and context.state is AgentState.ARRIVED:
            # It was restored as having arrived, so it has already tried backing off from here.
            self._backed_from, self._revision = point, context.binding.revision
        self._is_new = False
        if context.pose.shoved:
            self._revision = -1
        if leg is not None and leg.target.fleeing:
            return self._watch_backing(context)
        if distance < order.keep_away - SLACK * context.pose.radius:
            outlook = context.outlook(order.body, order.see_through)
            if outlook.in_view and (decision := self._back_off(context, point)):
                return decision
        if leg is not None:
            may_be_there = distance <= order.stop_distance or context.state is AgentState.NO_PATH
            if not (may_be_there and order.see_through):
                return None
            # With nothing at all between them the chase stops by itself, and keeps pace.
            if context.binding.plan.sees(context.position, point):
                return None
        if order.has_arrived(context.outlook(order.body, order.see_through)):
            return Decision(hold=not context.is_holding, state=AgentState.ARRIVED, face=point)
        if leg is None:
            chase = order.leg(context.binding, context.position)
            return Decision(leg=chase, state=AgentState.MOVING)
        return None

    def _watch_backing(self, context: BehaviourContext) -> Decision | None:
        pose = context.pose
        if math.hypot(pose.moved_x, pose.moved_y) > 0 and context.state is AgentState.ARRIVED:
            return Decision(state=AgentState.MOVING)
        needed = _WINDING * self._order.stop_distance / context.speed if context.speed else math.inf
        return Decision(hold=True) if context.now > self._began_at + needed + _PATIENCE else None

    def _back_off(self, context: BehaviourContext, point: Point) -> Decision | None:
        order, tile = self._order, context.binding.plan.tile
        # Trying again from the same place would only corner it, or take it out of view, again.
        has_moved = math.dist(point, self._backed_from) > THREAT_MOVES * tile
        if not has_moved and self._revision == context.binding.revision:
            return None
        self._backed_from, self._began_at = point, context.now
        self._revision = context.binding.revision
        enough = min(order.keep_away + _ROOM * tile, (order.keep_away + order.stop_distance) / 2)
        return Decision(leg=Leg(Threat(order, enough), enough, ends_holding=True))
