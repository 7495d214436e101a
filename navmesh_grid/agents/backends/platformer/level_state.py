"""LevelState: a crowd's own copy of one navigator's graph, and the runners on it."""

from __future__ import annotations

import math
import random
from collections import OrderedDict
from collections.abc import Hashable
from typing import Any

from navmesh_grid.agents.backends.budget import Budget
from navmesh_grid.agents.backends.platformer.goal_group import PlatformGoalGroup
from navmesh_grid.agents.orders.order import Distances, Target
from navmesh_grid.explanations.explanation import Explanation
from navmesh_grid.floor_plans.area import PointRequest, Polygon, locus_of
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import codes, platforms
from navmesh_grid.kernels.locomotion.pose import Pose
from navmesh_grid.kernels.platforms.running.ranges import RunnerRange
from navmesh_grid.kernels.platforms.running.rehearsal import Rehearsal
from navmesh_grid.kernels.platforms.running.runner import Runner
from navmesh_grid.kernels.platforms.running.spacing import Spacing
from navmesh_grid.platforms import PlatformNavigator, ground, ways
from navmesh_grid.platforms.why import explain_way
from navmesh_grid.strict import internals

_IMPROVISED_PER_FRAME = 6
_SHARE_FOR_REPAIRS = 0.6  # Of the budget, while there are ways to find too.
_WAITS_FOR_REPAIRS = 60  # Ticks to wait for repairs before a goal counts as out of reach.
_WINDING = 3.0  # The way to a wanderer's goal may take this many times as long as a straight walk.
_MOST_STROLL_SPOTS = 512


class LevelState:
    """The game's questions go to the navigator's graph, so they cannot change what agents do.

    Attributes:
        groups: By target key and margin. The group that was last worked on comes last.
    """

    def __init__(self, nav: PlatformNavigator, spacing: Spacing) -> None:
        self.graph = internals(nav).ask(lambda graph: graph.copy())
        self._rehearsal, self._spacing = Rehearsal(self.graph.spots), spacing
        self.runners: list[Runner] = []
        self.groups: OrderedDict[Hashable, PlatformGoalGroup] = OrderedDict()
        self._group_of: dict[Runner, PlatformGoalGroup] = {}
        self._layouts, self._revision = self.graph.repairs.layouts, self.graph.repairs.revision
        self._answers: dict[Hashable, Explanation] = {}
        self._mending = 0  # Ticks for which repairs have been pending.

    def add(self, pose: Pose) -> Runner:
        if not self.runners:  # The lifts are not watched while the level has no runners.
            self.graph.observe_lifts(0)
        self.runners.append(Runner(self._rehearsal, pose, self._spacing))
        self._spacing.add(self.runners[-1].stance)
        return self.runners[-1]

    def remove(self, runner: Runner) -> None:
        self.leave(runner)
        self.runners.remove(runner)
        self._spacing.remove(runner.stance)

    def join(
        self,
        runner: Runner,
        target: Target,
        distances: Distances | None,
        status: int,
        is_solid: bool,
    ) -> None:
        """Send a runner after a target, or away from it. It may be solid to the target."""
        self.leave(runner)
        kind, farthest, nearest, _ = distances or Distances(codes.ZONE, 0.0)
        margin = nearest if target.fleeing else farthest if kind == codes.APPROACH else None
        if (group := self.groups.get(key := (target.key, margin))) is None:
            group = self.groups[key] = PlatformGoalGroup(self.graph, target, margin)
        group.runners.append(runner)
        group.listed |= target.listed
        self._group_of[runner] = group
        farthest = -1.0 if farthest is None else farthest
        reach = RunnerRange(group.goal, kind, nearest, farthest, is_solid)
        runner.set_goal(reach, status)

    def leave(self, runner: Runner) -> None:
        runner.set_goal(None, platforms.UNDER_WAY)
        if group := self._group_of.pop(runner, None):
            group.runners.remove(runner)
            if not group.runners:
                del self.groups[group.key]

    def is_searching_for(self, runner: Runner) -> bool:
        group = self._group_of.get(runner)
        return group is not None and (self.graph.repairs.are_pending or group.has_work(True))

    def explain(self, runner: Runner, goal: Point) -> Explanation:
        """Say why a runner cannot get to a point. Those on one chain share the answer."""
        graph, start = self.graph, (runner.x, runner.y)
        origin = graph.spots.at(runner.spot).chain if runner.spot >= 0 else start
        if (key := (graph.repairs.revision, origin, goal)) not in self._answers:
            if len(self._answers) > len(self.runners):
                self._answers.clear()
            self._answers[key] = explain_way(graph, start, goal)
        return self._answers[key]

    def outdate_fields(self) -> None:
        for group in self.groups.values():
            group.outdate()

    def catch_up(self, ticks: int) -> bool:
        """Read the level's sprites, before some ticks are played. Tell whether a lift has gone."""
        lifts = len(self.graph.level.lifts)
        self.graph.catch_up(ticks)
        self._mending = self._mending + ticks if self.graph.repairs.are_pending else 0
        self._rehearsal.allowance = _IMPROVISED_PER_FRAME
        return len(self.graph.level.lifts) < lifts

    def repair(self, budget: Budget) -> bool:
        """Mend the graph while the budget lasts, and tell the runners of what has changed.

        Return whether the graph's spots or moves have changed.
        """
        graph, repairs = self.graph, self.graph.repairs
        while repairs.are_pending and budget.allows(_SHARE_FOR_REPAIRS if self.groups else 1.0):
            budget.spent += graph.repair()
        if self._layouts != repairs.layouts:
            self._layouts = repairs.layouts
            for runner in self.runners:
                runner.follow_edit()
        elif graph.is_stirring:
            for runner in self.runners:
                runner.follow_stir()
        if has_changed := self._revision != repairs.revision:
            self._revision = repairs.revision
            self.outdate_fields()
        return has_changed

    def note_other_threats(self, runner: Runner, points: list[Point], now: float) -> None:
        group = self._group_of.get(runner)
        if group and group.target.take_other_threats(points, self.graph.level.width, now):
            group.outdate()

    def plan(self, budget: Budget) -> None:
        """Find routes while the budget lasts. Groups that get no turn come first next time."""
        is_final = not self.graph.repairs.are_pending or self._mending > _WAITS_FOR_REPAIRS
        for key, group in list(self.groups.items()):
            while group.has_work(is_final):
                if not budget.allows():
                    return
                budget.spent += group.work(is_final)
                self.groups.move_to_end(key)

    def stroll(
        self, position: Point, center: Point, radius: float, area: Polygon, chance: random.Random
    ) -> tuple[Point, bool]:
        """As `Strolling.stroll`: some ground near home, from which there is a way back."""
        graph, level = self.graph, self.graph.level
        home, here = graph.finder.beneath(*center), graph.finder.landing(*position, 0.0, 0.0)
        if max(home, here) < 0:
            return position, False
        home = home if home >= 0 else here
        most = _WINDING * max(radius, level.jump_length) / level.speed
        out, back = (ways.field_from(graph, home, backward) for backward in (False, True))
        out.advance(_MOST_STROLL_SPOTS, most)
        back.advance(_MOST_STROLL_SPOTS, most)
        middle, locus = graph.spots.at(home), locus_of(area)
        places = [
            (spot.x, spot.y)
            for spot in map(graph.spots.at, out.settled)
            if spot.kind == platforms.GROUND
            and spot.index != here
            and locus.holds(spot.x, spot.y)
            and back.cost(spot.index) < math.inf
            and math.dist((spot.x, spot.y), (middle.x, middle.y)) <= radius
        ]
        return (chance.choice(places), True) if places else ((middle.x, middle.y), False)

    def place_in(self, area: Polygon, position: Point, chance: random.Random) -> Point | None:
        """As `Strolling.place_in`."""
        request = PointRequest(position, locus_of(area), False, chance.random)
        return ground.random_place(self.graph, request)

    def is_wall(self, body: Any) -> bool:
        """As `Strolling.is_wall`."""
        return self.graph.watch.is_solid(body) and not self.graph.watch.is_left_out(body)
