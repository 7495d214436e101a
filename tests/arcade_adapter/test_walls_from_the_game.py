"""Walls given as sprites and physics engines, against those engines' own collision checks."""

import json
import math
import random
import shutil

import arcade
import numpy as np
import pymunk
import pytest
from PIL import Image, ImageDraw

from navmesh_grid import MapError, NavigationError, Navigator, load_tiled
from navmesh_grid.arcade import grid_from_sprites
from tests.arcade_adapter.tiles import sprite_list, tile
from tests.tiled.maps import drawn, layer, props, tileset, tmx
from tests.tiled.maps import tile as tile_record

BUNDLED = ["map", "map2_level_1", "map2_level_2", "level_1", "level_2", "map_with_ladders"]
BUNDLED += ["pymunk_test_map", "test_map_7", "test_objects"]
RPG = ["main_map", "farmhouse", "graveyard_dungeon", "dungeon_lvl_three_maze"]
ENGINES = ["simple", "platformer", "pymunk"]
POINTS = 300


def engine_for(kind, lists):
    if kind == "simple":
        return arcade.PhysicsEngineSimple(tile((0, 0)), lists)
    if kind == "platformer":
        return arcade.PhysicsEnginePlatformer(tile((0, 0)), walls=lists)
    engine = arcade.PymunkPhysicsEngine()
    for each in lists:
        engine.add_sprite_list(each, body_type=engine.STATIC)
    return engine


def disc_fits(engine, point, radius):
    """Ask an engine whether a disc is clear of its walls. None if it cannot tell."""
    if hasattr(engine, "space"):
        near = engine.space.point_query_nearest(point, 2 * radius, pymunk.ShapeFilter())
        gap = math.inf if near is None else near.distance - radius
        return None if abs(gap) < 0.01 * radius else gap > 0
    # Arcade collides only polygons, so it is asked about the squares outside and inside the disc.
    outer, inner = (tile(point, 100) for _ in range(2))
    outer.scale, inner.scale = 2.02 * radius / 100, 1.4 * radius / 100
    hits = [
        any(arcade.check_for_collision_with_list(each, walls, 3) for walls in engine.walls)
        for each in (outer, inner)
    ]
    return None if hits[0] != hits[1] else not hits[0]


def check_agreement(grid, engine, lists, radius):
    rng, nav, answers = random.Random(0), Navigator(grid), []
    left, bottom, right, top = grid.geometry.bounds
    sprites = [each for listed in lists for each in listed]
    while len(answers) < POINTS:
        near = rng.choice(sprites)
        x, y = (
            at + rng.uniform(-1, 1) * abs(size)
            for at, size in zip(near.position, near.size, strict=True)
        )
        inside = left + radius < x < right - radius and bottom + radius < y < top - radius
        if inside and (theirs := disc_fits(engine, (x, y), radius)) is not None:
            path = nav.find_world_path((x, y), (x, y), radius=radius)
            assert (path is not None and path.points[-1] == (x, y)) == theirs, (x, y)
            answers.append(theirs)
    assert 0 < sum(answers) < POINTS


@pytest.mark.parametrize("kind", ENGINES)
@pytest.mark.parametrize("name", BUNDLED)
def test_outlines_agree_with_the_engine_on_arcades_maps(name, kind):
    tile_map = arcade.load_tilemap(f":resources:tiled_maps/{name}.json", scaling=0.5, lazy=True)
    lists = [each for each in tile_map.sprite_lists.values() if each]
    engine = engine_for(kind, lists)
    check_agreement(load_tiled(tile_map, walls=engine), engine, lists, tile_map.tile_width / 24)


@pytest.fixture(scope="module")
def rpg(shared, tmp_path_factory):
    """A copy of community-rpg's maps. Its pictures are not there, so tiles get random blobs."""
    folder, rng = tmp_path_factory.mktemp("rpg") / "game", random.Random(0)
    shutil.copytree(shared / "tiled-maps" / "community-rpg", folder)
    for file in list(folder.glob("*/*.json")):
        record = json.loads(file.read_text("utf-8"))
        for sheet in (each for each in (record, *record.get("tilesets", ())) if "image" in each):
            picture = Image.new("RGBA", (sheet["imagewidth"], sheet["imageheight"]))
            for y, x in np.ndindex(picture.height // 32, picture.width // 32):
                box = np.add([x * 32, y * 32] * 2, [rng.randint(0, 9), rng.randint(0, 9), 31, 29])
                ImageDraw.Draw(picture).rounded_rectangle(box.tolist(), rng.randint(0, 9), "red")
            picture.save(file.parent / sheet["image"])
    return folder


@pytest.mark.parametrize("kind", ENGINES)
@pytest.mark.parametrize("name", RPG)
def test_outlines_agree_with_the_engine_on_community_rpg(rpg, name, kind):
    tile_map = arcade.load_tilemap(rpg / "maps" / f"{name}.json", lazy=True)
    lists = [each for layer, each in tile_map.sprite_lists.items() if "_blocking" in layer and each]
    engine = engine_for(kind, lists)
    check_agreement(load_tiled(tile_map, walls=engine), engine, lists, 3)


@pytest.mark.parametrize("kind", ENGINES)
def test_a_grid_from_turned_and_concave_sprites_agrees_with_the_engine(kind):
    rng, walls = random.Random(1), sprite_list()
    hook = [(-20, -20), (20, -20), (20, -8), (-8, -8), (-8, 20), (-20, 20)]
    for number in range(30):
        wall = tile((rng.uniform(0, 640), rng.uniform(0, 640)), rng.randint(4, 70), 40)
        if number % 3 == 0:
            wall.hit_box = arcade.hitbox.RotatableHitBox(hook, position=wall.position)
        wall.angle = rng.choice((0, rng.uniform(0, 360)))
        walls.append(wall)
    engine = engine_for(kind, [walls])
    check_agreement(grid_from_sprites(engine, (0, 640, 0, 640), cell_size=32), engine, [walls], 3)


@pytest.fixture
def file(tmp_path):
    tiles = tileset(tile_record(2, props(cost=3), type="mud"))
    text = tmx(tiles, layer("Walls", "1..."), layer("Rock", ".1.."), layer("Ground", "...2"))
    (tmp_path / "map.tmx").write_text(text)
    return tmp_path / "map.tmx"


def test_sprites_replace_the_default_walls_mix_with_selectors_and_keep_the_costs(file):
    crate = sprite_list([tile((40, 8), 16)])
    assert drawn(load_tiled(file, walls=crate)) == "..#3"
    assert drawn(load_tiled(file, walls=[crate, "layer:Rock"])) == ".##3"
    assert drawn(load_tiled(file, walls=sprite_list())) == "...3"
    grid = load_tiled(file, walls=crate)
    assert grid.terrain_at((2, 0)) == "wall" and 'layer "sprites", by hit boxes' in str(grid.report)


def test_a_platformers_lifts_ladders_and_player_are_not_walls(file):
    player, ledge, lift, ladder = (tile((8 + 16 * x, 8), 16) for x in range(4))
    lift.change_x = 1
    lists = [sprite_list(each) for each in ([ledge, lift], [ladder], [player])]
    engine = arcade.PhysicsEnginePlatformer(player, lists[0], ladders=lists[1], walls=lists[2])
    assert drawn(load_tiled(file, walls=engine)) == ".#.3"


def test_only_pymunks_static_solid_shapes_are_walls(file):
    engine = arcade.PymunkPhysicsEngine()
    engine.add_sprite(tile((8, 8), 16))
    still = engine.space.static_body
    post, sensor = pymunk.Circle(still, 3, (24, 8)), pymunk.Circle(still, 3, (40, 8))
    sensor.sensor = True
    engine.space.add(post, sensor, pymunk.Segment(still, (48, -4), (48, 20), 0))
    grid = load_tiled(file, walls=engine)
    assert drawn(grid) == ".#.3" and not Navigator(grid).connected((2, 0), (3, 0))


def test_a_sprite_from_the_map_keeps_its_layers_name():
    tile_map = arcade.load_tilemap(":resources:tiled_maps/map.json", lazy=True)
    grid = load_tiled(tile_map, walls=tile_map.sprite_lists["Platforms"])
    assert [entry.name for entry in grid.report.layers if entry.blocks] == ["Platforms"]
    assert Navigator(grid, costs={"Platforms": 1}).regions().min() == 1


def test_scaled_sprites_with_an_unscaled_file_are_refused():
    name = ":resources:tiled_maps/map.json"
    walls = arcade.load_tilemap(name, scaling=0.5, lazy=True).sprite_lists["Platforms"]
    with pytest.raises(MapError, match=r"scaled by 0\.5.*scaling=0\.5"):
        load_tiled(name, walls=walls)
    assert np.isinf(load_tiled(name, walls=walls, scaling=0.5).costs).sum() == len(walls)


def test_moved_sprites_with_a_file_or_another_scaling_are_refused():
    name = ":resources:tiled_maps/map.json"
    tile_map = arcade.load_tilemap(name, offset=arcade.Vec2(50, 0), lazy=True)
    walls = tile_map.sprite_lists["Platforms"]
    with pytest.raises(MapError, match="do not lie on its cells"):
        load_tiled(name, walls=walls)
    with pytest.raises(MapError, match="would not line up"):
        load_tiled(tile_map, walls=walls, scaling=2)


def test_walkable_ground_does_not_open_the_games_own_walls(file):
    assert drawn(load_tiled(file, walls=[tile((56, 8), 16)], walkable=["Ground"])) == "...#"


def test_a_wall_that_is_nowhere_is_refused(file):
    with pytest.raises(NavigationError, match="not finite"):
        load_tiled(file, walls=[tile((math.nan, 0))])
