"""A* and Dijkstra's search as textbooks draw them, for `Navigator.trace`."""

from __future__ import annotations

from navmesh_grid.kernels.search.search import Search


class TextbookSearch:
    """Queues every neighbour, always takes the lowest f, and ends on taking the goal.

    It is the one search loop with its savings turned off: pruning, loose buckets, and the bound
    that reaching the goal sets.
    """

    def __init__(self, search: Search) -> None:
        self.search, self._target, self.found = search, -1, False
        search.prunes = False

    @property
    def expanded(self) -> int:
        return self.search.expanded

    def start(self, source: int, target: int) -> None:
        self._target, self.found = target, False
        if self.search.heuristic is not None:
            self.search.heuristic.aim(target, False)
        self.search.start(source, -1)
        self.search.queue.use_heap()

    def advance(self, limit: int) -> bool:
        search = self.search
        for _ in range(limit):
            if self.found or search.advance(1):
                break
            self.found = search.current == self._target
        if self.found:
            search.read_journal()  # The goal's neighbours are not queued in the textbook.
        return self.found or search.done
