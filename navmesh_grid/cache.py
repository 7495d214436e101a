"""The path cache: least recently used, and emptied only of what an edit outdates."""

from __future__ import annotations

from collections import OrderedDict
from typing import NamedTuple

from navmesh_grid.kernels.review import Entry, Review
from navmesh_grid.path import Path
from navmesh_grid.search.board import Edit
from navmesh_grid.search.method import Method

__all__ = ["CacheInfo"]

_CELLS_PER_ENTRY = 1024
_LEAST_CELLS = 1 << 20


class CacheInfo(NamedTuple):
    """A navigator's cache statistics, in the form that ``functools.lru_cache`` uses."""

    hits: int
    misses: int
    maxsize: int
    currsize: int


class PathCache:
    """Answers by ``source << 32 | target``, limited in number and in their total of cells."""

    def __init__(self, maxsize: int, method: Method) -> None:
        self.maxsize = maxsize
        self._method = method
        self._most_cells = max(maxsize * _CELLS_PER_ENTRY, _LEAST_CELLS)
        self.entries: OrderedDict[int, Entry] = OrderedDict()
        self.hits = self.misses = self._cells = 0
        self._review: Review | None = None
        self._revision = -1

    def info(self) -> CacheInfo:
        return CacheInfo(self.hits, self.misses, self.maxsize, len(self.entries))

    def clear(self) -> None:
        self.entries.clear()
        self.hits = self.misses = self._cells = 0

    def get(self, source: int, target: int) -> Entry | None:
        key = source << 32 | target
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
        entry, key = Entry(source, target, path), source << 32 | target
        if entry.length <= self._most_cells and key not in self.entries:
            self.entries[key] = entry
            self._cells += entry.length
            while len(self.entries) > self.maxsize or self._cells > self._most_cells:
                self._cells -= self.entries.popitem(last=False)[1].length

    def follow(self, edit: Edit) -> None:
        """Drop what an edit outdates. The method's tables must have followed it already."""
        if not self.entries:
            return
        method = self._method
        if edit.wholesale and (edit.cheaper or edit.hops):
            outdated = list(self.entries)
        else:
            if self._review is None or self._revision != method.revision:
                self._review = Review(method.graph, method.heuristic(), method.heuristic())
                self._revision = method.revision
            self._review.read(edit.cells, edit.gains, edit.hops, bool(edit.link_ends))
            outdated, failures = self._review.sift(self.entries.items())
            outdated += [key for key in failures if method.board.may_connect(*divmod(key, 1 << 32))]
        for key in outdated:
            self._cells -= self.entries.pop(key).length
