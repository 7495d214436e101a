"""The one best-first loop (A*: Hart, Nilsson and Raphael, 1968) that every algorithm runs.

With no heuristic it is Dijkstra's. Other algorithms have an `expand` of their own. It runs in
slices, from any number of seeds, along the steps or against them, and lets other threads run
meanwhile.
"""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.core.bucket_queue import BucketQueue
from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.core.numbers import CLEARLY_CHEAPER, INF
from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.kernels.inlined import compass, hints, lanes, node, pointers, rows
from navmesh_grid.kernels.search.heuristic import Heuristic
from navmesh_grid.kernels.search.nodes import Nodes
from navmesh_grid.kernels.search.path_builder import Packed, PathBuilder

try:
    import cython
except ImportError:
    from navmesh_grid.kernels.core import uncompiled as cython

HEADROOM = 512  # More cells than any one expansion writes, links aside.
# Buckets in the cheapest step. The sharper the heuristic, the more that the order of cells matters.
GUIDED = 16.0001  # With a whole number, the landmarks' rounding would split tied keys.
EVEN = 8.0
UNEVEN = 2.0
SHORT_RUN = 256  # Expansions too few to be worth letting other threads run.
FORESIGHT = 7  # How many steps ahead along a ray its cells are fetched from memory.
REEXPANSION = 64  # What expanding a cell again wastes; see `BucketQueue.waste`.

# Kinds of search. Only the first may have an `expand`, a journal or an opposite search.
ANY_SEARCH = 0
BY_DISTANCE = 1  # These two have a target and a heuristic.
BY_LANDMARKS = 2
FLOOD = 3  # These two have neither.
# A field on a map that stays in the processor's caches. It goes backward, need not check the stamps
# of its nodes, which were blank, and gains nothing by fetching ahead. It has no links, so its cells
# come off the queue in order, and none is expanded twice.
SMALL_FIELD = 4
CACHED = 1 << 19  # The cells of the largest such map.

# The same steps added in another order differ in the last bits, and that is no improvement.
SCORE_ROUNDING = 1 + 1e-13
# Pruning trusts that the least detour shows in a score. Rounding hides it in a score this many
# times larger.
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
            are penalties no step is dropped, since pruning looks only at the costs.
        expands_itself: Whether to call `expand`.
        minds_penalties: False for a search that fills a table, which penalties must not outdate.
    """

    journal: memoryview[int]
    even_cost: memoryview[float]

    def __init__(self, graph: Graph, nodes: Nodes, heuristic: Heuristic | None) -> None:
        self.graph, self.nodes = graph, nodes
        self.heuristic: Heuristic = heuristic  # type: ignore[assignment]
        self.opposite: Heuristic = None  # type: ignore[assignment]
        self.queue, self.builder = BucketQueue(), PathBuilder(graph)
        self.costs, self.patterns, self.onward = graph.costs, self.graph.patterns, self.graph.onward
        self.lengths, self.offsets = list(graph.untied_lengths), list(self.graph.offsets)
        self.ranked = list(graph.rule.ranked)
        self.prunes, self.stride, self.expands_itself = True, 1, False
        self.minds_penalties, self.penalised = True, False
        # With no heuristic, a bucket as wide as the cheapest step never puts cells out of order.
        self.fineness = 1.0
        self.source = self.current = self.journalled = -1
        self.expanded, self.headroom = 0, HEADROOM
        self.found = self.done = False
        self.even_cost = zeros(1, np.float64)

    def begin(self, target: int, backward: bool) -> None:
        """Forget the last search. With a `target` of -1, go on until nothing is left."""
        self.target, self.backward = target, backward
        self.links = self.graph.incoming if backward else self.graph.outgoing
        self.headroom = HEADROOM + self.links.count
        self.bound, self.expanded = INF, 0
        self.found = self.done = False
        if self.minds_penalties and (self.penalised or self.graph.penalised):
            self.costs, self.penalised = self.graph.charges, self.graph.penalised
        self.began_blank, self.nodes.is_blank = self.nodes.is_blank, False
        self.nodes.clear()
        if self.heuristic is not None:
            if target >= 0:
                self.heuristic.aim(target, backward)
            is_even = self.graph.cheapest == self.graph.costliest
            self.fineness = GUIDED if self.heuristic.guided else EVEN if is_even else UNEVEN
        self.queue.reset(self.graph.cheapest / self.fineness, self.graph.cheapest)
        margin = LEAST_DETOUR
        if self.graph.rule.directions == compass.EIGHT_WAY:
            diagonal = self.lengths[compass.STRAIGHTS]
            margin = min(margin, diagonal - 1, 2 - diagonal)
        prunes = self.prunes and not self.penalised
        self.prune_below = MOST_DETOURS * margin * self.graph.cheapest if prunes else 0.0

    def seed(self, cell: int, score: float) -> None:
        """Add a starting cell other than the target. No way starts at -1, off the map."""
        if cell >= 0 and self.improves(cell, score):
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

    def fetch_ends(self, source: int, target: int) -> None:
        """Start loading what `start` will read. Otherwise a short search waits for each in turn."""
        self._fetch(source)
        self._fetch(target)

    def _fetch(self, cell: int) -> None:
        hints.prefetch(self.costs[cell], 0)
        hints.prefetch(self.nodes.scores[node.FLOATS * cell], 0)
        if self.graph.threshold is None:
            hints.prefetch(self.patterns[cell], 0)
        if self.heuristic is not None and self.heuristic.landmarks is not None:
            hints.prefetch(self.heuristic.landmarks.table[lanes.COUNT * cell], 0)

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
                self.run(self.queue, min(stop, self.expanded + SHORT_RUN))
            else:
                with cython.nogil:
                    self.run(self.queue, stop)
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

    def run(self, queue: BucketQueue, stop: int) -> None:
        """Expand cells until `expanded` reaches `stop`, the search ends or the queue must grow.

        Each call with a constant kind gets its own copy of the loop from the C compiler, less all
        that the kind rules out.
        """
        is_aimed = self.heuristic is not None
        is_usual = not self.expands_itself and self.journalled < 0 and self.opposite is None
        is_small = self.graph.lattice.size <= CACHED
        is_usual = is_usual and is_aimed == (self.target >= 0)
        if self.graph.threshold is not None:
            self._run_sized(queue, stop, is_usual, is_aimed)
        elif not is_usual:
            self._loop(queue, stop, ANY_SEARCH, False)
        elif is_aimed and self.heuristic.guided:
            self._loop(queue, stop, BY_LANDMARKS, False)
        elif is_aimed:
            self._loop(queue, stop, BY_DISTANCE, False)
        elif self.began_blank and self.backward and is_small and not self.links.count:
            self._loop(queue, stop, SMALL_FIELD, False)
        else:
            self._loop(queue, stop, FLOOD, False)

    def _run_sized(self, queue: BucketQueue, stop: int, is_usual: bool, is_aimed: bool) -> None:
        """A graph with a threshold has its own copies of the loop, so other graphs stay fast."""
        if not is_usual:
            self._loop(queue, stop, ANY_SEARCH, True)
        elif is_aimed:
            self._loop(queue, stop, BY_DISTANCE, True)
        else:
            self._loop(queue, stop, FLOOD, True)

    def _loop(self, queue: BucketQueue, stop: int, kind: int, is_sized: bool) -> None:
        """The steps are taken here, from locals, because this is where a search spends its time."""
        is_usual, is_aimed = kind != ANY_SEARCH, kind not in (FLOOD, SMALL_FIELD)
        guided, may_repeat = kind == BY_LANDMARKS, kind != SMALL_FIELD
        if not is_usual:
            guided = self.heuristic is not None and self.heuristic.guided
        scores, words = pointers.to_doubles(self.nodes.scores), pointers.to_ints(self.nodes.words)
        costs, patterns = pointers.to_doubles(self.costs), pointers.to_shorts(self.patterns)
        table, spread = pointers.to_shorts(self.onward), -1
        # Where all cells cost the same, every index is masked to 0, which spares a cache miss.
        is_even = self.graph.cheapest == self.graph.costliest and not self.penalised
        if kind == BY_DISTANCE and not is_sized and is_even:
            self.even_cost[0] = self.graph.cheapest
            costs, spread = pointers.to_doubles(self.even_cost), 0
        stamp, half_row = self.nodes.stamp, rows.BACKWARD * (kind == SMALL_FIELD or self.backward)
        while self.expanded < stop and queue.room() >= self.headroom:
            cell = queue.pop(self.bound)
            if cell < 0:
                if not is_usual and self.offer_the_rest():
                    continue
                self._end()
                return
            upcoming = queue.upcoming()
            if not is_sized:
                hints.prefetch(patterns[upcoming], 0)
            hints.prefetch(scores[node.FLOATS * upcoming], 0)
            hints.prefetch(costs[upcoming & spread], 0)
            trail, score = words[node.WORDS * cell + node.TRAIL], scores[node.FLOATS * cell]
            if not trail & node.QUEUED:
                continue
            words[node.WORDS * cell + node.TRAIL] = trail & ~node.QUEUED | node.EXPANDED
            is_suspect = (is_aimed and self.found) or (may_repeat and trail & node.EXPANDED != 0)
            if is_suspect and not self._is_worth_expanding(cell, trail):
                continue
            self.current = cell
            self.expanded += 1
            if not is_usual and self.expands_itself and self.expand(cell):
                continue
            stride, arrival, bound = 1, compass.HOP, self.bound
            if score < self.prune_below:
                stride, arrival = self.stride, trail & node.ARRIVAL
            pattern = self.graph.pattern(cell) if is_sized else patterns[cell]
            onward = table[rows.WIDTH * pattern + half_row + arrival]
            if onward & rows.SPECIAL:
                onward = self._steps_after_links(cell)
                bound = self.bound
            while onward:
                direction = self.ranked[onward]
                onward ^= 1 << direction
                step, length = self.offsets[direction], self.lengths[direction]
                charged = -step if half_row else 0  # From the cell entered to the one paid for.
                column, fresh = half_row + direction, stamp | 1 << node.STEPS_SHIFT | direction
                ahead, total, left = cell, score, stride
                while True:
                    ahead += step
                    paid = ahead + charged
                    total += length * (
                        self.graph.charge(paid) if is_sized else costs[paid & spread]
                    )
                    trail = words[node.WORDS * ahead + node.TRAIL]
                    is_current = kind == SMALL_FIELD or trail >= stamp
                    if is_current & (total * SCORE_ROUNDING >= scores[node.FLOATS * ahead]):
                        break
                    # What will be read if the search goes on in this direction.
                    if kind != SMALL_FIELD:
                        hints.prefetch(scores[node.FLOATS * ahead], node.FLOATS * FORESIGHT * step)
                        hints.prefetch(costs[ahead & spread], FORESIGHT * step & spread)
                    if kind != SMALL_FIELD and not is_sized:
                        hints.prefetch(patterns[ahead], FORESIGHT * step)
                    if guided:
                        self._fetch_lanes(ahead, step)
                    trail = (trail & node.EXPANDED if is_current and may_repeat else 0) | fresh
                    pattern = self.graph.pattern(ahead) if is_sized else patterns[ahead]
                    beyond, key = table[rows.WIDTH * pattern + column], total
                    left -= 1
                    # Neither a dead end nor a cell with one way on is worth a turn in the queue.
                    waits = beyond != 1 << direction or not left if beyond else stride == 1
                    if waits and is_aimed and is_usual:
                        key += self.heuristic.estimate_with(ahead, guided)
                    elif waits and is_aimed:
                        key = self._key(ahead, total)
                    if key >= bound:
                        break
                    if is_aimed and ahead == self.target:
                        self._reach_target(total, direction)
                        bound = self.bound
                        break
                    scores[node.FLOATS * ahead], words[node.WORDS * ahead + node.ORIGIN] = total, 0
                    words[node.WORDS * ahead + node.TRAIL] = trail | waits * node.QUEUED
                    if not is_usual and self.journalled >= 0:
                        self._note(ahead)
                    if waits:
                        queue.push(key, ahead)
                    if waits or not beyond:
                        break

    def price(self, cell: int) -> float:
        """Return what this search pays for an open cell."""
        return self.costs[cell] if self.graph.threshold is None else self.graph.charge(cell)

    def _steps_after_links(self, cell: int) -> int:
        """Do `steps_onward` in a function of its own, to keep what is rare out of the loop."""
        return self.steps_onward(cell)

    def _reach_target(self, score: float, direction: int) -> None:
        """Call `offer` for the target in a function of its own, to keep it out of the loop."""
        self.offer(self.target, score, direction, 1)

    def expand(self, cell: int) -> bool:
        """A subclass may offer the cells onward from a cell. Return False to take plain steps."""
        return False

    def offer_the_rest(self) -> bool:
        """Offer any cells that `expand` has held back, and tell whether there were some."""
        return False

    def _end(self) -> None:
        self.done = True
        if self.found:
            self.current = self.target
            self.expanded += 1

    def _is_worth_expanding(self, cell: int, trail: int) -> bool:
        """Judge a cell that comes up again, or after a way has been found."""
        if self.found and self._key(cell, self.nodes.score(cell)) >= self.bound:
            return False
        if trail & node.EXPANDED:
            self.queue.waste(REEXPANSION)
        return True

    def _fetch_lanes(self, cell: int, step: int) -> None:
        first, apart = lanes.COUNT * cell, lanes.COUNT * step
        hints.prefetch(self.heuristic.landmarks.table[first], apart)
        hints.prefetch(self.heuristic.landmarks.table[first], self.stride * apart)

    def steps_onward(self, cell: int) -> int:
        """Take any links from a cell, and return the mask of steps worth trying."""
        arrival = compass.HOP
        if self.nodes.scores[node.FLOATS * cell] < self.prune_below:
            arrival = self.nodes.words[node.WORDS * cell + node.TRAIL] & node.ARRIVAL
        row = rows.WIDTH * self.graph.pattern(cell)
        onward = self.onward[row + rows.BACKWARD * self.backward + arrival]
        if onward & rows.SPECIAL:
            self._hop(cell)
            onward &= self.graph.into(cell) if self.backward else self.graph.out_of(cell)
        return onward

    def _hop(self, cell: int) -> None:
        hop = self.links.first(cell)
        while self.links.sources[hop] == cell and self.graph.is_open(cell):
            if self.graph.is_open(self.links.targets[hop]):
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
            or score * SCORE_ROUNDING < self.nodes.scores[node.FLOATS * cell]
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
            self._note(cell)

    def _note(self, cell: int) -> None:
        self.journal[self.journalled] = cell
        self.journalled += 1

    def _key(self, cell: int, score: float) -> float:
        if self.heuristic is None:
            return score
        if self.opposite is None:
            return score + self.heuristic.estimate(cell)
        return score + (self.heuristic.estimate(cell) - self.opposite.estimate(cell)) / 2
