"""Square clusters joined at gates, and the search over them (HPA*: Botea et al., 2004).

Neighbouring clusters share their border line, and each `GROUP` cells of a line have one *gate*.
A cluster stores the cost and the steps of the best way within it between each pair of its gates,
so a path over gates is refined by copying. A way that no gate serves is missed.
"""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.graph.graph import EDIT_REACH, Graph
from navmesh_grid.kernels.graph.links import Links
from navmesh_grid.kernels.graph.regions import Regions
from navmesh_grid.kernels.inlined import compass, hints, lanes, node
from navmesh_grid.kernels.search.heuristic import Heuristic
from navmesh_grid.kernels.search.nodes import Nodes
from navmesh_grid.kernels.search.path_builder import PathBuilder
from navmesh_grid.kernels.search.search import Search

CLUSTER_SIDE = 32
GROUP = 4
GATES = 4 * CLUSTER_SIDE // GROUP
WAY_BYTES = 1 << 16  # The most that one cluster's ways take, so that a 16-bit offset finds each.
FULL_RUN = 31 << compass.BITS  # A run's byte that can count no more steps.
SINGLE_ROUNDING = 1 - 1e-6  # Crossings are float32, and a gain this small is only rounding.
TO_THE_END = 1 << 40


class ClusterSearch(Search):
    """Dijkstra's search within the cluster whose corner is the cell (`left`, `top`)."""

    def __init__(self, graph: Graph, nodes: Nodes) -> None:
        Search.__init__(self, graph, nodes, None)
        self.minds_penalties, self.expands_itself = False, True
        self.left = self.top = 0
        self.no_links = Links([])

    def flood(self, cell: int) -> None:
        self.begin(-1, False)
        self.links = self.no_links
        self.seed(cell, 0.0)
        self.advance(TO_THE_END)

    def expand(self, cell: int) -> bool:
        x, y = self.graph.lattice.x(cell) - self.left, self.graph.lattice.y(cell) - self.top
        # A cell outside the cluster counts as expanded, so no step leads on from it.
        return not (0 <= x <= CLUSTER_SIDE and 0 <= y <= CLUSTER_SIDE)


class Clusters:
    """A *pair* is ``(cluster * GATES + first gate) * GATES + last gate``."""

    gates: memoryview[int]  # Per cluster and gate: its cell, or 0.
    crossings: memoryview[float]  # Per pair: its cost.
    starts: memoryview[int]  # Per pair: where its way starts in the cluster's bytes.
    scratch: memoryview[int]

    def __init__(self, graph: Graph, regions: Regions) -> None:
        self.graph, self.lattice, self.regions = graph, graph.lattice, regions
        self.across = (self.lattice.width + CLUSTER_SIDE - 1) // CLUSTER_SIDE
        self.down = (self.lattice.height + CLUSTER_SIDE - 1) // CLUSTER_SIDE
        count = self.across * self.down
        self.gates = zeros(count * GATES, np.int32)
        self.crossings = zeros(count * GATES * GATES, np.float32)
        self.starts = zeros(count * GATES * GATES, np.uint16)
        self.scratch = zeros(WAY_BYTES, np.uint8)
        # A way is a byte per run (steps packed with a direction), last run first, then a zero.
        self.ways = [b""] * count

    def __len__(self) -> int:
        return self.across * self.down

    def cluster_of(self, cell: int) -> int:
        row = (self.lattice.y(cell) - self.lattice.top) // CLUSTER_SIDE
        return row * self.across + (self.lattice.x(cell) - self.lattice.left) // CLUSTER_SIDE

    def around(self, cell: int) -> set[int]:
        """Return the clusters that an edit to a cell can affect, if only as a step's flank."""
        x, y = self.lattice.x(cell) - self.lattice.left, self.lattice.y(cell) - self.lattice.top
        # A border line belongs to the cluster before it as well.
        top, left = (
            max(y - EDIT_REACH - 1, 0) // CLUSTER_SIDE,
            max(x - EDIT_REACH - 1, 0) // CLUSTER_SIDE,
        )
        return {
            row * self.across + column
            for row in range(top, min((y + EDIT_REACH) // CLUSTER_SIDE + 1, self.down))
            for column in range(left, min((x + EDIT_REACH) // CLUSTER_SIDE + 1, self.across))
        }

    def gate_number(self, cluster: int, cell: int) -> int:
        for gate in range(GATES):
            if self.gates[cluster * GATES + gate] == cell:
                return gate
        return -1

    def rebuild(self, cluster: int, search: ClusterSearch) -> None:
        for first in range(GATES):
            self.gates[cluster * GATES + first] = self._choose_gate(cluster, first)
        search.left = self.lattice.left + cluster % self.across * CLUSTER_SIDE
        search.top = self.lattice.top + cluster // self.across * CLUSTER_SIDE
        used = 0
        for first in range(GATES):
            cell = self.gates[cluster * GATES + first]
            if not cell:
                continue
            search.flood(cell)
            for last in range(GATES):
                pair = (cluster * GATES + first) * GATES + last
                self.crossings[pair], end = INF, self.gates[cluster * GATES + last]
                if search.nodes.has(end) and used + 2 * CLUSTER_SIDE * CLUSTER_SIDE < len(
                    self.scratch
                ):
                    self.crossings[pair], self.starts[pair] = search.nodes.score(end), used
                    used = self._write_way(search, end, used)
        self.ways[cluster] = np.asarray(self.scratch)[:used].tobytes()

    def _choose_gate(self, cluster: int, gate: int) -> int:
        """Return a group's cheapest cell; among equals, the one with most moves, or 0 for none."""
        left, top = cluster % self.across * CLUSTER_SIDE, cluster // self.across * CLUSTER_SIDE
        line, along = gate * GROUP // CLUSTER_SIDE, gate * GROUP % CLUSTER_SIDE
        best = best_merit = 0
        for offset in range(GROUP):
            x = left + (along + offset if line < 2 else (line & 1) * CLUSTER_SIDE)
            y = top + ((line & 1) * CLUSTER_SIDE if line < 2 else along + offset)
            if x >= self.lattice.width or y >= self.lattice.height or (y if line < 2 else x) == 0:
                continue
            cell = self.lattice.index(x + self.lattice.left, y + self.lattice.top)
            merit, moves = 0, self.graph.steps_out[cell]
            while moves:
                merit, moves = merit + 1, moves & (moves - 1)
            if self.graph.costs[cell] < self.graph.costs[best] or (
                best and self.graph.costs[cell] == self.graph.costs[best] and merit > best_merit
            ):
                best, best_merit = cell, merit
        return best

    def _write_way(self, search: ClusterSearch, cell: int, used: int) -> int:
        """Append the way that a search found to a cell. Return how many bytes are then used."""
        self.scratch[used] = 0
        while search.nodes.arrival(cell) != compass.HOP:
            arrival, runs = search.nodes.arrival(cell), self.scratch[used]
            if runs and (runs & compass.MASK != arrival or runs >= FULL_RUN):
                used += 1
                runs = 0
            self.scratch[used] = (runs or arrival) + (1 << compass.BITS)
            cell -= self.graph.offsets[arrival]
        self.scratch[used + 1] = 0
        return used + 2

    def add_crossing(self, route: PathBuilder, source: int, target: int) -> None:
        """Add the cheapest stored way between two gates of one cluster."""
        x, y = self.lattice.x(source) - self.lattice.left, self.lattice.y(source) - self.lattice.top
        best = -1
        for row in range(max(y - 1, 0) // CLUSTER_SIDE, y // CLUSTER_SIDE + 1):
            for column in range(max(x - 1, 0) // CLUSTER_SIDE, x // CLUSTER_SIDE + 1):
                cluster = row * self.across + column
                first, last = self.gate_number(cluster, source), self.gate_number(cluster, target)
                pair = (cluster * GATES + first) * GATES + last
                if min(first, last) >= 0 and (
                    best < 0 or self.crossings[pair] < self.crossings[best]
                ):
                    best = pair
        way = self.ways[best // (GATES * GATES)]
        first = self.starts[best]
        last = first
        while way[last]:
            last += 1
        for index in range(last - 1, first - 1, -1):
            run = way[index]
            route.add(0, run & compass.MASK, run >> compass.BITS)


class GateSearch(Search):
    """A search from gate to gate between cells of different clusters. It needs landmarks.

    For the ways between each end and the gates of its cluster it takes the landmarks' bounds.
    """

    from_source: memoryview[float]
    to_goal: memoryview[float]
    improved: memoryview[int]

    def __init__(
        self, graph: Graph, nodes: Nodes, heuristic: Heuristic, clusters: Clusters
    ) -> None:
        Search.__init__(self, graph, nodes, heuristic)
        self.clusters, self.expands_itself = clusters, True
        self.gates, self.improved = self.clusters.gates, zeros(GATES, np.int32)
        self.from_source, self.to_goal = zeros(GATES, np.float64), zeros(GATES, np.float64)

    def start(self, source: int, target: int) -> None:
        clusters = self.clusters
        self._bound_gates(source, True, self.from_source)
        self._bound_gates(target, False, self.to_goal)
        Search.start(self, source, target)
        self.root = target if self.backward else source
        self.root_cluster = clusters.cluster_of(self.root)
        self.target_cluster = clusters.cluster_of(self.target)

    def _bound_gates(self, end: int, is_source: bool, costs: memoryview[float]) -> None:
        first, regions = self.clusters.cluster_of(end) * GATES, self.clusters.regions
        for gate in range(GATES):
            cell = self.gates[first + gate]
            hints.prefetch(self.heuristic.landmarks.table[lanes.COUNT * cell], 0)
            hints.prefetch(regions.labels[cell], 0)
        self.heuristic.aim(end, is_source)
        for gate in range(GATES):
            cell = self.gates[first + gate]
            costs[gate] = self.heuristic.estimate(cell) if regions.joined(end, cell) else INF

    def waypoints(self) -> list[int]:
        """Return the way found: the source, the gates in turn, and the goal."""
        cells, cell = [], self.target
        while cell >= 0:
            cells.append(cell)
            cell = self.nodes.origin(cell)
        return cells if self.backward else cells[::-1]

    def expand(self, cell: int) -> bool:
        if cell == self.root:
            for gate in range(GATES):
                cost = self.to_goal[gate] if self.backward else self.from_source[gate]
                if cost < INF:
                    Search.arrive(self, self.gates[self.root_cluster * GATES + gate], cost, cell)
            return True
        x = self.graph.lattice.x(cell) - self.graph.lattice.left
        y = self.graph.lattice.y(cell) - self.graph.lattice.top
        for row in range(max(y - 1, 0) // CLUSTER_SIDE, y // CLUSTER_SIDE + 1):
            for column in range(max(x - 1, 0) // CLUSTER_SIDE, x // CLUSTER_SIDE + 1):
                self._cross(row * self.clusters.across + column, cell)
        return True

    def _cross(self, cluster: int, cell: int) -> None:
        """If a cell is one of a cluster's gates, offer that cluster's other gates."""
        own = before = -1
        count, origin, first = 0, self.nodes.origin(cell), cluster * GATES
        for gate in range(GATES):
            if self.gates[first + gate] == cell:
                own = gate
            elif self.gates[first + gate] == origin and origin != self.root:
                before = gate
        if own < 0:
            return
        score = self.nodes.scores[node.FLOATS * cell]
        if cluster == self.target_cluster:
            cost = self.from_source[own] if self.backward else self.to_goal[own]
            Search.arrive(self, self.target, score + cost, cell)
        if before >= 0:
            pair = first * GATES + (own * GATES + before if self.backward else before * GATES + own)
            if self.nodes.scores[node.FLOATS * origin] + self.clusters.crossings[pair] <= score:
                return  # It came through this cluster, all of which has been offered already.
        pair = first * GATES + (own if self.backward else own * GATES)
        stride = GATES if self.backward else 1
        for gate in range(GATES):
            hints.prefetch(self.clusters.crossings[pair], gate * stride)
            hints.prefetch(self.nodes.scores[node.FLOATS * self.gates[first + gate]], 0)
        for gate in range(GATES):
            other, cost = self.gates[first + gate], self.clusters.crossings[pair + gate * stride]
            if other and cost < INF:
                known = self.nodes.words[node.WORDS * other + node.TRAIL] >= self.nodes.stamp
                if (
                    not known
                    or score + cost < self.nodes.scores[node.FLOATS * other] * SINGLE_ROUNDING
                ):
                    hints.prefetch(self.heuristic.landmarks.table[lanes.COUNT * other], 0)
                    self.improved[count] = gate
                    count += 1
        for index in range(count):
            gate = self.improved[index]
            cost = self.clusters.crossings[pair + gate * stride]
            Search.arrive(self, self.gates[first + gate], score + cost, cell)
