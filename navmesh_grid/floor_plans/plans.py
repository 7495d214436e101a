"""Plans: makes the floor plans of one owner, such as a crowd, for one navigator."""

from __future__ import annotations

import weakref
from collections import OrderedDict

from navmesh_grid.floor_plans.cell_plan import CellPlan, TilePlan
from navmesh_grid.floor_plans.clearance_map import ClearanceMap, Measure
from navmesh_grid.floor_plans.outline_plan import OutlinePlan, PlanKey
from navmesh_grid.floor_plans.plan import FloorPlan
from navmesh_grid.grid import GridLayers
from navmesh_grid.queries.pathfinder import Pathfinder

_MODELS_KEPT = 8


class Models:
    """A navigator's newest map of each measure. Another owner copies it rather than sampling anew.

    A copy is as good as a map made afresh, so no owner can change what another does.
    """

    def __init__(self) -> None:
        self._maps: OrderedDict[Measure, ClearanceMap] = OrderedDict()

    def make_map(
        self, layers: GridLayers, finder: Pathfinder, measure: Measure, copies: bool
    ) -> ClearanceMap:
        model = self._maps.get(measure) if copies else None
        new = ClearanceMap(layers, finder.settings.rules, measure, model)
        self._maps.pop(measure, None)
        self._maps[measure] = new
        if len(self._maps) > _MODELS_KEPT:
            self._maps.popitem(last=False)
        return new


class Plans:
    """Its outline plans share a `ClearanceMap` for each measure. The caller holds the gateway."""

    def __init__(self, layers: GridLayers, models: Models) -> None:
        self._layers, self._models = layers, models
        self._maps = weakref.WeakValueDictionary[Measure, ClearanceMap]()

    def start_map(self, finder: Pathfinder, measure: Measure) -> ClearanceMap:
        """Return the map of a measure, for an owner that will sample it a slice at a time.

        A new one copies no model, so that the time it takes does not depend on other owners.
        """
        return self._maps.get(measure) or self._new_map(finder, measure, copies=False)

    def is_unfinished(self, measure: Measure) -> bool:
        """Tell whether a map has been started, and is not yet ready for its first plan."""
        found = self._maps.get(measure)
        return found is not None and not found.has_readers and bool(found.stale)

    def _new_map(self, finder: Pathfinder, measure: Measure, copies: bool) -> ClearanceMap:
        new = self._maps[measure] = self._models.make_map(self._layers, finder, measure, copies)
        return new

    def make(
        self, finder: Pathfinder, key: PlanKey | None, is_tile_locked: bool, size: int | None = None
    ) -> FloorPlan:
        """Make a plan that shares nothing with a navigator's pathfinder. See `Pathfinder.fork`."""
        if key is None:
            return (TilePlan if is_tile_locked else CellPlan)(self._layers, finder.fork(size))
        return self.make_outline_plan(finder, key)

    def make_outline_plan(self, finder: Pathfinder, key: PlanKey) -> OutlinePlan:
        clearance_map = self._maps.get(key.measure) or self._new_map(finder, key.measure, True)
        if not clearance_map.has_readers:
            clearance_map.repair_now()
        return OutlinePlan(clearance_map, key, finder.unit.geometry, finder.settings.cache_size)
