"""Requests over frames, threads, batches and copies."""

import copy
import math
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from navmesh_grid import COMPILED, NavGrid, Navigator
from navmesh_grid.queries import paths
from navmesh_grid.queries.fields.filling import distance_field
from navmesh_grid.queries.fields.reachable import reachable
from navmesh_grid.queries.jobs import run
from navmesh_grid.queries.nearest import nearest_path
from navmesh_grid.strict import internals
from tests.search.drawing import draw
from tests.search.reference import COST_RANGES, Reference, close, random_cell, random_costs

SIDE = 120  # Large enough that a search takes several slices.
PAIRS = 120 if COMPILED else 30
START, GOAL = (0, 0), (SIDE - 1, SIDE - 1)


@pytest.fixture
def grid():
    rng = np.random.default_rng(3)
    grid = NavGrid(random_costs(rng, SIDE, SIDE, COST_RANGES["terrain"], walls=0.1, patch=3))
    grid.set_costs([START, (1, 0), (1, 1), GOAL, (SIDE - 2, SIDE - 1)], 1)
    return grid


def cost_of(path):
    return path.cost if path else math.inf


def frames_until_done(nav, request, each_frame=lambda: None):
    for frame in range(1, 2000):
        each_frame()
        nav.update(0)
        if request.done:
            return frame
    raise AssertionError("the request never finished")


def test_a_request_is_not_disturbed_by_other_searches(grid):
    nav, rng = Navigator(grid), np.random.default_rng(0)
    request = nav.request_path(START, GOAL)
    assert (request.done, request.path) == (False, None)
    frames = frames_until_done(nav, request, lambda: nav.find_path(random_cell(rng, grid), (1, 1)))
    assert frames > 5
    assert request.path == Navigator(grid).find_path(START, GOAL)
    assert nav.find_path(START, GOAL) is request.path


@pytest.mark.parametrize("seed", range(4))
def test_a_request_finishes_though_the_map_changes_every_frame(grid, seed):
    nav, rng = Navigator(grid), np.random.default_rng(seed)
    request = nav.request_path(START, GOAL)

    def edit():
        grid.set_cost(tuple(rng.integers(3, SIDE - 3, 2)), rng.choice([0.5, 8, math.inf]))

    frames_until_done(nav, request, edit)
    Reference(grid.costs).check(request.path, START, GOAL)


def test_cancelling(grid):
    nav = Navigator(grid)
    first, second = (
        nav.request_path(START, GOAL),
        nav.request_world_path((0.2, SIDE - 0.2), (9, 9), closest=True),
    )
    nav.update(0)
    first.cancel()
    nav.update(math.inf)
    assert (first.done, first.cancelled, first.path) == (True, True, None)
    assert second.path == nav.find_world_path((0.2, SIDE - 0.2), (9, 9), closest=True)


@pytest.mark.parametrize("flee", [False, True])
def test_a_field_over_frames(grid, flee):
    nav = Navigator(grid)
    request = nav.request_field([GOAL], flee=flee)
    nav.update(0)
    grid.set_cost((1, 1), 7)
    assert frames_until_done(nav, request) > 5
    assert not request.field.stale
    assert request.field.costs == close(
        (nav.flee_field if flee else nav.distance_field)([GOAL]).costs
    )


def test_threads_share_a_navigator_while_the_map_is_edited(grid):
    rng = np.random.default_rng(1)
    grid.set_costs([(x, y) for x in (4, 5, 6) for y in (4, 5, 6)], math.inf)
    pairs = [(random_cell(rng, grid), random_cell(rng, grid)) for _ in range(PAIRS)]
    expected = [cost_of(path) for path in map(Navigator(grid).find_path, *zip(*pairs, strict=True))]
    nav = Navigator(grid, cache_size=4)

    def ask(number):
        grid.set_cost((5, 5), [1, 3, math.inf][number % 3])  # Sealed in, so it alters no answer.
        path = nav.find_path(*pairs[number])
        return cost_of(path)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, range(len(pairs)))) == close(expected)


@pytest.mark.parametrize("algorithm", ["auto", "bidirectional", "alt"])
def test_a_batch_gives_what_single_queries_do(grid, algorithm, mocker):
    mocker.patch("navmesh_grid.queries.bulk.batch._LONG_SEARCH", 0)
    mocker.patch("navmesh_grid.queries.bulk.batch._LONG_BATCH", 0)
    rng = np.random.default_rng(2)
    pairs = [(random_cell(rng, grid), random_cell(rng, grid)) for _ in range(PAIRS // 2)]
    pairs += [(start, GOAL) for start, _ in pairs] + pairs[:3]
    single = Navigator(grid)
    found = Navigator(grid, algorithm=algorithm).find_paths(iter(pairs))
    for pair, path in zip(pairs, found, strict=True):
        expected = single.find_path(*pair)
        assert cost_of(path) == close(cost_of(expected))
        assert path is None or (path.cells[0], path.cells[-1]) == pair


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x, 5))])
def test_copies_are_whole_and_independent(clone):
    nav, start, goal = draw("S.#.G/rrrrr", costs={"road": 9}, algorithm="alt")
    door = nav.grid.add_obstacle([(2, 1)], terrain="door")
    link = nav.grid.add_link((1, 0), (3, 0), cost=50)
    path = nav.smooth(nav.find_path(start, goal))
    other, other_door, other_path = clone((nav, door, path))
    assert other_path == path == other.smooth(other.find_path(start, goal))
    other_door.remove()
    link.remove()
    assert other.find_path(start, goal).cost == 30
    assert nav.find_path(start, goal) is None


def test_shallow_copies():
    nav, start, goal = draw("S.G")
    twin, other_grid = copy.copy(nav), copy.copy(nav.grid)
    nav.grid.set_cost((1, 0), 4)
    assert twin.find_path(start, goal).cost == 5
    assert other_grid.cost_at((1, 0)) == 1


def test_search_stamps_wrap_around():
    if not COMPILED:
        pytest.skip("takes a quarter of a million searches")
    nav, start, goal = draw("S.G/...", cache_size=0, algorithm="astar")
    assert {nav.find_path(start, goal).cost for _ in range(2**18 + 10)} == {2}


def test_a_request_finishes_though_every_frame_spoils_it(grid):
    nav = Navigator(grid)
    request = nav.request_path(START, GOAL)
    assert (
        frames_until_done(
            nav, request, lambda: grid.add_link((1, 0), (1, 1), cost=9 + len(grid.links))
        )
        < 12
    )
    Reference(grid.costs).check(request.path, START, GOAL)


def test_requests_repair_the_landmarks(grid, mocker):
    mocker.patch("navmesh_grid.search.accelerators.landmark_table._REPAIR_AT_ONCE", 0)
    nav = Navigator(grid, algorithm="alt", cache_size=0)
    grid.add_link(START, GOAL)
    nav.cache_info()
    landmarks = nav._gateway.finder.strategy.landmarks.table
    assert landmarks.sound_lanes() < 16
    for _ in range(300):
        nav.request_path(START, (1, 1))
    nav.update(math.inf)
    assert landmarks.sound_lanes() == 16


def test_a_jump_point_navigator_is_copied_after_its_costs_vary():
    nav, start, goal = draw("S.G", algorithm="jps")
    nav.grid.set_cost((1, 0), 4)
    assert copy.deepcopy(nav).find_path(start, goal).cost == 5


JOBS = {
    "path": (paths.cell_path, lambda find: (find(START), find(GOAL), False)),
    "closest": (paths.world_path, lambda find: ((0.5, SIDE - 0.5), (SIDE + 9, -9), True)),
    "nearest": (nearest_path, lambda find: (find(START), [find(GOAL), find((SIDE - 2, SIDE - 1))])),
    "reachable": (reachable, lambda find: (find(START), SIDE)),
    "field": (distance_field, lambda find: ([find(GOAL)], math.inf, False)),
}


@pytest.mark.parametrize("name", JOBS)
def test_a_job_in_slices_across_an_edit_gives_what_it_does_whole(grid, name):
    def cost_or_costs(answer):
        return answer if name == "reachable" else answer.costs if name == "field" else answer.cost

    finder = internals(Navigator(grid, cache_size=0)).ask(lambda finder: finder)
    query, arguments = JOBS[name][0], JOBS[name][1](finder.unit.lattice.find)
    job = query(finder.sliced, *arguments)
    next(job)
    grid.set_costs([(1, 0), (1, 1), (0, 1)], 17)
    finder.caught_up()
    assert cost_or_costs(run(job)) == close(cost_or_costs(run(query(finder.whole, *arguments))))


def test_a_navigator_catches_up_after_more_edits_than_the_grid_lists(mocker):
    mocker.patch("navmesh_grid.grid.edit_log._FEWEST_ITEMS", 4)
    grid, rng = NavGrid(np.ones((6, 6))), np.random.default_rng(0)
    navs = {every: Navigator(grid) for every in (1, 3, 4, 5, 11)}
    for number in range(60):
        grid.set_cost(random_cell(rng, grid), rng.uniform(1, 9))
        for nav in (nav for every, nav in navs.items() if number % every == 0):
            assert [nav.cost_at((x, y)) for y, x in np.ndindex(6, 6)] == list(grid.costs.flat)


def test_ties_do_not_cost_a_field_a_slice_for_each_goal():
    def frames(diagonal_cost):
        nav = Navigator(NavGrid(np.ones((32, 32))), diagonal_cost=diagonal_cost)
        return frames_until_done(nav, nav.request_field(list(np.ndindex(32, 16))))

    assert frames(1) <= 3 * frames(1.5)


def test_a_cancelled_field_is_freed(grid):
    nav = Navigator(grid)
    flood = internals(nav).ask(lambda finder: finder.sliced.flood)
    own, request = flood.nodes, nav.request_field([START])
    while flood.nodes is own:
        nav.update(0)
    request.cancel()
    nav.update(0)
    assert flood.nodes is own
