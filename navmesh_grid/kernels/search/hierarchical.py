"""A search over clusters, refined from stored steps, then checked.

The check is what bounds the error on any map. A path within `TOLERANCE` of the landmarks' lower
bound needs none. Otherwise an exact search looks for a path that much cheaper, and either proves
that there is none or finds the cheapest.
"""

from __future__ import annotations

from navmesh_grid.kernels.search.clusters import Clusters, GateSearch
from navmesh_grid.kernels.search.path_builder import Packed, PathBuilder
from navmesh_grid.kernels.search.search import Search

TOLERANCE = 1.099
# The coarse search guesses at the way from each end to a gate. A path that costs this much more
# than it promised may have been misled by that, so it is held to this tolerance instead.
AS_PROMISED = 1.01
# In cheapest steps. Below the first an exact search is as quick. Below the second it may be.
SHORT = 200.0
MIDDLING = 500.0
FIRST_TRY = 64  # Cells. With a landmark in line, the exact search needs no more.
UNLIMITED = 1 << 60
FEWEST_WAYPOINTS = 6  # The two ends, the gate that each skips, and two more.

# The stages, in order.
TRYING = 0  # The exact search.
COARSE = 1
LEAVING = 2  # To the second gate. The first, like the last, is skipped as the likeliest detour.
ARRIVING = 3  # From a gate to the target.
CHECKING = 4
OVER = 5


class HierarchicalSearch:
    """Runs its searches in turn, over one store of nodes.

    Attributes:
        active: The search of the present stage, which may expand `allowance` cells.
        best: The best route so far.
        promised: The cost that the coarse search found.
        gates: The gates between the first and the last stretch.
    """

    def __init__(self, clusters: Clusters, exact: Search) -> None:
        self.clusters, self.builder, self.exact = clusters, PathBuilder(exact.graph), exact
        self.coarse = GateSearch(exact.graph, exact.nodes, exact.heuristic, clusters)
        self.active, self.expanded = self.exact, 0
        self.best: Packed | None = None

    @property
    def found(self) -> bool:
        return self.best is not None

    @property
    def searches(self) -> tuple[Search, Search]:
        """Its two searches. The search that moved most recently comes first."""
        return self.active, self.coarse if self.active is self.exact else self.exact

    def start(self, source: int, target: int) -> None:
        exact, graph = self.exact, self.exact.graph
        self.source, self.target, self.best, self.expanded = source, target, None, 0
        self._begin(TRYING, exact, source, target)
        self.lower_bound = exact.estimate(target if exact.backward else source)
        # Clusters know nothing of links, penalties or blocked cells.
        is_plain = not (exact.heuristic.hopping or graph.penalised or graph.has_overlay)
        if is_plain and self.lower_bound > SHORT * graph.cheapest:
            self.allowance = 0 if self.lower_bound > MIDDLING * graph.cheapest else FIRST_TRY

    def advance(self, limit: int) -> bool:
        while limit > 0 and self.stage != OVER:
            before = self.active.expanded
            if self.active.done or before >= self.allowance:
                self._next_stage()
            else:
                self.active.advance(min(limit, self.allowance - before))
                self.expanded += self.active.expanded - before
                limit -= self.active.expanded - before
        return self.stage == OVER

    def route(self) -> Packed:
        assert self.best is not None
        return self.best

    def _begin(self, stage: int, search: Search, source: int, target: int) -> None:
        self.stage, self.active, self.allowance = stage, search, UNLIMITED
        search.start(source, target)

    def _next_stage(self) -> None:
        exact = self.exact
        if self.stage == TRYING and not exact.done:
            exact.done = True
            self._begin(COARSE, self.coarse, self.source, self.target)
        elif self.stage in (TRYING, CHECKING):
            self.stage, self.best = OVER, exact.route() if exact.found else self.best
        elif not self.active.found:
            self._check()
        elif self.stage == COARSE:
            waypoints, self.promised = self.coarse.waypoints(), self.coarse.bound
            if len(waypoints) < FEWEST_WAYPOINTS:
                self._check()
            else:
                self.gates = waypoints[2 : len(waypoints) - 2]
                self._begin(LEAVING, exact, self.source, self.gates[0])
        elif self.stage == LEAVING:
            self.builder.clear()
            self.builder.add_trail(exact.nodes, exact.target, exact.backward)
            for index in range(1, len(self.gates)):
                self.clusters.add_crossing(self.builder, self.gates[index - 1], self.gates[index])
            self._begin(ARRIVING, exact, self.gates[len(self.gates) - 1], self.target)
        else:
            self.builder.add_trail(exact.nodes, exact.target, exact.backward)
            self.best = self.builder.pack(self.source)
            self._check()

    def _check(self) -> None:
        if self.best is None:
            self._begin(CHECKING, self.exact, self.source, self.target)
            return
        cost = self.best[1]
        bound = cost / (AS_PROMISED if cost > self.promised * AS_PROMISED else TOLERANCE)
        if bound <= self.lower_bound:
            self.stage = OVER
        else:
            self._begin(CHECKING, self.exact, self.source, self.target)
            self.exact.bound = bound
