"""A jam of free walkers. Its vertices are those of a `Roadmap` round a stalled walker."""

from __future__ import annotations

import math
import weakref
from collections import Counter
from collections.abc import Generator, Iterator
from functools import partial

from navmesh_grid.agents.backends.free.assignment import assign
from navmesh_grid.agents.backends.free.roadmap import Roadmap, lies_beside
from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.agents.deadlock.jam import Graph, outward
from navmesh_grid.floor_plans.plan import Disc
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.locomotion.free.delays import walkers_near
from navmesh_grid.kernels.locomotion.free.motion import Motion
from navmesh_grid.kernels.locomotion.free.walker import Walker

_NEIGHBOURHOOD = 2.5  # In cells beyond a walker's radius. Bodies this near are in its jam.
_LOOKS_AHEAD = 8  # In cells: how far along its route a body that cannot be moved bars a walker.
_MOST_BODIES = 120
_FULLEST = 0.75  # The share of the vertices that may be taken, for there to be room to move.
_SAMPLES_PER_EDGE = 2  # How closely a route is followed, to find where it leaves the roadmap.

# In the roadmap's spacing.
_NEAR = 0.15  # A disc this near a vertex has reached the vertex.
_ON = 1e-4  # The same for a box, which must be in line with a door to enter it.
_ASIDE = 1.25  # This far from every vertex that is used, a body is in nobody's way.


class FreeJams:
    """The `JamFinder` of free movement.

    Attributes:
        bindings: The bindings whose floors the walkers are on.
    """

    def __init__(self, motion: Motion) -> None:
        self._motion, self.bindings = motion, weakref.WeakSet[NavBinding]()

    def find_jam(
        self, first: Walker, size: int, attempt: int
    ) -> Generator[None, None, FreeJam | None]:
        around, joins = partial(walkers_near, self._motion.walkers, first), partial(_joins, first)
        company = list(filter(joins, around(first.radius + _NEIGHBOURHOOD * first.floor.stride)))
        if len(company) < 2 or any(walker.follows_plan for walker in company):
            return None
        largest = max(company, key=lambda walker: walker.radius)
        geometry = next(b.plan.cell_geometry for b in self.bindings if b.floor is largest.floor)
        shape = largest.shape.copy()
        shape.limit = max(walker.shape.limit for walker in company)
        firm = [walker for walker in around(size * geometry.stride) if not joins(walker)]
        blockers = _discs_of(firm)
        if not any(walker.range and walker.range.is_met for walker in company):
            # Unless they are queuing for it, the body that they are after is not what holds them.
            firm = [walker for walker in firm if walker.number != first.goal.target_number]
        if _is_barred(first, _discs_of(firm)):
            return None
        roadmap = Roadmap(largest.floor, geometry, shape, largest.radius, blockers)
        yield from roadmap.build((largest.x, largest.y), size)

        xs, ys = zip((first.x, first.y), *roadmap.points, strict=True)
        near = filter(joins, around(max(max(xs) - min(xs), max(ys) - min(ys)) + roadmap.spacing))
        found = {each: roadmap.nearest((each.x, each.y)) for each in near if not each.follows_plan}
        nearest = {walker: vertex for walker, vertex in found.items() if vertex is not None}
        if first not in nearest or len(nearest) > min(_MOST_BODIES, _FULLEST * len(roadmap.points)):
            return None
        starts = assign(roadmap, nearest, attempt)
        return None if starts is None else FreeJam(roadmap, starts, nearest)

    def release(self, body: Walker) -> None:
        self._motion.release(body)


class FreeJam:
    """A `Jam`. Each walker first goes from the vertex `nearest` it to the one where it starts."""

    def __init__(
        self, roadmap: Roadmap, starts: dict[Walker, int], nearest: dict[Walker, int]
    ) -> None:
        self._roadmap, self.starts = roadmap, starts
        self.spacing, self.entries_due = roadmap.spacing, Counter[int]()
        self._approaches = {}  # By walker, the vertices before its start. The next is last.
        for walker, start in starts.items():
            walk = next(w for w in outward(roadmap.neighbours, nearest[walker]) if w[-1] == start)
            self._approaches[walker] = walk[-2::-1] if len(walk) > 2 else []
        self._parts: dict[int, int] = {}  # By vertex, a label for all that are joined to it.
        for vertex in roadmap.neighbours:
            if vertex not in self._parts:
                self._parts |= ((walk[-1], vertex) for walk in outward(roadmap.neighbours, vertex))

    def graph_for(self, body: Walker) -> Graph:
        return self._roadmap.neighbours

    def covers(self, body: Walker, vertex: int) -> frozenset[int]:
        return frozenset([vertex])

    def may_stand(self, body: Walker, vertex: int) -> bool:
        return self._parts[vertex] == self._parts[self.starts[body]]

    def point(self, body: Walker, vertex: int) -> Point:
        return self._roadmap.points[vertex]

    def route_ahead(self, body: Walker) -> tuple[list[int], bool]:
        route, here = [self.starts[body]], (body.x, body.y)
        for there in _points_ahead(body):
            if there is None:
                return route, True
            count = math.ceil(math.dist(here, there) / self.spacing * _SAMPLES_PER_EDGE)
            for step in range(1, count + 1):
                x, y = (a + (b - a) * step / count for a, b in zip(here, there, strict=True))
                vertex = self._roadmap.nearest((x, y))
                if vertex is None or not self.may_stand(body, vertex):
                    if math.dist(self.point(body, route[-1]), (x, y)) > 2 * self.spacing:
                        return route, True
                elif vertex != route[-1]:
                    route.append(vertex)
            here = there
        return route, False

    def home(self, body: Walker) -> int:
        aim = body.route.aim_x, body.route.aim_y
        home = None if body.is_walking() else self._roadmap.nearest(aim)
        return home if home is not None and self.may_stand(body, home) else self.starts[body]

    def is_aside(self, body: Walker, vertices: set[int]) -> bool:
        return all(self._distance(body, vertex) >= _ASIDE for vertex in vertices)

    def lead(self, body: Walker, vertex: int) -> bool:
        approach = self._approaches[body]
        if approach and self._distance(body, approach[-1]) <= 1 / 2:
            approach.pop()
        body.lead_to(*self.point(body, approach[-1] if approach else vertex))
        return not approach and self._distance(body, vertex) <= (_ON if body.shape.boxy else _NEAR)

    def _distance(self, body: Walker, vertex: int) -> float:
        return math.dist((body.x, body.y), self.point(body, vertex)) / self.spacing


def _joins(first: Walker, walker: Walker) -> bool:
    """The bodies in a plan make way for one another, so they must have the same priority."""
    if walker.floor is None or not walker.floor.is_open(walker.cell):
        return False  # A door may have shut on it since the plan was begun.
    return walker.pace > 0 and walker.priority == first.priority


def _discs_of(walkers: list[Walker]) -> list[Disc]:
    return [(walker.x, walker.y, walker.radius) for walker in walkers]


def _is_barred(walker: Walker, blockers: list[Disc]) -> bool:
    """Tell whether a walker's way soon runs into a body that cannot be moved."""
    here, left = (walker.x, walker.y), _LOOKS_AHEAD * walker.floor.stride
    for there in _points_ahead(walker):
        if there is None or left < 0:
            break
        for x, y, radius in blockers:
            soon = math.dist(here, (x, y)) < left
            if soon and (
                math.dist(there, (x, y)) < radius or lies_beside((x, y), here, there, radius)
            ):
                return True
        here, left = there, left - math.dist(here, there)
    return False


def _points_ahead(walker: Walker) -> Iterator[Point | None]:
    """Yield the points that a walker has yet to pass, with None after the start of a link."""
    if place := walker.place_ahead():
        yield place
        return
    if walker.route.points is not None:
        for index in range(walker.cursor, len(walker.route.points)):
            yield walker.route.points[index]
            if index in walker.route.hops:
                yield None
        return
    floor, node, following = walker.floor, walker.cell, walker.goal.following
    while walker.goal.field is not None and (node := following(node)) > 0:
        yield floor.node_x(node), floor.node_y(node)
    if node < 0:
        yield None
