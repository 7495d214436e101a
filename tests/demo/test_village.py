import math

import pytest

from demo_game.rules.game import Body, Outcome
from demo_game.rules.guard import Mode
from demo_game.rules.village import Village
from tests.demo.playing import play


@pytest.fixture
def game():
    return Village()


def guard_of(game, route):
    return next(guard for guard in game.guards if guard.route.name == route)


def put_player(game, cell):
    game.player.position = game.grid.center_of(cell)


def steal(head_start):
    game = Village()
    play(game, head_start)
    game.autopilot = True
    play(game, 150, lambda: game.outcome is not Outcome.PLAYING)
    return game


@pytest.mark.slow
def test_a_careful_thief_wins_from_most_starts():
    """It wins about five games in six. Which ones it loses depends on every pixel."""
    won = [game for game in map(steal, range(8)) if game.outcome is Outcome.WON]
    assert len(won) > 4
    for game in won:
        assert not game.gems
        assert math.dist(game.player.position, game.jetty) < 32


def test_loitering_in_the_market_loses_and_the_guards_close_in(game):
    game.walk_to(game.grid.center_of((21, 19)))
    assert play(game, 60, lambda: game.outcome is Outcome.LOST)
    assert Mode.CHASE in [guard.mode for guard in game.guards]
    assert play(game, 40, lambda: all(g.agent.state == "arrived" for g in game.guards))
    assert all(math.dist(g.body.position, game.player.position) < 32 for g in game.guards)


def test_the_jetty_is_no_way_out_without_the_gems(game):
    game.player.position = game.jetty
    play(game, 1)
    assert game.outcome is Outcome.PLAYING


def test_a_guard_sees_ahead_but_not_behind_nor_through_a_hedge(game):
    guard = guard_of(game, "garden patrol")  # At (29, 21), facing east.
    assert guard.sees(Body(game.grid.center_of((33, 21))))
    assert not guard.sees(Body(game.grid.center_of((36, 21))))
    assert not guard.sees(Body(game.grid.center_of((29, 24))))
    guard.body.angle = 45
    assert not guard.sees(Body(game.grid.center_of((32, 24))))


def test_a_guard_chases_then_searches_then_resumes_his_round(game):
    guard = guard_of(game, "garden patrol")

    def is_at(cell):
        return lambda: game.grid.cell_at(guard.body.position) == cell

    assert play(game, 30, is_at((37, 22)))  # Past his second corner.
    put_player(game, (37, 26))
    assert play(game, 2, lambda: guard.mode is Mode.CHASE)
    put_player(game, (3, 20))
    assert play(game, 2, lambda: guard.mode is Mode.SEARCH)
    assert play(game, 10, lambda: guard.mode is Mode.PATROL)
    assert play(game, 4, is_at((37, 27)))


def test_a_guard_who_sees_the_thief_calls_those_in_earshot(game):
    put_player(game, (23, 19))
    assert play(game, 2, lambda: guard_of(game, "market patrol").mode is Mode.CHASE)
    assert guard_of(game, "bridge patrol").mode is Mode.CHASE
    assert guard_of(game, "keep patrol").mode is Mode.PATROL


def test_a_villager_runs_away_and_calms_down(game):
    villager = game.villagers[0]
    x, y = villager.body.position
    game.player.position = x - 32, y
    assert play(game, 1, lambda: villager.fleeing)
    assert play(game, 10, lambda: not villager.fleeing)
    assert math.dist(villager.body.position, game.player.position) > 5 * 32


def test_a_gate_blocks_while_shut_and_waits_for_whoever_is_in_it(game):
    gate, gateway = game.gates[0], (25, 4)
    put_player(game, gateway)
    assert not play(game, 2.5, lambda: gate.shut)
    put_player(game, (3, 20))
    assert play(game, 5, lambda: gate.shut)
    assert game.grid.cost_at(gateway) == math.inf
    assert play(game, 5, lambda: not gate.shut)
    assert game.grid.cost_at(gateway) == 0.5


def test_a_guard_opens_a_gate_that_is_in_his_way(game):
    gate, guard = game.gates[0], game.guards[0].agent
    assert play(game, 5, lambda: gate.shut)
    game.crowd.place(guard, game.grid.center_of((23, 4)))
    guard.move_to(game.grid.center_of((27, 4)))
    assert play(game, 2, lambda: not gate.shut)
    assert play(game, 4, lambda: guard.cell == (27, 4))


def cross_the_footbridge(game):
    put_player(game, (10, 17))
    game.walk_to(game.grid.center_of((14, 17)))
    assert play(game, 5, lambda: game.walker.state == "arrived")
    game.drop_crate()


def test_a_guard_breaks_a_crate_on_the_footbridge(game):
    cross_the_footbridge(game)
    assert list(game.crates.dropped) == [(13, 17)] and game.crates.carried == 2
    put_player(game, (3, 20))
    game.walker.stop()
    guard = game.guards[0].agent
    game.crowd.place(guard, game.grid.center_of((15, 17)))
    guard.move_to(game.grid.center_of((11, 17)))
    play(game, 1.5)
    assert guard.why.reason == "waiting_at_obstacle" and game.crates.dropped
    assert play(game, 4, lambda: guard.cell == (11, 17)) and not game.crates.dropped


def test_the_thief_can_break_his_own_crate_and_has_only_three(game):
    cross_the_footbridge(game)
    game.walk_to(game.grid.center_of((10, 17)))
    assert play(game, 4, lambda: game.walker.state == "arrived") and not game.crates.dropped
    for x in (8, 6, 4):
        game.drop_crate()
        game.walk_to(game.grid.center_of((x, 19)))
        play(game, 1.5)
    assert len(game.crates.dropped) == 2 and game.crates.carried == 0


def test_the_cart_takes_the_wide_bridge_and_the_boat_keeps_to_the_water(game):
    trails = {name: set() for name in game.vehicles}

    def cart_is_at_market():
        for name, agent in game.vehicles.items():
            trails[name].add(game.grid.cell_at(agent.position))
        return game.grid.terrain_at(game.grid.cell_at(game.vehicles["cart"].position)) == "paving"

    assert play(game, 60, cart_is_at_market, rate=15)
    assert {y for x, y in trails["cart"] if game.grid.terrain_at((x, y)) == "bridge"} <= {4, 5}
    assert set(map(game.grid.terrain_at, trails["boat"])) == {"water", "bridge"}


def test_steering_slides_along_a_wall(game):
    put_player(game, (2, 19))  # Below the barn.
    play(game, 0.3, lambda: game.steer(1, 1))
    x, y = game.grid.cell_at(game.player.position)
    assert x > 2
    assert y == 19
