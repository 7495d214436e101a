"""Agents at doors, links and walls, as the game sees them."""

import arcade
import numpy as np
import pytest

from navmesh_grid import (
    AgentState,
    Crowd,
    MapSet,
    MapSetNavigator,
    NavGrid,
    Navigator,
)
from navmesh_grid.arcade import SimpleDriver, SpriteObstacles, grid_from_sprites
from tests.agents.in_the_game.sprites import (
    ARRIVED,
    TILE,
    box,
    frames,
    listed,
    open_field,
    play,
    two_rooms,
    with_player,
)


def test_an_agent_stands_still_before_a_player_who_fills_a_door():
    walls = [box(240, 16 + TILE * row, TILE) for row in range(7) if row != 3]
    grid = grid_from_sprites(listed([*walls, box(450, 20, 10)]), (0, 480, 0, 224), cell_size=TILE)
    crowd, _ = with_player(240, 112)
    agent = crowd.add(box(48, 112), Navigator(grid), speed=120)
    agent.move_to((400, 112))
    play(crowd, 10, 30)
    assert {(agent.state, agent.is_walking) for _ in frames(crowd, 10, 30)} == {("stuck", False)}


@pytest.mark.parametrize("x", [130, 144])
@pytest.mark.parametrize("has_outlines", [False, True])
def test_an_agent_that_is_spawned_in_a_wall_sprite_walks_out(x, has_outlines):
    walls = [box(16, 144, TILE), box(144, 80, TILE), *[box(300, 10, 10)] * has_outlines]
    grid = grid_from_sprites(listed(walls), (0, 320, 0, 160), cell_size=TILE)
    crowd = Crowd(deterministic=True)
    agent = crowd.add(box(x, 80), Navigator(grid), speed=100)
    agent.move_to((240, 80))
    play(crowd, 4)
    assert (agent.state, agent.body.position) == (ARRIVED, (240, 80))


@pytest.mark.parametrize("tile_locked", [False, True])
def test_a_pacer_that_a_door_shuts_on_walks_out_and_paces_on(tile_locked):
    nav, crowd, failures = open_field(), Crowd(deterministic=True, tile_locked=tile_locked), []
    agent = crowd.add(box(48, 144), nav, speed=100)
    agent.on_fail = failures.append
    agent.pace()
    play(crowd, 1.6)
    nav.grid.add_obstacle([agent.cell])
    xs = [agent.body.center_x for _ in frames(crowd, 8)]
    assert failures == []
    assert np.ptp(xs[240:]) > 3 * TILE


@pytest.mark.parametrize("tile_locked", [False, True])
@pytest.mark.parametrize("stops", [False, True])
def test_an_agent_finishes_crossing_a_door_whatever_it_is_told(tile_locked, stops):
    maps = MapSet({name: NavGrid(np.ones((4, 6)), cell_size=TILE) for name in ("town", "inn")})
    maps.add_link(("town", (5, 1)), ("inn", (0, 1)), duration=0.6)
    crowd, heard = Crowd(deterministic=True, tile_locked=tile_locked), []
    agent = crowd.add(box(144, 80), MapSetNavigator(maps), speed=120, map="town")
    agent.on_link = lambda *_: heard.append("link")
    agent.on_map_change = lambda _: heard.append("map")
    for turn in range(6):
        if stops and turn:
            agent.stop()
        else:
            agent.move_to((112 + TILE * (turn % 2), 48), map="inn")
        play(crowd, 0.5)
    assert (heard, agent.map) == (["link", "map"], "inn")
    assert agent.state is (AgentState.IDLE if stops else ARRIVED)


@pytest.mark.parametrize(
    "options", [{}, {"acceleration": 300}, {"facing": "up", "forward_only": True}]
)
def test_an_agent_takes_a_link_from_beside_a_player_who_stands_on_it(options):
    grid = NavGrid.from_text("......##......\n" * 4, cell_size=TILE)
    grid.add_link((5, 1), (8, 1))
    crowd, _ = with_player(*grid.center_of((5, 1)))
    agent = crowd.add(box(48, 80), Navigator(grid), speed=120, **options)
    agent.move_to((432, 80))
    play(crowd, 8)
    assert agent.state is ARRIVED


@pytest.mark.parametrize("tile_locked", [False, True])
@pytest.mark.parametrize("order", ["move_group", "patrol"])
def test_agents_with_different_goals_queue_calmly_at_a_door(tile_locked, order):
    (_, grid), crowd, failures = two_rooms(), Crowd(deterministic=True, tile_locked=tile_locked), []
    grid.add_obstacle([(8, 4)], terrain="door")
    nav, cells = Navigator(grid, costs={"door": 2}), [(3, 4), (2, 2), (2, 6), (4, 2), (4, 6)]
    squad = [crowd.add(box(*grid.center_of(cell)), nav, speed=120) for cell in cells]
    for agent in squad:
        agent.on_obstacle, agent.on_fail = lambda *_: None, failures.append
        agent.patrol([(176, 144), (432, 144)], mode="once")
    if order == "move_group":
        crowd.move_group(squad, (432, 144))
    play(crowd, 12)
    assert len({tuple(agent.body.position for agent in squad) for _ in frames(crowd, 3)}) == 1
    assert failures == []


def test_an_agent_that_its_engine_throws_out_of_a_door_asks_to_have_it_opened():
    (walls, grid), doors, guard = two_rooms(), listed([]), box(260, 144)
    obstacles, crowd = SpriteObstacles(grid, doors, terrain="door"), Crowd(deterministic=True)
    driver = SimpleDriver(arcade.PhysicsEngineSimple(guard, [walls, doors]))
    agent = crowd.add(guard, Navigator(grid, costs={"door": 2}), speed=120, driver=driver)
    agent.on_obstacle = lambda *_: doors.clear()
    doors.append(box(272, 144, TILE))
    obstacles.update()
    agent.move_to((400, 144))
    for _ in frames(crowd, 4):
        obstacles.update()
    assert (agent.state, len(doors)) == (ARRIVED, 0)
