"""GoalGroup: the agents of one binding that have one target, and the goals that they share."""

from __future__ import annotations

import math
from collections.abc import Container

from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.agents.bodies import BodyAdapter
from navmesh_grid.agents.hit_boxes import disc_box, hit_box_of
from navmesh_grid.agents.orders.order import Target
from navmesh_grid.agents.roster import Roster
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.ground_pose import GroundPose
from navmesh_grid.kernels.locomotion.targets.goal import Goal
from navmesh_grid.kernels.locomotion.targets.slots import Slots
from navmesh_grid.queries.fields.filling import EXPANSIONS_PER_PATH
from navmesh_grid.strict import internals

QUORUM = 8  # How many agents with one goal make a field cheaper than a path for each.
_BERTH = 1.5  # In cells; see `Goal.berth`.
_STILL = 0.2  # Seconds without a move after which a target counts as standing.
_SLIGHT = 1e-3  # In cells: a move too small to count.
_RETARGETING = 0.5  # In tiles: how far a target moves on an outline plan before routes are redone.


class Pursuit:
    """What all the groups that go after one body or thing have in common.

    Attributes:
        stand_ins: By the class of target, an adapter that reads a body outside the crowd.
    """

    def __init__(self) -> None:
        self.slots = Slots()
        self.stand_ins: dict[type, BodyAdapter] = {}


class GoalGroup:
    """The group's dicts of members are keyed by `Member.number`.

    Attributes:
        point: Where the target is.
        goal: The goal at the target itself.
        fallbacks: By node, the goals of the members that cannot reach the target.
        off_field: The poses of the members that are not walking by the field of `goal`. Only these
            need looking at when the map or the target changes.
        listed: The target's body was in a sprite list when last seen.
        strays: How many members have needed a route from beyond the field since it was made.
        fled_from: Where the target was when the field that leads away from it was begun.
        needs_review: Something has happened that may make resting members set off again.
    """

    def __init__(
        self, binding: NavBinding, target: Target, point: Point, pursuit: Pursuit | None
    ) -> None:
        self.binding, self.target, self.point, self._pursuit = binding, target, point, pursuit
        self.goal = Goal(*point, -1, target.fleeing)
        self.fallbacks: dict[int, Goal] = {}
        self.members: dict[int, GroundPose] = {}
        self.off_field: dict[int, GroundPose] = {}
        self.listed = self.needs_review = False
        self.strays = 0
        self._nearest: dict[int, list[int]] = {}  # By region.
        self._reviewed_at = self._planned_for = self.fled_from = point
        self._moved_at = -math.inf
        self.goal.berth = _BERTH * binding.geometry.stride
        if pursuit is not None:
            # Those who flee a body are no part of the pack that goes after it.
            self.goal.slots = Slots() if target.fleeing else pursuit.slots
            self.goal.is_body = target.body is not None
            self.goal.body = disc_box(point, (0.0, 0.0), 0.0)  # Until a body is first read.
        target.describe(self.goal)
        self.place()

    @property
    def shares(self) -> bool:
        """Whether its members follow a field rather than paths of their own."""
        many = len(self.members) >= QUORUM
        return many or self.target.fleeing or self.goal.field is not None

    def nodes_bound_for(self, goal: Goal) -> list[int]:
        """Return the nodes of the members that are going to a goal, or have yet to be given one."""
        others = {self.goal, *self.fallbacks.values()} - {goal}
        return [pose.cell for pose in self.members.values() if not (others and pose.goal in others)]

    def has_outgrown(self, goal: Goal) -> bool:
        """Tell whether paths for the `strays` have taken longer than a goal's field did."""
        return bool(self.strays * EXPANSIONS_PER_PATH > internals(goal.field).expanded)

    def nearest_nodes(self, source: int) -> list[int]:
        """Return the best nodes for a fallback goal, or none if the target can be reached."""
        if self.target.fleeing:
            return []
        region = self.binding.region(source)
        if region not in self._nearest:
            reached = (end for end in self.target.ends if self.binding.joins(source, end))
            node = next(reached, self.goal.node)
            self._nearest[region] = self.binding.fallbacks(source, node, self.point)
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
        before, has_new_ends = goal.node, self.target.survey(self.binding, goal)
        goal.has_many_ends = goal.fleeing or bool(self.target.ends)
        if self.target.ends:
            goal.node, (goal.near_x, goal.near_y) = next(iter(self.target.ends.items()))
            goal.visible_from_edge = False
            return has_new_ends
        before = -1 if has_new_ends else before
        node = floor.locate(*self.point)
        goal.near_x, goal.near_y = self.point
        goal.visible_from_edge = goal.is_in_wall = False
        if not goal.fleeing and not (plan.is_cellular and floor.is_open(node)):
            near = plan.nearest_fit(self.point, plan.largest)
            node = -1 if near is None else floor.locate(*near)
            goal.near_x, goal.near_y = near or self.point
            goal.visible_from_edge = plan.is_cellular and near is not None
            if goal.is_body and near != self.point and not goal.visible_from_edge:
                # A point on a wall's very outline is outside the wall, but cannot be seen.
                is_on_outline = near is not None and not plan.sees(near, self.point)
                goal.is_in_wall = is_on_outline or plan.is_in_wall(self.point)
        if not plan.is_cellular and min(node, before) >= 0 and floor.is_open(before):
            near_before = math.dist(self.point, self._planned_for) < _RETARGETING * plan.tile
            if near_before and floor.sees(before, *plan.node_point(before), *self.point):
                return False
        goal.node, self._planned_for = node, self.point
        return node != before or (node < 0 and self.target.body is not None)

    def track(self, roster: Roster, now: float) -> bool:
        """Follow the target's body. Tell whether the routes to it must be found again."""
        goal, stride, adapter = self.goal, self.binding.geometry.stride, self._adapter(roster)
        is_in_crowd = adapter.pose.number != codes.NOBODY
        position = roster.feet_of(adapter.body) if is_in_crowd else adapter.feet()
        box, revision = adapter.measure(), goal.body.revision
        is_first, is_reshaped = box is not goal.body, box.revision != revision
        goal.body = box
        box.follow(*position, now)
        if not goal.fleeing:
            goal.target_number = adapter.pose.number
            if isinstance(adapter.pose, GroundPose):
                adapter.pose.pursued, goal.target_size = box, adapter.pose.size
        if math.dist(position, self._reviewed_at) > _SLIGHT * stride:
            self._reviewed_at, self.needs_review = position, True
            self._moved_at = self._moved_at if is_first else now
        if adapter.pose.lag_for > 0:  # Its pose is already at the end of its step or link.
            self._moved_at = now
        was_moving, goal.moving = goal.moving, now < self._moved_at + _STILL and not goal.fleeing
        has_stopped = was_moving and not goal.moving
        if position == self.point and not (has_stopped or is_first or is_reshaped):
            return False
        goal.asked_x, goal.asked_y = goal.x, goal.y = self.point = position
        # The nearest place to a target that is cut off depends on just where it has stopped.
        return self.place() or (has_stopped and bool(self.fallbacks))

    def _adapter(self, roster: Roster) -> BodyAdapter:
        body, pursuit = self.target.body, self._pursuit
        assert pursuit is not None
        if adapter := roster.adapter_of(body):
            return adapter
        if (adapter := pursuit.stand_ins.get(type(self.target))) is None:
            middle, halves = hit_box_of(body)
            name = f"the {type(body).__name__} that is being chased or fled"
            feet = (0.0, 0.0) if self.binding.footprint.is_exclusive else middle
            adapter = BodyAdapter(body, name, codes.NOBODY, min(halves, default=0.0), feet)
            adapter.disc = None if self.target.has_sides else adapter.disc
            pursuit.stand_ins[type(self.target)] = adapter
        return adapter
