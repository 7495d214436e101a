"""Velocities: keeps ``change_x`` and ``change_y`` equal to the motion of the bodies that want that.

`arcade.Sprite.update` moves a sprite by those two, and many games call it. So before each frame
that move is taken back. In a game that makes it, a sprite is also left one frame's move short of
its place, so that it is never seen to overshoot a corner or its goal.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from navmesh_grid.agents.backends.backend import Backend
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.orders.order import BodyOrder
from navmesh_grid.agents.pymunk_driver import engine_position
from navmesh_grid.agents.states import AgentState
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined.platforms import TICKS_PER_SECOND

_ENGINE_ROUNDING = 0.011  # Pixels. A game may apply the change through Arcade's simple engine.
_AT_REST = AgentState.ARRIVED, AgentState.NO_PATH


@dataclass(slots=True)
class _Written:
    """What one body was given after the last frame.

    Attributes:
        place: Its true position.
        left_at: The position that it was left with.
        is_applied: The game moves it by its change.
    """

    change: Point = (0.0, 0.0)
    place: Any = None
    left_at: Any = None
    is_applied: bool = False


class Velocities:
    def __init__(self) -> None:
        self._written: dict[Member, _Written] = {}
        self._seconds = 0.0  # Of the last frame.

    def follow(self, member: Member) -> None:
        """Take note of a member that has joined, or whose `write_velocity` has been set."""
        if member.options.write_velocity:
            self._written.setdefault(member, _Written())
        else:
            self._written.pop(member, None)
        adapter, pose = member.adapter, member.adapter.pose
        dx, dy = getattr(adapter.body, "change_x", 0), getattr(adapter.body, "change_y", 0)
        if (dx or dy) and member.options.facing is None:  # It faces the way that it was going.
            adapter.face((pose.x + dx, pose.y + dy))
        halt(adapter.body)

    def take_back(self, seconds: float) -> None:
        """Before a frame, put each body at its true position, unless the game has moved it."""
        ticks = 1.0, self._seconds * TICKS_PER_SECOND, seconds * TICKS_PER_SECOND
        for member, written in list(self._written.items()):
            body = member.adapter.body
            if not member.adapter.present:
                del self._written[member]
            elif written.left_at is not None:
                left_at, written.left_at = written.left_at, None
                if member.adapter.driver is not None and (place := engine_position(body)):
                    body.position = place
                    continue
                x, y = position = body.position
                if position == left_at:
                    written.is_applied = False
                elif _is_change(written.change, ticks, left_at, x, y):
                    written.is_applied = True
                else:
                    continue
                if position != written.place:
                    body.position = written.place

    def write(self, seconds: float, backend_of: Callable[[Member], Backend]) -> None:
        """After a frame and its callbacks, give each body its motion."""
        self._seconds = seconds
        for member, written in list(self._written.items()):
            if not member.adapter.present:
                continue
            backend, body = backend_of(member), member.adapter.body
            is_at_rest = member.state in _AT_REST
            vx, vy = backend.velocity(member)
            if written.is_applied and is_at_rest and not _keeps_pace(member, backend):
                vx = vy = 0.0
            written.change = vx / TICKS_PER_SECOND, vy / TICKS_PER_SECOND
            body.change_x, body.change_y = written.change
            if vx or vy:
                x, y = written.place = body.position
                # The game may test at once whether a body that has arrived touches its target.
                if written.is_applied and not is_at_rest:
                    body.position = x - vx * seconds, y - vy * seconds
                written.left_at = body.position


def halt(body: Any) -> None:
    """Set a sprite's ``change_x`` and ``change_y`` to 0, so that its list does not move it."""
    if hasattr(body, "change_x") and hasattr(body, "change_y"):
        body.change_x = body.change_y = 0.0


def _keeps_pace(member: Member, backend: Backend) -> bool:
    """Tell whether an agent that has arrived is walking along with its target."""
    return isinstance(member.order, BodyOrder) and backend.action(member) != "stand"


def _is_change(change: Point, ticks: tuple[float, ...], start: Point, x: float, y: float) -> bool:
    """Tell whether the move from `start` to (x, y) is `change` times one of the `ticks`."""
    dx, dy, slack = x - start[0], y - start[1], 1.0 if x % 1 == y % 1 == 0 else _ENGINE_ROUNDING
    for count in ticks:
        if abs(dx - change[0] * count) < slack and abs(dy - change[1] * count) < slack:
            return True
    return False
