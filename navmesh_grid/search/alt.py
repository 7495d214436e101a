"""A* with landmarks: choosing them, and keeping them sound across edits."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from navmesh_grid.kernels.buffers import zeros
from navmesh_grid.kernels.flood import Flood
from navmesh_grid.kernels.landmarks import Landmarks
from navmesh_grid.kernels.nodes import Nodes
from navmesh_grid.kernels.search import Search
from navmesh_grid.search.board import Board, Edit
from navmesh_grid.search.method import TO_THE_END, Engine, Method

_LANDMARKS = 8
_STRIDE = 6
_REPAIR_AT_ONCE = 2048


class Guided(Method):
    """A method whose heuristic uses landmarks once it is prepared."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._prepared_at = -1
        self._prepared_costs: dict[int, float] = {}  # Of the cells edited since, while pristine.

    def engine(self, nodes: Nodes) -> Engine:
        search = Search(self.graph, nodes, self.heuristic())
        search.stride = _STRIDE
        return search

    def prepare(self) -> None:
        """Place the landmarks, anew if the map has changed, since edits only ever blunt them."""
        if self._prepared_at != self.board.version:
            self.landmarks = _place_landmarks(self.board)
            self._prepared_at, self._prepared_costs = self.board.version, {}
            self.revision += 1

    def follow(self, edit: Edit) -> None:
        if self.landmarks is None:
            return
        if self.landmarks.pristine and self._only_rose(edit):
            return
        self.landmarks.pristine, self._prepared_costs = False, {}
        cells = {end for hop in edit.hops for end in hop[:2]}
        offsets = [0, *self.board.lattice.offsets]
        cells.update(cell + offset for cell in edit.cheaper for offset in offsets)
        if edit.wholesale:
            cells.update(self.graph.outgoing.ends())
        for cell in sorted(cells):
            self.landmarks.recheck(cell)
        self.landmarks.repair(_REPAIR_AT_ONCE)

    def _only_rose(self, edit: Edit) -> bool:
        """Tell whether nothing is cheaper than at `prepare`, as when a door shuts and reopens."""
        if edit.link_added or len(self._prepared_costs) > self.board.lattice.size // 16 + 4096:
            return False
        return all(
            self._prepared_costs.setdefault(cell, before) <= self.graph.costs[cell]
            for cell, before in zip(edit.cells, edit.before, strict=True)
        )


class Alt(Guided):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.prepare()


def _place_landmarks(board: Board) -> Landmarks:
    """Put each landmark as far as possible from those before it.

    Regions cannot disturb one another's distances, so each search serves one landmark in every one.
    """
    graph, size = board.graph, board.lattice.size
    board.relabel()
    labels = np.asarray(board.regions.labels)
    outward, inward = (Flood(graph, Nodes(size), untied=True) for _ in range(2))

    def measure(flood: Flood, seeds: list[int], lane: int) -> None:
        flood.begin(-1, bool(lane & 1))
        for seed in seeds:
            flood.seed(seed, 0.0)
        flood.advance(TO_THE_END)

    def store(flood: Flood, seeds: list[int], lane: int) -> None:
        measure(flood, seeds, lane)
        landmarks.fill(lane, flood.nodes)

    def farthest(lane: int) -> list[int]:
        cells = zeros(board.regions.count + 1, np.int32)
        landmarks.find_farthest(lane, board.regions.labels, nearest, cells)
        return list(cells[1:])

    # Labels rise in reading order, so their running maximum steps up at each region's first cell.
    firsts = np.searchsorted(np.maximum.accumulate(labels), np.arange(1, board.regions.count + 1))
    measure(outward, firsts.tolist(), 0)
    longest = outward.nodes.score(outward.current) if outward.expanded else 1.0
    landmarks = Landmarks(graph, longest)
    landmarks.fill(0, outward.nodes)
    nearest = np.full(size, np.iinfo(np.int32).max, np.int32).data
    seeds = farthest(0)
    np.asarray(nearest).fill(np.iinfo(np.int32).max)
    with ThreadPoolExecutor(1) as other_core:
        jobs = []
        for lane in range(0, 2 * _LANDMARKS, 2):
            jobs.append(other_core.submit(store, inward, seeds, lane + 1))
            store(outward, seeds, lane)
            seeds = farthest(lane)
        for job in jobs:
            job.result()
    return landmarks
