import itertools
import math

import numpy as np
import pytest
import shapely
import tcod

from navmesh_grid import NavGrid, Navigator, OutOfBoundsError
from tests.search.reference import (
    INF,
    LAYOUTS,
    RULES,
    SQUARE,
    make_grid,
    neighbours,
    random_cell,
    random_costs,
    random_fences,
)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("fences", [0, 25])
def test_open_cells_see_each_other_alike(layout, fences):
    rng = np.random.default_rng([LAYOUTS.index(layout), fences])
    for walls, radius in [(0.05, INF), (0.2, 5.5), (0.4, 20)]:
        costs = random_costs(rng, 13, 12, [1], walls)
        nav = Navigator(make_grid(costs, layout, random_fences(rng, 13, 12, layout, fences)))
        floor = [(x, y) for y, x in np.argwhere(costs < INF).tolist()]
        views = {cell: nav.field_of_view(cell, radius) for cell in floor}
        assert all((a in views[b]) == (b in views[a]) for a, b in itertools.combinations(floor, 2))
        assert nav.field_of_view(floor[::9], radius) == set().union(*map(views.get, floor[::9]))
        if layout == SQUARE and radius > 13:
            clear = [(a, b) for a in floor[::5] for b in floor if nav.line_of_sight(a, b)]
            assert all(b in views[a] for a, b in clear)


@pytest.mark.parametrize("seed", range(6))
def test_agrees_with_tcod(seed):
    rng = np.random.default_rng(seed)
    costs = random_costs(rng, 24, 19, [1], [0.03, 0.15, 0.35][seed % 3])
    grid = NavGrid(costs)
    for _ in range(30):
        (x, y), radius = random_cell(rng, grid), int(rng.integers(2, 12))
        algorithm = tcod.constants.FOV_SYMMETRIC_SHADOWCAST
        theirs = tcod.map.compute_fov(costs < INF, (y, x), radius, algorithm=algorithm)
        # It leaves out the cells at exactly the radius.
        ours = Navigator(grid).field_of_view((x, y), radius - 1e-9)
        assert ours == {(x, y) for y, x in np.argwhere(theirs).tolist()}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_middle_of_a_room_sees_all_of_its_walls(layout):
    costs = np.full((17, 13), INF)
    costs[3:-3, 3:-3] = 1
    nav, bounds = Navigator(make_grid(costs, layout)), set()
    floor = {(x, y) for y, x in np.argwhere(costs < INF).tolist()}
    for cell in floor:
        straight, slanted = neighbours(cell, layout)
        bounds.update(straight, (step[0] for step in slanted))
    for cell in floor if layout == SQUARE else [(6, 8)]:
        assert nav.field_of_view(cell, INF) == bounds


def test_the_radius_is_a_circle_or_a_count_of_hexagons():
    costs = np.ones((21, 21))
    assert len(Navigator(make_grid(costs)).field_of_view((10, 10), 2)) == 13
    assert len(Navigator(make_grid(costs, LAYOUTS[-1])).field_of_view((10, 10), 8)) == 217
    assert Navigator(make_grid(costs)).field_of_view(np.array([3, 4]), 0) == {(3, 4)}


def test_fences_doors_and_see_through():
    grid = make_grid(np.ones((1, 6)), fences=[((4, 0), (5, 0))])
    grid.set_cost((1, 0), INF, terrain="water")
    nav = Navigator(grid)
    assert len(nav.field_of_view((0, 0), 9)) == 2
    assert len(nav.field_of_view((0, 0), 9, see_through=["water"])) == 5
    assert len(nav.field_of_view((0, 0), 9, see_through=["wall"])) == 6
    grid.add_obstacle([(3, 0)], terrain="door")
    assert len(nav.field_of_view((0, 0), 9, see_through=["wall"])) == 4
    assert len(nav.field_of_view((0, 0), 9, see_through=["wall", "door"])) == 6
    assert nav.field_of_view([], 9) == frozenset()
    with pytest.raises(OutOfBoundsError, match="outside"):
        nav.field_of_view([(0, 0), (6, 0)], 9)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_ray_stops_where_shapely_says(layout):
    rng = np.random.default_rng(LAYOUTS.index(layout))
    costs = random_costs(rng, 10, 10, [1], 0.15)
    grid = make_grid(costs, layout)
    nav, outline = Navigator(grid, diagonals=rng.choice(RULES)), np.array(grid.geometry.outline)
    floor = [(x, y) for y, x in np.argwhere(costs < INF).tolist()]
    cells = [shapely.Polygon(outline + grid.center_of(cell)).buffer(1e-9) for cell in floor]
    ground = shapely.union_all(cells)
    for _ in range(100):
        a = tuple(grid.center_of(floor[rng.integers(len(floor))]) + rng.uniform(-0.2, 0.2, 2))
        b = tuple(a + rng.uniform(-6, 6, 2))
        hidden = shapely.LineString([a, b]) - ground
        hit = nav.raycast(a, b)
        assert (hit is None) == hidden.is_empty
        if hit is not None:
            assert math.dist(a, hit) == pytest.approx(hidden.distance(shapely.Point(a)), abs=1e-3)
        if ground.contains(shapely.Point(b)):
            assert (hit is None) == nav.world_line_of_sight(a, b)


def test_a_ray_from_off_the_map_is_blocked_at_once_and_one_that_leaves_it_at_the_edge():
    nav = Navigator(NavGrid.from_text("..."))
    assert nav.raycast((-1, 0.5), (2, 0.5)) == (-1, 0.5)
    assert nav.raycast((1, 0.5), (1e6, 0.5)) == pytest.approx((3, 0.5))
