"""The accelerator for A* with landmarks: choosing them, and keeping them sound across edits."""

from __future__ import annotations

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.inlined import compass, lanes
from navmesh_grid.kernels.search.flood import Flood
from navmesh_grid.kernels.search.landmarks import Landmarks
from navmesh_grid.kernels.search.nodes import Nodes
from navmesh_grid.search.engine import TO_THE_END
from navmesh_grid.search.unit_graph import Edit, UnitGraph

_REPAIR_AT_ONCE = 2048
# The costs of one cell in so many, and a few more, are remembered from when the table was built.
_REMEMBERED_SHARE = 16
_FEW_CELLS = 4096
_NOT_BUILT = -1
_NOOK = 0.05  # Of the largest region that it is joined to.


class LandmarkTable:
    """Edits never make it wrong, but those that make a step cheaper blunt it.

    Attributes:
        version: The grid's when the table was built.
        is_fresh: Whether it was built on the map just as that now is.
        repairing: Whether `repair` has work left. Until then searches go without some landmarks.
    """

    def __init__(self, unit: UnitGraph) -> None:
        self._unit, self._graph = unit, unit.graph
        self.table: Landmarks | None = None
        self.version, self.repairing, self.is_fresh = _NOT_BUILT, False, False
        self._built_costs: dict[int, float] = {}  # Of the cells edited since, while pristine.

    @property
    def usable(self) -> bool:
        return self.table is not None

    def build(self) -> None:
        if not self.is_fresh:
            self._adopt(_place_landmarks(self._unit))

    def copy(self, other: LandmarkTable) -> None:
        """Take over a table that was built on the map just as it is, with at least these steps."""
        assert other.table is not None
        self._adopt(other.table.copy_for(self._graph))

    def _adopt(self, table: Landmarks) -> None:
        self.table, self.is_fresh = table, True
        self.version, self.repairing, self._built_costs = self._unit.version, False, {}

    def repair(self, limit: int) -> None:
        """Spend up to `limit` cells on what `follow` put off."""
        if self.table is not None:
            self.table.repair(limit)
            self.repairing = self.table.sound_lanes() < lanes.COUNT

    def follow(self, edit: Edit) -> None:
        self.is_fresh = False
        if self.table is None or (self.table.pristine and self._only_rose(edit)):
            return
        self.table.pristine, self._built_costs = False, {}
        cells = {end for hop in edit.hops for end in hop[:2]}
        offsets = [0, *self._graph.lattice.offsets]
        cells.update(cell + offset for cell in edit.cheaper for offset in offsets)
        if self._graph.wary:  # Then a cell that gets dearer can allow a new diagonal.
            cells.update(gain >> compass.BITS for gain in edit.gains)
        if edit.wholesale:
            cells.update(self._graph.outgoing.ends())
        for cell in sorted(cells):
            self.table.recheck(cell)
        self.repair(_REPAIR_AT_ONCE)

    def _only_rose(self, edit: Edit) -> bool:
        """Tell whether nothing is cheaper than at `build`, as when a door shuts and reopens."""
        most = self._graph.lattice.size // _REMEMBERED_SHARE + _FEW_CELLS
        if edit.opens_a_way or len(self._built_costs) > most:
            return False
        return all(
            self._built_costs.setdefault(cell, before) <= self._graph.costs[cell]
            for cell, before in zip(edit.cells, edit.before, strict=True)
        )


def _islands(unit: UnitGraph) -> tuple[NDArray[np.int32], NDArray[np.intp]]:
    """Number the sets of regions that links and one-way steps join. Also return a cell of each.

    The nooks of a set get 0 like walls, as a landmark there might reach little else.
    """
    unit.connectivity.relabel()
    regions = unit.connectivity.regions
    labels = np.asarray(regions.labels)
    # Labels rise in reading order, so their running maximum steps up at each region's first cell.
    firsts = np.searchsorted(np.maximum.accumulate(labels), np.arange(1, regions.count + 1))
    if not (leads_to := unit.connectivity.leads_to()):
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


def _place_landmarks(unit: UnitGraph) -> Landmarks:
    """Put each landmark as far as possible from those before it.

    Islands cannot disturb one another's distances, so each search serves one landmark in every one.
    """
    graph, size = unit.graph, unit.lattice.size
    labels, firsts = _islands(unit)
    outward, inward = (Flood(graph, Nodes(size)) for _ in range(2))
    outward.minds_penalties = inward.minds_penalties = False

    def measure(flood: Flood, seeds: list[int], lane: int) -> None:
        flood.begin(-1, bool(lane & lanes.INWARD))
        for seed in seeds:
            flood.seed(seed, 0.0)
        flood.advance(TO_THE_END)

    def store(flood: Flood, seeds: list[int], lane: int) -> None:
        measure(flood, seeds, lane)
        landmarks.fill(lane, flood.nodes)

    def farthest(lane: int) -> list[int]:
        cells = zeros(len(firsts) + 1, np.int32)
        landmarks.find_farthest(lane, labels.data, nearest, cells)
        return list(cells[1:])

    measure(outward, firsts.tolist(), 0)
    longest = outward.nodes.score(outward.current) if outward.expanded else 1.0
    landmarks = Landmarks(graph, longest)
    landmarks.fill(0, outward.nodes)
    nearest = np.full(size, np.iinfo(np.int32).max, np.int32).data
    seeds = farthest(0)
    np.asarray(nearest).fill(np.iinfo(np.int32).max)
    with ThreadPoolExecutor(1) as other_core:
        jobs = []
        for lane in range(0, lanes.COUNT, 2):
            jobs.append(other_core.submit(store, inward, seeds, lane + 1))
            store(outward, seeds, lane)
            seeds = farthest(lane)
        for job in jobs:
            job.result()
    return landmarks
