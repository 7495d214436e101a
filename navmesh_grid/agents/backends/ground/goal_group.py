"""GoalGroup: the agents of one binding that have one target, and the goals that they share."""

from __future__ import annotations

import math
from collections.abc import Container

from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.agents.bodies import BodyAdapter
from navmesh_grid.agents.orders.order import Target
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.goal import Goal

_BERTH = 1.5  # In cells; see `Goal.berth`.
_STILL = 0.2  # Seconds without a move after which a target counts as standing.
_SLIGHT = 1e-3  # In cells: a move too small to count.
_RETARGETING = 0.5  # In tiles: how far it moves, on a finer plan, before the ways to it are redone.


class GoalGroup:
    """Members are known by their numbers. The dicts are sets that keep their order.

    Attributes:
        point: Where the target is.
        goal: The goal at the target itself.
        fallbacks: By node, the goals of the members that cannot reach the target.
        off_field: The members that are not walking by the field of `goal`. Only these need looking
            at when the map or the target changes.
        listed: The target's body was in a sprite list when last seen.
        fled_from: Where the target was when the field that leads away from it was begun.
        needs_review: Something has happened that may make resting members set off again.
    """

    def __init__(self, binding: NavBinding, target: Target, point: Point) -> None:
        self.binding, self.target, self.point = binding, target, point
        self.goal = Goal(*point, -1, target.fleeing)
        self.fallbacks: dict[int, Goal] = {}
        self.members: dict[int, None] = {}
        self.off_field: dict[int, None] = {}
        self.listed = self.needs_review = False
        self._nearest: dict[int, list[int]] = {}  # By region.
        self._reviewed_at = self._planned_for = self.fled_from = point
        self._moved_at = -math.inf
        self.goal.berth = _BERTH * binding.geometry.stride
        target.describe(self.goal)
        self.place()

    @property
    def shares(self) -> bool:
        """Whether its members follow a field rather than paths of their own."""
        many = len(self.members) >= self.binding.quorum
        return many or self.target.fleeing or self.goal.field is not None

    def nearest_nodes(self, source: int) -> list[int]:
        """Return the best nodes for a fallback goal, or none if the target can be reached."""
        if self.target.fleeing:
            return []
        region = self.binding.region(source)
        if region not in self._nearest:
            self._nearest[region] = self.binding.fallbacks(source, self.goal.node, self.point)
        return self._nearest[region]

    def fallback(self, node: int) -> Goal:
        if node not in self.fallbacks:
            self.fallbacks[node] = Goal(*self.binding.plan.node_point(node), node, False)
            self.target.describe(self.fallbacks[node])
        return self.fallbacks[node]

    def forget(self, in_use: Container[Goal | None]) -> None:
        """Drop what the last edit, or the target's last move, may have made untrue."""
        self._nearest.clear()
        self.fallbacks = {node: each for node, each in self.fallbacks.items() if each in in_use}

    def place(self) -> bool:
        """Find the floor beside the target. Tell whether the routes to it must be found again."""
        goal, plan, floor = self.goal, self.binding.plan, self.binding.floor
        before = goal.node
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
        goal.node, self._planned_for = node, self.point
        return node != before or (node < 0 and self.target.body is not None)

    def measure_target(self, adapter: BodyAdapter | None) -> None:
        """Tell the mover which body the target is, given its adapter if it is in the crowd."""
        goal = self.goal
        if goal.fleeing:
            return
        goal.target_number = codes.NOBODY if adapter is None else adapter.pose.number
        goal.target_radius = self.target.radius if adapter is None else adapter.pose.radius

    def track(self, position: Point, now: float) -> bool:
        """Follow the target to a position. Tell whether the routes to it must be found again."""
        goal, geometry, changed = self.goal, self.binding.geometry, False
        if position != self.point:
            if math.dist(position, self.point) > _SLIGHT * geometry.stride:
                self._moved_at = now
            goal.x, goal.y = self.point = position
            changed = self.place()
            if math.dist(position, self._reviewed_at) > _SLIGHT * geometry.stride:
                self._reviewed_at, self.needs_review = position, True
        was_moving, goal.moving = goal.moving, now < self._moved_at + _STILL and not goal.fleeing
        # The nearest place to a target that is cut off depends on just where it has stopped.
        return changed or (was_moving and not goal.moving and bool(self.fallbacks))
