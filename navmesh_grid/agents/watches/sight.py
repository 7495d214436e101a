"""Whether an agent sees a body."""

from __future__ import annotations

from typing import Any

from navmesh_grid.agents.bodies import BodyAdapter, position_of
from navmesh_grid.agents.member import Member
from navmesh_grid.checks import as_point, describe
from navmesh_grid.errors import InvalidTypeError
from navmesh_grid.geometry import Point
from navmesh_grid.strict import internals


def as_sight_point(point: Any, what: str) -> Point:
    """Return what was given in place of a body to see or to look at, as a point."""
    try:
        return as_point(point)
    except InvalidTypeError:
        raise InvalidTypeError(
            f"{what} is {describe(point)}; it must be a point, or have a position as a sprite does."
        ) from None


def can_see(
    member: Member,
    body: Any,
    other: BodyAdapter | None,
    distance: float,
    angle: float,
    see_through: tuple[str, ...],
) -> bool:
    """As `Agent.can_see`. `other` is the body's adapter, if it is in the crowd."""
    options, adapter = member.options, member.adapter
    position = (
        position_of(body, "body") if hasattr(body, "position") else as_sight_point(body, "body")
    )
    there = position if other is None else other.feet()
    if not adapter.has_in_cone(position, there, distance, angle):
        return False
    if other is not None and other.map != adapter.map:
        return False
    here = adapter.feet()
    if platforms := options.platforms:
        if member.level is not None:
            return member.level.is_clear(*here, *there)
        return internals(platforms).ask(lambda it: it.level.is_clear(*here, *there))
    return internals(options.nav).vision.is_truly_clear(here, there, see_through)
