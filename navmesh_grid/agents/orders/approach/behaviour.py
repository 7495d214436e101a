"""Claims a place by a thing, walks there and holds it."""

from __future__ import annotations

import math
from typing import Any

from navmesh_grid.agents.orders.approach.surround import (
    Choice,
    Claims,
    Outline,
    Surround,
    outline_around,
)
from navmesh_grid.agents.orders.behaviour import (
    Behaviour,
    BehaviourContext,
    Decision,
    SearchRequest,
)
from navmesh_grid.agents.orders.order import SLACK, Leg, spot
from navmesh_grid.agents.states import AgentState
from navmesh_grid.floor_plans.plan import Disc, is_in_any
from navmesh_grid.geometry import Point
from navmesh_grid.queries.jobs import Job

# In seconds.
_RETHINKS = 0.25  # Between two choices of a place, at the least.
_REMEASURES = 0.5  # Between two looks at a body's outline, which may turn or change its size.
_GIVES_UP = 2.0  # How long an agent that was pushed out of reach may take to get back.
_SHUNS = 5.0  # How long it avoids a place that it could not get to.

_TRIES = 3  # How often it tries a place before it shuns that place.
_WAITS_NEAR = 2.0  # In radii: this near its place in a waiting row, it stops.
_NEARLY = 0.5  # In radii: this near its place, it does not stop short.


class Approaching(Behaviour):
    """The thing is a fixed outline, or else a body.

    If no place in reach can be walked to, the agent heads for the thing's middle, and so ends as
    near as it can get.
    """

    def __init__(self, outline: Outline, body: Any, within: float) -> None:
        self._outline, self._body, self._within = outline, body, within
        self._claims, self._number = Claims(), -1
        self._surround: Surround | None = None
        self._measured_at = -math.inf
        # Where the body was when it was last measured, and when a place by it was last picked.
        self._measured_by = self._picked_by = (0.0, 0.0)
        self._search: SearchRequest[Choice | None] | None = None
        self._choice: Choice | None = None
        self._chose_at = self._in_reach_at = -math.inf
        self._chosen_for: object = None  # The `_circumstances` of its last choice.
        self._shunned: list[tuple[float, Disc]] = []  # Each with the time until which.
        self._is_there = self._is_in_a_row = self._is_worth_waiting = False
        self._failures = 0
        self._checked: object = None  # How things stood when it was last found to be in reach.

    def review(self, context: BehaviourContext) -> Decision | None:
        surround = self._surround or self._begin(context)
        is_due = context.now > self._measured_at + _REMEASURES
        if self._is_there and self._body is not None and is_due:
            surround = self._measure(context)
        surround.catch_up()
        self._watch_front(context)
        # The surround stays where it was made, so the agent's place is shifted to match.
        (x, y), (from_x, from_y) = self._place_of_thing(context), self._measured_by
        shift = x - from_x, y - from_y
        point = context.position[0] - shift[0], context.position[1] - shift[1]
        if self._search is not None and self._search.is_done:
            return self._set_off(context, surround)
        standing = point, surround, context.binding.revision
        may_change = context.binding.footprint.is_exclusive and surround.is_a_point
        if self._is_there and standing == self._checked and not may_change:
            return None
        if self._may_stay(context, surround, point):
            self._checked, (face_x, face_y) = standing, surround.nearest_point(point)
            return self._stay(context, (face_x + shift[0], face_y + shift[1]))
        has_moved = math.dist((x, y), self._picked_by) > SLACK * context.pose.radius
        if self._is_there:
            self._is_there, self._in_reach_at = False, context.now
            if self._choice is None and _is_by_middle(context, surround, point):
                return None  # It was restored, as near as it fits.
            return Decision(state=AgentState.MOVING, returns=not has_moved)
        if self._search is None and self._is_time_to_choose(context, has_moved):
            return self._choose(context)
        if self._choice is None:
            return self._judge_middle(context, surround, point)
        return None if self._choice.in_reach else self._wait(context, self._choice.place)

    def is_waiting(self) -> bool:
        has_no_place = self._choice is not None and not self._choice.in_reach
        return has_no_place and self._is_in_a_row and self._is_worth_waiting

    def _watch_front(self, context: BehaviourContext) -> None:
        """It is worth waiting only behind agents that are in reach, or are getting there."""
        claims = self._claims
        if self._choice is not None and self._choice.in_reach:
            moment = context.now if self._is_there else context.pose.advanced_at
            claims.advanced_at = max(claims.advanced_at, moment)
        self._is_worth_waiting = context.now < claims.advanced_at + _GIVES_UP

    def close(self) -> None:
        self._claims.release(self._number)

    def _begin(self, context: BehaviourContext) -> Surround:
        key = self._outline if self._body is None else id(self._body)
        self._claims = context.around.shared((Claims, key, context.pose.map_id), Claims)
        self._number, self._picked_by = context.pose.number, self._place_of_thing(context)
        self._is_there = context.state is AgentState.ARRIVED  # As when a game is restored.
        return self._measure(context)

    def _measure(self, context: BehaviourContext) -> Surround:
        binding, radius, shape = context.binding, context.pose.radius, context.shape
        outline, within = self._outline, self._within
        self._measured_at, self._measured_by = context.now, self._place_of_thing(context)
        if self._body is not None:
            outline = outline_around(self._body)
            if len(set(outline[0])) == 1:  # All that is known of its size is its disc.
                outline = ((self._measured_by,),)
                theirs = context.around.radius_of(self._body)
                within += binding.footprint.radius_of(theirs)
        elif self._surround is not None:
            return self._surround
        key = binding, radius, shape.half_x, shape.half_y, outline, within
        self._surround = context.around.shared(
            key, lambda: Surround(binding, shape, radius, outline, within)
        )
        return self._surround

    def _place_of_thing(self, context: BehaviourContext) -> Point:
        return (0.0, 0.0) if self._body is None else context.around.feet_of(self._body)

    def _may_stay(self, context: BehaviourContext, surround: Surround, point: Point) -> bool:
        """Tell whether it is in reach and, if it is only passing, neither hidden nor in the way."""
        radius, choice = context.pose.radius, self._choice
        slack = SLACK * radius * (1 if self._is_there else context.is_holding / 2)
        if self._is_there and context.pose.lag_for:
            return False  # Others have it on a step.
        is_unmoved = not self._is_there or (choice is not None and choice.place == point)
        is_a_point = surround.is_a_point and self._body is None
        if slack and is_unmoved and is_a_point and context.binding.footprint.is_exclusive:
            # Its walk ends as near as it fits if it touches another who holds that cell.
            slack += context.around.touch(context.pose, surround.middle, 0.0)
        if not surround.is_in_reach(point, slack):
            return False
        has_place = choice is not None and choice.in_reach
        if self._is_there or (context.is_holding and has_place):
            return True
        if choice is not None and math.dist(point, choice.place) < _NEARLY * radius:
            return False
        barred = self._claims.barred(self._number, radius)
        if barred and has_place and context.state is not AgentState.STUCK:
            return False  # In a group, stopping short would leave gaps too small for another.
        return not is_in_any(context.position, barred) and surround.is_in_view(point)

    def _stay(self, context: BehaviourContext, face: Point) -> Decision:
        settles = not context.is_holding or self._choice is None or not self._choice.in_reach
        if settles:
            self._take(context, Choice(context.position, in_reach=True))
            self._picked_by = self._place_of_thing(context)
        if self._search is not None:
            self._search.is_wanted = False
        self._is_there, self._search = True, None
        return Decision(hold=settles, state=AgentState.ARRIVED, face=face)

    def _judge_middle(
        self, context: BehaviourContext, surround: Surround, point: Point
    ) -> Decision | None:
        """A walk to the thing's middle also ends in a group round that, which is not arriving."""
        if context.state is not AgentState.ARRIVED or context.leg is None:
            return None
        if not _is_by_middle(context, surround, point):
            return Decision(hold=True, state=AgentState.MOVING)
        return Decision(face=surround.nearest_point(point))

    def _wait(self, context: BehaviourContext, place: Point) -> Decision | None:
        """Any place will do to wait in, so it stays wherever it is held up or pushed to."""
        gap = math.dist(context.position, place)
        is_held_up = context.state is AgentState.STUCK or gap < _WAITS_NEAR * context.pose.radius
        if gap == 0 or self._search is not None or not (context.is_holding or is_held_up):
            return None
        self._take(context, Choice(context.position, in_reach=False))
        return Decision(hold=True, state=AgentState.MOVING)

    def _take(self, context: BehaviourContext, choice: Choice) -> None:
        self._choice = choice
        self._claims.take(self._number, choice, context.pose.radius)
        self._is_in_a_row = self._claims.is_in_a_row(
            self._number, choice.place, context.pose.radius
        )

    def _is_time_to_choose(self, context: BehaviourContext, has_moved: bool) -> bool:
        now, choice = context.now, self._choice
        if now < self._chose_at + _RETHINKS:
            return False
        if has_moved or self._chose_at == -math.inf:
            return True
        is_news = self._chosen_for != self._circumstances(context)
        if choice is None or not choice.in_reach:
            return is_news or (context.is_holding and now > self._chose_at + _SHUNS)
        has_failed = context.is_holding and now > self._in_reach_at + _GIVES_UP
        is_stuck = context.state is AgentState.STUCK and now > self._chose_at + _GIVES_UP
        self._failures += has_failed
        if is_stuck or (has_failed and self._failures % _TRIES == 0):
            self._shunned.append((now + _SHUNS, (*choice.place, context.pose.radius)))
        return has_failed or is_stuck or (context.is_cut_off and is_news)

    def _circumstances(self, context: BehaviourContext) -> tuple[int, int, int]:
        """Return all that decides which places an agent can get to."""
        binding = context.binding
        return binding.revision, self._claims.departures, binding.region(context.pose.cell)

    def _choose(self, context: BehaviourContext) -> Decision:
        surround, pose = self._measure(context), context.pose
        self._chose_at, self._in_reach_at = context.now, -math.inf
        self._picked_by = self._measured_by
        self._chosen_for = self._circumstances(context)
        self._shunned = [each for each in self._shunned if each[0] > context.now]
        barred = [disc for _, disc in self._shunned] + context.around.immovables(pose)
        job = _claim(surround, self._claims, pose.number, context.position, pose.radius, barred)
        self._search = SearchRequest(job)
        return Decision(search=self._search)

    def _set_off(self, context: BehaviourContext, surround: Surround) -> Decision | None:
        assert self._search is not None
        before, choice, leg = self._choice, self._search.answer, context.leg
        self._choice, self._search = choice, None
        if choice is not None:
            self._take(context, choice)
        if choice == before and leg is not None and (choice or leg.target.point == surround.middle):
            return None
        if before and choice and not (before.in_reach or choice.in_reach) and context.is_holding:
            self._take(context, before)  # It is waiting already.
            return None
        target = spot(surround.middle if choice is None else choice.place)
        leg = Leg(target, is_for_disc=True, ends_holding=choice is not None)
        return Decision(leg=leg, state=AgentState.MOVING)


def _is_by_middle(context: BehaviourContext, surround: Surround, point: Point) -> bool:
    fit = context.binding.plan.nearest_fit(surround.middle, context.shape)
    return fit is not None and math.dist(fit, point) <= SLACK * context.pose.radius


def _claim(
    surround: Surround, claims: Claims, number: int, start: Point, radius: float, barred: list[Disc]
) -> Job[Choice | None]:
    """The planner does one job at a time, so each sees the claims of those before it."""
    choice = yield from surround.choose(start, barred + claims.barred(number, radius))
    if choice is None:
        claims.release(number)
    else:
        claims.take(number, choice, radius)
    return choice
