"""Supervisor: keeps a crowd whole, whatever exception interrupts it."""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import Any, TypeVar

from navmesh_grid.agents.backends.backend import Backend
from navmesh_grid.agents.bodies import is_listed
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.options.fitting import fit
from navmesh_grid.agents.orders.on_sight import ChaseOnSight
from navmesh_grid.agents.orders.order import Order
from navmesh_grid.agents.roster import Roster
from navmesh_grid.agents.simulation import MakeGround, Simulation
from navmesh_grid.agents.watches.velocities import Velocities

Result = TypeVar("Result")


class Supervisor:
    """Every use of the simulation goes through this class.

    Ctrl+C, or an error in a driver, can stop the simulation anywhere. Nothing tries to mend what
    was half done. The simulation is dropped, and the next call makes a new one from the roster.

    Attributes:
        calling_back: The game's code that is running is one of the crowd's callbacks.
    """

    def __init__(self, make_ground: MakeGround, chance: random.Random) -> None:
        self.roster, self.velocities, self.calling_back = Roster(), Velocities(), False
        self._make_ground, self._chance = make_ground, chance
        self._simulation: Simulation | None = None
        self._now = 0.0

    def run(self, action: Callable[[Simulation], Result]) -> Result:
        simulation = self._simulation or self._restart()
        try:
            return action(simulation)
        except BaseException:
            self._simulation, self._now = None, simulation.now
            raise

    def ask(self, member: Member, action: Callable[[Backend], Result]) -> Result:
        """As `run`, on a member's backend. Games read agents' properties in every frame."""
        simulation = self._simulation or self._restart()
        try:
            return action(simulation.backend_of(member))
        except BaseException:
            self._simulation, self._now = None, simulation.now
            raise

    def give(self, member: Member, order: Order, name: str | None = None) -> None:
        """Give an order. This cannot be left half done, so an error keeps the simulation."""
        if member.adapter.present:
            simulation = self._simulation or self._restart()
            if isinstance(order, ChaseOnSight):
                simulation.lookouts.give(member, order)
            else:
                member.watch = None
                simulation.backend_of(member).machine.give(member, order, name, self.calling_back)

    def enter(self, member: Member, handle: Any) -> None:
        self.run(lambda simulation: simulation.enter(member, handle))
        self.velocities.follow(member)

    def bring_back(self, member: Member, handle: Any) -> None:
        """Put an agent back in the crowd, if its sprite had left its lists and is in one again."""
        body = member.adapter.body
        if self.roster.pooled.get(id(body)) is member and is_listed(body):
            self.roster.check_map(member.options.map, member.options.title)
            self.roster.refit(member, member.options, fit(body, member.number, member.options))
            member.answers.clear()
            self.enter(member, handle)

    def _restart(self) -> Simulation:
        self._simulation = Simulation(self.roster, self._make_ground, self._chance, self._now)
        return self._simulation
