"""Decides which cached paths an edit outdates.

A path goes if walking it again is no longer legal or no longer costs the same, or if a step that
became legal or cheaper could lie on a better one: that is, if the lower bound to the step, plus the
step, plus the lower bound from it, comes to less than the path's cost.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.core.numbers import CLEARLY_CHEAPER, INF
from navmesh_grid.kernels.graph.graph import EDIT_REACH, Graph
from navmesh_grid.kernels.inlined import compass
from navmesh_grid.kernels.search.heuristic import Heuristic
from navmesh_grid.kernels.search.landmarks import Landmarks

EFFORT = 200_000  # Bounds to work out for one edit. Past that, dropping a path is the lesser cost.
FREE_GAINS = 32  # Bounds for each path that do not count towards that.
BOUNDS_PER_HOP = 4  # What aiming at the two ends of a path takes.
LARGEST_INT = 0x7FFFFFFF


class CacheEntry:
    """A query's ends and its answer: a ``path.Path`` of `length` cells, or None."""

    def __init__(self, source: int, target: int, path: Any) -> None:
        self.source, self.target, self.path = source, target, path
        self.length = 0 if path is None else len(path)
        self.boxed = False

    def measure(self) -> None:
        """Find the box around the path. This waits for the first edit, which may never come."""
        cells = self.path.coordinates
        self.left = self.right = cells[0]
        self.top = self.bottom = cells[1]
        for index in range(self.length):
            self.left, self.right = (
                min(self.left, cells[2 * index]),
                max(self.right, cells[2 * index]),
            )
            self.top, self.bottom = (
                min(self.top, cells[2 * index + 1]),
                max(self.bottom, cells[2 * index + 1]),
            )
        self.cost = self.path.cost
        self.boxed = True


class CacheInvalidator:
    """Holds one batch of edits: the box around them, and the steps and hops gained."""

    sources: memoryview[int]
    targets: memoryview[int]
    costs: memoryview[float]

    def __init__(self, graph: Graph, landmarks: Landmarks | None) -> None:
        self.graph, self.landmarks = graph, landmarks
        self.from_start, self.to_goal = Heuristic(graph, landmarks), Heuristic(graph, landmarks)
        self.costs = zeros(0, np.float64)

    def read(
        self,
        cells: list[int],
        gains: list[int],
        hops: list[tuple[int, int, float]],
        links_changed: bool,
    ) -> None:
        """Take in the edited cells, ``Graph.gains``, and the hops that have begun to work."""
        self.links_changed = links_changed
        self.left = self.top = LARGEST_INT
        self.right = self.bottom = -LARGEST_INT
        for cell in cells:
            x, y = self.graph.lattice.x(cell), self.graph.lattice.y(cell)
            self.left, self.right = min(self.left, x - EDIT_REACH), max(self.right, x + EDIT_REACH)
            self.top, self.bottom = min(self.top, y - EDIT_REACH), max(self.bottom, y + EDIT_REACH)
        needed = len(gains) + len(hops)
        if needed > len(self.costs):
            self.sources, self.targets = zeros(needed, np.int32), zeros(needed, np.int32)
            self.costs = zeros(needed, np.float64)
        self.count = 0
        for gain in gains:
            cell, direction = gain >> compass.BITS, gain & compass.MASK
            if self.graph.steps_out[cell] >> direction & 1:
                target = cell + self.graph.offsets[direction]
                self._add(cell, target, self.graph.lengths[direction] * self.graph.costs[target])
        for hop in range(len(hops)):
            self._add(hops[hop][0], hops[hop][1], hops[hop][2])
        self.effort, self.spread = EFFORT, 0.0
        if self.count:
            self.to_goal.aim(self.sources[0], False)
        for gain in range(self.count):
            self.spread = max(self.spread, self.to_goal.direct(self.sources[gain]))

    def _add(self, source: int, target: int, cost: float) -> None:
        self.sources[self.count], self.targets[self.count] = source, target
        self.costs[self.count] = cost
        self.count += 1

    def sift(self, entries: Iterable[tuple[int, CacheEntry]]) -> tuple[list[int], list[int]]:
        """Return the keys of outdated entries, and of failures that a gain may have mended."""
        outdated, failures = [], []
        for key, entry in entries:
            if entry.path is None:
                if self.count:
                    failures.append(key)
            elif self._is_altered(entry) or (self.count and self._may_be_beaten(entry)):
                outdated.append(key)
        return outdated, failures

    def _is_altered(self, entry: CacheEntry) -> bool:
        if not entry.boxed:
            entry.measure()
        near = entry.left <= self.right and self.left <= entry.right
        near = near and entry.top <= self.bottom and self.top <= entry.bottom
        if not near and not (self.links_changed and entry.path.links):
            return False
        return bool(walk(self.graph, entry.path.coordinates, entry.path.links) != entry.path.cost)

    def _may_be_beaten(self, entry: CacheEntry) -> bool:
        self.effort -= BOUNDS_PER_HOP * self.graph.outgoing.count
        if self.graph.outgoing.count and self.effort < 0:
            return True
        self.from_start.aim(entry.source, True)
        self.to_goal.aim(entry.target, False)
        if not self.graph.outgoing.count:
            # Every gain starts within `spread` of the first, so one bound can rule out them all.
            first = self.sources[0]
            by_way = self.from_start.direct(first) + self.to_goal.direct(first)
            if by_way - 2 * self.spread > entry.cost:
                return False
        for gain in range(self.count):
            self.effort -= gain >= FREE_GAINS
            if gain >= FREE_GAINS and self.effort < 0:
                return True
            bound = self.costs[gain] + self.to_goal.estimate(self.targets[gain])
            if self.sources[gain] != entry.source:
                if not self.graph.is_open(self.sources[gain]):
                    continue
                bound += self.from_start.estimate(self.sources[gain])
            if bound < entry.cost * CLEARLY_CHEAPER:
                return True
        return False


def walk(graph: Graph, cells: memoryview[int], links: tuple[int, ...]) -> float:
    """Return what a path costs now, or infinity if a step is illegal or a cell is off the map."""
    lattice, hops = graph.lattice, set(links)
    cost, last = 0.0, -1
    for index in range(len(cells) // 2):
        x, y = cells[2 * index], cells[2 * index + 1]
        if not (0 <= x - lattice.left < lattice.width and 0 <= y - lattice.top < lattice.height):
            return INF
        cell = lattice.index(x, y)
        if hops and index - 1 in hops:
            cost += graph.hop_cost(last, cell)
        elif index:
            direction = lattice.direction(last, cell)
            if direction < 0 or not graph.out_of(last) >> direction & 1:
                return INF
            cost += graph.lengths[direction] * graph.charge(cell)
        last = cell
    return cost
