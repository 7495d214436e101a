"""The game adds, removes, freezes and moves agents at awkward moments."""

import gc
import math
import weakref

import pytest

from navmesh_grid import AgentState
from navmesh_grid.agents.bindings import pool
from tests.agents.stage import Body, Stage, closest_pair, open_ground, positions

ARRIVED = AgentState.ARRIVED


def blocked_corridor():
    stage = Stage("#########/S.......G/#########")
    stage.crowd.avoid(Body(stage.at(5, 1)), radius=0.45)
    return stage


@pytest.mark.parametrize("frames", range(100, 150, 5))
def test_one_may_be_removed_from_a_queue_at_any_moment(frames):
    stage = blocked_corridor()
    first, second = (stage.add(stage.at(x, 1), radius=0.4) for x in (1, 0))
    for agent in (first, second):
        agent.move_to(stage.goal)
    stage.run(frames / 60)
    stage.crowd.remove(second)
    stage.run(5)
    assert first.state is AgentState.STUCK


def test_one_that_is_stuck_stands_still_and_goes_on_when_it_can():
    stage, player = Stage("...#.../S.....G/...#..."), Body((3.5, 1.4))
    stage.crowd.avoid(player, radius=0.35)
    agent = stage.add(radius=0.35)
    agent.move_to(stage.goal)
    stage.run(6)
    assert sum(math.hypot(*agent.velocity) / 60 for _ in stage.frames(10)) < 0.5
    player.position = (6.5, 2.5)
    stage.run(2)
    assert agent.state is ARRIVED


def test_one_that_is_stuck_takes_a_door_that_opens():
    stage = Stage("...#.../S.....G/...#.../...#...")
    stage.crowd.avoid(Body(stage.at(3, 1)), radius=0.35)
    agent = stage.add(radius=0.35)
    agent.move_to(stage.goal)
    stage.run(8)
    stage.grid.set_cost((3, 3), 1)
    stage.run(5)
    assert agent.state is ARRIVED


def test_one_that_has_arrived_arrives_again_when_another_is_spawned_on_it():
    stage = Stage(open_ground(8, 8))
    guard = stage.add((1, 1), radius=0.35)
    guard.move_to((4, 4))
    stage.run(2)
    stage.add((4, 4), radius=0.35)
    stage.run(6)
    assert guard.state is ARRIVED and math.dist(guard.position, (4, 4)) < 1


@pytest.mark.parametrize("seconds", [0.5 * n for n in range(1, 14)])
def test_an_idle_agent_stays_where_it_is_put_though_it_was_making_way(seconds):
    stage = Stage("#####.########/S.......G#..../##############")
    idle = [stage.add(stage.at(x, 1), radius=0.45) for x in (6, 7)]
    stage.add(radius=0.45).move_to(stage.goal)
    stage.run(seconds)
    idle[0].body.position = stage.at(12, 1)
    assert all(idle[0].position == stage.at(12, 1) for _ in stage.frames(4))


@pytest.mark.parametrize("count", [1, 9])
def test_a_link_lands_nobody_on_the_player(count):
    stage, player = Stage("/".join(["....#......"] * 5)), Body((7.5, 2.5))
    stage.grid.add_link((3, 2), (7, 2))
    stage.crowd.avoid(player, radius=0.35)
    agents = [stage.add(stage.at(n % 3, n // 3), radius=0.3) for n in range(count)]
    for agent in agents:
        agent.move_to(stage.at(10, 2))
    for _ in stage.frames(12):
        assert min(math.dist(agent.position, player.position) for agent in agents) > 0.5
        assert count == 1 or closest_pair(positions(agents)) > 0.45
    assert all(agent.state is ARRIVED for agent in agents)


def test_frozen_agents_take_no_link():
    stage = Stage("..S#G..")
    stage.grid.add_link((2, 0), (4, 0))
    agents = [stage.add(speed=0) for _ in range(8)]
    for agent in agents:
        agent.move_to(stage.at(6, 0))
    stage.run(1)
    assert {agent.position for agent in agents} == {stage.start}


def test_only_a_few_sizes_are_kept_once_their_agents_have_gone(mocker):
    stage, made, make = Stage(open_ground(12, 12)), [], pool.NavBinding

    def watched(*arguments):
        made.append(weakref.ref(binding := make(*arguments)))
        return binding

    mocker.patch.object(pool, "NavBinding", new=watched)
    for step in range(12):
        stage.crowd.remove(stage.add((6, 6), radius=0.6 + step / 10))
    gc.collect()
    assert [ref() is not None for ref in made] == [False] * 8 + [True] * 4


def test_a_body_larger_than_the_map_and_a_threat_far_beyond_it():
    stage = Stage(open_ground(12, 12))
    giant, deer = stage.add((6, 6), radius=1e4), Stage(stage.grid)
    giant.move_to((9, 9))
    stage.run(0.1)
    assert giant.state is AgentState.NO_PATH
    fleer = deer.add((6, 6))
    fleer.flee(Body((1e300, 6)))
    deer.run(0.1)
    assert fleer.state is ARRIVED
