"""Planner: sorts agents into goal groups, and finds their ways a little in each frame."""

from __future__ import annotations

import math
import weakref
from collections import OrderedDict
from collections.abc import Hashable
from typing import Any

from navmesh_grid.agents.binding import NavBinding
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.movers.mover import Mover
from navmesh_grid.agents.orders.order import Target
from navmesh_grid.agents.orders.tactic import Errand
from navmesh_grid.agents.planning import routing
from navmesh_grid.agents.planning.budget import Budget
from navmesh_grid.agents.planning.goal_group import GoalGroup
from navmesh_grid.agents.planning.routing import Need, Way, Work
from navmesh_grid.agents.planning.trip import Trip
from navmesh_grid.agents.states import AgentState
from navmesh_grid.floor_plans.plan import Change
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.crowd.ring import Ring
from navmesh_grid.kernels.floors.shape import Shape

SECONDS_PER_GLANCE = 4e-6
"""What looking at one agent is reckoned to take."""

_KEEPS_DETOUR = 2.0  # Seconds for which an agent holds to a way round before it wonders again.


class Planner:
    """It reads agents' states and never changes them: `work` hands each way to the caller.

    Attributes:
        trips: By member's number.
        answered: The agents whose errands have been done. The reader clears it.
        tracking: The groups whose targets are bodies.
    """

    def __init__(self, mover: Mover[Any]) -> None:
        self._mover = mover
        self.trips: dict[int, Trip] = {}
        self.tracking: dict[GoalGroup, None] = {}
        self._groups: dict[tuple[NavBinding, Hashable], GoalGroup] = {}
        # By the id of a body. Its chasers may be in several groups, but stand in one ring.
        self._rings: weakref.WeakValueDictionary[int, Ring] = weakref.WeakValueDictionary()
        # Trips, and groups whose fields are out of date.
        self._queue: OrderedDict[Trip | GoalGroup, Need] = OrderedDict()
        self._errands: OrderedDict[Trip, Errand[Any]] = OrderedDict()  # The first may be under way.
        self._takes_errand = False  # Errands and ways take turns.
        self.answered: list[Member] = []
        self._held_up: OrderedDict[Trip, None] = OrderedDict()
        self._work: Work[Way | None] | None = None
        self._in_hand: Trip | GoalGroup | None = None  # What the work took off the queue.

    @property
    def is_idle(self) -> bool:
        return self._work is None and not self._queue and not self._errands

    @property
    def has_detours_to_weigh(self) -> bool:
        """Whether `work` has something to do even when it is idle."""
        return bool(self._held_up)

    def add(self, member: Member, binding: NavBinding, shape: Shape) -> None:
        self.trips[member.number] = Trip(member, binding, shape)

    def remove(self, member: Member) -> None:
        self.leave(self.trips.pop(member.number))

    def join(self, trip: Trip, target: Target, point: Point) -> GoalGroup:
        """Put an agent in the group of a target, which is now at a point."""
        key = trip.binding, target.key
        group = self._groups.get(key)
        if group is None:
            group = self._groups[key] = GoalGroup(trip.binding, target, point)
            if target.body is not None:
                self.tracking[group] = None
            if target.body is not None and not target.fleeing:
                group.main.goal.ring = self._rings.setdefault(id(target.body), Ring())
        if group is not trip.group and trip.group is not None:
            self.leave(trip)
        group.listed |= target.listed
        group.members[trip.member.number] = group.loners[trip.member.number] = None
        trip.group, trip.minds_bodies = group, False
        return group

    def leave(self, trip: Trip) -> None:
        """Plan nothing more for an agent until it joins a group again."""
        group, trip.group = trip.group, None
        self._queue.pop(trip, None)
        self._held_up.pop(trip, None)
        if group is None:
            return
        del group.members[trip.member.number]
        group.loners.pop(trip.member.number, None)
        if not group.members:
            del self._groups[group.binding, group.target.key]
            self.tracking.pop(group, None)
            self._queue.pop(group, None)

    def take_field(self, trip: Trip, group: GoalGroup) -> bool:
        """Give one that has just joined a group its field, and return True, if that is at hand."""
        main, node = group.main, trip.member.link.pose.cell
        if main.field is None or group.target.body is not None or group in self._queue:
            return False
        if trip is self._in_hand or group is self._in_hand:
            return False  # A way for its last leg, or a newer field, is about to come.
        if not trip.binding.floor.is_open(node) or group.nearest_nodes(node):
            return False
        trip.destination, trip.path, trip.reaches, trip.interim = main, None, True, False
        del group.loners[trip.member.number]
        self._queue.pop(trip, None)
        return True

    def replan(self, trip: Trip) -> None:
        self._queue[trip] = Need.REPLAN

    def is_queued(self, trip: Trip) -> bool:
        """Tell whether an agent's way has yet to be looked at again."""
        return trip in self._queue or (trip.group in self._queue and trip.path is None)

    def has_work_for(self, trip: Trip) -> bool:
        """Tell whether any search for an agent is queued or under way."""
        return trip is self._in_hand or trip in self._errands or self.is_queued(trip)

    def set_errand(self, trip: Trip, errand: Errand[Any] | None) -> None:
        """Replace the search that an agent's tactic is waiting for."""
        self._errands.pop(trip, None)
        if errand is not None:
            self._errands[trip] = errand

    def refresh_flight(self, trip: Trip, beyond: float = 0.0) -> None:
        """If an agent flees, first redo its field if the threat has moved more than `beyond`."""
        group = trip.group
        if group and group.target.fleeing and math.dist(group.point, group.fled_from) > beyond:
            self._queue[group] = Need.REPLAN
            self._queue.move_to_end(group, last=False)

    def consider_detour(self, trip: Trip, now: float) -> None:
        if not trip.minds_bodies or now > trip.detoured_at + _KEEPS_DETOUR:
            self._held_up[trip] = None

    def follow_edit(self, binding: NavBinding, change: Change) -> list[GoalGroup]:
        """Queue what an edit calls for. Return the groups whose targets it has walled in."""
        buried = []
        for group in self._groups.values():
            if group.binding is binding:
                moved = group.place()
                group.stirred = True
                self.reconsider(group, None if moved else change)
                buried += [group] * (moved and group.main.node < 0)
        return buried

    def reconsider(self, group: GoalGroup, change: Change | None) -> None:
        """Queue what a change to the map, or with none to the group's target, calls for."""
        loners = [self.trips[number] for number in group.loners]
        group.forget({trip.destination for trip in loners} if group.stand_ins else ())
        if group.shares:
            self._queue[group] = Need.REPLAN
        for trip in loners:
            member = trip.member
            if member.state is not AgentState.ARRIVED or self._mover.is_walking(member.link.pose):
                need = Need.REPLAN if change is None else _need_after(change, trip, group)
                self._queue[trip] = max(need, self._queue.get(trip, need))

    def work(self, budget: Budget) -> Way | None:
        """Go on with the first job until it ends or the budget does. Return any way it found."""
        if self._work is None and self._errands and (self._takes_errand or not self._queue):
            self._work = _errand_work(self._errands, self.answered)
        elif self._work is None and not self._queue:
            self._work = routing.find_detour(self._held_up.popitem(last=False)[0], self._mover)
        elif self._work is None:
            item, need = self._queue.popitem(last=False)
            self._in_hand = item
            if isinstance(item, Trip):
                self._work = routing.find_way(item, need, self._mover)
            else:
                self._work = routing.refresh(item)
        try:
            budget.spent += next(self._work)
            while budget.allows():
                budget.spent += next(self._work)
        except StopIteration as finished:
            way: Way | None = finished.value
            self._work, self._in_hand, self._takes_errand = None, None, not self._takes_errand
            budget.spent += SECONDS_PER_GLANCE
            if way is not None:
                budget.spent += routing.SECONDS_PER_PATH * (way.path is not None)
                self._record(way)
            return way
        return None

    def _record(self, way: Way) -> None:
        trip, group = way.trip, way.group
        trip.destination, trip.path = way.destination, way.path
        trip.reaches = way.destination is group.main
        trip.minds_bodies |= way.is_detour
        trip.interim = group.target.fleeing and way.path is not None
        if trip.group is group:
            if trip.reaches and way.path is None:
                group.loners.pop(trip.member.number, None)
            else:
                group.loners[trip.member.number] = None


def _errand_work(errands: dict[Trip, Errand[Any]], answered: list[Member]) -> Work[None]:
    trip, errand = next(iter(errands.items()))
    yield from routing.run_errand(errand, lambda: errands.get(trip) is errand and errand.is_wanted)
    if errands.get(trip) is errand:
        del errands[trip]
        answered.append(trip.member)


def _need_after(change: Change, trip: Trip, group: GoalGroup) -> Need:
    """Search again only if straight lines through some cheapened cell could beat the path."""
    if change.gains is None:
        return Need.COMPARE
    if trip.path is None or not change.gains:
        return Need.CHECK
    geometry, here = trip.binding.geometry, trip.position
    by_gain = min(math.dist(here, gain) + math.dist(gain, group.point) for gain in change.gains)
    steps = by_gain / max(geometry.cell_size) - 2  # A gain reaches a step to each side.
    hops = trip.binding.floor.graph.outgoing.count
    cheaper = hops or steps * trip.binding.floor.graph.cheapest < trip.path.cost
    return Need.COMPARE if cheaper else Need.CHECK
