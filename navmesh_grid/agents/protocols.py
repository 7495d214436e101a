"""What a crowd needs of the things that it moves."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from navmesh_grid.geometry import Point

__all__ = ["Body", "Driver"]


class Body(Protocol):
    """Anything with a `position`, such as a sprite. A crowd sets that of the bodies it moves."""

    @property
    def position(self) -> Any:
        """Its world point, (x, y)."""


if TYPE_CHECKING:  # The default lets a game write plain ``Agent``. It needs Python 3.13 to run.
    BodyType = TypeVar("BodyType", bound=Body, default=Any)
else:
    BodyType = TypeVar("BodyType", bound=Body)


class Driver(Protocol):
    """Moves a body some other way than by setting its position, such as by a physics engine."""

    def check(self, body: Any) -> None:
        """Raise an error if this driver cannot move a body. Called when it joins the crowd."""

    def move(self, body: Any, position: Point, delta_time: float) -> None:
        """Take the body as near a point as it can get in this frame. Called in every frame."""

    def place(self, body: Any, position: Point) -> None:
        """Put the body at a point, whatever lies between, as after a link or `Crowd.place`."""

    def turn(self, body: Any, angle: float) -> None:
        """Set the body's angle, in clockwise degrees."""
