"""Options: the arguments of `Crowd.add`, and their checks."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from navmesh_grid.agents.options.directions import Direction
from navmesh_grid.agents.protocols import Driver
from navmesh_grid.checks import MAX_MEASURE, MIN_RADIUS, as_number, as_point, describe
from navmesh_grid.errors import InvalidTypeError, InvalidValueError
from navmesh_grid.geometry import Point
from navmesh_grid.grid import NavGrid
from navmesh_grid.kernels.inlined.platforms import TICKS_PER_SECOND
from navmesh_grid.maps import MapSet, MapSetNavigator
from navmesh_grid.maps.map_set import layers_knowing
from navmesh_grid.navigator import Navigator
from navmesh_grid.platforms import PlatformNavigator
from navmesh_grid.search.rules import OTHER_GROUND, check_terrain
from navmesh_grid.strict import internals

USUAL_GROUPS: tuple[str, ...] = ("default",)

USUAL_TURN_SPEED = 720
_TOP_DOWN_ONLY: dict[str, Any] = {
    **dict.fromkeys(("radius", "any_angle", "facing", "driver", "map")),
    **{"anchor": (0, 0), "terrain_speed": False, "turn_speed": USUAL_TURN_SPEED},
    **{"acceleration": None, "forward_only": False},
}
"""Options, each with its value when it is not given."""
_LEAST_RATE = 1e-6  # Of an acceleration, or of the turn_speed of a body that must turn.
_SPEED_FACTORS = 0.01, 100  # At 0, an agent would never leave the ground.


class Options(NamedTuple):
    """The arguments of `Crowd.add`.

    Attributes:
        label: What errors call an agent that has no name.
        nav: The navigator of the map that it is on.
        maps: The navigator that was given, if that is for a set of maps.
        platforms: The navigator that was given, if that is for a platformer. `nav` then means
            nothing, and a `speed` of None means the navigator's.
        tile_locked: As its crowd was made.
    """

    label: str
    nav: Navigator
    speed: float | None
    radius: float | None
    anchor: Point
    terrain_speed: bool | Mapping[str, float]
    any_angle: bool | None
    facing: Direction | None
    turn_speed: float
    driver: Driver | None
    name: str | None
    priority: float
    map: str | None
    write_velocity: bool
    acceleration: float | None
    forward_only: bool
    collision_groups: tuple[str, ...]
    tile_locked: bool
    maps: MapSetNavigator | None = None
    platforms: PlatformNavigator | None = None

    @property
    def title(self) -> str:
        return self.label if self.name is None else self.name

    @property
    def walks_at_any_angle(self) -> bool:
        usually = self.platforms is None and self.nav.diagonals != "never" and not self.tile_locked
        return usually if self.any_angle is None else self.any_angle

    def checked(self) -> Options:
        """Return the options as plain types, or raise. `fit` checks them against the body."""
        if self.platforms is not None:
            return self._checked_for_platforms()
        name, radius, nav = self.title, self.radius, self._checked_nav()
        if self.tile_locked and self.any_angle:
            raise InvalidValueError(
                f"{name} is tile-locked, so it cannot walk at any_angle. Leave that option out."
            )
        turn_speed = as_number(self.turn_speed, f"the turn_speed of {name}", 0)
        self._check_handling(turn_speed)
        return Options(
            self.label,
            nav,
            self.checked_speed(self.speed),
            None if radius is None else as_radius(radius, name),
            as_point(self.anchor, f"the anchor of {name}"),
            self.terrain_speed is not False and self._checked_terrain_speed(nav),
            None if self.any_angle is None else bool(self.any_angle),
            self.facing,
            turn_speed,
            self.driver,
            None if self.name is None else str(self.name),
            as_number(self.priority, f"the priority of {name}"),
            self.map,
            bool(self.write_velocity),
            _as_acceleration(self.acceleration, name),
            bool(self.forward_only),
            self.collision_groups,
            self.tile_locked,
            self.maps,
        )

    def _check_handling(self, turn_speed: float) -> None:
        if self.tile_locked and (self.acceleration is not None or self.forward_only):
            option = "forward_only" if self.forward_only else "acceleration"
            raise InvalidValueError(
                f"{self.title} is tile-locked, so it always steps at one speed and cannot have "
                f"{option}."
            )
        if self.forward_only and (self.facing is None or turn_speed < _LEAST_RATE):
            raise InvalidValueError(
                f"{self.title} is forward_only, so it must be able to turn. Give it a turn_speed "
                'above 0, and the way that its picture points, as in facing="up".'
            )

    def _checked_for_platforms(self) -> Options:
        if self.tile_locked:
            raise InvalidValueError(
                f"{self.title} has a PlatformNavigator, so it cannot be in a tile-locked crowd."
            )
        for option, unset in _TOP_DOWN_ONLY.items():
            if not np.array_equal(getattr(self, option), unset):
                self.check_top_down(option)
        return self._replace(
            speed=None if self.speed is None else self.checked_speed(self.speed),
            name=None if self.name is None else str(self.name),
            priority=as_number(self.priority, f"the priority of {self.title}"),
        )

    @property
    def top_speed(self) -> float:
        """In world units a second."""
        if self.speed is None and self.platforms is not None:
            return self.platforms.move_speed * TICKS_PER_SECOND
        return self.speed or 0.0

    def checked_speed(self, given: Any) -> float:
        if given is None:
            raise InvalidTypeError(
                f"{self.title} needs a speed in pixels per second, as in speed=120."
            )
        speed = as_number(given, f"the speed of {self.title}", 0, MAX_MEASURE)
        most = math.inf if self.platforms is None else self.platforms.move_speed * TICKS_PER_SECOND
        if speed > most and not math.isclose(speed, most):
            raise InvalidValueError(
                f"the speed of {self.title} is {given}; it must be at most {most:g}, "
                "which is 60 times its navigator's move_speed."
            )
        return speed

    def grid_of(self, name: str | None) -> NavGrid:
        """Return the grid of a map. With no name, it is that of the agent's own map."""
        return self.maps.maps[name] if self.maps and name else self.nav.grid

    def check_top_down(self, what: str) -> None:
        if self.platforms is not None:
            raise InvalidValueError(
                f"{self.title} is in a platformer, and {what} is only for top-down agents."
            )

    def check_can_step(self) -> None:
        if not self.tile_locked:
            raise InvalidValueError(
                f"{self.title} cannot step. Only the agents of a Crowd(tile_locked=True) can."
            )

    def check_can_go_to(self, name: Any) -> None:
        """Raise unless the agent's navigator has a map of this name."""
        if self.maps is None:
            raise InvalidValueError(
                f"{self.title} cannot go to the map {name!r}, because its navigator knows only one "
                "map. Give it a MapSetNavigator."
            )
        self.maps.maps[name]  # Raises an error that lists the names.

    def check_terrain(self, nav: Navigator, terrain: str) -> None:
        """Raise unless a navigator's map has a terrain, or any other map of the set has it."""
        if self.maps is None or self.map is None:
            check_terrain(internals(nav.grid), terrain)
        else:
            check_terrain(layers_knowing(self.maps.maps, self.map, terrain), terrain)

    def _checked_nav(self) -> Navigator:
        if self.maps is not None:
            if self.map is None:
                raise InvalidValueError(
                    f"{self.title} has a MapSetNavigator, so it must be told which map it is on, "
                    f"as in map={next(iter(self.maps.maps))!r}."
                )
            return self.maps[self.map]
        if not isinstance(self.nav, Navigator):
            kind = type(self.nav).__name__
            call = "MapSetNavigator(maps)" if isinstance(self.nav, MapSet) else "Navigator(grid)"
            raise InvalidTypeError(f"nav is a {kind}; make one with {call}.")
        return self.nav

    def _checked_terrain_speed(self, nav: Navigator) -> bool | dict[str, float]:
        if not isinstance(self.terrain_speed, Mapping):
            if self.terrain_speed not in (None, False, True):
                raise InvalidTypeError(
                    f"terrain_speed is {describe(self.terrain_speed)}; give True, False, or "
                    'factors by terrain name such as {"mud": 0.5}.'
                )
            return bool(self.terrain_speed)
        for terrain in self.terrain_speed.keys() - {OTHER_GROUND}:
            self.check_terrain(nav, terrain)
        return {
            terrain: as_number(factor, f"the terrain_speed on {terrain!r}", *_SPEED_FACTORS)
            for terrain, factor in self.terrain_speed.items()
        }


def _as_acceleration(acceleration: Any, name: str) -> float | None:
    if acceleration is None:
        return None
    what = f"the acceleration of {name}"
    if (number := as_number(acceleration, what)) <= 0:
        raise InvalidValueError(
            f"{what} is {acceleration}; it must be above 0. Use None for an agent that changes "
            "speed at once."
        )
    return None if number == math.inf else as_number(number, what, _LEAST_RATE, MAX_MEASURE)


def as_groups(groups: Any, name: str) -> tuple[str, ...]:
    """Return the names of some collision groups, in order and each once."""
    if type(groups) is tuple and groups == USUAL_GROUPS:
        return USUAL_GROUPS
    is_many = isinstance(groups, Iterable) and not isinstance(groups, str | bytes)
    names = list(groups) if is_many else [groups]
    if not all(isinstance(each, str) for each in names):
        raise InvalidTypeError(
            f"the collision_groups of {name} are {describe(names if is_many else groups)}; give "
            'names, as in ("air",), or () to pass through everyone.'
        )
    return tuple(sorted(set(names)))


def as_radius(radius: Any, name: str) -> float:
    return as_number(radius, f"the radius of {name}", MIN_RADIUS, MAX_MEASURE)
