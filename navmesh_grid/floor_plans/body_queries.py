"""A navigator's answers for a body of a given size."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import replace
from typing import Any, NamedTuple

from navmesh_grid.floor_plans.area import PointRequest
from navmesh_grid.floor_plans.body_path import body_path
from navmesh_grid.floor_plans.choice import Build, choose
from navmesh_grid.floor_plans.plan import FloorPlan
from navmesh_grid.floor_plans.plans import Models, Plans
from navmesh_grid.floor_plans.random_point import barrier_test, random_point
from navmesh_grid.geometry import Point
from navmesh_grid.grid import GridLayers
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.path import Path
from navmesh_grid.queries.jobs import run
from navmesh_grid.queries.pathfinder import Pathfinder
from navmesh_grid.queries.sight.vision import Vision
from navmesh_grid.search.rules import Diagonals

_PLANS_KEPT = 64  # For the sizes most recently asked about.


class BodySize(NamedTuple):
    """A body that a question is about.

    Attributes:
        cells: The side of its unit in cells, if that is less than the navigator's own size.
    """

    build: Build
    is_tile_locked: bool = False
    cells: int | None = None


class BodyQueries:
    """These queries have floor plans of their own, so no question changes what a crowd does.

    Attributes:
        models: The clearance maps that the navigator's crowds copy, to save making their own.
        answers: Recent explanations. A key holds the map's version, the body and the two ends.
    """

    def __init__(self, layers: GridLayers) -> None:
        self.layers, self.models = layers, Models()
        self.answers: dict[tuple[Hashable, ...], Any] = {}
        self._finder: Pathfinder | None = None

    def path(self, finder: Pathfinder, radius: float, start: Point, goal: Point) -> Path | None:
        """Return the way that an agent would plan, which may stop short of the goal."""
        any_angle = finder.settings.rules.diagonals is not Diagonals.NEVER
        plan, shape = self.plan_for(finder, BodySize(Build(radius)))
        plan.set_penalties(finder.penalties)
        found = run(body_path(plan.finder.whole, plan, shape, start, goal, any_angle))
        return None if found is None else found.path

    def random_point(
        self, finder: Pathfinder, radius: float, request: PointRequest, vision: Vision
    ) -> Point | None:
        plan, shape = self.plan_for(finder, BodySize(Build(radius)))
        with self.layers.lock:
            sees = vision.true_sight(()).sees if request.hidden else None
            is_barred = barrier_test(self.layers, finder.settings.rules, radius)
            point = random_point(plan, shape, request, sees, is_barred)
            if point is None and is_barred and request.locus.corners and not sees:
                return random_point(plan, shape, request)  # The area may be a lake to swim in.
            return point

    def plan_for(self, finder: Pathfinder, body: BodySize) -> tuple[FloorPlan, Shape]:
        """Return a body's plan, up to date, and its shape on that. The caller holds the gateway."""
        if finder is not self._finder:  # An exception has replaced it, and may have broken a plan.
            self._maker = Plans(self.layers, self.models)
            self._plans, self._finder = OrderedDict[Hashable, FloorPlan](), finder
        rules, plans = finder.settings.rules, self._plans
        rules = rules if body.cells is None else replace(rules, size=body.cells)
        key, shape = choose(self.layers, rules, body.build, body.is_tile_locked)
        kind = key, body.is_tile_locked, body.cells
        plans[kind] = plan = plans.pop(kind, None) or self._maker.make(finder, *kind)
        plan.catch_up_now()
        if len(plans) > _PLANS_KEPT:
            plans.popitem(last=False)
        return plan, shape
