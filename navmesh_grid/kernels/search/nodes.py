"""What a search knows of each cell, in one record so that a visit is one cache miss."""

from __future__ import annotations

from typing import Any

import numpy as np

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import node, pointers


class Nodes:
    """Two views of the same records, which `inlined.node` lays out.

    Attributes:
        is_blank: Every score is infinite and every trail 0. The next search unsets it.
        uses: A number that grows whenever the records are cleared or swapped.
    """

    scores: memoryview[float]
    words: memoryview[int]

    def __init__(self, size: int, eager: bool = False, records: Any = None) -> None:
        """With `eager`, take the memory now rather than a page at a time during searches.

        `records` is an array of floats to use. Its trails must be 0 before the first search.
        """
        if records is None:
            records = np.full(node.FLOATS * size, 0.0) if eager else np.zeros(node.FLOATS * size)
        self.scores, self.words = records.data, records.view(np.int32).data
        self.stamp, self.is_blank, self.uses = node.STAMP, False, 0

    def clear(self) -> None:
        if self.stamp >= node.LAST_STAMP:
            np.asarray(self.words).fill(0)
            self.stamp = 0
        self.stamp += node.STAMP
        self.uses += 1

    def blank(self, first: int, last: int) -> None:
        """Give some cells an infinite score, and no trail."""
        scores = pointers.to_doubles(self.scores)
        for cell in range(first, last):
            scores[node.FLOATS * cell], scores[node.FLOATS * cell + 1] = INF, 0.0

    def swap(self, other: Nodes) -> None:
        """Exchange their memory, and all that is in it."""
        self.scores, other.scores = other.scores, self.scores
        self.words, other.words = other.words, self.words
        self.stamp, other.stamp = other.stamp, self.stamp
        self.uses, other.uses = self.uses + 1, other.uses + 1

    def has(self, cell: int) -> bool:
        return self.words[node.WORDS * cell + node.TRAIL] >= self.stamp

    def score(self, cell: int) -> float:
        return self.scores[node.FLOATS * cell]

    def arrival(self, cell: int) -> int:
        return self.words[node.WORDS * cell + node.TRAIL] & node.ARRIVAL

    def steps(self, cell: int) -> int:
        return self.words[node.WORDS * cell + node.TRAIL] >> node.STEPS_SHIFT & node.STEPS_MASK

    def origin(self, cell: int) -> int:
        return self.words[node.WORDS * cell + node.ORIGIN]
