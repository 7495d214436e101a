"""FreeBackend: discs that walk at any angle, steer round one another and slide along walls."""

from __future__ import annotations

import random
from typing import cast

from navmesh_grid.agents.backends.budget import Budget
from navmesh_grid.agents.backends.free.mover import FreeMover
from navmesh_grid.agents.backends.ground.backend import GroundBackend
from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.roster import Roster
from navmesh_grid.agents.states import Phase
from navmesh_grid.floor_plans.plan import PlanChange
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.locomotion.free.walker import Walker


class FreeBackend(GroundBackend):
    mover: FreeMover

    def __init__(self, roster: Roster, chance: random.Random, now: float, avoidance: bool) -> None:
        super().__init__(roster, chance, FreeMover(now, avoidance))

    def relocate(self, member: Member, position: Point, map_name: str | None) -> None:
        """If another body is there, land beside it."""
        super().relocate(member, position, map_name)
        walker = cast(Walker, member.adapter.pose)
        self.mover.motion.steering.aiming.land(walker)
        walker.rest()
        member.adapter.put_at_pose()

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
