"""UnitGraph: one kind of unit's graph, as the searches and the jobs know it."""

from __future__ import annotations

import dataclasses
import functools

from navmesh_grid.geometry import Geometry, Point
from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.kernels.graph.lattice import Lattice
from navmesh_grid.kernels.graph.moves import Moves
from navmesh_grid.search.connectivity import Connectivity
from navmesh_grid.search.rules import UnitRules
from navmesh_grid.search.unit_links import Hop

_RULES_REMEMBERED = 32

moves_for = functools.lru_cache(_RULES_REMEMBERED)(Moves)


@dataclasses.dataclass(slots=True)
class Edit:
    """What one catch-up changed, by lattice index.

    Attributes:
        cells: The cells whose cost or fences changed.
        before: What each of them cost.
        cheaper: Those of them that cost less than that, or have lost a fence.
        gains: The steps made legal or cheaper, as in ``Graph.gains``.
        hops: The hops that began to work.
        link_ends: The ends of the links that came or went.
        opens_a_way: Whether any link came, or any fence went.
        wholesale: So much changed that the graph was rebuilt, and `gains` is not filled in.
    """

    cells: list[int]
    before: list[float]
    cheaper: list[int]
    gains: list[int]
    hops: list[Hop]
    link_ends: list[int]
    opens_a_way: bool
    wholesale: bool


class UnitGraph:
    """Cells here are lattice indexes. Nothing is thread-safe.

    There is one way to tell that something made from the graph is stale: note `revision` when
    making it, and later ask `changed_since`.

    Attributes:
        geometry: The cells' geometry, shifted so that a wide unit's cell is centred on its square.
        version: The version of the grid that the graph stands for, if it follows a grid's edits.
        has_ties: Whether a zigzag can cost just what a straight line does.
        revision: How many times the graph has changed.
    """

    def __init__(
        self, rules: UnitRules, geometry: Geometry, graph: Graph, connectivity: Connectivity
    ) -> None:
        self.rules, self.geometry, self.graph = rules, geometry, graph
        self.lattice: Lattice = graph.lattice
        self.connectivity = connectivity
        self.version = self.revision = 0
        self.has_ties = list(graph.lengths) != list(graph.untied_lengths)

    @property
    def is_behind(self) -> bool:
        """Whether the grid has edits that the graph has yet to look at."""
        return False

    def changed_since(self, revision: int) -> bool:
        """Tell whether the graph has changed since it had a revision.

        Edits that do not affect this unit do not count, nor do those undone before a `catch_up`.
        """
        return self.revision > revision

    def center(self, cell: int) -> Point:
        return self.geometry.center_of(self.lattice.cell(cell))

    def steps_between(self, a: int, b: int) -> float:
        """Return the length of the straight line between two cells."""
        lattice = self.lattice
        return lattice.length(lattice.u(a) - lattice.u(b), lattice.v(a) - lattice.v(b))
