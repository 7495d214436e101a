"""GroundPose: what free and tile-locked movement both know of a body."""

from __future__ import annotations

from navmesh_grid.kernels.floors.barriers import BarrierSensor
from navmesh_grid.kernels.floors.floor import Floor, SpeedMap
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.pose import Pose
from navmesh_grid.kernels.locomotion.targets.goal import Goal
from navmesh_grid.kernels.locomotion.targets.hit_box import HitBox
from navmesh_grid.kernels.locomotion.targets.range import Range

THROUGH_CELL = 0.71  # In strides. A line through a cell comes at least this near its centre.


class GroundPose(Pose):
    """A top-down body. With no `floor` it is *fixed*: the game moves it, and others avoid it.

    Attributes:
        mode: Whether it is fixed, resting or walking; see `inlined.codes`.
        goal: Where it is going or has arrived, or None.
        range: How near the goal it must be, or None if it must be on the goal.
        pursued: Its hit box, once other bodies have gone after it.
        sensor: None, unless it must ask the game before it enters a barrier.
        full_speed: Its agent's speed. In a marching group, `speed` may be less.
        is_rigid: Its engine has its hit box push other bodies, as Pymunk does.
        bulk: The radius of the ground that it needs at rest. It is `radius`, unless it is rigid.
        terrain_speed: The ground changes its speed: by its `speed_map`, or else by the cost.
        home_x: With `home_y`, the place to go back to, when a resting body reports being lost.
        keeps_home: If it is resting, it goes back to its place after a knock-back.
    """

    def __init__(self, like: Pose, floor: Floor | None) -> None:
        Pose.__init__(self, like.number, like.x, like.y, like.radius)
        self.map_id, self.mode = like.map_id, codes.FIXED if floor is None else codes.RESTING
        self.floor: Floor = floor  # type: ignore[assignment]
        self.goal: Goal = None  # type: ignore[assignment]
        self.speed_map: SpeedMap = None  # type: ignore[assignment]
        self.range: Range = None  # type: ignore[assignment]
        self.pursued: HitBox = None  # type: ignore[assignment]
        self.sensor: BarrierSensor = None  # type: ignore[assignment]
        self.speed = self.full_speed = self.priority = 0.0
        self.size = 1  # On tiles, the side of the square of cells that it covers.
        self.terrain_speed = self.keeps_home = self.is_rigid = False
        self.bulk, self.home_x, self.home_y = self.radius, self.x, self.y
        self.groups, self.handling = like.groups, like.handling

    def is_walking(self) -> bool:
        """Tell whether it has a route to follow, or has yet to finish a step or a link."""
        return self.mode == codes.WALKING or self.lag_for > 0

    def remaining(self) -> float:
        """Return about how far a walking body has yet to go."""
        raise NotImplementedError

    def place_ahead(self) -> tuple[float, float] | None:
        """Return the place near its goal that it heads for instead of the goal, if it has one."""
        return None

    def has_target(self) -> bool:
        """Tell whether it goes after a body or a thing."""
        return self.range is not None and self.range.is_about_body()

    def has_zone(self) -> bool:
        """Tell whether it may stop anywhere within some distance of its point."""
        return self.range is not None and self.range.kind == codes.ZONE

    def stops_short_of(self, other: GroundPose) -> bool:
        """Tell whether it may stop farther from its point than another body may from its own."""
        if not self.has_zone():
            return False
        return not other.has_zone() or self.range.farthest > other.range.farthest

    def pursues(self) -> bool:
        """Tell whether its goal is a body or a thing, and not a fallback goal."""
        return self.has_target() and self.goal is self.range.goal

    def needs_sight(self) -> bool:
        """Tell whether it must see its target. It need not see a thing that it has no way to."""
        return self.range.kind != codes.APPROACH or self.goal is self.range.goal

    def is_tank(self) -> bool:
        return self.handling is not None and self.handling.is_forward_only

    def may_face_target(self) -> bool:
        """A tank that turned would part from what it touches, and would have to turn back."""
        return not self.is_tank() or self.range is None or self.range.distance < self.range.farthest

    def face_target(self) -> None:
        if self.may_face_target():
            self.look_x, self.look_y = self.range.look_from(self.x, self.y)
            self.is_looking = True

    def may_shove(self, other: GroundPose) -> bool:
        """Tell whether its knock-back moves another body."""
        is_free = other.mode != codes.FIXED and other.wait_reason != codes.IN_DOOR
        return self.shoves and is_free and other.priority <= self.priority

    def has_goal_of(self, other: GroundPose) -> bool:
        """Tell whether two bodies have goals so near that the larger body would cover both."""
        dx, dy = self.goal.x - other.goal.x, self.goal.y - other.goal.y
        radius = max(self.radius, other.radius)
        return dx * dx + dy * dy < radius * radius or self.has_point_of(other)

    def has_point_of(self, other: GroundPose) -> bool:
        """Tell whether the game sent two bodies to the very same point."""
        return self.goal.asked_x == other.goal.asked_x and self.goal.asked_y == other.goal.asked_y

    def gathers_with(self, other: GroundPose) -> bool:
        """Tell whether two bodies are going to the same point, round which they form a group."""
        if self.goal is None or other.goal is None or self.goal.fleeing or other.goal.fleeing:
            return False
        return not (self.pursues() or other.pursues()) and self.has_goal_of(other)

    def set_sensor(self, sensor: BarrierSensor | None) -> None:
        self.sensor = sensor  # type: ignore[assignment]
        self.stop_waiting(codes.FOR_GAME)
        if self.range is not None:
            self.range.sensor = self.sensor

    def waits_to_land(self, node: int) -> bool:
        """Wait for the game if a barrier is on the far end of a link, and tell whether one is."""
        floor = self.floor
        if self.sensor is None or not self.sensor.bars_point(
            floor.node_x(node), floor.node_y(node)
        ):
            return False
        self.wait(codes.FOR_GAME, codes.NOBODY)
        return True

    def queues_at_barrier(self, other: GroundPose) -> bool:
        """Tell whether a body ahead of this one waits at a barrier that both must get through."""
        if self.sensor is None or other.sensor is None or other.wait_reason != codes.FOR_GAME:
            return False
        if self.goal is None or other.goal is None:
            return False
        reach = THROUGH_CELL * self.sensor.barriers.stride
        if not (self.has_goal_of(other) or self.will_pass(other.sensor.x, other.sensor.y, reach)):
            return False
        return self.sensor.queue_behind(self.x, self.y, other.sensor, other.x, other.y)

    def will_pass(self, x: float, y: float, reach: float) -> bool:
        """Tell whether the rest of its own path comes within reach of a point."""
        raise NotImplementedError

    def is_on_floor(self) -> bool:
        """Tell whether its node is open, rather than in a wall or off the map."""
        return self.cell >= 0 and self.floor.graph.is_open(self.cell)


def within_reach_of_threat(poses: dict[int, GroundPose]) -> list[int]:
    """Return the numbers of the fleers that stand nearer their threat than is safe."""
    numbers = []
    for pose in poses.values():
        if pose.range is not None and pose.mode != codes.WALKING:
            pose.range.measure(pose.x, pose.y)
            if pose.range.distance < pose.range.nearest:
                numbers.append(pose.number)
    return numbers
