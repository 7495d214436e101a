"""Chasers, judged by Arcade's own collision test."""

import math

import arcade
import pytest

from navmesh_grid import (
    AgentState,
    Crowd,
    NavGrid,
    Navigator,
)
from navmesh_grid.arcade import SpriteObstacles, grid_from_sprites
from tests.agents.in_the_game.sprites import (
    ARRIVED,
    TILE,
    box,
    frames,
    listed,
    open_field,
    play,
    with_player,
)


@pytest.mark.parametrize("fps", [30, 60, 144])
@pytest.mark.parametrize("x", [48, 100, 190, 400])
def test_chasers_that_turn_collide_with_their_target_once_they_arrive(fps, x):
    (crowd, player), nav, hits = with_player(240, 144), open_field(), []
    agents = [crowd.add(box(x, y), nav, speed=120, facing="up") for y in (80, 144, 208)]
    for agent in agents:
        agent.on_arrive = lambda it: hits.append(arcade.check_for_collision(it.body, player))
        agent.chase(player)
    play(crowd, 5, fps)
    assert hits == [True] * 3
    assert all(arcade.check_for_collision(agent.body, player) for agent in agents)


def test_heavy_chasers_keep_up_with_a_target_that_walks_steadily():
    (crowd, player), nav = with_player(144, 144), open_field()
    agents = [crowd.add(box(48, y), nav, speed=120, acceleration=300) for y in (176, 144)]
    for agent in agents:
        agent.chase(player)
    play(crowd, 3)
    catches = []
    for agent in agents:
        agent.on_arrive = catches.append
    for _ in frames(crowd, 5):
        player.position = player.center_x + 0.8, player.center_y - 0.18
    assert len(catches) == len(set(catches))  # Each may fall behind once, as the player sets off.
    assert agents[1].state is ARRIVED  # It is the one straight behind the player.


JUNCTION = """
###############
#.....#.......#
#.###.#.#####.#
#.#.........#.#
#.#.###.###.#.#
#.....#.......#
###############"""


@pytest.mark.parametrize(
    ("y", "starts"),
    [(56, [(432, 48), (432, 112), (432, 80)]), (80, [(432, 48), (304, 48), (432, 112)])],
)
def test_chasers_that_jam_at_a_junction_get_free_when_their_target_walks_off(y, starts):
    nav, crowd = Navigator(NavGrid.from_text(JUNCTION, cell_size=TILE)), Crowd(deterministic=True)
    player = box(368, y, 28)
    crowd.avoid(player)
    for start in starts:
        crowd.add(box(*start, 24), nav, speed=120).chase(player)
    play(crowd, 2)
    for _ in frames(crowd, 1.3):
        is_below = player.center_y < 112
        player.position = player.center_x - 2 * (not is_below), player.center_y + 2 * is_below
    play(crowd, 15)
    assert {agent.state for agent in crowd} <= {ARRIVED, AgentState.MOVING}
    assert any(agent.state is ARRIVED for agent in crowd)


@pytest.mark.parametrize("is_obstacle", [False, True])
@pytest.mark.parametrize("tile_locked", [False, True])
@pytest.mark.parametrize("stop_distance", [0, 30])
def test_chasers_knock_down_towers_that_are_walls(is_obstacle, tile_locked, stop_distance):
    towers = listed([box(304, 144, TILE), box(400, 48, TILE)])
    walls = [listed([box(16, 16, TILE)]), *([] if is_obstacle else [towers])]
    grid = grid_from_sprites(walls, (0, 480, 0, 288), cell_size=TILE)
    obstacles = SpriteObstacles(grid, towers if is_obstacle else [])
    crowd, failures, gaps = Crowd(deterministic=True, tile_locked=tile_locked), [], []

    def hit(agent):
        gaps.append(math.dist(agent.body.position, agent.target.position))
        agent.target.kill()

    agent = crowd.add(box(48, 144), Navigator(grid), speed=120)
    agent.on_arrive, agent.on_fail = hit, failures.append
    agent.chase(towers, stop_distance=stop_distance)
    for _ in frames(crowd, 6):
        obstacles.update()
    assert (len(towers), failures) == (0, [])
    assert max(gaps) <= (TILE if tile_locked else math.hypot(26, 16))


@pytest.mark.parametrize("y", [144, 147, 200])
def test_a_chaser_that_is_a_wall_to_the_player_does_not_nudge_a_player_who_stands(y):
    (crowd, player), enemies = with_player(300, y), listed([box(48, 144)])
    engine = arcade.PhysicsEngineSimple(player, [listed([box(16, 16, TILE)]), enemies])
    grid = grid_from_sprites(engine, (0, 480, 0, 288), cell_size=TILE)
    agent = crowd.add(enemies[0], Navigator(grid), speed=120)
    agent.chase(player)
    for _ in frames(crowd, 4):
        engine.update()
    assert (agent.state, player.position) == (ARRIVED, (300, y))
