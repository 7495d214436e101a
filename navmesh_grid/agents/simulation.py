"""Simulation: a crowd's working parts, and the stages of a frame."""

from __future__ import annotations

import random
from collections.abc import Callable

from navmesh_grid.agents.backends.backend import Backend
from navmesh_grid.agents.backends.budget import Budget
from navmesh_grid.agents.backends.ground.backend import GroundBackend
from navmesh_grid.agents.backends.platformer.backend import PlatformBackend
from navmesh_grid.agents.backends.tiles.backend import TileBackend
from navmesh_grid.agents.bodies import BodyAdapter, note_listed, read_all, write_all
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.roster import Roster
from navmesh_grid.agents.states import AgentState

MakeGround = Callable[[Roster, random.Random, float], GroundBackend]
"""Makes the backend for a crowd's top-down agents, given the game time."""


class Simulation:
    """Everything here is made from the roster, so after an exception a new one can take over.

    Attributes:
        ground: The backend of the top-down agents. It also holds the bodies that they avoid.
        now: Seconds of game time so far.
    """

    def __init__(
        self, roster: Roster, make_ground: MakeGround, chance: random.Random, now: float
    ) -> None:
        self._roster, self.now = roster, now
        self.ground = make_ground(roster, chance, now)
        self._platformer = PlatformBackend(roster, chance, self.ground)
        self._backends: tuple[Backend, ...] = self.ground, self._platformer
        for adapter, _ in roster.avoided.values():
            self.ground.add_fixed(adapter)
        for member, _ in roster.agents.values():
            self.backend_of(member).add(member)
        for member, _ in roster.agents.values():
            self.backend_of(member).machine.resume(member)

    def backend_of(self, member: Member) -> Backend:
        return self.ground if member.options.platforms is None else self._platformer

    @property
    def tiles(self) -> TileBackend:
        """The top-down backend, for the calls that only a tile-locked crowd makes."""
        assert isinstance(self.ground, TileBackend)
        return self.ground

    def remove(self, adapter: BodyAdapter) -> None:
        """Take a body off the roster and out of the simulation."""
        self.ground.journeys.note_removal(adapter)
        if member := self._roster.member_of(adapter.body):
            self.backend_of(member).machine.stop(member)
            self.backend_of(member).remove(member)
        else:
            self.ground.remove_fixed(adapter)
        self._roster.remove(adapter)

    def play(self, seconds: float, budget: Budget) -> None:
        """Play a frame, all but its callbacks."""
        note_listed(self._roster.adapters())
        self.read_bodies(self._roster.adapters())
        for backend in self._backends:
            backend.advance(self.now, seconds, budget)
        if seconds > 0:
            self.now += seconds
            self._write_bodies(seconds)
        for backend in self._backends:
            backend.settle(self.now)

    def start_next_legs(self, budget: Budget) -> bool:
        return sum(backend.start_next_legs(self.now, budget) for backend in self._backends) > 0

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
                self.remove(adapter)
        for adapter, feet in moved:
            if adapter.present and (member := self._roster.member_of(adapter.body)):
                self.backend_of(member).note_moved(member, feet)
            elif adapter.present:
                self.ground.mover.place(adapter.pose, feet)

    def _write_bodies(self, seconds: float) -> None:
        """Move each body to its pose, and act on what its `ProgressMonitor` makes of that."""
        for adapter in write_all(self._roster.adapters(), self.now, seconds):
            # A driver may have taken the body out of the crowd.
            if adapter.present and (member := self._roster.member_of(adapter.body)):
                self.backend_of(member).machine.review_progress(member, self.now)
