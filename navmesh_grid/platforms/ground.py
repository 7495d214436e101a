"""Questions about the ground that a body can stand on: a random place, and how far it runs."""

from __future__ import annotations

import math

from navmesh_grid.floor_plans.area import PointRequest
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.field import Field
from navmesh_grid.platforms import ways
from navmesh_grid.platforms.graph import PlatformGraph

_TRIES_PER_STRETCH = 16
_LEAST_TRIES = 1024
_TOE = 0.01  # The ground is tested this many pixels behind the front of the hit box.
_FINE = 0.05  # Pixels: how exactly a drop is found.


def random_place(graph: PlatformGraph, request: PointRequest) -> Point | None:
    """Pick a position at which the body stands, evenly along the ground. Lifts do not count."""
    level, locus, reach = graph.level, request.locus, None
    stretches = [
        (spot, graph.spots.at(spot.after) if spot.after >= 0 else spot)
        for spot in graph.spots.between(locus.left, locus.right)
        if spot.kind == platforms.GROUND and locus.may_hold(spot.x, spot.y, 2 * level.spacing)
    ]
    if request.near is not None and stretches:
        if (start := graph.finder.landing(*request.near, 0.0, 0.0)) < 0:
            return None
        reach = ways.field_from(graph, start, backward=False)
        stretches = [each for each in stretches if ways.covers(reach, each[0].index)]
    widest = max((b.x - a.x for a, b in stretches), default=0.0)
    for _ in range(max(_TRIES_PER_STRETCH * len(stretches), _LEAST_TRIES) if stretches else 0):
        a, b = stretches[int(request.random() * len(stretches))]
        x = a.x + request.random() * widest
        if x > b.x:
            continue
        place = x, a.y
        if a.y != b.y and graph.finder.beneath(x, max(a.y, b.y)) >= 0:
            place = graph.finder.x, graph.finder.y
        is_seen = request.hidden and level.is_clear(locus.x, locus.y, *place)
        if locus.holds(*place) and not is_seen:
            return place
    return None


def run_end(graph: PlatformGraph, start: Point, sense: int, most: float) -> Point:
    """Return where a walk to the left or right must end, before a drop or a saw's track."""
    index = graph.finder.landing(*start, 0.0, 0.0)
    here = graph.finder.x, graph.finder.y
    if index < 0 or graph.spots.at(index).kind != platforms.GROUND:
        return start
    spot, limit, places = graph.spots.at(index), sense * start[0] + most, [here]
    while sense * places[-1][0] < limit:
        if sense * spot.x > sense * places[-1][0]:
            if _is_on_track(graph, spot.x, spot.y) and not _is_on_track(graph, *places[-1]):
                break
            places.append((spot.x, spot.y))
        elif (index := spot.after if sense > 0 else spot.before) >= 0:
            spot = graph.spots.at(index)
        else:
            places = _short_of_drop(graph, places, sense)
            break
    if len(places) > 1 and sense * places[-1][0] > limit:
        return sense * limit, max(places[-1][1], places[-2][1])
    return places[-1]


def _is_on_track(graph: PlatformGraph, x: float, y: float) -> bool:
    return any(saw.may_hit(x, y, x, y) for saw in graph.level.saws)


def _short_of_drop(graph: PlatformGraph, places: list[Point], sense: int) -> list[Point]:
    """Cut a walk short where the front of the body leaves the ground, if that is near its end."""
    level, (last_x, y) = graph.level, places[-1]
    front = level.body.right - _TOE if sense > 0 else level.body.left + _TOE
    sole = y + level.body.bottom

    def is_over_ground(x: float) -> bool:
        ends = x + front, sole + level.speed, x + front, sole - level.speed
        return level.crosses(platforms.FLOORS, *ends)

    firm, over = last_x - sense * level.width, last_x
    if is_over_ground(over):  # Spots may be farther apart than the body is wide.
        firm, over = last_x, last_x + sense * level.spacing
    if is_over_ground(over) or not is_over_ground(firm):
        return places
    while abs(over - firm) > _FINE:
        middle = (firm + over) / 2
        firm, over = (middle, over) if is_over_ground(middle) else (firm, middle)
    before = [place for place in places if sense * place[0] < sense * firm]
    return [*before, (firm, max(y, before[-1][1]))] if before else places[:1]


def nearest_of(graph: PlatformGraph, starts: list[int], points: list[Point]) -> list[int | None]:
    """For each of some spots, return the index of the point that is quickest to get to."""
    field, owners = Field(graph.spots, True), dict[int, int]()
    for index, point in enumerate(points):
        if (spot := graph.finder.landing(*point, 0.0, 0.0)) >= 0:
            rival = points[owners.setdefault(spot, index)]
            place = graph.spots.at(spot).x, graph.spots.at(spot).y
            owners[spot] = (
                index if math.dist(place, point) < math.dist(place, rival) else owners[spot]
            )
            field.seed(spot, 0.0)
    found: list[int | None] = []
    for spot in starts:
        is_reached = ways.covers(field, spot)
        while is_reached and field.next_to(spot) >= 0:
            spot = field.next_to(spot)
        found.append(owners[spot] if is_reached else None)
    return found
