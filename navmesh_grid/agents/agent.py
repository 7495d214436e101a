"""Agent: one body in a crowd, and the orders that it takes."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Literal

from navmesh_grid.agents.bodies import Body, is_listed, position_of
from navmesh_grid.agents.orders import Follow, Order, Patrol, Wander
from navmesh_grid.agents.site import Site
from navmesh_grid.checks import as_count, as_number, as_point
from navmesh_grid.errors import InvalidValueError
from navmesh_grid.geometry import Point
from navmesh_grid.navigator import Navigator
from navmesh_grid.path import Path
from navmesh_grid.queries.field import DistanceField
from navmesh_grid.queries.finder import short_of_goal

if TYPE_CHECKING:
    from navmesh_grid.agents.parties import Destination, Party
    from navmesh_grid.agents.planner import Planner

__all__ = ["Agent", "AgentState"]

MOST = 1e12  # The largest speed, distance or time: its square must be far from overflowing.


class AgentState(StrEnum):
    """What an agent is doing."""

    IDLE = "idle"
    """It has no order."""
    MOVING = "moving"
    """It is on its way, or waiting for a path or for its turn at a door."""
    ARRIVED = "arrived"
    """It is at its goal, has caught up, is safe, or is pausing on a patrol or a stroll."""
    NO_PATH = "no_path"
    """It has gone as near as it can. It sets off again when a way opens."""
    STUCK = "stuck"
    """There is a path, but something has held it in place for seconds. It keeps trying."""


_MOVING, _ARRIVED = AgentState.MOVING, AgentState.ARRIVED


class Agent:
    """A body that a crowd moves. `Crowd.add` makes these.

    Each order replaces the last and takes effect in `Crowd.update`. Giving the same one in every
    frame is harmless. An agent that has left its crowd ignores orders.

    Attributes:
        on_arrive: Called with the agent whenever its state becomes `AgentState.ARRIVED`.
        on_fail: Called with the agent whenever its state becomes `AgentState.NO_PATH` or
            `AgentState.STUCK`.
    """

    def __init__(self, planner: Planner, site: Site, slot: int, body: Any, name: str) -> None:
        self.on_arrive: Callable[[Agent], object] | None = None
        self.on_fail: Callable[[Agent], object] | None = None
        self._planner, self._walkers, self._site = planner, planner.walkers, site
        self._slot, self._body, self._name = slot, body, name
        self._speed = self._radius = 0.0
        self._last_position = (0.0, 0.0)
        self._state = AgentState.IDLE
        self._order: Order | None = None
        self._script: tuple[Any, ...] = ()
        self._start_at, self._returns = 0.0, 0
        self._ordered_in = -math.inf  # The frame of the game's last order.
        self._ticket = -1  # The alarm that ends its present pause.
        # The party for its order, and the one for which its route was planned, which may lag.
        self._party: Party | None = None
        self._routed_for: Party | None = None
        self._destination: Destination | None = None
        self._path: Path | None = None

    @property
    def body(self) -> Any:
        """The sprite, or whatever else it moves."""
        return self._body

    @property
    def nav(self) -> Navigator:
        """The navigator that finds its paths."""
        return self._site.nav

    @property
    def state(self) -> AgentState:
        """What it is doing."""
        return self._state

    @property
    def radius(self) -> float:
        """The radius of the disc that others keep out of."""
        return self._radius

    @property
    def speed(self) -> float:
        """World units a second. It may be changed at any time; 0 freezes the agent."""
        return self._speed

    @speed.setter
    def speed(self, speed: float) -> None:
        self._speed = as_number(speed, f"the speed of {self._name}", 0, MOST)
        if self._slot >= 0:
            self._walkers.speed[self._slot] = self._speed

    @property
    def position(self) -> Point:
        """The world point of its feet, as of the last update."""
        return self._walkers.position(self._slot) if self._slot >= 0 else self._last_position

    @property
    def velocity(self) -> Point:
        """How it moved in the last update, in world units a second. Hops do not count."""
        return self._walkers.velocity(self._slot) if self._slot >= 0 else (0.0, 0.0)

    @property
    def path(self) -> Path | None:
        """The path that it was last given, or None before there is one and after `stop`.

        For one of many that share a field, this is the field's way from its present cell.
        """
        field, party = self.field, self._routed_for
        if field is None:
            return self._path
        cell = self._walkers.cell_of(self._slot)
        path = field._path(cell) if cell >= 0 else None
        if path is not None and party is not None and self._destination is not party.main:
            path = short_of_goal([path])
        return self.nav.smooth(path) if path and self._walkers.any_angle[self._slot] else path

    @property
    def field(self) -> DistanceField | None:
        """The field that it follows if it is fleeing or one of many with a goal, else None."""
        return self._destination.field if self._destination and self._path is None else None

    @property
    def waypoints(self) -> tuple[Point, ...]:
        """Its position and the points that it has yet to walk through; empty when at rest."""
        if self._slot < 0 or not self._walkers.is_walking(self._slot):
            return ()
        path = self.path
        passed = 1 if self._path is None else self._walkers.cursor[self._slot]
        return (self.position, *(path.points[passed:] if path else ()))

    def move_to(self, point: Point) -> None:
        """Walk to a world point or, if there is no way, as near to it as possible."""
        point = as_point(point)
        anew = self._note_order()
        if point != self._order or (anew and self._state is _ARRIVED):
            self._give(point)

    def chase(self, body: Body | Agent, *, stop_distance: float = 0) -> None:
        """Go after a body for as long as it lasts, setting off again whenever it moves away.

        Args:
            body: A sprite, another agent, or anything else with a position.
            stop_distance: How near to come, centre to centre, with no wall between. If the body is
                in this crowd, the agent stops on touching it at the latest.
        """
        self._follow(body, as_number(stop_distance, "stop_distance", 0, MOST), False)

    def flee(self, body: Body | Agent, *, safe_distance: float | None = None) -> None:
        """Run from a body whenever it is near, towards room rather than into dead ends.

        Args:
            body: A sprite, another agent, or anything else with a position.
            safe_distance: It runs when the body is nearer than this, and stops a little beyond. By
                default, ten cells.
        """
        if safe_distance is None:
            safe_distance = 10 * self._site.floor.stride
        self._follow(body, as_number(safe_distance, "safe_distance", 0, MOST), True)

    def patrol(
        self,
        points: Iterable[Point] | Any,
        *,
        mode: Literal["loop", "back_and_forth", "once"] | None = None,
        pause: float | Iterable[float] = 0,
    ) -> None:
        """Visit points in turn, from the first. One out of reach is approached, then passed over.

        Args:
            points: World points, or a polyline, polygon or other shape from ``grid.objects``.
            mode: By default an open polyline is walked back and forth, and anything else in a loop.
            pause: Seconds to wait at each point: one number, or one for each.
        """
        order = Patrol(points, mode, pause)
        self._begin(order, order.script)

    def wander(
        self,
        *,
        radius: float | None = None,
        center: Point | None = None,
        pause: float | tuple[float, float] = (0.5, 2.0),
        seed: int | None = None,
    ) -> None:
        """Stroll to one random place after another.

        Args:
            radius: How far from `center` those places may be. By default, five cells.
            center: By default, where the body is now.
            pause: Seconds to wait at each: one number, or the least and the most.
            seed: The same seed gives the same places and pauses.
        """
        reach = 5 * self._site.floor.stride
        if radius is not None:
            reach = as_number(radius, "radius", 0, MOST)
        home = None if center is None else as_point(center, "center")
        seed = None if seed is None else as_count(seed, "seed", -(2**63))
        chance = self._planner.chance if seed is None else random.Random(seed)
        order = Wander(home, reach, pause, chance)
        self._begin(order, (home, reach, order.pauses, seed))

    def stop(self) -> None:
        """Drop the order and stand still, though still making way for others."""
        if self._slot >= 0 and self._order is not None:
            self._planner.dismiss(self)
        self._order, self._state = None, AgentState.IDLE

    def _follow(self, body: Any, distance: float, fleeing: bool) -> None:
        body = body._body if isinstance(body, Agent) else body
        position_of(body, "the body to follow")
        if body is self._body:
            raise InvalidValueError(f"{self._name} cannot chase or flee itself.")
        order = Follow(body, distance, fleeing, is_listed(body))
        self._begin(order, (id(body), distance, fleeing))

    def _note_order(self) -> bool:
        """Tell whether an order is given anew, and not just in one frame after another.

        Only then does it start a finished order over. One from a callback always is, since the
        game may be waiting for the next call.
        """
        last, self._ordered_in = self._ordered_in, self._planner.frames
        return self._planner.updating or self._ordered_in > last + 1

    def _begin(self, order: Order, script: tuple[Any, ...]) -> None:
        """Give an order unless the one under way has the same `script` of arguments."""
        again = self._note_order() and isinstance(self._order, Patrol) and self._order.finished
        if again or type(order) is not type(self._order) or script != self._script:
            self._script = script
            self._give(order)

    def _give(self, order: Order) -> None:
        if self._slot >= 0:
            self._order, self._state, self._start_at = order, _MOVING, 0.0
            self._ticket, self._planner.fresh[self] = -1, None

    def __repr__(self) -> str:
        x, y = self.position
        return f"<Agent: {self._name}, {self._state} at ({x:g}, {y:g})>"
