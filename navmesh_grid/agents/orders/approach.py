"""Walking up to a thing, on whichever side is cheapest to reach."""

from __future__ import annotations

import math
import reprlib
from dataclasses import dataclass
from typing import Any

from navmesh_grid.agents.hit_boxes import outline_of
from navmesh_grid.agents.orders.order import SLACK, BodyOrder, Leg, Order, spot
from navmesh_grid.agents.orders.record import Data, Names, Record, Setting, lists_of
from navmesh_grid.agents.orders.surround import Choice, Claims, Outline, Surround
from navmesh_grid.agents.orders.tactic import Errand, Situation, Step, Tactic, TacticalOrder
from navmesh_grid.agents.states import AgentState
from navmesh_grid.checks import MAX_MEASURE, as_number, as_point
from navmesh_grid.errors import InvalidTypeError, InvalidValueError
from navmesh_grid.floor_plans.plan import Disc, is_in_any
from navmesh_grid.geometry import Geometry, Point
from navmesh_grid.grid import Obstacle
from navmesh_grid.queries.jobs import Job
from navmesh_grid.tiled import MapObject

_RETHINKS = 0.25  # Seconds between two choices of a place, at the least.
_GIVES_UP = 2.0  # Seconds for which one that was pushed out of reach may take to get back.
_TRIES = 3  # At one place.
_SHUNS = 5.0  # Seconds for which it avoids a place that it could not get to.
_WAITS_NEAR = 2.0  # In radii: this near its place in a waiting row, it stops.
_NEARLY = 0.5  # In radii: this near its place, it does not stop short.


@dataclass(frozen=True, slots=True)
class Approach(TacticalOrder):
    """For a thing that stays where it is."""

    kind = "approach"

    outline: Outline
    within: float

    def __post_init__(self) -> None:
        farthest = max(abs(each) for part in self.outline for point in part for each in point)
        as_number(farthest, "the farthest coordinate of the thing to approach", 0, MAX_MEASURE)

    def save(self, names: Names) -> Data:
        return {"body": None, "outline": list(map(lists_of, self.outline)), "within": self.within}

    @staticmethod
    def load(saved: Record, setting: Setting) -> Order:
        if saved.has("body"):
            return ApproachBody(setting.body_named(saved.text("body")), saved.number("within"))
        parts = saved.items("outline", 1)
        outline = tuple(parts.points(index, 1) for index in range(len(parts)))
        return Approach(outline, saved.number("within"))

    def tactic(self) -> Tactic:
        return _Approaching(self)


@dataclass(frozen=True, slots=True)
class ApproachBody(BodyOrder, TacticalOrder):
    kind, needs_name = Approach.kind, False

    within: float

    @property
    def outline(self) -> Outline:
        points = outline_of(self.body)
        return ((*points, points[0]),)

    def save(self, names: Names) -> Data:
        """A sprite that has no name, such as a chest, is saved as the outline that it now has."""
        if self.identity not in names:
            return Approach(self.outline, self.within).save(names)
        return {"body": names[self.identity], "outline": None, "within": self.within}

    def tactic(self) -> Tactic:
        return _Approaching(self)

    def is_finished(self, arrived: bool) -> bool:
        return arrived


def approach(thing: Any, within: float, geometry: Geometry) -> Order:
    """Check the arguments of `Agent.approach`, for an agent on a grid of some geometry."""
    within = as_number(within, "within", 0, MAX_MEASURE)
    if isinstance(thing, MapObject):
        closing = thing.points[:1] if thing.shape != "polyline" else ()
        return Approach(((*thing.points, *closing),), within)
    if isinstance(thing, Obstacle):
        if not thing.cells:
            raise InvalidValueError("the obstacle covers no cell, so there is nothing to approach.")
        corners = (*geometry.outline, geometry.outline[0])
        centers = map(geometry.center_of, thing.cells)
        return Approach(
            tuple(tuple((x + dx, y + dy) for dx, dy in corners) for x, y in centers), within
        )
    if hasattr(thing, "position"):
        return ApproachBody(thing, within)
    if not hasattr(thing, "__len__") or len(thing) != 2:
        raise InvalidTypeError(
            f"thing is {reprlib.repr(thing)}; give a sprite, an Obstacle, one of grid.objects or "
            "a world point."
        )
    return Approach(((as_point(thing, "thing"),),), within)


class _Approaching(Tactic):
    """Claims a place, walks there and holds it. With none to be had, it goes as near as it can."""

    def __init__(self, order: Approach | ApproachBody) -> None:
        self._order, self._number = order, -1
        self._claims = Claims()
        self._surround: Surround | None = None
        self._seen_at: Point = (0.0, 0.0)  # Where a body was when that was made.
        self._chosen_by: Point = (0.0, 0.0)  # And when the agent last chose a place, or took one.
        self._errand: Errand[Choice | None] | None = None
        self._choice: Choice | None = None
        self._chose_at = self._in_reach_at = -math.inf
        self._chosen_for = (-1, -1)  # The binding's revision, and the departures from the claims.
        self._shunned: list[tuple[float, Disc]] = []  # Each with the time until which.
        self._is_there, self._failures = False, 0
        self._checked = (math.inf, math.inf)  # The last point that was found to be in reach.

    def review(self, situation: Situation) -> Step | None:
        surround = self._surround or self._begin(situation)
        if surround.revision != situation.binding.revision:
            surround = self._survey(situation)
        shift = self._shift(situation)
        point = situation.position[0] - shift[0], situation.position[1] - shift[1]
        if self._errand is not None and self._errand.is_done:
            return self._set_off(situation, surround)
        if self._is_there and point == self._checked:
            return None
        if self._may_stay(situation, surround, point):
            return self._stay(situation, surround, point, shift)
        was_there, self._is_there = self._is_there, False
        has_moved = (
            math.dist(self._place_of_thing(situation), self._chosen_by)
            > SLACK * situation.pose.radius
        )
        if was_there:
            self._in_reach_at = situation.now
            return Step(state=AgentState.MOVING, returns=not has_moved)
        if self._errand is None and self._is_time_to_choose(situation, has_moved):
            return self._choose(situation)
        if self._choice is None and situation.state is AgentState.ARRIVED and situation.leg:
            # It has walked to the thing's middle, or as near as it fits, unless others are there.
            fit = situation.binding.plan.nearest_fit(surround.middle, situation.shape)
            if fit is None or math.dist(fit, point) > SLACK * situation.pose.radius:
                return Step(hold=True, state=AgentState.MOVING)
            return Step(face=surround.nearest_point(point))
        if self._choice is not None and not self._choice.in_reach:
            return self._wait(situation, self._choice.place)
        return None

    def _wait(self, situation: Situation, place: Point) -> Step | None:
        """Any place will do to wait in, so it fights for none."""
        gap, radius = math.dist(situation.position, place), situation.pose.radius
        is_held_up = situation.state is AgentState.STUCK or gap < _WAITS_NEAR * radius
        if gap == 0 or not (situation.is_holding or is_held_up):
            return None
        self._choice = Choice(situation.position, in_reach=False)
        self._claims.take(self._number, self._choice, radius)
        return Step(hold=True, state=AgentState.MOVING)

    def close(self) -> None:
        self._claims.release(self._number, for_good=True)

    def _begin(self, situation: Situation) -> Surround:
        order, self._number = self._order, situation.pose.number
        key = order.identity if isinstance(order, ApproachBody) else order.outline
        self._claims = situation.around.shared((Claims, key), Claims)
        return self._survey(situation)

    def _survey(self, situation: Situation) -> Surround:
        order, binding, radius = self._order, situation.binding, situation.pose.radius
        outline, within = order.outline, order.within
        if isinstance(order, ApproachBody):
            self._seen_at = situation.around.feet_of(order.body)
            if len(set(outline[0])) == 1:  # All that is known of its size is its disc.
                outline, within = (
                    ((self._seen_at,),),
                    within + situation.around.radius_of(order.body),
                )
        shape = situation.shape
        key = binding, binding.revision, radius, shape.half_x, shape.half_y, outline, within
        self._surround = situation.around.shared(
            key, lambda: Surround(binding, shape, radius, outline, within)
        )
        self._checked = math.inf, math.inf
        return self._surround

    def _shift(self, situation: Situation) -> Point:
        """Return how far the thing has moved since it was surveyed."""
        x, y = self._place_of_thing(situation)
        return x - self._seen_at[0], y - self._seen_at[1]

    def _place_of_thing(self, situation: Situation) -> Point:
        order = self._order
        return (
            situation.around.feet_of(order.body) if isinstance(order, ApproachBody) else (0.0, 0.0)
        )

    def _may_stay(self, situation: Situation, surround: Surround, point: Point) -> bool:
        """Tell whether it is in reach and, if it is only passing, neither hidden nor in the way."""
        radius, choice = situation.pose.radius, self._choice
        slack = SLACK * radius / (1 if self._is_there else 2)
        if not surround.is_in_reach(point, slack if situation.is_holding else 0.0):
            return False
        if self._is_there or (situation.is_holding and choice is not None and choice.in_reach):
            return True
        if choice is not None and math.dist(point, choice.place) < _NEARLY * radius:
            return False
        barred = self._claims.barred(self._number, radius)
        if (
            barred
            and choice is not None
            and choice.in_reach
            and situation.state is not AgentState.STUCK
        ):
            return False  # In a group, stopping short would leave gaps too small for another.
        return not is_in_any(situation.position, barred) and surround.is_in_view(point)

    def _stay(self, situation: Situation, surround: Surround, point: Point, shift: Point) -> Step:
        settles = not situation.is_holding or self._choice is None or not self._choice.in_reach
        if settles:
            self._choice = Choice(situation.position, in_reach=True)
            self._claims.take(self._number, self._choice, situation.pose.radius)
            self._chosen_by = self._place_of_thing(situation)
        self._is_there, self._checked, self._errand = True, point, None
        x, y = surround.nearest_point(point)
        face = x + shift[0], y + shift[1]
        return Step(hold=settles, state=AgentState.ARRIVED, face=face)

    def _is_time_to_choose(self, situation: Situation, has_moved: bool) -> bool:
        now, choice = situation.now, self._choice
        if now < self._chose_at + _RETHINKS:
            return False
        if has_moved or self._chose_at == -math.inf:
            return True
        is_news = self._chosen_for != (situation.binding.revision, self._claims.departures)
        if choice is None or not choice.in_reach:
            return is_news or (situation.is_holding and now > self._chose_at + _SHUNS)
        has_failed = situation.is_holding and now > self._in_reach_at + _GIVES_UP
        if has_failed or situation.state is AgentState.STUCK:
            if now < self._chose_at + _GIVES_UP and not has_failed:
                return False
            self._failures += 1
            if self._failures % _TRIES and has_failed:
                return True  # Its place is still its own, and most likely it will choose it again.
            self._shunned.append((now + _SHUNS, (*choice.place, situation.pose.radius)))
            return True
        return situation.is_cut_off and is_news

    def _choose(self, situation: Situation) -> Step:
        surround, pose = self._survey(situation), situation.pose
        self._chose_at, self._in_reach_at = situation.now, -math.inf
        self._chosen_by = self._seen_at
        self._chosen_for = situation.binding.revision, self._claims.departures
        self._shunned = [each for each in self._shunned if each[0] > situation.now]
        barred = [disc for _, disc in self._shunned] + situation.around.immovables(pose)
        self._errand = Errand(
            _claim(surround, self._claims, pose.number, situation.position, pose.radius, barred)
        )
        return Step(errand=self._errand)

    def _set_off(self, situation: Situation, surround: Surround) -> Step | None:
        assert self._errand is not None
        before, choice, self._errand = self._choice, self._errand.answer, None
        self._choice, leg = choice, situation.leg
        if choice is None:
            is_same = before is None and leg is not None and leg.target.point == surround.middle
            return (
                None
                if is_same
                else Step(leg=Leg(spot(surround.middle), is_for_disc=True), state=AgentState.MOVING)
            )
        if choice == before and leg is not None:
            return None
        if before and not (before.in_reach or choice.in_reach) and situation.is_holding:
            self._choice = before  # It is waiting already.
            self._claims.take(self._number, before, situation.pose.radius)
            return None
        return Step(
            leg=Leg(spot(choice.place), is_for_disc=True, ends_holding=True),
            state=AgentState.MOVING,
        )


def _claim(
    surround: Surround, claims: Claims, number: int, start: Point, radius: float, barred: list[Disc]
) -> Job[Choice | None]:
    """The planner does one job at a time, so each sees the claims of those before it."""
    choice = yield from surround.choose(start, barred + claims.barred(number, radius))
    if choice is None:
        claims.release(number, for_good=True)
    else:
        claims.take(number, choice, radius)
    return choice
