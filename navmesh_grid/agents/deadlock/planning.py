"""Makes the joint plan for a jam: single moves that can be made one after another.

`Lacam` plans for bodies that each take one vertex of the same graph, and `shuffle` for any others.
Either would find a plan whenever there is one, but both are cut short after a count of tries. They
go by that count, and not by the clock, so that a replay gives the same plan.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Generator
from typing import NamedTuple

from navmesh_grid.agents.deadlock.jam import Jam, JammedPose, outward
from navmesh_grid.agents.deadlock.shuffle import Mobile, shuffle
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.mapf.lacam import Lacam

Move = tuple[JammedPose, int]
"""A body, and the vertex that it goes to."""

_MOVES_PER_FRAME = 4000  # Successors tried, times the bodies in each.
_SUCCESSORS_PER_SEARCH = 3000
_ENOUGH_PLANS = 3  # The shortest of these is taken.
_WASTEFUL = 6  # A wasteful plan has over this many times the moves that the bodies need alone.
_OPEN_GROUND = 2.5  # The mean number of a vertex's neighbours. In corridors it is about 2.


class Ending(NamedTuple):
    """Where a body's part in a plan ends, and the vertices by which it would go there alone.

    At an *exit* the body walks on, and so leaves the vertex free for others.
    """

    vertex: int
    is_exit: bool
    route: list[int]


def endings(jam: Jam[JammedPose]) -> dict[JammedPose, Ending]:
    """Resting bodies go home. The others go as far along their routes as there is room.

    Bodies that gather at one point need not pass one another, so each stops behind the one before.
    """
    bound = [b for b in jam.starts if b.mode == codes.WALKING and b.wait_reason != codes.FOR_SLOT]
    routes = {body: ([jam.home(body)], False) for body in jam.starts if body not in bound}
    routes |= sorted(((b, jam.route_ahead(b)) for b in bound), key=lambda each: len(each[1][0]))
    holders: dict[int, JammedPose] = {}
    ends = {}
    for body, (route, is_exit) in routes.items():
        vertex = route[-1]
        if not is_exit:
            fellows = (i for i, at in enumerate(route) if _stops_behind(body, holders.get(at)))
            route = route[: next(fellows, len(route)) or 1]
            around = (walk[-1] for walk in outward(jam.graph_for(body), route[-1]))
            choices = itertools.chain(reversed(route), around)
            free = (each for each in choices if holders.keys().isdisjoint(jam.covers(body, each)))
            vertex = next(free, jam.starts[body])
            holders |= dict.fromkeys(jam.covers(body, vertex), body)
        ends[body] = Ending(vertex, is_exit, route)
    return {body: ends[body] for body in jam.starts}


def _stops_behind(body: JammedPose, other: JammedPose | None) -> bool:
    return other is not None and body.gathers_with(other) and not other.stops_short_of(body)


def plan(
    jam: Jam[JammedPose], ends: dict[JammedPose, Ending], searches: int
) -> Generator[None, None, list[Move[JammedPose]] | None]:
    """Return the moves that take every body to its end, or None. It yields between frames."""
    is_one_graph = len({id(jam.graph_for(body)) for body in ends}) == 1
    if is_one_graph and all(len(jam.covers(*start)) == 1 for start in jam.starts.items()):
        return (yield from _by_lacam(jam, ends, searches))
    bodies, mobiles = list(ends), []
    for body, end in ends.items():
        graph, start = jam.graph_for(body), jam.starts[body]
        covers = {at: jam.covers(body, at) for at in graph.keys() - _bans(jam, body, end)}
        goal = next(walk[-1] for walk in outward(graph, end.vertex) if walk[-1] in covers)
        mobiles.append(Mobile(start, goal, end.is_exit and goal == end.vertex, graph, covers))
    steps = yield from shuffle(mobiles, searches)
    return None if steps is None else [(bodies[index], vertex) for index, vertex in steps]


def is_wasteful(
    jam: Jam[JammedPose], ends: dict[JammedPose, Ending], moves: list[Move[JammedPose]]
) -> bool:
    """Tell whether a plan is a long shuffle on open ground, where a wider area gives a short one.

    In corridors a long plan may be the only one.
    """
    graph = jam.graph_for(moves[0][0])
    is_open = sum(map(len, graph.values())) > _OPEN_GROUND * len(graph)
    return is_open and len(moves) > _WASTEFUL * sum(len(end.route) for end in ends.values())


def _bans(jam: Jam[JammedPose], body: JammedPose, end: Ending) -> set[int]:
    """Return the vertices on which a body cannot stand, or will not. It can always stay."""
    graph, start, goal = jam.graph_for(body), jam.starts[body], body.goal
    banned = {vertex for vertex in graph if not jam.may_stand(body, vertex)}
    if all(other is body or other.priority < body.priority for other in jam.starts):
        banned |= graph.keys() - {*end.route, end.vertex}  # It makes way for nobody.
    elif goal is not None and goal.fleeing:
        away = {at: math.dist(jam.point(body, at), (goal.x, goal.y)) for at in graph}
        least = min(goal.berth, away[start], away[end.vertex])
        banned |= {vertex for vertex in graph if away[vertex] < least}
    return banned - {start}


def _by_lacam(
    jam: Jam[JammedPose], ends: dict[JammedPose, Ending], searches: int
) -> Generator[None, None, list[Move[JammedPose]] | None]:
    bodies = list(ends)
    graph = jam.graph_for(bodies[0])
    vertices, index_of = list(graph), {vertex: index for index, vertex in enumerate(graph)}
    search = Lacam(
        [[index_of[each] for each in graph[vertex]] for vertex in graph],
        [index_of[jam.starts[body]] for body in bodies],
        [index_of[end.vertex] for end in ends.values()],
        [end.is_exit for end in ends.values()],
        [[index_of[vertex] for vertex in _bans(jam, body, ends[body])] for body in bodies],
    )
    solution = yield from _shortest_solution(search, len(bodies), searches)
    if solution is None:
        return None
    moves = []
    for before, after in itertools.pairwise(solution):
        movers = {at: index for index, at in enumerate(before) if 0 <= after[index] != at}
        while movers:  # Each body moves once the vertex that it wants has been left.
            for at in [each for each, index in movers.items() if after[index] not in movers]:
                index = movers.pop(at)
                moves.append((bodies[index], vertices[after[index]]))
    return _without_idle_loops(moves, jam.starts)


def _shortest_solution(
    search: Lacam, bodies: int, searches: int
) -> Generator[None, None, list[tuple[int, ...]] | None]:
    """Return the shortest of a few plans. Many short depth-first searches beat one long search."""
    solutions, per_frame = [], max(_MOVES_PER_FRAME // bodies, 1)
    for attempt in range(1, searches + 1):
        for _ in range(math.ceil(attempt * _SUCCESSORS_PER_SEARCH / per_frame)):
            if search.advance(per_frame):
                if search.solution is None:
                    return None
                solutions.append(search.solution)
                break
            yield
        if len(solutions) == _ENOUGH_PLANS or (solutions and len(solutions) < attempt):
            break
        search.restart()
    return min(solutions, key=len, default=None)


def _without_idle_loops(
    moves: list[Move[JammedPose]], starts: dict[JammedPose, int]
) -> list[Move[JammedPose]]:
    """Drop each walk that brings a body back to a vertex which nobody has needed meanwhile."""
    kept: dict[int, Move[JammedPose]] = {}
    walks = {body: [-1] for body in starts}  # The numbers of each body's moves that are kept.
    entries = {at: [(body, -1)] for body, at in starts.items()}  # Who came, and in which move.
    for number, (body, vertex) in enumerate(moves):
        if (came := entries.get(vertex)) and came[-1][0] is body:
            while walks[body][-1] != came[-1][1]:
                dropped = walks[body].pop()
                entries[kept.pop(dropped)[1]].remove((body, dropped))
        else:
            kept[number] = body, vertex
            walks[body].append(number)
            entries.setdefault(vertex, []).append((body, number))
    return list(kept.values())
