"""Plans a group's march: one route for all, and a place for each at its end."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.agents.backends.ground.ground_agent import GroundAgent
from navmesh_grid.agents.orders.march import March
from navmesh_grid.agents.orders.move_to import MoveTo
from navmesh_grid.agents.orders.order import Order
from navmesh_grid.floor_plans.body_path import BodyPath
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.locomotion.targets.slots import Slot, Slots

_STAGE = 3.0  # In tiles: the longest stretch between two stages.
_SPREAD = 3.0  # In tiles, plus 1 per agent. An agent farther from the group joins at its middle.
_WINDING = 1.5  # How much longer than the straight line the walk from the middle to a place may be.
# How many points to try round an unusable place, and then, for each agent, round the middle.
_TRIES = 40
_ALL_GROUPS = -1  # A formation keeps its shape, even if its members pass through one another.
_APART = 0.98  # Two places must be this share of their agents' summed radii apart.
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def is_marching(agents: list[GroundAgent], everyone: Iterable[GroundAgent], point: Point) -> bool:
    """Tell whether some agents are all that is left of a group that was sent to a point."""
    first = agents[0].member.order
    if not isinstance(first, March) or first.point != point:
        return False
    orders = ((agent, agent.member.order) for agent in everyone)
    fellows = {
        agent for agent, each in orders if isinstance(each, March) and each.company == first.company
    }
    return fellows == set(agents)


def plan_march(agents: list[GroundAgent], point: Point) -> list[Order]:
    """Return each agent's order. If the point cannot be reached, each goes as near as it can."""
    places = np.array([agent.member.adapter.feet() for agent in agents])
    tile = agents[0].binding.plan.tile
    apart = np.hypot(*(places - np.median(places, axis=0)).T)
    together = apart <= max((_SPREAD + len(agents)) * tile, apart.min())
    middle = places[together].mean(axis=0)
    shape = _shape_of_march(agents)
    shape = (places - middle) * together[:, None] if shape is None else shape
    offsets = [(x, y) for x, y in shape.tolist()]
    nearest = int(np.hypot(*(places - middle).T).argmin())
    lead, start = agents[nearest], (float(middle[0]), float(middle[1]))
    own: Point = lead.member.adapter.feet()
    # Their middle may lie in a wall or a hazard that is between them.
    start = start if lead.binding.step_to(own, start, lead.shape) else own
    found = lead.binding.path_now(start, point, lead.shape)
    if found is None or not found.path.reached:
        return [MoveTo(point)] * len(agents)
    stages, ends = tuple(_stages(found, tile))[:-1], _ends(agents, offsets, point)
    return [
        March(point, len(agents), stages, offset, end)
        for offset, end in zip(offsets, ends, strict=True)
    ]


def _shape_of_march(agents: list[GroundAgent]) -> NDArray[np.float64] | None:
    """Return the agents' offsets if they are all in one march, even if they have since strayed."""
    marches = [agent.member.order for agent in agents if isinstance(agent.member.order, March)]
    if len(marches) < len(agents) or any(each.company != marches[0].company for each in marches):
        return None
    offsets = np.array([march.offset for march in marches])
    return offsets if len(agents) == marches[0].size else offsets - offsets.mean(axis=0)


def _stages(request: BodyPath, tile: float) -> Iterator[Point]:
    """Yield points along a route. A link is one stage, and so is a way out of a wall."""
    for index, ((x, y), (to_x, to_y)) in enumerate(itertools.pairwise(request.path.points)):
        is_one_stage = index < request.escapes or index in request.path.point_links
        length = 0.0 if is_one_stage else math.hypot(to_x - x, to_y - y)
        count = max(math.ceil(length / (_STAGE * tile)), 1)
        for step in range(1, count + 1):
            yield x + (to_x - x) * step / count, y + (to_y - y) * step / count


def _ends(agents: list[GroundAgent], offsets: list[Point], point: Point) -> list[Point]:
    """Give each agent its place in the shape if that will do, and the rest a place nearby.

    If most of the shape does not fit, the agents gather round the point instead.
    """
    wishes = [(point[0] + dx, point[1] + dy) for dx, dy in offsets]
    radii = [agent.pose.radius for agent in agents]
    slots, ends = Slots(), dict[int, Point]()
    reach = max(math.hypot(*offset) for offset in offsets) + 2 * math.hypot(*radii)
    for is_second_try in (False, True):
        if is_second_try and 2 * len(ends) <= len(agents):
            return [point] * len(agents)
        for binding in dict.fromkeys(agent.binding for agent in agents):
            middle = binding.plan.nearest_fit(point, binding.plan.largest)
            if middle is None:
                continue
            is_near = binding.short_walk(
                binding.floor.locate(*middle), _WINDING * reach + binding.plan.tile
            )
            # Each agent goes on along this spiral from where the last one stopped.
            outward = _spiral(point, min(radii), _TRIES * len(agents))
            for index, agent in enumerate(agents):
                if agent.binding is binding and index not in ends:
                    tries = _spiral(wishes[index], radii[index], _TRIES if is_second_try else 1)
                    tries = itertools.chain(tries, outward) if is_second_try else tries
                    fits = filter(None, (_fit(agent, each, is_near) for each in tries))
                    if place := next((at for at in fits if _claim(slots, at, radii[index])), None):
                        ends[index] = place
    return [ends.get(index, point) for index in range(len(agents))]


def _claim(slots: Slots, point: Point, radius: float) -> bool:
    """Add a slot if there is room for it, and tell whether there was."""
    near: list[Slot] = []
    slots.gather(*point, radius, _ALL_GROUPS, near)
    is_free = all(math.dist(point, (at.x, at.y)) >= _APART * (radius + at.radius) for at in near)
    if is_free:
        slots.add(Slot(*point, radius))
    return is_free


def _fit(agent: GroundAgent, point: Point, is_near: Callable[[int], bool]) -> Point | None:
    floor, node = agent.binding.floor, agent.binding.floor.locate(*point)
    if not is_near(node) or not floor.fit(*point, agent.binding.wary(agent.shape, node)):
        return None
    return floor.fit_x, floor.fit_y


def _spiral(center: Point, radius: float, count: int) -> Iterator[Point]:
    """Yield points that cover the ground evenly, about a radius apart, from a centre outward."""
    for index in range(count):
        distance, angle = radius * math.sqrt(index), index * _GOLDEN_ANGLE
        yield center[0] + distance * math.cos(angle), center[1] + distance * math.sin(angle)
