"""Chases a leader, except to step out of its way or out of a door."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from navmesh_grid.agents.hit_boxes import Box, box_round, half_sides
from navmesh_grid.agents.orders.follow.places import STEPS, gap_to_line, is_narrow, places_round
from navmesh_grid.agents.orders.order import BodyOrder, Leg, spot
from navmesh_grid.agents.orders.tactic import Situation, Step, Tactic
from navmesh_grid.agents.states import AgentState
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.crowd.pose import Pose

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
_IN_FILE = 1.1  # Of two companions' radii: it waits for one that is this close ahead of it.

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
    """One leader's companions, by number. Those farther from it clear the retreats of the rest."""

    def __init__(self) -> None:
        self.poses: dict[int, Pose] = {}
        self.retreats: dict[int, _Retreat] = {}


class Companion(Tactic):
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
        self._box = Box(0.0, 0.0, 0.0, 0.0)
        self._place: Point = _NOWHERE  # The last that it chose to step to.
        self._has_parked = False  # It has looked for a good place since the leader last moved.
        self._keeps_back = False  # It stands out of range, so as not to be in the way.

    def review(self, situation: Situation) -> Step | None:
        self._keeps_back = False
        if self._number < 0:
            self._begin(situation)
        self._watch_leader(situation)
        is_measured = situation.now >= self._measured_at + _REMEASURES and self._measure(situation)
        step = self._make_way(situation) or self._keep_up(situation)
        if is_measured:
            # A physics engine would throw a leader out of any body that overlapped it.
            step = step or Step()
            step.keeps_off = self._order.body, self._box
        return step

    def is_waiting(self) -> bool:
        return self._keeps_back

    def close(self) -> None:
        self._party.poses.pop(self._number, None)
        self._party.retreats.pop(self._number, None)

    def _begin(self, situation: Situation) -> None:
        body, around, pose = self._order.body, situation.around, situation.pose
        self._party, self._number = around.shared((_Party, id(body)), _Party), pose.number
        self._party.poses[pose.number], self._leader = pose, around.feet_of(body)
        contact = _contact_of(body, around.radius_of(body)) + _contact_of(
            situation.body, pose.radius
        )
        self._clear = contact * _CLEAR
        usual = max(contact + _USUAL_GAP * situation.binding.plan.tile, self._clear * _BEYOND_CLEAR)
        self._distance = usual if self._given is None else self._given

    def _measure(self, situation: Situation) -> bool:
        """Work out the box, and tell whether both have a size."""
        self._measured_at, gap = situation.now, _SLIGHT * situation.binding.plan.tile
        theirs = box_round(self._order.body, self._leader)
        ours = box_round(situation.body, situation.position)
        if theirs.half_x and ours.half_x and not situation.binding.is_tile_locked:
            halves = theirs.half_x + ours.half_x + gap, theirs.half_y + ours.half_y + gap
            self._box = Box(theirs.dx - ours.dx, theirs.dy - ours.dy, *halves)
        return self._box.half_x > 0

    def _watch_leader(self, situation: Situation) -> None:
        (x, y), (from_x, from_y) = situation.around.feet_of(self._order.body), self._leader
        length = math.hypot(x - from_x, y - from_y)
        if length > _SLIGHT * situation.binding.plan.tile:
            self._leader, self._heading = (x, y), ((x - from_x) / length, (y - from_y) / length)
            self._moved_at, self._has_parked = situation.now, False
        elif situation.now > self._moved_at + _STILL:
            self._heading = 0.0, 0.0

    def _make_way(self, situation: Situation) -> Step | None:
        """Set off for a better place if it needs one, unless it must wait for another to."""
        is_stepping = situation.leg is not None and situation.leg.ends_holding
        place = (
            self._better_place(situation) if situation.now >= self._chose_at + _RETHINKS else None
        )
        if place is None and not is_stepping:
            return None
        self._place, here = place or self._place, situation.position
        retreat = _Retreat(here, self._place, situation.pose.radius, situation.now)
        self._party.retreats[self._number] = retreat
        if self._is_held_up(retreat):
            # Pushing on would wedge them in a bend.
            return Step(hold=not situation.is_holding, state=self._state(situation))
        return place and Step(leg=Leg(spot(place), is_for_disc=True, ends_holding=True))

    def _keep_up(self, situation: Situation) -> Step | None:
        leg, touch = situation.leg, self._touch()
        within = max(self._distance, self._least(situation) * _BEYOND_CLEAR, touch)
        if leg is not None and leg.ends_holding:
            is_stuck = situation.state is AgentState.STUCK
            return None if is_stuck else Step(state=self._state(situation))
        if leg is not None and leg.within == within:
            return None
        if leg is not None:
            return Step(leg=Leg(self._order.quarry(), within, touch=touch))
        is_near = situation.outlook(self._order.body).is_within(within)
        self._keeps_back = not is_near and situation.is_holding and self._should_wait(situation)
        if is_near or self._keeps_back:
            return Step(hold=not situation.is_holding, state=self._state(situation))
        return Step(leg=Leg(self._order.quarry(), within, touch=touch), state=AgentState.MOVING)

    def _state(self, situation: Situation) -> AgentState:
        outlook = situation.outlook(self._order.body)
        is_there = outlook.is_within(max(self._distance, self._touch()))
        return AgentState.ARRIVED if is_there else AgentState.MOVING

    def _touch(self) -> float:
        return math.hypot(self._box.half_x, self._box.half_y) * _BEYOND_TOUCH

    def _least(self, situation: Situation) -> float:
        """Return how near the leader it may be. If told to keep closer, it does so in the open."""
        has_room = self._distance >= self._clear * _BEYOND_CLEAR
        places = self._leader, situation.position
        return self._clear * (
            has_room or any(is_narrow(situation, at, self._clear) for at in places)
        )

    def _should_wait(self, situation: Situation) -> bool:
        """Tell whether to stay, though out of range, as coming nearer would put it in the way."""
        if any(self._retreats(situation)):
            return True
        (x, y), (hx, hy), here = self._leader, self._heading, situation.position
        dx, dy = here[0] - x, here[1] - y
        is_near = math.hypot(dx, dy) < self._distance + STEPS[-1] * situation.binding.plan.tile
        is_parked = self._has_parked and math.dist(here, self._place) < self._clear
        return is_near and (is_parked or dx * hx + dy * hy > 0)

    def _better_place(self, situation: Situation) -> Point | None:
        leg, here, least = situation.leg, situation.position, self._least(situation)
        is_stepping = leg is not None and leg.ends_holding
        if self._is_in_the_way(situation, self._place if is_stepping else here, least):
            return self._best(situation, least, parks=False)
        stands = situation.is_holding or situation.state is AgentState.ARRIVED
        if self._has_parked or any(self._heading) or is_stepping or not stands:
            return None
        if self._state(situation) is not AgentState.ARRIVED:
            return None
        self._has_parked, self._place = True, _NOWHERE
        in_a_door = is_narrow(situation, here, self._clear)
        return self._best(situation, least, parks=True) if in_a_door else None

    def _is_in_the_way(self, situation: Situation, place: Point, least: float) -> bool:
        if self._bars_a_retreat(situation, place) or self._touches(place):
            return True
        plan = situation.binding.plan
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

    def _retreats(self, situation: Situation) -> Iterator[_Retreat]:
        """Yield those that others who are nearer the leader are making."""
        away = math.dist(situation.position, self._leader)
        for number, retreat in self._party.retreats.items():
            is_fresh = number != self._number and situation.now < retreat.at + _RETREAT_LASTS
            if is_fresh and math.dist(retreat.start, self._leader) < away:
                yield retreat

    def _bars_a_retreat(self, situation: Situation, place: Point) -> bool:
        return any(
            gap_to_line(place, each.start, each.end) < situation.pose.radius + each.radius
            for each in self._retreats(situation)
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

    def _best(self, situation: Situation, least: float, parks: bool) -> Point | None:
        """Choose where to step. To park, only a place that is not narrow will do."""
        self._chose_at, best, lowest = situation.now, None, math.inf
        berth = min(math.dist(situation.position, self._leader), self._clear) / _CLEAR
        places = places_round(situation, self._leader, berth)
        is_long = self._distance > self._clear + _LOOKS_AHEAD * situation.binding.plan.tile
        if parks and (is_long or is_narrow(situation, self._leader, self._clear)):
            # It may be in a corridor rather than a door, and must not go out of range to leave.
            places = (at for at in places if self._is_in_range(situation, at))
        for demerit, place in sorted((self._demerit(situation, at, least), at) for at in places):
            if demerit >= lowest:
                break
            if is_narrow(situation, place, self._clear):
                demerit += math.inf if parks else _NARROW_PLACE
            if demerit < lowest:
                best, lowest = place, demerit
        return best

    def _demerit(self, situation: Situation, place: Point, least: float) -> float:
        tile, away = situation.binding.plan.tile, math.dist(place, self._leader)
        demerit = math.dist(place, situation.position) / tile
        is_near = away < least * _BEYOND_CLEAR or self._touches(place)
        if is_near or self._ahead(place) or self._bars_a_retreat(situation, place):
            demerit += _IN_THE_WAY - _FOR_EACH_TILE_AHEAD * min(away / tile, STEPS[-1] + 1)
        return demerit + _OUT_OF_RANGE * (not self._is_in_range(situation, place))

    def _is_in_range(self, situation: Situation, place: Point) -> bool:
        is_near = math.dist(place, self._leader) <= self._distance
        return is_near and situation.binding.plan.sees(place, self._leader)


def _contact_of(body: Any, radius: float) -> float:
    """Return how far from its middle a body may touch another, as a box does with its corner."""
    halves = half_sides(body)
    return max(math.hypot(halves[0], halves[-1]), radius) if halves else radius
