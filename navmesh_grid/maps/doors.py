"""Doors: the links between the maps of a set, for the package's own use."""

from __future__ import annotations

import threading
from collections import Counter
from typing import Any

from navmesh_grid.geometry import Cell
from navmesh_grid.grid import Link

Place = tuple[str, Cell]
"""A map's name, and a cell on it."""


class Seam(Link):
    """A step over the edge of a map onto the next. Like any step, it costs what it lands on."""


class Doors:
    """The links between maps, indexed by the maps that they touch. Any thread may use this.

    Attributes:
        links: Oldest first.
        versions: By map, a number that grows whenever a link to or from it comes or goes.
        version: The same for all maps.
    """

    def __init__(self) -> None:
        self.links: dict[Link, None] = {}
        self._by_map: dict[str, dict[Link, None]] = {}
        self.versions, self.version = Counter[str](), 0
        self._lock = threading.Lock()

    def add(self, link: Link) -> None:
        with self._lock:
            for name, _ in (link.a, link.b):
                self._by_map.setdefault(name, {})[link] = None
            self._note(link)
            self.links[link] = None

    def take_away(self, link: Link) -> None:
        with self._lock:
            if link in self.links:
                self._note(link)
                del self.links[link]
                for name, _ in (link.a, link.b):
                    del self._by_map[name][link]

    def leaving(self, name: str) -> list[tuple[Cell, Place, Link]]:
        """List each way off a map: the cell that it leaves, where it lands, and its link."""
        with self._lock:  # An edit cut short by Ctrl+C may have left a link in only `_by_map`.
            links = [link for link in self._by_map.get(name, ()) if link in self.links]
        ways = [(link.a[1], link.b, link) for link in links if link.a[0] == name]
        back = (link for link in links if link.b[0] == name and not link.one_way)
        return ways + [(link.b[1], link.a, link) for link in back]

    def _note(self, link: Link) -> None:
        self.versions.update((link.a[0], link.b[0]))
        self.version += 1

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_lock"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.Lock())
