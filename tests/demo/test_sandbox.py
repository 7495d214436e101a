import math

import pytest

from demo_game.rules.sandbox import Sandbox
from navmesh_grid import AgentState, Diagonals
from tests.demo.playing import play


@pytest.fixture
def game():
    return Sandbox()


def test_all_arrive_even_if_the_corner_rule_changes_on_the_way(game):
    goal = game.grid.center_of((7, 9))
    game.send(goal)
    play(game, 0.5)
    game.cycle_diagonals()
    assert game.nav.diagonals is Diagonals.NO_SQUEEZING
    assert play(game, 30, lambda: game.count(AgentState.ARRIVED) == 12)
    assert all(math.dist(body.position, goal) < 4 * 32 for body in game.agents)
    assert game.summary().startswith("12 of 12 agents arrived")


def test_the_preview_is_searched_once_and_then_cached(game):
    goal = game.grid.center_of((22, 18))
    for _ in range(3):
        game.aim(goal)
    assert game.nav.cache_info()[:2] == (2, 1)
    assert game.search_seconds > 0
    game.aim((-50, -50))
    assert game.preview is None


def test_a_crate_on_the_footbridge_sends_the_path_north(game):
    goal, footbridge = game.grid.center_of((22, 18)), (12, 17)
    for crossed in (True, False, True):
        game.aim(goal)
        assert (footbridge in game.preview.cells) == crossed
        game.toggle_crate(game.grid.center_of(footbridge))
