"""The tile-locked referee passes an honest scene, and notices each way of spoiling it.

Each sabotage is a generator. It yields a scene, and is then sent a game of that scene to spoil.
"""

import contextlib
import math

import numpy as np
import pytest

from navmesh_grid import AgentState
from tests.agents.tile_scenes import FAULTS, Game, play
from tests.agents.tile_scenes.scenes import Role, Scene
from tests.sabotage import Sabotages, after_each_update, hold, lie
from tests.search.reference import Reference, make_grid

PICTURE = """
..........
..........
..........
..........
..........
#######...
..........
"""
MAP = PICTURE.split()
SPEED = 4
SABOTAGES = Sabotages()


def scene_of(*roles, target=None, pushes=(), saves_at=math.inf):
    costs = np.array([[math.inf if letter == "#" else 1 for letter in row] for row in MAP])
    rules = {1: Reference(costs, "never")}
    grid = make_grid(costs)
    return Scene(0, "drawn", grid, "never", rules, list(roles), target, 20, pushes, saves_at)


def role(start, order="idle", goal=None, stops=()):
    return Role(start, 1, SPEED, order, goal or start, stops=list(stops))


def walker(start=(0, 1), goal=(8, 1)):
    return role(start, "move_to", goal)


def put(game, index, cell, shift=0):
    """Have an agent claim a cell, with its body `shift` to the right of that cell's centre."""
    x, y = game.center(cell)
    game.crowd.update = lambda delta_time: None
    hold(game, game.agents[index].body, (x + shift, y))
    lie(game, index, cell=cell)


def send(game, index, cell, state):
    """Have an agent walk to some other cell, and give that state all the while."""
    game.agents[index].move_to(game.center(cell))
    lie(game, index, state=state)


@SABOTAGES.causing("wall")
def one_stands_in_a_wall():
    put((yield scene_of(role((1, 4)))), 0, (1, 5))


@SABOTAGES.causing("shared cell")
def two_claim_one_cell():
    put((yield scene_of(role((1, 1)), role((2, 1)))), 0, (2, 1))


@SABOTAGES.causing("shared cell")
def one_is_on_a_cell_that_another_is_still_leaving():
    put((yield scene_of(role((1, 1)), role((2, 1)))), 0, (1, 1), shift=0.1)


@SABOTAGES.causing("too near")
def two_are_half_a_cell_apart():
    put((yield scene_of(role((1, 1)), role((2, 1)))), 0, (1, 1), shift=0.5)


@SABOTAGES.causing("off the lanes")
def one_cuts_a_corner():
    game = yield scene_of(role((1, 1)))
    x, y = game.center((1, 1))
    game.crowd.update = lambda delta_time: None
    hold(game, game.agents[0].body, (x + 0.3, y + 0.1))


@SABOTAGES.causing("speed")
def one_walks_too_fast_long_after_a_knock_back():
    game = yield scene_of(walker(), pushes=[(0, 0, (0, -1))])
    while game.referee.time < 1:
        game.frame()
    game.agents[0].speed = 1.01 * SPEED


@SABOTAGES.causing("false arrival")
def one_stops_a_cell_short():
    game = yield scene_of(walker())
    game.agents[0].move_to(game.center((7, 1)))


@SABOTAGES.causing("false arrival")
def a_fleer_stays_next_to_its_threat_in_the_open():
    send((yield scene_of(role((4, 2), "flee"), target=(3, 2))), 0, (4, 2), AgentState.ARRIVED)


@SABOTAGES.causing("false arrival")
def a_chaser_stops_at_a_corner_of_its_target():
    send((yield scene_of(role((2, 1), "chase"), target=(3, 2))), 0, (2, 1), AgentState.ARRIVED)


@SABOTAGES.causing("false arrival")
def a_companion_stays_two_tiles_behind():
    send((yield scene_of(role((0, 2), "follow"), target=(3, 2))), 0, (0, 2), AgentState.ARRIVED)


@SABOTAGES.causing("false arrival")
def a_wanderer_strays_from_home():
    game = yield scene_of(role((0, 0), "wander"), walker((0, 6), (0, 4)))
    game.agents[0].wander(center=game.center((8, 1)), radius=1, seed=1)


@SABOTAGES.causing("skipped stop")
def a_patrol_goes_straight_to_its_last_stop():
    game = yield scene_of(role((0, 1), "patrol", (8, 1), stops=[(4, 4)]))
    game.agents[0].move_to(game.center((8, 1)))


@SABOTAGES.causing("false idle")
def one_drops_its_order():
    game = yield scene_of(walker())
    game.agents[0].stop()


@SABOTAGES.causing("false no path")
def one_says_that_there_is_no_way():
    lie((yield scene_of(walker())), state=AgentState.NO_PATH)


@SABOTAGES.causing("false stuck")
def one_is_stuck_as_it_sets_off():
    lie((yield scene_of(walker())), state=AgentState.STUCK)


@SABOTAGES.causing("restore")
def a_save_has_the_wrong_cell():
    game = yield scene_of(walker(), saves_at=1)
    saved = game.crowd.save()
    game.crowd.save = lambda: saved


@SABOTAGES.causing("unfinished")
def one_never_sets_off():
    game = yield scene_of(walker())
    game.agents[0].speed = 0


@SABOTAGES.causing("unfinished")
def an_idle_one_leaves_home_long_after_a_knock_back():
    game = yield scene_of(role((1, 1)), pushes=[(0, 0, (1, 0))])
    while game.referee.time < 1:
        game.frame()
    send(game, 0, (8, 3), AgentState.IDLE)
    while game.referee.time < 4:
        game.frame()


@SABOTAGES.causing("free place")
def a_chaser_queues_while_three_sides_are_free():
    game = yield scene_of(role((0, 2), "chase"), role((3, 2), "chase"), target=(5, 2))
    send(game, 0, (3, 2), AgentState.MOVING)


@SABOTAGES.causing("free place")
def one_of_a_group_stops_farther_off_than_it_need():
    game = yield scene_of(*(role(start, "gather", (5, 2)) for start in [(5, 0), (4, 2), (5, 2)]))
    send(game, 0, (3, 2), AgentState.ARRIVED)
    send(game, 1, (4, 2), AgentState.ARRIVED)


@SABOTAGES.causing("jitter")
def a_wanderer_strolls_on_after_it_is_stopped():
    game = yield scene_of(role((3, 2), "wander"))
    after_each_update(game, lambda: game.agents[0].wander(pause=0, seed=1))
    lie(game, stop=lambda: None)


@pytest.mark.parametrize(("fault", "sabotage"), SABOTAGES)
def test_the_referee_notices(fault, sabotage):
    steps = sabotage()
    scene = next(steps)
    assert not play(scene)
    game = Game(scene)
    with contextlib.suppress(StopIteration):
        steps.send(game)
    assert fault in game.play()


def test_every_fault_has_a_sabotage():
    assert SABOTAGES.faults == FAULTS.keys()


def test_a_fleer_in_a_dead_end_is_cornered():
    game = Game(scene_of(role((1, 6), "flee"), target=(2, 6)))
    assert not game.play()
    assert (game.agents[0].cell, game.agents[0].state) == ((0, 6), AgentState.ARRIVED)
