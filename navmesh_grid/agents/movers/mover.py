"""What a way of moving is: it takes poses along routes, and reports what became of them."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple, Protocol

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


class Route(NamedTuple):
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


class Mover(Protocol):
    """It knows nothing of orders, states or sprites, and calls none of the game's code.

    It need not survive an exception: the crowd then makes a new one.
    """

    def add(self, member: Member, binding: NavBinding) -> Pose:
        """Return a new pose, at rest, with the number, place and radius of the member's own."""

    def add_fixed(self, like: Pose) -> Pose:
        """The same for a body that the game moves, and that others keep clear of."""

    def remove(self, pose: Pose) -> None: ...

    def set_speed(self, pose: Pose, speed: float) -> None: ...

    def place(self, pose: Pose, point: Point) -> None:
        """Take note of where the game has put a body. That may be where it was."""

    def follow(self, pose: Pose, route: Route) -> None: ...

    def halt(self, pose: Pose, goal: Goal | None = None) -> None:
        """Stand still: with a goal, as one who has arrived there."""

    def follow_edit(self, binding: NavBinding) -> None:
        """Take note that a map has changed."""

    def is_walking(self, pose: Pose) -> bool: ...

    def is_route_clear(self, pose: Pose) -> bool:
        """Tell whether it is on a route of points, the rest of which can still be walked."""

    def touching_distance(self, radius: float, other_radius: float) -> float:
        """Return how near each other two bodies must be for one to have caught the other."""

    def run(self, seconds: float) -> None:
        """Play a frame."""

    def catch_up(self, pose: Pose) -> bool:
        """Walk a route that began within the frame just played. Return False to leave it be."""

    def take_events(self) -> list[tuple[int, Event]]:
        """Return what has happened since the last call, by `Pose.number`."""
