"""FreeBackend: discs that walk at any angle, steer round one another and slide along walls."""

from __future__ import annotations

import random
import weakref
from functools import partial
from typing import cast

from navmesh_grid.agents.backends.budget import Budget
from navmesh_grid.agents.backends.free.mover import FreeMover
from navmesh_grid.agents.backends.free.solid_agents import SolidAgents
from navmesh_grid.agents.backends.ground import routing
from navmesh_grid.agents.backends.ground.backend import GroundBackend
from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.options.fitting import fit
from navmesh_grid.agents.roster import Roster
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
        super().__init__(roster, chance, FreeMover(now, avoidance), avoidance)
        self._solid_agents = SolidAgents(roster, self._agents)
        # A clearance map in the making has no plan yet to keep it alive, so it is kept here.
        self._maps_in_making = weakref.WeakKeyDictionary[NavBinding, ClearanceMap]()

    def relocate(self, member: Member, position: Point, map_name: str | None) -> None:
        """If another body is at the position, put the agent beside that body."""
        super().relocate(member, position, map_name)
        walker = cast(Walker, member.adapter.pose)
        self.mover.motion.steering.aiming.land(walker)
        walker.rest()
        member.adapter.put_at_pose()

    def advance(self, now: float, seconds: float, budget: Budget) -> None:
        for binding in [each for _, each in self._bindings.in_use() if each.key is None]:
            if not binding.keeps_to_cells and binding.layers.has_outlines:
                with budget:
                    self._move_onto_outlines(binding, budget)
        self._solid_agents.prepare()
        super().advance(now, seconds, budget)

    def _move_onto_outlines(self, binding: NavBinding, budget: Budget) -> None:
        """Give a binding's agents the outlines that their map has gained, once those are ready."""
        for member in [each.member for each in self._agents.values() if each.binding is binding]:
            nav = member.options.nav
            gateway, plans = internals(nav), self._bindings.plans_of(nav)
            key, _ = choose(binding.layers, gateway.settings.rules, member.build)
            if key is None:
                binding.keeps_to_cells = True
                return
            making = gateway.ask(partial(plans.start_map, measure=key.measure))
            self._maps_in_making[binding], work = making, routing.repair(making)
            while budget.allows(_SHARE_FOR_OUTLINES) and plans.is_unfinished(key.measure):
                budget.spent += next(work)
            if not budget.allows(_SHARE_FOR_OUTLINES):
                return
            fitting = fit(member.adapter.body, member.number, member.options)
            fitting.adapter.take_over(member.adapter)
            self.refit(member, member.options, fitting)
            budget.spent += routing.SECONDS_PER_PATH
            del self._maps_in_making[binding]

    def settle(self, now: float) -> None:
        self.mover.motion.arrival.watch_written()
        super().settle(now)

    def _follow_edit(self, binding: NavBinding, change: PlanChange) -> None:
        if change.is_edit:
            self.mover.follow_edit(binding)
        super()._follow_edit(binding, change)
