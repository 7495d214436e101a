"""Reads the game's sprites as tiles."""

from __future__ import annotations

import math
from collections.abc import Hashable
from typing import Any, NamedTuple

from navmesh_grid.errors import InvalidValueError
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.outline import Outline
from navmesh_grid.kernels.platforms.piece import LevelTile

FARTHEST = 1e7
"""How far a sprite may be from the origin, in world units."""

ROLES = {
    "walls": platforms.WALL,
    "platforms": platforms.WALL,
    "ladders": platforms.LADDER,
    "hazards": platforms.HAZARD,
    "one_way": platforms.ONE_WAY,
}
"""The kind of tile for each argument of a navigator."""
_MOST_OUTLINES = 4096  # The most that are cached. A spinning sprite has a new one in each frame.
_SIDES = 16
_ROUND = tuple(
    (math.cos(angle) / math.cos(math.pi / _SIDES), math.sin(angle) / math.cos(math.pi / _SIDES))
    for angle in (math.pi * (2 * corner + 1) / _SIDES for corner in range(_SIDES))
)

Key = tuple[str, int]
"""The argument in which a sprite was given, and its ``id``."""


class Look(NamedTuple):
    """The state of a sprite that matters to the graph."""

    sprite: Any
    position: Point
    points: Any
    scale: Any
    angle: float
    velocity: Point

    @property
    def shape(self) -> tuple[Any, Any, float]:
        return self.points, self.scale, self.angle


def look_of(sprite: Any) -> Look:
    box, (vx, vy) = sprite.hit_box, getattr(sprite, "velocity", (0.0, 0.0))
    return Look(sprite, box.position, box.points, box.scale, getattr(box, "angle", 0.0), (vx, vy))


def corners_of(look: Look) -> list[Point]:
    """Return a hit box's points, from its sprite's position, in Arcade's own arithmetic."""
    corners = [(x * look.scale[0], y * look.scale[1]) for x, y in look.points]
    if not all(abs(each) <= FARTHEST for point in (look.position, *corners) for each in point):
        raise InvalidValueError(
            f"the sprite at {look.position} is too far away or too large. The limit for both is "
            f"{FARTHEST:g} pixels."
        )
    distinct = [
        at for at, after in zip(corners, corners[1:] + corners[:1], strict=True) if at != after
    ]
    # Arcade 3 ignores a hit box that has the same point twice in a row. Arcade 4 does not.
    if len(distinct) < len(corners) and look.sprite.collides_with_sprite(look.sprite):
        corners = distinct
    turn = math.radians(-look.angle)
    cos, sin = math.cos(turn), math.sin(turn)
    return [(x * cos - y * sin, x * sin + y * cos) for x, y in corners] if turn else corners


class HitBoxOutlines:
    """A cache of one `Outline` for each shape of hit box, as a body meets it."""

    def __init__(self, body: Outline) -> None:
        self._body, self._by_shape = body, dict[Hashable, Outline]()

    def of(self, look: Look) -> Outline:
        key = tuple(map(tuple, look.points)), tuple(look.scale), look.angle
        if key not in self._by_shape or not max(map(abs, look.position)) <= FARTHEST:
            if len(self._by_shape) >= _MOST_OUTLINES:
                self._by_shape.clear()
            self._by_shape[key] = Outline(corners_of(look), self._body)
        return self._by_shape[key]

    def tile(self, look: Look, kind: int) -> LevelTile | None:
        """Return a sprite as a tile, or None if nothing can collide with it in Arcade."""
        outline = self.of(look)
        return None if outline.is_void else LevelTile(outline, kind, *look.position, *look.velocity)


def kind_of(key: Key) -> int:
    return ROLES[key[0]]


def spun(look: Look) -> Look:
    """Return the look of a polygon that holds a sprite at every angle."""
    radius = max(
        (math.hypot(x * look.scale[0], y * look.scale[1]) for x, y in look.points), default=0
    )
    return look._replace(points=_ROUND, scale=(radius, radius), angle=0.0)
