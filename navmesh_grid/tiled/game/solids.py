"""The hit boxes of the sprites, sprite lists and physics engines that a game gives as walls."""

from __future__ import annotations

import reprlib
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.errors import InvalidTypeError, InvalidValueError
from navmesh_grid.tiled.read.model import Solid
from navmesh_grid.tiled.read.outlines import Points

_ARC_SIDES = 8  # For each quarter of a circle.
_STRAIGHT = 1e-9  # In world units squared: corners that bend less are in line.


class Blockers:
    """What some arguments hold.

    Attributes:
        sprites: Each once, in the order given.
        shapes: Pymunk's static shapes, each with its sprite if it has one.
        selectors: The strings among them, if those were allowed.
    """

    def __init__(self, given: Any, what: str, selectors: bool = False) -> None:
        self.sprites: dict[Any, None] = {}
        self.shapes: dict[Any, Any] = {}
        self.selectors: list[str] = []
        self._what, self._takes_selectors = what, selectors
        self._take(given)

    def _take(self, given: Any) -> None:
        if isinstance(given, str) and self._takes_selectors:
            self.selectors.append(given)
        elif hasattr(given, "hit_box"):
            self.sprites[given] = None
        elif hasattr(given, "space") and hasattr(given, "STATIC"):
            owners = {each.shape: sprite for sprite, each in given.sprites.items()}
            for shape in given.space.shapes:
                if shape.body.body_type == given.STATIC and not shape.sensor:
                    self.shapes[shape] = owners.get(shape)
        elif hasattr(given, "player_sprite") and hasattr(given, "walls"):
            self.sprites |= dict.fromkeys(_still_walls(given))
        elif isinstance(given, Iterable) and not isinstance(given, str | bytes):
            for each in given:
                self._take(each)
        else:
            also = ', or selectors such as "layer:Walls"' * self._takes_selectors
            raise InvalidTypeError(
                f"{self._what} holds {reprlib.repr(given)}; it must hold sprites, sprite lists or "
                f"physics engines{also}."
            )


def _still_walls(engine: Any) -> Iterator[Any]:
    """A platformer's `platforms` often hold its walls too. Those that move are lifts."""
    platforms = (each for listed in getattr(engine, "platforms", ()) for each in listed)
    still = (each for each in platforms if not any(getattr(each, "velocity", ())))
    walls = (each for listed in engine.walls for each in listed)
    return (each for each in (*walls, *still) if each is not engine.player_sprite)


def solids_of(sprites: Iterable[Any], shapes: Iterable[Any] = ()) -> list[Solid]:
    """Return what Arcade collides with for some sprites, and Pymunk for some of its shapes."""
    outlines: dict[Hashable, Points | None] = {}
    places: dict[Hashable, list[Any]] = defaultdict(list)
    key: Hashable
    for sprite in sprites:
        box = sprite.hit_box
        key = tuple(map(tuple, box.points)), tuple(box.scale), getattr(box, "angle", 0)
        if key not in outlines:
            corners = _finite(box.get_adjusted_points()) - box.position
            outlines[key] = _as_arcade_collides(corners)
        places[key].append(box.position)
    for shape in shapes:
        corners = [tuple(each.rotated(shape.body.angle)) for each in _corners_of(shape)]
        key = tuple(corners), shape.radius
        if key not in outlines:
            outlines[key] = _hull(_finite(corners), shape.radius)
        places[key].append(tuple(shape.body.position))
    return [
        Solid(outline, _finite(places[key]))
        for key, outline in outlines.items()
        if outline is not None
    ]


def _corners_of(shape: Any) -> list[Any]:
    """Return the points whose hull, swollen by its radius, is a Pymunk shape."""
    if hasattr(shape, "get_vertices"):
        return list(shape.get_vertices())
    return [shape.offset] if hasattr(shape, "offset") else [shape.a, shape.b]


def _finite(points: Any) -> NDArray[np.float64]:
    array = np.array(points, float).reshape(-1, 2)
    if not np.isfinite(array).all():
        raise InvalidValueError("a wall's position or hit box is not finite.")
    return array


def _as_arcade_collides(corners: Points) -> Points | None:
    """Arcade parts shapes only along their own sides, which more than fills in a concave one."""
    sides = np.roll(corners, -1, axis=0) - corners
    following = np.roll(sides, -1, axis=0)
    bends = sides[:, 0] * following[:, 1] - sides[:, 1] * following[:, 0]
    left, right = (bends > _STRAIGHT).sum(), (bends < -_STRAIGHT).sum()
    if len(corners) > 2 and len(corners) in (left, right):
        return corners
    if not (left and right):
        return _hull(corners, 0)
    import shapely

    strips = [shapely.box(*corners.min(axis=0), *corners.max(axis=0))]
    for side in sides[sides.any(axis=1)]:
        axes = np.array([side, side[::-1] * (-1, 1)]) / np.hypot(*side)
        along = corners @ axes.T
        low, high = along.min(axis=0), along.max(axis=0)
        length = np.hypot(*(high - low))
        box = shapely.box(low[0] - length, low[1], high[0] + length, high[1])
        strips.append(shapely.Polygon(shapely.get_coordinates(box) @ axes))
    return _hull(shapely.get_coordinates(shapely.intersection_all(strips)), 0)


def _hull(points: Points, radius: float) -> Points | None:
    """Return the corners of a convex hull or, if it is a line, its ends. A point has none."""
    import shapely

    hull = shapely.MultiPoint(points).convex_hull
    corners = shapely.get_coordinates(hull.buffer(radius, _ARC_SIDES) if radius else hull)
    return None if len(corners) < 2 else corners if len(corners) == 2 else corners[:-1]
