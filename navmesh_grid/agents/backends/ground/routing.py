"""The planner's jobs: finding one agent's route, and bringing one group's fields up to date."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Generator
from contextlib import closing
from enum import IntEnum
from typing import Any

from navmesh_grid.agents.backends.ground.goal_group import GoalGroup
from navmesh_grid.agents.backends.ground.ground_agent import GroundAgent
from navmesh_grid.agents.backends.ground.mover import Mover, MoveRequest
from navmesh_grid.agents.states import AgentState, Phase
from navmesh_grid.floor_plans.clearance_map import ClearanceMap
from navmesh_grid.floor_plans.detours import delay_along
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.locomotion.targets.goal import Goal
from navmesh_grid.path import Path, with_points
from navmesh_grid.queries.jobs import Answer, Job
from navmesh_grid.queries.searcher import SLICE
from navmesh_grid.strict import internals

Work = Generator[float, None, Answer]
"""A job that yields the estimated seconds of each slice, and returns the answer."""

# Estimates of how long work takes. A deterministic crowd uses these instead of the clock.
SECONDS_PER_PATH = 100e-6  # To fit a path to its ends, pull it taut and hand it over.
_SECONDS_PER_CHECK = 6e-6  # To measure what is left of a path.
_SECONDS_PER_NODE = 60e-9  # To search one node.
_SECONDS_PER_SAMPLE = 1e-6  # To work out a node's clearances again.
_SAMPLES_PER_SLICE = 700
_SECONDS_PER_DELAY = 10e-6  # To weigh one body that is in the way.

_CLEARLY_CHEAPER = 0.95  # A new way is taken only if it costs under this share of the old way.
_WORTH_A_DETOUR = 0.3  # The seconds that a detour must save, so that agents do not keep switching.


class Need(IntEnum):
    """Why an agent is in the planner's queue. A higher need includes the lower needs."""

    CHECK = 0
    """The map has changed: it needs a new way if its own is cut or has got costlier."""
    COMPARE = 1
    """A cheaper way may have opened."""
    REPLAN = 2


def seconds_per_path(agent: GroundAgent) -> float:
    return SECONDS_PER_PATH * agent.binding.effort


def seconds_to_check(agent: GroundAgent, need: Need) -> float:
    """Return the estimated time to check that an agent's own path is still good."""
    if need is Need.REPLAN or agent.path is None:
        return 0.0
    return (SECONDS_PER_PATH if need is Need.COMPARE else _SECONDS_PER_CHECK) * agent.binding.effort


def find_route(agent: GroundAgent, need: Need, mover: Mover[Any]) -> Work[MoveRequest | None]:
    """Return a new route, or None if the old one will do."""
    group, member, pose = agent.group, agent.member, agent.pose
    if group is None:
        return None
    resting = member.phase is Phase.AT_END and not pose.is_walking()
    if resting and member.state is AgentState.ARRIVED:
        return None
    place = mover.hidden_place(pose)
    # A slot round a fallback goal is useless once a way to the target itself has opened.
    if place and (agent.goal is group.goal or group.nearest_nodes(pose.cell)):
        return (yield from _path_to_place(agent, group, place, mover))
    keeps = need is not Need.REPLAN and agent.goal is group.goal
    keeps = keeps and mover.cost_ahead(pose) < math.inf
    if keeps and need is Need.CHECK:
        return None
    if keeps or not agent.binding.floor.is_open(pose.cell):
        request = yield from _own_path(agent, group, mover)
        if keeps and request is not None and request.path is not None:
            cost = request.path.cost * agent.binding.geometry.stride
            return request if cost < _CLEARLY_CHEAPER * mover.cost_ahead(pose) else None
        return request
    shares = group.shares
    nearest = group.nearest_nodes(pose.cell) if resting or shares else []
    if resting and agent.goal is not None and agent.goal.node in nearest:
        return None
    if resting and agent.goal is group.goal and not nearest and need is not Need.REPLAN:
        return None  # It is as near as it fits, and that is not near enough.
    if not shares or (agent.has_detoured and not nearest):
        request = yield from _own_path(agent, group, mover)
        stays = resting and request is not None and request.is_strict and not agent.reaches
        return None if stays and request and request.goal is agent.goal else request
    goal = group.fallback(nearest[0]) if nearest else group.goal
    if goal.field is not None and not internals(goal.field).covers(pose.cell):
        group.strays += 1
    if goal.field is None or group.has_outgrown(goal):
        yield from _fill(group, goal)
    if agent.group is not group or goal.field is None:
        return None
    if not internals(goal.field).covers(pose.cell):
        return (yield from _own_path(agent, group, mover))
    return MoveRequest(agent, group, goal, None)


def find_detour(agent: GroundAgent, mover: Mover[Any]) -> Work[MoveRequest | None]:
    """Return a route round the bodies that hold an agent up, if that is clearly quicker."""
    group = agent.group
    if group is None or not group.target.takes_detours or agent.goal is not group.goal:
        return None
    return (yield from _quicker_than(agent.route_points(), agent, group, mover))


def refresh(group: GoalGroup, need: Need) -> Work[None]:
    """Make a group's fields again, if it was queued for that and not just to look at an edit."""
    if need is not Need.REPLAN:
        return
    for goal in (group.goal, *group.fallbacks.values()):
        if goal.field is not None:
            yield from _fill(group, goal)
    group.needs_review |= group.target.fleeing  # Those who were cornered may now have a way out.


def repair(clearance_map: ClearanceMap) -> Work[None]:
    for count in clearance_map.repair(_SAMPLES_PER_SLICE):
        yield count * _SECONDS_PER_SAMPLE


def _own_path(agent: GroundAgent, group: GoalGroup, mover: Mover[Any]) -> Work[MoveRequest | None]:
    """Find an agent's own path. A new order does not cancel this, as games give one each frame."""
    binding, pose, fleeing = agent.binding, agent.pose, group.target.fleeing
    any_angle = agent.member.options.walks_at_any_angle
    while True:
        here = agent.position
        start = mover.path_start(pose)
        taken = () if binding.floor.is_open(pose.cell) else mover.immovables(pose)
        end = group.point
        if fleeing:
            end = (binding.plan.way_out(start, agent.shape, taken) or [start])[-1]
        job = group.target.path(binding, (start, end), agent.shape, any_angle, taken)
        found = yield from _while_wanted(job, lambda: agent.group is not None)
        if agent.group is None or (agent.group is not group and group.target.body is not None):
            return None
        if found is None:
            return MoveRequest(agent, group, Goal(*agent.position, -1, False), None)
        if agent.position == here or binding.floor.is_open(pose.cell):
            break
        yield SECONDS_PER_PATH  # It is now in a wall, and only a path from there leads out.
    path = found.path if start == here else _from(here, found.path)
    if not path.reached or fleeing or group.target.is_shut:
        goal = group.fallback(binding.floor.locate(*path.points[-1]))
        return MoveRequest(agent, group, goal, path, found.escapes, is_strict=found.is_strict)
    if agent.has_detoured and not found.escapes:
        request = yield from _quicker_than(path.points, agent, group, mover)
        if request is not None or agent.group is None:
            return request
    return MoveRequest(agent, group, group.goal, path, found.escapes, is_strict=found.is_strict)


def _path_to_place(
    agent: GroundAgent, group: GoalGroup, place: Point, mover: Mover[Any]
) -> Work[MoveRequest | None]:
    """Return a route to a slot that walls hide. If there is none, the agent gives up the slot."""
    pose, any_angle = agent.pose, agent.member.options.walks_at_any_angle
    job = agent.binding.path(agent.position, place, agent.shape, any_angle, ())
    found = yield from _while_wanted(job, lambda: agent.group is group)
    if agent.group is not group or pose.place_ahead() != place:
        return None
    if found is None or not found.path.reached or found.path.point_links:
        mover.give_up_place(pose)
        return None
    return MoveRequest(agent, group, pose.goal, found.path, found.escapes)


def _from(point: Point, path: Path) -> Path:
    """Make a path start at a point that lies just before its start, or on its first step."""
    points = path.points
    turns_back = len(points) > 1 and 0 not in path.point_links
    turns_back = turns_back and math.dist(point, points[1]) < math.dist(*points[:2])
    if turns_back:
        return with_points(path, (point, *points[1:]), path.point_links, path.cost)
    return with_points(path, (point, *points), tuple(i + 1 for i in path.point_links), path.cost)


def _quicker_than(
    points: tuple[Point, ...], agent: GroundAgent, group: GoalGroup, mover: Mover[Any]
) -> Work[MoveRequest | None]:
    """Return a route that beats a line of points, counting the time lost to bodies on each."""
    binding, member = agent.binding, agent.member
    delays, worthwhile = (
        mover.delays(member.adapter.pose),
        _WORTH_A_DETOUR * member.options.top_speed,
    )
    lost = delay_along(points, delays)
    yield _SECONDS_PER_DELAY * len(delays)
    if lost <= worthwhile or agent.group is not group:
        return None
    job = binding.detour(
        agent.position, points[-1], agent.shape, member.options.walks_at_any_angle, delays
    )
    path = yield from _while_wanted(job, lambda: agent.group is group)
    if path is None or agent.group is not group or path.point_links:
        return None
    saved = _length(points) + lost - _length(path.points) - delay_along(path.points, delays)
    detour = MoveRequest(agent, group, group.goal, path, is_detour=True, is_strict=True)
    return detour if saved > worthwhile else None


def _length(points: tuple[Point, ...]) -> float:
    return sum(itertools.starmap(math.dist, itertools.pairwise(points)))


def _fill(group: GoalGroup, goal: Goal) -> Work[None]:
    if goal.node < 0 and not group.target.fleeing:
        return
    group.fled_from, group.strays = group.point, 0
    job = group.target.field(group.binding, goal.node, group.point, group.nodes_bound_for(goal))
    field = yield from _while_wanted(job, lambda: bool(group.members))
    if field is not None:
        goal.set_field(field, internals(field).descent, internals(field).hopeless)


def timed(job: Job[Answer]) -> Work[Answer | None]:
    """Run a job to its end, yielding the estimated time of each slice."""
    return _while_wanted(job, lambda: True)


def _while_wanted(job: Job[Answer], is_wanted: Callable[[], bool]) -> Work[Answer | None]:
    with closing(job):
        try:
            while is_wanted():
                next(job)
                yield SLICE * _SECONDS_PER_NODE
        except StopIteration as finished:
            return finished.value  # type: ignore[no-any-return]
    return None
