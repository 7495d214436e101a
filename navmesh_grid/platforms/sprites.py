"""Reads the game's sprites as tiles and lifts, and notices what it does to them."""

from __future__ import annotations

import copy
import math
from collections import Counter
from collections.abc import Collection, Hashable, Iterator
from typing import Any, NamedTuple

from navmesh_grid.checks import describe
from navmesh_grid.errors import InvalidTypeError, InvalidValueError
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.outline import Outline
from navmesh_grid.kernels.platforms.piece import LevelTile

FARTHEST = 1e7
"""From the origin, in world units."""

_KINDS = {
    "walls": platforms.WALL,
    "platforms": platforms.WALL,
    "ladders": platforms.LADDER,
    "hazards": platforms.HAZARD,
}
_MOST_OUTLINES = 4096  # That are kept for sharing. A spinning sprite has a new one in each frame.
_LOOKS_PER_FRAME = 24  # How many sprites are checked in a frame, in turn, for having moved.

Key = tuple[str, int]
"""The argument in which a sprite was given, and its ``id``."""


class Look(NamedTuple):
    """All that matters of a sprite."""

    position: Point
    points: Any
    scale: Any
    angle: float
    velocity: Point


class SpriteChange(NamedTuple):
    """What has become of a sprite. With no `look`, it has gone."""

    key: Key
    sprite: Any
    look: Look | None


def look_of(sprite: Any) -> Look:
    box, (vx, vy) = sprite.hit_box, getattr(sprite, "velocity", (0.0, 0.0))
    return Look(box.position, box.points, box.scale, getattr(box, "angle", 0.0), (vx, vy))


def corners_of(look: Look) -> list[Point]:
    """Return a hit box's points, from its sprite's position, in Arcade's own arithmetic."""
    corners = [(x * look.scale[0], y * look.scale[1]) for x, y in look.points]
    if not all(abs(each) <= FARTHEST for point in (look.position, *corners) for each in point):
        raise InvalidValueError(
            f"a sprite at {look.position} is more than {FARTHEST:g} from the origin, or across."
        )
    turn = math.radians(-look.angle)
    cos, sin = math.cos(turn), math.sin(turn)
    return [(x * cos - y * sin, x * sin + y * cos) for x, y in corners] if turn else corners


def sprite_lists(given: Any, what: str) -> list[Collection[Any]]:
    """Return the collections of sprites that an argument is or holds. They are not copied."""
    if given is None:
        return []
    if hasattr(given, "hit_box"):
        return [[given]]
    if isinstance(given, Collection | Iterator) or hasattr(given, "sprite_list"):
        items = list(given) if not isinstance(given, str) else [None]
        if all(hasattr(each, "hit_box") for each in items):
            return [items if isinstance(given, Iterator) else given]
        if not isinstance(given, str):
            return [each for item in items for each in sprite_lists(item, what)]
    raise InvalidTypeError(
        f"{what} holds {describe(given)}; give a sprite list, or several, as you give them to "
        "PhysicsEnginePlatformer."
    )


class HitBoxOutlines:
    """One for each shape of hit box, as a body meets it."""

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
        """Return a sprite as a tile, unless Arcade finds that nothing overlaps it."""
        outline = self.of(look)
        return None if outline.is_void else LevelTile(outline, kind, *look.position, *look.velocity)


def kind_of(key: Key) -> int:
    return _KINDS[key[0]]


class SpriteWatch:
    """Sprites that come or go are noticed at once, and those that change within some frames."""

    def __init__(self, lists: dict[str, list[Collection[Any]]]) -> None:
        self._lists = [(role, each) for role, listed in lists.items() for each in listed]
        self._contents: list[list[Any]] = [[] for _ in self._lists]
        self._known: dict[Key, tuple[Any, Look]] = {}
        self._listings: Counter[Key] = Counter()  # How many times each is in the lists.
        self._restless: dict[Key, None] = {}  # Those that have changed, and so are likely to again.
        self._unchecked: list[Key] = []

    def copy(self) -> SpriteWatch:
        twin = copy.copy(self)
        vars(twin).update({name: copy.copy(value) for name, value in vars(self).items()})
        return twin

    def changes(self, lifts: Collection[Key], thorough: bool) -> list[SpriteChange]:
        """Return what has changed since the last call, of which `lifts` can only have gone.

        Args:
            thorough: Look at every sprite now.
        """
        found = self._comings_and_goings()
        if not self._unchecked or thorough:
            self._unchecked = list(self._known)
        count = len(self._unchecked) if thorough else _LOOKS_PER_FRAME
        due = self._unchecked[-count:]
        del self._unchecked[-count:]
        for key in (*self._restless, *due):
            if key in self._known and key not in lifts:
                sprite, before = self._known[key]
                if (look := look_of(sprite)) != before:
                    self._known[key], self._restless[key] = (sprite, look), None
                    found.append(SpriteChange(key, sprite, look))
        return found

    def _comings_and_goings(self) -> list[SpriteChange]:
        touched: dict[Key, Any] = {}
        for number, (role, sprites) in enumerate(self._lists):
            before, now = self._contents[number], getattr(sprites, "sprite_list", sprites)
            if now == before:
                continue
            self._contents[number] = now = list(now)
            start = _length_in_common(before, now)
            end = _length_in_common(before[start:][::-1], now[start:][::-1])
            for listed, step in (before, -1), (now, 1):
                for sprite in listed[start : len(listed) - end]:
                    self._listings[role, id(sprite)] += step
                    touched[role, id(sprite)] = sprite
        found = []
        for key, sprite in touched.items():
            if not self._listings[key]:
                del self._listings[key], self._known[key]
                self._restless.pop(key, None)
                found.append(SpriteChange(key, None, None))
            elif key not in self._known:
                self._known[key] = sprite, look_of(sprite)
                found.append(SpriteChange(key, *self._known[key]))
        return found


def _length_in_common(one: list[Any], other: list[Any]) -> int:
    """Return how many items two lists begin with alike. Slices compare far faster than items."""
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if one[low:middle] == other[low:middle] else (low, middle - 1)
    return low
