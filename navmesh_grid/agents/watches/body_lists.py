"""BodyLists: reads the lists that orders are about, once in a frame."""

from __future__ import annotations

import weakref
from collections.abc import Collection, Hashable, Iterator
from functools import cached_property
from typing import Any

import numpy as np

from navmesh_grid.agents.backends.backend import Candidate
from navmesh_grid.agents.bodies import BodyAdapter, nearest_first, position_of
from navmesh_grid.agents.member import HasBody
from navmesh_grid.agents.roster import Roster
from navmesh_grid.kernels.core.buffers import buffer_of

CLEARLY_NEARER = 0.7
"""An agent changes to another body that is within this share of the distance to its target."""

_SHORT = 8  # Lists of up to this many bodies are told apart by what they hold.
_WHAT = "one of the bodies in an order's list"


class BodyList:
    """One list as it is in one frame, without the sprites that have left the game."""

    def __init__(self, bodies: list[Any], roster: Roster) -> None:
        self.bodies, self._roster = bodies, roster
        self._layouts: dict[float, int] = {}

    @cached_property
    def identities(self) -> set[int]:
        return set(map(id, self.bodies))

    @cached_property
    def candidates(self) -> list[Candidate]:
        feet_of, map_of = self._roster.feet_of, self._roster.map_of_body
        return [Candidate(body, feet_of(body), map_of(body)) for body in self.bodies]

    @cached_property
    def _places(self) -> Any:
        """What `nearest_first` takes."""
        numbers: list[float] = []
        for body in self.bodies:
            position, adapter = position_of(body, _WHAT), self._roster.adapter_of(body)
            numbers += (*position, *(position if adapter is None else adapter.feet()))
        return buffer_of(numbers, np.float64)

    def layout(self, tile: float) -> int:
        """Return a number that changes when a body comes, goes or moves to another tile."""
        if tile not in self._layouts:
            bodies = tuple(map(id, self.bodies)), tuple(map(self._roster.map_of_body, self.bodies))
            self._layouts[tile] = hash((bodies, (np.asarray(self._places) // tile).tobytes()))
        return self._layouts[tile]

    def within(
        self, body: Any, distance: float, viewer: BodyAdapter | None = None, angle: float = 0.0
    ) -> Iterator[tuple[float, Any]]:
        """Yield the other bodies on a body's map that are within a distance of it, nearest first.

        Each comes with its distance. The rest is as for `nearest_first`.
        """
        name, bodies = self._roster.map_of_body(body), self.bodies
        for apart, index in nearest_first(self._places, body, distance, viewer, angle):
            other = bodies[index]
            if other is not body and (not name or self._roster.map_of_body(other) in (name, None)):
                yield apart, other


class BodyLists:
    """A sprite that has left its sprite lists no longer counts, even in a plain list."""

    def __init__(self, roster: Roster) -> None:
        self._roster, self._read = roster, dict[Hashable, BodyList]()
        self._were_listed = weakref.WeakValueDictionary[int, Any]()  # Sprites, by their ``id``.

    def forget(self) -> None:
        """Read each list afresh from now on."""
        self._read.clear()

    def read(self, bodies: Collection[Any]) -> BodyList:
        # Games often give each agent its own short list of the same bodies.
        key = tuple(map(id, bodies)) if len(bodies) <= _SHORT else id(bodies)
        if key not in self._read:
            listed = list(bodies)
            if not hasattr(bodies, "sprite_list"):
                unwrapped = (each.body if isinstance(each, HasBody) else each for each in listed)
                listed = list(filter(self.is_in_game, unwrapped))
            self._read[key] = BodyList(listed, self._roster)
        return self._read[key]

    def is_in_game(self, body: Any) -> bool:
        lists = getattr(body, "sprite_lists", None)
        if lists:
            self._were_listed[id(body)] = body
        return bool(lists) or id(body) not in self._were_listed
