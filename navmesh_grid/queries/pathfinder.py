"""Pathfinder: everything that is kept for one kind of unit, and the way an edit goes through it."""

from __future__ import annotations

from dataclasses import dataclass

from navmesh_grid.grid import GridLayers
from navmesh_grid.kernels import COMPILED
from navmesh_grid.kernels.search.nodes import Nodes
from navmesh_grid.queries.cache import PathCache
from navmesh_grid.queries.workspace import Workspace
from navmesh_grid.queries.world import World
from navmesh_grid.search.engine import TO_THE_END
from navmesh_grid.search.rules import Algorithm, UnitRules
from navmesh_grid.search.strategy import Strategy
from navmesh_grid.search.unit_graph import UnitGraph

SLICE = 256 if COMPILED else 16


@dataclass(frozen=True)
class Settings:
    """A navigator's checked options."""

    rules: UnitRules
    algorithm: Algorithm
    cache_size: int


class Pathfinder:
    """Its owner calls it from one thread at a time.

    All of it is made from the grid. So if an exception interrupts it, the owner need not know what
    was left half done: it calls ``unit.abandon()``, and `caught_up` then returns a new one.

    Args:
        model: One that is up to date with the same grid and settings, whose tables to copy.

    Attributes:
        whole: The workspace for queries that end within one call.
        sliced: The workspace for the one job that is spread over frames.
    """

    def __init__(
        self, layers: GridLayers, settings: Settings, model: Pathfinder | None = None
    ) -> None:
        self._layers, self.settings = layers, settings
        self.unit = unit = UnitGraph(layers, settings.rules)
        # A copy does its long searches in slices, and would never touch most of these.
        nodes = Nodes(unit.lattice.size, eager=model is None)
        tables = None if model is None else model.strategy
        self.strategy: Strategy = Strategy(settings.algorithm, unit, nodes, tables)
        self.cache = PathCache(settings.cache_size, unit, self.strategy.landmarks)
        self.world = World(unit)
        parts = unit, self.strategy, self.cache, self.world
        self.whole = Workspace(*parts, nodes, TO_THE_END)
        self.sliced = Workspace(*parts, Nodes(unit.lattice.size), SLICE)

    def caught_up(self) -> Pathfinder:
        """Take in the grid's edits. Return this pathfinder or, if it was abandoned, a new one."""
        if self.unit.is_abandoned:
            new = Pathfinder(self._layers, self.settings)
            if self.strategy.landmarks.usable:
                new.strategy.prepare()
            return new
        if self.unit.is_behind and (edit := self.unit.catch_up()):
            self.strategy.follow(edit)
            self.cache.follow(edit)
            self.sliced.paths.follow(edit)
        return self

    def fork(self) -> Pathfinder:
        """Return a separate pathfinder for the grid as it now is, prepared as far as this one."""
        with self._layers.lock:
            return Pathfinder(self._layers, self.settings, self.caught_up())

    def lend_landmarks(self, fork: Pathfinder) -> None:
        """Prepare a fork with a copy of this one's landmarks."""
        with self._layers.lock:
            fork.caught_up().strategy.prepare(self.caught_up().strategy)
