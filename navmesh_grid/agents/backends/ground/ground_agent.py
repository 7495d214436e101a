"""GroundAgent: where one agent is bound, and by what way."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

from navmesh_grid.agents.backends.ground.goal_group import Destination, GoalGroup
from navmesh_grid.agents.backends.ground.mover import Mover
from navmesh_grid.agents.binding import NavBinding
from navmesh_grid.agents.member import Member
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.path import Path
from navmesh_grid.queries.fields.field import DistanceField

_SLIGHT = 1e-3  # In `Floor.room`: an overlap with a wall too small to step away from.


@dataclass(eq=False, slots=True)
class GroundAgent:
    """The planner keeps one for each agent.

    Attributes:
        shape: Its body, as the binding's floor meets it.
        group: That of its present leg or, between legs, of its walk home.
        destination: That of its last way, which may have been for an earlier leg.
        path: That way, unless it is the destination's field.
        reaches: Whether the destination is the target of that way's leg, and not a fallback goal.
        interim: Whether that way only leads out of a wall, and another must follow.
        minds_bodies: It has gone round other bodies in this leg, and so looks before going back.
        detoured_at: When it last did.
        routed_at: When it was last given a way, or None while it waits for its first.
    """

    member: Member
    binding: NavBinding
    shape: Shape
    group: GoalGroup | None = None
    destination: Destination | None = None
    path: Path | None = None
    reaches: bool = False
    interim: bool = False
    minds_bodies: bool = False
    detoured_at: float = 0.0
    routed_at: float | None = None

    @property
    def position(self) -> Point:
        pose = self.member.adapter.pose
        return pose.x, pose.y

    @property
    def field(self) -> DistanceField | None:
        return self.destination.field if self.destination and self.path is None else None

    def is_clear_of_walls(self) -> bool:
        """Tell whether it may stay where it is, rather than have to walk out from under a door."""
        floor, pose = self.binding.floor, self.member.adapter.pose
        if not (floor.is_open(pose.cell) and floor.fit(pose.x, pose.y, self.shape)):
            return False
        return math.dist((floor.fit_x, floor.fit_y), self.position) < _SLIGHT * floor.room

    def shown_field(self) -> DistanceField | None:
        """Return its field on the navigator's cells."""
        field, destination = self.field, self.destination
        if field is None or destination is None:
            return None
        destination.shown = destination.shown or self.binding.plan.show(field)
        return destination.shown

    def way(self) -> Path | None:
        """Return its own path, or else its field's from where it is."""
        field, node = self.field, self.member.adapter.pose.cell
        if field is None:
            return self.path
        nodes = field.arrays.path_from(node) if self.binding.floor.is_open(node) else None
        if nodes is None:
            return None
        any_angle = self.member.options.walks_at_any_angle
        return self.binding.along_field(nodes.reaching(self.reaches), self.shape, any_angle)

    def ahead(self, mover: Mover[Any]) -> tuple[Point, ...]:
        """Return its position and the points that it has yet to walk through, if it is walking."""
        pose = self.member.adapter.pose
        if not mover.is_walking(pose):
            return ()
        path, passed = self.way(), 1 if self.path is None else pose.cursor
        return (self.position, *(path.points[passed:] if path else ()))
