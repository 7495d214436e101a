"""Crowd: moves its agents, a frame at a time."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np

from navmesh_grid.agents.agent import Agent
from navmesh_grid.agents.backends.budget import Budget
from navmesh_grid.agents.backends.free.backend import FreeBackend
from navmesh_grid.agents.backends.ground.formation import is_marching, plan_march
from navmesh_grid.agents.backends.tiles.backend import TileBackend
from navmesh_grid.agents.bodies import BodyAdapter, is_listed, position_of
from navmesh_grid.agents.member import Member, MetBarrier
from navmesh_grid.agents.options.directions import Direction
from navmesh_grid.agents.options.fitting import fit, fit_avoided
from navmesh_grid.agents.options.options import USUAL_GROUPS, USUAL_TURN_SPEED, Options, as_groups
from navmesh_grid.agents.protocols import Body, BodyType, Driver
from navmesh_grid.agents.roster import Avoided
from navmesh_grid.agents.saves import restoring, saving
from navmesh_grid.agents.simulation import MakeGround, Simulation
from navmesh_grid.agents.states import AgentState
from navmesh_grid.agents.supervisor import Supervisor
from navmesh_grid.checks import MAX_MEASURE, as_list, as_number, as_point, as_position, describe
from navmesh_grid.errors import InvalidValueError, NavigationError
from navmesh_grid.geometry import Point
from navmesh_grid.maps import MapSetNavigator
from navmesh_grid.navigator import Navigator
from navmesh_grid.platforms import PlatformNavigator
from navmesh_grid.strict import Strict, Uncopyable

__all__ = ["Crowd"]

_MOST_LEGS = 8  # How many legs of a patrol may start and end within one long frame.
_MOST_CALLS = 8  # For each agent, how many callbacks may set one another off within one update.


class Crowd(Strict, Uncopyable):
    """A crowd moves agents along their paths and around one another. Use it from one thread only.

    Looping over a crowd gives its agents. You can test ``agent in crowd`` or ``body in crowd``.

    Args:
        avoidance: Whether to keep agents apart. With False, agents walk through one another.
        budget: How many seconds each `update` may spend on finding paths.
        deterministic: If True, the budget is counted in work done instead of by the clock. The same
            calls then give the same motion in every run.
        tile_locked: If True, bodies step between the centres of cells, as in Pokémon. Each cell
            holds one body.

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
    _instead = "To save a game, use crowd.save()."

    def __init__(
        self,
        *,
        avoidance: bool = True,
        budget: float = 0.002,
        deterministic: bool = False,
        tile_locked: bool = False,
    ) -> None:
        self._budget, self._deterministic = as_number(budget, "budget", 0), bool(deterministic)
        self._tile_locked = bool(tile_locked)
        make_ground: MakeGround = partial(
            TileBackend if tile_locked else FreeBackend, avoidance=bool(avoidance)
        )
        self._supervisor = Supervisor(make_ground, random.Random(0 if deterministic else None))
        self._roster, self._updating = self._supervisor.roster, False
        self._agents_added = self._bodies_added = 0

    @property
    def tile_locked(self) -> bool:
        """Whether the crowd keeps its agents on the centres of cells."""
        return self._tile_locked

    def add(
        self,
        body: BodyType,
        nav: Navigator | MapSetNavigator | PlatformNavigator,
        *,
        speed: float | None = None,
        radius: float | None = None,
        anchor: Point = (0, 0),
        terrain_speed: bool | Mapping[str, float] = False,
        any_angle: bool | None = None,
        facing: Direction | None = None,
        turn_speed: float = USUAL_TURN_SPEED,
        driver: Driver | None = None,
        name: str | None = None,
        priority: float = 0,
        map: str | None = None,
        write_velocity: bool = False,
        acceleration: float | None = None,
        forward_only: bool = False,
        collision_groups: str | Iterable[str] = USUAL_GROUPS,
    ) -> Agent[BodyType]:
        """Add a body to the crowd, and return its agent. The new agent is idle.

        Args:
            body: A sprite, or any object with a ``position`` that can be set. A sprite's
                ``change_x`` and ``change_y`` are set to 0. A sprite leaves the crowd when it is
                removed from its last sprite list.
            nav: The navigator that finds the agent's paths. With a `PlatformNavigator`, the only
                options are `speed`, `name`, `priority`, `write_velocity` and `collision_groups`.
            speed: The speed in pixels per second. You must give a speed for a top-down agent. In a
                platformer, the default is 60 times the navigator's ``move_speed``, which is also
                the highest speed allowed.
            radius: The radius of the circle that stands for the body. The default is half of the
                shorter side of the hit box. Without a driver, the default is never too large for a
                door that is one tile wide, or as wide as the navigator's ``size``.
            anchor: The offset from the body's position to its feet. The feet follow the path.
            terrain_speed: If True, the speed is divided by the cost of the ground under the agent.
                The result stays between a quarter of `speed` and four times `speed`. You can also
                give ``{terrain name: factor}``, where ``"*"`` stands for all other terrains.
            any_angle: If True, the agent walks smoothed paths. If False, it walks from cell to
                cell. The default is True, unless `nav` has ``diagonals="never"``.
            facing: The way that the body's picture points at angle 0. If you give this, the body's
                ``angle`` turns towards where the agent is going.
            turn_speed: How fast the body turns, in degrees per second.
            driver: A driver moves the body through a physics engine; see `navmesh_grid.arcade`. A
                sprite in a ``PymunkPhysicsEngine`` gets its driver automatically.
            name: The name that saved games and error messages use for the agent.
            priority: An agent never makes way for an agent with a lower priority.
            map: In a game with several maps, the name of the map that the body is on.
            write_velocity: If True, the body's ``change_x`` and ``change_y`` are kept equal to its
                motion, in pixels per 1/60 of a second. This is for animation code that reads them.
            acceleration: The most that the velocity can change in one second. With this option, the
                agent speeds up, curves around corners and brakes to stop on its goal. By default,
                the velocity changes instantly.
            forward_only: If True, the agent moves only in the direction that it points, as a tank
                does. This option needs `facing`.
            collision_groups: Names of groups. Two bodies avoid each other if they share a group.
                With ``()``, the agent passes through all other bodies.
        """
        label = f"agent {self._agents_added + 1} ({type(body).__name__})"
        options = Options(
            label,
            nav,  # type: ignore[arg-type]
            speed,
            radius,
            anchor,
            terrain_speed,
            any_angle,
            facing,
            turn_speed,
            driver,
            name,
            priority,
            map,
            bool(write_velocity),
            acceleration,
            forward_only,
            as_groups(collision_groups, label if name is None else name),
            self._tile_locked,
            nav if isinstance(nav, MapSetNavigator) else None,
            nav if isinstance(nav, PlatformNavigator) else None,
        ).checked()
        self._roster.check_map(map, options.title, options.maps.maps if options.maps else None)
        self._check_newcomer(body, options.title)
        number = self._bodies_added
        member = Member(number, options, *fit(body, number, options))
        member.adapter.pose.groups = self._roster.bits_of_groups(options.collision_groups)
        self._check_vacant(member.adapter, options)
        agent: Agent[BodyType] = Agent(member, self._supervisor)
        self._agents_added, self._bodies_added = self._agents_added + 1, number + 1
        self._supervisor.enter(member, agent)
        return agent

    def avoid(
        self,
        body: Body,
        *,
        radius: float | None = None,
        anchor: Point = (0, 0),
        name: str | None = None,
        map: str | None = None,
        collision_groups: str | Iterable[str] = USUAL_GROUPS,
    ) -> None:
        """Make agents keep clear of a body that the crowd does not move, such as the player.

        Args:
            body: Anything with a ``position``. Use `remove` to take the body out again.
            radius: The radius of the circle that stands for the body. The default is half of the
                shorter side of the hit box.
            anchor: The offset from the body's position to its feet. Chasers aim at the feet.
            name: The name that saved games and error messages use for the body.
            map: As for `add`. When the body goes to another map, call `place` to tell the crowd.
            collision_groups: Only agents that share one of these groups keep clear of the body.
        """
        name = None if name is None else str(name)
        adapter = fit_avoided(body, self._bodies_added, radius, anchor, name, self._tile_locked)
        self._check_newcomer(body, adapter.name)
        self._roster.check_map(map, adapter.name)
        adapter.map = map
        adapter.pose.groups = self._roster.bits_of_groups(as_groups(collision_groups, adapter.name))
        self._check_vacant(adapter, None)
        self._bodies_added += 1
        avoided = Avoided(adapter, name, radius and adapter.pose.radius, as_point(anchor))
        self._supervisor.run(lambda simulation: simulation.avoid(avoided))

    def remove(self, agent: Body) -> None:
        """Remove an agent, or a body that you passed to `add` or `avoid`.

        Removing the same agent or body again does nothing.
        """
        if adapter := self._adapter_of(agent):
            self._supervisor.run(lambda simulation: simulation.remove(adapter))
        else:
            self._roster.pooled.pop(id(agent.body if isinstance(agent, Agent) else agent), None)

    def place(self, body: Body, point: Point, *, map: str | None = None) -> None:
        """Put an agent or an avoided body at a point at once, such as when the player uses a door.

        Args:
            body: The agent or body to move. An agent goes on with its order from the new place. If
                another body is in the way, the agent is put beside that body.
            point: The body's new ``position``.
            map: The name of the map that the point is on. The default is the body's current map.
        """
        point = as_position(point, "point")
        member = self._member_of(body)
        if (adapter := member.adapter if member else self._adapter_of(body)) is None:
            raise InvalidValueError(
                f"{describe(body)} is not in this crowd. Call crowd.add or crowd.avoid for it "
                "first."
            )
        name = adapter.map if map is None else map
        self._roster.check_map(name, adapter.name)
        run = self._supervisor.run
        if member is None:
            run(lambda simulation: simulation.ground.place_fixed(adapter, point, name))
            return
        if name != adapter.map:
            member.options.check_can_go_to(name)
        # This raises before anything has moved, if the body no longer suits its options.
        fit(adapter.body, member.number, member.options._replace(map=name).checked())
        self._bring_back(body)
        if self._tile_locked and not run(
            lambda simulation: simulation.tiles.has_room(member, point, name)
        ):
            raise InvalidValueError(
                f"there is no room for {adapter.name}. Other bodies stand on every cell that can "
                f"be reached from {point}."
            )
        run(lambda simulation: simulation.backend_of(member).place(member, point, name))

    def near(self, point: Point, radius: float, *, map: str | None = None) -> list[Agent[Any]]:
        """Return the agents whose ``body.position`` is within a radius of a point, nearest first.

        In a game with several maps, `map` is the name of the map that the point is on.
        """
        center, reach = as_point(point), as_number(radius, "radius", 0)
        if map is None and self._roster.has_maps:
            raise InvalidValueError(
                "this crowd is on several maps. Use map= to say which map the point is on."
            )
        self._roster.check_map(map, "the point")
        agents = self._roster.agents
        bodies = self._supervisor.run(lambda simulation: simulation.bodies_near(center, reach, map))
        return [agents[id(body)][1] for body in bodies]

    def move_group(self, agents: Iterable[Body], point: Point, *, map: str | None = None) -> None:
        """Send agents to a world point together.

        The agents keep the shape that the group has now, and walk at the speed of the slowest
        agent. They squeeze through gaps, and then form the shape again. Each agent calls its own
        `Agent.on_arrive`.

        Args:
            agents: Agents of this crowd, or their bodies. Agents that have left the crowd are
                skipped.
            point: The goal for the middle of the group.
            map: The name of the map that the point is on. If any agent is on another map, each
                agent goes to the point separately.
        """
        point, listed = as_point(point), as_list(agents, "agents", "agents")
        for each in listed:
            if not isinstance(each, Agent) and id(each) not in self._roster.agents:
                raise InvalidValueError(
                    f"{describe(each)} is not an agent of this crowd. Call crowd.add for it first."
                )
        members = list(
            dict.fromkeys(member for each in listed if (member := self._member_of(each)))
        )
        for member in members:
            member.options.check_top_down("move_group")
        names = {member.adapter.map for member in members} | {map} - {None}
        if len(names) > 1:
            if map is None:
                raise InvalidValueError(
                    "the agents are on several maps. Use map= to say which map the point is on."
                )
            self._roster.check_map(map, "the point")
            for member in (each for each in members if each.adapter.map != map):
                member.options.check_can_go_to(map)
        for each in listed:
            self._bring_back(each)
        if len(names) > 1:
            for member in members:
                self._roster.agents[id(member.adapter.body)][1].move_to(point, map=map)
            return

        def send(simulation: Simulation) -> None:
            everyone = simulation.ground.planner.agents
            group = [everyone[member.number] for member in members]
            for member in members:
                member.watch = None
            have_arrived = all(member.state is AgentState.ARRIVED for member in members)
            restarts = have_arrived and self._supervisor.calling_back
            if group and (restarts or not is_marching(group, everyone.values(), point)):
                simulation.ground.follow_edits(at_once=True)
                for member, order in zip(members, plan_march(group, point), strict=True):
                    self._supervisor.give(member, order)

        self._supervisor.run(send)

    def save(self, lists: Mapping[str, Iterable[Body]] | None = None) -> dict[str, Any]:
        """Return each agent's position, order and progress, ready for ``json.dump``.

        The data is stored by name, so every agent needs its own name. So does every body that an
        order refers to, such as the target of a chase.

        Args:
            lists: A name for each list that an order refers to, as in ``{"coins": coins}``. A body
                in one of these lists does not need its own name.
        """
        names = saving.names_to_save_by(self._roster, saving.checked_lists(lists))
        return self._supervisor.run(lambda simulation: saving.save(simulation, self._roster, names))

    def restore(
        self, data: Mapping[str, Any], lists: Mapping[str, Iterable[Body]] | None = None
    ) -> None:
        """Restore the agents from the data that `save` returned.

        First add the bodies to the crowd again, with the same names. An agent that the data does
        not mention is left as it is. If there is an error, nothing changes.

        Args:
            data: What `save` returned.
            lists: Your game's lists, with the same names that you gave to `save`.
        """
        records = restoring.read(data, self._roster, saving.checked_lists(lists))
        self._supervisor.run(lambda simulation: restoring.apply(simulation, self._roster, records))

    def update(self, delta_time: float) -> None:
        """Find paths, move every agent, and then call the callbacks. Call this once per frame."""
        seconds = as_number(delta_time, "delta_time", 0, MAX_MEASURE)
        supervisor, budget = self._supervisor, Budget(self._budget, self._deterministic)
        if self._updating:
            raise NavigationError(
                "crowd.update was called from within one of its own callbacks. Call it only from "
                "your on_update."
            )
        try:
            self._updating = True
            supervisor.velocities.take_back(seconds)
            self._roster.walls.look(seconds)
            supervisor.run(lambda simulation: simulation.play(seconds, budget))
            self._call_back()
            # What is left of the frame after a leg ends goes to the next, whatever the frame rate.
            for _ in range(_MOST_LEGS):
                if not supervisor.run(lambda simulation: simulation.start_next_legs(budget)):
                    break
                self._call_back()
            supervisor.run(
                lambda simulation: supervisor.velocities.write(seconds, simulation.backend_of)
            )
            self._updating = False
        except BaseException:  # Not ``finally``, which Ctrl+C could itself interrupt.
            self._updating = supervisor.calling_back = False
            raise

    def _call_back(self) -> None:
        """Call the callbacks that are due. If they keep causing more, the rest wait a frame."""
        for _ in range(len(self._roster.news) + _MOST_CALLS * len(self)):
            if not self._call_next():
                return

    def _call_next(self) -> bool:
        """Call one callback, and tell whether any was due. If it raises, the rest stay due."""
        if self._roster.news:
            member, subject = self._roster.news.popleft()
            if member.adapter.present:
                _, agent = self._roster.agents[id(member.adapter.body)]
                if subject is None:
                    self._call(agent.on_map_change, agent)
                elif not isinstance(subject, MetBarrier):
                    self._call(agent.on_link, agent, subject)
                elif _is_true(self._call(agent.on_obstacle, agent, subject.cell)):
                    self._supervisor.run(lambda it: it.ground.barrier_calls.allow(member, subject))
            return True
        if due := self._supervisor.run(lambda simulation: simulation.next_callback()):
            member, state = due
            _, agent = self._roster.agents[id(member.adapter.body)]
            self._call(agent.on_arrive if state is AgentState.ARRIVED else agent.on_fail, agent)
        return due is not None

    def _call(self, callback: Callable[..., object] | None, *arguments: Any) -> object:
        if callback is None:
            return None
        self._supervisor.calling_back = True
        result = callback(*arguments)
        self._supervisor.calling_back = False
        return result

    def _member_of(self, given: object) -> Member | None:
        """Return the member for an agent or a body, even one that `_bring_back` has yet to add."""
        if adapter := self._adapter_of(given):
            return self._roster.member_of(adapter.body)
        if isinstance(given, Agent) and is_listed(given.body):
            return self._roster.pooled.get(id(given.body))
        return None

    def _bring_back(self, agent: object) -> None:
        if isinstance(agent, Agent) and id(agent.body) in self._roster.pooled:
            agent.stop()  # Like any order, this puts a pooled sprite back in the crowd.

    def _check_newcomer(self, body: Any, name: str) -> None:
        as_position(position_of(body, name), f"the position of {name}")
        if self._roster.adapter_of(body):
            raise InvalidValueError(
                f"the body of {name} is already in this crowd. To add or avoid it again, call "
                "crowd.remove first."
            )

    def _check_vacant(self, adapter: BodyAdapter, options: Options | None) -> None:
        def find_holder(simulation: Simulation) -> BodyAdapter | None:
            return simulation.tiles.holder_of(adapter, options, simulation.read_bodies)

        if self._tile_locked and (holder := self._supervisor.run(find_holder)):
            raise InvalidValueError(
                f"{adapter.name} is on the same cell as {holder.name}; in a tile-locked crowd each "
                "body needs a cell of its own."
            )

    def _adapter_of(self, member: object) -> BodyAdapter | None:
        if not isinstance(member, Agent):
            return self._roster.adapter_of(member)
        entry = self._roster.agents.get(id(member.body))
        return entry[0].adapter if entry and entry[1] is member else None

    def __contains__(self, member: object) -> bool:
        return self._adapter_of(member) is not None

    def __iter__(self) -> Iterator[Agent[Any]]:
        return iter([agent for _, agent in self._roster.agents.values()])

    def __len__(self) -> int:
        return len(self._roster.agents)

    def __bool__(self) -> bool:
        """An empty crowd is still a crowd, so that ``if self.crowd:`` means what it seems to."""
        return True

    def __repr__(self) -> str:
        return f"<Crowd: {len(self)} agents>"


def _is_true(result: object) -> bool:
    """Only a real True counts. A lambda may return something by chance, such as a sound player."""
    return isinstance(result, bool | np.bool_) and bool(result)
