"""A search that goes on through edits, so that a map that changes every frame cannot starve it."""

from __future__ import annotations

import math

from navmesh_grid.kernels.inlined import compass
from navmesh_grid.kernels.search.heuristic import Heuristic
from navmesh_grid.kernels.search.invalidator import walk
from navmesh_grid.kernels.search.nodes import Nodes
from navmesh_grid.kernels.search.path_builder import Packed
from navmesh_grid.kernels.search.search import Search
from navmesh_grid.path import Path
from navmesh_grid.queries.jobs import enlarged
from navmesh_grid.search.engine import TO_THE_END
from navmesh_grid.search.unit_graph import Edit, UnitGraph

_SAME_COST = 1 + 3e-7  # A score differs from its path's cost by `Graph.untied_lengths`.


class SearchThroughEdits:
    """Plain A* that reopens the cells beside each gain and ignores losses.

    Its scores are then never too high, so a path that still costs its score is the cheapest, and
    any other is redone. Each new attempt takes larger slices, until one ends before the next edit
    can spoil it.
    """

    def __init__(self, unit: UnitGraph, nodes: Nodes) -> None:
        self._unit, self._graph = unit, unit.graph
        self._search = Search(unit.graph, nodes, Heuristic(unit.graph))
        self._search.prunes = False
        self.found = False

    @property
    def expanded(self) -> int:
        return self._search.expanded

    def start(self, source: int, target: int) -> None:
        self._source, self._target, self.found = source, target, False
        self._haste = 1  # Multiplies the caller's limit.
        self._aimed_at_cost: float | None = None  # The cheapest cost when the attempt began.

    def follow(self, edit: Edit | None) -> None:
        """Take in an edit, or give up the attempt if its scores or heuristic may be too high."""
        if self._aimed_at_cost is None:
            return
        if not edit or edit.wholesale or edit.hops or self._graph.cheapest < self._aimed_at_cost:
            self._give_up_attempt()
        else:
            for gain in edit.gains:
                self._search.reopen(gain >> compass.BITS)

    def advance(self, limit: int) -> bool:
        search = self._search
        while True:
            if self._aimed_at_cost is None:
                if not self._unit.connectivity.connects(self._source, self._target):
                    return True
                search.start(self._source, self._target)
                self._aimed_at_cost = self._graph.cheapest
            if not search.advance(min(limit * self._haste, TO_THE_END)):
                return False
            if not search.found or self._costs_its_score():
                self.found = search.found
                return True
            self._give_up_attempt()

    def route(self) -> Packed:
        return self._search.route()

    def _give_up_attempt(self) -> None:
        self._aimed_at_cost, self._haste = None, enlarged(self._haste)

    def _costs_its_score(self) -> bool:
        path = Path(self._unit.geometry, *self.route(), self.expanded)
        cost = walk(self._graph, path.coordinates, path.links)
        return cost < math.inf and cost <= self._search.nodes.score(self._target) * _SAME_COST
