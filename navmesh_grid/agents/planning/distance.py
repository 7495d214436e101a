"""How far an agent has yet to walk."""

from __future__ import annotations

import math
from typing import Any

from navmesh_grid.agents.movers.mover import Mover
from navmesh_grid.agents.orders.order import Locate
from navmesh_grid.agents.planning.trip import Trip
from navmesh_grid.agents.states import AgentState, Phase
from navmesh_grid.path import Path


def distance_left(trip: Trip, mover: Mover[Any], is_queued: bool, locate: Locate) -> float:
    """Measure its way or, if it has none yet or that is in doubt, ask its navigator for one."""
    member, order, pose = trip.member, trip.member.order, trip.member.link.pose
    if order is None or member.state is AgentState.ARRIVED:
        return 0.0
    if member.state is AgentState.NO_PATH:
        return math.inf
    if member.phase is Phase.UNDER_WAY and not is_queued and mover.is_walking(pose):
        assert member.leg is not None
        path, passed = trip.path, pose.cursor
        if path is None:  # One that follows a field is sure to cut no corner but the next.
            path, passed = trip.down_field(trip.binding.floor.locate(*mover.aim_of(pose)), False), 0
        if path is not None:
            return _along(trip, path, passed) + order.beyond() * member.leg.ends_holding
    point = order.destination(locate)
    if point is None:
        return math.inf
    path = member.options.nav.find_world_path(trip.position, point)
    return math.inf if path is None else path.length_from(0) + order.beyond()


def _along(trip: Trip, path: Path, passed: int) -> float:
    group, end, passed = trip.group, path.points[-1], min(passed, len(path.points) - 1)
    assert group is not None
    if not trip.reaches and not (group.target.fleeing or group.target.holds(end)):
        return math.inf
    walk = math.dist(trip.position, path.points[passed]) + path.length_from(passed)
    # The path may end at a node, or where a body was when it was found.
    return walk + math.dist(end, group.point) * (trip.reaches and not group.target.fleeing)
