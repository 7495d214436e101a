import copy
import math
import re

import numpy as np
import pytest

from navmesh_grid import Algorithm, NavGrid, NavigationError, Navigator
from tests.search.reference import (
    INF,
    LAYOUTS,
    RULES,
    Reference,
    make_grid,
    random_cell,
    random_costs,
)


@pytest.mark.parametrize("diagonals", RULES)
@pytest.mark.parametrize("layout", LAYOUTS[:3])
def test_leaps_stop_at_blocked_cells_in_wide_open_rooms(diagonals, layout):
    rng = np.random.default_rng([RULES.index(diagonals), LAYOUTS.index(layout)])
    for walls in (0, 0.01, 0.08):
        costs = random_costs(rng, 40, 36, [1], walls)
        grid = make_grid(costs, layout)
        nav = Navigator(grid, diagonals=diagonals, algorithm="jps")
        if walls:
            nav.prepare()
        x, y = random_cell(rng, grid)
        blocked = [random_cell(rng, grid) for _ in range(rng.choice([2, 25]))]
        blocked += [(x, row) for row in range(y // 2, y)] + [(at, y) for at in range(x // 2, x)]
        walled = costs.copy()
        walled[tuple(np.transpose(blocked)[::-1])] = INF
        references = [Reference(each, diagonals, layout=layout) for each in (walled, costs)]
        for _ in range(40):
            start, goal = random_cell(rng, grid), random_cell(rng, grid)
            if start not in blocked:
                references[0].check(nav.find_path(start, goal, blocked=blocked), start, goal)
                references[1].check(nav.find_path(start, goal), start, goal)


@pytest.mark.parametrize("algorithm", list(Algorithm))
def test_long_paths_are_exact_under_every_algorithm(algorithm):
    rng = np.random.default_rng(5)
    costs = random_costs(rng, 260, 20, [1], 0.08)
    costs[10, [0, -1]] = 1
    penalties, ends = rng.random(costs.shape) * 3, ((0, 10), (259, 10))
    nav = Navigator(NavGrid(costs), algorithm=algorithm, diagonal_cost=1)
    nav.prepare()
    blocked = nav.find_path(*ends).cells[5:-5:7]
    walled = costs.copy()
    walled[tuple(np.transpose(blocked)[::-1])] = INF
    Reference(walled, diagonal_cost=1).check(nav.find_path(*ends, blocked=blocked), *ends)
    nav.set_penalties(penalties)
    Reference(costs + penalties, diagonal_cost=1).check(nav.find_path(*ends), *ends)


def test_landmarks_placed_under_penalties_still_hold_once_they_are_gone():
    nav = Navigator(NavGrid(np.ones((9, 30))))
    nav.set_penalties({(x, 4): 50 for x in range(30)})
    nav.prepare()
    nav.set_penalties(None)
    assert nav.find_path((0, 4), (29, 4)).cost == 29


def test_penalties_belong_to_one_navigator_and_its_copies():
    grid, danger = NavGrid.from_text("...\n..."), np.zeros((2, 3))
    nav, other = Navigator(grid), Navigator(grid)
    field, danger[0, 1] = nav.distance_field([(2, 0)]), 5
    nav.set_penalties(danger)
    danger[0, 1] = 0
    assert field.stale
    assert [each.cost_at((1, 0)) for each in (nav, copy.deepcopy(nav), other)] == [6, 6, 1]
    assert grid.cost_at((1, 0)) == 1


def test_smoothing_does_not_cut_through_a_penalty():
    nav = Navigator(NavGrid(np.ones((5, 7))))
    nav.set_penalties({(3, y): 9 for y in range(1, 5)})
    assert max(y for _, y in nav.smooth(nav.find_path((0, 3), (6, 3))).points) == 4.5


def test_a_request_ends_although_the_penalties_change_in_every_frame():
    rng, nav = np.random.default_rng(1), Navigator(NavGrid(np.ones((40, 40))))
    request = nav.request_path((0, 0), (39, 39))
    for _ in range(20):
        if not request.done:
            penalties = rng.random((40, 40)) * 9
            nav.set_penalties(penalties)
            nav.update(0)
    Reference(1 + penalties).check(request.path, (0, 0), (39, 39))


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        ({(1, 0): -1}, "cell (1, 0) is -1"),
        ({(1, 0): math.nan}, "cell (1, 0) is nan"),
        ({(1, 0): "high"}, "cell (1, 0) is 'high'"),
        ({(7, 0): 1}, "(7, 0) is outside"),
        ([[0, 0, 0], [0, 0, math.nan]], "cell (2, 1) is nan"),
        ([[0, 0, 0], [math.inf, 0, 0]], "use blocked="),
        (np.zeros((3, 2)), "must be (2, 3)"),
        (3, "must be 2-D"),
        ([["a"] * 3] * 2, "give it numbers"),
    ],
)
def test_bad_penalties_raise_and_change_nothing(extra, message):
    nav = Navigator(NavGrid.from_text("...\n..."))
    nav.set_penalties({(0, 0): 2})
    with pytest.raises(NavigationError, match=re.escape(message)):
        nav.set_penalties(extra)
    assert nav.cost_at((0, 0)) == 3


@pytest.mark.parametrize(
    ("blocked", "message"),
    [([(1, 0), (9, 9)], "(9, 9) is outside"), ((1, 0), "for one cell write"), (4, "a list of")],
)
def test_bad_blocked_cells_raise_and_change_nothing(blocked, message):
    nav = Navigator(NavGrid.from_text("..."))
    with pytest.raises(NavigationError, match=re.escape(message)):
        nav.find_path((0, 0), (2, 0), blocked=blocked)
    assert nav.find_path((0, 0), (2, 0)).cost == 2


def test_blocking_the_only_ledge_is_forgotten_afterwards():
    grid = NavGrid.from_text(".....")
    grid.add_fence((3, 0), (2, 0), one_way=True)
    nav = Navigator(grid)
    assert nav.find_nearest((0, 0), [(4, 0)], blocked=[(2, 0)]) is None
    assert nav.find_path((0, 0), (4, 0)).cost == 4


def test_the_closest_cell_does_not_depend_on_the_question_before():
    nav = Navigator(NavGrid.from_text(".....\n.....\n.#..#\n...#."), diagonal_cost=2)
    before = nav.find_path((1, 2), (0, 0), closest=True, blocked=[(0, 0)])
    nav.reachable((1, 2), 1)
    assert nav.find_path((1, 2), (0, 0), closest=True, blocked=[(0, 0)]).cells == before.cells
