"""StateMachine: makes every change of an agent's order, phase or state.

From          When                                    To         State
any phase  -- give -------------------------------->  NEW        MOVING
any phase  -- stop, or the target's body leaves --->  NO_ORDER   IDLE
any phase  -- its list has no body chosen yet ----->  NO_ORDER   MOVING, or IDLE if it is empty
NEW        -- the order chooses a leg ------------->  PLANNING   MOVING
NEW        -- the same, and its field is at hand -->  UNDER_WAY  MOVING
PLANNING   -- the planner finds a route ----------->  UNDER_WAY  MOVING
any phase  -- its monitor sees no progress -------->  the same   STUCK, until it sees some
UNDER_WAY  -- ENDED, and a leg follows ------------>  PAUSED     ARRIVED or NO_PATH
UNDER_WAY  -- ENDED, and none does ---------------->  AT_END     ARRIVED or NO_PATH
PAUSED     -- the pause is over ------------------->  NEW        MOVING
AT_END     -- a route opens, or DISPLACED --------->  UNDER_WAY  MOVING
AT_END     -- a threat comes near ----------------->  PLANNING   MOVING, unless it is cornered
any leg    -- ENDED, if it `ends_holding` --------->  HOLDING    as it was
any phase  -- the order's behaviour gives a leg ---->  PLANNING   as it was
any phase  -- its journey leads to a door ---------->  PLANNING   MOVING
any order  -- it or its target changes maps -------->  NEW        MOVING

An agent that is pushed away in the phase NO_ORDER, PAUSED or HOLDING walks home, and keeps its
phase and state.
"""

from __future__ import annotations

import heapq
import math
import random
from abc import ABC, abstractmethod
from collections import OrderedDict, deque
from dataclasses import replace

from navmesh_grid.agents.member import Member
from navmesh_grid.agents.orders.lists import ListOrder, list_order_of
from navmesh_grid.agents.orders.order import BodyOrder, Order
from navmesh_grid.agents.roster import Roster
from navmesh_grid.agents.states import AgentState, Phase

_MOVING, _ARRIVED = AgentState.MOVING, AgentState.ARRIVED
_NO_PATH, _STUCK = AgentState.NO_PATH, AgentState.STUCK
_WITHOUT_LEG = (Phase.PAUSED, Phase.NO_ORDER)
_REPORTED = (_ARRIVED, _NO_PATH, _STUCK)
_SAME_GOAL = 2.0  # In tiles.


class StateMachine(ABC):
    """Handles orders, pauses and callbacks. Each backend's subclass says when a leg ends.

    Attributes:
        new: The members in the phase `NEW`, oldest first.
        given: How many new orders there have been. The dispatcher sets this back to 0.
        owed: The members whose callbacks may be due, oldest first.
        targets: The ``id`` of each body that an order is about, or has been about.
    """

    def __init__(self, roster: Roster, chance: random.Random) -> None:
        self._roster, self._chance, self.given = roster, chance, 0
        self.new: OrderedDict[Member, None] = OrderedDict()
        self.owed: deque[Member] = deque()
        self.targets: set[int] = set()
        self._listing: list[Member] = []  # See `take_listing`.
        self._alarms: list[tuple[float, int]] = []  # A heap of when pauses end, and whose.
        self._alarm_of: dict[int, float] = {}  # By number, the time of a member's latest alarm.
        self._sleepers: dict[int, Member] = {}

    @abstractmethod
    def stop(self, member: Member) -> None:
        """Drop a member's order, and have it stand."""

    @abstractmethod
    def resume(self, member: Member) -> None:
        """Carry on with a member's order, in a new simulation or with new options."""

    @abstractmethod
    def revision_of(self, member: Member) -> int:
        """Return a number that changes whenever a member's map does."""

    @abstractmethod
    def allow_for_waiting(self, member: Member, now: float) -> None:
        """Correct the monitor of a member that seems stuck, if it is only waiting as it should."""

    def give(self, member: Member, order: Order, name: str | None, restarts: bool) -> None:
        """Give a member a new order. Giving its present order again does nothing.

        An agent stays `STUCK` if it is sent to much the same place.

        Args:
            name: The map that the order is about, if that is not the agent's own.
            restarts: If the present order is given again and has finished, start it over.
        """
        if isinstance(order, ListOrder):
            self._give_list(member, order)
            return
        if order == member.order and _is_on_same_map(member, order, name):
            if restarts and self._is_finished(member, order):
                self.new[member] = None
                member.begin(order.begun(self._chance), name or member.order_map, 0.0, None)
            return
        self.new[member] = None
        self.given += 1
        member.is_map_named, member.stands_firm = name is not None, order.ends_if_moved
        was_stuck = member.state is _STUCK
        member.begin(order.begun(self._chance), name or member.options.map, 0.0, None)
        if isinstance(order, BodyOrder):
            self.targets.add(order.identity)
            if order.among is not None:
                self._listing.append(member)
        if was_stuck and (_has_chosen_body(member) or self._has_same_goal(member)):
            member.state = _STUCK

    def watch_new_order(self, member: Member) -> bool:
        """Restart the monitor of an agent that begins a leg, and tell whether that was done.

        The monitor runs on if the agent was already going to much the same place, or has only
        chosen another body by itself. Otherwise an agent that dithers would never be stuck.
        """
        progress = member.adapter.progress
        is_let_off = progress.is_stuck and member.state is _MOVING
        runs_on = progress.is_running and not is_let_off
        runs_on = runs_on and (_has_chosen_body(member) or self._has_same_goal(member))
        if not runs_on:
            self.restart_progress(member)
        if not (runs_on and _has_chosen_body(member)):
            self.note_circumstances(member)
        member.bound_for = self._other_map_of(member)
        return not runs_on

    def _other_map_of(self, member: Member) -> str | None:
        return self._roster.map_of_order(member) if self._roster.is_abroad(member) else None

    def _has_same_goal(self, member: Member) -> bool:
        """Tell whether an agent's order leads to much the same place as its last leg."""
        order, leg, feet_of = member.order, member.leg, self._roster.feet_of
        if name := self._other_map_of(member):  # On this map, it has only a door to go to.
            return name == member.bound_for
        if order is None or leg is None:
            return False
        point, near = order.end_of_leg(feet_of), _SAME_GOAL * member.adapter.progress.tile
        return bool(point and math.dist(point, leg.target.point or feet_of(leg.target.body)) < near)

    def _give_list(self, member: Member, order: ListOrder) -> None:
        """A game may make a new list of the same bodies in every frame. The order then goes on."""
        present, before = member.order, list_order_of(member.order)
        if before is None or not order.is_like(before):
            member.stands_firm = False
            self.await_target(member, order, has_any=len(order.bodies) > 0)
            self._listing.append(member)
        elif order.bodies is not before.bodies:
            member.order = (
                replace(present, among=order) if isinstance(present, BodyOrder) else order
            )

    def await_target(self, member: Member, order: ListOrder, has_any: bool) -> None:
        """Have a member stand until it is given an order about one of a list's bodies."""
        if member.order is not order:
            self.stop(member)
            member.adapter.progress.stop()
        member.order, member.order_map = order, member.options.map
        member.state = _MOVING if has_any else AgentState.IDLE

    def drop_target(self, member: Member) -> None:
        """End an order whose body or thing has left the game. An order about a list goes on."""
        if order := list_order_of(member.order):
            self.await_target(member, order, has_any=len(order.bodies) > 0)
            self._listing.append(member)
        else:
            self.stop(member)

    def take_listing(self) -> list[Member]:
        """Return the members whose orders about lists have changed since the last call."""
        listing, self._listing = self._listing, []
        return listing

    def note_step(self, member: Member) -> None:
        """Take note that the game has had an agent try a step."""
        member.stands_firm = True

    def note_move(self, member: Member) -> None:
        """Take note that the game has put an agent elsewhere, or knocked it back."""
        if member.order is not None and member.order.ends_if_moved:
            self.stop(member)
        elif member.order is not None and (order := member.order.moved()):
            is_stuck = member.state is _STUCK  # It may be its engine that keeps putting it back.
            member.order = order
            self.start_over(member)
            member.state = _STUCK if is_stuck else member.state

    def note_last_seen(self, member: Member, name: str | None) -> None:
        """Take note of the map on which the body of an agent's order leaves the crowd."""
        member.order_map = name

    def start_over(self, member: Member) -> None:
        """Begin a leg again, since the agent, its order's body or the map is not as it was."""
        if member.order is not None and member.phase not in _WITHOUT_LEG:
            self.new[member] = None
            member.begin(member.order, member.order_map, 0.0, member.owed)

    def end_order(self, member: Member) -> None:
        member.end_order()
        self.new.pop(member, None)

    def forget(self, member: Member) -> None:
        """Drop what is queued for a member that is leaving its backend, perhaps to come back."""
        self.new.pop(member, None)
        self._sleepers.pop(member.number, None)

    def recall(self, member: Member) -> bool:
        """Queue a member's callback and pause again. Tell whether it has a leg to carry on with."""
        if isinstance(member.order, BodyOrder):
            self.targets.add(member.order.identity)
        if list_order_of(member.order):
            self._listing.append(member)
        if member.owed is not None:
            self.owed.append(member)
        if member.state is _STUCK or member.state is _NO_PATH:
            if not member.adapter.progress.is_stuck:
                member.adapter.progress.await_progress()
            member.adapter.pose.is_stuck = member.state is _STUCK
        if member.phase is Phase.PAUSED:
            self._set_alarm(member.start_at, member)
        return member.order is not None and member.phase not in _WITHOUT_LEG

    def change(self, member: Member, phase: Phase, state: AgentState) -> None:
        """Set a member's phase and state, and queue any callback that the new state calls for.

        Its monitor decides between `MOVING` and `STUCK`. A member in `NO_PATH` stays so while its
        monitor awaits progress, since it may already be as near as it can get.
        """
        owed, progress = member.owed, member.adapter.progress
        if state is _MOVING and member.state is _NO_PATH and progress.is_stuck:
            state = _NO_PATH
        elif state is _MOVING or state is _STUCK:
            if member.state is not _MOVING and member.state is not _STUCK:
                progress.restart()
            state = _STUCK if progress.is_stuck else _MOVING
        elif state is not member.state or phase is Phase.AT_END:
            progress.stop()
        member.adapter.pose.is_stuck = state is _STUCK
        if state is not member.state and state in _REPORTED:
            owed = state
            self.owed.append(member)
        member.phase, member.state, member.owed = phase, state, owed

    def restart_progress(self, member: Member) -> None:
        """Count the time for which a `MOVING` agent is held up from now."""
        if member.state is _MOVING:
            member.adapter.progress.restart()
            member.adapter.progress.forget_ground()
            member.adapter.pose.is_stuck = False

    def excuse(self, member: Member) -> None:
        """Take it that an agent has a good reason to stand, so that it is not `STUCK`."""
        if member.state is _STUCK:
            member.state = _MOVING
        self.restart_progress(member)

    def review_progress(self, member: Member, now: float) -> None:
        """Act on news from an agent's `ProgressMonitor`."""
        progress = member.adapter.progress
        has_set_off = member.phase is Phase.UNDER_WAY and progress.has_advanced
        if member.state not in (_MOVING, _STUCK) and not (member.state is _NO_PATH and has_set_off):
            progress.stop()
            return
        if progress.is_retracing:
            self.note_circumstances(member)
        if progress.is_stuck and member.state is _MOVING:
            self.allow_for_waiting(member, now)
        self.change(member, member.phase, _STUCK if progress.is_stuck else _MOVING)

    def note_circumstances(self, member: Member) -> None:
        """Tell an agent's monitor how the map is, and where the agent's target is."""
        order, feet_of = member.order, self._roster.feet_of
        if isinstance(order, BodyOrder):
            target = feet_of(order.body)
        else:
            target = (order and order.destination(feet_of)) or (0.0, 0.0)
        member.adapter.progress.note_circumstances(self.revision_of(member), *target)

    def come_back(self, member: Member) -> None:
        """Mark a member that was pushed away as arrived again, without another callback."""
        member.phase, member.state, member.returns = Phase.AT_END, _ARRIVED, False
        member.adapter.progress.stop()

    def pause(self, member: Member, then: Order, until: float, state: AgentState) -> None:
        """End a leg in some state, and have the next leg begin at a time."""
        self._set_alarm(until, member)
        self.owed.append(member)
        member.pause(then, until, state)
        member.adapter.progress.stop()

    def wake(self, until: float) -> list[Member]:
        """Start the legs whose pauses end by a time, and return whose they are."""
        woken = []
        while self._alarms and self._alarms[0][0] <= until:
            moment, number = heapq.heappop(self._alarms)
            self._alarm_of.pop(number, None)
            member = self._sleepers.get(number)
            is_due = member and member.phase is Phase.PAUSED and member.start_at == moment
            if is_due and member and member.order:
                self.new[member] = None
                member.begin(member.order, member.order_map, moment, member.owed)
                woken.append(member)
        return woken

    def next_new(self) -> Member | None:
        """Take the oldest member off `new`, and return it if it still needs a leg."""
        member, _ = self.new.popitem(last=False)
        # Giving the order may have been interrupted.
        return member if member.phase is Phase.NEW and member.order else None

    def next_callback(self) -> tuple[Member, AgentState] | None:
        """Return a member whose callback is due and the state that it is for, once."""
        while self.owed:
            member = self.owed[0]
            state, member.owed = member.owed, None
            self.owed.popleft()
            if state is not None:
                return member, state
        return None

    def _set_alarm(self, moment: float, member: Member) -> None:
        self._sleepers[member.number] = member
        if moment < math.inf and self._alarm_of.get(member.number) != moment:
            self._alarm_of[member.number] = moment
            heapq.heappush(self._alarms, (moment, member.number))

    def _is_finished(self, member: Member, order: Order) -> bool:
        """An order is not finished until its callback has run. Restarting would lose that call."""
        at_end = member.phase in (Phase.AT_END, Phase.HOLDING) and member.owed is None
        return at_end and order.is_finished(member.state is _ARRIVED)


def _has_chosen_body(member: Member) -> bool:
    """Tell whether an agent goes after a body that it has picked from a list, or has spotted."""
    order = member.order
    return isinstance(order, BodyOrder) and (order.among is not None or member.watch is not None)


def _is_on_same_map(member: Member, order: Order, name: str | None) -> bool:
    """Tell whether an order that is given again is about the same map as before."""
    if member.order_map is None or isinstance(order, BodyOrder):
        return True
    # With no map named, it is about where it was first given, or else about this one.
    meant = name or (member.options.map if member.is_map_named else member.order_map)
    return meant == member.order_map
