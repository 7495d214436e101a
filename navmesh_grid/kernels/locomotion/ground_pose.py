"""GroundPose: what free and tile-locked movement both know of a body."""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.floors.floor import Floor, SpeedMap
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.goal import Goal
from navmesh_grid.kernels.locomotion.pose import Pose


class KeepOutBox:
    """A box round another body. The middle of a walker's disc never enters it."""

    def __init__(self, body: Pose, dx: float, dy: float, half_x: float, half_y: float) -> None:
        self.body, self.dx, self.dy, self.half_x, self.half_y = body, dx, dy, half_x, half_y


class GroundPose(Pose):
    """A top-down body. With no `floor` it is *fixed*: the game moves it, and others avoid it.

    Attributes:
        mode: Whether it is fixed, resting or walking; see `inlined.codes`.
        goal: Where it is going or has arrived, or None.
        terrain_speed: The ground changes its speed: by its `speed_map`, or else by the cost.
        keeps_home: If it is resting, it goes back to its place after a knock-back.
    """

    def __init__(self, like: Pose, floor: Floor | None) -> None:
        Pose.__init__(self, like.number, like.x, like.y, like.radius)
        self.map_id, self.mode = like.map_id, codes.FIXED if floor is None else codes.RESTING
        self.floor: Floor = floor  # type: ignore[assignment]
        self.goal: Goal = None  # type: ignore[assignment]
        self.speed_map: SpeedMap = None  # type: ignore[assignment]
        self.keep_out: KeepOutBox = None  # type: ignore[assignment]
        self.speed = self.priority = 0.0
        self.terrain_speed = self.keeps_home = False

    def is_walking(self) -> bool:
        """Tell whether it has a route to follow, or has yet to finish a step or a link."""
        return self.mode == codes.WALKING or self.lag_for > 0

    def has_goal_of(self, other: GroundPose) -> bool:
        """Tell whether two bodies have goals so near that the larger body would cover both."""
        dx, dy = self.goal.x - other.goal.x, self.goal.y - other.goal.y
        radius = max(self.radius, other.radius)
        return dx * dx + dy * dy < radius * radius

    def gathers_with(self, other: GroundPose) -> bool:
        """Tell whether two bodies are going to the same point, round which they form a group."""
        if self.goal is None or other.goal is None or self.goal.fleeing or other.goal.fleeing:
            return False
        return self.goal.ring is None and other.goal.ring is None and self.has_goal_of(other)

    def is_on_floor(self) -> bool:
        """Tell whether its node is open, rather than in a wall or off the map."""
        return self.cell >= 0 and self.floor.graph.costs[self.cell] < INF
