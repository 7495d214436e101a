"""A knock-back starts at once, slows to a stop, and may shove others."""

import json

import numpy as np
import pytest

from navmesh_grid import AgentState, Crowd
from tests.agents.stage import FRAME_RATES, Body, Stage, open_ground

on_tiles_or_not = pytest.mark.parametrize("is_on_tiles", [False, True])


def staged(text, is_on_tiles):
    return Stage(text, crowd=Crowd(deterministic=True, tile_locked=is_on_tiles))


@on_tiles_or_not
@pytest.mark.parametrize("fps", FRAME_RATES)
def test_it_slows_evenly_to_a_stop(is_on_tiles, fps):
    stage = staged(open_ground(9, 1), is_on_tiles)
    agent = stage.add()
    agent.push((4, 0), 0.5)
    xs = [agent.body.position[0] for _ in stage.frames(1, fps)]
    times = np.minimum(np.arange(1, fps + 1) / fps, 0.5)
    assert xs == pytest.approx(0.5 + 16 * times - 16 * times**2, abs=1e-6)


@pytest.mark.parametrize("frames", [1, 20, 40, 59])
@pytest.mark.parametrize("offset", [(-2, 0), (2, 0), (0, 2), (-0.2, 0)])
def test_on_tiles_it_cuts_a_step_short(frames, offset):
    stage = staged(open_ground(9, 9), True)
    agent = stage.add((4.5, 4.5), speed=1)
    agent.step("right")
    stage.run(frames / 60)
    start = np.array(agent.body.position)
    agent.push(offset)
    points = np.array([agent.body.position for _ in stage.frames(0.25)])
    if offset[0] == -0.2:  # It rounds to no cells, or to the one that it is leaving.
        is_nearer_left = frames / 60 - 0.2 < 0.5
        assert agent.cell == ((4, 4) if is_nearer_left else (5, 4))
        assert np.diff(points[:, 0], prepend=start[0]).max() <= (not is_nearer_left) / 60 + 1e-9
    else:
        assert np.abs(points[-1] - start - offset).max() <= 0.5 + 1e-9
        assert ((points - start) @ offset).min() >= 0 and (points[0] != start).any()


@on_tiles_or_not
def test_a_shove_moves_a_file_but_a_plain_push_does_not(is_on_tiles):
    def ends(shove):
        stage = staged(open_ground(12, 1), is_on_tiles)
        agents = [stage.add(stage.at(x, 0), radius=0.45) for x in (0, 2, 3)]
        agents[0].push((5, 0), 0.5, shove=shove)
        for _ in stage.frames(2):
            assert min(np.diff([agent.body.position[0] for agent in agents])) > 0.69
        return [agent.body.position[0] for agent in agents]

    assert ends(False) == pytest.approx([1.6, 2.5, 3.5], abs=0.3)
    assert ends(True) == pytest.approx([5.5, 6.5, 7.5], abs=0.3)


@on_tiles_or_not
def test_a_shove_moves_neither_a_higher_priority_nor_the_player(is_on_tiles):
    stage = staged("......../########/........", is_on_tiles)
    boss, player = stage.add(stage.at(3, 0), priority=1), Body(stage.at(3, 2))
    stage.crowd.avoid(player, radius=0.3)
    agents = [stage.add(stage.at(0, y)) for y in (0, 2)]
    for agent in agents:
        agent.push((6, 0), shove=True)
    stage.run(1)
    assert boss.body.position == stage.at(3, 0)
    assert all(2.4 < agent.body.position[0] < 3.1 for agent in agents)


def test_on_tiles_one_with_its_back_to_a_wall_is_shoved_aside():
    stage = staged("....#/....#", True)
    agent, other = stage.add(stage.at(0, 0)), stage.add(stage.at(3, 0))
    agent.push((3, 0), 0.5, shove=True)
    stage.run(1)
    assert (agent.cell, other.cell) == ((3, 0), (3, 1))


@on_tiles_or_not
def test_one_that_had_arrived_goes_back_after_a_shove(is_on_tiles):
    stage = staged(open_ground(12, 5), is_on_tiles)
    agent, guard, calls = stage.add(stage.at(0, 2)), stage.add(stage.at(2, 2)), []
    guard.move_to(stage.at(2, 2))
    stage.run(1)
    guard.on_arrive = calls.append
    agent.push((5, 0), shove=True)
    assert AgentState.MOVING in {guard.state for _ in stage.frames(6)}
    assert (guard.body.position, guard.state, calls) == (stage.at(2, 2), AgentState.ARRIVED, [])


@on_tiles_or_not
def test_a_shove_is_saved(is_on_tiles):
    stage = staged(open_ground(12, 1), is_on_tiles)
    agent, other = stage.add(stage.at(0, 0), name="a"), stage.add(stage.at(4, 0), name="b")
    agent.push((6, 0), 1, shove=True)
    stage.run(0.1)
    stage.crowd.restore(json.loads(json.dumps(stage.crowd.save())))
    stage.run(2)
    assert other.body.position[0] > 7


@on_tiles_or_not
@pytest.mark.parametrize(("fps", "seconds"), [(60, 0), (5, 0.2), (20, 0.1), (144, 0.5)])
@pytest.mark.parametrize("shover_first", [True, False])
def test_a_shove_goes_as_far_however_quick_it_is(is_on_tiles, fps, seconds, shover_first):
    stage, order = staged(open_ground(12, 1), is_on_tiles), 1 if shover_first else -1
    agent, other = [stage.add(stage.at(x, 0), radius=0.5) for x in [0, 2][::order]][::order]
    agent.push((4, 0), seconds, shove=True)
    stage.run(2, fps)
    assert (agent.body.position[0], other.body.position[0]) == pytest.approx((4.5, 5.5), abs=0.01)
