"""Simulation: a crowd's working parts, and the stages of a frame."""

from __future__ import annotations

import random
from collections.abc import Callable
from functools import partial
from typing import Any

from navmesh_grid.agents.bindings import Bindings
from navmesh_grid.agents.bodies import BodyLink, is_listed, read_all, write_all
from navmesh_grid.agents.director import Director
from navmesh_grid.agents.member import Member, Progress
from navmesh_grid.agents.movers.mover import Mover
from navmesh_grid.agents.options import Fitting, Options
from navmesh_grid.agents.planning.budget import Budget
from navmesh_grid.agents.planning.distance import distance_left
from navmesh_grid.agents.planning.planner import Planner
from navmesh_grid.agents.roster import Roster
from navmesh_grid.agents.state_machine import StateMachine
from navmesh_grid.agents.states import Phase
from navmesh_grid.floor_plans.choice import choose
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.crowd.goal import NOBODY

MakeMover = Callable[[float], Mover[Any]]
"""Makes a way of moving, given the game time."""

# While there are ways to find, new orders get this share of the budget. Sorting them into groups
# first tells which groups are large enough to share a field.
_SHARE_FOR_NEW_ORDERS = 0.6
# Ways round other bodies are a luxury, and a crush could ask for them without end.
_SHARE_FOR_DETOURS = 0.25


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
        self.machine = StateMachine(self.planner, self.mover, chance)
        self._director = Director(roster, self.machine, self.planner, self.mover)
        self._bindings = Bindings()
        self._links: list[BodyLink] | None = None
        for link, _ in roster.avoided.values():
            self.add_fixed(link)
        for member, _ in roster.agents.values():
            self.add(member)
        for member, _ in roster.agents.values():
            self.machine.resume(member)

    def add(self, member: Member) -> None:
        nav, old = member.options.nav, member.link.pose
        key, shape = choose(nav.grid.internals, nav.settings, member.build)
        binding = self._bindings.take(nav, key)
        pose = self.mover.add(member, binding, shape)
        if old.push_for:
            self.mover.push(pose, (old.push_x, old.push_y), old.push_for, member.order is not None)
        member.link.attach(pose)
        self.planner.add(member, binding, shape)
        self._links = None

    def add_fixed(self, link: BodyLink) -> None:
        link.attach(self.mover.add_fixed(link.pose))
        self._links = None

    def remove(self, link: BodyLink) -> None:
        """Take a body off the roster and out of the simulation."""
        if entry := self._roster.agents.get(id(link.body)):
            self.machine.stop(entry[0])
            self._take_out(entry[0])
        else:
            self.mover.remove(link.pose)
        self._links = None
        self._roster.remove(link)

    def refit(self, member: Member, options: Options, fitting: Fitting) -> None:
        """Give an agent other options, or its body another place, and have it carry on."""
        self._take_out(member)
        self._put_back(member, options, fitting)

    def restore(
        self, member: Member, fitting: Fitting, progress: Progress, home: Point | None
    ) -> None:
        """Like `refit`, with a saved order and state."""
        self._take_out(member)
        self.machine.restore(member, progress, self.now)
        self._put_back(member, member.options, fitting)
        if home is not None:
            self.machine.send_home(self.planner.trips[member.number], home)

    def distance_left(self, member: Member) -> float:
        trip = self.planner.trips[member.number]
        return distance_left(trip, self.mover, self.planner.is_queued(trip), self._roster.feet_of)

    def home_of(self, member: Member) -> Point | None:
        """Return where one that has no leg belongs, if it has been pushed from there."""
        trip = self.planner.trips[member.number]
        if member.phase not in (Phase.NO_ORDER, Phase.PAUSED) or member.link.pose.push_for:
            return None
        home = self.mover.aim_of(member.link.pose) if trip.group is None else trip.group.point
        return None if home == trip.position else home

    def _take_out(self, member: Member) -> None:
        self._director.drop(member)
        self.machine.forget(member)
        self._bindings.give_up(member.options.nav, self.planner.trips[member.number].binding)
        self.planner.remove(member)
        self.mover.remove(member.link.pose)

    def _put_back(self, member: Member, options: Options, fitting: Fitting) -> None:
        old = member.link
        member.options, member.link, member.build, member.offset = options, *fitting
        old.detach()
        self.add(member)
        self.machine.resume(member)

    def play(self, seconds: float, budget: Budget) -> None:
        """Play a frame, all but its callbacks."""
        self._read_bodies()
        self._director.drop_replaced()
        self.follow_edits()
        self._track_targets()
        self.machine.wake(self.now + seconds)
        self._plan(budget)
        if seconds > 0:
            self.mover.run(seconds)
            self.now, self._frame = self.now + seconds, seconds
            write_all(self.links(), seconds)
        self._take_events()
        self.machine.check_unwatched()
        self._director.review_all(self.now)

    def start_next_legs(self, budget: Budget) -> bool:
        """Give the rest of the frame just played to legs that began in it. Tell if any did."""
        woken = self.machine.wake(self.now)
        if not woken:
            return False
        self._plan(budget)
        for member in woken:
            if member.phase is Phase.UNDER_WAY and self.mover.catch_up(member.link.pose):
                member.link.write(self._frame, True)
        self._take_events()
        return True

    def _read_bodies(self) -> None:
        moved, gone = read_all(self.links())
        for link in gone:
            if link.present:
                self.remove(link)
        for link, feet in moved:
            if link.present:
                self.mover.place(link.pose, feet)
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
            body, goal = group.target.body, group.main.goal
            listed = is_listed(body)
            if group.listed and not listed:
                self.machine.lose_target(group)
                continue
            group.listed = listed
            link = None if goal.fleeing else self._roster.link_of(body)
            goal.quarry = NOBODY if link is None else link.pose.number
            if link is not None:
                goal.quarry_radius = link.pose.radius
            elif goal.ring is not None:
                goal.quarry_radius = group.target.radius
            if group.track(self._roster.feet_of(body), self.now):
                self.planner.reconsider(group, None)
            if group.stirred:
                self.machine.stir(group)

    def _plan(self, budget: Budget) -> None:
        machine, planner = self.machine, self.planner
        start_tactic = partial(self._director.start, now=self.now)
        with budget:
            while budget.allows():
                if machine.new and (planner.is_idle or budget.allows(_SHARE_FOR_NEW_ORDERS)):
                    budget.spent += machine.choose_leg(self._roster.feet_of, start_tactic)
                elif planner.is_idle and not (
                    planner.has_detours_to_weigh and budget.allows(_SHARE_FOR_DETOURS)
                ):
                    return
                elif way := planner.work(budget):
                    machine.set_off(way, self.now)
                elif planner.answered:
                    self._director.review(planner.answered.pop(), self.now)

    def _take_events(self) -> None:
        for number, event in self.mover.take_events():
            self.machine.handle(number, event, self.now)

    def links(self) -> list[BodyLink]:
        if self._links is None:
            self._links = self._roster.links()
        return self._links
