"""A grid's links as the hops of one unit's graph."""

from __future__ import annotations

import math
from collections.abc import Iterator

from navmesh_grid.grid import GridLayers, Link
from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.search.rules import UnitRules

Hop = tuple[int, int, float]
"""One direction of a link: the cell that it leaves, the cell where it lands, and its cost."""

_ONE_BY_ONE = 32  # Past this many changes, sorting all hops anew is quicker than inserting each.


class UnitLinks:
    """Cells here are lattice indexes. The caller holds the grid's lock."""

    def __init__(self, layers: GridLayers, graph: Graph, rules: UnitRules) -> None:
        self._layers, self._graph, self._rules = layers, graph, rules
        self._known: dict[Link, None] = {}
        self._at: dict[int, dict[Hop, list[Link]]] = {}  # By either end; each list oldest first.
        self.catch_up(None)

    def catch_up(self, changed: list[Link] | None) -> tuple[list[Hop], list[Hop]]:
        """Take in some links, newest first, or else all. Return the hops that came, and went."""
        present, known = self._layers.links, self._known
        had: dict[Hop, bool] = {}
        for link in known | present if changed is None else reversed(changed):
            if (link in present) == (link in known):
                continue
            for hop in self._hops_of(link):
                had.setdefault(hop, self._has(hop))
                self._list(hop, link, link in present)
            if link in present:
                known[link] = None
            else:
                del known[link]
        came = sorted(hop for hop, before in had.items() if self._has(hop) > before)
        went = sorted(hop for hop, before in had.items() if self._has(hop) < before)
        if len(came) + len(went) > _ONE_BY_ONE:
            self._graph.set_links(list({hop for hops in self._at.values() for hop in hops}))
        else:
            for hop in [*came, *went]:
                self._graph.set_hop(*hop, self._has(hop))
        return came, went

    def hops_at(self, cell: int) -> list[Hop]:
        """Return the hops that leave a cell, or land on it."""
        return list(self._at.get(cell, ()))

    def between(self, source: int, target: int) -> Link | None:
        """Return the cheapest link from one cell to another, and the oldest among equals."""
        hops = self._at.get(source, {})
        cheapest = min((hop for hop in hops if hop[:2] == (source, target)), default=None)
        return None if cheapest is None else hops[cheapest][0]

    def _has(self, hop: Hop) -> bool:
        return hop in self._at.get(hop[0], ())

    def _hops_of(self, link: Link) -> Iterator[Hop]:
        a, b = map(self._graph.lattice.find, (link.a, link.b))
        if (cost := self._rules.price_of_link(link)) < math.inf:
            yield a, b, cost
            if not link.one_way:
                yield b, a, cost

    def _list(self, hop: Hop, link: Link, is_present: bool) -> None:
        for end in hop[:2]:
            hops = self._at.setdefault(end, {})
            if is_present:
                hops.setdefault(hop, []).append(link)
            elif len(hops[hop]) > 1:
                hops[hop].remove(link)
            elif len(hops) > 1:
                del hops[hop]
            else:
                del self._at[end]
