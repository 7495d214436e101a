"""PymunkDriver: moves sprites through Arcade's `PymunkPhysicsEngine`, without importing either."""

from __future__ import annotations

import math
from typing import Any, Protocol

from navmesh_grid.errors import InvalidTypeError, InvalidValueError
from navmesh_grid.geometry import Point
from navmesh_grid.strict import Strict


class _PymunkEngine(Protocol):
    @property
    def sprites(self) -> Any: ...

    def set_velocity(self, sprite: Any, velocity: Point) -> None: ...

    def set_position(self, sprite: Any, position: Any) -> None: ...


class PymunkDriver(Strict):
    """Moves any number of sprites by setting their velocities in a ``PymunkPhysicsEngine``.

    A sprite that is in such an engine gets this driver automatically. Call
    ``engine.step(delta_time)`` after each ``crowd.update(delta_time)``.

    Attributes:
        is_rigid: True, which tells a crowd that these sprites push whatever they touch.
    """

    is_rigid = True

    def __init__(self, engine: _PymunkEngine) -> None:
        if not hasattr(engine, "set_velocity"):
            raise InvalidTypeError(
                f"engine is a {type(engine).__name__}; PymunkDriver takes a PymunkPhysicsEngine."
            )
        self._engine = engine

    def check(self, body: Any) -> None:
        """Raise an error if this driver cannot move the body."""
        if body not in self._engine.sprites:
            raise InvalidValueError(
                "the sprite is not in the physics engine. Call engine.add_sprite first."
            )

    def move(self, body: Any, position: Point, delta_time: float) -> None:
        """Set the velocity that brings the sprite to a point in the engine's next step."""
        if body in self._engine.sprites:
            dx, dy = position[0] - body.center_x, position[1] - body.center_y
            self._engine.set_velocity(body, (dx / delta_time, dy / delta_time))

    def place(self, body: Any, position: Point) -> None:
        """Put the sprite at a point, at rest."""
        body.position = position
        if body in self._engine.sprites:
            self._engine.set_position(body, position)
            self._engine.set_velocity(body, (0, 0))

    def turn(self, body: Any, angle: float) -> None:
        """Turn the sprite."""
        # Pymunk's angles run the other way, and Arcade's versions differ on who allows for that.
        physics = self._engine.sprites.get(body)
        if physics is not None and physics.body is not None:
            physics.body.angle = -math.radians(angle)


def driver_for(body: Any) -> PymunkDriver | None:
    """Return a driver for a sprite that a Pymunk engine moves, or None for any other body."""
    engine, physics = _physics_of(body)
    is_moved = physics is not None and physics.body.body_type != physics.body.STATIC
    return PymunkDriver(engine) if is_moved else None


def engine_of(body: Any) -> Any:
    """Return the Pymunk engine that a sprite is in, or None."""
    return _physics_of(body)[0]


def halt_in_engine(body: Any) -> None:
    """Take away the velocity that a sprite has in any Pymunk engine."""
    if (engine := engine_of(body)) is not None:
        engine.set_velocity(body, (0, 0))


def engine_outline(body: Any, is_turned: bool) -> list[Point] | None:
    """Return the corners of a sprite's shape in a Pymunk engine, from the sprite's position.

    The engine keeps the shape that the sprite had when it was added. A shape that is free to spin
    turns to fit a gap, so it counts as upright. So does any shape that the crowd turns.
    """
    _, physics = _physics_of(body)
    if physics is None or not hasattr(physics.shape, "get_vertices"):
        return None
    angle = physics.body.angle if is_turned and physics.body.moment == math.inf else 0.0
    corners, rim = (
        [each.rotated(angle) for each in physics.shape.get_vertices()],
        physics.shape.radius,
    )
    return [(x + sense * rim, y + sense * rim) for x, y in corners for sense in (-1, 1)]


def engine_position(body: Any) -> Point | None:
    """Return where a Pymunk engine has a sprite, whatever position the game has since set."""
    _, physics = _physics_of(body)
    return None if physics is None else (physics.body.position.x, physics.body.position.y)


def _physics_of(body: Any) -> tuple[Any, Any]:
    """Return a sprite's Pymunk engine and its object there, or two Nones."""
    for engine in getattr(body, "physics_engines", ()):
        if hasattr(engine, "set_velocity") and body in engine.sprites:
            return engine, engine.sprites[body]
    return None, None
