"""Why a top-down agent has no way, or waits for the game."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from navmesh_grid.agents.backends.ground.ground_agent import GroundAgent
from navmesh_grid.agents.backends.why import waiting_for_body
from navmesh_grid.agents.member import Member, MetBarrier
from navmesh_grid.agents.orders.order import BodyOrder, Leg
from navmesh_grid.agents.orders.walk import Walk
from navmesh_grid.agents.roster import Roster
from navmesh_grid.agents.states import Phase
from navmesh_grid.explanations.culprits import Origin, origin_of_barrier
from navmesh_grid.explanations.diagnosis import diagnose, explain_blame
from navmesh_grid.explanations.explanation import HAS_A_WAY, Explanation, Reason, written
from navmesh_grid.explanations.inspector import Blame, Inspector, Role
from navmesh_grid.explanations.tracing import LoneMap, Maps, Site
from navmesh_grid.floor_plans.body_queries import BodySize
from navmesh_grid.geometry import Point
from navmesh_grid.phrases import quote
from navmesh_grid.strict import internals


def why_at_barrier(member: Member, met: MetBarrier) -> Explanation:
    nav, cell = member.options.nav, met.cell
    fence = Origin(f"the fence before cell {cell}")
    origin = fence if met.is_fence else origin_of_barrier(internals(nav.grid), cell)
    text = "It waits at {place}, in front of {wall}, because on_obstacle did not let it through."
    blame, maps = Blame(nav.grid.center_of(cell), (origin,)), LoneMap(internals(nav))
    name = member.options.map or ""
    return explain_blame(maps, name, Reason.WAITING_AT_OBSTACLE, text, blame)


def why_no_way(agent: GroundAgent, roster: Roster, is_outdated: bool) -> Explanation:
    """Diagnose with the agent's navigator, so that the crowd's own plans do not change.

    Args:
        is_outdated: The planner has not looked at the agent since an edit. Only the first goal is
            then tested, because a way to it may have just opened.
    """
    member, options, order = agent.member, agent.member.options, agent.member.order
    assert order is not None
    here, there = options.map or "", roster.map_of_order(member) or ""
    maps: Maps = LoneMap(internals(options.nav))
    if options.maps is not None and (order.may_take_doors or here != there):
        maps = internals(options.maps)
    if here != there and (options.maps is None or there not in options.maps.maps):
        sentence = f"It is on map {quote(here)}, and its order is about map {quote(there)}. "
        return Explanation(Reason.CUT_OFF, sentence + "It needs a MapSetNavigator that has both.")
    body, start = BodySize(member.build, options.tile_locked), Site(here, agent.position)
    if here == there and isinstance(order, Walk):
        return _why_not_along(order, maps, body, agent, is_outdated)
    for point, role in _goals_of(agent, roster, maps.inspector(there), body):
        if (found := diagnose(maps, body, start, Site(there, point), role)) is not HAS_A_WAY:
            return found
        if is_outdated:
            break
    is_fleeing = member.leg is not None and member.leg.target.fleeing
    return (is_fleeing and waiting_for_body(roster, member)) or HAS_A_WAY


def _goals_of(
    agent: GroundAgent, roster: Roster, inspector: Inspector, body: BodySize
) -> Iterator[tuple[Point, Role]]:
    """Yield the points that an agent must get to, the least demanding first."""
    member, leg = agent.member, agent.member.leg
    assert member.order is not None
    if leg is not None and leg.ends_holding:  # It only leads to a door.
        leg = None
    if leg is not None and leg.target.fleeing:
        yield agent.position, Role.GOAL
        return
    target = leg and (agent.group or leg).target
    point = _point_of(agent, leg, roster)
    if point is None:  # Anywhere on the map will do.
        point = inspector.open_point_near(body, inspector.layers.geometry.zero)
        yield point or inspector.layers.geometry.zero, Role.GOAL
        return
    reach = math.inf if member.order.ends_beside or (target and target.is_shut) else 0.0
    reach = max(reach, (leg and leg.distances and leg.distances.farthest) or 0.0)
    if target and target.ends:
        yield min(target.ends.values(), key=lambda side: math.dist(side, agent.position)), Role.GOAL
        return
    if reach and inspector.wall_at(body, point):
        beside = inspector.open_point_near(body, point)
        if beside and math.dist(beside, point) <= reach:
            yield beside, Role.GOAL
    yield point, Role.GOAL
    if target and target.is_pursued:
        yield point, Role.TOUCHED


def _point_of(agent: GroundAgent, leg: Leg | None, roster: Roster) -> Point | None:
    """Return the point that the middle of an agent's disc is going to."""
    member = agent.member
    assert member.order is not None
    if leg is not None and agent.group is not None and member.phase is not Phase.PAUSED:
        return agent.group.point
    point = (leg and leg.target.point) or member.order.rough_destination(roster.feet_of)
    if point is None or isinstance(member.order, BodyOrder) or (leg and leg.is_for_disc):
        return point
    return point[0] + member.offset[0], point[1] + member.offset[1]


def _why_not_along(
    order: Walk, maps: Maps, body: BodySize, agent: GroundAgent, is_outdated: bool
) -> Explanation:
    """Explain why an agent cannot go on along a path that the game gave it."""
    (dx, dy), name, path = agent.member.offset, agent.member.options.map or "", order.path
    points = [(x + dx, y + dy) for x, y in path.points]
    end: dict[str, Any] = {"goal": points[-1], "goal_map": name or None}
    stretches = itertools.islice(
        enumerate(itertools.pairwise(points)), max(order.index - 1, 0), None
    )
    for index, stretch in stretches:
        if index not in path.point_links and (
            blame := maps.inspector(name).barrier_on(body, *stretch)
        ):
            text = "The path that it was given is cut at {place} by {wall}."
            return replace(explain_blame(maps, name, Reason.CUT_OFF, text, blame), **end)
    found = diagnose(maps, body, Site(name, agent.position), Site(name, points[-1]))
    if found is not HAS_A_WAY or is_outdated:
        return found
    place = written(agent.position, agent.binding.plan.tile)
    sentence = f"It cannot go on from {place} along its given path, though there is a way round."
    return Explanation(Reason.CUT_OFF, sentence, agent.position, map=name or None, **end)
