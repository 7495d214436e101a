"""The names of the ways that a body can face or step."""

from __future__ import annotations

import functools
import math
from typing import Any, Literal, get_args

from navmesh_grid.errors import InvalidValueError
from navmesh_grid.geometry import HEADINGS, STEPS, Geometry, Point, heading_of
from navmesh_grid.grid.fences import side_directions
from navmesh_grid.kernels.locomotion.gait import Gait
from navmesh_grid.navigator import Navigator

Direction = Literal["up", "right", "down", "left"]
DIRECTIONS: tuple[Direction, ...] = ("up", "right", "down", "left")
"""By `Gait.direction`."""
Direction8 = Literal[
    "up", "up-right", "right", "down-right", "down", "down-left", "left", "up-left"
]
DIRECTIONS8: tuple[Direction8, ...] = get_args(Direction8)
"""By `Gait.eighth`."""


def checked_heading(direction: Any, nav: Navigator, title: str) -> int:
    """Return the direction on the lattice that a tile-locked agent's step has, by its name."""
    known = _headings_of(nav)
    name = direction.strip().lower().replace("_", "-") if isinstance(direction, str) else None
    if name not in known:
        raise InvalidValueError(f"direction is {direction!r}; {title} can step {', '.join(known)}.")
    return known[name]


def has_step_along(nav: Navigator, way: tuple[int, int]) -> bool:
    """Tell whether a unit has a step that goes one way along an axis of the world."""
    return any(HEADINGS[name] == (way[0], -way[1]) for name in _headings_of(nav))


def _headings_of(nav: Navigator) -> dict[str, int]:
    geometry, has_diagonals = nav.geometry, nav.diagonals != "never"
    return _headings(geometry, geometry.directions if has_diagonals else side_directions(geometry))


@functools.lru_cache
def _headings(geometry: Geometry, directions: tuple[int, ...]) -> dict[str, int]:
    by_heading = {heading_of(geometry, direction): direction for direction in directions[::-1]}
    return {name: by_heading[each] for name, each in HEADINGS.items() if each in by_heading}


def nearest_step(gait: Gait, geometry: Geometry) -> Direction8:
    """Return the name of the step that is most nearly the way that a body faces."""
    steps = _named_steps(geometry)
    x, y = gait.heading_x, gait.heading_y
    name: Direction8 = max(steps, key=lambda each: steps[each][0] * x + steps[each][1] * y)
    return name


@functools.lru_cache
def _named_steps(geometry: Geometry) -> dict[Any, Point]:
    """Return the unit vector of each step, by its name."""
    steps = {}
    for name, direction in _headings(geometry, geometry.directions).items():
        (to_x, to_y), (from_x, from_y) = geometry.to_world(*STEPS[direction]), geometry.zero
        length = math.dist((to_x, to_y), (from_x, from_y))
        steps[name] = (to_x - from_x) / length, (to_y - from_y) / length
    return steps
