"""The record of a grid's edits, from which each reader learns what it has missed."""

from __future__ import annotations

import itertools
from collections import OrderedDict
from collections.abc import Collection
from typing import Generic, TypeVar

from navmesh_grid.grid.handles import Link

_FEWEST_ITEMS = 4096
_SHARE_OF_MAP = 16  # Past one cell in this many, comparing the whole map is as quick as a list.

_Item = TypeVar("_Item")


class _Recent(Generic[_Item]):
    """Up to `most` things, each with the version of its last edit; oldest first."""

    def __init__(self, most: int, version: int) -> None:
        self._most, self._items = most, OrderedDict[_Item, int]()
        self._forgotten = version  # The newest version whose edits are no longer all listed.

    def note(self, items: Collection[_Item], version: int) -> None:
        listed = self._items
        if len(items) > self._most:
            self._forgotten = version
            listed.clear()
            return
        for item in items:
            listed[item] = version
            listed.move_to_end(item)
        while len(listed) > self._most:
            self._forgotten = max(self._forgotten, next(iter(listed.values())))
            listed.popitem(last=False)

    def since(self, version: int) -> list[_Item] | None:
        if version < self._forgotten:
            return None
        newer = itertools.takewhile(lambda item: item[1] > version, reversed(self._items.items()))
        return [item for item, _ in newer]


class EditLog:
    """Whatever is made from a grid notes its `version`, and is stale once that has moved on.

    The log knows nothing of its readers, so it keeps none of them alive. Whoever notes an edit
    holds the grid's lock until it has made the edit.

    Attributes:
        version: Grows with each edit.
        fences_version: The version in which a fence that blocks sight last came or went.
    """

    __slots__ = ("_cells", "_links", "fences_version", "version")

    def __init__(self, cell_count: int, version: int = 0) -> None:
        self.version = self.fences_version = version
        most = max(_FEWEST_ITEMS, cell_count // _SHARE_OF_MAP)
        self._cells, self._links = _Recent[int](most, version), _Recent[Link](most, version)

    def note(self, positions: Collection[int], *, fences: bool = False) -> None:
        self._cells.note(positions, self.version + 1)
        if fences:
            self.fences_version = self.version + 1
        self.version += 1

    def note_link(self, link: Link) -> None:
        self._links.note((link,), self.version + 1)
        self.version += 1

    def cells_since(self, version: int) -> list[int] | None:
        """Return the positions edited after a version, or None if they are too many to list."""
        return self._cells.since(version)

    def links_since(self, version: int) -> list[Link] | None:
        """Like `cells_since`, for the links that were added or removed, newest first."""
        return self._links.since(version)
