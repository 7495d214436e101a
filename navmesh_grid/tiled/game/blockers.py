"""Blockers: the current contents of the sprite lists and physics engines that a game has given."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator
from functools import partial
from itertools import compress
from operator import attrgetter
from typing import Any

from navmesh_grid.checks import describe
from navmesh_grid.errors import InvalidTypeError

_lists_of = attrgetter("sprite_lists")


class Blockers:
    """Lists the walls in an argument, and keeps the argument in order to read it again.

    Attributes:
        sprites: Each sprite once, in the order given.
        shapes: Pymunk's shapes, each with its sprite if it has one. `is_solid` tells which block.
        shape_of: By sprite, its Pymunk shape.
        stopped: For each engine but Pymunk's, its player and the sprites that are walls to it.
        selectors: The strings in the argument, if selectors were allowed.
    """

    def __init__(self, given: Any, what: str, selectors: bool = False) -> None:
        self._given, self._what, self._takes_selectors = given, what, selectors
        self._used_up: dict[Iterator[Any], list[Any]] = {}
        self._once_listed: set[Any] = set()  # Of the sprites that were given one by one.
        self._has_game_objects = False
        self._read()

    @property
    def solid_shapes(self) -> dict[Any, Any]:
        return {shape: sprite for shape, sprite in self.shapes.items() if is_solid(shape)}

    @property
    def can_hold_sprites(self) -> bool:
        """Whether the argument holds anything but selectors."""
        return self._has_game_objects or not self.selectors

    def refresh(self) -> bool:
        """Catch up with the lists. Tell whether any had changed."""
        is_outdated = self._is_half_read or any(look() != seen for look, seen in self._watched)
        if is_outdated:
            self._read()
        return is_outdated

    def _read(self) -> None:
        self._is_half_read = True
        self.sprites: dict[Any, None] = {}
        self.shapes: dict[Any, Any] = {}
        self.shape_of: dict[Any, Any] = {}
        self.stopped: list[tuple[Any, Container[Any]]] = []
        self.selectors: list[str] = []
        self._watched: list[tuple[Callable[[], list[Any]], list[Any]]] = []
        loose: list[Any] = []
        self._take(self._given, loose)
        # A sprite that was given by itself is gone once it has left its last sprite list.
        self._once_listed = self._once_listed.intersection(loose)
        self._once_listed.update(self._watch(partial(_listed, loose)))
        self._is_half_read = False

    def _watch(self, look: Callable[[], list[Any]]) -> list[Any]:
        self._watched.append((look, seen := look()))
        return seen

    def _take(self, given: Any, loose: list[Any]) -> None:
        is_selectors = isinstance(given, str) or (isinstance(given, list | tuple | set) and given)
        self._has_game_objects |= not (is_selectors or isinstance(given, Iterator))
        if isinstance(given, str) and self._takes_selectors:
            self.selectors.append(given)
        elif hasattr(given, "hit_box"):
            if hasattr(given, "sprite_lists"):
                loose.append(given)
            if given not in self._once_listed or given.sprite_lists:
                self.sprites[given] = None
        elif hasattr(given, "spatial_hash"):
            self.sprites |= dict.fromkeys(self._watch(partial(list, given)))
        elif hasattr(given, "space") and hasattr(given, "STATIC"):
            self.shape_of |= {sprite: each.shape for sprite, each in given.sprites.items()}
            owners = {shape: sprite for sprite, shape in self.shape_of.items()}
            shapes = self._watch(lambda: list(given.space.shapes))
            self.shapes |= {shape: owners.get(shape) for shape in shapes}
        elif hasattr(given, "player_sprite") and hasattr(given, "walls"):
            walls = dict.fromkeys(self._watch(partial(_still_walls, given)))
            walls.pop(given.player_sprite, None)
            self.sprites |= walls
            self.stopped.append((given.player_sprite, walls))
        elif isinstance(given, Iterable) and not isinstance(given, str | bytes):
            if isinstance(given, Iterator):
                given = self._used_up.setdefault(given, list(given))
            for each in self._watch(partial(list, given)):
                self._take(each, loose)
        else:
            also = ', or selectors such as "layer:Walls"' * self._takes_selectors
            if hasattr(given, "get_sprite_list"):
                also = '. Pass the lists of the scene that are solid, as in scene["Walls"]'
            raise InvalidTypeError(
                f"{self._what} holds {describe(given)}; it must hold sprites, sprite lists or "
                f"physics engines{also}."
            )


def is_solid(shape: Any) -> bool:
    """Tell whether a Pymunk shape is static, and could stop anything."""
    body = shape.body
    if body is None or body.body_type != body.STATIC or shape.sensor:
        return False
    _, categories, mask = shape.filter
    return bool(categories and mask)


def _listed(sprites: list[Any]) -> list[Any]:
    return list(compress(sprites, map(_lists_of, sprites)))


def _still_walls(engine: Any) -> list[Any]:
    """Return an engine's walls, and its `platforms` that stand still. The rest are lifts."""
    walls: list[Any] = []
    for listed in engine.walls:
        walls += listed
    for listed in getattr(engine, "platforms", ()):
        walls += [each for each in listed if not any(getattr(each, "velocity", ()))]
    return walls
