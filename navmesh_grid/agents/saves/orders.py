"""Each order as saved data, and back."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from navmesh_grid.agents.orders.approach import Approach, ApproachBody
from navmesh_grid.agents.orders.chase import Chase
from navmesh_grid.agents.orders.flee import Flee
from navmesh_grid.agents.orders.follow import Follow
from navmesh_grid.agents.orders.march import March
from navmesh_grid.agents.orders.move_to import MoveTo
from navmesh_grid.agents.orders.order import Order
from navmesh_grid.agents.orders.patrol import Patrol
from navmesh_grid.agents.orders.walk import Walk
from navmesh_grid.agents.orders.wander import Wander
from navmesh_grid.agents.saves.record import Record
from navmesh_grid.geometry import Point
from navmesh_grid.navigator import Navigator
from navmesh_grid.path import Path
from navmesh_grid.queries.sight.vision import as_see_through

_FARTHEST_CELL = 2**31 - 1
_KINDS = ("move_to", "approach", "chase", "follow", "flee", "patrol", "wander", "walk", "march")


def write_order(
    order: Order, name_of: Callable[[Any], str], has_name: Callable[[Any], bool]
) -> dict[str, Any]:
    match order:
        case MoveTo():
            return {"kind": "move_to", "point": list(order.point), "within": order.within}
        case Approach() | ApproachBody():
            # A sprite that has no name, such as a chest, is saved as the outline that it now has.
            body = order.body if isinstance(order, ApproachBody) and has_name(order.body) else None
            return {
                "kind": "approach",
                "body": None if body is None else name_of(body),
                "outline": [_lists(part) for part in order.outline] if body is None else None,
                "within": order.within,
            }
        case Chase():
            return {
                "kind": "chase",
                "body": name_of(order.body),
                "stop_distance": order.stop_distance,
                "keep_away": order.keep_away,
                "see_through": list(order.see_through),
            }
        case Follow():
            return {"kind": "follow", "body": name_of(order.body), "distance": order.distance}
        case Flee():
            return {
                "kind": "flee",
                "body": name_of(order.body),
                "safe_distance": order.safe_distance,
            }
        case Patrol():
            stops = [_stop(stop) for stop in order.stops]
            return {"kind": "patrol", "stops": stops, "once": order.once, "index": order.index}
        case Wander():
            return {
                "kind": "wander",
                "center": order.center and list(order.center),
                "radius": order.radius,
                "pauses": list(order.pauses),
                "seed": order.seed,
                "home": order.home and list(order.home),
                "draw": order.draw,
                "stop": order.stop and _stop(order.stop),
            }
        case Walk(path=path):
            return {
                "kind": "walk",
                "points": _lists(path.points),
                "point_links": list(path.point_links),
                "cells": path.array.tolist(),
                "links": list(path.links),
                "cost": path.cost,
                "reached": path.reached,
                "index": order.index,
            }
    assert isinstance(order, March)
    return {
        "kind": "march",
        "point": list(order.point),
        "size": order.size,
        "stages": _lists(order.stages),
        "offset": list(order.offset),
        "place": list(order.place),
        "index": order.index,
    }


def read_order(saved: Record, nav: Navigator, body_named: Callable[[str], Any]) -> Order:
    match saved.word("kind", _KINDS):
        case "move_to":
            return MoveTo(saved.point("point"), saved.number("within"))
        case "approach" if saved.has("body"):
            return ApproachBody(body_named(saved.text("body")), saved.number("within"))
        case "approach":
            parts = saved.items("outline", 1)
            outline = tuple(parts.points(index, 1) for index in range(len(parts)))
            return Approach(outline, saved.number("within"))
        case "chase":
            names = saved.items("see_through")
            clear = as_see_through(nav.grid.internals, list(map(names.text, range(len(names)))))
            least = saved.number("keep_away")
            stop = saved.number("stop_distance", least)
            return Chase(body_named(saved.text("body")), stop, least, clear)
        case "follow":
            distance = saved.number("distance") if saved.has("distance") else None
            return Follow(body_named(saved.text("body")), distance)
        case "flee":
            return Flee(body_named(saved.text("body")), saved.number("safe_distance"))
        case "patrol":
            listed = saved.items("stops", 1)
            stops = tuple(_read_stop(listed.record(index)) for index in range(len(listed)))
            return Patrol(stops, saved.flag("once"), saved.whole("index", 0, len(stops) - 1))
        case "wander":
            return _read_wander(saved)
        case "walk":
            path = _read_path(saved, nav)
            return Walk(path, saved.whole("index", 0, len(path.points) - 1))
    stages = saved.points("stages")
    place, index = saved.point("place"), saved.whole("index", 0, len(stages))
    return March(
        saved.point("point"), saved.whole("size", 1), stages, saved.point("offset"), place, index
    )


def write_seconds(seconds: float) -> float | None:
    """JSON has no infinity."""
    return None if seconds == math.inf else seconds


def _lists(points: Iterable[Point]) -> list[list[float]]:
    return [[float(x), float(y)] for x, y in points]


def _stop(stop: tuple[Point, float]) -> dict[str, Any]:
    return {"point": list(stop[0]), "pause": write_seconds(stop[1])}


def _read_stop(saved: Record) -> tuple[Point, float]:
    return saved.point("point"), saved.seconds("pause")


def _read_wander(saved: Record) -> Wander:
    pauses = saved.items("pauses", 2)
    return Wander(
        saved.point("center") if saved.has("center") else None,
        saved.number("radius"),
        (pauses.number(0), pauses.number(1, pauses.number(0))),
        saved.whole("seed") if saved.has("seed") else None,
        saved.point("home") if saved.has("home") else None,
        saved.whole("draw"),
        _read_stop(saved.record("stop")) if saved.has("stop") else None,
    )


def _read_path(saved: Record, nav: Navigator) -> Path:
    def hops(key: str, count: int) -> tuple[int, ...]:
        listed = saved.items(key)
        return tuple(listed.whole(index, 0, count - 2) for index in range(len(listed)))

    points, listed = saved.points("points", 1), saved.items("cells", 1)
    pairs = [listed.items(index, 2) for index in range(len(listed))]
    cells = [
        [pair.whole(axis, -_FARTHEST_CELL, _FARTHEST_CELL) for axis in (0, 1)] for pair in pairs
    ]
    packed, cost = np.array(cells, np.int32).tobytes(), saved.number("cost", 0, math.inf)
    path = Path(nav.geometry, packed, cost, hops("links", len(cells)), 0, saved.flag("reached"))
    return path.with_points(points, hops("point_links", len(points)), cost, smoothed=True)
