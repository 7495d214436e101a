"""Every algorithm against the reference, on random maps."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from navmesh_grid import COMPILED, Algorithm, NavGrid, Navigator
from navmesh_grid.kernels.search.jumps import JumpSearch
from navmesh_grid.kernels.search.search import Search
from navmesh_grid.strict import internals
from tests.search.reference import (
    COST_RANGES,
    LAYOUTS,
    RULES,
    SQUARE,
    Reference,
    make_grid,
    random_cell,
    random_costs,
    random_fences,
)


@pytest.mark.parametrize("diagonals", RULES)
@pytest.mark.parametrize("algorithm", list(Algorithm))
@given(
    seed=st.integers(0, 2**32),
    layout=st.just(SQUARE) | st.sampled_from(LAYOUTS),
    diagonal_cost=st.sampled_from([math.sqrt(2), 1, 2, 1.5]) | st.floats(1, 2),
    values=st.sampled_from(list(COST_RANGES.values())),
    prepared=st.booleans(),
)
def test_finds_the_cheapest_legal_path(
    algorithm, diagonals, seed, layout, diagonal_cost, values, prepared
):
    rng = np.random.default_rng(seed)
    if algorithm in ("bfs", "jps"):
        values = values[:1]
        diagonal_cost = 1 if algorithm == "bfs" else diagonal_cost
    width, height = rng.integers(1, 16 if COMPILED else 10, 2).tolist()
    costs = random_costs(rng, width, height, values, rng.choice([0, 0.1, 0.3]), rng.choice([1, 4]))
    fences = random_fences(rng, width, height, layout, rng.choice([0, 0, 12]))
    forbidden = random_fences(rng, width, height, layout, rng.choice([0, 0, 5, 80]))
    grid = make_grid(costs, layout, fences, forbidden)
    links = []
    for _ in range(rng.choice([0, 0, 2, 20])):
        a, b = random_cell(rng, grid), random_cell(rng, grid)
        if a != b and (costs < math.inf).any():
            links.append((a, b, float(rng.choice(values))))
            grid.add_link(a, b, cost=links[-1][2], one_way=True)
    rules = {"diagonals": diagonals, "diagonal_cost": diagonal_cost}
    nav = Navigator(grid, algorithm=algorithm, cache_size=0, **rules)
    if prepared:
        nav.prepare()
    reference = Reference(
        costs, layout=layout, links=links, fences=fences, forbidden=forbidden, **rules
    )
    for _ in range(6):
        start, goal = random_cell(rng, grid), random_cell(rng, grid)
        slack = 0.1 if algorithm == "hierarchical" else 0
        reference.check(nav.find_path(start, goal), start, goal, slack)


@pytest.mark.parametrize("values", COST_RANGES.values(), ids=COST_RANGES)
@pytest.mark.parametrize("layout", [SQUARE, ("hexagonal", "x", True), ("staggered", "y", False)])
def test_larger_maps_before_and_after_edits(values, layout):
    rng = np.random.default_rng(len(values))
    costs = random_costs(rng, 300 if COMPILED else 60, 14, values, walls=0.06, patch=7)
    forbidden = set(random_fences(rng, *costs.shape[::-1], layout, 200 * (len(values) % 2)))
    grid = make_grid(costs, layout, forbidden=forbidden)
    names = ["auto", "astar", "dijkstra", "bidirectional", "alt", "hierarchical"]
    navs = [Navigator(grid, algorithm=name) for name in names]
    navs[0].prepare()
    pairs = [(random_cell(rng, grid), random_cell(rng, grid)) for _ in range(12 if COMPILED else 2)]
    # The last round is large enough to rebuild everything rather than repair it.
    for edits in (0, 30, 900):
        for _ in range(edits):
            grid.set_cost(random_cell(rng, grid), rng.choice([*values, min(values), math.inf]))
        reference = Reference(grid.costs, layout=layout, forbidden=forbidden)
        for nav in navs:
            for start, goal in pairs:
                slack = 0.1 if nav.algorithm == "hierarchical" else 0
                reference.check(nav.find_path(start, goal), start, goal, slack)


@pytest.mark.parametrize("diagonals", RULES)
def test_jumps_longer_than_their_table_holds(diagonals):
    rng = np.random.default_rng(5)
    grid = NavGrid(random_costs(rng, 400, 6, [1], walls=0.002))
    nav = Navigator(grid, diagonals=diagonals, algorithm="jps", cache_size=0)
    for _ in range(4):
        reference = Reference(grid.costs, diagonals)
        for start, goal in [((0, 2), (399, 3)), ((398, 5), (1, 0)), ((390, 1), (130, 1))]:
            reference.check(nav.find_path(start, goal), start, goal)
        grid.set_costs([(int(rng.integers(400)), y) for y in range(1, 5)], math.inf)


@pytest.mark.skipif(not COMPILED, reason="takes many minutes uncompiled")
@pytest.mark.parametrize(("walls", "patch"), [(0.1, 11), (0.3, 40), (0, 1), (0.02, 3)])
@pytest.mark.parametrize("values", COST_RANGES.values(), ids=COST_RANGES)
def test_hierarchical_is_within_one_percent_on_average(values, walls, patch):
    rng = np.random.default_rng(1)
    grid = NavGrid(random_costs(rng, 300, 200, values, walls, patch))
    rough, exact = Navigator(grid, algorithm="hierarchical"), Navigator(grid)
    pairs = [(random_cell(rng, grid), random_cell(rng, grid)) for _ in range(100)]
    both = [(rough.find_path(*pair), exact.find_path(*pair)) for pair in pairs]
    assert all((a is None) == (b is None) for a, b in both)
    ratios = [a.cost / b.cost for a, b in both if b and b.cost]
    assert np.mean(ratios) <= 1.01
    assert max(ratios) <= 1.1


@pytest.mark.skipif(not COMPILED, reason="takes many minutes uncompiled")
def test_hierarchical_is_seldom_misled_by_a_wall_between_an_end_and_its_gates():
    """Unless such paths are checked more closely, the mean here is 0.7% over the cheapest."""
    ratios = []
    for rng in map(np.random.default_rng, range(6)):
        costs = random_costs(rng, 256, 256, COST_RANGES["terrain"], 0, 11)
        for x, y, is_upright in rng.integers([256, 256, 2], size=(160, 3)).tolist():
            costs[y : y + (45 if is_upright else 1), x : x + (1 if is_upright else 45)] = math.inf
        grid = NavGrid(costs)
        rough, exact = Navigator(grid, algorithm="hierarchical"), Navigator(grid)
        pairs = [(random_cell(rng, grid), random_cell(rng, grid)) for _ in range(300)]
        both = [(rough.find_path(*pair), exact.find_path(*pair)) for pair in pairs]
        ratios += [a.cost / b.cost for a, b in both if b and b.cost]
    assert np.mean(ratios) <= 1.0055


@pytest.mark.parametrize("layout", [SQUARE, ("hexagonal", "y", False), ("staggered", "x", True)])
@pytest.mark.parametrize("diagonals", RULES[:3] if COMPILED else RULES[1:2])
def test_stored_crossings_follow_edits(layout, diagonals):
    rng = np.random.default_rng(2)
    height = 40 if COMPILED else 5
    grid = make_grid(random_costs(rng, 170, height, [1, 2], walls=0.05, patch=9), layout)
    start, goal = (1, 2), (168, height - 2)
    grid.set_costs([start, goal], 1)
    grid.set_cost((0, 0), 0.1)  # Counted in such steps, the trip is a long one.
    nav = Navigator(grid, diagonals=diagonals, algorithm="hierarchical", cache_size=0)
    for _ in range(3):
        path = nav.find_path(start, goal)
        Reference(grid.costs, diagonals, layout=layout).check(path, start, goal, slack=0.1)
        searches = internals(nav).ask(
            lambda finder: finder.strategy.engine(finder.whole.nodes).searches
        )
        assert all(search.expanded for search in searches)
        assert len(list(nav.trace(start, goal))) == path.expanded
        grid.set_costs(path.cells[20:-20:23], math.inf)


@pytest.mark.skipif(not COMPILED, reason="takes many minutes uncompiled")
@pytest.mark.parametrize("algorithm", ["auto", "astar", "alt", "bidirectional"])
def test_published_lengths(shared, algorithm):
    files = sorted((shared / "movingai").glob("*.map"))
    assert len(files) == 7
    for file in files:
        rows = file.read_text().splitlines()[4:]
        grid = NavGrid.from_walls([[symbol not in ".GS" for symbol in row] for row in rows])
        nav = Navigator(grid, algorithm=algorithm)
        lines = file.with_suffix(".map.scen").read_text().strip().splitlines()[1:]
        count = 200 if algorithm != "bidirectional" else 20
        for index in np.linspace(0, len(lines) - 1, count, dtype=int):
            *ends, length = lines[index].split()[4:]
            x0, y0, x1, y1 = map(int, ends)
            assert nav.find_path((x0, y0), (x1, y1)).cost == pytest.approx(float(length), rel=1e-5)


@pytest.mark.skipif(not COMPILED, reason="takes many minutes uncompiled")
@pytest.mark.parametrize("size, patch", [((1100, 1000), 1), ((1100, 1000), 9), ((2100, 2000), 3)])
def test_a_field_over_a_million_cells(size, patch):
    costs = random_costs(np.random.default_rng(4), *size, [0.5, 1, 3], walls=0.1, patch=patch)
    costs[498:503, 498:503] = 1
    found = Navigator(NavGrid(costs), diagonals="never").distance_field([(500, 500)]).costs
    # Only the true distances are each their best neighbour's plus the step.
    onward = np.pad(found + costs, 1, constant_values=math.inf)
    best = np.min(
        [onward[2:, 1:-1], onward[:-2, 1:-1], onward[1:-1, 2:], onward[1:-1, :-2]], axis=0
    )
    best[500, 500] = 0
    np.testing.assert_allclose(found, np.where(costs < math.inf, best, math.inf), rtol=1e-9)


def test_auto_reconsiders_leaping_as_edits_change_the_map():
    side, rng = 32, np.random.default_rng(1)
    nav = Navigator(NavGrid(np.ones((side, side))), cache_size=0)
    cells = [(x, y) for x in range(side) for y in range(side)]
    for costs, engine in ((rng.uniform(1, 9, len(cells)), Search), ([1] * len(cells), JumpSearch)):
        for first in range(0, len(cells), 16):  # Too few at a time to rebuild anything.
            nav.grid.set_costs(cells[first : first + 16], costs[first : first + 16])
            path = nav.find_path(cells[0], cells[-1])
        Reference(nav.grid.costs).check(path, cells[0], cells[-1])
        assert (
            internals(nav).ask(lambda finder: type(finder.strategy.engine(finder.whole.nodes)))
            is engine
        )
