"""Inspector: tells what a body can reach on one map, and finds what keeps it from the rest."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import NamedTuple, TypeVar

from navmesh_grid.explanations import breaches
from navmesh_grid.explanations.culprits import MAP_EDGE, Culprits, Origin
from navmesh_grid.floor_plans.body_path import way_onto_floor
from navmesh_grid.floor_plans.body_queries import BodyQueries, BodySize
from navmesh_grid.floor_plans.plan import FloorPlan
from navmesh_grid.geometry import Point
from navmesh_grid.grid import GridLayers
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.queries.gateway import Gateway
from navmesh_grid.queries.jobs import run
from navmesh_grid.queries.pathfinder import Pathfinder
from navmesh_grid.queries.paths import cell_path

Found = TypeVar("Found")

_HALVINGS = 16  # How many times a step is halved, to find where it enters a wall.
_INWARD = 1e-3  # How far inside the wall the blamed point is, as a share of that step.
_COVERS = 1 + 1e-6  # A body covers a point that is within this many radii of its middle.


class Role(Enum):
    """How a body uses a point."""

    START = auto()
    """The body starts at the point. If it does not fit there, it first moves clear of the walls."""
    GOAL = auto()
    """The body must stand as near to the point as it fits."""
    TOUCHED = auto()
    """The body must cover the point."""
    DOOR = auto()
    """The body must stand on the cell whose centre is the point."""


class Stop(NamedTuple):
    point: Point
    role: Role


class Blame(NamedTuple):
    """A place on one map, with the walls that make it impassable.

    Attributes:
        is_one_way: The place is a ledge or a link that can be taken in the other direction.
        is_upright: The place is a gap that is crossed sideways, so a body's height matters.
    """

    point: Point
    origins: tuple[Origin, ...]
    is_one_way: bool = False
    is_upright: bool = False


class Inspector:
    """Answers questions about one map. Each method locks the navigator while it runs.

    The map may be edited between two calls, so a method that finds a `Blame` may return None.
    """

    def __init__(self, gateway: Gateway) -> None:
        self._gateway, self.rules = gateway, gateway.settings.rules
        self.bodies: BodyQueries = gateway.bodies
        self.layers: GridLayers = self.bodies.layers

    def plan_of(self, body: BodySize) -> FloorPlan:
        return self._ask(body, lambda plan, shape: plan)

    def regions_of(self, body: BodySize, stops: Iterable[Stop]) -> list[int]:
        """Return the region in which a body stands at each stop, or 0 if it cannot stand there."""

        def find(plan: FloorPlan, shape: Shape) -> list[int]:
            nodes = (_node_of(plan, shape, stop) for stop in stops)
            region_of = plan.finder.unit.connectivity.regions.of
            return [region_of(node) if node >= 0 else 0 for node in nodes]

        return self._ask(body, find)

    def regions_from(self, body: BodySize, stop: Stop) -> set[int]:
        """Return the regions that a body can reach from a stop."""

        def find(plan: FloorPlan, shape: Shape) -> set[int]:
            node = _node_of(plan, shape, stop)
            return plan.finder.unit.connectivity.regions_from(node) if node >= 0 else set()

        return self._ask(body, find)

    def fits(self, body: BodySize, point: Point) -> bool:
        return self._ask(body, lambda plan, shape: plan.nearest_fit(point, shape) == point)

    def wall_at(self, body: BodySize, point: Point) -> Origin | None:
        """Return the wall that a point is in, if any. Off the map that is `MAP_EDGE`."""

        def find(plan: FloorPlan, shape: Shape) -> Origin | None:
            if not self.layers.geometry.contains(cell := self.layers.geometry.cell_at(point)):
                return MAP_EDGE
            if not plan.is_in_wall(point):
                return None
            culprits = self._culprits(plan)
            if plan.is_walled(point):
                return culprits.of_cell(cell)
            return next((each.origin for each in culprits.near(point, plan.floor.stride)), None)

        return self._ask(body, find)

    def open_point_near(self, body: BodySize, point: Point) -> Point | None:
        return self._ask(body, lambda plan, shape: plan.nearest_node_point(point))

    def ledge(self, body: BodySize, start: Stop, goal: Stop) -> Blame | None:
        """On the way back from a goal, blame the last step that cannot be taken in reverse."""

        def find(plan: FloorPlan, shape: Shape) -> Blame | None:
            source, target = _node_of(plan, shape, start), _node_of(plan, shape, goal)
            if min(source, target) < 0:
                return None
            unit, back = plan.finder.unit, run(cell_path(plan.finder.whole, target, source, False))
            nodes = list(map(unit.lattice.find, back.cells)) if back else []
            reached = unit.connectivity.regions_from(source)
            beyond = [
                i for i, at in enumerate(nodes) if unit.connectivity.regions.of(at) not in reached
            ]
            if not (back and beyond):
                return None
            far, near = nodes[beyond[-1]], nodes[beyond[-1] + 1]
            if beyond[-1] not in back.links:
                return self._blame_ledge(plan, plan.node_point(near), plan.node_point(far))
            link = plan.floor.link_between(far, near)
            origin = Origin(f"the one-way link from cell {link.a} to cell {link.b}")
            return Blame(self.layers.geometry.center_of(link.b), (origin,), is_one_way=True)

        return self._ask(body, find)

    def gap(self, tight: BodySize, loose: BodySize, start: Stop, goal: Stop) -> Blame:
        """Return the first gap that shuts one body out, but lets a slightly smaller one through."""
        looser, loose_shape = self._ask(loose, lambda plan, shape: (plan, shape))

        def find(plan: FloorPlan, shape: Shape) -> Blame:
            guide = looser if plan.is_cellular else breaches.plan_beside(plan, loose.build)
            source, target = (
                _any_node(plan, shape, stop, _node_of(guide, loose_shape, stop))
                for stop in (start, goal)
            )
            stretches = breaches.stretches(self.layers, plan, guide, source, target)
            # A unit that cuts corners squeezes through where no disc fits.
            stretches = stretches or breaches.stretches(self.layers, plan, None, source, target)
            reach = 2 * shape.clearance + plan.is_cellular * self.rules.size * plan.tile
            if not stretches:  # Nothing lies between the ends, so one of them has no room.
                point = (start if _node_of(plan, shape, start) < 0 else goal).point
                return Blame(point, self._sides_of(plan, point, reach))
            x, y = guide.node_point(stretches[0][0].before)
            to_x, to_y = guide.node_point(stretches[0][-1].after)
            point = breaches.middle_of_gap(guide, stretches[0])
            sides = self._sides_of(plan, point, reach)
            return Blame(point, sides, is_upright=abs(to_x - x) > abs(to_y - y))

        return self._ask(tight, find)

    def barrier(self, body: BodySize, start: Stop, goal: Stop, is_smallest: bool) -> Blame | None:
        """Return the first wall or ledge, on the way that crosses the least of them.

        If the body `is_smallest`, a crack that even it cannot pass counts too.
        """

        def find(plan: FloorPlan, shape: Shape) -> Blame | None:
            source, target = (_any_node(plan, shape, stop, -1) for stop in (start, goal))
            links = breaches.all_hops(self.layers, self.rules, plan)
            stretches = breaches.stretches(self.layers, plan, None, source, target, links)
            steps = itertools.chain(*stretches)
            if wall := next(filter(None, (self._blame_step(plan, each) for each in steps)), None):
                return wall
            if not (stretches and is_smallest):
                return None
            crack = breaches.middle_of_gap(plan, stretches[0])
            return Blame(crack, self._sides_of(plan, crack, plan.tile + shape.clearance))

        return self._ask(body, find)

    def barrier_on(self, body: BodySize, start: Point, end: Point) -> Blame | None:
        """Return the first wall on a straight line."""
        return self._ask(body, lambda plan, shape: self._blame_line(plan, start, end))

    def _blame_step(self, plan: FloorPlan, step: breaches.ForcedStep) -> Blame | None:
        start, end = plan.node_point(step.before), plan.node_point(step.after)
        if plan.is_in_wall(start) or step.is_link:
            inside = start if plan.is_in_wall(start) else end
            return self._blame_point(plan, inside) if plan.is_in_wall(inside) else None
        if wall := self._blame_line(plan, start, end):
            return wall
        graph = plan.floor.graph
        has_open_ends = graph.is_open(step.before) and graph.is_open(step.after)
        is_ledge = has_open_ends and plan.floor.is_one_way(*end, *start)
        return self._blame_ledge(plan, start, end) if is_ledge else None

    def _blame_line(self, plan: FloorPlan, start: Point, end: Point) -> Blame | None:
        def at(share: float) -> Point:
            return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share

        def is_clear(share: float) -> bool:
            return not plan.is_in_wall(at(share)) and plan.sees(start, at(share))

        if is_clear(1.0):
            return None
        low, high = 0.0, 1.0
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            low, high = (middle, high) if is_clear(middle) else (low, middle)
        return self._blame_point(plan, at(min(high + _INWARD, 1.0)))

    def _blame_point(self, plan: FloorPlan, point: Point) -> Blame:
        """Blame the wall at a point. One that fills a cell is blamed at the cell's centre."""
        culprits = self._culprits(plan).near(point, plan.floor.stride / 4)
        if not culprits:
            is_on_map = self.layers.geometry.contains(self.layers.geometry.cell_at(point))
            return Blame(point, (Origin("a fence") if is_on_map else MAP_EDGE,))
        _, _, origin, cell = culprits[0]
        return Blame(point if cell is None else self.layers.geometry.center_of(cell), (origin,))

    def _blame_ledge(self, plan: FloorPlan, start: Point, end: Point) -> Blame:
        middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        return Blame(middle, (self._culprits(plan).of_ledge(start, end),), is_one_way=True)

    def _sides_of(self, plan: FloorPlan, point: Point, reach: float) -> tuple[Origin, ...]:
        """Return the nearest wall to a point, and the nearest opposite wall. Shapes come first."""
        culprits = self._culprits(plan).near(point, reach)
        if not culprits:
            return (MAP_EDGE,)
        first = culprits[0]
        opposite = (
            each
            for each in culprits[1:]
            if math.dist(each.nearest, first.nearest) > math.hypot(each.distance, first.distance)
        )
        sides = sorted([first, *itertools.islice(opposite, 1)], key=lambda each: bool(each.cell))
        return tuple({each.origin.label: each.origin for each in sides}.values())

    def _culprits(self, plan: FloorPlan) -> Culprits:
        return Culprits(self.layers, self.rules, plan)

    def _ask(self, body: BodySize, question: Callable[[FloorPlan, Shape], Found]) -> Found:
        def ask(finder: Pathfinder) -> Found:
            with self.layers.lock:
                return question(*self.bodies.plan_for(finder, body))

        return self._gateway.ask(ask)


def _node_of(plan: FloorPlan, shape: Shape, stop: Stop) -> int:
    """Return the open node at which a path would put a body for a stop, or else -1."""
    point, role = stop
    if role is Role.DOOR:
        node = plan.node_by(point)
        return node if plan.floor.is_open(node) else -1
    place: Point | None
    if role is Role.START:
        way = way_onto_floor(plan, shape, point)
        place = None if way is None else (point, *way)[-1]
    else:
        place = plan.nearest_fit(point, shape)
    must_cover = role is Role.TOUCHED and not plan.is_cellular
    if place is None or (must_cover and math.dist(place, point) > _COVERS * shape.clearance):
        return -1
    node = plan.floor.locate(*place)
    return node if plan.floor.is_open(node) else -1


def _any_node(plan: FloorPlan, shape: Shape, stop: Stop, second_best: int) -> int:
    """Return a node for a stop, even if the body cannot stand there."""
    nodes = _node_of(plan, shape, stop), second_best, plan.floor.graph.lattice.cell_at(*stop.point)
    return next((node for node in nodes if node >= 0), -1)
