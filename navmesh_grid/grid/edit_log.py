"""The record of a grid's edits, from which each reader learns what it has missed."""

from __future__ import annotations

import itertools
from collections import OrderedDict
from collections.abc import Collection

_FEWEST_CELLS = 4096
_SHARE_OF_MAP = 16  # Past one cell in this many, comparing the whole map is as quick as a list.


class EditLog:
    """Whatever is made from a grid notes its `version`, and is stale once that has moved on.

    The log knows nothing of its readers, so it keeps none of them alive.

    Attributes:
        version: Grows with each edit.
        links_version: The version in which a link last came or went.
    """

    __slots__ = ("_cells", "_forgotten", "_most", "links_version", "version")

    def __init__(self, cell_count: int, version: int = 0) -> None:
        self.version = self.links_version = version
        self._most = max(_FEWEST_CELLS, cell_count // _SHARE_OF_MAP)
        # By flat position, the version of its last edit; oldest first.
        self._cells: OrderedDict[int, int] = OrderedDict()
        self._forgotten = version  # The last version of which some cells are no longer listed.

    def note(self, positions: Collection[int], *, links: bool = False) -> None:
        """Record an edit. The caller holds the grid's lock until it has made the edit."""
        version, cells = self.version + 1, self._cells
        if len(positions) > self._most:
            self._forgotten = version
            cells.clear()
        else:
            for position in positions:
                cells[position] = version
                cells.move_to_end(position)
            while len(cells) > self._most:
                self._forgotten = max(self._forgotten, next(iter(cells.values())))
                cells.popitem(last=False)
        if links:
            self.links_version = version
        self.version = version

    def cells_since(self, version: int) -> list[int] | None:
        """Return the positions edited after a version, or None if they are too many to list."""
        if version < self._forgotten:
            return None
        newer = itertools.takewhile(lambda item: item[1] > version, reversed(self._cells.items()))
        return [position for position, _ in newer]
