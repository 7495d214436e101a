"""How groups settle round a target or a point, and how formations travel."""

import math
import random

import numpy as np
import pytest

from navmesh_grid import AgentState, Navigator
from tests.agents.stage import Body, Stage, open_ground, positions

ARRIVED, MOVING = AgentState.ARRIVED, AgentState.MOVING
TARGET = (40.0, 20.0)


def horde(count, **options):
    """Return a stage, and agents to the left of the `TARGET`."""
    stage = Stage(open_ground(60, 40))
    starts = [(2 + index // 15, 13 + index % 15) for index in range(count)]
    return stage, [stage.add(start, radius=0.3, speed=4, **options) for start in starts]


def chase(stage, agents, **options):
    player = Body(TARGET)
    stage.crowd.avoid(player, radius=0.3)
    for agent in agents:
        agent.chase(player, **options)


@pytest.mark.parametrize("order", ["chase", "move_to"])
def test_a_horde_from_one_side_surrounds_its_goal(order):
    stage, agents = horde(150)
    if order == "chase":
        chase(stage, agents)
    for agent in agents if order == "move_to" else ():
        agent.move_to(TARGET)
    stage.run(25, fps=30)
    assert not any(any(agent.velocity) for agent in agents)
    assert (positions(agents)[:, 0] > TARGET[0]).mean() > 1 / 3
    states = [agent.state for agent in agents]
    assert set(states) <= {ARRIVED, MOVING}
    assert states.count(ARRIVED) >= (5 if order == "chase" else 150)


def test_those_who_wait_replace_the_dead():
    stage, agents = horde(30)
    chase(stage, agents)
    stage.run(16, fps=30)
    for _ in range(4):
        front = [agent for agent in stage.crowd if agent.state is ARRIVED]
        assert len(front) >= 5
        for agent in front:
            stage.crowd.remove(agent)
        stage.run(4, fps=30)


def test_creeps_that_leave_as_they_arrive_all_reach_the_exit():
    (stage, agents), ends = horde(90), []

    def leave(agent):
        ends.append(math.dist(agent.position, TARGET))
        stage.crowd.remove(agent)

    for agent in agents:
        agent.on_arrive = leave
        agent.move_to(TARGET)
    stage.run(40, fps=30)
    assert len(ends) == 90 and max(ends) < 0.4


def test_a_higher_priority_gets_an_inner_place():
    stage, agents = horde(30)
    chase(stage, agents)
    stage.run(16, fps=30)
    boss = stage.add((30, 20), radius=0.3, speed=4, priority=1)
    boss.chase(agents[0].order.body)
    stage.run(8, fps=30)
    assert boss.state is ARRIVED


def test_archers_leave_the_front_row_to_those_who_must_touch():
    stage, agents = horde(20)
    chase(stage, agents[:5])
    for archer in agents[5:]:
        archer.chase(agents[0].order.body, stop_distance=4, keep_away=2)
    stage.run(20, fps=30)
    assert all(agent.state is ARRIVED for agent in agents)


def test_a_pack_leaves_a_doorway_clear():
    stage = Stage("......#....../" * 4 + "............./" + "......#....../" * 3 + "......#......")
    player, starts = Body((7.9, 4.5)), [(9.5 + index % 3, 1.5 + index // 3) for index in range(12)]
    stage.crowd.avoid(player, radius=0.3)
    agents = [stage.add(start, radius=0.3) for start in starts]
    for agent in agents:
        agent.chase(player)
    stage.run(12)
    assert positions(agents)[:, 0].min() > 7


def test_a_pack_queues_in_a_corridor_without_going_back():
    stage, player = Stage("#" * 30 + "/" + "." * 30 + "/" + "#" * 30), Body((28.5, 1.5))
    stage.crowd.avoid(player, radius=0.4)
    agents = [stage.add((0.5 + index, 1.5), radius=0.4) for index in range(15)]
    for agent in agents:
        agent.chase(player)
    farthest = positions(agents)[:, 0]
    for _ in stage.frames(12):
        farthest = np.maximum(farthest, positions(agents)[:, 0])
    assert (farthest - positions(agents)[:, 0]).max() < 0.5
    assert [agent.state for agent in agents] == [MOVING] * 14 + [ARRIVED]
    assert not any(any(agent.velocity) for agent in agents)


def parted_field(rng):
    rows, gap = [["."] * 50 for _ in range(24)], rng.randrange(4, 16)
    for y in (*range(gap), *range(gap + rng.randint(3, 5), 24)):
        rows[y][24:26] = "##"
    return Stage("/".join(map("".join, rows)))


def test_a_square_that_is_redirected_in_a_gap_forms_up_as_a_square():
    stage = parted_field(random.Random(0))
    agents = [stage.add((5 + index % 5, 8 + index // 5)) for index in range(25)]
    shape = positions(agents) - positions(agents).mean(axis=0)
    stage.crowd.move_group(agents, (40, 12))
    while positions(agents)[:, 0].mean() < 25:
        stage.run(0.1)
    stage.crowd.move_group(agents, (41, 12))
    stage.run(20)
    assert positions(agents) == pytest.approx(shape + np.array([41, 12]), abs=0.07)


def frames_to_cross(seed, as_group):
    rng = random.Random(seed)
    stage, goal = parted_field(rng), (42, rng.uniform(8, 16))
    wide = Navigator(stage.grid, size=2)
    agents = [stage.add((3 + i % 6, 13 + i // 6), speed=2.5) for i in range(rng.randint(6, 30))]
    agents += [stage.add((3 + 2 * i, 10), nav=wide, radius=0.75) for i in range(rng.randrange(5))]
    if as_group:
        stage.crowd.move_group(agents, goal)
    for agent in () if as_group else agents:
        agent.move_to(goal)
    frames = enumerate(stage.frames(90, fps=30))
    return next(at for at, _ in frames if all(agent.state is ARRIVED for agent in agents))


@pytest.mark.parametrize("seed", range(6))
def test_a_formation_takes_at_most_half_as_long_again_as_a_loose_group(seed):
    assert frames_to_cross(seed, True) <= 1.5 * frames_to_cross(seed, False)
