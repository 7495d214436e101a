"""A navigator's answers for a body of a given size."""

from __future__ import annotations

from collections import OrderedDict

from navmesh_grid.floor_plans.body_path import body_path
from navmesh_grid.floor_plans.choice import Build, choose
from navmesh_grid.floor_plans.outline_plan import PlanKey
from navmesh_grid.floor_plans.plan import FloorPlan
from navmesh_grid.floor_plans.plans import Models, Plans
from navmesh_grid.geometry import Point
from navmesh_grid.grid import GridLayers
from navmesh_grid.path import Path
from navmesh_grid.queries.jobs import run
from navmesh_grid.queries.pathfinder import Pathfinder
from navmesh_grid.search.rules import Diagonals

_PLANS_KEPT = 64  # For the sizes most recently asked about.


class BodyQueries:
    def __init__(self, layers: GridLayers, models: Models) -> None:
        self._layers, self._models = layers, models
        self._kept: tuple[Plans, OrderedDict[PlanKey | None, FloorPlan]] | None = None

    def path(self, finder: Pathfinder, radius: float, start: Point, goal: Point) -> Path | None:
        """Return the way that an agent would plan, which may stop short of the goal."""
        rules = finder.settings.rules
        key, shape = choose(self._layers, rules, Build(radius))
        # The plans are put back only once the query is over, so an exception leaves no broken one.
        kept, self._kept = self._kept, None
        maker, plans = kept or (Plans(self._layers, self._models), OrderedDict())
        plans[key] = plan = plans.pop(key, None) or maker.make(finder, key, False)
        plan.catch_up_now()
        plan.set_penalties(finder.penalties)
        any_angle = rules.diagonals is not Diagonals.NEVER
        found = run(body_path(plan.finder.whole, plan, shape, start, goal, any_angle))
        if len(plans) > _PLANS_KEPT:
            plans.popitem(last=False)
        self._kept = maker, plans
        return None if found is None else found.path
