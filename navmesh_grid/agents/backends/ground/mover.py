"""Mover: takes top-down poses along their routes, and reports what becomes of them."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from navmesh_grid.agents.backends.ground.goal_group import GoalGroup
from navmesh_grid.agents.backends.ground.ground_agent import GroundAgent
from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.agents.bindings.terrain_speeds import TerrainSpeeds
from navmesh_grid.agents.deadlock.resolver import DeadlockResolver
from navmesh_grid.agents.member import Member
from navmesh_grid.floor_plans.detours import Delay
from navmesh_grid.floor_plans.plan import Disc
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.locomotion.clock import Clock
from navmesh_grid.kernels.locomotion.ground_pose import GroundPose
from navmesh_grid.kernels.locomotion.pose import Pose
from navmesh_grid.kernels.locomotion.targets.goal import Goal
from navmesh_grid.kernels.locomotion.targets.range import Range
from navmesh_grid.path import Path

LOOKS_ROUND = 10
"""In cells: how far off a body sees the bodies that would hold it up."""

_SAME_GOAL = 2  # In cells. If its goal moves less, a body keeps its part in a joint plan.
_LINK_LEEWAY = 3.0  # In cells: how far the game may lift a body on a link, as for a jump.
_AT_ONCE = 1e-12  # Seconds.


@dataclass(slots=True)
class MoveRequest:
    """An agent's route to a goal. The planner makes it, and the state machine hands it over.

    Attributes:
        group: The group that the route was found for. The agent may have left it since.
        path: With no path, the route is the goal's field. With neither, there is nowhere to go.
        escapes: How many of the path's first segments lead out of a wall.
        is_detour: The path goes round other bodies.
        is_strict: The path is a detour or the game's own, so the agent takes no shortcuts.
        range: How near the goal ends the walk, or None if the agent must go right there.
        start_at: The game time at which to set off. It may lie within the frame just played.
    """

    agent: GroundAgent
    group: GoalGroup
    goal: Goal
    path: Path | None = None
    escapes: int = 0
    is_detour: bool = False
    is_strict: bool = False
    range: Range | None = None
    start_at: float = 0.0

    @property
    def points(self) -> tuple[Point, ...] | None:
        """The world points to walk through, or None to follow the goal's field."""
        if self.path is not None:
            return self.path.points
        return (self.agent.position,) * 2 if self.goal.field is None else None

    @property
    def hops(self) -> tuple[int, ...]:
        """Each ``i`` for which ``points[i]`` to ``points[i + 1]`` is a link."""
        return () if self.path is None else self.path.point_links


OwnPose = TypeVar("OwnPose", bound=GroundPose)


class Mover(ABC, Generic[OwnPose]):
    """Wraps a locomotion kernel for the planner and the state machine.

    It knows goals, but no orders, states or sprites, and it calls none of the game's code.
    """

    _resolver: DeadlockResolver[Any]

    def __init__(self, now: float) -> None:
        self.clock, self._terrain_speeds = Clock(now), TerrainSpeeds()

    def add(self, member: Member, binding: NavBinding, shape: Shape) -> OwnPose:
        """Return a new pose, at rest, with the number, place and radius of the member's own."""
        pose, options = self._add(member, binding, shape), member.options
        self.set_speed(pose, options.top_speed)
        pose.priority = options.priority
        pose.terrain_speed = bool(options.terrain_speed)
        if isinstance(options.terrain_speed, Mapping):
            pose.speed_map = self._terrain_speeds.take(pose, binding, options.terrain_speed)
        return pose

    def remove(self, pose: OwnPose) -> None:
        self._remove(pose)
        self._terrain_speeds.give_up(pose)

    def follow(self, request: MoveRequest) -> None:
        pose: OwnPose = request.agent.pose  # type: ignore[assignment]
        if pose.follows_plan and self._changes_goal(pose, request.goal):
            self.leave_plan(pose)
        self._follow(pose, request)

    def leave_plan(self, pose: OwnPose) -> None:
        """Give up any joint plan that a body is in."""
        self._resolver.excuse(pose)

    def is_in_transit(self, pose: OwnPose, feet: Point) -> bool:
        """Tell whether a body is on a step or a link, and the game has not taken it off that."""
        gap = math.dist(feet, (pose.x + pose.lag_x, pose.y + pose.lag_y))
        return pose.lag_for > 0 and gap < self._leeway(pose) * pose.floor.stride

    def _leeway(self, pose: OwnPose) -> float:
        return _LINK_LEEWAY

    def set_speed(self, pose: OwnPose, speed: float) -> None:
        pose.speed = pose.full_speed = speed

    def set_priority(self, pose: OwnPose, priority: float) -> None:
        self.leave_plan(pose)
        pose.priority = priority

    def push(self, pose: OwnPose, offset: Point, seconds: float, keeps_home: bool) -> None:
        """Add to a knock-back. A resting body with no goal goes back only if it `keeps_home`."""
        self.leave_plan(pose)
        pose.push_x, pose.push_y = pose.push_x + offset[0], pose.push_y + offset[1]
        pose.push_for, pose.keeps_home = max(seconds, _AT_ONCE), keeps_home

    def run(self, seconds: float) -> None:
        """Play a frame."""
        self._terrain_speeds.catch_up()
        self._run(seconds)

    def hidden_place(self, pose: OwnPose) -> Point | None:
        """Return a body's slot, if walls hide the slot from it. On tiles, return None."""
        return None

    def give_up_place(self, pose: OwnPose) -> None:
        """Take note that there is no way to the place that `hidden_place` gave."""
        raise NotImplementedError

    def _changes_goal(self, pose: OwnPose, goal: Goal) -> bool:
        old = pose.goal
        moved = math.inf if old is None else math.dist((old.x, old.y), (goal.x, goal.y))
        return moved > _SAME_GOAL * pose.floor.stride

    @abstractmethod
    def add_fixed(self, like: Pose) -> OwnPose:
        """Return a new pose for a body that the game moves, and that others keep clear of."""

    @abstractmethod
    def place(self, pose: OwnPose, point: Point) -> None:
        """Take note of where the game has put a body."""

    @abstractmethod
    def halt(self, pose: OwnPose, goal: Goal | None = None, reach: Range | None = None) -> None:
        """Have a body stand still. With a goal, take it that the body has arrived there."""

    @abstractmethod
    def catch_up(self, pose: OwnPose) -> bool:
        """Walk a route that began within the frame just played. Tell whether the body has moved."""

    @abstractmethod
    def aim_of(self, pose: OwnPose) -> Point:
        """Return the point that a body is heading for or, at rest, its home."""

    @abstractmethod
    def path_start(self, pose: OwnPose) -> Point:
        """Return where a new path should start: at the end of any step that the body has begun."""

    @abstractmethod
    def cost_ahead(self, pose: OwnPose) -> float:
        """Return the length times the cost of the rest of a body's own path.

        That is infinity if it has no path, or if an edit has cut the path or made it costlier.
        """

    @abstractmethod
    def door_reach(self, pose: OwnPose) -> float:
        """Return how near the middle of a door a body must be to enter it."""

    @abstractmethod
    def delays(self, pose: OwnPose) -> list[Delay]:
        """Return the bodies nearby that would hold a body up."""

    @abstractmethod
    def immovables(self, pose: OwnPose) -> list[Disc]:
        """Return the discs nearby in which a body would overlap another that cannot be moved."""

    @abstractmethod
    def _add(self, member: Member, binding: NavBinding, shape: Shape) -> OwnPose: ...

    @abstractmethod
    def _remove(self, pose: OwnPose) -> None: ...

    @abstractmethod
    def _follow(self, pose: OwnPose, request: MoveRequest) -> None: ...

    @abstractmethod
    def _run(self, seconds: float) -> None: ...
