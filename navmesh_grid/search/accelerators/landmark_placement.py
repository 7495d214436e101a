"""Chooses where landmarks go, and measures the ways to and from them."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.inlined import lanes
from navmesh_grid.kernels.search.flood import Flood
from navmesh_grid.kernels.search.landmarks import Landmarks, find_rims
from navmesh_grid.kernels.search.nodes import Nodes
from navmesh_grid.search.cores import Work, finish_together
from navmesh_grid.search.engine import TO_THE_END
from navmesh_grid.search.unit_graph import UnitGraph

LANDMARKS = lanes.COUNT // 2
_EVEN_LANES = range(0, lanes.COUNT, 2)
_FARTHEST = 4  # Places that are tried besides the rims.
_NOOK = 0.05  # A *nook* is a region smaller than this share of its island's largest region.
_COPIES_PER_CELL = 8  # How many cells can be stored in the time that searching one takes.
_TRIAL_CELLS = 96  # Candidates are judged on the ways between every two of so many cells.


class Placement:
    """Each landmark goes as far as possible from those before it (Goldberg and Harrelson, 2005).

    Islands cannot disturb one another's distances, so a flood serves one landmark per island.

    Args:
        slice_size: About how many cells to search between two yields.

    Attributes:
        table: The result.
    """

    table: Landmarks

    def __init__(self, unit: UnitGraph, slice_size: int = TO_THE_END) -> None:
        self._unit, self._graph, self._slice_size = unit, unit.graph, slice_size
        self._size = unit.lattice.size
        self._seeds: dict[int, list[int]] = {}  # By the lane that holds the way from them.
        self._labels, self._islands = zeros(0, np.int32), 1

    def everywhere(self, thorough: bool) -> Landmarks:
        """Place all the landmarks now. If `thorough`, try more places, and keep the best."""
        labels, firsts = _islands(self._unit)
        self._labels, self._islands = labels.data, len(firsts)
        flood, graph = self._new_flood(), self._graph
        is_even = graph.cheapest == graph.costliest
        if is_even and not graph.directed and not graph.outgoing.count:
            _finish(self._spread_out(flood, firsts.tolist()))
            self.table.keep(list(_EVEN_LANES))  # The ways back are the same.
        elif thorough and len(firsts):
            self._try_more(flood, labels)
        else:
            _finish(self._spread_out(flood, firsts.tolist()))
            _finish(self._measure_each(flood, _EVEN_LANES, inward=True))
        return self.table

    def around(self, cell: int) -> Work:
        """Place landmarks only where a cell can reach. The caller rechecks edits between slices."""
        flood = self._new_flood()
        yield from self._spread_out(flood, [cell])
        yield from self._measure_each(flood, _EVEN_LANES, inward=True)

    def _try_more(self, flood: Flood, labels: NDArray[np.int32]) -> None:
        """Try a place on each island's rim in each direction, and a few far from one of those."""
        rims = zeros((self._islands + 1) * LANDMARKS, np.int32)
        find_rims(self._graph.lattice, self._labels, rims)
        for number, cells in enumerate(np.reshape(rims, (-1, LANDMARKS))[1:].T.tolist()):
            self._seeds[2 * number + 1] = cells
        *others, its_lane, our_lane = self._seeds
        second, waiting = self._new_flood(), iter(others)  # Each core takes the next that waits.
        finish_together(
            *(
                self._flood(each, self._seeds[lane], inward=False)
                for each, lane in ((flood, our_lane), (second, its_lane))
            )
        )
        self._make_table(flood)
        finish_together(
            chain(
                self._store(flood, our_lane, inward=False),
                self._outward(flood, _FARTHEST),
                self._measure_each(flood, waiting, inward=False),
            ),
            chain(
                self._store(second, its_lane, inward=False),
                self._measure_each(second, waiting, inward=False),
            ),
        )
        best = self._best_lanes(labels)
        self._seeds = {2 * rank: self._seeds[lane] for rank, lane in enumerate(best)}
        self.table.keep(best)
        waiting = iter(_EVEN_LANES)
        finish_together(
            *(self._measure_each(each, waiting, inward=True) for each in (flood, second))
        )

    def _new_flood(self) -> Flood:
        flood = Flood(self._graph, Nodes(self._size))
        flood.minds_penalties = False
        return flood

    def _make_table(self, flood: Flood) -> None:
        self.table = Landmarks(
            self._graph, flood.nodes.score(flood.current) if flood.expanded else 1.0
        )

    def _spread_out(self, flood: Flood, firsts: list[int]) -> Work:
        """Fill the even lanes, given a cell of each island."""
        yield from self._flood(flood, firsts, inward=False)
        self._make_table(flood)
        yield from self._outward(flood, LANDMARKS)

    def _outward(self, flood: Flood, count: int) -> Work:
        """Fill the first few even lanes, beginning from wherever a finished flood ended."""
        nearest = zeros(self._size, np.int32)
        for lane in _EVEN_LANES[:count]:
            farthest = zeros(self._islands + 1, np.int32)
            for first, last in self._stretches():
                # The first flood is from no landmark, so the second does not build on it.
                self.table.find_farthest(
                    flood.nodes, self._labels, nearest, lane <= 2, farthest, first, last
                )
                yield
            self._seeds[lane] = [cell for cell in farthest if cell]
            yield from self._measure_each(flood, [lane], inward=False)

    def _measure_each(self, flood: Flood, chosen: Iterable[int], inward: bool) -> Work:
        """Store the ways from some lanes' seeds or, if `inward`, to them in each ``lane + 1``."""
        for lane in chosen:
            yield from self._flood(flood, self._seeds[lane], inward)
            yield from self._store(flood, lane + inward, inward)

    def _store(self, flood: Flood, lane: int, inward: bool) -> Work:
        for first, last in self._stretches():
            self.table.fill(lane, flood.nodes, inward, first, last)
            yield

    def _flood(self, flood: Flood, seeds: list[int], inward: bool) -> Work:
        """An edit may close a way that pruning relied on, so the flood then restarts unpruned."""
        for prunes in (True, False):
            flood.prunes, revision = prunes, self._unit.revision
            flood.begin_everywhere(inward)
            for seed in filter(self._graph.is_open, seeds):
                flood.seed(seed, 0.0)
            while not (prunes and self._unit.changed_since(revision)):
                if flood.advance(self._slice_size):
                    return
                yield

    def _stretches(self) -> Iterator[tuple[int, int]]:
        count = min(_COPIES_PER_CELL * self._slice_size, self._size)
        return ((first, min(first + count, self._size)) for first in range(0, self._size, count))

    def _best_lanes(self, labels: NDArray[np.int32]) -> list[int]:
        """Pick, one at a time, the lane that adds most to the bounds between some trial cells."""
        ranks = np.minimum(labels, 1)  # A list of the cells would take twice the memory.
        np.cumsum(ranks, out=ranks)
        picks = np.random.default_rng(0).integers(ranks[-1], size=_TRIAL_CELLS)
        cells = np.searchsorted(ranks, picks.astype(ranks.dtype), "right")
        first, second = np.nonzero(np.triu(labels[cells, None] == labels[cells]))
        distances = np.reshape(self.table.table, (-1, lanes.COUNT))[cells]
        reached = np.maximum(distances[first], distances[second]) < lanes.FAR
        bounds = np.abs(distances[first] - distances[second]) * reached
        best, chosen = np.zeros((len(first), 1), np.int32), list[int]()
        unused = [lane for lane in range(lanes.COUNT) if lane not in self._seeds]
        for _ in range(LANDMARKS):
            totals = np.maximum(bounds, best).sum(axis=0, dtype=np.int64)
            totals[chosen + unused] = -1
            chosen.append(int(totals.argmax()))
            best = np.maximum(best, bounds[:, chosen[-1:]])
        return chosen


def _finish(work: Work) -> None:
    deque(work, maxlen=0)


def _islands(unit: UnitGraph) -> tuple[NDArray[np.int32], NDArray[np.intp]]:
    """Number the sets of regions that links and one-way steps join. Also return a cell of each.

    Each set is an *island*. Its nooks get 0 like walls, as a landmark there might reach little.
    """
    labels, leads_to = unit.connectivity.numbered()
    # Labels rise in reading order, so their running maximum steps up at each region's first cell.
    every = np.arange(1, labels.max() + 1, dtype=labels.dtype)
    firsts = np.searchsorted(np.maximum.accumulate(labels), every)
    if not leads_to:
        return labels, firsts
    joined = defaultdict(list)
    for label, others in leads_to.items():
        for other in others:
            joined[label].append(other)
            joined[other].append(label)
    sizes, numbers, largest, seen = (
        np.bincount(labels),
        np.zeros(len(firsts) + 1, np.int32),
        [],
        {0},
    )
    for label in np.argsort(-sizes, kind="stable").tolist():
        members = [] if label in seen else [label]
        largest += members
        for member in members:
            if member not in seen:
                seen.add(member)
                numbers[member] = len(largest) * (sizes[member] >= _NOOK * sizes[label])
                members += joined[member]
    return numbers[labels], firsts[np.array(largest, int) - 1]
