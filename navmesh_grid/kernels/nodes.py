"""What a search knows of each cell, in one 16-byte record so that a visit is one cache miss.

The record is a float score, a *trail* word and an *origin* word. The trail is, from its low bits:

    4 bits   the arrival direction, or 8 for a seed or a hop
    1 bit    waiting in the queue
    1 bit    was expanded
    7 bits   how many steps in that direction lead back to the parent
    18 bits  the stamp of the search that wrote it, so nothing is cleared between searches

For arrival 8 the origin is the cell hopped from, or -1 for a seed. Otherwise it is 0 or, where a
leap turned off a sweep, the earlier leg back to the parent: ``steps * 8 + direction``.
"""

from __future__ import annotations

import numpy as np

STAMP = 1 << 13


class Nodes:
    """A cell's score is ``scores[2 * cell]``; its trail and origin are ``words[4 * cell + 2:]``."""

    scores: memoryview[float]
    words: memoryview[int]

    def __init__(self, size: int, eager: bool = False) -> None:
        """With `eager`, take the memory now rather than a page at a time during searches."""
        records = np.full(2 * size, 0.0) if eager else np.zeros(2 * size)
        self.scores = records.data  # type: ignore[assignment]
        self.words = records.view(np.int32).data
        self.stamp = STAMP

    def clear(self) -> None:
        if self.stamp >= 0x7FFFFFFF - 2 * STAMP:
            np.asarray(self.words).fill(0)
            self.stamp = 0
        self.stamp += STAMP

    def has(self, cell: int) -> bool:
        return self.words[4 * cell + 2] >= self.stamp

    def score(self, cell: int) -> float:
        return self.scores[2 * cell]

    def arrival(self, cell: int) -> int:
        return self.words[4 * cell + 2] & 15

    def steps(self, cell: int) -> int:
        return self.words[4 * cell + 2] >> 6 & 127

    def origin(self, cell: int) -> int:
        return self.words[4 * cell + 3]
