"""GroundMachine: the changes of state that a top-down agent's planner and mover call for."""

from __future__ import annotations

import math
import random
from collections.abc import Callable
from typing import Any

from navmesh_grid.agents.member import Member
from navmesh_grid.agents.movers.mover import Course, Event, Mover
from navmesh_grid.agents.orders.order import (
    RETRY,
    SLACK,
    THREAT_MOVES,
    BodyOrder,
    Leg,
    Locate,
    Outlook,
    spot,
)
from navmesh_grid.agents.orders.tactic import Step
from navmesh_grid.agents.planning.goal_group import GoalGroup
from navmesh_grid.agents.planning.planner import SECONDS_PER_GLANCE, Planner
from navmesh_grid.agents.planning.routing import Way
from navmesh_grid.agents.planning.trip import Trip
from navmesh_grid.agents.roster import Roster
from navmesh_grid.agents.state_machine import StateMachine
from navmesh_grid.agents.states import AgentState, Phase
from navmesh_grid.geometry import Point

# Looking up an enumeration's member takes as long as a call.
_MOVING, _ARRIVED, _NO_PATH = AgentState.MOVING, AgentState.ARRIVED, AgentState.NO_PATH
_STUCK, _NEW, _PLANNING, _UNDER_WAY = AgentState.STUCK, Phase.NEW, Phase.PLANNING, Phase.UNDER_WAY
_SECONDS_PER_GROUP = 8e-6  # What founding one is reckoned to take.
_TRIED_LATELY = 3.0  # Seconds. An agent that was given a way so lately is not waiting for one.
_SAME_GOAL = 2.0  # In tiles.
_NO_OFFSET = 0.0, 0.0
_BETWEEN_LEGS = (Phase.NO_ORDER, Phase.PAUSED, Phase.HOLDING)
_ROUTED = (Phase.UNDER_WAY, Phase.AT_END)


class GroundMachine(StateMachine):
    """It tells the planner and the mover of each change that it makes."""

    def __init__(
        self, roster: Roster, planner: Planner, mover: Mover[Any], chance: random.Random
    ) -> None:
        super().__init__(roster, chance)
        self._planner, self._trips, self._mover = planner, planner.trips, mover
        self._unwatched: dict[Trip, None] = {}  # See `check_unwatched`.

    def stand(self, trip: Trip, state: AgentState) -> None:
        """Have an agent wait where it is, in some state."""
        if trip.member.phase is not Phase.HOLDING:
            self._hold(trip)
        self.change(trip.member, Phase.HOLDING, state)

    def stop(self, member: Member) -> None:
        if member.order is None:
            return
        self.end_order(member)
        trip = self._trips[member.number]
        self._planner.leave(trip)
        self._mover.halt(member.link.pose)
        member.link.gait.halt()
        trip.destination = trip.path = None

    def resume(self, member: Member, is_abroad: bool) -> None:
        trip, pose = self._trips[member.number], member.link.pose
        if not self.recall(member) or member.order is None:
            return
        if member.phase is _NEW or member.order.is_tactical or is_abroad or _may_travel(member):
            self.new[member] = None
            member.phase = _NEW
        else:
            leg = member.leg or member.order.leg(trip.binding, trip.position)
            # A body is not read here, in case that is what raised. The next frame tracks it.
            group = self._join(trip, leg, lambda body: trip.position)
            if member.phase is Phase.AT_END and member.state is _NO_PATH and group.target.point:
                trip.destination = group.stand_in(pose.cell) if pose.cell >= 0 else None
                self._planner.replan(trip)
            elif member.phase is Phase.AT_END and group.target.point:
                trip.destination, trip.reaches = group.main, True
                self._mover.halt(pose, group.main.goal)
            else:
                self._plan_anew(trip, member.state)

    def watch_new_order(self, trip: Trip) -> None:
        """Restart an agent's monitor, unless it is already on its way to much the same place."""
        member, progress = trip.member, trip.member.link.progress
        if progress.is_running and self._has_same_goal(trip):
            progress.forget_ground()
            if progress.is_stuck and member.link.pose.is_stuck:
                member.state = _STUCK  # Its callback has heard of this already.
        else:
            trip.routed_at = None
            self.restart_progress(member)

    def _has_same_goal(self, trip: Trip) -> bool:
        order, group = trip.member.order, trip.group
        point = order and group and order.destination(self._roster.feet_of)
        if not (point and group):
            return False
        return math.dist(point, group.point) < _SAME_GOAL * trip.binding.plan.tile

    def await_leg(self, trip: Trip) -> None:
        """Drop an agent's last leg, while a tactic or a route across the maps gives the next."""
        self._planner.leave(trip)
        trip.member.leg, trip.member.phase = None, _PLANNING

    def send_home(self, trip: Trip, home: Point) -> None:
        """Have one that is between legs walk to where it belongs."""
        if trip.member.phase in _BETWEEN_LEGS:
            self._planner.join(trip, spot(home), home)
            self._planner.replan(trip)

    def choose_leg(
        self, trip: Trip, now: float, locate: Locate, start_tactic: Callable[[Trip, float], None]
    ) -> float:
        """Find out where an agent's next leg leads, and set it off if the way is at hand.

        Return what that is reckoned to take.
        """
        member, order = trip.member, trip.member.order
        assert order is not None
        if order.is_tactical:
            self.await_leg(trip)
            start_tactic(trip, now)
            return SECONDS_PER_GLANCE + order.effort
        leg = order.leg(trip.binding, trip.position)
        group = self._join(trip, leg, locate)
        if member.state is _MOVING and self._planner.take_field(trip, group):
            within, start_at = leg.within, member.start_at
            course = Course(group.main.goal, None, (), within, start_at, 0, False, False)
            self._mover.follow(member.link.pose, course)
            member.phase, trip.routed_at = _UNDER_WAY, now
            return 2 * SECONDS_PER_GLANCE + order.effort
        self._plan_anew(trip, member.state)
        return SECONDS_PER_GLANCE + order.effort + _SECONDS_PER_GROUP * (len(group.members) == 1)

    def take_step(self, trip: Trip, step: Step, locate: Locate) -> None:
        """Make the changes that a tactic has decided on."""
        member = trip.member
        member.order, member.returns = step.order or member.order, member.returns or step.returns
        state = step.state
        if state is _MOVING and member.owed is _ARRIVED and member.phase is not _PLANNING:
            member.owed = None  # The end of its leg was not the arrival that it seemed.
        if step.leg is not None:
            # One that was resumed at rest stays so until its first way shows that it must move.
            is_first = member.leg is None and member.phase is _PLANNING
            self._join(trip, step.leg, locate)
            self._plan_anew(trip, member.state if is_first else state or member.state)
            return
        if step.hold and (member.phase is not Phase.HOLDING or trip.is_clear_of_walls()):
            self._hold(trip)
        if state is _ARRIVED and member.returns:
            member.state, member.returns = _ARRIVED, False
            member.link.progress.stop()
        elif state is not None:
            self.change(member, member.phase, state)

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
        )
        self._mover.follow(member.link.pose, course)
        is_first, trip.routed_at = trip.routed_at is None, now
        if is_first:
            self.restart_progress(member)
        if way.is_detour:
            trip.detoured_at = now
        # A way for an earlier leg keeps it walking, but how that ends says nothing of this one.
        if trip.group is way.group and member.phase is not _NEW and not homeward:
            leaves = state is _NO_PATH and _leads_anywhere(way)
            if leaves and trip.reaches and not isinstance(member.order, BodyOrder):
                member.link.progress.stop()  # A way has opened, so it is MOVING at once.
            if state is _ARRIVED and not trip.reaches:
                leaves = not (is_first and self._is_in_range(trip))  # It may have been resumed.
            if state is _ARRIVED and not leaves and _is_off_its_point(trip):
                leaves = member.returns = True
            self.change(member, _UNDER_WAY, _MOVING if leaves else state)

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
                self.change(member, _UNDER_WAY, _MOVING)
        elif event is Event.HELD_UP:
            self._planner.consider_detour(trip, now)
        elif event is Event.SHIFTED and (member.phase, member.state) == (Phase.AT_END, _ARRIVED):
            self._stir(trip)
        else:
            if member.state is _NO_PATH:
                trip.destination = None
            self._planner.replan(trip)
            self._planner.refresh_flight(trip)

    def revision_of(self, member: Member) -> int:
        return self._trips[member.number].binding.revision

    def allow_for_waiting(self, member: Member, now: float) -> None:
        trip = self._trips[member.number]
        has_tried = trip.routed_at is not None and now < trip.routed_at + _TRIED_LATELY
        is_planning = member.phase in (_NEW, _PLANNING) or self._planner.has_work_for(trip)
        if is_planning and not has_tried:
            trip.routed_at = None  # Only the planner has kept it waiting.
            self.restart_progress(member)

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
                        (plan.way_out(trip.position, trip.shape) or [home])[-1]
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
            self.change(member, Phase.AT_END, _ARRIVED)
            _face_quarry(trip)
            if self._is_hopeless(trip):
                self._planner.refresh_flight(trip, THREAT_MOVES * trip.binding.plan.tile)
        elif member.state is _ARRIVED:
            self._plan_anew(trip, _MOVING)
            self._planner.refresh_flight(trip)
        elif trip.reaches:
            self._planner.replan(trip)

    def _is_in_range(self, trip: Trip) -> bool:
        order, group = trip.member.order, trip.group
        is_after_body = group is not None and group.target.body is not None
        return (
            is_after_body
            and isinstance(order, BodyOrder)
            and order.has_arrived(self._outlook(trip))
        )

    def _outlook(self, trip: Trip) -> Outlook:
        pose, group, leg = trip.member.link.pose, trip.group, trip.member.leg
        assert group is not None and leg is not None
        goal, field = group.main.goal, group.main.field
        leads_on = (
            field is not None and pose.cell >= 0 and field.arrays.descent.following(pose.cell)
        )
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
        return field is None or node < 0 or field.arrays.descent.cost(node) >= field.arrays.hopeless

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
            self.come_back(member)
        elif leg.then is None:
            self.change(member, Phase.AT_END, state)
        else:
            pause = leg.pause if trip.reaches else max(leg.pause, RETRY)
            self._planner.leave(trip)
            self.pause(member, leg.then, member.link.pose.start_at + pause, state)

    def _join(self, trip: Trip, leg: Leg, locate: Locate) -> GoalGroup:
        """Put an agent on a leg, and in the group of its target."""
        member, target = trip.member, leg.target
        member.leg, member.order = leg, leg.during or member.order
        if target.point and member.offset != _NO_OFFSET and not leg.is_for_disc:
            target = target.shifted(member.offset)
        group = self._planner.join(trip, target, target.point or locate(target.body))
        if target.body is not None:
            group.measure_target(self._roster.link_of(target.body))
        return group

    def _plan_anew(self, trip: Trip, state: AgentState) -> None:
        self._planner.replan(trip)
        self.change(trip.member, _PLANNING, state)

    def change(self, member: Member, phase: Phase, state: AgentState) -> None:
        super().change(member, phase, state)
        if state is _ARRIVED and not (trip := self._trips[member.number]).reaches:
            self._unwatched[trip] = None


def _face_quarry(trip: Trip) -> None:
    group = trip.group
    if group is not None and group.target.body is not None and not group.target.fleeing:
        trip.member.link.face(group.point, False)


def _leads_anywhere(way: Way) -> bool:
    """Tell whether a way ends anywhere but where its agent stands."""
    trip, pose = way.trip, way.trip.member.link.pose
    if way.path is None:
        return way.destination.node not in (-1, pose.cell)
    return math.dist(trip.position, way.path.points[-1]) > SLACK * pose.radius


def _is_off_its_point(trip: Trip) -> bool:
    """Tell whether one that takes up an order again, as having arrived, has some way to go."""
    leg, pose = trip.member.leg, trip.member.link.pose
    if leg is None or leg.ends_holding or leg.target.point is None:
        return False
    end = leg.target.point if trip.path is None else trip.path.points[-1]
    return pose.push_for > 0 or math.dist(trip.position, end) > SLACK * pose.radius


def _may_travel(member: Member) -> bool:
    """Tell whether its leg may be one to a door, or may need to become one."""
    has_arrived = member.phase is Phase.AT_END and member.state is _ARRIVED
    is_done = has_arrived and not isinstance(member.order, BodyOrder)
    return member.phase is Phase.HOLDING or (member.options.maps is not None and not is_done)
