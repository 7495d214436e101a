"""Goal: the point that some top-down bodies are going to."""

from __future__ import annotations

from typing import Any

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.ring import Ring
from navmesh_grid.kernels.search.descent import Descent


class Goal:
    """A point on one floor, and the field that leads there. The planner keeps it up to date.

    Attributes:
        node: The floor's node at the point or beside it, or -1 if the point is deep in a wall.
        near_x: With `near_y`, the point itself, or else the nearest place on the floor.
        visible_from_edge: The point can be seen from that place. A wide unit's floor would wrongly
            say that the point is in a wall.
        fleeing: The field leads away from the point, and wherever the field ends will do.
        safe: How far from the point a fleer is safe.
        berth: A fleer does not make way to a place that is nearer the point than this.
        hopeless: The least cost in the field from which no safe place can be reached.
        zone: If this is above 0, anywhere this near (`zone_x`, `zone_y`) will do.
        is_exact: A tile-locked body must get to this very cell, even if others have stopped there.
        moving: The point is moving, so a body that catches up keeps pace and does not settle.
        target_number: The `Pose.number` of the body at the point, or `codes.NOBODY`.
        target_radius: The radius of that body.
        ring: If the point is a body's, the places round it.
        field: The ``DistanceField`` that the bodies share, or None. A new field is a new object.
        shown_field: That field on the navigator's cells, once the game has asked for it.
        lengths: By node, how long the field's path is and where it ends, once asked for.
        count: How many bodies have arrived here. Only the goal that `pool` returns keeps count.
        area: The sum of their squared radii.
    """

    descent: Descent

    def __init__(self, x: float, y: float, node: int, fleeing: bool) -> None:
        self.x, self.y, self.near_x, self.near_y, self.node = x, y, x, y, node
        self.fleeing, self.safe, self.berth, self.hopeless = fleeing, 0.0, 0.0, INF
        self.moving = self.visible_from_edge = self.is_exact = False
        self.target_number, self.target_radius = codes.NOBODY, 0.0
        self.count, self.area = 0, 0.0
        self.zone = self.zone_x = self.zone_y = 0.0
        self.ring: Ring = None  # type: ignore[assignment]
        self.host: Goal = None  # type: ignore[assignment]
        self.field: Any = None
        self.shown_field: Any = None
        self.lengths: Any = None

    def set_field(self, field: Any, descent: Descent, hopeless: float) -> None:
        self.field, self.shown_field, self.lengths = field, None, {}
        self.descent, self.hopeless = descent, hopeless

    def cost_from(self, cell: int) -> float:
        return self.descent.cost(cell)

    def following(self, cell: int) -> int:
        """Return the field's next node: 0 at its end, and ``~node`` beyond a link."""
        return self.descent.following(cell)

    def pool(self) -> Goal:
        """Return the goal that counts the arrivals at this goal."""
        goal = self
        while goal.host is not None:
            goal = goal.host
        return goal

    def count_arrival(self, radius: float, change: int) -> None:
        """Count a body that has arrived, if `change` is 1, or that has been sent on, if -1."""
        pool = self.pool()
        pool.area, pool.count = max(pool.area + change * radius * radius, 0.0), pool.count + change
        if self.ring is not None and change < 0:
            self.ring.note_departure()

    def share_with(self, other: Goal) -> None:
        """Count two goals as one. Bodies of each size have their own goal for the same point."""
        ours, theirs = self.pool(), other.pool()
        if ours is not theirs:
            ours.host = theirs
            theirs.area, theirs.count = theirs.area + ours.area, theirs.count + ours.count
