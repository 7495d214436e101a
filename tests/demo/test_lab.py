import math

import pytest

from demo_game.rules.lab import Lab
from navmesh_grid import Algorithm, Diagonals
from tests.demo.playing import play


@pytest.fixture
def lab():
    return Lab()


def stroke(lab, start, end):
    lab.press(lab.grid.center_of(start))
    lab.drag(lab.grid.center_of(start), lab.grid.geometry.center_of(end))


def test_the_search_plays_to_the_goal_and_then_the_path_is_walked(lab):
    assert lab.path is None
    assert play(lab, 30, lambda: lab.finished)
    assert lab.visited[0].cell == lab.ends["start"]
    assert len(lab.visited) == lab.path.expanded
    assert "road" in map(lab.grid.terrain_at, lab.path)
    assert play(lab, 30, lambda: not lab.is_walking)
    assert lab.walker.position == lab.grid.center_of(lab.ends["goal"])
    assert lab.summary().startswith("1 agents arrived")


def test_a_step_shows_one_cell_and_pauses(lab):
    lab.step()
    play(lab, 1)
    assert len(lab.visited) == 1
    assert len(lab.visited[0].frontier) == 8


def test_every_algorithm_can_be_run_and_the_exact_ones_agree(lab):
    assert lab.results[Algorithm.JPS] is lab.results[Algorithm.BFS] is None
    lab.level()
    assert lab.results[Algorithm.JPS]
    while lab.diagonals is not Diagonals.NEVER:
        lab.cycle_diagonals()
    # Sixteen cells east, and five down and up again to pass the wall.
    for algorithm in set(lab.results) - {Algorithm.HIERARCHICAL, Algorithm.JPS}:
        assert lab.results[algorithm].path.cost == 26


def test_painting_mud_under_an_algorithm_that_cannot_take_it(lab):
    lab.level()
    lab.choose(Algorithm.JPS)
    lab.brush = "mud"
    stroke(lab, (1, 1), (1, 1))
    assert lab.results[Algorithm.JPS] is lab.path is None
    lab.cycle_algorithm()
    assert play(lab, 30, lambda: lab.path)


def test_a_fast_slanting_stroke_leaves_no_gap(lab):
    while lab.diagonals is not Diagonals.ALWAYS:
        lab.cycle_diagonals()
    stroke(lab, (5, 0), (12, 16))
    assert lab.finished
    assert all(result.path is None for result in lab.results.values() if result)


def test_the_ends_are_dragged_but_not_into_walls_nor_painted_over(lab):
    stroke(lab, (19, 7), (6, 7))
    assert lab.path.cost == 3
    stroke(lab, (6, 7), (10, 7))
    stroke(lab, (6, 7), (-4, 7))
    assert lab.ends["goal"] == (6, 7)
    stroke(lab, (3, 6), (3, 8))
    assert [lab.grid.cost_at((3, y)) for y in (6, 7, 8)] == [math.inf, 1, math.inf]


def test_only_an_edit_off_the_path_is_a_cache_hit(lab):
    stroke(lab, (21, 0), (21, 0))
    assert lab.results[Algorithm.ASTAR].hits == 1
    stroke(lab, (10, 14), (10, 14))
    assert lab.results[Algorithm.ASTAR].hits == 1
