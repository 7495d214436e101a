"""Builds a path's cells, cost and links from what any search leaves behind."""

from __future__ import annotations

from typing import Any

import numpy as np

from navmesh_grid.kernels.core.buffers import grown, zeros
from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.kernels.inlined import compass, node, pointers
from navmesh_grid.kernels.search.descent import Descent
from navmesh_grid.kernels.search.nodes import Nodes

RUN_WORDS = 3
CELL_BYTES = 8
# Of runs, and of cells. Making more room takes longer than a short search.
FIRST_ROUTE_CAPACITY = 512

Packed = tuple[bytes, float, tuple[int, ...]]
"""A route's cells as int32 pairs, its cost, and which of its steps are hops."""


class PathBuilder:
    """A reusable list of *runs*: where a hop lands, a direction, and a count of steps."""

    runs: memoryview[int]
    pairs: memoryview[int]

    def __init__(self, graph: Graph) -> None:
        self.graph, self.lattice = graph, graph.lattice
        self.runs = zeros(RUN_WORDS * FIRST_ROUTE_CAPACITY, np.int32)
        self.count = 0
        self._make_room(0)

    def clear(self) -> None:
        self.count = 0

    def add(self, target: int, direction: int, steps: int) -> None:
        if self.count == len(self.runs):
            self.runs = grown(self.runs, 2 * self.count)
        self.runs[self.count] = target
        self.runs[self.count + 1] = direction
        self.runs[self.count + 2] = steps
        self.count += RUN_WORDS

    def add_step(self, source: int, target: int) -> None:
        self.add(target, self.lattice.direction(source, target), 1)

    def add_trail(self, nodes: Nodes, cell: int, backward: bool) -> None:
        """Add the way between a search's seed and `cell`, in walking order."""
        first = self.count
        while True:
            arrival, origin = nodes.arrival(cell), nodes.origin(cell)
            if arrival != compass.HOP:
                cell = self._add_leg(cell, arrival, nodes.steps(cell), backward)
                if origin:
                    cell = self._add_leg(
                        cell, origin & compass.MASK, origin >> compass.BITS, backward
                    )
            elif origin == node.SEED:
                break
            else:
                self.add(origin if backward else cell, compass.HOP, 1)
                cell = origin
        last = self.count - RUN_WORDS
        while first < last and not backward:
            for word in range(RUN_WORDS):
                held = self.runs[first + word]
                self.runs[first + word] = self.runs[last + word]
                self.runs[last + word] = held
            first += RUN_WORDS
            last -= RUN_WORDS

    def _add_leg(self, cell: int, arrival: int, steps: int, backward: bool) -> int:
        parent = cell - steps * self.lattice.offsets[arrival]
        self.add(
            parent if backward else cell, arrival ^ compass.REVERSE if backward else arrival, steps
        )
        return parent

    def add_descent(self, descent: Descent, cell: int) -> int:
        """Add the way down a field, and return its end."""
        while descent.following(cell):
            target = descent.following(cell)
            if target < 0:
                target = ~target
                self.add(target, compass.HOP, 1)
            else:
                self.add_step(cell, target)
            cell = target
        return cell

    def pack(self, cell: int) -> Packed:
        """Walk the runs from `cell`, adding up the graph's present costs."""
        total = 1
        for index in range(self.count // RUN_WORDS):
            run = RUN_WORDS * index
            total += self.runs[run + 2]
        if total > self.capacity:
            self._make_room(total)
        pairs, charges = pointers.to_ints(self.pairs), pointers.to_doubles(self.graph.charges)
        even = self.graph.cheapest == self.graph.costliest and not self.graph.penalised
        is_sized = self.graph.threshold is not None
        x, y = self.lattice.x(cell), self.lattice.y(cell)
        pairs[0], pairs[1] = x, y
        at, cost = 2, 0.0
        links: list[int] = []
        for index in range(self.count // RUN_WORDS):
            run = RUN_WORDS * index
            direction, steps = self.runs[run + 1], self.runs[run + 2]
            if direction == compass.HOP:
                links.append(at // 2 - 1)
                cost += self.graph.hop_cost(cell, self.runs[run])
                cell = self.runs[run]
                x, y = self.lattice.x(cell), self.lattice.y(cell)
                pairs[at], pairs[at + 1] = x, y
                at += 2
                continue
            offset, length = self.lattice.offsets[direction], self.graph.lengths[direction]
            dx, dy = self.lattice.step_u[direction], self.lattice.step_v[direction]
            doubling, even_step = self.lattice.doubling, length * self.graph.cheapest
            for _ in range(steps):
                cell += offset
                if is_sized:
                    cost += length * self.graph.charge(cell)
                else:
                    cost += even_step if even else length * charges[cell]
                if doubling:
                    x, y = self.lattice.x(cell), self.lattice.y(cell)
                else:
                    x, y = x + dx, y + dy
                pairs[at], pairs[at + 1] = x, y
                at += 2
        packed: Any = self.raw[: CELL_BYTES * total]
        return packed if type(packed) is bytes else bytes(packed), cost, tuple(links)

    def _make_room(self, cells: int) -> None:
        # Compiled, `raw` is a C pointer into `storage`, and slicing it is a single copy.
        capacity = 2 * cells + FIRST_ROUTE_CAPACITY
        self.storage = bytearray(CELL_BYTES * capacity)
        self.raw = self.storage
        self.pairs = memoryview(self.storage).cast("i")
        self.capacity = capacity
