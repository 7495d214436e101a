"""A lower bound on the cost between any cell and one target.

The bound is the distance in steps times the cheapest cost. A link may lower that bound. Where the
landmarks give a higher bound, theirs is used.
"""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.kernels.graph.links import Links
from navmesh_grid.kernels.inlined import compass, lanes
from navmesh_grid.kernels.search.landmarks import Landmarks

ACROSS = 4  # With more doors than zones, the box round them all is cut this many times each way.
ZONES = 16
# The words of a zone's box on the lattice.
FIRST_U = 0
LAST_U = 1
FIRST_V = 2
LAST_V = 3
BOX_WORDS = 4
LANE_ROUNDING = 2  # How far apart rounding may put the gaps of a landmark's two lanes.


class Heuristic:
    """A *door* is the near end of a link that may shorten the way to the target.

    A *zone* is the box round one door or several, with the least cost from them to the target.

    Attributes:
        hopping: Whether there is any door.
        is_plain: Whether there is no door, and the cells are in plain rows.
    """

    boxes: memoryview[int]
    rests: memoryview[float]
    target_lanes: memoryview[int]

    def __init__(self, graph: Graph, landmarks: Landmarks | None = None) -> None:
        self.graph, self.lattice = graph, graph.lattice
        self.landmarks: Landmarks = landmarks  # type: ignore[assignment]
        self.hexagonal, self.pitch = graph.rule.hexagonal, self.lattice.pitch
        self.boxes, self.rests = (
            zeros(BOX_WORDS * (ZONES + 1), np.int32),
            zeros(ZONES + 1, np.float64),
        )
        self.target_lanes, self.guided = zeros(lanes.COUNT, np.int32), False

    def aim(self, target: int, backward: bool) -> None:
        """Bound costs to `target` from now on or, if `backward`, costs from it."""
        self.backward = backward
        self.target_u, self.target_v = self.lattice.u(target), self.lattice.v(target)
        self.straight = self.graph.cheapest
        self.bend = self.straight * (self.graph.untied_lengths[compass.STRAIGHTS] - 1)
        self.hopping = False
        if self.graph.outgoing.count:
            self._find_doors()
        self.is_plain = not (self.hopping or self.lattice.doubling)
        # The lanes of a wall mean nothing.
        self.guided = self.landmarks is not None and self.graph.is_open(target)
        if self.guided:
            self.unit = self.landmarks.safe_unit()
            # A lane under repair gets a value that can never give the widest gap.
            sound, idle = self.landmarks.sound_lanes(), lanes.FAR if backward else -lanes.FAR
            for lane in range(lanes.COUNT):
                self.target_lanes[lane] = (
                    self.landmarks.table[lanes.COUNT * target + lane] if lane < sound else idle
                )

    def favours_backward(self, source: int, target: int) -> bool:
        """Tell whether the landmarks would guide a search from `target` better.

        A landmark beyond a search's goal points the way. A landmark behind the start rates all ways
        that lead away from the landmark alike, so it is better to search towards the landmark.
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
        self.tail = INF
        for hop in range(links.count):
            self.tail = min(self.tail, links.costs[hop] + self.direct(links.targets[hop]))
        for zone in range(ZONES + 1):
            self.rests[zone] = INF
        doors = 0
        for hop in range(links.count):
            if self._rest(links, hop) < INF:
                self._take_in(min(doors, ZONES - 1), links.sources[hop], self._rest(links, hop))
                self._take_in(ZONES, links.sources[hop], 0.0)  # The spare zone holds them all.
                doors += 1
        self.hopping, self.zones = doors > 0, doors
        if doors > ZONES:
            self._share_zones(links)

    def _rest(self, links: Links, hop: int) -> float:
        """Return the bound from a hop's near end by way of it, or infinity if that is no door."""
        rest = links.costs[hop] + min(self.direct(links.targets[hop]), self.tail)
        return rest if rest < self.direct(links.sources[hop]) else INF

    def _share_zones(self, links: Links) -> None:
        """Put the doors that lie near one another in one zone, and drop the zones left empty."""
        whole = BOX_WORDS * ZONES
        left, top = self.boxes[whole + FIRST_U], self.boxes[whole + FIRST_V]
        width, height = self.boxes[whole + LAST_U] - left + 1, self.boxes[whole + LAST_V] - top + 1
        for zone in range(ZONES):
            self.rests[zone] = INF
        for hop in range(links.count):
            cell, rest = links.sources[hop], self._rest(links, hop)
            if rest < INF:
                column = (self.lattice.u(cell) - left) * ACROSS // width
                row = (self.lattice.v(cell) - top) * ACROSS // height
                self._take_in(row * ACROSS + column, cell, rest)
        self.zones = 0
        for zone in range(ZONES):
            if self.rests[zone] < INF:
                self.rests[self.zones] = self.rests[zone]
                for word in range(BOX_WORDS):
                    self.boxes[BOX_WORDS * self.zones + word] = self.boxes[BOX_WORDS * zone + word]
                self.zones += 1

    def _take_in(self, zone: int, cell: int, rest: float) -> None:
        box, u, v = BOX_WORDS * zone, self.lattice.u(cell), self.lattice.v(cell)
        is_first = self.rests[zone] == INF
        self.boxes[box + FIRST_U] = u if is_first else min(u, self.boxes[box + FIRST_U])
        self.boxes[box + LAST_U] = u if is_first else max(u, self.boxes[box + LAST_U])
        self.boxes[box + FIRST_V] = v if is_first else min(v, self.boxes[box + FIRST_V])
        self.boxes[box + LAST_V] = v if is_first else max(v, self.boxes[box + LAST_V])
        self.rests[zone] = min(self.rests[zone], rest)

    def estimate(self, cell: int) -> float:
        """Return the bound for an open cell."""
        return self.estimate_with(cell, self.guided)

    def estimate_with(self, cell: int, guided: bool) -> float:
        """Like `estimate`, for a caller that already knows the value of `guided`."""
        least = (self._widest_gap(lanes.COUNT * cell) - 1) * self.unit if guided else 0.0
        if not self.is_plain:
            return self._estimate_anywhere(cell, least)
        v = cell // self.pitch
        bound = self._octile(cell - v * self.pitch - self.target_u, v - self.target_v)
        return max(bound, least) if guided else bound

    def _estimate_anywhere(self, cell: int, least: float) -> float:
        u, v = self.lattice.u(cell), self.lattice.v(cell)
        bound = self._distance(u - self.target_u, v - self.target_v)
        if self.hopping and bound > max(least, self.tail):
            bound = self._by_doors(u, v, bound, max(least, self.tail))
        return max(bound, least)

    def _by_doors(self, u: int, v: int, bound: float, least: float) -> float:
        """Lower a bound by way of each zone, but stop once it is down to the `least`."""
        for zone in range(self.zones):
            box = BOX_WORDS * zone
            du = u - min(max(u, self.boxes[box + FIRST_U]), self.boxes[box + LAST_U])
            dv = v - min(max(v, self.boxes[box + FIRST_V]), self.boxes[box + LAST_V])
            bound = min(bound, self._distance(du, dv) + self.rests[zone])
            if bound <= least:
                break
        return bound

    def direct(self, cell: int) -> float:
        """Return the bound with no regard to links or landmarks."""
        return self._distance(
            self.lattice.u(cell) - self.target_u, self.lattice.v(cell) - self.target_v
        )

    def _distance(self, du: int, dv: int) -> float:
        if self.hexagonal:
            return self.straight * max(du, -du, dv, -dv, du + dv, -du - dv)
        return self._octile(du, dv)

    def _octile(self, du: int, dv: int) -> float:
        across, down = max(du, -du), max(dv, -dv)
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
