"""Backend: all that a crowd asks of one kind of movement."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, Protocol

from navmesh_grid.agents.backends.budget import Budget
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.options.fitting import Fitting, fit
from navmesh_grid.agents.options.options import Options
from navmesh_grid.agents.roster import Roster
from navmesh_grid.agents.state_machine import StateMachine
from navmesh_grid.explanations.explanation import Explanation
from navmesh_grid.geometry import Point
from navmesh_grid.path import Path

Action = Literal["stand", "walk", "jump", "fall", "climb", "ride"]


class Candidate(NamedTuple):
    """A body that an agent could go after. Its map is None if that is not known."""

    body: Any
    feet: Point
    map: str | None


Chosen = Callable[[Member, Any], None]
"""Takes a member and its nearest body, or None if the member can reach no body."""


class Backend(Protocol):
    """Plans for some agents, and moves their poses. The `Simulation` moves the bodies to match.

    A backend need not survive an exception: the crowd then makes a new backend from its roster.
    """

    roster: Roster
    machine: StateMachine
    """Takes these agents' orders, and changes their states."""

    @abstractmethod
    def add(self, member: Member) -> None:
        """Give a member's adapter a new pose, at rest. `StateMachine.resume` takes up its order."""

    @abstractmethod
    def remove(self, member: Member) -> None:
        """Forget a member, but leave its order and state as they are."""

    @abstractmethod
    def note_moved(self, member: Member, feet: Point) -> None:
        """Take note that the game has moved a member's body since the last frame."""

    @abstractmethod
    def follow_speed(self, member: Member) -> None:
        """Take note that a member's options have another speed."""

    @abstractmethod
    def follow_priority(self, member: Member) -> None:
        """Take note that a member's options have another priority."""

    @abstractmethod
    def push(self, member: Member, offset: Point, seconds: float) -> None:
        """Add to a member's knock-back."""

    @abstractmethod
    def find_nearest(self, members: list[Member], bodies: list[Candidate], chosen: Chosen) -> None:
        """Find each member's nearest other body by route, at once or within the budget."""

    @abstractmethod
    def note_other_threats(self, member: Member, points: list[Point], now: float) -> None:
        """Have a member's flight also lead away from some points."""

    @abstractmethod
    def advance(self, now: float, seconds: float, budget: Budget) -> None:
        """Plan while the budget lasts, and move the poses through a frame that begins `now`."""

    @abstractmethod
    def settle(self, now: float) -> None:
        """Update the agents' states, after their bodies have been moved."""

    @abstractmethod
    def start_next_legs(self, now: float, budget: Budget) -> bool:
        """Start the legs whose pauses ended in the frame just played. Tell if there were any."""

    @abstractmethod
    def path(self, member: Member) -> Path | None:
        """This and the next four methods answer the `Agent` properties of the same names."""

    @abstractmethod
    def waypoints(self, member: Member) -> tuple[Point, ...]: ...

    @abstractmethod
    def distance_left(self, member: Member) -> float: ...

    @abstractmethod
    def velocity(self, member: Member) -> Point: ...

    @abstractmethod
    def action(self, member: Member) -> Action: ...

    @abstractmethod
    def is_planning(self, member: Member) -> bool:
        """Tell whether a member is waiting for a route."""

    @abstractmethod
    def falls_short(self, member: Member) -> bool:
        """Tell whether a member is on a route that only leads as near its goal as it can get."""

    @abstractmethod
    def why_no_way(self, member: Member) -> Explanation:
        """Explain why a member has no way. Return ``HAS_A_WAY`` if a way has just opened."""

    @abstractmethod
    def why_waiting(self, member: Member) -> Explanation | None:
        """Explain a member's wait, if only this backend knows the cause. Else return None."""

    @abstractmethod
    def place_to_save(self, member: Member) -> Point:
        """Return the body's position at the end of any step or link that it is on."""

    def refit(self, member: Member, options: Options, fitting: Fitting) -> None:
        """Give an agent other options, and have it carry on."""
        old, pose = member.adapter.pose, fitting.adapter.pose
        x, y, lag_for = pose.x, pose.y, old.lag_for
        pose.x, pose.y = x - old.lag_x, y - old.lag_y  # The end of any step or link that it is on.
        self.remove(member)
        self.add_again(member, options, fitting)
        if lag_for:
            pose = member.adapter.pose
            pose.lag_x, pose.lag_y, pose.lag_for = x - pose.x, y - pose.y, lag_for
        member.adapter.progress.forget_ground()  # Its new options may send it back the way it came.
        self.machine.resume(member)

    def place(self, member: Member, position: Point, map_name: str | None) -> None:
        """Put an agent's body somewhere, on any map. Its order goes on from there."""
        self.machine.note_move(member)
        self.relocate(member, position, map_name)
        self.machine.resume(member)

    def relocate(self, member: Member, position: Point, map_name: str | None) -> None:
        """Do the part of `place` that moves the body. This ends any knock-back or jump."""
        member.adapter.put(position, None)
        member.answers.clear()
        options = member.options._replace(map=map_name).checked()
        fitting = fit(member.adapter.body, member.number, options)
        fitting.adapter.take_over(member.adapter)
        pose = fitting.adapter.pose
        pose.push_x = pose.push_y = pose.push_for = pose.rise = 0.0
        pose.shoves = False
        if pose.handling is not None:
            pose.handling.vx = pose.handling.vy = 0.0
        self.remove(member)
        self.add_again(member, options, fitting)

    def add_again(self, member: Member, options: Options, fitting: Fitting) -> None:
        """Add a member that `remove` has just taken out, with new options."""
        self.roster.refit(member, options, fitting)
        self.add(member)
