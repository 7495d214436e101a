"""Checks the level and the numbers that a navigator is given, or reads them from an engine."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from navmesh_grid.checks import as_count, as_number, describe
from navmesh_grid.errors import InvalidTypeError, InvalidValueError

MOST_JUMPS = 4

_SLOWEST, _FASTEST = 0.02, 1000.0  # The engine rounds heights to hundredths.
_LONGEST_JUMP = 600  # Ticks.


class Physics(NamedTuple):
    """A navigator's checked numbers, in world units and ticks."""

    gravity: float
    jump: float
    speed: float
    climb: float
    jumps: int
    least_jump: float
    max_fall: float


def level_of(walls: Any, own: dict[str, Any]) -> dict[str, Any]:
    """Return the walls, platforms, ladders and gravity_constant, by those names.

    Args:
        walls: Sprites, or an engine. An engine's own lists are returned, so that they are followed.
        own: The other three, as they were given.
    """
    if all(hasattr(walls, name) for name in ("player_sprite", "walls", *own)):
        if given := [name for name, value in own.items() if value is not None]:
            raise InvalidValueError(
                f"{given[0]} was given together with an engine, but the engine already has that "
                f"setting. Leave {given[0]} out."
            )
        return {name: getattr(walls, name) for name in ("walls", *own)}
    if hasattr(walls, "player_sprite") or hasattr(walls, "space"):
        raise InvalidTypeError(
            f"walls is {describe(walls)}; give a PhysicsEnginePlatformer, or sprite lists and a "
            "gravity_constant."
        )
    if own["gravity_constant"] is None:
        raise InvalidTypeError(
            "gravity_constant is needed with sprite lists. Give the value that your engine has, "
            "or pass the engine itself in place of the lists."
        )
    return {"walls": walls, **own}


def checked_physics(
    gravity_constant: Any,
    jump_speed: Any,
    move_speed: Any,
    climb_speed: Any,
    jumps: Any,
    min_jump_speed: Any,
    max_fall: Any,
) -> Physics:
    gravity = as_number(gravity_constant, "gravity_constant", _SLOWEST, _FASTEST)
    jump, count = as_number(jump_speed, "jump_speed", 0, _FASTEST), as_count(jumps, "jumps", 1)
    speed = as_number(move_speed, "move_speed", _SLOWEST, _FASTEST)
    climb = as_number(
        speed if climb_speed is None else climb_speed, "climb_speed", _SLOWEST, _FASTEST
    )
    least = jump if min_jump_speed is None else as_number(min_jump_speed, "min_jump_speed", 0)
    if count > MOST_JUMPS:
        raise InvalidValueError(f"jumps is {count}; it must be from 1 to {MOST_JUMPS}.")
    if least > jump:
        raise InvalidValueError(
            f"min_jump_speed is {min_jump_speed}; it must be at most jump_speed, which is {jump:g}."
        )
    if 2 * jump / gravity > _LONGEST_JUMP:
        raise InvalidValueError(
            f"with a jump_speed of {jump_speed} and a gravity_constant of {gravity_constant}, a "
            f"jump would last over {_LONGEST_JUMP} ticks. As in Arcade, both count in ticks of "
            "1/60 of a second, and not in seconds."
        )
    fall = as_number(max_fall, "max_fall", 0, math.inf)
    return Physics(gravity, jump, speed, climb, count if jump else 1, least, fall)
