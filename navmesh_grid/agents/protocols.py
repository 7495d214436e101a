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
    """A driver moves a body in another way than setting its position, such as through physics."""

    def check(self, body: Any) -> None:
        """Raise an error if this driver cannot move the body.

        This is called when the body joins a crowd.
        """

    def move(self, body: Any, position: Point, delta_time: float) -> None:
        """Move the body as near to a point as it can get in this frame. Called in every frame."""

    def place(self, body: Any, position: Point) -> None:
        """Put the body at a point, even if something is in the way.

        This is used after a link, and by `Crowd.place`.
        """

    def turn(self, body: Any, angle: float) -> None:
        """Set the body's angle, in clockwise degrees."""
