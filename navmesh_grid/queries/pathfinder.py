"""Pathfinder: everything that is kept for one kind of unit, and the way an edit goes through it."""

from __future__ import annotations

from dataclasses import dataclass, replace

from navmesh_grid.grid import GridLayers
from navmesh_grid.kernels.search.nodes import Nodes
from navmesh_grid.queries.searcher import Searcher
from navmesh_grid.search.accelerators.landmark_table import LandmarkTable
from navmesh_grid.search.cell_graph import CellGraph
from navmesh_grid.search.penalties import Penalties
from navmesh_grid.search.rules import Algorithm, UnitRules
from navmesh_grid.search.strategy import Use
from navmesh_grid.search.unit_graph import Edit

# A fork must never refuse a map, and borrows landmarks rather than building tables of its own.
_FOR_BODIES = {
    Algorithm.BFS: Algorithm.DIJKSTRA,
    Algorithm.ALT: Algorithm.AUTO,
    Algorithm.HIERARCHICAL: Algorithm.AUTO,
}


@dataclass(frozen=True)
class Settings:
    """A navigator's checked options."""

    rules: UnitRules
    algorithm: Algorithm
    cache_size: int


class Pathfinder(Searcher):
    """The searcher of a grid's own cells.

    All of it is made from the grid and the penalties. So if an exception interrupts it, the owner
    need not know what was left half done: it calls ``unit.abandon()``, and `caught_up` then returns
    a new one.

    Args:
        eager: Take the memory for whole queries now, rather than a page at a time in searches.

    Attributes:
        penalties: The penalties that it was last given.
    """

    unit: CellGraph

    def __init__(self, layers: GridLayers, settings: Settings, eager: bool = False) -> None:
        self._layers, self.settings = layers, settings
        self.penalties: Penalties | None = None
        unit = CellGraph(layers, settings.rules)
        nodes = Nodes(unit.lattice.size, eager), Nodes(unit.lattice.size)
        super().__init__(unit, settings.algorithm, settings.cache_size, nodes)
        self._has_lent = False

    def lend_memory(self, lends: bool) -> None:
        """Let `sliced` have the nodes of `whole`, or give them back once its job is over.

        `whole` meanwhile has untouched nodes, which take memory only if a query comes.
        """
        if lends != self._has_lent:
            self.whole.nodes.swap(self.sliced.nodes)
            self._has_lent = lends

    def caught_up(self) -> Pathfinder:
        """Take in the grid's edits. Return this pathfinder or, if it was abandoned, a new one."""
        if self.unit.is_abandoned:
            new = Pathfinder(self._layers, self.settings)
            if self.strategy.landmarks.version >= 0:
                new.strategy.prepare(self.strategy.landmarks.is_thorough)
            new.set_penalties(self.penalties)
            return new
        self.take_edit()
        return self

    def take_edit(self) -> Edit | None:
        """Take in the grid's edits, and return what they changed for this unit, if anything."""
        edit = self.unit.catch_up() if self.unit.is_behind else None
        if edit is not None:
            self.strategy.follow(edit)
            self.cache.follow(edit)
            self.whole.paths.follow(edit)
            self.sliced.paths.follow(edit)
        return edit

    def set_penalties(self, penalties: Penalties | None) -> None:
        if penalties is not self.penalties:
            self.penalties = penalties
            self.unit.set_penalties(penalties)
            self.forget_paths()

    def get_ready(self) -> None:
        """Make now what the first path and the first field would otherwise wait for."""
        self.strategy.engine(self.whole.nodes)
        self.whole.flood.begin(-1, True)

    def prepare_in_slices(self) -> None:
        """Place landmarks a little after each search, from now on."""
        if self.strategy.recipe.landmarks is not Use.NEVER:
            self.strategy.landmarks.renew()
            self.sliced.paths.follow(None)

    def fork(self, size: int | None = None) -> Pathfinder:
        """Return a pathfinder for bodies, which depends only on the grid as it now is.

        It may be for a unit of another `size`.
        """
        rules, algorithm = self.settings.rules, self.settings.algorithm
        rules = replace(rules, wary=True, size=size or rules.size)
        settings = Settings(rules, _FOR_BODIES.get(algorithm, algorithm), self.settings.cache_size)
        return Pathfinder(self._layers, settings)

    def lend_landmarks(self, fork: Pathfinder) -> None:
        """Prepare a fork. Both must be up to date, and the caller holds the grid's lock."""
        model = self.strategy.landmarks
        if not model.is_fresh:
            # Repaired landmarks depend on when questions were asked, so build fresh ones.
            is_thorough = model.is_thorough
            model = LandmarkTable(CellGraph(self._layers, self.settings.rules), is_earned=False)
            model.build(is_thorough)
        fork.strategy.prepare_like(model)
