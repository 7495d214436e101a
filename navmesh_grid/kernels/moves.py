"""A move rule as tables: which steps are legal, and which are worth trying.

Most steps onward from a cell are matched by a route from its parent that skips it. Dropping those
leaves one canonical path among the equally cheap ones (Harabor and Grastien, 2011; Sturtevant and
Rabin, 2016), which is both faster and what makes paths over open ground straight. The tables are
worked out from the rule, so they hold for every corner rule, for hexagons and for mixed costs.

A step is dropped only if a rival route is cheaper, or costs the same and ends with a step of higher
rank. So of all the optimal ways into a cell, the one of highest rank always survives.
"""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.buffers import buffer_of, zeros

INF = float("inf")
HOP = 8
CENTER = 8


class Moves:
    """The tables of one rule. A *place* is a direction from a cell, or `CENTER` for the cell.

    Args:
        flanks: How many of the two cells beside a diagonal must be open; 3 forbids diagonals.
        hexagonal: Use the six steps of a hexagon instead.
        diagonal: A diagonal's length.

    Attributes:
        legal: By mask of open neighbours, the mask of legal steps.
        lowest: By mask, its lowest direction.
        ranked: By mask, its direction of highest rank. Queued in this order, the step that keeps
            the most ways open is taken first, so a search crosses open ground without backtracking.
        onward: At ``row * 32 + backward * 16 + arrival``, the mask of steps to try; an arrival of 8
            drops none. A row below 256 is the open neighbours of a cell on even ground. Row 256
            plus the legal steps is safe for any costs. Row 512 plus them is for a cell at a link or
            a fence, and sets bit 8 of the result.
    """

    legal: memoryview[int]
    lowest: memoryview[int]
    ranked: memoryview[int]
    onward: memoryview[int]
    beyond: memoryview[int]  # At place * 8 + direction: the place reached, or -1.
    toward: memoryview[int]  # At place * 8 + other place: the direction between them, or -1.

    def __init__(self, flanks: int, hexagonal: bool, diagonal: float) -> None:
        self.hexagonal, self.diagonal = hexagonal, diagonal
        self.flanks = 0 if hexagonal else flanks
        self.directions = 0b10101111 if hexagonal else 0b1111 if flanks > 2 else 0b11111111
        places = [1, 1j, -1, -1j, 1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j, 0]
        number = {place: index for index, place in enumerate(places)}
        pairs = [(start, other) for start in places for other in places[:8]]
        self.beyond = buffer_of([number.get(a + b, -1) for a, b in pairs], np.int32)
        self.toward = buffer_of(
            [number.get(b - a, -1) if a != b else -1 for a, b in pairs], np.int32
        )
        self.legal = zeros(256, np.uint8)
        self.lowest = zeros(256, np.uint8)
        self.ranked = zeros(256, np.uint8)
        self.onward = zeros(768 * 32, np.uint16)
        self._tabulate()

    def _tabulate(self) -> None:
        costs = buffer_of([1.0] * 9, np.float64)
        for mask in range(256):
            for direction in range(7, -1, -1):
                costs[direction] = 1.0 if mask >> direction & 1 else INF
                self.legal[mask] |= self._allows(mask, CENTER, direction) << direction
                if mask >> direction & 1:
                    if not mask >> (direction + 1) or self._rank(direction) >= self._rank(
                        self.ranked[mask]
                    ):
                        self.ranked[mask] = direction
                    self.lowest[mask] = direction
            self.fill_row(self.onward, mask, costs)
            for arrival in range(HOP + 1):
                kept = mask & ~(1 << (arrival ^ 2))
                self.onward[(512 + mask) * 32 + arrival] = kept | 1 << HOP
                self.onward[(512 + mask) * 32 + 16 + arrival] = kept | 1 << HOP
                # One straight step from the parent beats any two steps, whatever the costs.
                for direction in range(8 if arrival < HOP else 0):
                    direct = self.toward[(arrival ^ 2) * 8 + direction]
                    if direct >= 0 and self.directions >> direct & 1 and self._length(direct) == 1:
                        kept &= ~(1 << direction)
                self.onward[(256 + mask) * 32 + arrival] = kept
                self.onward[(256 + mask) * 32 + 16 + arrival] = kept

    def fill_row(self, onward: memoryview[int], row: int, costs: memoryview[float]) -> None:
        """Work out the steps to try from an open cell, given the cost of each place."""
        opened = 0
        for direction in range(8):
            opened |= (costs[direction] < INF) << direction
        for backward in range(2):
            for arrival in range(HOP + 1):
                kept = self.legal[opened]
                for direction in range(8 if arrival < HOP else 0):
                    if kept >> direction & 1:
                        bettered = self._is_bettered(
                            costs, opened, arrival, direction, backward == 1
                        )
                        kept ^= bettered << direction
                onward[row * 32 + backward * 16 + arrival] = kept

    def _allows(self, opened: int, place: int, direction: int) -> bool:
        opened |= 1 << CENTER
        if not (self.directions >> direction & opened >> self.beyond[place * 8 + direction] & 1):
            return False
        if direction < 4:
            return True
        passable = opened >> self.beyond[place * 8 + (direction & 3)] & 1
        passable += opened >> self.beyond[place * 8 + ((direction + 1) & 3)] & 1
        return passable >= self.flanks

    def _is_bettered(
        self, costs: memoryview[float], opened: int, arrival: int, direction: int, backward: bool
    ) -> bool:
        """Going backward, a step costs the cell that it leaves."""
        parent = arrival ^ 2
        if parent == direction:
            return True
        end_cost = costs[parent if backward else direction]
        own = self._length(direction if backward else arrival) * costs[CENTER]
        own += self._length(arrival if backward else direction) * end_cost
        first = self.toward[parent * 8 + direction]
        if first >= 0 and self._allows(opened, parent, first):
            even = end_cost == costs[CENTER]
            return even or self._length(first) * end_cost < own * 0.999
        for middle in range(8):
            first, last = self.toward[parent * 8 + middle], self.toward[middle * 8 + direction]
            if first < 0 or last < 0:
                continue
            if self._allows(opened, parent, first) and self._allows(opened, middle, last):
                rival = self._length(last if backward else first) * costs[middle]
                rival += self._length(first if backward else last) * end_cost
                # Among mixed costs, a near tie is not trusted to outlast the rounding of scores.
                even = end_cost == costs[CENTER] and end_cost == costs[middle]
                if rival < own * (1.0 if even else 0.999):
                    return True
                if even and rival == own and self._rank(last) > self._rank(direction):
                    return True
        return False

    def _length(self, direction: int) -> float:
        return 1.0 if direction < 4 or self.hexagonal else self.diagonal

    def _rank(self, direction: int) -> int:
        if direction >= 4:
            return 0
        return 1 if self.directions == 0b11111111 else 1 + (direction & 1)
