"""Keeping a leader company, and out of its way."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from navmesh_grid.agents.hit_boxes import Box, box_round, half_sides, intent_of
from navmesh_grid.agents.orders.order import BodyOrder, Leg, Locate, Order, Outlook, spot
from navmesh_grid.agents.orders.record import Data, Names, Record, Setting
from navmesh_grid.agents.orders.tactic import Situation, Step, Tactic, TacticalOrder
from navmesh_grid.agents.states import AgentState
from navmesh_grid.floor_plans.plan import is_in_any
from navmesh_grid.geometry import Point

_USUAL_GAP = 1.0  # In tiles, between the two, if no distance is given.
_CLEAR = 1.1  # Of the distance at which the two may touch: any nearer, it is in the way.
_BEYOND_CLEAR = 1.15  # It stops at so many times that distance, so as not to be in the way at once.
_LOOKS_AHEAD = 1.5  # In tiles, beyond that: how soon it steps out of an oncoming leader's path.
_RETHINKS = 0.15  # Seconds between two choices of where to step.
_REMEASURES = 0.5  # Seconds between two looks at the hit boxes.
_RETREAT_LASTS = 0.6  # Seconds for which the others keep clear of where one is stepping to.
_STILL = 0.3  # Seconds without a move after which the leader is standing.
_SLIGHT = 1e-3  # In tiles: a move too small to count.
_NARROW = 0.9  # In tiles: walls this near on both sides make a place narrow.
_STEPS = (0.4, 0.8, 1.3, 2.0)  # In tiles: how far off the places are that it chooses among.
_BEARINGS = [(math.cos(math.tau * k / 16), math.sin(math.tau * k / 16)) for k in range(16)]
_AXES = _BEARINGS[:8:2]

# What counts against a place, in tiles of walking.
_IN_THE_WAY = 12.0
_FOR_EACH_TILE_AHEAD = 3.0  # Taken off `_IN_THE_WAY`, so that in a corridor it backs well away.
_NARROW_PLACE = 4.0
_OUT_OF_RANGE = 2.5


def _contact_of(body: Any, radius: float) -> float:
    """Return how far from its middle a body may touch another, as a box does with its corner."""
    halves = half_sides(body)
    return max(math.hypot(halves[0], halves[-1]), radius) if halves else radius


@dataclass(frozen=True, slots=True)
class Follow(BodyOrder, TacticalOrder):
    """With no `distance`, the tactic works it out from the sizes of the two."""

    kind = "follow"

    distance: float | None

    def tactic(self) -> Tactic:
        return _Companion(self)

    def destination(self, locate: Locate) -> Point:
        return locate(self.body)

    def save(self, names: Names) -> Data:
        return {"body": names[self.identity], "distance": self.distance}

    @staticmethod
    def load(saved: Record, setting: Setting) -> Order:
        distance = saved.number("distance") if saved.has("distance") else None
        return Follow(setting.body_named(saved.text("body")), distance)

    def has_arrived(self, outlook: Outlook) -> bool:
        return outlook.is_within(outlook.within if self.distance is None else self.distance)


class _Retreat(NamedTuple):
    """The line along which a companion is stepping out of the way, and when it last set off."""

    start: Point
    end: Point
    radius: float
    at: float


class _Party:
    """The retreats of one leader's companions, by number. Each clears those of the rest."""

    def __init__(self) -> None:
        self.retreats: dict[int, _Retreat] = {}


class _Companion(Tactic):
    """Chases its leader, except to step out of its way or out of a door.

    A solid leader that walks into it does not move at all. So it takes being touched as a wish to
    get by, wherever there is no room for that.
    """

    def __init__(self, order: Follow) -> None:
        self._order, self._distance = order, order.distance or 0.0
        self._leader: Point = (math.inf, math.inf)
        self._heading: Point = (0.0, 0.0)  # The leader's, or nothing while it stands.
        self._moved_at = self._chose_at = self._measured_at = -math.inf
        self._clear, self._party, self._number = 0.0, _Party(), -1
        self._place: Point = (math.inf, math.inf)  # The last that it chose.
        self._has_parked = False  # It has looked for a good place since the leader last moved.

    def review(self, situation: Situation) -> Step | None:
        step = self._decide(situation)
        if situation.now < self._measured_at + _REMEASURES:
            return step
        # A physics engine would throw a leader out of any body that overlapped it.
        body, step, self._measured_at = self._order.body, step or Step(), situation.now
        theirs, ours = box_round(body, self._leader), box_round(situation.body, situation.position)
        if theirs.half_x and ours.half_x:
            gap = _SLIGHT * situation.binding.plan.tile
            halves = theirs.half_x + ours.half_x + gap, theirs.half_y + ours.half_y + gap
            step.keeps_off = body, Box(theirs.dx - ours.dx, theirs.dy - ours.dy, *halves)
        return step

    def close(self) -> None:
        self._party.retreats.pop(self._number, None)

    def _decide(self, situation: Situation) -> Step | None:
        order, leg = self._order, situation.leg
        self._watch_leader(situation)
        chases = leg is not None and not leg.ends_holding
        least = self._least(situation)
        if situation.now >= self._chose_at + _RETHINKS and (place := self._move(situation, least)):
            self._place, radius = place, situation.pose.radius
            self._party.retreats[self._number] = _Retreat(
                situation.position, place, radius, situation.now
            )
            return Step(leg=Leg(spot(place), is_for_disc=True, ends_holding=True))
        within = max(self._distance, least * _BEYOND_CLEAR)
        if chases:
            assert leg is not None
            return None if leg.within == within else Step(leg=Leg(order.quarry(), within))
        outlook = situation.outlook(order.body)
        state = AgentState.ARRIVED if outlook.is_within(self._distance) else AgentState.MOVING
        if leg is not None:
            return None if situation.state is AgentState.STUCK else Step(state=state)
        is_near = outlook.is_within(within)
        if is_near or (situation.is_holding and self._should_wait(situation)):
            return Step(hold=not situation.is_holding, state=state)
        return Step(leg=Leg(order.quarry(), within), state=state)

    def _watch_leader(self, situation: Situation) -> None:
        body, around = self._order.body, situation.around
        (x, y), (from_x, from_y) = around.feet_of(body), self._leader
        dx, dy = intent_of(body)
        if from_x == math.inf:
            self._party = around.shared((_Party, id(body)), _Party)
            self._number = situation.pose.number
            contact = _contact_of(body, around.radius_of(body)) + _contact_of(
                situation.body, situation.pose.radius
            )
            self._clear, self._leader, self._moved_at = contact * _CLEAR, (x, y), -math.inf
            if self._order.distance is None:
                gap = _USUAL_GAP * situation.binding.plan.tile
                self._distance = max(contact + gap, self._clear * _BEYOND_CLEAR)
        elif math.hypot(x - from_x, y - from_y) > _SLIGHT * situation.binding.plan.tile:
            dx, dy, self._leader = x - from_x, y - from_y, (x, y)
        if length := math.hypot(dx, dy):
            self._heading, self._moved_at = (dx / length, dy / length), situation.now
            self._has_parked = False
        elif situation.now > self._moved_at + _STILL:
            self._heading = 0.0, 0.0

    def _least(self, situation: Situation) -> float:
        """Return how near the leader it may be. If told to keep closer, it does so in the open."""
        has_room = self._distance >= self._clear * _BEYOND_CLEAR
        if has_room or self._is_narrow(situation, self._leader):
            return self._clear
        return self._clear if self._is_narrow(situation, situation.position) else 0.0

    def _should_wait(self, situation: Situation) -> bool:
        """Tell whether to stay, though out of range, as coming nearer would put it in the way."""
        (x, y), (hx, hy) = self._leader, self._heading
        dx, dy = situation.position[0] - x, situation.position[1] - y
        reach = self._distance + _STEPS[-1] * situation.binding.plan.tile
        is_parked = self._has_parked and math.dist(situation.position, self._place) < self._clear
        if any(self._retreats(situation)):
            return True
        return math.hypot(dx, dy) < reach and (is_parked or dx * hx + dy * hy > 0)

    def _move(self, situation: Situation, least: float) -> Point | None:
        """Return a better place than where it is or is stepping to, if it needs one."""
        leg, here = situation.leg, situation.position
        steps = leg is not None and leg.ends_holding
        bound_for = leg.target.point if leg is not None and steps and leg.target.point else here
        if self._is_in_the_way(situation, bound_for, least):
            return self._best(situation, least, parks=False)
        stands = situation.is_holding or situation.state is AgentState.ARRIVED
        if self._has_parked or any(self._heading) or steps or not stands:
            return None
        if not situation.outlook(self._order.body).is_within(self._distance):
            return None
        self._has_parked, self._place = True, (math.inf, math.inf)
        return (
            self._best(situation, least, parks=True) if self._is_narrow(situation, here) else None
        )

    def _is_in_the_way(self, situation: Situation, place: Point, least: float) -> bool:
        if self._bars_a_retreat(situation, place):
            return True
        ahead = self._ahead(place)
        is_near = math.dist(place, self._leader) < least
        if not (is_near or 0 < ahead < self._clear + _LOOKS_AHEAD * situation.binding.plan.tile):
            return False
        return situation.binding.plan.sees(place, self._leader)

    def _retreats(self, situation: Situation) -> Iterator[_Retreat]:
        """Yield those that others who are nearer the leader are making."""
        away = math.dist(situation.position, self._leader)
        for number, retreat in self._party.retreats.items():
            is_fresh = number != self._number and situation.now < retreat.at + _RETREAT_LASTS
            if is_fresh and math.dist(retreat.start, self._leader) < away:
                yield retreat

    def _bars_a_retreat(self, situation: Situation, place: Point) -> bool:
        radius = situation.pose.radius
        return any(
            _gap(place, each.start, each.end) < radius + each.radius
            for each in self._retreats(situation)
        )

    def _ahead(self, place: Point) -> float:
        """Return how far along the leader's path a place is, or 0 if it is off that."""
        (hx, hy), dx, dy = self._heading, place[0] - self._leader[0], place[1] - self._leader[1]
        return max(dx * hx + dy * hy, 0.0) if abs(dx * hy - dy * hx) < self._clear else 0.0

    def _best(self, situation: Situation, least: float, parks: bool) -> Point | None:
        """Choose where to step. To park, only a place that is not narrow will do."""
        self._chose_at = situation.now
        best, lowest = None, math.inf
        places, tile = self._places(situation), situation.binding.plan.tile
        is_long = self._distance > self._clear + _LOOKS_AHEAD * tile
        if parks and (is_long or self._is_narrow(situation, self._leader)):
            # It may be in a corridor rather than a door, and must not go out of range to leave.
            places = (at for at in places if self._is_in_range(situation, at))
        for demerit, place in sorted((self._demerit(situation, at, least), at) for at in places):
            if demerit >= lowest:
                break
            if self._is_narrow(situation, place):
                demerit += math.inf if parks else _NARROW_PLACE
            if demerit < lowest:
                best, lowest = place, demerit
        return best

    def _demerit(self, situation: Situation, place: Point, least: float) -> float:
        tile, away = situation.binding.plan.tile, math.dist(place, self._leader)
        demerit = math.dist(place, situation.position) / tile
        if (
            away < least * _BEYOND_CLEAR
            or self._ahead(place)
            or self._bars_a_retreat(situation, place)
        ):
            demerit += _IN_THE_WAY - _FOR_EACH_TILE_AHEAD * min(away / tile, _STEPS[-1] + 1)
        return demerit + _OUT_OF_RANGE * (not self._is_in_range(situation, place))

    def _is_in_range(self, situation: Situation, place: Point) -> bool:
        is_near = math.dist(place, self._leader) <= self._distance
        return is_near and situation.binding.plan.sees(place, self._leader)

    def _places(self, situation: Situation) -> Iterator[Point]:
        """Yield places that it can walk straight to without passing through the leader."""
        binding, here = situation.binding, situation.position
        taken = situation.around.immovables(situation.pose)
        nearest = min(math.dist(here, self._leader), self._clear) / _CLEAR
        for bx, by in _BEARINGS:
            for step in _STEPS:
                point = (
                    here[0] + bx * step * binding.plan.tile,
                    here[1] + by * step * binding.plan.tile,
                )
                place = binding.step_to(here, point, situation.shape)
                if place is None:
                    break
                if _gap(self._leader, here, place) >= nearest and not is_in_any(place, taken):
                    yield place

    def _is_narrow(self, situation: Situation, place: Point) -> bool:
        """Tell whether some part of a disc there is in a gap that leaves no room to get by."""
        plan, radius = situation.binding.plan, situation.pose.radius
        reach = max(_NARROW * plan.tile, self._clear)
        for ax, ay in _AXES:
            for along in (0.0, radius, -radius):
                x, y = place[0] - ay * along, place[1] + ax * along
                ends = (x + ax * reach, y + ay * reach), (x - ax * reach, y - ay * reach)
                if plan.sees(place, (x, y)) and not any(plan.sees((x, y), end) for end in ends):
                    return True
        return False


def _gap(point: Point, start: Point, end: Point) -> float:
    """Return the distance from a point to a line between two others."""
    dx, dy, x, y = end[0] - start[0], end[1] - start[1], point[0] - start[0], point[1] - start[1]
    share = min(max((x * dx + y * dy) / (dx * dx + dy * dy or 1.0), 0.0), 1.0)
    return math.hypot(x - dx * share, y - dy * share)
