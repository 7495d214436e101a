"""Whether an agent that says ARRIVED may say so, and how many chasers have room to."""

import math

import numpy as np
import shapely

from .floor import NOTHING, SPARE, TILE, prepared_union
from .script import PACKING

# The manual: "Others may nudge it by a fifth of its radius." The rest allows for rounding.
NUDGE = 0.2 + 1e-6
# The manual: a fleer never runs "through the body". A way out keeps this far from the threat, or
# else comes no nearer than the fleer already is.
THREAT_BERTH = 1.5 * TILE
BESIDE = 1  # Two bodies are beside each other if the gap is under so many radii of the larger.
CLOSE = 1.5 * TILE  # Nobody who is this near the middle of a group is a straggler.


def sees(point, others, floor, doors):
    """Tell, for each of some points, whether nothing solid lies between it and `point`."""
    others = np.reshape(others, (-1, 2))
    lines = shapely.linestrings(np.stack([others, np.broadcast_to(point, others.shape)], axis=1))
    return ~(shapely.intersects(floor.solid, lines) | shapely.intersects(doors, lines))


def doors_clear_of(points, doors):
    """Return the doors that are on none of some points. A door on a point does not hide it."""
    parts = shapely.get_parts(doors)
    return prepared_union(parts[~shapely.intersects(parts, shapely.MultiPoint(points))])


def at_goal(role, at, floor, doors):
    """Tell whether it is on its goal, or as near as walls and shut doors let its disc be."""
    away = math.dist(at, role.goal) - NUDGE * role.radius
    if away <= max(role.shortfall, role.options.get("within", 0)):
        return True
    goal = shapely.Point(role.goal)
    if not doors.dwithin(goal, 2 * (role.radius + SPARE)):
        return False
    if not sees(role.goal, at, floor, doors).all():
        return False
    nearer = floor.within_reach(at, role.radius, doors) & goal.buffer(away)
    places = shapely.get_coordinates(nearer.segmentize(1))
    return not sees(role.goal, places, floor, doors).any()


def in_settled_group(index, role, fellows, bodies, floor, doors):
    """Tell whether it is in a group round its goal, or beside a body that has taken the goal.

    `fellows` marks the bodies that were sent to the same point. An agent is in their group if it
    is on the ground that those who have come would fill, or if a chain of them leads there.
    """
    places, radii, resting = bodies
    doors = doors_clear_of([role.goal], doors)
    away = np.hypot(*(places - role.goal).T)
    among, before = fellows & sees(role.goal, places, floor, doors), None
    while among.sum() != before:
        before, filled = among.sum(), math.sqrt(np.sum(radii[among] ** 2) / PACKING)
        among &= away <= filled + (1 + NUDGE) * radii
    among &= among.sum() > 1
    if among[index]:
        return True
    on_goal = away <= radii + role.radius + role.shortfall  # These leave its disc no room there.
    on_goal[index] = False
    chain = [index]
    for link in chain:
        gaps = np.hypot(*(places - places[link]).T) - radii - radii[link]
        beside = np.flatnonzero(resting & (gaps < BESIDE * np.maximum(radii, radii[link])))
        beside = beside[sees(places[link], places[beside], floor, doors)]
        if (among | on_goal)[beside].any():
            return True
        chain += [i for i in beside if fellows[i] and i not in chain]
    return False


def is_in_formation(role, place, group, floor):
    """Tell whether a place at the end of a march is one that the manual allows.

    A close group keeps its shape if that fits. Any other group ends no farther from its point
    than it was wide, or than it would reach in single file.
    """
    starts = np.array([each.start for each in group])
    offsets = starts - starts.mean(axis=0)
    wishes, clearance = role.goal + offsets, max(each.radius for each in group) + SPARE
    shape = shapely.MultiPoint([role.goal, *wishes]).convex_hull
    if np.hypot(*offsets.T).max() < CLOSE and floor.space(clearance).covers(shape):
        return math.dist(place, wishes[group.index(role)]) <= NUDGE * role.radius
    width = np.linalg.norm(starts[:, None] - starts, axis=2).max()
    return math.dist(place, role.goal) <= width + sum(2 * each.radius for each in group)


def is_beside(role, at, floor, doors):
    """Tell whether it is in reach of its thing, or touches a wall or a door that covers that."""
    point, touch = shapely.Point(at), (1 + NUDGE) * role.radius
    if role.thing.distance(point) <= role.options["within"] + touch:
        return True
    closed = floor.solid | doors
    under = [tile for tile in floor.tiles.values() if tile.intersects(role.thing & closed)]
    return any((tile & closed).dwithin(point, touch) for tile in under)


def reaches_over_a_wall(role, at, floor):
    """Tell whether walls hide every part of its thing from it."""
    outline = shapely.get_coordinates(role.thing.segmentize(1))
    return not (role.thing.covers(shapely.Point(at)) or sees(at, outline, floor, NOTHING).any())


def reach(role):
    return max(
        role.options.get("stop_distance", role.options.get("distance")),
        role.radius + role.target.radius,
    )


def has_caught(role, at, target, floor, doors):
    if math.dist(at, target) > reach(role) + NUDGE * role.radius:
        return False
    return sees(at, target, floor, doors_clear_of([at, target], doors)).all()


def could_back_off(role, at, target, floor, doors):
    """Tell whether an archer is inside `keep_away`, with open ground straight behind it."""
    least, away = role.options.get("keep_away", 0), math.dist(at, target)
    if not 0 < away < least - NUDGE * role.radius:
        return False
    behind = target + np.subtract(at, target) * (least + TILE) / away
    way = shapely.LineString([at, behind])
    return floor.space(role.radius + SPARE).covers(way) and not doors.dwithin(
        way, role.radius + SPARE
    )


def has_fled(role, at, threat, floor, doors):
    """Tell whether it is safe, or the map shows no way to a safe place and so it is cornered."""
    safe, away = role.options["safe_distance"], math.dist(at, threat)
    if away >= safe - NUDGE * role.radius:
        return True
    nearest = max(min(away, THREAT_BERTH), role.radius + role.target.radius) + SPARE
    berth = shapely.Point(threat).buffer(nearest)
    corners = shapely.get_coordinates(floor.within_reach(at, role.radius, doors, berth))
    return not np.any(np.hypot(*(corners - threat).T) >= safe)
