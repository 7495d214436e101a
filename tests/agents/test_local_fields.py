"""On a large map, a group's field covers only the ground that its agents need."""

import math
import random
from types import SimpleNamespace

import numpy as np
import pytest

from navmesh_grid import AgentState, Crowd, NavGrid, Navigator

SIDE = 500
MIDDLE = SIDE / 2 + 0.5


@pytest.fixture(scope="module")
def grid():
    return NavGrid.from_walls(np.random.default_rng(0).random((SIDE, SIDE)) < 0.02)


def spawn(crowd, nav, distance, count, chance, **options):
    turns = (chance.uniform(0, math.tau) for _ in range(count))
    places = ((MIDDLE + distance * math.cos(t), MIDDLE + distance * math.sin(t)) for t in turns)
    places = {
        nav.geometry.center_of(nav.geometry.cell_at(nav.nearest_open_point(p))) for p in places
    }
    return [
        crowd.add(SimpleNamespace(position=p), nav, speed=12, **options) for p in sorted(places)
    ]


def play(crowd, seconds):
    for _ in range(round(seconds * 60)):
        crowd.update(1 / 60)


@pytest.mark.parametrize("mode", ["cells", "outlines", "tiles"])
def test_a_horde_has_a_small_field_and_a_far_enemy_sets_off_at_once_by_its_own_path(grid, mode):
    nav, chance = Navigator(grid), random.Random(1)
    crowd = Crowd(deterministic=True, tile_locked=mode == "tiles")
    player, options = (
        SimpleNamespace(position=(MIDDLE, MIDDLE)),
        {"radius": 0.6} if mode == "outlines" else {},
    )
    horde = spawn(crowd, nav, 25, 40, chance, **options)
    for agent in horde:
        agent.chase(player)
    play(crowd, 0.25)
    assert all(agent.field is horde[0].field for agent in horde)
    assert np.isfinite(horde[0].field.costs).mean() < 0.2
    (far,) = spawn(crowd, nav, 230, 1, chance, **options)
    start = far.position
    far.chase(player)
    play(crowd, 0.25)
    assert far.field is None and far.position != start
    play(crowd, 24)
    assert math.dist(far.position, player.position) < 12


def test_the_field_grows_when_many_come_from_beyond_it_and_its_ways_are_the_cheapest(grid):
    nav, chance, crowd = (
        Navigator(grid),
        random.Random(2),
        Crowd(deterministic=True, avoidance=False),
    )
    for distance, count in ((20, 10), (200, 200)):
        agents = spawn(crowd, nav, distance, count, chance)
        for agent in agents:
            agent.move_to((MIDDLE, MIDDLE))
        play(crowd, 1)
    field, whole = agents[-1].field, nav.distance_field([grid.cell_at((MIDDLE, MIDDLE))])
    assert sum(agent.field is field for agent in agents) > 150
    for x, y in (grid.cell_at(agent.position) for agent in agents if agent.field is field):
        assert field.costs[y, x] == pytest.approx(whole.costs[y, x])
    play(crowd, 20)
    assert {agent.state for agent in crowd} == {AgentState.ARRIVED}
