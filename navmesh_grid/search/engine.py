"""What every way of searching between two cells provides."""

from __future__ import annotations

from typing import Protocol

from navmesh_grid.kernels.search.path_builder import Packed

TO_THE_END = 1 << 60
"""A limit that no search reaches."""


class Engine(Protocol):
    """Runs one search at a time between two different cells; the kernel `Search` is the model."""

    @property
    def found(self) -> bool: ...
    @property
    def expanded(self) -> int: ...
    def start(self, source: int, target: int) -> None: ...
    def advance(self, limit: int) -> bool: ...
    def route(self) -> Packed: ...
