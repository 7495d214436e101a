"""StateMachine: every change of an agent's order, phase or state is made here.

any phase  -- give -------------------------------->  NEW        MOVING
any phase  -- stop, or the target's body leaves --->  NO_ORDER   IDLE
NEW        -- the order chooses a leg ------------->  PLANNING   MOVING
PLANNING   -- the planner finds a way ------------->  UNDER_WAY  MOVING
UNDER_WAY  -- JAMMED, and back on FREED ----------->  UNDER_WAY  STUCK
UNDER_WAY  -- ENDED, and a leg follows ------------>  PAUSED     ARRIVED or NO_PATH
UNDER_WAY  -- ENDED, and none does ---------------->  AT_END     ARRIVED or NO_PATH
PAUSED     -- the pause is over ------------------->  NEW        MOVING
AT_END     -- a way opens, or DISPLACED ----------->  UNDER_WAY  MOVING
AT_END     -- the target's body moves ------------->  PLANNING   MOVING, or stays and is ARRIVED
any leg    -- ENDED, if it `ends_holding` --------->  HOLDING    as it was
any phase  -- the order's tactic takes a `Step` ---->  PLANNING or HOLDING, as it says
any phase  -- its journey leads to a door ---------->  PLANNING   MOVING
any order  -- it or its target changes maps -------->  NEW        MOVING

One that is pushed away in the phase NO_ORDER, PAUSED or HOLDING walks home, and keeps its phase and
state.
"""

from __future__ import annotations

import heapq
import math
import random
from collections import OrderedDict, deque
from collections.abc import Callable
from typing import Any

from navmesh_grid.agents.member import Member, Progress
from navmesh_grid.agents.movers.mover import Course, Event, Mover
from navmesh_grid.agents.orders.order import (
    RETRY,
    SLACK,
    THREAT_MOVES,
    BodyOrder,
    Leg,
    Locate,
    Order,
    Outlook,
    spot,
)
from navmesh_grid.agents.orders.tactic import Step
from navmesh_grid.agents.planning.goal_group import GoalGroup
from navmesh_grid.agents.planning.planner import SECONDS_PER_GLANCE, Planner
from navmesh_grid.agents.planning.routing import Way
from navmesh_grid.agents.planning.trip import Trip
from navmesh_grid.agents.states import AgentState, Phase
from navmesh_grid.geometry import Point

_MOVING, _ARRIVED, _NO_PATH = AgentState.MOVING, AgentState.ARRIVED, AgentState.NO_PATH
_NEW = Phase.NEW  # Looking up an enumeration's member takes as long as a call.
_BETWEEN_LEGS = (Phase.NO_ORDER, Phase.PAUSED, Phase.HOLDING)
_ROUTED = (Phase.UNDER_WAY, Phase.AT_END)
_REPORTED = (_ARRIVED, _NO_PATH, AgentState.STUCK)


class StateMachine:
    """Each change to a `Member` is one statement, so an exception never leaves half of one.

    Attributes:
        new: The members in the phase `NEW`, oldest first.
        owed: The members whose callbacks may be due, oldest first.
        quarries: The ``id`` of each body that an order is about, or has been.
    """

    def __init__(self, planner: Planner, mover: Mover[Any], chance: random.Random) -> None:
        self._planner, self._trips, self._mover, self._chance = (
            planner,
            planner.trips,
            mover,
            chance,
        )
        self.new: OrderedDict[Member, None] = OrderedDict()
        self.owed: deque[Member] = deque()
        self.quarries: set[int] = set()
        self._unwatched: dict[Trip, None] = {}  # See `check_unwatched`.
        self._alarms: list[tuple[float, int]] = []  # A heap of when pauses end, and whose.
        self._alarm_of: dict[int, float] = {}  # The latest in it, by number.

    def give(self, member: Member, order: Order, name: str | None, restarts: bool) -> None:
        """Replace an order, unless by itself. If `restarts`, a finished one starts over.

        Args:
            name: The map that a new order is about, if not the one that the agent is on.
        """
        repeated = member.order is not None and (order is member.order or order == member.order)
        if repeated and member.order_map is not None and not isinstance(order, BodyOrder):
            # With no map named, it is about where it was first given, or else about this one.
            meant = name or (member.options.map if member.is_map_named else member.order_map)
            repeated = meant == member.order_map
        if not repeated or (restarts and self._is_finished(member, order)):
            self.new[member] = None
            if not repeated:
                member.is_map_named, member.stands_firm = name is not None, order.ends_if_moved
                self._note_quarry(order)
            name = name or (member.order_map if repeated else member.options.map)
            _begin(member, order.begun(self._chance), name, 0.0, None)

    def _note_quarry(self, order: Order | None) -> None:
        if isinstance(order, BodyOrder):
            self.quarries.add(order.identity)

    def note_step(self, member: Member) -> None:
        """Take note that the game has had an agent try a step."""
        member.stands_firm = True

    def note_move(self, member: Member) -> None:
        """Take note that the game has put an agent elsewhere, or knocked it back."""
        if member.order is not None and member.order.ends_if_moved:
            self.stop(member)

    def note_last_seen(self, member: Member, name: str | None) -> None:
        """Take note of the map on which the body of an agent's order leaves the crowd."""
        member.order_map = name

    def start_over(self, member: Member) -> None:
        """Begin a leg again, since the agent or its order's body is now on another map."""
        if member.order is not None and member.phase is not Phase.PAUSED:
            self.new[member] = None
            _begin(member, member.order, member.order_map, 0.0, member.owed)

    def await_route(self, member: Member) -> None:
        member.leg, member.phase = None, Phase.PLANNING

    def stand(self, trip: Trip, state: AgentState) -> None:
        """Have an agent wait where it is, in some state."""
        if trip.member.phase is not Phase.HOLDING:
            self._hold(trip)
        self._change(trip.member, Phase.HOLDING, state)

    def stop(self, member: Member) -> None:
        if member.order is None:
            return
        _end(member)
        self.new.pop(member, None)
        trip = self._trips[member.number]
        self._planner.leave(trip)
        self._mover.halt(member.link.pose)
        member.link.gait.halt()
        trip.destination = trip.path = None

    def forget(self, member: Member) -> None:
        """Drop what is queued for a member that is leaving the planner, perhaps to come back."""
        self.new.pop(member, None)

    def resume(self, member: Member, is_abroad: bool) -> None:
        """Carry on, with a new planner and mover, from what a member records."""
        trip, pose = self._trips[member.number], member.link.pose
        self._note_quarry(member.order)
        if member.owed is not None:
            self.owed.append(member)
        if member.phase is Phase.PAUSED:
            self._set_alarm(member.start_at, member)
        elif member.order is None:
            return
        elif member.phase is _NEW or member.order.is_tactical or is_abroad or _may_travel(member):
            self.new[member] = None
            member.phase = _NEW
        else:
            member.leg = member.leg or member.order.leg(trip.binding, trip.position)
            # A body is not read here, in case that is what raised. The next frame tracks it.
            group = self._join(trip, lambda body: trip.position)
            if member.phase is Phase.AT_END and member.state is _NO_PATH and group.target.point:
                trip.destination = group.stand_in(pose.cell) if pose.cell >= 0 else None
                self._planner.replan(trip)
            elif member.phase is Phase.AT_END and group.target.point:
                trip.destination, trip.reaches = group.main, True
                self._mover.halt(pose, group.main.goal)
            else:
                self._plan_anew(trip, member.state)

    def restore(self, member: Member, progress: Progress, now: float) -> None:
        """Give a member that is out of the planner a saved order and state. `resume` follows."""
        order, phase, state, pause, owed, returns, member.order_map, member.stands_firm = progress
        m, until = member, now + pause if phase is Phase.PAUSED else 0.0
        m.order, m.leg, m.phase, m.state, m.start_at, m.owed, m.returns = (
            order,
            None,
            phase,
            state,
            until,
            owed,
            returns,
        )

    def send_home(self, trip: Trip, home: Point) -> None:
        """Have one that is between legs walk to where it belongs."""
        if trip.member.phase in _BETWEEN_LEGS:
            self._planner.join(trip, spot(home), home)
            self._planner.replan(trip)

    def wake(self, until: float) -> list[Member]:
        """Start the legs whose pauses end by a time, and return whose they are."""
        woken = []
        while self._alarms and self._alarms[0][0] <= until:
            moment, number = heapq.heappop(self._alarms)
            self._alarm_of.pop(number, None)
            member = self._trips[number].member if number in self._trips else None
            if (
                member
                and member.order
                and (member.phase, member.start_at) == (Phase.PAUSED, moment)
            ):
                self.new[member] = None
                _begin(member, member.order, member.order_map, moment, member.owed)
                woken.append(member)
        return woken

    def next_new(self) -> Trip | None:
        """Take the oldest member off `new`, and return its trip if it still needs a leg."""
        member, _ = self.new.popitem(last=False)
        # Giving the order may have been interrupted.
        return self._trips[member.number] if member.phase is _NEW and member.order else None

    def choose_leg(self, trip: Trip, locate: Locate, start_tactic: Callable[[Trip], None]) -> float:
        """Find out where an agent's next leg leads. Return what that is reckoned to take."""
        member, order = trip.member, trip.member.order
        assert order is not None
        if order.is_tactical:
            self._planner.leave(trip)
            member.leg, member.phase = None, Phase.PLANNING
            start_tactic(trip)
        else:
            self._begin_leg(trip, order.leg(trip.binding, trip.position), member.state, locate)
        return SECONDS_PER_GLANCE + order.effort

    def take_step(self, trip: Trip, step: Step, locate: Locate) -> None:
        """Make the changes that a tactic has decided on."""
        member = trip.member
        member.order, member.returns = step.order or member.order, member.returns or step.returns
        if step.leg is not None:
            self._begin_leg(trip, step.leg, step.state or member.state, locate)
        elif step.hold and (member.phase is not Phase.HOLDING or trip.is_clear_of_walls()):
            self._hold(trip)
        if step.state is _ARRIVED and member.returns:
            member.state, member.returns = _ARRIVED, False
        elif step.state is not None:
            if member.owed is _ARRIVED and step.state is _MOVING:
                member.owed = None  # The end of its leg was not the arrival that it seemed.
            self._change(member, member.phase, step.state)

    def _begin_leg(self, trip: Trip, leg: Leg, state: AgentState, locate: Locate) -> None:
        trip.member.leg, trip.member.order = leg, leg.during or trip.member.order
        self._join(trip, locate)
        self._plan_anew(trip, state)

    def _hold(self, trip: Trip) -> None:
        self._planner.leave(trip)
        self._mover.halt(trip.member.link.pose)
        trip.member.link.gait.halt()
        trip.member.leg, trip.member.phase = None, Phase.HOLDING

    def set_off(self, way: Way, now: float) -> None:
        """Put an agent on a way that the planner has found."""
        trip, destination, path = way.trip, way.destination, way.path
        member, state = trip.member, trip.member.state
        homeward = member.phase in _BETWEEN_LEGS
        points: tuple[Point, ...] | None = None
        if path is not None:
            points = path.points
        elif destination.field is None:
            points = (trip.position, trip.position)
        course = Course(
            destination.goal,
            points,
            () if path is None else path.point_links,
            member.leg.within if member.leg and trip.reaches and not homeward else 0.0,
            0.0 if homeward else member.start_at,
            way.escapes,
            way.is_detour or way.is_strict,
            state is _ARRIVED,
            state is AgentState.STUCK,
        )
        self._mover.follow(member.link.pose, course)
        if way.is_detour:
            trip.detoured_at = now
        # A way for an earlier leg keeps it walking, but how that ends says nothing of this one.
        if trip.group is way.group and member.phase is not _NEW and not homeward:
            leaves = state is _NO_PATH and destination.node >= 0
            leaves = leaves or (state is _ARRIVED and not trip.reaches)
            if state is _ARRIVED and not leaves and _is_off_its_point(trip):
                leaves = member.returns = True
            self._change(member, Phase.UNDER_WAY, _MOVING if leaves else state)

    def handle(self, number: int, event: Event, now: float) -> None:
        """Act on what the mover reports."""
        trip = self._trips.get(number)
        if trip is None:
            return
        member = trip.member
        if event is Event.SHIFTED:
            self.note_move(member)
        if member.phase in _BETWEEN_LEGS:
            self._handle_between_legs(trip, event)
        elif member.phase not in _ROUTED:
            return
        elif event is Event.ENDED:
            self._end_leg(trip)
        elif event is Event.FREED or event is Event.DISPLACED:
            if member.state is not _NO_PATH:
                member.returns |= event is Event.DISPLACED and not isinstance(
                    member.order, BodyOrder
                )
                self._change(member, Phase.UNDER_WAY, _MOVING)
        elif event is Event.HELD_UP:
            self._planner.consider_detour(trip, now)
        elif event is Event.JAMMED:
            self._change(member, Phase.UNDER_WAY, AgentState.STUCK)
        elif event is Event.SHIFTED and (member.phase, member.state) == (Phase.AT_END, _ARRIVED):
            self._stir(trip)
        else:
            if member.state is _NO_PATH:
                trip.destination = None
            self._planner.replan(trip)
            self._planner.refresh_flight(trip)

    def stir(self, group: GoalGroup) -> None:
        """Look again at those at rest, since their target's body has moved or the map changed."""
        group.stirred = False
        for number in group.loners:
            self._stir(self._trips[number])

    def check_unwatched(self) -> None:
        """Look again at chasers who are in range at a stand-in, where the mover cannot tell."""
        trips, self._unwatched = self._unwatched, {}
        for trip in trips:
            if trip.group is not None and trip.member.state is _ARRIVED:
                self._stir(trip)

    def bury(self, group: GoalGroup) -> None:
        """Send off again those who have arrived at a point that is now in a wall."""
        for number in group.loners:
            trip = self._trips[number]
            if (
                trip.member.phase is Phase.AT_END
                and trip.member.state is _ARRIVED
                and not group.target.holds(trip.position)
            ):
                self._plan_anew(trip, _MOVING)

    def lose_target(self, group: GoalGroup) -> None:
        """Stop those whose target's body has left the game, unless they have new orders."""
        for number in list(group.members):
            member = self._trips[number].member
            if member.phase is not _NEW:
                self.stop(member)

    def next_callback(self) -> tuple[Member, AgentState] | None:
        """Return a member whose callback is due and the state that it is for, once."""
        while self.owed:
            member = self.owed[0]
            state, member.owed = member.owed, None
            self.owed.popleft()
            if state is not None:
                return member, state
        return None

    def _handle_between_legs(self, trip: Trip, event: Event) -> None:
        pose, plan = trip.member.link.pose, trip.binding.plan
        if event is Event.ENDED:
            self._planner.leave(trip)
        elif event is Event.SHIFTED:
            self._planner.leave(trip)
            self._mover.halt(pose)
        elif event is Event.LOST:
            if trip.group is None:
                home = pose.home_x, pose.home_y
                if not plan.floor.is_open(plan.floor.locate(*home)):
                    home = (
                        (plan.way_out(trip.position) or [home])[-1]
                        if home == trip.position
                        else home
                    )
                self._planner.join(trip, spot(home), home)
            self._planner.replan(trip)

    def _stir(self, trip: Trip) -> None:
        member, order = trip.member, trip.member.order
        if member.phase is not Phase.AT_END or not isinstance(order, BodyOrder):
            return
        if trip.group is None or trip.group.target.body is None:
            return
        if self._mover.is_walking(member.link.pose):
            return
        if order.has_arrived(self._outlook(trip)):
            self._change(member, Phase.AT_END, _ARRIVED)
            _face_quarry(trip)
            if self._is_hopeless(trip):
                self._planner.refresh_flight(trip, THREAT_MOVES * trip.binding.plan.tile)
        elif member.state is _ARRIVED:
            self._plan_anew(trip, _MOVING)
            self._planner.refresh_flight(trip)
        elif trip.reaches:
            self._planner.replan(trip)

    def _outlook(self, trip: Trip) -> Outlook:
        pose, group, leg = trip.member.link.pose, trip.group, trip.member.leg
        assert group is not None and leg is not None
        goal, field = group.main.goal, group.main.field
        leads_on = field is not None and pose.cell >= 0 and field.arrays.following[pose.cell]
        return Outlook(
            distance=math.dist(trip.position, group.point),
            in_view=goal.fleeing or trip.binding.plan.sees(trip.position, group.point),
            radius=pose.radius,
            touch=max(self._mover.touch(pose, group.point, goal.quarry_radius), leg.touch)
            + SLACK * pose.radius,
            cornered=not leads_on and self._is_hopeless(trip),
            within=leg.within,
        )

    def _is_hopeless(self, trip: Trip) -> bool:
        """Tell whether a fleer's field knows of no safe place that it can reach."""
        field = trip.group.main.field if trip.group else None
        node = trip.member.link.pose.cell
        return field is None or node < 0 or field.arrays.costs[node] >= field.arrays.hopeless

    def _end_leg(self, trip: Trip) -> None:
        member, leg, order = trip.member, trip.member.leg, trip.member.order
        assert trip.group is not None and leg is not None
        if leg.ends_holding and not trip.interim:
            self._hold(trip)
            return
        trip.group.loners[member.number] = None
        arrived = trip.reaches or trip.group.target.holds(trip.position)
        if trip.group.target.body is not None and isinstance(order, BodyOrder):
            arrived = order.has_arrived(self._outlook(trip))
        if leg.target.fleeing and trip.reaches and not arrived:
            # One that others have hemmed in is cornered, though its field leads farther away.
            arrived = self._is_hopeless(trip)
            trip.interim = not arrived
            self._planner.refresh_flight(trip)
        state = _ARRIVED if arrived else _NO_PATH
        if arrived:
            _face_quarry(trip)
        if trip.interim:
            self._plan_anew(trip, member.state)
        elif member.returns and arrived:
            # Its callback has already heard of this arrival.
            member.phase, member.state, member.returns = Phase.AT_END, state, False
        elif leg.then is None:
            self._change(member, Phase.AT_END, state)
        else:
            pause = leg.pause if trip.reaches else max(leg.pause, RETRY)
            moment = member.link.pose.start_at + pause
            self._planner.leave(trip)
            self._set_alarm(moment, member)
            self.owed.append(member)
            _pause(member, leg.then, moment, state)

    def _set_alarm(self, moment: float, member: Member) -> None:
        if moment < math.inf and self._alarm_of.get(member.number) != moment:
            self._alarm_of[member.number] = moment
            heapq.heappush(self._alarms, (moment, member.number))

    def _join(self, trip: Trip, locate: Locate) -> GoalGroup:
        assert trip.member.leg is not None
        target, (dx, dy) = trip.member.leg.target, trip.member.offset
        if target.point and (dx or dy) and not trip.member.leg.is_for_disc:
            target = target.shifted((dx, dy))
        return self._planner.join(trip, target, target.point or locate(target.body))

    def _plan_anew(self, trip: Trip, state: AgentState) -> None:
        self._planner.replan(trip)
        self._change(trip.member, Phase.PLANNING, state)

    def _change(self, member: Member, phase: Phase, state: AgentState) -> None:
        owed = member.owed
        if state is not member.state and state in _REPORTED:
            owed = state
            self.owed.append(member)
        member.phase, member.state, member.owed = phase, state, owed
        if state is _ARRIVED and not (trip := self._trips[member.number]).reaches:
            self._unwatched[trip] = None

    def _is_finished(self, member: Member, order: Order) -> bool:
        """Until its callback has been called, starting it over would lose that call."""
        at_end = member.phase in (Phase.AT_END, Phase.HOLDING) and member.owed is None
        return at_end and order.is_finished(member.state is _ARRIVED)


def _face_quarry(trip: Trip) -> None:
    group = trip.group
    if group is not None and group.target.body is not None and not group.target.fleeing:
        trip.member.link.face(group.point, False)


def _is_off_its_point(trip: Trip) -> bool:
    """Tell whether one that takes up an order again, as having arrived, has some way to go."""
    leg, pose = trip.member.leg, trip.member.link.pose
    if leg is None or leg.ends_holding or leg.target.point is None or trip.path is None:
        return False
    return pose.push_for > 0 or math.dist(trip.position, trip.path.points[-1]) > SLACK * pose.radius


def _may_travel(member: Member) -> bool:
    """Tell whether its leg may be one to a door, or may need to become one."""
    has_arrived = member.phase is Phase.AT_END and member.state is _ARRIVED
    is_done = has_arrived and not isinstance(member.order, BodyOrder)
    return member.phase is Phase.HOLDING or (member.options.maps is not None and not is_done)


def _begin(m: Member, order: Order, name: str | None, at: float, owed: AgentState | None) -> None:
    m.returns = False
    m.order, m.order_map, m.phase, m.state, m.start_at, m.owed = (
        order,
        name,
        _NEW,
        _MOVING,
        at,
        owed,
    )


def _pause(m: Member, then: Order, until: float, state: AgentState) -> None:
    m.order, m.phase, m.state, m.start_at, m.owed = then, Phase.PAUSED, state, until, state


def _end(m: Member) -> None:
    m.order, m.leg, m.phase, m.state, m.owed = None, None, Phase.NO_ORDER, AgentState.IDLE, None
