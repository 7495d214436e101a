"""What works on part of a map gives the same answers as a search of all of it."""

import math
import threading

import numpy as np
import pytest
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import connected_components

from navmesh_grid import COMPILED, Navigator
from navmesh_grid.kernels.search.jumps import Jumps
from navmesh_grid.search.accelerators.jump_table import JumpTable
from navmesh_grid.search.cell_graph import CellGraph
from navmesh_grid.strict import internals
from tests.search.reference import (
    COST_RANGES,
    LAYOUTS,
    RULES,
    Reference,
    close,
    make_grid,
    random_cell,
    random_costs,
    random_fences,
)

WIDTH, HEIGHT = 71, 41  # Several of the regions' blocks, the last ones cut short.
ROUNDS = 6 if COMPILED else 2
each_layout = pytest.mark.parametrize("seed, layout", list(enumerate(LAYOUTS)))


def components(reference):
    """Return a ``[y, x]`` array that numbers the regions in reading order, as the manual says."""
    steps = [pair for pair in reference.steps if pair[::-1] in reference.steps]
    ends = [[y * WIDTH + x for x, y in side] for side in zip(*steps, strict=True)]
    matrix = csr_matrix((np.ones(len(steps)), ends), (WIDTH * HEIGHT,) * 2)
    return np.where(np.isfinite(reference.costs).ravel(), connected_components(matrix)[1] + 1, 0)


def are_alike(ours, theirs):
    """Tell whether two labellings make the same sets, with the same cells at 0."""
    pairs = set(zip(ours.ravel().tolist(), theirs.tolist(), strict=True))
    is_one_to_one = len(pairs) == len(np.unique(ours)) == len(np.unique(theirs))
    return is_one_to_one and all(bool(a) == bool(b) for a, b in pairs)


def edited_maps(seed, layout):
    """Yield a navigator on a map that is barely connected, and its reference, after some edits."""
    rng, rule = np.random.default_rng(seed), RULES[seed % len(RULES)]
    walls = 0.5 if layout[0] == "hexagonal" or rule == "always" else 0.38
    costs = random_costs(rng, WIDTH, HEIGHT, [1], walls)
    fences = random_fences(rng, WIDTH, HEIGHT, layout, 60)
    grid = make_grid(costs, layout, fences)
    rule = "no_corner_cutting" if layout[0] == "hexagonal" else rule
    nav = Navigator(grid, diagonals=rule)
    for number in range(ROUNDS):
        for _ in range(25):
            x, y = cell = random_cell(rng, grid)
            costs[y, x] = 1 if costs[y, x] == math.inf else math.inf
            grid.set_cost(cell, costs[y, x])
            if number % 2:  # Otherwise it takes them all in at once.
                nav.connected(cell, cell)
        yield rng, nav, Reference(costs, rule, layout=layout, fences=fences)


@each_layout
def test_regions_follow_edits(seed, layout):
    for _, nav, reference in edited_maps(seed, layout):
        assert are_alike(nav.regions(), components(reference))


@each_layout
def test_the_closest_cell_in_reach_is_found_from_afar(seed, layout):
    for rng, nav, reference in edited_maps(seed, layout):
        grid, labels = nav.grid, nav.regions()
        for _ in range(10):
            start, goal = random_cell(rng, grid), random_cell(rng, grid)
            costs = reference.from_cell(start)
            if not labels[start[1], start[0]] or costs[goal] < math.inf:
                continue
            gaps = {
                cell: math.dist(grid.center_of(cell), grid.center_of(goal))
                for cell, cost in costs.items()
                if cost < math.inf
            }
            least = min(gaps.values())
            path = nav.find_path(start, goal, closest=True)
            assert gaps[path[-1]] == close(least)
            assert path.cost == close(min(costs[c] for c in gaps if gaps[c] < least + 1e-6))


@each_layout
def test_a_small_field_of_a_large_map_is_part_of_the_whole_one(seed, layout, mocker):
    mocker.patch("navmesh_grid.queries.fields.field._LARGE_MAP", 1000)
    rng, side = np.random.default_rng(seed), 40
    grid = make_grid(random_costs(rng, side, side, COST_RANGES["terrain"], 0.1), layout)
    goals = [random_cell(rng, grid), (0, side - 1)][: 1 + seed % 2]
    grid.set_costs(goals, 1)
    if seed % 3 == 0:
        far = random_cell(rng, grid)
        grid.set_cost(far, 1)
        grid.add_link(far, goals[0], cost=1)
    ties = {"diagonal_cost": 1} if seed in (0, 1) else {}
    nav, most = Navigator(grid, **ties), 3
    whole, part = nav.distance_field(goals), nav.distance_field(goals, max_cost=most)
    assert internals(part).descent.is_sparse
    is_near = whole.costs <= most * (1 + 1e-9)
    np.testing.assert_allclose(part.costs, np.where(is_near, whole.costs, math.inf), rtol=1e-6)
    for y, x in np.argwhere(whole.costs <= 2 * most).tolist():
        path = part.path_from((x, y))
        assert path.cost == close(whole.costs[y, x]) if is_near[y, x] else path is None


def test_update_returns_while_another_thread_has_the_navigator():
    nav = Navigator(make_grid(np.ones((9, 9))))
    request, has_it, may_go = nav.request_path((0, 0), (8, 8)), threading.Event(), threading.Event()
    holder = threading.Thread(
        target=internals(nav).ask, args=[lambda _: (has_it.set(), may_go.wait(20))]
    )
    holder.start()
    has_it.wait()
    nav.update(0.001)
    was_held, was_done = holder.is_alive(), request.done
    may_go.set()
    holder.join()
    assert was_held and not was_done
    nav.update(math.inf)
    assert request.path.cost == close(8 * math.sqrt(2))


@pytest.mark.skipif(not COMPILED, reason="takes minutes uncompiled")
@pytest.mark.parametrize("edits", [False, True])
def test_auto_earns_its_landmarks_and_stays_exact_and_repeatable(edits):
    def play():
        rng = np.random.default_rng(5)
        grid = make_grid(random_costs(rng, 100, 100, COST_RANGES["terrain"], 0.1, patch=6))
        nav, judge = Navigator(grid, cache_size=0), Navigator(grid, algorithm="dijkstra")
        paths = []
        for number in range(600):
            if edits and number % 3 == 0:
                grid.set_cost(random_cell(rng, grid), rng.choice([0.5, 1, 8, math.inf]))
            ends = random_cell(rng, grid), random_cell(rng, grid)
            path, best = nav.find_path(*ends), judge.find_path(*ends)
            assert path.cost == close(best.cost) if best else path is None
            paths += [path] if path else []
        return paths

    paths = play()
    first, last = (np.mean([path.expanded for path in some]) for some in (paths[:20], paths[-99:]))
    assert last < first / 2
    assert play() == paths


@pytest.mark.parametrize("seed, rule", list(enumerate(RULES)))
def test_a_wide_search_by_leaps_finds_the_cheapest_path(seed, rule):
    """It holds its landings back, so their keys may lie behind the queue's."""
    rng, side = np.random.default_rng(seed), 120
    costs = np.ones((side, side))
    for x, y, width, height in rng.integers([side, side, 14, 14], size=(110, 4)).tolist():
        costs[y : y + height, x : x + width] = math.inf
    grid, reference = make_grid(costs), Reference(costs, rule)
    nav, widest = Navigator(grid, diagonals=rule, algorithm="jps", cache_size=0), 0
    cells = [(x, y) for y, x in np.argwhere(costs == 1).tolist()]
    for start in rng.choice(cells, 4).tolist():
        cheapest = reference.from_cell(tuple(start))
        for x, y in rng.choice(cells, 150).tolist():
            path = nav.find_path(start, (x, y))
            assert (math.inf if path is None else path.cost) == close(cheapest[x, y])
            widest = max(widest, 0 if path is None else path.expanded)
    assert widest > 50


@pytest.mark.parametrize("seed, rule", list(enumerate(RULES)))
@pytest.mark.parametrize("shape", [(150, 9), (9, 150), (40, 40)])
def test_a_repaired_jump_table_is_the_one_that_would_be_built(seed, rule, shape):
    """Edits come a few at a time, on lines that are longer than the table's longest leap."""
    rng = np.random.default_rng(seed)
    grid = make_grid(random_costs(rng, *shape, [1], 0.005))
    unit = CellGraph(internals(grid), internals(Navigator(grid, diagonals=rule)).settings.rules)
    jumps, cells = JumpTable(unit), [random_cell(rng, grid) for _ in range(12)]
    cells += [(x ^ 1, y) for x, y in cells if x ^ 1 < grid.width]
    jumps.build()
    for _ in range(10 * ROUNDS):
        for index in rng.integers(len(cells), size=rng.integers(1, 5)):
            grid.set_cost(cells[index], rng.choice([1, 1, 1, 3, math.inf, math.inf]))
        if edit := unit.catch_up():
            jumps.follow(edit)
        assert bytes(jumps.table.table) == bytes(Jumps(unit.graph).table)
