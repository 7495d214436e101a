"""What a way of moving is: it takes poses along routes, and reports what became of them."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import Protocol, TypeVar

from navmesh_grid.agents.binding import NavBinding
from navmesh_grid.agents.member import Member
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.crowd.goal import Goal
from navmesh_grid.kernels.crowd.pose import Pose
from navmesh_grid.kernels.inlined import codes


class Event(IntEnum):
    """What a mover reports of a pose; `inlined.codes` describes each."""

    ENDED = codes.ENDED
    LOST = codes.LOST
    JAMMED = codes.JAMMED
    FREED = codes.FREED
    DISPLACED = codes.DISPLACED
    SHIFTED = codes.SHIFTED


@dataclass(slots=True)
class Route:
    """A way to a goal.

    Attributes:
        points: The world points to walk through, or None to follow the goal's field.
        hops: Each ``i`` for which ``points[i]`` to ``points[i + 1]`` is a link.
        within: How near the goal ends the walk or, if fleeing, how far away.
        start_at: The game time at which to set off. It may lie within the frame just played.
    """

    goal: Goal
    points: tuple[Point, ...] | None
    hops: tuple[int, ...]
    within: float
    start_at: float


OwnPose = TypeVar("OwnPose", bound=Pose)


class Mover(Protocol[OwnPose]):
    """It knows nothing of orders, states or sprites, and calls none of the game's code.

    It is given back only the poses that it made.
    It need not survive an exception: the crowd then makes a new one.
    """

    def add(self, member: Member, binding: NavBinding) -> OwnPose:
        """Return a new pose, at rest, with the number, place and radius of the member's own."""

    def add_fixed(self, like: Pose) -> OwnPose:
        """The same for a body that the game moves, and that others keep clear of."""

    def remove(self, pose: OwnPose) -> None: ...

    def set_speed(self, pose: OwnPose, speed: float) -> None: ...

    def place(self, pose: OwnPose, point: Point) -> None:
        """Take note of where the game has put a body."""

    def follow(self, pose: OwnPose, route: Route) -> None: ...

    def halt(self, pose: OwnPose, goal: Goal | None = None) -> None:
        """Stand still: with a goal, as one who has arrived there."""

    def follow_edit(self, binding: NavBinding) -> None:
        """Take note that a map has changed."""

    def is_walking(self, pose: OwnPose) -> bool: ...

    def is_route_clear(self, pose: OwnPose) -> bool:
        """Tell whether it is on a route of points, the rest of which can still be walked."""

    def touching_distance(self, radius: float, other_radius: float) -> float:
        """Return how near each other two bodies must be for one to have caught the other."""

    def run(self, seconds: float) -> None:
        """Play a frame."""

    def catch_up(self, pose: OwnPose) -> bool:
        """Walk a route that began within the frame just played. Return False to leave it be."""

    def take_events(self) -> list[tuple[int, Event]]:
        """Return what has happened since the last call, by `Pose.number`."""
