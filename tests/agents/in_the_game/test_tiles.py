"""Tile-locked agents, as the game sees them."""

import itertools
import math

import numpy as np
import pytest

from navmesh_grid import (
    Crowd,
    InvalidValueError,
    NavGrid,
    Navigator,
)
from tests.agents.in_the_game.sprites import (
    ARRIVED,
    TILE,
    box,
    frames,
    open_field,
    play,
    with_player,
)
from tests.agents.maps import grid_on


def test_pacing_on_tiles_is_refused_if_the_unit_has_no_such_step():
    grid, crowd = grid_on("isometric", np.ones((5, 5))), Crowd(tile_locked=True)
    body = box(*grid.center_of(grid.origin))
    agent = crowd.add(body, Navigator(grid, diagonals="never"), speed=120)
    with pytest.raises(InvalidValueError, match="cannot pace along x"):
        agent.pace()


@pytest.mark.parametrize(
    ("options", "distance"),
    [({"stop_distance": 64}, 64), ({"keep_away": 96}, 96), ({"keep_away": 120}, 128)],
)
def test_on_tiles_a_chaser_stops_on_the_first_cell_in_range(options, distance):
    crowd, player = with_player(272, 144, tile_locked=True)
    agent = crowd.add(box(48, 144), open_field(), speed=120)
    agent.chase(player, **options)
    play(crowd, 4)
    assert (agent.state, agent.body.position) == (ARRIVED, (272 - distance, 144))


def test_on_tiles_an_archer_backs_straight_off_and_stays_arrived():
    crowd, player = with_player(400, 144, tile_locked=True)
    agent = crowd.add(box(144, 144), open_field(), speed=120)
    agent.chase(player, keep_away=100, stop_distance=200)
    play(crowd, 3)
    for _ in frames(crowd, 3.3):
        assert (agent.state, agent.body.center_y) == (ARRIVED, 144)
        player.center_x -= 50 / 60


def test_on_tiles_an_agent_arrives_beside_a_chaser_that_waits_on_its_goal():
    (crowd, player), nav = with_player(16, 16, tile_locked=True), open_field()
    chasers = [crowd.add(box(112, y), nav, speed=120) for y in (144, 112, 80)]
    for chaser in chasers:
        chaser.chase(player)
    play(crowd, 5)
    (waiting,) = (chaser for chaser in chasers if chaser.state is not ARRIVED)
    agent = crowd.add(box(208, 208), nav, speed=120)
    agent.move_to(waiting.body.position)
    play(crowd, 6)
    assert agent.state is ARRIVED
    assert math.dist(agent.body.position, waiting.body.position) < 1.5 * TILE


@pytest.mark.parametrize("columns", list(itertools.permutations(range(3))))
def test_a_file_on_tiles_keeps_its_line_whoever_was_added_first(columns):
    crowd = Crowd(deterministic=True, tile_locked=True)
    nav = Navigator(NavGrid(np.ones((9, 15)), cell_size=TILE), diagonals="never")
    agents = [crowd.add(box(16 + TILE * at, 144), nav, speed=128) for at in columns]
    for agent in agents:
        agent.move_to((agent.body.center_x + 8 * TILE, 144))
    rows = {agent.body.center_y for _ in frames(crowd, 2.1) for agent in agents}
    assert rows == {144}
    assert {agent.state for agent in agents} == {ARRIVED}


@pytest.mark.parametrize("distance", [None, *range(0, 100, 4)])
def test_a_companion_on_tiles_arrives_at_any_distance(distance):
    crowd, player = with_player(240, 144, tile_locked=True)
    agent = crowd.add(box(48, 144), open_field(), speed=128)
    agent.follow(player, distance=distance)
    play(crowd, 3)
    farthest = 2 * TILE if distance is None else max(distance, TILE)
    assert agent.state is ARRIVED
    assert math.dist(agent.body.position, player.position) <= farthest
