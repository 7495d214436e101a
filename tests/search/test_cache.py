"""The cache keeps what is still right, and nothing else."""

import gc
import math
import weakref

import numpy as np

from navmesh_grid import NavGrid, Navigator
from tests.search.drawing import draw

TWO_ROADS = "S.......G/#########/........./#########/........."


def test_counts_hits_and_drops_the_least_recently_used():
    nav, start, goal = draw("S.G#.", cache_size=2)
    first = nav.find_path(start, goal)
    assert nav.find_path(start, (4, 0)) is None
    assert nav.find_path(start, (4, 0)) is None
    assert nav.find_path(start, goal) is first
    nav.find_path(goal, start)
    assert nav.find_path(start, goal) is first
    assert nav.cache_info() == (3, 3, 2, 2)
    nav.cache_clear()
    assert nav.cache_info() == (0, 0, 2, 0)


def test_opening_and_closing():
    nav, start, goal = draw("S#G/...")
    costs = [nav.find_path(start, goal).cost]
    for cost in (1, math.inf):
        nav.grid.set_cost((1, 0), cost)
        costs.append(nav.find_path(start, goal).cost)
    assert costs == [4, 2, 4]


def test_a_flank_that_opens_or_closes():
    nav, start, goal = draw("S#/.G", diagonals="no_corner_cutting")
    assert nav.find_path(start, goal).cost == 2
    nav.grid.set_cost((1, 0), 1)
    diagonal = nav.find_path(start, goal)
    assert diagonal.cost == math.sqrt(2)
    nav.grid.set_cost((1, 0), 9)
    assert nav.find_path(start, goal) is diagonal
    nav.grid.set_cost((1, 0), math.inf)
    assert nav.find_path(start, goal).cost == 2


def test_keeps_paths_that_an_edit_cannot_touch():
    nav, start, goal = draw(TWO_ROADS)
    path = nav.find_path(start, goal)
    nav.grid.set_cost((4, 2), 7)
    assert nav.find_path(start, goal) is path
    nav.grid.set_cost((4, 1), 1)
    assert nav.find_path(start, goal) is path
    nav.grid.add_link((0, 4), (8, 4), cost=1)
    assert nav.find_path(start, goal) is path
    nav.grid.add_link((1, 0), (7, 0), cost=1)
    assert nav.find_path(start, goal).links == (1,)


def test_keeps_failures_that_an_edit_cannot_mend():
    nav, start, _ = draw(TWO_ROADS)
    assert nav.find_path(start, (0, 4)) is None
    nav.grid.set_cost((4, 1), 1)
    assert nav.cache_info().currsize == 1
    nav.grid.set_cost((4, 3), 1)
    assert nav.find_path(start, (0, 4)).cost == 12


def test_long_paths_cannot_fill_memory(mocker):
    mocker.patch("navmesh_grid.queries.cache._LEAST_CELLS", 0)
    nav = Navigator(NavGrid(np.ones((1, 3000))), cache_size=8)
    for start in range(8):
        nav.find_path((start, 0), (2999, 0))
    assert nav.cache_info().currsize == 2


def test_a_grid_does_not_keep_a_navigator_alive():
    nav, start, goal = draw("S.G")
    grid, dropped = nav.grid, weakref.ref(nav)
    nav.request_path(start, goal)
    del nav
    gc.collect()
    assert dropped() is None
    grid.set_cost(start, 2)
    assert Navigator(grid).find_path(goal, start).cost == 3


def test_removing_a_large_far_obstacle_keeps_paths():
    nav = Navigator(NavGrid(np.ones((100, 200))))
    block = nav.grid.add_obstacle([(x, y) for x in range(180, 196) for y in range(16)])
    for x in range(200):
        nav.find_path((x % 20, x // 20), (20, 90))
    around = nav.find_path((175, 0), (199, 0))
    block.remove()
    assert nav.cache_info().currsize == 200
    assert nav.find_path((175, 0), (199, 0)).cost == 24 < around.cost
