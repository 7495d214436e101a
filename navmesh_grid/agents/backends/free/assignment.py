"""Gives each body in a jam a vertex of its own to start from, and one to end on."""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Iterator
from typing import NamedTuple

from navmesh_grid.agents.backends.free.roadmap import Roadmap, lies_beside
from navmesh_grid.floor_plans.plan import Disc
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.free.walker import Walker

_SAMPLES_PER_EDGE = 2  # How closely a route is followed, to find where it leaves the roadmap.
_SWAP_ROUNDS = 8
_BERTH = 1.375  # In the roadmap's spacing: how far a fleer keeps from its threat.
_LOOKS_AHEAD = 8  # In cells.
_BLUR = 0.5  # In the roadmap's spacing.
_LOOKS_AT = 24  # How many vertices round a body are measured along the roadmap.


class Ending(NamedTuple):
    """Where a body's part in a plan ends. At an exit it walks on, and so leaves the vertex free."""

    vertex: int
    is_exit: bool


def seat(roadmap: Roadmap, nearest: dict[Walker, int], attempt: int) -> dict[Walker, int] | None:
    """Return a different vertex for each body, as near as can be; None if there are too few.

    They move or trade seats while that lowers the sum of the squared distances, so no two cross.
    Each later attempt blurs the distances anew, in case the bodies could not get to their seats.
    """
    points, seated = roadmap.points, dict[int, Walker]()

    walks = {
        walker: _walks(roadmap, walker, vertex, attempt > 1) for walker, vertex in nearest.items()
    }
    _keep_from_threats(roadmap, walks)
    chance, blur = random.Random(attempt), _BLUR * roadmap.spacing * (attempt > 1)
    for each in walks.values():
        each.update({vertex: walk + blur * chance.random() for vertex, walk in each.items()})

    def strain(walker: Walker, vertex: int) -> float:
        beyond = _LOOKS_AT * roadmap.spacing + math.dist((walker.x, walker.y), points[vertex])
        return walks[walker].get(vertex, beyond) ** 2

    for walker in sorted(nearest, key=lambda each: strain(each, nearest[each])):
        way = next((way for way in roadmap.outward(nearest[walker]) if way[-1] not in seated), None)
        if way is None:
            return None
        for later, earlier in itertools.pairwise(reversed(way)):
            seated[later] = seated[earlier]
        seated[way[0]] = walker
    for _ in range(_SWAP_ROUNDS):
        before = seated.copy()
        for a in before:
            for b in walks[seated[a]] if a in seated else ():
                first, second = seated[a], seated.get(b)
                gain = strain(first, a) - strain(first, b)
                if gain + (strain(second, b) - strain(second, a) if second else 0.0) > 0:
                    del seated[a]
                    seated.update({a: second, b: first} if second else {b: first})
                    break
        if seated == before:
            break
    return {walker: vertex for vertex, walker in seated.items()}


def _walks(roadmap: Roadmap, walker: Walker, nearest: int, is_wedged: bool) -> dict[int, float]:
    """Return how far a body must walk to the vertices near it. A straight line would cut bends.

    One that `is_wedged` may have no room to slide round a corner.
    """
    here, points, shape = (walker.x, walker.y), roadmap.points, walker.shape if is_wedged else None
    walks = {}
    for way in itertools.islice(roadmap.outward(nearest), _LOOKS_AT):
        if len(way) == 1 or (len(way) == 2 and roadmap.is_clear(here, points[way[-1]], shape)):
            walks[way[-1]] = math.dist(here, points[way[-1]])
        else:
            walks[way[-1]] = walks[way[-2]] + math.dist(points[way[-2]], points[way[-1]])
    return walks


def _keep_from_threats(roadmap: Roadmap, walks: dict[Walker, dict[int, float]]) -> None:
    """Seat no fleer nearer its threat, and nobody there who might have to pass the fleer."""
    for walker, own in walks.items():
        if walker.goal is None or not walker.goal.fleeing:
            continue
        threat = walker.goal.x, walker.goal.y
        least = min(_BERTH * roadmap.spacing, math.dist((walker.x, walker.y), threat))
        for vertex, walk in list(own.items()):
            if math.dist(roadmap.points[vertex], threat) < least:
                for each in walks.values():
                    if each.get(vertex, -math.inf) >= walk:
                        del each[vertex]


def endings(roadmap: Roadmap, seats: dict[Walker, int]) -> dict[Walker, Ending]:
    """Those at rest go home. The others go as far along their routes as there is room."""
    taken: set[int] = set()
    ends = {}
    for walker in sorted(seats, key=lambda each: each.remaining() if _is_bound(each) else -1):
        if _is_bound(walker):
            way, leaves = _vertices_ahead(roadmap, walker, seats[walker])
        else:
            home = (
                None
                if walker.is_walking()
                else roadmap.nearest((walker.route.aim_x, walker.route.aim_y))
            )
            way, leaves = [seats[walker] if home is None else home], False
        way = [vertex for vertex in way if roadmap.parts[vertex] == roadmap.parts[seats[walker]]]
        reachable = (each[-1] for each in roadmap.outward(way[-1] if way else seats[walker]))
        if leaves and way:
            ends[walker] = Ending(way[-1], True)
            continue
        vertex = next(each for each in itertools.chain(way[::-1], reachable) if each not in taken)
        taken.add(vertex)
        ends[walker] = Ending(vertex, False)
    return ends


def bans(roadmap: Roadmap, walker: Walker, seat: int, end: int) -> list[int]:
    """Return the vertices that a body will not make way onto: for a fleer, those by its threat."""
    if walker.goal is None or not walker.goal.fleeing:
        return []
    away = [math.dist(point, (walker.goal.x, walker.goal.y)) for point in roadmap.points]
    least = min(_BERTH * roadmap.spacing, away[seat], away[end])
    return [vertex for vertex, distance in enumerate(away) if distance < least]


def is_barred(walker: Walker, blockers: list[Disc]) -> bool:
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


def _is_bound(walker: Walker) -> bool:
    return walker.is_walking() and walker.wait_reason != codes.FOR_SLOT


def _vertices_ahead(roadmap: Roadmap, walker: Walker, start: int) -> tuple[list[int], bool]:
    """Return the vertices along a walker's way, and whether that goes on beyond them."""
    way, here = [start], (walker.x, walker.y)
    for there in _points_ahead(walker):
        if there is None:
            return way, True
        count = math.ceil(math.dist(here, there) / roadmap.spacing * _SAMPLES_PER_EDGE)
        for step in range(1, count + 1):
            share = step / count
            x, y = (a + (b - a) * share for a, b in zip(here, there, strict=True))
            vertex = roadmap.nearest((x, y))
            if vertex is not None:
                way.append(vertex)
            elif math.dist(roadmap.points[way[-1]], (x, y)) > 2 * roadmap.spacing:
                return way, True
        here = there
    return way, False


def _points_ahead(walker: Walker) -> Iterator[Point | None]:
    """Yield the points that it has yet to walk through, and then None if it takes a link there."""
    if walker.route.points is not None:
        for index in range(walker.cursor, len(walker.route.points)):
            yield walker.route.points[index]
            if index in walker.route.hops:
                yield None
        return
    floor, node, following = walker.floor, walker.cell, walker.goal.following
    while (node := following(node)) > 0:
        yield floor.node_x(node), floor.node_y(node)
    if node < 0:
        yield None
