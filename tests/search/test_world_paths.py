"""Paths between exact points, and smoothing."""

import itertools
import math

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from navmesh_grid import NavGrid, Navigator
from tests.search.drawing import draw
from tests.search.reference import (
    COST_RANGES,
    LAYOUTS,
    RULES,
    SQUARE,
    make_grid,
    neighbours,
    random_cell,
    random_costs,
    random_fences,
)


def outline(grid, cell):
    return shapely.Polygon(np.add(grid.geometry.outline, grid.center_of(cell)))


def test_starts_and_ends_on_the_exact_points():
    nav, _, _ = draw("S.G", cell_size=32)
    assert nav.find_world_path((3, 4), (90, 30)).points == ((3, 4), (48, 16), (90, 30))
    assert nav.find_world_path((3, 4), (9, 9)).points == ((3, 4), (9, 9))


def test_leaves_a_wall_by_the_nearest_side_and_never_through_it():
    nav, _, _ = draw("..#..", cell_size=10)
    assert nav.find_world_path((21, 5), (5, 5)).points == ((21, 5), (15, 5), (5, 5))
    assert nav.find_world_path((21, 5), (45, 5)) is None
    assert nav.find_world_path((29, 5), (45, 5)).cells == ((3, 0), (4, 0))
    assert nav.nearest_open_point((29, 5)) == (35, 5)
    assert nav.nearest_open_point((31, 2)) == (31, 2)


@pytest.mark.parametrize("far", [51, 1e4, 1e300])
def test_off_the_map_is_a_wall(far):
    nav, _, _ = draw(".....", cell_size=10)
    assert nav.find_world_path((5, 5), (far, 5)) is None
    path = nav.find_world_path((5, 5), (far, 5), closest=True)
    assert (path.points[-1], path.reached) == ((45, 5), False)
    assert nav.smooth(nav.find_world_path((far, 5), (5, 5))).points == ((far, 5), (45, 5), (5, 5))


def test_a_map_of_only_walls():
    nav = Navigator(NavGrid([[math.inf] * 3]), algorithm="hierarchical")
    assert nav.find_world_path((0.5, 0.5), (2.5, 0.5), closest=True) is None
    assert nav.find_path((0, 0), (2, 0), closest=True).cells == ((0, 0),)
    assert nav.smooth(nav.find_world_path((0.2, 0.5), (0.7, 0.5))).points == (
        (0.2, 0.5),
        (0.7, 0.5),
    )


def test_smoothing_open_ground_gives_one_line():
    nav = Navigator(NavGrid(np.ones((30, 70))))
    path = nav.smooth(nav.find_path((0, 0), (69, 17)))
    assert len(path.points) == 2
    assert path.cost == pytest.approx(math.hypot(69, 17))


def test_smoothing_keeps_the_corner_rule():
    nav, start, goal = draw("S#/.G", diagonals="no_corner_cutting")
    assert nav.grid.center_of((0, 1)) in nav.smooth(nav.find_path(start, goal)).points


def test_smoothing_keeps_to_the_road():
    nav, _, _ = draw("rrrr/999r/999r/999r", diagonals="no_corner_cutting")
    path = nav.smooth(nav.find_path((0, 0), (3, 3)))
    assert path.cost == pytest.approx(0.25 * (4 + math.sqrt(2)))


def test_smoothing_keeps_hops_and_fences():
    nav, start, goal = draw("S...#...G")
    nav.grid.add_link((2, 0), (6, 0), cost=0.5)
    path = nav.smooth(nav.find_path(start, goal))
    assert ([x for x, _ in path.points], path.point_links, path.cost) == (
        [0.5, 2.5, 6.5, 8.5],
        (1,),
        4.5,
    )
    fences = [((2, y), (3, y + dy)) for y in range(3) for dy in (-1, 0, 1) if y + dy >= 0]
    nav = Navigator(make_grid(np.ones((5, 6)), fences=[*fences, ((2, 3), (3, 2))]))
    line = shapely.LineString(nav.smooth(nav.find_path((0, 0), (5, 0))).points)
    assert not line.intersects(shapely.LineString([(3, 5), (3, 2)]))


def test_smoothing_a_cut_path_changes_nothing():
    nav, start, goal = draw("S...G")
    path = nav.find_path(start, goal)
    nav.grid.set_cost((2, 0), math.inf)
    assert not nav.is_walkable(path)
    assert nav.smooth(path) is path


@pytest.mark.parametrize(
    ("drawing", "rules", "cost"),
    [("S11", {}, 2), ("S19", {}, 10), ("S11/111/111", {"diagonal_cost": 1}, 2)],
)
def test_smoothing_a_straight_run_keeps_its_cost(drawing, rules, cost):
    grid = NavGrid.from_text(drawing.replace("/", "\n"), legend={"S": 9})
    nav = Navigator(grid, **rules)
    path = nav.smooth(nav.find_path((0, 0), (2, grid.height - 1)))
    assert (len(path.points), path.cost) == (2, pytest.approx(cost))


@given(
    seed=st.integers(0, 2**32),
    layout=st.just(SQUARE) | st.sampled_from(LAYOUTS),
    diagonals=st.sampled_from(RULES),
    values=st.sampled_from([[1], [0.25, 1, 5]]),
)
def test_smoothed_cost_is_that_of_its_lines_which_cross_no_costlier_ground(
    seed, layout, diagonals, values
):
    rng = np.random.default_rng(seed)
    grid = make_grid(random_costs(rng, 12, 10, values, walls=0.1, patch=3), layout)
    nav = Navigator(grid, diagonals=diagonals)
    cells = [(x, y) for x in range(12) for y in range(10)]
    shapes, costs = [outline(grid, c) for c in cells], np.array([grid.cost_at(c) for c in cells])
    step = math.dist(grid.center_of((4, 4)), grid.center_of(neighbours((4, 4), layout)[0][0]))

    def measure(points, costs=costs):
        """Return the least and most: a line along two hexagons' border may count as in either."""
        lines = shapely.linestrings(list(itertools.pairwise(points)))
        pieces = shapely.intersection(
            lines[:, None], shapely.buffer(shapes, 1e-9, join_style="mitre")
        )
        inside = shapely.length(pieces).sum(axis=0)
        assert inside[costs == math.inf].sum() < 1e-5
        total = inside[costs < math.inf] @ costs[costs < math.inf]
        twice = inside.sum() - shapely.length(lines).sum()
        return np.array([total - twice * max(values), total - twice * min(values)]) / step

    def price(a, b):
        """Return the least and most that one line costs by the manual's rule."""
        first, last = grid.cell_at(a), grid.cell_at(b)
        length = math.dist(grid.center_of(first), grid.center_of(last))
        if length < 1.5 * step:
            return np.full(2, length / step * grid.cost_at(last))
        charged = costs.copy()
        charged[cells.index(first)] = grid.cost_at(last)
        return measure([a, b], charged) * length / math.dist(a, b)

    for _ in range(3):
        ends = [grid.center_of(random_cell(rng, grid)) + rng.uniform(-0.45, 0.45, 2) for _ in "ab"]
        path = nav.find_world_path(*ends)
        if path and grid.cost_at(grid.cell_at(ends[0])) < math.inf:
            smooth = nav.smooth(path)
            assert nav.is_walkable(smooth)
            assert nav.smooth(smooth).cost <= smooth.cost <= path.cost
            least, most = sum(itertools.starmap(price, itertools.pairwise(smooth.points)))
            assert least - 1e-4 <= smooth.cost <= most + 1e-4
            assert measure(smooth.points)[0] <= measure(path.points)[1] + 1e-4


@given(
    seed=st.integers(0, 2**32),
    layout=st.just(SQUARE) | st.sampled_from(LAYOUTS),
    diagonals=st.sampled_from(RULES),
    diagonal_cost=st.sampled_from([1, 1.2, math.sqrt(2), 1.5, 2]),
    values=st.sampled_from(list(COST_RANGES.values())),
    size=st.integers(1, 3),
)
def test_no_smoothed_path_costs_more(seed, layout, diagonals, diagonal_cost, values, size):
    rng, size = np.random.default_rng(seed), size if layout == SQUARE else 1
    costs = random_costs(rng, 12, 10, values, walls=0.15 / size**2, patch=rng.integers(1, 4))
    grid = make_grid(costs, layout, random_fences(rng, 12, 10, layout, 3))
    for _ in range(rng.integers(3)):
        if (a := random_cell(rng, grid)) != (b := random_cell(rng, grid)):
            grid.add_link(a, b, cost=rng.choice(values))
    nav = Navigator(grid, diagonals=diagonals, diagonal_cost=diagonal_cost, size=size)
    nav.set_penalties(rng.choice([0, 0, 7], costs.shape) if rng.random() < 0.5 else None)
    for _ in range(8):
        start, goal = random_cell(rng, grid), random_cell(rng, grid)
        ends = [grid.center_of(cell) + rng.uniform(-1.5, 1.5, 2) for cell in (start, goal)]
        paths = [
            nav.find_path(start, goal, closest=True),
            nav.find_world_path(*ends, closest=True),
            nav.find_world_path(*ends, closest=True, radius=0.2),
            nav.distance_field([goal]).path_from(start),
        ]
        for path in filter(None, paths):
            assert 0 <= nav.smooth(path).cost <= path.cost


@given(seed=st.integers(0, 2**32), size=st.integers(1, 3))
def test_a_smoothed_path_has_room_for_the_whole_unit(seed, size):
    rng = np.random.default_rng(seed)
    grid = NavGrid(random_costs(rng, 20, 16, [1], walls=0.1 / size**2))
    nav = Navigator(grid, size=size)
    walls = shapely.union_all([outline(grid, c[::-1]) for c in np.argwhere(np.isinf(grid.costs))])
    start, goal = random_cell(rng, grid), random_cell(rng, grid)
    path = nav.find_path(start, goal)
    if path and nav.cost_at(start) < math.inf:
        body = (size / 2 - 1e-4) * np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)])
        for a, b in itertools.pairwise(nav.smooth(path).points):
            assert not shapely.MultiPoint([*(body + a), *(body + b)]).convex_hull.intersects(walls)


def test_a_wall_on_a_smoothed_line_cuts_it_though_its_cells_are_open():
    nav = Navigator(NavGrid(np.ones((9, 21))))
    path = nav.smooth(nav.find_path((0, 0), (20, 8)))
    assert nav.is_walkable(path)
    assert (10, 4) not in path.cells
    nav.grid.set_cost((10, 4), math.inf)
    assert not nav.is_walkable(path)
