"""GoalGroup: the agents of one navigator that have one target, and what they share."""

from __future__ import annotations

import math
from collections.abc import Container

from navmesh_grid.agents.binding import NavBinding
from navmesh_grid.agents.orders.order import Target
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.crowd.goal import Goal
from navmesh_grid.queries.field import DistanceField

_STILL = 0.2  # Seconds without a move after which a target counts as standing.
_SLIGHT = 1e-3  # In cells: a move too small to count.
_STIRRING = 0.25  # In `Geometry.room`: how far a target moves before those at rest look again.


class Destination:
    """A goal, with its cell and the field that leads there once one is needed."""

    __slots__ = ("cell", "field", "goal")

    def __init__(self, point: Point, cell: int, fleeing: bool = False) -> None:
        self.goal, self.cell = Goal(point[0], point[1], fleeing), cell
        self.field: DistanceField | None = None


class GoalGroup:
    """Members are known by their numbers. The dicts are sets that keep their order.

    Attributes:
        point: Where the target is or, for a body in a wall, the nearest place to stand.
        main: The destination that is the target itself.
        stand_ins: By cell, where those go who cannot reach it.
        loners: The members that are not walking by the main field. Only they need looking at
            when the map or the target changes.
        listed: The target's body was in a sprite list when last seen.
        stirred: Something has happened that may make those at rest set off again.
    """

    __slots__ = (
        "_moved_at",
        "_nearest",
        "_seen",
        "_stirred_at",
        "binding",
        "listed",
        "loners",
        "main",
        "members",
        "point",
        "stand_ins",
        "stirred",
        "target",
    )

    def __init__(self, binding: NavBinding, target: Target, point: Point) -> None:
        self.binding, self.target, self.point = binding, target, point
        self.main = Destination(point, binding.cell_at(point), target.fleeing)
        self.stand_ins: dict[int, Destination] = {}
        self.members: dict[int, None] = {}
        self.loners: dict[int, None] = {}
        self.listed = self.stirred = False
        self._nearest: dict[int, list[int]] = {}  # By region.
        self._seen: Point | None = None
        self._stirred_at, self._moved_at = point, -math.inf
        if target.body is not None:
            self.track(point, -math.inf)

    @property
    def shares(self) -> bool:
        """Whether its members follow a field rather than paths of their own."""
        many = len(self.members) >= self.binding.quorum
        return many or self.target.fleeing or self.main.field is not None

    def nearest_cells(self, source: int) -> list[int]:
        """Return the best cells to make do with from an open cell, or none if there is a way."""
        if self.target.fleeing:
            return []
        region = self.binding.region(source)
        if region not in self._nearest:
            self._nearest[region] = self.binding.stand_ins(source, self.main.cell, self.point)
        return self._nearest[region]

    def stand_in(self, cell: int) -> Destination:
        if cell not in self.stand_ins:
            self.stand_ins[cell] = Destination(self.binding.unit.center(cell), cell)
        return self.stand_ins[cell]

    def forget(self, in_use: Container[Destination | None]) -> None:
        """Drop what the last edit, or the target's last move, may have made untrue."""
        self._nearest.clear()
        self.stand_ins = {cell: each for cell, each in self.stand_ins.items() if each in in_use}

    def look_again(self) -> None:
        """After an edit, another open cell may be the nearest to a body that stands in a wall."""
        self._seen = None

    def track(self, position: Point, now: float) -> bool:
        """Follow the target's body to a position. Tell whether the goal has changed cell."""
        goal, before, geometry = self.main.goal, self.main.cell, self.binding.geometry
        if position != self._seen:
            self._seen = position
            point = self.binding.open_point_near(position) or position
            if math.dist(point, self.point) > _SLIGHT * geometry.stride:
                self._moved_at = now
            goal.x, goal.y = self.point = point
            self.main.cell = self.binding.cell_at(point)
            if math.dist(point, self._stirred_at) >= _STIRRING * geometry.room:
                self._stirred_at, self.stirred = point, True
        goal.moving = now < self._moved_at + _STILL and not goal.fleeing
        return self.main.cell != before
