"""Field: Dijkstra's search over a level's spots, which goes only as far as it is asked to."""

from __future__ import annotations

import math

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.core.heap import Heap
from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.spots import Spot, Spots

# A spot's mark.
QUEUED = 1
SETTLED = 2
# For a field that leads away from a threat.
LOOKS_BEYOND = 2.0  # In safe distances. To tell a dead end from a way out, it looks past safety.
PULL = 1.25  # What a step of distance beyond safety is worth, in steps of walking.
DANGER = 4.0  # How many times more a step costs at the threat than at a safe distance.
CORNERED = 1e6  # Added to the cost of ending short of safety, for each spacing.
KEEP_OUT = 2.0  # In the body's widths: this near the threat, the body only ever steps away.


class Field:
    """The ways to some starting spots, the *seeds*, or from them if it is not `backward`.

    A runner can still use a field after an edit, since it checks each link and move first.

    Attributes:
        settled: The spots whose costs are known, cheapest first.
        is_done: No spot is left to settle.
        end_x: With `end_y`, the position that it leads to. `end` is its last seed.
        reaches: It leads to the real goal, and not to a fallback goal.
        has_sides: Its seeds are the sides of a thing, so it has no one end.
    """

    costs: memoryview[float]
    following: memoryview[int]
    ends: memoryview[int]
    marks: memoryview[int]

    def __init__(self, spots: Spots, backward: bool) -> None:
        self.spots, self.backward, self.size = spots, backward, len(spots.all)
        self.costs, self.following = zeros(self.size, np.float64), zeros(self.size, np.int32)
        self.ends = zeros(self.size, np.int32)
        self.marks, self.heap = zeros(self.size, np.uint8), Heap()
        self.settled: list[int] = []
        self.is_done, self.reaches, self.has_sides = False, True, False
        self.end_x = self.end_y = self.threat_x = self.safe = 0.0
        self.end = platforms.NOWHERE
        self.threats: list[tuple[float, float]] = []

    def seed(self, index: int, cost: float) -> None:
        self._offer(index, cost, platforms.NOWHERE, index)
        self.end = index
        self.end_x, self.end_y = self.spots.at(index).x, self.spots.at(index).y

    def seed_away_from(self, threats: list[tuple[float, float]], safe: float) -> None:
        """Seed every spot round some threats, with how bad it would be to end there."""
        level, reach = self.spots.level, LOOKS_BEYOND * safe + self.spots.level.jump_length
        self.threats, self.safe = threats, safe
        for spot in self.spots.between(min(threats)[0] - reach, max(threats)[0] + reach):
            distance = self._from_threat(spot)
            if distance < safe:
                self.seed(spot.index, CORNERED * (1 + (safe - distance) / level.spacing))
            elif distance < reach:
                self.seed(spot.index, PULL * (reach - distance) / level.speed)

    def cost(self, index: int) -> float:
        """Return the ticks between a spot and the seeds, or infinity if that is not known."""
        is_known = 0 <= index < self.size and self.marks[index] == SETTLED
        return self.costs[index] if is_known else INF

    def next_to(self, index: int) -> int:
        """Return the spot that is one nearer the seeds than a settled one, or `NOWHERE`."""
        return self.following[index]

    def is_seed(self, index: int) -> bool:
        """Tell whether the way ends at a spot."""
        return self.cost(index) < INF and self.following[index] < 0

    def end_of_walk(self, index: int) -> int:
        """Return the spot at which the way from a settled one leaves its chain, or ends."""
        return self.ends[index]

    def advance(self, limit: int, most: float) -> bool:
        """Settle up to `limit` more spots, of a cost up to `most`. Return whether it is done."""
        while limit > 0 and self.heap.size and self.heap.keys[0] <= most:
            index = self.heap.pop()
            if self.marks[index] != SETTLED:
                self.marks[index] = SETTLED
                self.settled.append(index)
                self._spread(self.spots.at(index))
                limit -= 1
        self.is_done = limit > 0
        return self.is_done

    def _spread(self, spot: Spot) -> None:
        toll = self.spots.tolls.get(spot.index, 0.0) if self.spots.tolls else 0.0
        for index in (spot.before, spot.after):
            if index >= 0:
                cost = toll + self.spots.link_cost(spot, self.spots.at(index))
                self._reach(spot, index, cost, self.ends[spot.index])
        for move in spot.arrivals if self.backward else spot.moves:
            index = move.source if self.backward else move.target
            self._reach(spot, index, self.spots.cost_of(move), index)

    def _reach(self, spot: Spot, index: int, cost: float, end: int) -> None:
        if self.safe > 0:
            other = self.spots.at(index)
            before, distance = self._from_threat(other), self._from_threat(spot)
            closes = distance < before or (spot.x - self.threat_x) * (other.x - self.threat_x) < 0
            if closes and distance < KEEP_OUT * self.spots.level.width:
                return
            if before > LOOKS_BEYOND * self.safe + self.spots.level.jump_length:
                return
            cost *= 1 + DANGER * max(1 - distance / self.safe, 0.0)
        self._offer(index, self.costs[spot.index] + cost, spot.index, end)

    def _offer(self, index: int, cost: float, following: int, end: int) -> None:
        if index < self.size and (not self.marks[index] or cost < self.costs[index]):
            self.costs[index], self.following[index], self.marks[index] = cost, following, QUEUED
            self.ends[index] = end
            self.heap.reserve(self.heap.size + 1)
            self.heap.push(cost, index)

    def _from_threat(self, spot: Spot) -> float:
        """Return the distance to the nearest threat, and leave its x in `threat_x`."""
        least = INF
        for x, y in self.threats:
            squared = (spot.x - x) * (spot.x - x) + (spot.y - y) * (spot.y - y)
            if squared < least:
                least, self.threat_x = squared, x
        return math.sqrt(least)

    def nearest_to(self, x: float, y: float) -> int:
        """Return the settled spot nearest a position. A ride will do only if there is no other."""
        best, least = self.settled[0], INF
        for index in self.settled:
            spot = self.spots.at(index)
            squared = (spot.x - x) * (spot.x - x) + (spot.y - y) * (spot.y - y)
            if squared < least and spot.kind != platforms.RIDE and spot.kind != platforms.GONE:
                best, least = index, squared
        return best
