"""Random points, and the nearest goal beside it and across maps."""

import itertools
import math
import random

import arcade
import numpy as np
import pytest
import shapely
from scipy import stats

from navmesh_grid import MapSet, MapSetNavigator, NavGrid, NavigationError, Navigator, load_tiled
from navmesh_grid.arcade import grid_from_sprites
from tests.agents.maps import LAYOUTS, grid_on
from tests.platforms.levels import drawn

DRAWS = 6000


def walled_map(layout, chance):
    """Return a grid, and its open ground as Shapely has it."""
    if layout == "outlines":
        walls = arcade.SpriteList(lazy=True)
        for _ in range(14):
            sides, place = chance.sample([8, 30, 70], 2), [chance.uniform(0, 384) for _ in "xy"]
            walls.append(arcade.SpriteSolidColor(*sides, *place, angle=chance.choice([0, 25])))
        solid = shapely.union_all([shapely.Polygon(w.hit_box.get_adjusted_points()) for w in walls])
        grid = grid_from_sprites(walls, (0, 384, 0, 384), cell_size=32)
        return grid, shapely.box(*grid.geometry.bounds) - solid
    costs = np.array([[chance.choice([1, 1, 4, math.inf]) for _ in range(12)] for _ in range(12)])
    grid = grid_on(layout, costs)
    cells = np.argwhere(np.isfinite(costs))[:, ::-1] + grid.origin
    outlines = shapely.polygons(grid.geometry.centers_of(cells)[:, None] + grid.geometry.outline)
    return grid, shapely.union_all(shapely.buffer(outlines, 1e-7, join_style="mitre"))


def assert_even(points, ground, across=6):
    """Every point is on the ground, and each square of it gets the share that its area says."""
    points = np.array(points)
    assert shapely.contains_xy(ground.buffer(0.2), points).all()
    left, bottom, right, top = ground.buffer(0.2).bounds
    xs, ys = np.linspace(left, right, across + 1), np.linspace(bottom, top, across + 1)
    squares = itertools.product(itertools.pairwise(xs), itertools.pairwise(ys))
    areas = np.array(
        [(ground & shapely.box(x, y, to_x, to_y)).area for (x, to_x), (y, to_y) in squares]
    )
    counts = np.histogram2d(*points.T, (xs, ys))[0].ravel()
    kept = areas / ground.area * len(points) >= 5
    assert (
        stats.chisquare(counts[kept], areas[kept] / areas[kept].sum() * counts[kept].sum()).pvalue
        > 1e-4
    )


@pytest.mark.parametrize("layout", [*LAYOUTS, "outlines"])
@pytest.mark.parametrize("radius", [0, 7, 20])
def test_points_are_even_over_where_the_disc_fits(layout, radius):
    chance = random.Random(radius)
    grid, ground = walled_map(layout, chance)
    nav = Navigator(grid)
    points = [nav.random_point(radius=radius, rng=chance) for _ in range(DRAWS)]
    assert_even(points, ground.buffer(-radius or -0.15))


def test_the_check_of_evenness_can_fail():
    chance = random.Random(0)
    grid, ground = walled_map("outlines", chance)
    nav = Navigator(grid)
    pairs = [[nav.random_point(rng=chance) for _ in range(2)] for _ in range(DRAWS)]
    with pytest.raises(AssertionError):
        assert_even([min(pair) if n % 3 == 0 else pair[0] for n, pair in enumerate(pairs)], ground)


@pytest.mark.parametrize("side", [12, 300])  # On the larger map the room is a speck.
@pytest.mark.parametrize("most", [150, math.inf])
def test_points_near_another_are_even_over_what_can_be_reached(side, most):
    costs = np.ones((side, side))
    costs[-6, :8] = costs[-6:, 7] = costs[-3, 2] = math.inf
    nav, chance, near = Navigator(NavGrid(costs, cell_size=32)), random.Random(0), (50, 40)
    ground = shapely.box(0, 0, 224, 160) - shapely.box(64, 64, 96, 96)
    ground = (ground - shapely.Point(near).buffer(60)) & shapely.Point(near).buffer(
        min(most, 999), 64
    )
    count = DRAWS if side < 100 or most < math.inf else 400
    draws = (
        nav.random_point(near, min_distance=60, max_distance=most, rng=chance) for _ in range(count)
    )
    assert_even(list(draws), ground, 4)


def test_a_hidden_point_is_in_the_shadow_of_a_wall():
    grid, chance = NavGrid.from_text("......\n..#...\n......", cell_size=32), random.Random(0)
    shadow = shapely.Polygon(
        [(64, 32), (112, 16), (160, 0), (192, 0), (192, 96), (160, 96), (64, 64)]
    )
    nav = Navigator(grid)
    points = [nav.random_point((16, 48), hidden=True, rng=chance) for _ in range(DRAWS)]
    assert_even(points, shadow - shapely.box(64, 32, 96, 64))
    grid.set_cost((2, 1), 1)
    assert nav.random_point((16, 48), hidden=True) is None


def test_an_area_may_be_drawn_in_tiled(tmp_path):
    (tmp_path / "pen.tmx").write_text(
        """<map orientation="orthogonal" width="8" height="8" tilewidth="32" tileheight="32">
        <objectgroup name="Zones"><object id="1" name="pen" x="0" y="0">
        <polygon points="10,10 200,30 90,100 180,240 20,200"/></object>
        <object id="2" name="spot" x="5" y="5"><point/></object></objectgroup></map>"""
    )
    grid, chance = load_tiled(tmp_path / "pen.tmx", walls=[]), random.Random(0)
    nav, pen = Navigator(grid), grid.objects["pen"]
    points = [nav.random_point(area=pen, rng=chance) for _ in range(DRAWS)]
    assert_even(points, shapely.Polygon(pen.points))
    with pytest.raises(NavigationError, match="no inside"):
        nav.random_point(area=grid.objects["spot"])


def test_no_open_ground_gives_none_and_a_seed_gives_the_same_point():
    nav = Navigator(NavGrid.from_text("..#.", cell_size=32))
    assert nav.random_point(area=(64, 96, 0, 32)) is None
    assert nav.random_point(area=arcade.LRBT(900, 990, 0, 32)) is None
    assert nav.random_point((16, 16), min_distance=70) is None
    assert nav.random_point(radius=17) is None
    assert nav.random_point((70, 16))[0] < 64  # From a wall, as a body would walk out.
    assert nav.random_point(rng=random.Random(1)) == nav.random_point(rng=random.Random(1))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hidden": True}, "near="),
        ({"near": (0, 0), "min_distance": 5, "max_distance": 4}, "max_distance is 4"),
        ({"near": arcade.SpriteSolidColor(2, 2)}, "a SpriteSolidColor; it must be a point"),
        ({"area": (5, 0, 0, 5)}, "inside out"),
        ({"area": (1, 2)}, "arcade.Rect"),
        ({"rng": 7}, "random.Random"),
        ({"radius": -1}, "radius is -1"),
    ],
)
def test_bad_arguments_for_a_random_point(options, message):
    with pytest.raises(NavigationError, match=message):
        Navigator(NavGrid([[1]])).random_point(**options)


def test_in_a_platformer_a_random_point_is_a_place_to_stand():
    level = drawn("####........\n" + "............\n" * 5 + "S....../###.\n############")
    nav, chance = level.navigator(), random.Random(0)
    points = [nav.random_point(level.marks["S"], rng=chance) for _ in range(600)]
    for hero in map(level.hero, points):
        assert not hero.collides_with_list(level.walls) and level.engine(hero).can_jump()
    xs, ys = np.array(points).T
    assert (
        ys.max() < 300
        and stats.kstest(xs[xs < 384].clip(0)[xs[xs < 384] > 0], stats.uniform(0, 384).cdf).pvalue
        > 1e-4
    )
    assert max(nav.random_point(rng=chance)[1] for _ in range(50)) > 500


def is_beside(nav, cell, goal):
    """Tell whether the unit's cells share a side with a goal, and do not cover it."""
    geometry, square = nav.grid.geometry, itertools.product(range(nav.size), repeat=2)
    corners = [geometry.center_of((cell[0] + dx, cell[1] + dy)) for dx, dy in square]
    unit = shapely.union_all(shapely.polygons(np.array(corners)[:, None] + geometry.outline))
    shared = unit.buffer(1e-4) & shapely.Polygon(np.add(geometry.center_of(goal), geometry.outline))
    return 1e-4 < shared.area < 1


@pytest.mark.parametrize(("layout", "size"), [*((each, 1) for each in LAYOUTS), ("square", 2)])
def test_the_nearest_cell_beside_a_goal(layout, size):
    chance = random.Random(size)
    for _ in range(5):
        grid, _ = walled_map(layout, chance)
        nav, (left, top) = Navigator(grid, size=size), grid.origin
        cells = list(itertools.product(range(left, left + 12), range(top, top + 12)))
        start, *goals = chance.sample(cells, 4)
        ends = [cell for cell in cells if any(is_beside(nav, cell, goal) for goal in goals)]
        paths = [nav.find_path(start, end) for end in ends if nav.cost_at(end) < math.inf]
        found = nav.find_nearest(start, goals, adjacent=True)
        assert (found and found.cost) == pytest.approx(
            min((p.cost for p in paths if p), default=None)
        )
        assert found is None or found[-1] in ends


def test_a_cell_behind_a_fence_is_not_beside_its_goal():
    grid = NavGrid.from_text("..#\n...")
    grid.add_fence((1, 0), (2, 0))
    assert Navigator(grid).find_nearest((0, 0), [(2, 0)], adjacent=True)[-1] == (2, 1)
    assert Navigator(grid).find_nearest((0, 0), [(2, 0)], adjacent=True, blocked=[(2, 1)]) is None


@pytest.mark.parametrize("doors", [3, 40])  # With many, a map is flooded.
@pytest.mark.parametrize("seed", range(10))
def test_the_nearest_goal_across_maps(doors, seed):
    chance = random.Random(seed)
    maps = MapSet({name: walled_map("square", chance)[0] for name in "abc"})
    places = list(itertools.product("abc", itertools.product(range(12), repeat=2)))
    for _ in range(doors):
        maps.add_link(
            *chance.sample(places, 2), cost=chance.choice([1, 4]), one_way=chance.random() < 0.3
        )
    nav = MapSetNavigator(maps)
    for count in (0, 1, 4, 30):
        start, *goals = chance.sample(places, count + 1)
        routes = filter(None, (nav.find_route(start, goal) for goal in goals))
        found = nav.find_nearest(start, goals)
        assert (found and found.cost) == pytest.approx(min((r.cost for r in routes), default=None))
        assert found is None or (found.legs[-1][0], found.legs[-1][1][-1]) in goals
        if beside := nav.find_nearest(start, goals, adjacent=True):
            name, end = beside.legs[-1][0], beside.legs[-1][1][-1]
            assert any(on == name and is_beside(nav[name], end, cell) for on, cell in goals)


@pytest.mark.parametrize(
    ("goal", "message"), [(("b", (0, 0)), "no map"), (("a", (5, 0)), "outside"), ((0, 0), "name")]
)
def test_a_bad_goal_on_any_map_is_refused(goal, message):
    with pytest.raises(NavigationError, match=message):
        MapSetNavigator(MapSet({"a": NavGrid([[1]])})).find_nearest(("a", (0, 0)), [goal])


def test_a_random_point_is_in_no_wall_or_door_that_the_unit_has_a_price_for():
    grid, chance = NavGrid.from_text("..#..\n.....\n..#..", cell_size=32), random.Random(1)
    grid.add_obstacle([(2, 1)], terrain="door")
    nav = Navigator(grid, costs={"wall": 20, "door": 2})
    xs = np.array([nav.random_point((16, 48), radius=10, rng=chance)[0] for _ in range(400)])
    assert 26 <= abs(xs - 80).min() < 27 and 0.4 < (xs > 80).mean() < 0.6


def test_a_swimmer_gets_a_point_in_the_water_if_there_is_no_other():
    grid = NavGrid([[1, 1, 1]], cell_size=32)
    grid.set_cost((2, 0), math.inf, terrain="water")
    fish = Navigator(grid, costs={"water": 1, "*": math.inf})
    duck = Navigator(grid, costs={"water": 2})
    assert fish.random_point()[0] > 64 and duck.random_point(area=(70, 90, 5, 25))[0] > 64


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_random_point_is_on_the_one_cell_that_has_no_crate_to_break(layout):
    grid = grid_on(layout, np.ones((5, 5)))
    cells = [(x + grid.origin[0], y + grid.origin[1]) for x in range(5) for y in range(5)]
    middle = cells.pop(len(cells) // 2)
    grid.add_obstacle(cells, terrain="crate")
    nav, chance = Navigator(grid, costs={"crate": 5}), random.Random(1)
    points = [nav.random_point(grid.center_of(middle), rng=chance) for _ in range(20)]
    assert {point and grid.cell_at(point) for point in points} == {middle}
