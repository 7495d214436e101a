"""What a way of moving is: it takes poses along routes, and reports what became of them."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import Protocol, TypeVar

from navmesh_grid.agents.binding import NavBinding
from navmesh_grid.agents.hit_boxes import RelativeBox
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.options import Options
from navmesh_grid.floor_plans.detours import Delay
from navmesh_grid.floor_plans.plan import Disc
from navmesh_grid.geometry import Point
from navmesh_grid.grid import Link
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.clock import Clock
from navmesh_grid.kernels.locomotion.goal import Goal
from navmesh_grid.kernels.locomotion.pose import Pose


class Event(IntEnum):
    """What a mover reports of a pose; `inlined.codes` describes each."""

    ENDED = codes.ENDED
    LOST = codes.LOST
    HELD_UP = codes.HELD_UP
    FREED = codes.FREED
    SHIFTED = codes.SHIFTED
    DISPLACED = codes.DISPLACED


_EVENTS = {event.value: event for event in Event}


class Landing(Enum):
    """Where one that comes to a point may stand, if another is there."""

    ANYWHERE = auto()  # The nearest free place.
    NEAR = auto()  # The same, but not beyond any body that would make no way for it.
    BESIDE = auto()  # As `ANYWHERE`, and off the point even if that is free.


@dataclass(slots=True)
class Course:
    """A way to a goal, as a mover is given it.

    Attributes:
        points: The world points to walk through, or None to follow the goal's field.
        hops: Each ``i`` for which ``points[i]`` to ``points[i + 1]`` is a link.
        within: How near the goal ends the walk or, if fleeing, how far away.
        start_at: The game time at which to set off. It may lie within the frame just played.
        escapes: How many of the first legs lead out of a wall.
        is_strict: It goes round other bodies, or the game chose it, so it takes no shortcuts.
        has_arrived: The agent is in range already, so `Event.ENDED` would be no news.
    """

    goal: Goal
    points: tuple[Point, ...] | None
    hops: tuple[int, ...]
    within: float
    start_at: float
    escapes: int
    is_strict: bool
    has_arrived: bool


OwnPose = TypeVar("OwnPose", bound=Pose)


class Mover(Protocol[OwnPose]):
    """It knows nothing of orders, states or sprites, and calls none of the game's code.

    A crowd has one. It keeps all of each `Pose` up to date, and is given back only those it made.
    It need not survive an exception: the crowd then makes a new one.
    """

    def add(self, member: Member, binding: NavBinding, shape: Shape) -> OwnPose:
        """Return a new pose, at rest, with the number, place and radius of the member's own."""

    def add_fixed(self, like: Pose) -> OwnPose:
        """The same for a body that the game moves, and that others keep clear of."""

    def holder_of(self, like: Pose, options: Options | None) -> int | None:
        """Return the number of a pose that leaves no room for one, fixed if it has no options."""

    def vacancy(
        self, pose: OwnPose, binding: NavBinding, map_id: int, point: Point, how: Landing
    ) -> Point | None:
        """Return where one could be put that comes to a point on some map, if anywhere."""

    def resting_place(self, pose: OwnPose, point: Point) -> Point:
        """Return where `place` would leave a pose whose body the game has put at a point."""

    def stand_firm(self, pose: OwnPose, is_firm: bool) -> None:
        """Say whether it is to make no way for others from where it now is."""

    def land(self, pose: OwnPose) -> None:
        """Move one that has just been added to a vacant place nearby, if another is there."""

    def remove(self, pose: OwnPose) -> None: ...

    def set_speed(self, pose: OwnPose, speed: float) -> None: ...

    def set_priority(self, pose: OwnPose, priority: float) -> None: ...

    def push(self, pose: OwnPose, offset: Point, seconds: float, keeps_home: bool) -> None:
        """Add to its knock-back. One at rest with no goal goes back only if it `keeps_home`."""

    def keep_off(self, pose: OwnPose, other: OwnPose | None, box: RelativeBox) -> None:
        """Never move its centre into a box round another pose. With none, forget the last."""

    def touch(self, pose: OwnPose, point: Point, radius: float) -> float:
        """Return the distance within which it touches a body of some radius that is at a point."""

    def step(self, pose: OwnPose, direction: int) -> bool:
        """Take one step on the lattice at once, if that is free, and tell whether it was."""

    def aim_of(self, pose: OwnPose) -> Point:
        """Return the point that it is heading for or, at rest, the one where it belongs."""

    def place(self, pose: OwnPose, point: Point) -> None:
        """Take note of where the game has put a body."""

    def follow(self, pose: OwnPose, course: Course) -> None: ...

    def halt(self, pose: OwnPose, goal: Goal | None = None) -> None:
        """Stand still: with a goal, as one who has arrived there."""

    def follow_edit(self, binding: NavBinding) -> None:
        """Take note that a map has changed."""

    def is_walking(self, pose: OwnPose) -> bool: ...

    def cost_ahead(self, pose: OwnPose) -> float:
        """Return the length times the cost of the rest of its points; infinity if they will not do.

        They will not if it has none, or if an edit has cut them or made them costlier.
        """

    def next_stop(self, pose: OwnPose) -> Point | None:
        """Return the end of a step that it should finish before it turns, if it is on one."""

    def delays(self, pose: OwnPose) -> list[Delay]:
        """Return the bodies nearby that would hold it up."""

    def immovables(self, pose: OwnPose) -> list[Disc]:
        """Return the discs nearby within which its centre would overlap a body that cannot move."""

    def run(self, seconds: float) -> None:
        """Play a frame."""

    def catch_up(self, pose: OwnPose) -> bool:
        """Walk a route that began within the frame just played. Return False to leave it be."""

    def take_events(self) -> list[tuple[int, Event]]:
        """Return what has happened since the last call, by `Pose.number`."""

    def take_links(self) -> list[tuple[int, Link]]:
        """Likewise, the links that poses have set off on."""


def take_events(clock: Clock) -> list[tuple[int, Event]]:
    """Do as `Mover.take_events` says, for a mover whose kernels report to a clock."""
    events = [(number, _EVENTS[code]) for number, code in clock.events]
    clock.events.clear()
    return events


def take_links(clock: Clock) -> list[tuple[int, Link]]:
    taken = clock.links.copy()
    clock.links.clear()
    return taken
