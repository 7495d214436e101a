"""The path cache: least recently used, and emptied only of what an edit outdates."""

from __future__ import annotations

from collections import OrderedDict

from navmesh_grid.kernels.search.invalidator import CacheEntry, CacheInvalidator
from navmesh_grid.path import Path
from navmesh_grid.queries.cache_info import CacheInfo
from navmesh_grid.search.accelerators.landmark_table import LandmarkTable
from navmesh_grid.search.unit_graph import Edit, UnitGraph

_CELLS_PER_ENTRY = 1024
_LEAST_CELLS = 1 << 20
_MOST_ENTRIES = 1 << 48  # More than any memory holds, and few enough for a C integer.
_TARGET_BITS = 32  # A key is a source, shifted by this, and a target.
_KEYS_PER_SOURCE = 1 << 32


class PathCache:
    """Keeps answers by their two ends. It limits their number, and their total count of cells."""

    def __init__(self, maxsize: int, unit: UnitGraph, landmarks: LandmarkTable) -> None:
        self.maxsize = min(maxsize, _MOST_ENTRIES)
        self._unit, self._landmarks = unit, landmarks
        self._most_cells = max(self.maxsize * _CELLS_PER_ENTRY, _LEAST_CELLS)
        self.entries: OrderedDict[int, CacheEntry] = OrderedDict()
        self.hits = self.misses = self._cells = 0
        self._invalidator: CacheInvalidator | None = None

    def info(self) -> CacheInfo:
        return CacheInfo(self.hits, self.misses, self.maxsize, len(self.entries))

    def clear(self) -> None:
        self.forget()
        self.hits = self.misses = 0

    def forget(self) -> None:
        """Drop every answer, but keep the counts."""
        self.entries.clear()
        self._cells = 0

    def get(self, source: int, target: int) -> CacheEntry | None:
        if not self.maxsize:
            self.misses += 1
            return None
        key = source << _TARGET_BITS | target
        entry = self.entries.get(key)
        if entry is None:
            self.misses += 1
        else:
            self.hits += 1
            self.entries.move_to_end(key)
        return entry

    def put(self, source: int, target: int, path: Path | None) -> None:
        if not self.maxsize:
            return
        entry, key = CacheEntry(source, target, path), source << _TARGET_BITS | target
        if entry.length <= self._most_cells and key not in self.entries:
            self.entries[key] = entry
            self._cells += entry.length
            while len(self.entries) > self.maxsize or self._cells > self._most_cells:
                self._cells -= self.entries.popitem(False)[1].length

    def follow(self, edit: Edit) -> None:
        """Drop what an edit outdates. The landmarks must have followed it already."""
        if not self.entries:
            return
        if edit.wholesale and (edit.cheaper or edit.hops):
            outdated = list(self.entries)
        else:
            landmarks = self._landmarks.table
            if self._invalidator is None or self._invalidator.landmarks is not landmarks:
                self._invalidator = CacheInvalidator(self._unit.graph, landmarks)
            self._invalidator.read(edit.cells, edit.gains, edit.hops, bool(edit.link_ends))
            outdated, failures = self._invalidator.sift(self.entries.items())
            connects = self._unit.connectivity.connects
            outdated += [key for key in failures if connects(*divmod(key, _KEYS_PER_SOURCE))]
        for key in outdated:
            self._cells -= self.entries.pop(key).length
