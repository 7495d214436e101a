"""GoalGroup: the agents of one binding that have one target, and what they share."""

from __future__ import annotations

import math
from collections.abc import Container

from navmesh_grid.agents.binding import NavBinding
from navmesh_grid.agents.bodies import BodyAdapter
from navmesh_grid.agents.orders.order import Target
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.locomotion.goal import NOBODY, Goal
from navmesh_grid.queries.fields.field import DistanceField

_STILL = 0.2  # Seconds without a move after which a target counts as standing.
_SLIGHT = 1e-3  # In cells: a move too small to count.
_RETARGETING = 0.5  # In tiles: how far it moves, on a finer plan, before the ways to it are redone.


class Destination:
    """A goal, with its node and the field that leads there once one is needed.

    Attributes:
        shown: That field on the navigator's cells, once the game has asked for it.
        lengths: By node, the length of the field's way and where it ends, for those asked about.
    """

    __slots__ = ("field", "goal", "lengths", "node", "shown")

    def __init__(self, point: Point, node: int, fleeing: bool = False) -> None:
        self.goal, self.node = Goal(point[0], point[1], fleeing), node
        self.field: DistanceField | None = None
        self.shown: DistanceField | None = None
        self.lengths: dict[int, tuple[float, Point]] | None = None


class GoalGroup:
    """Members are known by their numbers. The dicts are sets that keep their order.

    Attributes:
        point: Where the target is.
        main: The destination that is the target itself. Its node is -1 if that is in a wall.
        fallbacks: By node, where those go who cannot reach it.
        loners: The members that are not walking by the main field. Only they need looking at
            when the map or the target changes.
        listed: The target's body was in a sprite list when last seen.
        fled_from: Where the target was when the field that leads away from it was begun.
        stirred: Something has happened that may make those at rest set off again.
    """

    __slots__ = (
        "_moved_at",
        "_nearest",
        "_planned_for",
        "_stirred_at",
        "binding",
        "fallbacks",
        "fled_from",
        "listed",
        "loners",
        "main",
        "members",
        "point",
        "stirred",
        "target",
    )

    def __init__(self, binding: NavBinding, target: Target, point: Point) -> None:
        self.binding, self.target, self.point = binding, target, point
        self.main = Destination(point, -1, target.fleeing)
        self.fallbacks: dict[int, Destination] = {}
        self.members: dict[int, None] = {}
        self.loners: dict[int, None] = {}
        self.listed = self.stirred = False
        self._nearest: dict[int, list[int]] = {}  # By region.
        self._stirred_at = self._planned_for = self.fled_from = point
        self._moved_at = -math.inf
        target.describe(self.main.goal)
        self.place()

    @property
    def shares(self) -> bool:
        """Whether its members follow a field rather than paths of their own."""
        many = len(self.members) >= self.binding.quorum
        return many or self.target.fleeing or self.main.field is not None

    def nearest_nodes(self, source: int) -> list[int]:
        """Return the best nodes to make do with from an open one, or none if there is a way."""
        if self.target.fleeing:
            return []
        region = self.binding.region(source)
        if region not in self._nearest:
            self._nearest[region] = self.binding.fallbacks(source, self.main.node, self.point)
        return self._nearest[region]

    def fallback(self, node: int) -> Destination:
        if node not in self.fallbacks:
            self.fallbacks[node] = Destination(self.binding.plan.node_point(node), node)
            self.target.describe(self.fallbacks[node].goal)
        return self.fallbacks[node]

    def forget(self, in_use: Container[Destination | None]) -> None:
        """Drop what the last edit, or the target's last move, may have made untrue."""
        self._nearest.clear()
        self.fallbacks = {node: each for node, each in self.fallbacks.items() if each in in_use}

    def place(self) -> bool:
        """Find the floor beside the target. Tell whether the ways to it need redoing."""
        main, plan, floor = self.main, self.binding.plan, self.binding.floor
        goal, before = main.goal, main.node
        node = floor.locate(*self.point)
        goal.near_x, goal.near_y, goal.visible_from_edge = *self.point, False
        if not goal.fleeing and not (plan.is_cellular and floor.is_open(node)):
            near = plan.nearest_fit(self.point, plan.largest)
            node = -1 if near is None else floor.locate(*near)
            goal.near_x, goal.near_y = near or self.point
            goal.visible_from_edge = plan.is_cellular and near is not None
        if not plan.is_cellular and min(node, before) >= 0 and floor.is_open(before):
            near_before = math.dist(self.point, self._planned_for) < _RETARGETING * plan.tile
            if near_before and floor.sees(before, *plan.node_point(before), *self.point):
                return False
        main.node, self._planned_for = node, self.point
        return node != before or (node < 0 and self.target.body is not None)

    def measure_target(self, adapter: BodyAdapter | None) -> None:
        """Tell the mover which body the target is, given its link if it is in the crowd."""
        goal = self.main.goal
        if goal.fleeing:
            return
        goal.target_number = NOBODY if adapter is None else adapter.pose.number
        goal.target_radius = self.target.radius if adapter is None else adapter.pose.radius

    def track(self, position: Point, now: float) -> bool:
        """Follow the target's body to a position. Tell whether the ways to it need redoing."""
        goal, geometry, changed = self.main.goal, self.binding.geometry, False
        if position != self.point:
            if math.dist(position, self.point) > _SLIGHT * geometry.stride:
                self._moved_at = now
            goal.x, goal.y = self.point = position
            changed = self.place()
            if math.dist(position, self._stirred_at) > _SLIGHT * geometry.stride:
                self._stirred_at, self.stirred = position, True
        goal.moving = now < self._moved_at + _STILL and not goal.fleeing
        return changed
