"""What a crowd needs of the things that it moves."""

from __future__ import annotations

import reprlib
from typing import Any, Protocol

from navmesh_grid.checks import as_point
from navmesh_grid.errors import InvalidTypeError
from navmesh_grid.geometry import Point

__all__ = ["Body", "Driver"]


class Body(Protocol):
    """Anything with a `position`, such as a sprite. A crowd sets that of the bodies it moves."""

    @property
    def position(self) -> Any:
        """Its world point, (x, y)."""


class Driver(Protocol):
    """Moves a body some other way than by setting its position, such as by a physics engine."""

    def check(self, body: Any) -> None:
        """Raise an error if this driver cannot move a body. Called when it joins the crowd."""

    def move(self, body: Any, position: Point, delta_time: float) -> None:
        """Take the body as near a point as it can get in this frame. Called in every frame."""

    def place(self, body: Any, position: Point) -> None:
        """Put the body at a point, whatever lies between: it has taken a link."""

    def turn(self, body: Any, angle: float) -> None:
        """Set the body's angle, in clockwise degrees."""


def position_of(body: Any, what: str) -> Point:
    """Return a body's checked position."""
    if not hasattr(body, "position"):
        raise InvalidTypeError(
            f"{what} is {reprlib.repr(body)}; it must have a position, as a sprite does."
        )
    return as_point(body.position, f"the position of {what}")


def is_listed(body: Any) -> bool:
    """Tell whether a body is a sprite in some sprite list."""
    return bool(getattr(body, "sprite_lists", None))


def check_movable(body: Any, what: str) -> None:
    """Raise unless a body's position can be set."""
    position_of(body, what)
    try:
        body.position = body.position
    except AttributeError:
        raise InvalidTypeError(
            f"the position of {what} cannot be set. To have agents only keep clear of it, "
            "use crowd.avoid."
        ) from None


def half_sides(body: Any) -> list[float]:
    """Return half the width and height of a body's hit box, else of itself, else nothing."""
    if hasattr(body, "hit_box") and body.hit_box.points:
        axes = zip(*body.hit_box.points, strict=True)
        sides = [(max(a) - min(a)) * s for a, s in zip(axes, body.hit_box.scale, strict=True)]
    else:
        sides = [getattr(body, name, 0) for name in ("width", "height")]
    return [abs(side) / 2 for side in sides if abs(side) > 0]
