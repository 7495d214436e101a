"""`nav.explain` on one map and on several: the reason, the place and the wall that it names."""

import copy
import math
import pickle

import arcade
import numpy as np
import pytest
from scipy.sparse.csgraph import dijkstra

from navmesh_grid import (
    InvalidTypeError,
    InvalidValueError,
    MapSet,
    MapSetNavigator,
    NavGrid,
    Navigator,
    load_tiled,
)
from navmesh_grid.arcade import SpriteObstacles, grid_from_sprites
from navmesh_grid.explanations import breaches
from navmesh_grid.queries import paths
from tests.search.reference import LAYOUTS, RULES, Reference, make_grid, random_costs, random_fences
from tests.tiled.maps import ORIENTATIONS, box, layer, line, objects, props, tile, tileset, tmx

DOORWAY = "...1.../...1.../......./...1.../...1..."  # Tiles of 16 pixels.
LEFT, RIGHT = (16, 40), (96, 40)


def drawn(text, **options):
    return NavGrid.from_text(text.replace("/", "\n"), cell_size=32, **options)


def between(grid, start, goal, radius=0, **rules):
    return Navigator(grid, **rules).explain(*map(grid.center_of, (start, goal)), radius=radius)


@pytest.fixture
def tiled(tmp_path):
    def load(*layers, size=(7, 5), walls=("layer:Walls", "layer:Scenery"), **attributes):
        (tmp_path / "map.tmx").write_text(tmx(*layers, size=size, **attributes))
        return load_tiled(tmp_path / "map.tmx", walls=walls, missing_ok=True)

    return load


def test_a_way_is_on_its_way():
    why = between(drawn(".#./..."), (0, 0), (2, 0), radius=16)
    assert (why.reason, why.point, why.body, str(why)) == (
        "on_its_way",
        None,
        None,
        "There is a way.",
    )


@pytest.mark.parametrize(
    ("start", "goal", "reason", "sentence"),
    [
        (
            (48, 16),
            (16, 16),
            "start_in_wall",
            "The start (48, 16) is inside the wall on cell (1, 0).",
        ),
        ((16, 16), (40, 8), "goal_in_wall", "The goal (40, 8) is inside the wall on cell (1, 0)."),
        ((-1, 16), (16, 16), "start_in_wall", "The start (-1, 16) is off the map."),
        ((16, 16), (16, 1e9), "goal_in_wall", "The goal (16, 1000000000) is off the map."),
    ],
)
def test_an_end_in_a_wall_or_off_the_map(start, goal, reason, sentence):
    why = Navigator(drawn(".#.")).explain(start, goal)
    assert (why.reason, str(why)) == (reason, sentence)
    assert why.point == (start if reason == "start_in_wall" else goal)


def test_a_hidden_collider_in_a_doorway_is_named(tiled):
    stopper = box(52, 32, 4, 16, id=20, name="stopper")
    grid = tiled(layer("Walls", DOORWAY), objects("Scenery", stopper, visible=0))
    for radius in (0, 7):
        why = Navigator(grid).explain(LEFT, RIGHT, radius=radius)
        assert why.reason == "cut_off" and 52 <= why.point[0] <= 56 and 32 <= why.point[1] <= 48
        assert str(why).endswith(': object 20 "stopper" on layer "Scenery" (hidden).')


def test_a_gap_has_its_width_and_both_of_its_sides(tiled):
    grid = tiled(
        layer("Walls", DOORWAY), objects("Scenery", box(48, 32, 16, 3, id=20, name="barrel"))
    )
    nav = Navigator(grid)
    why = nav.explain(LEFT, RIGHT, radius=8.5)
    assert (why.reason, why.width) == ("too_narrow", 13)
    assert str(why) == (
        'The gap at (56, 39) is 13 px wide, and it needs 17. Beside it is object 20 "barrel" on '
        'layer "Scenery". On its other side is tile 0 of "set" on layer "Walls", at cell (3, 3).'
    ).replace("39", f"{why.point[1]:.0f}")
    assert math.dist(why.point, (56, 38.5)) < 1
    assert nav.find_world_path(LEFT, RIGHT, radius=6.5)
    assert not nav.find_world_path(LEFT, RIGHT, radius=6.6)


def test_the_gap_is_the_narrowest_on_the_widest_way():
    grid = drawn(
        """
        ....#....#....
        ....#.........
        .........#....
        .........#....
        ....#....#....
        ....##########
        """.strip().replace(" ", "")
    )
    why = between(grid, (1, 2), (12, 2), radius=40)
    assert (why.reason, why.width, grid.cell_at(why.point)) == ("too_narrow", 32, (9, 1))
    assert "it needs 80" in str(why)


@pytest.mark.parametrize("radius", [17, 60, 200])
def test_a_body_of_any_size_is_told_of_a_one_tile_door(radius):
    costs = np.ones((31, 41))
    costs[:, 20], costs[15, 20] = math.inf, 1
    why = between(grid := NavGrid(costs, cell_size=32), (9, 15), (31, 15), radius)
    assert (why.reason, why.width, grid.cell_at(why.point)) == ("too_narrow", 32, (20, 15))


def test_a_wide_unit_is_told_of_its_gap():
    grid = drawn("....#..../........./........./....#..../....#....")
    why = Navigator(grid, size=3).explain((48, 80), (240, 80))
    assert (why.reason, why.width, grid.cell_at(why.point)[0]) == ("too_narrow", 64, 4)
    assert "it needs 96" in str(why)


def test_the_thinnest_barrier_is_blamed():
    grid = drawn(".###./.###./..#../.###./.##..")
    assert between(grid, (0, 0), (4, 0)).point == grid.center_of((2, 2))


@pytest.mark.parametrize("radius", [0, 20])
def test_a_shut_door_is_blamed_before_the_wall_that_it_is_in(radius):
    grid = drawn("...#.../...#.../...#.../......./......./...#...")
    door = grid.add_obstacle([(3, 3), (3, 4)], terrain="gate")
    why = between(grid, (1, 1), (5, 1), radius)
    assert why.reason == "cut_off" and grid.obstacles_at(grid.cell_at(why.point)) == [door]
    assert 'the obstacle "gate" on cell (3, ' in str(why)


def test_a_crate_on_the_stairs_is_blamed():
    grid = drawn("..###..")
    grid.add_link((1, 0), (5, 0))
    grid.add_obstacle([(5, 0)])
    assert between(grid, (0, 0), (6, 0)).point == grid.center_of((5, 0))


def test_terrain_that_the_unit_may_not_cross_is_named():
    grid = drawn(".~.", legend={"~": 3})
    grid.set_cost((1, 0), 3, terrain="water")
    why = between(grid, (0, 0), (2, 0), costs={"water": math.inf})
    assert 'the terrain "water" on cell (1, 0), which the navigator\'s costs forbid' in str(why)


@pytest.mark.parametrize("radius", [0, 20])
def test_a_fence_is_named(radius):
    grid = drawn("..../....")
    for y in (0, 1):
        grid.add_fence((1, y), (2, y))
    why = Navigator(grid).explain((32, 32), (96, 32), radius=radius)
    assert why.reason == "cut_off" and why.point[0] == pytest.approx(64, abs=0.1)
    assert "the fence between cells (1, " in str(why)


@pytest.mark.parametrize("diagonals", ["never", "no_corner_cutting"])
def test_a_drawn_fence_is_named(tiled, diagonals):
    grid = tiled(objects("Scenery", line([(50, -9), (46, 99)], id=4, name="rail")))
    why = Navigator(grid, diagonals=diagonals).explain(LEFT, RIGHT)
    assert why.reason == "cut_off" and 'object 4 "rail" on layer "Scenery"' in str(why)


def test_a_four_way_unit_is_told_what_has_closed_a_whole_cell(tiled):
    grid = tiled(layer("Walls", DOORWAY), objects("Scenery", box(48, 32, 2, 2, id=7)))
    assert Navigator(grid).explain(LEFT, RIGHT).reason == "on_its_way"
    why = Navigator(grid, diagonals="never").explain(LEFT, RIGHT)
    assert why.point == (56, 40) and 'object 7 on layer "Scenery", at cell (3, 2)' in str(why)


@pytest.mark.parametrize("shape", ORIENTATIONS)
def test_every_orientation_names_its_tile(tiled, shape):
    grid = tiled(layer("Walls", "/".join(["..121.."] * 5)), **ORIENTATIONS[shape])
    why = between(grid, (0, 2), (6, 2))
    assert why.reason == "cut_off" and 'tile 0 of "set" on layer "Walls", at cell (2, ' in str(why)


@pytest.mark.parametrize("radius", [0, 20])
def test_a_one_way_link_and_a_one_way_fence(radius):
    grid = drawn("...#.../...#.../...#...")
    link = grid.add_link((5, 1), (1, 1), one_way=True)
    why = between(grid, (1, 1), (5, 1), radius)
    assert (why.reason, why.point) == ("one_way", grid.center_of((1, 1)))
    assert "the one-way link from cell (5, 1) to cell (1, 1)" in str(why)
    link.remove()
    for y in range(3):
        grid.set_cost((3, y), 1)
        grid.add_fence((3, y), (4, y), one_way=True)
    why = between(grid, (1, 1), (5, 1), radius)
    assert why.reason == "one_way" and why.point[0] == pytest.approx(128, abs=4)
    assert "the one-way fence between cells (3, 1) and (4, 1)" in str(why)


def test_a_ledge_tile_is_named(tiled):
    ledges = tileset(tile(2, props(one_way="left")))
    grid = tiled(ledges, layer("Ground", "/".join(["...2..."] * 5)), walls=[])
    why = Navigator(grid).explain(LEFT, RIGHT)
    assert why.reason == "one_way" and 'tile 1 of "set" on layer "Ground"' in str(why)
    assert Navigator(grid).explain(RIGHT, LEFT).reason == "on_its_way"


def test_a_wall_sprite_is_named_and_given():
    crate = arcade.Sprite(":resources:images/tiles/boxCrate.png", 0.25, 80, 16)
    walls = arcade.SpriteList(lazy=True)
    walls.append(crate)
    grid = grid_from_sprites(walls, (0, 160, 0, 32))
    why = Navigator(grid).explain((16, 16), (144, 16))
    assert why.body is crate and 'the Sprite "boxCrate.png"' in str(why)
    for twin in (pickle.loads(pickle.dumps(grid)), copy.deepcopy(grid)):
        why = Navigator(twin).explain((16, 16), (144, 16))
        assert (why.reason, why.body) == ("cut_off", None)
    grid = drawn(".....")
    kept = SpriteObstacles(grid, walls)
    assert Navigator(grid).explain((16, 16), (144, 16)).body is crate
    kept.remove()


def test_a_tile_maps_sprite_is_named_with_its_layer():
    tile_map = arcade.load_tilemap(":resources:tiled_maps/test_map_1.json")
    walls = tile_map.sprite_lists["Platforms"]
    why = Navigator(load_tiled(tile_map, walls=walls)).explain((200, 600), walls[0].position)
    assert why.body is walls[0] and 'on layer "Platforms"' in str(why)


def test_braces_in_a_name_stay_text(tiled):
    grid = tiled(layer("Walls", DOORWAY), objects("Scenery", box(52, 32, 4, 16, name="{place} {}")))
    assert '"{place} {}"' in str(Navigator(grid).explain(LEFT, RIGHT))


def test_it_sees_each_edit():
    grid = drawn("...")
    nav, ends = Navigator(grid), ((16, 16), (80, 16))
    door = grid.add_obstacle([(1, 0)])
    assert nav.explain(*ends).reason == "cut_off"
    door.remove()
    assert nav.explain(*ends).reason == "on_its_way"


def test_bad_arguments_are_refused():
    nav = Navigator(drawn("..."))
    with pytest.raises(InvalidValueError, match="radius"):
        nav.explain((1, 1), (2, 2), radius=-1)
    with pytest.raises(InvalidTypeError, match="goal"):
        nav.explain((1, 1), "door")
    with pytest.raises(InvalidTypeError, match="a map's name and a world point"):
        MapSetNavigator(MapSet({"inn": nav.grid})).explain((1, 1), (2, 2))


def _two_of(rng, cells):
    return [cells[index] for index in rng.choice(len(cells), 2, replace=False)]


def _random_case(seed):
    rng = np.random.default_rng(seed)
    costs = random_costs(rng, 14, 11, [1, 4], walls=0.4)
    return rng, costs, [(x, y) for y, x in np.argwhere(costs < math.inf).tolist()]


@pytest.mark.parametrize("seed", range(40))
def test_opening_what_it_blames_takes_the_fewest_walls_away(seed):
    rng, costs, floor = _random_case(seed)
    (start, goal), (height, width) = _two_of(rng, floor), costs.shape
    steps = np.zeros((costs.size, costs.size))
    for y, x in np.ndindex(costs.shape):
        for u, v in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if 0 <= u < width and 0 <= v < height:
                steps[y * width + x, v * width + u] = 1 if costs[v, u] == math.inf else 1e-6
    fewest = round(dijkstra(steps, indices=start[1] * width + start[0])[goal[1] * width + goal[0]])
    grid, opened = NavGrid(costs, cell_size=32), 0
    while (why := between(grid, start, goal)).reason == "cut_off":
        assert grid.cost_at(grid.cell_at(why.point)) == math.inf
        grid.set_cost(grid.cell_at(why.point), 1)
        opened += 1
    assert (why.reason, opened) == ("on_its_way", fewest)


@pytest.mark.parametrize("seed", range(60))
def test_the_reason_agrees_with_a_reference(seed):
    rng, costs, floor = _random_case(seed)
    costs[np.isinf(costs) & (rng.random(costs.shape) < 0.6)] = 1
    layout = LAYOUTS[seed % 3 * (seed % 5)]
    fences, ledges = (random_fences(rng, 14, 11, layout, count) for count in (20, 70))
    grid, diagonals = make_grid(costs, layout, fences, ledges), RULES[seed % 4]
    rules = Reference(costs, diagonals, layout=layout, fences=fences, forbidden=ledges)
    for start, goal in (_two_of(rng, floor) for _ in range(12)):
        there, back = (rules.from_cell(a)[b] < math.inf for a, b in ((start, goal), (goal, start)))
        why = between(grid, start, goal, diagonals=diagonals)
        assert why.reason == ("on_its_way" if there else "one_way" if back else "cut_off")
        assert there or why.point


@pytest.mark.parametrize("radius", [0, 20, 100])
def test_it_takes_at_most_three_searches(mocker, radius):
    costs = np.ones((40, 60))
    costs[:, 20], costs[:, 40], costs[20, 20] = math.inf, math.inf, 1
    grid = NavGrid(costs, cell_size=32)
    grid.add_link((50, 20), (30, 20), one_way=True)
    grid.add_obstacle([(0, 0)])
    spies = mocker.spy(breaches, "stretches"), mocker.spy(paths, "_between")
    for goal in [(10, 10), (30, 20), (50, 20)]:
        between(grid, (10, 20), goal, radius)
        assert (
            2 * spies[0].call_count + spies[1].call_count <= 3
        )  # A breach is sought from both ends.
        mocker.resetall()


class TestSeveralMaps:
    TOWN, INN = ("town", (48, 48)), ("inn", (176, 48))

    @pytest.fixture
    def maps(self):
        return MapSet({name: drawn("......./......./.......") for name in ("town", "yard", "inn")})

    def join(self, maps, **options):
        maps.add_link(("town", (5, 1)), ("yard", (1, 1)))
        return maps.add_link(("inn", (1, 1)), ("yard", (5, 1)), **options)

    def test_no_door(self, maps):
        why = MapSetNavigator(maps).explain(self.TOWN, self.INN)
        assert (why.reason, str(why)) == (
            "cut_off",
            'No door that it may take leads from map "town" to map "inn".',
        )

    def test_a_wall_and_then_a_gap_on_the_map_between(self, maps):
        self.join(maps)
        nav, yard = MapSetNavigator(maps), maps["yard"]
        assert nav.explain(self.TOWN, self.INN, radius=20).reason == "on_its_way"
        yard.add_obstacle([(3, 0), (3, 2)])
        why = nav.explain(self.TOWN, self.INN, radius=20)
        assert (why.reason, why.map, why.width, yard.cell_at(why.point)) == (
            "too_narrow",
            "yard",
            32,
            (3, 1),
        )
        yard.add_obstacle([(3, 1)])
        why = nav.explain(self.TOWN, self.INN, radius=20)
        assert (why.reason, why.map, yard.cell_at(why.point)[0]) == ("cut_off", "yard", 3)
        assert 'on map "yard"' in str(why)

    def test_a_door_that_is_walled_up(self, maps):
        self.join(maps)
        maps["inn"].add_obstacle([(1, 1)])
        why = MapSetNavigator(maps).explain(self.TOWN, self.INN)
        assert (why.reason, why.map, why.point) == ("cut_off", "inn", (48, 48))

    def test_a_one_way_door(self, maps):
        self.join(maps, one_way=True)
        why = MapSetNavigator(maps).explain(self.TOWN, self.INN)
        assert (why.reason, why.map, why.point) == ("one_way", "yard", (176, 48))
        assert 'the one-way door from map "inn"' in str(why)


def test_an_answer_does_not_depend_on_who_asked_first():
    nav = Navigator(drawn(".#.#..#.#/.##..#.../...#..##./.#....##./........./......#.."))
    starts = (240, 176), (272, 80)
    widths = [nav.explain(start, (240, 144), radius=24).width for start in starts]
    assert widths == [Navigator(nav.grid).explain(at, (240, 144), radius=24).width for at in starts]
    assert nav.find_world_path(starts[1], (240, 144), radius=widths[1] / 2)


def test_a_body_that_is_too_big_for_its_room():
    why = between(drawn("#####/#...#/#...#/#...#/#####"), (1, 1), (3, 3), radius=50)
    assert (why.reason, why.width) == ("too_narrow", 96)
