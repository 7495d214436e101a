"""Border: carries a flood over the links from one map to another."""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.search.flood import Flood
from navmesh_grid.kernels.search.nodes import Nodes

SAME_TOTAL = 1 - 1e-12  # The same steps added in another order differ in the last bits.


class LinkEnds:
    """One end of each of some links, on one graph.

    Attributes:
        nodes: The node at that end.
        costs: What is paid there, in the map's costs. It is infinite for an end that is closed.
        scale: What the graph's costs are multiplied by, to give the map's.
    """

    def __init__(self, nodes: memoryview[int], costs: memoryview[float], scale: float) -> None:
        self.nodes, self.costs, self.scale = nodes, costs, scale


class Border:
    """What one search has found of the links that leave some ends.

    Attributes:
        totals: By link, the cost of the cheapest way over it so far. From index `count` on are the
            totals that the far map last took in. A link is *fresh* if its two totals differ.
    """

    totals: memoryview[float]

    def __init__(self, exits: LinkEnds) -> None:
        self.exits = exits
        self.count = len(self.exits.nodes)
        self.totals = np.empty(2 * self.count).data  # type: ignore[assignment]
        for index in range(2 * self.count):
            self.totals[index] = INF

    def read(self, nodes: Nodes, bound: float) -> float:
        """Take in a flood's scores. Return the least total below a bound that they improve."""
        exits, least = self.exits, INF
        for link in range(self.count):
            if nodes.has(exits.nodes[link]):
                total = exits.scale * nodes.score(exits.nodes[link]) + exits.costs[link]
                if total < min(self.totals[link], bound) * SAME_TOTAL:
                    self.totals[link], least = total, min(least, total)
        return least

    def take_fresh(self) -> list[tuple[int, float]]:
        """Return each link that has improved since it was last taken, with its total."""
        return [(link, self.totals[link]) for link in range(self.count) if self._take(link)]

    def seed(self, flood: Flood, landings: LinkEnds, is_new: bool) -> None:
        """Seed a flood of the far map from the fresh links, or from all links if it `is_new`."""
        for link in range(self.count):
            score = (self.totals[link] + landings.costs[link]) / landings.scale
            if (self._take(link) or is_new) and score < flood.bound:
                flood.seed(landings.nodes[link], score)

    def cheapest_onto(self, landings: LinkEnds, node: int) -> tuple[float, int]:
        """Return the least cost at which a link lands on a node, and that link."""
        least, best = INF, -1
        for link in range(self.count):
            total = self.totals[link] + landings.costs[link]
            if landings.nodes[link] == node and total < least:
                least, best = total, link
        return least, best

    def _take(self, link: int) -> bool:
        """Tell whether a link is fresh, and make it no longer so."""
        is_fresh = self.totals[link] < self.totals[self.count + link]
        self.totals[self.count + link] = self.totals[link]
        return is_fresh
