"""PlatformGoalGroup: the runners that have one target, and the search that they share."""

from __future__ import annotations

import math
from collections.abc import Iterator

from navmesh_grid.agents.backends.platformer.lift_places import LiftPlace
from navmesh_grid.agents.bodies import position_of
from navmesh_grid.agents.hit_boxes import hit_box_of, hull_round, load_hit_box, signature_of
from navmesh_grid.agents.orders.order import Target
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.locomotion.targets.hit_box import HitBox
from navmesh_grid.kernels.platforms.field import Field
from navmesh_grid.kernels.platforms.running.goal import PlatformGoal
from navmesh_grid.kernels.platforms.running.runner import Runner, first_without_way, is_any_lost
from navmesh_grid.platforms import ways
from navmesh_grid.platforms.graph import PlatformGraph

_SECONDS_PER_SLICE = 15e-6
_HOP = 3.0  # In runners' heights: how high a target may hop, even if runners cannot jump so high.
_OVER_A_PIT = 45  # Ticks for which a target over a pit is still sought at its last landing spot.


class PlatformGoalGroup:
    """A field is not replaced until it serves all the runners, so the farthest is never starved.

    Args:
        margin: The safe distance from a threat, or the gap to leave by a thing, or else None.

    Attributes:
        listed: The target's body was in a sprite list when last seen.
    """

    def __init__(self, graph: PlatformGraph, target: Target, margin: float | None) -> None:
        self._graph, self.target, self._margin = graph, target, margin
        self.key, self.listed = (target.key, margin), target.listed
        (x, y), box = target.point or (math.inf, math.inf), None
        if target.body is not None:
            box = HitBox(x, y, *hit_box_of(target.body)[0])
        elif target.hulls:
            box = HitBox(x, y, 0.0, 0.0)
            box.reshape(list(target.hulls), None, False)
        outline = graph.level.body
        hull = hull_round(zip(outline.xs, outline.ys, strict=True))
        self.goal = PlatformGoal(graph.level, hull, box, target.fleeing)
        self.goal.x, self.goal.y, self.goal.is_turn = x, y, target.follows_map
        self.goal.subject = hash(target.key) if target.body is None else id(target.body)
        if isinstance(target, LiftPlace):
            self.goal.lift, self.goal.share = target.lift, target.share
        self.runners: list[Runner] = []
        self._signature: object = None  # Of its body's hit box, when that was last measured.
        self._spot, self._end = platforms.NOWHERE, (x, y)  # Where its body is, or will land.
        self._planned_at: Point = (x, y)
        self._seen: Point = (x, y)  # Where its body was in the last tick that was played.
        self._is_at_rest, self._was_still = target.body is None, True
        self._layouts, self._adrift = -1, _OVER_A_PIT
        self._is_stale, self._is_searching = True, False
        self._fallback: Iterator[bool] | None = None  # The search for a fallback field, if running.
        if target.body is not None:
            self.track(0)

    def outdate(self) -> None:
        """Take note that the graph has changed."""
        self._is_stale, self._is_searching, self._fallback = True, False, None

    def track(self, ticks: int) -> None:
        """Follow the target's body, which has had some ticks to move in."""
        goal, graph, body = self.goal, self._graph, self.target.body
        x, y = position_of(body, f"the {type(body).__name__} that is being chased or fled")
        if (signature := signature_of(body)) != self._signature:
            self._signature, self._is_at_rest = signature, False
            load_hit_box(goal.body, body, None)
        layouts, is_still = graph.repairs.layouts, (x, y) == self._seen
        if is_still and self._is_at_rest and self._layouts == layouts and not self._adrift:
            return
        vx, vy = getattr(body, "velocity", (0, 0))
        if ticks or self._seen[0] == math.inf:
            dx, dy = x - self._seen[0], y - self._seen[1]
            if math.hypot(dx, dy) > ticks * graph.level.height:  # The game has put it there.
                dx = dy = 0.0
            goal.pace, self._seen = dx / max(ticks, 1), (x, y)
            # At the top of a jump, a body is still for one tick.
            self._is_at_rest, self._was_still = is_still and self._was_still, is_still
            if not (vx or vy):
                vx, vy = goal.pace, dy / max(ticks, 1)
        elif not (vx or vy):
            vx = goal.pace
        goal.x, goal.y, self._layouts = x, y, layouts
        box = goal.body
        box.move_to(x + box.anchor_x, y + box.anchor_y)
        has_moved = math.dist((x, y), self._planned_at) > graph.level.spacing / 2
        if goal.is_threat:
            self._is_stale, self._adrift = self._is_stale or has_moved, 0
            return
        level, (feet_x, feet_y) = graph.level, (x, y)
        if hull := box.bounds:  # Go by where the runners' own body would stand in its place.
            feet_x = box.x + (hull.left + hull.right - level.body.left - level.body.right) / 2
            feet_y = box.y + hull.bottom - level.body.bottom
        vy = min(max(vy, -level.height), max(level.jump, level.height))
        spot, highest = (
            graph.finder.landing(feet_x, feet_y, vx, vy),
            max(level.rise, _HOP * level.height),
        )
        aloft = feet_y - graph.finder.y
        will_land = spot >= 0 and not self._is_at_rest  # A body that hovers never comes down.
        goal.aloft = aloft if will_land and aloft < highest + level.height else 0.0
        self._adrift = 0 if spot >= 0 or self._spot < 0 else self._adrift + ticks
        if spot >= 0 or self._adrift == 0 or self._adrift >= _OVER_A_PIT:
            self._is_stale |= spot != self._spot or (has_moved and bool(goal.fallbacks))
            self._spot, self._end = spot, (graph.finder.x, graph.finder.y)
            if not self._is_stale:
                goal.field.end_x, goal.field.end_y = self._end
        if not self._is_stale:
            has_shifted = goal.field.has_sides and (x, y) != self._planned_at
            self._is_stale = has_shifted or goal.field.has_sides != self._is_still_thing

    @property
    def _is_still_thing(self) -> bool:
        """A moving thing is chased like a body, since routes to its sides would be out of date."""
        return self.target.has_sides and self._is_at_rest

    def has_work(self, is_final: bool) -> bool:
        """A runner with no route is sent to a fallback goal only once the graph `is_final`."""
        if self._is_stale or self._is_unfinished(is_final):
            return True
        return not self.goal.field.is_done and is_any_lost(self.runners)

    def _is_unfinished(self, is_final: bool) -> bool:
        if self._fallback is not None:
            return True
        is_spent = self.goal.field.is_done and (self.goal.is_threat or not is_final)
        return not is_spent and first_without_way(self.runners, self.goal) >= 0

    def work(self, is_final: bool) -> float:
        """Do a slice of the search. Return the seconds that it is reckoned to take."""
        goal = self.goal
        if self._is_stale and not (self._is_searching and self._is_unfinished(is_final)):
            goal.field, goal.fallbacks, self._is_stale = self._new_field(), {}, False
        if not goal.field.is_done:
            goal.field.advance(ways.SLICE, math.inf)
        else:
            self._fallback = self._fallback or _find_fallback(self._graph, goal, self.runners)
            if not next(self._fallback, False):
                self._fallback = None
        self._is_searching = self._is_unfinished(is_final)
        return _SECONDS_PER_SLICE

    def _new_field(self) -> Field:
        goal, self._planned_at = self.goal, (self.goal.x, self.goal.y)
        if not (goal.is_body or self.target.is_shut or goal.lift):
            return ways.field_to(self._graph, (goal.x, goal.y))
        field = Field(self._graph.spots, True)
        if isinstance(self.target, LiftPlace):
            for ride in self.target.rides():
                field.seed(ride, 0.0)
        elif goal.is_threat:
            field.seed_away_from(
                [(goal.x, goal.y), *self.target.other_threats], self._margin or 0.0
            )
        elif self._is_still_thing:
            goal.seed_sides(field, self._graph.finder.pilot, self._margin or 0.0)
        elif self._spot >= 0:
            field.seed(self._spot, 0.0)
            field.end_x, field.end_y = self._end
        return field


def _find_fallback(
    graph: PlatformGraph, goal: PlatformGoal, runners: list[Runner]
) -> Iterator[bool]:
    """Find the field that leads a runner with no route as near as it can get, yielding True."""
    spot = first_without_way(runners, goal)
    reach = ways.field_from(graph, spot, backward=False)
    while not reach.advance(ways.SLICE, math.inf):
        yield True
    fallback = ways.field_from(graph, reach.nearest_to(goal.x, goal.y), backward=True)
    fallback.reaches = False
    while not fallback.advance(ways.SLICE, math.inf):
        yield True
    goal.fallbacks[graph.spots.at(spot).chain] = fallback
