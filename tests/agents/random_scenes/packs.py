"""Whether those who chase or approach one thing have a reason to wait.

The manual: "Those for whom there is no room stand behind the rest, still `MOVING`, until a place
is free."
"""

import math

import numpy as np
import shapely

from .arrival import reach, sees
from .floor import NOTHING, SPARE, prepared_union

LANES = 2  # One who waits may leave one lane free for others to walk round, but not two.
TOUCH = 0.1  # In pixels: the width of the band in which a disc just touches what it is after.
RING_FILLED = 2 / 3  # Of the places round a target, since chasers do not space themselves evenly.


def middle_of(role):
    """Return the middle of what an agent is after, once that has stopped."""
    return role.target.route[-1] if role.target else role.thing.centroid.coords[0]


def behind_the_rest(arrived, others, middle, places, radii, floor):
    """Return those of `others` from whom a chain of the pack leads to one that has `arrived`.

    Two are linked if the gap between them is less than LANES of the larger. For two who see the
    `middle`, that is the gap between the rows in which they stand round it.
    """
    chain, others = list(arrived), np.array(others, int)
    rows = np.hypot(*(places - middle).T)
    in_sight = sees(middle, places, floor, NOTHING)
    for link in chain:
        apart = np.hypot(*(places[others] - places[link]).T)
        apart = np.where(in_sight[others] & in_sight[link], rows[others] - rows[link], apart)
        gaps = apart - radii[others] - radii[link]
        is_near = gaps < LANES * 2 * (np.maximum(radii[others], radii[link]) + SPARE)
        chain += others[is_near].tolist()
        others = others[~is_near]
    return set(chain) - set(arrived)


def has_free_place(index, role, places, radii, floor):
    """Tell whether an agent could walk to a place in range, with room to spare all the way.

    The arrays hold the agents and then the avoided bodies.
    """
    clearance = role.radius + SPARE
    others = [i for i in range(len(places)) if i != index]
    taken = shapely.buffer(shapely.points(places[others]), radii[others] + clearance)
    middle = middle_of(role)
    if role.target:
        in_range = shapely.Point(middle).buffer(
            reach(role) + SPARE * bool(role.target.radius) + TOUCH
        )
        in_range -= shapely.Point(middle).buffer(role.options.get("keep_away", 0))
    else:
        in_range = role.thing.buffer(role.radius + role.options["within"] + TOUCH)
        in_range -= role.thing.buffer(role.radius)
    free = floor.within_reach(places[index], role.radius, NOTHING, prepared_union(taken)) & in_range
    return sees(middle, shapely.get_coordinates(free.segmentize(1)), floor, NOTHING).any()


def places_round(chasers, floor):
    """Return how many of one target's chasers are sure of a place within reach of it."""
    centre = np.array(chasers[0].target.route[-1])
    radius, ring = max(each.radius for each in chasers), min(map(reach, chasers))
    angles = np.linspace(0, math.tau, 36, endpoint=False)
    spots = centre + ring * np.column_stack([np.cos(angles), np.sin(angles)])
    sight = shapely.linestrings([[centre, spot] for spot in spots])
    fits = shapely.contains_xy(floor.space(radius + SPARE), *spots.T)
    share = np.mean(fits & ~shapely.intersects(floor.solid, sight))
    return max(1, int(RING_FILLED * share * math.pi / math.asin(min(1, radius / ring))))
