"""SpriteWatch: notices the sprites that come to a level's lists, leave them, or change."""

from __future__ import annotations

import copy
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, NamedTuple

from navmesh_grid.checks import describe
from navmesh_grid.errors import InvalidTypeError
from navmesh_grid.platforms.sprites import ROLES, Key, Look, look_of, spun

_LOOKS_PER_FRAME = 24  # How many sprites are checked in a frame, in turn, for having moved.
_LOOKS_AFTER_CHANGE = 600  # A sprite that has changed is checked in each of this many frames.
_TURNS_OF_A_SPIN = 2  # A hazard that has been seen at a new angle so many times is spinning.
_SOLID_ROLES = "walls", "platforms"


class SpriteChange(NamedTuple):
    """What has become of a sprite. With no `look`, it has gone."""

    key: Key
    look: Look | None


def checked_sprites(given: Any, what: str) -> Collection[Any]:
    """Return an argument as a collection of sprites, or of such collections. It is not copied."""
    if given is None or hasattr(given, "hit_box"):
        return [] if given is None else [given]
    if isinstance(given, Iterator):
        return [each if hasattr(each, "hit_box") else checked_sprites(each, what) for each in given]
    if isinstance(given, str) or not (
        isinstance(given, Collection) or hasattr(given, "sprite_list")
    ):
        raise InvalidTypeError(
            f"{what} holds {describe(given)}; give a sprite list, or several, as you give them to "
            "PhysicsEnginePlatformer."
        )
    return given  # type: ignore[no-any-return]


class _Listing:
    """One of the game's collections, and the collections in it, as they were when last compared."""

    def __init__(self, given: Any, role: str) -> None:
        self.given, self._sprites, self._role = given, checked_sprites(given, role), role
        self._contents: list[Any] = []
        self._inner: list[_Listing] = []

    def copy(self) -> _Listing:
        twin = copy.copy(self)
        vars(twin).update(_inner=[each.copy() for each in self._inner])
        return twin

    def compare(self, count: Callable[[str, Any, int], None]) -> None:
        """Count each sprite that has come as 1, and each that has gone as -1."""
        before, now = self._contents, getattr(self._sprites, "sprite_list", self._sprites)
        if now != before:
            now = list(now)
            start = _length_in_common(before, now)
            end = _length_in_common(before[start:][::-1], now[start:][::-1])
            for item in now[start : len(now) - end]:
                if hasattr(item, "hit_box"):
                    count(self._role, item, 1)
                else:
                    self._inner.append(_Listing(item, self._role))
            for item in before[start : len(before) - end]:
                self._drop(item, count)
            self._contents = now
        for inner in self._inner:
            inner.compare(count)

    def _drop(self, item: Any, count: Callable[[str, Any, int], None]) -> None:
        if hasattr(item, "hit_box"):
            count(self._role, item, -1)
            return
        inner = next(each for each in self._inner if each.given is item)
        self._inner.remove(inner)
        inner.empty(count)

    def empty(self, count: Callable[[str, Any, int], None]) -> None:
        for item in self._contents:
            self._drop(item, count)


class SpriteWatch:
    """Sprites that come or go are noticed at once, and those that change within some frames.

    A one-way platform is not a wall, even while it is in a list of walls. A game puts it there for
    as long as the player stands on it.

    Args:
        lists: What the game gave for each role.
    """

    def __init__(self, lists: Mapping[str, Any]) -> None:
        self._listings = [_Listing(given, role) for role, given in lists.items()]
        self._counts: Counter[Key] = Counter()  # How many times each is in the lists.
        self._left_out: Counter[int] = Counter()
        self._touched: dict[int, Any] = {}  # By ``id``, those that may have come or gone.
        self._known: dict[Key, Look] = {}
        self._turns: Counter[Key] = Counter()  # How often each hazard has been seen to turn.
        self._restless: dict[Key, int] = {}  # The looks left for each sprite that just changed.
        self._unchecked: list[Key] = []

    def copy(self) -> SpriteWatch:
        twin = copy.copy(self)
        vars(twin).update({name: copy.copy(value) for name, value in vars(self).items()})
        vars(twin).update(_listings=[each.copy() for each in self._listings])
        return twin

    def leave_out(self, sprite: Any, step: int) -> None:
        """Add (1) or remove (-1) one reason to leave a sprite out of the level."""
        self._left_out[id(sprite)] += step
        if any(self._counts[role, id(sprite)] for role in ROLES):
            self._touched[id(sprite)] = sprite
        if not self._left_out[id(sprite)]:
            del self._left_out[id(sprite)]

    def is_left_out(self, sprite: Any) -> bool:
        return id(sprite) in self._left_out

    def is_solid(self, sprite: Any) -> bool:
        """Tell whether a sprite is in a list of walls or platforms, even if it is left out."""
        return any(self._counts[role, id(sprite)] for role in _SOLID_ROLES)

    def sprite_of(self, key: Key) -> Any:
        return self._known[key].sprite

    def changes(self, movers: Collection[Key], thorough: bool) -> list[SpriteChange]:
        """Return what has changed since the last call.

        Args:
            movers: The lifts and saws, whose motion is no change. Only a saw's shape is looked at.
            thorough: Look at every sprite now.
        """
        found = self._comings_and_goings()
        if not self._unchecked or thorough:
            self._unchecked = list(self._known)
        count = len(self._unchecked) if thorough else _LOOKS_PER_FRAME
        due = self._unchecked[-count:]
        del self._unchecked[-count:]
        for key in (*self._restless, *due):
            is_mover = key in movers
            if key in self._known and (key[0] == "hazards" or not is_mover):
                before = self._known[key]
                look = self._look_at(key, before.sprite)
                if look.shape != before.shape if is_mover else look != before:
                    self._known[key], self._restless[key] = look, _LOOKS_AFTER_CHANGE
                    found.append(SpriteChange(key, look))
        self._restless = {key: left - 1 for key, left in self._restless.items() if left}
        return found

    def _look_at(self, key: Key, sprite: Any) -> Look:
        """Return a sprite's look. A hazard that spins counts as the whole area that it sweeps."""
        look = look_of(sprite)
        if key[0] != "hazards":
            return look
        if self._turns[key] < _TURNS_OF_A_SPIN:
            if getattr(sprite, "change_angle", 0):
                self._turns[key] = _TURNS_OF_A_SPIN
            elif key in self._known and look.angle != self._known[key].angle:
                self._turns[key] += 1
        return spun(look) if self._turns[key] >= _TURNS_OF_A_SPIN else look

    def _count(self, role: str, sprite: Any, step: int) -> None:
        self._counts[role, id(sprite)] += step
        self._touched[id(sprite)] = sprite

    def _comings_and_goings(self) -> list[SpriteChange]:
        for listing in self._listings:
            listing.compare(self._count)
        touched, self._touched, found = self._touched, {}, []
        for identity, sprite in touched.items():
            for role in ROLES:
                key = role, identity
                is_one_way = role in _SOLID_ROLES and self._counts["one_way", identity]
                counts = self._counts[key] and not (is_one_way or identity in self._left_out)
                if not self._counts[key]:
                    del self._counts[key]
                if counts and key not in self._known:
                    self._known[key] = self._look_at(key, sprite)
                    found.append(SpriteChange(key, self._known[key]))
                elif key in self._known and not counts:
                    del self._known[key], self._turns[key]
                    self._restless.pop(key, None)
                    found.append(SpriteChange(key, None))
        return found


def _length_in_common(one: list[Any], other: list[Any]) -> int:
    """Return how many items two lists begin with alike. Slices compare far faster than items."""
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if one[low:middle] == other[low:middle] else (low, middle - 1)
    return low
