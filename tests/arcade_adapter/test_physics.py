"""Agents that are sprites, with and without a physics engine."""

import math
import random

import arcade
import pytest

from navmesh_grid import AgentState, Crowd, NavGrid, NavigationError, Navigator
from navmesh_grid.arcade import PymunkDriver, SimpleDriver
from tests.arcade_adapter.tiles import sprite_list, tile, wall_tiles

ENGINES = ["simple", "pymunk"]


class Game:
    """Full-tile sprites among the walls of a grid of 32 px cells."""

    def __init__(self, grid, engine, avoidance=True):
        if isinstance(grid, str):
            grid = NavGrid.from_text(grid.replace("/", "\n"), cell_size=32)
        self.grid, self.nav, self.walls = grid, Navigator(grid), wall_tiles(grid)
        self.crowd, self.space = Crowd(avoidance=avoidance, deterministic=True), None
        if engine == "pymunk":
            pytest.importorskip("pymunk")
            self.space = arcade.PymunkPhysicsEngine()
            self.space.add_sprite_list(self.walls, body_type=self.space.STATIC)

    def add(self, point, speed=112, **options):
        sprite = tile(point)
        if self.space:
            self.space.add_sprite(sprite, moment_of_inertia=math.inf, friction=0)
            driver = PymunkDriver(self.space)
        else:
            driver = SimpleDriver(arcade.PhysicsEngineSimple(sprite, self.walls))
        return self.crowd.add(sprite, self.nav, speed=speed, driver=driver, **options)

    def add_crate(self, point):
        """Put in the way something that the grid knows nothing of."""
        crate = tile(point)
        self.walls.append(crate)
        if self.space:
            self.space.add_sprite(crate, body_type=self.space.STATIC)
        return crate

    def frames(self, seconds, fps=60):
        for _ in range(round(seconds * fps)):
            self.crowd.update(1 / fps)
            if self.space:
                self.space.step(1 / fps)
            yield

    def run_until(self, state, seconds, fps=60):
        return any(all(a.state is state for a in self.crowd) for _ in self.frames(seconds, fps))


def chase_across(grid, engine, avoidance, seed, fps=60):
    """Return how many of 20 chasers touch the player. Each then leaves, to make room."""
    game, chance = Game(grid, engine, avoidance), random.Random(seed)
    cells = list(game.nav.reachable((36, 31), math.inf))
    player, *starts = (grid.center_of(cell) for cell in chance.sample(cells, 21))
    player = tile(player)
    sprites = arcade.SpriteList(lazy=True)
    for start in starts:
        agent = game.add(start, speed=200)
        sprites.append(agent.body)
        agent.chase(player)
    for _ in game.frames(60, fps):
        for sprite in list(sprites):
            if arcade.check_for_collision(sprite, player):
                sprite.remove_from_sprite_lists()
        if not sprites:
            break
    return 20 - len(sprites)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("avoidance", [False, True])
def test_full_tile_chasers_all_reach_the_player(rpg_grid, engine, avoidance):
    assert chase_across(rpg_grid, engine, avoidance, seed=1) == 20


def test_the_maps_own_patrol_shapes_are_walked(rpg_grid):
    nav, crowd, visits = Navigator(rpg_grid), Crowd(deterministic=True), {}
    shapes = [each for each in rpg_grid.objects.find(layer="characters") if each.shape != "point"]
    for shape in shapes:
        agent = crowd.add(tile(shape.points[0]), nav, speed=200)
        agent.patrol(shape)
        log = visits[shape] = []
        agent.on_arrive = agent.on_fail = lambda agent, log=log: log.append(agent.body.position)
    for _ in range(180 * 30):
        crowd.update(1 / 30)
    assert len(shapes) == 3
    for shape, log in visits.items():
        assert len(log) > len(shape.points)
        for point, visit in zip(shape.points[1:] + shape.points[:1], log[1:], strict=False):
            # Some corners were drawn in walls, or among trees that cannot be entered.
            way = nav.find_world_path(shape.points[0], point, closest=True, radius=agent.radius)
            assert visit == way.points[-1] or math.dist(visit, point) == pytest.approx(
                math.dist(way.points[-1], point)
            )


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("fps", [20, 60, 144])
def test_a_full_tile_winds_through_one_tile_corridors_from_off_centre(engine, fps):
    game = Game("...#...../..##.###./.....#.../######.##/.........", engine)
    agent = game.add((21.3, 141.7))
    agent.move_to((16, 16))
    assert game.run_until(AgentState.ARRIVED, 9, fps)
    assert agent.body.position == pytest.approx((16, 16), abs=0.2)


@pytest.mark.parametrize("engine", ENGINES)
def test_full_tiles_take_turns_in_a_door(engine):
    game = Game("/".join([".....#....."] * 3 + ["." * 11] + [".....#....."] * 3), engine)
    for y in (0, 2, 4, 6):
        for x in (1, 9):
            game.add(game.grid.center_of((x, y))).move_to(game.grid.center_of((10 - x, y)))
    assert game.run_until(AgentState.ARRIVED, 40)


@pytest.mark.parametrize("engine", ENGINES)
def test_is_stuck_at_a_crate_that_the_grid_lacks_until_it_goes(engine):
    game = Game("######/....../######", engine)
    crate, agent = game.add_crate((112, 48)), game.add((16, 48))
    agent.move_to((176, 48))
    assert game.run_until(AgentState.STUCK, 6)
    crate.remove_from_sprite_lists()
    assert game.run_until(AgentState.ARRIVED, 3)


@pytest.mark.parametrize("engine", ENGINES)
def test_takes_links_and_stops_against_a_wall(engine):
    game = Game("..#..#", engine)
    game.grid.add_link((1, 0), (3, 0))
    agent = game.add((16, 16))
    agent.move_to((158, 16))
    assert game.run_until(AgentState.ARRIVED, 3)
    assert agent.body.position == pytest.approx((144, 16), abs=1)


@pytest.mark.parametrize("engine", ENGINES)
def test_faces_its_way(engine):
    game = Game("..../..../....", engine)
    agent = game.add((16, 48), facing="up")
    agent.move_to((112, 48))
    assert game.run_until(AgentState.ARRIVED, 3)
    assert agent.body.angle == pytest.approx(90)


def test_a_long_frame_does_not_carry_a_sprite_through_a_thin_wall():
    game = Game("." * 12, "simple")
    game.walls.append(tile((200, 16), 4, 32))
    agent = game.add((16, 16))
    agent.move_to((368, 16))
    game.crowd.update(3)
    assert agent.body.right <= 198


def test_a_removed_sprite_leaves_the_crowd_and_its_chasers_stop():
    nav, crowd = Navigator(NavGrid([[1] * 9], cell_size=32)), Crowd()
    prey, hunter, unlisted = tile((272, 16)), tile((16, 16)), tile((144, 16))
    first, second = sprite_list([prey, hunter]), sprite_list()
    agents = [crowd.add(sprite, nav, speed=50) for sprite in (prey, hunter, unlisted)]
    agents[1].chase(prey)
    first.remove(hunter)
    second.append(hunter)
    crowd.update(0.1)
    assert list(crowd) == agents
    prey.remove_from_sprite_lists()
    crowd.update(0.1)
    assert list(crowd) == agents[1:]
    assert agents[1].state is AgentState.IDLE


def test_a_driver_for_another_sprite_is_refused():
    nav, crowd = Navigator(NavGrid([[1]])), Crowd()
    engine = arcade.PhysicsEngineSimple(tile((0, 0)))
    with pytest.raises(NavigationError, match="another sprite"):
        crowd.add(tile((0, 0)), nav, speed=1, driver=SimpleDriver(engine))
    with pytest.raises(NavigationError, match="wrap a physics engine"):
        crowd.add(engine.player_sprite, nav, speed=1, driver=engine)
    with pytest.raises(NavigationError, match="takes a PymunkPhysicsEngine"):
        PymunkDriver(engine)
    assert len(crowd) == 0
