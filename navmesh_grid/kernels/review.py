"""Decides which cached paths an edit outdates.

A path goes if walking it again is no longer legal or no longer costs the same, or if a step that
became legal or cheaper could lie on a better one: that is, if the lower bound to the step, plus the
step, plus the lower bound from it, comes to less than the path's cost.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np

from navmesh_grid.kernels.buffers import zeros
from navmesh_grid.kernels.graph import Graph
from navmesh_grid.kernels.heuristic import Heuristic

INF = float("inf")
EFFORT = 200_000  # Bounds to work out for one edit. Past that, dropping a path is the lesser cost.


class Entry:
    """A query's ends and its answer: a ``path.Path`` of `length` cells, or None."""

    def __init__(self, source: int, target: int, path: Any) -> None:
        self.source, self.target, self.path = source, target, path
        self.length = 0 if path is None else len(path)
        self.boxed = False

    def _box(self) -> None:
        """Measure the path. Most are never reviewed, so this waits for the first edit."""
        cells = self.path.array.data
        self.left = self.right = cells[0, 0]
        self.top = self.bottom = cells[0, 1]
        for index in range(self.length):
            self.left, self.right = (
                min(self.left, cells[index, 0]),
                max(self.right, cells[index, 0]),
            )
            self.top, self.bottom = (
                min(self.top, cells[index, 1]),
                max(self.bottom, cells[index, 1]),
            )
        self.cost = self.path.cost
        self.boxed = True


class Review:
    """Holds one batch of edits: the box around them, and the steps and hops gained."""

    sources: memoryview[int]
    targets: memoryview[int]
    costs: memoryview[float]

    def __init__(self, graph: Graph, from_start: Heuristic, to_goal: Heuristic) -> None:
        self.graph, self.from_start, self.to_goal = graph, from_start, to_goal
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
        self.left = self.top = 0x7FFFFFFF
        self.right = self.bottom = -0x7FFFFFFF
        for cell in cells:
            # A step's flank is up to two rows away on a staggered map.
            x, y = self.graph.lattice.x(cell), self.graph.lattice.y(cell)
            self.left, self.right = min(self.left, x - 2), max(self.right, x + 2)
            self.top, self.bottom = min(self.top, y - 2), max(self.bottom, y + 2)
        needed = len(gains) + len(hops)
        if needed > len(self.costs):
            self.sources, self.targets = zeros(needed, np.int32), zeros(needed, np.int32)
            self.costs = zeros(needed, np.float64)
        self.count = 0
        for gain in gains:
            cell, direction = gain >> 3, gain & 7
            if self.graph.moves[cell] >> direction & 1:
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

    def sift(self, entries: Iterable[tuple[int, Entry]]) -> tuple[list[int], list[int]]:
        """Return the keys of outdated entries, and of failures that a gain may have mended."""
        outdated, failures = [], []
        for key, entry in entries:
            if entry.path is None:
                if self.count:
                    failures.append(key)
            elif self._is_altered(entry) or (self.count and self._may_be_beaten(entry)):
                outdated.append(key)
        return outdated, failures

    def _is_altered(self, entry: Entry) -> bool:
        if not entry.boxed:
            entry._box()
        near = entry.left <= self.right and self.left <= entry.right
        near = near and entry.top <= self.bottom and self.top <= entry.bottom
        if not near and not (self.links_changed and entry.path.links):
            return False
        return bool(walk(self.graph, entry.path.array.data, entry.path.links) != entry.path.cost)

    def _may_be_beaten(self, entry: Entry) -> bool:
        self.from_start.aim(entry.source, True)
        self.to_goal.aim(entry.target, False)
        if not self.graph.outgoing.count:
            # Every gain starts within `spread` of the first, so one bound can rule out them all.
            first = self.sources[0]
            by_way = self.from_start.direct(first) + self.to_goal.direct(first)
            if by_way - 2 * self.spread > entry.cost:
                return False
        for gain in range(self.count):
            self.effort -= gain >= 32
            if gain >= 32 and self.effort < 0:
                return True
            bound = self.costs[gain] + self.to_goal.estimate(self.targets[gain])
            if self.sources[gain] != entry.source:
                if not self.graph.is_open(self.sources[gain]):
                    continue
                bound += self.from_start.estimate(self.sources[gain])
            if bound < entry.cost * (1 - 3e-7):
                return True
        return False


def walk(graph: Graph, cells: Any, links: tuple[int, ...]) -> float:
    """Return what a path costs now, or infinity if a step is illegal or a cell is off the map."""
    lattice, hops = graph.lattice, set(links)
    cost, last = 0.0, -1
    for index in range(len(cells)):
        x, y = cells[index, 0], cells[index, 1]
        if not (0 <= x - lattice.left < lattice.width and 0 <= y - lattice.top < lattice.height):
            return INF
        cell = lattice.index(x, y)
        if hops and index - 1 in hops:
            cost += graph.hop_cost(last, cell)
        elif index:
            direction = lattice.direction(last, cell)
            if direction < 0 or not graph.moves[last] >> direction & 1:
                return INF
            cost += graph.lengths[direction] * graph.costs[cell]
        last = cell
    return cost
