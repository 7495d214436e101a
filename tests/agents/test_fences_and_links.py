"""Agents among fences that come and go, ledges, and links that take time."""

import itertools
import math
import random

import numpy as np
import pytest

from navmesh_grid import AgentState, Crowd, InvalidValueError, NavGrid, Navigator
from tests.agents.stage import Body, Stage, open_ground

ARRIVED = AgentState.ARRIVED
# A disc wider than a cell plans among true outlines.
BODIES = {"small": (False, 0.3), "wide": (False, 0.7), "tile-locked": (True, None)}


@pytest.fixture(params=BODIES)
def stage(request):
    tile_locked, radius = BODIES[request.param]
    stage = Stage(open_ground(12, 9), crowd=Crowd(deterministic=True, tile_locked=tile_locked))
    stage.put = lambda x, y: stage.add(stage.at(x, y), radius=radius)
    return stage


def fence_off(stage, xs, one_way):
    """Forbid the steps up from row 5."""
    return [stage.grid.add_fence((x, 5), (x, 4), one_way=one_way) for x in xs]


def crossings(trail):
    """Return the x of each crossing of that line, with whether it was upward."""
    return [(b[0], b[1] > a[1]) for a, b in itertools.pairwise(trail) if (a[1] > 4) != (b[1] > 4)]


@pytest.mark.parametrize("one_way", [False, True])
def test_it_goes_round_a_fence_that_appears_ahead(stage, one_way):
    agent = stage.put(2, 7)
    agent.move_to(stage.at(2, 1))
    stage.run(0.1)
    fence_off(stage, range(9), one_way)
    ((x, _),) = crossings(stage.trail(agent))
    assert x > 8.9
    assert agent.state is ARRIVED
    agent.move_to(stage.at(2, 7))
    ((x, _),) = crossings(stage.trail(agent))
    assert (x < 3) == one_way


def test_it_sets_off_when_the_gate_opens(stage):
    gates, agent = fence_off(stage, range(12), False), stage.put(2, 7)
    agent.move_to(stage.at(2, 1))
    stage.run(3)
    assert agent.state is AgentState.NO_PATH
    for gate in gates[4:8]:
        gate.remove()
    stage.run(5)
    assert agent.state is ARRIVED


def test_a_ledge_is_nothing_solid_between_an_archer_and_its_target(stage):
    fence_off(stage, range(12), True)
    archer = stage.put(2, 7)
    archer.chase(Body(stage.at(2, 3)), stop_distance=3)
    stage.run(3)
    assert archer.state is ARRIVED


@pytest.mark.parametrize("seed", range(4))
def test_nobody_is_jostled_over_a_ledge_or_wanders_off_it(stage, seed):
    fence_off(stage, range(12), True)
    rng, agents = random.Random(seed), [stage.put(x, y) for x in range(1, 11, 2) for y in (1, 4)]
    for agent in agents[:4]:
        agent.patrol([stage.at(rng.choice([1, 10]), 4), stage.at(rng.randrange(1, 11), 4)])
    agents[4].wander(pause=0)
    for _ in stage.frames(10):
        assert min(agent.position[1] for agent in agents) > 4


@pytest.mark.parametrize("seed", range(4))
def test_a_wanderer_keeps_above_a_ledge_with_a_long_way_back(stage, seed):
    fence_off(stage, range(11), True)
    agent = stage.put(1, 4)
    agent.wander(radius=2, pause=0, seed=seed)
    heights = {agent.position[1] for _ in stage.frames(20)}
    assert len(heights) > 1 and min(heights) > 4


@pytest.mark.parametrize("seed", range(8))
def test_a_crowd_never_takes_a_forbidden_step(stage, seed):
    rng, forbidden = random.Random(seed), set()
    for _ in range(12):
        x, y, (dx, dy) = (
            rng.randint(1, 10),
            rng.randint(1, 7),
            rng.choice([(1, 0), (0, 1), (-1, 0)]),
        )
        stage.grid.add_fence((x, y), (x + dx, y + dy), one_way=True)
        forbidden.add(((x, y), (x + dx, y + dy)))
    places = [(x, y) for x in range(1, 11, 3) for y in range(1, 8, 3)]
    agents = [stage.put(*cell) for cell in rng.sample(places, 6)]
    for agent, goal in zip(agents, rng.sample(places, 6), strict=True):
        agent.move_to(stage.at(*goal))
    before = [stage.grid.cell_at(agent.position) for agent in agents]
    for _ in stage.frames(15):
        now = [stage.grid.cell_at(agent.position) for agent in agents]
        assert forbidden.isdisjoint(zip(before, now, strict=True))
        before = now
    assert all(agent.state is ARRIVED for agent in agents)


@pytest.mark.parametrize("company", [0, 9])
def test_a_link_takes_its_time_and_is_announced(stage, company):
    stage.grid.set_costs([(6, y) for y in range(9)], math.inf)
    ladder, heard = stage.grid.add_link((4, 4), (8, 4), duration=1.5), []
    agent, others = stage.put(3, 4), []
    for index in range(company):  # So many share a field.
        others.append(stage.add(stage.at(index % 3, index // 3), radius=agent.radius, speed=0))
    for each in (agent, *others):
        each.move_to(stage.at(8, 4))
    agent.on_link = lambda _, link: heard.append((link, stage.time))
    trail = stage.trail(agent)
    ((link, began),) = heard
    assert (link, agent.state) == (ladder, ARRIVED)
    assert stage.time - began == pytest.approx(1.5, abs=0.1)
    assert max(itertools.starmap(math.dist, itertools.pairwise(trail))) < 0.15


def test_a_new_order_waits_for_the_end_of_the_link_and_a_jump_may_be_drawn(stage):
    stage.grid.add_link((1, 4), (10, 4), duration=1, one_way=True)
    agent, farthest = stage.put(1, 4), 0
    agent.move_to(stage.at(10, 4))
    stage.run(0.3)
    agent.move_to(stage.at(1, 1))
    for _ in stage.frames(5):
        x, y = agent.body.position
        farthest = max(farthest, x)
        if stage.time < 0.9:
            agent.body.position = x, y + 1
    assert farthest == pytest.approx(10.5, abs=0.2)
    assert (agent.cell, agent.state) == ((1, 1), ARRIVED)


def test_an_instant_link_is_announced_before_the_arrival(stage):
    stage.grid.add_link((1, 4), (10, 4))
    agent, heard = stage.put(2, 4), []
    agent.on_link, agent.on_arrive = lambda *_: heard.append("link"), lambda _: heard.append("end")
    agent.move_to(stage.at(10, 4))
    stage.run(1)
    assert heard == ["link", "end"]


def test_a_fence_blocks_sight_while_it_stands():
    grid = NavGrid(np.ones((3, 3)))
    nav = Navigator(grid)
    assert nav.line_of_sight((0, 1), (2, 1))
    first, second = grid.add_fence((1, 1), (2, 1)), grid.add_fence((2, 1), (1, 1))
    first.remove()
    assert (2, 1) not in nav.field_of_view((0, 1), 5)
    assert grid.fences == (second,)
    second.remove()
    assert nav.line_of_sight((0, 1), (2, 1))


@pytest.mark.parametrize("other", [(0, 0), (1, 1), (2, 0)])
def test_a_fence_needs_two_cells_that_share_a_side(other):
    grid = NavGrid(np.ones((3, 3)))
    with pytest.raises(InvalidValueError, match="not neighbours"):
        grid.add_fence((0, 0), other)
    assert (grid.fences, grid.version) == ((), 0)


@pytest.mark.parametrize("duration", [-1, math.nan, math.inf])
def test_a_duration_must_be_seconds(duration):
    with pytest.raises(InvalidValueError, match="duration"):
        NavGrid(np.ones((3, 3))).add_link((0, 0), (2, 2), duration=duration)


def test_many_links_hardly_blunt_the_search():
    def expanded(count):
        grid = NavGrid(np.ones((128, 128)))
        for index in range(count):
            grid.add_link((0, index), (120, 120 - index % 5), cost=5, one_way=True)
        return Navigator(grid, algorithm="astar").find_path((70, 70), (124, 124)).expanded

    assert max(map(expanded, [13, 17, 100])) <= 2 * expanded(12)
