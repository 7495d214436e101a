"""GroundBackend: the part of a `Backend` that free and tile-locked movement share."""

from __future__ import annotations

import math
import random
from functools import partial
from typing import Any

from navmesh_grid.agents.backends.backend import Action, Backend, Candidate, Chosen
from navmesh_grid.agents.backends.budget import Budget
from navmesh_grid.agents.backends.ground.atlas import Atlas
from navmesh_grid.agents.backends.ground.barrier_calls import BarrierCalls
from navmesh_grid.agents.backends.ground.behaviour_runner import BehaviourRunner
from navmesh_grid.agents.backends.ground.dispatcher import Dispatcher
from navmesh_grid.agents.backends.ground.journeys import Journeys
from navmesh_grid.agents.backends.ground.machine import GroundMachine
from navmesh_grid.agents.backends.ground.mover import Mover
from navmesh_grid.agents.backends.ground.nearest_body import find_nearest_bodies
from navmesh_grid.agents.backends.ground.planner import Planner
from navmesh_grid.agents.backends.ground.readings import why
from navmesh_grid.agents.backends.ground.readings.distance import distance_left
from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.agents.bindings.pool import Bindings
from navmesh_grid.agents.bodies import BodyAdapter, is_listed, position_of
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.options.fitting import Fitting
from navmesh_grid.agents.options.options import Options
from navmesh_grid.agents.roster import Roster
from navmesh_grid.agents.states import AgentState, Phase
from navmesh_grid.explanations.explanation import Explanation
from navmesh_grid.floor_plans.choice import Build, choose
from navmesh_grid.floor_plans.plan import PlanChange
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.locomotion.pose import Pose
from navmesh_grid.path import Path
from navmesh_grid.queries.fields.field import DistanceField
from navmesh_grid.strict import internals


class GroundBackend(Backend):
    """Plans routes on a grid, and gives them to a `Mover`. Each subclass supplies the mover."""

    machine: GroundMachine
    keeps_to_cells = False
    """Whether each body takes up whole cells, whatever its hit box."""

    def __init__(
        self, roster: Roster, chance: random.Random, mover: Mover[Any], avoidance: bool
    ) -> None:
        self.avoidance = avoidance
        self.roster, self.mover, self.planner = roster, mover, Planner(mover)
        self.machine = machine = GroundMachine(roster, self.planner, mover, chance)
        self._behaviours = BehaviourRunner(machine)
        self._bindings, self._agents = Bindings(), self.planner.agents
        self._atlas, self.barrier_calls = Atlas(self._bindings), BarrierCalls(roster.news)
        self.journeys = Journeys(roster, machine, self._behaviours, mover, self._atlas)
        self._dispatcher = Dispatcher(machine, self.planner, self._behaviours, self.journeys)

    def add(self, member: Member) -> None:
        self.roster.walls.admit(member.adapter.body, member.options)
        old, (binding, shape) = member.adapter.pose, self._bind(member.options, member.build)
        old.map_id = self.roster.id_of_map(member.adapter.map)
        old.groups = self.roster.bits_of_groups(member.options.collision_groups)
        pose = self.mover.add(member, binding, shape)
        pose.shoves = old.shoves
        if old.push_for:
            self.mover.push(pose, (old.push_x, old.push_y), old.push_for, member.order is not None)
        member.adapter.attach(pose)
        member.adapter.progress.tile = binding.plan.tile
        self.planner.add(member, pose, binding, shape)
        if member.asks_at_barriers:
            self.equip(member)

    def refit(self, member: Member, options: Options, fitting: Fitting) -> None:
        routed_at = self._agents[member.number].routed_at
        super().refit(member, options, fitting)
        agent = self._agents[member.number]
        agent.routed_at, agent.is_refitted = routed_at, True

    def follow_speed(self, member: Member) -> None:
        self.mover.set_speed(member.adapter.pose, member.options.top_speed)

    def follow_priority(self, member: Member) -> None:
        self.mover.set_priority(member.adapter.pose, member.options.priority)

    def equip(self, member: Member) -> None:
        """Take note of whether a member must ask the game at each barrier."""
        self.barrier_calls.equip(self._agents[member.number])

    def remove(self, member: Member) -> None:
        self._behaviours.drop(member)
        self.journeys.drop(member)
        self.barrier_calls.drop(member)
        self.machine.forget(member)
        self._bindings.give_up(member.options.nav, self._agents[member.number].binding)
        self.planner.remove(member)
        self.mover.remove(member.adapter.pose)

    def add_fixed(self, adapter: BodyAdapter) -> None:
        """Add a body that these agents keep clear of, and that something else moves."""
        self.roster.walls.admit(adapter.body, None)
        adapter.pose.map_id = self.roster.id_of_map(adapter.map)
        adapter.attach(self.mover.add_fixed(adapter.pose))

    def remove_fixed(self, adapter: BodyAdapter) -> None:
        self.mover.remove(adapter.pose)

    def place_fixed(self, adapter: BodyAdapter, position: Point, map_name: str | None) -> None:
        adapter.put(position, None)
        self.remove_fixed(adapter)
        before, adapter.map = adapter.map, map_name
        adapter.attach(Pose(adapter.pose.number, *adapter.feet(), adapter.pose.radius))
        self.add_fixed(adapter)
        self.journeys.note_map_change(adapter, before)

    def place(self, member: Member, position: Point, map_name: str | None) -> None:
        before = member.adapter.map
        super().place(member, position, map_name)
        if map_name != before:
            self.machine.start_over(member)
            self.roster.news.append((member, None))
        self.journeys.note_map_change(member.adapter, before)

    def note_moved(self, member: Member, feet: Point) -> None:
        self.mover.place(member.adapter.pose, feet)

    def push(self, member: Member, offset: Point, seconds: float) -> None:
        self.machine.note_move(member)
        self.mover.push(member.adapter.pose, offset, seconds, member.order is not None)

    def find_nearest(self, members: list[Member], bodies: list[Candidate], chosen: Chosen) -> None:
        self.planner.add_job(
            find_nearest_bodies(members, bodies, chosen, self._agents, self._atlas)
        )

    def note_other_threats(self, member: Member, points: list[Point], now: float) -> None:
        group = self._agents[member.number].group
        is_fleeing = group is not None and group.target.fleeing
        if (
            group
            and is_fleeing
            and group.target.take_other_threats(points, group.binding.plan.tile, now)
        ):
            self.planner.reconsider(group, None)

    def advance(self, now: float, seconds: float, budget: Budget) -> None:
        self._take_events()
        self.follow_edits()
        self.barrier_calls.prepare()
        self._track_targets(now)
        self.machine.wake(now + seconds)
        self._dispatcher.allow_for_orders(budget)
        self._dispatcher.plan(budget, now, self.follow_edits)
        self.machine.watch_resumed()
        if seconds > 0:
            for pacing in self.planner.pacings.values():
                pacing.set_speeds()
            self.mover.run(seconds)

    def settle(self, now: float) -> None:
        self._take_events()
        self.barrier_calls.notice_all()
        self._behaviours.review_all()
        for member, map_name, landing in self.journeys.review_all(now):
            if feet := self._exit_at(member, map_name, landing):
                self.place(member, member.adapter.position_for(feet), map_name)
                self.journeys.note_landing(member, landing)
            else:
                self.journeys.keep_in_door(member, now)

    def start_next_legs(self, now: float, budget: Budget) -> bool:
        if woken := self.machine.wake(now):
            self._start_legs(woken, now, budget)
            self._take_events()
        return bool(woken)

    def follow_edits(self, at_once: bool = False) -> None:
        """Take in the edits to the maps. Any repairs wait for the planner, unless `at_once`."""
        for nav, binding in self._bindings.in_use():
            clearance_map = binding.plan.clearance_map
            if at_once and clearance_map is not None:
                clearance_map.repair_now()
            if (change := binding.catch_up(nav, self.mover.clock.now)) is not None:
                self._follow_edit(binding, change)
            if clearance_map is not None and clearance_map.needs_repair:
                self.planner.repair(clearance_map)

    def path(self, member: Member) -> Path | None:
        return self._agents[member.number].shown_path()

    def waypoints(self, member: Member) -> tuple[Point, ...]:
        pose, points = member.adapter.pose, self._agents[member.number].points_ahead()
        if not (points and pose.lag_for):
            return points
        onward = points[1:] if points[1:2] == points[:1] else points
        return (pose.x + pose.lag_x, pose.y + pose.lag_y), *onward

    def distance_left(self, member: Member) -> float:
        agent, pose = self._agents[member.number], member.adapter.pose
        is_queued = self.planner.is_queued(agent)
        of_leg = partial(distance_left, agent, self.mover, is_queued, self.roster.feet_of)
        behind = math.hypot(pose.lag_x, pose.lag_y) if member.state is AgentState.MOVING else 0.0
        return self.journeys.distance_left(member, of_leg) + behind

    def velocity(self, member: Member) -> Point:
        return member.adapter.velocity()

    def action(self, member: Member) -> Action:
        return "walk" if member.adapter.gait.is_walking else "stand"

    def is_planning(self, member: Member) -> bool:
        agent = self._agents[member.number]
        awaits_route = not agent.pose.is_walking() and self.planner.has_work_for(agent)
        return awaits_route or member.phase in (Phase.NO_ORDER, Phase.NEW, Phase.PLANNING)

    def falls_short(self, member: Member) -> bool:
        agent = self._agents[member.number]
        is_routed = member.phase is Phase.UNDER_WAY and not self.planner.is_queued(agent)
        if agent.reaches or agent.is_escaping or not (is_routed and agent.pose.is_walking()):
            return False
        return distance_left(agent, self.mover, False, self.roster.feet_of) == math.inf

    def why_no_way(self, member: Member) -> Explanation:
        agent = self._agents[member.number]
        is_outdated = agent.binding.plan.is_behind or self.planner.has_work_for(agent)
        return why.why_no_way(agent, self.roster, is_outdated)

    def why_waiting(self, member: Member) -> Explanation | None:
        met = self.barrier_calls.barrier_before(member)
        return met and why.why_at_barrier(member, met)

    def place_to_save(self, member: Member) -> Point:
        adapter, pose = member.adapter, member.adapter.pose
        if self.mover.is_in_transit(pose, adapter.feet()):
            return adapter.position_for((pose.x, pose.y))
        return position_of(adapter.body, adapter.name)

    def field(self, member: Member) -> DistanceField | None:
        """Return the field that a member follows, or None if it has none or is in a platformer."""
        agent = self._agents.get(member.number)
        return None if agent is None else agent.shown_field()

    def home_of(self, member: Member) -> Point | None:
        """Return where an idle or pausing member belongs, if it has been pushed from there."""
        agent = self._agents.get(member.number)
        is_between_legs = member.phase in (Phase.NO_ORDER, Phase.PAUSED)
        if agent is None or agent.pose.push_for or not is_between_legs:
            return None
        home = self.mover.aim_of(agent.pose) if agent.group is None else agent.group.point
        return None if home == agent.position else home

    def _bind(self, options: Options, build: Build) -> tuple[NavBinding, Shape]:
        nav, layers = options.nav, internals(options.nav.grid)
        rules = internals(nav).settings.rules
        key, shape = choose(layers, rules, build, options.tile_locked)
        if key is not None and self._bindings.plans_of(nav).is_unfinished(key.measure):
            key, shape = choose(layers, rules, build, by_cells=True)
        return self._bindings.take(nav, key, options.tile_locked), shape

    def _exit_at(self, member: Member, map_name: str, landing: Point) -> Point | None:
        """Return where an agent comes out of a door, or None if there is no room for it."""
        return landing

    def _start_legs(self, members: list[Member], now: float, budget: Budget) -> None:
        """Give each new leg the rest of the frame, so that the frame rate makes no difference."""
        self._dispatcher.plan(budget, now, self.follow_edits)
        for member in members:
            if member.phase is Phase.UNDER_WAY and self.mover.catch_up(member.adapter.pose):
                member.adapter.write(self.mover.clock.frame, True)

    def _follow_edit(self, binding: NavBinding, change: PlanChange) -> None:
        if change.has_new_graph:
            self.planner.follow_edit(binding, change)

    def _track_targets(self, now: float) -> None:
        for group in list(self.planner.tracking):
            body = group.target.body
            listed = is_listed(body)
            if (group.listed and not listed) or group.target.is_void:
                self.machine.lose_target(group)
                continue
            group.listed = listed
            if body is not None and group.track(self.roster, now):
                self.planner.reconsider(group, None)
            if group.needs_review and group.target.fleeing:
                self.machine.review_fleers(group)

    def _take_events(self) -> None:
        clock = self.mover.clock
        for number, link in clock.take_links():
            if agent := self._agents.get(number):
                self.roster.news.append((agent.member, link))
        for number, event in clock.take_events():
            self.machine.handle(number, event, clock.now)
