"""Shares work among the processor's cores, in a way that Ctrl+C cannot break.

The pools, events and conditions of Python's library are written in Python, and so is the start of a
`threading.Thread`. Ctrl+C can stop any of them halfway and leave a lock in the wrong state. This
module uses only bare threads and bare locks, which are written in C, and takes each lock by `with`.
"""

from __future__ import annotations

import _thread
from collections.abc import Iterator
from contextlib import suppress

Work = Iterator[None]
"""Yields after each slice."""


class _Share:
    """One piece of work, which is done by whichever thread comes to it first."""

    def __init__(self, work: Work) -> None:
        self._work, self._busy = work, _thread.allocate_lock()
        self._errors: list[BaseException] = []
        self.is_cancelled = False

    def start(self) -> None:
        with suppress(RuntimeError):  # Python has no thread to give, so `finish` will do the work.
            _thread.start_new_thread(self._work_beside, ())

    def finish(self) -> None:
        """Wait for the other thread, or do the work if that thread has not begun."""
        with self._busy:
            if self._errors:
                raise self._errors.pop()
            self._run()

    def wait(self) -> None:
        with self._busy:
            pass

    def _work_beside(self) -> None:
        with self._busy:
            try:
                self._run()
            except BaseException as error:
                self._errors.append(error)

    def _run(self) -> None:
        if not self.is_cancelled:
            for _ in self._work:
                if self.is_cancelled:
                    break


def finish_together(*works: Work) -> None:
    """Finish the first piece of work on this thread, and each of the others on a thread of its own.

    No piece may wait for another, since the pieces run in turn where Python has no threads. An
    exception in any piece is raised here, after every other piece has ended or stopped at a yield.
    """
    shares = [_Share(work) for work in works]
    try:
        for share in shares[1:]:
            share.start()
        for share in shares:
            share.finish()
    except BaseException:
        for share in shares:
            share.is_cancelled = True
        for share in shares:
            share.wait()
        raise
