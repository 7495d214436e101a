"""What a search knows of each cell, in one record so that a visit is one cache miss."""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.inlined import node


class Nodes:
    """Two views of the same records, which `inlined.node` lays out."""

    scores: memoryview[float]
    words: memoryview[int]

    def __init__(self, size: int, eager: bool = False) -> None:
        """With `eager`, take the memory now rather than a page at a time during searches."""
        records = np.full(node.FLOATS * size, 0.0) if eager else np.zeros(node.FLOATS * size)
        self.scores = records.data  # type: ignore[assignment]
        self.words = records.view(np.int32).data
        self.stamp = node.STAMP

    def clear(self) -> None:
        if self.stamp >= node.LAST_STAMP:
            np.asarray(self.words).fill(0)
            self.stamp = 0
        self.stamp += node.STAMP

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
