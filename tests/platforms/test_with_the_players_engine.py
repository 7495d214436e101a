"""Runners that go after a player whom Arcade's own engine moves."""

import arcade
import pytest

from navmesh_grid import AgentState, Crowd, PlatformNavigator

TILE, STANDING = 64, 92


def person(x):
    return arcade.SpriteSolidColor(40, 56, x, STANDING)


def listed(sprites):
    result = arcade.SpriteList(lazy=True)
    result.extend(sprites)
    return result


def floor(columns):
    return listed(arcade.SpriteSolidColor(TILE, TILE, TILE * at + 32, 32) for at in columns)


def game_of(player, **lists):
    engine = arcade.PhysicsEnginePlatformer(player, gravity_constant=1, **lists)
    nav = PlatformNavigator(person(0), engine, jump_speed=18, move_speed=4)
    return engine, nav, Crowd(deterministic=True)


def frames(engine, crowd, count):
    for frame in range(count):
        engine.update()
        crowd.update(1 / 60)
        yield frame


@pytest.mark.parametrize(
    ("count", "x", "speed", "runs_for", "jumps_at"),
    [(2, 400, 5, 31, 25), (2, 350, -3, 40, 7), (3, 300, 5, 41, 32)],
)
def test_chasers_in_a_row_do_not_fail_when_the_player_jumps(count, x, speed, runs_for, jumps_at):
    player, failures = person(x), []
    engine, nav, crowd = game_of(player, walls=floor(range(24)))
    for number in range(count):
        agent = crowd.add(person(124 + 50 * number), nav)
        agent.on_fail = failures.append
        agent.chase(player)
    for frame in frames(engine, crowd, 180):
        player.change_x = speed * (0 <= frame - 59 < runs_for)
        player.change_y = 18 if frame - 59 == jumps_at else player.change_y
    assert failures == []


@pytest.mark.parametrize("x", [597, 598, 599, 600, 50])
@pytest.mark.parametrize("count", [1, 3])
def test_a_chaser_that_is_a_wall_to_the_player_does_not_shove(x, count):
    player, enemies = person(x), listed(person(224 + 50 * number) for number in range(count))
    engine, nav, crowd = game_of(player, walls=[floor(range(24)), enemies])
    for enemy in enemies:
        crowd.add(enemy, nav).chase(player)
    assert {player.center_x for _ in frames(engine, crowd, 240)} == {x}
    assert any(agent.state is AgentState.ARRIVED for agent in crowd)


@pytest.mark.parametrize("order", ["chase", "follow", "move_to"])
def test_a_runner_that_comes_in_range_on_a_raft_gets_off(order):
    player, raft = person(1076), arcade.SpriteSolidColor(128, 32, 576, 48)
    raft.change_x, raft.boundary_left, raft.boundary_right = 2, 512, 1024
    banks = floor([*range(8), *range(16, 24)])
    engine, nav, crowd = game_of(player, walls=banks, platforms=listed([raft]))
    agent, arrivals = crowd.add(person(224), nav), []
    agent.on_arrive = arrivals.append
    if order == "move_to":
        agent.move_to(player.position, within=200)
    else:
        getattr(agent, order)(player, **{"stop_distance" if order == "chase" else "distance": 200})
    late = {(agent.state, agent.body.position) for at in frames(engine, crowd, 1500) if at > 900}
    assert len(late) == len(arrivals) == 1
    assert agent.state is AgentState.ARRIVED


@pytest.mark.parametrize("jumps_at", range(10, 70, 6))
def test_the_top_of_a_jump_is_not_taken_for_a_thing_out_of_reach(jumps_at):
    player, failures = person(500), []
    engine, nav, crowd = game_of(player, walls=floor(range(12)))
    agent = crowd.add(person(300), nav)
    agent.on_fail = failures.append
    agent.approach(player)
    for frame in frames(engine, crowd, 170):
        player.change_y = 18 if frame + 1 in (jumps_at, jumps_at + 60) else player.change_y
    assert failures == []


@pytest.mark.parametrize("order", ["pace", "wander"])
@pytest.mark.parametrize("velocity", [(1, 0), (-3, 0), (0, 2), (2, -1)])
def test_a_runner_walks_about_on_a_moving_platform(order, velocity):
    raft, failures = arcade.SpriteSolidColor(256, 32, 700, 48), []
    raft.boundary_left, raft.boundary_right = 400, 1100
    raft.velocity, raft.boundary_bottom, raft.boundary_top = velocity, -100, 300
    engine, nav, crowd = game_of(person(100), walls=floor([1, 22]), platforms=listed([raft]))
    agent = crowd.add(person(700), nav)
    agent.on_fail = failures.append
    getattr(agent, order)()
    offsets = [agent.body.center_x - raft.center_x for _ in frames(engine, crowd, 1200)]
    assert failures == []
    assert -raft.width / 2 < min(offsets) < -40
    assert 40 < max(offsets) < raft.width / 2


def test_a_runner_chases_a_crate_that_is_a_wall():
    crate, walls = arcade.SpriteSolidColor(TILE, TILE, 480, 96), floor(range(12))
    walls.append(crate)
    engine, nav, crowd = game_of(person(700), walls=walls)
    agent = crowd.add(person(100), nav)
    agent.chase(crate)
    assert AgentState.NO_PATH not in {agent.state for _ in frames(engine, crowd, 240)}
    assert agent.state is AgentState.ARRIVED
    assert agent.body.right == pytest.approx(crate.left, abs=2)
