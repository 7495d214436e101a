"""A re-entrant lock that costs next to nothing while only one thread wants it.

Taking a `threading.RLock` is a quarter of a short query. Compiled code keeps the GIL until it calls
Python, so there it is enough to count how deep the owner is, and how many wait. Plain Python may
lose the GIL anywhere, so it must not use this lock.
"""

from __future__ import annotations

import threading

from navmesh_grid.kernels.inlined import threads

FOREVER = -1.0  # As a timeout.


class QuickLock:
    """The *gate* is a real lock. The first thread to wait shuts it, and the owner reopens it."""

    def __init__(self) -> None:
        self._gate, self._is_shut = threading.Lock(), False
        self._owner = self._depth = self._waiting = 0

    def take_if_free(self) -> bool:
        """Acquire it without ``with``, which costs more than the lock does."""
        if self._depth or self._waiting:
            return False
        self._owner, self._depth = threads.current(), 1
        return True

    def acquire(self, timeout: float = FOREVER) -> bool:
        """Return whether it was taken within some seconds."""
        is_free = not (self._depth or self._waiting)
        if is_free or (self._depth and self._owner == threads.current()) or self._wait(timeout):
            self._owner = threads.current()
            self._depth += 1
            return True
        return False

    def release(self) -> None:
        self._depth -= 1
        if self._is_shut and not self._depth:
            self._is_shut = False
            self._gate.release()

    def _wait(self, timeout: float) -> bool:
        if not (self._is_shut or self._waiting):
            self._is_shut = self._gate.acquire()  # It is open, so this keeps the GIL.
        self._waiting += 1
        try:
            is_taken = self._gate.acquire(True, timeout)
        finally:
            self._waiting -= 1
        self._is_shut |= is_taken
        return is_taken

    def __enter__(self) -> None:
        self.acquire()

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.release()
