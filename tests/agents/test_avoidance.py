"""Crowds: nobody overlaps, nobody enters a wall, and everybody gets there."""

import math
import random

import numpy as np
import pytest

from navmesh_grid import AgentState, Crowd, Navigator
from tests.agents import scenes
from tests.agents.scenes import RADIUS
from tests.agents.stage import (
    FRAME_RATES,
    Body,
    Stage,
    Walls,
    closest_pair,
    length_of,
    open_ground,
    positions,
)

IN_THE_OPEN = [scenes.head_on, scenes.circle, scenes.gathering]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("fps", FRAME_RATES)
@pytest.mark.parametrize("scene", [*IN_THE_OPEN, scenes.door, scenes.corridor])
def test_scene(scene, fps, seed):
    outcome = scenes.play(scene, seed, fps)
    assert all(agent.state is AgentState.ARRIVED for agent in outcome.agents)
    assert AgentState.STUCK not in outcome.states
    assert outcome.closest >= 1.5 * RADIUS
    assert outcome.wall_distance >= RADIUS - 1e-6
    if scene in IN_THE_OPEN:
        assert (outcome.times <= 3 * outcome.alone).all()
    if scene is not scenes.gathering:
        outcome.stage.run(5, fps)
        assert np.hypot(*(positions(outcome.agents) - outcome.goals).T).max() <= 3 * RADIUS


@pytest.mark.parametrize("seed", range(4))
def test_a_group_settles_around_its_point_and_is_then_quite_still(seed):
    outcome = scenes.play(scenes.gathering, seed, 60)
    outcome.stage.run(1)
    settled = positions(outcome.agents)
    offsets = settled - outcome.goals
    tightest = RADIUS * math.sqrt(len(settled))
    assert np.hypot(*offsets.T).max() < 1.8 * tightest
    assert np.hypot(*offsets.mean(axis=0)) < 0.6 * tightest
    for _ in outcome.stage.frames(3):
        assert (positions(outcome.agents) == settled).all()
    assert {agent.state for agent in outcome.agents} == {AgentState.ARRIVED}


def test_a_group_too_large_for_its_room_settles_in_the_corridor():
    stage = Stage("......#######/...........G./......#######")
    agents = [stage.add(stage.at(x, y)) for x in range(6) for y in range(3)]
    for agent in agents:
        agent.move_to(stage.goal)
    stage.run(15)
    assert {agent.state for agent in agents} == {AgentState.ARRIVED}


def test_an_idle_agent_is_pushed_out_of_a_door_and_goes_back():
    stage = Stage("....#..../S.......G/....#....")
    idle, walker = stage.add(stage.at(4, 1)), stage.add()
    walker.move_to(stage.goal)
    assert len(stage.trail(walker)) < 2 * 60 * 8 / 3.5
    stage.run(3)
    assert (walker.body.position, idle.state) == (stage.goal, AgentState.IDLE)
    assert idle.body.position == pytest.approx(stage.at(4, 1))


def test_an_idle_agent_in_the_open_is_walked_around():
    stage = Stage("........./S.......G/.........")
    idle, walker = stage.add(stage.at(4, 1)), stage.add()
    walker.move_to(stage.goal)
    assert length_of(stage.trail(walker)) < 8.5
    assert idle.body.position == stage.at(4, 1)


def test_two_who_meet_in_a_corridor_back_out_of_it():
    stage = Stage("...#########.../S.............G/...#########...")
    east, west = stage.add(stage.at(6, 1)), stage.add(stage.at(8, 1))
    east.move_to(stage.goal)
    west.move_to(stage.start)
    stage.run(10)
    assert (east.body.position, west.body.position) == (stage.goal, stage.start)


def test_a_stream_through_a_door_does_not_starve_the_other_side():
    stage = Stage("/".join(["." * 30 + "#..."] * 2 + ["." * 33 + "G"] + ["." * 30 + "#..."] * 2))
    for x in range(28):
        for y in (1, 2, 3):
            agent = stage.add(stage.at(x, y))
            agent.on_arrive = stage.crowd.remove
            agent.move_to(stage.goal)
    stage.run(2)
    late = stage.add(stage.at(33, 4))
    late.move_to(stage.at(27, 0))
    stage.trail(late)
    assert late.state is AgentState.ARRIVED
    assert len(stage.crowd) > 20


def test_keeps_clear_of_a_body_that_it_does_not_move():
    stage, player = Stage(open_ground(12, 5)), Body((11.5, 2.5))
    stage.crowd.avoid(player, radius=0.5)
    agent = stage.add((0.5, 2.5))
    agent.move_to((10.5, 2.5))
    for _ in stage.frames(4):
        player.position = expected = (11.5 - 2 * stage.time, 2.5)
        assert math.dist(agent.body.position, player.position) > 0.75
    assert (agent.state, player.position) == (AgentState.ARRIVED, expected)
    agent.move_to(player.position)
    assert 0.6 < math.dist(stage.trail(agent)[-1], player.position) < 1.1
    assert agent.state is AgentState.ARRIVED


def test_a_cornered_agent_on_the_goal_is_near_enough():
    stage = Stage("S../.../..G")
    stage.add((2.66, 0.34))
    agent = stage.add()
    agent.move_to(stage.goal)
    stage.trail(agent)
    assert agent.state is AgentState.ARRIVED


@pytest.mark.parametrize("count", [1, 9], ids=["path", "field"])
def test_an_idle_agent_on_the_stairs_does_not_close_them(count):
    stage = Stage("...###...../.....#..G../...###.....")
    stage.grid.add_link((4, 1), (6, 1))
    stage.add(stage.at(4, 1), radius=0.5)
    agents = [stage.add(stage.at(*divmod(index, 3)), radius=0.5) for index in range(count)]
    for agent in agents:
        agent.move_to(stage.goal)
    stage.run(20)
    assert positions(agents)[:, 0].min() > 6
    assert {agent.state for agent in agents} == {AgentState.ARRIVED}


def test_a_cart_and_walkers_with_their_own_navigators_share_a_gate():
    stage = Stage("/".join(["......#......"] * 3 + ["." * 13] * 2 + ["......#......"] * 3))
    cart = stage.add((2, 4), nav=Navigator(stage.grid, size=2), radius=0.95, speed=2)
    cart.move_to((11, 4))
    walkers = [stage.add(stage.at(9, y)) for y in range(8)]
    for y, walker in enumerate(walkers):
        walker.move_to(stage.at(0, y))
    walls = Walls(stage.grid)
    for _ in stage.frames(20):
        assert walls.distance(positions([cart])) > 0.94
        assert np.hypot(*(positions(walkers) - cart.body.position).T).min() > 0.75 * (0.95 + RADIUS)
    assert {agent.state for agent in stage.crowd} == {AgentState.ARRIVED}


@pytest.mark.parametrize("count", [2, 30, 200])
@pytest.mark.parametrize("walking", [False, True])
def test_agents_spawned_on_one_point_spread_out(count, walking):
    stage = Stage(open_ground(30, 30))
    agents, walls = [stage.add((4.5, 4.5)) for _ in range(count)], Walls(stage.grid)
    for agent in agents if walking else ():
        agent.move_to((22, 22))
    for _ in stage.frames(25, 20):
        assert walls.distance(positions(agents)) >= RADIUS - 1e-6
    assert closest_pair(positions(agents)) >= 1.5 * RADIUS
    assert {(agent.state, agent.velocity) for agent in agents} == {
        (AgentState.ARRIVED if walking else AgentState.IDLE, (0, 0))
    }


def test_without_avoidance_they_walk_through_each_other():
    stage = Stage("S...G", crowd=Crowd(avoidance=False))
    east, west = stage.add(speed=2), stage.add(stage.goal, speed=2)
    east.move_to(stage.goal)
    west.move_to(stage.start)
    stage.run(1)
    assert east.body.position == pytest.approx(west.body.position)


def test_a_deterministic_crowd_repeats_whatever_the_clock_does(mocker):
    def replay():
        chance, stage = random.Random(5), Stage(open_ground(40, 40))
        target = Body((20, 20))
        for index in range(150):
            agent = stage.add((chance.uniform(1, 39), chance.uniform(1, 39)))
            [agent.wander, lambda a=agent: a.chase(target), lambda a=agent: a.flee(target)][
                index % 3
            ]()
        for _ in stage.frames(3, 30):
            target.position = (20 + 4 * stage.time, 20)
            stage.grid.set_cost((chance.randrange(40), chance.randrange(40)), math.inf)
        return positions(stage.crowd).tolist()

    expected = replay()
    mocker.patch("time.perf_counter", side_effect=range(10**9))
    assert replay() == expected


def test_agents_spawned_in_a_corner_spread_out_and_come_to_rest():
    stage = Stage(open_ground(20, 20))
    agents = [stage.add() for _ in range(20)]
    stage.run(10)
    assert closest_pair(positions(agents)) >= 1.5 * RADIUS
    assert {agent.velocity for agent in agents} == {(0, 0)}


@pytest.mark.parametrize("seed", [25, 151, 257, 313, 405])
def test_a_group_settles_though_the_first_is_pinned_short_of_a_point_by_a_wall(seed):
    chance = random.Random(seed)
    rows = ["".join("#" if chance.random() < 0.15 else "." for _ in range(10)) for _ in range(10)]
    stage = Stage("/".join(rows))
    cells = [(x, y) for x in range(10) for y in range(10) if rows[y][x] == "."]
    goal = chance.choice(cells)
    point = tuple(each + chance.uniform(-0.45, 0.45) for each in stage.at(*goal))
    starts = chance.sample([cell for cell in cells if stage.nav.connected(cell, goal)], 12)
    agents = [stage.add(stage.at(*cell), speed=chance.uniform(2, 6)) for cell in starts]
    for agent in agents:
        agent.move_to(point)
    stage.run(15, 30)
    assert {agent.state for agent in agents} == {AgentState.ARRIVED}
    assert np.hypot(*(positions(agents) - point).T).min() < 2 * RADIUS


@pytest.mark.parametrize("fps", FRAME_RATES)
@pytest.mark.parametrize("lean", [-0.005, 0, 0.005])
def test_one_who_fills_the_bend_of_a_corridor_makes_way(lean, fps):
    stage = Stage("S...#/###.#/###.#/...../G....")
    sitter, walker = stage.add((3.5, 4.5 + lean), radius=0.5), stage.add(radius=0.5)
    walker.move_to(stage.goal)
    stage.run(15, fps)
    assert (walker.state, sitter.state) == (AgentState.ARRIVED, AgentState.IDLE)
