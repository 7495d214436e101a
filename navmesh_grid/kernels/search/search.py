"""The one best-first loop (A*: Hart, Nilsson and Raphael, 1968) that every algorithm runs.

With no heuristic it is Dijkstra's. Other algorithms override `expand`. It runs in slices, from
any number of seeds, along the steps or against them, and lets other threads run meanwhile.
"""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.core.bucket_queue import BucketQueue
from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.kernels.inlined import compass, hints, lanes, node, rows
from navmesh_grid.kernels.search.heuristic import Heuristic
from navmesh_grid.kernels.search.nodes import Nodes
from navmesh_grid.kernels.search.route import Packed, Route

try:
    import cython
except ImportError:
    from navmesh_grid.kernels.core import uncompiled as cython

INF = float("inf")
HEADROOM = 512  # More cells than any one expansion writes, links aside.
BUCKETS_PER_STEP = 8.0  # Of the cheapest step, where there is a heuristic.
SHORT_RUN = 64  # Expansions too few to be worth letting other threads run.
REEXPANSION = 64  # What expanding a cell again wastes; see `BucketQueue.waste`.

# The same steps added in another order differ in the last bits, and that is no improvement.
ROUNDING = 1 + 1e-13
# A path that ties with the best, but for rounding and `Graph.untied_lengths`, is not worth a visit.
CLEARLY_CHEAPER = 1 - 3e-7
# Pruning trusts that the least detour shows in a score. Past this many of them, rounding hides it.
MOST_DETOURS = 1e11
LEAST_DETOUR = 1e-3  # In cheapest steps; see `moves.CLEARLY_LESS`.


class Search:
    """One search at a time over a store of nodes; see `inlined.node` for their bits.

    Attributes:
        bound: Nothing with a key this high is queued. Reaching the target lowers it.
        current: The cell last taken off the queue.
        stride: How many cells to score at once along a ray that does not branch, to spare them the
            queue. One scored too early is improved later, so the answer is the same.
        prunes: Whether to drop the steps that `moves.Moves` shows to be needless. Where there
            are penalties it never does, as that goes by the costs alone.
        minds_penalties: False for a search that fills a table, which penalties must not outdate.
    """

    journal: memoryview[int]

    def __init__(self, graph: Graph, nodes: Nodes, heuristic: Heuristic | None) -> None:
        self.graph, self.nodes = graph, nodes
        self.heuristic: Heuristic = heuristic  # type: ignore[assignment]
        self.opposite: Heuristic = None  # type: ignore[assignment]
        self.queue, self.builder = BucketQueue(), Route(graph)
        self.costs, self.lengths = graph.costs, graph.untied_lengths
        self.patterns, self.offsets = self.graph.patterns, self.graph.offsets
        self.onward, self.ranked = self.graph.onward, graph.rule.ranked
        self.prunes, self.stride = True, 1
        self.minds_penalties, self.penalised = True, False
        # With no heuristic, a bucket as wide as the cheapest step never puts cells out of order.
        self.fineness = 1.0 if heuristic is None else BUCKETS_PER_STEP
        self.source = self.current = self.journalled = -1
        self.expanded, self.headroom = 0, HEADROOM
        self.found = self.done = False

    def begin(self, target: int, backward: bool) -> None:
        """Forget the last search. With a `target` of -1, go on until nothing is left."""
        self.target, self.backward = target, backward
        self.links = self.graph.incoming if backward else self.graph.outgoing
        self.headroom = HEADROOM + self.links.count
        self.bound, self.expanded = INF, 0
        self.found = self.done = False
        if self.minds_penalties and (self.penalised or self.graph.penalised):
            self.costs, self.penalised = self.graph.charges, self.graph.penalised
        self.nodes.clear()
        self.queue.reset(self.graph.cheapest / self.fineness)
        if self.heuristic is not None and target >= 0:
            self.heuristic.aim(target, backward)
        margin = LEAST_DETOUR
        if self.graph.rule.directions == compass.EIGHT_WAY:
            diagonal = self.lengths[compass.STRAIGHTS]
            margin = min(margin, diagonal - 1, 2 - diagonal)
        prunes = self.prunes and not self.penalised
        self.prune_below = MOST_DETOURS * margin * self.graph.cheapest if prunes else 0.0

    def seed(self, cell: int, score: float) -> None:
        """Add a starting cell other than the target."""
        if self.improves(cell, score):
            self._record(cell, score, compass.HOP, 0)
            self.nodes.words[node.WORDS * cell + node.ORIGIN] = node.SEED
            self._requeue(cell)

    def start(self, source: int, target: int) -> None:
        """Begin a search for the way from one cell to another, from whichever end suits."""
        if self.heuristic is not None and self.heuristic.favours_backward(source, target):
            self.begin(source, True)
            self.seed(target, 0.0)
        else:
            self.begin(target, False)
            self.seed(source, 0.0)
        self.source = source

    def reopen(self, cell: int) -> None:
        """Queue a cell again, if it was reached, because there are new steps out of it."""
        if self.nodes.has(cell):
            self.queue.use_heap()  # Its key may lie behind the ring.
            self._requeue(cell)

    def _requeue(self, cell: int) -> None:
        key = self._key(cell, self.nodes.score(cell)) if self.costs[cell] < INF else 0.0
        self.nodes.words[node.WORDS * cell + node.TRAIL] |= node.QUEUED
        self.queue.reserve(1)
        self.queue.defer(key, cell)

    def advance(self, limit: int) -> bool:
        """Take up to `limit` cells off the queue, the target last. Return whether it is over."""
        stop = self.expanded + limit
        while not self.done and self.expanded < stop:
            self.queue.reserve(self.headroom)
            if self.expanded < SHORT_RUN or limit < SHORT_RUN:
                self.run(min(stop, self.expanded + SHORT_RUN))
            else:
                with cython.nogil:
                    self.run(stop)
        return self.done

    def route(self) -> Packed:
        """Return the way found by `start`, or from the target to a backward search's seed."""
        self.builder.clear()
        self.builder.add_trail(self.nodes, self.target, self.backward)
        return self.builder.pack(self.target if self.backward else self.source)

    def estimate(self, cell: int) -> float:
        """Return the heuristic's value at a cell, or 0 where none applies."""
        if self.heuristic is None or (self.costs[cell] == INF and self.heuristic.guided):
            return 0.0
        return self.heuristic.estimate(cell)

    def keep_journal(self) -> None:
        """Note each cell written from now on. Advance by one at a time, reading after each."""
        self.journal, self.journalled = (
            zeros(2 * (HEADROOM + self.graph.outgoing.count), np.int32),
            0,
        )

    def read_journal(self) -> list[tuple[int, bool]]:
        """Return the cells written since the last call, each with whether it is queued."""
        cells = [self.journal[index] for index in range(self.journalled)]
        self.journalled = 0
        return [
            (cell, self.nodes.words[node.WORDS * cell + node.TRAIL] & node.QUEUED != 0)
            for cell in cells
        ]

    def run(self, stop: int) -> None:
        """Expand cells until `expanded` reaches `stop`, the search ends or the queue must grow."""
        while self.expanded < stop and self.queue.room() >= self.headroom:
            cell = self.queue.pop(self.bound)
            if cell < 0:
                self.done = True
                if self.found:
                    self.current = self.target
                    self.expanded += 1
                return
            hints.prefetch(self.patterns[self.queue.upcoming], 0)
            hints.prefetch(self.nodes.scores[node.FLOATS * self.queue.upcoming], 0)
            hints.prefetch(self.costs[self.queue.upcoming], 0)
            trail = self.nodes.words[node.WORDS * cell + node.TRAIL]
            if not trail & node.QUEUED:
                continue
            self.nodes.words[node.WORDS * cell + node.TRAIL] = trail & ~node.QUEUED | node.EXPANDED
            if self.found and self._key(cell, self.nodes.scores[node.FLOATS * cell]) >= self.bound:
                continue
            if trail & node.EXPANDED:
                self.queue.waste(REEXPANSION)
            self.current = cell
            self.expanded += 1
            self.expand(cell)

    def expand(self, cell: int) -> None:
        """Offer the cells that lie onward from one that was taken off the queue."""
        score = self.nodes.scores[node.FLOATS * cell]
        onward = self.steps_onward(cell)
        stride = self.stride if score < self.prune_below else 1
        while onward:
            direction = self.ranked[onward]
            onward ^= 1 << direction
            step, length = self.offsets[direction], self.lengths[direction]
            ahead, total = cell, score
            for left in range(stride - 1, -1, -1):
                total += length * self.costs[ahead if self.backward else ahead + step]
                ahead += step
                if not self.improves(ahead, total):
                    break
                self._look_ahead(ahead, step)
                if not left or not self._passes_through(ahead, direction) or total >= self.bound:
                    self.offer(ahead, total, direction, 1)
                    break
                self._record(ahead, total, direction, 1)

    def _passes_through(self, cell: int, direction: int) -> bool:
        return self._look_up(cell, direction) == 1 << direction and cell != self.target

    def _look_ahead(self, cell: int, step: int) -> None:
        """Fetch what will be read if the search goes on through `cell` in the same direction."""
        reach = (self.stride + 1) * step
        hints.prefetch(self.nodes.scores[node.FLOATS * cell], node.FLOATS * reach)
        hints.prefetch(self.costs[cell], reach)
        hints.prefetch(self.patterns[cell], reach)
        if self.heuristic is not None and self.heuristic.guided:
            first, apart = lanes.COUNT * cell, lanes.COUNT * step
            hints.prefetch(self.heuristic.landmarks.table[first], apart)
            hints.prefetch(self.heuristic.landmarks.table[first], self.stride * apart)

    def steps_onward(self, cell: int) -> int:
        """Take any links from a cell, and return the mask of steps worth trying."""
        arrival = compass.HOP
        if self.nodes.scores[node.FLOATS * cell] < self.prune_below:
            arrival = self.nodes.words[node.WORDS * cell + node.TRAIL] & node.ARRIVAL
        onward = self._look_up(cell, arrival)
        if onward & rows.SPECIAL:
            self._hop(cell)
            onward &= self.graph.steps_in[cell] if self.backward else self.graph.steps_out[cell]
        return onward

    def _look_up(self, cell: int, arrival: int) -> int:
        row = rows.WIDTH * self.patterns[cell]
        return self.onward[row + rows.BACKWARD * self.backward + arrival]

    def _hop(self, cell: int) -> None:
        hop = self.links.first(cell)
        while self.links.sources[hop] == cell and self.costs[cell] < INF:
            if self.costs[self.links.targets[hop]] < INF:
                score = self.nodes.scores[node.FLOATS * cell] + self.links.costs[hop]
                self.arrive(self.links.targets[hop], score, cell)
            hop += 1

    def arrive(self, cell: int, score: float, origin: int) -> None:
        """Offer a cell that is reached from `origin` by something other than steps."""
        if self.improves(cell, score) and self.offer(cell, score, compass.HOP, 0):
            self.nodes.words[node.WORDS * cell + node.ORIGIN] = origin

    def improves(self, cell: int, score: float) -> bool:
        return (
            self.nodes.words[node.WORDS * cell + node.TRAIL] < self.nodes.stamp
            or score * ROUNDING < self.nodes.scores[node.FLOATS * cell]
        )

    def offer(self, cell: int, score: float, direction: int, steps: int) -> bool:
        """Record and queue an improved cell, unless it is past the bound."""
        key = self._key(cell, score)
        if key >= self.bound:
            return False
        self._record(cell, score, direction, steps)
        if cell == self.target:
            self.found = True
            self.bound = score * CLEARLY_CHEAPER
        else:
            self.nodes.words[node.WORDS * cell + node.TRAIL] |= node.QUEUED
            self.queue.push(key, cell)
        return True

    def _record(self, cell: int, score: float, direction: int, steps: int) -> None:
        trail = self.nodes.words[node.WORDS * cell + node.TRAIL]
        was_expanded = trail & node.EXPANDED if trail >= self.nodes.stamp else 0
        self.nodes.scores[node.FLOATS * cell] = score
        trail = self.nodes.stamp | steps << node.STEPS_SHIFT | was_expanded | direction
        self.nodes.words[node.WORDS * cell + node.TRAIL] = trail
        self.nodes.words[node.WORDS * cell + node.ORIGIN] = 0
        if self.journalled >= 0:
            self.journal[self.journalled] = cell
            self.journalled += 1

    def _key(self, cell: int, score: float) -> float:
        if self.heuristic is None:
            return score
        if self.opposite is None:
            return score + self.heuristic.estimate(cell)
        return score + (self.heuristic.estimate(cell) - self.opposite.estimate(cell)) / 2
