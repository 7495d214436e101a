"""Ctrl+C at any line leaves a grid and its navigators whole."""

import math

import numpy as np
import pytest

from navmesh_grid import COMPILED, NavGrid, Navigator
from tests.interrupting import interrupt, moments
from tests.search.reference import Reference, random_costs

SIDE, MOST = (12, 400) if COMPILED else (7, 25)
START, GOAL = (0, 0), (SIDE - 1, SIDE - 1)
WALL = [(3, y) for y in range(SIDE - 1)]


def edited_world(algorithm):
    """Return a navigator with a warm cache, a request, and edits that it has yet to see."""
    grid = NavGrid(random_costs(np.random.default_rng(1), SIDE, SIDE, [1, 3], walls=0, patch=3))
    gate = grid.add_obstacle([(5, y) for y in range(SIDE)])
    nav = Navigator(grid, algorithm=algorithm)
    assert nav.find_path(START, GOAL) is None
    assert nav.find_path(START, (4, 0))
    request = nav.request_path((0, 1), GOAL)
    gate.remove()
    grid.set_costs(WALL, math.inf)
    grid.add_link((1, 1), (6, 1), cost=7, one_way=True)
    return nav, request


CALLS = {
    "find_path": lambda nav: nav.find_path(START, GOAL),
    "closest": lambda nav: nav.find_world_path((0.5, 0.5), (3.5, 3.5), closest=True),
    "field": lambda nav: nav.flee_field([GOAL]),
    "prepare": Navigator.prepare,
    "update": lambda nav: nav.update(math.inf),
}


@pytest.mark.parametrize("algorithm", ["auto", "alt"])
@pytest.mark.parametrize("name", CALLS)
@pytest.mark.slow
def test_a_navigator_loses_no_edit_and_no_request(name, algorithm):
    def make_action():
        nonlocal nav, request
        nav, request = edited_world(algorithm)
        return lambda: CALLS[name](nav)

    nav = request = None
    lines = moments(make_action, MOST)
    reference = Reference(nav.grid.costs, links=[((1, 1), (6, 1), 7)])
    for line in lines:
        interrupt(make_action(), line)
        nav.update(math.inf)
        reference.check(request.path, (0, 1), GOAL)
        for goal in (GOAL, (4, 0)):
            reference.check(nav.find_path(START, goal), START, goal)


@pytest.mark.parametrize("name", ["set_costs", "add_obstacle", "remove"])
def test_an_edit_is_made_whole_or_not_at_all(name):
    def make_action():
        nonlocal grid, nav, crate
        grid = NavGrid(np.full((4, 5), 2.0))
        nav, crate = Navigator(grid), grid.add_obstacle([(1, 0), (1, 1), (2, 1)])
        nav.find_path((0, 0), (4, 0))
        cells = [(2, y) for y in range(4)]
        return {
            "set_costs": lambda: grid.set_costs(cells, 9, terrain="mud"),
            "add_obstacle": lambda: grid.add_obstacle(cells, terrain="door"),
            "remove": crate.remove,
        }[name]

    grid = nav = crate = None
    make_action()
    before = grid.costs.tolist()
    lines = moments(make_action, 1000)
    after = grid.costs.tolist()
    for line in lines:
        interrupt(make_action(), line)
        assert grid.costs.tolist() in (before, after)
        assert len(set(grid.terrains)) == len(grid.terrains)
        Reference(grid.costs).check(nav.find_path((0, 0), (4, 0)), (0, 0), (4, 0))
        crate.remove()
        assert grid.cost_at((1, 0)) == grid.cost_at((1, 1)) == 2
