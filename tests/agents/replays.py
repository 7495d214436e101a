"""Plays whole deterministic scenes, and prints a digest of every frame of each.

It takes the state machine's sequences on its standard input, pickled.
"""

import hashlib
import pickle
import sys

import navmesh_grid
import tests.conftest  # noqa: F401 (Arcade is to run with no screen.)
from navmesh_grid import Crowd
from tests.agents import random_scenes, tile_scenes
from tests.agents.call_sequences import machine
from tests.agents.stage import Stage

CORRIDOR = "#####.#####/" * 3 + "..........."


def swap_in_a_corridor(tile_locked):
    """Three meet three in a corridor with one side passage, which takes joint plans to clear."""
    crowd = Crowd(deterministic=True, tile_locked=tile_locked)
    stage = Stage(CORRIDOR, crowd=crowd)
    for x in (0, 1, 2, 8, 9, 10):
        stage.add(stage.at(x, 3), radius=0.45).move_to(stage.at(10 - x, 3))
    for _ in stage.frames(90):
        if all(agent.state == "arrived" for agent in crowd):
            return
    raise AssertionError("the jam was not cleared")


def scenes(sequences):
    """Yield each scene's name, a function that plays it, and that function's arguments."""
    yield "corridor", swap_in_a_corridor, [False]
    yield "corridor on tiles", swap_in_a_corridor, [True]
    for kind, seeds in {"maze": (0, 1), "pack": (1,), "crowd": (1,), "genre": range(4)}.items():
        for seed in seeds:
            yield f"{kind} {seed}", random_scenes.play, [random_scenes.KINDS[kind](seed)]
    for seed in range(4):
        yield f"tiles {seed}", tile_scenes.play, [tile_scenes.make_scene(seed)]
    for number, (setup, calls) in enumerate(sequences):
        yield f"{setup.mode} {number}", machine.play, [setup, calls]


def main():
    update, frames = Crowd.update, []

    def record(crowd, seconds):
        update(crowd, seconds)
        frames.append([(*map(float, agent.body.position), agent.state) for agent in crowd])

    Crowd.update = record
    print(navmesh_grid.COMPILED)
    for name, play, arguments in scenes(pickle.load(sys.stdin.buffer)):
        frames.clear()
        play(*arguments)
        digest = hashlib.sha256(repr(frames).replace("-0.0,", "0.0,").encode()).hexdigest()
        print(f"{name}: {len(frames)} frames, {digest}", flush=True)


if __name__ == "__main__":
    main()
