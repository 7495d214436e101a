"""A search, one step at a time."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from navmesh_grid.geometry import Cell
from navmesh_grid.kernels.nodes import Nodes
from navmesh_grid.queries.finder import Finder

__all__ = ["SearchStep"]

Scores = tuple[float, float]


class _History:
    """Each change to the queues, so that a step costs nothing for a frontier that nobody reads."""

    def __init__(self) -> None:
        # Which search, which cell, and its scores while queued. No cell: that search's queue went.
        self.events: list[tuple[int, Cell | None, Scores | None]] = []
        self._replayed = 0
        self._queues: dict[int, dict[Cell, Scores]] = {}

    def frontier(self, moment: int) -> dict[Cell, Scores]:
        if moment < self._replayed:
            self._replayed, self._queues = 0, {}
        for search, cell, scores in self.events[self._replayed : moment]:
            queue = self._queues.setdefault(search, {})
            if cell is None:
                queue.clear()
            elif scores is None:
                queue.pop(cell, None)
            else:
                queue[cell] = scores
        self._replayed = moment
        return {cell: scores for queue in self._queues.values() for cell, scores in queue.items()}


@dataclass(frozen=True)
class SearchStep:
    """One cell taken off a search's queue.

    Attributes:
        cell: The cell.
        g: The cost of the best way to it that is known so far.
        h: The estimate of the cost that remains.
    """

    cell: Cell
    g: float
    h: float
    _history: _History = field(repr=False, compare=False)
    _moment: int = field(repr=False, compare=False)

    @property
    def f(self) -> float:
        """``g + h``, by which the queue is ordered."""
        return self.g + self.h

    @property
    def frontier(self) -> dict[Cell, Scores]:
        """The cells waiting in the queue after this step, each with its (g, h)."""
        return self._history.frontier(self._moment)


def steps(finder: Finder, source: int, target: int) -> Iterator[SearchStep]:
    """Yield the steps of the search that `Finder.search` runs. The board must not change."""
    board, method, history = finder.board, finder.method, _History()
    cell_of = board.lattice.cell
    if source == target:
        yield SearchStep(cell_of(source), 0.0, 0.0, history, 0)
    if source == target or not finder.connected(source, target):
        return
    method.check()
    engine = method.engine(Nodes(board.lattice.size))
    for search in method.searches(engine):
        search.keep_journal()
    engine.start(source, target)
    done, taken = False, 0
    while not done:
        done = engine.advance(1)
        if engine.expanded == taken:
            continue
        taken = engine.expanded
        searches = method.searches(engine)
        for search in searches:
            written = search.read_journal()
            if search.done:
                history.events.append((id(search), None, None))
                continue
            for cell, queued in written:
                queued = queued or cell == search.target
                scores = (search.nodes.score(cell), search.estimate(cell)) if queued else None
                history.events.append((id(search), cell_of(cell), scores))
        active, cell = searches[0], searches[0].current
        history.events.append((id(active), cell_of(cell), None))
        g, h = active.nodes.score(cell), active.estimate(cell)
        yield SearchStep(cell_of(cell), g, h, history, len(history.events))
