"""Goal: the point that some top-down bodies are going to."""

from __future__ import annotations

from typing import Any

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.targets.hit_box import HitBox
from navmesh_grid.kernels.locomotion.targets.slots import Slots
from navmesh_grid.kernels.search.descent import Descent


class Goal:
    """A point on one floor, and the field that leads there. The planner keeps it up to date.

    Attributes:
        node: The floor's node at the point or beside it, or -1 if the point is deep in a wall.
        near_x: With `near_y`, the point itself, or else the nearest place on the floor.
        visible_from_edge: The point can be seen from that place. A wide unit's floor would wrongly
            say that the point is in a wall.
        is_in_wall: A body's middle is in a wall or off the map, so at most a part of it shows.
        asked_x: With `asked_y`, the point as the game gave it, whatever a body's hit box.
        fleeing: The field leads away from the point.
        has_many_ends: Any end of a route will do, as when fleeing or going to a side of a thing.
        berth: A fleer does not make way to a place that is nearer the point than this.
        hopeless: The least cost in the field from which no safe place can be reached.
        is_exact: The goal is a door, so a body must get right to it, even if others stop there.
        moving: The point is moving, so a body that catches up keeps pace and does not settle.
        target_number: The `Pose.number` of the body at the point, or `codes.NOBODY`.
        target_size: That body's `GroundPose.size`.
        is_body: The target is a body, which others may not walk into.
        body: The hit box from which ranges are measured, or None.
        cover: The closed cells on which a thing that is approached lies, or None.
        slots: The slots round the point, once there are any.
        field: The ``DistanceField`` that the bodies share, or None. A new field is a new object.
        shown_field: That field on the navigator's cells, once the game has asked for it.
        corners: The ``CornerTree`` of its fields, once the game has asked for a way down one.
        lengths: By node, how long the field's path is and where it ends, once asked for.
    """

    descent: Descent

    def __init__(self, x: float, y: float, node: int, fleeing: bool) -> None:
        self.x, self.y, self.near_x, self.near_y, self.node = x, y, x, y, node
        self.asked_x, self.asked_y = x, y
        self.fleeing, self.has_many_ends, self.berth, self.hopeless = fleeing, fleeing, 0.0, INF
        self.moving = self.visible_from_edge = self.is_exact = self.is_body = False
        self.is_in_wall = False
        self.target_number, self.target_size = codes.NOBODY, 1
        self.body: HitBox = None  # type: ignore[assignment]
        self.cover: HitBox = None  # type: ignore[assignment]
        self.slots: Slots = None  # type: ignore[assignment]
        self.field: Any = None
        self.shown_field: Any = None
        self.corners: Any = None
        self.lengths: Any = None

    def set_field(self, field: Any, descent: Descent, hopeless: float) -> None:
        self.field, self.shown_field, self.lengths = field, None, {}
        self.descent, self.hopeless = descent, hopeless

    def cost_from(self, cell: int) -> float:
        return self.descent.cost(cell)

    def following(self, cell: int) -> int:
        """Return the field's next node: 0 at its end, and ``~node`` beyond a link."""
        return self.descent.following(cell)

    def nodes_until(self, cell: int, stops: dict[int, Any]) -> list[int]:
        """List the field's nodes from one up to its end, a link, or the first of some stops."""
        nodes = [cell]
        while cell not in stops and self.following(cell) > 0:
            cell = self.following(cell)
            nodes.append(cell)
        return nodes
