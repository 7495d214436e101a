"""Each example is started as a user starts it, and played through its window's events."""

import math
import random
import runpy

import pytest

from navmesh_grid import AgentState
from tests.conftest import ROOT
from tests.playing import click, play, send


@pytest.fixture
def start(opengl, mocker):
    import arcade

    def start(name):
        run = mocker.patch("arcade.run")
        runpy.run_path(str(ROOT / "examples" / f"{name}.py"), run_name="__main__")
        run.assert_called_once()
        return arcade.get_window(), arcade.get_window().current_view

    yield start
    arcade.close_window()


def test_every_example_is_listed_in_the_manual_and_has_a_test():
    index = (ROOT / "docs" / "index.md").read_text("utf-8")
    for example in (ROOT / "examples").glob("*.py"):
        assert f"`{example.name}`" in index
        assert any(name.startswith(f"test_{example.stem}_") for name in globals())


def test_guards_walk_their_routes_and_catch_a_player_in_sight(start):
    window, game = start("guards")
    player = game.player
    assert all(game.nav.find_world_path(player.position, c.position) for c in game.scene["Coins"])
    bee = next(iter(game.crowd))
    assert play(window, 10, until=lambda: bee.position == game.nav.grid.center_of((18, 6)))
    assert not any(each.target for each in game.crowd)
    send(window, "on_mouse_motion", *bee.position, 0, 0)
    assert play(window, 0.1, until=lambda: "pausing" in game.text.text)

    player.position = game.nav.grid.center_of((23, 6))
    assert play(window, 1, until=lambda: bee.target is player)
    assert play(window, 3, until=lambda: game.player is not player)


def test_horde_spawns_out_of_sight_smashes_crates_and_falls_to_a_blast(start):
    import arcade

    random.seed(1)
    window, game = start("horde")
    player, crates = game.player, len(game.crates)
    play(window, 0.05)
    assert not any(game.nav.world_line_of_sight(player.position, a.position) for a in game.crowd)
    assert play(window, 3, until=lambda: len(game.crowd) == 1000)
    assert len({agent.radius for agent in game.crowd}) == 3
    assert play(window, 10, until=lambda: game.health < 100 and len(game.crates) < crates)
    send(window, "on_key_press", arcade.key.SPACE, 0)
    assert game.kills > 0 and not game.crowd.near(player.position, 129)


def test_tanks_arrive_and_the_big_one_goes_round_the_trees(start):
    import arcade

    window, game = start("tanks")
    *small, big = game.crowd
    goal = big.nav.grid.center_of((14, 2))
    click(window, goal)
    send(window, "on_key_press", arcade.key.SPACE, 0)
    play(window, 0.2)
    assert all((11, 3) in tank.path.cells for tank in small)
    assert (11, 11) in big.path.cells
    assert play(window, 30, until=lambda: all(t.state == AgentState.ARRIVED for t in game.crowd))
    assert all(math.dist(tank.body.position, goal) < 120 for tank in game.crowd)


def test_maze_builder_leaves_one_gap_and_the_slimes_use_it(start):
    window, game = start("maze_builder")
    play(window, 1)
    for y in range(game.grid.height):
        click(window, game.grid.center_of((10, y)))
    assert set(game.crates) == {(10, y) for y in range(10)}
    slime = next(iter(game.crowd)).body
    assert play(window, 10, until=lambda: game.grid.cell_at(slime.position) == (10, 10))
    assert slime.health < 8
    assert play(window, 15, until=lambda: game.escaped == 3)
    assert slime not in game.crowd


def test_companion_lets_the_player_out_of_a_dead_end_and_fetches_the_key(start):
    import arcade

    window, game = start("companion")

    def walk(key, until):
        send(window, "on_key_press", key, 0)
        assert play(window, 8, until=lambda: until(game.player))
        send(window, "on_key_release", key, 0)

    walk(arcade.key.LEFT, lambda player: player.center_x < 162)
    walk(arcade.key.DOWN, lambda player: player.center_y < 110)
    play(window, 2)
    assert game.grid.cell_at(game.robot.position) in [(2, 5), (2, 6)]
    walk(arcade.key.UP, lambda player: player.center_y > 440)

    send(window, "on_key_press", arcade.key.F5, 0)
    saved = [agent.body.position for agent in game.crowd]
    zombie = game.zombies[1]
    game.player.position = game.grid.center_of((5, 6))
    assert play(window, 20, until=lambda: not game.key.visible)
    assert play(window, 20, until=lambda: zombie in game.interrupted and zombie.state == "arrived")
    send(window, "on_key_press", arcade.key.SPACE, 0)
    assert play(window, 0.25, until=lambda: math.dist(zombie.position, game.player.position) > 90)
    send(window, "on_key_press", arcade.key.F9, 0)
    assert [agent.body.position for agent in game.crowd] == saved and game.key.visible


def test_turn_based_zombies_catch_a_player_who_dawdles(start):
    window, game = start("turn_based")
    corner = game.grid.center_of((0, 4))
    assert (0, 4) in game.in_view and not any(zombie.visible for zombie in game.zombies)
    send(window, "on_mouse_motion", *corner, 0, 0)
    for _ in range(6):
        assert play(window, 3, until=lambda: game.in_range)
        click(window, corner)
    assert play(window, 3, until=lambda: game.text.text == "Caught!")
    assert game.player.position == game.zombies[0].position == corner


def test_villagers_keep_their_round_and_the_player_takes_a_door(start):
    import arcade

    window, game = start("villagers")

    def all_are_at(period):
        return all((each.map, each.cell) == day[period] for each, day in game.villagers.items())

    def walk(key, until):
        send(window, "on_key_press", key, 0)
        assert play(window, 3, until=until)
        send(window, "on_key_release", key, 0)

    for period in range(3):
        assert play(window, 13, until=lambda period=period: all_are_at(period))
        game.seconds = 12 * (period + 1) % 35
    game.seconds = 24
    walk(arcade.key.DOWN, lambda: game.player.cell == (7, 4))
    walk(arcade.key.RIGHT, lambda: game.player.cell == (11, 4))
    walk(arcade.key.UP, lambda: game.player.map == "shop")
    assert list(game.people["shop"]) == [game.player.body]
    assert len(game.people["house"]) == 3


def test_platformer_robot_comes_down_for_a_player_who_stands_still(start):
    import arcade

    window, game = start("platformer")
    player, actions = game.player, set()
    send(window, "on_key_press", arcade.key.SPACE, 0)
    assert play(
        window, 20, until=lambda: actions.add(game.robot.action) or game.player is not player
    )
    assert {"walk", "fall"} <= actions
    game.robot.stop()
    assert play(window, 5, until=lambda: game.zombie.position == (1000, 704))
    game.player.position = (1000, 820)
    assert play(window, 1, until=lambda: game.zombie.position[0] < 900)
