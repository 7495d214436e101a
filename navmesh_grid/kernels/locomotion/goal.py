"""Where some bodies are going."""

from __future__ import annotations

from typing import Any

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.locomotion.ring import Ring
from navmesh_grid.kernels.search.descent import Descent

NOBODY = -1


class Goal:
    """A point, and the field that leads there if they share one. The planner keeps it up to date.

    Attributes:
        fleeing: The field leads away from the point, and wherever it ends will do.
        safe: How far away a fleer is safe.
        hopeless: The least cost in its field from which no safe place can be reached.
        near_x: With `near_y`, a place on the floor beside the point, if it is not on the floor.
        visible_from_edge: The point is in view from there. A wide unit's floor would say that it is in a wall.
        zone: Anywhere this near (`zone_x`, `zone_y`) will do, if it is above 0.
        is_exact: A tile-locked body must get to its very cell, even if others have stopped there.
        ring: If the point is a body's, the places round it.
        moving: Whoever catches up with it keeps pace instead of settling.
        target_number: The `Pose.number` of the body that stands at the point, or `NOBODY`.
        target_radius: That body's radius.
        field: Whatever holds the `descent`. A new field is a new object.
        area: The sum of the squared radii of those who have arrived here and not been sent on.
            The mover keeps it, in the goal that `pool` returns.
        count: How many they are.
    """

    descent: Descent

    def __init__(self, x: float, y: float, fleeing: bool) -> None:
        self.x, self.y, self.fleeing, self.moving = x, y, fleeing, False
        self.target_number, self.target_radius, self.area = NOBODY, 0.0, 0.0
        self.near_x, self.near_y, self.visible_from_edge, self.count = x, y, False, 0
        self.safe, self.hopeless, self.is_exact = 0.0, INF, False
        self.zone = self.zone_x = self.zone_y = 0.0
        self.ring: Ring = None  # type: ignore[assignment]
        self.field: Any = None
        self.host: Goal = None  # type: ignore[assignment]

    def set_field(self, field: Any) -> None:
        self.field, self.descent, self.hopeless = field, field.descent, field.hopeless

    def cost_from(self, cell: int) -> float:
        return self.descent.cost(cell)

    def following(self, cell: int) -> int:
        return self.descent.following(cell)

    def pool(self) -> Goal:
        """Return the goal that keeps the count for this one."""
        goal = self
        while goal.host is not None:
            goal = goal.host
        return goal

    def share_with(self, other: Goal) -> None:
        """Count two as one: bodies of different sizes have a goal each for the same point."""
        ours, theirs = self.pool(), other.pool()
        if ours is not theirs:
            ours.host = theirs
            theirs.area, theirs.count = theirs.area + ours.area, theirs.count + ours.count
