"""A search, one step at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from navmesh_grid.geometry import Cell
from navmesh_grid.kernels.search.bidirectional import BidirectionalSearch
from navmesh_grid.kernels.search.hierarchical import HierarchicalSearch
from navmesh_grid.kernels.search.nodes import Nodes
from navmesh_grid.kernels.search.search import Search
from navmesh_grid.queries.pathfinder import Pathfinder
from navmesh_grid.queries.workspace import Workspace
from navmesh_grid.search.engine import Engine
from navmesh_grid.search.rules import Algorithm
from navmesh_grid.search.textbook import TextbookSearch
from navmesh_grid.strict import Uncopyable

__all__ = ["SearchStep"]

Scores = tuple[float, float]

_TAUGHT = (Algorithm.ASTAR, Algorithm.DIJKSTRA, Algorithm.BFS)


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
    """One step of a search, in which the search takes one cell from its queue.

    Attributes:
        cell: The cell.
        g: The cost of the best path to the cell that has been found so far.
        h: The estimate of the cost that remains.
    """

    cell: Cell
    g: float
    h: float
    _history: _History = field(repr=False, compare=False)
    _moment: int = field(repr=False, compare=False)

    @property
    def f(self) -> float:
        """The sum ``g + h``. The queue is sorted by this number."""
        return self.g + self.h

    @property
    def frontier(self) -> dict[Cell, Scores]:
        """The cells waiting in the queue after this step, each with its (g, h)."""
        return self._history.frontier(self._moment)


class Trace(Uncopyable, Iterator[SearchStep]):
    """Takes each step with the navigator locked, and starts again after an edit."""

    _instead = "A list of its steps can be."

    def __init__(
        self,
        ask: Callable[[Callable[[Pathfinder], SearchStep | None]], SearchStep | None],
        source: int,
        target: int,
    ) -> None:
        self._ask, self._source, self._target = ask, source, target
        self._finder: Pathfinder | None = None
        self._steps: Iterator[SearchStep] = iter(())
        self._revision, self._ended = -1, False

    def __next__(self) -> SearchStep:
        step = None if self._ended else self._ask(self._take_step)
        if step is None:
            self._ended = True
            raise StopIteration
        return step

    def _take_step(self, finder: Pathfinder) -> SearchStep | None:
        if finder is not self._finder or finder.unit.changed_since(self._revision):
            self._steps = _steps(finder.whole, self._source, self._target)
            self._finder, self._revision = finder, finder.unit.revision
        return next(self._steps, None)


def _steps(space: Workspace, source: int, target: int) -> Iterator[SearchStep]:
    """Yield the steps of a search, in nodes of its own. The graph must not change."""
    strategy, lattice, history = space.strategy, space.unit.lattice, _History()
    cell_of = lattice.cell
    if source == target:
        yield SearchStep(cell_of(source), 0.0, 0.0, history, 0)
    if source == target or not space.unit.connectivity.connects(source, target):
        return
    strategy.check()
    engine: Engine | TextbookSearch = strategy.new_engine(Nodes(lattice.size))
    if strategy.algorithm in _TAUGHT and isinstance(engine, Search):
        engine = TextbookSearch(engine)
    for search in _searches(engine):
        search.keep_journal()
    engine.start(source, target)
    done, taken = False, 0
    while not done:
        done = engine.advance(1)
        if engine.expanded == taken:
            continue
        taken = engine.expanded
        searches = _searches(engine)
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


def _searches(engine: Engine | TextbookSearch) -> tuple[Search, ...]:
    """Return the searches that an engine is made of. The latest to move comes first."""
    if isinstance(engine, TextbookSearch):
        return (engine.search,)
    if isinstance(engine, HierarchicalSearch):
        return engine.searches
    if isinstance(engine, BidirectionalSearch):
        idle = engine.backward if engine.active is engine.forward else engine.forward
        return engine.active, idle
    assert isinstance(engine, Search)
    return (engine,)
