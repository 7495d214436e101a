"""The path command, whose route `render` draws too."""

from __future__ import annotations

import argparse
import functools
import textwrap
from typing import Any, NamedTuple

from navmesh_grid import Explanation, InvalidValueError, Path, Route
from navmesh_grid.cli.game import Game, data_of
from navmesh_grid.cli.outcome import Outcome, Status
from navmesh_grid.cli.places import TypedPlace
from navmesh_grid.floor_plans.outline_plan import OutlinePlan
from navmesh_grid.maps.body_crossing import BodyCrossing
from navmesh_grid.maps.crossing import Crossing
from navmesh_grid.maps.routes import find_route
from navmesh_grid.phrases import count
from navmesh_grid.queries.jobs import run
from navmesh_grid.strict import internals

_LINE_LENGTH = 100


class Findings(NamedTuple):
    """A route's path on each map, or the reason why there is no route, and the text to print."""

    legs: list[tuple[str, Path]]
    why: Explanation | None
    outcome: Outcome


def path(arguments: argparse.Namespace) -> Outcome:
    game = Game(arguments.map, arguments)
    if game.across and arguments.closest:
        raise InvalidValueError("--closest is for one map; leave it out for a folder or a world.")
    legs, _, outcome = route_between(game, arguments.start, arguments.goal, arguments.closest)
    steps = [line for name, leg in legs for line in _listed(game, leg, f"{name}: " * bool(name))]
    return outcome._replace(lines=[*outcome.lines, *steps])


def route_between(game: Game, start_text: str, goal_text: str, closest: bool) -> Findings:
    """Find a route between two places as typed, and sum it up."""
    start, goal = game.place(start_text, "start"), game.place(goal_text, "goal")
    legs, data, summary = (_across_maps if game.across else _on_one_map)(game, start, goal, closest)
    if data["reached"]:
        return Findings(legs, None, Outcome(data | {"summary": summary, "why": None}, [summary]))
    why = game.explain(start, goal)
    lines = [summary, str(why), *filter(None, [game.advice(start, goal)])]
    data |= {"summary": f"{summary}. {' '.join(lines[1:])}", "why": data_of(why)}
    return Findings(legs, why, Outcome(data, lines, Status.FAILED))


_Found = tuple[list[tuple[str, Path]], dict[str, Any], str]


def _on_one_map(game: Game, start: TypedPlace, goal: TypedPlace, closest: bool) -> _Found:
    nav = game.navs[""]
    if game.radius is None:
        found = nav.find_path(start.cell, goal.cell, closest=closest)
    else:
        radius = game.body.build.radius
        found = nav.find_world_path(start.point, goal.point, closest=closest, radius=radius)
    data = {"start": start.cell, "goal": goal.cell, "reached": bool(found and found.reached)}
    if found is None:
        data |= {"cost": None, "cells": [], "points": [], "links": []}
        return [], data, f"no path from {start} to {goal}"
    end = f"{goal}" if found.reached else f"{found.cells[-1]}, the closest to {goal}"
    steps = count(len(found if game.radius is None else found.points) - 1, "step")
    return (
        [("", found)],
        data | _data_of_leg(found),
        f"{start} to {end}: cost {found.cost:g}, {steps}",
    )


def _across_maps(game: Game, start: TypedPlace, goal: TypedPlace, closest: bool) -> _Found:
    assert game.across is not None
    if game.radius is None:
        route = game.across.find_route(start[:2], goal[:2])
    else:
        route = _route_of_body(game, start, goal)
    legs = list(route.legs) if route else []
    data = {
        "start": start[:2],
        "goal": goal[:2],
        "reached": bool(route),
        "cost": route and route.cost,
    }
    data["legs"] = [{"map": name, **_data_of_leg(leg)} for name, leg in legs]
    if route is None:
        return [], data, f"no path from {start} to {goal}"
    return legs, data, f"{start} to {goal}: cost {route.cost:g}, {count(len(route.links), 'door')}"


def _route_of_body(game: Game, start: TypedPlace, goal: TypedPlace) -> Route | None:
    """Choose the doors as an agent does, and then find the body's path from door to door."""
    assert game.across is not None
    navigators, doors = internals(game.across), internals(game.across.maps)

    @functools.cache
    def crossing_of(name: str) -> Crossing:
        plan = game.maps.inspector(name).plan_of(game.body)
        crossing: Crossing
        if isinstance(plan, OutlinePlan):
            crossing = BodyCrossing(name, game.navs[name], doors, plan)
        else:
            crossing = navigators.crossing(name)
        crossing.catch_up()
        return crossing

    first, last = (crossing_of(end.map).cell_near(end.point) for end in (start, goal))
    route = first and last and run(find_route(crossing_of, (start.map, first), {goal.map: [last]}))
    if not route:
        return None
    legs, cost = [], route.cost
    for index, (name, rough) in enumerate(route.legs):
        entry = rough.points[0] if index else start.point
        end = goal.point if index + 1 == len(route.legs) else rough.points[-1]
        if (
            leg := game.navs[name].find_world_path(entry, end, radius=game.body.build.radius)
        ) is None:
            return None
        legs.append((name, leg))
        cost += leg.cost - rough.cost
    return Route(cost, tuple(legs), route.links)


def _data_of_leg(leg: Path) -> dict[str, Any]:
    return {"cost": leg.cost, "cells": leg.cells, "points": leg.points, "links": leg.links}


def _listed(game: Game, leg: Path, heading: str) -> list[str]:
    """List a path's cells or, for a body with a radius, the world points at which it turns."""
    places, links = (leg.cells, leg.links) if game.radius is None else (leg.points, leg.point_links)
    steps = [
        f"{'=> ' * (i - 1 in links)}{round(x, 1):.10g},{round(y, 1):.10g}"
        for i, (x, y) in enumerate(places)
    ]
    return textwrap.wrap(heading + " ".join(steps), _LINE_LENGTH, break_on_hyphens=False)
