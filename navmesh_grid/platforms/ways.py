"""The way down a field as a `Path`, and which *prizes*, such as coins, a body can touch."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterable

from navmesh_grid.geometry import Geometry, Point
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.field import Field
from navmesh_grid.kernels.platforms.piece import LevelTile
from navmesh_grid.kernels.platforms.spots import Move
from navmesh_grid.kernels.platforms.trail import Trail
from navmesh_grid.path import Path, with_points
from navmesh_grid.platforms.graph import PlatformGraph
from navmesh_grid.platforms.lift_moves import halted, rider_on

ALL_SPOTS = 1 << 30
SLICE = 128
"""How many spots a search settles before it checks whether to go on."""


def field_to(graph: PlatformGraph, goal: Point) -> Field:
    """Begin the field that leads to the place beneath a point. With no place, it has no seed."""
    field, spot = Field(graph.spots, True), graph.finder.beneath(*goal)
    if spot >= 0:
        field.seed(spot, 0.0)
        field.end_x, field.end_y = graph.finder.x, graph.finder.y
    return field


def field_from(graph: PlatformGraph, spot: int, backward: bool) -> Field:
    field = Field(graph.spots, backward)
    field.seed(spot, 0.0)
    return field


def covers(field: Field, spot: int) -> bool:
    """Search for as long as it takes to tell whether a field has a way for a spot."""
    while spot >= 0 and field.cost(spot) == math.inf and not field.is_done:
        field.advance(SLICE, math.inf)
    return field.cost(spot) < math.inf


def path_between(graph: PlatformGraph, start: Point, goal: Point) -> Path | None:
    field, spot = field_to(graph, goal), graph.finder.landing(*start, 0.0, 0.0)
    if not covers(field, spot):
        return None
    return path_down(graph, field, spot, [start, (graph.finder.x, graph.finder.y)])


def trail_down(graph: PlatformGraph, field: Field, spot: int, start: list[Point]) -> Trail:
    """Return the way from some points that lead to a spot's chain, down a field that covers it."""

    def trace(move: Move) -> list[Point]:
        with halted(graph.level, {}):
            return graph.surveyor.trace(move)

    trail = Trail(start)
    trail.descend(field, spot, trace)
    return trail


def path_down(graph: PlatformGraph, field: Field, spot: int, start: list[Point]) -> Path:
    """Like `trail_down`, but return a path. Its cells are squares as wide as the spots' spacing."""
    trail, size, cost = trail_down(graph, field, spot, start), graph.level.spacing, field.cost(spot)
    path = Path(_squares(size), trail.squares(size), cost, (), len(field.settled), field.reaches)
    return with_points(path, tuple(trail.points), (), cost, True)


@functools.lru_cache
def _squares(size: float) -> Geometry:
    return Geometry.orthogonal(1, 1, (size, size), (0.0, -size))


def is_touched(graph: PlatformGraph, reach: Field, prize: LevelTile) -> bool:
    """Tell whether a safe move from any of the spots that a field has settled touches a tile."""
    near = graph.spots.tried_in(prize.left, prize.bottom, prize.right, prize.top)
    spots = [graph.spots.at(index) for index in near if reach.cost(index) < math.inf]
    spots.sort(key=lambda spot: math.dist((spot.x, spot.y), (prize.x, prize.y)))
    graph.level.add(prize)
    is_met = any(any(_tries(graph, spot.index)) for spot in spots)
    graph.level.remove(prize)
    return is_met


def _tries(graph: PlatformGraph, index: int) -> Iterable[bool]:
    spot = graph.spots.at(index)
    places = (
        [{}]
        if spot.kind != platforms.RIDE
        else [{spot.lift: at} for at in graph.stations()[spot.lift]]
    )
    for place in places:
        with halted(graph.level, place):
            x, y = rider_on(spot.lift) if place else (spot.x, spot.y)
            is_safe = not graph.level.sense(x, y) & (platforms.WALL | platforms.HAZARD)
            is_safe = is_safe and (not place or spot.lift.ride_at(x) == index)
            is_met = is_safe and graph.surveyor.meets_prize(spot, x, y)
        yield is_met
