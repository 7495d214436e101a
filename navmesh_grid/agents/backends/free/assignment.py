"""Gives each body in a jam a vertex of its own to start from."""

from __future__ import annotations

import itertools
import math
import random

from navmesh_grid.agents.backends.free.roadmap import Roadmap
from navmesh_grid.agents.deadlock.jam import outward
from navmesh_grid.kernels.locomotion.free.walker import Walker

_SWAP_ROUNDS = 8
_BLUR = 0.5  # In the roadmap's spacing.
_LOOKS_AT = 24  # How many vertices round a body are measured along the roadmap.


def assign(roadmap: Roadmap, nearest: dict[Walker, int], attempt: int) -> dict[Walker, int] | None:
    """Return a different vertex for each body, as near as can be, or None if there are too few.

    Bodies move or swap vertices while that lowers the sum of the squared distances, so that no two
    cross. Each later attempt blurs the distances anew, in case the bodies could not get there.
    """
    points, holders = roadmap.points, dict[int, Walker]()

    is_wedged = attempt > 0
    distances = {each: _distances(roadmap, each, at, is_wedged) for each, at in nearest.items()}
    _keep_from_threats(roadmap, distances)
    chance, blur = random.Random(attempt), _BLUR * roadmap.spacing * (attempt > 0)
    for each in distances.values():
        each |= {vertex: distance + blur * chance.random() for vertex, distance in each.items()}

    def strain(walker: Walker, vertex: int) -> float:
        beyond = _LOOKS_AT * roadmap.spacing + math.dist((walker.x, walker.y), points[vertex])
        return distances[walker].get(vertex, beyond) ** 2

    for walker in sorted(nearest, key=lambda each: strain(each, nearest[each])):
        walks = outward(roadmap.neighbours, nearest[walker])
        walk = next((walk for walk in walks if walk[-1] not in holders), None)
        if walk is None:
            return None
        for later, earlier in itertools.pairwise(reversed(walk)):
            holders[later] = holders[earlier]
        holders[walk[0]] = walker
    for _ in range(_SWAP_ROUNDS):
        before = holders.copy()
        for a in before:
            for b in distances[holders[a]] if a in holders else ():
                first, second = holders[a], holders.get(b)
                gain = strain(first, a) - strain(first, b)
                if gain + (strain(second, b) - strain(second, a) if second else 0.0) > 0:
                    del holders[a]
                    holders.update({a: second, b: first} if second else {b: first})
                    break
        if holders == before:
            break
    return {walker: vertex for vertex, walker in holders.items()}


def _distances(roadmap: Roadmap, walker: Walker, nearest: int, is_wedged: bool) -> dict[int, float]:
    """Return how far a body must walk to the vertices near it. A straight line would cut bends.

    A body that `is_wedged` may have no room to slide round a corner.
    """
    here, points, shape = (walker.x, walker.y), roadmap.points, walker.shape if is_wedged else None
    distances = {}
    for walk in itertools.islice(outward(roadmap.neighbours, nearest), _LOOKS_AT):
        if len(walk) == 1 or (len(walk) == 2 and roadmap.is_clear(here, points[walk[-1]], shape)):
            distances[walk[-1]] = math.dist(here, points[walk[-1]])
        else:
            before, vertex = walk[-2:]
            distances[vertex] = distances[before] + math.dist(points[before], points[vertex])
    return distances


def _keep_from_threats(roadmap: Roadmap, distances: dict[Walker, dict[int, float]]) -> None:
    """Keep a fleer from starting nearer its threat, and others from passing it to start there."""
    for walker, own in distances.items():
        if walker.goal is None or not walker.goal.fleeing:
            continue
        threat = walker.goal.x, walker.goal.y
        least = min(walker.goal.berth, math.dist((walker.x, walker.y), threat))
        for vertex, distance in list(own.items()):
            if math.dist(roadmap.points[vertex], threat) < least:
                for each in distances.values():
                    if each.get(vertex, -math.inf) >= distance:
                        del each[vertex]
