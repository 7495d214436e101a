"""The lock that a compiled navigator takes."""

import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from navmesh_grid import COMPILED
from navmesh_grid.queries.lock import QuickLock

pytestmark = pytest.mark.skipif(not COMPILED, reason="plain Python uses threading.RLock")


def can_be_taken(lock):
    """Tell whether another thread gets it at once."""

    def attempt():
        return lock.acquire(timeout=0) and lock.release() is None

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(attempt).result()


def test_it_is_held_until_its_owner_has_left_as_often_as_it_came():
    lock = QuickLock()
    for _ in range(2):
        with lock:
            with lock:
                assert not can_be_taken(lock)
            assert not can_be_taken(lock)
        assert can_be_taken(lock)


def test_only_one_thread_is_ever_inside_whoever_gives_up_waiting():
    lock, inside, seen, start = QuickLock(), [], [], threading.Barrier(6)

    def work(timeout):
        start.wait()
        for number in range(400):
            if lock.acquire(timeout):
                inside.append(None)
                if number % 3:
                    time.sleep(0)
                with lock:
                    seen.append(len(inside))
                inside.pop()
                lock.release()

    before = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(6) as pool:
            list(pool.map(work, [-1, -1, -1, 0, 1e-5, 1e-4]))
    finally:
        sys.setswitchinterval(before)
    assert len(seen) >= 1200 and set(seen) == {1}
    assert can_be_taken(lock)
