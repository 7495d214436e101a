"""Walls that follow the game: against Arcade's own collision checks, and grids made afresh."""

import copy
import gc
import itertools
import json
import math
import pickle
import random
import weakref
from types import SimpleNamespace

import arcade
import numpy as np
import pymunk
import pytest

from navmesh_grid import (
    AgentState,
    Crowd,
    MapSet,
    MapSetNavigator,
    NavGrid,
    NavigationError,
    Navigator,
    load_tiled,
)
from navmesh_grid.arcade import SimpleDriver, SpriteObstacles, grid_from_sprites
from navmesh_grid.floor_plans.clearance_map import ClearanceMap
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.strict import internals
from tests.arcade_adapter.test_walls_from_the_game import ENGINES, disc_fits, engine_for
from tests.arcade_adapter.tiles import sprite_list
from tests.search.clearance_scenes import EXTENT, random_wall
from tests.tiled.maps import layer, tmx

Box = arcade.SpriteSolidColor
ARRIVED, NO_PATH = AgentState.ARRIVED, AgentState.NO_PATH
ROOM = 0, 320, 0, 320
LEFT, RIGHT = (48, 144), (288, 144)


def play(crowd, seconds, fps=60):
    for _ in range(round(seconds * fps)):
        crowd.update(1 / fps)


def screen(gap=None):
    """Return a wall of tiles across the room, but for the one at some height."""
    return sprite_list([Box(32, 32, 176, y) for y in range(16, 320, 32) if y != gap])


def walker(grid, position=LEFT, crowd=None, **options):
    crowd = crowd or Crowd(deterministic=True)
    return crowd, crowd.add(Box(20, 20, *position), Navigator(grid), speed=150, **options)


def any_wall(chance, kind):
    wall = random_wall(chance)
    if kind != "pymunk" and chance.random() < 0.2:
        wall = Box(64, 64, *wall.position, angle=wall.angle)
        star = [(-30, -20), (0, -8), (30, -20), (12, 0), (25, 24), (0, 9), (-22, 25), (-11, 0)]
        wall.hit_box = arcade.hitbox.RotatableHitBox(star, position=wall.position, angle=wall.angle)
    return wall


def change_at_random(chance, kind, engine, lists):
    walls, wall = chance.choice(lists), chance.choice([each for some in lists for each in some])
    what = chance.choice(["add", "remove", "move", "turn", "scale", "list"])
    place, angle = (wall.center_x + chance.uniform(-60, 60), wall.center_y), chance.uniform(0, 90)
    if what == "add":
        walls.append(wall := any_wall(chance, kind))
        if kind == "pymunk":
            engine.add_sprite(wall, body_type=engine.STATIC)
    elif what == "remove":
        wall.remove_from_sprite_lists()
    elif kind == "pymunk":
        body = engine.get_physics_object(wall).body
        body.position, body.angle = place, angle
        engine.space.reindex_shapes_for_body(body)
    elif what == "list" and lists[1] in engine.walls:
        engine.walls.remove(lists[1])
    elif what == "list":
        engine.walls.append(lists[1])
    else:
        setattr(
            wall, *{"move": ("position", place), "turn": ("angle", angle)}.get(what, ("scale", 0.7))
        )


def outlines_of(nav):
    """Return the floor by which a navigator judges a small disc, up to date."""
    nav.find_world_path((9, 9), (9, 9), radius=5)
    return [*nav._internals.bodies._plans.values()][-1].floor


@pytest.mark.parametrize("kind", ENGINES)
@pytest.mark.parametrize("seed", range(4))
def test_after_random_changes_the_walls_are_the_engines_and_those_of_a_new_grid(
    seed, kind, tmp_path
):
    chance, file = random.Random(seed), tmp_path / "map.tmx"
    file.write_text(tmx(layer("Floor", "/".join(["1" * 16] * 16)), size=(16, 16)))
    options = {"scaling": 2, "offset": (0, 0)}
    options["coverage"] = ("any", "any", "center", "half")[seed]
    lists = [sprite_list([any_wall(chance, kind) for _ in range(12)]) for _ in range(2)]
    engine = engine_for(kind, lists)
    grid = load_tiled(file, walls=engine, **options)
    nav, judged = Navigator(grid), 0
    for _ in range(8):
        for _ in range(3):
            change_at_random(chance, kind, engine, lists)
        grid.sync()
        fresh = load_tiled(file, walls=engine, **options)
        assert np.array_equal(grid.costs, fresh.costs)
        cells = list(itertools.product(range(16), repeat=2))
        assert [*map(grid.terrain_at, cells)] == [*map(fresh.terrain_at, cells)]
        floors = outlines_of(nav), outlines_of(Navigator(fresh))
        for _ in range(40):
            point = chance.uniform(6, EXTENT - 6), chance.uniform(6, EXTENT - 6)
            fits = {
                floor.fit(*point, Shape(5)) and math.dist(point, (floor.fit_x, floor.fit_y)) < 1e-6
                for floor in floors
            }
            expected = disc_fits(engine, point, 5)
            assert len(fits) == 1 and expected in (None, *fits), point
            judged += expected is False
    assert judged > 10


@pytest.mark.parametrize("coverage", ["any", "center", "half"])
@pytest.mark.parametrize("seed", range(3))
def test_a_sprite_covers_the_cells_that_a_drawn_shape_would(seed, coverage, tmp_path):
    chance, file = random.Random(seed), tmp_path / "map.json"
    walls = [random_wall(chance) for _ in range(25)]
    objects = [
        {"id": n, "x": 0, "y": 0, "polygon": [{"x": x, "y": EXTENT - y} for x, y in corners]}
        for n, corners in enumerate((wall.hit_box.get_adjusted_points() for wall in walls), 1)
    ]
    size = {"width": 16, "height": 16, "tilewidth": 32, "tileheight": 32}
    layers = [{"type": "objectgroup", "name": "Shapes", "objects": objects}]
    file.write_text(json.dumps({"orientation": "orthogonal", "layers": layers, **size}))
    grids = [load_tiled(file, walls=each, coverage=coverage) for each in (walls, "layer:Shapes")]
    assert np.array_equal(grids[0].costs, grids[1].costs)
    assert grids[0].report.walls[0].cells == np.isinf(grids[1].costs).sum()


@pytest.mark.parametrize("fps", [7, 30, 60, 240])
@pytest.mark.parametrize("change", ["remove", "move", "turn"])
def test_a_crowd_notices_within_a_quarter_of_a_second(fps, change):
    walls = sprite_list(
        [Box(32, 32, 32 * x + 16, 32 * y + 48) for x in range(30) for y in range(9)]
    )
    grid = grid_from_sprites(walls, (0, 960, 0, 320))
    crowd, _ = walker(grid, (16, 16))
    chance = random.Random(fps)
    for wall in chance.sample(list(walls), 12):
        play(crowd, chance.uniform(0, 0.3), fps)
        version = internals(grid).outlines.log.version
        if change == "remove":
            wall.remove_from_sprite_lists()
        else:
            wall.center_x, wall.angle = (
                wall.center_x + 9 * (change == "move"),
                30 * (change == "turn"),
            )
        for _ in range(max(math.floor(fps / 4), 1)):
            crowd.update(1 / fps)
        assert internals(grid).outlines.log.version > version


def test_an_agent_goes_through_where_a_wall_is_broken_and_stops_where_one_is_built():
    walls = screen()
    crowd, agent = walker(grid_from_sprites(engine_for("simple", [walls]), ROOM))
    agent.move_to(RIGHT)
    play(crowd, 2)
    assert agent.state is NO_PATH
    gate = walls.pop(4)
    play(crowd, 2)
    assert agent.state is ARRIVED
    agent.move_to(LEFT)
    walls.append(gate)
    play(crowd, 3)
    assert agent.state is NO_PATH and agent.position[0] > 192


def test_the_ground_comes_back_as_it_was_and_under_an_obstacle_too():
    walls, mud = sprite_list([Box(32, 32, 48, 16), Box(64, 32, 64, 16)]), [Box(64, 32, 32, 16)]
    grid = grid_from_sprites(walls, (0, 128, 0, 32), cell_size=32, costs=[(mud, 4)])
    door = grid.add_obstacle([(2, 0)])
    for expected in ([4, math.inf, math.inf, 1], [4, 4, math.inf, 1]):
        walls.pop()
        grid.sync()
        assert grid.costs.tolist() == [expected]
    door.remove()
    assert (grid.cost_at((2, 0)), grid.terrain_at((2, 0))) == (1, "ground")


def test_a_cell_that_set_cost_has_opened_stays_open_until_its_sprite_changes():
    walls = screen()
    grid, cell = grid_from_sprites(walls, ROOM), (5, 5)
    grid.set_cost(cell, 2)
    walls.pop()
    grid.sync()
    assert grid.cost_at(cell) == 2
    for y, cost in ((145, math.inf), (-99, 2)):
        walls[4].center_y = y
        grid.sync()
        assert grid.cost_at(cell) == cost


def test_lone_sprites_plain_lists_and_generators_are_followed_too():
    listed = screen()
    plain = list(listed[:4])
    grid = grid_from_sprites([plain, listed[4], (each for each in listed[5:])], ROOM)
    plain.pop()
    listed[9].center_x += 32
    listed[4].remove_from_sprite_lists()
    grid.sync()
    assert np.isinf(grid.costs[:, 5]).tolist() == [False, *[True] * 4, False, False, *[True] * 3]


def test_a_pymunk_shape_is_a_wall_only_while_it_can_stop_something():
    engine, curtain = arcade.PymunkPhysicsEngine(), Box(32, 320, 176, 160)
    engine.add_sprite(curtain, body_type=engine.STATIC)
    line = pymunk.Segment(engine.space.static_body, (64, 0), (64, 320), 0)
    engine.space.add(line)
    grid, shape = (
        grid_from_sprites(engine, ROOM, cell_size=32),
        engine.get_physics_object(curtain).shape,
    )
    nav = Navigator(grid)

    def reach():
        grid.sync()
        assert nav.connected((0, 5), (9, 5)) == bool(nav.find_world_path(LEFT, RIGHT, radius=5))
        return sum(nav.connected((0, 5), (x, 5)) for x in range(10))

    assert reach() == 2
    engine.space.remove(line)
    assert reach() == 5
    shape.filter = shape.filter._replace(mask=0)
    assert reach() == 10
    engine.space.add(line)
    assert reach() == 2


@pytest.mark.parametrize("kind", ["simple", "pymunk"])
@pytest.mark.parametrize("how", ["add", "avoid", "avoid first"])
def test_a_body_in_the_crowd_is_no_wall_until_it_leaves(kind, how):
    npcs = sprite_list([Box(24, 24, 176, 144)])
    grid, crowd = grid_from_sprites(engine_for(kind, [screen(144), npcs]), ROOM), Crowd()
    if how == "avoid first":
        crowd.avoid(npcs[0])
    _, agent = walker(grid, crowd=crowd)
    if how == "add":
        crowd.add(npcs[0], agent.nav, speed=99)
    elif how == "avoid":
        crowd.avoid(npcs[0])
    for _ in range(2):
        assert grid.cost_at((5, 5)) == 1
        play(crowd, 0.5)
    crowd.remove(npcs[0])
    play(crowd, 0.25)
    assert grid.cost_at((5, 5)) == math.inf


def test_a_wall_that_is_nowhere_raises_by_name_and_changes_nothing():
    walls = arcade.SpriteList(lazy=True)
    walls.extend([Box(32, 32, 176, y) for y in range(16, 320, 32)])
    grid = grid_from_sprites(walls, ROOM)
    crowd, _ = walker(grid)
    before, walls[3].properties["name"] = grid.costs.copy(), "gate"
    walls.pop()
    walls[0].center_x, walls[3].center_x = 1e300, math.nan
    for call in (grid.sync, grid.sync, lambda: crowd.update(0.25)):
        with pytest.raises(NavigationError, match=r"'gate'.*not finite"):
            call()
        assert np.array_equal(grid.costs, before)
    walls[3].center_x = -500
    play(crowd, 0.25)
    assert np.isinf(grid.costs).sum() == 7


def test_a_copy_is_a_snapshot_and_a_dropped_grid_is_freed_at_once():
    walls = screen(144)
    walls.append(Box(6, 6, 176, 131))
    grid = grid_from_sprites(walls, ROOM)
    copies = copy.copy(grid), pickle.loads(pickle.dumps(grid))
    crowd, agent = walker(grid)
    agent.move_to(RIGHT)
    walls.clear()
    play(crowd, 0.5)
    for twin in copies:
        twin.sync()
        assert np.isinf(twin.costs).sum() == 10
        assert Navigator(twin).find_world_path(LEFT, RIGHT, radius=12)
        assert not Navigator(twin).find_world_path(LEFT, RIGHT, radius=15)
    gc.disable()
    try:
        gone = weakref.ref(internals(grid))
        del grid, crowd, agent
        assert gone() is None
    finally:
        gc.enable()


@pytest.mark.parametrize("budget", [0, 0.002])
@pytest.mark.parametrize("as_obstacle", [False, True])
def test_on_whole_tiles_an_agent_squeezes_past_a_stone_that_comes_later(as_obstacle, budget):
    walls, stones = screen(144), sprite_list([])
    grid = grid_from_sprites([walls] if as_obstacle else [walls, stones], ROOM)
    obstacles = SpriteObstacles(grid, stones if as_obstacle else [])
    crowd, agent = walker(grid, crowd=Crowd(deterministic=True, budget=budget))
    calls = []
    agent.on_arrive = agent.on_fail = lambda agent: calls.append(agent.state)
    play(crowd, 0.1)
    stones.append(Box(6, 6, 176, 131))
    obstacles.update()
    agent.move_to(RIGHT)
    for _ in range(240):
        crowd.update(1 / 60)
        assert math.dist(agent.position, (min(max(agent.position[0], 173), 179), 134)) > 9.9
    assert calls == [ARRIVED]


def test_a_thin_door_stops_bodies_and_sight_just_where_it_is():
    grid, doors = NavGrid(np.ones((1, 6)), cell_size=32), sprite_list([Box(4, 32, 90, 16)])
    obstacles = SpriteObstacles(grid, doors, terrain="door")
    crowd, agent = walker(grid, (16, 16))
    agent.move_to((170, 16))
    version = grid.version
    for x in (90, 76):
        doors[0].center_x = x
        obstacles.update()
        agent.body.center_x = 16
        play(crowd, 1.5)
        assert agent.state is NO_PATH and x - 21 < agent.position[0] <= x - 12
        assert [agent.can_see(SimpleNamespace(position=(x + dx, 16))) for dx in (-3, 3)] == [
            True,
            False,
        ]
        assert agent.can_see(SimpleNamespace(position=(170, 16)), see_through=["door"])
    assert grid.version == version
    assert Navigator(grid, costs={"door": 2}).find_world_path((16, 16), (170, 16), radius=10)


@pytest.mark.parametrize("size", [20, 70])
@pytest.mark.parametrize("seed", range(8))
def test_a_body_on_which_a_crate_lands_leaves_it_on_its_own_side_of_a_thin_wall(seed, size):
    chance, walls = random.Random(seed), sprite_list([Box(2, 320, 170, 160)])
    grid = grid_from_sprites(walls, ROOM, cell_size=32)
    crowd, agent = walker(grid, (chance.uniform(150, 158), chance.uniform(100, 200)))
    play(crowd, 0.1)
    walls.append(crate := Box(size, size, agent.position[0] - size / 3, agent.position[1]))
    for _ in range(150):
        crowd.update(1 / 60)
        assert agent.position[0] < 169
    assert not crate.collides_with_point(agent.position)


@pytest.mark.parametrize("seed", range(6))
def test_a_driven_sprite_crosses_a_room_of_sliding_walls(seed):
    chance, walls = random.Random(seed), sprite_list([Box(10, 90, x, 160) for x in (110, 160, 210)])
    grid, orc = grid_from_sprites(walls, ROOM, cell_size=32), Box(22, 26, *LEFT)
    crowd, driver = Crowd(deterministic=True), SimpleDriver(arcade.PhysicsEngineSimple(orc, walls))
    agent, speeds = (
        crowd.add(orc, Navigator(grid), speed=100, driver=driver),
        chance.sample(range(9), 3),
    )
    agent.move_to(RIGHT)
    for frame in range(600):
        for wall, speed in zip(walls, speeds, strict=True):
            wall.center_y = 160 + 90 * math.sin(frame * speed / 900)
        crowd.update(1 / 60)
    assert agent.state is ARRIVED


def test_a_second_crowd_samples_only_what_has_changed(mocker):
    walls = sprite_list([Box(9, 9, 99, 99)])
    nav = Navigator(grid_from_sprites(walls, (0, 1600, 0, 1600), cell_size=32))
    sampled = mocker.spy(ClearanceMap, "_sample")
    first = Crowd()
    first.add(Box(20, 20, *LEFT), nav, speed=99)
    whole = sampled.call_count
    Crowd().add(Box(30, 30, *LEFT), nav, speed=99)
    assert sampled.call_count == whole > 40
    nav.grid.add_obstacle([(20, 20)])
    Crowd().add(Box(20, 20, *LEFT), nav, speed=99)
    assert whole < sampled.call_count <= whole + 4


@pytest.mark.parametrize("order", ["move_to", "chase", "horde"])
def test_a_large_sprite_keeps_clear_of_a_crate_and_still_fits_a_door(order):
    walls = sprite_list([Box(32, 32, 560, y) for y in range(16, 640, 32) if y != 336])
    walls.append(crate := Box(32, 32, 304, 336))
    nav, crowd = (
        Navigator(grid_from_sprites(walls, (0, 800, 0, 640))),
        Crowd(deterministic=True, avoidance=False),
    )
    ogres = [
        crowd.add(Box(80, 80, 100, 330 + n), nav, speed=150)
        for n in range(9 if order == "horde" else 1)
    ]
    for ogre in ogres:
        ogre.chase(Box(8, 8, 720, 336)) if order == "chase" else ogre.move_to((720, 336))
    for _ in range(420):
        crowd.update(1 / 60)
        for x, y in (ogre.position for ogre in ogres):
            assert math.hypot(max(abs(x - crate.center_x) - 16, 0), max(abs(y - 336) - 16, 0)) > 36
    assert {(ogre.state, ogre.radius) for ogre in ogres} == {(ARRIVED, 16)}


@pytest.mark.parametrize(("radius", "doors_taken"), [(8, 1), (15, 2)])
def test_a_route_to_another_map_goes_through_just_the_gaps_that_the_body_fits(radius, doors_taken):
    walls = sprite_list([Box(32, 32, 176, 16), Box(32, 32, 176, 80), Box(6, 6, 176, 35)])
    inn, cellar = (NavGrid([[1] * 30], cell_size=32) for _ in range(2))
    yard = grid_from_sprites(walls, (0, 320, 0, 96), cell_size=32)
    maps, crowd, links = MapSet({"yard": yard, "inn": inn, "cellar": cellar}), Crowd(), []
    maps.add_link(("yard", (9, 1)), ("inn", (0, 0)))
    maps.add_link(("yard", (0, 0)), ("cellar", (0, 0)))
    maps.add_link(("cellar", (29, 0)), ("inn", (1, 0)))
    body, nav = SimpleNamespace(position=(48, 48)), MapSetNavigator(maps)
    agent = crowd.add(body, nav, speed=400, radius=radius, map="yard")
    agent.on_link = lambda agent, link: links.append(link)
    agent.move_to((112, 16), map="inn")
    play(crowd, 5)
    assert (agent.state, agent.map, len(links)) == (ARRIVED, "inn", doors_taken)


def test_a_crowd_goes_on_once_a_wall_that_is_nowhere_has_been_taken_out():
    walls = arcade.SpriteList(lazy=True)
    walls.extend([Box(32, 32, 176, y) for y in range(16, 320, 32)])
    crowd, agent = walker(grid_from_sprites(walls, ROOM))
    walls[4].center_x = math.nan
    with pytest.raises(NavigationError):
        play(crowd, 0.25)
    walls.pop(4)
    agent.move_to(RIGHT)
    play(crowd, 2)
    assert agent.state is ARRIVED


@pytest.mark.parametrize("fps", [10, 30, 60])
def test_walls_that_come_one_after_another_are_each_noticed_in_time(fps):
    walls = screen()
    grid = grid_from_sprites(walls, ROOM)
    crowd, _ = walker(grid)
    for y in range(10):
        walls.append(Box(32, 32, 304, 304 - 32 * y))
        frames = next(n for n in range(1, 99) if crowd.update(1 / fps) or grid.costs[y, 9] > 1)
        assert frames / fps <= 0.25


def test_a_question_does_not_change_when_agents_move_onto_new_outlines():
    def end(asks):
        walls = screen(144)
        crowd, agent = walker(grid_from_sprites(walls, (0, 1600, 0, 1600)))
        walls.append(Box(6, 6, 176, 131))
        agent.nav.grid.sync()
        if asks:
            agent.nav.find_world_path(LEFT, RIGHT, radius=8)
        agent.move_to((900, 144))
        play(crowd, 2)
        return agent.position

    assert end(True) == end(False)


def test_a_newcomer_does_not_hurry_the_measuring_of_new_outlines():
    walls = screen(144)
    crowd, agent = walker(grid_from_sprites(walls, (0, 1600, 0, 1600)))
    walls.append(Box(6, 6, 176, 131))
    agent.nav.grid.sync()
    play(crowd, 0.1)
    late = crowd.add(Box(20, 20, 140, 144), agent.nav, speed=150)
    late.move_to(RIGHT)
    play(crowd, 0.1)
    assert not any(128 < y < 160 for x, y in late.waypoints if 160 < x < 192)
    assert late.distance_left > 300
    play(crowd, 3)
    assert late.state is ARRIVED


def test_a_route_measures_only_the_maps_that_it_may_cross_and_sees_a_wall_move(mocker):
    stones = {name: sprite_list([]) for name in "abcdefg"}
    grids = {
        name: grid_from_sprites(each, (0, 160, 0, 32), cell_size=32)
        for name, each in stones.items()
    }
    for name, grid in grids.items():
        stones[name].append(Box(6, 14, 80, 16 if name == "b" else 0))
        grid.sync()
    maps, made = MapSet(grids), mocker.spy(ClearanceMap, "__init__")
    for a, b in ("ab", "bc", "da", "ed", "fe", "ge"):
        maps.add_link((a, (4, 0)), (b, (0, 0)))
    body, crowd = SimpleNamespace(position=(16, 16)), Crowd(deterministic=True)
    agent = crowd.add(body, MapSetNavigator(maps), speed=300, radius=8, map="a")
    agent.move_to((144, 16), map="c")
    play(crowd, 1)
    assert agent.state is NO_PATH
    stones["b"][0].center_y -= 12
    play(crowd, 3)
    assert (agent.state, agent.map, made.call_count) == (ARRIVED, "c", 3)


def test_a_large_sprite_swerves_round_a_crate_that_is_put_beside_its_line():
    walls = sprite_list([])
    crowd, nav = Crowd(), Navigator(grid_from_sprites(walls, (0, 832, 0, 576), cell_size=32))
    ogre = crowd.add(Box(80, 80, 120, 288), nav, speed=120)
    ogre.move_to((720, 288))
    play(crowd, 0.3)
    walls.append(Box(32, 32, 432, 240))
    for _ in range(360):
        crowd.update(1 / 60)
        assert abs(ogre.position[0] - 432) > 16 or ogre.position[1] > 256 + 36
    assert ogre.state is ARRIVED


@pytest.mark.parametrize("order", ["chase", "keep_a_distance", "patrol"])
@pytest.mark.parametrize("seed", range(6))
def test_npcs_that_are_solid_to_a_walking_player_never_overlap_it(seed, order):
    chance, npcs, player = random.Random(seed), sprite_list([]), Box(22, 22, 260, 160)
    rim = sprite_list(
        [Box(320, 8, 160, y) for y in (0, 320)] + [Box(8, 320, x, 160) for x in (0, 320)]
    )
    engine = arcade.PhysicsEngineSimple(player, [rim, npcs])
    nav, crowd = Navigator(grid_from_sprites(engine, ROOM, cell_size=32)), Crowd(deterministic=True)
    crowd.avoid(player)
    for y in (60, 110, 160, 210):
        npcs.append(Box(*[chance.randint(20, 32)] * 2, 60, y))
        agent = crowd.add(npcs[-1], nav, speed=chance.uniform(70, 140))
        if order == "patrol":
            agent.patrol([(x, chance.uniform(60, 260)) for x in (280, 40)])
        else:
            agent.chase(player, stop_distance=0 if order == "chase" else 50)
    for frame in range(720):
        if frame % 40 == 0:
            player.velocity = (
                (chance.uniform(-2, 2), chance.uniform(-2, 2)) if frame < 560 else (0, 0)
            )
        engine.update()
        touched = arcade.check_for_collision_with_list(player, npcs, 3)
        crowd.update(1 / 60)
        assert set(arcade.check_for_collision_with_list(player, npcs, 3)) <= set(touched)
    assert order == "patrol" or any(agent.state is ARRIVED for agent in crowd)
