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


def party_of(stage, cells, speed=4):
    party = [stage.add(stage.at(*cell), speed=speed) for cell in cells]
    for ahead, behind in itertools.pairwise(party):
        behind.follow(ahead, distance=0)
    stage.run(1)
    return party


def walk(stage, agent, directions):
    """Hold each key until its step begins, and yield after each frame."""
    for direction in directions:
        for _ in range(600):
            if agent.step(direction):
                break
            stage.crowd.update(1 / 60)
            yield
    yield from stage.frames(0.2)


@pytest.mark.parametrize("height", [1, 7])
def test_a_party_lets_its_leader_turn_back(height):
    stage, y = staged(open_ground(12, height), diagonals="never"), height // 2
    party = party_of(stage, [(x, y) for x in (11, 10, 9, 8)])
    assert len(list(walk(stage, party[0], ["left"] * 5))) < 240
    assert party[0].cell == (6, y)


def test_a_companion_treads_in_slanting_steps_too():
    stage = staged(open_ground(12, 12))
    leader, companion = party_of(stage, [(1, 1), (0, 1)])
    way, trails = (
        ["right", "down-right", "down-right", "down", "down-left", "down", "down"],
        ([], []),
    )
    for _ in walk(stage, leader, way):
        for trail, agent in zip(trails, (leader, companion), strict=True):
            trail += [agent.cell] * (agent.cell not in trail)
    assert trails[1] == [(1, 1), *trails[0][:-1]]


@pytest.mark.parametrize("speed", [3.75, 4, 8])
def test_a_party_keeps_walking_from_step_to_step(speed):
    stage = staged(open_ground(30, 1))
    party = party_of(stage, [(x, 0) for x in (3, 2, 1, 0)], speed)
    frames = [[agent.is_walking for agent in party] for _ in walk(stage, party[0], ["right"] * 12)]
    assert all(map(all, frames[3:-15]))


@pytest.mark.parametrize("frames", [2, 7, 13])
def test_a_shove_in_mid_step_takes_the_party_back(frames):
    stage = staged(open_ground(12, 1))
    party = party_of(stage, [(x, 0) for x in (8, 7, 6)])
    party[0].step("right")
    stage.run(frames / 60)
    start = party[0].body.position[0]
    party[0].push((-2, 0), shove=True)
    for _ in stage.frames(0.25):
        xs = [agent.body.position[0] for agent in party]
        assert xs[0] < start and max(np.diff(xs)) <= -0.7
    assert xs[0] == pytest.approx(start - 2, abs=0.5)


def test_a_slow_push_on_a_leader_does_not_let_its_companion_catch_up():
    stage = staged(open_ground(12, 1))
    leader, companion = party_of(stage, [(1, 0), (0, 0)])
    leader.step("right")
    stage.run(0.05)
    leader.push((1, 0), 1)
    assert min(leader.body.position[0] - companion.body.position[0] for _ in stage.frames(2)) >= 0.7


def test_a_walker_that_is_knocked_out_of_a_file_leaves_no_gap_to_rush_into():
    stage = staged(open_ground(12, 1))
    slow, quick = stage.add(stage.at(1, 0), speed=1), stage.add(stage.at(0, 0), speed=12)
    slow.move_to(stage.at(11, 0))
    quick.move_to(stage.at(10, 0))
    stage.run(0.2)
    quick.push((-0.4, 0), 0.02)
    assert min(slow.body.position[0] - quick.body.position[0] for _ in stage.frames(2)) >= 0.7
