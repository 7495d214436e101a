"""The handles that a grid's edits return, and the record of edits that navigators read."""

from __future__ import annotations

from collections.abc import Collection
from typing import Protocol

from navmesh_grid.geometry import Cell

__all__ = ["Link", "Obstacle"]


class _Owner(Protocol):
    def _remove_obstacle(self, obstacle: Obstacle) -> None: ...
    def _remove_link(self, link: Link) -> None: ...


class Obstacle:
    """Cells blocked until it is removed: a shut door, a crate. Made by `NavGrid.add_obstacle`."""

    def __init__(self, grid: _Owner, cells: tuple[Cell, ...], terrain: str | None) -> None:
        self._grid, self._cells, self._terrain = grid, cells, terrain
        self._active = True

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The cells that it covers."""
        return self._cells

    @property
    def terrain(self) -> str | None:
        """The name by which a navigator's ``costs`` may let it pass, if any."""
        return self._terrain

    @property
    def active(self) -> bool:
        """False once removed."""
        return self._active

    def remove(self) -> None:
        """Give the cells back what lay under it. Calling this again does nothing."""
        self._grid._remove_obstacle(self)


class Link:
    """A hop between two cells: stairs, a teleporter. Made by `NavGrid.add_link`."""

    def __init__(self, grid: _Owner, a: Cell, b: Cell, cost: float, one_way: bool) -> None:
        self._grid, self._a, self._b, self._cost, self._one_way = grid, a, b, cost, one_way

    @property
    def a(self) -> Cell:
        """Where the hop starts."""
        return self._a

    @property
    def b(self) -> Cell:
        """Where the hop ends."""
        return self._b

    @property
    def cost(self) -> float:
        """The cost of the whole hop."""
        return self._cost

    @property
    def one_way(self) -> bool:
        """Whether it leads only from `a` to `b`."""
        return self._one_way

    def remove(self) -> None:
        """Take the link away. Calling this again does nothing."""
        self._grid._remove_link(self)

    def __repr__(self) -> str:
        return f"<Link {self.a} {'->' if self.one_way else '<->'} {self.b}, cost {self.cost:g}>"


class Changes:
    """What was edited since one reader last caught up.

    Attributes:
        pending: Whether there is anything to read.
        cells: The edited cells as flat positions, or None once they are too many to list.
        links: Whether a link came or went.
    """

    __slots__ = ("__weakref__", "_most", "cells", "links", "pending")

    def __init__(self, cell_count: int) -> None:
        self._most = max(4096, cell_count // 16)
        self.clear()

    def clear(self) -> None:
        self.pending = self.links = False
        self.cells: set[int] | None = set()

    def note(self, cells: Collection[int], links: bool) -> None:
        if self.cells is not None and len(self.cells) + len(cells) <= self._most:
            self.cells.update(cells)
        else:
            self.cells = None
        self.links |= links
        self.pending = True
