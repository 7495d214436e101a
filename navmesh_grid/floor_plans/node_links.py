"""NodeLinks: a map's links as hops between the nodes at which one size of body fits."""

from __future__ import annotations

import math

from navmesh_grid.geometry import Cell, Point
from navmesh_grid.grid import GridLayers, Link
from navmesh_grid.kernels.floors.outline_floor import OutlineFloor
from navmesh_grid.search.rules import UnitRules


class NodeLinks:
    """A link works for a body if the body fits somewhere on each of the link's cells."""

    def __init__(self, layers: GridLayers, rules: UnitRules) -> None:
        self._layers, self._price = layers, rules.price_of_link
        self._links: dict[tuple[int, int], Link] = {}

    def between(self, source: int, target: int) -> Link | None:
        """Return the cheapest link from one node to another, and the oldest among equals."""
        return self._links.get((source, target))

    def catch_up(self, floor: OutlineFloor) -> bool:
        """Give a floor's graph the hops that it should have. Tell whether any is new."""
        with self._layers.lock:
            present = [link for link in self._layers.links if self._price(link) < math.inf]
        if not (present or self._links):
            return False
        center_of, links = self._layers.geometry.center_of, dict[tuple[int, int], Link]()
        ends: set[Cell] = {end for link in present for end in (link.a, link.b)}
        nodes = {end: _node_of(floor, center_of(end)) for end in ends}
        for link in sorted(present, key=self._price):
            a, b = nodes[link.a], nodes[link.b]
            if min(a, b) >= 0 and a != b:
                for hop in [(a, b), (b, a)][: 1 if link.one_way else 2]:
                    links.setdefault(hop, link)
        before, self._links = self._links, links
        if links != before:
            steps = floor.stride / floor.spacing
            floor.graph.set_links(
                [(*hop, self._price(link) * steps) for hop, link in links.items()]
            )
        return not links.items() <= before.items()


def _node_of(floor: OutlineFloor, center: Point) -> int:
    """Return a cell's node. If two were shifted to one place, it is the one that a body is at."""
    node: int = floor.node_on_cell(*center)
    return node if node < 0 else int(floor.locate(floor.node_x(node), floor.node_y(node)))
