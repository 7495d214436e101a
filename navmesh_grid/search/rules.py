"""How a kind of unit moves, and the names of the algorithms."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from navmesh_grid.checks import as_choice, as_cost, as_count, as_number
from navmesh_grid.errors import InvalidTypeError, InvalidValueError
from navmesh_grid.grid import NavGrid

__all__ = ["Algorithm", "Diagonals"]


class Diagonals(StrEnum):
    """When a diagonal step is legal, by the two cells beside it."""

    NEVER = "never"
    """Four moves only."""
    NO_CORNER_CUTTING = "no_corner_cutting"
    """Both must be open."""
    NO_SQUEEZING = "no_squeezing"
    """At least one must be open."""
    ALWAYS = "always"
    """Even between two walls."""


class Algorithm(StrEnum):
    """A way to search. All but `HIERARCHICAL` find the cheapest path."""

    AUTO = "auto"
    """The fastest exact method for the map as it is."""
    ASTAR = "astar"
    """A*."""
    BFS = "bfs"
    """Breadth-first, only where every step costs the same."""
    DIJKSTRA = "dijkstra"
    """Outward in all directions."""
    BIDIRECTIONAL = "bidirectional"
    """A* from both ends."""
    JPS = "jps"
    """Jump Point Search, for square cells of one cost."""
    ALT = "alt"
    """A* guided by landmarks."""
    HIERARCHICAL = "hierarchical"
    """A coarse search, then a fine one. Never more than 10% dearer than the cheapest path."""


_OPEN_FLANKS = {
    Diagonals.ALWAYS: 0,
    Diagonals.NO_SQUEEZING: 1,
    Diagonals.NO_CORNER_CUTTING: 2,
    Diagonals.NEVER: 3,
}


@dataclass(frozen=True)
class Rules:
    """A navigator's checked options."""

    diagonals: Diagonals
    diagonal_cost: float
    size: int
    costs: dict[str, float]

    @property
    def flanks(self) -> int:
        """How many cells beside a diagonal must be open; 3, since there are two, means never."""
        return _OPEN_FLANKS[self.diagonals]

    @staticmethod
    def check(
        grid: NavGrid,
        diagonals: str,
        diagonal_cost: float,
        size: int,
        costs: Mapping[str, float] | None,
    ) -> Rules:
        size = as_count(size, "size", 1)
        orientation = grid.geometry.orientation
        if size > 1 and orientation in ("staggered", "hexagonal"):
            raise InvalidValueError(
                f"size is {size}, but a {orientation} map has no square blocks; use size=1."
            )
        if size > min(grid.width, grid.height):
            raise InvalidValueError(
                f"size is {size}, which does not fit a {grid.width} x {grid.height} grid. "
                "It counts cells, not pixels."
            )
        if not isinstance(costs, Mapping | None):
            raise InvalidTypeError(f"costs is {costs!r}; it must map terrain names to costs.")
        prices = {}
        for name, cost in (costs or {}).items():
            if name != "*":
                check_terrain(grid, name)
            prices[name] = as_cost(cost, f"the cost of terrain {name!r}")
        return Rules(
            as_choice(diagonals, Diagonals, "diagonals"),
            as_number(diagonal_cost, "diagonal_cost", 1, 2),
            size,
            prices,
        )


def check_terrain(grid: NavGrid, name: str) -> None:
    """Raise unless the grid knows a terrain name."""
    if not isinstance(name, str) or name not in grid._ids:
        raise InvalidValueError(
            f"unknown terrain {name!r}. This grid has: {', '.join(sorted(grid.terrains))}. "
            f"For one that comes later, call grid.add_terrain({name!r}) first."
        )
