"""Agent: one body in a crowd, and the orders that it takes."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Iterable
from typing import Any, Literal

from navmesh_grid.agents.member import Member
from navmesh_grid.agents.orders import flee, wander
from navmesh_grid.agents.orders.chase import Chase
from navmesh_grid.agents.orders.move_to import move_to
from navmesh_grid.agents.orders.order import Order
from navmesh_grid.agents.orders.patrol import Patrol
from navmesh_grid.agents.protocols import Body
from navmesh_grid.agents.simulation import Simulation
from navmesh_grid.agents.states import AgentState
from navmesh_grid.agents.supervisor import Result, Supervisor
from navmesh_grid.agents.trip import Trip
from navmesh_grid.checks import MAX_MEASURE, as_number, as_point
from navmesh_grid.errors import InvalidValueError
from navmesh_grid.geometry import Point
from navmesh_grid.navigator import Navigator
from navmesh_grid.path import Path
from navmesh_grid.queries.field import DistanceField
from navmesh_grid.strict import Strict, Uncopyable

__all__ = ["Agent"]


class Agent(Strict, Uncopyable):
    """A body that a crowd moves. `Crowd.add` makes these.

    Each order replaces the last and takes effect in `Crowd.update`. Giving the present one again
    does nothing, unless it is finished and a callback gives it. An agent that has left its crowd
    ignores orders.

    Attributes:
        on_arrive: Called with the agent when it arrives, but not when it is back at a point from
            which others had pushed it.
        on_fail: Called with the agent whenever its state becomes `AgentState.NO_PATH` or
            `AgentState.STUCK`.
    """

    _settable = ("on_arrive", "on_fail")
    _advice = "Options are given to crowd.add(...). Keep your own data on agent.body."
    _instead = "Leave it out of what you save or copy, and add the body to a crowd again."

    def __init__(self, member: Member, supervisor: Supervisor) -> None:
        self.on_arrive: Callable[[Agent], object] | None = None
        self.on_fail: Callable[[Agent], object] | None = None
        # The crowd holds its agents, so with a strong reference back it could not be freed at once.
        self._member, self._supervisor = member, weakref.ref(supervisor)

    @property
    def body(self) -> Any:
        """The sprite, or whatever else it moves."""
        return self._member.link.body

    @property
    def nav(self) -> Navigator:
        """The navigator that finds its paths."""
        return self._member.nav

    @property
    def state(self) -> AgentState:
        """What it is doing."""
        return self._member.state

    @property
    def radius(self) -> float:
        """The radius of the disc that others keep out of."""
        return self._member.link.pose.radius

    @property
    def speed(self) -> float:
        """World units a second. It may be changed at any time; 0 freezes the agent."""
        return self._member.speed

    @speed.setter
    def speed(self, speed: float) -> None:
        member = self._member
        speed = as_number(speed, f"the speed of {member.link.name}", 0, MAX_MEASURE)

        def change(simulation: Simulation) -> None:
            member.speed = speed
            simulation.mover.set_speed(member.link.pose, speed)

        self._in_crowd(change)
        member.speed = speed

    @property
    def position(self) -> Point:
        """The world point of its feet, as of the last update."""
        pose, (dx, dy) = self._member.link.pose, self._member.offset
        return pose.x - dx, pose.y - dy

    @property
    def velocity(self) -> Point:
        """How it moved in the last update, in world units a second. Hops do not count."""
        return self._member.link.velocity()

    @property
    def path(self) -> Path | None:
        """The path that it was last given, or None before there is one and after `stop`.

        For one of many that share a field, this is the field's way from its present cell.
        """
        return self._in_crowd(lambda simulation: self._trip(simulation).way())

    @property
    def field(self) -> DistanceField | None:
        """The field that it follows if it is fleeing or one of many with a goal, else None."""
        return self._in_crowd(lambda simulation: self._trip(simulation).shown_field())

    @property
    def waypoints(self) -> tuple[Point, ...]:
        """Its position and the points that it has yet to walk through; empty when at rest."""
        return (
            self._in_crowd(lambda simulation: self._trip(simulation).ahead(simulation.mover)) or ()
        )

    def move_to(self, point: Point) -> None:
        """Walk to a world point or, if there is no way, as near to it as possible."""
        self._give(move_to(as_point(point)))

    def chase(self, body: Body | Agent, *, stop_distance: float = 0) -> None:
        """Go after a body for as long as it lasts, setting off again whenever it moves away.

        Args:
            body: A sprite, another agent, or anything else with a position.
            stop_distance: How near to come, centre to centre, with no wall between. If the body is
                in this crowd, the agent stops on touching it at the latest.
        """
        distance = as_number(stop_distance, "stop_distance", 0, MAX_MEASURE)
        self._give(Chase(self._other(body), distance))

    def flee(self, body: Body | Agent, *, safe_distance: float | None = None) -> None:
        """Run from a body whenever it is near, towards room rather than into dead ends.

        Args:
            body: A sprite, another agent, or anything else with a position.
            safe_distance: It runs when the body is nearer than this, and stops a little beyond. By
                default, ten tiles.
        """
        if safe_distance is None:
            safe_distance = flee.USUAL_TILES * self._tile()
        distance = as_number(safe_distance, "safe_distance", 0, MAX_MEASURE)
        self._give(flee.Flee(self._other(body), distance))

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
        self._give(Patrol.check(points, mode, pause))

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
            radius: How far from `center` those places may be. By default, five tiles.
            center: By default, where the body is now.
            pause: Seconds to wait at each: one number, or the least and the most.
            seed: The same seed gives the same places and pauses.
        """
        if radius is None:
            radius = wander.USUAL_TILES * self._tile()
        self._give(wander.Wander.check(center, radius, pause, seed))

    def stop(self) -> None:
        """Drop the order and stand still, though still making way for others."""
        self._in_crowd(lambda simulation: simulation.machine.stop(self._member))

    def _give(self, order: Order) -> None:
        member, supervisor = self._member, self._supervisor()
        if supervisor is not None and member.link.present:
            supervisor.give(member, order)

    def _in_crowd(self, action: Callable[[Simulation], Result]) -> Result | None:
        """Run an action, unless the agent has left its crowd or that is gone."""
        supervisor = self._supervisor()
        if supervisor is None or not self._member.link.present:
            return None
        return supervisor.run(action)

    def _tile(self) -> float:
        return self.nav.geometry.stride * self.nav.grid.internals.subdivide

    def _trip(self, simulation: Simulation) -> Trip:
        return simulation.planner.trips[self._member.number]

    def _other(self, body: Any) -> Any:
        body = body.body if isinstance(body, Agent) else body
        if body is self.body:
            raise InvalidValueError(f"{self._member.link.name} cannot chase or flee itself.")
        return body

    def __repr__(self) -> str:
        x, y = self.position
        return f"<Agent: {self._member.link.name}, {self.state} at ({x:g}, {y:g})>"
