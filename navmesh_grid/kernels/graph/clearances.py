"""What is stored for each node of a fine lattice, and how a body of one size reads it.

A *clearance* is the largest size that fits. So a size is only a threshold, and all sizes share the
same arrays. See `inlined.sizes`.
"""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.graph.cost_range import CostRange
from navmesh_grid.kernels.graph.lattice import Lattice
from navmesh_grid.kernels.inlined import compass, rows, sizes

VERGE = 1.25  # Multiplies the cost of a node at which a body overlaps costly ground.
SQUEEZE = 3.0  # What is added to that factor for a body that lacks all the room that it prefers.


class Clearances:
    """Nodes are lattice indexes. The `Sampler` fills in the arrays.

    Attributes:
        of_nodes: By node, the clearance from walls.
        of_steps: At ``node * DIRECTIONS + direction``, the least clearance along that step.
        from_costly: By node, the clearance from ground that is costly beside its own, if that is
            nearer than any wall. Otherwise ``sizes.UNLIMITED``.
        from_hazards: The same for hazards.
        costs: By node, the cost of the ground there; infinite if it has no clearance.
        hazard_costs: By node, its cost to a body that overlaps a hazard.
        cells: By node, the map's cell under it.
        shifts: By node, how far it lies from its lattice point, in x and in y.
        forbidden: By node, the directions in which it may not be left.
        ledges: The nodes that have a forbidden direction.
        even: By node, the largest size to which all open nodes round it cost the same.
        plain: By node, the largest size to which it is also clear and two-way all round.
        tangled: By node, a mask of the sizes to which a step between two open nodes round it is
            shut, or leads one way.
    """

    of_nodes: memoryview[int]
    of_steps: memoryview[int]
    from_costly: memoryview[int]
    from_hazards: memoryview[int]
    costs: memoryview[float]
    hazard_costs: memoryview[float]
    cells: memoryview[int]
    shifts: memoryview[float]
    forbidden: memoryview[int]
    even: memoryview[int]
    plain: memoryview[int]
    tangled: memoryview[int]

    def __init__(self, lattice: Lattice) -> None:
        self.lattice, self.offsets, count = lattice, lattice.offsets, lattice.size
        self.of_nodes, self.forbidden = zeros(count, np.uint8), zeros(count, np.uint8)
        self.of_steps = zeros(compass.DIRECTIONS * count, np.uint8)
        self.from_costly, self.from_hazards = zeros(count, np.uint8), zeros(count, np.uint8)
        self.even, self.plain = zeros(count, np.uint8), zeros(count, np.uint8)
        self.cells, self.tangled = zeros(count, np.int32), zeros(count, np.int32)
        self.hazard_costs, self.shifts = zeros(count, np.float32), zeros(2 * count, np.float64)
        self.costs = zeros(count, np.float64)
        np.asarray(self.costs).fill(INF)
        self.cost_range = CostRange(self.costs)
        self.cost_range.rebuild()
        self.ledges: set[int] = set()

    def copy_from(self, other: Clearances) -> None:
        self.of_nodes[:], self.of_steps[:] = other.of_nodes, other.of_steps
        self.from_costly[:], self.from_hazards[:] = other.from_costly, other.from_hazards
        self.even[:], self.plain[:], self.tangled[:] = other.even, other.plain, other.tangled
        self.costs[:], self.cells[:], self.shifts[:] = other.costs, other.cells, other.shifts
        self.hazard_costs[:] = other.hazard_costs
        if other.ledges:
            self.forbidden[:] = other.forbidden
            self.ledges.update(other.ledges)
        self.cost_range.rebuild()

    def steps(self, node: int, size: int) -> int:
        """Return the mask of the steps from a node along which a size is clear of the walls."""
        mask = 0
        for direction in range(compass.DIRECTIONS):
            mask |= (self.of_steps[compass.DIRECTIONS * node + direction] >= size) << direction
        return mask

    def forbidden_into(self, node: int) -> int:
        """Return the directions of the neighbours that may not step to a node."""
        mask = 0
        for direction in range(compass.DIRECTIONS):
            theirs = self.forbidden[node + self.offsets[direction]]
            mask |= (theirs >> (direction ^ compass.REVERSE) & 1) << direction
        return mask


class Threshold:
    """The clearances as one size of body meets them.

    Args:
        preferred: The clearance that the body keeps where it can. It is no less than `size`.
    """

    def __init__(self, clearances: Clearances, size: int, preferred: int) -> None:
        self.clearances, self.size, self.preferred = clearances, size, preferred
        self.bit = 1 << (size % sizes.TANGLE_BITS)

    def is_open(self, node: int) -> bool:
        return self.clearances.of_nodes[node] >= self.size

    def cost(self, node: int) -> float:
        """Return what an open node costs."""
        if self.size <= self.clearances.from_costly[node]:
            return self.clearances.costs[node]
        if self.size <= self.clearances.from_hazards[node]:
            return self.clearances.costs[node] * VERGE
        return self.clearances.hazard_costs[node]

    def squeeze(self, node: int) -> float:
        """Return the extra cost of a node that has less room than the body prefers."""
        lack = self.preferred - self.clearances.of_nodes[node]
        return self.clearances.costs[node] * SQUEEZE * lack / self.preferred if lack > 0 else 0.0

    def pattern(self, node: int) -> int:
        """Return a node's row in the table of steps worth trying; see `inlined.rows`."""
        if self.preferred <= self.clearances.plain[node]:
            return compass.EIGHT_WAY
        steps = self.clearances.steps(node, self.size)
        if self.clearances.tangled[node] & self.bit:
            return rows.IRREGULAR | steps
        is_even = self.preferred == self.size and self.size <= self.clearances.even[node]
        return steps if is_even else rows.UNEVEN | steps
