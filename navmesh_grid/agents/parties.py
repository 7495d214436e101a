"""Parties: the agents of one navigator that have one goal, and what they share."""

from __future__ import annotations

import math
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

from navmesh_grid.agents.site import Site
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.walkers import Goal
from navmesh_grid.queries.field import DistanceField
from navmesh_grid.queries.requests import FieldRequest

if TYPE_CHECKING:
    from navmesh_grid.agents.agent import Agent

_LOOKS_BEYOND = 4  # To tell a dead end from a way out, a flight is planned well past safety.
_STILL = 0.2  # Seconds without a move after which a target counts as standing.


class Destination:
    """A goal, with its cell and the field that leads there once one is needed."""

    __slots__ = ("cell", "field", "goal")

    def __init__(self, point: Point, cell: int, fleeing: bool = False) -> None:
        self.goal, self.cell = Goal(point[0], point[1], fleeing), cell
        self.field: DistanceField | None = None


class Party:
    """Agents bound for a fixed point.

    Attributes:
        main: The goal itself.
        stand_ins: By cell, where those go who cannot reach it.
        loners: The members that are not walking by the main field. Only they need looking at
            when the map or the goal changes.
    """

    def __init__(self, key: Hashable, site: Site, point: Point, fleeing: bool = False) -> None:
        self.key, self.site, self.point = key, site, point
        self.main = Destination(point, site.floor.locate(*point), fleeing)
        self.stand_ins: dict[int, Destination] = {}
        self.members: dict[Agent, None] = {}
        self.loners: dict[Agent, None] = {}
        self._nearest: dict[int, list[int]] = {}

    @property
    def shares(self) -> bool:
        """Whether its members follow a field rather than paths of their own."""
        return len(self.members) >= self.site.quorum or self.main.field is not None

    def nearest_cells(self, source: int) -> list[int]:
        """Return the best cells to make do with from an open cell, or none if there is a way."""
        return self.site.stand_ins(source, self.main.cell, self.point, self._nearest)

    def request_field(self, destination: Destination) -> FieldRequest:
        return self.site.nav.request_field([self.site.cell(destination.cell)])

    def stand_in(self, cell: int) -> Destination:
        if cell not in self.stand_ins:
            self.stand_ins[cell] = Destination(self.site.center(cell), cell)
        return self.stand_ins[cell]

    def forget(self) -> None:
        """Drop what the last edit, or the goal's last move, may have made untrue."""
        self._nearest.clear()
        if self.stand_ins:
            used = {agent._destination for agent in self.loners}
            self.stand_ins = {cell: each for cell, each in self.stand_ins.items() if each in used}


class Pursuit(Party):
    """Agents after a body or, given a `safe_distance`, running from it.

    Attributes:
        thinned: A member has left, so those who settled behind it may get nearer.
        listed: The body was in a sprite list when last seen.
    """

    def __init__(
        self, key: Hashable, site: Site, body: Any, point: Point, safe_distance: float | None
    ) -> None:
        super().__init__(key, site, point, safe_distance is not None)
        self.body, self._safe_distance, self.thinned = body, safe_distance or 0.0, False
        self.listed = False
        self._seen: Point | None = None
        self._stirred, self._moved_at = point, -math.inf
        self.track(point, -math.inf)

    @property
    def shares(self) -> bool:
        return self.main.goal.fleeing or super().shares

    def nearest_cells(self, source: int) -> list[int]:
        return [] if self.main.goal.fleeing else super().nearest_cells(source)

    def request_field(self, destination: Destination) -> FieldRequest:
        if not destination.goal.fleeing:
            return super().request_field(destination)
        nav, cell = self.site.nav, self.site.cell(destination.cell)
        reach = _LOOKS_BEYOND * (self._safe_distance / self.site.floor.stride + 1)
        return nav.request_field([cell], max_cost=reach * max(nav.cost_at(cell), 1), flee=True)

    def look_again(self) -> None:
        """After an edit, another open cell may be the nearest to a body that stands in a wall."""
        self._seen = None

    def track(self, position: Point, clock: float) -> bool:
        """Follow the body to a position. Tell whether the goal has changed cell."""
        goal, before = self.main.goal, self.main.cell
        if position != self._seen:
            self._seen = position
            point = self.site.nav.nearest_open_point(position) or position
            if math.dist(point, self.point) > 1e-3 * self.site.floor.stride:
                self._moved_at = clock
            goal.x, goal.y = self.point = point
            self.main.cell = self.site.floor.locate(*point)
        goal.moving = clock < self._moved_at + _STILL and not goal.fleeing
        return self.main.cell != before

    def is_stirred(self) -> bool:
        """Tell, once, that the members at rest should think about setting off again."""
        if not self.thinned and math.dist(self.point, self._stirred) < self.site.floor.room / 4:
            return False
        self._stirred, self.thinned = self.point, False
        return True
