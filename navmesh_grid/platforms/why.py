"""Why a platformer's body cannot get from one place to another."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Any

from navmesh_grid.explanations.explanation import (
    HAS_A_WAY,
    Explanation,
    Reason,
    sprite_label,
    written,
)
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.field import Field
from navmesh_grid.platforms import ways
from navmesh_grid.platforms.graph import PlatformGraph

_AS_HIGH = 1.0  # In world units.


def explain_way(graph: PlatformGraph, start: Point, goal: Point) -> Explanation:
    """Explain the way between two points, with at most one search from each."""
    source, target = graph.finder.landing(*start, 0.0, 0.0), graph.finder.beneath(*goal)
    found = _explain(graph, (start, goal), source, target)
    return found if found is HAS_A_WAY else replace(found, goal=goal)


def _explain(
    graph: PlatformGraph, ends: tuple[Point, Point], source: int, target: int
) -> Explanation:
    (start, goal), level = ends, graph.level
    if in_wall := _in_wall(graph, start, "start", source) or _in_wall(graph, goal, "goal", target):
        return in_wall
    if source < 0:
        sentence = (
            f"There is nowhere safe to stand beneath the start {written(start, level.width)}."
        )
        return Explanation(Reason.CUT_OFF, sentence, start)
    reach = ways.field_from(graph, source, backward=False)
    if target >= 0 and ways.covers(reach, target):
        return HAS_A_WAY
    reach.advance(ways.ALL_SPOTS, math.inf)
    nearest = graph.spots.at(reach.nearest_to(*goal))
    point = nearest.x, nearest.y
    nearest_is = f"The nearest that it can get is {written(point, level.width)}."
    if target < 0:
        sentence = f"The goal is over a pit or a hazard, or where it does not fit. {nearest_is}"
        return Explanation(Reason.CUT_OFF, sentence, point)
    cause, sprite = _what_is_ahead(graph, point, goal)
    if ways.covers(back := ways.field_from(graph, target, backward=False), source):
        found = _one_way(graph, reach, back, source)
        # The way back may be a long way round, and say little about what bars the direct way.
        direct = f" {nearest_is} {cause}" * (sprite is not None)
        return replace(found, sentence=found.sentence + direct)
    return Explanation(Reason.CUT_OFF, f"There is no way. {nearest_is} {cause}", point, sprite)


def _what_is_ahead(graph: PlatformGraph, point: Point, goal: Point) -> tuple[str, Any]:
    """Return a sentence on what a body meets if it walks on towards a goal, and that sprite."""
    (x, y), level = point, graph.level
    ahead, y = x + math.copysign(2 * level.spacing, goal[0] - x), y + _AS_HIGH
    jump = f"A jump is at most {level.rise:.0f} px high and {level.jump_length:.0f} long."
    jump = jump if level.jump else "It cannot jump."
    met = [
        each
        for each in level.near(ahead, y)
        if each.kind & (platforms.WALL | platforms.HAZARD)
        and each.left < ahead < each.right
        and each.bottom < y < each.top
    ]
    if not met or abs(goal[0] - x) < level.spacing:
        return jump + f" Its max_fall is {level.max_fall:g}." * (level.max_fall < math.inf), None
    tile = min(met, key=lambda each: each.bottom)
    label = sprite_label(sprite := graph.sprite_of(tile))
    if tile.kind == platforms.HAZARD:
        return f"Ahead of it is a hazard, {label}. {jump}", sprite
    if (headroom := tile.bottom + level.height - point[1]) > _AS_HIGH:
        gap = f"leaves a gap {headroom:.0f} px high, and the body needs {level.height:.0f}"
        return f"Ahead of it, {label} {gap}.", sprite
    return f"Ahead of it is a wall, {label}. {jump}", sprite


def _in_wall(graph: PlatformGraph, point: Point, which: str, spot: int) -> Explanation | None:
    """Explain a point in a wall or off the level. A point just inside a wall still has a spot."""
    if spot >= 0:
        return None
    reason, place = Reason(f"{which}_in_wall"), written(point, graph.level.width)
    if (wall := graph.wall_at(point)) is not None:
        return Explanation(
            reason, f"The {which} {place} is inside {sprite_label(wall)}.", point, wall
        )
    level, column = graph.level, graph.level.column_of(point[0])
    if point[1] < level.bottom or not min(level.columns) <= column <= max(level.columns):
        return Explanation(reason, f"The {which} {place} is off the level.", point)
    return None


def _one_way(graph: PlatformGraph, reach: Field, back: Field, source: int) -> Explanation:
    """Blame the last place on the way back that the body cannot reach from the start."""
    landing = source
    while reach.cost(back.next_to(landing)) < math.inf:
        landing = back.next_to(landing)
    ledge, below, level = (
        graph.spots.at(back.next_to(landing)),
        graph.spots.at(landing),
        graph.level,
    )
    point = (ledge.x, ledge.y) if ledge.kind != platforms.RIDE else (ledge.lift.x, ledge.lift.y)
    height = (ledge.y - below.y) * (platforms.RIDE not in (ledge.kind, below.kind))
    if height > _AS_HIGH:
        cause = f"which is {height:.0f} px up. A jump is at most {level.rise:.0f} px high"
    elif -height > level.max_fall:
        cause = f"which is {-height:.0f} px down. Its max_fall is {level.max_fall:g}"
    else:
        cause = "though it could come back from there"
    sentence = f"It cannot get to the ground at {written(point, level.width)}, {cause}."
    return Explanation(Reason.ONE_WAY, sentence, point)
