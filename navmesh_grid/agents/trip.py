"""Trip: where one agent is bound, and by what way."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from navmesh_grid.agents.binding import NavBinding
from navmesh_grid.agents.goal_group import Destination, GoalGroup
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.movers.mover import Mover
from navmesh_grid.geometry import Point
from navmesh_grid.path import Path
from navmesh_grid.queries.field import DistanceField


@dataclass(eq=False, slots=True)
class Trip:
    """The planner keeps one for each agent.

    Attributes:
        group: That of its present leg.
        destination: That of its last route, which may have been for an earlier leg.
        path: That route, unless it is the destination's field.
        reaches: Whether the destination is the target of that route's leg, and not a stand-in.
        interim: Whether that route only leads out of a wall, and another must follow.
        rested_at: Where its last route ended.
        returns: How often in this leg others have pushed it far from its goal.
    """

    member: Member
    binding: NavBinding
    group: GoalGroup | None = None
    destination: Destination | None = None
    path: Path | None = None
    reaches: bool = False
    interim: bool = False
    rested_at: Point = (0.0, 0.0)
    returns: int = 0

    @property
    def position(self) -> Point:
        pose = self.member.link.pose
        return pose.x, pose.y

    @property
    def field(self) -> DistanceField | None:
        return self.destination.field if self.destination and self.path is None else None

    def way(self) -> Path | None:
        """Return its own path, or else its field's from where it is."""
        field, cell = self.field, self.member.link.pose.cell
        if field is None:
            return self.path
        path = field.arrays.path_from(cell) if cell >= 0 else None
        if path is None:
            return None
        path = path if self.reaches else path.short_of_goal()
        return self.binding.smooth(path) if self.member.any_angle else path

    def ahead(self, mover: Mover[Any]) -> tuple[Point, ...]:
        """Return its position and the points that it has yet to walk through, if it is walking."""
        pose = self.member.link.pose
        if not mover.is_walking(pose):
            return ()
        path, passed = self.way(), 1 if self.path is None else pose.cursor
        return (self.position, *(path.points[passed:] if path else ()))
