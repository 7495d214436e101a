"""Planner: sorts agents into goal groups, and finds their ways a little in each frame."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Hashable
from typing import Any

from navmesh_grid.agents import routing
from navmesh_grid.agents.binding import NavBinding
from navmesh_grid.agents.budget import Budget
from navmesh_grid.agents.goal_group import GoalGroup
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.movers.mover import Mover
from navmesh_grid.agents.orders.order import Target
from navmesh_grid.agents.routing import Way, Work
from navmesh_grid.agents.states import AgentState
from navmesh_grid.agents.trip import Trip
from navmesh_grid.geometry import Point

SECONDS_PER_GLANCE = 4e-6
"""What looking at one agent is reckoned to take."""


class Planner:
    """It reads agents' states and never changes them: `work` hands each way to the caller.

    Attributes:
        trips: By member's number.
        tracking: The groups whose targets are bodies.
    """

    def __init__(self, mover: Mover[Any]) -> None:
        self._mover = mover
        self.trips: dict[int, Trip] = {}
        self.tracking: dict[GoalGroup, None] = {}
        self._groups: dict[tuple[NavBinding, Hashable], GoalGroup] = {}
        # Groups whose fields are out of date, and trips: True to replan, False to check first.
        self._queue: OrderedDict[Trip | GoalGroup, bool] = OrderedDict()
        self._work: Work[Way | None] | None = None

    @property
    def is_idle(self) -> bool:
        return self._work is None and not self._queue

    def add(self, member: Member, binding: NavBinding) -> None:
        self.trips[member.number] = Trip(member, binding)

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
        if group is not trip.group:
            self.leave(trip)
        group.listed |= target.listed
        group.members[trip.member.number] = group.loners[trip.member.number] = None
        trip.group, trip.returns = group, 0
        return group

    def leave(self, trip: Trip) -> None:
        """Plan nothing more for an agent until it joins a group again."""
        group, trip.group = trip.group, None
        self._queue.pop(trip, None)
        if group is None:
            return
        del group.members[trip.member.number]
        group.loners.pop(trip.member.number, None)
        group.stirred = True  # Those who settled behind it may get nearer.
        if not group.members:
            del self._groups[group.binding, group.target.key]
            self.tracking.pop(group, None)
            self._queue.pop(group, None)

    def replan(self, trip: Trip) -> None:
        self._queue[trip] = True

    def follow_edit(self, binding: NavBinding) -> None:
        for group in self._groups.values():
            if group.binding is binding:
                group.look_again()
                self.reconsider(group, forced=False)

    def reconsider(self, group: GoalGroup, forced: bool) -> None:
        """Queue what a change to the map, or with `forced` to the group's target, calls for."""
        loners = [self.trips[number] for number in group.loners]
        group.forget({trip.destination for trip in loners} if group.stand_ins else ())
        if group.shares:
            self._queue[group] = True
        for trip in loners:
            member = trip.member
            if member.state is not AgentState.ARRIVED or self._mover.is_walking(member.link.pose):
                self._queue[trip] = forced or self._queue.get(trip, False)

    def work(self, budget: Budget) -> Way | None:
        """Go on with the first job until it ends or the budget does. Return any way it found."""
        if self._work is None:
            item, forced = self._queue.popitem(last=False)
            if isinstance(item, Trip):
                self._work = routing.find_way(item, forced, self._mover)
            else:
                self._work = routing.refresh(item)
        try:
            budget.spent += next(self._work)
            while budget.allows():
                budget.spent += next(self._work)
        except StopIteration as finished:
            way: Way | None = finished.value
            self._work = None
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
        trip.interim = group.target.fleeing and way.path is not None
        if trip.group is group:
            if trip.reaches and way.path is None:
                group.loners.pop(trip.member.number, None)
            else:
                group.loners[trip.member.number] = None
