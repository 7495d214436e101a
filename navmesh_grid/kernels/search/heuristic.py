"""A lower bound on the cost between any cell and one target.

It is the move model's own distance times the cheapest cost, or less by way of a link, or the
landmarks' bound where that is higher.
"""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.kernels.inlined import compass, lanes
from navmesh_grid.kernels.search.landmarks import Landmarks

INF = float("inf")
MAX_DOORS = 12  # With more, one bound stands for them all.
LANE_ROUNDING = 2  # How far apart rounding may put the gaps of a landmark's two lanes.


class Heuristic:
    """A *door* is the near end of a link that may shorten the way to the target.

    Attributes:
        hopping: Whether there is any door.
    """

    door_u: memoryview[int]
    door_v: memoryview[int]
    door_rest: memoryview[float]
    target_lanes: memoryview[int]

    def __init__(self, graph: Graph, landmarks: Landmarks | None = None) -> None:
        self.graph, self.lattice = graph, graph.lattice
        self.landmarks: Landmarks = landmarks  # type: ignore[assignment]
        self.hexagonal = graph.rule.hexagonal
        self.door_u, self.door_v = zeros(MAX_DOORS, np.int32), zeros(MAX_DOORS, np.int32)
        self.door_rest = zeros(MAX_DOORS, np.float64)
        self.target_lanes = zeros(lanes.COUNT, np.int32)

    def aim(self, target: int, backward: bool) -> None:
        """Bound costs to `target` from now on or, if `backward`, costs from it."""
        self.backward = backward
        self.target_u, self.target_v = self.lattice.u(target), self.lattice.v(target)
        self.straight = self.graph.cheapest
        self.bend = self.straight * (self.graph.untied_lengths[compass.STRAIGHTS] - 1)
        self.hopping = False
        if self.graph.outgoing.count:
            self._find_doors()
        # The lanes of a wall mean nothing.
        self.guided = self.landmarks is not None and self.graph.is_open(target)
        if self.guided:
            self.unit = self.landmarks.safe_unit()
            sound, idle = self.landmarks.sound_lanes(), lanes.FAR if backward else -lanes.FAR
            for lane in range(lanes.COUNT):
                self.target_lanes[lane] = (
                    self.landmarks.table[lanes.COUNT * target + lane] if lane < sound else idle
                )

    def favours_backward(self, source: int, target: int) -> bool:
        """Tell whether the landmarks would guide a search from `target` better.

        A landmark beyond a search's goal points the way. One behind its start rates every cell that
        leads away from it alike, so it is better to search towards it.
        """
        if self.landmarks is None or not self.graph.is_open(source):
            return False
        best, widest = lanes.INWARD, 0
        for lane in range(self.landmarks.sound_lanes()):
            gap = (
                self.landmarks.table[lanes.COUNT * target + lane]
                - self.landmarks.table[lanes.COUNT * source + lane]
            )
            gap += LANE_ROUNDING * (lane & lanes.INWARD)  # On a tie, search forward.
            if gap > widest:
                best, widest = lane, gap
        return best & lanes.INWARD == 0

    def _find_doors(self) -> None:
        links = self.graph.incoming if self.backward else self.graph.outgoing
        # Any way that uses links costs at least `tail` from its last one on.
        tail = INF
        for hop in range(links.count):
            tail = min(tail, links.costs[hop] + self.direct(links.targets[hop]))
        self.door_count, self.ceiling = 0, INF
        for hop in range(links.count):
            rest = links.costs[hop] + min(self.direct(links.targets[hop]), tail)
            if rest >= self.direct(links.sources[hop]):
                continue
            self.hopping = True
            if self.door_count == MAX_DOORS:
                self.door_count, self.ceiling = 0, tail
                return
            self.door_u[self.door_count] = self.lattice.u(links.sources[hop])
            self.door_v[self.door_count] = self.lattice.v(links.sources[hop])
            self.door_rest[self.door_count] = rest
            self.door_count += 1

    def estimate(self, cell: int) -> float:
        """Return the bound for an open cell."""
        if self.lattice.doubling:
            u, v = self.lattice.u(cell), self.lattice.v(cell)
        else:
            v = cell // self.lattice.pitch
            u = cell - v * self.lattice.pitch
        bound = self._distance(u - self.target_u, v - self.target_v)
        if self.hopping:
            bound = min(bound, self.ceiling)
            for door in range(self.door_count):
                way = self._distance(u - self.door_u[door], v - self.door_v[door])
                bound = min(bound, way + self.door_rest[door])
        if self.guided:
            return max(bound, (self._widest_gap(lanes.COUNT * cell) - 1) * self.unit)
        return bound

    def direct(self, cell: int) -> float:
        """Return the bound with no regard to links or landmarks."""
        return self._distance(
            self.lattice.u(cell) - self.target_u, self.lattice.v(cell) - self.target_v
        )

    def _distance(self, du: int, dv: int) -> float:
        across, down = max(du, -du), max(dv, -dv)
        if self.hexagonal:
            return self.straight * max(across, down, du + dv, -du - dv)
        return self.straight * max(across, down) + self.bend * min(across, down)

    def _widest_gap(self, first: int) -> int:
        """Return the most by which a cell's lanes, from `first`, fall short of the target's.

        Written so that the compiler turns each loop into a few vector instructions.
        """
        most = 0
        if self.backward:
            for lane in range(lanes.COUNT):
                gap = self.landmarks.table[first + lane] - self.target_lanes[lane]
                most = gap if gap > most else most
        else:
            for lane in range(lanes.COUNT):
                gap = self.target_lanes[lane] - self.landmarks.table[first + lane]
                most = gap if gap > most else most
        return most
