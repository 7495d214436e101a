"""Crowd: moves its agents, a frame at a time."""

from __future__ import annotations

import heapq
import itertools
import random
from collections import deque
from collections.abc import Iterator
from typing import Any, Literal

from navmesh_grid.agents.agent import MOST, Agent, AgentState
from navmesh_grid.agents.bodies import (
    Body,
    Driver,
    check_movable,
    half_sides,
    is_listed,
    position_of,
)
from navmesh_grid.agents.orders import Patrol, Wander
from navmesh_grid.agents.planner import Budget, Planner
from navmesh_grid.agents.site import Site
from navmesh_grid.checks import as_number, as_point
from navmesh_grid.errors import InvalidTypeError, InvalidValueError, NavigationError
from navmesh_grid.geometry import Point
from navmesh_grid.kernels import codes
from navmesh_grid.kernels.motion import Motion
from navmesh_grid.navigator import Navigator

__all__ = ["Crowd"]

_ART_ANGLES = {"up": 0.0, "right": 90.0, "down": 180.0, "left": 270.0}
_PLAY = 0.99  # A disc that exactly filled a door would wedge between its posts.
_MOST_RETURNS = 3  # Two whose goals leave no room for both must not trade places for ever.
_MOST_LEGS = 8  # How many legs of a patrol may start and end within one long frame.


class Crowd:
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

    def __init__(
        self, *, avoidance: bool = True, budget: float = 0.002, deterministic: bool = False
    ) -> None:
        self._budget, self._deterministic = as_number(budget, "budget", 0), bool(deterministic)
        self._planner = Planner(random.Random(0 if deterministic else None), self._feet_of)
        self._walkers = self._planner.walkers
        self._motion = Motion(self._walkers, self._planner.steering, bool(avoidance))
        self._agents: dict[int, Agent] = {}
        self._bodies: dict[int, Any] = {}
        self._slots: dict[int, int] = {}  # By the id of each body.
        self._sites: dict[Navigator, Site] = {}
        self._events: deque[tuple[Agent, int]] = deque()
        self._alarms: list[tuple[float, int, int]] = []  # A heap of (when, ticket, slot).
        self._numbers, self._tickets = itertools.count(1), itertools.count()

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
            radius: The room that it takes. By default half the shorter side of its hit box, but no
                more than fits where `nav` says it can go.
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
        name = f"agent {next(self._numbers)} ({type(body).__name__})" if name is None else name
        if not isinstance(nav, Navigator):
            raise InvalidTypeError(f"nav is a {type(nav).__name__}; make one with Navigator(grid).")
        speed = as_number(speed, f"the speed of {name}", 0, MOST)
        turn_speed = as_number(turn_speed, f"the turn_speed of {name}", 0)
        if facing is not None and (str(facing) not in _ART_ANGLES or not hasattr(body, "angle")):
            raise InvalidValueError(
                f'facing is {facing!r}; it must be "up", "right", "down" or "left", '
                f"and {name} must have an angle."
            )
        if driver is not None and not hasattr(driver, "move"):
            raise InvalidTypeError(
                f"driver is a {type(driver).__name__}; wrap a physics engine in SimpleDriver or "
                "PymunkDriver from navmesh_grid.arcade."
            )
        if driver is not None:
            driver.check(body)
        else:
            check_movable(body, name)
        site = self._site_for(nav)
        floor, walkers, halves = site.floor, self._walkers, half_sides(body)
        if radius is None:
            room = nav.size * floor.room
            radius = min([room, *halves]) if halves else min(nav.size * floor.stride / 3, room)
        slot = self._enter(body, name, site, driver, radius, anchor)
        self._sites[nav], site.users = site, site.users + 1
        agent = self._agents[slot] = Agent(self._planner, site, slot, body, name)
        agent.speed, agent._radius = speed, float(radius)
        # A physics engine stops the whole hit box at a wall, not just the disc.
        boxy = driver is not None and floor.sides == 4
        reach = (max([radius, *halves]) if boxy else radius) - (nav.size - 1) * floor.room
        walkers.clearance[slot] = min(
            max(reach, floor.room / 100), floor.room * (1 if boxy else _PLAY)
        )
        walkers.boxy[slot], walkers.terrain_speed[slot] = boxy, bool(terrain_speed)
        smooths = nav.diagonals != "never" if any_angle is None else bool(any_angle)
        walkers.any_angle[slot] = smooths
        walkers.axial[slot] = not smooths and nav.diagonals == "never" and floor.sides == 4
        walkers.takes_turns[slot] = bool(2.1 * radius > nav.size * floor.room)
        if facing is not None:
            walkers.art_angle[slot], walkers.turn_speed[slot] = _ART_ANGLES[facing], turn_speed
        return agent

    def avoid(self, body: Body, *, radius: float | None = None, anchor: Point = (0, 0)) -> None:
        """Have agents keep clear of a body that the crowd does not move, such as the player.

        Args:
            body: Anything with a ``position``. `remove` takes it out again.
            radius: By default half the shorter side of its hit box.
            anchor: From the body's position to its feet, which is also where chasers aim.
        """
        name = f"the avoided {type(body).__name__}"
        if radius is None and hasattr(body, "position"):
            radius = min(half_sides(body), default=None)
            if radius is None:
                raise InvalidValueError(f"{name} has no width or height; give it a radius.")
        self._enter(body, name, None, None, radius, anchor)

    def remove(self, agent: Agent | Body) -> None:
        """Take out an agent, or a body that was added or avoided. Doing so again does nothing."""
        slot = self._slot_of(agent)
        if slot < 0:
            return
        leaving = self._agents.pop(slot, None)
        if leaving is not None:
            leaving.stop()
            leaving._last_position, leaving._slot = leaving.position, -1
            leaving._site.users -= 1
            if not leaving._site.users:
                del self._sites[leaving.nav]
        del self._slots[id(self._bodies.pop(slot))]
        self._walkers.remove(slot)

    def update(self, delta_time: float) -> None:
        """Plan, move every body, then call the callbacks. Call it once a frame."""
        seconds = as_number(delta_time, "delta_time", 0, MOST)
        planner = self._planner
        if planner.updating:
            raise NavigationError("crowd.update was called from within one of its own callbacks.")
        planner.frames, planner.updating = planner.frames + 1, True
        try:
            self._play(seconds)
        finally:
            planner.updating = False

    def _play(self, seconds: float) -> None:
        planner, walkers = self._planner, self._walkers
        self._collect_events()
        self._read_bodies()
        for site in self._sites.values():
            if site.was_edited():
                planner.follow_edit(site)
        self._track_targets()
        self._wake(walkers.clock + seconds)
        budget = Budget(self._budget, self._deterministic)
        planner.work(budget)
        if seconds > 0:
            self._motion.run(seconds)
            self._collect_events()
            walkers.write_all()
        self._dispatch()
        # What is left of the frame after a leg ends goes to the next, whatever the frame rate.
        for _ in range(_MOST_LEGS):
            woken = self._wake(walkers.clock)
            if not woken:
                break
            planner.work(budget)
            for agent in woken:
                if agent._routed_for is not None and agent not in planner.fresh:
                    self._motion.catch_up(agent._slot)
            self._dispatch()

    def _read_bodies(self) -> None:
        self._walkers.read()
        events = self._walkers.events.copy()
        self._walkers.events.clear()
        for slot, event in events:
            if event == codes.REMOVED:
                self.remove(self._bodies[slot])
            elif event == codes.LOST:
                self._planner.replan(self._agents[slot])
            elif event == codes.SHIFTED:
                self._planner.follow_shift(self._agents[slot])
        for slot, event in events:
            if event == codes.UNREADABLE:
                body = self._bodies[slot]
                avoided = f"the avoided {type(body).__name__}"
                position_of(body, self._agents[slot]._name if slot in self._agents else avoided)

    def _track_targets(self) -> None:
        planner = self._planner
        for pursuit in list(planner.pursuits):
            listed = is_listed(pursuit.body)
            if pursuit.listed and not listed:
                for agent in list(pursuit.members):
                    if agent not in planner.fresh:
                        agent.stop()
                continue
            pursuit.listed = listed
            if not pursuit.main.goal.fleeing:
                pursuit.main.goal.quarry = self._slots.get(id(pursuit.body), -1)
            if pursuit.track(self._feet_of(pursuit.body), self._walkers.clock):
                planner.reconsider(pursuit, forced=True)
            if pursuit.is_stirred():
                planner.stir(pursuit)

    def _wake(self, until: float) -> list[Agent]:
        """Start the legs of patrols and strolls whose pauses end by a time."""
        woken = []
        while self._alarms and self._alarms[0][0] <= until:
            moment, ticket, slot = heapq.heappop(self._alarms)
            agent = self._agents.get(slot)
            if agent is not None and agent._ticket == ticket and agent._order is not None:
                agent._give(agent._order)
                agent._start_at = moment
                woken.append(agent)
        return woken

    def _collect_events(self) -> None:
        """Name the kernels' events by agent, since a callback may give a slot to another."""
        agents, events = self._agents, self._walkers.events
        self._events.extend((agents[slot], event) for slot, event in events if slot in agents)
        events.clear()

    def _dispatch(self) -> None:
        """Act on events one at a time, so that a callback that raises loses none of the rest."""
        self._collect_events()
        while self._events:
            agent, event = self._events.popleft()
            party = agent._party
            if party is None or agent._routed_for is not party or agent in self._planner.fresh:
                continue
            if event == codes.ENDED:
                self._end_walk(agent)
            elif event == codes.FREED:
                agent._state = AgentState.MOVING
            elif event == codes.DISPLACED:
                agent._returns += 1
                if agent._returns <= _MOST_RETURNS and agent._state is AgentState.ARRIVED:
                    agent._routed_for = None
                    self._planner.replan(agent)
            else:
                self._planner.replan(agent)
                if event == codes.JAMMED:
                    self._report(agent, AgentState.STUCK)

    def _end_walk(self, agent: Agent) -> None:
        party, order = agent._party, agent._order
        assert party is not None
        party.loners[agent] = None
        reached = agent._destination is party.main
        if party.main.goal.fleeing and not reached and agent._path is not None:
            self._planner.replan(agent)  # It has only got out of a wall.
            return
        if isinstance(order, Patrol | Wander) and (pause := order.wait(reached)) is not None:
            moment = self._walkers.started_at(agent._slot) + pause
            agent._ticket = next(self._tickets)
            heapq.heappush(self._alarms, (moment, agent._ticket, agent._slot))
            agent._routed_for = None
            self._planner.excuse(agent)
        self._report(agent, AgentState.ARRIVED if reached else AgentState.NO_PATH)

    def _report(self, agent: Agent, state: AgentState) -> None:
        if agent._state is not state:
            agent._state = state
            callback = agent.on_arrive if state is AgentState.ARRIVED else agent.on_fail
            if callback is not None:
                callback(agent)

    def _site_for(self, nav: Navigator) -> Site:
        if nav in self._sites:
            return self._sites[nav]
        alike = (
            s for s in self._sites.values() if (s.nav.grid, s.nav.size) == (nav.grid, nav.size)
        )
        return Site(nav, next((site.turns for site in alike), {}))

    def _enter(
        self, body: Any, name: str, site: Site | None, driver: Any, radius: Any, anchor: Point
    ) -> int:
        x, y = position_of(body, name)
        dx, dy = as_point(anchor, f"the anchor of {name}")
        radius = as_number(radius, f"the radius of {name}", 1e-12, MOST)
        if id(body) in self._slots:
            raise InvalidValueError(
                f"the body of {name} is already in this crowd; remove it first."
            )
        self._collect_events()
        walkers = self._walkers
        slot = walkers.add(body, site.floor if site else None, driver, x + dx, y + dy)
        walkers.radius[slot], walkers.anchor_x[slot], walkers.anchor_y[slot] = radius, dx, dy
        self._slots[id(body)], self._bodies[slot] = slot, body
        return slot

    def _slot_of(self, member: object) -> int:
        if isinstance(member, Agent):
            return member._slot if self._agents.get(member._slot) is member else -1
        return self._slots.get(id(member), -1)

    def _feet_of(self, body: Any) -> Point:
        slot = self._slots.get(id(body), -1)
        if slot >= 0:
            return self._walkers.position(slot)
        return position_of(body, f"the {type(body).__name__} that is being chased or fled")

    def __contains__(self, member: object) -> bool:
        return self._slot_of(member) >= 0

    def __iter__(self) -> Iterator[Agent]:
        return iter(list(self._agents.values()))

    def __len__(self) -> int:
        return len(self._agents)

    def __bool__(self) -> bool:
        """An empty crowd is still a crowd, so that ``if self.crowd:`` means what it seems to."""
        return True

    def __repr__(self) -> str:
        return f"<Crowd: {len(self)} agents>"
