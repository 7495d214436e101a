import pytest

from demo_game.rules.game import Outcome
from demo_game.rules.town import HOUSE, TOWN, Town
from tests.demo.playing import play


@pytest.fixture
def game():
    return Town()


def put_player(game, cell):
    game.crowd.place(game.player, game.grid.center_of(cell), map=TOWN)


def test_a_ledge_is_jumped_with_one_tap_and_cannot_be_climbed(game):
    put_player(game, (6, 10))
    game.step("down")
    play(game, 1.5)
    assert game.player.cell == (6, 12)
    play(game, 1, lambda: game.step("up"))
    assert (game.player.cell, game.player.direction) == ((6, 12), "up")


def test_a_click_above_a_ledge_goes_round_by_the_road(game):
    trail = set()
    game.click(game.grid.center_of((6, 10)))
    assert play(game, 30, lambda: trail.add(game.player.cell) or game.player.state == "arrived")
    assert (19, 11) in trail and game.player.cell == (6, 10)


def test_the_lamb_follows_into_the_house_and_out_again(game):
    game.click(game.grid.center_of((8, 8)))
    assert play(game, 30, lambda: game.player.map == HOUSE)
    assert game.grid is game.maps[HOUSE]
    game.click(game.grid.center_of((5, 3)))
    assert play(game, 10, lambda: game.lamb.map == HOUSE)
    assert game.player.map == HOUSE
    game.click(game.grid.center_of((5, 7)))
    assert play(game, 10, lambda: game.player.map == TOWN)
    game.click(game.grid.center_of((4, 9)))
    assert play(game, 10, lambda: game.lamb.map == TOWN)


def test_the_baker_goes_to_market_unseen_and_no_two_share_a_tile(game):
    def is_at_stall():
        places = [(agent.map, agent.cell) for agent in game.crowd]
        assert len(set(places)) == len(places)
        return (game.folk["baker"].map, game.folk["baker"].cell) == (TOWN, (14, 13))

    assert play(game, 30, is_at_stall)


def test_it_delivers_every_letter_by_itself(game):
    game.autopilot = True
    assert play(game, 90, lambda: game.outcome is Outcome.WON)
    assert "4 of 4" in game.summary()
