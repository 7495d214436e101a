"""GraphKeeper: holds a navigator's graph, and lets one thread at a time ask it questions."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import Any, TypeVar

from navmesh_grid.checks import describe
from navmesh_grid.errors import InvalidTypeError, InvalidValueError
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.platforms.outline import Outline
from navmesh_grid.platforms.graph import PlatformGraph
from navmesh_grid.platforms.physics import Physics
from navmesh_grid.platforms.sprite_watch import SpriteWatch
from navmesh_grid.platforms.sprites import corners_of, look_of

Answer = TypeVar("Answer")

_SAME_SHAPE = 4  # Decimal places.


class GraphKeeper:
    """Guards a navigator's graph. `corners` are those of the hit box that the graph is for.

    The sprite that the hit box was read from is never a part of its own level.
    """

    def __init__(
        self, sprite: Any, corners: list[Point], body: Outline, physics: Physics, lists: Any
    ) -> None:
        self._sprite, self._corners, self._lock = sprite, corners, threading.RLock()
        self._body, self._physics, self._lists = body, physics, lists
        self._graph: PlatformGraph | None = None

    def ask(self, question: Callable[[PlatformGraph], Answer]) -> Answer:
        """Call a function with the graph, locked and up to date."""
        with self._lock:
            # Only a graph that no exception has interrupted is kept.
            graph, self._graph = self._graph, None
            if graph is None:
                graph = PlatformGraph(self._body, self._physics, SpriteWatch(self._lists))
                graph.watch.leave_out(self._sprite, 1)
            graph.catch_up_wholly()
            answer = question(graph)
            self._graph = graph
            return answer

    def check_body(self, body: Any, name: str) -> None:
        """Raise unless a body has the graph's hit box, facing either way."""
        theirs = checked_corners(body, name)
        if _shape(self._corners, 1) not in (_shape(theirs, 1), _shape(theirs, -1)):
            raise InvalidValueError(
                f"the hit box of {name} differs from that of the sprite which its navigator was "
                "made for. Make a PlatformNavigator for each kind of body."
            )


def checked_corners(sprite: Any, what: str) -> list[Point]:
    """Return the corners of an argument's hit box, measured from its position."""
    if not hasattr(sprite, "hit_box"):
        raise InvalidTypeError(f"{what} is {describe(sprite)}; it must be a sprite.")
    return corners_of(look_of(sprite)._replace(position=(0.0, 0.0)))  # Wherever the sprite is.


def _shape(corners: list[Point], sense: int) -> set[Point]:
    return {(round(sense * x, _SAME_SHAPE), round(y, _SAME_SHAPE)) for x, y in corners}
