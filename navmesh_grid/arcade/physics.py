"""SimpleDriver: moves an agent through Arcade's `PhysicsEngineSimple`."""

from __future__ import annotations

import math

import arcade

from navmesh_grid.agents.hit_boxes import half_sides
from navmesh_grid.errors import InvalidTypeError, InvalidValueError
from navmesh_grid.geometry import Point
from navmesh_grid.strict import Strict

__all__ = ["SimpleDriver"]

_ROUNDING = 0.011  # The simple engine rounds y to two decimals.
_RIGHT_ANGLE = 90
_CAUGHT = 0.25  # A sprite that makes less than this share of a move has caught on something.
_SQUARING = 0.25, 0.5, 1  # A caught sprite tries these shares of a turn to the nearest axis.
_MOST_SWING = 0.3  # In half diagonals: how far any turn can take a corner beyond a side.
_PUSHES_OFF = (0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)


class SimpleDriver(Strict):
    """Moves one sprite through its `arcade.PhysicsEngineSimple`.

    The crowd updates the engine. Do not also call ``engine.update()``.

    Attributes:
        hits: The walls that the sprite ran into in the last frame.
    """

    _settable = ("hits",)

    def __init__(self, engine: arcade.PhysicsEngineSimple) -> None:
        if not isinstance(engine, arcade.PhysicsEngineSimple):
            raise InvalidTypeError(
                f"engine is a {type(engine).__name__}; SimpleDriver takes a PhysicsEngineSimple."
            )
        self._engine = engine
        self.hits: list[arcade.BasicSprite] = []
        self._turns = False  # The crowd turns the sprite.

    def check(self, body: arcade.Sprite) -> None:
        """Raise an error if this driver cannot move the body."""
        if body is not self._engine.player_sprite:
            raise InvalidValueError(
                "the engine moves another sprite. Give each sprite its own PhysicsEngineSimple."
            )

    def move(self, body: arcade.Sprite, position: Point, delta_time: float) -> None:
        """Move the sprite towards a point, in engine steps too short to pass through a wall."""
        self.hits, start, angle = [], body.position, body.angle
        least = _CAUGHT * math.dist(start, position)
        self._go(body, position)
        # A hit box that has turned is wider. If it catches in a gap, it squares up to get through.
        to_square = (_RIGHT_ANGLE / 2 - angle) % _RIGHT_ANGLE - _RIGHT_ANGLE / 2
        for share in _SQUARING if self._turns and self.hits and to_square else ():
            if math.dist(start, body.position) >= least:
                return
            body.position, body.angle = start, angle + share * to_square
            if not arcade.check_for_collision_with_lists(body, self._engine.walls):
                self._go(body, position)
        if math.dist(start, body.position) < least and body.angle != angle:
            body.position, body.angle = start, angle

    def _go(self, body: arcade.Sprite, position: Point) -> None:
        stride = min(half_sides(body), default=1.0)
        distance = math.dist(body.position, position)
        # The engine tries y before x, so a corner that stops y may be passed on one more try.
        for _ in range(min(math.ceil(distance / stride), 1000) + 1):
            share = min(stride / distance, 1.0) if distance else 0.0
            dx, dy = (position[0] - body.center_x) * share, (position[1] - body.center_y) * share
            if not self._step(body, dx, dy):
                self._step(body, dx, 0)
            before, distance = distance, math.dist(body.position, position)
            if distance < _ROUNDING or distance >= before:
                break

    def _step(self, body: arcade.Sprite, dx: float, dy: float) -> bool:
        """Update the engine once, and undo that if it went wrong.

        The engine backs away from a wall in steps of a fixed size. In a tight corridor, such a step
        ends in the opposite wall, and the engine would then throw the sprite to any free place.
        """
        start = body.position
        # A full-tile hit box can catch on a rounding error, so x stops short and is then rounded.
        body.change_x, body.change_y = dx * (1 - 1e-9), dy
        hits = self._engine.update()
        body.change_x = body.change_y = 0.0
        body.center_x = round(body.center_x, 6)
        self.hits += [hit for hit in hits if hit not in self.hits]
        if not hits:
            return True
        thrown = abs(body.center_y - start[1]) > abs(dy) + _ROUNDING
        if not thrown and not arcade.check_for_collision_with_lists(body, self._engine.walls):
            return True
        body.position = start
        return False

    def place(self, body: arcade.Sprite, position: Point) -> None:
        """Put the sprite at a point."""
        body.position = position

    def turn(self, body: arcade.Sprite, angle: float) -> None:
        """Turn the sprite. If a corner hits a wall, the sprite is pushed away if there is room."""
        (x, y), before, self._turns = body.position, body.angle, True
        turn = math.radians(abs((angle - before + 180) % 360 - 180))
        swing = math.hypot(*half_sides(body)) * min(turn, _MOST_SWING)
        body.angle = angle
        for dx, dy in _PUSHES_OFF:
            body.position = x + dx * swing, y + dy * swing
            if not arcade.check_for_collision_with_lists(body, self._engine.walls):
                return
        body.position, body.angle = (x, y), before
