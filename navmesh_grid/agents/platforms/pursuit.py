"""Pursuit: the runners of one level that have one target, and the search that they share."""

from __future__ import annotations

import math
from collections.abc import Iterator

from navmesh_grid.agents.bodies import position_of
from navmesh_grid.agents.hit_boxes import hit_box_of
from navmesh_grid.agents.orders.order import Target
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.field import Field
from navmesh_grid.kernels.platforms.quest import Quest
from navmesh_grid.kernels.platforms.runner import Runner, first_without_way, is_any_lost
from navmesh_grid.platforms import ways
from navmesh_grid.platforms.graph import PlatformGraph

_SECONDS_PER_SLICE = 15e-6
_OVER_A_PIT = 45  # Ticks for which a quarry with nowhere to land is still sought where it last had.


class Pursuit:
    """A field is not replaced until it serves all the runners, so the farthest is never starved.

    Args:
        safe: For a threat, how far from it is safe.

    Attributes:
        listed: The target's body was in a sprite list when last seen.
    """

    def __init__(self, graph: PlatformGraph, target: Target, safe: float) -> None:
        self._graph, self.target, self._safe, self.listed = graph, target, safe, target.listed
        x, y = target.point or (math.inf, math.inf)
        self.quest = Quest(graph.level, x, y, target.body is not None, target.fleeing)
        self.runners: list[Runner] = []
        self._middle, halves = hit_box_of(target.body)
        self.quest.half_width, self.quest.half_height = (
            (halves[0], halves[-1]) if halves else (0, 0)
        )
        self._spot, self._end = platforms.NOWHERE, (x, y)  # Where its body is, or will land.
        self._planned_at: Point = (x, y)
        self._seen: Point = (x, y)  # Where its body was in the last tick that was played.
        self._is_at_rest = False
        self._layouts, self._adrift = -1, _OVER_A_PIT
        self._is_stale, self._is_searching = True, False
        self._stand_in: Iterator[bool] | None = None  # The search for one, while it is under way.

    def outdate(self) -> None:
        """Take note that the graph has changed."""
        self._is_stale, self._is_searching, self._stand_in = True, False, None

    def track(self, ticks: int) -> None:
        """Follow the target's body, which has had some ticks to move in."""
        quest, graph, body = self.quest, self._graph, self.target.body
        x, y = position_of(body, f"the {type(body).__name__} that is being chased or fled")
        layouts, is_still = graph.repairs.layouts, (x, y) == self._seen
        if is_still and self._is_at_rest and self._layouts == layouts and not self._adrift:
            return
        vx, vy = getattr(body, "velocity", (0, 0))
        if ticks or self._seen[0] == math.inf:
            dx, dy = x - self._seen[0], y - self._seen[1]
            if math.hypot(dx, dy) > ticks * graph.level.height:  # The game has put it there.
                dx = dy = 0.0
            quest.pace, self._seen, self._is_at_rest = dx / max(ticks, 1), (x, y), is_still
            if not (vx or vy):
                vx, vy = quest.pace, dy / max(ticks, 1)
        elif not (vx or vy):
            vx = quest.pace
        quest.x, quest.y, self._layouts = x, y, layouts
        quest.middle_x, quest.middle_y = x + self._middle[0], y + self._middle[1]
        has_moved = math.dist((x, y), self._planned_at) > graph.level.spacing / 2
        if quest.is_threat:
            self._is_stale, self._adrift = self._is_stale or has_moved, 0
            return
        if quest.half_height:  # Go by where the runners' own body would stand in its place.
            outline = graph.level.body
            x = quest.middle_x - (outline.left + outline.right) / 2
            y = quest.middle_y - quest.half_height - outline.bottom
        spot = graph.finder.landing(x, y, vx, min(max(vy, -graph.level.height), graph.level.jump))
        aloft = y - graph.finder.y
        quest.aloft = aloft if spot >= 0 and aloft < graph.level.rise + graph.level.height else 0.0
        self._adrift = 0 if spot >= 0 or self._spot < 0 else self._adrift + ticks
        if spot >= 0 or self._adrift == 0 or self._adrift >= _OVER_A_PIT:
            self._is_stale |= spot != self._spot or (has_moved and bool(quest.stand_ins))
            self._spot, self._end = spot, (graph.finder.x, graph.finder.y)
            if not self._is_stale:
                quest.field.end_x, quest.field.end_y = self._end

    def has_work(self, is_final: bool) -> bool:
        """Only once the graph `is_final` is a runner with no way sent as near as it can get."""
        if self._is_stale or self._is_unfinished(is_final):
            return True
        return not self.quest.field.is_done and is_any_lost(self.runners)

    def _is_unfinished(self, is_final: bool) -> bool:
        if self._stand_in is not None:
            return True
        is_spent = self.quest.field.is_done and (self.quest.is_threat or not is_final)
        return not is_spent and first_without_way(self.runners, self.quest) >= 0

    def work(self, is_final: bool) -> float:
        """Do a slice of the search. Return the seconds that it is reckoned to take."""
        quest = self.quest
        if self._is_stale and not (self._is_searching and self._is_unfinished(is_final)):
            quest.field, quest.stand_ins, self._is_stale = self._new_field(), {}, False
        if not quest.field.is_done:
            quest.field.advance(ways.SLICE, math.inf)
        else:
            self._stand_in = self._stand_in or _find_stand_in(self._graph, quest, self.runners)
            if not next(self._stand_in, False):
                self._stand_in = None
        self._is_searching = self._is_unfinished(is_final)
        return _SECONDS_PER_SLICE

    def _new_field(self) -> Field:
        quest, self._planned_at = self.quest, (self.quest.x, self.quest.y)
        if not quest.is_body:
            return ways.field_to(self._graph, (quest.x, quest.y))
        field = Field(self._graph.spots, True)
        if quest.is_threat:
            field.seed_away_from(quest.x, quest.y, self._safe)
        elif self._spot >= 0:
            field.seed(self._spot, 0.0)
            field.end_x, field.end_y = self._end
        return field


def _find_stand_in(graph: PlatformGraph, quest: Quest, runners: list[Runner]) -> Iterator[bool]:
    """Find the field that leads a runner with no way as near as it can get, yielding True."""
    spot = first_without_way(runners, quest)
    reach = ways.field_from(graph, spot, backward=False)
    while not reach.advance(ways.SLICE, math.inf):
        yield True
    stand_in = ways.field_from(graph, reach.nearest_to(quest.x, quest.y), backward=True)
    stand_in.reaches = False
    while not stand_in.advance(ways.SLICE, math.inf):
        yield True
    quest.stand_ins[graph.spots.at(spot).chain] = stand_in
