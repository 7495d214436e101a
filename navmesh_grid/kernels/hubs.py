"""A coarse graph over the map, and the two searches that use it (after Sturtevant, 2007).

The map is cut into square *sectors*. Each connected piece of a sector has a *hub*, its cheapest
cell nearest the middle, joined to the hubs of nearby sectors by the cost of a real path. A search
over hubs picks a corridor of sectors, and a search over cells finds the best path within it.

The graph keeps only so many pieces and edges, so it can miss a way; its user must check.
"""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.buffers import zeros
from navmesh_grid.kernels.graph import Graph
from navmesh_grid.kernels.heuristic import Heuristic
from navmesh_grid.kernels.nodes import Nodes
from navmesh_grid.kernels.search import Search

INF = float("inf")
SIDE = 8
SLOTS = 4
DEGREE = 16


class Hubs:
    """A hub's *number* is ``slot * sectors + sector``, so that the rare slots take no memory.

    Attributes:
        outdated: The sectors that `refresh` will rebuild.
    """

    slots: memoryview[int]  # Per cell: 1 plus its piece's slot, or 0 for none.
    cells: memoryview[int]  # Per number: the hub, or 0.
    degrees: memoryview[int]
    edge_cells: memoryview[int]
    edge_costs: memoryview[float]
    members: memoryview[int]

    def __init__(self, graph: Graph) -> None:
        self.graph, self.lattice = graph, graph.lattice
        self.across = (self.lattice.width + SIDE - 1) // SIDE
        self.down = (self.lattice.height + SIDE - 1) // SIDE
        self.sectors = self.across * self.down
        self.slots = zeros(self.lattice.size, np.uint8)
        self.cells = zeros(SLOTS * self.sectors, np.int32)
        self.degrees = zeros(SLOTS * self.sectors, np.int32)
        self.edge_cells = zeros(DEGREE * SLOTS * self.sectors, np.int32)
        self.edge_costs = zeros(DEGREE * SLOTS * self.sectors, np.float32)
        self.members = zeros(SIDE * SIDE, np.int32)
        self.outdated: set[int] = set()
        self.touch_all()

    def sector_of(self, cell: int) -> int:
        if self.lattice.doubling:
            x, y = self.lattice.x(cell) - self.lattice.left, self.lattice.y(cell) - self.lattice.top
        else:
            y = cell // self.lattice.pitch - 1
            x = cell % self.lattice.pitch - 1
        return (y >> 3) * self.across + (x >> 3)

    def number_of(self, cell: int) -> int:
        return (self.slots[cell] - 1) * self.sectors + self.sector_of(cell)

    def hub_of(self, cell: int) -> int:
        """Return the hub of a cell's piece, or 0."""
        return self.cells[self.number_of(cell)] if self.slots[cell] else 0

    def touch(self, cell: int) -> None:
        self.outdated.add(self.sector_of(cell))

    def touch_all(self) -> None:
        self.outdated.update(range(self.sectors))

    def around(self, sector: int, reach: int) -> list[int]:
        x, y = sector % self.across, sector // self.across
        return [
            row * self.across + column
            for row in range(max(y - reach, 0), min(y + reach + 1, self.down))
            for column in range(max(x - reach, 0), min(x + reach + 1, self.across))
        ]

    def refresh(self, search: CorridorSearch) -> None:
        """Rebuild the outdated sectors' hubs, and the edges that could reach them."""
        affected = set()
        for sector in self.outdated:
            self._place(sector)
            affected.update(self.around(sector, 1))
        self.outdated.clear()
        for sector in affected:
            for slot in range(SLOTS):
                if self.cells[slot * self.sectors + sector]:
                    self._connect(slot * self.sectors + sector, search)

    def _place(self, sector: int) -> None:
        left, top = sector % self.across * SIDE, sector // self.across * SIDE
        used = 0
        for wiping in range(1, -1, -1):
            for y in range(top, min(top + SIDE, self.lattice.height)):
                for x in range(left, min(left + SIDE, self.lattice.width)):
                    cell = self.lattice.index(x + self.lattice.left, y + self.lattice.top)
                    if wiping:
                        self.slots[cell] = 0
                    elif used < SLOTS and not self.slots[cell] and self.graph.is_open(cell):
                        self.cells[used * self.sectors + sector] = self._gather(cell, sector, used)
                        used += 1
        for slot in range(used, SLOTS):
            if self.cells[slot * self.sectors + sector]:
                self.cells[slot * self.sectors + sector] = 0

    def _gather(self, first: int, sector: int, slot: int) -> int:
        """Mark the piece of a sector that holds `first`, and return its hub."""
        self.members[0], self.slots[first] = first, slot + 1
        head, tail = 0, 1
        hub, least_cost, least_offside = first, INF, 0
        while head < tail:
            cell = self.members[head]
            head += 1
            dx = 2 * ((self.lattice.x(cell) - self.lattice.left) % SIDE) - SIDE + 1
            dy = 2 * ((self.lattice.y(cell) - self.lattice.top) % SIDE) - SIDE + 1
            cost, offside = self.graph.costs[cell], dx * dx + dy * dy
            if cost < least_cost or (cost == least_cost and offside < least_offside):
                hub, least_cost, least_offside = cell, cost, offside
            moves = self.graph.moves[cell]
            while moves:
                neighbour = cell + self.graph.offsets[self.graph.rule.lowest[moves]]
                moves &= moves - 1
                if not self.slots[neighbour] and self.sector_of(neighbour) == sector:
                    self.slots[neighbour] = slot + 1
                    self.members[tail] = neighbour
                    tail += 1
        return hub

    def _connect(self, number: int, search: CorridorSearch) -> None:
        search.forget()
        search.allow(self.cells[number], 1)
        search.start(self.cells[number], -1)
        search.advance(1 << 40)
        edges = []
        for other in self.around(number % self.sectors, 1):
            for slot in range(SLOTS):
                hub = self.cells[slot * self.sectors + other]
                if hub and hub != self.cells[number] and search.nodes.has(hub):
                    edges.append((search.nodes.score(hub), hub))
        edges.sort()
        self.degrees[number] = min(len(edges), DEGREE)
        for degree in range(self.degrees[number]):
            self.edge_costs[DEGREE * number + degree] = edges[degree][0]
            self.edge_cells[DEGREE * number + degree] = edges[degree][1]


class CorridorSearch(Search):
    """A forward search that keeps to the allowed sectors, or at most one cell outside them."""

    marks: memoryview[int]

    def __init__(self, graph: Graph, nodes: Nodes, heuristic: Heuristic | None, hubs: Hubs) -> None:
        Search.__init__(self, graph, nodes, heuristic)
        self.hubs, self.reversible = hubs, False
        self.marks, self.mark = zeros(self.hubs.sectors, np.int64), 1

    def forget(self) -> None:
        self.mark += 1

    def allow(self, cell: int, reach: int) -> None:
        """Allow a cell's sector, and those up to `reach` sectors from it."""
        sector, across = self.hubs.sector_of(cell), self.hubs.across
        x, y = sector % across, sector // across
        for row in range(max(y - reach, 0), min(y + reach + 1, self.hubs.down)):
            for column in range(max(x - reach, 0), min(x + reach + 1, across)):
                self.marks[row * across + column] = self.mark

    def follow_hubs(self, hub: int) -> None:
        """Allow only the sectors beside the way to `hub` that a `HubSearch` left in the nodes."""
        self.forget()
        while hub >= 0:
            self.allow(hub, 1)
            hub = self.nodes.origin(hub)

    def _expand(self, cell: int) -> None:
        if self.marks[self.hubs.sector_of(cell)] == self.mark:
            Search._expand(self, cell)
            return
        # Pruning does not know the corridor's corners, so cells just outside lead around them.
        moves = self.graph.moves[cell]
        while moves:
            direction = self.lowest[moves]
            moves &= moves - 1
            neighbour = cell + self.offsets[direction]
            score = self.nodes.scores[2 * cell] + self.lengths[direction] * self.costs[neighbour]
            inside = self.marks[self.hubs.sector_of(neighbour)] == self.mark
            if inside and self._improves(neighbour, score):
                self._offer(neighbour, score, direction, 1)


class HubSearch(Search):
    """A forward search from hub to hub; each one's origin is the hub before it."""

    def __init__(self, graph: Graph, nodes: Nodes, heuristic: Heuristic, hubs: Hubs) -> None:
        Search.__init__(self, graph, nodes, heuristic)
        self.hubs, self.reversible = hubs, False
        self.fineness = 0.5

    def _expand(self, cell: int) -> None:
        number = self.hubs.number_of(cell)
        for edge in range(DEGREE * number, DEGREE * number + self.hubs.degrees[number]):
            score = self.nodes.scores[2 * cell] + self.hubs.edge_costs[edge]
            self._arrive(self.hubs.edge_cells[edge], score, cell)
