"""Simulation: a crowd's working parts, and the stages of a frame."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from navmesh_grid.agents.backends.budget import Budget
from navmesh_grid.agents.backends.ground.behaviour_runner import BehaviourRunner
from navmesh_grid.agents.backends.ground.dispatcher import Dispatcher
from navmesh_grid.agents.backends.ground.distance import distance_left
from navmesh_grid.agents.backends.ground.journeys import Journeys
from navmesh_grid.agents.backends.ground.machine import GroundMachine
from navmesh_grid.agents.backends.ground.mover import Landing, Mover
from navmesh_grid.agents.backends.ground.planner import Planner
from navmesh_grid.agents.backends.platformer.backend import PlatformBackend
from navmesh_grid.agents.binding import NavBinding
from navmesh_grid.agents.bindings import Bindings
from navmesh_grid.agents.bodies import (
    BodyAdapter,
    is_listed,
    note_listed,
    position_of,
    read_all,
    write_all,
)
from navmesh_grid.agents.member import Member, SavedProgress
from navmesh_grid.agents.options import Fitting, Options, fit
from navmesh_grid.agents.orders.order import BodyOrder
from navmesh_grid.agents.roster import Roster
from navmesh_grid.agents.state_machine import StateMachine
from navmesh_grid.agents.states import AgentState, Phase
from navmesh_grid.floor_plans.choice import Build, choose
from navmesh_grid.geometry import STEPS, Point
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.locomotion.pose import Pose
from navmesh_grid.path import Path
from navmesh_grid.queries.fields.field import DistanceField

MakeMover = Callable[[float], Mover[Any]]
"""Makes a way of moving, given the game time."""

_SAVES_HOME = (Phase.NO_ORDER, Phase.PAUSED)


class Simulation:
    """Everything here is made from the roster, so after an exception a new one can take over.

    Attributes:
        now: Seconds of game time so far.
    """

    def __init__(
        self, roster: Roster, make_mover: MakeMover, chance: random.Random, now: float
    ) -> None:
        self._roster, self.now = roster, now
        self._frame = 0.0  # The length of the last frame that took any time.
        self.mover = make_mover(now)
        self.planner = Planner(self.mover)
        self.machine = GroundMachine(roster, self.planner, self.mover, chance)
        self.platforms = PlatformBackend(roster, chance)
        self._behaviours = BehaviourRunner(roster, self.machine, self.planner, self.mover)
        self._journeys = Journeys(roster, self.machine, self._behaviours, self.mover)
        self._dispatcher = Dispatcher(
            roster, self.machine, self.planner, self._behaviours, self._journeys
        )
        self._bindings = Bindings()
        self._adapters: list[BodyAdapter] | None = None
        for adapter, _ in roster.avoided.values():
            self.add_fixed(adapter)
        for member, _ in roster.agents.values():
            self.add(member)
        for member, _ in roster.agents.values():
            self.machine_of(member).resume(member, self._roster.is_abroad(member))

    def machine_of(self, member: Member) -> StateMachine:
        return self.machine if member.options.platforms is None else self.platforms.machine

    def add(self, member: Member) -> None:
        if member.options.platforms is not None:
            old = member.adapter.pose
            self.add_fixed(member.adapter)
            pose = member.adapter.pose
            pose.push_x, pose.push_for, pose.rise = old.push_x, old.push_for, old.rise
            self.platforms.add(member, member.options.platforms, pose)
            return
        old, (binding, shape) = member.adapter.pose, self._bind(member.options, member.build)
        old.map_id = self._roster.id_of_map(member.adapter.map)
        pose = self.mover.add(member, binding, shape)
        if old.push_for:
            self.mover.push(pose, (old.push_x, old.push_y), old.push_for, member.order is not None)
        member.adapter.attach(pose)
        member.adapter.progress.tile = binding.plan.tile
        self.planner.add(member, binding, shape)
        self._adapters = None

    def _bind(self, options: Options, build: Build) -> tuple[NavBinding, Shape]:
        nav = options.nav
        key, shape = choose(nav.grid.internals, nav.settings, build, options.tile_locked)
        return self._bindings.take(nav, key, options.tile_locked), shape

    def add_fixed(self, adapter: BodyAdapter) -> None:
        adapter.pose.map_id = self._roster.id_of_map(adapter.map)
        adapter.attach(self.mover.add_fixed(adapter.pose))
        self._adapters = None

    def holder_of(self, adapter: BodyAdapter, options: Options | None) -> BodyAdapter | None:
        """Return the body that leaves no room for a new one, if any."""
        adapter.pose.map_id = self._roster.id_of_map(adapter.map)
        seen = set[int]()
        while (number := self.mover.holder_of(adapter.pose, options)) is not None:
            holder = next(each for each in self.adapters() if each.pose.number == number)
            if number in seen:
                return holder
            seen.add(number)
            self._read_bodies([holder])  # The game may have moved it since the last frame.
        return None

    def remove(self, adapter: BodyAdapter) -> None:
        """Take a body off the roster and out of the simulation."""
        for other in self._after(adapter.body) if adapter.map else ():
            self.machine.note_last_seen(other, adapter.map)
        if entry := self._roster.agents.get(id(adapter.body)):
            self.machine_of(entry[0]).stop(entry[0])
            self._take_out(entry[0])
        else:
            self.mover.remove(adapter.pose)
        self._adapters = None
        self._roster.remove(adapter)

    def refit(self, member: Member, options: Options, fitting: Fitting) -> None:
        """Give an agent other options, and have it carry on."""
        old, pose = member.adapter.pose, fitting.adapter.pose
        x, y, lag_for = pose.x, pose.y, old.lag_for
        pose.x, pose.y = x - old.lag_x, y - old.lag_y  # The end of any step or link that it is on.
        self._take_out(member)
        self._put_in(member, options, fitting)
        if lag_for:
            pose = member.adapter.pose
            pose.lag_x, pose.lag_y, pose.lag_for = x - pose.x, y - pose.y, lag_for
        self.machine_of(member).resume(member, self._roster.is_abroad(member))

    def place(self, adapter: BodyAdapter, position: Point, name: str | None) -> None:
        """Put a body somewhere, on any map. An agent's order goes on from there."""
        before = adapter.map
        adapter.put(position, None)
        if entry := self._roster.agents.get(id(adapter.body)):
            member = entry[0]
            self.machine_of(member).note_move(member)
            options = replace(member.options, map=name).checked()
            fitting = fit(adapter.body, member.number, options)
            fitting.adapter.take_over(adapter)
            fitting.adapter.pose.push_for = fitting.adapter.pose.push_x = (
                fitting.adapter.pose.rise
            ) = 0.0
            self._take_out(member)
            self._put_in(member, options, fitting)
            if options.platforms is None:
                self.mover.land(member.adapter.pose)
            member.adapter.put_at_pose()
            self.machine_of(member).resume(member, self._roster.is_abroad(member))
            if name != before:
                self.machine.start_over(member)
                self._roster.news.append((member, None))
        else:
            self.mover.remove(adapter.pose)
            adapter.map = name
            adapter.attach(Pose(adapter.pose.number, *adapter.feet(), adapter.pose.radius))
            self.add_fixed(adapter)
        if name != before:
            self._tell_of_departure(adapter.body, (before, name))

    def has_room(self, member: Member, position: Point, name: str | None) -> bool:
        """Tell whether `place` would find an agent anywhere to stand."""
        feet = position[0] + member.adapter.anchor_x, position[1] + member.adapter.anchor_y
        is_free = not member.options.tile_locked
        return is_free or self._vacancy(member, feet, name, Landing.ANYWHERE) is not None

    def _vacancy(self, member: Member, feet: Point, name: str | None, how: Landing) -> Point | None:
        options = replace(member.options, map=name).checked()
        binding, _ = self._bind(options, member.build)
        if options.tile_locked:
            self.follow_edits()
        found = self.mover.vacancy(
            member.adapter.pose, binding, self._roster.id_of_map(name), feet, how
        )
        self._bindings.give_up(options.nav, binding)
        return found

    def _take_door(self, member: Member, name: str, feet: Point) -> None:
        is_tactful = member.order is not None and member.order.keeps_doors_clear
        how = Landing.BESIDE if is_tactful else Landing.NEAR
        if vacancy := self._vacancy(member, feet, name, how):
            self.place(member.adapter, member.adapter.position_for(vacancy), name)
        else:
            self._journeys.hold_up(member, self.now)

    def announce(self, adapter: BodyAdapter) -> None:
        """Tell of a body that has joined the crowd, since it may have been on another map."""
        for other in self._after(adapter.body) if adapter.map else ():
            if other.order_map != adapter.map:
                self._think_again(other)

    def _tell_of_departure(self, body: Any, names: tuple[str | None, str | None]) -> None:
        """Tell of a body that has gone from one map to another."""
        for other in self._after(body):
            if other.adapter.map in names or not (other.order and other.order.is_content_abroad):
                self._think_again(other)

    def _after(self, body: Any) -> Iterator[Member]:
        """Yield the agents whose orders are about a body."""
        for other, _ in self._roster.agents.values() if id(body) in self.machine.targets else ():
            if isinstance(other.order, BodyOrder) and other.order.body is body:
                yield other

    def _think_again(self, member: Member) -> None:
        self._behaviours.drop(member)
        self.machine.start_over(member)

    def restore(
        self, records: list[tuple[Member, Options, Fitting, SavedProgress, Point | None]]
    ) -> None:
        """Like `refit`, with saved orders, states and homes. All leave before any comes back."""
        moves = [(member, member.adapter.map, options.map) for member, options, *_ in records]
        for member, *_ in records:
            self._take_out(member)
        for member, options, fitting, progress, _ in records:
            self.machine_of(member).restore(member, progress, self.now)
            self._put_in(member, options, fitting)
        for member, *_, home in records:
            self.machine_of(member).resume(member, self._roster.is_abroad(member))
            if home is not None and member.options.platforms is None:
                self.machine.send_home(self.planner.agents[member.number], home)
        restored = {member for member, *_ in records}
        for member, before, name in moves:
            if name != before:
                self._roster.news.append((member, None))
                for other in self._after(member.adapter.body):
                    if other not in restored:
                        self._think_again(other)

    def distance_left(self, member: Member) -> float:
        if member.options.platforms is not None:
            return self.platforms.distance_left(member)
        agent, pose, locate = (
            self.planner.agents[member.number],
            member.adapter.pose,
            self._roster.feet_of,
        )
        near = partial(distance_left, agent, self.mover, self.planner.is_queued(agent), locate)
        behind = math.hypot(pose.lag_x, pose.lag_y) if member.state is AgentState.MOVING else 0.0
        return self._journeys.distance_left(member, near) + behind

    def way(self, member: Member) -> Path | None:
        agent = self.planner.agents.get(member.number)
        return self.platforms.way(member) if agent is None else agent.way()

    def ahead(self, member: Member) -> tuple[Point, ...]:
        agent = self.planner.agents.get(member.number)
        if agent is None:
            return self.platforms.ahead(member)
        pose, points = member.adapter.pose, agent.ahead(self.mover)
        if not (points and pose.lag_for):
            return points
        onward = points[1:] if points[1:2] == points[:1] else points
        return (pose.x + pose.lag_x, pose.y + pose.lag_y), *onward

    def shown_field(self, member: Member) -> DistanceField | None:
        agent = self.planner.agents.get(member.number)
        return None if agent is None else agent.shown_field()

    def step(self, member: Member, direction: int) -> bool:
        """Have an agent that is standing face one way, and step there if it can."""
        adapter, geometry = member.adapter, member.options.nav.geometry
        if adapter.pose.lag_for or adapter.pose.push_for:
            return False
        if adapter.feet() != (adapter.pose.x, adapter.pose.y):
            self.mover.place(adapter.pose, adapter.feet())
            self._take_events()
        self.follow_edits()
        self.machine.note_step(member)
        (x, y), (from_x, from_y) = geometry.to_world(*STEPS[direction]), geometry.zero
        adapter.face((adapter.pose.x + x - from_x, adapter.pose.y + y - from_y), True)
        return self.mover.step(adapter.pose, direction)

    def push(self, member: Member, offset: Point, seconds: float) -> None:
        if member.options.platforms is not None:
            self.platforms.push(member, offset, seconds)
            return
        self.machine.note_move(member)
        self.mover.push(member.adapter.pose, offset, seconds, member.order is not None)

    def position_to_save(self, member: Member) -> Point:
        """Return the position that an agent's body has at the end of any step or link.

        A tile-locked body that the game has just put on a taken cell is about to be moved off it.
        """
        adapter, pose = member.adapter, member.adapter.pose
        if pose.lag_for:
            return adapter.position_for((pose.x, pose.y))
        if member.number in self.planner.agents:
            place = self.mover.resting_place(pose, adapter.feet())
            if place != adapter.feet():
                return adapter.position_for(place)
        return position_of(adapter.body, adapter.name)

    def home_of(self, member: Member) -> Point | None:
        """Return where one that has no leg belongs, if it has been pushed from there."""
        agent, is_between = self.planner.agents.get(member.number), member.phase in _SAVES_HOME
        if agent is None or not is_between or member.adapter.pose.push_for:
            return None
        home = self.mover.aim_of(member.adapter.pose) if agent.group is None else agent.group.point
        return None if home == agent.position else home

    def _take_out(self, member: Member) -> None:
        if member.options.platforms is not None:
            self.platforms.remove(member)
        else:
            self._behaviours.drop(member)
            self._journeys.drop(member)
            self.machine.forget(member)
            self._bindings.give_up(member.options.nav, self.planner.agents[member.number].binding)
            self.planner.remove(member)
        self.mover.remove(member.adapter.pose)

    def _put_in(self, member: Member, options: Options, fitting: Fitting) -> None:
        old = member.adapter
        member.options, member.adapter, member.build, member.offset = options, *fitting
        old.detach()
        self.add(member)

    def play(self, seconds: float, budget: Budget) -> None:
        """Play a frame, all but its callbacks."""
        note_listed(self.adapters())
        self._read_bodies(self.adapters())
        self._behaviours.drop_replaced()
        self.follow_edits()
        self._track_targets()
        self.machine.wake(self.now + seconds)
        self._dispatcher.allow_for_orders(budget)
        self._dispatcher.plan(budget, self.now)
        if seconds > 0:
            self.mover.run(seconds)
            if self.platforms.parts:
                self.platforms.play(seconds, self.now, budget.renewed())
            self.now, self._frame = self.now + seconds, seconds
            for adapter in write_all(self.adapters(), self.now, seconds):
                if adapter.present:  # A driver may have taken it out of the crowd.
                    member, _ = self._roster.agents[id(adapter.body)]
                    self.machine_of(member).review_progress(member, self.now)
        self._take_events()
        self.machine.check_unwatched()
        self._behaviours.review_all(self.now)
        for member, name, point in self._journeys.review_all(self.now):
            self._take_door(member, name, point)

    def start_next_legs(self, budget: Budget) -> bool:
        """Give the rest of the frame just played to legs that began in it. Tell if any did."""
        woken = self.machine.wake(self.now)
        if not woken:
            return False
        self._dispatcher.plan(budget, self.now)
        for member in woken:
            if member.phase is Phase.UNDER_WAY and self.mover.catch_up(member.adapter.pose):
                member.adapter.write(self._frame, True)
        self._take_events()
        return True

    def next_callback(self) -> tuple[Member, AgentState] | None:
        return self.machine.next_callback() or self.platforms.machine.next_callback()

    def _read_bodies(self, adapters: list[BodyAdapter]) -> None:
        moved, gone = read_all(adapters)
        for adapter in gone:
            if adapter.present:
                self.remove(adapter)
        for adapter, feet in moved:
            if adapter.present:
                self.mover.place(adapter.pose, feet)
                if adapter.pose.number in self.platforms.parts:
                    self.platforms.shift(adapter.pose.number, feet)
        self._take_events()

    def follow_edits(self) -> None:
        for nav, binding in self._bindings.in_use():
            if (change := binding.catch_up(nav, self.now)) is not None:
                if change.is_edit:
                    self.mover.follow_edit(binding)
                for group in self.planner.follow_edit(binding, change):
                    self.machine.bury(group)

    def _track_targets(self) -> None:
        for group in list(self.planner.tracking):
            body = group.target.body
            listed = is_listed(body)
            if group.listed and not listed:
                self.machine.lose_target(group)
                continue
            group.listed = listed
            group.measure_target(self._roster.adapter_of(body))
            if group.track(self._roster.feet_of(body), self.now):
                self.planner.reconsider(group, None)
            if group.stirred:
                self.machine.stir(group)

    def _take_events(self) -> None:
        for number, link in self.mover.take_links():
            if agent := self.planner.agents.get(number):
                self._roster.news.append((agent.member, link))
        for number, event in self.mover.take_events():
            self.machine.handle(number, event, self.now)

    def adapters(self) -> list[BodyAdapter]:
        if self._adapters is None:
            self._adapters = self._roster.adapters()
        return self._adapters
