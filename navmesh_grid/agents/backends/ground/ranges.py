"""Makes the `Range` for an agent's leg, from the leg's distances and the sizes of the bodies."""

from __future__ import annotations

import math
from functools import partial

from navmesh_grid.agents.backends.ground.ground_agent import GroundAgent
from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.agents.hit_boxes import disc_box
from navmesh_grid.agents.orders.order import Distances
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.targets.goal import Goal
from navmesh_grid.kernels.locomotion.targets.hit_box import HitBox
from navmesh_grid.kernels.locomotion.targets.range import Range

# For a companion.
_USUAL_GAP = 1.0  # In tiles: the gap to the leader if no distance is given.
_CLEAR = 1.1  # Times the distance at which the two could touch. Any nearer is in the leader's way.
_BEYOND_CLEAR = 1.15  # A companion stops this many times farther off, to stay out of the way.
_ARCHER_LEEWAY = 0.99  # In tiles. With a whole tile, two cells in a row would be in range.
_BEYOND_TOUCH = 1.2  # The least stopping distance, as a multiple of `_corner_to_corner`.


def range_for(agent: GroundAgent, distances: Distances, goal: Goal) -> Range:
    adapter, binding, radius = agent.member.adapter, agent.binding, agent.pose.radius
    (kind, farthest, nearest, see_through), is_on_tiles = distances, binding.footprint.is_exclusive
    anchor = adapter.anchor_x, adapter.anchor_y
    if kind in (codes.ZONE, codes.FLEE) or is_on_tiles:
        own = disc_box(agent.position, anchor, radius)
    elif kind == codes.CHASE and goal.body.extent == 0:  # There is nothing to touch.
        own = disc_box(agent.position, anchor, 0.0)
    else:
        own = adapter.measure()
    reach = Range(kind, goal, own, radius, binding.plan.tile)
    reach.farthest, reach.nearest = farthest or 0.0, nearest
    reach.is_rigid, reach.is_on_tiles = agent.pose.is_rigid, is_on_tiles
    if adapter.driver is not None:
        reach.driven_box = adapter.measure()
    if kind == codes.CHASE and not is_on_tiles:
        reach.widest_gap = 0.0
    elif kind == codes.CHASE and 0 < nearest == farthest:  # No cell may be at just that distance.
        reach.farthest += _ARCHER_LEEWAY * binding.plan.tile
    elif kind == codes.APPROACH:
        reach.farthest, reach.widest_gap = 0.0, reach.farthest
        reach.clearance = binding.footprint.clearance(radius, agent.shape)
    elif kind == codes.FOLLOW:
        _keep_company(reach, adapter.measure(), goal.body, farthest, agent)
    # The agent may since have been given a navigator whose grid lacks some of the names.
    clear = [name for name in see_through if name in binding.layers.ids]
    reach.sensor = agent.pose.sensor
    if clear:
        reach.sees_across = partial(binding.vision.is_truly_clear, see_through=tuple(clear))
    if clear or (binding.plan.is_cellular and binding.size > 1):
        reach.sees = partial(_sees, binding, clear)
    return reach


def _sees(binding: NavBinding, clear: list[str], start: Point, end: Point) -> bool:
    return binding.plan.sees(start, end) or (
        bool(clear) and binding.vision.is_truly_clear(start, end, tuple(clear))
    )


def _keep_company(
    reach: Range, own: HitBox, leader: HitBox, distance: float | None, agent: GroundAgent
) -> None:
    """A companion keeps the distance that it was given, unless that would be in the way."""
    contact = _contact_of(own, agent.pose.radius) + _contact_of(leader, leader.hulls[0].radius)
    apart = math.hypot(own.anchor_x - leader.anchor_x, own.anchor_y - leader.anchor_y)
    clear = contact * _CLEAR
    if distance is None:
        distance = (
            max(contact + _USUAL_GAP * agent.binding.plan.tile, clear * _BEYOND_CLEAR) + apart
        )
    reach.farthest, reach.path_width = distance, clear
    reach.nearest = clear if distance >= clear * _BEYOND_CLEAR else 0.0
    if agent.binding.footprint.is_exclusive:
        if distance < contact + _USUAL_GAP * agent.binding.plan.tile:
            reach.nearest = 0.0  # No cell may lie between that and so short a distance.
        return  # Their cells keep the two apart.
    if own.bounds is None or leader.bounds is None:
        reach.farthest = max(distance, contact + apart)
    else:
        reach.farthest = max(distance, _BEYOND_TOUCH * _corner_to_corner(own, leader))


def _contact_of(box: HitBox, radius: float) -> float:
    """Return how far from its middle a body may touch another, as a box does with its corner."""
    hull = box.bounds
    if hull is None:
        return radius
    return max(math.hypot(hull.right - hull.left, hull.top - hull.bottom) / 2, radius)


def _corner_to_corner(own: HitBox, leader: HitBox) -> float:
    """Return the greatest distance between two bodies' positions at which their boxes touch."""
    ours, theirs = own.bounds, leader.bounds
    dx, dy = own.anchor_x - leader.anchor_x, own.anchor_y - leader.anchor_y
    across = max(theirs.right - ours.left - dx, ours.right - theirs.left + dx)
    return math.hypot(across, max(theirs.top - ours.bottom - dy, ours.top - theirs.bottom + dy))
