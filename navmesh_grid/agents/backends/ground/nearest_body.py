"""The planner's job of finding which of some bodies is nearest by route to each of some agents."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

from navmesh_grid.agents.backends.backend import Candidate, Chosen
from navmesh_grid.agents.backends.ground import routing
from navmesh_grid.agents.backends.ground.atlas import Atlas
from navmesh_grid.agents.backends.ground.goal_group import QUORUM
from navmesh_grid.agents.backends.ground.ground_agent import GroundAgent
from navmesh_grid.agents.backends.ground.routing import Work
from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.agents.member import Member
from navmesh_grid.geometry import Cell, Point
from navmesh_grid.path import Path
from navmesh_grid.strict import internals

_SECONDS_PER_PLACE = 2e-6  # What finding the node by a body is reckoned to take.
_SECONDS_PER_ANSWER = 30e-6
_PLACES_PER_SLICE = 64


def find_nearest_bodies(
    members: list[Member],
    candidates: list[Candidate],
    chosen: Chosen,
    agents: Mapping[int, GroundAgent],
    atlas: Atlas,
) -> Work[None]:
    """Do the work of `Backend.find_nearest`. Members may leave, or be refitted, meanwhile."""
    together = defaultdict[tuple[NavBinding, str | None], list[GroundAgent]](list)
    names = {each.map for each in candidates} - {None}
    for member in members:
        if (agent := agents.get(member.number)) is None:
            chosen(member, None)
        elif member.options.maps is not None and names - {member.adapter.map}:
            chosen(member, (yield from _across_maps(agent, candidates, atlas)))
        else:
            together[agent.binding, member.adapter.map].append(agent)
    for (binding, name), group in together.items():
        here = [each for each in candidates if each.map in (name, None)]
        yield from _on_one_map(binding, group, here, chosen)


def _on_one_map(
    binding: NavBinding, group: list[GroundAgent], candidates: list[Candidate], chosen: Chosen
) -> Work[None]:
    by_node = defaultdict[int, list[Candidate]](list)
    for count, candidate in enumerate(candidates, 1):
        by_node[_node_by(binding, candidate.feet)].append(candidate)
        if count % _PLACES_PER_SLICE == 0:
            yield _PLACES_PER_SLICE * _SECONDS_PER_PLACE
    by_node.pop(-1, None)
    listed, field = {id(each.body) for each in candidates}, None
    outsiders = [agent for agent in group if id(agent.member.adapter.body) not in listed]
    if by_node and len(outsiders) >= QUORUM:
        starts = [agent.pose.cell for agent in outsiders]
        field = yield from routing.timed(binding.field(list(by_node), starts))
    for agent in group:
        body, start = agent.member.adapter.body, _node_by(binding, agent.position)
        path: Path | None = None
        if start >= 0 and field and id(body) not in listed and internals(field).covers(start):
            path = internals(field).path_from(start)
        elif start >= 0:
            nodes = [
                at for at, there in by_node.items() if len(there) > 1 or there[0].body is not body
            ]
            path = yield from routing.timed(binding.path_to_nearest(start, nodes))
        there = by_node[binding.floor.graph.lattice.find(path[-1])] if path else []
        chosen(agent.member, next((each.body for each in there if each.body is not body), None))
        yield _SECONDS_PER_ANSWER


def _node_by(binding: NavBinding, point: Point) -> int:
    """Return the open node of a point, or of the nearest place beside it; else -1."""
    floor = binding.floor
    if not floor.is_open(node := floor.locate(*point)):
        place = binding.plan.nearest_fit(point, binding.plan.largest)
        node = -1 if place is None else floor.locate(*place)
    return node if floor.is_open(node) else -1


def _across_maps(agent: GroundAgent, candidates: list[Candidate], atlas: Atlas) -> Work[object]:
    member, here = agent.member, agent.member.adapter.map
    assert member.options.maps is not None and here is not None
    maps, bodies = member.options.maps.maps, defaultdict[str, dict[Cell, object]](dict)
    for body, feet, name in candidates:
        grid = maps.get(name := name or here)
        if grid is not None and body is not member.adapter.body and grid.cell_at(feet) in grid:
            bodies[name].setdefault(grid.cell_at(feet), body)
    if (start := atlas.crossing(member, here).cell_near(agent.position)) is None:
        return None
    goals = {name: list(cells) for name, cells in bodies.items()}
    route = yield from routing.timed(atlas.find_route(member, (here, start), goals))
    yield routing.SECONDS_PER_PATH
    return route and bodies[route.legs[-1][0]][route.legs[-1][1][-1]]
