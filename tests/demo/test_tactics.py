import pytest

from demo_game.rules.game import Outcome
from demo_game.rules.tactics import Tactics
from tests.demo.playing import play


@pytest.fixture
def game():
    return Tactics()


def test_each_kind_has_its_own_range(game):
    assert game.selected.kind == "rider"
    assert game.range[(4, 5)] == 4  # Over one plain, into forest.
    assert game.range[(7, 2)] == 3  # Six hexagons of road.
    assert max(game.range.values()) == 4
    assert (2, 3) not in game.range  # The ranger stands there.
    game.click((2, 3))
    assert game.selected.kind == "ranger"
    assert game.range[(3, 1)] == 2  # Over one plain, into forest.


def test_a_click_out_of_range_goes_as_far_as_the_preview_showed(game):
    rider, order = game.selected, game.plan((13, 5))
    assert 3 < order.path.cost <= 4
    assert game.route((13, 5)).cells[-1] == (13, 5)
    game.click((13, 5))
    assert play(game, 5, lambda: not rider.ready)
    assert rider.cell == order.path.cells[-1]
    assert rider.agent.position == game.grid.center_of(rider.cell)
    assert game.selected.kind == "spearman"


def test_clicks_off_the_board_and_in_reds_turn_do_nothing(game):
    game.click((-3, 40))
    assert game.players_move
    game.end_turn()
    game.click((2, 3))
    game.end_turn()
    assert game.side == game.selected.side == "red"
    assert play(game, 20, lambda: game.players_move)
    assert game.turn == 2


def test_a_player_who_only_waits_loses(game):
    assert play(game, 300, lambda: game.end_turn() or game.outcome is Outcome.LOST, rate=10)
    assert [unit.side for unit in game.units] == ["red"] * 3


def test_a_player_who_strikes_first_wins(game):
    while not game.threatened:  # Wait for the enemy to come out of the fog.
        game.end_turn()
        assert play(game, 20, lambda: game.players_move)
    game.autopilot = True
    assert play(game, 300, lambda: game.outcome is not Outcome.PLAYING, rate=10)
    assert game.outcome is Outcome.WON


def test_the_enemy_is_hidden_until_a_unit_comes_near(game):
    assert {unit.side for unit in game.known_to("blue").values()} == {"blue"}
    assert not game.threatened
    assert (5, 5) in game.in_view and (6, 5) not in game.in_view  # A peak, and what it hides.
    game.click((9, 3))
    play(game, 5, lambda: game.players_move)
    assert game.known_to("blue")[11, 4].kind == "spearman"
    assert (8, 3) in game.threatened and (2, 3) not in game.threatened


def test_a_unit_stops_short_of_an_enemy_that_it_had_not_seen(game):
    rider, lurker = game.selected, game.units[-1]
    cells = game.plan((9, 3)).path.cells
    lurker.cell = next(cell for cell in cells if cell not in game.in_view)
    game.click((9, 3))
    assert play(game, 5, lambda: not rider.ready)
    assert rider.cell == cells[cells.index(lurker.cell) - 1]
