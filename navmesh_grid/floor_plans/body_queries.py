"""A navigator's answers for a body of a given size."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable

from navmesh_grid.floor_plans.area import PointRequest
from navmesh_grid.floor_plans.body_path import body_path
from navmesh_grid.floor_plans.choice import Build, choose
from navmesh_grid.floor_plans.outline_plan import PlanKey
from navmesh_grid.floor_plans.plan import FloorPlan
from navmesh_grid.floor_plans.plans import Models, Plans
from navmesh_grid.floor_plans.random_point import barrier_test, random_point
from navmesh_grid.geometry import Point
from navmesh_grid.grid import GridLayers
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.path import Path
from navmesh_grid.queries.jobs import Answer, run
from navmesh_grid.queries.pathfinder import Pathfinder
from navmesh_grid.queries.sight.vision import Vision
from navmesh_grid.search.rules import Diagonals

_PLANS_KEPT = 64  # For the sizes most recently asked about.


class BodyQueries:
    def __init__(self, layers: GridLayers, models: Models) -> None:
        self._layers, self._models = layers, models
        self._kept: tuple[Plans, OrderedDict[PlanKey | None, FloorPlan]] | None = None

    def path(self, finder: Pathfinder, radius: float, start: Point, goal: Point) -> Path | None:
        """Return the way that an agent would plan, which may stop short of the goal."""
        any_angle = finder.settings.rules.diagonals is not Diagonals.NEVER

        def find(plan: FloorPlan, shape: Shape) -> Path | None:
            plan.set_penalties(finder.penalties)
            found = run(body_path(plan.finder.whole, plan, shape, start, goal, any_angle))
            return None if found is None else found.path

        return self._ask(finder, radius, find)

    def random_point(
        self, finder: Pathfinder, radius: float, request: PointRequest, vision: Vision
    ) -> Point | None:
        def draw(plan: FloorPlan, shape: Shape) -> Point | None:
            with self._layers.lock:
                sees = vision.true_sight(()).sees if request.hidden else None
                is_barred = barrier_test(self._layers, finder.settings.rules, radius)
                point = random_point(plan, shape, request, sees, is_barred)
                if point is None and is_barred and request.locus.corners and not sees:
                    return random_point(plan, shape, request)  # The area may be a lake to swim in.
                return point

        return self._ask(finder, radius, draw)

    def _ask(
        self, finder: Pathfinder, radius: float, question: Callable[[FloorPlan, Shape], Answer]
    ) -> Answer:
        key, shape = choose(self._layers, finder.settings.rules, Build(radius))
        # The plans are put back only once the query is over, so an exception leaves no broken one.
        kept, self._kept = self._kept, None
        maker, plans = kept or (Plans(self._layers, self._models), OrderedDict())
        plans[key] = plan = plans.pop(key, None) or maker.make(finder, key, False)
        plan.catch_up_now()
        answer = question(plan, shape)
        if len(plans) > _PLANS_KEPT:
            plans.popitem(last=False)
        self._kept = maker, plans
        return answer
