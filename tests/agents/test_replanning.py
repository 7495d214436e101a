"""Edits under way, goals out of reach, and the planning budget."""

import gc
import math
import weakref

import numpy as np
import pytest

from navmesh_grid import AgentState, Crowd, NavGrid, Navigator
from navmesh_grid.agents.bindings.binding import NavBinding
from tests.agents.stage import Body, Stage, open_ground, positions

BOTH_WAYS = pytest.mark.parametrize("count", [1, 12], ids=["path", "field"])


def send(text, count, **rules):
    stage = Stage(text, crowd=Crowd(avoidance=False, deterministic=True), **rules)
    agents = [stage.add() for _ in range(count)]
    for agent in agents:
        agent.move_to(stage.goal)
    return stage, agents[-1]


@BOTH_WAYS
@pytest.mark.parametrize("rule", ["no_corner_cutting", "never", "always"])
@pytest.mark.parametrize("frames", [10, 20, 31, 45])
def test_goes_round_a_new_wall_without_stepping_back(count, rule, frames):
    stage, agent = send("........../S........G/..........", count, diagonals=rule)
    stage.run(frames / 60)
    stage.grid.add_obstacle([(6, 0), (6, 1)])
    trail = stage.trail(agent)
    assert trail[-1] == stage.goal
    assert np.diff(trail, axis=0)[:, 0].min() >= -1e-9
    assert all(stage.grid.cost_at(stage.grid.cell_at(point)) == 1 for point in trail)


def test_sees_at_once_that_a_later_leg_is_cut_but_keeps_a_path_that_is_not():
    stage, agent = send("S...../.####./.####./.####./.....G", 1)
    stage.run(0.1)
    before = agent.path
    stage.grid.set_cost((2, 2), 1)
    stage.run(0.1)
    assert agent.path is before
    stage.grid.set_cost(before.cells[-2], math.inf)
    stage.run(1 / 60)
    assert before.cells[-2] not in agent.path.cells


@BOTH_WAYS
def test_notices_that_a_link_has_gone(count):
    stage, agent = send("S..#..G/...#.../.......", count)
    link = stage.grid.add_link((2, 0), (4, 0))
    stage.run(0.3)
    link.remove()
    trail = stage.trail(agent)
    assert trail[-1] == stage.goal
    assert np.abs(np.diff(trail, axis=0)).max() < 0.06


@BOTH_WAYS
def test_waits_at_a_shut_gate_and_sets_off_when_it_opens(count):
    stage, agent = send("...#.../S.....G/...#...", count)
    log = []
    agent.on_fail = agent.on_arrive = lambda _: log.append((agent.state, agent.body.position))
    stage.run(0.2)
    gate = stage.grid.add_obstacle([(3, 1)])
    stage.run(2)
    assert not agent.path.reached
    stage.grid.set_cost((0, 0), 5)
    stage.run(1)
    gate.remove()
    stage.run(3)
    assert log == [(AgentState.NO_PATH, (2.5, 1.5)), (AgentState.ARRIVED, stage.goal)]


@BOTH_WAYS
@pytest.mark.parametrize("goal", [(3.5, 0.5), (1e9, 0.5)], ids=["wall", "off the map"])
def test_goes_as_near_as_it_can(count, goal):
    stage, agent = send("S..#", count)
    for each in stage.crowd:
        each.move_to(goal)
    assert stage.trail(agent)[-1] == (2.5, 0.5)
    assert agent.state is AgentState.NO_PATH


def test_a_map_that_is_all_wall_has_no_path_until_it_opens():
    stage = Stage("###")
    agent = stage.add((0.5, 0.5))
    agent.move_to((2.5, 0.5))
    assert stage.trail(agent)[-1] == (0.5, 0.5)
    assert agent.state is AgentState.NO_PATH
    stage.grid.set_costs([(1, 0), (2, 0)], 1)
    stage.run(2)
    assert (agent.state, agent.body.position) == (AgentState.ARRIVED, (2.5, 0.5))


def test_replans_then_is_stuck_then_goes_on_when_freed(mocker):
    stage, player = Stage("S....G"), Body((3.5, 0.5))
    stage.crowd.avoid(player, radius=0.5)
    agent, requests = stage.add(), mocker.spy(NavBinding, "path")
    agent.on_fail = failed = mocker.Mock()
    agent.move_to(stage.goal)
    stage.trail(agent)
    assert agent.state is AgentState.STUCK
    assert 3 < stage.time < 5
    assert requests.call_count == 2
    stage.run(10)
    stage.crowd.remove(player)
    stage.run(0.5)
    assert agent.state is AgentState.MOVING
    assert stage.trail(agent)[-1] == stage.goal
    failed.assert_called_once_with(agent)


def test_many_with_one_goal_share_one_search(mocker):
    stage = Stage(open_ground(30, 30))
    paths, fields = (mocker.spy(NavBinding, name) for name in ("path", "field"))
    agents = [stage.add(stage.at(x, y)) for x in range(20) for y in range(20)]
    for agent in agents:
        agent.move_to((28.5, 1.5))
    stage.run(0.5)
    assert (paths.call_count, fields.call_count) == (0, 1)
    assert len({agent.field for agent in agents}) == 1
    assert agents[0].path.cells[-1] == (28, 28)


def maze(side):
    costs = np.ones((side, side))
    costs[1::4, :-1] = costs[3::4, 1:] = math.inf
    return NavGrid(costs)


def test_planning_is_spread_over_frames():
    stage = Stage(open_ground(40, 40))
    agents = [stage.add(stage.at(x, y)) for x in range(10) for y in range(10)]
    for agent in agents:
        agent.move_to((agent.position[0] + 20, 0.5 + agent.position[1] - 20))
    planned = [sum(agent.path is not None for agent in agents) for _ in stage.frames(0.5)]
    assert 0 < planned[0] < 30
    assert planned[-1] == 100


def test_a_burst_of_orders_counts_against_its_frame_but_a_stream_does_not(mocker):
    stage = Stage(open_ground(60, 60), crowd=Crowd(avoidance=False, deterministic=True))
    agents = [stage.add(stage.at(x, y)) for x in range(50) for y in range(40)]
    ways, counts = mocker.spy(NavBinding, "path"), []
    for frame in range(3):
        for agent in agents:
            agent.move_to((agent.position[0] + 5 + frame, agent.position[1]))
        ways.reset_mock()
        stage.crowd.update(1 / 60)
        counts.append(ways.call_count)
    assert counts[0] == 0 and min(counts[1:]) >= 5


def test_one_that_joins_a_ready_field_does_not_wait_behind_other_searches():
    stage = Stage(maze(301), crowd=Crowd(deterministic=True, avoidance=False), algorithm="dijkstra")
    army, others = ([stage.add(stage.at(0, 0)) for _ in range(count)] for count in (70, 10))
    for agent in army[1:]:
        agent.move_to((0.5, 0.5))
    stage.run(0.5)
    for number, agent in enumerate(others):
        agent.move_to((number + 1.5, 0.5))
    stage.run(1 / 60)
    army[0].move_to((0.5, 0.5))
    stage.run(1 / 60)
    assert army[0].field is army[1].field is not None
    assert others[-1].path is None


def test_one_that_is_ordered_while_a_field_is_redone_waits_for_the_new_one():
    stage = Stage(open_ground(500, 500), crowd=Crowd(budget=0, deterministic=True))
    goal, army = stage.at(5, 5), [stage.add(stage.at(x, 450)) for x in range(70)]
    late = stage.add(stage.at(190, 190))
    for agent in army:
        agent.move_to(goal)
    stage.run(1)
    stage.grid.set_cost((100, 100), math.inf)
    stage.run(1 / 60)
    old = army[0].field
    late.move_to(goal)
    stage.run(1 / 60)
    assert old is not None and army[0].field is old and late.field is None
    stage.run(1)
    assert late.field is army[0].field is not old


def test_a_way_that_was_under_way_does_not_replace_the_field_of_a_later_order():
    stage = Stage(maze(301), crowd=Crowd(budget=0, deterministic=True), algorithm="dijkstra")
    goal, army = stage.at(30, 0), [stage.add(stage.at(x, 0)) for x in range(40, 110)]
    for agent in army:
        agent.move_to(goal)
    stage.run(1)
    late = stage.add(stage.at(0, 0))
    late.move_to((0.5, 0.5))
    stage.run(1 / 60)
    assert late.path is None and army[0].field is not None
    late.move_to(goal)
    stage.run(1)
    assert late.field is army[0].field


def test_a_search_of_many_frames_ends_though_the_order_changes_in_each():
    stage = Stage(maze(301), crowd=Crowd(budget=0, deterministic=True), algorithm="dijkstra")
    agent = stage.add(stage.at(0, 0))
    for frame, _ in enumerate(stage.frames(1)):
        agent.move_to((frame + 0.5, 0.5))
        assert frame > 5 or agent.body.position == stage.at(0, 0)
    assert agent.body.position[0] > 2


def test_stopping_gives_up_the_search():
    stage = Stage(maze(301), crowd=Crowd(budget=0, deterministic=True), algorithm="dijkstra")
    agent = stage.add(stage.at(0, 0))
    agent.move_to((0.5, 0.5))
    stage.run(0.05)
    agent.stop()
    stage.run(1)
    assert (agent.state, agent.body.position) == (AgentState.IDLE, stage.at(0, 0))


def test_a_swarm_crosses_while_walls_are_built_in_every_frame():
    stage = Stage(open_ground(40, 20))
    agents = [stage.add(stage.at(x, y)) for x in range(4) for y in range(20)]
    for agent in agents:
        agent.move_to((34.5, 10.5))
    for frame, _ in enumerate(stage.frames(30, 30)):
        stage.grid.set_cost((20, min(frame // 4, 16)), math.inf)
        stage.grid.set_cost((39, 0), 1 + frame % 2)
    assert {agent.state for agent in agents} == {AgentState.ARRIVED}
    assert positions(agents)[:, 0].min() > 25


def test_a_navigator_that_nobody_uses_any_more_is_let_go():
    crowd, nav = Crowd(), Navigator(NavGrid([[1, 1]]))
    agent = crowd.add(Body((0.5, 0.5)), nav, speed=1)
    agent.wander(pause=1000)
    crowd.update(2)
    crowd.remove(agent)
    crowd.update(0.1)
    reference = weakref.ref(nav)
    del nav, agent
    gc.collect()
    assert reference() is None
