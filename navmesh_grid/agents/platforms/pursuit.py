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
from navmesh_grid.kernels.platforms.runner import Runner, first_without_way
from navmesh_grid.platforms import ways
from navmesh_grid.platforms.graph import PlatformGraph

_SECONDS_PER_SLICE = 25e-6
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
        self._layouts, self._adrift = -1, _OVER_A_PIT
        self._is_stale, self._is_searching = True, False
        self._search: Iterator[None] = iter(())

    def outdate(self) -> None:
        """Take note that the graph has changed."""
        self._is_stale, self._is_searching = True, False

    def track(self, ticks: int) -> None:
        """Follow the target's body, which has had some ticks to move in."""
        quest, graph, body = self.quest, self._graph, self.target.body
        x, y = position_of(body, f"the {type(body).__name__} that is being chased or fled")
        if (x, y) == (quest.x, quest.y) and self._layouts == graph.layouts and not self._adrift:
            return
        vx, vy = getattr(body, "velocity", (0, 0))
        if not (vx or vy) and ticks and quest.x < math.inf:
            vx, vy = (x - quest.x) / ticks, (y - quest.y) / ticks
        quest.x, quest.y, self._layouts = x, y, graph.layouts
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
        self._adrift = 0 if spot >= 0 or self._spot < 0 else self._adrift + ticks
        if spot >= 0 or self._adrift == 0 or self._adrift >= _OVER_A_PIT:
            self._is_stale |= spot != self._spot or (has_moved and bool(quest.stand_ins))
            self._spot, self._end = spot, (graph.finder.x, graph.finder.y)
            if not self._is_stale:
                quest.field.end_x, quest.field.end_y = self._end

    @property
    def has_work(self) -> bool:
        if self._is_stale or self._is_searching:
            return True
        is_spent = self.quest.is_threat and self.quest.field.is_done
        return not is_spent and first_without_way(self.runners, self.quest) >= 0

    def work(self) -> float:
        """Do a slice of the search. Return the seconds that it is reckoned to take."""
        if not self._is_searching:
            if self._is_stale:
                self.quest.field, self.quest.stand_ins = self._new_field(), {}
            self._search, self._is_stale = _serve_all(self._graph, self.quest, self.runners), False
        self._is_searching = next(self._search, True) is None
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


def _serve_all(graph: PlatformGraph, quest: Quest, runners: list[Runner]) -> Iterator[None]:
    """Search until each runner has a way: to the target or, failing that, as near as it can get."""
    while (spot := first_without_way(runners, quest)) >= 0:
        if not quest.field.is_done:
            quest.field.advance(ways.SLICE, math.inf)
        elif quest.is_threat:
            return
        else:
            reach = ways.field_from(graph, spot, backward=False)
            while not reach.advance(ways.SLICE, math.inf):
                yield
            stand_in = ways.field_from(graph, reach.nearest_to(quest.x, quest.y), backward=True)
            stand_in.reaches = False
            while not stand_in.advance(ways.SLICE, math.inf):
                yield
            quest.stand_ins[graph.spots.at(spot).chain] = stand_in
        yield
