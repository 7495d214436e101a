"""Simulation: a crowd's working parts, and the stages of a frame."""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import Any

from navmesh_grid.agents.bindings import Bindings
from navmesh_grid.agents.bodies import BodyLink, is_listed, read_all, write_all
from navmesh_grid.agents.budget import Budget
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.movers.mover import Mover
from navmesh_grid.agents.planner import Planner
from navmesh_grid.agents.roster import Roster
from navmesh_grid.agents.state_machine import StateMachine
from navmesh_grid.agents.states import Phase
from navmesh_grid.floor_plans.choice import choose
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
        self._bindings = Bindings()
        self._links: list[BodyLink] | None = None
        for link in roster.avoided.values():
            self.add_fixed(link)
        for member, _ in roster.agents.values():
            self.add(member)
        for member, _ in roster.agents.values():
            self.machine.resume(member)

    def add(self, member: Member) -> None:
        key, shape = choose(member.nav.grid.internals, member.nav.settings, member.build)
        binding = self._bindings.take(member.nav, key)
        member.link.attach(self.mover.add(member, binding, shape))
        self.planner.add(member, binding, shape)
        self._links = None

    def add_fixed(self, link: BodyLink) -> None:
        link.attach(self.mover.add_fixed(link.pose))
        self._links = None

    def remove(self, link: BodyLink) -> None:
        """Take a body off the roster and out of the simulation."""
        key, pose, self._links = id(link.body), link.pose, None
        if key in self._roster.agents:
            member, _ = self._roster.agents[key]
            self.machine.stop(member)
            self._bindings.give_up(member.nav, self.planner.trips[member.number].binding)
            self.planner.remove(member)
        self.mover.remove(pose)
        self._roster.remove(link)

    def play(self, seconds: float, budget: Budget) -> None:
        """Play a frame, all but its callbacks."""
        self._read_bodies()
        self._follow_edits()
        self._track_targets()
        self.machine.wake(self.now + seconds)
        self._plan(budget)
        if seconds > 0:
            self.mover.run(seconds)
            self.now, self._frame = self.now + seconds, seconds
            write_all(self._all_links(), seconds)
        self._take_events()
        self.machine.check_unwatched()

    def start_next_legs(self, budget: Budget) -> bool:
        """Give the rest of the frame just played to legs that began in it. Tell if any did."""
        woken = self.machine.wake(self.now)
        if not woken:
            return False
        self._plan(budget)
        for member in woken:
            if member.phase is Phase.UNDER_WAY and self.mover.catch_up(member.link.pose):
                member.link.write(self._frame)
        self._take_events()
        return True

    def _read_bodies(self) -> None:
        moved, gone = read_all(self._all_links())
        for link in gone:
            if link.present:
                self.remove(link)
        for link, feet in moved:
            if link.present:
                self.mover.place(link.pose, feet)
        self._take_events()

    def _follow_edits(self) -> None:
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
        with budget:
            while budget.allows():
                if machine.new and (planner.is_idle or budget.allows(_SHARE_FOR_NEW_ORDERS)):
                    budget.spent += machine.choose_leg(self._roster.feet_of)
                elif planner.is_idle and not (
                    planner.has_detours_to_weigh and budget.allows(_SHARE_FOR_DETOURS)
                ):
                    return
                elif way := planner.work(budget):
                    machine.set_off(way, self.now)

    def _take_events(self) -> None:
        for number, event in self.mover.take_events():
            self.machine.handle(number, event, self.now)

    def _all_links(self) -> list[BodyLink]:
        if self._links is None:
            self._links = self._roster.links()
        return self._links
