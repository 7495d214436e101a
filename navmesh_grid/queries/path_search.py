"""PathSearch: the cheapest path between two cells, from the cache, the regions or a search."""

from __future__ import annotations

import struct

from navmesh_grid.kernels.graph.regions import Regions
from navmesh_grid.kernels.search.nodes import Nodes
from navmesh_grid.kernels.search.search import Search
from navmesh_grid.path import Path
from navmesh_grid.queries.cache import PathCache
from navmesh_grid.queries.through_edits import SearchThroughEdits
from navmesh_grid.search.engine import TO_THE_END, Engine
from navmesh_grid.search.strategy import Strategy
from navmesh_grid.search.unit_graph import Edit, UnitGraph

# After a search, the landmarks get this many cells of work, plus one for every few expansions.
_UPKEEP_PER_QUERY = 512
_EXPANSIONS_PER_UPKEEP = 2
_WHOLE = TO_THE_END  # The same, as a C integer when compiled.


class PathSearch:
    """One query at a time: call `start`, then `advance`, until either returns True.

    Every other query for a path is made of these. It is a class rather than a job because a short
    search takes less time than starting a generator does.

    Args:
        upkeep: Whether to spend time on placing or repairing landmarks. Searches that run on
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
        self._connectivity, regions = unit.connectivity, unit.connectivity.regions
        self._regions = regions if isinstance(regions, Regions) else None
        self._upkeep = upkeep
        self._geometry, self._engines = unit.geometry, strategy.engines
        self._may_refuse = strategy.may_refuse
        self._unreported = self._report_at = 0  # Cells expanded, for `Strategy.upkeep`.
        self._source = self._target = -1
        self._engine: Engine | None = None  # Of the search under way.
        self.path: Path | None = None

    def find(self, source: int, target: int) -> Path | None:
        """Run a whole query."""
        if not self.start(source, target):
            self.advance(_WHOLE)
        return self.path

    def start(self, source: int, target: int) -> bool:
        """Begin a query. Return whether it has ended already."""
        entry = self._cache.get(source, target)
        if entry is not None:
            self.path = entry.path
            return True
        if source == target:
            self.path = standing(self._unit, source)
        else:
            if self._may_refuse:
                self._strategy.check()
            engine = self._engines.get(self._nodes)
            if isinstance(engine, Search):
                search = engine
                search.fetch_ends(source, target)
            is_joined = self._regions is not None and self._regions.joined(source, target)
            if is_joined or self._connectivity.connects(source, target):
                if engine is None:
                    engine = self._strategy.engine(self._nodes)
                if isinstance(engine, Search):  # Compiled, this spares a call through Python.
                    search = engine
                    search.start(source, target)
                else:
                    engine.start(source, target)
                self._source, self._target, self._engine = source, target, engine
                return False
            self.path = None
        self._cache.put(source, target, self.path)
        return True

    def advance(self, limit: int) -> bool:
        """Search on for about `limit` cells. Return whether the query has ended."""
        engine = self._engine
        assert engine is not None
        if isinstance(engine, Search):
            search = engine
            ended = search.advance(limit)
            expanded, route = search.expanded, search.route() if ended and search.found else None
        else:
            ended = engine.advance(limit)
            expanded, route = engine.expanded, engine.route() if ended and engine.found else None
        self._unreported += min(limit, expanded)
        if self._unreported >= self._report_at and self._upkeep:
            # The landmarks get less time than the searches that they would speed up.
            spare = min(limit, _UPKEEP_PER_QUERY + expanded // _EXPANSIONS_PER_UPKEEP)
            self._report_at = self._strategy.upkeep(self._unreported, self._target, spare)
            self._unreported = 0
        if not ended:
            return False
        self._engine = self.path = None
        if route is not None:
            path = Path.__new__(Path)
            self.path = path.fill(self._geometry, route, expanded)
        self._cache.put(self._source, self._target, self.path)
        return True

    def follow(self, edit: Edit | None) -> None:
        """Take in an edit, even between two slices. None means another change, as of penalties."""
        self._report_at = 0
        if isinstance(self._engine, SearchThroughEdits):
            self._engine.follow(edit)
        elif self._engine is not None:
            self._engine = SearchThroughEdits(self._unit, self._nodes)
            self._engine.start(self._source, self._target)

    def cancel(self) -> None:
        self._engine = None


def standing(unit: UnitGraph, cell: int) -> Path:
    """Return the path that goes nowhere."""
    return Path(unit.geometry, struct.pack("2i", *unit.lattice.cell(cell)), 0.0, (), 1)
