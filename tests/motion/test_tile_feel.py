"""On tiles a held key gives an even speed, and a follower walks directly behind."""

import itertools
import math
import random

import numpy as np
import pytest

from navmesh_grid import Crowd
from tests.agents.stage import FRAME_RATES, Stage, open_ground


def staged(text, **rules):
    return Stage(text, crowd=Crowd(deterministic=True, tile_locked=True), **rules)


@pytest.mark.parametrize("fps", FRAME_RATES)
@pytest.mark.parametrize("jitter", [0, 0.5])
def test_a_held_key_moves_as_far_in_every_frame(fps, jitter):
    stage, chance, cells, steps = staged(open_ground(30, 1)), random.Random(1), [], 0
    agent = stage.add(speed=3.7)
    agent.on_arrive = lambda agent: cells.append((agent.cell, agent.body.position))
    for _ in range(4 * fps):
        steps += agent.step("right")
        assert agent.cell == (steps, 0)
        seconds, before = chance.uniform(1 - jitter, 1 + jitter) / fps, agent.body.position[0]
        stage.crowd.update(seconds)
        assert agent.body.position[0] - before == pytest.approx(3.7 * seconds)
        assert agent.velocity == pytest.approx((3.7, 0)) and agent.is_walking
    assert cells == [((x, 0), (x + 0.5, 0.5)) for x in range(1, len(cells) + 1)] and len(cells) > 12


def test_a_loop_that_waits_for_each_step_takes_just_those_steps():
    stage = staged(open_ground(9, 9))
    agent = stage.add(stage.at(4, 4), speed=3.7)
    for direction in ["up", "up", "right", "down", "right"]:
        while not agent.step(direction):
            stage.crowd.update(1 / 60)
    stage.run(2)
    assert agent.cell == (6, 3)


@pytest.mark.parametrize("reaction", ["place", "move", "stop", "order"])
def test_no_further_step_is_taken_if_on_arrive_acts(reaction):
    stage, done = staged(open_ground(9, 3)), []
    agent = stage.add(speed=3.7)

    def react(agent):
        agent.on_arrive = None
        done.append(True)
        if reaction == "place":
            stage.crowd.place(agent, stage.at(1, 2))
        elif reaction == "move":
            agent.body.position = stage.at(1, 2)
        elif reaction == "stop":
            agent.stop()
        else:
            agent.move_to(stage.at(1, 2))

    agent.on_arrive = react
    while not done:
        agent.step("right")
        stage.crowd.update(1 / 60)
    stage.run(2)
    assert agent.cell == ((1, 0) if reaction == "stop" else (1, 2))


@pytest.mark.parametrize("way", ["callback", "patrol"])
def test_other_steps_that_follow_on_are_even_too(way):
    stage = staged(open_ground(30, 1))
    agent = stage.add(speed=3.7)
    if way == "patrol":
        agent.patrol([stage.at(x, 0) for x in range(2, 30, 2)])
    else:
        agent.on_arrive = lambda agent: agent.step("right")
        agent.step("right")
    xs = [agent.body.position[0] for _ in stage.frames(4)]
    assert np.diff(xs) == pytest.approx(3.7 / 60)


@pytest.mark.parametrize("fps", FRAME_RATES)
@pytest.mark.parametrize("speed", [3.7, 6])
@pytest.mark.parametrize("leader_first", [True, False])
def test_a_party_walks_directly_behind_its_leader(fps, speed, leader_first):
    stage = staged(open_ground(14, 14), diagonals="never")
    order = slice(None, None, 1 if leader_first else -1)
    party = [stage.add(stage.at(x, 1), speed=speed if x < 3 else 3.7) for x in [3, 2, 1][order]][
        order
    ]
    for ahead, behind in itertools.pairwise(party):
        behind.follow(ahead, distance=0)
    stage.run(1, fps)
    for direction in ["right"] * 8 + ["down"] * 8 + ["left"] * 5:
        while not party[0].step(direction):
            stage.crowd.update(1 / fps)
            for a, b in itertools.pairwise(party):
                assert 0.7 <= math.dist(a.body.position, b.body.position) <= 1 + 2.01 * 3.7 / fps
    stage.run(2, fps)
    assert [agent.cell for agent in party] == [(6, 9), (7, 9), (8, 9)]


def test_a_quick_walker_goes_at_the_pace_of_the_one_ahead():
    stage = staged(open_ground(20, 1))
    slow, quick = stage.add(stage.at(1, 0), speed=2), stage.add(stage.at(0, 0), speed=7)
    slow.move_to(stage.at(19, 0))
    quick.move_to(stage.at(18, 0))
    stage.run(1)
    for _ in stage.frames(5):
        assert quick.velocity == pytest.approx((2, 0), abs=0.2) and quick.is_walking
        assert slow.body.position[0] - quick.body.position[0] == pytest.approx(1, abs=0.05)
