"""Bodies that turn, and chasers that keep pace, as real sprites under Arcade's engines."""

import random

import arcade
import pytest

from navmesh_grid import AgentState, Navigator
from navmesh_grid.arcade import SimpleDriver
from tests.agents.stage import FRAME_RATES, Stage, open_ground

ARRIVED = AgentState.ARRIVED
TANK = {"forward_only": True, "facing": "up", "turn_speed": 120}
DOOR = "/".join("....." + "#."[y == 3] + "....." for y in range(7))


def walls_of(stage):
    walls, grid = arcade.SpriteList(use_spatial_hash=True, lazy=True), stage.grid
    cells = [(x, y) for x in range(grid.width) for y in range(grid.height)]
    solid = [cell for cell in cells if grid.terrain_at(cell) == "wall"]
    walls.extend([arcade.SpriteSolidColor(32, 32, *stage.at(*cell)) for cell in solid])
    return walls


@pytest.mark.parametrize("side", [20, 24, 28])
@pytest.mark.parametrize("options", [TANK, {**TANK, "acceleration": 250}, {"facing": "up"}])
def test_a_square_that_turns_gets_through_a_door_in_the_simple_engine(side, options):
    for seed in range(8):
        stage, chance = Stage(DOOR, cell_size=32), random.Random(seed)
        start, goal = ((chance.uniform(x, x + 100), chance.uniform(30, 190)) for x in (30, 222))
        sprite, walls = arcade.SpriteSolidColor(side, side, *start), walls_of(stage)
        driver = SimpleDriver(arcade.PhysicsEngineSimple(sprite, walls))
        agent = stage.crowd.add(sprite, stage.nav, speed=120, driver=driver, **options)
        agent.look_at((0, 288))
        agent.move_to(goal)
        for _ in stage.frames(12):
            assert not sprite.collides_with_list(walls)
        assert agent.state is ARRIVED


def test_a_tank_with_no_engine_keeps_its_corners_out_of_walls():
    stage = Stage(DOOR, cell_size=32)
    sprite, walls = arcade.SpriteSolidColor(20, 20, *stage.at(4, 6)), walls_of(stage)
    agent = stage.crowd.add(sprite, stage.nav, speed=120, **TANK)
    agent.move_to(stage.at(6, 6))
    assert not any(sprite.collides_with_list(walls) for _ in stage.frames(8))
    assert agent.state is ARRIVED


@pytest.mark.parametrize("acceleration", [None, 200])
@pytest.mark.parametrize("cell", [(9, 7), (9, 2), (5, 9), (12, 4), (6, 6)])
def test_a_tank_settles_at_what_it_approaches(acceleration, cell):
    stage = Stage(open_ground(14, 12), cell_size=32)
    sprite, thing = (arcade.SpriteSolidColor(20, 20, *stage.at(*at)) for at in ((2, 2), cell))
    agent = stage.crowd.add(sprite, stage.nav, speed=120, acceleration=acceleration, **TANK)
    agent.approach(thing)
    stage.run(12)
    assert {(agent.state, sprite.angle) for _ in stage.frames(3)} == {(ARRIVED, sprite.angle)}


def test_pymunk_bodies_do_not_push_one_another_through_a_shut_door():
    stage, engine = Stage(DOOR, cell_size=32), arcade.PymunkPhysicsEngine()
    engine.add_sprite_list(walls_of(stage), body_type=engine.STATIC)
    stage.grid.add_obstacle([(5, 3)], terrain="door")
    nav = Navigator(stage.grid, costs={"door": 2})
    for number in range(6):
        sprite = arcade.SpriteSolidColor(20, 20, *stage.at(number // 3, 1 + number % 3 * 2))
        engine.add_sprite(sprite, moment_of_inertia=engine.MOMENT_INF)
        agent = stage.crowd.add(sprite, nav, speed=120)
        agent.on_obstacle = lambda agent, cell: None
        agent.move_to(stage.at(9, 3))
    for _ in stage.frames(12):
        engine.step(1 / 60)
    assert max(agent.body.center_x for agent in stage.crowd) < 160


@pytest.mark.parametrize("fps", FRAME_RATES)
@pytest.mark.parametrize("pixels", [1, 2])
@pytest.mark.parametrize("kind", ["plain", "heavy", "pymunk", "ranged tank"])
def test_a_chaser_walks_evenly_behind_a_steady_player(fps, pixels, kind):
    stage, calls = Stage(open_ground(90, 3), cell_size=32), []
    player, sprite = (arcade.SpriteSolidColor(20, 20, x, 48) for x in (150, 100))
    engine, speed = arcade.PymunkPhysicsEngine(), pixels * fps
    for each in (player, sprite) if kind == "pymunk" else ():
        engine.add_sprite(each, moment_of_inertia=engine.MOMENT_INF)
    stage.crowd.avoid(player)
    options = {"heavy": {"acceleration": 400}, "ranged tank": {**TANK, "acceleration": 400}}
    agent = stage.crowd.add(sprite, stage.nav, speed=2 * speed, **options.get(kind, {}))
    agent.chase(player, stop_distance=40 * (kind == "ranged tank"))
    for frame in range(8 * fps):
        if kind == "pymunk":
            engine.set_velocity(player, (speed, 0))
        else:
            player.center_x += pixels
        stage.crowd.update(1 / fps)
        engine.step(1 / fps)
        if frame > 6 * fps:
            agent.on_arrive = calls.append
            assert agent.state is ARRIVED and agent.velocity == pytest.approx((speed, 0), abs=3)
    assert not calls
