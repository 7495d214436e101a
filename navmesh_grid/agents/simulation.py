"""Simulation: a crowd's working parts, and the stages of a frame."""

from __future__ import annotations

import math
import random
from collections.abc import Callable
from functools import partial
from typing import Any

from navmesh_grid.agents.backends.backend import Backend
from navmesh_grid.agents.backends.budget import Budget
from navmesh_grid.agents.backends.ground.backend import GroundBackend
from navmesh_grid.agents.backends.platformer.backend import PlatformBackend
from navmesh_grid.agents.backends.tiles.backend import TileBackend
from navmesh_grid.agents.bodies import BodyAdapter, note_listed, read_all, write_all
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.pymunk_driver import halt_in_engine
from navmesh_grid.agents.roster import Avoided, Roster
from navmesh_grid.agents.states import AgentState
from navmesh_grid.agents.watches.body_lists import BodyLists
from navmesh_grid.agents.watches.lookouts import Lookouts
from navmesh_grid.agents.watches.neighbourhood import Neighbourhood
from navmesh_grid.agents.watches.reshaping import Reshaping
from navmesh_grid.agents.watches.targeting import Targeting
from navmesh_grid.agents.watches.velocities import halt
from navmesh_grid.geometry import Point

_JUMP = 2.0  # In tiles. A body that the game moves farther in one frame has been put elsewhere.

MakeGround = Callable[[Roster, random.Random, float], GroundBackend]
"""Makes the backend for a crowd's top-down agents, given the game time."""


class Simulation:
    """Everything here is made from the roster, so after an exception a new one can take over.

    Attributes:
        ground: The backend of the top-down agents. It also holds the bodies that they avoid.
        backend_of: Gives a member's backend.
        now: Seconds of game time so far.
    """

    def __init__(
        self, roster: Roster, make_ground: MakeGround, chance: random.Random, now: float
    ) -> None:
        self._roster, self.now = roster, now
        self.ground = make_ground(roster, chance, now)
        self._platformer = PlatformBackend(roster, chance, self.ground)
        self._backends: tuple[Backend, ...] = self.ground, self._platformer
        backend_of = self.backend_of = partial(_backend_of, self.ground, self._platformer)
        self._lists, self.reshaping = BodyLists(roster), Reshaping(roster, self.ground)
        self.lookouts = Lookouts(roster, self._lists, backend_of)
        self._targeting = Targeting(roster, self._lists, backend_of)
        self._neighbourhood: Neighbourhood | None = None  # It is dropped whenever bodies move.
        for avoided in roster.avoided.values():
            self.ground.add_fixed(avoided.adapter)
        for member, _ in roster.agents.values():
            self.backend_of(member).add(member)
        for member, _ in roster.agents.values():
            self.backend_of(member).machine.resume(member)
            self.lookouts.follow(member)
        for adapter in roster.adapters():
            self.reshaping.follow(adapter.body)

    @property
    def tiles(self) -> TileBackend:
        """The top-down backend, for the calls that only a tile-locked crowd makes."""
        assert isinstance(self.ground, TileBackend)
        return self.ground

    def enter(self, member: Member, handle: Any) -> None:
        """Put an agent in the simulation and on the roster."""
        self.backend_of(member).add(member)
        self._roster.add(member, handle)
        self.ground.journeys.note_newcomer(member.adapter)
        self.reshaping.follow(member.adapter.body)

    def avoid(self, avoided: Avoided) -> None:
        self.ground.add_fixed(avoided.adapter)
        self._roster.avoid(avoided)
        self.ground.journeys.note_newcomer(avoided.adapter)
        self.reshaping.follow(avoided.adapter.body)

    def stop(self, member: Member) -> None:
        """End all of an agent's orders. It will ask again at a barrier where it was refused."""
        member.watch = None
        member.answers = {met: True for met, is_allowed in member.answers.items() if is_allowed}
        self.backend_of(member).machine.stop(member)

    def remove(self, adapter: BodyAdapter) -> None:
        """Take a body off the roster and out of the simulation."""
        self.ground.journeys.note_removal(adapter)
        if member := self._roster.member_of(adapter.body):
            self.stop(member)
            if member.options.write_velocity:
                halt(adapter.body)
            halt_in_engine(adapter.body)
            self.backend_of(member).remove(member)
        else:
            self.ground.remove_fixed(adapter)
        self._roster.remove(adapter)
        self._neighbourhood = None

    def bodies_near(self, point: Point, reach: float, map_name: str | None) -> list[Any]:
        """Return the agents' bodies that are within reach of a point, nearest first."""
        adapters = self._roster.adapters()
        if self._neighbourhood is None or self._neighbourhood.adapters is not adapters:
            self._neighbourhood = Neighbourhood(adapters)
        return self._neighbourhood.near(*point, reach, map_name)

    def play(self, seconds: float, budget: Budget) -> None:
        """Play a frame, all but its callbacks."""
        note_listed(self._roster.adapters())
        self.read_bodies(self._roster.adapters())
        self.reshaping.review(self.now, seconds)
        self._lists.forget()
        self.lookouts.review(self.now, seconds)
        self._targeting.review([each.machine for each in self._backends], self.now, seconds)
        for backend in self._backends:
            backend.advance(self.now, seconds, budget)
        if seconds > 0:
            self.now += seconds
            self._write_bodies(seconds)
        for backend in self._backends:
            backend.settle(self.now)
        self._neighbourhood = None

    def start_next_legs(self, budget: Budget) -> bool:
        started = [backend.start_next_legs(self.now, budget) for backend in self._backends]
        self._neighbourhood = None
        return any(started)

    def next_callback(self) -> tuple[Member, AgentState] | None:
        for backend in self._backends:
            if due := backend.machine.next_callback():
                return due
        return None

    def read_bodies(self, adapters: list[BodyAdapter]) -> None:
        """Find out which of some bodies the game has moved, or has taken out of the game."""
        moved, gone = read_all(adapters)
        for adapter in gone:
            if adapter.present:
                member = self._roster.member_of(adapter.body)
                self.remove(adapter)
                if member is not None:
                    self._roster.pooled[id(adapter.body)] = member
        for adapter, feet in moved:
            if adapter.present and (member := self._roster.member_of(adapter.body)):
                if (
                    math.dist(feet, (adapter.pose.x, adapter.pose.y))
                    > _JUMP * adapter.progress.tile
                ):
                    halt(adapter.body)  # A game that spawns a sprite again may have set it going.
                self.backend_of(member).note_moved(member, feet)
            elif adapter.present:
                self.ground.mover.place(adapter.pose, feet)

    def _write_bodies(self, seconds: float) -> None:
        """Move each body to its pose, and act on what its `ProgressMonitor` makes of that."""
        roster = self._roster
        for adapter in write_all(roster.adapters(), self.now, seconds, roster.map_of_body):
            # A driver may have taken the body out of the crowd.
            if adapter.present and (member := self._roster.member_of(adapter.body)):
                self.backend_of(member).machine.review_progress(member, self.now)


def _backend_of(ground: Backend, platformer: Backend, member: Member) -> Backend:
    return ground if member.options.platforms is None else platformer
