"""FreeBackend: discs that walk at any angle, steer round one another and slide along walls."""

from __future__ import annotations

import random
from functools import partial
from typing import cast

from navmesh_grid.agents.backends.budget import Budget
from navmesh_grid.agents.backends.free.mover import FreeMover
from navmesh_grid.agents.backends.ground import routing
from navmesh_grid.agents.backends.ground.backend import GroundBackend
from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.options import fit
from navmesh_grid.agents.roster import Roster
from navmesh_grid.agents.states import Phase
from navmesh_grid.floor_plans.choice import choose
from navmesh_grid.floor_plans.clearance_map import ClearanceMap
from navmesh_grid.floor_plans.plan import PlanChange
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.locomotion.free.walker import Walker
from navmesh_grid.strict import internals

_SHARE_FOR_OUTLINES = 0.5  # Of the budget, while agents are moved onto outlines.


class FreeBackend(GroundBackend):
    mover: FreeMover

    def __init__(self, roster: Roster, chance: random.Random, now: float, avoidance: bool) -> None:
        super().__init__(roster, chance, FreeMover(now, avoidance))
        self._coming: ClearanceMap | None = None  # Keeps a map alive until it has its first agent.

    def relocate(self, member: Member, position: Point, map_name: str | None) -> None:
        """If another body is there, land beside it."""
        super().relocate(member, position, map_name)
        walker = cast(Walker, member.adapter.pose)
        self.mover.motion.steering.aiming.land(walker)
        walker.rest()
        member.adapter.put_at_pose()

    def advance(self, now: float, seconds: float, budget: Budget) -> None:
        for nav, binding in list(self._bindings.in_use()):
            if binding.key is None and binding.layers.has_outlines and nav.diagonals != "never":
                with budget:
                    self._leave_cells(binding, budget)
        super().advance(now, seconds, budget)

    def _leave_cells(self, binding: NavBinding, budget: Budget) -> None:
        """Move agents onto outlines, which their map has just gained, once those are ready."""
        for member in [each.member for each in self._agents.values() if each.binding is binding]:
            gateway, plans = (
                internals(member.options.nav),
                self._bindings.plans_of(member.options.nav),
            )
            key, _ = choose(binding.layers, gateway.settings.rules, member.build)
            assert key is not None
            self._coming = gateway.ask(partial(plans.map_for, measure=key.measure))
            work = routing.repair(self._coming) if not self._coming.has_readers else iter(())
            while budget.allows(_SHARE_FOR_OUTLINES) and (spent := next(work, None)) is not None:
                budget.spent += spent
            if not budget.allows(_SHARE_FOR_OUTLINES):
                return
            fitting = fit(member.adapter.body, member.number, member.options)
            fitting.adapter.take_over(member.adapter)
            self.refit(member, member.options, fitting)
            budget.spent += routing.SECONDS_PER_PATH

    def settle(self, now: float) -> None:
        self.mover.motion.arrival.watch_written()
        super().settle(now)

    def _start_legs(self, members: list[Member], now: float, budget: Budget) -> None:
        """Give each new leg the rest of the frame, so that the frame rate makes no difference."""
        super()._start_legs(members, now, budget)
        for member in members:
            walker = cast(Walker, member.adapter.pose)
            if member.phase is Phase.UNDER_WAY and self.mover.motion.stepper.catch_up(walker):
                member.adapter.write(self.mover.clock.frame, True)

    def _follow_edit(self, binding: NavBinding, change: PlanChange) -> None:
        if change.is_edit:
            self.mover.follow_edit(binding)
        super()._follow_edit(binding, change)
