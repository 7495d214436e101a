"""Membership, callbacks and bad input."""

import math
import subprocess
import sys
from collections import namedtuple

import numpy as np
import pytest

from navmesh_grid import AgentState, Crowd, NavigationError
from tests.agents.stage import Body, Stage, Walls, closest_pair, open_ground, positions


def test_importing_the_package_does_not_import_arcade():
    code = "import sys, navmesh_grid; navmesh_grid.Crowd(); sys.exit('arcade' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_membership():
    stage, player = Stage("S.G"), Body((9, 9))
    agent, crowd = stage.add(), stage.crowd
    crowd.avoid(player, radius=1)
    assert (list(crowd), len(crowd)) == ([agent], 1)
    assert all(each in crowd for each in (agent, agent.body, player))
    with pytest.raises(NavigationError, match="already in this crowd"):
        crowd.add(agent.body, stage.nav, speed=1)
    Crowd().remove(agent)
    assert agent in crowd
    for each in (agent.body, agent, player):
        crowd.remove(each)
    heir = stage.add(stage.goal)
    agent.move_to(stage.goal)
    agent.speed = 0
    stage.run(1)
    assert agent not in crowd
    assert (agent.state, agent.position, agent.velocity) == (AgentState.IDLE, stage.start, (0, 0))
    assert (heir.state, heir.speed) == (AgentState.IDLE, 3.5)


def test_callbacks_may_add_remove_and_redirect():
    stage, log = Stage(open_ground(4, 6)), []
    first, second, third = (stage.add((0.5, y)) for y in (0.5, 2.5, 4.5))

    def meddle(agent):
        log.append(agent)
        if len(log) == 1:
            stage.crowd.remove(second)
            stage.crowd.remove(first)
            for y in range(40):
                stage.add((0.5 + y % 2, -9.0 - y)).on_arrive = log.append
            third.move_to((3.5, 0.5))

    for agent in (first, second, third):
        agent.on_arrive = meddle
        agent.move_to((3.5, agent.position[1]))
    stage.run(3)
    assert log == [first, third]
    assert third.body.position == (3.5, 0.5)


def test_a_callback_that_raises_loses_no_other_arrival():
    stage, log = Stage(open_ground(2, 4)), []
    first, second = stage.add((0.5, 0.5)), stage.add((0.5, 3.5))
    first.on_arrive, second.on_arrive = lambda _: stage.crowd.update(1), log.append
    first.move_to((1.5, 0.5))
    second.move_to((1.5, 3.5))
    with pytest.raises(NavigationError, match="from within"):
        stage.crowd.update(1)
    stage.crowd.update(0)
    assert log == [second]


def test_a_frame_of_no_time_moves_nobody():
    stage = Stage("S...G")
    agent = stage.add(facing="up")
    agent.move_to(stage.goal)
    stage.crowd.update(0)
    assert (agent.body.position, agent.velocity) == (stage.start, (0, 0))
    assert agent.path.cost == 4


@pytest.mark.parametrize("seconds", [3, 10, 1e6])
def test_a_very_long_frame_ends_sensibly(seconds):
    stage = Stage("/".join(["....#...."] * 3 + ["." * 9] + ["....#...."] * 3))
    agents = [stage.add(stage.at(x, y)) for x in (1, 7) for y in range(0, 7, 2)]
    for agent in agents:
        agent.move_to((9 - agent.position[0], agent.position[1]))
    for _ in range(10):
        stage.crowd.update(seconds)
        assert Walls(stage.grid).distance(positions(agents)) > 0.33
        assert closest_pair(positions(agents)) > 0.5
    assert {agent.state for agent in agents} == {AgentState.ARRIVED}


@pytest.mark.parametrize("count", [1, 12], ids=["path", "field"])
@pytest.mark.parametrize("put", [(2.2, 2.5), (2.8, 2.5), (-3, 1.5), (4.5, 7), (0.5, 0.5)])
def test_a_body_put_in_a_wall_or_off_the_map_walks_back_by_the_nearest_cell(count, put):
    stage = Stage("S.#../..#../....G", crowd=Crowd(avoidance=False))
    agents = [stage.add() for _ in range(count)]
    for agent in agents:
        agent.move_to(stage.goal)
    stage.run(0.3)
    agent.body.position = put
    trail = stage.trail(agent)
    on_floor = [stage.nav.nearest_open_point(point) == point for point in trail]
    back = on_floor.index(True)
    assert all(on_floor[back:])
    assert math.dist(trail[back], stage.nav.nearest_open_point(put)) < 0.75
    assert trail[-1] == stage.goal


def test_an_idle_body_stays_where_the_game_puts_it_even_by_mutation():
    stage = Stage("S.G")
    agent = stage.add([0.5, 0.5])
    stage.run(0.1)
    agent.body.position[0] = 1.5
    stage.run(2)
    assert agent.position == tuple(agent.body.position) == (1.5, 0.5)


@pytest.mark.parametrize("position", [(math.nan, 0), (0, math.inf), None, ("1", 2), (1, 2, 3)])
def test_a_bad_position_names_the_agent_and_moves_nobody(position):
    stage = Stage("S...G")
    walker, ghost = stage.add(), stage.add(stage.goal, name="the ghost")
    walker.move_to((2.5, 0.5))
    ghost.body.position = position
    with pytest.raises(NavigationError, match="position of the ghost"):
        stage.crowd.update(1)
    assert walker.body.position == stage.start
    ghost.body.position = np.array(stage.goal)
    assert stage.trail(walker)[-1] == (2.5, 0.5)


def test_a_target_with_a_bad_position_raises_until_it_is_mended():
    stage, target = Stage("S...G"), Body((4.5, 0.5))
    agent = stage.add()
    agent.chase(target)
    for _ in range(2):
        target.position = (math.nan, 0)
        with pytest.raises(NavigationError, match="being chased"):
            stage.crowd.update(0.1)
        target.position = stage.goal
        stage.run(0.2)
    assert stage.trail(agent)[-1] == stage.goal


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s, a: s.add(speed=-1), r"speed of agent 2 \(Body\) is -1"),
        (lambda s, a: setattr(a, "speed", math.nan), r"speed of agent 1 \(Body\) is nan"),
        (lambda s, a: s.add((math.nan, 0)), "position of agent 2"),
        (lambda s, a: s.add(radius=0), "radius of agent 2"),
        (lambda s, a: s.add(anchor=3), "anchor of agent 2"),
        (lambda s, a: s.add(facing="north"), "facing is 'north'"),
        (lambda s, a: s.add(nav=s.grid), r"Navigator\(grid\)"),
        (lambda s, a: s.crowd.add((1, 2), s.nav, speed=1), "must have a position"),
        (lambda s, a: s.crowd.avoid(Body((0, 0))), "give it a radius"),
        (lambda s, a: s.add(facing=[]), "facing is"),
        (
            lambda s, a: s.crowd.add(namedtuple("Post", "position")((1, 0)), s.nav, speed=1),
            "cannot be set",
        ),
        (lambda s, a: s.crowd.update(-1), "delta_time is -1"),
        (lambda s, a: s.crowd.update(math.inf), "delta_time is inf"),
        (lambda s, a: a.move_to(a.body), "two numbers"),
        (lambda s, a: a.chase((1, 2)), "must have a position"),
        (lambda s, a: a.chase(a), "itself"),
        (lambda s, a: a.flee(Body((0, 0)), safe_distance=-1), "safe_distance is -1"),
        (lambda s, a: a.patrol([]), "at least one"),
        (lambda s, a: a.patrol("route"), "grid.objects"),
        (lambda s, a: a.patrol((1, 2)), "patrol point 0"),
        (lambda s, a: a.patrol([(1, 2)], mode="pingpong"), "back_and_forth"),
        (lambda s, a: a.patrol([(1, 2)], pause=[1, 2]), "1 points and 2 pauses"),
        (lambda s, a: a.wander(pause=(2, 1)), "longest pause"),
        (lambda s, a: a.wander(seed=[1]), "seed"),
        (lambda s, a: Crowd(budget=-1), "budget is -1"),
    ],
)
def test_bad_input_raises_and_changes_nothing(call, message):
    stage = Stage("S.G")
    agent = stage.add()
    agent.move_to(stage.goal)
    with pytest.raises(NavigationError, match=message):
        call(stage, agent)
    assert list(stage.crowd) == [agent]
    assert stage.trail(agent)[-1] == stage.goal
