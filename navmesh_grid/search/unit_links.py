"""A grid's links as the hops of one unit's graph."""

from __future__ import annotations

import math

from navmesh_grid.grid import GridLayers, Link
from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.search.rules import UnitRules

Hop = tuple[int, int, float]
"""One direction of a link: the cell that it leaves, the cell where it lands, and its cost."""

_ONE_BY_ONE = 512  # Past this many changes, sorting all hops anew is quicker than inserting each.


class UnitLinks:
    """Cells here are lattice indexes. The caller holds the grid's lock."""

    def __init__(self, layers: GridLayers, graph: Graph, rules: UnitRules) -> None:
        self._layers, self._graph, self._rules = layers, graph, rules
        self._known: dict[Link, None] = {}
        self._by_hop: dict[Hop, list[Link]] = {}  # Each list is oldest first.
        self.catch_up(None)

    def catch_up(self, changed: list[Link] | None) -> tuple[list[Hop], list[Hop]]:
        """Take in some links, newest first, or else all. Return the hops that came, and went."""
        present, known, by_hop = self._layers.links, self._known, self._by_hop
        had: dict[Hop, bool] = {}
        for link in known | present if changed is None else reversed(changed):
            if link in present and link not in known:
                known[link] = None
                for hop in self._hops_of(link):
                    had.setdefault(hop, hop in by_hop)
                    by_hop.setdefault(hop, []).append(link)
            elif link in known and link not in present:
                del known[link]
                for hop in self._hops_of(link):
                    had.setdefault(hop, True)
                    by_hop[hop].remove(link)
                    if not by_hop[hop]:
                        del by_hop[hop]
        came = sorted(hop for hop, before in had.items() if not before and hop in by_hop)
        went = sorted(hop for hop, before in had.items() if before and hop not in by_hop)
        if len(came) + len(went) > _ONE_BY_ONE:
            self._graph.set_links(list(by_hop))
        else:
            for hop in [*came, *went]:
                self._graph.set_hop(*hop, hop in by_hop)
        return came, went

    def hops_at(self, cell: int) -> list[Hop]:
        """Return the hops that leave a cell, or land on it."""
        landing = [(source, cell, cost) for _, source, cost in self._graph.incoming.hops_from(cell)]
        return self._graph.outgoing.hops_from(cell) + landing

    def between(self, source: int, target: int) -> Link | None:
        """Return the cheapest link from one cell to another, and the oldest among equals."""
        hops = self._graph.outgoing.hops_from(source)
        return next((self._by_hop[hop][0] for hop in hops if hop[1] == target), None)

    def _hops_of(self, link: Link) -> tuple[Hop, ...]:
        find, cost = self._graph.lattice.find, self._rules.price_of_link(link)
        if cost == math.inf:
            return ()
        a, b = find(link.a), find(link.b)
        return ((a, b, cost),) if link.one_way else ((a, b, cost), (b, a, cost))
