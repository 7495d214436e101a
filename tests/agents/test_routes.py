"""Routes that mind costly ground and other bodies. Cells are one unit wide."""

import itertools
import math

import pytest
import shapely

from navmesh_grid import AgentState, NavGrid
from tests.agents.stage import Body, Stage, open_ground

ARRIVED = AgentState.ARRIVED


def with_lava(text):
    return Stage(NavGrid.from_text(text.replace("/", "\n"), legend={"L": 1000}))


def lava_of(stage):
    cells = itertools.product(range(stage.grid.width), range(stage.grid.height))
    centres = [stage.at(*cell) for cell in cells if stage.grid.cost_at(cell) == 1000]
    return shapely.MultiPoint(centres).buffer(0.5, cap_style="square")


def nearest_to(lava, stage, agents, seconds):
    trails = [[agent.position for agent in agents] for _ in stage.frames(seconds)]
    return lava.distance(shapely.MultiPoint([point for frame in trails for point in frame]))


@pytest.mark.parametrize("count", [1, 12])
def test_goes_round_lava_that_appears_ahead(count):
    stage = Stage(open_ground(30, 9))
    agents = [stage.add(stage.at(n // 3, 3 + n % 3), radius=0.3) for n in range(count)]
    for agent in agents:
        agent.move_to(stage.at(28, 4))
    stage.run(0.2)
    stage.grid.set_cost((20, 4), 1000)
    assert nearest_to(lava_of(stage), stage, agents, 15) > 0.29
    assert all(agent.state is ARRIVED for agent in agents)


def test_nobody_makes_way_into_lava():
    stage = with_lava("...LLLLLL.../............/...LLLLLL...")
    agents = [stage.add(stage.at(x, y), radius=0.37) for x in (0, 11) for y in range(3)]
    for agent in agents:
        agent.move_to((12 - agent.position[0], agent.position[1]))
    assert nearest_to(lava_of(stage), stage, agents, 25) > 0.36
    assert all(agent.state is ARRIVED for agent in agents)


def test_takes_the_bridge_over_a_diagonal_stream():
    stage = with_lava("L...../.L..../..L.../...L../....../.....L")
    agent = stage.add(stage.at(0, 1), radius=0.37)
    agent.move_to(stage.at(1, 0))
    assert nearest_to(lava_of(stage), stage, [agent], 6) > 0.36
    assert agent.state is ARRIVED


@pytest.mark.parametrize("count", [3, 12])
def test_a_whole_wave_takes_a_shortcut_that_opens(count):
    stage = Stage("/".join(["." * 15 + "#...."] * 14 + ["." * 20]))
    wave = [stage.add(stage.at(n % 4, n // 4), radius=0.2) for n in range(count)]
    for agent in wave:
        agent.move_to(stage.at(19, 0))
    stage.run(0.5)
    stage.grid.set_cost((15, 0), 1)
    assert all(agent.position[1] > 8 for _ in stage.frames(12) for agent in wave)
    assert all(agent.state is ARRIVED for agent in wave)


def test_takes_the_other_door_when_the_player_stands_in_one():
    stage = Stage("...#.../S.....G/...#.../......./...#...")
    stage.crowd.avoid(Body(stage.at(3, 1)), radius=0.4)
    agent = stage.add()
    agent.on_fail = lambda _: pytest.fail("there is another door")
    agent.move_to(stage.goal)
    stage.run(5)
    assert agent.state is ARRIVED


def test_goes_round_a_row_of_frozen_agents():
    stage = Stage(open_ground(15, 15))
    for y in range(5, 10):
        stage.add(stage.at(7, y), speed=0, radius=0.44)
    agent = stage.add(stage.at(1, 7), radius=0.44)
    agent.move_to(stage.at(13, 7))
    stage.run(8)
    assert agent.state is ARRIVED


def test_two_streams_use_two_gaps_and_nobody_dithers():
    rows = ["." * 8 + ("." if y in (3, 6) else "#") + "." * 8 for y in range(8)]
    stage = Stage("/".join(rows))
    ends = [(stage.at(x, y), stage.at(16 - x, y)) for x in (0, 1, 15, 16) for y in range(1, 5)]
    agents, gaps, walked = [stage.add(start, radius=0.33) for start, _ in ends], set(), 0
    for agent, (_, goal) in zip(agents, ends, strict=True):
        agent.move_to(goal)
    for _ in stage.frames(20):
        gaps |= {cell for a in agents if (cell := stage.grid.cell_at(a.position))[0] == 8}
        walked += sum(math.hypot(*agent.velocity) for agent in agents) / 60
    assert gaps == {(8, 3), (8, 6)} and all(agent.state is ARRIVED for agent in agents)
    assert walked < 1.4 * sum(itertools.starmap(math.dist, ends))


def test_a_porch_between_two_doors_clears():
    middles = ["####"] * 3 + ["#...", "...#"] + ["####"] * 3
    stage = Stage("/".join("." * 6 + middle + "." * 6 for middle in middles))
    agents = [stage.add(stage.at(x, y), radius=0.37) for x in (0, 15) for y in range(8)]
    for agent in agents:
        agent.move_to((16 - agent.position[0], agent.position[1]))
    stage.run(90, fps=30)
    assert all(agent.state is ARRIVED for agent in agents)


def test_a_four_way_agent_that_is_redirected_keeps_to_the_lanes():
    stage = Stage(open_ground(12, 12), diagonals="never")
    agent = stage.add((0.5, 0.5), radius=0.5)
    agent.move_to((10.5, 0.5))
    stage.run(0.15)
    agent.move_to((1.5, 10.5))
    assert all(min(abs(v % 1 - 0.5) for v in agent.position) < 1e-9 for _ in stage.frames(5))
    assert agent.state is ARRIVED
