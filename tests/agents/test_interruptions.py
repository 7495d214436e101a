"""Knock-back, resuming an order, walking a given path, priority, and options set later."""

import math

import numpy as np
import pytest

from navmesh_grid import AgentState, NavGrid, NavigationError, Navigator
from tests.agents.stage import Body, Stage, length_of, open_ground

ARRIVED, MOVING, NO_PATH = AgentState.ARRIVED, AgentState.MOVING, AgentState.NO_PATH


@pytest.mark.parametrize("fps", [10, 60, 144])
@pytest.mark.parametrize("speed", [0, 3])
def test_an_idle_agent_stays_where_it_is_knocked_to(fps, speed):
    stage = Stage(open_ground(9, 9))
    agent = stage.add((2, 2), speed=speed, facing="up")
    agent.push((3, 1), 0.4)
    stage.run(0.2, fps)
    assert agent.position == pytest.approx((4.25, 2.75), abs=0.03) and not agent.is_walking
    agent.push((0, 2), 0)
    stage.run(3, fps)
    assert (agent.position, agent.direction, agent.body.angle) == (pytest.approx((5, 5)), "up", 0)


def test_walls_and_bodies_stop_a_knock_back_however_hard():
    stage = Stage("....#../#######/.......")
    first, second, _ = stage.add((1, 2.5)), stage.add((1, 0.5)), stage.add((5, 0.5), speed=0)
    first.push((1e9, 0))
    second.push((40, 0), 0.01)
    stage.run(1)
    assert first.position == pytest.approx((4 - first.radius, 2.5), abs=1e-3)
    assert 4 < second.position[0] < 5 - 1.5 * second.radius


@pytest.mark.parametrize("after", [0.5, 4])
def test_the_order_carries_on_after_a_knock_back(after):
    stage = Stage(open_ground(9, 5))
    agent, calls = stage.add(), []
    agent.on_arrive = calls.append
    agent.move_to((7, 3))
    stage.run(after)
    agent.push((-1, -2))
    stage.run(0.15)
    assert agent.state is MOVING
    stage.run(3)
    assert (agent.position, agent.state, len(calls)) == ((7, 3), ARRIVED, 1)


def test_a_resumed_patrol_goes_on_to_the_point_that_was_next():
    stage = Stage(open_ground(9, 9))
    guard, stops = stage.add((1, 1)), []
    guard.patrol([(1, 1), (8, 1), (8, 8), (1, 8)])
    stage.run(3)
    round_ = guard.order
    guard.chase(Body((2, 4)))
    stage.run(3)
    guard.on_arrive = lambda _: stops.append(guard.position)
    for _ in stage.frames(4.5):
        guard.resume(round_)
    assert np.array(stops) == pytest.approx(np.array([(8, 8), (1, 8)]))
    with pytest.raises(AttributeError):
        round_.index = 0
    guard.resume(None)
    assert (guard.order, guard.state) == (None, AgentState.IDLE)


def test_walk_keeps_to_that_very_path_and_arrives_once():
    stage = Stage(open_ground(7, 5), diagonals="never")
    path = stage.nav.find_path((0, 0), (6, 0), blocked=[(3, y) for y in range(4)])
    agent, calls = stage.add(any_angle=True), []
    agent.on_arrive = calls.append
    agent.walk(path)
    assert agent.distance_left == 14
    trail = stage.trail(agent)
    assert list(dict.fromkeys(map(stage.grid.cell_at, trail))) == list(path.cells)
    assert (agent.position, len(calls), length_of(trail) > 13.8) == (path.points[-1], 1, True)


def test_walk_goes_to_the_start_first_takes_links_and_waits_where_it_is_cut():
    stage = Stage(".....#.../.....#...")
    stage.grid.add_link((4, 0), (6, 0))
    path, agent, fails = stage.nav.find_path((0, 0), (8, 0)), stage.add(stage.at(4, 1)), []
    agent.on_fail = fails.append
    agent.walk(path)
    assert min(x for x, _ in stage.trail(agent, 1.5)) < 0.6
    crate = stage.grid.add_obstacle([(7, 0)])
    stage.run(3)
    stage.grid.set_cost((0, 1), 2)
    stage.run(1)
    assert (agent.state, agent.position, len(fails)) == (NO_PATH, stage.at(6, 0), 1)
    crate.remove()
    stage.run(1)
    assert (agent.state, agent.position) == (ARRIVED, stage.at(8, 0))


@pytest.mark.parametrize("boss_first", [True, False])
def test_the_higher_priority_never_backs_out_of_a_corridor(boss_first):
    stage = Stage("...######.../............/...######...")
    ends = stage.at(0, 1), stage.at(11, 1)
    boss, minion = stage.add(ends[0], priority=1, speed=2), stage.add(ends[1])
    boss.move_to(ends[1])
    stage.run(boss_first)
    minion.move_to(ends[0])
    trail = np.array(stage.trail(boss))
    assert np.diff(trail[:, 0]).min() >= 0 and np.ptp(trail[:, 1]) < 0.05
    stage.run(8)
    assert (boss.state, minion.state) == (ARRIVED, ARRIVED)


def test_a_sentry_of_higher_priority_is_not_pushed_from_its_door():
    stage = Stage("..#../S...G/..#..")
    sentry, walker = stage.add(stage.at(2, 1), priority=5), stage.add()
    walker.move_to(stage.goal)
    stage.run(8)
    assert (sentry.position, walker.state) == (stage.at(2, 1), AgentState.STUCK)
    walker.priority = 5
    stage.run(12)
    assert walker.state is ARRIVED


def test_a_new_navigator_or_radius_takes_effect_under_the_same_order():
    grid = NavGrid.from_text("...~...\n...~...", legend={"~": (math.inf, "water")})
    stage = Stage(grid)
    agent, calls = stage.add((1, 1)), []
    agent.on_arrive = calls.append
    agent.move_to((6.9, 1))
    stage.run(2)
    assert agent.state is NO_PATH
    agent.nav = Navigator(grid, costs={"water": 1})
    stage.run(2)
    agent.radius, agent.name, agent.turn_speed = 0.9, "ogre", 90
    stage.run(2)
    assert (agent.state, agent.radius, len(calls)) == (ARRIVED, 0.9, 1)
    assert agent.position == pytest.approx((6.1, 1), abs=0.01)


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("radius", -1),
        ("nav", None),
        ("anchor", 3),
        ("facing", "north"),
        ("turn_speed", "fast"),
        ("driver", object()),
        ("priority", math.nan),
        ("terrain_speed", {"lava": 0.5}),
        ("terrain_speed", {"ground": 0}),
    ],
)
def test_a_bad_option_raises_and_changes_nothing(option, value):
    stage = Stage("S..G")
    agent = stage.add()
    agent.move_to(stage.goal)
    before = getattr(agent, option)
    with pytest.raises(NavigationError, match=option.removesuffix("_speed")):
        setattr(agent, option, value)
    assert getattr(agent, option) == before and stage.trail(agent)[-1] == stage.goal


@pytest.mark.parametrize("fps", [10, 60])
def test_slowing_by_name_changes_the_time_and_not_the_route(fps):
    stage = Stage(open_ground(9, 3))
    stage.grid.add_terrain("frost")
    agent = stage.add((0.5, 1.5), speed=2, terrain_speed={"frost": 0.25})
    agent.move_to((8.5, 1.5))
    stage.run(0.5, fps)
    stage.grid.set_costs([(3, 1), (4, 1)], 1, terrain="frost")
    stage.run(5.5, fps)
    assert agent.position == pytest.approx((6.5, 1.5))


@pytest.mark.parametrize(("count", "radius"), [(1, 0.3), (12, 0.3), (1, 0.7)])
def test_penalties_turn_agents_aside_without_slowing_them(count, radius):
    stage = Stage(open_ground(20, 12))
    agents = [stage.add((1 + i // 4, 1 + i % 4), radius=radius) for i in range(count)]
    for agent in agents:
        agent.move_to((17, 2))
    stage.run(0.5)
    danger = np.zeros((12, 20))
    for frame, _ in enumerate(stage.frames(14)):
        danger[4:, 9:11] = 30 + frame % 7
        stage.nav.set_penalties(danger)
        assert not any(9.3 < x < 10.7 and y < 7.3 for x, y in (a.position for a in agents))
    assert {agent.state for agent in agents} == {ARRIVED}
    stage.nav.set_penalties(np.full((12, 20), 30))
    agents[0].move_to((17, 11))
    stage.run(2)
    assert math.hypot(*agents[0].velocity) == pytest.approx(3.5)
