"""The planner's jobs: finding one agent a way, and bringing one group's fields up to date."""

from __future__ import annotations

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from navmesh_grid.agents.goal_group import Destination, GoalGroup
from navmesh_grid.agents.movers.mover import Mover
from navmesh_grid.agents.states import AgentState, Phase
from navmesh_grid.agents.trip import Trip
from navmesh_grid.path import Path
from navmesh_grid.queries.jobs import Answer, Job
from navmesh_grid.queries.pathfinder import SLICE

Work = Generator[float, None, Answer]
"""Yields what each piece of it is reckoned to take, in seconds, and returns the answer."""

_SECONDS_PER_CELL = 15e-6 / 256
SECONDS_PER_PATH = 100e-6  # To fit a path to its ends, smooth it and hand it over.


@dataclass(slots=True)
class Way:
    """An agent's way to a destination of a group: a path or, with none, the destination's field.

    With neither there is nowhere to go.
    """

    trip: Trip
    group: GoalGroup
    destination: Destination
    path: Path | None


def find_way(trip: Trip, forced: bool, mover: Mover[Any]) -> Work[Way | None]:
    """Return a new way, or None if the old will do. Unless `forced`, any that is clear will."""
    group, member, pose = trip.group, trip.member, trip.member.link.pose
    if group is None:
        return None
    resting = member.phase is Phase.AT_END and not mover.is_walking(pose)
    if resting and member.state is AgentState.ARRIVED:
        return None
    if not forced and trip.destination is group.main and mover.is_route_clear(pose):
        return None
    if not trip.binding.is_open(pose.cell):
        return (yield from _own_path(trip, group))
    shares = group.shares
    nearest = group.nearest_cells(pose.cell) if resting or shares else []
    if resting and trip.destination is not None and trip.destination.cell in nearest:
        return None
    if not shares:
        return (yield from _own_path(trip, group))
    destination = group.stand_in(nearest[0]) if nearest else group.main
    if destination.field is None:
        yield from _fill(group, destination)
    if trip.group is not group or destination.field is None:
        return None
    return Way(trip, group, destination, None)


def refresh(group: GoalGroup) -> Work[None]:
    for destination in (group.main, *group.stand_ins.values()):
        if destination.field is not None:
            yield from _fill(group, destination)
    group.stirred |= group.target.fleeing  # Those who were cornered may now have a way out.


def _own_path(trip: Trip, group: GoalGroup) -> Work[Way | None]:
    """The path is used even if a new order has come meanwhile, as one may in every frame."""
    binding, fleeing = trip.binding, group.target.fleeing
    while True:
        start = trip.position
        goal = (binding.open_point_near(start) or start) if fleeing else group.point
        path = yield from _while_wanted(binding.path(start, goal), lambda: trip.group is not None)
        if trip.group is None:
            return None
        if path is None:
            return Way(trip, group, Destination(trip.position, -1), None)
        if trip.position == start or binding.is_open(trip.member.link.pose.cell):
            break
        yield SECONDS_PER_PATH  # It is now in a wall, and only a path from there leads out.
    if trip.member.any_angle:
        path = binding.smooth(path)
    if path.reached and not fleeing:
        return Way(trip, group, group.main, path)
    return Way(trip, group, group.stand_in(binding.cell_at(path.points[-1])), path)


def _fill(group: GoalGroup, destination: Destination) -> Work[None]:
    if destination.cell < 0:
        return
    job = group.target.field(group.binding, destination.cell)
    field = yield from _while_wanted(job, lambda: bool(group.members))
    if field is not None:
        destination.goal.set_field(field.arrays)
        destination.field = field


def _while_wanted(job: Job[Answer], is_wanted: Callable[[], bool]) -> Work[Answer | None]:
    with closing(job):
        try:
            while is_wanted():
                next(job)
                yield SLICE * _SECONDS_PER_CELL
        except StopIteration as finished:
            return finished.value  # type: ignore[no-any-return]
    return None
