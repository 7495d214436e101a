"""Random crowds on random maps of every layout, with fences and wide units."""

import itertools
import math
import random

import arcade
import numpy as np
import pytest

from navmesh_grid import AgentState, Diagonals, Navigator
from navmesh_grid.arcade import SpriteObstacles
from navmesh_grid.geometry import STEPS
from navmesh_grid.strict import internals
from tests.agents.maps import LAYOUTS, grid_on
from tests.agents.stage import Stage, closest_pair, positions
from tests.search.reference import make_grid


def add_fences(grid, chance):
    """Fence some sides at random."""
    geometry, (left, top) = grid.geometry, grid.origin
    hexagonal = geometry.orientation == "hexagonal"
    for x, y in itertools.product(range(grid.width), range(grid.height)):
        if chance.random() < 0.15:
            u, v = geometry.lattice_of(x + left, y + top)
            du, dv = STEPS[chance.choice(geometry.directions if hexagonal else range(4))]
            if (beyond := geometry.cell_of(u + du, v + dv)) in grid:
                grid.add_fence((x + left, y + top), beyond)


def play(layout, seed, count=12):
    """Return the agents that did not arrive, having checked every move of all of them."""
    chance, generator = random.Random(seed), np.random.default_rng(seed)
    wide = layout in ("square", "oblong", "isometric") and seed % 4 == 3
    costs = generator.choice([1, 0.5, 3], (16, 16), p=[0.7, 0.15, 0.15])
    costs[generator.random(costs.shape) < (0.04 if wide else 0.17)] = math.inf
    grid = grid_on(layout, costs)
    if seed % 4 == 1:
        add_fences(grid, chance)
    stage = Stage(grid, diagonals=chance.choice(list(Diagonals)), size=2 if wide else 1)
    nav, geometry, fps = stage.nav, stage.nav.geometry, chance.choice([20, 30, 60])
    regions = nav.regions()
    rows, columns = np.nonzero(regions == np.bincount(regions[regions > 0]).argmax())
    cells = (np.column_stack([columns, rows]) + grid.origin).tolist()
    places = [geometry.center_of(c) for c in cells if not wide or c[0] % 2 == c[1] % 2 == 0]
    starts, goals = chance.sample(places, count), chance.sample(places, count)
    agents = [
        stage.add(start, speed=chance.uniform(70, 140), terrain_speed=seed % 3 == 0)
        for start in starts
    ]
    for agent, goal in zip(agents, goals, strict=True):
        agent.move_to(goals[0] if seed % 5 == 0 else goal)
    referee = Navigator(grid, diagonals=nav.diagonals, size=nav.size)
    before = [geometry.cell_at(start) for start in starts]
    for _ in stage.frames(60, fps):
        points = positions(agents)
        assert closest_pair(points) > 1.5 * agents[0].radius
        now = [geometry.cell_at(point) for point in points.tolist()]
        for old, new in zip(before, now, strict=True):
            if old != new:
                assert len(referee.find_path(old, new)) <= 5
                assert new in grid and referee.cost_at(new) < math.inf
        before = now
        if all(agent.state is AgentState.ARRIVED for agent in agents):
            break
    return [agent for agent in agents if agent.state is not AgentState.ARRIVED]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("layout", LAYOUTS)
def test_everyone_arrives_by_legal_moves(layout, seed):
    assert play(layout, seed) == []


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_crush_pushes_nobody_through_a_fence(layout):
    chance, grid = random.Random(1), grid_on(layout, np.ones((10, 10)))
    add_fences(grid, chance)
    stage, (left, top) = Stage(grid), grid.origin
    geometry = grid.geometry
    agents = [stage.add(stage.at(left + 5, top + 5), speed=150) for _ in range(60)]
    before, crossings = [(left + 5, top + 5)] * 60, 0
    for frame, _ in enumerate(stage.frames(4)):
        agents[frame % 60].move_to(
            stage.at(left + chance.randrange(10), top + chance.randrange(10))
        )
        now = [grid.cell_at(agent.body.position) for agent in agents]
        for old, new in zip(before, now, strict=True):
            (u, v), (next_u, next_v) = geometry.lattice_of(*old), geometry.lattice_of(*new)
            if old != new:
                direction, crossings = STEPS.index((next_u - u, next_v - v)), crossings + 1
                assert (
                    not internals(grid).fences.joined()[old[1] - top, old[0] - left] >> direction
                    & 1
                )
        before = now
    assert crossings > 100


@pytest.mark.parametrize("count", [1, 12], ids=["path", "field"])
@pytest.mark.parametrize("rule", list(Diagonals))
def test_a_ledge_is_jumped_down_and_walked_round_going_up(count, rule):
    up = [((x, 3), (x + dx, 2)) for x in range(9) for dx in (-1, 0, 1) if x + dx >= 0]
    grid = make_grid(np.ones((6, 12)), forbidden=up)
    stage = Stage(grid, diagonals=rule)
    agents = [stage.add(stage.at(index % 4, index // 4)) for index in range(count)]
    for goal, goes_round in ((stage.at(2, 5), False), (stage.at(2, 0), True)):
        for agent in agents:
            agent.move_to(goal)
        before, farthest = positions(agents), 0
        for _ in stage.frames(20, 30):
            now = positions(agents)
            assert not ((before[:, 1] < 3) & (now[:, 1] > 3) & (now[:, 0] < 8.9)).any()
            before, farthest = now, max(farthest, now[:, 0].max())
        assert {agent.state for agent in agents} == {AgentState.ARRIVED}
        assert (farthest > 8.9) == goes_round


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("seed", range(8))
def test_a_large_sprite_passes_every_door_of_one_tile_among_outlines(layout, seed):
    generator = np.random.default_rng(seed)
    costs = np.where(generator.random((9, 9)) < 0.3, math.inf, 1.0)
    grid = grid_on(layout, costs)
    stage = Stage(grid)
    crate = arcade.SpriteSolidColor(2, 2, *grid.center_of(grid.origin))
    SpriteObstacles(grid, [crate]).update()
    assert internals(grid).has_outlines
    regions = stage.nav.regions()
    rows, columns = np.nonzero(regions == np.bincount(regions[regions > 0]).argmax())
    cells = generator.permutation(np.column_stack([columns, rows]) + grid.origin).tolist()
    agent = stage.crowd.add(
        arcade.SpriteSolidColor(64, 64, *grid.center_of(cells[0])), stage.nav, speed=400
    )
    for cell in cells[1:6]:
        agent.move_to(grid.center_of(cell))
        stage.trail(agent)
        assert agent.state is AgentState.ARRIVED
