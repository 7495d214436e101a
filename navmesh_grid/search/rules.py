"""How a kind of unit moves, and the names of the algorithms."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from navmesh_grid.checks import as_choice, as_cost, as_count, as_number, describe
from navmesh_grid.errors import InvalidTypeError, InvalidValueError
from navmesh_grid.grid import GridLayers, Link, NavGrid
from navmesh_grid.grid.tables import WALL
from navmesh_grid.grid.wall_shapes import Solidity
from navmesh_grid.kernels.graph.moves import NO_DIAGONALS
from navmesh_grid.strict import internals

__all__ = ["Algorithm", "Diagonals"]

OTHER_GROUND = "*"


class Diagonals(StrEnum):
    """When a diagonal step is allowed. The rules look at the two cells beside the step."""

    NEVER = "never"
    """There are no diagonal steps. A unit moves in four directions only."""
    NO_CORNER_CUTTING = "no_corner_cutting"
    """Both cells must be open."""
    NO_SQUEEZING = "no_squeezing"
    """At least one of the two cells must be open."""
    ALWAYS = "always"
    """A diagonal step is allowed even between two walls."""


class Algorithm(StrEnum):
    """A way to search. All but `HIERARCHICAL` find the cheapest path."""

    AUTO = "auto"
    """The fastest method that finds the cheapest path on the current map."""
    ASTAR = "astar"
    """A*."""
    BFS = "bfs"
    """Breadth-first search. It works only where every step costs the same."""
    DIJKSTRA = "dijkstra"
    """Dijkstra's algorithm, which searches outward in all directions."""
    BIDIRECTIONAL = "bidirectional"
    """A* from both ends."""
    JPS = "jps"
    """Jump Point Search. It is for maps whose cells all have the same cost."""
    ALT = "alt"
    """A* guided by landmarks."""
    HIERARCHICAL = "hierarchical"
    """A rough search, then a detailed search. The path costs at most 10% more than the cheapest."""


_OPEN_FLANKS = {
    Diagonals.ALWAYS: 0,
    Diagonals.NO_SQUEEZING: 1,
    Diagonals.NO_CORNER_CUTTING: 2,
    Diagonals.NEVER: NO_DIAGONALS,
}


@dataclass(frozen=True)
class UnitRules:
    """How a kind of unit moves, and what it pays for each terrain.

    Attributes:
        wary: It is a body, which does not cut the corners of costly ground; see `Graph`.
    """

    diagonals: Diagonals
    diagonal_cost: float
    size: int
    costs: dict[str, float]
    wary: bool = False

    @property
    def flanks(self) -> int:
        """How many cells beside a diagonal must be open, or `NO_DIAGONALS`."""
        return _OPEN_FLANKS[self.diagonals]

    @property
    def solidity(self) -> Solidity:
        """Which walls and obstacles stop the unit."""
        return Solidity(
            lambda terrain: not self.passes_through(terrain),
            lambda terrain: self.price_of_obstacle(terrain) == math.inf,
        )

    def price(self, terrain: str, default: float) -> float:
        """Return what ground or a fence costs the unit, given what it costs everyone else."""
        others = WALL if default == math.inf else OTHER_GROUND
        return self.costs.get(terrain, self.costs.get(others, default))

    def passes_through(self, terrain: str) -> bool:
        """Tell whether the unit has a price for the walls and fences of a terrain."""
        return self.price(terrain, math.inf) < math.inf

    def price_of_obstacle(self, terrain: str | None) -> float:
        """An obstacle lets a unit through only if the unit's costs name the obstacle's terrain."""
        return math.inf if terrain is None else self.costs.get(terrain, math.inf)

    def price_of_link(self, link: Link) -> float:
        """Return the unit's price for a link's own terrain name, or else the link's cost."""
        if link.terrain is None or link.terrain == OTHER_GROUND:
            return link.cost
        return self.costs.get(link.terrain, link.cost)

    @staticmethod
    def check(
        grid: NavGrid,
        diagonals: str,
        diagonal_cost: float,
        size: int,
        costs: Mapping[str, float] | None,
    ) -> UnitRules:
        size = as_count(size, "size", 1)
        check_size(grid, size)
        if not isinstance(costs, Mapping | None):
            raise InvalidTypeError(
                f"costs is {describe(costs)}; it must map terrain names to costs."
            )
        prices = {}
        for name, cost in (costs or {}).items():
            if name != OTHER_GROUND:
                check_terrain(internals(grid), name)
            prices[name] = as_cost(cost, f"the cost of terrain {name!r}")
        return UnitRules(
            as_choice(diagonals, Diagonals, "diagonals"),
            as_number(diagonal_cost, "diagonal_cost", 1, 2),
            size,
            prices,
        )


def check_size(grid: NavGrid, size: int, what: str = "the map") -> None:
    """Raise unless a unit that is `size` cells wide can stand on a grid."""
    orientation = grid.geometry.orientation
    if size > 1 and orientation in ("staggered", "hexagonal"):
        raise InvalidValueError(
            f"size is {size}, but {what} is {orientation} and has no square blocks of cells. Use "
            "size=1, and give large agents a radius."
        )
    if size > min(grid.width, grid.height):
        raise InvalidValueError(
            f"size is {size}, which does not fit {what}, a {grid.width} x {grid.height} grid. "
            "It counts cells, not pixels."
        )


def check_terrain(layers: GridLayers, name: str) -> None:
    """Raise unless the grid knows a terrain name."""
    if not isinstance(name, str) or name not in layers.ids:
        raise InvalidValueError(
            f"unknown terrain {name!r}. This grid has: {', '.join(sorted(layers.names))}. If your "
            f"game adds that terrain later, call grid.add_terrain({name!r}) first."
        )
