"""Grids from sprites, and obstacles that follow them."""

import copy
import math

import arcade
import numpy as np
import pytest
import shapely

from navmesh_grid import NavGrid, NavigationError, Navigator
from navmesh_grid.arcade import SpriteObstacles, grid_from_sprites
from tests.arcade_adapter.tiles import sprite_list, tile, wall_tiles
from tests.search.reference import LAYOUTS, make_grid


def drawing(grid):
    marks = {1: ".", math.inf: "#"}
    return "/".join("".join(marks.get(c) or f"{c:g}" for c in row) for row in grid.costs)


@pytest.mark.parametrize("offset", [(0, 0), (-16, -16), (-1003.3, 7.1)])
def test_a_wall_of_tiles_blocks_just_its_own_cells(offset):
    original = NavGrid.from_text("#..#\n.#..\n...#", cell_size=32, offset=offset)
    left, bottom, right, top = original.geometry.bounds
    grid = grid_from_sprites(wall_tiles(original), (left + 5, right - 5, bottom - 5, top + 5))
    assert drawing(grid) == "#..#/.#../...#"
    assert grid.center_of((1, 1)) == pytest.approx(original.center_of((1, 1)))


def test_turned_and_long_sprites_block_what_they_overlap_and_lie_over_costs():
    beam, mud = tile((48, 48), 120, 2), sprite_list([tile((64, 16), 128, 32)])
    beam.angle = 45
    corner = sprite_list([tile((112, 80))])
    bounds = arcade.LBWH(0, 0, 128, 96)
    grid = grid_from_sprites([corner, sprite_list([beam])], bounds, cell_size=32, costs={mud: 4})
    assert drawing(grid) == "##.#/###./4##4"


def test_obstacles_follow_their_sprites():
    grid = NavGrid(np.ones((2, 4)), cell_size=32)
    crate = tile((16, 16))
    crates = sprite_list([crate])
    obstacles = SpriteObstacles(grid, crates)
    assert drawing(grid) == "..../#..."
    crate.center_x = 60
    crates.append(tile((112, 48)))
    obstacles.update()
    assert drawing(grid) == "...#/.##."
    version, crate.center_x = grid.version, 61
    obstacles.update()
    assert grid.version == version
    crate.center_x = 9000
    obstacles.update()
    assert drawing(grid) == "...#/...."
    crate.center_x = 16
    crates[1].remove_from_sprite_lists()
    obstacles.update()
    assert drawing(grid) == "..../#..."
    obstacles.remove()
    assert drawing(grid) == "..../...."


def test_a_named_obstacle_can_be_priced_before_there_is_one():
    grid, doors = NavGrid(np.ones((1, 3)), cell_size=32), sprite_list()
    obstacles = SpriteObstacles(grid, doors, terrain="door")
    guard, thief = Navigator(grid, costs={"door": 2}), Navigator(grid)
    doors.append(tile((48, 16)))
    obstacles.update()
    assert guard.find_path((0, 0), (2, 0)).cost == 3
    assert thief.find_path((0, 0), (2, 0)) is None


@pytest.mark.parametrize(
    ("walls", "bounds", "options", "message"),
    [
        ([], (0, 64, 0, 64), {}, "Give a cell_size"),
        ([], (0, 0, 64, 64), {"cell_size": 8}, "left, right, bottom, top"),
        ([], (64, 64), {"cell_size": 8}, "give a Rect"),
        ([], (0, 1e6, 0, 1e6), {"cell_size": 1}, "limited to"),
        ([], (0, 64, 0, 64), {"cell_size": 0}, "cell_size is 0"),
        ("walls", (0, 64, 0, 64), {}, "must hold sprites"),
        ([], (0, 64, 0, 64), {"cell_size": 8, "costs": [([], -1)]}, "cost is -1"),
    ],
)
def test_bad_input(walls, bounds, options, message):
    with pytest.raises(NavigationError, match=message):
        grid_from_sprites(walls, bounds, **options)


@pytest.mark.parametrize("seed, layout", list(enumerate(LAYOUTS)))
def test_an_obstacle_is_the_cells_that_shapely_finds_under_it(seed, layout):
    rng, grid = np.random.default_rng(seed), make_grid(np.ones((12, 12)), layout)
    cells = [(x, y) for y in range(12) for x in range(12)]
    shapes = shapely.polygons(
        np.array([grid.center_of(cell) for cell in cells])[:, None] + grid.geometry.outline
    )
    left, bottom, right, top = grid.geometry.bounds
    crate = tile((0, 0))
    obstacles = SpriteObstacles(grid, sprite_list([crate]))
    for _ in range(60):
        # Some are partly off the map.
        turns = np.linspace(0, math.tau, rng.integers(3, 12), endpoint=False) + rng.random()
        corners = np.column_stack([np.cos(turns), np.sin(turns)]) @ rng.uniform(-3, 3, (2, 2))
        crate.hit_box = arcade.hitbox.HitBox(corners.tolist())
        crate.position = rng.uniform(left - 2, right + 2), rng.uniform(bottom - 2, top + 2)
        obstacles.update()
        outline = shapely.Polygon(crate.hit_box.get_adjusted_points())
        shares = shapely.area(shapely.intersection(shapes, outline)) / shapely.area(shapes)
        assert np.array_equal(np.isinf(grid.costs).ravel(), shares > 1e-6)


def test_a_sprite_that_is_nowhere_is_refused():
    grid, crate = NavGrid(np.ones((2, 4)), cell_size=32), tile((16, 16))
    obstacles = SpriteObstacles(grid, [crate])
    crate.center_x = math.nan
    with pytest.raises(NavigationError, match=r"SpriteSolidColor.*\(nan, 16\)"):
        obstacles.update()
    assert drawing(grid) == "..../#..."
    with pytest.raises(NavigationError, match="cannot be pickled or copied"):
        copy.deepcopy(obstacles)
