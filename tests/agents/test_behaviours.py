"""Chasing, fleeing, patrolling and wandering."""

import math
from types import SimpleNamespace

import numpy as np
import pytest

from navmesh_grid import AgentState, Crowd
from tests.agents.stage import FRAME_RATES, Body, Stage, open_ground, positions

ROOMS = "S....#....../.....#....../.....#....../............/.....#.....G"


@pytest.mark.parametrize("count", [1, 10], ids=["path", "field"])
def test_chases_a_moving_target_and_sets_off_again(count):
    stage = Stage(ROOMS, crowd=Crowd(avoidance=False, deterministic=True))
    target, agents = Body(stage.goal), [stage.add() for _ in range(count)]
    for agent in agents:
        agent.chase(target, stop_distance=1)
    for _ in stage.frames(8):
        target.position = (11.5, min(0.5 + stage.time, 4.5))
    assert {agent.state for agent in agents} == {AgentState.ARRIVED}
    assert 0.99 < math.dist(agents[0].body.position, target.position) < 1.1
    target.position = stage.start
    stage.run(0.1)
    assert {agent.state for agent in agents} == {AgentState.MOVING}
    stage.run(5)
    assert np.hypot(*(positions(agents) - stage.start).T) == pytest.approx(1, abs=0.06)


@pytest.mark.parametrize("fps", FRAME_RATES)
def test_keeps_pace_with_a_slower_target_without_stutter(fps):
    stage = Stage(open_ground(20, 3))
    target, agent, arrivals = Body((3.5, 1.5)), stage.add((0.5, 1.5)), []
    agent.on_arrive = arrivals.append
    agent.chase(target, stop_distance=1.5)
    for _ in stage.frames(8, fps):
        target.position = (3.5 + stage.time, 1.5)
        if stage.time > 2:
            assert agent.velocity == pytest.approx((1, 0), abs=1e-6)
    assert arrivals == [agent]


def test_a_wall_between_is_not_within_stopping_distance():
    stage = Stage("S#G/.#./...")
    agent = stage.add()
    agent.chase(Body(stage.goal), stop_distance=2.5)
    assert stage.trail(agent)[-1][0] > 1.8
    assert agent.state is AgentState.ARRIVED


def test_aims_at_the_open_cell_nearest_a_target_in_a_wall():
    stage = Stage("S#./.#./...")
    agent = stage.add()
    agent.chase(Body((1.9, 2.5)))
    assert stage.trail(agent)[-1] == (2.5, 2.5)
    assert agent.state is AgentState.NO_PATH


def test_stops_on_touching_a_target_that_is_in_the_crowd():
    stage = Stage("S....G")
    agent, target = stage.add(radius=0.3), stage.add(stage.goal, radius=0.4)
    agent.chase(target)
    stage.run(3)
    assert (agent.state, target.body.position) == (AgentState.ARRIVED, stage.goal)
    assert 0.6 < math.dist(agent.body.position, stage.goal) < 0.7


def test_flees_towards_room_then_rests_and_flees_again():
    stage = Stage("#" * 30 + "/..S" + "." * 27 + "/###." + "#" * 26 + "/###G" + "#" * 26)
    agent, threat = stage.add(), Body(stage.goal)
    agent.flee(threat, safe_distance=8)
    assert stage.trail(agent)[-1][0] > 11
    assert agent.state is AgentState.ARRIVED
    threat.position = stage.at(7, 1)
    stage.run(4)
    assert agent.body.position[0] > 15
    assert agent.state is AgentState.ARRIVED


def test_a_fleeing_agent_gets_out_of_a_wall_first():
    stage = Stage("G.#" + "." * 12 + "/" + "." * 15)
    agent = stage.add((2.9, 1.5))
    agent.flee(Body(stage.goal))
    assert stage.trail(agent)[-1][0] > 9


A, B, C = (0.5, 0.5), (3.5, 0.5), (3.5, 2.5)


@pytest.mark.parametrize(
    ("route", "mode", "visits"),
    [
        ([A, B, C], None, [A, B, C, A, B, C]),
        ([A, B, C, A], None, [A, B, C, A, B, C]),
        ([A, B, C], "back_and_forth", [A, B, C, B, A, B]),
        ([A, B, C], "once", [A, B, C]),
        ([B], None, [B]),
        (SimpleNamespace(shape="polyline", points=(A, B, C)), None, [A, B, C, B, A, B]),
        (SimpleNamespace(shape="polyline", points=(A, B, C)), "loop", [A, B, C, A, B, C]),
        (SimpleNamespace(shape="polygon", points=(A, B, C)), None, [A, B, C, A, B, C]),
    ],
)
def test_patrol_order(route, mode, visits):
    stage = Stage(open_ground(4, 3))
    agent, seen = stage.add(), []
    agent.on_arrive = lambda _: seen.append(agent.body.position)
    agent.patrol(route, mode=mode)
    stage.run(8)
    assert seen[:6] == visits


@pytest.mark.parametrize("fps", [1, 7, *FRAME_RATES])
@pytest.mark.parametrize("pause", [0, [0.25, 0.45]])
def test_a_patrol_keeps_its_time_at_any_frame_rate(fps, pause):
    stage = Stage("S...")
    agent = stage.add(speed=2.8)
    agent.patrol([A, B], pause=pause)
    stage.run(6, fps)
    walked = 2.8 * (6 - 2 * (0.7 if pause else 0) - (0.25 if pause else 0))
    assert agent.body.position == pytest.approx((3.5 - abs(walked % 6 - 3), 0.5))


def test_a_patrol_passes_over_a_point_out_of_reach():
    stage = Stage("S..#.")
    agent, log = stage.add(), []
    agent.on_arrive = agent.on_fail = lambda _: log.append((agent.state, agent.body.position))
    agent.patrol([A, (4.5, 0.5)])
    stage.run(3.2)
    assert log == [(AgentState.ARRIVED, A), (AgentState.NO_PATH, (2.5, 0.5))] * 2


def stroll(seed):
    stage = Stage("/".join(["........#..."] * 12))
    agent, stops = stage.add((6.5, 6.5)), []
    agent.on_arrive = lambda _: stops.append(agent.body.position)
    agent.wander(radius=4, pause=(0.1, 0.3), seed=seed)
    stage.run(30, 20)
    return stops


def test_wanders_near_home_where_it_can_go_and_repeats_by_seed():
    stops = stroll(1)
    assert len(set(stops)) > 10
    assert all(x < 8 and math.dist((x, y), (6.5, 6.5)) <= 4 for x, y in stops)
    assert stops == stroll(1) != stroll(2)


def test_a_wanderer_with_nowhere_to_go_stays_put():
    stage = Stage("S#.")
    agent = stage.add()
    agent.wander(pause=0)
    stage.run(2)
    assert agent.body.position == stage.start


@pytest.mark.parametrize("name", ["chase", "flee", "patrol", "wander"])
def test_repeating_an_order_in_every_frame_changes_nothing(name):
    def end(repeats):
        stage, other = Stage(open_ground(12, 12)), Body((4.5, 4.5))
        agent = stage.add((2.5, 2.5))
        arguments = {"chase": [other], "flee": [other], "patrol": [[A, B, C]], "wander": []}[name]
        getattr(agent, name)(*arguments)
        for _ in stage.frames(4):
            if repeats:
                getattr(agent, name)(*arguments)
        return agent.body.position

    assert end(True) == end(False) != (2.5, 2.5)


@pytest.mark.parametrize("stop_distance", [0, 2])
@pytest.mark.parametrize("jumps", [1, 30])
def test_a_chaser_that_the_game_moves_away_comes_back(stop_distance, jumps):
    stage = Stage("S..................G")
    agent = stage.add()
    agent.chase(Body(stage.goal), stop_distance=stop_distance)
    for _ in range(600):
        stage.crowd.update(1 / 60)
    resting = agent.body.position
    for _ in range(jumps):
        agent.body.position = (agent.body.position[0] - 12 / jumps, resting[1])
        stage.crowd.update(1 / 60)
    for _ in range(600):
        stage.crowd.update(1 / 60)
    assert agent.state is AgentState.ARRIVED
    assert agent.body.position == pytest.approx(resting, abs=0.1)


def test_a_stranded_agent_that_the_game_moves_tries_again():
    stage = Stage("S..#...G")
    agent = stage.add()
    agent.move_to(stage.goal)
    for place in (stage.start, stage.start, stage.at(4, 0)):
        agent.body.position = place
        for _ in range(120):
            stage.crowd.update(1 / 60)
        assert agent.body.position == (stage.at(2, 0) if place == stage.start else stage.goal)
    agent.body.position = stage.at(4, 0)
    stage.crowd.update(1 / 60)
    agent.move_to(stage.goal)
    for _ in range(120):
        stage.crowd.update(1 / 60)
    assert (agent.state, agent.body.position) == (AgentState.ARRIVED, stage.goal)


@pytest.mark.parametrize("count", [1, 2, 20])
def test_those_sent_to_a_point_in_every_frame_arrive_once_and_stand_still(count):
    stage, arrivals = Stage(open_ground(20, 12)), []
    agents = [stage.add(stage.at(x, 0)) for x in range(count)]
    for _ in stage.frames(12):
        for agent in agents:
            agent.on_arrive = arrivals.append
            agent.move_to((10.5, 4.5))
        if stage.time > 10:
            assert {(a.state, a.velocity) for a in agents} == {(AgentState.ARRIVED, (0, 0))}
    assert len(arrivals) == count


def test_one_sent_to_a_point_in_every_frame_comes_back_when_the_game_moves_it():
    stage = Stage("S...G")
    agent = stage.add()
    for _ in range(2):
        agent.body.position = stage.start
        for _ in stage.frames(2):
            agent.move_to(stage.goal)
        assert agent.body.position == stage.goal


def test_a_single_patrol_ordered_in_every_frame_is_walked_once():
    stage, stops = Stage(open_ground(12, 12)), []
    agent = stage.add()
    agent.on_arrive = lambda _: stops.append(agent.position)
    for expected in ([A, B], [A, B, A, B]):
        for _ in stage.frames(15):
            agent.patrol([A, B], mode="once")
        assert stops == expected
        agent.stop()


@pytest.mark.parametrize("every", [1, 2, 6, 60])
@pytest.mark.parametrize("name", ["move_to", "patrol"])
def test_repeating_a_finished_order_does_nothing_however_seldom(name, every):
    stage, calls = Stage("S.G"), []
    agent = stage.add()
    agent.on_arrive = calls.append
    for frame, _ in enumerate(stage.frames(5)):
        if frame % every == 0:
            getattr(agent, name)(stage.goal if name == "move_to" else [stage.goal])
    assert calls == [agent]


def test_a_finished_order_starts_over_from_a_callback_or_after_stop():
    stage, calls = Stage("S.G"), []
    agent = stage.add()
    agent.on_arrive = lambda _: (calls.append(1), len(calls) < 3 and agent.move_to(stage.goal))
    for expected in (3, 4):
        agent.move_to(stage.goal)
        stage.run(1)
        assert len(calls) == expected
        agent.stop()


def test_a_callback_that_repeats_an_unfinished_order_changes_nothing():
    stage, stops, catches = Stage(open_ground(12, 12)), [], []
    guard, hunter, prey = stage.add(), stage.add((9.5, 9.5)), Body((8.5, 6.5))
    guard.on_arrive = lambda _: (stops.append(guard.position), guard.patrol([A, B, C]))
    hunter.on_arrive = lambda _: (catches.append(1), hunter.chase(prey))
    guard.patrol([A, B, C])
    hunter.chase(prey)
    stage.run(8)
    assert (stops[:4], catches) == ([A, B, C, A], [1])


def test_a_callback_that_repeats_everyones_order_costs_nobody_an_arrival():
    stage, heard = Stage(open_ground(3, 3), crowd=Crowd(avoidance=False)), set()
    agents = [stage.add() for _ in range(3)]
    for agent in agents:
        agent.on_arrive = lambda who: (heard.add(who), [a.move_to((2.5, 0.5)) for a in agents])
        agent.move_to((2.5, 0.5))
    stage.run(2)
    assert heard == set(agents)


def test_one_that_has_arrived_goes_back_when_the_game_moves_it():
    stage, calls = Stage("S...G"), []
    agent = stage.add()
    agent.on_arrive = calls.append
    agent.move_to(stage.goal)
    for arrivals in (1, 2, 3):
        agent.body.position = stage.start
        stage.run(0.1)
        assert agent.state is AgentState.MOVING
        stage.run(2)
        assert (agent.body.position, len(calls)) == (stage.goal, arrivals)


@pytest.mark.parametrize("name", ["chase", "flee"])
def test_a_target_removed_in_the_frame_of_the_order_is_given_up(name):
    stage = Stage("...S...G")
    agent, target = stage.add(), Body(stage.goal)
    target.sprite_lists = [["a list"]]
    getattr(agent, name)(target)
    target.sprite_lists = []
    stage.run(0.1)
    assert agent.state is AgentState.IDLE
