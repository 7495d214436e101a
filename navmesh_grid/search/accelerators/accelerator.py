"""What every table that speeds up a search provides."""

from __future__ import annotations

from typing import Protocol

from navmesh_grid.search.unit_graph import Edit


class Accelerator(Protocol):
    """A table for one unit's graph. Until it is built, it costs nothing and is not usable."""

    @property
    def usable(self) -> bool:
        """Whether searches should use it on the map as it now is."""

    def build(self) -> None:
        """Make the table for the graph as it now is."""

    def follow(self, edit: Edit) -> None:
        """Keep the table true after an edit to the graph."""
