"""How far an agent has yet to walk."""

from __future__ import annotations

import math
from typing import Any

from navmesh_grid.agents.backends.ground.ground_agent import GroundAgent
from navmesh_grid.agents.backends.ground.mover import Mover
from navmesh_grid.agents.orders.order import Locate
from navmesh_grid.agents.states import AgentState, Phase
from navmesh_grid.geometry import Point
from navmesh_grid.path import length_from


def distance_left(agent: GroundAgent, mover: Mover[Any], is_queued: bool, locate: Locate) -> float:
    """Measure an agent's route. If it has none, or that is in doubt, ask its navigator for one."""
    member, order, pose = agent.member, agent.member.order, agent.pose
    if order is None or member.state in (AgentState.ARRIVED, AgentState.IDLE):
        return 0.0
    if member.state is AgentState.NO_PATH:
        return math.inf
    group, leg = agent.group, member.leg
    if is_queued or not (group and leg and member.phase is Phase.UNDER_WAY and pose.is_walking()):
        point = order.destination(locate)
        if point is None:
            return math.inf
        return _estimate(agent, point, order.ends_beside) + order.beyond()
    if place := pose.place_ahead():
        return max(pose.remaining(), _span(agent, agent.position, place)) + math.dist(
            place, group.point
        )
    if agent.path is None:
        via = mover.aim_of(pose)
        rest, end = _down_field(agent, via)
    else:
        points, passed = agent.path.points, min(pose.cursor, len(agent.path.points) - 1)
        via, rest, end = points[passed], length_from(agent.path, passed), points[-1]
        if passed < len(points) - 1:
            rest += _span(agent, *points[-2:]) - math.dist(*points[-2:])
    if agent.reaches and not group.target.fleeing:
        rest += _span(agent, end, group.point)  # A way may end at a node, or where a body was.
    elif not (group.target.fleeing or group.target.holds(end)):
        return math.inf
    return _span(agent, agent.position, via) + rest + order.beyond() * leg.ends_holding


def _span(agent: GroundAgent, a: Point, b: Point) -> float:
    """Return the walk between two points with nothing in the way, which may be along the axes."""
    options = agent.member.options
    if options.nav.diagonals != "never" or options.walks_at_any_angle:
        return math.dist(a, b)
    geometry = agent.binding.geometry
    (u, v), (to_u, to_v) = geometry.to_lattice(*a), geometry.to_lattice(*b)
    return float(
        abs(to_u - u) * math.hypot(*geometry.u_axis) + abs(to_v - v) * math.hypot(*geometry.v_axis)
    )


def _down_field(agent: GroundAgent, start: Point) -> tuple[float, Point]:
    """Return the length of a field's path from node to node, and the end of that path."""
    plan, goal, field = agent.binding.plan, agent.goal, agent.field
    node = plan.floor.locate(*start)
    if goal is None or field is None or node < 0:
        return 0.0, start
    lengths, following, unknown, at = goal.lengths, goal.following, [], node
    while at not in lengths and following(at):
        unknown.append(at)
        at = max(following(at), ~following(at))
    length, end = lengths.setdefault(at, (0.0, plan.node_point(at)))
    for before in reversed(unknown):
        is_hop = following(before) < 0
        length += 0.0 if is_hop else math.dist(plan.node_point(before), plan.node_point(at))
        lengths[before], at = (length, end), before
    return math.dist(start, plan.node_point(node)) + length, end


def _estimate(agent: GroundAgent, point: Point, ends_beside: bool) -> float:
    """If a disc fits in the cells, its route is no longer than a path through the cells."""
    nav, radius = agent.member.options.nav, agent.pose.radius
    fits = radius <= nav.size * nav.geometry.room
    path = nav.find_world_path(agent.position, point, closest=ends_beside) if fits else None
    if path is None and not agent.binding.plan.is_cellular:
        path = nav.find_world_path(agent.position, point, closest=ends_beside, radius=radius)
    return math.inf if path is None else length_from(path, 0) + math.dist(path.points[-1], point)
