"""Crowd: moves its agents, a frame at a time."""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Iterator
from functools import partial
from typing import Any, Literal

from navmesh_grid.agents.agent import Agent
from navmesh_grid.agents.bodies import BodyLink, hit_box_of, position_of
from navmesh_grid.agents.budget import Budget
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.movers.free import FreeMover
from navmesh_grid.agents.protocols import Body, Driver
from navmesh_grid.agents.simulation import Simulation
from navmesh_grid.agents.states import AgentState
from navmesh_grid.agents.supervisor import Supervisor
from navmesh_grid.checks import MAX_MEASURE, MIN_RADIUS, as_number, as_point
from navmesh_grid.errors import InvalidTypeError, InvalidValueError, NavigationError
from navmesh_grid.floor_plans.choice import Build
from navmesh_grid.geometry import Point
from navmesh_grid.navigator import Navigator
from navmesh_grid.strict import Strict, Uncopyable

__all__ = ["Crowd"]

_MOST_LEGS = 8  # How many legs of a patrol may start and end within one long frame.
_USUAL_RADIUS = 1 / 3  # In tiles, for a body that has no size.


class Crowd(Strict, Uncopyable):
    """Moves agents along their paths and around one another. Use it from one thread.

    Iterating over a crowd gives its agents. ``in`` takes an agent or a body.

    Args:
        avoidance: Keep agents apart. Without it they walk through one another.
        budget: Seconds of each `update` to spend on finding paths.
        deterministic: Reckon the budget in work done, not by the clock, so that the same calls give
            the same motion in every run.

    Examples:
        >>> from types import SimpleNamespace
        >>> from navmesh_grid import NavGrid
        >>> body, crowd = SimpleNamespace(position=(0.5, 0.5)), Crowd()
        >>> crowd.add(body, Navigator(NavGrid([[1, 1, 1]])), speed=2).move_to((2.5, 0.5))
        >>> crowd.update(1.0)
        >>> body.position
        (2.5, 0.5)
    """

    _advice = "Options are given to Crowd(...)."
    _instead = "Leave it out of what you save or copy, and add the bodies to a new one."

    def __init__(
        self, *, avoidance: bool = True, budget: float = 0.002, deterministic: bool = False
    ) -> None:
        self._budget, self._deterministic = as_number(budget, "budget", 0), bool(deterministic)
        make_mover = partial(FreeMover, avoidance=bool(avoidance))
        self._supervisor = Supervisor(make_mover, random.Random(0 if deterministic else None))
        self._roster, self._updating = self._supervisor.roster, False
        self._names, self._numbers = itertools.count(1), itertools.count()

    def add(
        self,
        body: Body,
        nav: Navigator,
        *,
        speed: float,
        radius: float | None = None,
        anchor: Point = (0, 0),
        terrain_speed: bool = False,
        any_angle: bool | None = None,
        facing: Literal["up", "right", "down", "left"] | None = None,
        turn_speed: float = 720,
        driver: Driver | None = None,
        name: str | None = None,
    ) -> Agent:
        """Make an idle agent of a body.

        Args:
            body: Anything with a settable ``position``. A sprite leaves the crowd when it is
                removed from the last of its sprite lists.
            nav: The navigator for its kind of unit.
            speed: World units a second.
            radius: The room that it takes. By default half the shorter side of its hit box, but
                without a driver no more than fits a door of one tile, or of the navigator's size.
            anchor: From the body's position to its feet, which are what walks the path.
            terrain_speed: Divide the speed by the cost underfoot, within a quarter and four times.
            any_angle: Walk smoothed paths rather than from cell to cell. That is the default unless
                `nav` has ``diagonals="never"``.
            facing: The way that its picture points at angle 0. If given, the body's ``angle`` turns
                to where it is going.
            turn_speed: How fast it does so, in degrees a second.
            driver: Moves the body through a physics engine; see `navmesh_grid.arcade`.
            name: What errors call it.
        """
        name = f"agent {next(self._names)} ({type(body).__name__})" if name is None else name
        if not isinstance(nav, Navigator):
            raise InvalidTypeError(f"nav is a {type(nav).__name__}; make one with Navigator(grid).")
        speed = as_number(speed, f"the speed of {name}", 0, MAX_MEASURE)
        turn_speed = as_number(turn_speed, f"the turn_speed of {name}", 0)
        feet, (middle, halves) = as_point(anchor, f"the anchor of {name}"), hit_box_of(body)
        if radius is None:
            cells = max(nav.size, nav.grid.internals.subdivide)
            # A physics engine stops the whole hit box, so that cannot be shrunk to fit a door.
            most = math.inf if driver is not None and halves else cells * nav.geometry.room
            radius = min(halves or [cells * nav.geometry.stride * _USUAL_RADIUS])
            # A body that turns swings the middle of its hit box round its position.
            swings = facing is not None and driver is None and not any(feet)
            radius = min(most, radius + swings * math.hypot(*middle))
        if facing is not None or (any(feet) and driver is None) or not any(middle):
            middle = feet
        link = self._link(body, name, radius, middle)
        link.steer(driver, facing, turn_speed)
        sides = halves or [link.pose.radius]
        member = Member(
            link.pose.number,
            link,
            nav,
            Build(link.pose.radius, None if driver is None else (sides[0], sides[-1])),
            (middle[0] - feet[0], middle[1] - feet[1]),
            speed,
            bool(terrain_speed),
            nav.diagonals != "never" if any_angle is None else bool(any_angle),
        )
        agent = Agent(member, self._supervisor)

        def enter(simulation: Simulation) -> None:
            simulation.add(member)
            self._roster.agents[id(body)] = member, agent

        self._supervisor.run(enter)
        return agent

    def avoid(self, body: Body, *, radius: float | None = None, anchor: Point = (0, 0)) -> None:
        """Have agents keep clear of a body that the crowd does not move, such as the player.

        Args:
            body: Anything with a ``position``. `remove` takes it out again.
            radius: By default half the shorter side of its hit box.
            anchor: From the body's position to its feet, which is also where chasers aim.
        """
        name = f"the avoided {type(body).__name__}"
        feet, (middle, halves) = as_point(anchor, f"the anchor of {name}"), hit_box_of(body)
        if radius is None and hasattr(body, "position"):
            radius = min(halves, default=None)
            if radius is None:
                raise InvalidValueError(f"{name} has no width or height; give it a radius.")
        link = self._link(body, name, radius, feet if any(feet) else middle)

        def enter(simulation: Simulation) -> None:
            simulation.add_fixed(link)
            self._roster.avoided[id(body)] = link

        self._supervisor.run(enter)

    def remove(self, agent: Agent | Body) -> None:
        """Take out an agent, or a body that was added or avoided. Doing so again does nothing."""
        if link := self._link_of(agent):
            self._supervisor.run(lambda simulation: simulation.remove(link))

    def update(self, delta_time: float) -> None:
        """Plan, move every body, then call the callbacks. Call it once a frame."""
        seconds = as_number(delta_time, "delta_time", 0, MAX_MEASURE)
        supervisor, budget = self._supervisor, Budget(self._budget, self._deterministic)
        if self._updating:
            raise NavigationError("crowd.update was called from within one of its own callbacks.")
        try:
            self._updating = True
            supervisor.run(lambda simulation: simulation.play(seconds, budget))
            self._call_back()
            # What is left of the frame after a leg ends goes to the next, whatever the frame rate.
            for _ in range(_MOST_LEGS):
                if not supervisor.run(lambda simulation: simulation.start_next_legs(budget)):
                    break
                self._call_back()
            self._updating = False
        except BaseException:  # Not ``finally``, which Ctrl+C could itself interrupt.
            self._updating = supervisor.calling_back = False
            raise

    def _call_back(self) -> None:
        """Take one at a time, so that a callback that raises loses none of the rest."""
        while due := self._supervisor.run(lambda simulation: simulation.machine.next_callback()):
            member, state = due
            _, agent = self._roster.agents[id(member.link.body)]
            callback = agent.on_arrive if state is AgentState.ARRIVED else agent.on_fail
            if callback is not None:
                self._supervisor.calling_back = True
                callback(agent)
                self._supervisor.calling_back = False

    def _link(self, body: Any, name: str, radius: Any, anchor: Point) -> BodyLink:
        position_of(body, name)
        radius = as_number(radius, f"the radius of {name}", MIN_RADIUS, MAX_MEASURE)
        if self._roster.link_of(body):
            raise InvalidValueError(
                f"the body of {name} is already in this crowd; remove it first."
            )
        return BodyLink(body, name, next(self._numbers), radius, anchor)

    def _link_of(self, member: object) -> BodyLink | None:
        if not isinstance(member, Agent):
            return self._roster.link_of(member)
        entry = self._roster.agents.get(id(member.body))
        return entry[0].link if entry and entry[1] is member else None

    def __contains__(self, member: object) -> bool:
        return self._link_of(member) is not None

    def __iter__(self) -> Iterator[Agent]:
        return iter([agent for _, agent in self._roster.agents.values()])

    def __len__(self) -> int:
        return len(self._roster.agents)

    def __bool__(self) -> bool:
        """An empty crowd is still a crowd, so that ``if self.crowd:`` means what it seems to."""
        return True

    def __repr__(self) -> str:
        return f"<Crowd: {len(self)} agents>"
