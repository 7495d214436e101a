import math

from demo_game.rules.swarm import Swarm
from navmesh_grid import COMPILED
from tests.demo.playing import play


def test_the_flock_is_as_large_as_the_build_can_move():
    game = Swarm()
    play(game, 0.1)
    assert len(game.flock) == (2000 if COMPILED else 60)
    assert ("uncompiled" in game.summary()) != COMPILED
    assert game.stopwatch.parts["crowd"] > 0


def test_a_wall_stops_the_flock_until_a_gap_is_made():
    game = Swarm(size=40)
    top, middle, bottom = (game.grid.center_of((52, y)) for y in (0, 25, 65))
    play(game, 1)
    game.build(top, bottom)
    play(game, 16, rate=15)
    assert game.arrived == 0
    assert all(sheep.position[0] < top[0] for sheep in game.flock)
    game.demolish(middle, middle)
    assert play(game, 40, lambda: game.arrived >= 40, rate=15)
    game.clear()
    assert game.grid.cost_at((52, 10)) < math.inf
