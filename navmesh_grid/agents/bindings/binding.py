"""NavBinding: all that a crowd asks of one navigator, for bodies of about one size."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np

from navmesh_grid.agents.bindings.footprint import CellFootprint, Footprint
from navmesh_grid.floor_plans.area import PointRequest, Polygon, locus_of
from navmesh_grid.floor_plans.body_path import BodyPath, body_path
from navmesh_grid.floor_plans.detours import Delay, detour
from navmesh_grid.floor_plans.flight import flight_field
from navmesh_grid.floor_plans.outline_plan import PlanKey
from navmesh_grid.floor_plans.plan import Disc, PlanChange
from navmesh_grid.floor_plans.plans import Plans
from navmesh_grid.floor_plans.random_point import random_point
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.inlined import cost_limits
from navmesh_grid.navigator import Navigator
from navmesh_grid.path import Path
from navmesh_grid.queries.fields.field import DistanceField
from navmesh_grid.queries.fields.filling import local_field
from navmesh_grid.queries.jobs import Job, run
from navmesh_grid.queries.nearest import nearest_path
from navmesh_grid.queries.pathfinder import Pathfinder
from navmesh_grid.queries.sight.vision import Vision
from navmesh_grid.search.engine import TO_THE_END
from navmesh_grid.search.penalties import Penalties
from navmesh_grid.strict import internals

# The least seconds between two updates of the penalties, since each update outdates all routes.
_HEEDS = 0.1
_OUTLINE_EFFORT = 4
_LONGEST_LEG = 16  # In tiles. A long stroll is made of short legs, so that each is cheap to choose.
_WINDING = 1.5  # How much longer than the straight line the walk to a place may be.
_SNUG = 0.99  # A share of a body's size, so that a corridor that it just fits has places for it.
_TRIES = 64  # How many random points `stroll` tries, to find a point that can be walked to.


class NavBinding:
    """A crowd's own `FloorPlan`. Only one of the jobs that it makes may be under way at a time.

    The game's questions go to the navigator, and so cannot change what agents do: a binding shares
    no cache, queue, lock or table with the navigator. The plan takes in edits only in `catch_up`,
    so an edit that is undone before then has no effect.

    Attributes:
        keeps_to_cells: The binding's agents are known to ignore outlines, as four-way agents do.
        effort: The time to straighten or check a path, as a multiple of the time on cells.
    """

    def __init__(
        self, nav: Navigator, plans: Plans, key: PlanKey | None, is_tile_locked: bool
    ) -> None:
        self.key, self.geometry, self.layers = key, nav.geometry, internals(nav.grid)
        self.plan = plan = internals(nav).ask(
            lambda original: plans.make(original, key, is_tile_locked)
        )
        self.vision, self.size = Vision(self.layers, internals(nav).settings.rules), nav.size
        footprint = CellFootprint if is_tile_locked else Footprint
        self.footprint = footprint(plan, self.geometry, self.size)
        self.floor, self._finder = plan.floor, plan.finder
        self._connectivity = plan.finder.unit.connectivity
        self.effort = 1 if plan.is_cellular else _OUTLINE_EFFORT
        self._preparation = -1, False
        self._penalties: Penalties | None = None
        self._penalised_at = -math.inf
        self._has_played = self.keeps_to_cells = False
        self._follow_edits(nav)

    def catch_up(self, nav: Navigator, now: float) -> PlanChange | None:
        """Take in new edits, landmarks and penalties. Return what, if anything, has changed."""
        change, penalties = self._follow_edits(nav), internals(nav).penalties
        self._has_played = True
        if penalties is self._penalties or self._penalised_at < now < self._penalised_at + _HEEDS:
            return change
        before, self._penalties = self._penalties, penalties
        if before is not None and penalties is not None and np.array_equal(before, penalties):
            return change
        self.plan.set_penalties(penalties)
        self._penalised_at = now
        return PlanChange(None, is_edit=change is not None)

    def _follow_edits(self, nav: Navigator) -> PlanChange | None:
        # Landmarks are for the navigator's cells, and of no use to a finer plan.
        finder = self._finder
        if isinstance(finder, Pathfinder) and internals(nav).preparation != self._preparation:
            if not self._has_played:
                return internals(nav).ask(partial(self._borrow_landmarks, finder))
            self._preparation = internals(nav).preparation  # Copying them would hold up a frame.
            finder.prepare_in_slices()
        return self.plan.catch_up()

    def _borrow_landmarks(self, fork: Pathfinder, original: Pathfinder) -> PlanChange | None:
        with self.layers.lock:
            change = self.plan.catch_up()
            original.caught_up().lend_landmarks(fork)
        landmarks = original.strategy.landmarks
        self._preparation = landmarks.version, landmarks.is_thorough
        return change

    @property
    def revision(self) -> int:
        """A number that grows whenever the plan's graph changes."""
        return self._finder.unit.revision

    def joins(self, source: int, target: int) -> bool:
        """Tell whether there is a way from one node to another."""
        return min(source, target) >= 0 and self._connectivity.connects(source, target)

    def short_walk(self, source: int, distance: float, back: bool = False) -> Callable[[int], bool]:
        """Return a test for the nodes within a walk of `source`, hazards excepted.

        With `back`, the walk is towards `source`. The test is valid until the next query.
        """
        flood, charge = self._finder.whole.exact_flood(), self.floor.graph.charge
        steps = distance / self.floor.spacing
        flood.begin(-1, back)
        flood.seed(source, 0.0)
        flood.bound = (steps + 1) * charge(source)
        # From costly ground that bound may take in the whole map.
        flood.advance(math.ceil(min(math.pi * (steps + 1) * (steps + 1), TO_THE_END)))
        limit = charge(source) * cost_limits.HAZARD / cost_limits.PERCENT
        return lambda node: node >= 0 and flood.nodes.has(node) and charge(node) < limit

    def is_wall(self, body: Any) -> bool:
        """As `Strolling.is_wall`."""
        return self.layers.is_solid_sprite(body)

    def stroll(
        self, position: Point, center: Point, radius: float, area: Polygon, chance: random.Random
    ) -> tuple[Point, bool]:
        """As `Strolling.stroll`: a node that is a short walk from home."""
        floor, plan = self.floor, self.plan
        home, start = (
            at if floor.is_open(floor.locate(*at)) else plan.nearest_node_point(at)
            for at in (center, position)
        )
        if home is None or start is None:
            return position, False
        here = floor.locate(*start)
        if not self.joins(here, floor.locate(*home)):
            home = start
        reach = min(radius, _LONGEST_LEG * plan.tile)
        x, y = start if reach < radius and math.dist(start, home) <= radius else home
        middle, walk, graph = floor.locate(x, y), reach * _WINDING, floor.graph
        box = locus_of(area)
        box.clip(x - reach, y - reach, x + reach, y + reach)
        if area:  # It need look no farther than the area's far corner.
            across, up = max(x - box.left, box.right - x), max(y - box.bottom, box.top - y)
            walk = min(walk, math.hypot(across, up) * _WINDING)
        nodes: Iterable[int] = (
            floor.locate(chance.uniform(box.left, box.right), chance.uniform(box.bottom, box.top))
            for _ in range(_TRIES)
        )
        if not floor.is_open(middle):  # A wall has come there, and the nodes have yet to follow.
            return position, False
        if graph.directed or graph.outgoing.count:  # Then the way back may be long, or none.
            nodes = list(filter(self.short_walk(middle, walk, back=True), nodes))
        for node in filter(self.short_walk(middle, walk), nodes):
            point = plan.node_point(node)
            if (
                node != here
                and math.dist(point, home) <= radius
                and (not area or box.holds(*point))
            ):
                return point, True
        return home, False

    def place_in(self, area: Polygon, position: Point, chance: random.Random) -> Point | None:
        """As `Strolling.place_in`. The place is on a hazard only if there is no other place."""
        node, request = (
            self.floor.locate(*position),
            PointRequest(position, locus_of(area), False, chance.random),
        )
        shape = Shape(_SNUG * self.plan.largest.clearance * (not self.plan.is_cellular))
        for each in (self.wary(shape, node), shape) if self.floor.is_open(node) else (shape,):
            if point := random_point(self.plan, each, request):
                return self.footprint.standing_place(point)
        return None

    def wary(self, shape: Shape, node: int) -> Shape:
        """Return a copy of a shape that keeps off hazards, judged by the cost of an open node."""
        wary = shape.copy()
        wary.limit = self.floor.graph.cost(node) * cost_limits.HAZARD / cost_limits.PERCENT
        return wary

    def step_to(self, start: Point, point: Point, shape: Shape) -> Point | None:
        """Return where a shape fits by a point, if the line there meets no wall, hazard or drop."""
        floor, node = self.floor, self.floor.locate(*start)
        if not floor.is_open(node):
            return None
        wary = self.wary(shape, node)
        if not floor.fit(*point, wary):
            return None
        place = self.footprint.standing_place((floor.fit_x, floor.fit_y))
        is_clear = floor.measure(node, *start, *place, floor.point) < math.inf
        is_clear = is_clear and floor.costliest < wary.limit
        return place if is_clear and not floor.is_one_way(*start, *place) else None

    def is_clear(self, start: Point, end: Point, shape: Shape) -> bool:
        """Tell whether a shape can walk a line without touching a wall or a hazard."""
        node = self.floor.locate(*start)
        if not self.floor.is_open(node):
            return False
        cost = self.floor.measure(node, *start, *end, self.wary(shape, node))
        return cost < math.inf and not self.floor.grazed

    def region(self, node: int) -> int:
        """Return a number that all open nodes with the same `fallbacks` share, until an edit."""
        return self._connectivity.regions.of(node) if self.floor.is_open(node) else -1

    def fallbacks(self, source: int, target: int, goal: Point) -> list[int]:
        """Return the reachable nodes nearest a goal, or none if node `target` is reachable."""
        if target >= 0 and self._connectivity.connects(source, target):
            return []
        return self._connectivity.fallbacks(source, goal)

    def along_field(self, nodes: Path, shape: Shape, any_angle: bool) -> Path:
        """Return a field's way as a path on the navigator's cells."""
        flat, find = nodes.coordinates, self._finder.unit.lattice.find
        start = self.plan.node_point(find((flat[0], flat[1])))
        end = self.plan.node_point(find((flat[-2], flat[-1])))
        if any_angle:
            return self.plan.lay_taut(nodes, start, end, shape)
        return self.plan.lay_out(nodes, start, end)

    def path(
        self, start: Point, goal: Point, shape: Shape, any_angle: bool, taken: Sequence[Disc]
    ) -> Job[BodyPath | None]:
        return body_path(self._finder.sliced, self.plan, shape, start, goal, any_angle, taken)

    def path_to_nearest(self, source: int, targets: list[int]) -> Job[Path | None]:
        return nearest_path(self._finder.sliced, source, targets)

    def path_now(self, start: Point, goal: Point, shape: Shape) -> BodyPath | None:
        """Find a taut path at once. Another job may be under way."""
        return run(body_path(self._finder.whole, self.plan, shape, start, goal, any_angle=True))

    def detour(
        self, start: Point, end: Point, shape: Shape, any_angle: bool, delays: list[Delay]
    ) -> Job[Path | None]:
        return detour(self._finder.sliced, self.plan, shape, (start, end), delays, any_angle)

    def field(self, goals: list[int], starts: list[int]) -> Job[DistanceField]:
        return local_field(self._finder.sliced, goals, starts)

    def flight(self, threats: Sequence[Point], safe_distance: float) -> Job[DistanceField]:
        return flight_field(self._finder.sliced, self.plan, threats, safe_distance)
