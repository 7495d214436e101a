"""Journeys: takes agents through doors, to the maps that their orders are about."""

from __future__ import annotations

import math
from collections import OrderedDict
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from navmesh_grid.agents.backends.budget import Budget
from navmesh_grid.agents.backends.ground.atlas import Atlas
from navmesh_grid.agents.backends.ground.behaviour_runner import BehaviourRunner
from navmesh_grid.agents.backends.ground.ground_agent import GroundAgent
from navmesh_grid.agents.backends.ground.machine import GroundMachine
from navmesh_grid.agents.backends.ground.mover import Mover
from navmesh_grid.agents.backends.ground.routing import SECONDS_PER_PATH
from navmesh_grid.agents.bodies import BodyAdapter
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.orders.order import RETRY, BodyOrder, Leg, Target
from navmesh_grid.agents.roster import Roster
from navmesh_grid.agents.states import AgentState, Phase
from navmesh_grid.geometry import Point
from navmesh_grid.grid import Link
from navmesh_grid.kernels.locomotion.targets.goal import Goal
from navmesh_grid.maps import MapSetNavigator, Route
from navmesh_grid.path import length_from
from navmesh_grid.queries.jobs import Job
from navmesh_grid.strict import internals

_Aim = tuple[str, Point | None]
"""A map and a point on it, or anywhere on it."""

_RECONSIDERS = 0.25  # The least time between two routes for one agent, in seconds.
_JOSTLED = 2.0  # In `Mover.door_reach`. An agent that is pushed farther off is out of its door.
_RETRY_EXIT = 0.1  # Seconds between two looks for room beyond a door.


class _Door(Target):
    def __init__(self, point: Point) -> None:
        super().__init__((_Door, point), point)

    def describe(self, goal: Goal) -> None:
        goal.is_exact = True


@dataclass(eq=False, slots=True)
class _Journey:
    """One leg of the order of an agent that has a set of maps.

    Attributes:
        route: The route that the agent is following to a door, if any.
        lengths: The length of the route's first leg, and an upper limit on the rest.
        is_local: The order has been begun on this map.
        asked: What the last search depended on: the maps' version, the agent's region and the goal.
        crosses_at: When the agent will be through the door that it has entered.
        must_finish: The agent is in a door, and has not been kept there for lack of room beyond.
        is_outdated: While it was in the door, its order was changed or stopped.
        landing: The end of the door that it has just come through, where its first route starts.
    """

    agent: GroundAgent
    nav: MapSetNavigator
    landing: Point | None
    route: Route | None = None
    lengths: tuple[float, float] = 0.0, 0.0
    is_local: bool = False
    asked: tuple[tuple[int, int], _Aim] | None = None
    asked_at: float = -math.inf
    crosses_at: float = math.inf
    must_finish: bool = False
    is_outdated: bool = False


class Journeys:
    """Each leg begins with a route. If that takes no door, the order goes on as on a single map."""

    def __init__(
        self,
        roster: Roster,
        machine: GroundMachine,
        behaviours: BehaviourRunner,
        mover: Mover[Any],
        atlas: Atlas,
    ) -> None:
        self._roster, self._machine, self._atlas = roster, machine, atlas
        self._behaviours, self._mover = behaviours, mover
        self._journeys: dict[Member, _Journey] = {}
        self._asking: OrderedDict[Member, Job[Route | None]] = OrderedDict()
        self._landings: dict[Member, Point] = {}  # See `note_landing`.
        self._abroad: dict[Member, None] = {}  # Agents that wait: their order is on another map.

    @property
    def is_idle(self) -> bool:
        return not self._asking

    def takes_over(self, agent: GroundAgent, now: float) -> bool:
        """Tell whether the next leg of an agent's order must wait for a route, or for a body."""
        member, order = agent.member, agent.member.order
        if (journey := self._journeys.get(member)) and journey.must_finish:
            self._machine.stand(agent, AgentState.MOVING)
            journey.is_outdated = True
            return True
        landing = self._landings.get(member)
        self.drop(member)
        assert order is not None
        is_abroad = self._roster.is_abroad(member)
        if is_abroad and (member.options.maps is None or order.is_content_abroad):
            self._behaviours.drop(member)
            state = AgentState.ARRIVED if order.is_content_abroad else AgentState.NO_PATH
            self._machine.stand(agent, state)
            self._abroad[member] = None
            return True
        if member.options.maps is None or not (is_abroad or order.may_take_doors):
            return False
        journey = self._journeys[member] = _Journey(agent, member.options.maps, landing)
        self._machine.await_leg(agent)
        self._ask(journey, internals(journey.nav).version(), now)
        return True

    def drop(self, member: Member) -> None:
        if journey := self._journeys.pop(member, None):
            _leave_door(journey)
        self._asking.pop(member, None)
        self._landings.pop(member, None)
        self._abroad.pop(member, None)

    def note_landing(self, member: Member, point: Point) -> None:
        """Have an agent's next route start at the end of its door, even if it came out beside that.

        From beside the door, the cheapest way could lead round through the same door again.
        """
        self._landings[member] = point

    def keep_in_door(self, member: Member, now: float) -> None:
        """Keep an agent in its door for a moment, because the far side has no room."""
        journey = self._journeys[member]
        journey.crosses_at, journey.must_finish = now + _RETRY_EXIT, False

    def note_removal(self, adapter: BodyAdapter) -> None:
        """Remember the map on which a body leaves the crowd, for the agents that are after it."""
        for other in self._agents_after(adapter):
            self._machine.note_last_seen(other, adapter.map)

    def note_newcomer(self, adapter: BodyAdapter) -> None:
        """Send agents after a body that has joined the crowd, if they last saw it elsewhere."""
        for other in self._agents_after(adapter):
            if other.order_map != adapter.map:
                self._start_over(other)

    def note_map_change(
        self, adapter: BodyAdapter, before: str | None, skipped: Container[Member] = ()
    ) -> None:
        """Send agents after a body that may have left one map for another."""
        for other in self._agents_after(adapter) if adapter.map != before else ():
            is_unconcerned = other.order is not None and other.order.is_content_abroad
            is_unconcerned = is_unconcerned and other.adapter.map not in (before, adapter.map)
            if not (is_unconcerned or other in skipped):
                self._start_over(other)

    def _agents_after(self, adapter: BodyAdapter) -> Iterator[Member]:
        """Yield the agents whose orders are about a body, in a game of several maps."""
        if adapter.map and id(adapter.body) in self._machine.targets:
            for other, _ in self._roster.agents.values():
                if isinstance(other.order, BodyOrder) and other.order.body is adapter.body:
                    yield other

    def _start_over(self, member: Member) -> None:
        self._behaviours.drop(member)
        self._machine.start_over(member)

    def work(self, budget: Budget) -> GroundAgent | None:
        """Do one search of the oldest route. Return an agent whose order can now begin, if any."""
        member, job = next(iter(self._asking.items()))
        budget.spent += SECONDS_PER_PATH
        if _is_over(member):
            self.drop(member)
            return None
        try:
            next(job)
        except StopIteration as finished:
            del self._asking[member]
            journey = self._journeys[member]
            return journey.agent if self._take(journey, finished.value) else None
        return None

    def review_all(self, now: float) -> list[tuple[Member, str, Point]]:
        """Look at each journey after a frame. Return who is through a door, and where it leads."""
        versions, through = dict[MapSetNavigator, int](), []
        for member in self._abroad:
            if member.order is not None and member.order.is_void:
                self._machine.drop_target(member)
        for member, journey in list(self._journeys.items()):
            journey.is_outdated |= _is_over(member)
            if journey.is_outdated and not journey.must_finish:
                self._give_up(member)
            elif not journey.is_local and member.order is not None and member.order.is_void:
                self._machine.drop_target(member)
            elif journey.route and self._is_through(journey, now):
                name, path = journey.route.legs[1]
                through.append((member, name, path.points[0]))
            elif now >= journey.asked_at + _RECONSIDERS and self._may_change(journey):
                if journey.nav not in versions:
                    versions[journey.nav] = internals(journey.nav).version()
                self._ask(journey, versions[journey.nav], now)
        return through

    def distance_left(self, member: Member, near: Callable[[], float]) -> float:
        """Return how far an agent has to go, given a function that measures its present leg."""
        journey = self._journeys.get(member)
        if member.state is not AgentState.MOVING and member.state is not AgentState.STUCK:
            return near()
        if member.phase is Phase.NEW or (journey and not journey.is_local and not journey.route):
            return math.inf if self._roster.is_abroad(member) else near()
        if journey is None or journey.route is None:
            return near()
        first, onward = journey.lengths
        if member.phase is Phase.UNDER_WAY:
            return near() + onward
        return first * (member.phase is not Phase.HOLDING) + onward

    def _give_up(self, member: Member) -> None:
        """Drop an outdated journey. An order that waited for the end of a crossing now begins."""
        self.drop(member)
        if not _is_over(member):
            self._start_over(member)

    def _may_change(self, journey: _Journey) -> bool:
        member = journey.agent.member
        if member in self._asking or journey.crosses_at < math.inf or journey.is_outdated:
            return False
        return member.state is not AgentState.ARRIVED and member.phase is not Phase.PAUSED

    def _ask(self, journey: _Journey, version: int, now: float) -> None:
        """Queue a search for a journey's route, unless the last route must still hold."""
        agent, member, before = journey.agent, journey.agent.member, journey.asked
        assert member.order is not None
        name = self._roster.map_of_order(member)
        assert name is not None
        goal = name, member.order.rough_destination(self._roster.feet_of)
        is_chasing_here = journey.is_local and agent.reaches and isinstance(member.order, BodyOrder)
        ground = version, agent.binding.region(agent.pose.cell)
        if before and before[0] == ground and (before[1] == goal or is_chasing_here):
            return
        journey.asked, journey.asked_at = (ground, goal), now
        self._asking[member] = self._find(journey, *goal)

    def _find(self, journey: _Journey, name: str, point: Point | None) -> Job[Route | None]:
        """If the point cannot be reached, any route onto its map will do."""
        member = journey.agent.member
        here, crossing_of = member.options.map, partial(self._atlas.crossing, member)
        assert here is not None
        origin, journey.landing = journey.landing or journey.agent.position, None
        start = crossing_of(here).cell_near(origin) if name in journey.nav.maps else None
        if start is None:
            return None
        goal = point and crossing_of(name).cell_near(point)
        route = (
            (yield from self._atlas.find_route(member, (here, start), {name: [goal]}))
            if goal
            else None
        )
        if route is None and name != here:
            route = yield from self._atlas.find_route(member, (here, start), {name: None})
        return route

    def _take(self, journey: _Journey, route: Route | None) -> bool:
        """Act on a new route. Tell whether the order is to begin on this map."""
        agent, before, was_local = journey.agent, journey.route, journey.is_local
        if journey.crosses_at < math.inf or agent.member.phase is Phase.PAUSED:
            return False
        journey.route = route if route and route.links else None
        if journey.route:
            first, *rest = (length_from(path, 0) for _, path in journey.route.legs)
            doors = max(agent.member.options.nav.geometry.cell_size) * len(journey.route.legs)
            journey.lengths = first, sum(rest) + doors
        journey.is_local = not (journey.route or self._roster.is_abroad(agent.member))
        if journey.is_local:
            if not was_local and agent.member.phase is Phase.HOLDING:
                self._machine.stand(agent, AgentState.MOVING)
            return not was_local
        self._behaviours.drop(agent.member)
        if journey.route is None:
            self._machine.stand(agent, AgentState.NO_PATH)
        elif before is None or _door(before) != _door(journey.route):
            self._head_for_door(journey, AgentState.MOVING)
        elif agent.member.state is AgentState.NO_PATH:
            self._head_for_door(journey, None)  # Its body did not fit the way there before.
        return False

    def _head_for_door(self, journey: _Journey, state: AgentState | None) -> None:
        assert journey.route is not None
        leg = Leg(_Door(_door(journey.route)), is_for_disc=True, ends_holding=True)
        self._machine.begin_leg(journey.agent, leg, state)

    def _is_through(self, journey: _Journey, now: float) -> bool:
        """Have an agent that has reached its door enter it. Tell whether it is out the far side."""
        agent, member, route = journey.agent, journey.agent.member, journey.route
        assert route is not None
        link, (name, beyond), door = route.links[0], route.legs[1], _door(route)
        is_at_door = member.phase is Phase.HOLDING or journey.must_finish
        if not is_at_door or agent.pose.lag_for or not member.options.speed:
            return False
        distance, reach = math.dist(agent.position, door), self._mover.door_reach(agent.pose)
        if distance > _JOSTLED * reach:
            _leave_door(journey)
        if journey.is_outdated and journey.must_finish:
            agent.pose.enter_door(journey.crosses_at)  # Halting it has made it forget the door.
        elif journey.crosses_at == math.inf and not journey.is_outdated:
            is_walled_up = self._atlas.crossing(member, name).cost_at(beyond[0]) == math.inf
            if is_walled_up or link not in internals(journey.nav.maps).links:
                return False
            is_clear = agent.reaches and agent.binding.plan.sees(agent.position, door)
            if distance <= reach and (is_clear or distance == 0):
                self._enter_door(journey, link, now)
            elif not agent.reaches:
                self._machine.stand(agent, AgentState.NO_PATH)
            elif now >= agent.pose.start_at + RETRY:
                self._head_for_door(journey, AgentState.MOVING)
        return now >= journey.crosses_at

    def _enter_door(self, journey: _Journey, link: Link, now: float) -> None:
        member, pose = journey.agent.member, journey.agent.pose
        journey.crosses_at, journey.must_finish = now + link.duration, True
        self._roster.news.append((member, link))
        self._mover.leave_plan(pose)
        pose.enter_door(journey.crosses_at)
        self._machine.excuse(member)


def _leave_door(journey: _Journey) -> None:
    journey.crosses_at, journey.must_finish = math.inf, False
    journey.agent.pose.leave_door()


def _is_over(member: Member) -> bool:
    return member.phase is Phase.NEW or member.phase is Phase.NO_ORDER


def _door(route: Route) -> Point:
    return route.legs[0][1].points[-1]
