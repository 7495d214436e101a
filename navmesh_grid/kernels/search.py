"""The one best-first loop (A*: Hart, Nilsson and Raphael, 1968) that every algorithm runs.

With no heuristic it is Dijkstra's. Other algorithms override `_expand`. It runs in slices, from
any number of seeds, along the steps or against them, and lets other threads run meanwhile.
"""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels import hints
from navmesh_grid.kernels.buffers import zeros
from navmesh_grid.kernels.graph import Graph
from navmesh_grid.kernels.heuristic import Heuristic
from navmesh_grid.kernels.nodes import Nodes
from navmesh_grid.kernels.queue import Queue
from navmesh_grid.kernels.route import Packed, Route

try:
    import cython
except ImportError:
    from navmesh_grid.kernels import uncompiled as cython

INF = float("inf")
HEADROOM = 512  # More cells than any one expansion writes, links aside.


class Search:
    """One search at a time over a store of nodes; see `nodes` for the bits of a trail.

    Attributes:
        bound: Nothing with a key this high is queued. Reaching the target lowers it.
        current: The cell last taken off the queue.
        stride: How many cells to score at once along a ray that does not branch, to spare them the
            queue. One scored too early is improved later, so the answer is the same.
        prunes: Whether to drop the steps that `moves.Moves` shows to be needless.
    """

    journal: memoryview[int]

    def __init__(self, graph: Graph, nodes: Nodes, heuristic: Heuristic | None) -> None:
        self.graph, self.nodes = graph, nodes
        self.heuristic: Heuristic = heuristic  # type: ignore[assignment]
        self.opposite: Heuristic = None  # type: ignore[assignment]
        self.queue, self.builder = Queue(), Route(graph)
        self.costs, self.lengths = graph.costs, graph.untied_lengths
        self.patterns, self.offsets = self.graph.patterns, self.graph.offsets
        self.onward, self.ranked = self.graph.onward, graph.rule.ranked
        self.prunes, self.stride = True, 1
        # Buckets per cheapest step. With no heuristic, one never puts cells out of order.
        self.fineness = 1.0 if heuristic is None else 8.0
        self.source = self.current = self.journalled = -1
        self.expanded, self.headroom = 0, HEADROOM
        self.found = self.done = False

    def begin(self, target: int, backward: bool) -> None:
        """Forget the last search. A `target` of -1 means to go on until nothing is left."""
        self.target, self.backward = target, backward
        self.links = self.graph.incoming if backward else self.graph.outgoing
        self.headroom = HEADROOM + self.links.count
        self.bound, self.expanded = INF, 0
        self.found = self.done = False
        self.nodes.clear()
        self.queue.reset(self.graph.cheapest / self.fineness)
        if self.heuristic is not None and target >= 0:
            self.heuristic.aim(target, backward)
        # Pruning trusts that a detour shows in the score, which rounding hides once that is huge.
        margin = 1e-3
        if self.graph.rule.directions == 255:
            margin = min(margin, self.lengths[4] - 1, 2 - self.lengths[4])
        self.prune_below = 1e11 * margin * self.graph.cheapest if self.prunes else 0.0

    def seed(self, cell: int, score: float) -> None:
        """Add a starting cell other than the target."""
        if self._improves(cell, score):
            self._record(cell, score, 8, 0)
            self.nodes.words[4 * cell + 3] = -1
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
            self.queue.sharpen()  # Its key may lie behind the ring.
            self._requeue(cell)

    def _requeue(self, cell: int) -> None:
        key = self._key(cell, self.nodes.score(cell)) if self.costs[cell] < INF else 0.0
        self.nodes.words[4 * cell + 2] |= 16
        self.queue.reserve(1)
        self.queue.defer(key, cell)

    def advance(self, limit: int) -> bool:
        """Take up to `limit` cells off the queue, the target last. Return whether it is over."""
        stop = self.expanded + limit
        while not self.done and self.expanded < stop:
            self.queue.reserve(self.headroom)
            if self.expanded < 64 or limit < 64:
                self._run(min(stop, self.expanded + 64))
            else:
                with cython.nogil:
                    self._run(stop)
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
        return [(cell, self.nodes.words[4 * cell + 2] & 16 != 0) for cell in cells]

    def _run(self, stop: int) -> None:
        while self.expanded < stop and self.queue.room() >= self.headroom:
            cell = self.queue.pop(self.bound)
            if cell < 0:
                self.done = True
                if self.found:
                    self.current = self.target
                    self.expanded += 1
                return
            hints.prefetch(self.patterns[self.queue.upcoming], 0)
            hints.prefetch(self.nodes.scores[2 * self.queue.upcoming], 0)
            hints.prefetch(self.costs[self.queue.upcoming], 0)
            trail = self.nodes.words[4 * cell + 2]
            if not trail & 16:
                continue
            self.nodes.words[4 * cell + 2] = trail & ~16 | 32
            if self.found and self._key(cell, self.nodes.scores[2 * cell]) >= self.bound:
                continue
            if trail & 32:
                self.queue.waste(64)
            self.current = cell
            self.expanded += 1
            self._expand(cell)

    def _expand(self, cell: int) -> None:
        score = self.nodes.scores[2 * cell]
        onward = self._onward(cell)
        stride = self.stride if score < self.prune_below else 1
        while onward:
            direction = self.ranked[onward]
            onward ^= 1 << direction
            step, length = self.offsets[direction], self.lengths[direction]
            ahead, total = cell, score
            for left in range(stride - 1, -1, -1):
                total += length * self.costs[ahead if self.backward else ahead + step]
                ahead += step
                if not self._improves(ahead, total):
                    break
                self._look_ahead(ahead, step)
                if not left or not self._passes_through(ahead, direction) or total >= self.bound:
                    self._offer(ahead, total, direction, 1)
                    break
                self._record(ahead, total, direction, 1)

    def _passes_through(self, cell: int, direction: int) -> bool:
        onward = self.onward[32 * self.patterns[cell] + 16 * self.backward + direction]
        return onward == 1 << direction and cell != self.target

    def _look_ahead(self, cell: int, step: int) -> None:
        """Fetch what will be read if the search goes on through `cell` in the same direction."""
        reach = (self.stride + 1) * step
        hints.prefetch(self.nodes.scores[2 * cell], 2 * reach)
        hints.prefetch(self.costs[cell], reach)
        hints.prefetch(self.patterns[cell], reach)
        if self.heuristic is not None and self.heuristic.guided:
            hints.prefetch(self.heuristic.landmarks.table[16 * cell], 16 * step)
            hints.prefetch(self.heuristic.landmarks.table[16 * cell], 16 * self.stride * step)

    def _onward(self, cell: int) -> int:
        """Take any links from a cell, and return the mask of steps worth trying."""
        arrival = 8
        if self.nodes.scores[2 * cell] < self.prune_below:
            arrival = self.nodes.words[4 * cell + 2] & 15
        onward = self.onward[32 * self.patterns[cell] + 16 * self.backward + arrival]
        if onward > 255:
            self._hop(cell)
        return onward & 255

    def _hop(self, cell: int) -> None:
        hop = self.links.first(cell)
        while self.links.sources[hop] == cell and self.costs[cell] < INF:
            if self.costs[self.links.targets[hop]] < INF:
                score = self.nodes.scores[2 * cell] + self.links.costs[hop]
                self._arrive(self.links.targets[hop], score, cell)
            hop += 1

    def _arrive(self, cell: int, score: float, origin: int) -> None:
        """Offer a cell that is reached from `origin` by something other than steps."""
        if self._improves(cell, score) and self._offer(cell, score, 8, 0):
            self.nodes.words[4 * cell + 3] = origin

    def _improves(self, cell: int, score: float) -> bool:
        # The same steps added in another order differ in the last bits, and that is no improvement.
        return (
            self.nodes.words[4 * cell + 2] < self.nodes.stamp
            or score * (1 + 1e-13) < self.nodes.scores[2 * cell]
        )

    def _offer(self, cell: int, score: float, direction: int, steps: int) -> bool:
        """Record and queue an improved cell, unless it is past the bound."""
        key = self._key(cell, score)
        if key >= self.bound:
            return False
        self._record(cell, score, direction, steps)
        if cell == self.target:
            self.found = True
            self.bound = score * (1 - 3e-7)  # Ties, blurred by rounding, are not worth a visit.
        else:
            self.nodes.words[4 * cell + 2] |= 16
            self.queue.push(key, cell)
        return True

    def _record(self, cell: int, score: float, direction: int, steps: int) -> None:
        trail = self.nodes.words[4 * cell + 2]
        was_expanded = trail & 32 if trail >= self.nodes.stamp else 0
        self.nodes.scores[2 * cell] = score
        self.nodes.words[4 * cell + 2] = self.nodes.stamp | steps << 6 | was_expanded | direction
        self.nodes.words[4 * cell + 3] = 0
        if self.journalled >= 0:
            self.journal[self.journalled] = cell
            self.journalled += 1

    def _key(self, cell: int, score: float) -> float:
        if self.heuristic is None:
            return score
        if self.opposite is None:
            return score + self.heuristic.estimate(cell)
        return score + (self.heuristic.estimate(cell) - self.opposite.estimate(cell)) / 2
