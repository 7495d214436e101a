"""Sprites as games have them: with a change, in Pymunk, pooled, flipped, scaled and rounded."""

import itertools
import math

import arcade
import pytest
from arcade.hitbox import RotatableHitBox

from navmesh_grid import AgentState, Crowd, InvalidTypeError, NavGrid, NavigationError, Navigator
from navmesh_grid.agents.backends.free.backend import FreeBackend
from navmesh_grid.arcade import PlatformNavigator, PymunkDriver, SimpleDriver, grid_from_sprites
from tests.agents.stage import Body, Stage, open_ground
from tests.platforms.levels import drawn

Box = arcade.SpriteSolidColor


def listed(*sprites):
    sprite_list = arcade.SpriteList(lazy=True)
    sprite_list.extend(sprites)
    return sprite_list


def field(tile_locked=False, text=None):
    crowd = Crowd(deterministic=True, tile_locked=tile_locked)
    return Stage(text or open_ground(20, 10), cell_size=32, crowd=crowd)


def wall_with_gap():
    """A gap of one tile at y 48, and open ground above y 192."""
    walls = listed(*(Box(32, 32, 176, y) for y in (16, 80, 112, 144, 176)))
    return walls, Stage(grid_from_sprites(walls, (0, 320, 0, 320)))


def test_a_change_that_is_left_over_is_cleared():
    stage, enemy = field(), Box(20, 20, 48, 48)
    enemy.velocity = 3, -2
    stage.crowd.add(enemy, stage.nav, speed=120)
    assert (enemy.change_x, enemy.change_y) == (0, 0)


@pytest.mark.parametrize("tile_locked", [False, True])
def test_the_change_that_is_written_is_the_motion(tile_locked):
    stage, enemy = field(tile_locked), Box(20, 20, 48, 48)
    stage.crowd.add(enemy, stage.nav, speed=120, write_velocity=True).move_to((304, 176))
    before = enemy.position
    for _ in stage.frames(4, fps=30):
        moved = (enemy.center_x - before[0]) / 2, (enemy.center_y - before[1]) / 2
        assert (enemy.change_x, enemy.change_y) == pytest.approx(moved)
        before = enemy.position
    assert (enemy.position, enemy.change_x, enemy.change_y) == ((304, 176), 0, 0)


@pytest.mark.parametrize("mode", ["free", "tiles", "simple", "pymunk", "platformer"])
@pytest.mark.parametrize("game_first", [False, True])
@pytest.mark.parametrize(
    ("fps", "passes_time"), [(60, False), (30, True), (144, True), (30, False)]
)
def test_a_game_that_also_applies_the_change_sees_the_same_walk(mode, game_first, fps, passes_time):
    stage, enemy, options, step = field(mode == "tiles"), Box(20, 20, 48, 48), {"speed": 300}, tuple
    if mode == "platformer":
        level = drawn("S.......\n########")
        enemy, stage.nav, options = level.hero((48, 128)), level.navigator(), {}
    elif mode == "simple":
        options["driver"] = SimpleDriver(arcade.PhysicsEngineSimple(enemy, listed()))
    elif mode == "pymunk":
        engine = arcade.PymunkPhysicsEngine()
        engine.add_sprite(enemy)
        step = lambda: engine.step(1 / fps)  # noqa: E731
    enemies, xs = listed(enemy), []
    agent = stage.crowd.add(enemy, stage.nav, write_velocity=True, **options)
    agent.move_to((432, enemy.center_y))
    calls = [
        lambda: (stage.crowd.update(1 / fps), step()),
        lambda: enemies.update(*[1 / fps] * passes_time),
    ]
    for _ in range(3 * fps):
        for call in calls[::-1] if game_first else calls:
            call()
        xs.append(enemy.center_x)
    assert xs[fps] - xs[fps // 2] == pytest.approx(150, abs=5.1)
    assert (xs[-1], enemy.change_x, agent.state) == (pytest.approx(432), 0, AgentState.ARRIVED)
    assert mode == "pymunk" or max(xs) <= 432.001


def test_the_game_can_still_move_a_sprite_whose_change_is_written():
    stage, enemy = field(), Box(20, 20, 48, 48)
    agent = stage.crowd.add(enemy, stage.nav, speed=120, write_velocity=True)
    agent.move_to((600, 48))
    stage.run(0.5)
    enemy.center_x += 100
    stage.run(0.5)
    assert enemy.center_x == pytest.approx(268)
    stage.crowd.remove(agent)
    assert enemy.change_x == 0


def test_write_velocity_needs_a_body_that_has_a_change():
    stage = field()
    with pytest.raises(InvalidTypeError, match="no change_x and change_y"):
        stage.crowd.add(Body((48, 48)), stage.nav, speed=1, write_velocity=True)
    assert not len(stage.crowd)


@pytest.mark.parametrize("engine_first", [False, True])
@pytest.mark.parametrize("body_type", ["DYNAMIC", "KINEMATIC"])
def test_a_sprite_in_pymunk_needs_no_driver(engine_first, body_type):
    (walls, stage), enemy, engine = (
        wall_with_gap(),
        Box(20, 20, 48, 144),
        arcade.PymunkPhysicsEngine(),
    )
    engine.add_sprite_list(walls, body_type=engine.STATIC)
    steps = [
        lambda: stage.crowd.add(enemy, stage.nav, speed=150).move_to((272, 144)),
        lambda: engine.add_sprite(enemy, body_type=getattr(engine, body_type)),
    ]
    for step in steps[::-1] if engine_first else steps:
        step()
    for _ in stage.frames(5):
        engine.step(1 / 60)
    (agent,) = stage.crowd
    assert isinstance(agent.driver, PymunkDriver) and agent.state is AgentState.ARRIVED
    assert enemy.position == pytest.approx((272, 144), abs=0.1)
    engine.remove_sprite(enemy)
    agent.move_to((272, 48))
    stage.run(2)
    assert (agent.driver, enemy.position) == (None, (272, 48))


def turn(sprite):
    sprite.angle = 90


def stretch(sprite):
    sprite.scale_y = 2.4


def replace_hit_box(sprite):
    corners = (-10, -24), (10, -24), (10, 24), (-10, 24)
    sprite.hit_box = RotatableHitBox(corners, position=sprite.position)


@pytest.mark.parametrize("change", [turn, stretch, replace_hit_box])
@pytest.mark.parametrize("is_early", [False, True])
def test_a_driven_sprite_takes_the_way_that_its_hit_box_now_fits(change, is_early):
    (walls, stage), cart = wall_with_gap(), Box(48, 20, 48, 48)
    change(cart) if is_early else None
    driver = SimpleDriver(arcade.PhysicsEngineSimple(cart, walls))
    agent = stage.crowd.add(cart, stage.nav, speed=150, driver=driver)
    agent.move_to((272, 48))
    stage.run(0.2)
    None if is_early else change(cart)
    assert all(agent.state in ("moving", "arrived") and not driver.hits for _ in stage.frames(6))
    assert cart.position == pytest.approx((272, 48), abs=0.02)


def test_a_flipped_hit_box_that_is_off_centre_stays_out_of_walls():
    stage, enemy = field(text="#....#"), Box(40, 20, 80, 16)
    corners = (0, -10), (20, -10), (20, 10), (0, 10)
    enemy.hit_box = RotatableHitBox(corners, position=enemy.position)
    agent = stage.crowd.add(enemy, stage.nav, speed=120)
    enemy.scale_x = -1
    agent.move_to((45, 16))
    stage.run(2)
    assert agent.state is AgentState.ARRIVED and enemy.left == pytest.approx(32, abs=0.1)


def test_agents_keep_clear_of_bodies_that_have_grown():
    stage, player, enemy = field(), Box(10, 10, 300, 150), Box(10, 10, 48, 150)
    stage.crowd.avoid(player)
    agent = stage.crowd.add(enemy, stage.nav, speed=120)
    player.scale, enemy.scale = 5, 3
    agent.move_to((600, 150))
    nearest = min(arcade.get_distance_between_sprites(player, enemy) for _ in stage.frames(7))
    assert (agent.radius, agent.state) == (15, AgentState.ARRIVED) and nearest > 38


def test_a_sprite_that_keeps_changing_is_seldom_measured_and_at_last_settles(mocker):
    stage, enemy = field(), Box(20, 20, 48, 150)
    agent, refit = stage.crowd.add(enemy, stage.nav, speed=100), mocker.spy(FreeBackend, "refit")
    agent.move_to((548, 150))
    for _ in stage.frames(5.02):
        enemy.scale = 1 + 0.4 * math.sin(stage.time * 12)
    assert agent.state is AgentState.ARRIVED and refit.call_count < 8
    enemy.scale = 0.5
    stage.run(2)
    assert agent.radius == 5


ORDERS = {
    "move_to": lambda agent, crowd: agent.move_to((304, 48)),
    "patrol": lambda agent, crowd: agent.patrol([(304, 48)]),
    "move_group": lambda agent, crowd: crowd.move_group([agent], (304, 48)),
}


@pytest.mark.parametrize("order", ORDERS.values(), ids=ORDERS)
@pytest.mark.parametrize("tile_locked", [False, True])
@pytest.mark.parametrize(
    "meanwhile", [None, "remove agent", "remove body", "add again", "stay out"]
)
def test_an_order_brings_back_a_pooled_sprite(order, tile_locked, meanwhile):
    stage, enemy, arrivals = field(tile_locked), Box(20, 20, 48, 48), []
    enemies, agent = listed(enemy), stage.crowd.add(enemy, stage.nav, speed=120)
    agent.on_arrive = arrivals.append
    stage.run(0.1)
    enemy.kill()
    stage.run(0.1)
    agent.speed, enemy.position = 240, (112, 48)
    if meanwhile != "stay out":
        enemies.append(enemy)
    if meanwhile == "add again":
        stage.crowd.add(enemy, stage.nav, speed=120)
    elif meanwhile and meanwhile.startswith("remove"):
        stage.crowd.remove(agent if meanwhile == "remove agent" else enemy)
    order(agent, stage.crowd)
    stage.run(1)
    expected = ((112, 48), False, []) if meanwhile else ((304, 48), True, [agent])
    assert (enemy.position, agent in stage.crowd, arrivals) == expected


def rounding_sprite(rounds):
    class Snapped(Box):
        @Box.position.setter
        def position(self, point):
            Box.position.fset(self, (rounds(point[0]), rounds(point[1])))

    return Snapped(20, 20, 48, 48)


@pytest.mark.parametrize("speed", [25, 40, 100])
@pytest.mark.parametrize("rounds", [round, int])
@pytest.mark.parametrize("in_setter", [False, True])
def test_a_rounded_sprite_goes_at_its_speed(speed, rounds, in_setter):
    stage, enemy = field(), rounding_sprite(rounds) if in_setter else Box(20, 20, 48, 48)
    stage.crowd.add(enemy, stage.nav, speed=speed).move_to((448, 148))
    for _ in stage.frames(2):
        enemy.position = rounds(enemy.center_x), rounds(enemy.center_y)
    assert math.dist(enemy.position, (48, 48)) == pytest.approx(2 * speed, abs=1.5)


@pytest.mark.parametrize(("rounds", "reach"), list(itertools.product([round, int], [0, 50])))
def test_a_rounded_chaser_is_in_range_when_it_says_so(rounds, reach):
    for number in range(12):
        stage, enemy = field(), rounding_sprite(rounds)
        player = Box(20, 20, 200.3 - 7.1 * number, 60.7 + 17.3 * number)
        agent = stage.crowd.add(enemy, stage.nav, speed=170)
        agent.chase(player, stop_distance=reach)
        stage.run(2)
        is_near = arcade.get_distance_between_sprites(enemy, player) <= reach
        assert agent.state is AgentState.ARRIVED
        assert is_near or arcade.check_for_collision(enemy, player)


def test_an_error_names_the_whole_type():
    sprite, nav = Box(20, 20, 50, 84), Navigator(NavGrid([[1]]))
    agent, engine = Crowd().add(sprite, nav, speed=1), arcade.PhysicsEnginePlatformer(sprite)
    calls = {
        "a PhysicsEnginePlatformer; .* SpriteList": lambda: agent.chase(engine),
        "a Scene; give a sprite list": lambda: PlatformNavigator(
            sprite, engine, hazards=arcade.Scene()
        ),
        r'a Scene; .*scene\["Walls"\]': lambda: grid_from_sprites(arcade.Scene(), (0, 9, 0, 9)),
        "a SpriteSolidColor; it must be two numbers": lambda: agent.move_to(sprite),
        "a SpriteList; it must have a position": lambda: agent.follow(listed()),
    }
    for message, call in calls.items():
        with pytest.raises(NavigationError, match=message):
            call()


def test_a_sprite_may_die_and_be_spawned_again_between_two_frames():
    stage, enemy = field(text=open_ground(40, 10)), Box(20, 20, 48, 48)
    enemies, agent = listed(enemy), stage.crowd.add(enemy, stage.nav, speed=200)
    agent.wander(radius=100)
    stage.run(1)
    enemy.remove_from_sprite_lists()
    enemy.position, enemy.change_x = (1000, 160), 3
    enemies.append(enemy)
    agent.wander(radius=100)
    for _ in stage.frames(10):
        enemies.update()
        assert math.dist(enemy.position, (1000, 160)) <= 100.1


def test_placing_a_pooled_sprite_brings_it_back():
    stage, enemy = field(), Box(20, 20, 48, 48)
    enemies, agent = listed(enemy), stage.crowd.add(enemy, stage.nav, speed=200)
    enemy.remove_from_sprite_lists()
    stage.run(0.1)
    enemies.append(enemy)
    stage.crowd.place(agent, (200, 100))
    assert agent in stage.crowd and enemy.position == (200, 100)


def test_a_pymunk_sprite_stops_when_it_is_removed_from_the_crowd():
    stage, enemy, engine = field(), Box(16, 16, 48, 112), arcade.PymunkPhysicsEngine()
    engine.add_sprite(enemy)
    stage.crowd.add(enemy, stage.nav, speed=100).move_to((400, 112))
    for _ in stage.frames(1):
        engine.step(1 / 60)
    stage.crowd.remove(enemy)
    left_at = enemy.position
    engine.step(1)
    assert left_at[0] > 100 and enemy.position == left_at


@pytest.mark.parametrize("count, least", [(1, 1), (30, 2.5)])
def test_chasers_keep_touching_a_player_who_walks_away(count, least):
    stage, player = field(text=open_ground(60, 30)), arcade.SpriteCircle(14, arcade.color.RED)
    player.position, enemies, touching = (500, 480), listed(), []
    stage.crowd.avoid(player)
    for number in range(count):
        enemies.append(arcade.SpriteCircle(12, arcade.color.GREEN))
        enemies[-1].position = 300 - number // 6 * 30, 400 + number % 6 * 30
        stage.crowd.add(enemies[-1], stage.nav, speed=130).chase(player)
    stage.run(5)
    for _ in range(600):
        player.position = player.center_x + 0.83, player.center_y + 0.1
        stage.crowd.update(1 / 60)
        touching.append(sum(arcade.check_for_collision(each, player) for each in enemies))
    assert sum(touching[60:]) / 540 >= least
