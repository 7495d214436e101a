"""Strategy: the accelerators that an algorithm is made of, and the engine that suits them now."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from navmesh_grid.errors import InvalidValueError
from navmesh_grid.kernels.inlined import compass
from navmesh_grid.kernels.search.bidirectional import BidirectionalSearch
from navmesh_grid.kernels.search.heuristic import Heuristic
from navmesh_grid.kernels.search.hierarchical import HierarchicalSearch
from navmesh_grid.kernels.search.jumps import JumpSearch
from navmesh_grid.kernels.search.nodes import Nodes
from navmesh_grid.kernels.search.search import Search
from navmesh_grid.search.accelerators.accelerator import Accelerator
from navmesh_grid.search.accelerators.cluster_table import ClusterTable
from navmesh_grid.search.accelerators.jump_table import JumpTable
from navmesh_grid.search.accelerators.landmark_table import LandmarkTable
from navmesh_grid.search.engine import Engine
from navmesh_grid.search.rules import Algorithm
from navmesh_grid.search.unit_graph import Edit, UnitGraph

_STRIDE = 8  # See `Search.stride`. The algorithms that are there to teach take single steps.
_TINY_MAP = 256  # Cells. No search of so few takes long enough to speed up.
_SMALL_MAP = 4096


class Use(Enum):
    """When an algorithm uses an accelerator."""

    NEVER = auto()
    ONCE_PREPARED = auto()
    WHERE_IT_PAYS = auto()
    ALWAYS = auto()


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """What an algorithm is made of. With the defaults it is plain A*."""

    heuristic: bool = True
    both_ends: bool = False
    landmarks: Use = Use.NEVER
    jumps: Use = Use.NEVER
    clusters: Use = Use.NEVER


_RECIPES = {
    Algorithm.AUTO: Recipe(landmarks=Use.WHERE_IT_PAYS, jumps=Use.WHERE_IT_PAYS),
    Algorithm.ASTAR: Recipe(),
    # Where all steps cost the same, each of the queue's buckets is one layer of the search.
    Algorithm.BFS: Recipe(heuristic=False),
    Algorithm.DIJKSTRA: Recipe(heuristic=False),
    Algorithm.BIDIRECTIONAL: Recipe(both_ends=True),
    Algorithm.JPS: Recipe(landmarks=Use.ONCE_PREPARED, jumps=Use.ALWAYS),
    Algorithm.ALT: Recipe(landmarks=Use.ALWAYS),
    Algorithm.HIERARCHICAL: Recipe(landmarks=Use.ALWAYS, clusters=Use.ALWAYS),
}


class Strategy:
    """An algorithm's tables for one unit's graph.

    Args:
        nodes: Scratch space that is idle whenever the graph takes in an edit.

    Attributes:
        engines: The engine for each store of nodes. It is emptied when the best engine changes.
        leaps: Whether searches use the jump table.
        may_refuse: Whether `check` can raise.
    """

    def __init__(self, algorithm: Algorithm, unit: UnitGraph, nodes: Nodes) -> None:
        self.algorithm, self.recipe, self._graph = algorithm, _RECIPES[algorithm], unit.graph
        self.landmarks = LandmarkTable(unit, self.recipe.landmarks is Use.WHERE_IT_PAYS)
        self._jumps = JumpTable(unit)
        self._clusters = ClusterTable(unit, nodes)
        self._accelerators: list[Accelerator] = [self.landmarks, self._jumps, self._clusters]
        self.engines: dict[Nodes, Engine] = {}
        self.may_refuse = algorithm is Algorithm.BFS
        # The jump table is built even where it does not pay yet, so that no query pauses for it.
        if self.recipe.jumps is not Use.NEVER:
            self._jumps.build()
        if self.recipe.landmarks is Use.ALWAYS:
            self.landmarks.build()
        if self.recipe.clusters is Use.ALWAYS:
            self._clusters.build()
        self.leaps = self._should_leap()

    def prepare(self, thorough: bool = True) -> None:
        """Place the landmarks, if the algorithm has any."""
        if self.recipe.landmarks is not Use.NEVER:
            self.landmarks.build(thorough)
            self._choose_again()

    def prepare_if_small(self) -> None:
        """Place landmarks where that is too quick to notice, if searches there would gain."""
        lattice, is_even = self._graph.lattice, self._graph.cheapest == self._graph.costliest
        is_small = _TINY_MAP < lattice.width * lattice.height <= _SMALL_MAP
        if is_small and self.recipe.landmarks is Use.WHERE_IT_PAYS and not (is_even and self.leaps):
            self.prepare(thorough=False)

    def prepare_like(self, model: LandmarkTable) -> None:
        """Copy another table's landmarks, if the algorithm has any."""
        if self.recipe.landmarks is not Use.NEVER:
            self.landmarks.copy_from(model)
            self._choose_again()

    def upkeep(self, searched: int, near: int, limit: int) -> int:
        """See `LandmarkTable.upkeep`."""
        before = self.landmarks.table
        quiet_for = self.landmarks.upkeep(searched, near, limit)
        if self.landmarks.table is not before:
            self._choose_again()
        return quiet_for

    def _choose_again(self) -> None:
        self.leaps = self._should_leap()
        self.engines.clear()

    def follow(self, edit: Edit) -> None:
        for accelerator in self._accelerators:
            accelerator.follow(edit)
        if self.leaps != self._should_leap():
            self._choose_again()

    def engine(self, nodes: Nodes) -> Engine:
        """Return the engine that is kept for a long-lived store of nodes."""
        if nodes not in self.engines:
            self.engines[nodes] = self.new_engine(nodes)
        return self.engines[nodes]

    def new_engine(self, nodes: Nodes) -> Engine:
        graph, recipe = self._graph, self.recipe
        if recipe.both_ends:
            return BidirectionalSearch(graph, nodes)
        if not recipe.heuristic:
            return Search(graph, nodes, None)
        heuristic = Heuristic(graph, self.landmarks.table)
        if self.leaps and self._jumps.table is not None:
            return JumpSearch(graph, nodes, heuristic, self._jumps.table)
        search = Search(graph, nodes, heuristic)
        if recipe.landmarks is not Use.NEVER or graph.threshold is not None:
            search.stride = _STRIDE
        if self._clusters.table is not None:
            return HierarchicalSearch(self._clusters.table, search)
        return search

    def _should_leap(self) -> bool:
        if self._jumps.table is None:
            return False
        # Leaping also spares most of the landmark look-ups, unless changes of cost interrupt it.
        spares_lookups = self.landmarks.usable and self._graph.cheapest == self._graph.costliest
        return self.recipe.jumps is Use.ALWAYS or spares_lookups or self._jumps.usable

    def check_choice(self) -> None:
        """Raise if the algorithm is the wrong one to ask for on this map."""
        graph = self._graph
        if self.algorithm is Algorithm.JPS and graph.cheapest != graph.costliest:
            raise InvalidValueError(
                '"jps" is for maps where all cells have one cost, and these cells cost from '
                f'{graph.cheapest:g} to {graph.costliest:g}. Use algorithm="auto".'
            )
        self.check()

    def check(self) -> None:
        """Raise if the map, as it now is, does not allow the algorithm."""
        graph = self._graph
        if not self.may_refuse:
            return
        if graph.cheapest != graph.costliest:
            reason = f"cells cost from {graph.cheapest:g} to {graph.costliest:g}"
        elif graph.rule.directions == compass.EIGHT_WAY and graph.lengths[compass.STRAIGHTS] != 1:
            reason = 'diagonal steps are longer (pass diagonals="never" or diagonal_cost=1)'
        elif np.any(np.asarray(graph.outgoing.costs)[: graph.outgoing.count] != graph.cheapest):
            reason = "a link costs more or less than a step"
        else:
            return
        raise InvalidValueError(
            f'"bfs" needs every step to cost the same, but {reason}. Use algorithm="auto".'
        )
