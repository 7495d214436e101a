"""A field: the nodes that a backward flood has left, read as the way on from each cell."""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.graph.lattice import Lattice
from navmesh_grid.kernels.inlined import compass, node
from navmesh_grid.kernels.search.nodes import Nodes


class Descent:
    """A descent keeps the flood's nodes, so that nothing need be copied out of them.

    Args:
        is_sparse: The scores began as 0, not as infinity.
    """

    def __init__(self, lattice: Lattice, nodes: Nodes, is_sparse: bool) -> None:
        self.nodes, self.is_sparse = nodes, is_sparse
        self.lattice = lattice

    def cost(self, cell: int) -> float:
        """Return the cost of the rest of the way."""
        return INF if self.is_sparse and not self.nodes.has(cell) else self.nodes.score(cell)

    def following(self, cell: int) -> int:
        """Return the next cell on the way: ``~cell`` across a link, and 0 if there is none."""
        trail = self.nodes.words[node.WORDS * cell + node.TRAIL]
        if trail < self.nodes.stamp:
            return 0
        if trail & compass.HOP:
            return ~self.nodes.origin(cell)  # ``~node.SEED`` is 0.
        return cell - self.lattice.offsets[trail & compass.MASK]
