"""GroundAgent: where one top-down agent is going, and by what route."""

from __future__ import annotations

import math
from dataclasses import dataclass

from navmesh_grid.agents.backends.ground.goal_group import GoalGroup
from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.agents.bindings.corner_tree import CornerTree, TautWay
from navmesh_grid.agents.bindings.straight_runs import straight_run
from navmesh_grid.agents.bodies import BodyAdapter
from navmesh_grid.agents.member import Member
from navmesh_grid.floor_plans.body_path import way_onto_floor
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.locomotion.ground_pose import GroundPose
from navmesh_grid.kernels.locomotion.targets.goal import Goal
from navmesh_grid.kernels.locomotion.targets.range import Range
from navmesh_grid.path import Path, with_points, with_reached
from navmesh_grid.queries.fields.field import DistanceField
from navmesh_grid.strict import internals


@dataclass(eq=False, slots=True)
class GroundAgent:
    """The planner keeps one of these for each top-down agent.

    Attributes:
        shape: Its body, as the binding's floor meets it.
        group: The group of its present leg. Between legs, the group of its walk home.
        goal: The goal of its last route, which may have been for an earlier leg.
        path: That route, unless the agent follows the goal's field.
        range: How near the target the agent must get. It is set with the leg's first route.
        reaches: `goal` is the leg's target, and not a fallback goal.
        is_escaping: The route only leads out of a wall, and another route must follow.
        has_detoured: It has gone round other bodies in this leg, so its new routes allow for them.
        detoured_at: When the agent last took a detour.
        routed_at: When it was last given a route, or None while it waits for its first.
        is_refitted: Its options have changed since then, which has cost it that route.
    """

    member: Member
    pose: GroundPose
    binding: NavBinding
    shape: Shape
    group: GoalGroup | None = None
    goal: Goal | None = None
    path: Path | None = None
    range: Range | None = None
    reaches: bool = False
    is_escaping: bool = False
    has_detoured: bool = False
    detoured_at: float = 0.0
    routed_at: float | None = None
    is_refitted: bool = False
    _shown: tuple[object, Path | None] = None, None  # The key and result of `shown_path`.

    @property
    def position(self) -> Point:
        return self.pose.x, self.pose.y

    @property
    def adapter(self) -> BodyAdapter:
        return self.member.adapter

    def run_end(self, start: Point, way: Point, most: float, front: float) -> Point:
        """As `Traveller.run_end`. From inside a wall, the run is the way out."""
        if way_out := way_onto_floor(self.binding.plan, self.shape, start):
            return way_out[-1]
        overhang = max(front - self.pose.radius, 0.0) * (not self.shape.boxy)
        return straight_run(self.binding, self.shape, start, way, most, overhang)[-1]

    def place_on_lift(self, share: float) -> None:
        """As `Traveller.place_on_lift`. A top-down map has no lifts."""

    @property
    def field(self) -> DistanceField | None:
        return self.goal.field if self.goal and self.path is None else None

    def shown_field(self) -> DistanceField | None:
        """Return its field on the navigator's cells."""
        if self.field is None or self.goal is None:
            return None
        shown: DistanceField = self.goal.shown_field or self.binding.plan.show(self.field)
        self.goal.shown_field = shown
        return shown

    def route_points(self) -> tuple[Point, ...]:
        """As `points_ahead`, but safe to steer by: the game's questions cannot change it."""
        if self.field is None:
            return self.points_ahead()
        path = self._along_field(self.member.options.walks_at_any_angle)
        return self._ahead_of(path.points[1:] if path else ())

    def shown_path(self) -> Path | None:
        """Return its own path, or else its field's path from where it is."""
        if self.field is None:
            return self.path
        key = self.field, self.pose.cell, self.reaches, self.binding.revision
        if key != self._shown[0]:
            path = self._along_field(any_angle=False)
            if path and self.member.options.walks_at_any_angle and (way := self._taut_way()):
                path = with_points(path, *way, True)
            self._shown = key, path
        return self._shown[1]

    def points_ahead(self) -> tuple[Point, ...]:
        """Return its position and the points that it has yet to walk through, if it is walking."""
        if self.field is None or not self.pose.is_walking():
            return self._ahead_of(self.path.points[self.pose.cursor :] if self.path else ())
        way = self._taut_way() if self.member.options.walks_at_any_angle else self.shown_path()
        return self._ahead_of(way.points[1:] if way else ())

    def _ahead_of(self, points: tuple[Point, ...]) -> tuple[Point, ...]:
        """Put its position before some points, unless it is making for a place of its own."""
        if not self.pose.is_walking():
            return ()
        place = self.pose.place_ahead()
        if place and not (self.path and self.path.points[-1] == place):
            return self.position, place
        return self.position, *points

    def _taut_way(self) -> TautWay | None:
        goal, node = self.goal, self.pose.cell
        if goal is None or not self.pose.floor.is_open(node) or goal.cost_from(node) == math.inf:
            return None
        if goal.corners is None:
            goal.corners = CornerTree(self.binding.plan)
        way: TautWay = goal.corners.way_from(goal, node)
        return way

    def _along_field(self, any_angle: bool) -> Path | None:
        field, node = self.field, self.pose.cell
        nodes = field and self.pose.floor.is_open(node) and internals(field).path_from(node)
        if not nodes:
            return None
        return self.binding.along_field(with_reached(nodes, self.reaches), self.shape, any_angle)
