"""No agent walks off the map or into a hazard by itself, wherever it is when it gets an order."""

import os

import pytest

from navmesh_grid import COMPILED, AgentState, Crowd
from navmesh_grid.arcade import PlatformNavigator
from tests.platforms.brinks import TILE, Scene, block

COUNT = 1000 if os.environ.get("HYPOTHESIS_PROFILE") == "long" else 40 if COMPILED else 2


def run(crowd, frames):
    for _ in range(frames):
        crowd.update(1 / 60)


def walker(x, width=20):
    return block(x - width / 2, TILE, width, 28)


def two_ledges():
    """Return two ledges with a pit from x = 128 to x = 160."""
    return [block(0, 0, 128, TILE), block(160, 0, 128, TILE)]


@pytest.mark.parametrize("width", [20, 27, 32])
@pytest.mark.parametrize(("first", "goal"), [(90, 250), (185, 40)])
def test_a_pit_of_one_tile_is_crossed_from_every_pixel(width, first, goal):
    nav, crowd = (
        PlatformNavigator(walker(0, width), two_ledges(), gravity_constant=1),
        Crowd(deterministic=True, avoidance=False),
    )
    agents = [crowd.add(walker(x, width), nav) for x in range(first, first + 16)]
    for agent in agents:
        agent.move_to((goal, 46))
    run(crowd, 120)
    for agent in agents:
        assert agent.state is AgentState.ARRIVED
        assert agent.position == pytest.approx((goal, 46), abs=0.3)


def test_a_narrow_pit_is_run_over_where_there_is_no_room_to_jump():
    roof = block(0, TILE + 29, 288, TILE)
    nav, crowd = (
        PlatformNavigator(walker(0, 28), [*two_ledges(), roof], gravity_constant=1),
        Crowd(deterministic=True, avoidance=False),
    )
    agents = [crowd.add(walker(x, 28), nav) for x in range(60, 70)]
    for agent in agents:
        agent.move_to((250, 46))
    run(crowd, 120)
    assert [agent.state for agent in agents] == [AgentState.ARRIVED] * len(agents)


@pytest.mark.parametrize("width", [20, 27, 32])
def test_an_agent_can_be_stopped_at_any_tick_of_a_crossing(width):
    nav, crowd = (
        PlatformNavigator(walker(0, width), two_ledges(), gravity_constant=1),
        Crowd(deterministic=True, avoidance=False),
    )
    agents = [crowd.add(walker(99, width), nav) for _ in range(30)]
    for agent in agents:
        agent.move_to((250, 46))
    for agent in agents:
        run(crowd, 1)
        agent.stop()
    run(crowd, 90)
    assert [agent.position[1] for agent in agents] == pytest.approx([46] * len(agents), abs=0.3)


@pytest.mark.parametrize("seed", range(COUNT))
def test_nobody_comes_to_harm_among_random_pits_and_orders(seed):
    assert Scene(seed).play(seconds=6) == []
