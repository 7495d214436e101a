"""Stage: a crowd's own copy of one navigator's graph, and the runners on it."""

from __future__ import annotations

import math
import random
from collections import OrderedDict
from collections.abc import Hashable

from navmesh_grid.agents.orders.order import Target
from navmesh_grid.agents.planning.budget import Budget
from navmesh_grid.agents.platforms.pursuit import Pursuit
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.crowd.pose import Pose
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.rehearsal import Rehearsal
from navmesh_grid.kernels.platforms.runner import Runner, tick_all
from navmesh_grid.platforms import PlatformNavigator, ways

_IMPROVISED_PER_FRAME = 6
_SHARE_FOR_REPAIRS = 0.6  # Of the budget, while there are ways to find too.
_WAITS_FOR_REPAIRS = 60  # Ticks, before a goal is given up as out of reach all the same.
_WINDING = 3.0  # How much longer than a straight walk the way to a place to stroll to may take.
_MOST_STROLL_SPOTS = 512


class Stage:
    """The game's questions go to the navigator's graph, so they cannot change what agents do.

    Attributes:
        pursuits: By their targets' keys. The one that was last worked on comes last.
    """

    def __init__(self, nav: PlatformNavigator) -> None:
        self.graph = nav.ask(lambda graph: graph.copy())
        self._rehearsal = Rehearsal(self.graph.spots)
        self.runners: list[Runner] = []
        self.pursuits: OrderedDict[Hashable, Pursuit] = OrderedDict()
        self._pursuit_of: dict[Runner, Pursuit] = {}
        self._layouts, self._revision = self.graph.repairs.layouts, self.graph.repairs.revision
        self._mending = 0  # Ticks for which repairs have been pending.

    def add(self, pose: Pose) -> Runner:
        if not self.runners:  # Nobody has been watching them.
            self.graph.observe_lifts(0)
        self.runners.append(Runner(self._rehearsal, pose))
        return self.runners[-1]

    def remove(self, runner: Runner) -> None:
        self.leave(runner)
        self.runners.remove(runner)

    def join(self, runner: Runner, target: Target, within: float, status: int) -> None:
        """Set a runner after a target, or away from it, with the distance that its order gives."""
        self.leave(runner)
        if (pursuit := self.pursuits.get(target.key)) is None:
            pursuit = self.pursuits[target.key] = Pursuit(self.graph, target, within)
            if target.body is not None:
                pursuit.track(0)
        pursuit.runners.append(runner)
        pursuit.listed |= target.listed
        self._pursuit_of[runner] = pursuit
        runner.set_quest(pursuit.quest, within, status)

    def leave(self, runner: Runner) -> None:
        runner.set_quest(None, 0.0, platforms.UNDER_WAY)
        if pursuit := self._pursuit_of.pop(runner, None):
            pursuit.runners.remove(runner)
            if not pursuit.runners:
                del self.pursuits[pursuit.target.key]

    def is_searching_for(self, runner: Runner) -> bool:
        pursuit = self._pursuit_of.get(runner)
        return pursuit is not None and (self.graph.repairs.are_pending or pursuit.has_work(True))

    def outdate_ways(self) -> None:
        for pursuit in self.pursuits.values():
            pursuit.outdate()

    def catch_up(self, ticks: int) -> bool:
        """Read the level's sprites, before some ticks are played. Tell whether a lift has gone."""
        lifts = len(self.graph.level.lifts)
        self.graph.catch_up(ticks)
        self._mending = self._mending + ticks if self.graph.repairs.are_pending else 0
        self._rehearsal.allowance = _IMPROVISED_PER_FRAME
        return len(self.graph.level.lifts) < lifts

    def repair(self, budget: Budget) -> None:
        """Mend the graph while the budget lasts, and tell the runners of what has changed."""
        graph, repairs = self.graph, self.graph.repairs
        while repairs.are_pending and budget.allows(_SHARE_FOR_REPAIRS if self.pursuits else 1.0):
            budget.spent += graph.repair()
        if self._layouts != repairs.layouts:
            self._layouts = repairs.layouts
            for runner in self.runners:
                runner.follow_edit()
        elif graph.is_stirring:
            for runner in self.runners:
                runner.follow_stir()
        if self._revision != repairs.revision:
            self._revision = repairs.revision
            self.outdate_ways()

    def plan(self, budget: Budget) -> None:
        """Find ways while the budget lasts. Those that it does not reach come first next time."""
        is_final = not self.graph.repairs.are_pending or self._mending > _WAITS_FOR_REPAIRS
        for key, pursuit in list(self.pursuits.items()):
            while pursuit.has_work(is_final):
                if not budget.allows():
                    return
                budget.spent += pursuit.work(is_final)
                self.pursuits.move_to_end(key)

    def run(self, ticks: int) -> None:
        for tick in range(1, ticks + 1):
            self.graph.show_lifts(tick, ticks)
            tick_all(self.runners)

    def stroll(
        self, position: Point, center: Point, radius: float, chance: random.Random
    ) -> tuple[Point, bool]:
        """As `Strolling.stroll`: some ground near home, from which there is a way back."""
        graph, level = self.graph, self.graph.level
        home, here = graph.finder.beneath(*center), graph.finder.landing(*position, 0.0, 0.0)
        if max(home, here) < 0:
            return position, False
        home = home if home >= 0 else here
        most = _WINDING * max(radius, level.stride) / level.speed
        out, back = (ways.field_from(graph, home, backward) for backward in (False, True))
        out.advance(_MOST_STROLL_SPOTS, most)
        back.advance(_MOST_STROLL_SPOTS, most)
        middle = graph.spots.at(home)
        places = [
            (spot.x, spot.y)
            for spot in map(graph.spots.at, out.settled)
            if spot.kind == platforms.GROUND
            and spot.index != here
            and back.cost(spot.index) < math.inf
            and math.dist((spot.x, spot.y), (middle.x, middle.y)) <= radius
        ]
        return (chance.choice(places), True) if places else ((middle.x, middle.y), False)
