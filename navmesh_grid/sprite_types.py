"""The types of the Arcade objects that the core is given, since it does not import Arcade."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Protocol, TypeAlias


class HasHitBox(Protocol):
    @property
    def hit_box(self) -> object: ...


class _Engine(Protocol):
    @property
    def player_sprite(self) -> object: ...


class PlatformEngine(Protocol):
    @property
    def gravity_constant(self) -> float: ...


class _PymunkEngine(Protocol):
    @property
    def space(self) -> object: ...


Sprites: TypeAlias = "Iterable[HasHitBox | Sprites]"
Solids: TypeAlias = "HasHitBox | _Engine | _PymunkEngine | Iterable[Solids]"
Walls: TypeAlias = "str | Solids | Iterable[Walls]"
