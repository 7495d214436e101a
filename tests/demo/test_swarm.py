import math

import pytest

from demo_game.rules.swarm import Swarm
from navmesh_grid import COMPILED, Crowd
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


@pytest.mark.skipif(not COMPILED, reason="takes many minutes uncompiled")
@pytest.mark.slow
def test_a_flock_that_shuns_crowding_uses_the_outer_bridges_more():
    def on_outer_bridges(spreads):
        game, seen = Swarm(), set()
        game.spreads, game.crowd = spreads, Crowd(deterministic=True)
        play(game, 10, rate=16)  # The first wave sets out before there is any crowd.
        for _ in range(12):
            play(game, 0.5, rate=16)
            cells = ((sheep, game.grid.cell_at(sheep.position)) for sheep in game.flock)
            seen |= {sheep for sheep, (x, y) in cells if 43 <= x <= 47 and not 16 < y < 50}
        return len(seen)

    assert on_outer_bridges(True) > 2 * on_outer_bridges(False)
