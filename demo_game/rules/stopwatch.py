"""Where a frame's time goes."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

FRAMES_AVERAGED = 10


class Stopwatch:
    """Averages over a few frames, so that the figures can be read.

    Attributes:
        parts: Each part's seconds a frame.
    """

    def __init__(self) -> None:
        self.parts: dict[str, float] = {}
        self._totals: dict[str, float] = defaultdict(float)
        self._frames = 0

    @contextmanager
    def timing(self, part: str) -> Iterator[None]:
        began = time.perf_counter()
        yield
        self._totals[part] += time.perf_counter() - began

    def end_frame(self) -> None:
        self._frames += 1
        if self._frames == FRAMES_AVERAGED or not self.parts:
            self.parts = {part: total / self._frames for part, total in self._totals.items()}
            self._totals.clear()
            self._frames = 0
