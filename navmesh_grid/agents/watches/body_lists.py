"""BodyLists: reads the lists that orders are about, once in a frame."""

from __future__ import annotations

import itertools
import weakref
from collections.abc import Collection, Hashable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.agents.backends.backend import Candidate
from navmesh_grid.agents.bodies import position_of
from navmesh_grid.agents.member import HasBody
from navmesh_grid.agents.roster import Roster
from navmesh_grid.geometry import Point

_SHORT = 8  # Up to this many bodies, a list is quicker to go through than to put in an array.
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
    def _positions(self) -> NDArray[np.float64]:
        numbers = itertools.chain.from_iterable(position_of(body, _WHAT) for body in self.bodies)
        return np.fromiter(numbers, np.float64, 2 * len(self.bodies)).reshape(-1, 2)

    def layout(self, tile: float) -> int:
        """Return a number that changes when a body comes, goes or moves to another tile."""
        if tile not in self._layouts:
            places = tuple(map(id, self.bodies)), tuple(map(self._roster.map_of_body, self.bodies))
            self._layouts[tile] = hash((places, (self._positions // tile).tobytes()))
        return self._layouts[tile]

    def within(self, body: Any, distance: float) -> list[tuple[float, Any]]:
        """Return the other bodies on a body's map that are within a distance of it, nearest first.

        Each comes with its distance, from position to position.
        """
        (x, y), name = position_of(body, "body"), self._roster.map_of_body(body)
        if len(self.bodies) <= _SHORT:
            offsets = (_less(position_of(each, _WHAT), x, y) for each in self.bodies)
            found = sorted((abs(complex(*each)), index) for index, each in enumerate(offsets))
        else:
            distances = np.hypot(*(self._positions - (x, y)).T)
            near = np.flatnonzero(distances <= distance)
            found = sorted(zip(distances[near].tolist(), near.tolist(), strict=True))
        pairs = ((apart, self.bodies[index]) for apart, index in found if apart <= distance)
        return [
            (apart, other)
            for apart, other in pairs
            if other is not body
            and (name is None or self._roster.map_of_body(other) in (name, None))
        ]


def _less(point: Point, x: float, y: float) -> Point:
    return point[0] - x, point[1] - y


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
