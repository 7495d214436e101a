"""Ctrl+C that arrives while a kernel calls Python is not lost."""

import itertools
import sys
import traceback
from functools import partial
from types import SimpleNamespace

import pytest

from navmesh_grid import AgentState, Crowd, Navigator, load_tiled
from navmesh_grid.kernels.core import buffers
from tests.tiled.maps import box, objects, tmx

GOAL = (104, 104)


def play(crowd, body, nav):
    if not len(crowd):
        crowd.add(body, nav, speed=100, radius=5)
    (agent,) = crowd
    agent.move_to(GOAL)
    for _ in range(180):
        crowd.update(1 / 60)
    return agent


def interrupt_growth(action, nth):
    """Press Ctrl+C as a buffer grows for the nth time. Return the functions that it came out of."""
    count = 0

    def on_call(frame, event, argument):
        nonlocal count
        count += frame.f_code is buffers.grown.__code__
        if count == nth and frame.f_code is buffers.grown.__code__:
            raise KeyboardInterrupt

    before = sys.gettrace()
    sys.settrace(on_call)
    try:
        action()
    except KeyboardInterrupt as error:
        return {entry.name for entry in traceback.extract_tb(error.__traceback__)}
    finally:
        sys.settrace(before)
    assert count < nth, "the KeyboardInterrupt was swallowed"
    return set()


def test_ctrl_c_while_any_buffer_grows_reaches_the_game_and_the_agent_carries_on(tmp_path):
    # There are so many posts in one cell that the list of nearby walls has to grow.
    posts = [box(49 + 2 * x, 49 + 2 * y, 1, 1, rotation=20) for x in range(7) for y in range(7)]
    (tmp_path / "posts.tmx").write_text(tmx(objects("Posts", *posts), size=(7, 7)))
    grid, interrupted = load_tiled(tmp_path / "posts.tmx", walls=["Posts"]), set()
    for nth in itertools.count(1):
        body = SimpleNamespace(position=(8, 8))
        game = partial(play, Crowd(deterministic=True), body, Navigator(grid))
        functions = interrupt_growth(game, nth)
        if not functions:
            break
        interrupted |= {name.rpartition(".")[2] for name in functions}
        assert game().state is AgentState.ARRIVED
        assert body.position == pytest.approx(GOAL)
    assert "_gather_pieces" in interrupted
