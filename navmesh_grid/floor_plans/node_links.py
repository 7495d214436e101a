"""NodeLinks: a map's links as hops between the nodes at which one size of body fits."""

from __future__ import annotations

import math

from navmesh_grid.geometry import Cell, Geometry
from navmesh_grid.grid import GridLayers, Link
from navmesh_grid.kernels.floors.outline_floor import OutlineFloor
from navmesh_grid.search.rules import UnitRules


class NodeLinks:
    """A link works for a body if the body fits somewhere on each of the link's cells.

    Args:
        geometry: The navigator's. A wide unit's centres are the middles of its squares.
    """

    def __init__(self, layers: GridLayers, rules: UnitRules, geometry: Geometry) -> None:
        self._layers, self._price, self._geometry = layers, rules.price_of_link, geometry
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
        links: dict[tuple[int, int], Link] = {}
        ends: set[Cell] = {end for link in present for end in (link.a, link.b)}
        nodes = {end: self._node_of(floor, end) for end in ends}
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

    def _node_of(self, floor: OutlineFloor, cell: Cell) -> int:
        """Return a cell's node, or else the one on which a wide unit stands when it is there.

        If two were shifted to one place, it is the one that a body is at.
        """
        center, middle = self._layers.geometry.center_of(cell), self._geometry.center_of(cell)
        node: int = floor.node_on_cell(*center)
        if node < 0 and middle != center and floor.is_open(beside := floor.locate(*middle)):
            x, y = floor.node_x(beside), floor.node_y(beside)
            is_there = math.dist(middle, (x, y)) < floor.spacing
            node = beside if is_there and floor.sees(beside, x, y, *center) else node
        return node if node < 0 else int(floor.locate(floor.node_x(node), floor.node_y(node)))
