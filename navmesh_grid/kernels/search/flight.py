"""The field that a fleeing body follows.

It is a backward flood from every cell near the threat, each seeded with how bad it would be to end
there. Safety is a matter of straight-line distance, so a threat across water counts. Steps cost
more the nearer they are to the threat, and close to it only steps that lead away are allowed. No
step leads onto a hazard, even if that leaves the body cornered.
"""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import cost_limits, node
from navmesh_grid.kernels.search.flood import Flood

PULL = 1.25  # What a step of distance beyond safety is worth, in steps of walking.
DANGER = 4.0  # How many times more a step costs at the threat than at a safe distance.
WINDING = 8.0  # No way out is longer than this many times the distance that is looked at.
PLAIN = 1.0  # Ground of the usual cost is no hazard, however cheap the road beside it.
NO_NEARER = 1 - 1e-9  # Allows for rounding in a step that keeps its distance.


class FlightFlood(Flood):
    """Distances are in world units.

    Attributes:
        hopeless: The least score of a cell from which no safe one can be reached.
    """

    threats: memoryview[float]

    def aim(
        self, threats: memoryview[float], keep_out: float, safe: float, reach: float, step: float
    ) -> None:
        """Begin a field out to `reach`, on a lattice whose cells are `step` apart.

        `threats` has the x and y of each threat in turn. Distances are to the nearest threat.
        """
        self.threats, self.threat_count, self.keep_out = threats, len(threats) >> 1, keep_out
        self.safe, self.reach, self.step = safe, reach, step
        self.hopeless = self.graph.costliest * (DANGER + PULL) * WINDING * (reach / step + 1)
        self.prunes = self.minds_penalties = False
        self.expands_itself = True
        self.begin(-1, True)

    def seed_row(self, left: int, right: int, y: int) -> None:
        """Seed the cells from (left, y) up to (right, y)."""
        for x in range(left, right):
            cell = self.graph.lattice.index(x, y)
            distance = self._distance(cell)
            if not self.graph.is_open(cell) or distance > self.reach:
                continue
            if distance < self.safe:
                score = self.hopeless * (1 + (self.safe - distance) / self.step)
            else:
                score = PULL * self.graph.cheapest * (self.reach - distance) / self.step
            self.queue.reserve(1)
            self.arrive(cell, score, node.SEED)

    def expand(self, cell: int) -> bool:
        score, distance = self.nodes.scores[node.FLOATS * cell], self._distance(cell)
        # A penalty counts for no more than the threat does, or it would outweigh `hopeless`.
        cost = min(self.graph.penalty(cell), DANGER * self.graph.costliest)
        own = self.graph.cost(cell)
        cost += own * (1 + DANGER * max(1 - distance / self.safe, 0.0))
        onward = self.steps_onward(cell)
        while onward:
            direction = self.ranked[onward]
            onward ^= 1 << direction
            behind = cell + self.offsets[direction]
            before = self._distance(behind)
            closes = distance < self.keep_out and distance < before * NO_NEARER
            bearable = (
                max(self.graph.cost(behind), PLAIN) * cost_limits.HAZARD / cost_limits.PERCENT
            )
            barred = closes or own >= bearable
            total = score + self.lengths[direction] * cost
            if before <= self.reach and not barred and self.improves(behind, total):
                self.offer(behind, total, direction, 1)
        return True

    def _distance(self, cell: int) -> float:
        u, v = self.graph.lattice.u(cell), self.graph.lattice.v(cell)
        x, y, least = self.graph.lattice.world_x(u, v), self.graph.lattice.world_y(u, v), INF
        for index in range(self.threat_count):
            dx, dy = x - self.threats[2 * index], y - self.threats[2 * index + 1]
            least = min(least, dx * dx + dy * dy)
        return math.sqrt(least)
