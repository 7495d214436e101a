"""Random orders, knock-backs, edits and frame times, after which each state must be true."""

import math
import os
import random

import pytest

from navmesh_grid import COMPILED, AgentState
from tests.platforms import levels, reference
from tests.platforms.playing import Play

FIRST = int(os.environ.get("FIRST_SEED", 0))
COUNT = 400 if os.environ.get("HYPOTHESIS_PROFILE") == "long" else 16 if COMPILED else 1


def places_of(nav):
    return nav.ask(lambda graph: [(each.x, each.y) for each in graph.spots.all if each.kind == 1])


@pytest.mark.parametrize("seed", range(FIRST, FIRST + COUNT))
def test_states_are_true_once_the_game_settles(seed):
    level, chance = levels.generated(seed), random.Random(seed)
    play = Play(level, rate=chance.choice([20, 60, 144]))
    agent, player, places = play.agent, level.hero(), places_of(play.nav)
    engine, keys, goal = level.engine(player), [0, 0], chance.choice(places)
    play.move_lifts = lambda: reference.press(engine, *keys, level.physics)
    orders = {
        "move_to": lambda: agent.move_to(goal),
        "chase": lambda: agent.chase(player),
        "flee": lambda: agent.flee(player, safe_distance=250),
        "patrol": lambda: agent.patrol(chance.sample(places, 3)),
        "wander": lambda: agent.wander(pause=0.1),
    }
    for _ in range(12):
        keys[:] = chance.randint(-1, 1), chance.randint(0, 1)
        event = chance.choice([*orders, "push", "move", "add", "remove"])
        if event in orders:
            orders[event]()
        elif event == "push":
            agent.push((chance.uniform(-150, 150), chance.uniform(0, 100)))
        elif event == "move":
            play.body.position, player.position = chance.sample(places, 2)
        elif event == "add":
            level.walls.append(levels.tile("c", chance.randrange(18), chance.randrange(8)))
        else:
            chance.choice(level.walls).remove_from_sprite_lists()
        play.run(chance.uniform(0.3, 1.5))
    places, keys[:] = places_of(play.nav), (0, 0)
    play.body.position, player.position, goal = chance.sample(places, 3)
    player.velocity = 0, 0
    last = chance.choice(["move_to", "chase", "flee"])
    agent.stop()
    orders[last]()
    play.frame()
    play.faults.clear()  # Until now, the game may have put it anywhere.
    play.run(0.5)
    assert play.run(90, lambda: agent.state in (AgentState.ARRIVED, AgentState.NO_PATH))
    target = goal if last == "move_to" else player.position
    way, distance = (
        play.nav.find_world_path(agent.position, target),
        math.dist(agent.position, target),
    )
    if last == "flee":
        assert agent.state is AgentState.ARRIVED
    elif agent.state is AgentState.NO_PATH:
        assert way is None
    else:
        assert distance < (2 if last == "move_to" else math.hypot(64, 95) * level.physics.scale)
    assert level.lifts or not play.faults
