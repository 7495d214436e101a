"""Planner: turns orders into routes and fields, a little in each frame."""

from __future__ import annotations

import math
import random
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

from navmesh_grid.agents.agent import Agent, AgentState
from navmesh_grid.agents.orders import Follow
from navmesh_grid.agents.parties import Destination, Party, Pursuit
from navmesh_grid.agents.site import Site
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.steering import Steering
from navmesh_grid.kernels.walkers import Walkers
from navmesh_grid.path import Path
from navmesh_grid.queries.requests import FieldRequest, PathRequest

Job = Iterator[float]
"""Yields what each piece of its work is reckoned to take, in seconds."""

_GLANCE, _SLICE, _PATH = 4e-6, 15e-6, 100e-6
_SLICE_CELLS = 256
_HEAD_START = 1.2  # Running past the safe distance saves stopping and starting at its edge.
# Reckoned work that every frame does whatever the clock says, so that a hiccup delays nobody.
_LEAST = 300e-6


class Budget:
    """One frame's allowance. If `reckoned`, it goes by the jobs' own figures and not the clock."""

    def __init__(self, seconds: float, reckoned: bool) -> None:
        self._seconds, self._reckoned = seconds, reckoned
        self._began = time.perf_counter()
        self._before = self.spent = 0.0

    def allows(self, share: float = 1.0) -> bool:
        if self.spent <= _LEAST * share:
            return True
        used = self.spent if self._reckoned else self._before + time.perf_counter() - self._began
        return used < self._seconds * share

    def __enter__(self) -> None:
        self._began = time.perf_counter()

    def __exit__(self, *error: object) -> None:
        self._before += time.perf_counter() - self._began


class Planner:
    """Agents walk on by their old routes until they are given new ones.

    Attributes:
        fresh: The agents with an order, or a leg of one, that has not been looked at.
        pursuits: The parties whose goals move.
        chance: For wanderers with no seed of their own.
        frames: How many updates have begun.
        updating: One is under way.
    """

    def __init__(self, chance: random.Random, locate: Callable[[Any], Point]) -> None:
        self.walkers = Walkers()
        self.steering = Steering(self.walkers)
        self.chance, self._locate = chance, locate
        self.frames, self.updating = 0, False
        self.fresh: OrderedDict[Agent, None] = OrderedDict()
        self.pursuits: dict[Pursuit, None] = {}
        self._parties: dict[Hashable, Party] = {}
        # Parties whose fields are out of date, and agents: True to replan, False to check first.
        self._queue: OrderedDict[Agent | Party, bool] = OrderedDict()
        self._job: Job | None = None

    def work(self, budget: Budget) -> None:
        """Sort new orders into parties, which tells how large those are, and then plan."""
        with budget:
            while budget.allows():
                idle = self._job is None and not self._queue
                if self.fresh and (idle or budget.allows(0.6)):
                    budget.spent += self._enrol(next(iter(self.fresh)))
                    self.fresh.popitem(last=False)
                elif self._job is not None:
                    job, self._job = self._job, None
                    for spent in job:
                        budget.spent += spent
                        if not budget.allows():
                            self._job = job
                            break
                    budget.spent += _GLANCE
                elif self._queue:
                    item, forced = self._queue.popitem(last=False)
                    if isinstance(item, Agent):
                        self._job = self._plan(item, forced)
                    else:
                        self._job = self._refresh(item)
                else:
                    return

    def replan(self, agent: Agent) -> None:
        self._queue[agent] = True

    def excuse(self, agent: Agent) -> None:
        """Plan nothing more for an agent until its next leg or order."""
        self._queue.pop(agent, None)
        self._join(agent, None)

    def dismiss(self, agent: Agent) -> None:
        """Halt an agent and forget its order."""
        self.fresh.pop(agent, None)
        self.excuse(agent)
        self.walkers.set_goal(agent._slot, None)
        self.walkers.rest(agent._slot)
        agent._routed_for = agent._destination = agent._path = None

    def follow_edit(self, site: Site) -> None:
        self.steering.doubt(site.floor)
        for party in self._parties.values():
            if party.site is site:
                if isinstance(party, Pursuit):
                    party.look_again()
                self.reconsider(party, forced=False)

    def reconsider(self, party: Party, forced: bool) -> None:
        """Queue what a change to the map, or with `forced` to the party's goal, calls for."""
        party.forget()
        if party.shares:
            self._queue[party] = True
        for agent in party.loners:
            if agent._state is not AgentState.ARRIVED or self.walkers.is_walking(agent._slot):
                self._queue[agent] = forced or self._queue.get(agent, False)

    def follow_shift(self, agent: Agent) -> None:
        """Carry on an unfinished order from wherever the game has put a resting agent."""
        if agent._state is AgentState.NO_PATH:
            agent._destination = None
            self.replan(agent)
        elif isinstance(agent._party, Pursuit):
            self.stir(agent._party, [agent])
        elif isinstance(agent._order, tuple):
            agent._ordered_in = -math.inf  # If it is still being sent there, it walks back.

    def stir(self, party: Party, agents: Iterable[Agent] | None = None) -> None:
        """Send off again those at rest whom a body has left behind, or has come too near."""
        quarry, field = party.main.goal.quarry, party.main.field
        for agent in party.loners if agents is None else agents:
            order = agent._order
            if agent._state is not AgentState.ARRIVED or not isinstance(order, Follow):
                continue
            distance = math.dist(agent.position, party.point)
            if order.fleeing:
                cell = self.walkers.cell_of(agent._slot)
                cornered = field is None or (cell >= 0 and not field._following[cell])
                restless = distance < order.distance and not cornered
            else:
                touch = agent._radius + self.walkers.radius[quarry] if quarry >= 0 else 0.0
                restless = distance > max(order.distance, 0.9 * touch) + agent._radius / 4
            if restless and not self.walkers.is_walking(agent._slot):
                agent._state, self._queue[agent] = AgentState.MOVING, True

    def _enrol(self, agent: Agent) -> float:
        order, site, spent = agent._order, agent._site, _GLANCE
        assert order is not None
        party: Party | None
        stop_distance = 0.0
        if isinstance(order, Follow):
            safe_distance = order.distance if order.fleeing else None
            stop_distance = order.distance * (_HEAD_START if order.fleeing else 1)
            key: Hashable = (site, id(order.body), safe_distance)
            party = self._parties.get(key)
            if party is None:
                party = Pursuit(key, site, order.body, self._locate(order.body), safe_distance)
                self.pursuits[party] = None
            assert isinstance(party, Pursuit)
            party.listed |= order.listed
        else:
            if not isinstance(order, tuple):
                spent, order = order.effort, order.next_point(site, agent.position)
            key = (site, order)
            party = self._parties.get(key) or Party(key, site, order)
        self._parties[key] = party
        self.walkers.set_stop_distance(agent._slot, stop_distance)
        self._join(agent, party)
        agent._state, agent._routed_for, agent._returns = AgentState.MOVING, None, 0
        self._queue[agent] = True
        return spent

    def _join(self, agent: Agent, party: Party | None) -> None:
        old, agent._party = agent._party, party
        if party is not None:
            party.members[agent] = party.loners[agent] = None
        if old is None or old is party:
            return
        del old.members[agent]
        old.loners.pop(agent, None)
        if isinstance(old, Pursuit):
            old.thinned = True
            if not old.members:
                del self.pursuits[old]
        if not old.members:
            del self._parties[old.key]
            self._queue.pop(old, None)

    def _plan(self, agent: Agent, forced: bool) -> Job:
        party, slot, walkers = agent._party, agent._slot, self.walkers
        if party is None:
            return
        walking, current = walkers.is_walking(slot), agent._routed_for is party
        if current and not walking and agent._state is AgentState.ARRIVED:
            return
        if not forced and agent._destination is party.main and self.steering.is_route_clear(slot):
            return
        cell = walkers.cell_of(slot)
        if not agent._site.floor.is_open(cell):
            yield from self._plan_alone(agent, party)
            return
        stranded = current and not walking and agent._state is AgentState.NO_PATH
        nearest = party.nearest_cells(cell) if stranded or party.shares else []
        if stranded and agent._destination is not None and agent._destination.cell in nearest:
            return
        if not party.shares:
            yield from self._plan_alone(agent, party)
            return
        destination = party.stand_in(nearest[0]) if nearest else party.main
        if destination.field is None:
            yield from self._fill(party, destination)
        if agent._party is party and destination.field is not None:
            self._send(agent, party, destination, None)

    def _plan_alone(self, agent: Agent, party: Party) -> Job:
        nav, floor, start, point = agent.nav, agent._site.floor, agent.position, party.point
        if party.main.goal.fleeing:
            point = nav.nearest_open_point(start) or start
        request = nav.request_world_path(start, point, closest=True)
        yield from self._await(agent._site, request, lambda: agent._party is not None)
        if agent._party is None:
            return
        path = request.path
        if path is None:
            self._send(agent, party, Destination(agent.position, -1), None)
        elif agent.position != start and not floor.is_open(self.walkers.cell_of(agent._slot)):
            self.replan(agent)
        else:
            if self.walkers.any_angle[agent._slot]:
                path = nav.smooth(path)
            destination = party.main
            if not path.reached or party.main.goal.fleeing:
                destination = party.stand_in(floor.locate(*path.points[-1]))
            self._send(agent, party, destination, path)
        yield _PATH

    def _send(
        self, agent: Agent, party: Party, destination: Destination, path: Path | None
    ) -> None:
        """Set an agent on a path or else the destination's field or, with neither, end its walk."""
        agent._routed_for, agent._destination, agent._path = party, destination, path
        route: tuple[Point, ...] | None = None
        if path is not None:
            route = path.points
        elif destination.field is None:
            route = (agent.position, agent.position)
        if agent._party is party:
            if route is None and destination is party.main:
                party.loners.pop(agent, None)
            else:
                party.loners[agent] = None
        if agent._state is AgentState.NO_PATH and destination.cell >= 0:
            agent._state = AgentState.MOVING
        hops = () if path is None else path.point_links
        self.steering.follow(agent._slot, destination.goal, route, hops, agent._start_at)

    def _refresh(self, party: Party) -> Job:
        for destination in (party.main, *party.stand_ins.values()):
            if destination.field is not None:
                yield from self._fill(party, destination)
        if party.main.goal.fleeing:
            self.stir(party)

    def _fill(self, party: Party, destination: Destination) -> Job:
        if destination.cell < 0:
            return
        request = party.request_field(destination)
        yield from self._await(party.site, request, lambda: bool(party.members))
        if request.field is not None:
            destination.field = field = request.field
            destination.goal.set_field(field._following.data, field._costs.data)

    def _await(
        self, site: Site, request: PathRequest | FieldRequest, is_wanted: Callable[[], bool]
    ) -> Job:
        while not request.done:
            if not is_wanted():
                request.cancel()
            site.nav.update(math.inf, max_cells=_SLICE_CELLS)
            if not request.done:
                yield _SLICE
