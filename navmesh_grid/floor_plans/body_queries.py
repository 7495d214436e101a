"""A navigator's answers for a body of a given size."""

from __future__ import annotations

from collections import OrderedDict

from navmesh_grid.floor_plans.body_path import body_path
from navmesh_grid.floor_plans.choice import Build, PlanKey, choose, make_plan
from navmesh_grid.floor_plans.plan import FloorPlan
from navmesh_grid.geometry import Point
from navmesh_grid.grid import GridLayers
from navmesh_grid.path import Path
from navmesh_grid.queries.jobs import run
from navmesh_grid.queries.pathfinder import Pathfinder
from navmesh_grid.search.rules import Diagonals

_PLANS_KEPT = 8  # For the sizes most recently asked about.


class BodyQueries:
    def __init__(self, layers: GridLayers) -> None:
        self._layers = layers
        self._plans: OrderedDict[PlanKey | None, FloorPlan] = OrderedDict()

    def path(self, finder: Pathfinder, radius: float, start: Point, goal: Point) -> Path | None:
        """Return the way that an agent would plan, which may stop short of the goal."""
        key, shape = choose(self._layers, finder.settings, Build(radius))
        # The plan is put back only once the query is over, so an exception leaves no broken one.
        plan = self._plans.pop(key, None) or make_plan(self._layers, finder, key)
        plan.catch_up()
        plan.set_penalties(finder.penalties)
        any_angle = finder.settings.rules.diagonals is not Diagonals.NEVER
        found = run(body_path(plan.finder.whole, plan, shape, start, goal, any_angle))
        self._plans[key] = plan
        if len(self._plans) > _PLANS_KEPT:
            self._plans.popitem(last=False)
        return None if found is None else found.path
