"""Our step equals that of Arcade's engine, tick for tick."""

import os
import random

import arcade
import pytest

from navmesh_grid import COMPILED
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.body import PlatformBody
from navmesh_grid.strict import internals
from tests.platforms import levels

pytestmark = pytest.mark.skipif(
    not arcade.__version__.startswith("3."), reason="our step is that of Arcade 3"
)

LONG = os.environ.get("HYPOTHESIS_PROFILE") == "long"
TICKS = 2500 if LONG else 400 if COMPILED else 100
NAMES = [
    "level_1",
    "map2_level_1",
    "map_with_ladders",
    "pymunk_test_map",
    "0",
    "1",
    "2",
    "3",
    "9",
    "18",
    "27",
]


@pytest.mark.parametrize("physics", levels.PHYSICS, ids=lambda each: f"gravity {each.gravity}")
@pytest.mark.parametrize("name", NAMES)
def test_a_tick_is_the_engines(name, physics):
    level, chance = levels.named(name), random.Random(f"{name} {physics}")
    level.physics = physics
    graph, hero = internals(level.navigator()).ask(lambda graph: graph), level.hero()
    engine, body = level.engine(hero), PlatformBody(graph.level)
    landmarks = [*level.walls, *level.ladders, *[*level.lifts] * 10]
    landings = 0
    for tick in range(TICKS):
        if tick % 100 == 0:  # Anywhere at all, even inside a wall.
            x, y = chance.choice(landmarks).position
            hero.position, hero.change_y = (
                (x + chance.uniform(-60, 60), y + chance.uniform(20, 180)),
                0,
            )
            body.place(*hero.position, 0.0)
        if tick % 10 == 0:
            hero.change_x = physics.speed * chance.choice([-1, -1, 0, 1, 1, chance.uniform(-3, 3)])
            if chance.random() < 0.3:
                hero.change_y = body.vy = chance.choice(
                    [physics.jump, physics.speed, -physics.speed]
                )
        assert bool(body.kinds & platforms.LADDER) == engine.is_on_ladder()
        landings += bool(engine.update())
        for lift, sprite in zip(graph.level.lifts, level.lifts, strict=True):
            lift.move(*sprite.position, *sprite.velocity)
        body.step(hero.change_x)
        assert (body.x, body.y, body.vy) == (*hero.position, hero.change_y), tick
    assert landings
