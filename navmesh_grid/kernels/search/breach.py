"""Finds the thinnest barrier between two regions.

This is Dijkstra's search, in which a legal step costs nothing and a *forced* step, which a body
could not take, costs the thickness that it crosses. Legal two-way steps stay within a region, so
they go on a stack. Only the others go on the heap.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from navmesh_grid.kernels.core.buffers import grown, sparse_zeros, zeros
from navmesh_grid.kernels.core.heap import Heap
from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.kernels.graph.lattice import Lattice
from navmesh_grid.kernels.graph.links import Links
from navmesh_grid.kernels.inlined import compass

# How a node was reached: 0 if it was not, a direction plus 1, or one of the next two.
BY_LINK = 9
AS_ORIGIN = 10
WAY_IN = 0b01111
BY_FORCE = 0b10000
WAY_BITS = 5  # On the heap, a node or a link's number is packed with the way in.

# Thicknesses, in steps.
FENCE_THICKNESS = 0.1
UNUSUAL_THICKNESS = 0.9  # So that a shut door is blamed, and not the wall that it is in.
PER_DISTANCE = 1e-7  # So that among equal barriers, the nearest to the goal is blamed.
FIRST_STACK = 1024


class BreachSearch:
    """Call `begin`, and then `advance` until it is over.

    Args:
        regions: A `Regions` or a `SizeRegions`.
        looser: If given, only the steps of this graph, on the same lattice, may be forced.
        cells: The lattice of the map's cells.
        terrain: By position on that map, the index of each cell's terrain name.
        usual: The index of the commonest name among the walls.

    Attributes:
        last: The first node of the far region that it reached, or -1.
    """

    ways: memoryview[int]
    stack: memoryview[int]

    def __init__(
        self,
        regions: Any,
        looser: Graph | None,
        cells: Lattice,
        terrain: memoryview[int],
        usual: int,
    ) -> None:
        self.regions, self.cells, self.terrain, self.usual = regions, cells, terrain, usual
        self.graph: Graph = regions.graph
        self.looser: Graph = looser  # type: ignore[assignment]
        self.lattice = self.graph.lattice
        self.sides = compass.SIX_WAY if self.graph.rule.hexagonal else compass.FOUR_WAY
        self.ways = sparse_zeros(self.lattice.size, np.uint8).data
        self.stack, self.count, self.heap = zeros(FIRST_STACK, np.int32), 0, Heap()
        self.link_sources: dict[int, int] = {}  # By each node that a link led to.

    def begin(
        self, source: int, target: int, hops: list[tuple[int, int, float]], backward: bool
    ) -> None:
        """Search between two nodes, from the target if `backward`. Either may be closed."""
        self.links = Links([(b, a, cost) for a, b, cost in hops] if backward else hops)
        self.backward, self.far, self.last = backward, source if backward else target, -1
        self.far_region = self.regions.of(self.far)
        self.goal_u, self.goal_v = self.lattice.u(target), self.lattice.v(target)
        self._queue(0.0, target if backward else source, AS_ORIGIN)

    def advance(self, limit: int) -> bool:
        """Look at up to `limit` more nodes. Return whether the search is over."""
        for _ in range(limit):
            if self.count:
                self.count -= 1
                self._spread(self.stack[self.count])
            elif not self.heap.size or self._take_thinnest():
                return True
        return False

    def forced_steps(self) -> list[tuple[int, int, bool]]:
        """List each forced step's two nodes, from source to target, and whether it is a link."""
        steps, node = [], self.last
        while node >= 0 and self.ways[node] != AS_ORIGIN:
            way = self.ways[node] & WAY_IN
            is_link = way == BY_LINK
            before = self.link_sources[node] if is_link else node - self.lattice.offsets[way - 1]
            if self.ways[node] & BY_FORCE:
                steps.append((node, before, is_link) if self.backward else (before, node, is_link))
            node = before
        return steps if self.backward else steps[::-1]

    def _take_thinnest(self) -> bool:
        """Pop a node from the heap. Return True if it is in the far region, else spread from it."""
        self.crossed = self.heap.keys[0]
        packed = self.heap.pop()
        number, way = packed >> WAY_BITS, packed & (WAY_IN | BY_FORCE)
        node = self.links.targets[number] if way & WAY_IN == BY_LINK else number
        if self.ways[node]:
            return False
        self.ways[node] = way
        if way & WAY_IN == BY_LINK:
            self.link_sources[node] = self.links.sources[number]
        if node == self.far or (self.far_region and self.regions.of(node) == self.far_region):
            self.last = node
            return True
        self._spread(node)
        return False

    def _spread(self, node: int) -> None:
        graph, is_open = self.graph, self.graph.is_open(node)
        legal = two_way = self._onward(graph, node) if is_open else 0
        if graph.directed:
            two_way &= graph.out_of(node) & graph.into(node)
        forcible = self.sides if self.looser is None else self._onward(self.looser, node)
        for direction in range(compass.DIRECTIONS):
            beyond = node + self.lattice.offsets[direction]
            if not (legal | forcible) >> direction & 1 or self.ways[beyond]:
                continue
            if two_way >> direction & 1:
                self._stack(beyond, direction + 1)
            elif legal >> direction & 1:
                self._queue(self.crossed, beyond, direction + 1)
            elif self.lattice.is_on_map(beyond):
                self._force(beyond, beyond, direction + 1)
        hop = self.links.first(node)
        while self.links.sources[hop] == node:
            if is_open and graph.is_open(self.links.targets[hop]):
                self._queue(self.crossed, hop, BY_LINK)
            else:
                self._force(self.links.targets[hop], hop, BY_LINK)
            hop += 1

    def _onward(self, graph: Graph, node: int) -> int:
        return graph.into(node) if self.backward else graph.out_of(node)

    def _stack(self, node: int, way: int) -> None:
        if self.count == len(self.stack):
            self.stack = grown(self.stack, 2 * self.count)
        self.ways[node], self.stack[self.count] = way, node
        self.count += 1

    def _queue(self, crossed: float, number: int, way: int) -> None:
        self.heap.reserve(self.heap.size + 1)
        self.heap.push(crossed, number << WAY_BITS | way)

    def _force(self, node: int, number: int, way: int) -> None:
        u, v = self.lattice.u(node), self.lattice.v(node)
        thickness = FENCE_THICKNESS if self.graph.is_open(node) else self._thickness(u, v)
        du, dv = float(u - self.goal_u), float(v - self.goal_v)
        thickness *= 1 + PER_DISTANCE * math.sqrt(du * du + dv * dv)
        self._queue(self.crossed + thickness, number, way | BY_FORCE)

    def _thickness(self, u: int, v: int) -> float:
        """Return the thickness of the closed node at a lattice position."""
        cells = self.cells
        cell = cells.cell_at(self.lattice.world_x(u, v), self.lattice.world_y(u, v))
        if cell < 0:
            return 1.0
        position = (cells.y(cell) - cells.top) * cells.width + cells.x(cell) - cells.left
        return 1.0 if self.terrain[position] == self.usual else UNUSUAL_THICKNESS
