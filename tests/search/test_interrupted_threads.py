"""Ctrl+C in a call that uses locks or threads reaches the game, and leaves no lock taken."""

import _thread
import itertools
import math
import threading

import numpy as np
import pytest

from navmesh_grid import COMPILED, NavGrid, Navigator
from navmesh_grid.search.cores import finish_together
from tests.interrupting import interrupt_anywhere
from tests.search.reference import Reference, random_costs

SIDE, MOST = (8, 1500) if COMPILED else (4, 20)
START, GOAL = (0, 0), (SIDE - 1, SIDE - 1)
COSTS = random_costs(np.random.default_rng(1), SIDE, SIDE, [1, 3], walls=0, patch=2)
PAIRS = [((0, y), (SIDE - 1, other)) for y in range(2) for other in range(4)]
PATIENCE = 20  # Seconds after which a thread that has not answered is taken to be blocked for good.

CALLS = {
    "prepare": Navigator.prepare,
    "find_paths": lambda nav: nav.find_paths(PAIRS),
    "update": lambda nav: nav.update(math.inf),
}


@pytest.fixture(autouse=True)
def every_batch_uses_threads(mocker):
    mocker.patch("os.cpu_count", return_value=3)
    mocker.patch.multiple(
        "navmesh_grid.queries.bulk.batch",
        COMPILED=True,
        _LONG_SEARCH=0,
        _LONG_BATCH=0,
        _NODES_PER_EXPANSION=SIDE * SIDE,
    )


def from_another_thread(question):
    answers = []
    thread = threading.Thread(target=lambda: answers.append(question()), daemon=True)
    thread.start()
    thread.join(PATIENCE)
    assert answers, "a lock is still taken"
    return answers[0]


def new_navigator():
    nav = Navigator(NavGrid(COSTS))
    nav.request_path(START, (1, 1))
    return nav


def check_after_interrupt(call, moment):
    nav = new_navigator()
    interrupt_anywhere(lambda: call(nav), moment)
    path = from_another_thread(lambda: nav.find_path(START, GOAL))
    Reference(COSTS).check(path, START, GOAL)


@pytest.mark.parametrize("name", CALLS)
def test_ctrl_c_comes_out_as_itself_and_another_thread_can_carry_on(name):
    CALLS[name](new_navigator())  # The first call imports modules.
    nav = new_navigator()
    total = interrupt_anywhere(lambda: CALLS[name](nav), 0)
    # The navigator's lock is taken in the first few moments, and released in the last few.
    ends = [*range(1, 30), *range(total - 10, total + 1)]
    for moment in {*ends, *range(1, total, -(-total // MOST))}:
        check_after_interrupt(CALLS[name], moment)


@pytest.mark.parametrize("name", ["prepare", "find_paths"])
def test_where_python_has_no_threads_the_work_is_done_in_turn(name, mocker):
    nav = new_navigator()
    refusal = mocker.patch.object(_thread, "start_new_thread", side_effect=RuntimeError)
    CALLS[name](nav)
    assert refusal.called
    for pair in PAIRS:
        Reference(COSTS).check(nav.find_path(*pair), *pair)


def test_pieces_of_work_run_at_the_same_time():
    meeting, threads = threading.Barrier(3), set()

    def meet():
        meeting.wait(PATIENCE)
        threads.add(threading.get_ident())
        yield

    finish_together(meet(), meet(), meet())
    assert len(threads) == 3


def test_an_error_on_another_thread_is_raised_in_the_caller():
    has_begun = threading.Event()

    def wait():
        assert has_begun.wait(PATIENCE)
        yield

    def fail():
        has_begun.set()
        yield
        raise MemoryError

    with pytest.raises(MemoryError):
        finish_together(wait(), fail())


def test_ctrl_c_stops_endless_work_on_another_thread_before_it_comes_out():
    has_begun, slices = threading.Event(), []

    def be_interrupted():
        assert has_begun.wait(PATIENCE)
        yield
        raise KeyboardInterrupt

    def go_on_for_ever():
        for number in itertools.count():
            has_begun.set()
            slices.append(number)
            yield

    endless = go_on_for_ever()
    with pytest.raises(KeyboardInterrupt):
        finish_together(be_interrupted(), endless)
    done = len(slices)
    next(endless)  # This would raise if the other thread were still inside the generator.
    assert len(slices) == done + 1
