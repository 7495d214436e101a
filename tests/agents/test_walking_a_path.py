"""`walk` keeps to the game's path, and waits where an edit has blocked it."""

import math

import pytest

from navmesh_grid import AgentState, Crowd
from tests.agents.stage import Stage, open_ground

START, END = (0.5, 2.5), (19.5, 2.5)


def walking(tile_locked, smooth):
    stage = Stage(open_ground(20, 5), crowd=Crowd(deterministic=True, tile_locked=tile_locked))
    agent = stage.add(START)
    path = stage.nav.find_world_path(START, END)
    agent.walk(stage.nav.smooth(path) if smooth else path)
    return stage, agent


@pytest.mark.parametrize("tile_locked", [False, True])
@pytest.mark.parametrize("smooth", [False, True])
@pytest.mark.parametrize("column", [3, 4, 12, 19])
@pytest.mark.parametrize("barrier", ["door", "fence"])
def test_it_waits_before_a_barrier_that_it_could_walk_round(tile_locked, smooth, column, barrier):
    stage, agent = walking(tile_locked, smooth)
    stage.run(0.5)
    if barrier == "door":
        shut = stage.grid.add_obstacle([(column, 2)])
    else:
        shut = stage.grid.add_fence((column - 1, 2), (column, 2))
    trail = [agent.body.position for _ in stage.frames(8)]
    assert agent.state is AgentState.NO_PATH
    assert column - 2 < agent.body.position[0] < column
    shut.remove()
    trail += [agent.body.position for _ in stage.frames(8)]
    assert (agent.state, agent.body.position) == (AgentState.ARRIVED, pytest.approx(END))
    assert {round(y, 6) for _, y in trail} == {START[1]}
    assert trail == sorted(trail)


@pytest.mark.parametrize("smooth", [False, True])
def test_a_door_that_shuts_behind_it_does_not_stop_it(smooth):
    stage, agent = walking(False, smooth)
    stage.run(2)
    stage.grid.add_obstacle([(3, 2)])
    agent.push((0, 1), seconds=0.1)
    stage.run(8)
    assert agent.state is AgentState.ARRIVED
    assert math.dist(agent.body.position, END) < 1e-6


def test_on_tiles_it_does_not_go_back_for_the_points_that_it_passed_in_a_jam():
    corridor = "##############/............../##########.###"
    stage = Stage(corridor, crowd=Crowd(deterministic=True, tile_locked=True), diagonals="never")
    agent = stage.add(stage.at(0, 1))
    stage.add(stage.at(3, 1))
    agent.walk(stage.nav.find_path((0, 1), (13, 1)))
    columns = [agent.cell[0] for _ in stage.frames(12)]
    assert (agent.state, agent.cell) == (AgentState.ARRIVED, (13, 1))
    assert columns == sorted(columns)
