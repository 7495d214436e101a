"""The drop-in, against Arcade's own A*."""

import importlib
import itertools
import math
import random

import arcade
import pytest

from navmesh_grid import NavigationError
from navmesh_grid.arcade import AStarBarrierList, astar_calculate_path
from tests.arcade_adapter.tiles import sprite_list, tile


def cost_of(path):
    return sum(1 if a[0] == b[0] or a[1] == b[1] else 1.42 for a, b in itertools.pairwise(path))


@pytest.mark.parametrize("seed", range(6))
def test_agrees_with_arcade(seed):
    chance = random.Random(seed)

    def point():
        return chance.uniform(-170, 230), chance.uniform(-110, 290)

    walls = sprite_list(tile(point(), chance.randint(4, 60), 20) for _ in range(20))
    for wall in walls[::2]:
        wall.angle = chance.uniform(0, 360)
    mover = tile((5, 7), 20, 14)
    arguments = (mover, walls, chance.choice([32, 25, 22.5]), -130, 200, -70, 250)
    ours, theirs = AStarBarrierList(*arguments), arcade.AStarBarrierList(*arguments)
    assert vars(ours) == vars(theirs)
    assert mover.position == (5, 7)
    for diagonal in [True, False] * 12:
        start, end = point(), point()
        path = astar_calculate_path(start, end, chance.choice([ours, theirs]), diagonal)
        expected = arcade.astar_calculate_path(start, end, theirs, diagonal)
        assert (path is None) == (expected is None)
        if path:
            assert (path[0], path[-1]) == (expected[0], expected[-1])
            assert cost_of(path) == pytest.approx(cost_of(expected))
            assert {type(each) for point in path for each in point} == {int}
            nodes = {tuple(round(each / ours.grid_size) for each in point) for point in path[1:]}
            assert nodes.isdisjoint(ours.barrier_list)


def test_has_no_limit_on_the_search():
    walls = sprite_list([tile((800, 700), 32, 1500)])
    barriers = AStarBarrierList(tile((0, 0), 16), walls, 32, 0, 1600, 0, 1600)
    assert arcade.astar_calculate_path((0, 0), (1600, 0), barriers) is None
    assert astar_calculate_path((0, 0), (1600, 0), barriers)[-1] == (1600, 0)


def test_sees_recalculation_and_edits_to_the_list():
    walls = sprite_list()
    barriers = AStarBarrierList(tile((0, 0), 16), walls, 32, 0, 96, 0, 0)
    whole_way = [(0, 0), (32, 0), (64, 0), (96, 0)]
    assert astar_calculate_path((16, 16), (112, 16), barriers) == whole_way
    walls.append(tile((32, 0)))
    barriers.recalculate()
    assert astar_calculate_path((16, 16), (112, 16), barriers) is None
    barriers.barrier_list.remove((1, 0))
    assert astar_calculate_path((16, 16), (112, 16), barriers) == whole_way


def test_bad_input():
    mover, walls = tile((0, 0)), sprite_list()
    with pytest.raises(NavigationError, match="grid_size is 0"):
        AStarBarrierList(mover, walls, 0, 0, 96, 0, 96)
    with pytest.raises(NavigationError, match="limited to"):
        AStarBarrierList(mover, walls, 1, 0, 10**6, 0, 10**6)
    with pytest.raises(NavigationError, match="must be an AStarBarrierList"):
        astar_calculate_path((0, 0), (1, 1), walls)
    with pytest.raises(NavigationError, match="start_point"):
        astar_calculate_path((math.nan, 0), (1, 1), AStarBarrierList(mover, walls, 8, 0, 9, 0, 9))


def test_arcades_own_example_runs_with_the_two_names_swapped(window, monkeypatch):
    monkeypatch.setattr(arcade, "AStarBarrierList", AStarBarrierList)
    monkeypatch.setattr(arcade, "astar_calculate_path", astar_calculate_path)
    example = importlib.import_module("arcade.examples.astar_pathfinding")
    monkeypatch.setattr(example, "random", random.Random(3))
    view = example.GameView()
    view.setup()
    view.on_key_press(arcade.key.UP, 0)
    for _ in range(5):
        view.on_update(1 / 60)
        view.on_draw()
    assert type(view.barrier_list) is AStarBarrierList
    assert math.dist(view.path[-1], view.player.position) < 2 * view.barrier_list.grid_size
