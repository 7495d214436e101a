"""Contact and range, judged by Arcade's own checks and by Shapely."""

import itertools
import math
import random

import numpy as np
import pytest
import shapely

from navmesh_grid import AgentState, Crowd, NavGrid, Navigator
from navmesh_grid.agents.hit_boxes import hull_round
from tests.agents.stage import Body, Stage, open_ground

arcade = pytest.importorskip("arcade")
from navmesh_grid.arcade import PymunkDriver, SimpleDriver  # noqa: E402

ARRIVED = AgentState.ARRIVED
HERO = ":resources:images/animated_characters/female_person/femalePerson_idle.png"
SLIME = ":resources:images/enemies/slimeBlue.png"


def field():
    return Stage(open_ground(30, 20), cell_size=32)


def cloud(rng, count):
    return [(rng.uniform(-20, 20), rng.uniform(-20, 20)) for _ in range(count)]


@pytest.mark.parametrize("seed", range(5))
def test_the_gap_between_hulls_is_shapelys_distance(seed):
    rng, overlaps = random.Random(seed), 0
    for _ in range(200):
        ours, theirs = cloud(rng, rng.randint(3, 9)), cloud(rng, rng.randint(1, 9))
        offset = rng.uniform(-40, 40), rng.uniform(-40, 40)
        shapes = [shapely.MultiPoint(at).convex_hull for at in (ours, np.add(theirs, offset))]
        gap = hull_round(ours).gap_to(hull_round(theirs), *offset)
        assert max(gap, 0) == pytest.approx(shapely.distance(*shapes), abs=1e-9)
        assert (gap < 0) == shapely.intersects(*shapes)
        overlaps += gap < 0
    assert 10 < overlaps < 190


@pytest.mark.parametrize("is_avoided", [False, True])
def test_five_slimes_all_touch_the_player(is_avoided):
    stage, player = field(), arcade.Sprite(HERO, 0.5, 480, 320)
    if is_avoided:
        stage.crowd.avoid(player)
    slimes = [arcade.Sprite(SLIME, 0.3, 60, 200 + 50 * index) for index in range(5)]
    for slime in slimes:
        stage.crowd.add(slime, stage.nav, speed=150).chase(player)
    stage.run(8)
    assert all(agent.state is ARRIVED for agent in stage.crowd)
    assert all(arcade.check_for_collision(slime, player) for slime in slimes)


@pytest.mark.parametrize("degrees", range(0, 360, 45))
@pytest.mark.parametrize("anchor", [(0, 0), (0, -20)])
def test_a_range_runs_between_positions(degrees, anchor):
    stage, player = field(), arcade.Sprite(HERO, 0.5, 480, 320)
    stage.crowd.avoid(player, anchor=anchor)
    start = player.position + arcade.Vec2.from_polar(math.radians(degrees), 250)
    boss = arcade.Sprite(SLIME, 0.4, *start)
    agent = stage.crowd.add(boss, stage.nav, speed=150)
    agent.chase(player, stop_distance=90)
    stage.run(3)
    assert agent.state is ARRIVED
    assert 89 < arcade.get_distance_between_sprites(boss, player) < 90


@pytest.mark.parametrize("engine", ["simple", "pymunk"])
def test_a_chaser_that_an_engine_stops_arrives_and_shoves_nobody(engine):
    stage, player, orc = field(), arcade.Sprite(HERO, 0.5, 480, 320), arcade.Sprite(SLIME, 0.4)
    orc.position, space = (100, 280), arcade.PymunkPhysicsEngine(damping=0.01)
    driver = SimpleDriver(arcade.PhysicsEngineSimple(orc, listed(player)))
    if engine == "pymunk":
        space.add_sprite_list([player, orc], moment_of_inertia=space.MOMENT_INF)
        driver = PymunkDriver(space)
    agent, calls = stage.crowd.add(orc, stage.nav, speed=200, driver=driver), []
    agent.on_arrive = calls.append
    agent.chase(player)
    for _ in stage.frames(10):
        space.step(1 / 60)
    assert agent.state is ARRIVED and len(calls) == 1
    assert math.dist(player.position, (480, 320)) < 2


def listed(*sprites):
    result = arcade.SpriteList(lazy=True)
    result.extend(sprites)
    return result


@pytest.mark.parametrize("start", [(1, 1), (8, 1), (1, 8), (8, 8)])
def test_an_approach_ends_at_a_side_and_faces_the_thing(start):
    grid = NavGrid(np.ones((10, 10)), cell_size=32)
    sign, crowd = grid.add_obstacle([(4, 4)]), Crowd(deterministic=True)
    nav = Navigator(grid, diagonals="never")
    agent = crowd.add(arcade.SpriteSolidColor(20, 20, *grid.center_of(start)), nav, speed=150)
    agent.approach(sign)
    for _ in range(300):
        crowd.update(1 / 60)
    dx, dy = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}[agent.direction]
    x, y = grid.cell_at(agent.position)
    assert agent.state is ARRIVED and (x + dx, y + dy) == (4, 4)


@pytest.mark.parametrize("speed", [30, 80])
def test_an_archer_backs_off_at_its_targets_pace_and_faces_it(speed):
    stage, player, calls = field(), Body((60, 320)), []
    archer = stage.add((330, 320), speed=120, radius=10)
    archer.on_arrive = calls.append
    archer.chase(player, stop_distance=160, keep_away=120)
    stage.run(2)
    for frame, _ in enumerate(stage.frames(6)):
        assert archer.state is ARRIVED and archer.direction == "left"
        assert 119 < math.dist(archer.position, player.position) < 160
        if frame > 120:
            assert archer.velocity == pytest.approx((speed, 0), abs=0.5)
        player.position = player.position[0] + speed / 60, 320
    assert len(calls) == 1


def test_a_companion_matches_its_leaders_pace():
    stage, player, calls = field(), Body((120, 320)), []
    dog = stage.add((40, 320), speed=200, radius=10)
    dog.on_arrive = calls.append
    dog.follow(player, distance=60)
    stage.run(1)
    for frame, _ in enumerate(stage.frames(8)):
        assert dog.state is ARRIVED and dog.direction == "right"
        if frame > 2:
            assert dog.velocity == pytest.approx((70, 0), abs=0.5)
        player.position = player.position[0] + 70 / 60, 320
    assert len(calls) == 1


def test_idle_agents_part_for_the_player_and_go_back():
    stage, player = field(), Body((200, 323))
    stage.crowd.avoid(player, radius=12)
    homes = list(itertools.product(range(400, 520, 30), range(260, 400, 30)))
    flock = [stage.add(home, speed=150, radius=10) for home in homes]
    for _ in stage.frames(6):
        assert min(math.dist(sheep.position, player.position) for sheep in flock) > 0.75 * 22
        player.position = player.position[0] + 1.5, 323
    stage.run(4)
    assert max(map(math.dist, homes, (sheep.position for sheep in flock))) < 5
