"""Chases a leader, except to step out of its way or out of a door."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from navmesh_grid.agents.hit_boxes import RelativeBox, half_sides
from navmesh_grid.agents.orders.behaviour import Behaviour, BehaviourContext, Decision
from navmesh_grid.agents.orders.follow.places import STEPS, gap_to_line, is_narrow, places_round
from navmesh_grid.agents.orders.order import BodyOrder, Leg, spot
from navmesh_grid.agents.states import AgentState
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.locomotion.pose import Pose

# In tiles.
_USUAL_GAP = 1.0  # Between the two, if no distance is given.
_LOOKS_AHEAD = 1.5  # How soon it steps out of an oncoming leader's path.
_SLIGHT = 1e-3  # A move too small to count.

# As shares of the distance at which the two could touch, corner to corner.
_CLEAR = 1.1  # Any nearer, it is in the way.
_BEYOND_CLEAR = 1.15  # It stops at so many times that, so as not to be in the way at once.
# As shares of the distance at which their hit boxes do touch.
_TOUCH = 1.15  # The leader's physics engine may stop it this far off.
_BEYOND_TOUCH = 1.2  # The companion comes no nearer of itself.
_IN_FILE = 1.1  # In the sum of two radii: it waits for a companion this close ahead.

# In seconds.
_RETHINKS = 0.15  # Between two choices of where to step.
_REMEASURES = 0.5  # Between two looks at the hit boxes.
_RETREAT_LASTS = 0.6  # For which the others still keep clear of where one has stepped.
_STILL = 0.3  # Without a move, after which the leader is standing.

# What counts against a place, in tiles of walking.
_IN_THE_WAY = 12.0
_FOR_EACH_TILE_AHEAD = 3.0  # Taken off `_IN_THE_WAY`, so that in a corridor it backs well away.
_NARROW_PLACE = 4.0
_OUT_OF_RANGE = 2.5

_NOWHERE = math.inf, math.inf


class _Retreat(NamedTuple):
    """The line along which a companion is stepping out of the way, and when it last was."""

    start: Point
    end: Point
    radius: float
    at: float


class _Party:
    """One leader's companions, by number. Each clears the retreats of those nearer the leader."""

    def __init__(self) -> None:
        self.poses: dict[int, Pose] = {}
        self.retreats: dict[int, _Retreat] = {}


class Companion(Behaviour):
    """A solid leader that walks into a companion does not move at all.

    So being touched is taken as a wish to get by.
    """

    def __init__(self, order: BodyOrder, distance: float | None) -> None:
        self._order, self._given, self._distance = order, distance, 0.0
        self._party, self._number = _Party(), -1
        self._leader: Point = _NOWHERE
        self._heading: Point = (0.0, 0.0)  # The leader's, or nothing while it stands.
        self._moved_at = self._chose_at = self._measured_at = -math.inf
        self._clear = 0.0  # How near the leader it may be without being in the way.
        # With its middle in this box round the leader, their hit boxes would overlap.
        self._box = RelativeBox(0.0, 0.0, 0.0, 0.0)
        self._place: Point = _NOWHERE  # The last that it chose to step to.
        self._has_parked = False  # It has looked for a good place since the leader last moved.
        self._keeps_back = False  # It stands out of range, so as not to be in the way.

    def review(self, context: BehaviourContext) -> Decision | None:
        self._keeps_back = False
        if self._number < 0:
            self._begin(context)
        self._watch_leader(context)
        is_measured = context.now >= self._measured_at + _REMEASURES and self._measure(context)
        decision = self._make_way(context) or self._keep_up(context)
        if is_measured:
            # A physics engine would throw a leader out of any body that overlapped it.
            decision = decision or Decision()
            decision.keeps_off = self._order.body, self._box
        return decision

    def is_waiting(self) -> bool:
        return self._keeps_back

    def close(self) -> None:
        self._party.poses.pop(self._number, None)
        self._party.retreats.pop(self._number, None)

    def _begin(self, context: BehaviourContext) -> None:
        body, around, pose = self._order.body, context.around, context.pose
        self._party, self._number = around.shared((_Party, id(body)), _Party), pose.number
        self._party.poses[pose.number], self._leader = pose, around.feet_of(body)
        contact = _contact_of(body, around.radius_of(body)) + _contact_of(context.body, pose.radius)
        self._clear = contact * _CLEAR
        usual = max(contact + _USUAL_GAP * context.binding.plan.tile, self._clear * _BEYOND_CLEAR)
        self._distance = usual if self._given is None else self._given

    def _measure(self, context: BehaviourContext) -> bool:
        """Work out the box, and tell whether both have a size."""
        self._measured_at, gap = context.now, _SLIGHT * context.binding.plan.tile
        footprint = context.binding.footprint
        theirs = footprint.box_of(self._order.body, self._leader)
        ours = footprint.box_of(context.body, context.position)
        if theirs.half_x and ours.half_x:
            halves = theirs.half_x + ours.half_x + gap, theirs.half_y + ours.half_y + gap
            self._box = RelativeBox(theirs.dx - ours.dx, theirs.dy - ours.dy, *halves)
        return self._box.half_x > 0

    def _watch_leader(self, context: BehaviourContext) -> None:
        (x, y), (from_x, from_y) = context.around.feet_of(self._order.body), self._leader
        length = math.hypot(x - from_x, y - from_y)
        if length > _SLIGHT * context.binding.plan.tile:
            self._leader, self._heading = (x, y), ((x - from_x) / length, (y - from_y) / length)
            self._moved_at, self._has_parked = context.now, False
        elif context.now > self._moved_at + _STILL:
            self._heading = 0.0, 0.0

    def _make_way(self, context: BehaviourContext) -> Decision | None:
        """Set off for a better place if it needs one, unless it must wait for another to."""
        is_stepping = context.leg is not None and context.leg.ends_holding
        place = self._better_place(context) if context.now >= self._chose_at + _RETHINKS else None
        if place is None and not is_stepping:
            return None
        self._place, here = place or self._place, context.position
        retreat = _Retreat(here, self._place, context.pose.radius, context.now)
        self._party.retreats[self._number] = retreat
        if self._is_held_up(retreat):
            # Pushing on would wedge them in a bend.
            return Decision(hold=not context.is_holding, state=self._state(context))
        return place and Decision(leg=Leg(spot(place), is_for_disc=True, ends_holding=True))

    def _keep_up(self, context: BehaviourContext) -> Decision | None:
        leg, touch, within = context.leg, self._touch(), self._range(context)
        if leg is not None and leg.ends_holding:
            is_stuck = context.state is AgentState.STUCK
            return None if is_stuck else Decision(state=self._state(context))
        if leg is not None and leg.within == within:
            return None
        if leg is not None:
            return Decision(leg=Leg(self._order.target(), within, touch=touch))
        is_near = context.outlook(self._order.body).is_within(within)
        self._keeps_back = not is_near and context.is_holding and self._should_wait(context)
        if is_near or self._keeps_back:
            return Decision(hold=not context.is_holding, state=self._state(context))
        return Decision(leg=Leg(self._order.target(), within, touch=touch), state=AgentState.MOVING)

    def _state(self, context: BehaviourContext) -> AgentState:
        is_there = context.outlook(self._order.body).is_within(self._range(context))
        return AgentState.ARRIVED if is_there else AgentState.MOVING

    def _range(self, context: BehaviourContext) -> float:
        """Return the distance that it keeps: the given one, unless that would be in the way."""
        return max(self._distance, self._least(context) * _BEYOND_CLEAR, self._touch())

    def _touch(self) -> float:
        return math.hypot(self._box.half_x, self._box.half_y) * _BEYOND_TOUCH

    def _least(self, context: BehaviourContext) -> float:
        """Return how near the leader it may be. If told to keep closer, it does so in the open."""
        has_room = self._distance >= self._clear * _BEYOND_CLEAR
        places = self._leader, context.position
        return self._clear * (has_room or any(is_narrow(context, at, self._clear) for at in places))

    def _should_wait(self, context: BehaviourContext) -> bool:
        """Tell whether to stay out of range, because coming nearer would be in the way."""
        (x, y), (hx, hy), here = self._leader, self._heading, context.position
        reach = STEPS[-1] * context.binding.plan.tile
        if any(gap_to_line(here, *each[:2]) < reach for each in self._retreats(context)):
            return True
        dx, dy = here[0] - x, here[1] - y
        is_near = math.hypot(dx, dy) < self._distance + reach
        is_parked = self._has_parked and math.dist(here, self._place) < self._clear
        return is_near and (is_parked or dx * hx + dy * hy > 0)

    def _better_place(self, context: BehaviourContext) -> Point | None:
        leg, here, least = context.leg, context.position, self._least(context)
        is_stepping = leg is not None and leg.ends_holding
        if self._is_in_the_way(context, self._place if is_stepping else here, least):
            return self._best(context, least, parks=False)
        stands = context.is_holding or context.state is AgentState.ARRIVED
        if self._has_parked or any(self._heading) or is_stepping or not stands:
            return None
        if self._state(context) is not AgentState.ARRIVED:
            return None
        self._has_parked, self._place = True, _NOWHERE
        in_a_door = is_narrow(context, here, self._clear)
        return self._best(context, least, parks=True) if in_a_door else None

    def _is_in_the_way(self, context: BehaviourContext, place: Point, least: float) -> bool:
        if self._bars_a_retreat(context, place) or self._touches(place):
            return True
        plan = context.binding.plan
        is_ahead = 0 < self._ahead(place) < self._clear + _LOOKS_AHEAD * plan.tile
        is_near = math.dist(place, self._leader) < least
        return (is_near or is_ahead) and plan.sees(place, self._leader)

    def _touches(self, place: Point) -> bool:
        (dx, dy, half_x, half_y), (x, y) = self._box, self._leader
        return abs(place[0] - x - dx) < half_x * _TOUCH and abs(place[1] - y - dy) < half_y * _TOUCH

    def _ahead(self, place: Point) -> float:
        """Return how far along the leader's path a place is, or 0 if it is off that."""
        (hx, hy), dx, dy = self._heading, place[0] - self._leader[0], place[1] - self._leader[1]
        return max(dx * hx + dy * hy, 0.0) if abs(dx * hy - dy * hx) < self._clear else 0.0

    def _retreats(self, context: BehaviourContext) -> Iterator[_Retreat]:
        """Yield the retreats of the other companions that are nearer the leader."""
        away = math.dist(context.position, self._leader)
        for number, retreat in self._party.retreats.items():
            is_fresh = number != self._number and context.now < retreat.at + _RETREAT_LASTS
            if is_fresh and math.dist(retreat.start, self._leader) < away:
                yield retreat

    def _bars_a_retreat(self, context: BehaviourContext, place: Point) -> bool:
        return any(
            gap_to_line(place, each.start, each.end) < context.pose.radius + each.radius
            for each in self._retreats(context)
        )

    def _is_held_up(self, retreat: _Retreat) -> bool:
        """Tell whether another companion, which has to clear a retreat, is right ahead on it."""
        start, away = retreat.start, math.dist(retreat.start, self._leader)
        for pose in self._party.poses.values():
            at, apart = (pose.x, pose.y), retreat.radius + pose.radius
            gap = gap_to_line(at, start, retreat.end)
            is_ahead = gap < min(apart, math.dist(at, start)) and math.dist(at, self._leader) > away
            if is_ahead and math.dist(at, start) < _IN_FILE * apart:
                return True
        return False

    def _best(self, context: BehaviourContext, least: float, parks: bool) -> Point | None:
        """Choose where to step. To park, only a place that is not narrow will do."""
        self._chose_at, best, lowest = context.now, None, math.inf
        berth = min(math.dist(context.position, self._leader), self._clear) / _CLEAR
        places = places_round(context, self._leader, berth)
        is_long = self._distance > self._clear + _LOOKS_AHEAD * context.binding.plan.tile
        if parks and (is_long or is_narrow(context, self._leader, self._clear)):
            # It may be in a corridor rather than a door, and must not go out of range to leave.
            places = (at for at in places if self._is_in_range(context, at))
        for demerit, place in sorted((self._demerit(context, at, least), at) for at in places):
            if demerit >= lowest:
                break
            if is_narrow(context, place, self._clear):
                demerit += math.inf if parks else _NARROW_PLACE
            if demerit < lowest:
                best, lowest = place, demerit
        return best

    def _demerit(self, context: BehaviourContext, place: Point, least: float) -> float:
        tile, away = context.binding.plan.tile, math.dist(place, self._leader)
        demerit = math.dist(place, context.position) / tile
        is_near = away < least * _BEYOND_CLEAR or self._touches(place)
        if is_near or self._ahead(place) or self._bars_a_retreat(context, place):
            demerit += _IN_THE_WAY - _FOR_EACH_TILE_AHEAD * min(away / tile, STEPS[-1] + 1)
        return demerit + _OUT_OF_RANGE * (not self._is_in_range(context, place))

    def _is_in_range(self, context: BehaviourContext, place: Point) -> bool:
        is_near = math.dist(place, self._leader) <= self._distance
        return is_near and context.binding.plan.sees(place, self._leader)


def _contact_of(body: Any, radius: float) -> float:
    """Return how far from its middle a body may touch another, as a box does with its corner."""
    halves = half_sides(body)
    return max(math.hypot(halves[0], halves[-1]), radius) if halves else radius
