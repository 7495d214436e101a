"""The part of an `Agent` that ties it to its crowd and holds its options."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any, Generic, cast

from navmesh_grid.agents.backends.backend import Backend
from navmesh_grid.agents.member import HasBody, Member
from navmesh_grid.agents.options.directions import Direction
from navmesh_grid.agents.options.fitting import fit
from navmesh_grid.agents.options.options import Options, as_groups
from navmesh_grid.agents.protocols import BodyType, Driver
from navmesh_grid.agents.simulation import Simulation
from navmesh_grid.agents.supervisor import Result, Supervisor
from navmesh_grid.checks import as_number
from navmesh_grid.errors import InvalidValueError
from navmesh_grid.geometry import Point
from navmesh_grid.maps import MapSetNavigator
from navmesh_grid.navigator import Navigator
from navmesh_grid.platforms import PlatformNavigator
from navmesh_grid.strict import Strict, Uncopyable

_PLAIN = {type(None), bool, int, float, str, tuple}  # Comparing one of these gives a bool.


class Handle(Strict, Uncopyable, HasBody, Generic[BodyType]):
    """Each option of `Crowd.add` is a property. Setting an option to its own value is quick."""

    __slots__ = ("_member", "_supervisor")  # Quicker to read than the dict, for every order.

    def __init__(self, member: Member, supervisor: Supervisor) -> None:
        # The crowd holds its agents, so with a strong reference back it could not be freed at once.
        self._member, self._supervisor = member, weakref.ref(supervisor)

    @property
    def body(self) -> BodyType:
        """The sprite, or other object, that the agent moves."""
        return cast(BodyType, self._member.adapter.body)

    @property
    def speed(self) -> float:
        """The agent's speed, in pixels per second. A speed of 0 freezes the agent."""
        return self._member.options.top_speed

    @speed.setter
    def speed(self, speed: float) -> None:
        member = self._member
        speed = member.options.checked_speed(speed)
        if speed != member.options.speed:
            member.options = member.options._replace(speed=speed)
            self._ask(lambda backend: backend.follow_speed(member))

    @property
    def priority(self) -> float:
        """An agent never makes way for an agent with a lower priority."""
        return self._member.options.priority

    @priority.setter
    def priority(self, priority: float) -> None:
        member = self._member
        priority = as_number(priority, f"the priority of {member.options.title}")
        if priority != member.options.priority:
            member.options = member.options._replace(priority=priority)
            self._ask(lambda backend: backend.follow_priority(member))

    @property
    def radius(self) -> float:
        """The radius of the agent's disc, which is the circle that other agents keep out of.

        Set the radius to None to measure the body again.
        """
        return self._member.adapter.pose.radius

    @radius.setter
    def radius(self, radius: float | None) -> None:
        self._set(radius=radius)

    @property
    def terrain_speed(self) -> bool | Mapping[str, float]:
        """Whether the ground changes the agent's speed, or the speed factor for each terrain."""
        factors = self._member.options.terrain_speed
        return MappingProxyType(factors) if isinstance(factors, Mapping) else factors

    @terrain_speed.setter
    def terrain_speed(self, terrain_speed: bool | Mapping[str, float]) -> None:
        self._set(terrain_speed=terrain_speed)

    @property
    def any_angle(self) -> bool:
        """Whether the agent walks smoothed paths, instead of walking from cell to cell."""
        return self._member.options.walks_at_any_angle

    @any_angle.setter
    def any_angle(self, any_angle: bool | None) -> None:
        self._set(any_angle=any_angle)

    @property
    def nav(self) -> Navigator | MapSetNavigator | PlatformNavigator:
        """The navigator that finds the agent's paths."""
        return self._member.options.maps or self._member.options.nav

    @nav.setter
    def nav(self, nav: Navigator | MapSetNavigator | PlatformNavigator) -> None:
        if nav is self.nav:
            return
        platforms = nav if isinstance(nav, PlatformNavigator) else None
        if (platforms is None) != (self._member.options.platforms is None):
            raise InvalidValueError(
                f"{self._member.adapter.name} cannot change between top-down and platformer; "
                "remove it from the crowd, and add its body again."
            )
        self._set(
            nav=nav, maps=nav if isinstance(nav, MapSetNavigator) else None, platforms=platforms
        )

    @property
    def map(self) -> str | None:
        """The name of the agent's map. Use `Crowd.place` to put the agent on another map."""
        return self._member.options.map

    @property
    def anchor(self) -> Point:
        """The offset from the body's position to its feet."""
        return self._member.options.anchor

    @anchor.setter
    def anchor(self, anchor: Point) -> None:
        self._set(anchor=anchor)

    @property
    def facing(self) -> Direction | None:
        """The way that the body's picture points at angle 0. With None, the body is not turned."""
        return self._member.options.facing

    @facing.setter
    def facing(self, facing: Direction | None) -> None:
        self._set(facing=facing)

    @property
    def turn_speed(self) -> float:
        """How fast the body turns when the agent has `facing`, in degrees per second."""
        return self._member.options.turn_speed

    @turn_speed.setter
    def turn_speed(self, turn_speed: float) -> None:
        self._set(turn_speed=turn_speed)

    @property
    def acceleration(self) -> float | None:
        """The most that the velocity can change in one second. With None, changes are instant."""
        return self._member.options.acceleration

    @acceleration.setter
    def acceleration(self, acceleration: float | None) -> None:
        self._set(acceleration=acceleration)

    @property
    def forward_only(self) -> bool:
        """Whether the agent moves only in the direction that it points, as a tank does."""
        return self._member.options.forward_only

    @forward_only.setter
    def forward_only(self, forward_only: bool) -> None:
        self._set(forward_only=forward_only)

    @property
    def collision_groups(self) -> tuple[str, ...]:
        """The names of the agent's groups. The agent avoids bodies that share a group with it."""
        return self._member.options.collision_groups

    @collision_groups.setter
    def collision_groups(self, collision_groups: str | Iterable[str]) -> None:
        groups = as_groups(collision_groups, self._member.adapter.name)
        if groups == self.collision_groups:
            return
        if supervisor := self._supervisor():
            supervisor.roster.bits_of_groups(groups)  # It raises if the crowd has too many.
        self._set(collision_groups=groups)

    @property
    def driver(self) -> Driver | None:
        """The driver that moves the body through a physics engine, or None."""
        return cast(Driver | None, self._member.adapter.driver)

    @driver.setter
    def driver(self, driver: Driver | None) -> None:
        self._set(driver=driver)

    @property
    def write_velocity(self) -> bool:
        """Whether the body's ``change_x`` and ``change_y`` are kept equal to its motion."""
        return self._member.options.write_velocity

    @write_velocity.setter
    def write_velocity(self, write_velocity: bool) -> None:
        member, supervisor = self._member, self._supervisor()
        if bool(write_velocity) != member.options.write_velocity:
            options = member.options._replace(write_velocity=bool(write_velocity))
            fit(member.adapter.body, member.number, options)  # It raises if the body lacks them.
            member.options = options
            if supervisor is not None and member.adapter.present:
                supervisor.velocities.follow(member)

    @property
    def name(self) -> str | None:
        """The name that saved games and error messages use for the agent."""
        return self._member.options.name

    @name.setter
    def name(self, name: str | None) -> None:
        self._set(name=name)

    def _set(self, **change: Any) -> None:
        member, old, measures_again = self._member, self._member.adapter, change == {"radius": None}
        if not measures_again and _changes_nothing(member.options, change):
            return
        options = member.options._replace(**change).checked()
        is_same = options == member.options
        if is_same and not measures_again:
            return
        fitting = fit(old.body, member.number, options)
        if is_same and (fitting.build, fitting.offset) == (member.build, member.offset):
            return
        fitting.adapter.take_over(old)
        self._ask(lambda backend: backend.refit(member, options, fitting))
        member.options = options

    def _ask(self, action: Callable[[Backend], Result]) -> Result | None:
        """Run an action on the agent's backend, unless the agent has left its crowd."""
        supervisor = self._supervisor()
        if supervisor is None or not self._member.adapter.present:
            return None
        return supervisor.ask(self._member, action)

    def _in_crowd(self, action: Callable[[Simulation], Result]) -> Result | None:
        """Run an action, unless the agent has left its crowd or the crowd has been freed."""
        supervisor = self._supervisor()
        if supervisor is None or not self._member.adapter.present:
            return None
        return supervisor.run(action)


def _changes_nothing(options: Options, change: dict[str, Any]) -> bool:
    """Tell quickly whether some options already have these values. False may be wrong."""
    return all(
        type(new) in _PLAIN and new == getattr(options, name) for name, new in change.items()
    )
