"""Doors that agents open, walls that they break, and links that only some may use."""

import json
import math

import arcade
import numpy as np
import pytest

from navmesh_grid import (
    AgentState,
    Crowd,
    InvalidTypeError,
    InvalidValueError,
    MapSet,
    MapSetNavigator,
    NavGrid,
    Navigator,
    load_tiled,
)
from navmesh_grid.arcade import SimpleDriver, SpriteObstacles, grid_from_sprites
from tests.agents.stage import Body, Stage, open_ground
from tests.games.barrier_scenes import Scene
from tests.platforms.levels import drawn

both_ways_of_moving = pytest.mark.parametrize("tile_locked", [False, True])
ROOMS = "....#..../S.......G/....#...."


def staged(text=ROOMS, tile_locked=False, terrain="door", price=2):
    stage = Stage(text, cell_size=32, crowd=Crowd(deterministic=True, tile_locked=tile_locked))
    stage.grid.add_terrain(terrain)
    stage.nav = Navigator(stage.grid, costs={terrain: price})
    return stage


def asker(stage, point=None, answer=None, **options):
    agent, asked = stage.add(point, speed=120, radius=10, **options), []
    agent.on_obstacle = lambda agent, cell: (asked.append(cell), answer)[1]
    agent.on_fail = lambda agent: asked.append("failed")
    agent.move_to(stage.goal)
    return agent, asked


@pytest.mark.parametrize("seed", range(30))
def test_random_scenes(seed):
    assert not Scene(seed).play()


@both_ways_of_moving
def test_it_asks_once_and_waits_until_the_door_is_removed(tile_locked):
    stage = staged(tile_locked=tile_locked)
    door = stage.grid.add_obstacle([(4, 1)], terrain="door")
    agent, asked = asker(stage)
    stage.run(30)
    assert (asked, agent.state, agent.is_walking) == ([(4, 1)], AgentState.MOVING, False)
    assert 112 <= agent.position[0] <= 118
    assert stage.grid.obstacles_at((4, 1)) == [door]
    agent.push((80, 0))
    assert all(agent.position[0] <= 118.001 for _ in stage.frames(1))
    door.remove()
    stage.run(2)
    assert (asked, agent.position, stage.grid.obstacles_at((4, 1))) == ([(4, 1)], stage.goal, [])


@both_ways_of_moving
def test_with_no_callback_it_passes_through(tile_locked):
    stage = staged(tile_locked=tile_locked)
    stage.grid.add_obstacle([(4, 1)], terrain="door")
    agent, _ = asker(stage)
    stage.run(3)
    agent.on_obstacle = None
    stage.run(3)
    assert agent.position == stage.goal


@both_ways_of_moving
def test_a_swimmer_asks_once_for_a_whole_lake_and_again_on_the_way_back(tile_locked):
    stage = staged("S.....G", tile_locked, "water")
    stage.grid.set_costs([(2, 0), (3, 0), (4, 0)], math.inf, terrain="water")
    agent, asked = asker(stage, answer=True)
    stage.run(3)
    assert (asked, agent.position) == ([(2, 0)], stage.goal)
    agent.move_to(stage.start)
    stage.run(3)
    assert (asked, agent.position) == ([(2, 0), (4, 0)], stage.start)


@both_ways_of_moving
def test_each_cell_of_a_thick_wall_is_broken_in_turn(tile_locked):
    stage, broken = staged("S.###.G", tile_locked, "wall"), []
    agent, _ = asker(stage)
    agent.on_obstacle = lambda agent, cell: (broken.append(cell), stage.grid.set_cost(cell, 1))
    stage.run(3)
    assert (broken, agent.position) == ([(2, 0), (3, 0), (4, 0)], stage.goal)


@both_ways_of_moving
def test_the_cell_of_a_fence_is_the_one_beyond_it(tile_locked):
    stage = staged("S...G", tile_locked, "wall")
    fence = stage.grid.add_fence((2, 0), (1, 0))
    agent, asked = asker(stage)
    stage.run(5)
    assert asked == [(2, 0)] and agent.position[0] <= 54
    fence.remove()
    stage.run(2)
    assert agent.position == stage.goal


@both_ways_of_moving
def test_it_leaves_the_door_when_another_way_becomes_cheaper(tile_locked):
    stage = staged(tile_locked=tile_locked, price=20)
    stage.grid.add_obstacle([(4, 1)], terrain="door")
    agent, asked = asker(stage)
    stage.run(3)
    stage.grid.set_cost((4, 0), 1)
    stage.run(3)
    assert (asked, agent.position) == ([(4, 1)], stage.goal)


@both_ways_of_moving
def test_it_goes_round_a_breakable_wall_without_asking_or_touching_it(tile_locked):
    stage = staged("S.#../..#.G/.....", tile_locked, "wall", price=6)
    agent, asked = asker(stage)
    for _ in stage.frames(4):
        x, y = agent.position
        assert math.hypot(max(64 - x, x - 96, 0), max(32 - y, 0)) > 9.9
    assert (asked, agent.position) == ([], stage.goal)


def test_a_goal_beside_a_breakable_wall_is_reached_as_near_as_it_fits():
    stage = staged("S.#", terrain="wall")
    agent, asked = asker(stage)
    agent.move_to((62, 16))
    stage.run(2)
    assert (asked, agent.state) == ([], AgentState.ARRIVED)
    assert agent.position == pytest.approx((54, 16))


@both_ways_of_moving
def test_a_horde_behind_a_door_waits_and_is_not_stuck(tile_locked):
    stage = staged("/".join(["......#..."] * 3 + ["S........G"] + ["......#..."] * 3), tile_locked)
    door = stage.grid.add_obstacle([(6, 3)], terrain="door")
    horde = [asker(stage, stage.at(x, y)) for x in range(3) for y in range(6)]
    stage.run(40)
    assert {agent.state for agent, _ in horde} == {AgentState.MOVING}
    assert {each for _, asked in horde for each in asked} == {(6, 3)}
    assert max(agent.position[0] for agent, _ in horde) <= 182.001
    door.remove()
    stage.run(20)
    assert {agent.state for agent, _ in horde} == {AgentState.ARRIVED}


def test_a_chaser_is_not_in_range_through_a_shut_door():
    stage = staged()
    door = stage.grid.add_obstacle([(4, 1)], terrain="door")
    agent, asked = asker(stage)
    agent.chase(Body(stage.at(5, 1)), stop_distance=100)
    stage.run(3)
    assert (asked, agent.state) == ([(4, 1)], AgentState.MOVING)
    door.remove()
    stage.run(1)
    assert agent.state is AgentState.ARRIVED


def test_a_driven_sprite_asks_at_a_thin_door_that_is_solid_to_its_engine():
    stage, doors, asked = staged(), arcade.SpriteList(lazy=True), []
    doors.append(arcade.SpriteSolidColor(6, 32, *stage.at(4, 1)))
    obstacles, orc = (
        SpriteObstacles(stage.grid, doors, terrain="door"),
        arcade.SpriteSolidColor(28, 16, *stage.start),
    )
    driver = SimpleDriver(arcade.PhysicsEngineSimple(orc, doors))
    agent = stage.crowd.add(orc, stage.nav, speed=120, driver=driver)
    agent.on_obstacle = lambda agent, cell: (asked.append(doors[0].left - orc.right), doors.pop())
    agent.move_to(stage.goal)
    for _ in stage.frames(4):
        obstacles.update()
    assert len(asked) == 1 and 0 <= asked[0] < 2 and agent.state is AgentState.ARRIVED


@both_ways_of_moving
@pytest.mark.parametrize("count", [1, 9])  # Many agents share a field, and have no paths.
def test_it_asks_before_a_link_that_ends_under_a_door(tile_locked, count):
    stage = staged("S..#.....G", tile_locked)
    stage.crowd = Crowd(deterministic=True, tile_locked=tile_locked, avoidance=False)
    stage.grid.add_link((2, 0), (8, 0))
    stage.grid.add_obstacle([(8, 0)], terrain="door")
    refused = [asker(stage) for _ in range(count)]
    allowed, heard = asker(stage, answer=True)
    stage.run(10)
    seen = {(agent.position, agent.state, *asked) for agent, asked in refused}
    assert seen == {(stage.at(2, 0), AgentState.MOVING, (8, 0))}
    assert (allowed.position, heard) == (stage.goal, [(8, 0)])


def test_a_step_into_a_door_asks_the_game():
    stage = staged(tile_locked=True)
    door = stage.grid.add_obstacle([(4, 1)], terrain="door")
    agent, asked = asker(stage, stage.at(3, 1))
    agent.stop()
    assert not agent.step("right")
    stage.run(0.1)
    door.remove()
    assert asked == [(4, 1)] and agent.step("right")


def test_neither_a_saved_game_nor_a_new_option_asks_again_but_stopping_does():
    stage = staged()
    stage.grid.add_obstacle([(4, 1)], terrain="door")
    agent, asked = asker(stage, name="guard")
    stage.run(2)
    agent.radius = 9
    stage.run(1)
    stage.crowd.restore(json.loads(json.dumps(stage.crowd.save())))
    for _ in stage.frames(1):
        agent.move_to((stage.goal[0], stage.goal[1] + stage.time))
    assert asked == [(4, 1)]
    agent.stop()
    agent.move_to(stage.goal)
    stage.run(1)
    assert asked == [(4, 1)] * 2


def test_a_platformer_has_no_obstacles_to_ask_about():
    level = drawn("S...\n####")
    with pytest.raises(InvalidValueError, match="on_obstacle is only for top-down"):
        Crowd().add(level.hero(), level.navigator()).on_obstacle = print


@pytest.mark.parametrize(
    ("costs", "cost"),
    [(None, 5), ({"ladder": 2}, 4), ({"*": 2}, 7), ({"wall": 50}, 5), ({"ladder": math.inf}, None)],
)
def test_a_price_for_its_terrain_replaces_the_cost_of_a_link(costs, cost):
    grid = NavGrid.from_text("..#..")
    assert grid.add_link((1, 0), (3, 0), cost=3, terrain="ladder").terrain == "ladder"
    path = Navigator(grid, costs=costs).find_path((0, 0), (4, 0))
    maps = MapSet({name: NavGrid.from_text("..") for name in "ab"})
    maps.add_link(("a", (1, 0)), ("b", (0, 0)), cost=3, terrain="ladder")
    route = MapSetNavigator(maps, costs=costs).find_route(("b", (1, 0)), ("a", (0, 0)))
    assert (path and path.cost) == (route and route.cost) == cost


@pytest.mark.parametrize("radius", [10, 24])  # The larger plans on a finer lattice.
def test_only_a_climber_takes_the_ladder(radius):
    stage = Stage(open_ground(9, 3), cell_size=32)
    stage.grid.set_costs([(4, y) for y in range(3)], math.inf)
    stage.grid.add_link((2, 1), (6, 1), terrain="ladder")
    dog = Navigator(stage.grid, costs={"ladder": math.inf})
    agents = [stage.add((48, 48), nav=nav, speed=120, radius=radius) for nav in (stage.nav, dog)]
    for agent in agents:
        agent.move_to((240, 48))
    stage.run(5)
    assert [agent.state for agent in agents] == [AgentState.ARRIVED, AgentState.NO_PATH]


@pytest.mark.parametrize(
    ("back", "links"),
    [("", [("ladder", False)]), ("rope", [("ladder", True), ("rope", True)])],
)
def test_a_link_in_tiled_has_a_terrain(tmp_path, back, links):
    ends = "".join(
        f"""<object id="{number}" x="{x}" y="16"><point/><properties>
        <property name="link" type="object" value="{3 - number}"/>
        <property name="link_terrain" value="{terrain}"/></properties></object>"""
        for number, x, terrain in ((1, 16, "ladder"), (2, 112, back))
    )
    (tmp_path / "cliff.tmx").write_text(
        f"""<map orientation="orthogonal" width="4" height="1" tilewidth="32" tileheight="32">
        <objectgroup name="Links">{ends}</objectgroup></map>"""
    )
    grid = load_tiled(tmp_path / "cliff.tmx", walls=[])
    assert [(link.terrain, link.one_way) for link in grid.links] == links


def test_a_link_with_a_bad_terrain_is_not_added():
    grid = NavGrid.from_text("..")
    with pytest.raises(InvalidTypeError, match="terrain is 7"):
        grid.add_link((0, 0), (1, 0), terrain=7)
    assert not grid.links


@pytest.mark.parametrize("comes_later", [False, True])
def test_a_door_may_also_be_one_of_the_players_walls(comes_later):
    walls, doors, box = (
        arcade.SpriteList(lazy=True),
        arcade.SpriteList(lazy=True),
        arcade.SpriteSolidColor,
    )
    walls.extend(box(32, 32, 144, y) for y in (16, 80))
    doors.extend([] if comes_later else [box(32, 32, 144, 48)])
    engine = arcade.PhysicsEngineSimple(box(20, 20, 272, 48), [walls, doors])
    stage = Stage(grid_from_sprites(engine, (0, 288, 0, 96)))
    obstacles = SpriteObstacles(stage.grid, doors, terrain="door")
    doors.extend([box(32, 32, 144, 48)] if comes_later else [])
    stage.grid.sync()
    obstacles.update()
    assert Navigator(stage.grid).find_path((0, 1), (8, 1)) is None
    stage.nav, stage.goal = Navigator(stage.grid, costs={"door": 2}), (272, 48)
    agent, asked = asker(stage, (16, 48))
    stage.run(2)
    assert asked == [(4, 1)] and agent.position[0] < 128
    doors.clear()
    obstacles.update()
    stage.run(2)
    assert agent.state is AgentState.ARRIVED


@both_ways_of_moving
def test_a_guard_gives_up_at_a_door_that_stays_shut(tile_locked):
    stage = staged(tile_locked=tile_locked)
    agent, asked = asker(stage)
    agent.move_to(stage.start)
    agent.chase_on_sight(Body(stage.goal), distance=500, give_up=1)
    stage.run(0.3)
    stage.grid.add_obstacle([(4, 1)], terrain="door")
    stage.run(4)
    assert asked == [(4, 1)] and agent.position == pytest.approx(stage.start)


@both_ways_of_moving
def test_a_callback_may_stop_the_agent_and_still_let_it_through(tile_locked):
    stage, asked = staged(tile_locked=tile_locked), []
    stage.grid.add_obstacle([(4, 1)], terrain="door")
    agent, _ = asker(stage)

    def let_through(agent, cell):
        asked.append(cell)
        agent.stop()
        agent.move_to(stage.goal)
        return np.True_

    agent.on_obstacle = let_through
    stage.run(4)
    assert asked == [(4, 1)] and agent.state is AgentState.ARRIVED
    with pytest.raises(InvalidTypeError, match="must be a function"):
        agent.on_obstacle = 5
