"""PathSearch: the cheapest path between two cells, from the cache, the regions or a search."""

from __future__ import annotations

import struct

from navmesh_grid.kernels.search.nodes import Nodes
from navmesh_grid.path import Path
from navmesh_grid.queries.cache import PathCache
from navmesh_grid.queries.through_edits import SearchThroughEdits
from navmesh_grid.search.engine import TO_THE_END, Engine
from navmesh_grid.search.strategy import Strategy
from navmesh_grid.search.unit_graph import Edit, UnitGraph

_PROBE = 128  # A search this short is cheaper than resolving the regions' pending splits.
# Cells of landmark repair after each search: so many, and one for every few that it expanded.
_REPAIR_PER_QUERY = 512
_EXPANSIONS_PER_REPAIR = 2


class PathSearch:
    """One query at a time: call `start`, then `advance`, until either returns True.

    Every other query for a path is made of these. It is a class rather than a job because a short
    search takes less time than starting a generator does.

    Args:
        upkeep: Whether to spend time on the landmarks' unfinished repairs. Searches that run on
            several threads at once must not.

    Attributes:
        path: The answer to the last query that ended.
    """

    def __init__(
        self,
        unit: UnitGraph,
        strategy: Strategy,
        cache: PathCache,
        nodes: Nodes,
        upkeep: bool = True,
    ) -> None:
        self._unit, self._strategy, self._cache, self._nodes = unit, strategy, cache, nodes
        self._connectivity, self._regions = unit.connectivity, unit.connectivity.regions
        self._landmarks, self._upkeep = strategy.landmarks, upkeep
        self._source = self._target = -1
        self._engine: Engine | None = None  # Of the search under way.
        self.path: Path | None = None

    def find(self, source: int, target: int) -> Path | None:
        """Run a whole query."""
        if not self.start(source, target):
            self.advance(TO_THE_END)
        return self.path

    def start(self, source: int, target: int) -> bool:
        """Begin a query. Return whether it has ended already."""
        cache, strategy = self._cache, self._strategy
        if not cache.maxsize:
            cache.misses += 1
        elif (entry := cache.get(source, target)) is not None:
            self.path = entry.path
            return True
        if source == target:
            self.path = standing(self._unit, source)
        else:
            if strategy.may_refuse:
                strategy.check()
            if self._regions.joined(source, target) or self._connectivity.may_connect(
                source, target
            ):
                engine = strategy.engines.get(self._nodes) or strategy.engine(self._nodes)
                engine.start(source, target)
                self._source, self._target, self._engine = source, target, engine
                return False
            self.path = None
        cache.put(source, target, self.path)
        return True

    def advance(self, limit: int) -> bool:
        """Search on for about `limit` cells. Return whether the query has ended."""
        engine = self._engine
        assert engine is not None
        # Resolving splits can take as long as the map is large, so a slice does without.
        may_resolve = self._regions.pending_splits and limit == TO_THE_END
        if may_resolve and not self._probe(engine, self._source, self._target):
            ended = True
        else:
            ended = engine.advance(limit)
        if self._landmarks.repairing and self._upkeep:
            # Repairs get about as much time as the searches that they would speed up.
            self._landmarks.repair(
                min(limit, _REPAIR_PER_QUERY + engine.expanded // _EXPANSIONS_PER_REPAIR)
            )
        if not ended:
            return False
        self._engine = self.path = None
        if engine.found:
            packed, cost, links = engine.route()
            self.path = Path(self._unit.geometry, packed, cost, links, engine.expanded)
        if self._cache.maxsize:
            self._cache.put(self._source, self._target, self.path)
        return True

    def follow(self, edit: Edit | None) -> None:
        """Take in an edit that has come between two slices or, with none, new penalties."""
        if isinstance(self._engine, SearchThroughEdits):
            self._engine.follow(edit)
        elif self._engine is not None:
            self._engine = SearchThroughEdits(self._unit, self._nodes)
            self._engine.start(self._source, self._target)

    def cancel(self) -> None:
        self._engine = None

    def connected(self, source: int, target: int) -> bool:
        """Tell whether there is a path, with at most a short search. None may be under way."""
        if not self._connectivity.may_connect(source, target):
            return False
        if source == target or not self._regions.pending_splits:
            return True
        engine = self._strategy.engine(self._nodes)
        engine.start(source, target)
        return self._probe(engine, source, target)

    def _probe(self, engine: Engine, source: int, target: int) -> bool:
        """Tell whether a search that has begun can succeed, while splits are pending."""
        if engine.advance(_PROBE):
            return engine.found
        self._connectivity.resolve()
        return self._connectivity.may_connect(source, target)


def standing(unit: UnitGraph, cell: int) -> Path:
    """Return the path that goes nowhere."""
    return Path(unit.geometry, struct.pack("2i", *unit.lattice.cell(cell)), 0.0, (), 1)
