"""Tanks, and bodies that turn or that an engine moves, as the game sees them."""

import itertools
import math

import arcade
import numpy as np
import pytest

from navmesh_grid import (
    AgentState,
    Crowd,
    Navigator,
)
from navmesh_grid.arcade import SimpleDriver, grid_from_sprites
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


@pytest.mark.parametrize("turn_speed", [90, 720])
def test_a_tank_paces_on_its_line(turn_speed):
    crowd, options = Crowd(deterministic=True), {"facing": "right", "turn_speed": turn_speed}
    agent = crowd.add(box(144, 144), open_field(), speed=120, forward_only=True, **options)
    agent.pace()
    xs, ys = np.array([agent.body.position for _ in frames(crowd, 15)]).T
    assert np.ptp(xs) > 13 * TILE
    assert np.abs(ys - 144).max() < 0.5


@pytest.mark.parametrize("fps", [30, 60, 144])
@pytest.mark.parametrize("order", ["move_to", "flee"])
def test_a_driven_square_that_turns_comes_to_rest_in_a_corner(fps, order):
    cells = itertools.product(range(12), range(8))
    rim = [(x, y) for x, y in cells if x in (0, 11) or y in (0, 7)]
    walls = listed(box(TILE * x + 16, TILE * y + 16, TILE) for x, y in rim)
    crowd, orc = Crowd(deterministic=True), box(120, 100, TILE)
    driver = SimpleDriver(arcade.PhysicsEngineSimple(orc, walls))
    nav = Navigator(grid_from_sprites(walls, (0, 12 * TILE, 0, 8 * TILE)))
    agent = crowd.add(orc, nav, speed=140, facing="up", driver=driver)
    if order == "move_to":
        agent.move_to((48, 48))
    else:
        agent.flee(box(320, 200), safe_distance=1000)
    play(crowd, 4, fps)
    assert len({(orc.position, orc.angle, agent.state) for _ in frames(crowd, 2, fps)}) == 1
    assert agent.state is ARRIVED
    assert math.dist(orc.position, (48, 48)) < TILE / 2


@pytest.mark.parametrize("goal", [(130, 144), (240, 144), (60, 230)])
def test_a_group_of_pymunk_boxes_comes_to_rest_round_its_point(goal):
    (walls, grid), engine = two_rooms(), arcade.PymunkPhysicsEngine()
    engine.add_sprite_list(walls, body_type=engine.STATIC)
    nav, crowd = Navigator(grid), Crowd(deterministic=True)
    for cell in [(3, 4), (2, 2), (2, 6), (4, 2), (4, 6)]:
        sprite = box(*grid.center_of(cell), 28)
        engine.add_sprite(sprite, moment_of_inertia=engine.MOMENT_INF, friction=0)
        crowd.add(sprite, nav, speed=120).move_to(goal)
    trail = []
    for _ in frames(crowd, 15):
        engine.step(1 / 60)
        trail.append([agent.body.position for agent in crowd])
    assert np.ptp(trail[-180:], axis=0).max() < 0.5
    assert all(agent.state is ARRIVED for agent in crowd)


@pytest.mark.parametrize("degrees", range(0, 360, 30))
def test_a_sprite_that_turns_approaches_a_thing_and_stays(degrees):
    crowd, heard, angle = Crowd(deterministic=True), [], math.radians(degrees)
    body = box(190 + 80 * math.cos(angle), 140 + 80 * math.sin(angle))
    agent = crowd.add(body, open_field(), speed=120, facing="up")
    agent.on_arrive = agent.on_fail = lambda it: heard.append(it.state)
    agent.approach(box(190, 140, 24))
    play(crowd, 6)
    assert [agent.state] == heard == [ARRIVED]


@pytest.mark.parametrize("x", [300, 310])
def test_a_tank_that_follows_does_not_stop_in_a_door(x):
    walls = listed(box(240, 16 + TILE * row, TILE) for row in range(7) if row != 3)
    nav = Navigator(grid_from_sprites(walls, (0, 480, 0, 224)))
    crowd, player = with_player(x, 112)
    tank = crowd.add(box(64, 112), nav, speed=120, forward_only=True, facing="up")
    tank.follow(player)
    play(crowd, 8)
    assert tank.state is ARRIVED
    assert tank.body.center_x - tank.radius >= 240 + TILE / 2


@pytest.mark.parametrize("within", [5, 50, 120])
def test_a_driven_agent_stays_arrived_within_a_distance_of_its_goal(within):
    walls, crowd = listed([box(16, 16, TILE)]), Crowd(deterministic=True)
    nav = Navigator(grid_from_sprites(walls, (0, 480, 0, 288)))
    engine = arcade.PhysicsEngineSimple(box(48, 144), walls)
    agent = crowd.add(engine.player_sprite, nav, speed=120, driver=SimpleDriver(engine))
    agent.move_to((400, 150), within=within)
    states = [agent.state for _ in frames(crowd, 5)]
    assert [state for state, _ in itertools.groupby(states)] == [AgentState.MOVING, ARRIVED]
    # In the frame in which it gets there, and no later.
    assert states.index(ARRIVED) <= (math.dist((48, 144), (400, 150)) - within) / 2 + 1


@pytest.mark.parametrize("acceleration", [None, 60, 600])
@pytest.mark.parametrize("x", range(30, 460, 70))
def test_a_sprite_that_turns_stays_arrived_at_the_thing_that_it_approaches(acceleration, x):
    crowd, chest = Crowd(deterministic=True), box(250, 150)
    agent = crowd.add(box(x, 20), open_field(), speed=128, facing="up", acceleration=acceleration)
    agent.approach(chest)
    states = [agent.state for _ in frames(crowd, 10)]
    assert [state for state, _ in itertools.groupby(states)] == [AgentState.MOVING, ARRIVED]
