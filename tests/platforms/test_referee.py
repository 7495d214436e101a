"""The platformer's referee passes an honest scene, and notices each way of spoiling it.

Each sabotage is a generator. It yields the last order, and is then sent a game to spoil.
"""

import contextlib

import pytest

from navmesh_grid import AgentState
from tests.platforms.levels import TILE, drawn
from tests.platforms.playing import FAULTS, Play
from tests.platforms.random_scenes import playing
from tests.sabotage import Liar, Sabotages, after_each_update, hold

# The agent starts at S with the player at P, or in the corner C with the player at N.
LEVEL = """
    #..............#
    #C.N..S.P...A.^#
    ################
"""
SABOTAGES = Sabotages()


def game_with(order, start="S"):
    """Return a game whose last order has been given. Its level has a lift, out of the way."""
    level = drawn(LEVEL)
    level.add_lift((3, 9), (6, 9), 2)
    game = playing.Game(0, level)
    game.body.position, game.goal = level.marks[start], level.marks["A"]
    game.player.position = level.marks["P" if start == "S" else "N"]
    game.last_order = order
    game.orders[order]()
    return game


def freeze(game, state):
    """Have the agent stay where it is, and give that state."""
    game.agent.stop()
    game.agent = Liar(game.agent, state=state)


@SABOTAGES.causing("wall")
def it_sinks_into_the_floor():
    game = yield "move_to"
    hold(game, game.body, (game.body.center_x, game.body.center_y - 3))


@SABOTAGES.causing("hazard")
def it_stands_on_spikes():
    game = yield "move_to"
    hold(game, game.body, (14.4 * TILE, game.body.center_y))


@SABOTAGES.causing("hazard")
def it_stands_on_spikes_once_it_has_got_over_a_knock_back():
    game = yield "move_to"
    game.push((-50, 30))
    game.run(1)
    hold(game, game.body, (14.4 * TILE, game.body.center_y))


@SABOTAGES.causing("fell off")
def it_drops_below_the_level():
    game = yield "move_to"
    hold(game, game.body, (game.body.center_x, -5 * TILE))


@SABOTAGES.causing("speed")
def it_goes_twice_as_fast_as_a_player():
    game = yield "move_to"
    update = game.crowd.update
    after_each_update(game, lambda: update(1 / game.rate))


@SABOTAGES.causing("false arrival")
def it_stops_short_of_its_goal():
    game = yield "move_to"
    game.agent.move_to((game.goal[0] - 3, game.goal[1]))


@SABOTAGES.causing("false arrival")
def a_chaser_stops_short_of_touching():
    game = yield "chase"
    game.agent.chase(game.player, stop_distance=1.3 * TILE)


@SABOTAGES.causing("false arrival")
def a_fleer_stays_though_it_could_walk_away():
    freeze((yield "flee"), AgentState.ARRIVED)


@SABOTAGES.causing("false no path")
def it_gives_up():
    freeze((yield "move_to"), AgentState.NO_PATH)


@SABOTAGES.causing("false no path")
def both_it_and_its_navigator_miss_a_plain_walk():
    game = yield "move_to"
    freeze(game, AgentState.NO_PATH)
    game.nav = Liar(game.nav, find_world_path=lambda start, goal: None)


@SABOTAGES.causing("unfinished")
def it_never_sets_off():
    freeze((yield "move_to"), AgentState.MOVING)


@pytest.mark.parametrize(("fault", "sabotage"), SABOTAGES)
def test_the_referee_notices(fault, sabotage, monkeypatch):
    monkeypatch.setattr(playing, "FINISH_SECONDS", 5)
    steps = sabotage()
    order = next(steps)
    honest, spoilt = game_with(order), game_with(order)
    honest.finish()
    assert not honest.faults
    with contextlib.suppress(StopIteration):
        steps.send(spoilt)
    spoilt.finish()
    assert fault in spoilt.faults


def test_every_fault_has_a_sabotage():
    assert SABOTAGES.faults == FAULTS.keys()


def test_a_fleer_against_a_wall_is_cornered():
    game = game_with("flee", start="C")
    game.finish()
    assert not game.faults
    assert game.agent.state is AgentState.ARRIVED
    assert game.player.center_x - game.body.center_x < playing.SAFE_DISTANCE


def test_a_trip_that_ends_in_the_wrong_place_is_a_false_arrival():
    level = drawn(LEVEL)
    play = Play(level)
    play.agent = Liar(play.agent, state=AgentState.ARRIVED)
    play.trip(level.marks["A"])
    assert play.faults.keys() == {"false arrival"}
